"""Every legal play, one at a time. A crowded table can have millions, so take what you need."""

from micropython import const

from pocket52 import cards
from pocket52.cassino.rules import Play, Seat, highest_number, refusal, splits

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pocket52.cassino.rules import Table


def legal_plays(seat: Seat) -> "Iterator[Play]":
    """Each legal play exactly once."""
    ranks = {cards.rank(card) for card in seat.hand}
    for card in seat.hand:
        for value in [0] + sorted(ranks):
            for piles in _choices(seat, cards.rank(card), value):
                play = Play(card, tuple(sorted(piles)), value)
                if not refusal(seat, play):
                    yield play


def _choices(seat: Seat, rank: int, value: int) -> "Iterator[list[int]]":
    """The sets of piles whose numbers suit the play. The judge decides the rest."""
    table = seat.table
    goal = value or rank
    free = [i for i, pile in enumerate(table) if pile.owner is None and pile.value <= goal]
    builds = {pile.value: i for i, pile in enumerate(table) if pile.owner is not None}
    joined = [builds[goal]] if goal in builds else []
    if goal > highest_number(seat.options):
        if not value:
            yield []
            for i in free:
                yield [i]
        return
    if rank > goal:
        return
    if not value:
        starts: list[tuple[list[int], list[int]]] = [([], [])] + [([i], []) for i in joined]
    else:
        starts = [(joined, [rank])]
        if value - rank in builds:
            starts.append((joined + [builds[value - rank]], []))
    for piles, numbers in starts:
        for chosen in _groups(table, free, numbers, goal):
            yield piles + chosen


def _groups(
    table: "Table", free: "list[int]", numbers: "list[int]", goal: int
) -> "Iterator[list[int]]":
    """The subsets of `free` that, with `numbers`, split into groups worth `goal`."""
    # sums[k] has a bit for each total that free[k:] can make, which cuts off most dead ends.
    sums = [1]
    for i in reversed(free):
        sums.insert(0, sums[0] | sums[0] << table[i].value)
    for total in range(-sum(numbers) % goal, sum([table[i].value for i in free]) + 1, goal):
        stack: list[tuple[int, int, list[int]]] = [(0, total, [])]
        while stack:
            k, need, chosen = stack.pop()
            if need == 0:
                if splits(numbers + [table[i].value for i in chosen], goal):
                    yield chosen
            elif need > 0 and sums[k] >> need & 1:
                stack.append((k + 1, need, chosen))
                stack.append((k + 1, need - table[free[k]].value, chosen + [free[k]]))
