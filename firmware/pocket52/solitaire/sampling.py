"""Chooses among a few ways on, by how each fares on samples of the unseen cards.

A sample deals those cards at random (determinization), and the solver then tries briefly to win it
after each of the ways. The first way is the lookahead's, and stands unless another does better by
a margin that grows with the spread of the results. DOUBT sets how wide it is.

Where it takes several moves to get on, the solver PROPOSES the other ways. If every way fails in a
sample, it tries that sample from the start. Its line, as far as the first unseen card, is legal
whatever those cards are.
"""

from micropython import const

from pocket52.cards import FACE_DOWN, FACE_MASK
from pocket52.native import engine, search
from pocket52.native.rules import fields
from pocket52.native.shuffle import fisher_yates
from pocket52.solitaire import tactics
from pocket52.solitaire.position import Position, unseen
from pocket52.solitaire.variant import HINT_WEIGHTS, WEIGHTS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pocket52.solitaire.blind_search import BlindSearch

_WON = const(256)  # marks
_NEARLY = const(14)  # squared, the most marks for a try that does not win
# Samples before a way is dropped: if it is clearly behind, and if it has made no difference.
_FEWEST = const(6)
_FEWEST_ALIKE = const(16)
_MOST_SAMPLES = const(100)
_FEWEST_UNOPPOSED = const(10)  # samples, before the solver is taken to have nothing to propose
_WORTH_PROPOSING = const(20)  # marks more than any way had
_MOST_RUNNING = const(5)
# A way's tally.
_LEAD = const(0)  # in marks, over the first way
_SQUARES = const(1)  # the sum of the squares of its leads in each sample
_WAY = const(2)


def best(
    game: Position,
    searcher: "BlindSearch",
    ways: "list[list[int]]",
    go_on: "Callable[[], bool]",
    limit: int,
) -> "list[int]":
    """Sampling ends when the searcher's POSITIONS reach `limit`."""
    tree = searcher.tree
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
    proposes = tuned[tactics.PROPOSES]

    def play_out(way: "list[int]") -> int:
        nonlocal whole
        state[:length] = blank
        for move in way:
            engine.play(state, move)
        sample[:] = state[:length]
        tree.start(weights, True)
        whole = whole or mem[search.BEST_SCORE] + 1
        stop = mem[search.POSITIONS] + 16 * tuned[tactics.PLAY_OUT]
        if engine.won(state) or tree.run(stop, stop) == search.WON:
            return _WON
        done: int = max(whole - mem[search.BEST_SCORE], 0)
        return (8 * _NEARLY * done // whole) ** 2 >> 6

    for count in range(_MOST_SAMPLES):
        fisher_yates(cards, len(cards), seed)
        for at, card in zip(places, cards):
            blank[at] = blank[at] & FACE_DOWN | card
        marks = [play_out(tally[_WAY]) for tally in running]
        for tally, its in zip(running, marks):
            tally[_LEAD] += its - marks[0]
            tally[_SQUARES] += (its - marks[0]) ** 2
        if proposes and _WON not in marks and len(running) < _MOST_RUNNING:
            its = play_out([])
            if its > max(marks) + _WORTH_PROPOSING:
                way = list(searcher.line(its == _WON))
                if unseen(state) < unseen(game.state) and way not in ways:
                    ways.append(way)
                    lead = its - marks[0] >> 1  # This sample flatters it.
                    running.append([lead, lead * lead, way])
        if count >= _FEWEST:
            running[1:] = [
                tally
                for tally in running[1:]
                if tally[_LEAD] > 0 or tally[_LEAD] ** 2 < tally[_SQUARES] + (count < _FEWEST_ALIKE)
            ]
        settled = len(running) < 2 and count >= _FEWEST_UNOPPOSED * proposes
        if settled or mem[search.POSITIONS] >= limit or not go_on():
            break
    lead, squares, way = max(running)
    return way if (4 * lead) ** 2 > tuned[tactics.DOUBT] * squares else ways[0]
