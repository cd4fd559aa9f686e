"""Batches of searches. This file runs under MicroPython, where viper is compiled, or CPython."""

import json
import sys

from pocket52.solitaire import catalog, moves
from pocket52.solitaire.game import Game
from pocket52.solitaire.solver import DEVICE_MEMORY, Search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BYTES_PER_POSITION = 26


def solve(slug: str, deal: int, positions: int, host_memory: bool) -> "dict[str, Any]":
    """Search one deal. A win is played through the engine before it is reported."""
    game = Game(catalog.variant(slug), deal)
    memory = DEVICE_MEMORY + (positions * _BYTES_PER_POSITION if host_memory else 0)
    search = Search(game, positions, memory)
    while not search.result:
        search.step()
    for move in search.moves:
        game.play(move)
    if game.won != (search.result == "won"):
        raise AssertionError("the engine does not confirm the win")
    names = [moves.name(move) for move in search.moves]
    return {"result": search.result, "positions": search.positions, "moves": names}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(solve(*json.loads(line))))
