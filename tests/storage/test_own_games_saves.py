"""A save of one's own game is tied to the rules that it was played under."""

import hashlib

import pytest
from support.playing import choose, text
from support.saving import booted, files, save, write

from pocket52.host_sim.device import Device
from pocket52.host_sim.on_micropython import run_on_micropython
from pocket52.host_sim.runtime import data_folder
from pocket52.solitaire import catalog
from pocket52.storage import envelope
from pocket52.tools.commands.under_way import find
from pocket52.tools.common.records import unwrap
from pocket52.tools.declarations import solitaires
from pocket52.tools.declarations.catalogue import compiling, state
from pocket52.tools.declarations.language import parsing, reading
from pocket52.tools.declarations.tuned import search_weights
from pocket52.tools.installer import backup_file
from pocket52.tools.players.simple import turn_stock

GOLF = """Mine

Golf
piles=W F T7
deal=T: 5u*7
stock=turn 1
redeals=unlimited
build=down alt
foundations=any either any
win=layout
"""
OTHER_RULES = [
    ("5u*7", "4u*7"),
    ("5u*7", "1d4u*7"),
    ("turn 1", "turn 2"),
    ("unlimited", "0"),
    ("unlimited", "2"),
    ("down alt", "down suit"),
    ("either any", "either any wrap"),
    ("W F", "W C F"),
    ("win=layout", "win=home"),
    ("win=", "empty=K\nwin="),
    ("win=", "moves=run\nwin="),
    ("win=", "pack=2\nwin="),
]
SAME_RULES = [
    ("win=", "layout=T7 / S W>2 | F\nwin="),
    ("win=", "about=A game\nwikipedia=Golf\nwin="),
    ("win=", "colours=4\nprogress=home\nsorted=up any\nstatistics=klondike\nwin="),
    ("win=", "moves=one\nempty=any\npack=1\nwin="),
    ("T: 5u*7", "T1-3: 5u*3; T4-7: 5u*4"),
    ("Mine", "Yours"),
]


@pytest.fixture
def install(tmp_path):
    def install(old="", new=""):
        (tmp_path / "mine.txt").write_text(GOLF.replace(old, new))
        solitaires.load_own(tmp_path / "mine.txt")

    install()
    yield install
    solitaires.load_own(None)


def mark(old="", new=""):
    return compiling.fingerprint(parsing.parse(reading.family(GOLF.replace(old, new), "mine")[0]))


def under_way(moves=2):
    rig = booted()
    turn_stock(rig.start("golf", 7), moves)
    save(rig)
    return rig


def game_files(rig):
    return {name: data for name, data in files(rig).items() if name != "settings"}


def test_only_a_change_of_rule_changes_the_mark():
    assert len({mark(), *(mark(*change) for change in OTHER_RULES)}) == len(OTHER_RULES) + 1
    assert {mark(*change) for change in SAME_RULES} == {mark()}


def test_the_mark_does_not_depend_on_how_rules_are_compiled(monkeypatch):
    before = mark()
    monkeypatch.setattr(state, "settings", lambda rules: b"otherwise")
    monkeypatch.setattr(search_weights, "packed", lambda style: b"otherwise")
    assert mark() == before


def test_marks_are_as_saves_hold_them():
    """Never change these figures: every save of someone's own game would wait for ever."""
    wanted = "klondike spider freecell pyramid accordian gaps cruel clock monte-carlo duchess"
    games = {slug: rules.declaration for slug, rules in solitaires.games().items()}
    marks = " ".join(compiling.fingerprint(parsing.parse(games[slug])) for slug in wanted.split())
    assert (mark(), hashlib.sha256(marks.encode()).hexdigest()[:8]) == ("59c7c00c", "4a7e43f6")


def test_built_in_games_are_saved_under_their_slugs_alone():
    assert all(catalog.variant(slug).key == slug.encode() for slug in catalog.slugs())


@pytest.mark.parametrize("change", [("5u*7", "4u*7"), ("unlimited", "0")])
def test_a_save_waits_for_its_rules(install, change):
    rig = under_way(600)
    before = game_files(rig)
    install(*change)
    for game in None, "golf":
        with Device(storage=rig.storage, game=game) as device:
            assert "whose rules have changed" in text(device) and "piles" not in device.state()
            device.press("a wait:2000")
            assert "Pocket52" in text(device)
    rig.boot()
    assert game_files(rig) == before
    install(*SAME_RULES[0])
    assert rig.boot().session.game.depth == 600


def test_a_waiting_save_is_kept_aside_when_it_is_given_up(install):
    rig = under_way()
    before = files(rig)["game"]
    install("5u*7", "4u*7")
    with Device(storage=rig.storage) as device:
        choose(device, "Yes")
        device.wait(2000)
    assert (rig.boot().session.game.depth, files(rig)["game.bad1"]) == (0, before)


def test_a_save_without_a_mark_opens_or_waits_and_is_marked_by_the_next_move(install):
    rig = under_way(600)
    marked = unwrap("game", files(rig)["game"])
    key = catalog.variant("golf").key
    write(rig, "game", envelope.wrap("game", marked.replace(b"%c%b" % (len(key), key), b"\4golf")))
    install("unlimited", "0")
    saves = rig.boot()
    assert (saves.session.absent, saves.notices) == ("golf", [])
    install()
    assert rig.boot().session.game.depth == 600
    turn_stock(rig.saves.session.game, 1)
    save(rig)
    assert key in files(rig)["game"]


def test_a_backup_carries_a_waiting_save(install, tmp_path):
    before = game_files(under_way(600))
    install("unlimited", "0")
    sound, complaints = backup_file.valid_part(before)
    backup_file.write(tmp_path / "saves.p52", sound)
    restored = backup_file.read(tmp_path / "saves.p52")
    assert (restored, complaints) == (before, [])
    data_folder.write_saves(tmp_path / "data", restored)
    install()
    with Device(data=tmp_path / "data", game="golf") as device:
        assert device.app.screen.game.depth == 600


def test_the_command_line_says_why_it_waits(install, tmp_path):
    data_folder.write_saves(tmp_path / "data", game_files(under_way()))
    install("5u*7", "4u*7")
    assert find(tmp_path / "data", "golf", None) is None
    assert find(tmp_path / "data", "klondike", None) is None
    program = find(tmp_path / "data", "golf", 3).asking("golf", 3)
    with Device(data=tmp_path / "data", program=program) as device:
        assert "whose rules have changed" in text(device)


def test_it_waits_under_micropython_too(install):
    """The game is closed with another fingerprint, and opened again."""
    reopen = """hasattr(app.screen, "game") and [
        setattr(app.screen.game.variant, "key", b"golf 0"), app.saves.session.changed(),
        app.saves.release(), app.start(None, None)]"""
    run = run_on_micropython("pygamer", "golf", 7, ["b b", "wait:2000"], probe=reopen)
    assert "whose rules have changed" in " ".join(run.state["text"])
