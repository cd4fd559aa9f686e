"""Where everything lies in a solitaire's state, and what its numbers mean.

A `state` is a single bytearray, built by `solitaire.expander`; kernels call it `words` when they
read it 32 bits at a time. It begins with the position, which is all that a move changes for good,
so copying that saves a game. The rest describes the variant.

    clock, seed, redeals, base, draw | where each pile starts | the cards, pile after pile

The piles lie end to end with no gaps, so a pile's cards are those from `state[STARTS + pile]` up to
`state[ENDS + pile]`, bottom first, and one subtraction counts the cards in a whole range of piles.
A *tail* is one or more top cards of a pile, and its *head* is the deepest of them.

Saves hold positions and log entries as they are laid out here, so those two must never change.
"""

from micropython import const

# The position.
CLOCK_WORD = const(0)
SEED = const(4)  # of the next reshuffle
SEED_WORD = const(SEED // 4)
REDEALS = const(8)  # how many are left, or UNLIMITED
BASE = const(9)  # the rank that the foundations start from, once it is chosen
DRAW = const(10)  # 1 while the one draw is still to be had
STARTS = const(11)  # by pile: where in the state its bottom card is
ENDS = const(STARTS + 1)  # each pile ends where the next starts
MOST_PILES = const(55)
MOST_CARDS = const(156)
UNLIMITED = const(255)

# The kinds of pile, in the order in which the piles are numbered.
STOCK = const(1)
WASTE = const(2)
CELL = const(4)
RESERVE = const(8)
FOUNDATION = const(16)
DISCARD = const(32)
COLUMN = const(64)

STOCK_PILE = const(0)
WASTE_PILE = const(1)  # in a game that has one
STOCK_START = const(STARTS + STOCK_PILE)
STOCK_END = const(ENDS + STOCK_PILE)
WASTE_START = const(STARTS + WASTE_PILE)
WASTE_END = const(ENDS + WASTE_PILE)

# The variant.
PILES = const(256)  # how many there are
FIRST_CELL = const(257)  # of a kind that the game lacks: where it would be
FIRST_RESERVE = const(258)
FIRST_FOUNDATION = const(259)
FIRST_DISCARD = const(260)
FIRST_COLUMN = const(261)
FIRST_TAKER = const(262)  # the first pile that a card may be moved to
KEEPERS = const(263)  # the kinds of pile that no card leaves
COPIES = const(264)  # of each card
PACK_SUITS = const(265)  # a bit for each suit in the pack
STYLE = const(266)  # what may leave a column
RUN_RELATION = const(267)  # what holds a run together
SORTED_RELATION = const(268)  # what counts as in order
BUILDS = const(269)  # whether a card may be needed to build others on
COLLECTING = const(270)  # which cards can safely be sent home
GOAL = const(271)  # won when the piles from here up to GOAL_END hold GOAL_CARDS
GOAL_END = const(272)
GOAL_CARDS = const(273)
ARRANGEMENT = const(274)  # and lie in this way, unless it is 0
TO_DO = const(275)  # the cards that progress is a share of
MEASURE = const(276)  # of progress
ROWS = const(277)  # the stock deals this many cards to each pile from ONTO up to ONTO_END
ONTO = const(278)
ONTO_END = const(279)
AUTO_TURN = const(280)  # an empty waste takes cards from the stock
GUARDED = const(281)  # the stock deals no row while there is a space
REDEAL_WAY = const(282)
FILL = const(283)  # empty piles from here up to FILL_END take a card from FEED, or NEXT_FEED
FILL_END = const(284)
FEED = const(285)
NEXT_FEED = const(286)
RESERVE_FIRST = const(287)  # a space takes no waste card while a reserve has cards

# Properties that few games have.
HEAPED = const(288)  # cards reach the foundations other than by their own rule
PLACES_DIFFER = const(289)  # spaces that take the same cards are still not alike
LEAVING = const(290)  # what goes to the foundation when one card is put on another
WASTE_PAIR = const(291)  # how the waste's top two go, if they are a pair
UNCOVERS = const(292)  # a card turns up once nothing covers it
CLOSES = const(293)  # when the columns close up
GRID = const(294)  # columns in a row
FOLLOW = const(295)  # the relation by which a gap takes what follows its left neighbour
NEAR = const(296)  # no move spans more piles than this, unless it is 0
BLIND = const(297)  # piles from here up to BLIND_END do not turn their top card up
BLIND_END = const(298)
RECYCLES_TABLEAU = const(299)  # the columns go back to the stock with the waste
VETOES = const(300)  # whether `veto` has anything to say. It reads the rest:
REACH_BACK = const(301)  # a bit for each distance by which a card may move back
TOUCHING = const(302)  # a card moves only to a place in the grid that touches its own
MATCH = const(303)  # it must share the suit or the rank of the card that it goes on
WAIT = const(304)  # piles from here up to WAIT_END take nothing until the stock is dealt
WAIT_END = const(305)
ALIGNED = const(306)  # until then, piles from here up to ALIGNED_END have a foundation each
ALIGNED_END = const(307)
NEEDS = const(308)  # what else a card needs to go home
LAST_BUT_ONE_PILE = const(309)
LAST_PILE = const(310)
BASE_FROM = const(311)  # the first move sends a card home from these kinds of pile
SHUTTLE = const(312)  # a card goes under the column of its rank, whose top card comes next

# Left by `generate`.
STYLE_NOW = const(313)  # STYLE, or what its mode left of it
LONGEST = const(314)  # how many cards of the last source could be lifted
LIMIT = const(315)  # the longest power move onto a card
WANTED = const(PILES // 4 - 4)  # a word for each suit: the wants that take its colour, joined

# Rows of a byte for each pile.
ROW = const(MOST_PILES + 1)
KIND = const(316)
RELATION = const(KIND + ROW)  # what goes on its top card; 0 for nothing
LABEL = const(RELATION + ROW)  # the rank that it takes when empty
MOST = const(LABEL + ROW)  # cards that it may hold, or UNLIMITED
COVER = const(MOST + ROW)  # it is free once the piles from COVER up to COVER_END are empty
COVER_END = const(COVER + ROW)
REFILL = const(COVER_END + ROW)  # cards that a redeal gives it
UNSEEN = const(REFILL + ROW)  # its bottom cards that have never been in view; kept by `replay`

# Rows of a mask for each pile, by word.
SPACE = const((UNSEEN + ROW) // 4)  # what it wants when empty, ranks aside
WANTS = const(SPACE + ROW)  # left by `generate`: what it wants now
HAND = const(4 * WANTS)  # scratch space, such as for cards in transit, borrows those bytes
# Then the relations, from number 1. Each is a row of what every card wants on top of it.
RELATIONS = const(WANTS)
BUILD_RELATION = const(1)  # the tableau's
BUILD = const(RELATIONS + BUILD_RELATION * ROW)

# Which card goes where is a matter of masks. A pile's `want` has a bit for each suit, rank and kind
# of source that it accepts: a black Nine in Klondike wants both red suits and the rank 8. A tail's
# `need` has the bits of its own head and source, and it fits if `want & need == need`.
SUIT_BITS = const(15)  # a suit's bit is 1 << suit
RANK_BIT = const(16)  # a rank's is RANK_BIT << rank
RANK_BITS = const((RANK_BIT << 14) - (RANK_BIT << 1))
FROM_SHIFT = const(20)  # a source's is its kind << FROM_SHIFT
MANY = const(1 << 27)  # more than one card
PART = const(1 << 28)  # anything but a whole suit from King to Ace

# Labels, besides the ranks.
ANY_RANK = const(0)
CLOSED = const(14)
BASE_RANK = const(15)
BELOW_BASE = const(16)

# Styles.
LIFT_ONE = const(0)
LIFT_RUN = const(1)
LIFT_ANY = const(2)
LIFT_ONE_OR_ALL = const(3)
LIFT_POWER = const(4)

# Ways to redeal. From RESHUFFLE on, a player cannot foresee the outcome.
RECYCLE = const(0)
REGATHER = const(1)
ROTATE = const(2)
RESHUFFLE = const(3)
RESETTLE = const(4)

# COLLECTING. The last two may be combined; with none, a card is safe once nothing needs it.
ALWAYS_SAFE = const(1)
NEVER_SAFE = const(2)
ONLY_FIRST = const(4)  # no card but a foundation's first
ONE_BUILDER = const(8)  # the card that could be built on it can follow it home

# ARRANGEMENT.
WIN_SUITS = const(1)
WIN_ROWS = const(2)
WIN_FACE_UP = const(3)

# MEASURE.
BY_ORDER = const(0)
BY_HOME = const(1)
BY_CAPTURED = const(2)
BY_CLEARED = const(3)
BY_SETTLED = const(4)
BY_FACES = const(5)

# LEAVING.
PAIR = const(1)
PAIR_UNDER = const(2)  # the card that was lifted goes first
CAPTURE = const(3)

# WASTE_PAIR.
PAIR_UNASKED = const(1)
PAIR_BY_MOVE = const(2)

# CLOSES, which may be combined.
AFTER_MOVES = const(1)
BY_STOCK = const(2)

# NEEDS.
NEEDS_HIGHER = const(1)
NEEDS_ABOVE = const(2)
NEEDS_COLOURS = const(3)
NEEDS_ONE_WAY = const(4)  # no veto: `generate` narrows what the foundations want

# Vetoes; 0 is none.
WRONG_DISTANCE = const(1)
NO_MATCH = const(2)
STOCK_FIRST = const(3)
WRONG_COLUMN = const(4)
WRONG_COLOUR = const(5)
LAST_BUT_ONE = const(6)
LAST_CARD = const(7)
NEVER_DEALS = const(8)
SPACE_FIRST = const(9)
NO_MORE_DEALS = const(10)
NO_WASTE = const(11)
NO_CHANGE = const(12)
BASE_FIRST = const(13)
NOT_TOUCHING = const(14)
NONE_HIGHER = const(15)
NOT_ABOVE = const(16)
WRONG_RANK = const(17)
NO_ROOM = const(18)
STARTS_A_PILE = const(19)
NOTHING_TO_CLOSE = const(20)

# Modes of `generate`, which may be combined.
EVERY_MOVE = const(0)
HOME = const(1)  # only moves to foundations
PRUNE = const(2)  # one of several like spaces, and no whole pile to a like space; columns aside
PRUNE_COLUMNS = const(4)  # the same for columns
USEFUL = const(PRUNE | PRUNE_COLUMNS)
SINGLE = const(8)  # power moves are off
SOURCE = const(16)  # only moves from the source of `only`
EXACT = const(32)  # only the move `only`
SKIPPED_SHIFT = const(8)  # above this, kinds of pile whose cards are not to be moved
MOST_MOVES = const(320)  # that it lists

# `unsorted` returns two counts in one.
PAIRS_SHIFT = const(8)
UNSORTED_MASK = const((1 << PAIRS_SHIFT) - 1)

# A log entry: the place of the moved tail's head among all the cards, or LOGGED_DEAL; then, in two
# bytes, low first, the target pile and above it the seconds taken.
ENTRY_BYTES = const(3)
LOGGED_DEAL = const(255)
SECONDS_SHIFT = const(6)
LOGGED_TARGET_MASK = const((1 << SECONDS_SHIFT) - 1)
