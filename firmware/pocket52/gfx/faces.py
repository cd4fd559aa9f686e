"""Card sizes, and cards written as text."""

from micropython import const

from pocket52 import cards

# Sizes and flags, added to a card to say how it is drawn (native/paint.py).
SMALL = const(0x100)
MEDIUM = const(0x200)
LARGE = const(0x300)
MONO = const(0x400)
SLOT = const(0x0800)
SIDEWAYS = const(0x1000)
SIMPLE = const(0x4000)

# Signs that both fonts have. The four suits are "\x01" to "\x04".
UP = "\x05"
DOWN = "\x06"
LEFT = "\x07"
RIGHT = "\x08"


def size(width: int, mono: bool) -> int:
    """The largest rank and suit that fit side by side on a card this wide (12 or more)."""
    if mono:
        return MONO
    return LARGE if width >= 19 else MEDIUM if width >= 15 else SMALL


def label(card: int) -> str:
    """The rank and the suit's sign, for a line of text."""
    rank = cards.rank(card)
    return ("10" if rank == 10 else cards.RANKS[rank - 1]) + chr(1 + cards.suit(card))
