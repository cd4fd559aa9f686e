"""The scene: a list of everything on screen, and which parts of it have changed.

Screens describe the whole picture afresh for every frame. Each tile of 8 by 8 points gets a hash
of the items that touch it, and only tiles whose hash changed are painted and sent. So no screen
keeps track of what it drew, and the panel cannot fall out of step with the game.

A scene is an array of 16-bit words: a header, the palette, then the items, back to front.
"""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr16, ptr32

# The header.
END = const(0)  # where the next item goes
WIDTH = const(1)  # of the screen, in points
HEIGHT = const(2)
SHIFT = const(3)  # a point is 1 << SHIFT pixels across
PALETTE = const(8)
ITEMS = const(96)
SIZE = const(1500)

# An item: its box, its kind plus 256 times its colour, and a word that depends on the kind.
# Text has its length there, and its glyph numbers follow the item.
_X = const(0)
_Y = const(1)
_W = const(2)
_H = const(3)
_LOOK = const(4)
_DATA = const(5)
_ITEM = const(6)
_BIAS = const(512)  # keeps the corner of an item that hangs off the screen positive

FILL = const(0)
RING = const(1)
TEXT = const(2)
CARD = const(3)

_HASH = const(0x3FFFFFFF)  # the same on 32 and 64 bits
_MIX = const(0x2545F491)
_SHOWN = const(320)  # the hashes of what the panel shows follow those of the scene
TILES = const(2 * _SHOWN)


@micropython.viper
def add(scene: ptr16, x: int, y: int, w: int, h: int, look: int, data: int) -> int:
    """Append an item, unless it is off the screen. Returns whether it was added."""
    if x + w <= 0 or y + h <= 0 or x >= scene[WIDTH] or y >= scene[HEIGHT] or w <= 0 or h <= 0:
        return 0
    at = scene[END]
    end = at + _ITEM
    if look & 255 == TEXT:
        end += data
    if end > SIZE:
        raise IndexError
    scene[at] = x + _BIAS
    scene[at + _Y] = y + _BIAS
    scene[at + _W] = w
    scene[at + _H] = h
    scene[at + _LOOK] = look
    scene[at + _DATA] = data
    scene[END] = end
    return 1


@micropython.viper
def spell(scene: ptr16, art: ptr8, text: object, length: int, font: int, store: int) -> int:
    """The width of `text` in points. With `store`, also fills in the text item just added."""
    letters = ptr8(text)
    at = scene[END] - length
    width = 0
    for i in range(length):
        glyph = (letters[i] & 127) + font
        if store:
            scene[at + i] = glyph
        glyph *= 2
        width += (art[art[glyph] | art[glyph + 1] << 8] >> scene[SHIFT]) + 1
    return width


@micropython.viper
def hash_tiles(scene: ptr16, tiles: ptr32) -> int:
    for tile in range(_SHOWN):
        tiles[tile] = 1
    columns = scene[WIDTH] >> 3
    rows = scene[HEIGHT] >> 3
    end = scene[END]
    at = ITEMS
    while at - end:
        x = scene[at]
        y = scene[at + _Y]
        w = scene[at + _W]
        h = scene[at + _H]
        look = scene[at + _LOOK]
        data = scene[at + _DATA]
        at += _ITEM
        item = (((((x * _MIX + y) * _MIX + w) * _MIX + h) * _MIX + look) * _MIX + data) & _HASH
        if look & 255 == TEXT:
            while data:
                item = (item * _MIX + scene[at]) & _HASH
                at += 1
                data -= 1
        item = ((item >> 15 ^ item) * _MIX) & _HASH

        # From points to tiles, on the screen.
        w = (x + w - (_BIAS - 7)) >> 3
        h = (y + h - (_BIAS - 7)) >> 3
        x = (x - _BIAS) >> 3
        y = (y - _BIAS) >> 3
        if ((columns - w) | (rows - h) | x | y) < 0:
            x = 0 if x < 0 else x
            y = 0 if y < 0 else y
            w = columns if w > columns else w
            h = rows if h > rows else h
            if x >= w or y >= h:
                continue
        while h - y:
            tile = y * columns + x
            left = w - x
            while left:
                tiles[tile] = (tiles[tile] * 1021 + item) & _HASH
                tile += 1
                left -= 1
            y += 1
    return 0


@micropython.viper
def take_changed(tiles: ptr32, tile: int, columns: int, count: int, most: int) -> int:
    """The next rectangle of changed tiles from `tile` on, which then counts as shown.

    Returns first tile << 16 | width << 8 | height, at most `most` tiles in all, or 0.
    """
    while tile < count and tiles[tile] == tiles[tile + _SHOWN]:
        tile += 1
    if tile == count:
        return 0
    first = tile
    end = tile - tile % columns + columns
    while tile < end and tiles[tile] != tiles[tile + _SHOWN]:
        tile += 1
    width = tile - first
    height = 0
    start = first
    while start < count and (height + 1) * width <= most:
        end = start + width
        tile = start
        while tile < end and tiles[tile] != tiles[tile + _SHOWN]:
            tile += 1
        if tile < end:
            break
        for tile in range(start, end):
            tiles[tile + _SHOWN] = tiles[tile]
        height += 1
        start += columns
    return first << 16 | width << 8 | height
