"""The part of the flash chip that we use: a label saying that it is ours, then littlefs."""

from micropython import const

from pocket52.native.lines import copy_lines

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any, Protocol

    class Cells(Protocol):
        def read(self, address: int, buffer: bytearray | memoryview) -> None: ...
        def program(self, address: int, data: bytes | memoryview) -> None: ...
        def erase(self, address: int) -> None: ...


READY = const(0)
BLANK = const(1)
FOREIGN = const(2)

SIZE = const(256 * 1024)
_SECTOR = const(4096)
_PAGE = const(256)
_LINE = const(64)
_LINES = const(_SECTOR // _LINE)
_ERASED = const(0xFF)

# Written before littlefs is, and followed by a zero byte once that is done. So a first format
# that loses power is still known as ours.
_LABEL = b"Pocket52 saves"
_FORMATTED = const(14)

_BLOCK_COUNT = const(4)
_BLOCK_SIZE = const(5)
_BLOCK_ERASE = const(6)


class Region:
    """A block device for littlefs, whose block 0 is the sector after the label.

    littlefs reads its directory block again at every open, which would take 130 ms over SoftSPI,
    so one sector's worth is cached. Writes only drop lines: littlefs checks the chip, not a copy.
    """

    def __init__(self, cells: "Cells", previous: "Region | None" = None) -> None:
        self._cells = cells
        # The lines, then the sector that each is from: 0 if it is empty.
        self._cache: bytearray = previous._cache if previous else bytearray(_SECTOR + _LINES)
        self._cache[_SECTOR:] = bytes(_LINES)
        if previous:
            # A file left open on the old mount is closed when it is collected, and must not write.
            previous._cells = None  # type: ignore[assignment]

    def survey(self) -> int:
        """READY, BLANK or FOREIGN. Proving a region blank means reading all of it."""
        label = self._label()
        if label.startswith(_LABEL):
            return BLANK if label[_FORMATTED] == _ERASED else READY
        if not _could_become_label(label):
            return FOREIGN
        page = bytearray(_PAGE)
        erased = b"\xff" * _PAGE
        for address in range(0, SIZE, _PAGE):
            self._cells.read(address or _FORMATTED, page)
            if page != erased:
                return FOREIGN
        return BLANK

    def format(self, littlefs: "Any") -> None:
        if not _could_become_label(self._label()):
            self._cells.erase(0)
        self._cells.program(0, _LABEL)
        littlefs.mkfs(self, readsize=_LINE)
        self._cells.program(_FORMATTED, b"\0")

    def filesystem(self, littlefs: "Any") -> "Any":
        # This read size also lets files of up to 256 bytes live in the directory block, where
        # rewriting them needs no erase. No board knows the date, so times are not kept.
        return littlefs(self, readsize=_LINE, mtime=False)

    def readblocks(self, block: int, buffer: memoryview, offset: int) -> None:
        # With any more locals or nesting, MicroPython would put each call's frame on the heap.
        while end := copy_lines(buffer, self._cache, block + 1, offset):
            self._fetch(block + 1, end - _LINE)

    def writeblocks(self, block: int, data: memoryview, offset: int) -> None:
        self._drop(block + 1, offset, offset + len(data))
        self._cells.program((block + 1) * _SECTOR + offset, data)

    def ioctl(self, operation: int, block: int) -> int:
        if operation == _BLOCK_COUNT:
            return SIZE // _SECTOR - 1
        if operation == _BLOCK_SIZE:
            return _SECTOR
        if operation == _BLOCK_ERASE:
            self._drop(block + 1, 0, _SECTOR)
            self._cells.erase((block + 1) * _SECTOR)
        return 0

    def _fetch(self, sector: int, start: int) -> None:
        self._cells.read(sector * _SECTOR + start, memoryview(self._cache)[start : start + _LINE])
        self._cache[_SECTOR + start // _LINE] = sector

    def _drop(self, sector: int, start: int, end: int) -> None:
        for owner in range(_SECTOR + start // _LINE, _SECTOR + (end + _LINE - 1) // _LINE):
            if self._cache[owner] == sector:
                self._cache[owner] = 0

    def _label(self) -> bytes:
        label = bytearray(_FORMATTED + 1)
        self._cells.read(0, label)
        return bytes(label)


def _could_become_label(found: bytes) -> bool:
    """Whether these bytes are erased, or the label part written."""
    for have, want in zip(found, _LABEL + b"\xff"):
        if have & want != want:
            return False
    return True
