"""A position and what the rules say about it. `game.py` adds the history."""

import struct
from array import array

from micropython import const

from pocket52.cards import FACE_DOWN
from pocket52.native import rules
from pocket52.solitaire import deal, tables
from pocket52.solitaire.variant import BASE, Variant

# The generator's modes, as `native/rules.py` explains them.
HOME = const(1)
USEFUL = const(6)
SINGLE = const(8)
SOURCE = const(16)
EXACT = const(32)

_FOUNDATION = const(70)  # b"F"
_DISCARD = const(68)
_CELL = const(67)

found = array("I", bytes(4 * rules.MOST_MOVES))


class Position:
    """The cards of one deal, as they lie now."""

    def __init__(self, variant: Variant, deal_number: int, pack: "bytes | None" = None) -> None:
        """`pack`, top card first, takes the place of the shuffle."""
        self.variant = variant
        self.deal_number = deal_number
        self.power_moves = True
        self.table = t = tables.compile(variant)
        self.length = rules.STARTS + len(variant.kinds) + 1 + variant.card_count
        seed = bytearray(4)
        stock = deal.shuffled(variant, deal_number, seed)
        if pack is not None:
            self._check_cards(pack)
            stock = list(reversed(pack))
        t[rules.SEED : rules.SEED + 4] = seed
        sizes = bytearray(len(variant.kinds))
        self._place(deal.lay_out(variant, stock, sizes))
        t[rules.REFILL : rules.REFILL + len(sizes)] = sizes

    def _check_cards(self, cards: "bytes | bytearray") -> None:
        if sorted(card & ~FACE_DOWN for card in cards) != sorted(deal.new_pack(self.variant)):
            raise ValueError("not the cards of " + self.variant.name)

    def _place(self, piles: "list[bytes]") -> None:
        t = self.table
        t[rules.STARTS] = at = rules.STARTS + len(piles) + 1
        for pile, cards in enumerate(piles):
            t[at : at + len(cards)] = cards
            at += len(cards)
            t[rules.STARTS + 1 + pile] = at
            if cards and t[rules.LABEL + pile] == BASE:
                t[rules.BASE] = cards[0] >> 2 & 15

    def size(self, pile: int) -> int:
        return self.table[rules.STARTS + 1 + pile] - self.table[rules.STARTS + pile]

    def pile(self, pile: int) -> bytes:
        """Its cards, bottom first."""
        t = self.table
        return bytes(t[t[rules.STARTS + pile] : t[rules.STARTS + 1 + pile]])

    def top(self, pile: int) -> int:
        t = self.table
        end = t[rules.STARTS + 1 + pile]
        return t[end - 1] if end > t[rules.STARTS + pile] else 0

    def label(self, pile: int) -> int:
        """The rank that the pile takes when empty: 0 for any, 14 for none."""
        return rules.label(self.table, pile)

    def snapshot(self, buffer: bytearray) -> int:
        """Write each pile's size and cards, allocating nothing. Returns the length."""
        return rules.snapshot(self.table, buffer)

    @property
    def redeals(self) -> int:
        """How many are left; -1 for unlimited."""
        left = self.table[rules.REDEALS]
        return -1 if left == 255 else left

    @property
    def draw_used(self) -> bool:
        return self.variant.odd == "draw" and not self.table[rules.DRAW]

    @property
    def seconds(self) -> int:
        return int(struct.unpack_from("<I", self.table)[0])

    @property
    def won(self) -> bool:
        return rules.won(self.table) != 0

    def generate(self, mode: int, only: int = 0) -> int:
        """Fill `found` with moves, and return how many."""
        if not self.power_moves:
            mode |= SINGLE
        count = rules.generate(self.table, mode, found, only)
        return 0 if count and rules.won(self.table) else count

    def want(self, pile: int, top: int = 0) -> int:
        """The mask of what the pile took at the last `generate`, or would take on a `top` card."""
        relation = self.table[rules.RELATION + pile]
        at = relation * rules.COLUMN + top if top else pile
        return int(struct.unpack_from("<I", self.table, 4 * (rules.WANTS + at))[0])

    def moves_from(self, source: int) -> "list[int]":
        """The legal moves of any length from a pile; for the stock, that includes DEAL."""
        return list(found[: self.generate(SOURCE, source << 16)])

    def legal(self) -> "list[int]":
        count = self.generate(0)
        if count < rules.MOST_MOVES:
            return list(found[:count])
        return [move for pile in range(len(self.variant.kinds)) for move in self.moves_from(pile)]

    def targets(self, source: int, count: int) -> "list[int]":
        """The legal moves of one tail, best first."""
        t = self.table
        kinds = self.variant.kinds
        suit = t[t[rules.STARTS + 1 + source] - count] & 3
        scored = []
        for i in range(self.generate(SOURCE, source << 16)):
            move = found[i]
            if move >> 8 & 255 == count:
                pile = move & 255
                end = t[rules.STARTS + 1 + pile]
                score = end - t[rules.STARTS + pile]
                if score and t[end - 1] & 3 == suit:
                    score += 26
                if kinds[pile] == _FOUNDATION or kinds[pile] == _DISCARD:
                    score += 200
                elif kinds[pile] == _CELL:
                    score = -1
                elif not source:
                    # A stock card that must be parked goes where it buries least.
                    score = -score
                scored.append((-score << 8) + pile)
        scored.sort()
        return [source << 16 | count << 8 | score & 255 for score in scored]

    def movable(self, buffer: bytearray) -> None:
        """For each pile, write the length of its longest tail that has a useful move."""
        for pile in range(len(self.variant.kinds)):
            buffer[pile] = 0
        for i in range(self.generate(USEFUL)):
            move = found[i]
            buffer[move >> 16] = max(buffer[move >> 16], move >> 8 & 255)

    def stuck(self) -> bool:
        """Whether the game is not won and no move of any use is left."""
        return not self.generate(USEFUL) and not self.won

    def progress(self) -> "tuple[int, int]":
        """Completeness, as a part and a whole."""
        v = self.variant
        if v.odd == "accordian":
            return 99 * self.size(1), 100 * v.card_count
        if v.win == "layout":
            layout = v.span("T") or v.span("R")
            left = self.table[rules.STARTS + layout.stop] - self.table[rules.STARTS + layout.start]
            return len(layout) - left, len(layout)
        if v.odd == "pyramid":
            return self.size(2), v.card_count
        pairs, unsorted = divmod(rules.unsorted(self.table, 0), 256)
        return pairs - unsorted, pairs or 1

    def percent(self) -> int:
        part, whole = self.progress()
        return 100 if self.won else 100 * part // whole

    def is_legal(self, move: int) -> bool:
        return 0 <= move >> 16 < len(self.variant.kinds) and self.generate(EXACT, move) > 0
