"""firmware/loader.py, on a virtual board that has the real firmware."""

import zlib

from virtual_board import THUMB

from pocket52 import VERSION
from pocket52.host_sim.emulator.device import Chip
from pocket52.tools.image import build, targets

PYGAMER = targets.by_name()["pygamer"]
READ_BACK = """
import binascii, pocket52
for path, size in {}:
    file = open(pocket52.__path__ + '/' + path, 'rb')
    piece, crc = bytearray(1), 0
    for left in range(size, 0, -255):
        piece = bytearray(min(left, 255))
        file.readinto(piece)
        crc = binascii.crc32(piece, crc)
    print(crc)
"""
# Leaves the heap in holes of one size, each between lasting objects.
BREAK_UP_THE_HEAP = """
import gc, pocket52
from pocket52 import boards
from pocket52.drivers import nor
holes = [(bytearray({hole}), bytearray(40)) for _ in range(40)]
pegs, ballast, size = [peg for _, peg in holes], None, gc.mem_free()
while size > 16:
    try:
        ballast = (ballast, bytearray(size))
    except MemoryError:
        size //= 2
holes.clear()
gc.collect()
try:
    bytearray(4096)
except MemoryError:
    print('no 4096')
"""


def test_bytecode_in_romfs_runs_in_place(installed):
    printed = installed().mpremote(
        "exec",
        "import uctypes, vfs, pocket52.cards\n"
        "rom = uctypes.addressof(vfs.rom_ioctl(2, 0))\n"
        "print(0 <= uctypes.addressof(pocket52.cards.RANKS) - rom < 65536, pocket52.VERSION)",
    )
    assert printed.split() == ["True", VERSION]


def test_every_module_comes_back_byte_for_byte(plug_in, command):
    board = plug_in(_mpy=THUMB)  # the Thumb build, whose machine code is read here but not run
    command("flash", "--port", board.port)
    image = build.image(PYGAMER)
    sizes = [(module.path, len(module.code)) for module in image.modules]
    printed = board.mpremote("exec", READ_BACK.format(sizes))
    assert image.bundled and image.in_library
    assert printed.split() == [str(zlib.crc32(module.code)) for module in image.modules]


def test_importing_needs_no_large_block(installed):
    image = build.image(PYGAMER, "x64")
    longest = [max(place, key=lambda m: len(m.code)) for place in (image.bundled, image.in_library)]
    assert all(len(module.code) > 4096 for module in longest)
    sizes = [(module.path, len(module.code)) for module in longest]
    # Compiled first, since compiling needs large blocks of its own.
    program = BREAK_UP_THE_HEAP.format(hole=1500) + READ_BACK.format(sizes)
    printed = installed().mpremote("exec", program)
    assert printed.splitlines() == ["no 4096", *(str(zlib.crc32(m.code)) for m in longest)]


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
for name in ('solitaire._index', '_p0'):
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


def test_once_the_game_has_started_no_module_brings_a_new_name(uf2):
    image = build.image(targets.by_name()["pygamer"])
    names = ["pocket52." + each.path[:-4].replace("/", ".") for each in image.modules]
    names.remove("pocket52.gfx.palette")  # Its constants are inlined, so nothing ever loads it.
    count = "micropython.qstr_info(1)\n"
    with Chip(uf2(), "pygamer", game="klondike") as chip:
        # The solitaire is closed, since the heap does not hold it and Cassino at once.
        chip.press("start")
        for row in "Main menu", "Card viewer":
            for _ in range(20):
                chip.press("" if row in chip.state()["highlighted"] else "down")
            chip.press("a")
        chip.interrupt()
        printed = chip.repl(
            "import gc, micropython, pocket52.start\nfrom pocket52 import modules\n"
            f"names = {' '.join(name for name in names if '_' not in name[9:10])!r}\n{count}"
            "for name in names.split():\n"
            "    before = modules.loaded()\n"
            "    __import__(name.replace('.__init__', ''))\n"
            "    modules.drop(modules.loaded_since(before))\n"
            f"    gc.collect()\n{count}"
        )
    first, second = (set(each.splitlines()[1:]) for each in printed.split("qstr pool")[1:])
    assert len(first) > 1000 and second == first
