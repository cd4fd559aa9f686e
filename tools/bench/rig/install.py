"""Lays the firmware out in spare RAM as a board has it, on an emulator or a PC.

The host has filled the first three areas. They all lie outside the heap, as flash does.
"""

import sys

import uctypes
import vfs
from micropython import const

from .parts import Anything

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

AREA = const(0x30000)
ROMFS, RIG, PACK, DISK, CHIP = range(5)
SIZE = const(6 * AREA)  # the chip takes two

_BLOCK = const(2048)
_BLOCK_COUNT, _BLOCK_SIZE = 4, 5


class _Disk:
    def __init__(self, memory: memoryview) -> None:
        self._memory = memory

    def readblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        offset += block * _BLOCK
        buffer[:] = self._memory[offset : offset + len(buffer)]

    def writeblocks(self, block: int, data: bytes, offset: int) -> None:
        offset += block * _BLOCK
        self._memory[offset : offset + len(data)] = data

    def ioctl(self, operation: int, block: int) -> int:
        return {_BLOCK_COUNT: AREA // _BLOCK, _BLOCK_SIZE: _BLOCK}.get(operation, 0)


def install(address: int, pack_size: int) -> memoryview:
    """Returns the memory that is left for the flash chip."""
    memory = memoryview(uctypes.bytearray_at(address, SIZE))
    real: Any = vfs
    for _, folder in real.mount():
        if folder != "/bench":
            real.umount(folder)
    rom = memory[:AREA]
    real.mount(real.VfsRom(rom), "/rom")
    sys.path[:] = ["", "/rom", "/bench"]
    disk = _Disk(memory[DISK * AREA : CHIP * AREA])
    real.VfsLfs2.mkfs(disk, progsize=256)
    real.mount(real.VfsLfs2(disk, progsize=256), "/")
    with open("/pocket52.pack", "wb") as file:
        file.write(memory[PACK * AREA : PACK * AREA + pack_size])
    if not hasattr(real, "rom_ioctl"):
        names = {name: getattr(real, name) for name in dir(real) if name[0] != "_"}
        sys.modules["vfs"] = Anything(rom_ioctl=lambda *_: rom, **names)  # type: ignore[assignment]
    return memory[CHIP * AREA :]
