"""What the screen says of plays and points can be read without the manual."""

import pytest
from support.cassino_player import play_hand, start, text, until_asked

from pocket52 import cards
from pocket52.cassino.rules import Pile, Play, loose
from pocket52.cassino.screens import words
from pocket52.host_sim.device import Device
from pocket52.host_sim.state import items
from pocket52.native.painting import scene

PANELS = ["pygamer", "wio-terminal", "feather-oled"]
PROMPTS = ("A: go on", "A▶")


def assert_words_are_apart(device):
    canvas = device.app.canvas
    texts = [item[1:] for item in items(canvas.scene) if item[0] == scene.TEXT]
    for at, (x, y, w, _, said) in enumerate(texts):
        assert x + w <= canvas.width, said
        for left, top, wide, _, other in texts[:at]:
            assert y != top or x > left + wide or left > x + w, (said, other)


@pytest.mark.parametrize(
    ("card", "piles", "value", "name", "said"),
    [
        ("9S", (0,), 0, "Skilled", "Skilled took a build with 9S"),
        ("9S", (0, 2), 0, "Player 2", "Player 2 took 9H +build with 9S"),
        ("9S", (0,), 0, "", "Take a build"),
        ("9S", (0, 1, 2, 3), 0, "", "Take 5 cards"),
        ("2D", (0, 1), 9, "", "Add another 9 to a build"),
        ("9S", (0,), 9, "", "Add another 9 to a build"),
        ("AS", (0,), 10, "", "Raise a build to 10"),
        ("2D", (1,), 9, "", "Build 9 on 7H"),
    ],
)
def test_a_build_is_called_a_build(card, piles, value, name, said):
    build = Pile(cards=bytes(map(cards.parse, ("8S", "AD"))), value=9, owner=0, multiple=False)
    table = (build, *(loose(cards.parse(each)) for each in ("7H", "9H", "2C")))
    line = words.describe(table, Play(cards.parse(card), piles, value), name.encode())
    assert line.translate(bytes.maketrans(b"\1\2\3\4", b"CDHS")).decode() == said


@pytest.mark.parametrize("board", PANELS)
def test_the_longest_hints_fit(board):
    tens = [cards.parse(each) for each in ("TC", "TH", "TS", "TD")]
    build = Pile(cards=bytes(map(cards.parse, ("8S", "2D"))), value=10, owner=0, multiple=False)
    table = (build, *map(loose, tens[:3]))
    with Device(board, game="cassino") as device:
        canvas = device.app.canvas
        for piles in ((0, 1, 2), (1, 2, 3), (0, 1, 2, 3)):
            for value in (0, 10):
                line = b"Hint: " + words.describe(table, Play(tens[3], piles, value))
                assert canvas.measure(line, True) < canvas.width, line
        line = words.describe(table, Play(tens[3], (0, 1), 0), b"Player 2")
        assert canvas.measure(line, True) < canvas.width


def test_only_the_hinted_play_is_marked():
    with Device(game="cassino", deal=6) as device:
        device.module("pocket52.cassino.screens.table")._EXPERT = 0  # Expert is slow on CPython.
        device.press("select:hold")
        assert any(line.startswith("Hint: ") for line in text(device))
        device.press("right")
        assert not any("Hint" in line for line in text(device))


@pytest.mark.parametrize("board", PANELS)
def test_a_lessons_pause_says_how_to_go_on(board):
    with Device(board, game="cassino", deal=6) as device:
        device.press("right a a wait:1500")
        assert any(line.encode() in words.LESSONS for line in text(device))
        assert text(device)[-1] in PROMPTS
        assert_words_are_apart(device)
        device.press("a")
        assert text(device)[-1] not in PROMPTS


@pytest.mark.parametrize("board", PANELS)
def test_the_menu_and_the_tally_have_room_for_their_words(board):
    with Device(board, game="cassino") as device:
        assert "Counting out: first to 21" in text(device)
        assert_words_are_apart(device)
        start(device, 6, 3)
        until_asked(device)
        device.press("down")
        assert {"Big Cassino 10♦", "Little Cassino 2♠"} <= set(text(device))
        assert_words_are_apart(device)
        assert all(item[2] > 0 for item in items(device.app.canvas.scene) if item[0] == scene.TEXT)
        device.press("b")
        play_hand(device)
        assert "A: next hand" in text(device)
        assert_words_are_apart(device)
