"""The solver, against exhaustive search and the engine."""

import json
from array import array

import pytest
from support.engine_walk import Dice
from support.small_positions import compare, endgames, exhaustive, late_positions

from pocket52.native import search
from pocket52.native.rules import fields
from pocket52.native.search import deadlock
from pocket52.solitaire import catalog, moves, solver, tactics, winnable
from pocket52.solitaire.game import Game
from pocket52.solitaire.solver import Search
from pocket52.solitaire.tree import Tree
from pocket52.solitaire.variant import BEAM_WEIGHTS
from pocket52.tools import cli
from pocket52.tools.compiler.in_process import native_speed
from pocket52.tools.declarations import solitaires
from pocket52.tools.declarations.catalogue import beams
from pocket52.tools.declarations.tuned import beam_weights
from pocket52.tools.players import solving
from pocket52.tools.thumb import Thumb


def finished(attempt):
    while not attempt.result:
        attempt.step()
    return attempt


@pytest.mark.parametrize("family", range(len(solitaires.families())))
def test_endgames_get_the_same_answer_as_exhaustive_search(family):
    slugs = [catalog.slug(name) for name in solitaires.families()[family][1]]
    with native_speed():
        counts = [compare(endgames(slug, 6)) for slug in slugs]
    wins, losses = map(sum, zip(*counts))
    assert wins and losses


def a_win(slug):
    """A deal and its moves. In a game that has no listed deal, none."""
    for number in winnable.listed(slug)[:1]:
        return number, finished(Search(Game(catalog.variant(slug), number), 150_000)).moves
    return 1, []


@pytest.mark.parametrize("family", range(len(solitaires.families())))
def test_late_positions_of_the_real_games_get_the_same_answer_too(family):
    slugs = [catalog.slug(name) for name in solitaires.families()[family][1]]
    with native_speed():
        counts = {slug: compare(late_positions(slug, a_win(slug))) for slug in slugs}
    assert [slug for slug in slugs if winnable.available(slug) and not sum(counts[slug])] == []


def after_random_play(slug, deal):
    game, dice = Game(catalog.variant(slug), deal), Dice(deal)
    while game.depth < 10 + deal % 4 * 5 and (legal := game.legal()):
        game.play(dice.choice(legal))
    return game


DEADLOCKING = [
    slug for slug in catalog.slugs() if tactics.foresight(catalog.variant(slug)) & search.DEADLOCKS
]


@pytest.mark.parametrize("slug", DEADLOCKING)
def test_no_position_that_can_be_won_is_called_a_deadlock(slug):
    with native_speed():
        games = list(endgames(slug, 60))
        games += [after_random_play(slug, deal) for deal in range(2_000_001, 2_000_009)]
        for game in games:
            game.state[fields.REDEALS] = game.state[fields.DRAW] = 0
        truths = [exhaustive(game) for game in games if deadlock.deadlocked(game.state)]
        assert False in truths and True not in truths
        assert all(compare(games[:60]))
        number, line = a_win(slug)
        game = Game(catalog.variant(slug), number)
        for move in line:
            assert game.redeals or game.state[fields.DRAW] or not deadlock.deadlocked(game.state)
            game.play(move)


def test_most_deals_of_scorpion_are_proved_lost_at_a_glance():
    answers = solving.solve_all("scorpion", range(2_000_001, 2_000_021), 10)
    assert sum(answer["result"] == "impossible" for answer in answers) >= 10


@pytest.mark.parametrize("slug", ["spider", "giant", "frog", "accordian"])
def test_beams_win_games_that_best_first_seldom_does(slug):
    answers = solving.solve_all(slug, range(2_000_001, 2_000_011), 100_000)
    assert sum(answer["result"] == "won" for answer in answers) >= 4


def beam(slug, deal, width, trail=0):
    tree = Tree(Game(catalog.variant(slug), deal), solver.DEVICE_MEMORY)
    tree.start_beam(tree.variant.parts[BEAM_WEIGHTS], width)
    if trail:
        tree.words[search.TRAIL_END] = tree.words[search.BEAM_END] + trail
    outcome = search.RUNNING
    while outcome == search.RUNNING and tree.words[search.POSITIONS] < 1_000_000:
        outcome = tree.run(1_000_000)
    return outcome, list(tree.line(True)) if outcome == search.WON else []


def test_a_beam_keeps_within_its_memory_and_plays_alike_on_cpython_and_thumb():
    with native_speed():
        wins = (deal for deal in range(1, 99) if beam("rosamund", deal, 12)[1])
        deal = next(wins)
        expected = beam("rosamund", deal, 12)
    assert beam("rosamund", deal, 12) == expected
    with Thumb().swapped():
        assert beam("rosamund", deal, 12) == expected


def test_a_beam_whose_trail_is_too_short_gives_up():
    with native_speed():
        deal = next(deal for deal in range(1, 99) if beam("spider-one-suit", deal, 20)[1])
        assert beam("spider-one-suit", deal, 20, trail=40)[0] == search.LOST_TRACK


@pytest.mark.parametrize("slug", ["freecell", "klondike-turn-three", "trefoil", "simple-simon"])
def test_cpython_the_pcs_code_and_thumb_search_alike(slug):
    (expected,) = solving.solve_all(slug, [3], 800)
    assert solving.solve(slug, 3, 800, False) == expected
    thumb = Thumb()
    with thumb.swapped():
        assert solving.solve(slug, 3, 800, False) == expected


def test_running_out_of_room_is_never_a_no():
    # Deal 11982 cannot be won, but the proof does not fit a handheld.
    (handheld,) = solving.solve_all("freecell", [11982], 50_000)
    assert handheld == {"result": "unknown", "positions": 50_000, "moves": []}


def test_the_search_leaves_the_game_alone_and_obeys_the_power_moves_setting():
    game = Game(catalog.variant("easy-freecell"), 2)
    game.power_moves = False
    before = game.state[: game.length]
    attempt = finished(Search(game))
    assert game.state[: game.length] == before
    for move in attempt.moves:
        assert moves.count(move) == 1
        game.play(move)
    assert game.won
    assert finished(Search(game)).result == "won"


def test_the_search_keeps_to_its_memory():
    tree = Tree(Game(catalog.variant("triple-klondike"), 1), 20_000)
    assert 4 * len(tree.words) + len(tree.state) == 20_000


def test_too_little_memory_is_refused():
    for memory in (0, 2_000, 3_500):
        with pytest.raises(ValueError, match="too little memory"):
            Search(Game(catalog.variant("freecell"), 1), memory=memory)


def test_shortening_drops_detours():
    tree = Tree(Game(catalog.variant("freecell"), 1), solver.DEVICE_MEMORY)
    line = array("I", map(moves.parse, "9:1>1 10:1>2 1:1>3 14:1>1 2:1>4".split()))
    shortening = tree.shorten(memoryview(line))
    with pytest.raises(StopIteration) as end:
        while True:
            next(shortening)
    assert sorted(map(moves.name, end.value.value)) == ["10:1>4", "14:1>1", "9:1>3"]


def test_solve_prints_a_line_that_wins(capsys):
    assert cli.main(["solve", "Baker's game RELAXED", "3"]) == 0
    answer = json.loads(capsys.readouterr().out)
    game = Game(catalog.variant("bakers-game-relaxed"), 3)
    for move in answer["moves"]:
        game.play(moves.parse(move))
    assert (answer["result"], game.won) == ("won", True)


def test_solve_proves_freecell_11982_impossible(capsys):
    assert cli.main(["solve", "freecell", "11982"]) == 0
    assert json.loads(capsys.readouterr().out)["result"] == "impossible"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("klondyke 1", "did you mean klondike?"),
        ("poker 1", "pocket52 games"),
        ("klondike 0", "from 1 to 2147483646"),
        ("klondike 2147483647", "from 1 to 2147483646"),
        ("klondike 1 --positions 0", "--positions must be"),
    ],
)
def test_solve_explains_bad_arguments(capsys, arguments, message):
    assert cli.main(["solve", *arguments.split()]) == 1
    assert message in capsys.readouterr().err


def test_a_special_case_has_a_beam_of_its_own_that_wins_more(monkeypatch):
    """Rainbow Canfield moves one card or a whole column, unlike the rest of its kind."""
    rules, variant = solitaires.games()["rainbow-canfield"], catalog.variant("rainbow-canfield")

    def wins():
        games = (Game(variant, deal) for deal in range(2_000_001, 2_000_201))
        with native_speed():
            return sum(finished(Search(game)).result == "won" for game in games)

    own = wins()
    monkeypatch.delitem(beam_weights.TUNED, beams.tuned_kind(rules))
    parts = list(variant.parts)
    parts[BEAM_WEIGHTS] = beams.weights(rules)
    monkeypatch.setattr(variant, "parts", parts)
    assert own > 1.4 * wins()
