"""Draws a solitaire: the piles, the cursor, cards in flight, and the scrolling."""

from time import ticks_diff, ticks_ms

from micropython import const

from pocket52.cards import FACE_DOWN
from pocket52.gfx import palette
from pocket52.gfx.canvas import CENTRE
from pocket52.native import fans
from pocket52.solitaire import moves

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.gfx.canvas import Canvas
    from pocket52.gfx.layout import Layout
    from pocket52.screens.cursor import Cursor
    from pocket52.solitaire.game import Game

_FLIGHT_MS = const(110)
_CLOSED = const(14)  # labels beyond the ranks
_REDEAL = const(15)


class Baize:
    def __init__(self, game: "Game", layout: "Layout") -> None:
        self._game = game
        self._layout = layout
        self._cards = bytearray(512)  # the game's snapshot, then scratch room for the kernel
        self._left = self._top = 0
        self._stock = ""
        self.marks = b""  # for each pile, how many top cards to mark as movable
        self.flight: tuple[int, int, int] | None = None  # source, count, target
        self._launched = ticks_ms()
        self.refresh()

    def refresh(self) -> None:
        """Call after any change to the position."""
        game = self._game
        places = self._layout.places
        cards = self._cards
        game.snapshot(cards)
        self.marks = b""
        self.flight = None
        self._stock = str(cards[0]) if game.top(0) & FACE_DOWN else ""
        at = 0
        for place in range(0, len(places), fans.PLACE):
            if not cards[at] and places[place + fans.FAN] > fans.LOOSE:
                label = game.label(place // fans.PLACE)
                places[place + fans.LABEL] = label if place else 0
            at += cards[at] + 1
        for pile, left, right in self._layout.covers:
            places[pile * fans.PLACE + fans.LABEL] = game.size(left) | game.size(right)
        if not cards[0]:
            places[fans.LABEL] = _REDEAL if game.redeals else _CLOSED

    def fly(self, source: int, count: int, target: int) -> None:
        """Show cards that have just moved as still on their way."""
        places = self._layout.places
        ends = (places[pile * fans.PLACE + fans.FAN] for pile in (source, target))
        if source != target and min(ends) > fans.LOOSE and self._game.size(target) >= count:
            self.flight = (source, count, target)
            self._launched = ticks_ms()

    def tick(self, now: int) -> None:
        if ticks_diff(now, self._launched) >= _FLIGHT_MS:
            self.flight = None

    def spot(self, pile: int) -> "tuple[int, int, int, int]":
        """The box round a pile's lit cards, or its top card, in the last frame."""
        layout = self._layout
        place = pile * fans.PLACE
        places = layout.places
        x = places[place + fans.X] - self._left
        y = places[place + fans.Y] - self._top
        head = places[place + fans.HEAD]
        length = places[place + fans.TAIL] - head
        fan = places[place + fans.FAN]
        if fan == fans.LOOSE and places[place + fans.LABEL]:
            length = length * 5 // 9 if length > 14 else 8  # the part that is not covered
        if fan == fans.RIGHT:
            return x + head, y, length, places[place + fans.HEIGHT]
        return x, y + head, layout.card_width, length

    def draw(self, canvas: "Canvas", cursor: "Cursor") -> None:
        layout = self._layout
        reach = self._add_piles(canvas, cursor)
        x, y, w, h = self.spot(cursor.pile)
        if self._follow(x, y, min(w, layout.pitch), min(h, 30), reach):
            canvas.clear()
            self._add_piles(canvas, cursor)
            x, y, w, h = self.spot(cursor.pile)
        if self._stock and layout.places[fans.FAN]:
            self._count_stock(canvas)
        colour = palette.ACCENT if cursor.source < 0 or cursor.move else palette.WARNING
        canvas.ring(x - 1, y - 1, w + 2, h + 2, colour)
        if self.flight:
            self._draw_flight(canvas, *self.flight)
        wide, high = layout.view
        if layout.width > wide:
            x = self._left * wide // layout.width
            canvas.fill(x, high - 1, wide * wide // layout.width, 1, palette.FAINT)
        reach = max(reach, layout.height)
        if reach > high:
            canvas.fill(wide - 1, self._top * high // reach, 1, high * high // reach, palette.FAINT)

    def _follow(self, x: int, y: int, w: int, h: int, reach: int) -> bool:
        """Scroll no more than brings this box, and a little round it, into view."""
        layout = self._layout
        wide, high = layout.view
        left = top = 0
        if self._left or layout.width > wide or x + w > wide + 1:
            x += self._left
            left = min(max(self._left, x + w + layout.pitch - wide), x - layout.pitch)
            left = max(0, min(left, max(layout.width, x + w) - wide))
        reach = max(reach, layout.height)
        if reach > high:
            y += self._top
            top = max(0, min(max(self._top, y + h + 4 - high), y - 10, reach + 1 - high))
        moved = left != self._left or top != self._top
        self._left = left
        self._top = top
        return moved

    def _light(self, pile: int, count: int, theme: int) -> None:
        places = self._layout.places
        places[pile * fans.PLACE + fans.LIT] = count
        places[pile * fans.PLACE + fans.THEME] = theme

    def _altered(self, pile: int, remove: int, add: bytes) -> bytearray:
        """The snapshot, with cards taken off a pile or laid on it."""
        cards = self._cards
        at = 0
        for _ in range(pile):
            at += cards[at] + 1
        end = at + 1 + cards[at]
        altered = bytearray(cards)
        altered[end - remove : end] = add
        altered[at] += len(add) - remove
        return altered

    def _add_piles(self, canvas: "Canvas", cursor: "Cursor") -> int:
        layout = self._layout
        cards = self._cards
        opened = -1
        for pile, count in enumerate(self.marks):
            self._light(pile, count, palette.MARKED)
        if self.flight:
            cards = self._altered(self.flight[2], self.flight[1], b"")
        if cursor.source < 0:
            self._light(cursor.pile, cursor.count, palette.LIT)
            if cursor.count > 1:
                opened = cursor.pile
        else:
            lit = 1
            pile = cursor.pile
            if pile == cursor.source:
                lit = cursor.count
            # Loose cards pair off, and the player needs to see both.
            elif cursor.move and cursor.fan(pile) != fans.LOOSE:
                lit = moves.count(cursor.move)
                cards = self._altered(pile, 0, self._game.pile(cursor.source)[-lit:])
            self._light(cursor.source, cursor.count, palette.DIM)
            self._light(pile, lit, palette.LIT)
        look = layout.size | canvas.simple
        count = len(layout.places) // fans.PLACE
        return fans.add_piles(
            cards, layout.places, count, canvas.scene, layout.spacings,
            self._left, self._top, layout.card_width, look, opened,
        )  # fmt: skip

    def _count_stock(self, canvas: "Canvas") -> None:
        x, y, w, h = self.spot(0)
        small = w < 19 or h < 15
        if canvas.mono:
            canvas.fill(x + 1, y + 1, w - 2, h - 2, palette.BLACK)
        elif w < 15:
            canvas.fill(x + 1, y + (h - 7 >> 1), w - 2, 7, palette.BACK)
        y += h - (5 if small else 7) >> 1
        canvas.text(self._stock, x + (w >> 1), y, palette.WHITE, CENTRE, small)

    def _draw_flight(self, canvas: "Canvas", source: int, count: int, target: int) -> None:
        gone = min(_FLIGHT_MS, ticks_diff(ticks_ms(), self._launched) + 20)
        x, y, _, _ = self.spot(source)
        to_x, to_y, _, _ = self.spot(target)
        x += (to_x - x) * gone // _FLIGHT_MS
        y += (to_y - y) * gone // _FLIGHT_MS
        height = self._layout.places[source * fans.PLACE + fans.HEIGHT]
        # Of a long run, the eye follows no more than the first few.
        for card in self._game.pile(target)[-count:][:4]:
            canvas.card(card, x, y, self._layout.card_width, height)
            y += 8
