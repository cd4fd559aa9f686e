"""One seat's view, laid out for the kernels in native/cassino.py."""

from array import array

from micropython import const

from pocket52 import cards
from pocket52.cassino.rules import NO_SWEEPS, Play, Seat, highest_number, points
from pocket52.native import cassino as kernel

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator

    from pocket52.cassino.rules import Pile

    Thinking = Generator[None, None, Play]

# In the kernel's units of work.
_SLICE = const(16_000)
_TURN = const(1_700_000)

_INERT = const(15)  # a value that no card can take
_BATCH = const(12)
_ALL = const(1000)
_LUCK = 200
_D = 8

# One block for every search, taken while the heap is still in large pieces.
_memory = array("I", range(kernel.SIZE))


def _haul(some: bytes) -> int:
    haul = 0
    for card in some:
        haul += kernel.CARD_HAUL + kernel.POINT_HAUL * points(card)
        if cards.suit(card) == cards.SPADES:
            haul += kernel.SPADE_HAUL
    return haul


_ITEMS = array("I", [_haul(bytes((card,))) << kernel.HAUL_SHIFT | card >> 2 for card in range(56)])


class Search:
    """Only the newest Search may be used, since all share one block of memory."""

    def __init__(self, seat: Seat, plays_ahead: int = 0) -> None:
        self._seat = seat
        m = _memory
        for i in range(kernel.UNSEEN):
            m[i] = 0
        m[kernel.TOP] = highest_number(seat.options)
        m[kernel.SWEEP] = 0 if seat.options & NO_SWEEPS else 1
        m[kernel.LEFT] = len(seat.hand) + seat.other_holds
        for slot, card in enumerate(seat.hand):
            m[kernel.HANDS + slot] = _ITEMS[card]
        items = [self._item(pile) for pile in seat.table]
        ranks = [cards.rank(card) for card in seat.hand]

        def promise(i: int) -> int:
            # The generator fills groups in table order, so it should meet the best cards first.
            pile = seat.table[i]
            card = pile.cards[0]
            vital = pile.owner is not None or points(card) > 0
            return 128 * vital + 64 * (pile.value in ranks) + card

        self._order = sorted(range(len(items)), key=promise, reverse=True)
        items = [items[i] for i in self._order]
        room = kernel.TABLE_SIZE - plays_ahead
        if len(items) > room:
            # A mask has 30 bits. The least promising piles become one that nobody can take.
            rest = sum([item >> kernel.HAUL_SHIFT for item in items[room - 1 :]])
            items[room - 1 :] = [rest << kernel.HAUL_SHIFT | _INERT]
        self._whole = len(items) == len(seat.table)
        m[kernel.COUNT] = len(items)
        for i, item in enumerate(items):
            m[kernel.TABLE + i] = item

    def _item(self, pile: "Pile") -> int:
        if pile.owner is None:
            return _ITEMS[pile.cards[0]]
        return (
            _haul(pile.cards) << kernel.HAUL_SHIFT
            | (pile.owner ^ self._seat.player) << kernel.OWNER_SHIFT
            | kernel.MULTIPLE * pile.multiple
            | kernel.BUILD
            | pile.value
        )

    def _listed(self, width: int, steps: int, plain: int) -> "list[int]":
        """Where each play is, best first."""
        m = _memory
        m[kernel.WIDTH] = width
        m[kernel.STEPS] = steps
        end = kernel.generate(m, kernel.PLAYS)
        kernel.rate(m, kernel.PLAYS, end, plain)
        keys = [(m[at + 1] >> kernel.RATING_SHIFT << 12) - at for at in range(kernel.PLAYS, end, 2)]
        return [-key & 4095 for key in sorted(keys, reverse=True)]

    def _play(self, at: int) -> Play:
        mask, head = _memory[at], _memory[at + 1]
        piles = [index for bit, index in enumerate(self._order[:30]) if mask >> bit & 1]
        return Play(
            self._seat.hand[head & 3], tuple(sorted(piles)), head >> kernel.BUILT_SHIFT & 15
        )

    def shortlist(self, card: int = 0) -> "list[Play]":
        """The plays of one card, or of all: captures, builds, then trails, the richest first.

        Of very many ways to capture or to build one value, only twenty are listed.
        """
        hand = self._seat.hand
        listed = self._listed(20, 2500, 1)
        return [self._play(at) for at in listed if card in (0, hand[_memory[at + 1] & 3])]

    def _count_cards(self, odds: "list[int]", known: "list[int]", doubt: int) -> None:
        seat = self._seat
        m = _memory
        m[kernel.DOUBT] = doubt
        m[kernel.LAST] = 2 if seat.last_capturer is None else seat.last_capturer ^ seat.player
        for side in (0, 1):
            m[kernel.TAKEN + side] = _haul(seat.taken[side ^ seat.player])
        m[kernel.OTHER_HOLDS] = seat.other_holds
        m[kernel.UNSEEN_COUNT] = len(seat.unseen)
        for i, card in enumerate(seat.unseen):
            m[kernel.UNSEEN + i] = _ITEMS[card]
            if cards.rank(card) in known:
                m[kernel.MUST_HOLD] |= 1 << cards.rank(card)
        for rank in range(14):
            m[kernel.ODDS + rank] = odds[rank]
        m[kernel.SEED] = seed(seat)

    def sample(self, odds: "list[int]", known: "list[int]", plays: int, worlds: int) -> "Thinking":
        """The play that does best `plays` plays on, over sampled hands for the other player.

        Those hands hold the `known` ranks, and other ranks in proportion to their `odds`.
        """
        m = _memory
        stop = max(m[kernel.LEFT] - plays, 0)
        undecided = len(self._seat.unseen) - self._seat.other_holds + stop
        self._count_cards(odds, known, undecided and int(_D * (undecided + 4) ** 0.5))
        m[kernel.STOP] = stop
        listed = self._listed(6, 600, 0)
        # The rating is too rough to rule out a trail.
        room = kernel.MOST_CANDIDATES - 4
        racing = [(0, m[at], m[at + 1]) for i, at in enumerate(listed) if i < room or not m[at]]
        m[kernel.WIDTH] = 2
        m[kernel.STEPS] = 120
        while len(racing) > 1 and m[kernel.WORLDS] < worlds and m[kernel.WORK] < _TURN:
            m[kernel.CANDIDATES] = len(racing)
            for i, (total, mask, head) in enumerate(racing):
                m[kernel.TOTALS + i] = total
                m[kernel.PLAYS + 2 * i] = mask
                m[kernel.PLAYS + 2 * i + 1] = head
            goal = min(m[kernel.WORLDS] + _BATCH, worlds)
            while m[kernel.WORLDS] < goal and m[kernel.WORK] < _TURN:
                yield
                kernel.play_out(m, goal, m[kernel.WORK] + _SLICE)
            # Drop the plays that trail by more than luck explains, and all but one of any that
            # have fared exactly alike.
            totals = [m[kernel.TOTALS + i] for i in range(len(racing))]
            floor = max(totals) - int(_LUCK * m[kernel.WORLDS] ** 0.5)
            racing = [
                (total, racing[i][1], racing[i][2])
                for i, total in enumerate(totals)
                if total >= floor and totals.index(total) == i
            ]
        _, m[kernel.BEST], m[kernel.BEST + 1] = max(racing)
        return self._play(kernel.BEST)

    def solve(self) -> "Thinking":
        """The last deal's best play, when the unseen cards are the other hand. Sets `exact`."""
        m = _memory
        self._count_cards([0] * 14, [], 0)
        for slot, card in enumerate(self._seat.unseen):
            m[kernel.HANDS + 4 + slot] = _ITEMS[card]
        self.exact = False
        best = self._play(self._listed(1, 600, 0)[0])
        # A narrow search first, in case the table is too crowded for the full one to finish.
        for width, steps in ((1, 120), (_ALL, 6000)):
            m[kernel.WIDTH] = width
            m[kernel.STEPS] = steps
            m[kernel.CUT] = 0
            margin = 0
            while not margin:
                if m[kernel.WORK] >= _TURN:
                    return best
                yield
                margin = kernel.solve(m, m[kernel.WORK] + _SLICE)
            best = self._play(kernel.BEST)
            if not m[kernel.CUT]:
                self.exact = self._whole
                break
        return best


def seed(seat: Seat) -> int:
    """A number that looks random, but follows from what the seat sees and nothing else."""
    number = len(seat.unseen)
    for card in seat.hand + bytes([pile.cards[0] for pile in seat.table]):
        number = (number * 1021 + card) % 1048573
    return number
