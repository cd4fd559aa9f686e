"""Paints one rectangle of a scene (see scene.py) into a strip of RGB565 pixels."""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from pocket52.native.viper import ptr8, ptr16

# As in scene.py: viper inlines only a module's own constants.
_END = const(0)
_SHIFT = const(3)
_PALETTE = const(8)
_ITEMS = const(96)
_Y = const(1)
_W = const(2)
_H = const(3)
_LOOK = const(4)
_DATA = const(5)
_ITEM = const(6)
_BIAS = const(512)
_FILL = const(0)
_RING = const(1)
_TEXT = const(2)

_STRIP_W = const(4)  # header words: the size of the strip in pixels
_STRIP_H = const(5)

# Glyph numbers, in the order of tools/art.txt. Text comes first, by character code.
SMALL_FONT = const(128)
_SOLID_SUITS = const(1)
_HOLLOW_SUITS = const(SMALL_FONT + 1)
_TINY_RANKS = const(255)  # the number before the ace's
_RANK_SET = const(15)
_SMALL_SUITS = const(301)
_HOLLOW_PIPS = const(305)
_PIPS = const(309)
_COURTS = const(313 - 11)

# A card item's data is the card, its size and these flags.
# Ranks 14 and 15 are the marks of an empty pile.
_FACE_DOWN = const(64)
_SIZE_BITS = const(0x0700)
_TINY = const(0x0000)
_MEDIUM = const(0x0200)
_LARGE = const(0x0300)
_MONO = const(0x0400)
_SLOT = const(0x0800)  # an empty pile: an outline, and the card's rank as its label
_SIDEWAYS = const(0x1000)  # covered from the right, so the suit goes under the rank
_SEAMLESS = const(0x2000)  # no line across the top: without grey it would run into the ranks
_SIMPLE = const(0x4000)
_NO_PIP = const(0x8000)  # half covered, where scraps of the pip would only be clutter

# A card's colour is the first of seven palette entries: paper, four inks, edge and top edge.
_INK = const(1)
_EDGE = const(5)
_SEAM = const(6)


@micropython.viper
def _box(frame: object, shift: int, x: int, y: int, w: int, h: int, colour: int) -> int:
    pixels: "Any" = frame
    pixels.fill_rect(x << shift, y << shift, w << shift, h << shift, colour)
    return 0


@micropython.viper
def _ring(frame: object, shift: int, x: int, y: int, w: int, h: int, colour: int, top: int) -> int:
    """An outline without its four corner points, so that it looks rounded."""
    pixels: "Any" = frame
    point = 1 << shift
    x <<= shift
    y <<= shift
    w = (w - 2) << shift
    h = (h - 2) << shift
    pixels.fill_rect(x + point, y, w, point, top)
    y += point
    pixels.fill_rect(x, y, point, h, colour)
    x += point
    pixels.fill_rect(x + w, y, point, h, colour)
    pixels.fill_rect(x, y + h, w, point, colour)
    return 0


@micropython.viper
def _stamp(strip: ptr16, scene: ptr16, art: ptr8, glyph: int, x: int, y: int, colour: int) -> int:
    """Paint a glyph. Returns its width in points."""
    shift = scene[_SHIFT]
    stride = scene[_STRIP_W]
    at = art[2 * glyph] | art[2 * glyph + 1] << 8
    width = art[at]
    x <<= shift
    y <<= shift
    if x < stride and x + width > 0:
        bottom = y + art[at + 1]
        if bottom > scene[_STRIP_H]:
            bottom = scene[_STRIP_H]
        size = (width + 7) >> 3
        at += 2
        if y < 0:
            at -= y * size
            y = 0
        mask = (1 << width) - 1
        if x + width > stride:
            mask = (1 << (stride - x)) - 1
        skip = 0
        if x < 0:
            skip = 0 - x
            x = 0
        while y < bottom:
            bits = art[at]
            if size > 1:
                bits |= art[at + 1] << 8 | art[at + size - 1] << 16
            bits = (bits & mask) >> skip
            pixel = y * stride + x
            while bits:
                if bits & 1:
                    strip[pixel] = colour
                bits >>= 1
                pixel += 1
            at += size
            y += 1
    return width >> shift


@micropython.viper
def _card(strip: ptr16, scene: ptr16, art: ptr8, frame: object, at: int, x: int, y: int) -> int:
    shift = scene[_SHIFT]
    w = scene[at + _W]
    h = scene[at + _H]
    data = scene[at + _DATA]
    theme = _PALETTE + (scene[at + _LOOK] >> 8)
    size = data & _SIZE_BITS
    rank = data >> 2 & 15
    suit = data & 3
    ink = scene[theme + _INK + suit]
    edge = scene[theme + _EDGE]
    _ring(frame, shift, x, y, w, h, edge, edge if data & _SEAMLESS else scene[theme + _SEAM])
    if not data & _SLOT:
        _box(frame, shift, x + 1, y + 1, w - 2, h - 2, scene[theme])
    if data & _FACE_DOWN:
        if h > 8 and w > 6 and not data & _SIMPLE:
            _ring(frame, shift, x + 2, y + 2, w - 4, h - 4, ink, ink)
        return 0

    # A strip too thin for this size's index gets the tiny one, and a thinner one gets none.
    if h < 8 or w < 8 or not rank:
        return 0
    if size != _MONO and (h < 10 or w < 10):
        size = _TINY
    elif size == _LARGE and w < 19:
        size = _MEDIUM
    ranks = _TINY_RANKS + rank
    suits = _SMALL_SUITS + suit
    pip = _SOLID_SUITS + suit
    high = 5  # the rank's height
    wide = 5  # the suit's width
    roomy = 13  # the width from which the index has a margin
    if size == _MONO:
        suits = _HOLLOW_SUITS + suit
        pip = _HOLLOW_PIPS + suit
        roomy = 15
    elif size:
        ranks += _RANK_SET
        high = 7
        if size >= _MEDIUM:
            suits = pip
            pip = _PIPS + suit
            if rank > 10 and not data & _SIMPLE:
                pip = _COURTS + rank
            wide = 7
            roomy = 16
            if size == _LARGE:
                ranks += _RANK_SET
    if data & _SLOT:
        _stamp(strip, scene, art, ranks, x + ((w - wide + 1) >> 1), y + ((h - high) >> 1), ink)
        return 0

    top = y + 2
    if h < high + 4 or data & _SEAMLESS:
        top -= 1
    left = x + 1
    right = x + w - 1 - wide
    if w >= roomy:
        left += 1
        if w > roomy and w != 19:
            right -= 1
    if data & _SIDEWAYS:
        right = left
        below = top + high + 1
    elif w > wide + 6:
        below = top + ((high - wide) >> 1)
    else:
        return 0
    _stamp(strip, scene, art, ranks, left, top, ink)
    _stamp(strip, scene, art, suits, right, below, ink)
    wide = 2 * wide - 3  # the pip's width and height
    top += high + 1
    spare = y + h - 2 - top - wide
    if spare < 0 and wide > 7:
        pip = suits
        wide = 7
        spare += 4
    if spare >= 0 and not data & (_SIDEWAYS | _NO_PIP):
        top += (spare + 1) >> 1
        _stamp(strip, scene, art, pip, x + ((w - wide) >> 1), top, ink)
    return 0


@micropython.viper
def paint(
    scene: ptr16, strip: ptr16, art: ptr8, frame: object, left: int, top: int, wide: int, high: int
) -> int:
    """Paint the rectangle given in points. `frame` is a FrameBuffer on the strip."""
    shift = scene[_SHIFT]
    scene[_STRIP_W] = wide << shift
    scene[_STRIP_H] = high << shift
    # The palette starts with the baize's colour for each row of tiles.
    y = 0
    while y < high:
        _box(frame, shift, 0, y, wide, 8, scene[_PALETTE + ((top + y) >> 3)])
        y += 8
    left += _BIAS
    top += _BIAS
    at = _ITEMS
    while at < scene[_END]:
        item = at
        at += _ITEM
        kind = scene[item + _LOOK] & 255
        if kind == _TEXT:
            at += scene[item + _DATA]
        y = scene[item + _Y] - top
        h = scene[item + _H]
        if y >= high or y + h <= 0:
            continue
        x = scene[item] - left
        w = scene[item + _W]
        if x >= wide or x + w <= 0:
            continue
        colour = scene[_PALETTE + (scene[item + _LOOK] >> 8)]
        if kind == _FILL:
            _box(frame, shift, x, y, w, h, colour)
        elif kind == _RING:
            _ring(frame, shift, x, y, w, h, colour, colour)
        elif kind == _TEXT:
            item += _ITEM
            while item < at and x < wide:
                x += int(_stamp(strip, scene, art, scene[item], x, y, colour)) + 1
                item += 1
        else:
            _card(strip, scene, art, frame, item, x, y)
    return 0
