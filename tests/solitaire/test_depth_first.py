"""Proofs and dives, and the quick proof that cards lack partners."""

import pytest
from support.engine_walk import Dice
from support.small_positions import attempt, endgames, exhaustive, late_positions

from pocket52 import cards
from pocket52.native import search
from pocket52.native.search import partners
from pocket52.solitaire import catalog, moves, tactics, winnable
from pocket52.solitaire.game import Game
from pocket52.solitaire.solver import DEVICE_MEMORY
from pocket52.solitaire.tree import Tree
from pocket52.tools.compiler.in_process import native_speed
from pocket52.tools.declarations import solitaires
from pocket52.tools.declarations.catalogue import compiling
from pocket52.tools.declarations.language import parsing
from pocket52.tools.players import solving
from pocket52.tools.thumb import Thumb

FRESH = range(3_000_001, 3_000_021)
HARD_FREECELL = [1005838, 1005944, 1008023, 1011325, 1012543, 1017568, 1021351, 1022925]
PAIRING = [s for s in catalog.slugs() if tactics.foresight(catalog.variant(s)) & search.PAIRING]


def a_win(slug):
    number = winnable.listed(slug)[0]
    (answer,) = solving.solve_all(slug, [number], 30_000)
    return number, [moves.parse(name) for name in answer["moves"]]


def verdicts(games, rows=None):
    """Those of the proofs that end, each checked against exhaustive search."""
    found = []
    for game in games:
        truth = exhaustive(game)
        outcome, _, line = (
            attempt(game, rows=rows) if truth is not None else (search.RUNNING, 0, [])
        )
        if outcome in (search.WON, search.EXHAUSTED):
            for move in line:
                game.play(move)
            assert (outcome == search.WON) == truth == game.won, game.variant.slug
            found.append(truth)
    return found


@pytest.mark.parametrize("family", range(len(solitaires.families())))
def test_a_proof_agrees_with_exhaustive_search_in_every_variant(family):
    found = {}
    for slug in map(catalog.slug, solitaires.families()[family][1]):
        win = a_win(slug)
        with native_speed():
            found[slug] = verdicts([*endgames(slug, 4), *late_positions(slug, win)])
    assert all(found.values())
    assert {truth for each in found.values() for truth in each} == {True, False}


@pytest.mark.parametrize("slug", ["pyramid", "black-hole", "the-fan"])
def test_a_table_that_forgets_nearly_everything_costs_only_time(slug):
    with native_speed():
        assert set(verdicts(endgames(slug, 30), rows=1)) == {True, False}


@pytest.mark.parametrize("slug", ["pyramid", "pyramid-relaxed"])
def test_lost_pyramids_are_proved_so_in_a_handhelds_memory(slug):
    answers = solving.solve_all(slug, FRESH, 150_000)
    assert sum(answer["result"] == "impossible" for answer in answers) >= 5


@pytest.mark.parametrize("slug", PAIRING)
def test_no_position_that_can_be_won_is_said_to_lack_partners(slug):
    number, line = a_win(slug)
    dice, doomed = Dice(5), list(endgames(slug, 40))
    with native_speed():
        for made in range(len(line)):
            game = Game(catalog.variant(slug), number)
            for move in line[:made]:
                game.play(move)
            assert not partners.lacks_partners(game.state)
            while game.legal() and (game.redeals or game.size(0) > 6):
                game.play(dice.choice(game.legal()))
            doomed.append(game)
        truths = [exhaustive(game) for game in doomed if partners.lacks_partners(game.state)]
    assert False in truths and True not in truths


def test_dives_win_deals_that_are_too_hard_for_best_first_and_beams():
    answers = solving.solve_all("freecell", HARD_FREECELL, 150_000)
    assert [answer["result"] for answer in answers] == ["won"] * len(HARD_FREECELL)


def test_a_dive_never_says_impossible():
    with native_speed():
        outcomes = {attempt(Game(catalog.variant("somerset"), deal), 90)[0] for deal in FRESH}
    assert outcomes == {search.WON, search.LOST_TRACK}


@pytest.mark.parametrize(("slug", "slack"), [("freecell", 40), ("pyramid", 0)])
def test_cpython_which_checks_bounds_and_thumb_go_depth_first_alike(slug, slack):
    def attempts():
        return [attempt(Game(catalog.variant(slug), deal), slack, 600) for deal in FRESH[:4]]

    with native_speed():
        expected = attempts()
    assert attempts() == expected
    with Thumb().swapped():
        assert attempts() == expected


@pytest.mark.parametrize(("slug", "slack"), [("freecell", 40), ("bakers-game", 0)])
def test_a_stack_too_small_for_one_list_of_moves_changes_nothing(slug, slack, monkeypatch):
    game = Game(catalog.variant(slug), FRESH[0])
    expected = attempt(game, slack, 1500)
    monkeypatch.setattr(search, "STACK", Tree(game, DEVICE_MEMORY).words[search.CACHE] - 3)
    assert attempt(game, slack, 1500) == expected


def test_a_king_is_kept_back_where_its_going_may_set_off_a_pair_in_the_waste():
    declared = solitaires.games()["pyramid"].declaration.changed("stock=turn 3")
    game = Game(compiling.variant(parsing.parse(declared)), 1)
    five, six, seven, eight, king = (cards.make(rank, 0) for rank in (5, 6, 7, 8, 13))
    stock = bytes(card | cards.FACE_DOWN for card in (seven, six, eight))
    home = bytes(set(range(4, 56)) - {five, six, seven, eight, king})
    game.load([stock, bytes([five]), home, bytes([king]), *[b""] * 27])
    assert solving.solve_game(game, "", 1000, False)["result"] == "won"
