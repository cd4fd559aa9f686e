"""Compiles the firmware for one board, and shares it out between ROMFS, the bundle and the library.

Bytecode runs in place from ROMFS and then costs almost no heap, so what is most needed goes there
first. Machine code is copied to the heap from anywhere. The rest goes into the bundle, a file in
`/`; but where `/` is in the processor's own small flash, what is seldom needed goes into the
library, on the flash chip. formats.py has the formats, and firmware/loader.py reads them.
"""

import sys
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations, groupby
from pathlib import Path

from pocket52.tools.compiler import sources
from pocket52.tools.compiler.modules import compile_file
from pocket52.tools.declarations import own, shelves
from pocket52.tools.errors import UserError, guarded
from pocket52.tools.image import formats, imports, needs, symbols, targets
from pocket52.tools.image.needs import Need
from pocket52.tools.image.targets import ROMFS_SIZE, ROOT_BLOCKS, THUMB, Target

MAIN = "main.py"
BUNDLE = "pocket52.pack"
LIBRARY_SIZE = 256 * 1024
LIBRARY_FROM_END = 2 * LIBRARY_SIZE  # where it starts on the chip: the saves come after it
OWNERS_ROOM = 12 * 1024  # how much of `/` we leave free, if hints can go to the library instead
SPARE_BLOCKS = 1  # the least that is left, for the owner's own main.py

_ENTRY_GROWTH = 4  # at most this much more is spent on lengths when a ticket becomes a module
_OPENING_COST = 800  # bytes of heap that it is worth to open one module fewer at the start


class Fit(Enum):
    USUAL = auto()
    SMALLEST = auto()  # takes the least of `/`, and so gives up line numbers
    WITHOUT_CHIP = auto()  # keeps hints out of the library, whatever that takes of `/`


@dataclass(frozen=True)
class Module:
    path: str  # inside the package: `ui/menu.mpy`
    code: bytes
    need: Need
    has_lines: bool

    @property
    def native(self) -> bool:
        return self.code[2] >> 2 != 0  # the header's architecture field


@dataclass(frozen=True)
class Image:
    """What goes onto one board."""

    target: Target
    romfs: bytes
    files: Mapping[str, bytes]  # for `/`
    library: bytes = b""  # for the flash chip, at LIBRARY_FROM_END
    in_place: Collection[Module] = ()
    bundled: Collection[Module] = ()
    in_library: Collection[Module] = ()

    @property
    def modules(self) -> list[Module]:
        return [*self.in_place, *self.bundled, *self.in_library]

    @property
    def spare_blocks(self) -> int:
        used = sum(self.target.blocks(len(data)) for data in self.files.values())
        return self.target.block_count - ROOT_BLOCKS - used

    @property
    def free(self) -> int:
        """Bytes of `/`."""
        return self.spare_blocks * self.target.block_size

    @property
    def room_for_games(self) -> int:
        return LIBRARY_SIZE - len(self.library) if self.target.internal_filesystem else self.free

    @property
    def hints_in_library(self) -> bool:
        return any(module.need == Need.ADVICE for module in self.in_library)

    @property
    def stripped(self) -> int:
        """How many modules had to give up their line numbers."""
        return sum(not module.has_lines for module in self.modules)

    @property
    def spilled(self) -> int:
        """Bytes of always-loaded bytecode that ROMFS had no room for, and that cost heap."""
        spilled = (each for each in self.bundled if each.need == Need.ALWAYS and not each.native)
        return sum(len(module.code) for module in spilled)


@shelves.cached
def image(target: Target, arch: str = THUMB, fit: Fit = Fit.USUAL) -> Image:
    """The firmware for `target`. Raises UserError if it is a Thumb build that does not fit."""
    made = arrange(target, needs.files_for(target), arch, fit)
    excess = max(SPARE_BLOCKS * target.block_size - made.free, -made.room_for_games)
    if arch == THUMB and excess > 0:
        raise UserError(f"the firmware does not fit {target.name}: up to {excess} bytes over")
    symbols.check({formats.LOADER: _loader(arch), **_codes(made.modules)})
    return made


def arrange(target: Target, files: Mapping[str, Path], arch: str, fit: Fit = Fit.USUAL) -> Image:
    """Place `files`, whether or not there is room. Line numbers are given up only to make some."""
    if fit == Fit.SMALLEST:
        return _place(target, files, arch, Need.ADVICE, lines=False)
    made = _place(target, files, arch, Need.SELDOM, lines=True)
    if arch != THUMB:
        return made  # A PC's machine code is longer, but its stand-in for `/` grows to suit.
    library_from = Need.SELDOM
    if fit == Fit.USUAL and made.free < OWNERS_ROOM:
        library_from = Need.ADVICE
        made = _place(target, files, arch, library_from, lines=True)
    if made.spare_blocks < SPARE_BLOCKS:
        made = _place(target, files, arch, library_from, lines=False)
    return made


def _place(
    target: Target, files: Mapping[str, Path], arch: str, library_from: Need, lines: bool
) -> Image:
    """What is needed no more than `library_from` goes to the library, always with its `lines`."""
    modules, in_library = [], []
    for name, need in needs.of(files).items():
        if not _is_bare_package(name, files):
            on_chip = target.internal_filesystem and need >= library_from
            # A table of games is in no traceback, and its file's name would take heap for good.
            shown_as = "" if name in shelves.files() else files[name].name
            code = compile_file(files[name], shown_as, arch, lines or on_chip)
            path = name.removeprefix(needs.PACKAGE).removesuffix(".py") + ".mpy"
            modules.append(Module(path, code, need, lines or on_chip))
            if on_chip:
                in_library.append(modules[-1])
    always = [each for each in modules if each.need == Need.ALWAYS]
    for path, code in symbols.modules_of_names(_codes(modules), _codes(always), arch).items():
        modules.append(Module(path, code, Need.SELDOM, True))
        if target.internal_filesystem:
            in_library.append(modules[-1])
    return _assemble(target, _loader(arch, lines), modules, in_library)


def _loader(arch: str, lines: bool = True) -> bytes:
    return compile_file(sources.board_script("loader.py"), "loader.py", arch, lines)


def _is_bare_package(name: str, files: Mapping[str, Path]) -> bool:
    """An `__init__.py` with only a docstring: its folder alone makes the package."""
    return name.endswith("/__init__.py") and imports.is_empty(files[name])


def _assemble(
    target: Target, loader: bytes, modules: Collection[Module], in_library: Collection[Module]
) -> Image:
    room = ROMFS_SIZE - len(
        formats.romfs(loader, {m.path: bytes(formats.TICKET.size) for m in modules})
    )
    room -= _ENTRY_GROWTH * len({Path(each.path).parent for each in modules})
    in_place: list[Module] = []
    bundled: list[Module] = []
    inside = sorted(set(modules).difference(in_library), key=lambda each: (_claim(each), each.path))
    for _, equals in groupby(inside, _claim):
        staying, leaving = _fitting(list(equals), room)
        room -= sum(map(_growth, staying))
        in_place += staying
        bundled += leaving
    library, library_tickets = formats.library(_codes(in_library))
    main = sources.main_script().read_bytes()
    # Inflating slows the start, so what is always loaded is deflated only to make room: first the
    # bytecode, which shrinks most.
    plain = [m for m in bundled if m.need == Need.ALWAYS or not target.internal_filesystem]
    while True:
        deflated = [m for m in bundled if m not in plain]
        bundle, bundle_tickets = formats.bundle(_codes(plain), _codes(deflated))
        romfs = formats.romfs(loader, {**_codes(in_place), **bundle_tickets, **library_tickets})
        files = {BUNDLE: bundle, MAIN: main}
        made = Image(target, romfs, files, library, in_place, bundled, in_library)
        if made.free >= OWNERS_ROOM or not plain:
            return made
        plain.remove(max(plain, key=lambda each: (not each.native, len(each.code))))


def _claim(module: Module) -> tuple[bool, Need, bool]:
    """Lowest for what gains most from a place in ROMFS.

    The solitaires give way to what all games share, so that they alone pay for any overflow.
    """
    return module.native, module.need, module.path.startswith("solitaire/")


def _growth(module: Module) -> int:
    """What ROMFS grows by when the module takes its ticket's place."""
    return len(module.code) - formats.TICKET.size + _ENTRY_GROWTH


def _fitting(modules: list[Module], room: int) -> tuple[list[Module], list[Module]]:
    """Those that fit, and the rest: few, since each takes time to open, and small, for the heap."""
    staying, leaving = sorted(modules, key=_growth), []
    while staying and (excess := sum(map(_growth, staying)) - room) > 0:
        groups = (group for count in (1, 2) for group in combinations(staying, count))
        enough = (group for group in groups if sum(map(_growth, group)) >= excess)
        for each in min(enough, key=_spilling_cost, default=staying[-1:]):
            leaving.append(each)
            staying.remove(each)
    return staying, leaving


def _spilling_cost(modules: Iterable[Module]) -> int:
    return sum(len(each.code) + _OPENING_COST for each in modules)


def _codes(modules: Iterable[Module]) -> formats.Codes:
    return {module.path: module.code for module in modules}


def _report(images: list[Image]) -> None:
    """Each module's size and place on the tightest board, then every board's totals."""
    tightest = min(images, key=lambda each: (each.free, -len(each.files[BUNDLE])))
    places = {
        "ROMFS": tightest.in_place,
        "bundle": tightest.bundled,
        "library": tightest.in_library,
    }
    print(f"{tightest.target.name:34}{'bytes':>8}  {'place':9}{'code':10}need")
    for place, modules in places.items():
        for module in sorted(modules, key=lambda each: each.path):
            kind = "machine" if module.native else "bytecode"
            need = module.need.name.lower()
            print(f"{module.path:34}{len(module.code):8,}  {place:9}{kind:10}{need}")
    heads = ("ROMFS", "bundle", "library", "/ free", "for games", "spilled", "no lines", "names")
    print(f"\n{'':16}" + "".join(f"{head:>10}" for head in heads))
    for each in images:
        sizes = (len(each.romfs), len(each.files[BUNDLE]), len(each.library))
        names = symbols.count(_codes(each.modules))
        rest = (each.free, each.room_for_games, each.spilled, each.stripped, names)
        print(f"{each.target.name:16}" + "".join(f"{figure:10,}" for figure in sizes + rest))
    print("/ free: where `/` is on a flash chip, for one of 2 MiB")
    print("for games: bytes of room for more games, in the library or else in `/`")
    print("spilled: bytes of always-loaded bytecode that are in the bundle, and so cost heap")
    print("no lines: modules whose tracebacks give no line numbers")
    print(f"names: of variables, functions and the like; the heap has room for {symbols.MOST:,}")


def main(games: str | None = None) -> None:
    """`make firmware`: print the sizes, and fail if a board is too small."""
    try:
        own.install(games)
        boards = targets.by_name().values()
        _report([arrange(target, needs.files_for(target), THUMB) for target in boards])
        for target in boards:
            image(target)
    except UserError as error:
        sys.exit(f"pocket52: {error}")


if __name__ == "__main__":
    sys.exit(guarded(lambda: main(*sys.argv[1:2])))
