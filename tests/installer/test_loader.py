"""firmware/loader.py, on a serial board that has the real firmware."""

import zlib

import pytest
from support.larger_micropython import cassino_copied
from support.serial_board import THUMB

from pocket52 import VERSION
from pocket52.host_sim.emulator.core import RAM
from pocket52.host_sim.emulator.device import Chip
from pocket52.solitaire import catalog
from pocket52.tools.image import build, targets
from pocket52.tools.image.formats import Place

PYGAMER = targets.by_name()["pygamer"]
READ_BACK = """
import binascii, pocket52
for path in {}:
    file, buffer, crc = open(pocket52.__path__ + '/' + path, 'rb'), bytearray(255), 0
    while count := file.readinto(buffer):
        crc = binascii.crc32(buffer[:count], crc)
    print(crc)
"""
READ_SECTIONS = """
import binascii
from pocket52.solitaire import _index
for section in _index.RULES, _index.PREVIEWS, _index.PAGES, _index.WON_DEALS:
    print(binascii.crc32(b''.join(section[number] for number in range(_index.FIRSTS[-1]))))
"""


def test_bytecode_runs_in_place_from_romfs_and_from_the_spare_blocks(installed):
    printed = installed().mpremote(
        "exec",
        "import uctypes, pocket52.cards, pocket52.solitaire.catalog as catalog\n"
        "print(uctypes.addressof(pocket52.cards.RANKS), uctypes.addressof(catalog.NEXT_FOLD))\n"
        "print(pocket52.VERSION)",
    )
    image, (ranks, mark, version) = build.image(PYGAMER, "x64"), printed.split()
    assert image.start <= int(mark) < 0x60000 <= int(ranks) < 0x70000 and version == VERSION


@cassino_copied()
def test_every_module_and_section_comes_back_byte_for_byte(plug_in, command):
    board = plug_in(_mpy=THUMB)  # the Thumb build, whose machine code is read here but not run
    command("flash", "--port", board.port)
    image = build.image(PYGAMER)
    assert set(image.places.values()) == {Place.SPARE_FLASH, Place.ASSETS}
    printed = board.mpremote("exec", READ_BACK.format(list(image.modules)))
    assert printed.split() == [str(zlib.crc32(code)) for code in image.modules.values()]
    index = catalog.index()
    sections = index.RULES, index.PREVIEWS, index.PAGES, index.WON_DEALS
    printed = board.mpremote("exec", READ_SECTIONS)
    assert printed.split() == [str(zlib.crc32(b"".join(section))) for section in sections]


@cassino_copied()
def test_importing_survives_ctrl_c_anywhere_and_a_remount(installed):
    """Ctrl-C is raised in turn from each call that the loader makes to check a module."""
    printed = installed().mpremote(
        "exec",
        """
import binascii, samd, sys, vfs
class Impatient:
    left = 0
    def crc32(*arguments):
        Impatient.left -= 1
        if Impatient.left == 0:
            raise KeyboardInterrupt
        return binascii.crc32(*arguments)
sys.modules['binascii'] = Impatient
for name in ('solitaire.session', 'cassino.rules'):
    for stops in range(1000):
        Impatient.left = stops + 1
        try:
            __import__('pocket52.' + name)
            break
        except KeyboardInterrupt:
            # As if it had come in the loader's own last lines.
            if stops % 2:
                for each in [each for each in sys.modules if each.startswith('pocket52')]:
                    del sys.modules[each]
            vfs.umount('/')
            vfs.mount(vfs.VfsLfs2(samd.Flash(), progsize=256), '/')
    print(stops > 3, 'pocket52.' + name in sys.modules)
""",
    )
    assert printed.split() == ["True"] * 4


def test_other_work_gets_a_turn_before_each_module(installed):
    printed = installed().mpremote(
        "exec",
        "import pocket52\npocket52.while_importing = lambda: print('turn')\n"
        "import pocket52.cards, pocket52.keys, pocket52.cards",
    )
    assert printed.split() == ["turn", "turn"]


def test_the_ports_own_modules_are_never_searched_for(installed):
    """Each search of sys.path reads littlefs six times. A file of the name shows that one ran."""
    board = installed("wio-terminal")
    board.put({f"{name}.py": b"raise ValueError" for name in "array errno io os struct".split()})
    board.power_on(keys="a a a")
    assert board.screen()["piles"]


@pytest.mark.parametrize("name", ["pygamer", "wio-terminal", "feather-oled"])
def test_kernels_run_from_flash_and_no_code_from_ram(uf2, name):
    image = build.image(targets.by_name()[name])
    with Chip(uf2(name), name, game="klondike", deal=7) as chip:
        with chip.core.profile() as cycles:
            chip.press("b right a")
    for path in ("native/display.mpy", "native/engine.mpy"):
        start = image.start + image.flash.index(image.modules[path])
        assert any(start <= address < start + len(image.modules[path]) for address in cycles), path
    assert max(cycles) < RAM
