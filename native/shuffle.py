"""The two shuffles: Fisher-Yates for every deal, and the viewer's four piles."""

# ruff: noqa: E702

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr32

# Viper refuses `-> None`, so both functions say `-> object`.

_MULTIPLIER = const(16807)
_HALF_MODULUS = const(0x3FFFFFFF)  # the modulus itself, 2**31 - 1, is not a small int


@micropython.viper
def fisher_yates(cards: ptr8, count: int, state: object) -> object:
    """Shuffle the first `count` cards, bottom first.

    `state` is four bytes, little-endian, that hold Park-Miller's s (1 to 2**31 - 2). It is left
    at the last draw, so that a later shuffle carries on from there.
    """
    if not count:
        return None
    word = ptr32(state)
    s = word[0]
    modulus = _HALF_MODULUS
    modulus = modulus * 2 + 1
    # `count` becomes the top position still to fill: only the first two locals get a register.
    count -= 1
    while count:
        # s * 16807 needs 46 bits. The top half of s gives its quotient by the modulus to within
        # one, so what is left lies within one modulus of zero. That fits a signed word, and comes
        # out the same whether the products wrap (Thumb) or not (x86-64 and CPython).
        s = (((s >> 15) * -_MULTIPLIER >> 16) * modulus + s * _MULTIPLIER) % modulus
        other = s % (count + 1)
        cards[count], cards[other] = cards[other], cards[count]
        count -= 1
    word[0] = s
    return None


@micropython.viper
def four_piles(pack: ptr8, joined: ptr8) -> object:
    """Deal 52 cards to four piles in turn, and join piles 3, 2, 4 and 1 in `joined`.

    Written out, a card costs one load and one store; a loop costs ten times as much.
    Each line deals one round.
    """
    # fmt: off
    joined[0] = pack[2];   joined[13] = pack[1];  joined[26] = pack[3];  joined[39] = pack[0]
    joined[1] = pack[6];   joined[14] = pack[5];  joined[27] = pack[7];  joined[40] = pack[4]
    joined[2] = pack[10];  joined[15] = pack[9];  joined[28] = pack[11]; joined[41] = pack[8]
    joined[3] = pack[14];  joined[16] = pack[13]; joined[29] = pack[15]; joined[42] = pack[12]
    joined[4] = pack[18];  joined[17] = pack[17]; joined[30] = pack[19]; joined[43] = pack[16]
    joined[5] = pack[22];  joined[18] = pack[21]; joined[31] = pack[23]; joined[44] = pack[20]
    joined[6] = pack[26];  joined[19] = pack[25]; joined[32] = pack[27]; joined[45] = pack[24]
    joined[7] = pack[30];  joined[20] = pack[29]; joined[33] = pack[31]; joined[46] = pack[28]
    joined[8] = pack[34];  joined[21] = pack[33]; joined[34] = pack[35]; joined[47] = pack[32]
    joined[9] = pack[38];  joined[22] = pack[37]; joined[35] = pack[39]; joined[48] = pack[36]
    joined[10] = pack[42]; joined[23] = pack[41]; joined[36] = pack[43]; joined[49] = pack[40]
    joined[11] = pack[46]; joined[24] = pack[45]; joined[37] = pack[47]; joined[50] = pack[44]
    joined[12] = pack[50]; joined[25] = pack[49]; joined[38] = pack[51]; joined[51] = pack[48]
    # fmt: on
    return None
