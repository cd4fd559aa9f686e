"""The weights, shortcuts and symmetries that the PC has found to suit a variant."""

from micropython import const

from pocket52.native import search
from pocket52.native.rules import fields
from pocket52.solitaire.position import Position
from pocket52.solitaire.variant import ADVICE, WEIGHTS, Variant

# After the kernel's own weights come the charges for each card in a kind of pile.
IN_STOCK = const(search.CHARGES)
IN_WASTE = const(IN_STOCK + 1)
IN_CELL = const(IN_WASTE + 1)
IN_RESERVE = const(IN_CELL + 1)
IN_COLUMN = const(IN_RESERVE + 1)
PATIENCE = const(IN_COLUMN + 1)  # how long an attempt may go without progress

# A beam's weights have the same places, as far as the charges. Its kernel's own follow.
BEAM_OWN = const(PATIENCE)
BEAM_ADDS = const(BEAM_OWN + search.BEAM_END - search.DELAY)  # tactics to add
BEAM_DROPS = const(BEAM_ADDS + 1)  # tactics to leave out, halved to fit a byte
# A game may have dives in place of beams, and then these follow the charges.
DIVE_SLACK = const(BEAM_OWN)
DIVE_PATIENCE = const(DIVE_SLACK + 1)
BEAM_AFTER = const(-1)  # of both: thousands of positions that go to best-first attempts first
# In a hint's weights, these follow the charges.
EAGERNESS = const(PATIENCE)  # out of 256: how much it will give up for a step that lasts
WANDERS = const(EAGERNESS + 1)  # see `native/search/lookahead.py`
# Then four for `solitaire.sampling`. The first is 0 in a game that has none.
SAMPLING = const(WANDERS + 1)  # what it has time for, in sixteenths of the lookahead's positions
PLAY_OUT = const(SAMPLING + 1)  # the positions for one try at a sample, in sixteens
DOUBT = const(PLAY_OUT + 1)  # the square of the z-score that overrules the lookahead, in sixteenths
PROPOSES = const(DOUBT + 1)  # 1 if the other ways come from the solver, and not from single moves

# A variant's ADVICE, by byte.
_STYLE = const(0)
_SURE = const(1)  # shortcuts that cannot lose a win
_LIKELY = const(2)  # and those that cannot unless a card has to come back from a foundation
_FORESIGHT = const(3)  # more, for a search that knows every card
PROOF_AFTER = const(4)  # thousands of positions before a depth-first proof; 0 for never
PROOF_LASTS = const(5)  # and thousands that it may take
LIKENESS = const(6)  # from here on: which piles may change places, as `search/describe.py` reads it

# Styles of game.
CELLS = const(0)
KLONDIKE = const(1)
THIEVES = const(2)
SPIDER = const(3)
SCORPION = const(4)
YUKON = const(5)
ROWS = const(6)
CASTLE = const(7)
FANS = const(8)
PLAIN = const(9)
REMOVAL = const(10)
GAPS = const(11)
HEAPS = const(12)
ROTATING = const(13)
GOLF = const(14)
PARKING = const(15)


def style(variant: Variant) -> int:
    return variant.parts[ADVICE][_STYLE]


def weights(variant: Variant) -> "list[int]":
    return list(variant.parts[WEIGHTS])


def shortcuts(game: Position) -> int:
    """The kernel's tactics that cannot lose a win under these rules."""
    allowed = game.variant.parts[ADVICE][_SURE]
    if game.size(fields.STOCK_PILE) + game.size(fields.WASTE_PILE) > search.NODE_MOVE_MASK:
        allowed &= ~search.ANY_STOCK_CARD  # A node could not say how far to turn it.
    return allowed if game.power_moves else allowed | search.NO_POWER_MOVES


def foresight(variant: Variant) -> int:
    """Further such tactics, for a search that knows every card."""
    return variant.parts[ADVICE][_FORESIGHT] << search.FORESIGHT_SHIFT


def haste(variant: Variant, allowed: int) -> int:
    """The tactics that a search adds when it need not prove anything."""
    likely = variant.parts[ADVICE][_LIKELY]
    hasty = 0 if allowed & search.ANY_STOCK_CARD else search.HASTY
    return hasty | likely | search.NO_RETURNS if likely else hasty
