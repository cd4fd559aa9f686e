"""A position and what the rules say about it. `game.py` adds the history.

Rules and position lie in one bytearray, the `state`, whose fields native/rules/fields.py names.
Its first `length` bytes are the position, so a copy of those is a snapshot. All the cards lie end
to end there, pile after pile, and STARTS and ENDS give each pile's bounds.
"""

import struct
from array import array

from pocket52.cards import FACE_DOWN, RANK_MASK, RANK_SHIFT
from pocket52.native import engine
from pocket52.native.rules import fields
from pocket52.native.rules.fields import ENDS, STARTS
from pocket52.solitaire import deal, expander
from pocket52.solitaire.moves import COUNT_SHIFT, FIELD_MASK, SOURCE_SHIFT
from pocket52.solitaire.variant import Variant

found = array("I", range(fields.MOST_MOVES))  # the moves that were last generated


def unseen(state: bytearray) -> int:
    """How many of a state's cards have never been in view."""
    return sum(state[fields.UNSEEN : fields.UNSEEN + state[fields.PILES]])


def reshuffles(state: bytearray) -> bool:
    """Whether a redeal is left whose outcome cannot be foreseen."""
    return state[fields.REDEALS] > 0 and state[fields.REDEAL_WAY] >= fields.RESHUFFLE


def only_turns(state: bytearray) -> bool:
    """Whether using the stock neither moves the tableau's cards nor depends on them."""
    gathers = state[fields.REDEALS] and state[fields.REDEAL_WAY] | state[fields.RECYCLES_TABLEAU]
    return state[fields.KIND + state[fields.ONTO]] == fields.WASTE and not (
        gathers or state[fields.GUARDED]
    )


class Position:
    """The cards of one deal, as they lie now."""

    def __init__(
        self,
        variant: Variant,
        deal_number: int,
        pack: "bytes | None" = None,
        block: "bytearray | None" = None,
    ) -> None:
        """`pack`, top card first, takes the place of the shuffle. The state may lie in `block`."""
        self.variant = variant
        self.hint_plan: array[int] | None = None  # as `hint.py` lays it out
        self.hint_positions = 0  # that its hints have looked at
        self.power_moves = True
        self.state = expander.expand(variant, block)
        self.length = ENDS + len(variant.kinds) + variant.card_count
        self.lay_out(deal_number, pack)

    def lay_out(self, deal_number: int, pack: "bytes | None" = None) -> None:
        """Deal the cards, whatever lay on the table before."""
        variant, state = self.variant, self.state
        self.deal_number = deal_number
        seed = bytearray(4)
        stock = deal.shuffled(variant, deal_number, seed)
        if pack is not None:
            self._check_cards(pack)
            stock = list(reversed(pack))
        state[fields.SEED : fields.SEED + len(seed)] = seed
        state[fields.REDEALS] = variant.redeals & fields.UNLIMITED
        state[fields.BASE] = 0
        state[fields.DRAW] = variant.draw
        self._place(deal.lay_out(variant, stock))

    def _check_cards(self, cards: "bytes | bytearray") -> None:
        if sorted(card & ~FACE_DOWN for card in cards) != sorted(deal.new_pack(self.variant)):
            raise ValueError("not the cards of " + self.variant.name)

    def _place(self, piles: "list[bytes]") -> None:
        state = self.state
        state[STARTS] = at = ENDS + len(piles)
        for pile, cards in enumerate(piles):
            state[at : at + len(cards)] = cards
            at += len(cards)
            state[ENDS + pile] = at
            state[fields.UNSEEN + pile] = len(cards)
            if cards and state[fields.LABEL + pile] == fields.BASE_RANK:
                state[fields.BASE] = cards[0] >> RANK_SHIFT & RANK_MASK
        engine.note_seen(state)

    def size(self, pile: int) -> int:
        return self.state[ENDS + pile] - self.state[STARTS + pile]

    def pile(self, pile: int) -> bytes:
        """Its cards, bottom first."""
        state = self.state
        return bytes(state[state[STARTS + pile] : state[ENDS + pile]])

    def top(self, pile: int) -> int:
        state = self.state
        end = state[ENDS + pile]
        return state[end - 1] if end > state[STARTS + pile] else 0

    def label(self, pile: int) -> int:
        """The rank that the pile takes when empty, or ANY_RANK, or CLOSED."""
        return engine.label(self.state, pile)

    @property
    def redeals(self) -> int:
        """How many are left; -1 for unlimited."""
        left = self.state[fields.REDEALS]
        return -1 if left == fields.UNLIMITED else left

    @property
    def seconds(self) -> int:
        return int(struct.unpack_from("<I", self.state)[0])

    @property
    def won(self) -> bool:
        return engine.won(self.state) != 0

    def generate(self, mode: int, only: int = 0) -> int:
        """Fill `found` with moves, and return how many."""
        if not self.power_moves:
            mode |= fields.SINGLE
        count = engine.generate(self.state, mode, found, only)
        return 0 if count and engine.won(self.state) else count

    def want(self, pile: int, top: int = 0) -> int:
        """The mask of what the pile took at the last `generate`, or would take on a `top` card."""
        relation = self.state[fields.RELATION + pile]
        at = fields.RELATIONS + relation * fields.ROW + top if top else fields.WANTS + pile
        return int(struct.unpack_from("<I", self.state, 4 * at)[0])

    def moves_from(self, source: int) -> "list[int]":
        """The legal moves of any length from a pile; for the stock, that includes DEAL."""
        return list(found[: self.generate(fields.SOURCE, source << SOURCE_SHIFT)])

    def legal(self) -> "list[int]":
        count = self.generate(fields.EVERY_MOVE)
        if count < fields.MOST_MOVES:
            return list(found[:count])
        return [move for pile in range(len(self.variant.kinds)) for move in self.moves_from(pile)]

    def targets(self, source: int, count: int) -> "list[int]":
        """The legal moves of one tail, best first."""
        listed = self.generate(fields.SOURCE, source << SOURCE_SHIFT)
        return list(found[: engine.rank_places(self.state, found, listed, count)])

    def movable(self, buffer: bytearray) -> None:
        """For each pile, write the length of its longest tail that has a useful move."""
        for pile in range(len(self.variant.kinds)):
            buffer[pile] = 0
        for index in range(self.generate(fields.USEFUL)):
            source = found[index] >> SOURCE_SHIFT
            buffer[source] = max(buffer[source], found[index] >> COUNT_SHIFT & FIELD_MASK)

    def useful(self) -> int:
        """Fill `found` with the moves that may be of any use, and return how many."""
        # Moving a whole column to a space can give a redeal something to do.
        ordered = self.state[fields.REDEALS] and not only_turns(self.state)
        return self.generate(fields.PRUNE if ordered else fields.USEFUL)

    def stuck(self) -> bool:
        """Whether the game is not won and no move of any use is left."""
        return not self.useful() and not self.won

    def progress(self) -> "tuple[int, int]":
        """Completeness, as a part and a whole."""
        state = self.state
        measure, whole = state[fields.MEASURE], state[fields.TO_DO]
        if measure == fields.BY_CLEARED:
            left = state[STARTS + state[fields.GOAL_END]] - state[STARTS + state[fields.GOAL]]
            return max(whole - left, 0), whole
        if measure == fields.BY_SETTLED:
            return engine.settled(state), whole
        if measure == fields.BY_FACES:
            return whole - engine.face_down(state) - self.size(fields.WASTE_PILE), whole
        if measure:
            home = (
                state[STARTS + state[fields.FIRST_DISCARD]]
                - state[STARTS + state[fields.FIRST_FOUNDATION]]
            )
            return (
                (99 * home, 100 * whole)
                if measure == fields.BY_CAPTURED
                else (min(home, whole), whole)
            )
        counts = engine.unsorted(state, fields.STOCK_PILE)
        pairs = counts >> fields.PAIRS_SHIFT
        return pairs - (counts & fields.UNSORTED_MASK), pairs or 1

    def percent(self) -> int:
        part, whole = self.progress()
        return 100 if self.won else 100 * part // whole

    def is_legal(self, move: int) -> bool:
        return (
            0 <= move >> SOURCE_SHIFT < len(self.variant.kinds)
            and self.generate(fields.EXACT, move) > 0
        )
