import pytest
from cassino_positions import parse

from pocket52.cassino.game import PLAYS, Game
from pocket52.cassino.rules import COUNTING_OUT, NO_SWEEPS, Play, loose
from pocket52.tools import interpreter

PACK = bytes(range(4, 56))


def before_the_last_play(card, table, last_capturer, options=0):
    """The dealer, player 0, is about to make the 48th play."""
    game = Game(1, options)
    game.log = [None] * (PLAYS - 1)
    game.hands = [parse(card), b""]
    game.table = tuple(loose(each) for each in parse(table))
    game.last_capturer = last_capturer
    assert game.turn == 0
    return game


def finished(taken, scores=(0, 0), options=0, sweeps=(0, 0)):
    """A finished hand in which player 0 took these cards and player 1 the rest."""
    game = Game(1, options, 2, scores)
    game.log = [None] * PLAYS
    game.taken = [taken, bytes(card for card in PACK if card not in taken)]
    game.sweeps = list(sweeps)
    return game


def holding(count, spades, counters):
    """That many cards and spades, with just these scoring cards."""
    chosen = parse(counters)
    plain = [card for card in PACK if card not in parse("TD 2S AS AC AH AD")]
    chosen += bytes([c for c in plain if c & 3 == 3][: spades - counters.count("S")])
    return chosen + bytes([c for c in plain if c & 3 != 3][: count - len(chosen)])


@pytest.mark.parametrize(
    ("table", "options", "sweeps"), [("5H 4D KS", 0, 0), ("5H 4D", 0, 1), ("5H 4D", NO_SWEEPS, 0)]
)
def test_the_last_play_is_a_sweep_only_if_it_takes_everything_itself(table, options, sweeps):
    game = before_the_last_play("9C", table, 1, options)
    game.play(Play(*parse("9C"), (0, 1), 0))
    assert sorted(game.taken[0]) == sorted(parse("9C " + table))
    assert game.sweeps == [sweeps, 0]


@pytest.mark.parametrize(("last", "taken"), [(1, [b"", parse("KS 3D")]), (None, [b"", b""])])
def test_the_leftovers_go_to_whoever_captured_last(last, taken):
    game = before_the_last_play("3D", "KS", last)
    game.play(Play(*parse("3D"), (), 0))
    assert (game.taken, game.sweeps) == (taken, [0, 0])


def test_nobody_scores_for_26_cards():
    assert finished(holding(26, 7, "TD AH")).totals() == (4, 4)


def test_counting_out_credits_cards_first():
    taken = holding(27, 3, "AH")
    assert finished(taken, (18, 19)).totals() == (22, 26)
    assert finished(taken, (18, 19)).winner() == 1
    assert finished(taken, (18, 19), COUNTING_OUT).winner() == 0


@pytest.mark.parametrize(("aces", "winner"), [("AS AD", 0), ("AC AH", 1)])
def test_counting_out_takes_the_aces_in_order(aces, winner):
    assert finished(holding(26, 7, aces), (19, 17), COUNTING_OUT).winner() == winner


def test_level_scores_past_21_play_another_hand():
    game = finished(holding(26, 7, "TD AH"), (18, 18))
    dealer = game.dealer
    assert game.winner() is None
    game.next_hand()
    assert (game.scores, game.dealer, game.winner()) == ((22, 22), 1 - dealer, None)


def test_20_does_not_win():
    assert finished(PACK, (9, 0)).winner() is None
    assert finished(PACK, (9, 0), sweeps=(1, 0)).winner() == 0


def test_an_illegal_play_changes_nothing():
    game = Game(5)
    before = game.seat()
    with pytest.raises(ValueError, match="Not in your hand"):
        game.play(Play(before.unseen[0], (), 0))
    assert game.seat() == before


RANDOM_HANDS = """
import random
from pocket52.cassino.game import Game
from pocket52.cassino.search import Search

random.seed(1)
pack = list(range(4, 56))
ties = sweeps = 0
for number in range(1, 10_001):
    game = Game(number, number >> 1 & 7)
    cleared = 0
    while not game.hand_over:
        seat = game.seat()
        if len(game.log) % 8 == 0:
            assert game.turn != game.dealer and game.deal == len(game.log) // 8 + 1
            assert len(seat.hand) == seat.other_holds == 4
            assert all(pile.owner is None for pile in seat.table)
        if len(game.log) == number % 48:
            table = b"".join([pile.cards for pile in seat.table])
            assert sorted(seat.hand + seat.unseen + table + b"".join(seat.taken)) == pack
        search = Search(seat)
        play = random.choice(search.shortlist(random.choice(seat.hand)) or search.shortlist())
        cleared += len(play.piles) == len(seat.table) > 0 and not play.value
        game.play(play)
    assert sorted(b"".join(game.taken)) == pack and not game.table
    tie = len(game.taken[0]) == 26
    scored = 0 if game.options & 1 else cleared
    assert sum(game.totals()) == (8 if tie else 11) + scored
    ties += tie
    sweeps += scored
print(number, ties, sweeps)
"""


def test_10000_random_hands_keep_their_cards_and_add_up():
    hands, ties, sweeps = map(int, interpreter.run(RANDOM_HANDS, heap="1M").split())
    assert hands == 10_000 and ties > 100 and sweeps > 100
