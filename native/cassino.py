"""Cassino's search: a bounded play generator, playouts of the deal, and the exact last deal.

Everything works on one array of words, `m`. Side 0 is the player who is choosing.

An *item* is a hand card or a table pile: its value, three flags for builds, and its *haul*. A haul
counts cards, spades, points and a rough worth in separate bit fields, so that hauls simply add.
A *play* is two words: a mask of table items, then the hand slot, the value built and a rating.
"""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr32

_VALUE = const(15)
BUILD = const(16)
MULTIPLE = const(32)
OWNER_SHIFT = const(6)
HAUL_SHIFT = const(7)
_SPADES_SHIFT = const(6)
_POINTS_SHIFT = const(10)
_WORTH_SHIFT = const(13)
_ITEM_WORTH_SHIFT = const(HAUL_SHIFT + _WORTH_SHIFT)
# Worth is in fourteenths of a point: what a card does for the two majorities, or scores.
CARD_HAUL = const(1 | 3 << _WORTH_SHIFT)
SPADE_HAUL = const(1 << _SPADES_SHIFT | 2 << _WORTH_SHIFT)
_POINT_WORTH = const(14)
POINT_HAUL = const(1 << _POINTS_SHIFT | _POINT_WORTH << _WORTH_SHIFT)

_SLOT = const(3)
BUILT_SHIFT = const(2)
RATING_SHIFT = const(6)
_PAR = const(512)  # added to ratings, so that 0 can mean "already searched"

POINT = const(64)  # one point, in margins
EVEN = const(4096)  # the margin of a level hand
_INFINITY = const(2 * EVEN)

# The words of `m`. The busiest come first, where one Thumb instruction reaches them.
# What the caller sets:
TOP = const(0)  # the highest rank that has a number
SWEEP = const(1)  # points for a sweep
WIDTH = const(2)  # most plays to list for one card and value
STEPS = const(3)  # most steps to spend on finding them
WORK = const(4)  # counts up, in units of about 50 Thumb instructions
CUT = const(5)  # set when WIDTH, STEPS or lack of room has dropped a play
DOUBT = const(6)  # four times the lead in cards that is worth 2 of the 3 points; 0 at the end
STOP = const(7)  # playouts end when this many plays are left
_LOOSE = const(8)
# The position:
SIDE = const(9)
COUNT = const(10)
LEFT = const(11)  # plays left in the deal
LAST = const(12)  # who captured last; 2 for nobody
TAKEN = const(13)  # a haul for each side
SWEEPS = const(15)
HANDS = const(17)  # four slots for each side; 0 once played
TABLE = const(25)
TABLE_SIZE = const(30)
_POSITION_SIZE = const(TABLE + TABLE_SIZE - SIDE)
# Playouts:
SEED = const(55)
WORLDS = const(56)  # worlds finished
NEXT = const(57)  # the candidate to play out next, or the depth of the exact search
CANDIDATES = const(58)
OTHER_HOLDS = const(59)
MUST_HOLD = const(60)  # a bit for each rank that side 1 is known to hold
UNSEEN_COUNT = const(61)
BEST = const(62)  # the exact search's best play so far, in two words
_TWICE = const(64)
UNSEEN = const(65)  # items
ODDS = const(UNSEEN + 44)  # for each rank, in 256ths, how readily side 1 is dealt it
MOST_CANDIDATES = const(16)
TOTALS = const(ODDS + 14)  # each candidate's margins, summed over the finished worlds
_MARGINS = const(TOTALS + MOST_CANDIDATES)
_BUILD_AT = const(_MARGINS + MOST_CANDIDATES)  # by value, a build's bit in masks
_TRAIL = const(_BUILD_AT + 14)  # the stack of `_gather`
# A frame for each depth: a copy of the position, then the exact search's state there.
_FRAMES = const(_TRAIL + TABLE_SIZE)
_END = const(_POSITION_SIZE)
_ALPHA = const(_END + 1)
_BETA = const(_END + 2)
_TRYING = const(_END + 3)
_START = const(_END + 4)
_FRAME_SIZE = const(_END + 5)
PLAYS = const(_FRAMES + 8 * _FRAME_SIZE)
# Past _ROOM each card and value gets one play: at most 2 x (36 + 21 + 10 + 3) in a whole deal.
_ROOM = const(PLAYS + 2 * 240)
SIZE = const(_ROOM + 2 * 140)


@micropython.viper
def _gather(m: ptr32, out: int, head: int, base: int, value: int, need: int) -> int:
    """List plays that use the items in `base` and loose groups of `value`, fullest first.

    `need` is what the first group lacks, which is less than `value` if the played card is in it.
    """
    first = out
    free = m[_LOOSE]
    count = m[COUNT]
    steps = m[STEPS]
    top = _TRAIL
    i = 0
    # Groups are found in the order of their first cards, so that none is tried in two orders.
    lead = 0
    while True:
        steps -= 1
        if i < count:
            if steps < 0:
                m[CUT] = 1
                i = count
            elif free >> i & 1 and m[TABLE + i] & _VALUE <= need:
                m[top] = i | lead << 8
                top += 1
                free ^= 1 << i
                if need == value:
                    lead = i + 1
                need -= m[TABLE + i] & _VALUE
                if need == 0:
                    need = value
                    i = lead
                    continue
            i += 1
            continue
        mask = base | m[_LOOSE] ^ free
        if need == value and mask:
            i = first
            while i < out and m[i] != mask:
                i += 2
                steps -= 1
            if i == out:
                if out > first and (out >= _ROOM or out - first >= 2 * m[WIDTH]):
                    m[CUT] = 1
                    break
                m[out] = mask
                m[out + 1] = head
                out += 2
        if top == _TRAIL:
            break
        top -= 1
        i = m[top] & 255
        lead = m[top] >> 8
        free |= 1 << i
        if need == value:
            need = 0
        need += m[TABLE + i] & _VALUE
        i += 1
    m[WORK] += m[STEPS] - steps + 10
    return out


@micropython.viper
def generate(m: ptr32, out: int) -> int:
    """List the plays of the side to move, from word `out`. Returns where they end."""
    loose = 0
    # These have a bit for each value.
    sums = 1
    built = 0
    single = 0
    owned = 0
    held = 0
    twice = 0
    count = m[COUNT]
    for i in range(count):
        item = m[TABLE + i]
        value = item & _VALUE
        if item & BUILD:
            m[_BUILD_AT + value] = 1 << i
            built |= 1 << value
            if not item & MULTIPLE:
                single |= 1 << value
            if item >> OWNER_SHIFT & 1 == m[SIDE]:
                owned |= 1 << value
        elif value <= m[TOP]:
            loose |= 1 << i
            sums |= sums << value & 0x3FFF
    m[_LOOSE] = loose
    hand = HANDS + 4 * m[SIDE]
    for slot in range(4):
        bit = 1 << (m[hand + slot] & _VALUE)
        twice |= held & bit
        held |= bit
    m[_TWICE] = twice
    held &= (2 << m[TOP]) - 1
    for slot in range(4):
        rank = m[hand + slot] & _VALUE
        if not rank:
            continue
        if not owned:
            m[out] = 0
            m[out + 1] = slot
            out += 2
        if rank > m[TOP]:
            for i in range(count):
                if m[TABLE + i] & _VALUE == rank:
                    m[out] = 1 << i
                    m[out + 1] = slot
                    out += 2
            continue
        kept = held ^ 1 << rank | twice & held
        # The last card of an owned build's value has to take that build or raise it.
        bound = owned >> rank & (kept >> rank ^ 1) & 1
        if built >> rank & 1:
            out = int(_gather(m, out, slot, m[_BUILD_AT + rank], rank, rank))
        if sums >> rank & 1 and not bound:
            out = int(_gather(m, out, slot, 0, rank, rank))
        value = rank
        while kept >> value:
            if kept >> value & 1:
                head = slot | value << BUILT_SHIFT
                joined = m[_BUILD_AT + value] if built >> value & 1 else 0
                need = value - rank
                if single >> need & 1 and (need == rank or not bound):
                    out = int(_gather(m, out, head, joined | m[_BUILD_AT + need], value, value))
                if not need:
                    need = value
                if not bound and (sums >> need & 1 or joined and need == value):
                    out = int(_gather(m, out, head, joined, value, need))
            value += 1
    m[WORK] += 30 + 3 * count
    return out


@micropython.viper
def rate(m: ptr32, start: int, end: int, plain: int) -> int:
    """Rate each play by what its player can see, and return where the best one is.

    A `plain` rating puts captures before builds before trails, the richest of each first.
    """
    count = m[COUNT]
    side = m[SIDE]
    best = start
    for at in range(start, end, 2):
        mask = m[at]
        head = m[at + 1]
        card = m[HANDS + 4 * side + (head & _SLOT)]
        worth = card >> _ITEM_WORTH_SHIFT
        left = 0
        for i in range(count):
            item = m[TABLE + i]
            if not mask >> i & 1:
                left += item & _VALUE
            elif item & BUILD and item >> OWNER_SHIFT & 1 == side and not plain:
                worth += item >> _ITEM_WORTH_SHIFT + 2  # it is nearly in the bag already
            else:
                worth += item >> _ITEM_WORTH_SHIFT
        if not mask:
            rating = 0 - worth
            if card & _VALUE > m[TOP]:
                rating += 3
            if m[_TWICE] >> (card & _VALUE) & 1:
                rating += 5
            left += card & _VALUE
        elif head >> BUILT_SHIFT:
            rating = worth if plain else worth + (worth >> 1) + 3
            left += head >> BUILT_SHIFT
        else:
            rating = 2 * worth + plain * _PAR
            if not left:
                rating += 2 * _POINT_WORTH * m[SWEEP]
        if 0 < left and left <= m[TOP] and not plain:
            rating -= 8 * m[SWEEP]  # one card could sweep what is left
        m[at + 1] = head | rating + _PAR << RATING_SHIFT
        if m[at + 1] >> RATING_SHIFT > m[best + 1] >> RATING_SHIFT:
            best = at
    m[WORK] += 6 + (end - start >> 1) * (count + 3)
    return best


@micropython.viper
def _play(m: ptr32, at: int) -> int:
    mask = m[at]
    side = m[SIDE]
    slot = HANDS + 4 * side + (m[at + 1] & _SLOT)
    value = m[at + 1] >> BUILT_SHIFT & _VALUE
    card = m[slot]
    m[slot] = 0
    haul = card >> HAUL_SHIFT
    total = card & _VALUE
    count = 0
    for i in range(m[COUNT]):
        item = m[TABLE + i]
        if mask >> i & 1:
            haul += item >> HAUL_SHIFT
            total += item & _VALUE | item & MULTIPLE
        else:
            m[TABLE + count] = item
            count += 1
    if mask and not value:
        m[TAKEN + side] += haul
        m[LAST] = side
        if not count:
            m[SWEEPS + side] += m[SWEEP]
    else:
        if value:
            card = haul << HAUL_SHIFT | side << OWNER_SHIFT | BUILD | value
            if total > value:
                card |= MULTIPLE
        m[TABLE + count] = card
        count += 1
    m[COUNT] = count
    m[SIDE] = 1 - side
    m[LEFT] -= 1
    m[WORK] += 10 + count
    return 0


@micropython.viper
def _majority(prize: int, lead: int, doubt: int) -> int:
    """What a lead is worth: an S-curve from -prize to prize, and a step when there is no doubt."""
    if not lead:
        return 0
    size = lead if lead > 0 else 0 - lead
    return prize * lead * (size + doubt) // (size * (size + doubt) + doubt * doubt)


@micropython.viper
def _margin(m: ptr32) -> int:
    """Side 0's lead in this hand's points: exact once the hand is over, else an estimate."""
    doubt = m[DOUBT]
    loose = 0
    total = 0
    for i in range(m[COUNT]):
        item = m[TABLE + i]
        total += item & _VALUE
        if item & BUILD:
            m[TAKEN + (item >> OWNER_SHIFT & 1)] += item >> HAUL_SHIFT
        else:
            loose += item >> HAUL_SHIFT
    margin = EVEN
    if doubt:
        # Whoever moves next gets the first try at what is left.
        edge = loose >> _WORTH_SHIFT
        if not m[LEFT] and total and (total <= m[TOP] or m[COUNT] == 1):
            edge += 16 * m[SWEEP]
        margin += edge * (1 - 2 * m[SIDE])
    elif m[LAST] < 2:
        m[TAKEN + m[LAST]] += loose
    ours = m[TAKEN]
    theirs = m[TAKEN + 1]
    lead = (ours >> _POINTS_SHIFT & 7) - (theirs >> _POINTS_SHIFT & 7)
    margin += POINT * (lead + m[SWEEPS] - m[SWEEPS + 1])
    margin += int(_majority(3 * POINT, 4 * ((ours & 63) - (theirs & 63)), doubt))
    lead = (ours >> _SPADES_SHIFT & 15) - (theirs >> _SPADES_SHIFT & 15)
    margin += int(_majority(POINT, 11 * lead, doubt))
    m[WORK] += 12 + m[COUNT]
    return margin


@micropython.viper
def _copy(m: ptr32, source: int, target: int) -> int:
    """Copy a position."""
    size = TABLE - SIDE + m[source + COUNT - SIDE]
    for i in range(size):
        m[target + i] = m[source + i]
    m[WORK] += 5 + (size >> 1)
    return 0


@micropython.viper
def _deal_other_hand(m: ptr32) -> int:
    """Draw side 1's hand from the unseen cards, moving each card drawn to the front of them."""
    must = m[MUST_HOLD]
    seed = m[SEED]
    dealt = 0
    while dealt < m[OTHER_HOLDS]:
        seed = seed * 1664525 + 1013904223 & 0x3FFFFFFF
        at = UNSEEN + dealt + ((seed >> 16) * (m[UNSEEN_COUNT] - dealt) >> 14)
        card = m[at]
        rank = card & _VALUE
        if must >> rank & 1 or not must and seed >> 8 & 255 < m[ODDS + rank]:
            must &= 0x3FFF ^ 1 << rank
            m[at] = m[UNSEEN + dealt]
            m[UNSEEN + dealt] = card
            m[HANDS + 4 + dealt] = card
            dealt += 1
        m[WORK] += 2
    m[SEED] = seed
    return 0


@micropython.viper
def play_out(m: ptr32, worlds: int, work: int) -> int:
    """Try each candidate, the first plays in PLAYS, in one sampled world after another.

    Both sides go on with their best-rated play, so neither uses the other's cards. Pauses once
    WORLDS reaches `worlds` or WORK reaches `work`.
    """
    start = PLAYS + 2 * MOST_CANDIDATES
    while m[WORLDS] < worlds and m[WORK] < work:
        candidate = m[NEXT]
        if not candidate:
            _deal_other_hand(m)
            _copy(m, SIDE, _FRAMES)
        _play(m, PLAYS + 2 * candidate)
        while m[LEFT] > m[STOP]:
            _play(m, rate(m, start, generate(m, start), 0))
        m[_MARGINS + candidate] = int(_margin(m))
        _copy(m, _FRAMES, SIDE)
        candidate += 1
        if candidate == m[CANDIDATES]:
            while candidate:
                candidate -= 1
                m[TOTALS + candidate] += m[_MARGINS + candidate]
            m[WORLDS] += 1
        m[NEXT] = candidate
    return 0


@micropython.viper
def solve(m: ptr32, work: int) -> int:
    """Search the position to the end of the deal with alpha-beta, starting when NEXT is 0.

    Returns 0 on pausing at `work`, and at last the margin of the play that it leaves in BEST.
    """
    depth = m[NEXT]
    while m[WORK] < work:
        # The position is new, and `depth` plays deep. Margins are for the side to move.
        frame = _FRAMES + depth * _FRAME_SIZE
        above = frame - _FRAME_SIZE
        margin = 0
        if m[LEFT]:
            start = m[above + _END] if depth else PLAYS
            m[frame + _START] = start
            m[frame + _END] = int(generate(m, start))
            rate(m, start, m[frame + _END], 0)
            m[frame + _ALPHA] = _INFINITY - m[above + _BETA] if depth else 0
            m[frame + _BETA] = _INFINITY - m[above + _ALPHA] if depth else _INFINITY
            _copy(m, SIDE, frame)
        else:
            margin = int(_margin(m))
            if m[SIDE] == 0:
                margin = _INFINITY - margin
            depth -= 1
            frame = above
        while True:
            if margin > m[frame + _ALPHA]:
                m[frame + _ALPHA] = margin
                if not depth:
                    m[BEST] = m[m[frame + _TRYING]]
                    m[BEST + 1] = m[m[frame + _TRYING] + 1]
            rating = 0
            best = 0
            if m[frame + _ALPHA] < m[frame + _BETA]:
                for at in range(m[frame + _START], m[frame + _END], 2):
                    if m[at + 1] >> RATING_SHIFT > rating:
                        rating = m[at + 1] >> RATING_SHIFT
                        best = at
            m[WORK] += 4 + (m[frame + _END] - m[frame + _START] >> 2)
            if best:
                break
            if not depth:
                _copy(m, frame, SIDE)
                m[NEXT] = 0
                return m[frame + _ALPHA]
            margin = _INFINITY - m[frame + _ALPHA]
            depth -= 1
            frame -= _FRAME_SIZE
        m[frame + _TRYING] = best
        m[best + 1] &= (1 << RATING_SHIFT) - 1
        _copy(m, frame, SIDE)
        _play(m, best)
        depth += 1
    m[NEXT] = depth
    return 0
