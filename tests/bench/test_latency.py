import shutil

import pytest
from virtual_board import VirtualBoard

from pocket52 import keys
from pocket52.host_sim.device import Device
from pocket52.tools import cli
from pocket52.tools.bench import latency, recordings, stages
from pocket52.tools.bench.stages import Lap, Part
from pocket52.tools.errors import UserError

needs_valgrind = pytest.mark.skipif(not shutil.which("valgrind"), reason="needs valgrind")

PRESSES = [keys.RIGHT, keys.B, keys.START]
SCRIPT = {
    "start": ["rig.boot('viewer'); rig.open('klondike', 1)"],
    "play": [f"rig.play({PRESSES})"],
}


def simulated_bytes(board):
    sent = []
    with Device(board, game="klondike", deal=1) as device:
        for key in PRESSES:
            before = device.bus_bytes
            device.press(keys.NAMES[key.bit_length() - 1])
            sent.append(device.bus_bytes - before)
    return sent


def presses(part):
    return [lap for lap in part.laps if lap.kind != "pause"]


def test_recordings_are_repeatable_and_hold_moves_and_cursor_steps():
    slugs = ["klondike", "pyramid", "accordian"]
    recorded = recordings.record("pygamer", slugs, 40)
    assert recorded == recordings.record("pygamer", slugs, 40)
    for each in recorded:
        assert {keys.RIGHT, keys.A} <= set(each.opening + each.middle)
        assert len(each.history) > len(each.skipped) > 0


@needs_valgrind
@pytest.mark.parametrize("board", ["pygamer", "feather-oled"])
def test_callgrind_counts_each_press_and_the_bytes_that_the_simulator_sees(board):
    part = stages.Callgrind().run(board, SCRIPT)["play"]
    laps = presses(part)
    assert [lap.kind for lap in laps] == ["cursor", "move", "other"]
    assert [lap.panel_bytes for lap in laps] == simulated_bytes(board)
    byte_ms = 9 / (24_000 if board == "pygamer" else 400)
    for lap in laps:
        assert lap.bus_ms == pytest.approx(lap.panel_bytes * byte_ms, rel=0.01)
        assert 1 < lap.processor_ms < 500


@needs_valgrind
def test_a_workload_that_fails_says_why():
    with pytest.raises(UserError, match="left the recording"):
        stages.Callgrind().run("pygamer", {"start": [*SCRIPT["start"], "rig.expect(5)"]})


def test_an_installed_board_uses_its_own_panel_and_its_flash_is_untouched(tmp_path):
    board = "wio-terminal"  # whose own saves lie in the very folder that the rig mounts over
    with VirtualBoard(tmp_path, board) as virtual:
        assert cli.main(["flash", "--port", virtual.port]) == 0
        virtual.power_on(keys="down a wait:3000")
        assert virtual.screen()["text"]
        virtual.power_on(held="a")
        before = virtual.flash()
        saving = SCRIPT | {"save": ["rig.app.saves.flush()"]}
        with stages.stage(virtual.port) as stage:
            assert stage.fitted == board
            stage.run(board, saving)
            laps = presses(stage.run(board, {"flash": recordings.flash_with(40)} | saving)["play"])
            assert virtual.flash() == before
    assert [lap.panel_bytes for lap in laps] == simulated_bytes(board)
    assert not any(lap.bus_ms for lap in laps)


def test_frames_are_timed_with_the_rests_between_them_but_not_the_quiet_after():
    def step(processor_ms, panel_bytes, rested_ms):
        return Lap("step", processor_ms, panel_bytes, 0, 0, rested_ms)

    press = Lap("move", 99, 500, 0, 0, 0)
    laps = [press, step(0, 0, 10), step(12, 500, 10), step(18, 500, 10), step(0, 0, 10)]
    session = latency.Session(stages.Stage(), "pygamer", [], 0)
    assert session.frame_ms(Part(laps * 2)) == (22 + 28) / 2
    assert session.frame_ms(Part([press])) == 0
