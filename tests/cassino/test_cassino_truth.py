"""The tally agrees with the table, and the scores are the player's own."""

import pytest
from support.cassino_player import CHOOSING, play_hand, screen, start, text, until_asked
from support.playing import menu

from pocket52.cassino.rules import points
from pocket52.cassino.session import TWO_PLAYERS
from pocket52.host_sim.device import Device
from pocket52.host_sim.on_micropython import run_on_micropython


def check_frame(device):
    """A card is counted once it has been taken and has been seen to go."""
    table = device.app.screen
    game, view = table.game, table.view
    if table.motion.elapsed or view.crowded:
        return
    in_sight = {card for pile in view.table for card in pile.cards} | {table._laid}
    shown = text(device)
    for player in (0, 1):
        gone = [card for card in game.taken[player] if card not in in_sight]
        swept = game.turn != player and table._laid and len(table.lit) == len(view.table) > 0
        swept = swept and table._laid in game.taken[player]
        sure = sum(map(points, gone)) + game.sweeps[player] - swept
        at = shown.index(table.names[player].decode())
        assert [int(each.split()[0]) for each in shown[at + 1 : at + 3]] == [sure, len(gone)]


@pytest.mark.parametrize(("number", "level"), [(2, 1), (3, 0), (4, 0), (5, TWO_PLAYERS)])
def test_the_tally_agrees_with_the_table_in_every_frame(number, level, monkeypatch):
    with Device() as device:
        table = start(device, number, level)
        draw, last_frames = table.draw, []

        def checked(canvas):
            draw(canvas)
            check_frame(device)
            last_frames.append(table.game.hand_over)

        monkeypatch.setattr(table, "draw", checked)
        play_hand(device)
        assert screen(device) == "ScoreSheet" and any(last_frames)


def follow_hints(device, hints):
    """In a game that this hand will win. Each is asked for twice, which counts once."""
    if screen(device) != "TableScreen":
        start(device, 2, 0, hand=2, scores=(20, 0))
    device.module("pocket52.cassino.screens.table")._EXPERT = 0  # who takes seconds on CPython
    for _ in range(hints):
        until_asked(device)
        assert device.app.screen.waiting == CHOOSING
        device.press("select:hold b select:hold a")


@pytest.mark.parametrize(("hints", "own"), [(3, True), (4, False)])
def test_a_win_with_more_than_the_odd_hint_is_kept_apart(hints, own, tmp_path):
    for _ in range(2):
        with Device(data=tmp_path) as device:
            follow_hints(device, hints)
            device.wait(2000)
    with Device(data=tmp_path) as device:
        session = device.app.screen.session
        play_hand(device)
        assert ("You win!" if own else "You win! (with help)") in text(device)
        assert (len(session.top), session.won_lost[0], session.helped_wins) == (own, own, not own)
        device.wait(2000)
    with Device(data=tmp_path) as device:
        menu(device, "Scores")
        assert "Top scores" in text(device) and ("Won with help" in text(device)) != own


def test_hints_are_counted_under_micropython():
    keys = "wait:5000 select:hold a " * 2
    run = run_on_micropython("pygamer", "cassino", 2, keys, probe="app.screen.session.hints")
    assert run.probes == [2]
