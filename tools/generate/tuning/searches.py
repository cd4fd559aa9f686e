"""The weights of the solitaires' searches: best first, beams, dives and the hints.

Where several games are named, they take the deals by turns, and the first one's weights are tuned.

Best first is scored by the logarithm of the positions that it needs to win, and a dive by their
root; a deal that is not won counts as twice the limit. A beam's win is worth 1, less up to a half
for its positions, and its loss half the square of the share done. So it is for hints, but a
little is taken off for each move.
"""

import copy
import functools
import math
from collections.abc import Callable, Sequence
from unittest import mock

from pocket52.native import search
from pocket52.solitaire import catalog, solver, tactics
from pocket52.solitaire.game import Game
from pocket52.solitaire.position import Position
from pocket52.solitaire.tree import NO_END, Tree
from pocket52.solitaire.variant import HINT_WEIGHTS
from pocket52.tools.common import progress
from pocket52.tools.common.errors import UserError
from pocket52.tools.compiler.in_process import native_speed
from pocket52.tools.declarations import solitaires
from pocket52.tools.declarations.catalogue import beams, hints
from pocket52.tools.declarations.tuned import beam_weights, hint_weights
from pocket52.tools.generate.tuning.climb import Numbers, Score, Subject, Worth
from pocket52.tools.generate.tuning.drift import HIGHEST
from pocket52.tools.players import hinting

NAMES = [*beams.WEIGHTS[: tactics.PATIENCE], "PATIENCE"]  # of the best-first weights, in order
_POSITIONS = 10_000
_UNWON = 2 * _POSITIONS  # what a deal that is not won is taken to need
_MOVE_COST = 0.03  # hundredths of a win, so that hints do not dawdle
_FIRST_DIVES = "cells, no stock"

# Narrow beams are cheap to play. Drifting keeps the width where about half of the deals are won.
_NARROWEST, _WIDEST = 3, 16
_WIDENING = 1.02
_LOST_WORTH = 0.5  # of a win, times the square of the share of the game that was done
_DEAR = 100  # positions for each card and line, at which a beam is given up


def _dealer(slugs: Sequence[str]) -> Callable[[int], Position]:
    variants = [catalog.variant(slug) for slug in slugs]
    return lambda deal: Position(variants[deal % len(variants)], deal)


def _each_deal(worth: Worth) -> Score:
    def score(numbers: Numbers, deals: Sequence[int]) -> list[float]:
        with native_speed():
            return [worth(numbers, deal) for deal in progress.over(deals, "Deals")]

    return score


def _style(slug: str) -> int:
    return tactics.style(catalog.variant(slug))


def _usual(slug: str) -> Numbers:
    return dict(zip(NAMES, tactics.weights(catalog.variant(slug))))


def best_first(slugs: Sequence[str], only: bool = True) -> Subject:
    """Unless `only`, all the games that share these weights are played."""
    if len(set(map(_style, slugs))) > 1:
        raise UserError("those games do not share their weights")
    if not only:
        slugs = [other for other in catalog.slugs() if _style(other) == _style(slugs[0])]
    dealt = _dealer(slugs)

    def effort(numbers: Numbers, deal: int) -> int:
        with mock.patch.object(tactics, "weights", lambda _: [numbers[name] for name in NAMES]):
            solving = solver.Search(dealt(deal), _POSITIONS)
            while not solving.result and not solving.proved:
                solving.step()
        return max(solving.positions, 1) if solving.proved else _UNWON

    return Subject(
        "tools/declarations/tuned/search_weights.py",
        _usual(slugs[0]),
        HIGHEST,
        _each_deal(lambda numbers, deal: -math.log2(effort(numbers, deal))),
        "halvings of the positions searched",
        # The root minds the slow deals more than the logarithm does.
        worth=lambda numbers, deal: -math.sqrt(effort(numbers, deal)),
    )


def _tuned_for(slug: str) -> tuple[str, Numbers]:
    """Where the game's beam or dives belong, and those that it has now, if any."""
    rules = solitaires.games()[slug]
    kind = beams.entry(rules, beams.kind(rules), beam_weights.TUNED)
    nearest = beams.tuned_kind(rules)
    numbers = beams.numbers(nearest) if beam_weights.TUNED.get(nearest) else {}
    return f"tools/declarations/tuned/beam_weights.py: {kind}", numbers


def _tree(game: Position) -> Tree:
    tree = Tree(game, solver.DEVICE_MEMORY)
    tree.shortcuts |= tactics.foresight(game.variant)
    return tree


def _wins(tree: Tree, most: int, patience: int = NO_END) -> bool:
    """Whether the attempt that has begun wins, before it runs out of positions or patience."""
    return tree.run(most, most, patience) == search.WON


def _one_beam(game: Position, numbers: Numbers, width: int) -> tuple[bool, float]:
    """Whether it wins, and what its game is worth."""
    tree, most = _tree(game), _DEAR * width * game.variant.card_count
    tree.start_beam(beams.packed(numbers), width)
    if _wins(tree, most, solver.BEAM_PATIENCE * width):
        return True, 1 - (1 - _LOST_WORTH) * tree.words[search.POSITIONS] / most
    game.state[: game.length] = tree.state[: game.length]
    part, whole = game.progress()
    return False, _LOST_WORTH * (part / whole) ** 2


def beam(slugs: Sequence[str]) -> Subject:
    """Where no beam has been tuned for the game, its best-first weights are a start."""
    file, shipped = _tuned_for(slugs[0])
    if not shipped or beams.are_dives(shipped):
        usual = _usual(slugs[0]) | {"DELAY": 4, "MOST_ALIKE": 2, "CHOICE": 4}
        shipped = {name: usual.get(name, 0) for name in (*beams.WEIGHTS, *beams.SWITCHES)}
    dealt = _dealer(slugs)
    widths = [float(_NARROWEST)] * len(slugs)
    # Drifting plays each deal twice running, and both games must have the same width.
    width_for = functools.lru_cache(1)(lambda deal: round(widths[deal % len(slugs)]))

    def worth(numbers: Numbers, deal: int) -> float:
        won, value = _one_beam(dealt(deal), numbers, width_for(deal))
        width = widths[deal % len(slugs)] * _WIDENING ** (-1 if won else 1)
        widths[deal % len(slugs)] = min(max(width, _NARROWEST), _WIDEST)
        return value

    score = _each_deal(lambda numbers, deal: 100 * _one_beam(dealt(deal), numbers, _WIDEST)[1])
    return Subject(file, shipped, HIGHEST, score, "hundredths of a win", worth=worth)


def dives(slugs: Sequence[str]) -> Subject:
    """Where the game has no dives yet, Freecell's are a start. One dive cannot judge PATIENCE."""
    file, shipped = _tuned_for(slugs[0])
    shipped = shipped if beams.are_dives(shipped) else beams.numbers(_FIRST_DIVES)
    del shipped["PATIENCE"]
    dealt = _dealer(slugs)

    def worth(numbers: Numbers, deal: int) -> float:
        tree = _tree(dealt(deal))
        tree.start(beams.packed(numbers | {"PATIENCE": 0}), True)
        # The solver varies the slack, and on average doubles it.
        tree.go_depth_first(2 * numbers["SLACK"] or 1)
        return -math.sqrt(tree.words[search.POSITIONS] if _wins(tree, _POSITIONS) else _UNWON)

    unit = "off the root of the positions"
    return Subject(file, shipped, HIGHEST, _each_deal(worth), unit, worth=worth)


def hinted(slugs: Sequence[str]) -> Subject:
    rules = solitaires.games()[slugs[0]]
    variants = [catalog.variant(slug) for slug in slugs]

    def worth(numbers: Numbers, deal: int) -> float:
        variant = copy.copy(variants[deal % len(variants)])
        parts = list(variant.parts)
        parts[HINT_WEIGHTS] = hints.packed(numbers)
        variant.parts = parts
        game = Game(variant, deal)
        hinting.follow(game)
        part, whole = game.progress()
        return 100 * (game.won or _LOST_WORTH * (part / whole) ** 2) - _MOVE_COST * game.depth

    kind = beams.entry(rules, beams.kind(rules), hint_weights.TUNED)
    file = f"tools/declarations/tuned/hint_weights.py: {kind}"
    unit = "hundredths of a win"
    return Subject(file, hints.numbers(rules), HIGHEST, _each_deal(worth), unit, worth=worth)
