"""Fills the tables in a search's memory that follow from the game and from the weights."""

import micropython
from micropython import const

from pocket52.cards import ACE, CARD_CODES, KING, RANK_SHIFT
from pocket52.native import search
from pocket52.native.rules import fields

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr32

_SHARED_SALT = const(64)  # more than any pile's number


@micropython.viper
def describe(state: ptr8, mem: ptr32, places: ptr8, likeness: ptr8, length: int) -> int:
    """`places` has the order in which ranks go home, counting from the foundations' start.

    `likeness` says whether piles of a kind may change places, and then lists those that may not.
    """
    base = state[fields.BASE] if state[fields.BASE] else ACE
    mem[search.HIGHEST] = base - 1 if base > ACE else KING
    mem[search.ALL_REDEALS] = state[fields.REDEALS]
    for card in range(CARD_CODES):
        above = (card >> RANK_SHIFT) - base
        place = places[above if above >= 0 else above + KING]
        mem[search.ORDER + card] = place if card >> RANK_SHIFT else KING
    # Piles that may swap places share a salt, and so hash to the same key.
    first = 0  # of this kind
    for pile in range(state[fields.PILES]):
        kind = state[fields.KIND + pile]
        if kind != state[fields.KIND + first]:
            first = pile
        dealt = _SHARED_SALT + first if likeness[0] else pile
        for at in range(1, length):
            if likeness[at] == pile:
                dealt = pile
        ordered = mem[search.TACTICS] & search.ORDERED and kind & (fields.RESERVE | fields.COLUMN)
        mem[search.SALT + pile] = (pile if ordered else dealt) << search.DEALING_SALT_SHIFT | dealt
    return 0


@micropython.viper
def share_out_charges(state: ptr8, mem: ptr32) -> int:
    """Fill PER_CARD from the charges for each kind of pile."""
    for pile in range(state[fields.PILES]):
        kind = state[fields.KIND + pile]
        charge = mem[search.COLUMN_CHARGE] if kind == fields.COLUMN else 0
        if kind == fields.WASTE and state[fields.REDEALS] == fields.UNLIMITED:
            kind = fields.STOCK  # Turning an endless stock gains and loses nothing.
        if kind <= fields.RESERVE:
            charge = mem[search.CHARGES + (kind >> 1) - (kind >> 3)]  # 1, 2, 4, 8 make 0 to 3
        mem[search.PER_CARD + pile] = charge
    return 0
