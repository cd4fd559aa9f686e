import random

import pytest

from pocket52.tools import build, imports, sources, targets
from pocket52.tools.errors import UserError

GENERIC = targets.by_build()["SAMD_GENERIC_D51X19"]
WIO = targets.by_build()["SEEED_WIO_TERMINAL"]
VIPER = "import micropython\n@micropython.viper\ndef f() -> int:\n    return 1\n"


def noise(size, seed=0):
    """A module that will not deflate."""
    return f"DATA = {random.Random(seed).randbytes(size)!r}\n"


@pytest.fixture
def tree(tmp_path):
    def tree(**modules):
        files = {}
        for name, text in modules.items():
            files[f"pocket52/{name}.py"] = tmp_path / f"{name}.py"
            files[f"pocket52/{name}.py"].write_text(text)
        return files

    return tree


def paths(modules):
    return {module.path for module in modules}


@pytest.mark.parametrize("target", targets.by_build().values(), ids=lambda target: target.build)
def test_the_firmware_fits_every_board(target):
    image = build.image(target)
    assert len(image.romfs) <= 65536
    assert image.spare_blocks >= 1
    assert {"app.mpy", "cards.mpy"} <= paths([*image.in_place, *image.packed])


def test_a_board_gets_only_what_it_uses():
    for_generic, for_wio = set(build.files_for(GENERIC)), set(build.files_for(WIO))
    assert for_generic - for_wio == {"pocket52/boards/pygamer.py", "pocket52/boards/pybadge.py"}
    assert for_wio - for_generic == {
        "pocket52/boards/seeed_wio_terminal.py",
        "pocket52/gfx/art_fine.py",
    }
    assert "pocket52/drivers/oled.py" not in for_generic


def test_romfs_goes_first_to_bytecode_that_is_always_loaded(tree):
    files = tree(
        app="from pocket52 import resident, kernel\ndef later():\n    from pocket52 import rare\n",
        resident=noise(30_000, 1) + "MORE = b'" + "a" * 20_000 + "'\n",
        kernel=VIPER + noise(16_000, 2),
        rare=noise(16_000, 3),
        tiny="X = 1\n",
    )
    image = build.arrange(GENERIC, files, targets.THUMB)
    assert paths(image.in_place) == {"app.mpy", "resident.mpy", "tiny.mpy"}
    assert (image.spilled, image.stripped) == (0, 0)
    assert paths(image.packed) == {"kernel.mpy", "rare.mpy"}


def test_line_numbers_are_given_up_only_to_make_room(tree):
    many_lines = "def f(x):\n" + "    x += 1\n" * 4000
    files = tree(app="import pocket52.big\n" + many_lines, big=noise(45_500))
    image = build.arrange(GENERIC, files, targets.THUMB)
    assert image.spilled == 0 and image.stripped > 0


def test_the_build_fails_when_a_board_is_too_small(tree, monkeypatch, capsys):
    files = tree(app=noise(60_000, 1), more=noise(61_000, 2))
    monkeypatch.setattr(sources, "firmware_files", lambda: files)
    monkeypatch.setattr(build, "image", build.image.__wrapped__)
    assert build.image(WIO).packed
    for arch in (targets.THUMB, "x64"):
        with pytest.raises(UserError, match="does not fit pygamer or pybadge"):
            build.image(GENERIC, arch)
    with pytest.raises(SystemExit, match="does not fit"):
        build.main()
    assert "more.mpy" in capsys.readouterr().out


def test_a_module_that_does_not_compile_is_named(tree):
    with pytest.raises(UserError, match=r"app\.py.*line 2.*ViperTypeError"):
        source = "@micropython.viper\ndef f(x: banana):\n    pass\n"
        build.arrange(GENERIC, tree(app=source), targets.THUMB)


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


@pytest.mark.parametrize("name, target", [("pygamer", GENERIC), ("wio-terminal", WIO)])
def test_block_counts_are_those_of_littlefs(plug_in, name, target):
    size = target.block_size
    sizes = [0, size // 8, size // 8 + 1, size, size + 1, 2 * size - 4, 2 * size - 3]
    sizes += [9 * size - 60, 9 * size - 59]
    printed = plug_in(name).mpremote(
        "exec",
        f"import os\nfor size in {sizes}:\n"
        "    free = os.statvfs('/')[3]\n"
        "    with open('f', 'wb') as f: f.write(bytes(size))\n"
        "    print(free - os.statvfs('/')[3])\n"
        "    os.remove('f')",
    )
    assert [int(word) for word in printed.split()] == [target.blocks(size) for size in sizes]
