"""The hints' planner for games that build as Klondike does, and the layout of its memory.

The planner lists the *lines*, the short ways to turn up one more card. It then deals the unseen
cards at random (determinization), plays each line out to the end on that sample, and repeats.
The line that wins most often is the hint, with some favour to short ones and to tall columns.

That takes tens of thousands of moves, so it plays a simpler form of the game than the engine does.
Two cards of one rank and colour are *twins*, and together a *pair*. It does not matter which twin a
card lies on, since a run can always change over. So a position is little more than how many of each
pair are uncovered, and no move ever needs to be reversed.

Kernels see the memory as `mem`, by byte, and as `words`.
"""

from micropython import const

from pocket52.cards import CARD_CODES, KING

MOST_COLUMNS = const(10)
TWIN_SUIT = const(3)  # XORed with a card, it gives the twin

# By card.
TWINS = const(0)  # the number of its pair
BUILT_ON = const(TWINS + CARD_CODES)  # the pair that it can lie on, or SPACE
WHERE = const(BUILT_ON + CARD_CODES)  # one of the following; a King's successor is AWAY too
AWAY = const(0)  # face down in a column, or home
IN_RUN = const(1)
IN_STOCK = const(2)  # or in the waste
HEADS = const(3)  # plus a column: the first face-up card there

SPACE = const(2 * KING + 2)  # Empty columns count as one more pair.
NO_PAIR = const(SPACE + 1)
OPEN = const(WHERE + CARD_CODES + 4)  # by pair: how many are uncovered
LEVEL = const(OPEN + NO_PAIR + 1)  # by suit: how many are home
COLUMNS = const(LEVEL + 4)  # how many there are
TURN = const(COLUMNS + 1)  # cards at a time
FACE_DOWNS = const(TURN + 1)  # in all the columns
STOCK_SIZE = const(FACE_DOWNS + 1)  # the waste included
WASTE_SIZE = const(STOCK_SIZE + 1)
FIRST_PASS = const(WASTE_SIZE + 1)  # some of the stock has yet to be seen
UNKNOWNS = const(FIRST_PASS + 1)  # how many cards are unseen
HEIGHT = const(UNKNOWNS + 1)  # by column: its face-down cards and its head
STOCK = const(HEIGHT + MOST_COLUMNS)  # the cards, in the order in which they come up
COLUMN = const(STOCK + CARD_CODES)  # each column's, from the bottom to its head
COLUMN_BYTES = const(CARD_CODES)

# From here on, by word.
KEY = const((COLUMN + MOST_COLUMNS * COLUMN_BYTES) // 4 + 1)  # a Zobrist hash, by sums
DICE = const(KEY + 1)  # the state of the random numbers
WORK = const(DICE + 1)  # moves played so far
ROUNDS = const(WORK + 1)  # samples played out so far
LINES = const(ROUNDS + 1)  # how many are still in the running
UNKNOWN = const(LINES + 1)  # the byte that holds each unseen card
SALTS = const(UNKNOWN + CARD_CODES)  # by card: for leaving its first place, and then for going home

# A line is a way to turn up one more card.
LINE = const(SALTS + 2 * CARD_CODES)
LINE_MARKS = const(0)  # its score so far, over all the samples
LINE_KEY = const(1)
LINE_LENGTH = const(2)
LINE_WORTH = const(3)  # by which its marks are multiplied
LINE_MOVES = const(4)
MOST_LINE_MOVES = const(21)
LINE_WORDS = const(LINE_MOVES + MOST_LINE_MOVES)
MOST_LINES = const(14)

# Moves that wait to be tried, and those on the way to the position, each with a key after it.
STACK = const(LINE + MOST_LINES * LINE_WORDS + 1)  # after the first position's key
STACK_END = const(STACK + 800)
MOST_BRANCHES = const(128)  # more than the moves of any position
# A transposition table: the keys of positions that have been played out, plus 1 if they were won.
KNOWN = const(STACK_END + 2 * MOST_BRANCHES)
KNOWN_BITS = const(11)
WORDS = const(KNOWN + (1 << KNOWN_BITS))

# A move is a card, and all that the search needs to unmake it.
CARD_MASK = const(63)
FROM_SHIFT = const(6)  # its WHERE
PLACE_SHIFT = const(12)  # in the stock
WASTE_SHIFT = const(18)  # the WASTE_SIZE before it
GOES_HOME = const(1 << 24)
FORCED = const(1 << 25)  # It cannot lose a win, so no other is tried.
PLAYED = const(1 << 26)

# A move that gains nothing by itself must be followed up, or it could as well have waited. What
# may follow is a mask: any move that covers the pair in the low bits, and those of these kinds.
PAIR_MASK = const(31)
THEN_HOME = const(32)
THEN_STOCK = const(64)
THEN_ANY = const(128)
