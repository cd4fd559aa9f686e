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
_RING = const(1)
_TEXT = const(2)
_CARD = const(3)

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
_COVERED = const(0x0080)  # the next card hides its last two rows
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

_PAPER = const(0x100)
_SEAMED = const(0x200)  # the top side has the next entry's colour
_FOOTLESS = const(0x400)


@micropython.viper
def _ring(scene: ptr16, frame: object, x: int, y: int, w: int, h: int, look: int) -> int:
    """An outline without its four corner points, so that it looks rounded.

    `look` is a palette entry, plus _PAPER, _SEAMED or _FOOTLESS for a card's theme.
    A call costs as much as a hundred pixels, so sides that cannot be seen are left out.
    """
    pixels: "Any" = frame
    shift = scene[_SHIFT]
    point = 1 << shift
    x = (x + 1) << shift
    y = (y + 1) << shift
    w = (w - 2) << shift
    h = (h - 2) << shift
    entry = look & 255
    colour = scene[entry]
    if look & _PAPER:
        pixels.fill_rect(x, y, w, h, scene[entry - _EDGE])
    if y > 0:
        pixels.fill_rect(x, y - point, w, point, scene[entry + 1] if look & _SEAMED else colour)
    if x > 0:
        pixels.fill_rect(x - point, y, point, h, colour)
    if x + w < scene[_STRIP_W]:
        pixels.fill_rect(x + w, y, point, h, colour)
    if not look & _FOOTLESS and y + h < scene[_STRIP_H]:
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
        start = y * stride + x
        size -= 1
        while y < bottom:
            bits = art[at]
            if size:
                bits |= art[at + 1] << 8 | art[at + size] << 16
                at += size
            bits = (bits & mask) >> skip
            pixel = start
            while bits:  # three pixels a turn, since the looping costs more than the painting
                if bits & 1:
                    strip[pixel] = colour
                if bits & 2:
                    strip[pixel + 1] = colour
                if bits & 4:
                    strip[pixel + 2] = colour
                bits >>= 3
                pixel += 3
            start += stride
            at += 1
            y += 1
    return width >> shift


@micropython.viper
def _index(scene: ptr16, at: int, strip: ptr16, art: ptr8, x: int, y: int) -> int:
    """The rank, suit and pip of a face-up card, or an empty pile's label."""
    w = scene[at + _W]
    h = scene[at + _H]
    data = scene[at + _DATA]
    size = data & _SIZE_BITS
    rank = data >> 2 & 15
    suit = data & 3
    ink = scene[(scene[at + _LOOK] >> 8) + suit + (_PALETTE + _INK)]
    # A strip too thin for this size's index gets the tiny one, and a thinner one gets none.
    if w < 8 or not rank:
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
    if below + wide > 0 or top + high > 0:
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
    pixels: "Any" = frame
    shift = scene[_SHIFT]
    scene[_STRIP_W] = wide << shift
    scene[_STRIP_H] = high << shift
    # The palette starts with the baize's colour for each row of tiles.
    y = 0
    while y < high:
        colour = scene[_PALETTE + ((top + y) >> 3)]
        pixels.fill_rect(0, y << shift, wide << shift, 8 << shift, colour)
        y += 8
    left += _BIAS
    top += _BIAS
    end = scene[_END]
    at = _ITEMS
    while at - end:
        item = at
        at += _ITEM
        look = scene[item + _LOOK]
        if look & 255 == _TEXT:
            at += scene[item + _DATA]
        y = scene[item + _Y] - top
        if y >= high:
            continue
        h = scene[item + _H]
        if y + h <= 0:
            continue
        x = scene[item] - left
        w = scene[item + _W]
        if x >= wide or x + w <= 0:
            continue
        kind = look & 255
        entry = (look >> 8) + _PALETTE
        if kind == _CARD:
            data = scene[item + _DATA]
            look = entry + _EDGE
            if not data & _SLOT:
                look |= _PAPER
            if not data & _SEAMLESS:
                look |= _SEAMED
            if data & _COVERED:
                look |= _FOOTLESS
            _ring(scene, frame, x, y, w, h, look)
            if not data & _FACE_DOWN:
                if h >= 8:
                    _index(scene, item, strip, art, x, y)
            elif h > 8 and w > 6 and not data & _SIMPLE:
                _ring(scene, frame, x + 2, y + 2, w - 4, h - 4, entry + _INK + (data & 3))
        elif kind == _RING:
            _ring(scene, frame, x, y, w, h, entry)
        elif kind == _TEXT:
            item += _ITEM
            while item < at and x < wide:
                x += int(_stamp(strip, scene, art, scene[item], x, y, scene[entry])) + 1
                item += 1
        else:
            pixels.fill_rect(x << shift, y << shift, w << shift, h << shift, scene[entry])
    return 0
