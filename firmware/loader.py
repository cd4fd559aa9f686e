"""Joins the modules in ROMFS and those in the pack into one package. It is /rom/pocket52.mpy.

The ROMFS folder `p` has an entry for every module. One that runs in place is the module itself.
Any other is a ticket that says where the module lies, deflated, in the pack on the filesystem.
Only `import` comes here, so the little filesystem below does no more than `import` needs.
"""

import binascii
import io
import struct

import deflate
import vfs
from micropython import const

_PACK = const("/pocket52.pack")
_TICKET = const("<III")  # offset, length, CRC-32
_TICKET_SIZE = const(12)  # no compiled module is this short
_WINDOW_BITS = const(12)
_GET_SEGMENT = const(2)

_rom = vfs.VfsRom(vfs.rom_ioctl(_GET_SEGMENT, 0))  # type: ignore[abstract]


class _Modules:
    stat = _rom.stat  # type: ignore[attr-defined]

    def mount(self, read_only: bool, make: bool) -> None:
        pass

    def open(self, path: str, mode: str) -> object:
        entry = _rom.open(path, mode)  # type: ignore[attr-defined]
        if len(memoryview(entry)) != _TICKET_SIZE:
            return entry
        offset, length, crc = struct.unpack(_TICKET, entry)
        with open(_PACK, "rb") as pack:
            pack.seek(offset)
            packed = pack.read(length)
        # Damaged machine code would crash the processor, and take the USB port with it.
        if binascii.crc32(packed) != crc:
            raise ImportError(_PACK + " is damaged: run pocket52 flash")
        return deflate.DeflateIO(io.BytesIO(packed), deflate.RAW, _WINDOW_BITS)


# Every module's path is kept in the heap for good, hence the short names.
vfs.mount(_Modules(), "/52")
__path__ = "/52/p"  # type: ignore[assignment]

from pocket52.__init__ import *  # type: ignore[import-not-found]  # noqa: E402, F403
