"""Card sizes, and cards written as text."""

from micropython import const

from pocket52 import cards
from pocket52.native.painting import glyphs, scene

# Sizes and flags, added to a card to say how it is drawn.
MEDIUM = const(scene.MEDIUM)
LARGE = const(scene.LARGE)
SLOT = const(scene.SLOT)
SIDEWAYS = const(scene.SIDEWAYS)
SIMPLE = const(scene.SIMPLE)

# Signs that both fonts have. The four suits are "\x01" to "\x04".
UP = "\x05"
DOWN = "\x06"
LEFT = "\x07"
RIGHT = "\x08"

_MEDIUM_FROM = const(15)  # points wide
_LARGE_FROM = const(19)
_RANKS = cards.RANKS.encode()


def size(width: int, mono: bool) -> int:
    """The largest rank and suit that fit side by side on a card this wide (12 or more)."""
    if mono:
        return scene.MONO
    if width >= _LARGE_FROM:
        return scene.LARGE
    return MEDIUM if width >= _MEDIUM_FROM else scene.SMALL


def label_bytes(card: int) -> bytes:
    """The rank and the suit's sign, for a line of text."""
    rank = cards.rank(card)
    sign = glyphs.SUIT_SIGNS + cards.suit(card)
    return (b"10" if rank == 10 else _RANKS[rank - 1 : rank]) + bytes((sign,))
