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
_DAMAGED = const("pocket52.pack is damaged: run pocket52 flash")
_TICKET = const("<IH")  # offset, length
_TICKET_SIZE = const(6)  # no compiled module is this short
_HEAD = const("<IB")  # CRC-32, number of pages
_HEAD_SIZE = const(5)
_STORED = const("<BHH")  # deflate's header for bytes that are not compressed
_PAGE = const(256)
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
        with open(_PACK, "rb") as pack:
            pack.seek(offset)
            record = memoryview(pack.read(length))
        if len(record) != length:
            raise ImportError(_DAMAGED)
        expected, count = struct.unpack_from(_HEAD, record)
        numbers = record[_HEAD_SIZE : _HEAD_SIZE + count]
        parts = [_memory[number * _PAGE :][:_PAGE] for number in numbers]
        parts.append(record[_HEAD_SIZE + count :])
        # DeflateIO takes no dictionary, so the pages go through it first and are dropped.
        size = count * _PAGE
        stream = io.BytesIO(size + length)
        stream.write(struct.pack(_STORED, 0, size, size ^ 0xFFFF))
        crc = 0
        for part in parts:
            crc = crc32(part, crc)
            stream.write(part)
        # Damaged machine code would crash the processor, and take the USB port with it.
        if crc != expected:
            raise ImportError(_DAMAGED)
        stream.seek(0)
        module = deflate.DeflateIO(stream, deflate.RAW, _WINDOW_BITS)
        page = bytearray(_PAGE)
        for _ in numbers:
            module.readinto(page)
        return module


# Every module's path is kept in the heap for good, hence the short names.
vfs.mount(_Modules(), "/52")
__path__ = "/52/p"

# This module stands in for the package's own, which mypy would then find under two names.
if not TYPE_CHECKING:
    from pocket52.__init__ import *  # noqa: F403
