"""The pack: the modules that ROMFS has no room for, each deflated by itself.

Small modules deflate badly, because a third of each is names that it uses once. But the modules
in ROMFS use the same names, so each record lists the pages of ROMFS that are most like it, and
deflate refers back to those as if they had come first. That saves about an eighth.

A record is a CRC-32 (of the pages and the deflated module), the number of pages, their numbers,
and the deflated module. firmware/loader.py reads it.
"""

import struct
import zlib
from collections.abc import Iterator

_PAGE = 256
_MOST_PAGES = 16
_WINDOW_BITS = 12
_PHRASE = 4  # bytes; about the shortest match that saves anything
_FEWEST_PHRASES = 6  # for a page to be worth its number and its time


class Packer:
    def __init__(self, romfs: bytes, romfs_with_other_tickets: bytes) -> None:
        """Tickets depend on the pack, so pages where the two images differ are never used."""
        self._pages = {
            start // _PAGE: page
            for start in range(0, len(romfs) - _PAGE + 1, _PAGE)
            if (page := romfs[start : start + _PAGE]) == romfs_with_other_tickets[start:][:_PAGE]
        }
        self._phrases = {number: _phrases(page) for number, page in self._pages.items()}

    def record(self, code: bytes) -> bytes:
        numbers = bytes(self._likest_pages(code))[::-1]  # the best nearest: near is cheaper
        pages = b"".join(self._pages[number] for number in numbers)
        deflater = zlib.compressobj(9, zlib.DEFLATED, -_WINDOW_BITS, 9, zdict=pages)
        deflated = deflater.compress(code) + deflater.flush()
        return struct.pack("<IB", zlib.crc32(pages + deflated), len(numbers)) + numbers + deflated

    def _likest_pages(self, code: bytes) -> Iterator[int]:
        """Each time, the page with the most phrases of `code` that no earlier one has."""
        wanted = _phrases(code)
        offers = {number: phrases & wanted for number, phrases in self._phrases.items()}
        for _ in range(_MOST_PAGES):
            offers = {n: offer for n, offer in offers.items() if len(offer) >= _FEWEST_PHRASES}
            if not offers:
                return
            best = max(offers, key=lambda number: len(offers[number]))
            yield best
            offers = {number: offer - offers[best] for number, offer in offers.items()}


def _phrases(data: bytes) -> set[bytes]:
    return {data[start : start + _PHRASE] for start in range(len(data) - _PHRASE + 1)}
