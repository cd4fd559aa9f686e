"""Colours by their job, and what each becomes on a colour panel and on the OLED."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

# Entries 0-15 are the baize, from the top row of tiles down.
TEXT = const(16)  # on the baize or a PANEL
FAINT = const(17)
PANEL = const(18)
ACCENT = const(19)  # the cursor and the chosen row
ON_ACCENT = const(20)
WARNING = const(21)
BLACK = const(22)
WHITE = const(23)
RED = const(24)
GREEN = const(25)
BLUE = const(26)

# Card themes: paper, an ink for each suit, edge, top edge. On the OLED a lit card is inverted.
PLAIN = const(27)
LIT = const(34)  # under the cursor
DIM = const(41)  # lifted from here
MARKED = const(48)
BACK = const(55)
SLOT = const(62)

_INKS = (
    (0x000000,) * 4,
    (0x000000, 0xD80018, 0xD80018, 0x000000),
    # Warm for the red suits and cold for the black, so that alternate colours stay plain to see.
    (0x005C8C, 0xE06000, 0xD80018, 0x000000),
)


def _colours(shaded: bool, inks: int) -> "Iterator[int]":
    for row in range(16):
        yield 0x0C8444 - 0x0402 * row if shaded else 0x0C7038
    yield from (0xFFFFFF, 0x98C0A8, 0x082818, 0xFFD020, 0x201800, 0xFF6048)
    yield from (0x000000, 0xFFFFFF, 0xFF0000, 0x00FF00, 0x0000FF)
    for paper, edge in (
        (0xFFFFFF, 0xA0A8A8),
        (0xFFF4B0, 0xC8A830),
        (0x98B8A0, 0x608870),
        (0xB0F0FF, 0x48A0C0),
    ):
        yield paper
        yield from _INKS[inks >> 1]
        yield edge
        yield edge
    yield from (0x2850B8, 0x7898E8, 0x7898E8, 0x7898E8, 0x7898E8, 0xB8C8F0, 0xB8C8F0)
    yield from (0x58B080,) * 7


# Lit or dark: the baize, the single colours, then the themes.
_MONO = "0" * 16 + "11010101111" + "1000010" + "0111100" * 3 + "0111111" + "0111101"


def entries(mono: bool, shaded: bool, inks: int) -> "Iterator[int]":
    """The palette as the panel takes it. `inks` is how many colours the suits have: 1, 2 or 4."""
    if mono:
        for lit in _MONO:
            yield 0xFFFF if lit == "1" else 0
        return
    for rgb in _colours(shaded, inks):
        # RGB565 with its bytes swapped: panels take the high byte first.
        yield rgb >> 16 & 0xF8 | rgb >> 13 & 7 | (rgb & 0x1C00) << 3 | (rgb & 0xF8) << 5
