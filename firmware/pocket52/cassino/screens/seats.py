"""What lies round the table: the pack, and each side's name, points and pile of captures."""

from micropython import const

from pocket52 import cards
from pocket52.cassino.game import COUNTERS
from pocket52.cassino.rules import BIG_CASSINO
from pocket52.gfx import palette
from pocket52.gfx.canvas import CENTRE, LEFT, RIGHT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.cassino.game import Game
    from pocket52.cassino.rules import Table
    from pocket52.gfx.canvas import Canvas

    # A side's points, and how many cards it has taken, in words.
    Side = tuple[bytes, bytes]

_NAME_ROOM = const(32)


def figures(game: "Game", player: int, table: "Table") -> "Side":
    """The points include this hand's that are already sure.

    What is left over at the end of a hand has been taken, but is still seen on `table`.
    """
    taken = game.taken[player]
    if game.hand_over:
        for pile in table:
            taken = taken.replace(pile.cards, b"")
    points = game.scores[player] + game.sweeps[player]
    for card in COUNTERS:
        if bytes((card,)) in taken:
            points += 1 + (card == BIG_CASSINO)
    return b"%d pt" % points + b"s" * (points != 1), b"%d" % len(taken)


def draw_side(canvas: "Canvas", name: bytes, side: "Side", y: int, colour: int) -> None:
    """The name and points at the left, and the captures, lying sideways, at the right."""
    mono = canvas.mono
    points, count = side
    wide = canvas.text(name, 1, y, colour, LEFT, mono or canvas.measure(name) > _NAME_ROOM)
    if mono and y == 1:
        canvas.text(points, wide + 5, y, palette.TEXT, LEFT, True)
    else:
        canvas.text(points, 1, y + (7 if mono else 9), palette.TEXT, LEFT, mono)
    w, h = (12, 9) if mono else (19, 14)
    x = canvas.width - w - 2
    _draw_stack(canvas, x, y - 2 * mono, w, h, count)
    canvas.text(count, x - 2, y + (not mono) * 4, palette.TEXT, RIGHT, mono)


def draw_pack(canvas: "Canvas", y: int, count: bytes) -> None:
    mono = canvas.mono
    w, h = (9, 12) if mono else (15, 21)
    _draw_stack(canvas, 1, y, w, h, count)
    canvas.text(count, 2 + (w >> 1), y + h + 2, palette.TEXT, CENTRE, mono)


def _draw_stack(canvas: "Canvas", x: int, y: int, w: int, h: int, count: bytes) -> None:
    if count == b"0":
        canvas.ring(x, y, w, h, palette.FAINT)
    else:
        if not canvas.mono:
            draw_back(canvas, x + 1, y + 1, w, h)
        draw_back(canvas, x, y, w, h)


def draw_back(canvas: "Canvas", x: int, y: int, w: int, h: int) -> None:
    canvas.card(cards.FACE_DOWN, x, y, w, h)
    if canvas.mono:
        canvas.ring(x, y, w, h, palette.TEXT)  # So small, its dots alone make no shape.
