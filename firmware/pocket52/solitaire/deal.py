"""The opening deal: shuffles a pack by its number, and lays it out as the declaration says."""

from micropython import const

from pocket52.cards import FACE_DOWN, RANKS, SUITS
from pocket52.native.shuffle import fisher_yates
from pocket52.solitaire.variant import Variant

LAST_DEAL = 2147483646
_KING = const(13)


def new_pack(v: Variant) -> bytearray:
    return bytearray(bytes(r << 2 | suit for r in range(1, 14) for suit in v.suits) * v.copies)


def shuffled(v: Variant, number: int, seed: bytearray) -> "list[int]":
    """The stock, bottom first. `seed` is left ready for a later reshuffle."""
    if not 0 < number <= LAST_DEAL + v.microsoft:
        raise ValueError("deal numbers run from 1 to " + str(LAST_DEAL + v.microsoft))
    seed[:] = number.to_bytes(4, "little")
    pack = new_pack(v)
    if not v.microsoft:
        fisher_yates(pack, len(pack), seed)
        return list(pack)
    dealt = []
    for left in range(len(pack), 0, -1):
        number = (214013 * number + 2531011) & 0x7FFFFFFF
        at = (number >> 16) % left
        dealt.append(pack[at])
        pack[at] = pack[left - 1]
    # Microsoft deals across the columns, and our steps deal a column at a time.
    columns = len(v.span("T"))
    stock = [dealt[i] for first in range(columns) for i in range(first, len(dealt), columns)]
    stock.reverse()
    return stock


def _pull(stock: "list[int]", rank: int, suit: int = -1) -> int:
    """Take the match nearest the bottom, leaving the top card in its place."""
    for at, card in enumerate(stock):
        if card >> 2 == rank and (suit < 0 or card & 3 == suit):
            stock[at] = stock[-1]
            stock.pop()
            return card
    raise ValueError("the stock has no such card left")


def _step(
    v: Variant, step: str, stock: "list[int]", piles: "list[list[int]]", sizes: bytearray
) -> None:
    name, what = step.split(": ")
    span = v.piles(name)
    pile = span.start
    if what == "round":
        for i in range(len(stock)):
            piles[span[i % len(span)]].append(stock.pop())
    elif what == "bury K":
        for pile in span:
            kings = [card for card in piles[pile] if card >> 2 == _KING]
            piles[pile] = kings + [card for card in piles[pile] if card >> 2 != _KING]
    elif what == "sift":
        homes = v.span("F")
        home = homes.start
        while len(piles[pile]) < 13:
            card = stock.pop()
            piles[home if card >> 2 == 1 else pile].append(card)
            home += card >> 2 == 1
        if home == homes.start:
            piles[homes[-1]].append(_pull(stock, 1))
    else:
        if what.endswith("stair"):
            face = "u" if what == "open stair" else "d"
            what = ", ".join(str(i) + face + "1u" for i in range(len(span)))
        for item in what.split(", "):
            item, _, times = item.partition("*")
            for _ in range(int(times or 1)):
                pattern = item[-1] in "ud"
                for suit in "." if pattern or item == "beak" else item[1:] or ".":
                    if pile not in span:
                        raise ValueError("too few piles for " + step)
                    if pattern:
                        for part in item.replace("d", "d ").replace("u", "u ").split():
                            down = FACE_DOWN if part[-1] == "d" else 0
                            sizes[pile] += int(part[:-1])
                            for _ in range(min(int(part[:-1]), len(stock))):
                                piles[pile].append(stock.pop() | down)
                    elif item == "beak":
                        piles[pile].append(_pull(stock, piles[v.span("T").start][0] >> 2))
                    else:
                        piles[pile].append(_pull(stock, RANKS.index(item[0]) + 1, SUITS.find(suit)))
                    pile += 1


def lay_out(v: Variant, stock: "list[int]", sizes: bytearray) -> "list[bytes]":
    """Every pile after the deal. `sizes` gains the number of cards meant for each."""
    piles: list[list[int]] = [[] for _ in v.kinds]
    for step in v.rules.get("deal", "").split("; "):
        try:
            _step(v, step, stock, piles, sizes)
        except (ValueError, IndexError) as error:
            raise v.error("deal", repr(step) + ": " + str(error))
    if stock and v.stock == "none":
        raise v.error("deal", "cards are left over, but there is no stock")
    piles[0] = stock if v.stock == "face up" else [card | FACE_DOWN for card in stock]
    return [bytes(pile) for pile in piles]
