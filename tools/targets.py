"""The stock MicroPython builds that Pocket52 runs on, and the room that each one has."""

import functools
import runpy
from dataclasses import dataclass

from pocket52.tools import sources

VERSION = (1, 29)
VERSION_TEXT = "v1.29"
INSTALL = "double-tap reset and copy onto the drive that appears"
THUMB = "armv7emsp"
ROMFS_SIZE = 64 * 1024
ROOT_BLOCKS = 2  # littlefs keeps its root folder in a pair

_DOWNLOADS = "https://micropython.org/download/"
# littlefs's block size and count. `flash` asks the board itself how many are free.
_INTERNAL_BLOCKS = (2048, 32)
_SMALLEST_CHIP_BLOCKS = (4096, 512)


@dataclass(frozen=True)
class Target:
    build: str  # sys.implementation._build
    title: str
    board_files: tuple[str, ...]
    panels: tuple[str, ...]
    internal_filesystem: bool  # `/` is in the processor's own flash, which a power cut can harm
    block_size: int
    block_count: int

    @property
    def uf2(self) -> str:
        return f"the {VERSION_TEXT} .uf2 from {_DOWNLOADS}{self.build}/"

    def blocks(self, size: int) -> int:
        """How many littlefs blocks a file of `size` bytes takes."""
        if size <= self.block_size // 8:
            return 0  # it lives in its folder's entry
        count = 0
        while size > 0:
            # Block n starts with one pointer for each power of two that divides n.
            size -= self.block_size - 4 * (count & -count).bit_length()
            count += 1
        return count


@functools.cache
def by_build() -> dict[str, Target]:
    """One target for each BUILD that a file in boards/ names."""
    paths = sorted(sources.folder("pocket52.boards").glob("[!_]*.py"), reverse=True)
    boards = {path.stem: runpy.run_path(str(path)) for path in paths}
    targets = {}
    for build in sorted({board["BUILD"] for board in boards.values()}):
        files = tuple(name for name, board in boards.items() if board["BUILD"] == build)
        internal = boards[files[0]]["FLASH"] is not None
        targets[build] = Target(
            build,
            " or ".join(boards[name]["NAME"] for name in files),
            files,
            tuple(boards[name]["PANEL"][0] for name in files),
            internal,
            *(_INTERNAL_BLOCKS if internal else _SMALLEST_CHIP_BLOCKS),
        )
    return targets


def by_bootloader(board_id: str) -> Target | None:
    """The target for a UF2 bootloader's Board-ID, such as `SAMD51J19A-PyGamer-M4`."""
    model = board_id.partition("-")[2].partition("-")[0].lower()
    for target in by_build().values():
        for name in target.board_files:
            if model and (model.startswith(name) or model in name.replace("_", "")):
                return target
    return None


def any_uf2() -> str:
    """Which file to install, for a board that has not said what it is."""
    builds = "; ".join(f"{each.build} for {each.title}" for each in by_build().values())
    return f"the {VERSION_TEXT} .uf2 from {_DOWNLOADS} ({builds})"
