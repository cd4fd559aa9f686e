"""A simulated board's flash memories and filesystems, which outlast its power-ons."""

import sys

from micropython import const

from pocket52.host_sim.nor import ERASE_US, PAGE, PROGRAM_US, SECTOR, Chip, Flash
from pocket52.record import FOLDER

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pocket52.host_sim.filesystem import File

_USUAL_PART = "GD25Q16C"
_PARTS = {"pygamer": "GD25Q64C", "wio-terminal": "W25Q32JV"}
_INTERNAL_BLOCK, _INTERNAL_BLOCKS = 2048, 32
_BLOCK_COUNT, _BLOCK_SIZE, _BLOCK_ERASE = 4, 5, 6


class _Blocks:
    """What the port's own block devices have in common."""

    block_size: int
    block_count: int

    def erase(self, block: int) -> None:
        raise NotImplementedError

    def ioctl(self, operation: int, block: int) -> int:
        if operation == _BLOCK_ERASE:
            self.erase(block)
        return {_BLOCK_COUNT: self.block_count, _BLOCK_SIZE: self.block_size}.get(operation, 0)


class Qspi(_Blocks):
    """`samd.Flash` on the Wio and the Feather: the whole chip, waited for in C."""

    def __init__(self, flash: Flash, spend_us: "Callable[[int], object]") -> None:
        self.flash = flash
        self.spend_us = spend_us
        self.block_size, self.block_count = SECTOR, flash.size // SECTOR

    def readblocks(self, block: int, buffer: memoryview, offset: int) -> None:
        buffer[:] = self.flash.read(block * SECTOR + offset, len(buffer))

    def writeblocks(self, block: int, data: memoryview, offset: int) -> None:
        for start in range(0, len(data), PAGE):
            self.flash.program(block * SECTOR + offset + start, data[start : start + PAGE])
            self.spend_us(PROGRAM_US)

    def erase(self, block: int) -> None:
        self.flash.erase(block)
        self.spend_us(ERASE_US)


class Internal(_Blocks):
    """`samd.Flash` in the generic build. Play must never write to it, so `writes` counts."""

    def __init__(self) -> None:
        self.block_size, self.block_count = _INTERNAL_BLOCK, _INTERNAL_BLOCKS
        self.writes = 0
        self._memory = bytearray(b"\xff" * (_INTERNAL_BLOCK * _INTERNAL_BLOCKS))

    def readblocks(self, block: int, buffer: memoryview, offset: int) -> None:
        start = block * _INTERNAL_BLOCK + offset
        buffer[:] = self._memory[start : start + len(buffer)]

    def writeblocks(self, block: int, data: "bytes | memoryview", offset: int) -> None:
        start = block * _INTERNAL_BLOCK + offset
        self._memory[start : start + len(data)] = data
        self.writes += 1

    def erase(self, block: int) -> None:
        self.writeblocks(block, b"\xff" * _INTERNAL_BLOCK, 0)


def mount_root(littlefs: "Any", device: _Blocks) -> "Any":
    """As the port's _boot.py: whatever does not mount is formatted, without a word."""
    try:
        return littlefs(device, progsize=PAGE)
    except OSError:
        littlefs.mkfs(device, progsize=PAGE)
        return littlefs(device, progsize=PAGE)


class Storage:
    """`flash` is the external chip's cells, and `chip` its serial side if we drive that."""

    def __init__(
        self,
        board: "Any",
        data: "str | None" = None,
        now_us: "Callable[[], int]" = lambda: 0,
        spend_us: "Callable[[int], object]" = lambda us: None,
    ) -> None:
        """`board` is a board's file, imported. `data` is the folder that keeps the flash."""
        chip = Chip(_PARTS.get(board.NAME, _USUAL_PART), now_us)
        self.chip = chip if board.FLASH else None
        self.flash = chip.flash
        self.internal = Internal() if self.chip and not _on_micropython() else None
        self.attach(now_us, spend_us)
        self._lock: Any = None
        if data is not None:
            self._keep_in(data)

    def attach(self, now_us: "Callable[[], int]", spend_us: "Callable[[int], object]") -> None:
        """Follow this clock from now on."""
        self._qspi = Qspi(self.flash, spend_us)
        if self.chip:
            self.chip.now_us = now_us

    def modules(self) -> "dict[str, Any]":
        """Power on. Returns the modules that CPython lacks."""
        self.flash.powered = True
        if self.chip:
            self.chip.power_on()
        if _on_micropython():
            self._mount_saves_folder()
            return {}
        from pocket52.host_sim.filesystem import Mounts, VfsLfs2

        writes = self.internal.writes if self.internal else 0
        self._mounts = Mounts(mount_root(VfsLfs2, self.internal or self._qspi))
        if self.internal:
            self.internal.writes = writes  # MicroPython's first format is not the firmware's doing.
        return self._mounts.modules()

    def open(self, path: str, mode: str = "r") -> "File":
        return self._mounts.open(path, mode)

    def power_off(self) -> None:
        if self.chip:
            self.chip.power_off()
        self.flash.powered = False

    def close(self) -> None:
        self.power_off()
        self.flash.close()
        if self._lock:
            self._lock.release()

    def _keep_in(self, data: str) -> None:
        if _on_micropython():
            raise OSError("only the CPython simulator keeps its flash in a folder")
        from pocket52.host_sim import data_folder

        self._lock = data_folder.attach(data, self.flash, whole=self.chip is None)

    def _mount_saves_folder(self) -> None:
        """The host's files must stay at `/`, so the board's root stands in for the saves folder."""
        import vfs

        try:
            vfs.umount(FOLDER)
        except OSError:
            pass
        if not self.chip:
            vfs.mount(mount_root(vfs.VfsLfs2, self._qspi), FOLDER)


def _on_micropython() -> bool:
    return sys.implementation.name == "micropython"
