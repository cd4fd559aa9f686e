"""The wrapping of every saved file: a version byte, the contents, and a checksum.

Later releases must keep this wrapping, so that this one can tell "newer" from "damaged".
"""

from binascii import crc32

from micropython import const

VERSION = const(1)
# Nothing that we write is longer, and the heap could not hold much more.
MOST_BYTES = const(36_000)
_CHECKSUM = const(4)

FOLDER = "/pocket52-saves"
JOURNAL = "journal"
STAGED = ".new"


class Newer(ValueError):
    """A sound record from a later release."""


def wrap(name: str, contents: bytes, version: int = VERSION) -> bytes:
    body = bytes((version,)) + contents
    return body + _checksum(name, body)


def unwrap(name: str, data: bytes) -> bytes:
    """Raises ValueError if it is damaged, and Newer."""
    body = memoryview(data)[:-_CHECKSUM]
    if not body or not body[0] or data[-_CHECKSUM:] != _checksum(name, body):
        raise ValueError
    if body[0] > VERSION:
        raise Newer
    return bytes(body[1:])


def _checksum(name: str, body: "bytes | memoryview") -> bytes:
    # The name counts, so that a file is never taken for another.
    checksum: int = crc32(body, crc32(name.encode()))
    return checksum.to_bytes(_CHECKSUM, "little")
