"""Each shortcut that claims to lose no win, alone, against brute force under anybody's rules.

SEEDS=50 in the environment tries fifty times as many games.
"""

import os
import random

import pytest
from reference.game_graph import SHORTCUTS, Graph, graphs
from support.small_games import declared, laid_out, small_games
from support.small_positions import attempt, compare

from pocket52.native import search
from pocket52.native.rules import fields
from pocket52.native.search import moves as search_moves
from pocket52.solitaire import catalog, solver, tactics
from pocket52.solitaire.game import Game
from pocket52.solitaire.position import found
from pocket52.solitaire.tree import Tree
from pocket52.tools.compiler.in_process import native_speed
from pocket52.tools.declarations.catalogue import compiling, shortcuts

SEEDS = range(int(os.environ.get("SEEDS", "1")))


@pytest.fixture(autouse=True)
def quickly():
    with native_speed():
        yield


def allows(shortcut):
    def allowed(r):
        _, sure, _, foresight, *_ = shortcuts.advice(r)
        return (sure | foresight << search.FORESIGHT_SHIFT) & shortcut == shortcut

    return allowed


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", SHORTCUTS)
def test_a_shortcut_alone_loses_no_win(name, seed):
    at_stake = 0
    for r, graph in graphs(small_games(f"{name} {seed}", allows(SHORTCUTS[name])), 60):
        assert not graph.misjudged(SHORTCUTS[name]), r.declaration
        at_stake += len(graph.winnable) < len(graph.moves)
    assert at_stake >= 5


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("shortcut", [0, search.ANY_STOCK_CARD])
def test_positions_with_one_key_are_all_won_or_all_lost(shortcut, seed):
    for r, graph in graphs(small_games(f"keys {seed}", allows(shortcut)), 40):
        assert not graph.merged_wrongly(shortcut), r.declaration


@pytest.mark.parametrize("seed", SEEDS)
def test_the_shortcuts_together_and_both_kinds_of_proof_lose_no_win(seed):
    for r, graph in graphs(small_games(f"together {seed}"), 40):
        assert not graph.misjudged(graph.allowed), r.declaration
        for rows in (None, 1):
            assert attempt(graph.go_to(graph.start), 0, 3000, rows)[0] != search.EXHAUSTED
        assert compare([graph.go_to(graph.start)]) == (1, 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_collecting_a_safe_card_loses_no_win_where_nothing_else_follows_from_it(seed):
    def plain(r):
        upsets = r.fill or r.waste_pairs == "auto" or r.redeal == "reshuffle"
        return not (upsets or r.back or r.left_over)

    for r, graph in graphs(small_games(f"collecting {seed}", plain), 80):
        assert not graph.collected_wrongly(), r.declaration


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("shape", ["parking", "dial"])
def test_every_claim_holds_where_foundations_go_round(shape, seed):
    at_stake = 0
    for r, graph in graphs(small_games(f"{shape} {seed}", shape=shape), 60):
        assert not graph.misjudged(graph.allowed), r.declaration
        assert not graph.merged_wrongly(graph.allowed), r.declaration
        assert not graph.called_stuck(graph.winnable), r.declaration
        if not (r.fill or r.waste_pairs == "auto" or r.back or r.left_over):
            assert not graph.collected_wrongly(), r.declaration
        assert compare([graph.go_to(graph.start)]) == (1, 0)
        at_stake += len(graph.winnable) < len(graph.moves)
    assert at_stake >= 5


ONE_SUIT = "pack=1 S; piles=W F T3; deal=T: 1u*3; W: 1u; build=down suit; "
TWO_SUITS = "pack=1 HS; build=down suit; empty=closed; "
KINGS = "pack=1 S; empty=K; "
PYRAMID = "piles=W F T3; build=total 13; empty=closed; stock=turn 1; cover=T pyramid; pairs=T; "
CORNERS = {
    "a run that wraps goes onto its own tail": (
        "agnes-sorel-classic",
        "|*|*|*|*| 6S AC 5C 4S 3S 2S AS KC QC JC TC 9C 8C 7C 6C | 5S"
        "| KS QS JS TS 9S 8S 7S 4C 3C 2C",
    ),
    "a card that could go home carries what is dealt onto it": (
        "pack=1 HS; piles=F2 T3; deal=T: 1u*3; build=down any; moves=any; empty=closed; stock=row",
        "ts ks |*|*| KH QH QS TH | JH | JS",
    ),
    "a space stops an endless stock": (
        ONE_SUIT + "empty=K; stock=turn 1 guarded; redeals=unlimited",
        "ks 9s | TS |*| QS | JS |",
    ),
    "an endless redeal leaves the waste alone": (
        "pack=1 S; piles=W F T2; deal=T: round; stock=row onto W; redeals=unlimited rotate",
        "| KS |*| JS QS |",
    ),
    "a whole suit may be of several suits": (
        TWO_SUITS + "piles=D2 T4; deal=T: round; moves=run; run=down any",
        "||| KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2S AH KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2H AS",
    ),
    "a King's move sets off a pair that lay deep in the waste": (
        PYRAMID + "deal=T: 1u*3; W: 4u; foundations=K kings; waste=pairs auto; win=layout",
        "9d | TC QH AC 4D |*| 3S | KD |",
    ),
    "a card that could go home alone has a partner": (
        PYRAMID + "deal=T: 1u*3; foundations=7 kings; win=layout",
        "|*||| 6C | 7S",
    ),
    "a card that nothing covers is still face down": (
        PYRAMID.replace("T pyramid", "T1 by T3") + "deal=T: 1d, 1u; foundations=K kings",
        "||*| 6c | 7S",
    ),
    "a move that changes nothing fills what the deal left empty": (
        KINGS + "piles=W R F T2; deal=R: 12u; T: 1u; fill=W from R",
        "|| JS QS |*| KS",
    ),
    "a move that changes nothing fills a space from a waste that turned late": (
        KINGS + "piles=W F T2; deal=T: 1u*2; stock=turn 2 auto; fill=T from W",
        "| JS QS |*| KS",
    ),
    "a move that changes nothing turns a stock that a space stops": (
        KINGS + "piles=W F T2; deal=T: 2u; moves=any; stock=turn 1 auto guarded",
        "js ||*| KS QS",
    ),
    "a move that changes nothing sets off a pair": (
        KINGS + "piles=W F T2; deal=W: 12u; T: 1u; build=total 13; waste=pairs auto; win=all but 1",
        "| 6S 7S |*| KS",
    ),
    "until there is a base, a hold that must wait seems like a space": (
        "pack=1 S; piles=F T2; deal=T: 1u; stock=face up; foundations=base up suit; "
        "empty=base-1; hold=T1; wait=T1",
        "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S AS 2S",
    ),
}


@pytest.mark.parametrize("corner", CORNERS)
def test_a_corner_where_a_shortcut_would_go_wrong(corner):
    graph = Graph(laid_out(*CORNERS[corner]), 3000)
    assert graph.whole and graph.wins
    assert not graph.misjudged(graph.allowed)
    assert compare([graph.go_to(graph.start)]) == (1, 0)


MISSED = {
    "carrying": CORNERS["a card that could go home carries what is dealt onto it"],
    "keeping a space filled": (
        ONE_SUIT + "empty=closed; stock=turn 1 guarded",
        "ts ||*| KS QS JS | 9S | 8S",
    ),
    "as a partner": CORNERS["a card that could go home alone has a partner"],
    "to use up a redeal before the draw": (
        "pack=1 HS; piles=W F2 T; deal=T: 2u; stock=turn 1; redeals=1; draw=yes",
        "| KH |*|*| QS KS",
    ),
    "as the only place for any card": (
        TWO_SUITS.replace("down suit", "anything") + "piles=F2 T2; deal=T: round",
        "|*|*| QH KH | KS",
    ),
    "because another must start the foundation": (
        "pack=1 S; piles=F T2; deal=T: round; foundations=any up suit",
        "|| KS | QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS",
    ),
    "because its twin must start the foundation": (
        "pack=2 S; piles=F T2; deal=T: round; empty=closed; foundations=A up any wrap",
        "|| AS | KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS",
    ),
    "to take a run that its follower heads": (
        "pack=1 S; piles=F T2; deal=T: round; build=either suit; moves=run; empty=closed",
        "|*| KS QS TS JS | 9S",
    ),
    "to keep the stock's packets as they are": (
        PYRAMID.replace("turn 1", "turn 2")
        + "deal=T: 1u*3; foundations=K kings; redeals=1; win=layout",
        "qd 7s | KC |*| 6C",
    ),
}


@pytest.mark.parametrize("use", MISSED)
def test_a_card_that_is_still_of_use_is_not_safe_to_collect(use):
    graph = Graph(laid_out(*MISSED[use]), 3000)
    assert graph.whole and graph.wins
    assert not graph.collected_wrongly()


ENDLESS = "; deal=T: 1u; stock=turn 1; redeals=unlimited"
SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"
LOOKALIKES = {
    "which cards went home by twos": (
        "pack=1 S; piles=W F T; foundations=any up suit by2" + ENDLESS,
        "as 2s 4s 6s 8s ts qs || 3S 5S 7S 9S JS KS",
        "as 3s 5s 7s 9s js ks || 2S 4S 6S 8S TS QS",
    ),
    "how many suits are discarded": (
        "pack=2 S; piles=W D2 T; build=down suit; moves=run" + ENDLESS,
        f"| {SPADES} {SPADES}",
        f"| {SPADES} | {SPADES.lower()}",
    ),
    "which ranks the foundation above holds": (
        "piles=F4 T; deal=F: 1u*4; T: 48u; foundations=any unordered suit; needs=above",
        "| AS 5S | 5H | 7D 5D | 2S 7S |*",
        "| AS 7S | 5H | 7D 5D | 2S 5S |*",
    ),
}


@pytest.mark.parametrize("difference", LOOKALIKES)
def test_the_key_has_what_the_other_piles_do_not_imply(difference):
    rules, *positions = LOOKALIKES[difference]
    keys = set()
    for piles in positions:
        tree = Tree(laid_out(rules, piles), solver.DEVICE_MEMORY)
        tree.start(tactics.weights(tree.variant), False)
        keys.add((tree.words[search.KEY_A], tree.words[search.KEY_B]))
    assert len(keys) == 2


@pytest.mark.parametrize(("moves", "lossy"), [("one", False), ("any", True)])
def test_more_moves_than_the_list_holds_spoil_a_proof(moves, lossy):
    r = declared("piles=F4 T13", "deal=T: round", "build=anything", "moves=" + moves)
    game = Game(compiling.variant(r), 1)
    tree = Tree(game, solver.DEVICE_MEMORY)
    tree.start(tactics.weights(game.variant), False)
    search_moves.moves_to_try(tree.state, tree.words, found, 0)
    assert tree.words[search.LOSSY] == lossy == (len(game.legal()) > fields.MOST_MOVES)


@pytest.mark.parametrize("slug", ["freecell", "forty-thieves"])
def test_each_half_of_the_key_is_within_three_bits_of_random(slug):
    tree = Tree(Game(catalog.variant(slug), 11982), 4_000_000)
    tree.start(bytes(tactics.PATIENCE), False)
    s = tree.words
    while (
        not s[search.LOSSY]
        and tree.run(400_000) == search.RUNNING
        and s[search.POSITIONS] < 400_000
    ):
        pass
    for half in (search.NODE_KEY_A, search.NODE_KEY_B):
        keys = s[s[search.ROOT] + half : s[search.FREE] : search.NODE_WORDS]
        expected = len(keys) ** 2 / 2**31
        assert expected > 1 and len(keys) - len(set(keys)) < 8 * expected


@pytest.mark.parametrize("slug", ["klondike", "klondike-turn-three", "gargantua", "freecell"])
def test_a_step_of_the_search_leaves_no_safe_move_unplayed(slug):
    dice, steps = random.Random(slug), 0
    for deal in range(1, 9):
        game = Game(catalog.variant(slug), deal)
        tree = Tree(game, solver.DEVICE_MEMORY)
        tree.start(tactics.weights(game.variant), True)
        for _ in range(60):
            if count := search_moves.moves_to_try(tree.state, tree.words, found, 0):
                search_moves.advance(tree.state, tree.words, dice.choice(found[:count]))
                assert not search_moves.safe_move(tree.state, tree.words)
                steps += 1
    assert steps > 50
