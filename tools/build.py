"""Compiles the firmware, and shares it out between a board's ROMFS and its filesystem.

Bytecode runs in place from ROMFS and then costs almost no heap, so what is always loaded goes
there first. Machine code is copied to the heap from anywhere. Whatever ROMFS cannot take is
deflated into one file, the pack. firmware/loader.py reads what this module writes.
"""

import functools
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

import mpy_cross
from mpremote.romfs import VfsRomWriter

from pocket52.tools import imports, sources, targets
from pocket52.tools.errors import UserError
from pocket52.tools.targets import ROMFS_SIZE, ROOT_BLOCKS, THUMB, Target

MAIN = "main.py"
PACK = "pocket52.pack"
LOADER = "pocket52.mpy"
SPARE_BLOCKS = 2  # the least that is left for the owner's main.py, or for `/` to grow

_PACKAGE = "pocket52/"
_ROM_FOLDER = "p"
_TICKET = struct.Struct("<III")
_WINDOW_BITS = 12
_ENTRY_GROWTH = 4  # at most this much more is spent on lengths when a ticket becomes a module

# Imported inside functions, but in use for as long as the device is on.
_ALWAYS_LOADED = ("pocket52/boards/", "pocket52/drivers/", "pocket52/gfx/")
_ONLY_FOR_PANELS = {
    "pocket52/drivers/oled.py": {"ssd1306"},
    "pocket52/drivers/tft.py": {"st7735r", "ili9341"},
    "pocket52/gfx/art_fine.py": {"ili9341"},
}


@dataclass(frozen=True)
class Module:
    path: str  # inside the package: `screens/table.mpy`
    code: bytes
    always_loaded: bool

    @property
    def native(self) -> bool:
        return self.code[2] >> 2 != 0  # the header's architecture field

    @property
    def belongs_in_romfs(self) -> bool:
        return self.always_loaded and not self.native

    @functools.cached_property
    def deflated(self) -> bytes:
        packer = zlib.compressobj(9, zlib.DEFLATED, -_WINDOW_BITS, 9)
        return packer.compress(self.code) + packer.flush()


@dataclass(frozen=True)
class Image:
    """What goes onto one kind of board."""

    target: Target
    romfs: bytes
    files: Mapping[str, bytes]  # for `/`
    in_place: list[Module]
    packed: list[Module]
    stripped: int  # how many modules had to give up their line numbers

    @property
    def spare_blocks(self) -> int:
        used = sum(self.target.blocks(len(data)) for data in self.files.values())
        return self.target.block_count - ROOT_BLOCKS - used

    @property
    def spilled(self) -> int:
        """Bytes of always-loaded bytecode that ROMFS had no room for, and that cost heap."""
        return sum(len(module.code) for module in self.packed if module.belongs_in_romfs)


@functools.cache
def image(target: Target, arch: str = THUMB) -> Image:
    """The firmware for `target`. Raises UserError unless its Thumb build fits the board."""
    if arch != THUMB:
        image(target)
    made = arrange(target, files_for(target), arch)
    if arch == THUMB and made.spare_blocks < SPARE_BLOCKS:
        excess = (SPARE_BLOCKS - made.spare_blocks) * target.block_size
        raise UserError(f"the firmware does not fit {target.title}: up to {excess} bytes over")
    return made


def files_for(target: Target) -> dict[str, Path]:
    """The firmware's files, less those that only other boards use."""
    boards = {name for each in targets.by_build().values() for name in each.board_files}
    unused = {f"pocket52/boards/{name}.py" for name in boards.difference(target.board_files)}
    unused |= {name for name, for_ in _ONLY_FOR_PANELS.items() if for_.isdisjoint(target.panels)}
    return {name: path for name, path in sources.firmware_files().items() if name not in unused}


def arrange(target: Target, files: Mapping[str, Path], arch: str) -> Image:
    """Place `files`, giving up as few line numbers as will make them fit."""
    roots = [source for name, source in files.items() if name.startswith(_ALWAYS_LOADED)]
    always = imports.loaded_with([sources.main_script(), *roots], files)

    def module(name: str, lines: bool) -> Module:
        inner = name.removeprefix(_PACKAGE)
        code = compile_file(files[name], inner, arch, lines)
        return Module(inner.removesuffix(".py") + ".mpy", code, name in always)

    modules = {name: module(name, True) for name in files if not _is_bare_package(name, files)}
    made = _place(target, modules.values(), arch, 0)
    largest_first = sorted(
        (name for name, each in modules.items() if not each.native),
        key=lambda name: (not modules[name].always_loaded, -len(modules[name].code)),
    )
    for stripped, name in enumerate(largest_first, 1):
        crowds_romfs = made.spilled and modules[name].always_loaded
        if not crowds_romfs and made.spare_blocks >= SPARE_BLOCKS:
            break
        modules[name] = module(name, False)
        made = _place(target, modules.values(), arch, stripped)
    return made


def _is_bare_package(name: str, files: Mapping[str, Path]) -> bool:
    """An `__init__.py` with only a docstring: its folder alone makes the package."""
    return name.endswith("/__init__.py") and imports.is_empty(files[name])


@functools.cache
def compile_file(source: Path, shown_as: str, arch: str, lines: bool) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "module.mpy"
        options = [f"-march={arch}", "-X", "source-lines" if lines else "no-source-lines"]
        compiler = mpy_cross.run(
            *options, "-s", shown_as, "-o", output, source, stderr=subprocess.PIPE, text=True
        )
        complaint = compiler.communicate()[1]
        if compiler.returncode:
            raise UserError(f"mpy-cross refused {source}: {' '.join(complaint.split())}")
        return output.read_bytes()


def _place(target: Target, modules: Collection[Module], arch: str, stripped: int) -> Image:
    loader = compile_file(sources.board_script("loader.py"), "loader.py", arch, False)
    room = ROMFS_SIZE - len(_romfs(loader, {each.path: bytes(_TICKET.size) for each in modules}))
    room -= _ENTRY_GROWTH * len({Path(each.path).parent for each in modules})

    def claim(module: Module) -> tuple[int, float]:
        if module.belongs_in_romfs:
            return 0, -len(module.code)
        # Then the rest, those that would gain least from deflating first.
        return 1 + module.native, -len(module.deflated) / len(module.code)

    in_place, packed, entries, pack = [], [], {}, b""
    for module in sorted(modules, key=claim):
        growth = len(module.code) - _TICKET.size + _ENTRY_GROWTH
        if growth <= room:
            room -= growth
            in_place.append(module)
            entries[module.path] = module.code
        else:
            packed.append(module)
            data = module.deflated
            entries[module.path] = _TICKET.pack(len(pack), len(data), zlib.crc32(data))
            pack += data
    files = {PACK: pack, MAIN: sources.main_script().read_bytes()}
    return Image(target, _romfs(loader, entries), files, in_place, packed, stripped)


def _romfs(loader: bytes, entries: Mapping[str, bytes]) -> bytes:
    writer = VfsRomWriter()

    def add_folder(name: str, entries: Mapping[str, bytes]) -> None:
        writer.opendir(name)
        for head in sorted({path.partition("/")[0] for path in entries}):
            if head in entries:
                writer.mkfile(head, entries[head])
            else:
                inside = (path for path in entries if path.startswith(head + "/"))
                add_folder(head, {path.partition("/")[2]: entries[path] for path in inside})
        writer.closedir()

    writer.mkfile(LOADER, loader)
    add_folder(_ROM_FOLDER, entries)
    return bytes(writer.finalise())


def _report(images: list[Image]) -> None:
    """Each module's size and place on the tightest board, then every board's totals."""
    tightest = min(images, key=lambda each: each.spare_blocks * each.target.block_size)
    print(f"{tightest.target.title:34}{'bytes':>8}{'in pack':>9}")
    for module in sorted(tightest.in_place + tightest.packed, key=lambda each: each.path):
        stored = f"{len(module.deflated):,}" if module in tightest.packed else "-"
        kind = "viper" if module.native else "bytecode"
        loaded = "always" if module.always_loaded else "on demand"
        print(f"{module.path:34}{len(module.code):8,}{stored:>9}  {kind}, {loaded}")
    heads = ("ROMFS", "ROMFS free", "pack", "/ free", "spilled", "no lines")
    print(f"\n{'':20}" + "".join(f"{head:>11}" for head in heads))
    for each in images:
        sizes = (len(each.romfs), ROMFS_SIZE - len(each.romfs), len(each.files[PACK]))
        rest = (each.spare_blocks * each.target.block_size, each.spilled, each.stripped)
        print(f"{each.target.title:20}" + "".join(f"{figure:11,}" for figure in sizes + rest))
    print("/ free: where `/` is on a flash chip, for one of 2 MiB")
    print("spilled: bytes of always-loaded bytecode that are in the pack, and so cost heap")
    print("no lines: modules whose tracebacks give no line numbers")


def main() -> None:
    """`make firmware`: print the sizes, and fail if a board is too small."""
    try:
        all_targets = targets.by_build().values()
        _report([arrange(target, files_for(target), THUMB) for target in all_targets])
        for target in all_targets:
            image(target)
    except UserError as error:
        sys.exit(f"pocket52: {error}")


if __name__ == "__main__":
    main()
