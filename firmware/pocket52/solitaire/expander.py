"""Expands a variant's parts to the state that `native/rules/fields.py` describes.

The state has a row of bytes for each property of a pile, and a table of words for each relation
(which card goes on which). Most of that repeats, so the catalogue stores it run-length encoded or
as bit masks. tools/declarations/catalogue/state.py packs what this module unpacks.
"""

import struct

from micropython import const

from pocket52.cards import ACE, KING, RANK_SHIFT
from pocket52.native.rules import fields
from pocket52.native.rules.fields import RANK_BIT, ROW, SUIT_BITS
from pocket52.solitaire.variant import BAND_LENGTHS, BANDS, FIRST_RELATION, RARE_ROWS, SETTINGS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocket52.solitaire.variant import Variant

HIGH_SHIFT = const(16)  # where a want (the mask of what a pile takes) has its source piles
_CLEARED = const(256)  # bytes at a time, since the heap may have no room for more
_BAND_ROWS = const(4)
_BAND = const(_BAND_ROWS + 2)


def _write_relation(out: bytearray, number: int, packed: bytes) -> None:
    """It has four bits for each suit, a mask of ranks for each rank, and the sources."""
    halves = struct.unpack("<15H", packed)
    clubs, diamonds, hearts, spades = [halves[0] >> at & SUIT_BITS for at in (0, 4, 8, 12)]
    for rank in range(ACE, KING + 1):
        want = halves[rank] * RANK_BIT | halves[-1] << HIGH_SHIFT
        at = 4 * (fields.RELATIONS + number * ROW + (rank << RANK_SHIFT))
        struct.pack_into(
            "<4I", out, at, want | clubs, want | diamonds, want | hearts, want | spades
        )


def _repeat(out: bytearray, at: int, entry: bytes, times: int) -> None:
    out[at : at + len(entry) * times] = entry * times


def _write_piles(out: bytearray, parts: "Sequence[bytes]") -> None:
    """A band is a run of like piles: their byte in the rows before COVER, and half of SPACE."""
    pile, bands = 0, parts[BANDS]
    for length in parts[BAND_LENGTHS]:
        for row in range(_BAND_ROWS):
            _repeat(out, fields.KIND + row * ROW + pile, bands[row : row + 1], length)
        space = bytes((SUIT_BITS, 0)) + bands[_BAND_ROWS:_BAND]
        _repeat(out, 4 * (fields.SPACE + pile), space, length)
        pile += length
        bands = bands[_BAND:]
    out[fields.PILES] = pile
    at, runs = fields.COVER, parts[RARE_ROWS]
    for run in range(0, len(runs), 2):
        _repeat(out, at, runs[run + 1 : run + 2], runs[run])
        at += runs[run]


def state_bytes(rules: "Variant") -> int:
    return 4 * (fields.BUILD + (len(rules.parts) - FIRST_RELATION) * ROW)


def expand(rules: "Variant", out: "bytearray | None" = None) -> bytearray:
    """The variant's state, with no position yet. It is the start of `out`, if it fits there."""
    parts, size = rules.parts, state_bytes(rules)
    if out is None or len(out) < size:
        out = bytearray(size)
    for at in range(0, size, _CLEARED):
        out[at : min(at + _CLEARED, size)] = bytes(min(_CLEARED, size - at))
    for place, kind in enumerate("CRFDT"):
        out[fields.FIRST_CELL + place] = rules.span(kind).start
    _repeat(out, fields.FIRST_TAKER, parts[SETTINGS], 1)
    _write_piles(out, parts)
    for part in range(FIRST_RELATION, len(parts)):
        _write_relation(out, fields.BUILD_RELATION + part - FIRST_RELATION, parts[part])
    return out
