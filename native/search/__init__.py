"""The solitaires' searches, and where everything lies in their memory, `mem`, by word.

The solver has `best_first`, `beam` and `depth_first`, which `attempt` runs, and the hints add
`lookahead`. All take their moves from `moves`, and get a position's score and its hash key from
`score`. They run in slices, and keep all that they need between slices in `mem`, which
`solitaire.tree` lays out. The variables below come first. For best first, a bucket queue, a
transposition table, a cache of positions and the nodes follow. The others use the same space in
their own ways.
"""

from micropython import const

from pocket52.cards import CARD_CODES, SUIT_MASK
from pocket52.native.rules import fields

# The weights: what a position's score charges for.
BLOCKER = const(0)  # a card above one that must go home sooner
SUIT_BLOCKER = const(1)  # the same, within a suit
BREAK = const(2)  # a card that does not continue a run; with no columns, a parked card's wait
BLOCKER_GAP = const(3)  # for each four ranks between a blocker and the card it blocks
MISFIT = const(4)  # a card that could not even be built where it lies
HIDDEN = const(5)  # a face-down card
BURYING = const(6)  # a card above one that is next, or next but one, to go home
OCCUPIED = const(7)  # a column that is not empty
UNROOTED = const(8)  # a column that does not start with the highest rank
CRAMPED = const(9)  # halved for each empty cell or column
REDEALT = const(10)  # a redeal that has been used
STEP = const(11)  # for each four moves made
BURYING_BREAK = const(12)  # added to BREAK for each card beneath that BURYING counts
HIGH_BREAK = const(13)  # and for each four cards that must go home before the one that breaks it
HEAP = const(14)  # how many sixteenths of those charges a waste or a reserve pays
WEIGHTS_END = const(15)
# Until a search starts, the charges for a card in the stock, the waste, a cell, a reserve and a
# column follow.
CHARGES = const(WEIGHTS_END)
COLUMN_CHARGE = const(CHARGES + 4)

# Four words each, by suit.
LOWEST = const(15)  # the least ORDER so far in the pile being scored
NEXT_HOME = const(19)  # a mask of the ranks that are next, or next but one, to go home
LEVEL = const(23)  # the size of the shortest foundation << LEVEL_SHIFT, and which pile that is
LEVEL_SHIFT = const(8)

# How the search stands.
POSITIONS = const(27)  # moves played, replays included
IMPROVED = const(28)  # POSITIONS when the best score last fell
BEST = const(29)  # the node with the best score, or the one before the win
BEST_SCORE = const(30)
LOSSY = const(31)  # a line of play was left out, in haste or for want of room
FIRST_BUCKET = const(32)  # the queue is empty outside these two
LAST_BUCKET = const(33)
FREE = const(34)  # the first node not yet used
SCALE = const(35)  # buckets to a unit of score, << SCALE_SHIFT; 0 to look breadth first
SCALE_SHIFT = const(12)
WINNING_MOVE = const(36)
KEY_A = const(37)  # the two halves of the key of the position last judged
KEY_B = const(38)
DOWNWARD = const(39)  # and the suits whose ORDER is reversed there

# Set by `solitaire.tree`.
TACTICS = const(40)
NOISE = const(41)  # the most that chance adds to a score, in the queue only
BUCKETS = const(42)  # how many the queue has
HASH = const(43)  # where the transposition table is: the first node of each chain
HASH_MASK = const(44)
CACHE = const(45)  # where the cache is. A slot is a node and then its position; the root's is last
CACHE_MASK = const(46)
LENGTH = const(47)  # of a position, in words, less its clock
ROOT = const(48)  # the first node
END = const(49)  # of the nodes
SUIT_PILES = const(50)  # for each suit, in SUIT_PILES_BITS, how many foundations it needs
SUIT_PILES_BITS = const(4)
HIGHEST = const(51)  # the last rank to go home
ALL_REDEALS = const(52)  # how many were left when the search began

ORDER = const(53)  # by card: how many must go home before it
PER_CARD = const(ORDER + CARD_CODES)  # by pile: what each card there is charged
SALT = const(PER_CARD + fields.ROW)  # by pile: a byte that is equal for piles that may be swapped
DEALING_SALT_SHIFT = const(8)  # and another, for as long as there is more to deal
SCORES = const(SALT + fields.ROW)  # pairs of a pile's hash and its score
SCORE_SLOTS = const(64)
QUEUE = const(SCORES + 2 * SCORE_SLOTS)  # by bucket, the first waiting node

# A node holds no cards: its position is replayed from the nearest ancestor in the cache. A node is
# known by the index of its first word. Each of its last three words has such an index above
# NODE_SHIFT, and below that one field of the move that leads to it: the source, count or target.
NODE_KEY_A = const(0)
NODE_KEY_B = const(1)
NODE_PARENT = const(2)  # above the source
NODE_CHAIN = const(3)  # the next with the same hash, above the count
NODE_LINK = const(4)  # the next in its bucket, or once it is expanded its depth; above the target
NODE_WORDS = const(5)
NODE_SHIFT = const(7)
NODE_MOVE_MASK = const((1 << NODE_SHIFT) - 1)
MOST_WORDS = const(1 << 30 - NODE_SHIFT)

# A beam has other things in the place of the queue and the nodes. First, more weights:
DELAY = const(QUEUE)  # turns that a line sits out, for each four cards taken from the stock
MOST_ALIKE = const(QUEUE + 1)  # lines that may have the same score, less one
CHOICE = const(QUEUE + 2)  # a credit, for each four moves that there were to choose from
TALL_HOME = const(QUEUE + 3)  # for each eight in the square of a foundation's size, plus NEUTRAL
TALL_COLUMN = const(QUEUE + 4)  # the same for a column
NEUTRAL = const(128)
SWEEPING = const(QUEUE + 5)  # for each eight pairs of a lone King and a lone card further on
BEAM_END = const(QUEUE + 6)  # of the lines. The trail of the steps that lead to them starts there
TRAIL_END = const(QUEUE + 7)
TAGS = const(QUEUE + 8)  # 16 bits each, from the keys of recent positions
TAG_COUNT = const(1024)
# A line of a beam is its last step and then its position, as in the cache. Three words come first.
MERIT = const(-1)  # the higher the better; 0 if there is no line here
MOVES_MADE = const(-2)
DUE = const(-3)  # the turn at which it goes on
LINE_WORDS = const(4)  # besides the position
BEAM = const(TAGS + TAG_COUNT // 2 + LINE_WORDS - 1)  # the first line
STEPS_TO_WIN = const(WINNING_MOVE)  # how many a beam has left at STEPS

# A depth-first search has no queue either. Its transposition table follows its nodes.
SLACK = const(QUEUE)  # how far a dive's score may rise from the lowest on its line; 0 in a proof
TABLE = const(QUEUE + 1)
TABLE_ROWS = const(QUEUE + 2)
STACK_TOP = const(QUEUE + 3)
STACK = const(QUEUE + 4)  # up to the cache: the moves left to try from the deepest nodes

# The lookahead has a Bloom filter for its transposition table. These come before its queue.
WANDERS = const(QUEUE)  # 0 or 1
FIRST_SCORE = const(QUEUE + 1)
FREED = const(QUEUE + 2)  # the first of a list of nodes that may be used again
LOOKAHEAD_QUEUE = const(QUEUE + 3)
WEIGHT_BUCKETS = const(24)  # how many the largest weight spans, and a line goes back if it wanders

# When an attempt is over, its steps take the queue's place, and shortening takes that of SCORES.
STEPS = const(QUEUE)
LINE_LENGTH = const(SCORES)
SHORTEN_AT = const(SCORES + 1)  # the move being looked at
SHORTEN_WORK = const(SCORES + 2)  # moves played in this slice
HERE = const(SCORES + 3)  # a slot, as in the cache, for the position before that move
REACHED = const(HERE + SCORE_SLOTS - 4)  # and one for where a shorter way leads

# Tactics: shortcuts that `solitaire.tactics` allows where they cannot lose a win.
SAFE = const(1)  # play home a card whose builders are home; see `rules/safety.py`
SAFE_EARLY = const(2)  # or whose builders could all go home themselves
SAFE_BASE = const(4)  # even the first card of a foundation
WHOLE_RUNS = const(8)  # split a run only to send the card beneath home
ANY_STOCK_CARD = const(16)  # turning to a card and playing it is one move
ORDERED = const(32)  # the order of columns matters while there is more to deal
NO_DEAL = const(64)
NO_POWER_MOVES = const(128)
DEADLOCKS = const(1024)  # Give up a position that is deadlocked. No card may be a blank.
PAIRING = const(2048)  # The same if cards lack partners; and a free King goes at once.
FORESIGHT_SHIFT = const(10)  # `solitaire.tactics` keeps those two in a byte of their own
# These three can lose a win, so a search that uses one proves nothing. HASTY moves no card twice
# running, and after parking one in a cell, parks the next only from the same column.
HASTY = const(256)
NO_RETURNS = const(512)  # Take no card back from a foundation.
# A dive's keys leave out the suits, except at home.
RANKS_ONLY_SHIFT = const(12)
RANKS_ONLY = const(SUIT_MASK << RANKS_ONLY_SHIFT)

# The methods of `run_attempt`.
BEST_FIRST = const(0)
BY_BEAM = const(1)
DEPTH_FIRST = const(2)

# What the searches and `shorten` return.
RUNNING = const(0)
WON = const(1)
EXHAUSTED = const(2)
LOST_TRACK = const(3)  # no node is left but some were passed over, or it has stalled
SHORTENED = const(4)
ILLEGAL = const(5)
