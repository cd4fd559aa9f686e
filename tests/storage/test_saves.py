import random
import struct

import pytest
from support.saving import booted, files, furnished, results, save, write

from pocket52.host_sim.runtime.loader import boards
from pocket52.host_sim.saves_only import SavesOnly
from pocket52.solitaire import catalog, moves
from pocket52.solitaire.game import Game
from pocket52.storage import envelope
from pocket52.tools.bench import power, wear
from pocket52.tools.bench.power import position
from pocket52.tools.common.records import unwrap
from pocket52.tools.players.simple import sensible_move, turn_stock, winning_line

BOTH = ["pygamer", "wio-terminal"]
REGION = 256 * 1024


@pytest.mark.parametrize("board", boards())
def test_everything_comes_back_after_a_power_cut(board):
    rig = furnished(board)
    game = rig.saves.session.game
    game.set_bookmark()
    turn_stock(game, 5)
    game.undo()
    save(rig)
    saves = rig.boot()
    assert position(saves.session.game) == position(game)
    assert saves.session.game.seconds == game.seconds == 604
    assert saves.session.game.redo() == moves.DEAL
    assert (saves.settings.last, saves.settings.recent, saves.notices) == (
        "solitaire",
        ["klondike"],
        [],
    )
    assert (saves.settings["mirrored"], saves.settings["shaded"]) == (1, 1)
    assert saves.get("cassino") == b"a hand"
    assert results(saves, "klondike") == (0, 1)


def test_every_variant_resumes():
    rig, chance = booted("feather-oled"), random.Random(1)
    for slug in catalog.slugs():
        game = rig.start(slug, 3)
        for _ in range(35):
            if move := sensible_move(game, chance):
                game.play(move, 1)
        save(rig)
        assert position(rig.boot().session.game) == position(game), slug
    assert rig.saves.settings.recent == list(catalog.slugs())[:-7:-1]


@pytest.mark.parametrize("seed", range(2))
def test_any_mix_of_play_undo_and_restart_resumes(seed):
    rig, chance = booted(), random.Random(seed)
    rig.start("klondike", seed + 1)
    for _ in range(60):
        game, count = rig.saves.session.game, chance.choice([1, 2, 31, 32, 33, 200, 512])
        action = chance.choice(["play", "play", "undo", "redo", "restart", "new"])
        if action == "play":
            turn_stock(game, count)
        elif action == "new":
            game = rig.start("klondike", count)
        else:
            for _ in range(count):
                getattr(game, action)()
        save(rig)
        logs = [name for name in files(rig) if name.startswith("log")]
        assert len(logs) <= -(-game.log.end // 512)
        if chance.random() < 0.5:
            assert position(rig.boot().session.game) == position(game)


def test_past_the_longest_history_the_oldest_moves_are_forgotten():
    rig = booted()
    game = rig.start("klondike", 1)
    turn_stock(game, 10_000)
    save(rig)
    assert rig.boot().session.game.log.first == 0
    game = rig.saves.session.game
    while game.log.first < 1024:
        turn_stock(game, 100)
        before = rig.flash.operations
        save(rig)
        assert rig.flash.operations - before < 60  # The whole history is 120 pages.
    resumed = rig.boot().session.game
    assert position(resumed) == position(game)
    assert (resumed.seconds, "log0" in files(rig)) == (game.seconds, False)
    rig.start("klondike", 2)
    save(rig)
    assert not [name for name in files(rig) if name.startswith(("log", "origin"))]


@pytest.mark.parametrize("seed", range(3))
def test_a_history_on_flash_behaves_as_one_in_memory(seed):
    rig, chance = booted(), random.Random(seed)
    game, twin = rig.start("klondike", seed + 1), Game(catalog.variant("klondike"), seed + 1)
    for _ in range(40):
        count = chance.choice([1, 3, 255, 256, 257, 700, 1300])
        action = chance.choice(["play", "play", "back", "undo", "redo", "boot"])
        depth = max(game.depth - count, 0)
        if action == "play" and game.depth < 4000:
            for _ in range(count):
                move = moves.DEAL if chance.random() < 0.97 else chance.choice(twin.legal())
                if twin.is_legal(move):
                    game.play(move, 1), twin.play(move, 1)
        elif action == "back":
            game.go_back(depth), twin.go_back(depth)
        elif action == "boot":
            save(rig)
            game = rig.boot().session.game
        elif action != "play":
            for _ in range(count if action == "redo" else count % 7):
                assert getattr(game, action)() == getattr(twin, action)()
        assert (position(game), game.seconds) == (position(twin), twin.seconds)
        if chance.random() < 0.5:
            save(rig)


def test_a_long_tail_of_moves_opens_and_goes_into_logs():
    rig = booted()
    game = Game(catalog.variant("klondike"), 1)
    turn_stock(game, 3000)
    head = struct.pack("<IIIIiB", 1, 0, 0, 3000, -1, 8) + b"klondike"
    write(rig, "game", envelope.wrap("game", head + game.log.read(0, 3000)))
    assert position(rig.boot().session.game) == position(game)
    save(rig)
    assert position(rig.boot().session.game) == position(game) and len(files(rig)["game"]) < 50


def test_without_flash_only_the_latest_moves_can_be_undone():
    rig = SavesOnly()
    rig.storage.chip.absent_level = 0xFF
    rig.boot()
    game = rig.start("klondike", 1)
    turn_stock(game, 3000)
    game.go_back(game.log.first)
    assert game.log.end - game.depth >= 768 and game.seconds == game.depth and not game.undo()


def test_old_moves_that_have_become_unreadable_cost_only_themselves():
    rig = booted()
    game = rig.start("klondike", 1)
    turn_stock(game, 2000)
    save(rig)
    write(rig, "log0", b"rot")
    before = game.pile(1)
    with pytest.raises(ImportError, match="older moves"):
        game.go_back(10)
    assert (game.depth, game.pile(1)) == (2000, before)
    turn_stock(game, 9000)
    save(rig)
    assert rig.boot().session.game.depth == 11_000 and not rig.saves.notices


@pytest.mark.parametrize("working", [True, False])
def test_a_game_outlasts_its_release_from_memory_even_if_it_cannot_be_saved(working):
    rig = furnished()
    game = rig.saves.session.game
    rig.flash.protected = not working
    turn_stock(game, 1)
    rig.saves.session.changed()
    expected = position(game)
    rig.saves.release()
    rig.load("pocket52.solitaire.session").of(rig.saves)
    assert rig.saves.session.game is not game and position(rig.saves.session.game) == expected
    assert results(rig.saves, "klondike") == (0, 1)
    rig.flash.protected = False
    save(rig)
    assert position(rig.boot().session.game) == expected


def test_a_move_is_saved_within_a_second_even_under_steady_play():
    rig = booted()
    game = rig.start("klondike", 1)
    save(rig)
    began, operations = rig.clock.now, rig.flash.operations
    while rig.flash.operations == operations:
        turn_stock(game, 1)
        rig.saves.session.changed()
        rig.clock.advance(100_000)
        rig.saves.tick()
    assert rig.clock.now - began < 1_000_000
    assert rig.boot().session.game.depth == game.depth > 1


def test_saving_writes_no_more_late_in_a_game():
    rig = booted()
    game = rig.start("klondike", 1)
    costs = []
    for depth in (30, 30 + 6 * 512):
        turn_stock(game, depth - game.depth)
        save(rig)
        before = rig.flash.operations
        for _ in range(512):
            turn_stock(game, 1)
            save(rig)
        costs.append(rig.flash.operations - before)
    assert costs[1] < 1.15 * costs[0]


def test_a_win_counts_once():
    rig = booted()
    deal, line = winning_line("mount-olympus")
    game = rig.start("mount-olympus", deal)
    for move in line:
        game.play(move, 2)
    save(rig)
    save(rig)
    assert rig.boot().session.game.won
    save(rig)
    rig.start("klondike", 1)
    save(rig)
    stats = rig.boot().session.stats(game.variant)
    assert (stats.won, stats.lost, stats.streak) == (1, 0, 1)
    assert (stats.fewest_moves, stats.longest) == (len(line), game.seconds)


def test_only_a_started_game_is_lost():
    rig = booted()
    rig.start("klondike", 1)
    game = rig.start("klondike", 2)
    turn_stock(game, 3)
    game.restart()
    game = rig.start("klondike", 3)
    assert results(rig.saves, "klondike") == (0, 0)
    turn_stock(game, 1)
    save(rig)
    assert results(rig.boot(), "klondike") == (0, 0)
    rig.start("freecell", 1)
    assert results(rig.saves, "klondike") == (0, 0)
    rig.start("klondike", 4)
    assert results(rig.saves, "klondike") == (0, 1)
    assert rig.saves.session.stats(game.variant).average_percent == game.percent()


def test_twins_share_a_record_and_a_reset_spares_the_others():
    rig, chance = booted(), random.Random(1)
    for slug in ("flat-castle", "beleaguered-castle", "klondike", "spider", "yukon", "freecell"):
        game = rig.start(slug, 4)
        game.play(sensible_move(game, chance))
        rig.start(slug, 5)
    assert results(rig.saves, "flat-castle") == (0, 2)
    rig.saves.session.reset_stats(catalog.variant("flat-castle"))
    save(rig)
    saves = rig.boot()
    assert results(saves, "beleaguered-castle") == (0, 0)
    assert [results(saves, slug) for slug in ("klondike", "spider", "yukon")] == [(0, 1)] * 3


def test_statistics_of_very_many_games_are_kept():
    rig = furnished()
    name = next(name for name in files(rig) if name.startswith("stats"))
    others = b"".join(b"\x07game%03d" % number + bytes(41) for number in range(80))
    write(rig, name, envelope.wrap(name, others + unwrap(name, files(rig)[name])))
    rig.boot()
    rig.start("klondike", 1)
    save(rig)
    assert results(rig.boot(), "klondike") == (0, 2) and others in files(rig)[name]


def test_a_later_release_s_settings_survive():
    rig = booted()
    theirs = b'[{"jokers":3,"mute":7},["golf-9000","yukon"],""]'
    write(rig, "settings", envelope.wrap("settings", theirs))
    saves = rig.boot()
    assert (saves.settings["mute"], saves.settings.recent, saves.notices) == (
        0,
        ["golf-9000", "yukon"],
        [],
    )
    saves.settings["turned"] = 1
    saves.flush()
    assert b'"jokers":3' in files(rig)["settings"]


@pytest.mark.parametrize("board", BOTH)
@pytest.mark.parametrize("fault", ["damaged", "newer"])
@pytest.mark.parametrize("victim", ["game", "log1", "settings", "stats", "cassino"])
def test_an_unreadable_save_is_set_aside_and_the_rest_survives(board, fault, victim):
    rig = furnished(board)
    name, data = next(item for item in sorted(files(rig).items()) if item[0].startswith(victim))
    bad = envelope.wrap(name, b"future", 2) if fault == "newer" else data[:3] + b"?" + data[4:]
    write(rig, name, bad)
    saves = rig.boot()
    survivors = {
        "game": saves.session.game is not None,
        "settings": saves.settings["mirrored"] == 1,
        "stats": results(saves, "klondike") == (0, 1),
        "cassino": saves.get("cassino") == b"a hand",
    }
    assert [key for key in survivors if not survivors[key]] == [victim.replace("log1", "game")]
    (notice,) = saves.notices
    assert fault in notice and "set aside" in notice
    turn_stock(rig.start("klondike", 9), 600)
    save(rig)
    assert files(rig)[name + ".bad1"] == bad
    assert rig.boot().session.game.deal_number == 9 and not rig.saves.notices


def test_a_second_bad_save_does_not_replace_the_first():
    rig = booted()
    for contents in (b"one", b"two"):
        rig.saves.put("cassino", contents)
        rig.saves.flush()
        rig.saves.reject("cassino")
    kept = [unwrap("cassino", files(rig)[f"cassino.bad{n}"]) for n in (1, 2)]
    assert kept == [b"one", b"two"] and rig.saves.get("cassino") is None


@pytest.mark.parametrize("offset", [0, 14, 15, 4096, 100_001, REGION - 1])
def test_one_foreign_byte_is_left_alone_until_the_player_agrees(offset):
    rig = SavesOnly()
    rig.flash.place(rig.flash.size - REGION + offset, b"\x01")
    saves = rig.boot()
    assert saves.needs_consent and not saves.can_save
    game = rig.start("klondike", 1)
    turn_stock(game, 2)
    save(rig)
    assert rig.flash.operations == 0
    saves.erase_and_use()
    saves.flush()
    assert position(rig.boot().session.game) == position(game)


def test_someone_else_s_littlefs_is_foreign():
    rig = furnished()
    rig.flash.erase((rig.flash.size - REGION) // 4096)
    assert rig.boot().needs_consent


def test_our_region_overwritten_is_not_silently_formatted():
    rig = furnished()
    rig.flash.place(rig.flash.size - REGION + 4096, bytes(8192))
    operations = rig.flash.operations
    assert rig.boot().needs_consent and rig.flash.operations == operations


@pytest.mark.parametrize("board", ["pygamer", "pybadge"])
def test_play_touches_only_the_end_of_the_chip(board):
    rig = SavesOnly(board)
    theirs = random.Random(1).randbytes(4096) * ((rig.flash.size - REGION) // 4096)
    rig.flash.place(0, theirs)
    wear.play(rig, 600)
    assert rig.flash.read(0, len(theirs)) == theirs
    assert rig.storage.internal.writes == 0
    assert 0 < sum(rig.flash.erases.values()) < 60


@pytest.mark.parametrize("fault", ["high", "low", "protected", "stuck"])
def test_without_usable_flash_the_game_plays_and_says_so(fault):
    rig = SavesOnly()
    chip = rig.storage.chip
    chip.absent_level = {"high": 0xFF, "low": 0}.get(fault)
    rig.flash.protected = fault == "protected"
    chip.erase_us = 10**9 if fault == "stuck" else chip.erase_us
    saves = rig.boot()
    turn_stock(rig.start("klondike", 1), 1)
    rig.start("klondike", 2)
    save(rig)
    assert results(saves, "klondike") == (0, 1)
    assert not saves.can_save and not saves.needs_consent
    assert len(saves.notices) == 1 and "Cannot save" in saves.notices[0]
    assert rig.storage.internal.writes == 0


@pytest.mark.parametrize("fault", ["protected", "stuck"])
def test_flash_that_fails_in_play_keeps_the_last_save(fault):
    rig = furnished()
    rig.flash.protected = fault == "protected"
    rig.storage.chip.erase_us = 10**9 if fault == "stuck" else 1000
    for _ in range(3):
        turn_stock(rig.saves.session.game, 300)
        save(rig)
    assert not rig.saves.can_save and len(rig.saves.notices) == 1
    assert rig.boot().session.game.depth == 600


def fill(rig, folder):
    for number, size in enumerate([100_000] * 40 + [4000] * 30):
        try:
            with rig.storage.open(f"{folder}/big{number}.dat", "wb") as file:
                file.write(bytes(size))
        except OSError:
            continue


@pytest.mark.parametrize(("board", "folder"), [("pygamer", envelope.FOLDER), ("feather-oled", "")])
def test_a_full_flash_is_reported_once_and_used_again_when_there_is_room(board, folder):
    rig = furnished(board)
    fill(rig, folder)
    saves = rig.boot()
    for _ in range(2):
        turn_stock(saves.session.game, 400)
        save(rig)
    assert not saves.can_save and len(saves.notices) == 1
    rig.os.remove(folder + "/big0.dat")
    rig.clock.advance(61_000_000)
    saves.tick()
    assert saves.can_save
    assert rig.boot().session.game.depth == 1400


@pytest.mark.parametrize("board", BOTH)
def test_a_sample_of_power_cuts(board):
    """Every cut of the first format is in it; `make bench ONLY=power` has the rest."""
    chance = random.Random(13)
    cuts, failures = power.cut_everywhere(
        board, 3, 40, lambda operation: operation < 9 or chance.random() < 0.04
    )
    assert cuts > 60 and failures == []
