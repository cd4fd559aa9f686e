"""The two shuffles: Fisher-Yates for every deal, and the viewer's four piles."""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr32

_MULTIPLIER = const(16807)
_PILE = const(13)


@micropython.viper
def fisher_yates(cards: ptr8, count: int, state: object) -> int:
    """Shuffle the first `count` cards, bottom first, and return `count`.

    `state` is four bytes, little-endian, that hold Park-Miller's s (1 to 2**31 - 2). It is left
    at the last draw, so that a later shuffle carries on from there.
    """
    word = ptr32(state)
    s = word[0]
    modulus = 0x3FFFFFFF
    modulus += modulus + 1
    i = count
    while i > 1:
        high = (s >> 16) * _MULTIPLIER
        s = (s & 0xFFFF) * _MULTIPLIER + (high >> 15) - modulus + ((high & 0x7FFF) << 16)
        if s < 0:
            s += modulus
        j = s % i
        i -= 1
        card = cards[i]
        cards[i] = cards[j]
        cards[j] = card
    word[0] = s
    return count


@micropython.viper
def four_piles(source: ptr8, target: ptr8) -> int:
    """Deal 52 cards to four piles in turn, and join piles 3, 2, 4 and 1 in `target`."""
    for row in range(_PILE):
        target[row] = source[4 * row + 2]
        target[row + _PILE] = source[4 * row + 1]
        target[row + 2 * _PILE] = source[4 * row + 3]
        target[row + 3 * _PILE] = source[4 * row]
    return 4 * _PILE
