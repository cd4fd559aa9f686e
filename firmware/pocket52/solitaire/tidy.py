"""Takes the pointless moves out of a line of play, checking every move through the engine."""

from micropython import const

from pocket52.native import rules
from pocket52.solitaire.moves import DEAL
from pocket52.solitaire.position import EXACT, SINGLE, found

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

_SLICE = const(40)  # moves checked


def _shorter(moves: "list[int]", at: int) -> "Iterator[tuple[int, list[int]]]":
    """Shorter ways to play from `at`: how many moves each replaces, and with what."""
    move = moves[at]
    source, target = move >> 16, move & 255
    if move == DEAL or source == target:
        return
    load = 0  # cards put on the tail since
    for later in range(at + 1, len(moves)):
        other = moves[later]
        count = other >> 8 & 255
        if other & 255 == target:
            load += count
        elif other >> 16 == target and other != DEAL:
            load -= count
            if load < 0:
                between = moves[at + 1 : later]
                end = other & 255
                if end == source:
                    yield later + 1 - at, between
                else:
                    yield later + 1 - at, between + [other & 0xFFFF | source << 16]
                    yield later + 1 - at, [move & ~255 | end] + between
                return
    yield 1, []


def tidy(t: bytearray, position: bytearray, moves: "list[int]", single: int) -> "Iterator[None]":
    """Shorten `moves` from `position`, in place, and leave their end on the table.

    `single` forbids power moves. Yields between slices of the work.
    """
    size = len(position)
    mode = EXACT | SINGLE if single else EXACT
    work = 0
    changed = True
    while changed:
        changed = False
        here = position
        at = 0
        while at < len(moves):
            for length, instead in _shorter(moves, at):
                t[:size] = here
                played = 0
                for move in instead:
                    if not rules.generate(t, mode, found, move):
                        break
                    rules.play(t, move)
                    played += 1
                    work += 1
                    if work % _SLICE == 0:
                        yield None
                work += 1
                if played == len(instead):
                    reached = t[:size]
                    wins = rules.won(t) and at + length == len(moves)
                    t[:size] = here
                    for move in moves[at : at + length]:
                        rules.play(t, move)
                    if wins or t[:size] == reached:
                        moves[at : at + length] = instead
                        changed = True
                        break
            else:
                t[:size] = here
                if not rules.generate(t, mode, found, moves[at]):
                    raise AssertionError("the search made an illegal move")
                rules.play(t, moves[at])
                here = t[:size]
                at += 1
                if at % 8 == 0:
                    yield None
    t[:size] = here
