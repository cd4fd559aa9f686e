"""The solver's inner loop: a best-first search over the engine's own table and move generator.

`t` is a table of `rules.py`, and `s` the search's memory, in words: the variables below, then the
queue, a hash table, a cache of positions and the nodes. A node is five words. It keeps only its key
and the move from its parent, so its position is replayed from the nearest cached ancestor:

    key, more key, parent << 7 | source, next in hash chain << 7 | count, link << 7 | target

The link chains the waiting nodes of one score. Once a node is expanded, it holds the node's depth.
"""

import micropython
from micropython import const

from pocket52.native.rules import generate, play, won

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr32

# The table's layout. Constants are inlined only within a module; a test keeps these equal.
_SEED = const(4)
_REDEALS = const(8)
_BASE = const(9)
_DRAW = const(10)
_STARTS = const(11)
_ENDS = const(12)
_PILES = const(256)
_FOUNDATIONS = const(259)
_DISCARDS = const(260)
_TABLEAU = const(261)
_ROWS = const(264)
_RUN = const(280)
_KIND = const(288)
_RELATION = const(344)
_LABEL = const(400)
_WANTS = const(212)
_COLUMN = const(56)
_BUILD = const(268)
_HAND = const(848)
_MOST_MOVES = const(320)
_STOCK = const(1)
_WASTE = const(2)
_CELL = const(4)
_RESERVE = const(8)
_FOUNDATION = const(16)
_COLUMN_KIND = const(64)
_FROM = const(20)
_PART = const(1 << 28)
_DOWN = const(64)
_FACE = const(63)
_DEAL = const(1)
_ONE_CARD = const(0x100)
_FROM_WASTE = const(0x10000)
_BASE_LABEL = const(15)
_PRUNE = const(2)
_PRUNE_COLUMNS = const(4)
_SINGLE = const(8)

# What a position's score charges for, in the order of `tactics.WEIGHTS`.
WEIGHTS = const(0)
_BLOCKER = const(0)  # a card above one that must go home sooner
_SUIT_BLOCKER = const(1)  # the same, within a suit
_BREAK = const(2)  # a card that does not continue a run
_BLOCKER_GAP = const(3)  # for each four ranks between a blocker and the card it blocks
_MISFIT = const(4)  # a card that could not even be built where it lies
_HIDDEN = const(5)
_BURYING = const(6)  # a card above one that is next, or next but one, to go home
_OCCUPIED = const(7)  # a column that is not empty
_UNROOTED = const(8)  # a column that does not start with the highest rank
_CRAMPED = const(9)  # halved for each empty cell or column
_REDEALT = const(10)
_STEP = const(11)  # for each four moves made
_BURYING_BREAK = const(12)

_LOWEST = const(13)  # four words each, by suit
_NEXT = const(17)
_LEVEL = const(21)

POSITIONS = const(26)  # moves played, replays included
IMPROVED = const(27)  # POSITIONS when the best score last fell
BEST = const(28)  # the node with the best score, or the one before the win
BEST_SCORE = const(29)
LOSSY = const(30)  # a line of play was left out, in haste or for want of room
FIRST = const(31)  # the queue is empty outside these buckets
_LAST = const(32)
_FREE = const(33)
_SCALE = const(34)
NOISE = const(35)  # the most that chance adds to a score, in the queue only
WINNING_MOVE = const(36)
TACTICS = const(37)

# Set by `solver.py`, in this order.
SETUP = const(38)
BUCKETS = const(38)
_HASH = const(39)
_HASH_MASK = const(40)
_CACHE = const(41)
_CACHE_MASK = const(42)
_LENGTH = const(43)  # of a position, in words
_ROOT = const(44)
_END = const(45)
_COPIES = const(46)  # four bits a suit
_HIGHEST = const(47)
_ALL_REDEALS = const(48)
_KEY = const(49)  # two words

ORDER = const(52)  # by card: how soon it can go home
PER_CARD = const(108)  # by pile: what each card there is charged
SALT = const(164)  # by pile: equal for piles that may be swapped; bits 8 up while dealing lasts
_SCORES = const(220)  # 64 pairs of a pile's hash and its score
QUEUE = const(348)  # by score, the first waiting node
NODE = const(5)

# Tactics: shortcuts that `tactics.py` allows where they cannot lose a win.
SAFE = const(1)  # play home a card that nothing can be built on any more
SAFE_EARLY = const(2)  # or whose builders could all go home themselves
SAFE_BASE = const(4)  # even the first card of a foundation
WHOLE_RUNS = const(8)  # split a run only to send the card beneath home
ANY_STOCK_CARD = const(16)  # turning to a card and playing it is one move
ORDERED = const(32)  # the order of columns matters while there is more to deal
NO_DEAL = const(64)
SINGLE = const(128)  # power moves are off
# The one tactic that can lose a win: move no card twice running, and after parking one in a cell,
# park the next only from the same column.
HASTY = const(256)

RUNNING = const(0)
WON = const(1)
EXHAUSTED = const(2)
LOST_TRACK = const(3)  # no node is left, but some were passed over

_MASK = const(0x3FFFFFFF)
_LOW = const(127)


@micropython.viper
def safe_move(t: ptr8, s: ptr32) -> int:
    """A move home that cannot lose a win, or 0."""
    w = ptr32(t)
    tactics = s[TACTICS]
    home = t[_FOUNDATIONS]
    base = t[_BASE] if t[_LABEL + home] == _BASE_LABEL else 1
    if not base:
        return 0
    # A suit's level is the size of its shortest foundation, times 256, plus that pile.
    s[_LEVEL] = s[_LEVEL + 1] = s[_LEVEL + 2] = s[_LEVEL + 3] = 13 << 8
    missing = s[_COPIES]
    empty = 0
    pile = t[_DISCARDS]
    while pile - home:
        pile -= 1
        start = t[pile + _STARTS]
        level = t[pile + _ENDS] - start
        if level:
            suit = t[start] & 3
            missing -= 1 << (suit << 2)
            level = level << 8 | pile
            if level < s[suit + _LEVEL]:
                s[suit + _LEVEL] = level
        else:
            empty = pile
    suit = _LEVEL
    while missing:
        if missing & 15:
            s[suit] = empty
        missing >>= 4
        suit += 1

    pile = t[_PILES]
    stop = 1 if t[_ROWS] > 1 and t[_KIND + 1] == _WASTE else 0
    while pile - 1 - stop:
        pile -= 1
        if pile + 1 == t[_DISCARDS]:
            pile = home
            continue
        end = t[pile + _ENDS]
        card = t[end - 1]
        level = s[(card & 3) + _LEVEL]
        rank = (level >> 8) + base
        if rank - (card >> 2) and rank - 13 - (card >> 2):
            continue
        rank -= base
        if end == t[pile + _STARTS] or not card or rank == 13 or not (rank or tactics & SAFE_BASE):
            continue
        builders = w[card + _BUILD]
        behind = 0  # 1: some builders are not home. 2: nor could they all go there at once.
        for suit in range(4):
            lag = rank - (s[suit + _LEVEL] >> 8)
            if builders >> suit & 1:
                if lag > 0:
                    behind |= 1 if lag == 1 else 3
            elif lag > 2:
                behind |= 2
        if not behind & 1 or (behind == 1 and tactics & SAFE_EARLY):
            return pile << 16 | _ONE_CARD | level & 255
    return 0


@micropython.viper
def _turn_to(t: ptr8, size: int) -> int:
    """Turn the stock, round and round, until the waste holds `size` cards."""
    start = t[_STARTS]
    split = t[_ENDS]
    end = t[_ENDS + 1]
    hand = _HAND
    at = split
    while at - end:
        t[hand] = t[at]
        hand += 1
        at += 1
    while split - start:
        split -= 1
        t[hand] = t[split]
        hand += 1
    split = end - size
    t[_ENDS] = split
    while start - split:
        hand -= 1
        t[start] = t[hand] | _DOWN
        start += 1
    while end - split:
        end -= 1
        hand -= 1
        t[end] = t[hand] & _FACE
    return 0


@micropython.viper
def _advance(t: ptr8, s: ptr32, move: int) -> int:
    """Play a node's move and the safe moves after it, and return how many that makes.

    With ANY_STOCK_CARD, a waste move's count is the size to turn the waste to.
    """
    source = move >> 16
    if source == 1 and s[TACTICS] & ANY_STOCK_CARD:
        _turn_to(t, move >> 8 & 255)
        move = move & 255 | _FROM_WASTE | _ONE_CARD
    stock = t[_ENDS]
    play(t, move)
    played = 1
    if not s[TACTICS] & SAFE:
        return 1
    if source > 1 and stock == t[_ENDS] and t[(move & 255) + _KIND] - _FOUNDATION:
        # Only the card just uncovered can have become safe, and it seldom even fits.
        card = t[t[source + _ENDS] - 1]
        pile = t[_FOUNDATIONS] + _ENDS
        end = t[_DISCARDS] + _ENDS
        while end - pile and card - t[t[pile] - 1] - 4:
            pile += 1
        if pile == end and card >> 3 and (card >> 2) - t[_BASE]:
            return 1
    while True:
        move = int(safe_move(t, s))
        if not move:
            return played
        play(t, move)
        played += 1
    return 0


@micropython.viper
def _pile_score(t: ptr8, s: ptr32, pile: int) -> int:
    """What the order of a pile's cards is charged."""
    w = ptr32(t)
    at = t[pile + _STARTS]
    end = t[pile + _ENDS]
    column = t[pile + _KIND] & _COLUMN_KIND
    run = t[_RUN] * _COLUMN + _WANTS
    total = 0
    under = 0
    broken = s[_BREAK]
    if column:
        total = s[_OCCUPIED]
        if (t[at] >> 2 & 15) - s[_HIGHEST]:
            total += s[_UNROOTED]
    lowest = s[_LOWEST] = s[_LOWEST + 1] = s[_LOWEST + 2] = s[_LOWEST + 3] = _LOW
    while at - end:
        card = t[at]
        at += 1
        if card & _DOWN:
            total += s[_HIDDEN]
            card &= _FACE
        suit = card & 3
        need = 16 << (card >> 2)
        if under:
            both = 1 << suit | need
            if (w[under + run] & both) - both:
                total += broken
                if (w[under + _BUILD] & both) - both:
                    total += s[_MISFIT]
        if s[suit + _NEXT] & need:
            total += (end - at) * s[_BURYING]
            broken += s[_BURYING_BREAK]
        order = s[card + ORDER]
        if order > s[suit + _LOWEST]:
            total += s[_SUIT_BLOCKER]
        else:
            s[suit + _LOWEST] = order
        if order > lowest:
            total += ((order - lowest) * s[_BLOCKER_GAP] >> 2) + s[_BLOCKER]
        else:
            lowest = order
        if column:
            under = card
    return total


@micropython.viper
def _judge(t: ptr8, at: int, s: ptr32) -> int:
    """Score the position, and leave its 60-bit key in `_KEY`. `at` only claims a register.

    The key is a sum over the piles, so it is the same if like piles change places.
    """
    w = ptr32(t)
    mask = _MASK
    factor = 0x2F0B4C47
    one = t[_REDEALS] << 8 | t[_BASE] << 1 | t[_DRAW]
    two = w[_SEED >> 2] & mask
    salt = 8 if t[_ENDS] - t[_STARTS] or t[_REDEALS] else 0
    total = (s[_ALL_REDEALS] - t[_REDEALS]) * s[_REDEALT]
    cramped = s[_CRAMPED] << 2

    # Only a foundation's size, and what it takes next, can matter.
    s[_NEXT] = s[_NEXT + 1] = s[_NEXT + 2] = s[_NEXT + 3] = 0
    pile = t[_FOUNDATIONS]
    while pile - t[_DISCARDS]:
        at = t[pile + _ENDS]
        size = at - t[pile + _STARTS]
        if size:
            at = t[at - 1]
            want = w[t[pile + _RELATION] * _COLUMN + _WANTS + at]
            s[(at & 3) + _NEXT] |= want << 1 | want
            a = (((s[pile + SALT] & 255) << 8 | size) * factor + want) * factor & mask
            one += a >> 15 ^ a
            two += a * a
        else:
            at = t[pile + _LABEL]
            want = 16 << (t[_BASE] if at == _BASE_LABEL else at) | 15
        if (want + 1 & 15) == 0:
            for at in range(_NEXT, _NEXT + 4):
                s[at] |= want
        pile += 1
    homes = one

    pile = t[_PILES]
    while pile:
        if not pile - t[_TABLEAU]:
            pile = t[_FOUNDATIONS]
        pile -= 1
        at = t[pile + _STARTS]
        end = t[pile + _ENDS]
        kind = t[pile + _KIND]
        if not end - at:
            if kind & (_CELL | _COLUMN_KIND):
                cramped >>= 1
            continue
        total += (end - at) * s[pile + PER_CARD]
        a = ((s[pile + SALT] >> salt & 255) + 1) * factor
        if kind & (_STOCK | _WASTE):
            if s[TACTICS] & ANY_STOCK_CARD:
                # The other piles imply its cards. Where it is cut matters only between turns.
                if pile and t[_ENDS] - t[_STARTS] and (end - at) % t[_ROWS]:
                    one += (end - at) * factor
                continue
            if not pile and not s[_ALL_REDEALS]:
                a += end - at << 8
                at = end - 1
        while at - end:
            a = (t[at] + a) * factor
            two += a * a
            at += 1
        a &= mask
        a = (a >> 15 ^ a) * factor & mask
        one += a >> 13 ^ a
        if kind & (_RESERVE | _COLUMN_KIND) or (kind & _WASTE and not t[_REDEALS]):
            # Most piles were scored a moment ago, in a position much like this one.
            a = a + homes & mask
            at = (a >> 12 & 126) + _SCORES
            if s[at] - a:
                s[at] = a
                s[at + 1] = int(_pile_score(t, s, pile))
            total += s[at + 1]
    s[_KEY] = one & mask
    s[_KEY + 1] = two & mask
    return total + cramped


@micropython.viper
def _copy(at: int, s: ptr32, t: ptr8, slot: int, save: int) -> int:
    """Copy `at` words of position to the cache as node `save`'s, or back."""
    w = ptr32(t)
    if save:
        s[slot] = save
        while at:
            s[at + slot] = w[at]
            at -= 1
    else:
        while at:
            w[at] = s[at + slot]
            at -= 1
    return 0


@micropython.viper
def node_move(s: ptr32, node: int) -> int:
    return (s[node + 2] & _LOW) << 16 | (s[node + 3] & _LOW) << 8 | s[node + 4] & _LOW


@micropython.viper
def _recall(t: ptr8, s: ptr32, node: int) -> int:
    """Put the node's position on the table and in the cache, and return its slot there."""
    stride = s[_LENGTH] + 1
    root_slot = (s[_CACHE_MASK] + 1) * stride + s[_CACHE]
    loaded = 0
    while True:
        child = 0
        at = node
        slot = (s[_CACHE_MASK] & at) * stride + s[_CACHE]
        while s[slot] - at:
            if at == s[_ROOT]:
                slot = root_slot
                break
            child = at
            at = s[at + 2] >> 7
            slot = (s[_CACHE_MASK] & at) * stride + s[_CACHE]
        if not loaded:
            _copy(s[_LENGTH], s, t, slot, 0)
            loaded = 1
        if not child:
            return slot
        s[POSITIONS] += int(_advance(t, s, int(node_move(s, child))))
        _copy(s[_LENGTH], s, t, (s[_CACHE_MASK] & child) * stride + s[_CACHE], child)
    return 0


@micropython.viper
def _moves(t: ptr8, s: ptr32, out: ptr32, previous: int) -> int:
    """The generator's moves, less those that the tactics rule out, and with any stock card's."""
    w = ptr32(t)
    tactics = s[TACTICS]
    mode = _PRUNE | _PRUNE_COLUMNS
    if tactics & ORDERED and (t[_ENDS] - t[_STARTS] or t[_REDEALS]):
        mode = _PRUNE
        tactics &= ~WHOLE_RUNS
    if tactics & SINGLE:
        mode |= _SINGLE
    count = int(generate(t, mode, out, 0))
    kept = 0
    for i in range(count):
        move = out[i]
        source = move >> 16
        target = move & 255
        kind = t[target + _KIND]
        if tactics & HASTY and kind & (_CELL | _COLUMN_KIND):
            if not (move >> 8) - ((previous & 255) << 8 | previous >> 8 & 255):
                continue
            if t[(previous & 255) + _KIND] == _CELL and source - (previous >> 16):
                if t[target + _ENDS] == t[target + _STARTS]:
                    continue
        if move == _DEAL:
            if tactics & (NO_DEAL | ANY_STOCK_CARD):
                continue
        elif source == 1 and tactics & ANY_STOCK_CARD:
            continue
        elif tactics & WHOLE_RUNS and t[source + _KIND] & kind & _COLUMN_KIND:
            head = t[source + _ENDS] - (move >> 8 & 255)
            under = t[head - 1]
            need = 16 << (t[head] >> 2) | 1 << (t[head] & 3)
            if head != t[source + _STARTS] and under < _DOWN:
                if w[under + _BUILD] & need == need:
                    need = 16 << (under >> 2) | 1 << (under & 3)
                    pile = t[_FOUNDATIONS]
                    while pile < t[_DISCARDS] and w[pile + _WANTS] & need != need:
                        pile += 1
                    if pile == t[_DISCARDS]:
                        continue
        out[kept] = move
        kept += 1

    if tactics & ANY_STOCK_CARD:
        wanted = w[_WANTS]
        turn = t[_ROWS]
        waste = t[_ENDS + 1] - t[_ENDS]
        total = t[_ENDS + 1] - t[_STARTS]
        # Backwards round the ring from the waste's top, so that the nearest card is tried first.
        size = waste
        for _ in range(total):
            size = size - 1 if size > 1 else total
            card = t[t[_ENDS] + size - 1 if size <= waste else t[_ENDS] + waste - size] & _FACE
            need = 16 << (card >> 2) | 1 << (card & 3) | (_WASTE << _FROM | _PART)
            if (wanted & need) - need:
                continue
            if size % turn and size != total and (size < waste or (size - waste) % turn):
                continue
            pile = _WANTS + 1
            while kept < _MOST_MOVES:
                pile += 1
                while (w[pile] & need) - need:
                    pile += 1
                if pile - _WANTS == t[_PILES]:
                    break
                out[kept] = size << 8 | pile - _WANTS | _FROM_WASTE
                kept += 1
    if count == _MOST_MOVES or kept == _MOST_MOVES:
        s[LOSSY] = 1
    return kept


@micropython.viper
def start(t: ptr8, s: ptr32) -> int:
    """Begin a search from the table's position, forgetting any earlier one."""
    root = s[_ROOT]
    for at in range(_SCORES, root + NODE):
        s[at] = 0
    _copy(s[_LENGTH], s, t, root - s[_LENGTH] - 1, root)
    s[BEST_SCORE] = int(_judge(t, 0, s))
    s[root] = key = s[_KEY]
    s[root + 1] = s[_KEY + 1]
    s[(s[_HASH_MASK] & key) + s[_HASH]] = root << 7
    s[QUEUE] = s[BEST] = root
    s[FIRST] = s[_LAST] = 0
    s[LOSSY] = s[TACTICS] & HASTY
    s[_FREE] = root + NODE
    s[IMPROVED] = s[POSITIONS]
    s[_SCALE] = (s[BUCKETS] * 3 << 10) // (s[BEST_SCORE] + 64)
    return 0


@micropython.viper
def _evict(s: ptr32, bucket: int) -> int:
    """Free the worst waiting node for one in `bucket`, and return it; 0 if that is no better."""
    s[LOSSY] = 1
    last = s[_LAST]
    while last > bucket and not s[last + QUEUE]:
        last -= 1
        s[_LAST] = last
    if last <= bucket:
        return 0
    node = s[last + QUEUE]
    s[last + QUEUE] = s[node + 4] >> 7
    at = (s[_CACHE_MASK] & node) * (s[_LENGTH] + 1) + s[_CACHE]
    if s[at] == node:
        s[at] = 0
    at = (s[node] & s[_HASH_MASK]) + s[_HASH]
    while (s[at] >> 7) - node:
        at = (s[at] >> 7) + 3
    s[at] = s[node + 3] & ~_LOW | s[at] & _LOW
    return node


@micropython.viper
def _expand(t: ptr8, s: ptr32, out: ptr32) -> int:
    """Try every move from the best waiting node."""
    bucket = s[FIRST]
    while not s[bucket + QUEUE]:
        bucket += 1
        if bucket == s[BUCKETS]:
            return LOST_TRACK if s[LOSSY] else EXHAUSTED
    s[FIRST] = bucket
    parent = s[bucket + QUEUE]
    s[bucket + QUEUE] = s[parent + 4] >> 7
    depth = 1 if parent == s[_ROOT] else (s[(s[parent + 2] >> 7) + 4] >> 7) + 1
    s[parent + 4] = depth << 7 | s[parent + 4] & _LOW
    slot = int(_recall(t, s, parent))

    for i in range(int(_moves(t, s, out, int(node_move(s, parent))))):
        move = out[i]
        if i:
            _copy(s[_LENGTH], s, t, slot, 0)
        s[POSITIONS] += int(_advance(t, s, move))
        value = (depth * s[_STEP] >> 2) + int(_judge(t, 0, s))
        key = s[_KEY]
        chain = (s[_HASH_MASK] & key) + s[_HASH]
        node = s[chain] >> 7
        while node and (s[node] - key or s[node + 1] - s[_KEY + 1]):
            node = s[node + 3] >> 7
        if node:
            continue

        if int(won(t)):
            s[BEST] = parent
            s[WINNING_MOVE] = move
            return WON
        bucket = (((key >> 20) * s[NOISE] >> 10) + value) * s[_SCALE] >> 12
        if bucket >= s[BUCKETS]:
            bucket = s[BUCKETS] - 1
        node = s[_FREE]
        if node + NODE <= s[_END]:
            s[_FREE] = node + NODE
        else:
            node = int(_evict(s, bucket))
            if not node:
                continue
        s[node] = key
        s[node + 1] = s[_KEY + 1]
        s[node + 2] = parent << 7 | move >> 16
        s[node + 3] = s[chain] | move >> 8 & _LOW
        s[chain] = node << 7
        s[node + 4] = s[bucket + QUEUE] << 7 | move & _LOW
        s[bucket + QUEUE] = node
        if bucket <= s[FIRST]:
            s[FIRST] = bucket
            # It may well be expanded next, and saving it is cheaper than replaying it.
            at = (s[_CACHE_MASK] & node) * (s[_LENGTH] + 1) + s[_CACHE]
            if at - slot:
                _copy(s[_LENGTH], s, t, at, node)
        if bucket > s[_LAST]:
            s[_LAST] = bucket
        if value < s[BEST_SCORE]:
            s[BEST_SCORE] = value
            s[BEST] = node
            s[IMPROVED] = s[POSITIONS]
    return RUNNING


@micropython.viper
def run(t: ptr8, s: ptr32, out: ptr32, pause: int) -> int:
    """Search until POSITIONS reaches `pause`, or there is an answer."""
    while s[POSITIONS] < pause:
        state = int(_expand(t, s, out))
        if state:
            return state
    return RUNNING
