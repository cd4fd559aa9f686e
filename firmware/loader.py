"""Joins the modules in ROMFS and those in the pack into one package. It is /rom/pocket52.mpy.

The ROMFS folder `p` has an entry for every module. One that runs in place is the module itself.
Any other is a ticket that says where its record lies in the pack, which tools/pack.py describes.
Only `import` comes here, so the little filesystem below does no more than `import` needs.
"""

import gc
import io
import struct
from binascii import crc32

import deflate
import vfs
from micropython import const

TYPE_CHECKING = const(False)

_PACK = const("/pocket52.pack")
_TICKET = const("<IH")  # offset, length
_TICKET_SIZE = const(6)  # no compiled module is this short
_HEAD = const("<IB")  # CRC-32, number of pages
_HEAD_SIZE = const(5)
_PAGE = const(256)
_STORED_PAGE = const(b"\x00\x00\x01\xff\xfe")  # deflate's header for 256 uncompressed bytes
_WINDOW_BITS = const(12)
_GET_SEGMENT = const(2)

_memory = memoryview(vfs.rom_ioctl(_GET_SEGMENT, 0))
_rom = vfs.VfsRom(_memory)  # type: ignore[abstract]


class _Modules:
    stat = _rom.stat

    def mount(self, read_only: bool, make: bool) -> None:
        pass

    def open(self, path: str, mode: str) -> object:
        entry = _rom.open(path, mode)
        if len(memoryview(entry)) != _TICKET_SIZE:
            return entry
        # Reuse the last module's buffers, or they would lie as holes between lasting objects.
        gc.collect()
        offset, length = struct.unpack(_TICKET, entry)
        # The heap may be in pieces by now, so nothing here needs a block larger than the record.
        stream = io.BytesIO(length + _PAGE)
        module = deflate.DeflateIO(stream, deflate.RAW, _WINDOW_BITS)
        piece = bytearray(_PAGE)
        with open(_PACK, "rb") as pack:
            pack.seek(offset)
            pack.readinto(piece, _HEAD_SIZE)
            expected, count = struct.unpack_from(_HEAD, piece)
            crc = 0
            # DeflateIO takes no dictionary, so each page goes through it first and is dropped.
            for number in pack.read(count):
                page = _memory[number * _PAGE :][:_PAGE]
                crc = crc32(page, crc)
                stream.write(_STORED_PAGE)
                stream.write(page)
                stream.seek(0)
                module.readinto(piece)
                stream.seek(0)
            view = memoryview(piece)
            for left in range(length - _HEAD_SIZE - count, 0, -_PAGE):
                part = view[:left]
                pack.readinto(part)
                crc = crc32(part, crc)
                stream.write(part)
        # Damaged machine code would crash the processor, and take the USB port with it.
        if crc != expected:
            raise ImportError(_PACK + " is damaged: run pocket52 flash")
        stream.seek(0)
        return module


# Every module's path is kept in the heap for good, hence the short names.
vfs.mount(_Modules(), "/52")
__path__ = "/52/p"

# This module stands in for the package's own, which mypy would then find under two names.
if not TYPE_CHECKING:
    from pocket52.__init__ import *  # noqa: F403
