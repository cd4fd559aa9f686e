"""What lets a player follow a hand: the table, the tally, the last play, lessons and take-backs."""

import random
import re

import pytest
from support.cassino_player import (
    backs,
    drawn_cards,
    lift,
    make_play,
    play_hand,
    saved_plays,
    screen,
    start,
    text,
    until_asked,
)
from support.cassino_positions import crowded_game, parse, random_game
from support.cassino_records import Records, fixture, one_play_from_winning
from support.playing import choose, menu

from pocket52 import cards
from pocket52.cassino.rules import Play, loose
from pocket52.cassino.screens import words
from pocket52.cassino.search import Search
from pocket52.cassino.session import Session
from pocket52.host_sim.chips.nor import PowerCut
from pocket52.host_sim.device import Device
from pocket52.host_sim.runtime import loader
from pocket52.host_sim.runtime.storage import Storage
from pocket52.host_sim.state import items
from pocket52.native.painting import scene

PANELS = ("pygamer", "wio-terminal", "feather-oled")
SUITS = ("club", "diamond", "heart", "spade")
TAKE_THE_JACK = Play(*parse("JD"), (2,), 0)  # the first play of game 6


def tally(device, row):
    shown = text(device)
    at = next(at for at, line in enumerate(shown) if line.startswith(row))
    return shown[at : at + 3]


def side(device, name):
    """Its points and its count of captures."""
    shown = text(device)
    at = shown.index(name)
    return [int(each.split()[0]) for each in shown[at + 1 : at + 3]]


def no_more_lessons(device):
    device.app.saves.put("cassinonotes", bytes((1, 7, 0, 0, 0, 0)))


def label(card):
    rank, suit = cards.name(card)
    return rank.replace("T", "10") + "♣♦♥♠"["CDHS".index(suit)]


@pytest.mark.parametrize("board", PANELS)
def test_the_whole_table_is_on_the_screen_and_nothing_overlaps(board):
    rng = random.Random(5)
    tried = 0
    with Device(board, game="cassino") as device:
        no_more_lessons(device)
        canvas = device.app.canvas
        while tried < 12:
            game = random_game(rng, rng.randrange(2, 47), trailing=0.05)
            if game.turn:
                continue
            level = rng.randrange(3)
            table = start(device, game.number, level, game.options, game.plays)
            until_asked(device)
            if table.view.crowded:
                continue
            tried += 1
            hand = sorted(drawn_cards(device)[card] for card in game.hands[0])
            left, top, w, h = hand[0]
            assert abs(left + hand[-1][0] + w - canvas.width) <= 1
            assert top + h < canvas.height - (6 if canvas.mono else 9)
            theirs = [x for x, y, _, _ in backs(device) if y <= 1 and x < canvas.width - 25]
            assert len(theirs) == len(game.hands[1])
            assert str(len(game.seat().unseen) - len(theirs)) in text(device)
            device.press("a")  # All stays while a card is lifted.
            for player, name in enumerate(("You", words.LEVELS[level])):
                assert side(device, name) == [sum(game.items(player)[2:]), len(game.taken[player])]
            latest = re.escape(label(game.plays[-1].card))
            told = f"{words.LEVELS[level]} (trailed|took .+ with|built [0-9]+ with) {latest}"
            assert any(re.fullmatch(told, line) for line in text(device))
            boxes = [item[1:5] for item in items(canvas.scene) if item[0] == scene.TEXT]
            for at, (x, y, w, _) in enumerate(boxes):
                assert 0 <= x <= canvas.width - w
                assert not any(
                    y == top and x < left + wide and left < x + w
                    for left, top, wide, _ in boxes[:at]
                )


@pytest.mark.parametrize("board", PANELS)
@pytest.mark.parametrize("level", range(4))
def test_each_player_has_one_name_on_every_screen_and_it_is_no_suit(board, level):
    names = [name.decode() for name in words.names(level)]
    assert not any(suit in name.lower() for name in names for suit in SUITS)
    with Device(board, game="cassino") as device:
        start(device, 6, level)
        until_asked(device)
        assert set(names) <= set(text(device))
        device.press("down")
        assert tally(device, "Hand 1")[1:] == names


@pytest.mark.parametrize("board", PANELS)
def test_the_longest_account_of_a_play_fits(board):
    table = tuple(loose(card) for card in parse("TC TH TS"))
    with Device(board, game="cassino") as device:
        canvas = device.app.canvas
        for piles in ((0, 1), (0, 1, 2)):
            for name in ("Player 2", *words.LEVELS):
                line = words.describe(table, Play(*parse("TD"), piles, 0), name.encode())
                assert canvas.measure(line, True) < canvas.width


def test_a_crowded_table_still_tells_the_others_play():
    with Device("feather-oled", game="cassino") as device:
        game = crowded_game(6, 26)
        start(device, 6, plays=game.plays)
        until_asked(device)
        assert "Skilled trailed " + label(game.plays[-1].card) in text(device)


@pytest.mark.parametrize("leaving", ["a", "b", "down", "start b"])
def test_down_shows_the_tally_and_leaving_it_plays_nothing(leaving):
    with Device(game="cassino") as device:
        table = start(device, 6, hand=2, scores=(7, 4))
        play_hand(device, plays=24)
        game, log = table.game, table.game.log
        points = [side(device, name.decode())[0] for name in table.names]
        ours, theirs = map(len, game.taken)
        device.press("a down:hold")
        assert tally(device, "Cards") == [
            f"Cards: {ours} vs {theirs}",
            *("(3)" if ahead else "-" for ahead in (ours > theirs, theirs > ours)),
        ]
        assert tally(device, "Game")[1:] == [str(each) for each in points] and points != [7, 4]
        device.press(leaving + " a")
        assert device.app.screen is table and game.log == log


def test_the_tally_counts_no_card_that_is_still_on_the_table():
    with Device(game="cassino") as device:
        start(device, 6)
        make_play(device, TAKE_THE_JACK)
        assert "You took J♣ with J♦" in text(device) and side(device, "You") == [0, 0]
        device.press("down")
        assert "Cards: 2 vs 0" in text(device)
        device.press("b")
        assert side(device, "You") == [0, 2] and not set(parse("JD JC")) & set(drawn_cards(device))


@pytest.mark.parametrize("board", PANELS)
def test_lessons_fit(board):
    with Device(board, game="cassino") as device:
        canvas = device.app.canvas
        for lesson in (words.WELCOME, *words.LESSONS):
            assert canvas.measure(lesson, canvas.mono) <= canvas.width


def test_a_first_game_explains_each_play_until_it_has_been_made(tmp_path):
    def lesson(device):
        return [line.split(":")[0] for line in text(device) if ": " in line]

    with Device(data=tmp_path, game="cassino", deal=6) as device:
        assert words.WELCOME.decode() in text(device)
        device.press("a")
        assert lesson(device) == ["Build"]
        device.press("right")
        assert lesson(device) == ["Trail"]
        device.press("b")
        lift(device, TAKE_THE_JACK.card)
        device.press("a")
        assert lesson(device) == ["Take"]
        device.press("a wait:1500")
        reply = saved_plays(device)[1]
        assert lesson(device) == (["Build"] if reply.value else [] if reply.piles else ["Trail"])
        device.press("wait:5000 select")
        choose(device, "Yes")
        device.press("wait:2000")
    with Device(data=tmp_path) as device:
        lift(device, TAKE_THE_JACK.card)
        device.press("a")
        assert "Take J♣" in text(device) and not lesson(device)
        device.press("right")
        assert lesson(device) == ["Trail"]


def test_whoever_has_played_a_game_gets_no_lessons():
    assert Session(Records()).learnt == 0
    assert Session(fixture()).learnt == 7


def test_take_backs_ask_once_and_go_back_to_the_start_of_the_hand():
    with Device(game="cassino", deal=6) as device:
        seats = []
        for made in range(2, 12, 2):
            seats.append(device.app.screen.game.seat())
            play_hand(device, plays=made)
        device.press("select")
        choose(device, "No")
        assert len(device.app.screen.game.log) == 10 and not device.app.screen.session.taken_back()
        menu(device, "Take back", "Yes")
        while seats:
            assert "Taken back" in text(device) and device.app.screen.game.seat() == seats.pop()
            device.press("select")
        assert "Nothing to take back" in text(device) and device.app.screen.session.at_stake()


def test_friends_cannot_take_back():
    with Device(game="cassino") as device:
        start(device, 6, 3)
        play_hand(device, plays=2)
        device.press("wait:300 a select")
        assert len(device.app.screen.game.log) == 2
        device.press("start")
        assert "Resume" in text(device) and "Take back" not in text(device)


def test_a_game_with_a_take_back_is_counted_but_is_no_top_score_and_the_next_is_free():
    game = one_play_from_winning()
    records = Records(cassino=bytes((1, 1, 0, *game.number.to_bytes(4, "little"), 2, 20, 0)))
    session = Session(records)
    for play in game.plays[:-1]:
        session.play(play)
    session.take_back()
    session = Session(records)
    for play in game.plays[len(session.game.log) :]:
        session.play(play)
    assert session.won_lost[2] == 1 and not session.top
    assert session.cannot_take_back()
    session.start(game.number, 1, 0)
    assert not Session(records).taken_back()


def test_no_power_cut_leaves_a_take_back_unmarked():
    plays = crowded_game(6, 8).plays
    outcomes = []
    for cut in range(0, 400, 3):
        storage = Storage(loader.boards()["pygamer"], None)
        with Device(game="cassino", storage=storage) as device:
            start(device, 6, plays=plays)
            device.press("wait:2000")
            storage.flash.cut_after(cut)
            try:
                device.press("select")
                choose(device, "Yes")
                device.press("wait:2000")
                survived = True
            except PowerCut:
                survived = False
        storage.flash.cut_after(10**9)
        with Device(storage=storage) as device:
            assert screen(device) == "TableScreen"
            session = device.app.screen.session
            outcomes.append(session.taken_back())
            assert len(session.game.log) == len(plays) - 2 * session.taken_back()
        if survived:
            break
    assert survived and not outcomes[0] and outcomes[-1]


@pytest.mark.parametrize("notes", ["", "01", "010800000000", "0100ffffffff", "01000000000000"])
def test_damaged_notes_are_set_aside_and_the_game_goes_on(notes):
    records = Records(fixture(), cassinonotes=bytes.fromhex(notes))
    assert Search(Session(records).game.seat()).shortlist() and "rejected" in records
