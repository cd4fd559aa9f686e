"""Saving as a player meets it: the whole firmware, buttons and the power switch."""

import gzip
from pathlib import Path

import pytest
from support.playing import BOARDS, choose, menu, play, text
from support.saving import files, furnished, results, write

from pocket52.host_sim.chips.nor import PowerCut
from pocket52.host_sim.device import Device
from pocket52.host_sim.runtime import data_folder
from pocket52.host_sim.runtime.loader import boards
from pocket52.host_sim.runtime.storage import Storage
from pocket52.solitaire import catalog, moves
from pocket52.solitaire.game import Game
from pocket52.storage import envelope
from pocket52.tools.common.records import unwrap
from pocket52.tools.installer import backup_file
from pocket52.tools.players.simple import winning_line

FIXTURES = Path(__file__).parent / "fixtures"


def flash_of(board):
    return Storage(boards()[board])


@pytest.mark.parametrize("board", BOARDS)
def test_a_move_is_on_flash_in_two_seconds_and_power_on_resumes(board, tmp_path):
    with Device(board, tmp_path, "klondike", 5) as device:
        device.press("b b b", settle=False)
        device.wait(1900)
        piles = device.state()["piles"]
    with Device(board, tmp_path) as device:
        assert (device.state()["piles"], device.app.screen.game.depth) == (piles, 3)
        device.press("select")
        assert device.app.screen.game.depth == 2
        assert not device.storage.internal or device.storage.internal.writes == 0


@pytest.mark.parametrize("board", ["pygamer", "wio-terminal"])
def test_no_press_is_lost_while_saving(board):
    with Device(board, game="klondike", deal=5) as device:
        if device.storage.chip:
            device.storage.chip.erase_us = 400_000
        erases = sum(device.storage.flash.erases.values())
        for _ in range(250):
            device.hold("b")
            device.wait(30)
            device.hold("")
            device.wait(120)
        device.settle()
        assert sum(device.storage.flash.erases.values()) > erases + 2
        assert device.app.screen.game.depth == 250


def nearly_won(storage):
    """Play by buttons until finishing is on offer, and wait for the save."""
    deal, line = winning_line("martha")
    with Device(storage=storage, game="martha", deal=deal) as device:
        for move in line:
            if device.app.screen.finish_offered:
                break
            play(device, moves.name(move))
            device.settle()
        assert "A finishes" in text(device)
        device.wait(2000)
        return device.state()["piles"]


def test_switching_off_at_the_finish_loses_nothing_and_the_win_counts_once():
    before = flash_of("pygamer")
    piles = nearly_won(before)
    resumed_won = []
    for operations in range(200):
        storage = flash_of("pygamer")
        storage.flash.copy_from(before.flash)
        with Device(storage=storage) as device:
            assert device.state()["piles"] == piles and "A finishes" in text(device)
            assert results(device.app.saves, "martha") == (0, 0)
            storage.flash.cut_after(operations)
            try:
                device.press("a wait:2000")
                break
            except PowerCut:
                pass
        with Device(storage=storage) as device:
            resumed_won.append(device.app.saves.session.game.won)
            assert results(device.app.saves, "martha") == (resumed_won[-1], 0)
    assert resumed_won == sorted(resumed_won) and set(resumed_won) == {False, True}
    with Device(storage=storage, game="klondike") as device:
        assert results(device.app.saves, "martha") == (1, 0)


def test_a_damaged_game_is_announced_on_screen():
    rig = furnished()
    write(rig, "game", files(rig)["log0"][:50])
    with Device(storage=rig.storage) as device:
        assert "damaged" in text(device) and "set aside" in text(device)


def test_the_player_is_asked_before_other_data_is_erased():
    storage = flash_of("pybadge")
    storage.flash.place(storage.flash.size - 5000, b"print('my CircuitPython')")
    with Device("pybadge", storage=storage, game="klondike", deal=1) as device:
        assert "other data" in text(device)
        device.press("a b wait:2000")
        assert device.app.screen.game.depth == 1 and storage.flash.operations == 0
    with Device("pybadge", storage=storage, game="klondike", deal=1) as device:
        choose(device, "Yes")
        device.press("b wait:2000")
    with Device("pybadge", storage=storage) as device:
        assert device.app.screen.game.depth == 1


def test_with_no_chip_the_game_says_so_and_plays():
    storage = flash_of("pygamer")
    storage.chip.absent_level = 0xFF
    with Device(storage=storage, game="klondike", deal=1) as device:
        assert "Cannot save" in text(device)
        device.press("a b wait:2000")
        assert device.app.screen.game.depth == 1


@pytest.mark.parametrize("source", ["flash", "backup"])
def test_the_saves_of_format_1_open(source, tmp_path):
    """Never remake these files: every later release must open them."""
    if source == "flash":
        image = gzip.decompress((FIXTURES / "format1-flash.bin.gz").read_bytes())
        (tmp_path / "flash.bin").write_bytes(image)
    else:
        data_folder.write_saves(tmp_path, backup_file.read(FIXTURES / "format1.backup"))
    with Device(data=tmp_path) as device:
        saves, game = device.app.saves, device.app.screen.game
        piles = [pile["cards"] for pile in device.state()["piles"]]
        assert piles == (FIXTURES / "format1-piles.txt").read_text().splitlines()
        assert (game.variant.slug, game.deal_number) == ("klondike", 52)
        assert (game.depth, game.log.end, game.bookmark, game.seconds) == (597, 600, 100, 1194)
        assert (results(saves, "mount-olympus"), results(saves, "freecell")) == ((1, 0), (0, 1))
        assert (saves.settings["colourful"], saves.settings["sleep_seconds"]) == (1, 300)
        menu(device, "Main menu", "Cassino")
        assert len(device.app.screen.session.game.log) == 4
        assert not saves.notices and "set aside" not in text(device)


def test_an_overlong_game_of_format_1_opens(tmp_path):
    (tmp_path / "long").write_bytes(gzip.decompress((FIXTURES / "format1-long.gz").read_bytes()))
    data_folder.write_saves(tmp_path, backup_file.read(tmp_path / "long"))
    expected = Game(catalog.variant("klondike"), 52)
    for _ in range(11_000 % 24):  # The stock comes round again in 24 turns.
        expected.play(moves.DEAL)
    with Device(data=tmp_path) as device:
        game = device.app.screen.game
        assert (game.depth, game.seconds) == (11_000, 11_000) and game.log.first > 0
        assert [game.pile(pile) for pile in range(13)] == [expected.pile(p) for p in range(13)]


def with_a_game_that_is_not_installed():
    rig = furnished()
    contents = unwrap("game", files(rig)["game"])
    write(rig, "game", envelope.wrap("game", contents.replace(b"klondike", b"klondyke")))
    return rig, contents


def test_the_save_of_a_game_that_is_not_installed_waits_for_it(tmp_path):
    rig, contents = with_a_game_that_is_not_installed()
    assert "klondyke" in backup_file.describe(backup_file.unpack(backup_file.pack(kept(rig))))
    with Device(storage=rig.storage) as device:
        assert "Pocket52" in text(device)
        for label in ("Solitaire", "Spider"):
            choose(device, label)
        device.press("b wait:2000")
    rig.boot()
    write(rig, "game", envelope.wrap("game", contents))
    session = rig.boot().session
    assert session.game.variant.slug == "spider-one-suit"
    session.turn_to("klondike")
    assert session.game.depth == 600


def kept(rig):
    return {name: data for name, data in files(rig).items() if name != "cassino"}


@pytest.mark.parametrize("board", ["pygamer", "wio-terminal"])
def test_a_move_made_during_an_erase_is_shown_at_once_and_saved(board):
    with Device(board, game="klondike", deal=5) as device:
        device.storage.fitted_chip.erase_us = 400_000
        app, flash = device.app, device.storage.flash
        served = 0
        while served < 3:
            device.press("b")
            erases = sum(flash.erases.values())
            for _ in range(45):
                device.wait(20)
                if sum(flash.erases.values()) > erases:
                    depth = app.screen.game.depth
                    device.press("b", settle=False)
                    device.wait(40)
                    assert app.saves.writing and f"{depth + 1} moves" in text(device)
                    served += 1
                    break
            device.wait(2500)
        depth = app.screen.game.depth
        storage = Storage(boards()[board])
        storage.flash.copy_from(flash)
    with Device(board, storage=storage) as device:
        assert device.app.screen.game.depth == depth
