import random
import shutil

import pytest

from pocket52.tools.compiler import sources
from pocket52.tools.errors import UserError
from pocket52.tools.image import build, imports, needs, symbols, targets
from pocket52.tools.image.needs import Need

PYGAMER, PYBADGE, WIO = (targets.by_name()[name] for name in ("pygamer", "pybadge", "wio-terminal"))
VIPER = "import micropython\n@micropython.viper\ndef f() -> int:\n    return 1\n"


def noise(size, seed=0):
    """A module of about this size."""
    return f"DATA = {random.Random(seed).randbytes(size)!r}\n"


@pytest.fixture
def tree(tmp_path):
    def tree(**modules):
        files = {}
        for name, text in modules.items():
            path = files[f"pocket52/{name.replace('__', '/')}.py"] = tmp_path / f"{name}.py"
            path.write_text(text)
        return files

    return tree


def paths(modules):
    return {module.path for module in modules}


@pytest.mark.parametrize("target", targets.by_name().values(), ids=lambda target: target.name)
def test_the_firmware_fits_every_board_with_room_to_spare(target):
    image = build.image(target)
    assert len(image.romfs) <= 65536
    assert image.free >= 12 * 1024 and image.room_for_games >= 100 * 1024
    assert image.stripped == 0
    assert bool(image.library) == (target in (PYGAMER, PYBADGE))
    assert {"app.mpy", "cards.mpy"} <= paths([*image.in_place, *image.bundled])


def test_the_library_holds_nothing_that_a_solitaire_needs():
    in_library = paths(build.image(PYGAMER).in_library)
    assert {"cassino/screens/table.mpy", "viewer.mpy", "_p0.mpy"} <= in_library
    screens = "entry picker dealer table table_menu".split()
    assert in_library.isdisjoint(f"solitaire/screens/{name}.mpy" for name in screens)
    assert in_library.isdisjoint(["launcher.mpy", "ui/options.mpy"])
    assert in_library.isdisjoint(["solitaire/_rules0.mpy", "solitaire/stats.mpy"])
    assert "solitaire/misplacing.mpy" not in in_library


def test_a_board_gets_only_what_it_uses():
    pygamer, pybadge, wio = (set(needs.files_for(each)) for each in (PYGAMER, PYBADGE, WIO))
    assert pygamer ^ pybadge == {"pocket52/boards/pygamer.py", "pocket52/boards/pybadge.py"}
    only_wio = {"boards/seeed_wio_terminal.py", "gfx/art_fine.py", "storage/root.py"}
    assert wio - pygamer == {f"pocket52/{name}" for name in only_wio}
    assert "pocket52/gfx/art.py" not in wio
    assert pygamer.isdisjoint(["pocket52/drivers/oled.py", "pocket52/drivers/soft_spi.py"])


@pytest.fixture
def add_board(tmp_path, monkeypatch):
    """Adds a board like the PyGamer, but with this panel, and its chip on other pins."""

    def add_board(panel):
        boards, folder = tmp_path / "boards", sources.folder
        shutil.copytree(folder("pocket52.boards"), boards)
        text = (boards / "pygamer.py").read_text().replace("PB10", "PB09")
        (boards / "other.py").write_text(text.replace("st7735r", panel).replace("pygamer", "other"))
        files = sources.firmware_files() | {"pocket52/boards/other.py": boards / "other.py"}
        monkeypatch.setattr(sources, "firmware_files", lambda: files)
        monkeypatch.setattr(
            sources, "folder", lambda name: boards if name == "pocket52.boards" else folder(name)
        )
        monkeypatch.setattr(targets, "by_name", targets.by_name.__wrapped__)

    return add_board


def test_a_new_board_costs_the_others_nothing(add_board):
    before = build.image(PYGAMER)
    add_board("ili9341")
    files = needs.files_for(targets.by_name()["other"])
    assert {"pocket52/gfx/art_fine.py", "pocket52/drivers/soft_spi.py"} <= files.keys()
    assert build.image.__wrapped__(PYGAMER) == before


def test_a_board_with_an_unknown_panel_is_refused_by_name(add_board):
    add_board("st7789")
    with pytest.raises(SystemExit, match=r"boards/other\.py names the panel 'st7789'.*st7735r"):
        build.main()


def test_needs_follow_imports_and_the_names_given_to_load(tree):
    later = "def later(app):\n    {}\n".format
    files = tree(
        app="import pocket52.games, pocket52.resident\n" + later("import pocket52.menu"),
        games='GAMES = ("screens.whist",)\n',
        resident=later("load('solitaire.hint'), load('ui.selftest')"),
        menu=later("load('screens.page')"),
        screens__page="X = 1\n",
        ui__selftest="X = 1\n",
        screens__whist="X = 1\n",
        solitaire__hint="import pocket52.search\n",
        search="X = 1\n",
    )
    found = {name.removeprefix("pocket52/")[:-3]: need for name, need in needs.of(files).items()}
    assert found == {
        **dict.fromkeys(["app", "games", "resident"], Need.ALWAYS),
        **dict.fromkeys(["menu", "screens/page"], Need.PLAY),
        **dict.fromkeys(["solitaire/hint", "search"], Need.ADVICE),
        **dict.fromkeys(["ui/selftest", "screens/whist"], Need.SELDOM),
    }


def test_romfs_goes_first_to_bytecode_that_is_always_loaded(tree):
    files = tree(
        app="import pocket52.resident, pocket52.kernel\ndef later():\n    import pocket52.menu\n",
        resident=noise(50_000, 1),
        kernel=VIPER + noise(16_000, 2),
        menu=noise(16_000, 3),
        whist="X = 1\n",
    )
    image = build.arrange(PYGAMER, files, targets.THUMB)
    assert paths(image.in_place) == {"app.mpy", "resident.mpy"}
    assert (image.spilled, image.stripped) == (0, 0)
    assert paths(image.bundled) == {"kernel.mpy", "menu.mpy"}
    assert paths(image.in_library) == {"whist.mpy", "_names0.mpy"}
    assert "whist.mpy" in paths(build.arrange(WIO, files, targets.THUMB).in_place)


def test_the_solitaires_are_spilled_before_what_all_games_share(tree):
    files = tree(
        app="import pocket52.solitaire.game\n", gfx__art=noise(6000), solitaire__game=noise(60_000)
    )
    assert paths(build.arrange(PYGAMER, files, targets.THUMB).bundled) == {"solitaire/game.mpy"}


def test_the_least_that_will_do_is_spilled(tree):
    sizes = {"gfx__a": 40_000, "gfx__b": 20_000, "gfx__c": 6000, "gfx__d": 500}
    files = tree(**{name: noise(size) for name, size in sizes.items()})
    assert paths(build.arrange(PYGAMER, files, targets.THUMB).bundled) == {"gfx/c.mpy"}


@pytest.mark.parametrize("size, hints_in_library", [(8000, False), (12_000, True)])
def test_hints_leave_before_the_owners_room_is_touched(tree, size, hints_in_library):
    files = tree(app=noise(60_000), gfx__art=noise(40_000), solitaire__hint=noise(size))
    image = build.arrange(PYGAMER, files, targets.THUMB)
    assert image.hints_in_library == hints_in_library and image.free >= 12 * 1024
    assert not build.arrange(PYGAMER, files, targets.THUMB, build.Fit.WITHOUT_CHIP).hints_in_library


def test_line_numbers_are_given_up_only_to_make_room(tree):
    many_lines = "def f(x):\n" + "    x += 1\n" * 4000
    files = tree(app=many_lines + noise(41_000), gfx__art=noise(60_000))
    assert build.arrange(WIO, files, targets.THUMB).stripped == 0
    image = build.arrange(PYGAMER, files, targets.THUMB)
    assert image.stripped > 0 and image.spare_blocks >= 1


@pytest.mark.parametrize("folder, count", [("gfx", 2), ("whist", 5)])
def test_the_build_fails_when_a_board_is_too_small(tree, monkeypatch, capsys, folder, count):
    files = tree(**{f"{folder}__more{number}": noise(61_000) for number in range(count)})
    monkeypatch.setattr(needs, "files_for", lambda target: files)
    monkeypatch.setattr(build, "image", build.image.__wrapped__)
    assert build.image(WIO).bundled
    with pytest.raises(SystemExit, match="does not fit pygamer"):
        build.main()
    assert "more1.mpy" in capsys.readouterr().out


def test_more_names_than_the_heap_has_room_for_are_refused(tree):
    texts = {
        f"app{number}": "".join(f"name_{number}_{at} = 1\n" for at in range(180))
        for number in range(14)
    }
    image = build.arrange(WIO, tree(**texts), targets.THUMB)
    with pytest.raises(UserError, match="has room for"):
        symbols.check({module.path: module.code for module in image.modules})


def test_a_module_that_does_not_compile_is_named(tree):
    with pytest.raises(UserError, match=r"app\.py.*line 2.*ViperTypeError"):
        source = "@micropython.viper\ndef f(x: banana):\n    pass\n"
        build.arrange(PYGAMER, tree(app=source), targets.THUMB)


def test_imports_for_the_type_checker_load_nothing(tree):
    files = tree(
        a="if TYPE_CHECKING:\n    import pocket52.b\nclass C:\n    from pocket52.c import d\n",
        b="",
        c="",
    )
    assert imports.loaded_with([files["pocket52/a.py"]], files) == {
        "pocket52/a.py",
        "pocket52/c.py",
    }


def test_play_refuses_a_board_with_an_unknown_panel(add_board, command):
    add_board("st7789")
    assert "'st7789'" in command("play", "--board", "other", "--state", fails=True)


@pytest.mark.parametrize(
    ("text", "words"), [("NAME = 'x'", "has no BUILD"), ("(", "cannot be run")]
)
def test_a_broken_board_file_is_refused_by_name(add_board, command, tmp_path, text, words):
    add_board("ili9341")
    (tmp_path / "boards/other.py").write_text(text)
    assert f"boards/other.py {words}" in command("play", "--state", fails=True)
