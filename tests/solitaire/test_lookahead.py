"""The hints' own search: what it finds, and that it keeps track of its nodes."""

from array import array

import pytest

from pocket52.native import engine, search
from pocket52.native.rules import fields
from pocket52.native.search.score import judge
from pocket52.solitaire import catalog, moves, tactics
from pocket52.solitaire.game import Game
from pocket52.solitaire.position import found
from pocket52.solitaire.tree import WORDS_A_FILTER_WORD, Tree
from pocket52.solitaire.variant import HINT_WEIGHTS
from pocket52.tools.compiler.in_process import native_speed


@pytest.fixture(autouse=True)
def quickly():
    with native_speed():
        yield


def searched(slug, deal, wanders, positions, nodes=None):
    """The tree and the outcome. Steps cost nothing, and every move is played one at a time."""
    game = Game(catalog.variant(slug), deal)
    tree = Tree(game, 16_000, array("I", bytes(16_000)), WORDS_A_FILTER_WORD)
    tree.shortcuts = search.NO_DEAL
    mem = tree.words
    if nodes:
        mem[search.END] = mem[search.ROOT] + search.NODE_WORDS + 3 * nodes + 2
    weights = list(game.variant.parts[HINT_WEIGHTS][: tactics.EAGERNESS])
    weights[search.STEP] = 0
    tree.start(weights, False)
    scale = (search.WEIGHT_BUCKETS << search.SCALE_SHIFT) // max(weights)
    engine.start_lookahead(mem, scale, wanders)
    return tree, engine.run_lookahead(tree.state, mem, found, positions)


def every_score(tree, most):
    """Of each position that can be reached without the stock; None if there are over `most`."""
    length, scores = len(tree.position), {}
    waiting = [bytes(tree.position)]
    while waiting and len(scores) <= most:
        position = waiting.pop()
        if position not in scores:
            tree.state[:length] = position
            scores[position] = judge(tree.state, tree.words)
            for move in found[: engine.generate(tree.state, fields.EVERY_MOVE, found, 0)]:
                if move != moves.DEAL:
                    tree.state[:length] = position
                    engine.play(tree.state, move)
                    waiting.append(bytes(tree.state[:length]))
    return None if waiting else scores.values()


@pytest.mark.parametrize("slug", ["spiderette", "easthaven", "spider"])
def test_with_wandering_it_finds_the_best_position_that_can_be_reached(slug):
    checked = 0
    for deal in range(1, 61):
        tree, outcome = searched(slug, deal, 1, 100_000)
        best = tree.words[search.BEST_SCORE]
        scores = every_score(tree, 200)
        if scores and len(scores) > 10:
            assert (outcome, best) == (search.LOST_TRACK, min(scores)), deal
            checked += 1
    assert checked > 5


@pytest.mark.parametrize("wanders", [0, 1])
@pytest.mark.parametrize("slug", ["freecell", "yukon", "simple-simon"])
def test_it_goes_on_long_after_its_nodes_are_used_and_still_knows_the_way_to_its_best(
    slug, wanders
):
    spent = []
    for deal in range(1, 21):
        tree, outcome = searched(slug, deal, wanders, 3000, nodes=40)
        spent.append(tree.words[search.POSITIONS])
        best = tree.words[search.BEST_SCORE]
        game = Game(tree.variant, deal)
        for move in tree.line(outcome == search.WON):
            game.play(move)
        assert game.won or judge(game.state, tree.words) == best, deal
    assert max(spent) > 1000  # With no node used twice, it would stop within 40 expansions.


def test_leaving_out_the_lines_that_wander_spares_work():
    def work(wanders):
        trees = [searched("spiderette", deal, wanders, 5000)[0] for deal in range(1, 41)]
        return sum(tree.words[search.POSITIONS] for tree in trees)

    assert work(0) < work(1)
