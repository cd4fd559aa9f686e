"""Whatever is on the flash or in a backup, nothing crashes and no illegal position is reached."""

import random
import zlib

import pytest
from support.saving import booted, files, save, write

from pocket52.host_sim.saves_only import SavesOnly
from pocket52.solitaire import catalog
from pocket52.solitaire.game import Game
from pocket52.storage import envelope
from pocket52.tools.bench.power import position
from pocket52.tools.common.errors import UserError
from pocket52.tools.common.records import unwrap
from pocket52.tools.installer import backup_file
from pocket52.tools.players.simple import sensible_move

JSON = [
    b"",
    b"3",
    b"[]",
    b'"abc"',
    b"[{},[],0]",
    b'[{"mute":"x"},[],""]',
    b'[{},[1],""]',
    b"[" * 9000,
]


def mutate(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 1, 2, 8])):
        at = chance.randrange(min(len(data), chance.choice([30, 10_000])) + 1)
        kind = chance.randrange(6)
        if kind == 0:
            del data[at:]
        elif kind == 1:
            data[at:at] = chance.randbytes(chance.choice([1, 3, 42]))
        elif kind == 2:
            data[at : at + 4] = chance.choice([b"\xff\xff\xff\xff", b"\xff\xff\xff\x7f", bytes(4)])
        else:
            data[at : at + 1] = chance.randbytes(1)
    return bytes(data)


def forge(saved, chance):
    """Change one record, and give it a checksum that fits."""
    name = chance.choice([*sorted(saved), "game", "game"])
    contents = mutate(unwrap(name, saved[name]), chance)
    if name == "settings" and chance.random() < 0.4:
        contents = chance.choice(JSON)
    return saved | {name: envelope.wrap(name, contents)}


def assert_legal(game):
    """The position must be one that the same deal reaches through `legal` moves."""
    reached = position(game)[-1]
    again = Game(game.variant, game.deal_number)
    for depth in range(game.depth):
        move = game.log.seek(depth)
        assert move in again.legal()
        again.play(move)
    assert position(again)[-1] == reached


@pytest.fixture(scope="module", params=["klondike", "pyramid", "la-belle-lucie"])
def played(request):
    rig, chance = booted(), random.Random(4)
    for _ in range(2):
        game = rig.start(request.param, 11)
        while game.depth < 45 and (move := sensible_move(game, chance)):
            game.play(move, 2)
            save(rig)
    return rig


def use(saves):
    """Read everything, as a player might."""
    if saves.session.game:
        assert_legal(saves.session.game)
    for slug in ("klondike", "pyramid", "la-belle-lucie"):
        assert saves.session.stats(catalog.variant(slug)).average_percent >= 0
    assert saves.settings["mute"] in (0, 1) and type(saves.settings.last) is str


def test_forged_records(played):
    chance, saved, set_aside = random.Random(1), files(played), 0
    rig = SavesOnly()
    for _ in range(25):
        rig.flash.copy_from(played.flash)
        rig.boot()
        for name, data in forge(saved, chance).items() - saved.items():
            write(rig, name, data)
        if chance.random() < 0.1:
            write(rig, "journal", envelope.wrap("journal", mutate(b"game -nothing", chance)))
        saves = rig.boot()
        use(saves)
        set_aside += bool(saves.notices)
        game = rig.start("yukon", 1)
        save(rig)
        assert position(rig.boot().session.game) == position(game)
    assert 5 < set_aside < 25


@pytest.mark.parametrize("slug", ["klondike", "spider", "pyramid", "three-shuffles-and-a-draw"])
def test_a_forged_origin_keeps_every_card(slug):
    """Past the longest history a save starts from a position, which no moves vouch for."""
    chance, dealt = random.Random(5), Game(catalog.variant(slug), 3)
    origin = (256).to_bytes(4, "little") + bytes(dealt.state[: dealt.length])
    accepted = 0
    for _ in range(150):
        forged = bytearray(origin)
        for _ in range(chance.choice([1, 2])):
            at, other = chance.randrange(4, len(forged)), chance.randrange(4, len(forged))
            if chance.random() < 0.5:
                forged[at], forged[other] = forged[other], forged[at]
            else:
                forged[at] = chance.choice([forged[at] ^ 64, forged[at] ^ 1, chance.randrange(256)])
        try:
            game = Game.rebuild(dealt.variant, 3, [], 256, -1, bytes(forged))
        except ValueError:
            continue
        accepted += 1
        for _ in range(4):
            if move := sensible_move(game, chance):
                game.play(move)
        assert cards_of(game) == cards_of(dealt) and 0 <= game.percent() <= 100
    assert 0 < accepted < 150


def cards_of(game):
    return sorted(card & 63 for pile in position(game)[-1] for card in pile)


def test_noise_on_the_flash(played):
    chance, rig = random.Random(2), SavesOnly()
    for _ in range(15):
        rig.flash.copy_from(played.flash)
        for _ in range(chance.choice([1, 5])):
            address = rig.flash.size - 256 * 1024 + chance.randrange(3 * 4096)
            rig.flash.place(address, chance.randbytes(chance.choice([1, 300])))
        saves = rig.boot()
        use(saves)
        assert saves.can_save != saves.needs_consent


def test_forged_backups(played):
    chance, saved, accepted = random.Random(3), files(played), 0
    for _ in range(80):
        data = backup_file.pack(forge(saved, chance))
        if chance.random() < 0.4:
            body = mutate(backup_file.pack(saved)[:-4], chance)
            data = body + zlib.crc32(body).to_bytes(4, "little")
        try:
            found = backup_file.unpack(data)
        except ValueError as error:
            assert str(error).startswith(("is ", "cannot ")) and "\n" not in str(error)
            continue
        accepted += 1
        rig = booted("feather-oled")
        for name, contents in found.items():
            write(rig, name, contents)
        use(rig.boot())
        assert not rig.saves.notices
    assert 0 < accepted < 40


def test_any_damage_to_a_backup_is_refused(played):
    data = backup_file.pack(files(played))
    assert backup_file.unpack(data) == files(played)
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]):
            with pytest.raises(ValueError):
                backup_file.unpack(damaged)


def test_backup_files_that_are_wrong_say_how(tmp_path):
    newer = backup_file.MAGIC + b"\x02"
    for data, message in (
        (b"", "not a Pocket52 backup"),
        (backup_file.MAGIC + bytes(300_000), "larger than any backup"),
        (newer + zlib.crc32(newer).to_bytes(4, "little"), "newer Pocket52"),
        (backup_file.pack({"../main.py": envelope.wrap("../main.py", b"")}), "not one of ours"),
        (backup_file.pack({"game": envelope.wrap("game", b"", 2)}), "newer Pocket52"),
        (backup_file.pack({"cassino": envelope.wrap("cassino", b"?")}), "not a legal game"),
    ):
        (tmp_path / "file").write_bytes(data)
        with pytest.raises(UserError, match=message):
            backup_file.read(tmp_path / "file")


def test_a_backup_leaves_out_a_damaged_game_and_keeps_the_rest(played):
    saved = files(played)
    good, messages = backup_file.valid_part(saved | {"game": b"oops"})
    assert set(good) == {name for name in saved if name != "game" and "log" not in name}
    assert len(messages) == 1 and "damaged" in messages[0]
    assert backup_file.describe(good) == "settings, statistics"
