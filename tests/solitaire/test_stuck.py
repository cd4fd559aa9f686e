"""A game is called stuck only if it cannot be won."""

import pytest
from reference.game_graph import graphs, is_called_stuck
from support.engine_walk import Dice
from support.playing import text
from support.small_games import laid_out, small_games
from support.small_positions import endgames

from pocket52.host_sim.device import Device
from pocket52.solitaire import catalog, moves
from pocket52.solitaire.game import Game
from pocket52.tools.compiler.in_process import native_speed
from pocket52.tools.declarations import solitaires
from pocket52.tools.players import hinting, solving


@pytest.mark.parametrize("family", range(len(solitaires.families())))
def test_the_solver_wins_no_game_that_is_called_stuck(family):
    called = 0
    with native_speed():
        for slug in map(catalog.slug, solitaires.families()[family][1]):
            dice = Dice(len(slug))
            for game in Game(catalog.variant(slug), 1), *endgames(slug, 3):
                while not (game.won or is_called_stuck(game) or game.depth == 150):
                    game.play(dice.choice(game.legal()))
                if is_called_stuck(game):
                    called += 1
                    assert solving.solve_game(game, "", 20_000, False)["result"] != "won", slug
    assert called


@pytest.mark.parametrize("redeals", [False, True])
def test_under_anybodys_rules_no_position_that_can_be_won_is_called_stuck(redeals):
    called = 0
    with native_speed():
        for r, graph in graphs(small_games("stuck", lambda r: bool(r.redeals) == redeals), 60):
            stuck = graph.called_stuck(graph.moves)
            assert not stuck & graph.winnable, r.declaration
            called += len(stuck)
    assert called


@pytest.mark.parametrize(
    ("rules", "piles"),
    [
        # Only once the King has moved to a space will the redeal change anything.
        ("piles=F T3; deal=T: 1u, 6u*2; empty=K; redeals=1 regather", "|*| KS | JS QS"),
        # The row brings other cards to the piles between which a card only went to and fro.
        (
            "piles=F T2; deal=T: 2u*2; build=down any; moves=any; empty=Q; stock=row onto T2",
            "ks js ts |*|| QS 8S 9S",
        ),
        # Turning the waste over clears the layout.
        (
            "piles=W F T; deal=T: 1u; stock=turn 1; redeals=1; recycle=tableau; win=layout",
            "| JS QS KS |*| 9S TS",
        ),
    ],
)
def test_a_game_that_the_stock_can_still_free_is_not_stuck(rules, piles):
    game = laid_out("pack=1 S; " + rules, piles)
    with native_speed():
        assert not is_called_stuck(game)
        assert solving.solve_game(game, "", 20_000, False)["result"] == "won"


@pytest.mark.parametrize(("deal", "made"), [(15, 67), (21, 96), (26, 100), (41, 144)])
def test_hints_find_a_way_on_that_starts_with_a_move_that_looks_poor(deal, made):
    game = Game(catalog.variant("double-yukon"), deal)
    with native_speed():
        hinting.follow(game)
    assert game.depth > made


@pytest.mark.parametrize(
    ("deal", "message"), [(25, "Stuck: no move helps"), (1, "No hint: none found")]
)
def test_a_hint_that_finds_nothing_says_stuck_only_if_that_is_so(deal, message):
    (answer,) = hinting.follow_all("yukon", [deal])
    with Device(game="yukon", deal=deal) as device:
        table = device.app.screen
        for name in answer["moves"]:
            table.game.play(moves.parse(name))
        table.rewound()
        device.press("select:hold")
        assert message in text(device)
