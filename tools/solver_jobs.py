"""Batches of searches. This file runs under MicroPython, where viper is compiled, or CPython."""

import json
import sys

from pocket52.solitaire import catalog, moves
from pocket52.solitaire.game import Game
from pocket52.solitaire.solver import DEVICE_MEMORY, Search
from pocket52.solitaire.variant import Variant

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BYTES_PER_POSITION = 24
_QUICK_POSITIONS = 10_000


def _finished(search: Search) -> Search:
    while not search.result:
        search.step()
    return search


def _variant(name: str) -> Variant:
    """A slug, which may be followed by lines that change its declaration."""
    slug, *changes = name.split("\n")
    v = catalog.variant(slug)
    lines = [key + "=" + value for key, value in v.rules.items()]
    return Variant(v.name, slug, v.family, lines + changes) if changes else v


def solve(slug: str, deal: int, positions: int, host_memory: bool) -> "dict[str, Any]":
    """Search one deal. A win is played through the engine before it is reported.

    With `host_memory`, the first quarter of the positions go to the handheld's search, whose
    restarts find most wins soonest, and the rest to a single search that forgets nothing.
    """
    game = Game(_variant(slug), deal)
    quick = min(positions, max(_QUICK_POSITIONS, positions // 4)) if host_memory else positions
    search = _finished(Search(game, quick))
    examined = search.positions
    if search.result == "unknown" and examined < positions:
        left = positions - examined
        search = _finished(Search(game, left, 2 * DEVICE_MEMORY + left * _BYTES_PER_POSITION))
        examined += search.positions
    for move in search.moves:
        game.play(move)
    if game.won != (search.result == "won"):
        raise AssertionError("the engine does not confirm the win")
    names = [moves.name(move) for move in search.moves]
    return {"result": search.result, "positions": examined, "moves": names}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(solve(*json.loads(line))))
