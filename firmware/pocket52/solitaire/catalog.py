"""Finds a solitaire in the catalogue, which the PC compiles from the declarations.

The catalogue is an index and four sections. The index has NAMES, with every game's name and then
every family's, and STARTS, with where each begins (two bytes). KEYS has each game's `key`, and
FIRSTS each family's first game and then the number of games. The picker's orders are there too; see
tools/declarations/catalogue/picker_order.py.

A section (RULES, PREVIEWS, PAGES or WON_DEALS) has an entry for each game. On a board it is in a
file or on the flash chip, so reading one may raise `pocket52.Missing`. An entry's contents are the
game's parts, each after its length (two bytes).

Entries are delta-encoded. The first byte is the number of the base entry. If that is the entry
itself, the contents follow as they are. Otherwise instructions follow, each of which is a count and
that many literal bytes, and then the offset (two bytes) and length of a piece of the base to copy.
"""

import struct
from binascii import crc32

from micropython import const

from pocket52 import loading, solitaire
from pocket52.solitaire.variant import Variant

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

NEXT_FOLD = b"\xff"
KEY_SIZE = const(4)


def index() -> "Any":
    """Imported on first use, because the tools that generate it import this module."""
    return getattr(solitaire, "_index", None) or loading.load("solitaire._index")


def name(number: int) -> bytes:
    """A game's. The families are numbered on from the last game."""
    tables = index()
    start, end = struct.unpack_from("<HH", tables.STARTS, 2 * number)
    found: bytes = tables.NAMES[start:end]
    return found


def slug(name: str) -> str:
    """`bakers-dozen-wide` for Baker's Dozen (Wide)."""
    return _slug(name.encode()).decode()


def _slug(name: bytes) -> bytes:
    # In bytes, since MicroPython looks each new str up among all its names.
    for mark in (b"'", b"(", b")", b".", b","):
        name = name.replace(mark, b"")
    name = name.lower().replace(b" ", b"-")
    # Saves and statistics hold slugs, so a misspelt one stays.
    return b"accordian" if name == b"accordion" else name


def slug_of(number: int) -> str:
    return _slug(name(number)).decode()


def slugs() -> "list[str]":
    return [slug_of(each) for each in range(index().FIRSTS[-1])]


def key(slug: bytes) -> bytes:
    """A checksum that stands for a slug, in the index and in the saves. No two games share one."""
    checksum: int = crc32(slug)
    return checksum.to_bytes(KEY_SIZE, "little")


def place(keys: bytes, slug: str) -> int:
    """Which of these keys is the slug's, or -1."""
    wanted = key(slug.encode())
    at = keys.find(wanted)
    while at > 0 and at % KEY_SIZE:  # It straddles two.
        at = keys.find(wanted, at + 1)
    return at // KEY_SIZE


def number(wanted: str) -> int:
    """The place of the game with this slug; KeyError if there is none."""
    found = place(index().KEYS, wanted)
    if found < 0:
        raise KeyError(wanted)
    return found


def title(wanted: str) -> str:
    """The name of the game with this slug, or the slug itself if it is no longer installed."""
    try:
        return name(number(wanted)).decode()
    except KeyError:
        return wanted


def _contents(section: "Sequence[bytes]", number: int) -> bytes:
    entry = section[number]
    if entry[0] == number:
        return entry[1:]
    base, at = _contents(section, entry[0]), 1
    pieces: list[bytes] = []
    while at < len(entry):
        end = at + 1 + entry[at]
        start = entry[end] | entry[end + 1] << 8
        pieces += entry[at + 1 : end], base[start : start + entry[end + 2]]
        at = end + 3
    return b"".join(pieces)


def _parts(section: "Sequence[bytes]", number: int) -> "list[bytes]":
    contents = _contents(section, number)
    parts, at = [], 0
    while at < len(contents):
        start = at + 2
        at = start + (contents[at] | contents[at + 1] << 8)
        parts.append(contents[start:at])
    return parts


def variant(wanted: str) -> Variant:
    """The game with this slug; KeyError if there is none."""
    found = number(wanted)
    family = index().FIRSTS[-1] + sum(first <= found for first in index().FIRSTS) - 1
    parts = _parts(index().RULES, found)
    return Variant(name(found).decode(), wanted, name(family).decode(), parts)


def page(number: int) -> "list[bytes]":
    """A game's rules in words: paragraphs, as `screens.rules_page` reads them."""
    return _parts(index().PAGES, number)


def preview(number: int) -> "list[bytes]":
    """Its description, rating and picture, and whose statistics it shares."""
    return _parts(index().PREVIEWS, number)


def won_deals(wanted: str) -> bytes:
    """A game's list, as `winnable` reads it."""
    return _parts(index().WON_DEALS, number(wanted))[0]
