"""Hints: what they know, that they end, and that they pass over nothing plain."""

from array import array
from pathlib import Path

import pytest
from support.hint_walk import Watcher, follow, twin_of

from pocket52 import cards, memory
from pocket52.host_sim.runtime import interpreter
from pocket52.native import engine, klondike
from pocket52.native.rules import fields
from pocket52.solitaire import catalog, moves, planner, sampling, winnable
from pocket52.solitaire.game import Game
from pocket52.solitaire.hint import hint, planned
from pocket52.solitaire.position import unseen
from pocket52.solitaire.screens.hinting import reason
from pocket52.tools.compiler.in_process import native_speed
from pocket52.tools.players import hinting

TESTS = Path(__file__).parents[1]
# One game for each way of dealing, and for each rare property.
KINDS = (
    "klondike klondike-turn-three freecell blind-freecell canfield spiderette yukon cruel "
    "three-shuffles-and-a-draw alhambra frog rosamund pyramid tri-peaks accordian "
    "aces-up calculation gaps monte-carlo clock crescent sir-tommy osmosis klondike-classic martha"
).split()


@pytest.fixture(autouse=True)
def quickly():
    with native_speed():
        yield


def hinted(slug, deal):
    """The game before each hint, and the hint."""
    game = Game(catalog.variant(slug), deal)
    while move := hint(game):
        yield game, move
        game.play(move)


def low_card_fits(game):
    """Whether the waste shows an Ace or a 2 that can go home."""
    homes = game.variant.span("F")
    fits = any(moves.target(each) in homes for each in game.moves_from(fields.WASTE_PILE))
    return fits and cards.rank(game.top(fields.WASTE_PILE)) <= 2


@pytest.mark.parametrize("slug", catalog.slugs())
def test_hints_end_and_rearranging_unseen_cards_changes_none(slug):
    follow(slug, 1, every=17)


def test_so_it_is_on_micropython():
    script = (
        f"import sys; sys.path.append({str(TESTS)!r})\n"
        "from support.hint_walk import follow\n"
        f"for slug in {KINDS}: print(slug, follow(slug, 1))"
    )
    won = dict(line.split() for line in interpreter.run(script).splitlines())
    assert won == {slug: str(follow(slug, 1)) for slug in KINDS}
    assert won["freecell"] == "True"


@pytest.mark.parametrize("slug", ["spider-two-suits", "spider-one-suit", "klondike-classic"])
def test_hints_never_go_round_in_a_circle(slug):
    for deal in range(30, 40):
        follow(slug, deal, every=10_000)


@pytest.mark.parametrize("slug", ["klondike", "klondike-turn-three", "klondike-classic"])
def test_the_stock_is_not_hinted_while_an_ace_or_a_two_could_go_home(slug):
    chances = 0
    for deal in range(1, 9):
        for game, move in hinted(slug, deal):
            if low_card_fits(game) and unseen(game.state):
                chances += 1
                assert move != moves.DEAL, (deal, game.depth)
    assert chances > 10


def test_the_planner_does_not_count_on_turning_past_an_ace_or_a_two_that_could_go_home():
    """The next hint would take that card, and the rest of the plan would then be out of reach."""
    block, turns = array("I", bytes(memory.WORKSPACE_BYTES)), 0
    for deal in range(1, 13):
        for game, _ in hinted("klondike-turn-three", deal):
            if not game.state[fields.UNSEEN + fields.STOCK_PILE]:
                twin = twin_of(Watcher(game))
                for move in planner.plan(twin, block, bool):
                    assert not (move == moves.DEAL and low_card_fits(twin)), (deal, game.depth)
                    turns += move == moves.DEAL
                    twin.play(move)
    assert turns > 100


@pytest.mark.parametrize("slug", ["klondike-one-pass", "agnes-sorel-classic", "martha"])
def test_a_way_that_the_solver_proposes_from_a_sample_is_legal_whatever_the_cards_are(
    slug, monkeypatch
):
    best, proposed = sampling.best, []

    def checked(game, searcher, ways, go_on, limit):
        chosen = best(game, searcher, ways, go_on, limit)
        for way in ways[1:]:
            assert _end_of(game, way)
        proposed.append(chosen != ways[0] and len(chosen) > 1)
        return chosen

    monkeypatch.setattr(sampling, "best", checked)
    hinting.follow_all(slug, winnable.listed(slug)[100:112])
    assert any(proposed)


def test_hints_win_most_klondikes():
    # They win 40 of these, and 23 if the planner sends every card home as soon as it fits.
    answers = hinting.follow_all("klondike", range(1, 61))
    assert sum(answer["result"] == "won" for answer in answers) >= 33


@pytest.mark.parametrize(
    ("slug", "deals", "floor"),
    [
        ("klondike-turn-three", 40, 12),
        ("forty-thieves", 60, 6),
        ("spider-two-suits", 30, 14),
        ("double-yukon", 15, 11),
        ("blind-freecell", 50, 11),
        ("frog", 30, 7),
        ("calculation", 20, 9),
        ("pyramid-three-passes", 60, 23),
    ],
)
def test_hints_win_a_fair_share_by_each_method(slug, deals, floor):
    """Each floor is about three quarters of what they win."""
    answers = hinting.follow_all(slug, range(1, deals + 1))
    assert sum(answer["result"] == "won" for answer in answers) >= floor


@pytest.mark.parametrize("slug", ["double-freecell", "mrs-mop", "black-hole", "beleaguered-castle"])
def test_with_nothing_hidden_hints_win_the_listed_deals(slug):
    answers = hinting.follow_all(slug, winnable.listed(slug)[::40])
    assert [answer["result"] for answer in answers] == ["won"] * 5


def test_only_the_search_for_a_whole_win_may_take_over_a_second():
    def positions(slug, ms):
        game = Game(catalog.variant(slug), 1)
        hint(game, clock=lambda: ms)
        return game.hint_positions

    assert positions("mrs-mop", 3_000) < positions("mrs-mop", 2_000) == positions("mrs-mop", 0)
    assert positions("yukon", 1_000) < positions("yukon", 0)


def test_a_space_may_be_kept_though_the_waste_could_fill_it():
    columns = catalog.variant("forty-thieves").span("T")
    assert any(
        move == moves.DEAL and game.size(fields.WASTE_PILE) and not all(map(game.size, columns))
        for deal in range(1, 4)
        for game, move in hinted("forty-thieves", deal)
    )


@pytest.mark.parametrize("slug", ["triple-klondike", "gargantua", "thoughtful", "canfield"])
def test_hints_do_not_go_round_and_round_an_endless_stock(slug):
    """Looking through it before playing a card takes several turns for each card in the game."""
    answers = hinting.follow_all(slug, winnable.listed(slug)[:5])
    turns = sum(answer["moves"].count("deal") for answer in answers) / len(answers)
    assert turns < 1.5 * catalog.variant(slug).card_count


def _end_of(game, line):
    """Where a line leads, or None if it is not legal."""
    here = game.state[: game.length]
    legal = all(game.is_legal(move) and not engine.play(game.state, move) for move in line)
    end, game.state[: game.length] = game.state[: game.length], here
    return end if legal else None


@pytest.mark.parametrize("slug", ["thoughtful-classic", "storehouse-canfield", "crescent"])
def test_a_whole_win_does_not_deal_before_a_card_that_could_as_well_go_home_first(slug):
    deals = 0
    for deal in winnable.listed(slug)[:4]:
        for game, move in hinted(slug, deal):
            if move == moves.DEAL and not unseen(game.state):
                deals += 1
                plan = list(planned(game)[:12])
                for at, later in enumerate(plan):
                    if later != moves.DEAL and moves.target(later) in game.variant.span("F"):
                        assert _end_of(game, [later, *plan[:at]]) != _end_of(game, plan[: at + 1])
    assert deals > 5


def test_one_pass_shows_the_whole_stock_and_it_is_not_forgotten():
    game = Game(catalog.variant("klondike-turn-three"), 1)
    assert unseen(game.state) == 21 + 21
    for _ in range(8):
        game.play(moves.DEAL)
    assert game.size(fields.STOCK_PILE) == 21
    assert unseen(game.state) == 21
    resumed = Game.rebuild(game.variant, 1, [game.log.read(0, game.depth)], game.depth)
    assert unseen(resumed.state) == 21
    game.restart()
    assert unseen(game.state) == 21


def test_the_order_of_a_stock_that_has_been_seen_is_used():
    advice = set()
    for turned in range(3):
        game = Game(catalog.variant("klondike-turn-three"), 2)
        for _ in range(8):
            game.play(moves.DEAL)
        t, stock = game.state, game.pile(fields.STOCK_PILE)
        t[t[fields.STOCK_START] : t[fields.STOCK_END]] = stock[turned:] + stock[:turned]
        advice.add(tuple(hinting.follow(game, 12)["moves"]))
    assert len(advice) > 1


def test_the_stock_is_hinted_only_while_it_can_help():
    game = Game(catalog.variant("klondike"), 1)
    piles = [b""] * len(game.variant.kinds)
    # The black 2s and 3s and three Kings cover all but three cards that fit nowhere.
    tops, spare = (8, 11, 12, 15, 52, 53, 54), (32, 33, 34)
    piles[0] = bytes(card | 64 for card in spare)
    piles[6:] = [bytes([card]) for card in tops]
    piles[6] = bytes(c | 64 for c in range(4, 56) if c not in tops + spare) + piles[6]
    game.load(piles)
    for _ in spare:
        assert hint(game) == moves.DEAL
        game.play(moves.DEAL)
    assert game.is_legal(moves.DEAL)
    assert hint(game) == 0


@pytest.mark.parametrize("slug", ["klondike-turn-three", "spiderette", "freecell", "frog"])
def test_a_reason_is_true(slug):
    given = set()
    for game, move in hinted(slug, 3):
        why = reason(game, move)
        given.add(why)
        source, count = moves.source(move), moves.count(move)
        if why == "turns a card":
            assert game.pile(source)[-count - 1] & cards.FACE_DOWN
        elif why == "empties a column":
            assert game.size(source) == count or count == cards.KING
        elif why in ("is safe", "frees the next card", ""):
            assert moves.target(move) not in game.variant.span("T")
            assert why != "frees the next card" or game.size(source) > count
        assert why.startswith(("for ", "to ")) == (move == moves.DEAL)
    assert len(given) > 2


def test_thinking_stops_when_asked_and_keeps_no_plan():
    game = Game(catalog.variant("freecell"), 1)
    position = bytes(game.state[: game.length])
    assert hint(game, stop=lambda: True) == 0
    assert (game.hint_plan, bytes(game.state[: game.length])) == (None, position)
    assert game.is_legal(hint(game))


@pytest.mark.parametrize("slug", ["klondike-turn-three", "spider", "beleaguered-castle"])
def test_a_hint_that_is_late_makes_do_with_little(slug):
    game = Game(catalog.variant(slug), 3)
    for _ in range(8):
        game.hint_positions = 0
        game.play(hint(game, clock=lambda: 3_000))
        assert game.hint_positions < 1000


def test_the_planner_fits_the_workspace_and_a_smaller_block_does_without():
    assert 4 * klondike.WORDS <= memory.WORKSPACE_BYTES
    game = Game(catalog.variant("klondike"), 1)
    whole = array("I", [7] * 4000)
    assert game.is_legal(hint(game, memoryview(whole)[:2500]))
    assert set(whole[2500:]) == {7}
