"""Plays a move that is known to be legal, and everything that follows from it."""

import micropython
from micropython import const

from pocket52.cards import FACE_DOWN, FACE_MASK, RANK_SHIFT
from pocket52.native.rules import fields
from pocket52.native.rules.fields import ENDS, STARTS
from pocket52.native.rules.moves import is_covered, waste_has_pair
from pocket52.native.rules.rows import settled_in_row
from pocket52.native.rules.vetoes import has_stock
from pocket52.solitaire.moves import COUNT_SHIFT, DEAL, FIELD_MASK, SOURCE_SHIFT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr32

# Park and Miller's generator, as in `shuffle.py`. The modulus, 2**31 - 1, is not a small int.
_MULTIPLIER = const(16807)
_HALF_MODULUS = const(0x3FFFFFFF)
_QUOTIENT = const(127773)  # of the modulus by the multiplier
_REMAINDER = const(2836)

_LOOSE = const(fields.HAND + fields.ROW)  # where `_resettle` gathers cards


@micropython.viper
def _shift(state: ptr8, source: int, count: int, target: int) -> int:
    """Carry cards from pile to pile with no question asked, and turn up the one that is exposed."""
    head = state[ENDS + source] - count
    for card in range(count):
        state[fields.HAND + card] = state[head + card] & FACE_MASK
    start = state[STARTS + source]
    if state[head - 1] & FACE_DOWN and source != fields.STOCK_PILE and head > start:
        if source < state[fields.BLIND] or source >= state[fields.BLIND_END]:
            state[head - 1] &= FACE_MASK

    # The piles between the two slide over, to close one gap and open another.
    place = state[ENDS + target]
    if source < target:
        place -= count
        for at in range(head, place):
            state[at] = state[at + count]
        for pile in range(source, target):
            state[ENDS + pile] -= count
    else:
        for at in range(head - 1, place - 1, -1):
            state[at + count] = state[at]
        for pile in range(target, source):
            state[ENDS + pile] += count

    face = FACE_DOWN if state[fields.KIND + target] & (fields.STOCK | fields.DISCARD) else 0
    for card in range(count):
        state[place + card] = state[fields.HAND + card] | face
    return 0


@micropython.viper
def reverse(state: ptr8, start: int, end: int) -> int:
    while start + 1 < end:
        end -= 1
        card = state[start]
        state[start] = state[end]
        state[end] = card
        start += 1
    return 0


@micropython.viper
def _shuffle(state: ptr8, start: int, end: int) -> int:
    """Put the cards in the order that `fisher_yates` would, given the position's seed."""
    words = ptr32(state)
    seed = words[fields.SEED_WORD]
    for top in range(end - 1, start, -1):
        # Schrage's method keeps every product within 31 bits.
        seed = seed % _QUOTIENT * _MULTIPLIER - seed // _QUOTIENT * _REMAINDER
        if seed < 0:
            seed = seed + _HALF_MODULUS + _HALF_MODULUS + 1
        other = start + seed % (top - start + 1)
        card = state[top]
        state[top] = state[other]
        state[other] = card
    words[fields.SEED_WORD] = seed
    return 0


@micropython.viper
def _recycle(state: ptr8) -> int:
    """Turn the waste over to make the stock. The columns may go with it."""
    if state[fields.RECYCLES_TABLEAU]:
        for pile in range(state[fields.PILES] - 1, state[fields.FIRST_COLUMN] - 1, -1):
            _shift(state, pile, state[ENDS + pile] - state[STARTS + pile], fields.STOCK_PILE)
    waste = state[fields.ONTO]
    _shift(state, waste, state[ENDS + waste] - state[STARTS + waste], fields.STOCK_PILE)
    reverse(state, state[fields.STOCK_START], state[fields.STOCK_END])
    return 0


@micropython.viper
def _regather(state: ptr8) -> int:
    """Pick the tableau up, perhaps shuffle it, and deal it again."""
    end = state[STARTS + state[fields.FIRST_COLUMN]]
    last_end = state[STARTS + state[fields.PILES]]
    if state[fields.REDEAL_WAY] == fields.RESHUFFLE:
        _shuffle(state, end, last_end)
        reverse(state, end, last_end)
    # The cards now lie in the order of dealing, so only the piles' bounds move.
    for pile in range(state[fields.FIRST_COLUMN], state[fields.PILES] - 1):
        end += state[fields.REFILL + pile]
        state[ENDS + pile] = end if end < last_end else last_end
    return 0


@micropython.viper
def _resettle(state: ptr8) -> int:
    """Keep the cards that are in order in each row, and deal the rest afresh after a gap."""
    kept = fields.HAND  # each row's cards, and then a 0 for its gap
    loose = _LOOSE
    first = state[fields.FIRST_COLUMN]
    while first < state[fields.PILES]:
        end = state[STARTS + first] + int(settled_in_row(state, first))
        for at in range(state[STARTS + first], state[STARTS + first + state[fields.GRID]]):
            if at < end:
                state[kept] = state[at]
                kept += 1
            else:
                state[loose] = state[at]
                loose += 1
        state[kept] = 0
        kept += 1
        first += state[fields.GRID]
    _shuffle(state, _LOOSE, loose)

    kept = fields.HAND
    end = state[STARTS + state[fields.FIRST_COLUMN]]
    keeping = 1
    for pile in range(state[fields.FIRST_COLUMN], state[fields.PILES]):
        if keeping or not (pile - state[fields.FIRST_COLUMN]) % state[fields.GRID]:
            card = keeping = state[kept]
            kept += 1
        else:
            loose -= 1
            card = state[loose]
        if card:
            state[end] = card
            end += 1
        state[ENDS + pile] = end
    return 0


@micropython.viper
def _bring_up(state: ptr8, pile: int, depth: int) -> int:
    """Bring a buried card to the top of its pile."""
    top = state[ENDS + pile] - 1
    card = state[top + 1 - depth]
    for at in range(top + 1 - depth, top):
        state[at] = state[at + 1]
    state[top] = card
    return 0


@micropython.viper
def _rotate(state: ptr8) -> int:
    """Bring each column's bottom card to its top."""
    for pile in range(state[fields.FIRST_COLUMN], state[fields.PILES]):
        if state[ENDS + pile] != state[STARTS + pile]:
            _bring_up(state, pile, state[ENDS + pile] - state[STARTS + pile])
    return 0


@micropython.viper
def _close_up(state: ptr8) -> int:
    """The columns that have cards take the first places."""
    place = state[fields.FIRST_COLUMN]
    for pile in range(place, state[fields.PILES]):
        if state[ENDS + pile] != state[STARTS + place]:
            state[ENDS + place] = state[ENDS + pile]
            place += 1
    for pile in range(place, state[fields.PILES]):
        state[ENDS + pile] = state[STARTS + place]
    return 0


@micropython.viper
def _deal(state: ptr8) -> int:
    for _ in range(state[fields.ROWS]):
        for pile in range(state[fields.ONTO], state[fields.ONTO_END]):
            if has_stock(state):
                _shift(state, fields.STOCK_PILE, 1, pile)
    return 0


@micropython.viper
def _use_stock(state: ptr8) -> int:
    """Deal from the stock, or redeal if it is empty."""
    if state[fields.CLOSES] & fields.BY_STOCK:
        _close_up(state)
        for pile in range(state[fields.FIRST_COLUMN], state[fields.PILES]):
            if state[ENDS + pile] == state[STARTS + pile] and has_stock(state):
                _shift(state, fields.STOCK_PILE, 1, pile)
        return 0
    if has_stock(state):
        return int(_deal(state))
    if state[fields.REDEALS] != fields.UNLIMITED:
        state[fields.REDEALS] -= 1
    if state[fields.REDEAL_WAY] == fields.RECYCLE:
        return int(_recycle(state))
    if state[fields.REDEAL_WAY] == fields.ROTATE:
        return int(_rotate(state))
    if state[fields.REDEAL_WAY] == fields.RESETTLE:
        return int(_resettle(state))
    return int(_regather(state))


@micropython.viper
def _shuttle(state: ptr8, source: int, target: int) -> int:
    """A card goes under a column, whose top card takes its place if that is face down."""
    _shift(state, source, 1, target)
    size = state[ENDS + target] - state[STARTS + target]
    for _ in range(size - 1):
        _bring_up(state, target, size)
    if state[state[ENDS + target] - 1] & FACE_DOWN:
        _shift(state, target, 1, source)
    return 0


@micropython.viper
def _move_cards(state: ptr8, source: int, count: int, target: int) -> int:
    leaving = state[fields.LEAVING]
    home = state[fields.FIRST_FOUNDATION]
    if leaving and target != home and state[ENDS + target] != state[STARTS + target]:
        _shift(state, source if leaving == fields.PAIR_UNDER else target, 1, home)
        second = target if leaving == fields.PAIR_UNDER else source
        _shift(state, second, 1, target if leaving == fields.CAPTURE else home)
    elif state[fields.SHUTTLE] and target >= state[fields.FIRST_COLUMN]:
        _shuttle(state, source, target)
    else:
        _shift(state, source, count, target)
    return 0


@micropython.viper
def _fill_spaces(state: ptr8) -> int:
    for pile in range(state[fields.FILL], state[fields.FILL_END]):
        if state[ENDS + pile] == state[STARTS + pile]:
            feed = state[fields.FEED]
            if state[ENDS + feed] == state[STARTS + feed]:
                feed = state[fields.NEXT_FEED]
            if state[ENDS + feed] != state[STARTS + feed]:
                _shift(state, feed, 1, pile)
    return 0


@micropython.viper
def _turn_up_uncovered(state: ptr8) -> int:
    for pile in range(state[fields.FIRST_RESERVE], state[fields.PILES]):
        has_cards = state[ENDS + pile] != state[STARTS + pile]
        if state[fields.COVER + pile] and has_cards and not is_covered(state, pile):
            state[state[ENDS + pile] - 1] &= FACE_MASK
    return 0


@micropython.viper
def play(state: ptr8, move: int) -> int:
    source = move >> SOURCE_SHIFT
    count = move >> COUNT_SHIFT & FIELD_MASK
    target = move & FIELD_MASK
    if move == DEAL:
        _use_stock(state)
    elif source == target:
        state[fields.DRAW] = 0
        _bring_up(state, source, count)
    else:
        _move_cards(state, source, count, target)

    home = state[fields.FIRST_FOUNDATION]
    if not state[fields.BASE] and state[fields.LABEL + home] == fields.BASE_RANK:
        if state[STARTS + state[fields.FIRST_DISCARD]] != state[STARTS + home]:
            state[fields.BASE] = state[state[STARTS + home]] >> RANK_SHIFT
    if state[fields.CLOSES] & fields.AFTER_MOVES:
        _close_up(state)
    if state[fields.WASTE_PAIR] == fields.PAIR_UNASKED and waste_has_pair(state):
        _shift(state, fields.WASTE_PILE, 1, home)
        _shift(state, fields.WASTE_PILE, 1, home)
    if state[fields.FILL_END]:
        _fill_spaces(state)
    if state[fields.AUTO_TURN] and state[fields.WASTE_END] == state[fields.WASTE_START]:
        _deal(state)
    if state[fields.UNCOVERS]:
        _turn_up_uncovered(state)
    return 0
