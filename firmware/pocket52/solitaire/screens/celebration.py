"""A win: cards spin and flutter down the screen, behind its time and streak."""

import gc
from time import ticks_ms

from micropython import const

from pocket52 import cards, keys
from pocket52.gfx import faces, palette
from pocket52.gfx.canvas import CENTRE
from pocket52.solitaire import results, series
from pocket52.solitaire.screens import endings
from pocket52.ticks import since
from pocket52.ui.menu import status_bar
from pocket52.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.gfx.canvas import Canvas
    from pocket52.solitaire.screens.table import Table

_CARDS = const(26)
_GAP_MS = const(192)  # from one card to the next
_FALL_MS = const(1536)
_FRAME_MS = const(20)
_SINE = b"\x00\x0c\x18\x24\x2d\x35\x3b\x3f\x40\x3f\x3b\x35\x2d\x24\x18\x0c"  # 64 sin, half a turn


def _sine(angle: int) -> int:
    """64 times the sine, where 32 is a whole turn."""
    return -_SINE[angle & 15] if angle & 16 else _SINE[angle & 15]


class Celebration(Screen):
    def __init__(self, table: "Table") -> None:
        super().__init__(table.app)
        self.back, game = table, table.game
        _, done, counted = series.go_on(table.app.saves, game.variant.slug, game.deal_number)
        table.series = done * counted
        self._news = [line.encode() for line in endings.news(table)]
        self._started = self._frame_at = ticks_ms()
        self._time = 0
        # Each card in the air costs four times the bus time on a panel of twice the size.
        self._gap = 2 * _GAP_MS if self.app.hardware.panel.width > 160 else _GAP_MS

    def press(self, key: int) -> None:
        if not key & keys.HOLD:
            self._end()

    def _end(self) -> None:
        self.app.show(self.back)
        self.back.show_menu()

    def tick(self, now: int) -> bool:
        if since(self._frame_at) < _FRAME_MS:
            return False
        if not self._time:  # The picker would otherwise wait for the new result to be summed up.
            gc.collect()  # On top of the last moves' garbage, that would break up the free heap.
            list(results.catch_up(self.app.saves))
        self._frame_at = now
        self._time = since(self._started)
        if self._time > _CARDS * _GAP_MS + _FALL_MS:
            self._end()
        return True

    def draw(self, canvas: "Canvas") -> None:
        full, high = (15, 17) if canvas.mono else (19, 25)
        size = faces.size(full, canvas.mono)
        last = min(self._time, _CARDS * _GAP_MS) // self._gap
        for n in range(max(0, (self._time - _FALL_MS) // self._gap + 1), last + 1):
            age = self._time - n * self._gap
            facing = _sine((age >> 5) * (2 + n % 3) // 3 + 8)
            width = max(3, full * abs(facing) + 32 >> 6)
            x = 14 + (n * 53 + 40) % (canvas.width - 28) + (_sine((age >> 5) + 5 * n) >> 3)
            y = (canvas.height + high - 14) * age // _FALL_MS - high + 4
            card = cards.make(13 - n % 13, n * 3 & 3) | (cards.FACE_DOWN if facing < 0 else 0)
            if width < 14:
                card |= faces.SIDEWAYS
            canvas.card(card, x - (width >> 1), y, width, high, palette.PLAIN, size)
        high = len(self._news) * canvas.line
        y = canvas.height - high - 12 >> 1
        if high:
            canvas.fill(0, y - 3, canvas.width, high + 4, palette.PANEL)
        for line in self._news:
            canvas.text(line, canvas.width >> 1, y, palette.TEXT, CENTRE)
            y += canvas.line
        status_bar(canvas, "You won!", "any key", palette.ACCENT)
