"""CPython's stand-in for the little of `framebuf` that the firmware uses."""

from typing import Any

RGB565 = 1


class FrameBuffer:
    def __init__(self, buffer: Any, width: int, height: int, format: int) -> None:
        self._bytes = memoryview(buffer).cast("B")
        if self._bytes.readonly:
            raise TypeError("object with buffer protocol required")
        if format != RGB565:
            raise ValueError("invalid format")
        if not (0 < width <= 0xFFFF and 0 < height <= 0xFFFF):
            raise ValueError
        if 2 * width * height > len(self._bytes):
            raise ValueError
        self._width, self._height = width, height
        self._pixels = self._bytes[: 2 * width * height].cast("H")

    def fill(self, colour: int) -> None:
        self.fill_rect(0, 0, self._width, self._height, colour)

    def fill_rect(self, x: int, y: int, w: int, h: int, colour: int) -> None:
        width = self._width
        left = x if x > 0 else 0
        top = y if y > 0 else 0
        w = (x + w if x + w < width else width) - left
        h = (y + h if y + h < self._height else self._height) - top
        if w < 1 or h < 1:
            return
        pixel = (colour & 0xFFFF).to_bytes(2, "little")
        start = top * width + left
        if w == width:
            self._bytes[2 * start : 2 * (start + w * h)] = pixel * (w * h)
        elif w < h:
            column = memoryview(pixel * h).cast("H")
            for at in range(start, start + w):
                self._pixels[at : at + (h - 1) * width + 1 : width] = column
        else:
            row, target = pixel * w, self._bytes
            for at in range(2 * start, 2 * (start + h * width), 2 * width):
                target[at : at + 2 * w] = row
