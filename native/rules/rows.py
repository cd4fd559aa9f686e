"""Games in which each gap in a grid takes the card that follows its left neighbour."""

import micropython
from micropython import const

from pocket52.cards import FACE_MASK, RANK_SHIFT, SUIT_MASK
from pocket52.native.rules import fields
from pocket52.native.rules.fields import ENDS, STARTS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr32


@micropython.viper
def _followers(state: ptr8, pile: int) -> int:
    """The mask of what may lie to the right of a place."""
    if state[ENDS + pile] == state[STARTS + pile]:
        return fields.SUIT_BITS
    card = state[state[ENDS + pile] - 1] & FACE_MASK
    return ptr32(state)[fields.RELATIONS + state[fields.FOLLOW] * fields.ROW + card]


@micropython.viper
def find_gap_wants(state: ptr8, words: ptr32) -> int:
    """Amend WANTS, which takes every gap to start a row, and return their union."""
    wanted = 0
    for pile in range(state[fields.FIRST_COLUMN], state[fields.PILES]):
        if words[fields.WANTS + pile] and (pile - state[fields.FIRST_COLUMN]) % state[fields.GRID]:
            words[fields.WANTS + pile] = int(_followers(state, pile - 1))
        wanted |= words[fields.WANTS + pile]
    return wanted


@micropython.viper
def _follows(state: ptr8, pile: int, starts_row: int) -> int:
    """Whether the place has one card, which could have been moved there."""
    if state[ENDS + pile] - state[STARTS + pile] != 1:
        return 0
    card = state[state[STARTS + pile]]
    if starts_row:
        label = state[fields.LABEL + pile]
        return 1 if label == fields.ANY_RANK or label == card >> RANK_SHIFT else 0
    need = fields.RANK_BIT << (card >> RANK_SHIFT) | 1 << (card & SUIT_MASK)
    return 1 if int(_followers(state, pile - 1)) & need == need else 0


@micropython.viper
def settled_in_row(state: ptr8, first: int) -> int:
    """How many cards are in order from the row's first place. Its last is for the gap."""
    count = 0
    while count < state[fields.GRID] - 1 and _follows(state, first + count, 0 if count else 1):
        count += 1
    return count


@micropython.viper
def settled(state: ptr8) -> int:
    count = 0
    first = state[fields.FIRST_COLUMN]
    while first < state[fields.PILES]:
        count += int(settled_in_row(state, first))
        first += state[fields.GRID]
    return count


@micropython.viper
def misfits(state: ptr8) -> int:
    """How many places hold no card that follows its neighbour."""
    count = 0
    for pile in range(state[fields.FIRST_COLUMN], state[fields.PILES]):
        column = (pile - state[fields.FIRST_COLUMN]) % state[fields.GRID]
        count += 1 - int(_follows(state, pile, 0 if column else 1))
    return count
