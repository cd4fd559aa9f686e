"""The wrapping of every saved file: a version byte, the contents, and a checksum.

Later releases must keep this wrapping, so that this one can tell "newer" from "damaged".
"""

from binascii import crc32

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import BinaryIO

    Contents = bytes | list[bytes]  # A long record may be given in pieces.
    Records = dict[str, Contents | None]

VERSION = const(1)
MOST_BYTES = const(36_000)  # No file of this version is longer.
MOST_AT_ONCE = const(2560)  # The heap may have no larger piece.
_CHECKSUM = const(4)
_PIECE = const(256)
_FROM_END = const(2)

FOLDER = "/pocket52-saves"
JOURNAL = "journal"
STAGED = ".new"


class Newer(ValueError):
    """A sound record from a later release."""


def parts(name: str, contents: "Contents", version: int = VERSION) -> "list[bytes]":
    """The file, in pieces: joining them would take a second block of the same size."""
    pieces = [bytes((version,))] + (contents if isinstance(contents, list) else [contents])
    checksum = _first_checksum(name, b"")
    for piece in pieces:
        checksum = crc32(piece, checksum)
    return pieces + [_packed(checksum)]


def wrap(name: str, contents: "Contents", version: int = VERSION) -> bytes:
    return b"".join(parts(name, contents, version))


def read(
    name: str,
    file: "BinaryIO",
    start: int,
    stop: "int | None",
    rest: "list[bytes] | None" = None,
    most: int = MOST_AT_ONCE,
) -> "bytes | None":
    """The contents from `start` to `stop`, once the whole file is checked. None if it is empty.

    What comes after `stop` is added to `rest`, if that is given, in pieces of 256 bytes.
    Raises Newer, and ValueError if it is damaged or that would be more than `most` bytes.
    """
    size = file.seek(0, _FROM_END)
    if not size:
        return None
    length = size - 1 - _CHECKSUM
    file.seek(0)
    head = file.read(1)
    stop = length if stop is None else min(stop, length)
    start = min(start, stop)
    too_long = stop - start > most or size > max(most, MOST_BYTES)
    if length < 0 or not head[0] or too_long and head[0] <= VERSION:
        raise ValueError
    if head[0] > VERSION:
        stop, rest = start, None
    checksum = _checksum_next(file, start, _first_checksum(name, head), None)
    contents = file.read(stop - start)
    checksum = _checksum_next(file, length - stop, crc32(contents, checksum), rest)
    if file.read(_CHECKSUM) != _packed(checksum):
        raise ValueError
    if head[0] > VERSION:
        raise Newer
    return contents


def _first_checksum(name: str, head: bytes) -> int:
    # The name counts, so that a file is never taken for another.
    checksum: int = crc32(name.encode() + head)
    return checksum


def _checksum_next(file: "BinaryIO", length: int, checksum: int, kept: "list[bytes] | None") -> int:
    piece = memoryview(bytearray(min(length, _PIECE)))
    for left in range(length, 0, -_PIECE):
        piece = piece[:left]
        file.readinto(piece)
        checksum = crc32(piece, checksum)
        if kept is not None:
            kept.append(bytes(piece))
    return checksum


def _packed(checksum: int) -> bytes:
    return checksum.to_bytes(_CHECKSUM, "little")
