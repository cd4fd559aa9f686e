"""The usual way to draw, for comparison: the whole frame with `framebuf`, and all of it sent."""

import framebuf
from micropython import const

from .parts import Anything, PanelBus

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .meter import Meter

_MOST_PIXELS = const(160 * 128)  # a larger panel is drawn in strips of this size
_FACE_DOWN = const(64)
_CLEAR = const(1)


class WholeFrame:
    """Plain cards, each with a rank and a suit, in two rows. Fans show every card."""

    def __init__(self, meter: "Meter", width: int, height: int, mono: bool) -> None:
        self._meter = meter
        self._panel = panel = Anything(width=width, height=height, mono=mono)
        self._bus = PanelBus(meter, None)
        self._scale = scale = 2 if panel.width > 160 else 1
        self._rows = min(panel.height, _MOST_PIXELS // panel.width) & ~7
        pixels = panel.width * self._rows
        self._buffer = bytearray(pixels // 8 if panel.mono else 2 * pixels)
        kind = framebuf.MONO_VLSB if panel.mono else framebuf.RGB565
        self._frame = framebuf.FrameBuffer(self._buffer, panel.width, self._rows, kind)
        self._glyph = framebuf.FrameBuffer(
            bytearray(b"\xaa" * 28), 5 * scale, 7 * scale, framebuf.MONO_HLSB
        )
        self._inks = framebuf.FrameBuffer(bytearray(4), 2, 1, kind)
        self._inks.pixel(0, 0, _CLEAR)

    def redraw(self, slug: str, deal: int, moves: "Sequence[int]") -> None:
        from pocket52.solitaire import catalog
        from pocket52.solitaire.game import Game

        game = Game(catalog.variant(slug), deal)
        for move in moves:
            game.play(move)
        self._meter.begin()
        self._draw(game)
        self._meter.end("redraw")

    def _draw(self, game: "Any") -> None:
        panel, frame = self._panel, self._frame
        piles = [(kind, game.pile(n)) for n, kind in enumerate(game.variant.kinds)]
        for top in range(0, panel.height, self._rows):
            frame.fill(0x2004)
            for n, (kind, cards) in enumerate(piles):
                x = n % 8 * panel.width // 8
                y = n // 8 % 2 * panel.height // 4 - top
                for depth, card in enumerate(cards if kind == ord("T") else cards[-1:]):
                    self._card(card, x, y + depth * panel.height // 32)
            frame.text("12 moves 34% 5:06", 0, panel.height - 8 - top, 0xFFFF)
            rows = min(self._rows, panel.height - top)
            pixels = memoryview(self._buffer)[: len(self._buffer) * rows // self._rows]
            if panel.mono:
                self._bus.writeto(0, pixels)
            else:
                self._bus.write(pixels)

    def _card(self, card: int, x: int, y: int) -> None:
        frame, scale = self._frame, self._scale
        width, height = (15, 17) if self._panel.mono else (19 * scale, 26 * scale)
        frame.fill_rect(x, y, width, height, 0x1F00 if card & _FACE_DOWN else 0xFFFF)
        frame.rect(x, y, width, height, 0)
        if not card & _FACE_DOWN:
            frame.blit(self._glyph, x + 2, y + 2, _CLEAR, self._inks)
            frame.blit(self._glyph, x + 9 * scale, y + 2, _CLEAR, self._inks)
