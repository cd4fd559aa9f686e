"""The formats that firmware/loader.py reads: ROMFS, the bundle and the library.

The bundle is a file in `/`: compiled modules, end to end. Where `/` is small, those that a start
does not wait for are deflated, with a window of 512 bytes. The library is the same on the flash
chip, after a sector that holds only a label, and with nothing deflated. In ROMFS each of these
modules has a ticket: a byte for its place, then its offset, length and CRC-32. So a module from
another install fails as a damaged one.
"""

import struct
import zlib
from collections.abc import Mapping

from mpremote.romfs import VfsRomWriter

from pocket52.tools.errors import UserError

LOADER = "pocket52.mpy"
TICKET = struct.Struct("<BIHI")
LABEL = b"Pocket52 library"
SECTOR = 4096
ERASED = b"\xff"

_ROM_FOLDER = "p"
_LONGEST = 0xFFFF
_PLAIN, _IN_LIBRARY, _DEFLATED = range(3)
_WINDOW_BITS = 9
_MEMORIES = range(3, 9)

Codes = Mapping[str, bytes]  # by path inside the package: `ui/menu.mpy`


def bundle(modules: Codes, deflated: Codes) -> tuple[bytes, Codes]:
    """The bundle of both kinds of module, and their tickets."""
    data, tickets = _joined(b"", modules, _PLAIN)
    data, more = _joined(data, {path: _deflate(code) for path, code in deflated.items()}, _DEFLATED)
    return data, {**tickets, **more}


def library(modules: Codes) -> tuple[bytes, Codes]:
    """The library, which is empty without any modules, and their tickets."""
    return _joined(LABEL.ljust(SECTOR, ERASED) if modules else b"", modules, _IN_LIBRARY)


def _deflate(code: bytes) -> bytes:
    """Less memory makes zlib end its blocks sooner, which suits a module with unlike parts."""
    deflaters = (zlib.compressobj(9, zlib.DEFLATED, -_WINDOW_BITS, memory) for memory in _MEMORIES)
    return min((each.compress(code) + each.flush() for each in deflaters), key=len)


def _joined(data: bytes, modules: Codes, place: int) -> tuple[bytes, Codes]:
    tickets = {}
    for path, code in modules.items():
        if len(code) > _LONGEST:
            raise UserError(f"{path} is {len(code):,} bytes, too long to load: split it")
        tickets[path] = TICKET.pack(place, len(data), len(code), zlib.crc32(code))
        data += code
    return data, tickets


def romfs(loader: bytes, entries: Codes) -> bytes:
    """ROMFS, with an entry for every module: itself or its ticket."""
    writer = VfsRomWriter()

    def add_folder(name: str, entries: Codes) -> None:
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
