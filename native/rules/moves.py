"""The move generator, which serves the cursor, collecting, hints and the solver.

It first works out what each pile wants on top of it, as a mask (see `fields.py`), and for each
colour the union of those masks. Most tails fit nowhere, and one test of the union dismisses them.
"""

import micropython
from micropython import const

from pocket52.cards import (
    ACE,
    CLUBS,
    DIAMONDS,
    FACE_DOWN,
    FACE_MASK,
    HEARTS,
    KING,
    RANK_MASK,
    RANK_SHIFT,
    RED_SUITS,
    SPADES,
    SUIT_MASK,
)
from pocket52.native.rules import fields
from pocket52.native.rules.fields import ENDS, STARTS
from pocket52.native.rules.rows import find_gap_wants
from pocket52.native.rules.vetoes import stock_veto, veto
from pocket52.solitaire.moves import COUNT_SHIFT, DEAL, FIELD_MASK, SOURCE_SHIFT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr32

_ANY_MOVE = const(-1)
_UNROLLED = const(4)
_ANYTHING = const(0x3FFFFFFF)
_TOP_PAIR = const(fields.WASTE_PILE << SOURCE_SHIFT | 2 << COUNT_SHIFT)
_MOST_DOUBLINGS = const(8)  # enough to pass the longest run there can be


@micropython.viper
def mask_of(card: int) -> int:
    """The bits of a face-up card's rank and suit."""
    return fields.RANK_BIT << (card >> RANK_SHIFT & RANK_MASK) | 1 << (card & SUIT_MASK)


@micropython.viper
def label(state: ptr8, pile: int) -> int:
    """The rank that the pile takes when empty, or ANY_RANK, or CLOSED."""
    rank = state[fields.LABEL + pile]
    if rank < fields.BASE_RANK:
        return rank
    base = state[fields.BASE]
    if rank == fields.BASE_RANK or base == fields.ANY_RANK:
        return base
    return KING if base == ACE else base - 1


@micropython.viper
def is_covered(state: ptr8, pile: int) -> int:
    """How many cards lie on a pile that has a COVER."""
    end = state[STARTS + state[fields.COVER_END + pile]]
    return end - state[STARTS + state[fields.COVER + pile]]


@micropython.viper  # optimise: apart
def way_home(state: ptr8) -> int:
    """With NEEDS_ONE_WAY: the step round the ranks, which is 1 or 12; 0 until it is chosen."""
    for pile in range(state[fields.FIRST_FOUNDATION], state[fields.FIRST_DISCARD]):
        start = state[STARTS + pile]
        if state[ENDS + pile] - start > 1:
            return (KING + (state[start + 1] >> RANK_SHIFT) - (state[start] >> RANK_SHIFT)) % KING
    return 0


@micropython.viper  # optimise: apart
def _keep_one_way(state: ptr8, words: ptr32) -> int:
    """Once any foundation has gone up or down, each wants only the next rank that way."""
    step = int(way_home(state))
    for pile in range(state[fields.FIRST_FOUNDATION], state[fields.FIRST_DISCARD]):
        end = state[ENDS + pile]
        if step and end != state[STARTS + pile]:
            rank = ((state[end - 1] >> RANK_SHIFT) - ACE + step) % KING + ACE
            words[fields.WANTS + pile] &= ~fields.RANK_BITS | fields.RANK_BIT << rank
    return 0


@micropython.viper
def _find_wants(state: ptr8, words: ptr32, mode: int) -> int:
    """Work out WANTS, WANTED and LIMIT."""
    red = black = cells = spaces = 0
    space_want = space_kind = 0  # of the last empty pile
    first = state[fields.FIRST_FOUNDATION if mode & fields.HOME else fields.FIRST_TAKER]
    stop = state[fields.FIRST_DISCARD if mode & fields.HOME else fields.PILES]
    for pile in range(first, stop):
        kind = state[fields.KIND + pile]
        end = state[ENDS + pile]
        size = end - state[STARTS + pile]
        want = 0
        if size:
            relation = state[fields.RELATION + pile]
            if relation and size < state[fields.MOST + pile]:
                if not (state[fields.COVER + pile] and is_covered(state, pile)):
                    top = state[end - 1] & FACE_MASK
                    want = words[fields.RELATIONS + relation * fields.ROW + top]
        else:
            rank = int(label(state, pile))
            want = words[fields.SPACE + pile]
            want |= fields.RANK_BITS if rank == fields.ANY_RANK else fields.RANK_BIT << rank
            if kind == fields.CELL:
                cells += 1
            elif kind == fields.COLUMN:
                if rank == fields.ANY_RANK and spaces < _MOST_DOUBLINGS:
                    spaces += 1
                if state[fields.RESERVE_FIRST]:
                    reserves_end = state[STARTS + state[fields.FIRST_FOUNDATION]]
                    if reserves_end != state[STARTS + state[fields.FIRST_RESERVE]]:
                        want &= ~(fields.WASTE << fields.FROM_SHIFT)
            if want != space_want or kind != space_kind:
                space_want = want
                space_kind = kind
            elif mode & (fields.PRUNE_COLUMNS if kind == fields.COLUMN else fields.PRUNE):
                if not state[fields.PLACES_DIFFER]:
                    want = 0
        words[fields.WANTS + pile] = want
        if want & RED_SUITS:
            red |= want
        if want & fields.SUIT_BITS - RED_SUITS:
            black |= want
    words[fields.WANTS + stop] = _ANYTHING
    if state[fields.FOLLOW] and not mode & fields.HOME:
        red = black = int(find_gap_wants(state, words))
    words[fields.WANTED + CLUBS] = words[fields.WANTED + SPADES] = black
    words[fields.WANTED + DIAMONDS] = words[fields.WANTED + HEARTS] = red
    if state[fields.NEEDS] == fields.NEEDS_ONE_WAY:
        _keep_one_way(state, words)
    limit = (cells + 1) << spaces
    state[fields.LIMIT] = limit if limit < fields.UNLIMITED else fields.UNLIMITED
    return 0


@micropython.viper  # optimise: speed
def next_taker(words: ptr32, need: int, pile: int) -> int:
    """The first pile from this one on that wants a tail. The one after the last wants anything."""
    while True:
        for step in range(_UNROLLED):
            if words[fields.WANTS + pile + step] & need == need:
                return pile + step
        pile += _UNROLLED


@micropython.viper
def _add(out: ptr32, found: int, move: int, only: int) -> int:
    """List a move after the `found` others, and return how many there are then."""
    if (only == _ANY_MOVE or move == only) and found < fields.MOST_MOVES:
        out[found] = move
        return found + 1
    return found


@micropython.viper
def _may_go(state: ptr8, mode: int, source: int, count: int, target: int) -> int:
    """Whether a tail may go to a pile that wants it, as far as room and the vetoes allow."""
    most = state[fields.LIMIT]
    if state[ENDS + target] == state[STARTS + target]:
        if count > 1 and state[fields.LABEL + target] == fields.ANY_RANK:
            most >>= 1  # The space that it goes to cannot also help to move it.
        kind = state[fields.KIND + source]
        size = state[ENDS + source] - state[STARTS + source]
        if count == size and state[fields.KIND + target] == kind:
            if mode & (fields.PRUNE_COLUMNS if kind == fields.COLUMN else fields.PRUNE):
                same_label = state[fields.LABEL + target] == state[fields.LABEL + source]
                if same_label and not state[fields.PLACES_DIFFER]:
                    return 0
    if count > most and state[fields.STYLE_NOW] == fields.LIFT_POWER:
        return 0
    return 0 if state[fields.VETOES] and veto(state, source, count, target) else 1


@micropython.viper
def _add_places(
    state: ptr8, mode: int, tail: int, need: int, out: ptr32, found: int, only: int
) -> int:
    """List the moves of one tail, which is a move that lacks its target."""
    words = ptr32(state)
    source = tail >> SOURCE_SHIFT
    count = tail >> COUNT_SHIFT & FIELD_MASK
    first = state[fields.FIRST_DISCARD if count > 1 else fields.FIRST_TAKER]
    stop = state[fields.PILES]
    if mode & fields.HOME:
        first = state[fields.FIRST_FOUNDATION]
        stop = state[fields.FIRST_DISCARD]
    elif state[fields.NEAR]:
        if source - state[fields.NEAR] > first:
            first = source - state[fields.NEAR]
        if source + state[fields.NEAR] < stop:
            stop = source + state[fields.NEAR] + 1
    target = int(next_taker(words, need, first))
    while target < stop:
        if target != source and _may_go(state, mode, source, count, target):
            found = int(_add(out, found, tail | target, only))
        target = int(next_taker(words, need, target + 1))
    return found


@micropython.viper
def _add_tails(
    state: ptr8, words: ptr32, mode: int, source: int, out: ptr32, found: int, only: int
) -> int:
    """List the moves of each tail that can be lifted from a pile, the shortest first."""
    kind = state[fields.KIND + source]
    start = state[STARTS + source]
    head = state[ENDS + source]
    style = state[fields.STYLE_NOW]
    run = fields.RELATIONS + state[fields.RUN_RELATION] * fields.ROW
    deepest = start if kind == fields.COLUMN and style != fields.LIFT_ONE else head - 1
    in_order = 1
    count = above = 0  # `above` is the mask of the card that lies on this one
    while head > deepest:
        head -= 1
        card = state[head]
        if card & FACE_DOWN:
            break
        if words[run + card] & above != above:
            if style != fields.LIFT_ANY:
                break
            in_order = 0
        count += 1
        above = int(mask_of(card))
        need = above | kind << fields.FROM_SHIFT | fields.PART
        if count > 1:
            need |= fields.MANY
            if count == KING and in_order and card >> RANK_SHIFT == KING:
                need ^= fields.PART
            if style == fields.LIFT_ONE_OR_ALL and head != start:
                continue
        if words[fields.WANTED + (card & SUIT_MASK)] & need == need:
            tail = source << SOURCE_SHIFT | count << COUNT_SHIFT
            found = int(_add_places(state, mode, tail, need, out, found, only))
    state[fields.LONGEST] = count
    return found


@micropython.viper
def _add_draws(state: ptr8, source: int, out: ptr32, found: int, only: int) -> int:
    """List the draw of each buried card in a column."""
    size = state[ENDS + source] - state[STARTS + source]
    for depth in range(2, size + 1):
        found = int(_add(out, found, source << SOURCE_SHIFT | depth << COUNT_SHIFT | source, only))
    state[fields.LONGEST] = size
    return found


@micropython.viper
def waste_has_pair(state: ptr8) -> int:
    end = state[fields.WASTE_END]
    if end - state[fields.WASTE_START] < 2:
        return 0
    need = int(mask_of(state[end - 1] & FACE_MASK))
    return 1 if ptr32(state)[fields.BUILD + (state[end - 2] & FACE_MASK)] & need == need else 0


@micropython.viper
def generate(state: ptr8, mode: int, out: ptr32, only: int) -> int:
    """Write the legal moves that `mode` asks for to `out`, and return how many there are."""
    words = ptr32(state)
    style = state[fields.STYLE]
    if mode & fields.HOME or (mode & fields.SINGLE and style == fields.LIFT_POWER):
        style = fields.LIFT_ONE
    state[fields.STYLE_NOW] = style
    state[fields.LONGEST] = 0
    _find_wants(state, words, mode)

    first = fields.STOCK_PILE
    stop = state[fields.PILES]
    if mode & (fields.SOURCE | fields.EXACT):
        first = only >> SOURCE_SHIFT
        stop = first + 1
    if not mode & fields.EXACT:
        only = _ANY_MOVE
    found = 0
    if first == fields.STOCK_PILE and not mode & fields.HOME and not stock_veto(state):
        found = int(_add(out, found, DEAL, only))
    may_draw = 0 if state[fields.REDEALS] or mode & fields.HOME else state[fields.DRAW]
    keepers = fields.FOUNDATION | fields.DISCARD if mode & fields.HOME else state[fields.KEEPERS]
    keepers |= mode >> fields.SKIPPED_SHIFT
    for source in range(first, stop):
        kind = state[fields.KIND + source]
        if kind & keepers or state[ENDS + source] == state[STARTS + source]:
            continue
        if state[fields.COVER + source] and is_covered(state, source):
            continue
        found = int(_add_tails(state, words, mode, source, out, found, only))
        if may_draw and kind == fields.COLUMN:
            found = int(_add_draws(state, source, out, found, only))
    has_pair_move = state[fields.WASTE_PAIR] == fields.PAIR_BY_MOVE
    if has_pair_move and first <= fields.WASTE_PILE and fields.WASTE_PILE < stop:
        if not mode & fields.HOME and waste_has_pair(state):
            found = int(_add(out, found, _TOP_PAIR | state[fields.FIRST_FOUNDATION], only))
            state[fields.LONGEST] = 2
    return found
