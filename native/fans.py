"""Puts every pile of a solitaire into the scene, squeezing each fan into its room."""

import micropython
from micropython import const

from pocket52.native.scene import add

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr16

# A pile's place is PLACE words. gfx/layout.py fills in the first group.
X = const(0)
Y = const(1)
HEIGHT = const(2)  # of a card
FAN = const(3)
ROOM = const(4)  # along the fan
SHOWN = const(5)  # the most cards on view
SPACINGS = const(6)  # where this fan's list starts
LABEL = const(7)  # a rank to mark the empty pile with; for a loose card, whether it is covered
LIT = const(8)  # so many top cards get THEME, for one frame
THEME = const(9)
HEAD = const(10)  # results, along the fan: where the lit cards, or the top card, start and end
TAIL = const(11)
PLACE = const(12)

HIDDEN = const(0)
LOOSE = const(1)  # one card of a pyramid or a line, which leaves no outline
SQUARED = const(2)
DOWN = const(3)
RIGHT = const(4)

# As in scene.py, paint.py, palette.py and cards.py: viper inlines only a module's own constants.
_END = const(0)
_WIDTH = const(1)
_HEIGHT = const(2)
_Y = const(1)
_W = const(2)
_H = const(3)
_LOOK = const(4)
_DATA = const(5)
_ITEM = const(6)
_BIAS = const(512)
_CARD = const(3)
_PLAIN = const(27)
_BACK = const(55)
_EMPTY = const(62)
_FACE_DOWN = const(64)
_COVERED = const(0x80)
_MONO = const(0x400)
_SLOT = const(0x800)
_SIDEWAYS = const(0x1000)
_SEAMLESS = const(0x2000)
_NO_PIP = const(0x8000)

_STEPS = const(256)  # the snapshot's buffer goes on, with room for a step for each card


@micropython.viper
def _squeeze(cards: ptr8, first: int, top: int, keep: int, excess: int) -> int:
    """Close up cards until `excess` points are saved, leaving the card at `keep` readable.

    The inside of a run goes first, because the player can tell its ranks; then the most buried.
    """
    for least in range(3, -1, -1):
        at = first
        while at < top and excess > 0:
            step = least
            if least == 3:
                rank = cards[at] >> 2
                inside = at > first and cards[at - 1] >> 2 == rank + 1
                step = 2 if inside and cards[at + 1] >> 2 == rank - 1 else 99
            saved = cards[at + _STEPS] - step
            if saved > 0 and at != keep:
                cards[at + _STEPS] = step
                excess -= saved
            at += 1
    return 0


@micropython.viper
def _pile(
    cards: ptr8,
    places: ptr16,
    place: int,
    first: int,
    scene: ptr16,
    spacings: ptr8,
    x: int,
    y: int,
    width: int,
    look: int,
    opened: int,
) -> int:
    """Add one pile, whose bottom card is at `first`. Returns how far down it reaches."""
    fan = places[place + FAN]
    height = places[place + HEIGHT]
    top = first + cards[first - 1] - 1
    head = top + 1 - places[place + LIT]
    places[place + LIT] = 0
    length = width if fan == RIGHT else height  # of the top card, along the fan
    along = 0
    places[place + HEAD] = 0
    if top < first:
        if fan > LOOSE:
            look |= _SLOT | places[place + LABEL] << 2
            add(scene, x, y, width, height, _CARD | _EMPTY << 8, look)
    elif fan:
        if not opened and top - first >= places[place + SHOWN]:
            first = top + 1 - places[place + SHOWN]
        if fan == LOOSE and places[place + LABEL]:
            look |= _NO_PIP
        backs = 0
        for at in range(first, top):
            backs += cards[at] >> 6
        # A spacing is the step after a face-down card, after a face-up one, and the least that
        # the top card needs. They get tighter; take the first that fits, or else the last.
        spacing = places[place + SPACINGS]
        while True:
            least = spacings[spacing + 2]
            if least > length:
                least = length
            spare = places[place + ROOM] - backs * spacings[spacing]
            spare -= (top - first - backs) * spacings[spacing + 1]
            if spare >= least or not spacings[spacing + 3]:
                break
            spacing += 3
        for at in range(first, top):
            cards[at + _STEPS] = spacings[spacing + 1 - (cards[at] >> 6)]
        if spare < least:
            length = least
            if not opened:
                _squeeze(cards, first, top, head, least - spare)
        elif spare < length:
            length = spare
        cards[top + _STEPS] = length - 2
        seamless = spacings[spacing + 1] < 8
        for at in range(first, top + 1):
            card = cards[at] | look
            step = cards[at + _STEPS]
            theme = _PLAIN
            if card & _FACE_DOWN:
                theme = _BACK
            elif at >= head:
                theme = places[place + THEME]
            if at == head or at == top and head > top:
                places[place + HEAD] = along
            if not step:
                continue
            left = x
            down = y
            w = width
            h = height
            if fan == RIGHT:
                left += along
                if step < width - 2:
                    card |= _SIDEWAYS
                    w = step + 2
            else:
                down += along
                h = step + 2
                if at - top:
                    card |= _COVERED
                if look & _MONO and (step == 1 or seamless and step > 2):
                    card |= _SEAMLESS
            # This is `add`, written out: calling it for every card would cost a millisecond.
            if left + w > 0 and down + h > 0 and left < scene[_WIDTH] and down < scene[_HEIGHT]:
                item = scene[_END]
                scene[item] = left + _BIAS
                scene[item + _Y] = down + _BIAS
                scene[item + _W] = w
                scene[item + _H] = h
                scene[item + _LOOK] = theme << 8 | _CARD
                scene[item + _DATA] = card
                scene[_END] = item + _ITEM
            along += step
        length = along + 2
    places[place + TAIL] = length
    return places[place + Y] + (height if fan == RIGHT else length)


@micropython.viper
def add_piles(
    cards: ptr8,
    places: ptr16,
    count: int,
    scene: object,
    spacings: object,
    left: int,
    top: int,
    width: int,
    look: int,
    opened: int,
) -> int:
    """Add `count` piles from a game's snapshot, scrolled to `left` and `top`.

    The pile numbered `opened` is never squeezed past reading, and lies over its neighbours.
    Returns how far down the piles reach.
    """
    bottom = 0
    for turn in range(2 if opened >= 0 else 1):
        first = 1
        for pile in range(count):
            place = pile * PLACE
            if int(pile == opened) == turn:
                x = places[place + X] - left
                y = places[place + Y] - top
                reach = int(
                    _pile(cards, places, place, first, scene, spacings, x, y, width, look, turn)
                )
                if reach > bottom:
                    bottom = reach
            first += cards[first - 1] + 1
    return bottom
