"""Chooses among a few ways on, by how each fares on samples of the unseen cards.

A sample deals those cards at random (determinization), and the solver then tries briefly to win it
after each of the ways. The first way is the lookahead's, and stands unless another does better by
a margin that grows with the spread of the results. DOUBT sets how wide it is.
"""

from micropython import const

from pocket52.cards import FACE_DOWN, FACE_MASK
from pocket52.native import engine, search
from pocket52.native.rules import fields
from pocket52.native.shuffle import fisher_yates
from pocket52.solitaire import tactics
from pocket52.solitaire.variant import HINT_WEIGHTS, WEIGHTS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pocket52.solitaire.position import Position
    from pocket52.solitaire.tree import Tree

_WON = const(256)  # marks
_NEARLY = const(14)  # squared, the most marks for a try that does not win
# Samples before a way is dropped: if it is clearly behind, and if it has made no difference.
_FEWEST = const(6)
_FEWEST_ALIKE = const(16)
_MOST_SAMPLES = const(100)
# A way's tally.
_LEAD = const(0)  # in marks, over the first way
_SQUARES = const(1)  # the sum of the squares of its leads in each sample
_WAY = const(2)


def best(
    game: "Position", tree: "Tree", ways: "list[list[int]]", go_on: "Callable[[], bool]", limit: int
) -> "list[int]":
    """`tree` holds the position with its blanks. Sampling ends when its POSITIONS reach `limit`."""
    state, mem, blank, variant = tree.state, tree.words, tree.position, game.variant
    tuned, weights = variant.parts[HINT_WEIGHTS], variant.parts[WEIGHTS]
    tree.shortcuts = tactics.shortcuts(game) | tactics.foresight(variant)
    tree.position = sample = blank[:]
    length = len(blank)
    places = [at for at in range(state[fields.STOCK_START], length) if not blank[at] & FACE_MASK]
    # Sorting forgets where each card really is.
    cards = bytearray(sorted([game.state[at] & FACE_MASK for at in places]))
    seed = bytearray(b"deal")
    running: list[list[Any]] = [[0, 0, way] for way in ways]
    whole = 0  # the score that there is to work off
    for count in range(_MOST_SAMPLES):
        fisher_yates(cards, len(cards), seed)
        for at, card in zip(places, cards):
            blank[at] = blank[at] & FACE_DOWN | card
        first = -1
        for tally in running:
            state[:length] = blank
            for move in tally[_WAY]:
                engine.play(state, move)
            sample[:] = state[:length]
            tree.start(weights, True)
            whole = whole or mem[search.BEST_SCORE] + 1
            stop = mem[search.POSITIONS] + 16 * tuned[tactics.PLAY_OUT]
            marks = _WON
            if not engine.won(state) and tree.run(stop, stop) != search.WON:
                done = max(whole - mem[search.BEST_SCORE], 0)
                marks = (8 * _NEARLY * done // whole) ** 2 >> 6
            if first < 0:
                first = marks
            tally[_LEAD] += marks - first
            tally[_SQUARES] += (marks - first) ** 2
        if count >= _FEWEST:
            running[1:] = [
                tally
                for tally in running[1:]
                if tally[_LEAD] > 0 or tally[_LEAD] ** 2 < tally[_SQUARES] + (count < _FEWEST_ALIKE)
            ]
        if len(running) < 2 or mem[search.POSITIONS] >= limit or not go_on():
            break
    way: list[int]
    lead, squares, way = max(running)
    return way if (4 * lead) ** 2 > tuned[tactics.DOUBT] * squares else ways[0]
