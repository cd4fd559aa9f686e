"""The search's moves: the generator's, with the shortcuts that its tactics allow.

With ANY_STOCK_CARD, the count of a move from the waste is the size to turn the waste to first.
"""

import micropython
from micropython import const

from pocket52.cards import ACE, FACE_DOWN, FACE_MASK, KING, RANK_SHIFT, SUIT_COUNT, SUIT_MASK
from pocket52.native import search
from pocket52.native.bounds import lesser
from pocket52.native.rules import fields
from pocket52.native.rules.fields import ENDS, STARTS
from pocket52.native.rules.moves import generate, mask_of, next_taker
from pocket52.native.rules.play import play, reverse
from pocket52.native.rules.safety import is_safe_at
from pocket52.native.rules.vetoes import has_stock
from pocket52.native.search.deadlock import deadlocked
from pocket52.native.search.partners import lacks_partners, pair_may_wait
from pocket52.solitaire.moves import COUNT_SHIFT, DEAL, FIELD_MASK, ONE_CARD, SOURCE_SHIFT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr32

_SUIT_PILES_MASK = const((1 << search.SUIT_PILES_BITS) - 1)
_FULL = const(KING << search.LEVEL_SHIFT)
_WASTE_CARD = const(fields.WASTE_PILE << SOURCE_SHIFT | ONE_CARD)


@micropython.viper
def _find_levels(state: ptr8, mem: ptr32) -> int:
    """Work out each suit's LEVEL. An empty foundation is the shortest of a suit that lacks one."""
    mem[search.LEVEL] = mem[search.LEVEL + 1] = _FULL
    mem[search.LEVEL + 2] = mem[search.LEVEL + 3] = _FULL
    lacking = mem[search.SUIT_PILES]
    empty = 0
    for pile in range(state[fields.FIRST_DISCARD] - 1, state[fields.FIRST_FOUNDATION] - 1, -1):
        start = state[STARTS + pile]
        size = state[ENDS + pile] - start
        if size:
            suit = state[start] & SUIT_MASK
            lacking -= 1 << suit * search.SUIT_PILES_BITS
            level = size << search.LEVEL_SHIFT | pile
            if level < mem[search.LEVEL + suit]:
                mem[search.LEVEL + suit] = level
        else:
            empty = pile
    if lacking:
        for suit in range(SUIT_COUNT):
            if lacking >> suit * search.SUIT_PILES_BITS & _SUIT_PILES_MASK:
                mem[search.LEVEL + suit] = empty
    return 0


@micropython.viper
def _is_safe(state: ptr8, mem: ptr32, card: int, level: int) -> int:
    builder_suits = ptr32(state)[fields.BUILD + card]
    builders = others = KING
    for suit in range(SUIT_COUNT):
        each = mem[search.LEVEL + suit] >> search.LEVEL_SHIFT
        if builder_suits >> suit & 1:
            builders = int(lesser(builders, each))
        else:
            others = int(lesser(others, each))
    return int(is_safe_at(level, builders, others, mem[search.TACTICS] & search.SAFE_EARLY))


@micropython.viper
def safe_move(state: ptr8, mem: ptr32) -> int:
    """A move home that cannot lose a win, or 0."""
    home = state[fields.FIRST_FOUNDATION]
    base = state[fields.BASE] if state[fields.LABEL + home] == fields.BASE_RANK else ACE
    if not base or not mem[search.TACTICS] & search.SAFE:
        return 0
    _find_levels(state, mem)
    # A waste that is turned several cards at a time would come up differently.
    in_packets = state[fields.ROWS] > 1 and state[fields.KIND + fields.WASTE_PILE] == fields.WASTE
    lowest = fields.WASTE_PILE + 1 if in_packets else fields.WASTE_PILE
    for pile in range(state[fields.PILES] - 1, lowest - 1, -1):
        if state[fields.KIND + pile] == fields.FOUNDATION:
            continue
        end = state[ENDS + pile]
        card = state[end - 1]
        level = mem[search.LEVEL + (card & SUIT_MASK)]
        size = level >> search.LEVEL_SHIFT
        short = size + base - (card >> RANK_SHIFT)
        if short != 0 and short != KING:  # Ranks may wrap.
            continue
        if end == state[STARTS + pile] or not card or size == KING:
            continue
        if (size or mem[search.TACTICS] & search.SAFE_BASE) and _is_safe(state, mem, card, size):
            return pile << SOURCE_SHIFT | ONE_CARD | level & FIELD_MASK
    return 0


@micropython.viper
def play_safe_moves(state: ptr8, mem: ptr32) -> int:
    """Returns how many there were."""
    played = 0
    move = int(safe_move(state, mem))
    while move:
        play(state, move)
        played += 1
        move = int(safe_move(state, mem))
    return played


@micropython.viper
def _turn_to(state: ptr8, size: int) -> int:
    """Turn the stock, round and round, until the waste holds `size` cards."""
    split = state[fields.STOCK_END]
    end = state[fields.WASTE_END]
    state[fields.STOCK_END] = cut = end - size
    # The cards that change piles swap places with those that stay in the waste, and are reversed.
    if cut < split:
        reverse(state, cut, end)
        reverse(state, cut, cut + end - split)
        for at in range(cut + end - split, end):
            state[at] &= FACE_MASK
    elif cut > split:
        reverse(state, split, end)
        reverse(state, cut, end)
        for at in range(split, cut):
            state[at] |= FACE_DOWN
    return 0


@micropython.viper
def _may_fit_home(state: ptr8, card: int) -> int:
    """A quick test, which says 0 only if the card fits no foundation that builds up in suit."""
    rank = card >> RANK_SHIFT
    if rank <= ACE or rank == state[fields.BASE]:
        return 1
    for pile in range(state[fields.FIRST_FOUNDATION], state[fields.FIRST_DISCARD]):
        if state[state[ENDS + pile] - 1] == card - (1 << RANK_SHIFT):
            return 1
    return 0


@micropython.viper
def advance(state: ptr8, mem: ptr32, move: int) -> int:
    """Play a node's move and the safe moves after it, and return how many that makes."""
    source = move >> SOURCE_SHIFT
    target = move & FIELD_MASK
    turned = 0  # the card, if the stock is turned to it
    if source == fields.WASTE_PILE and mem[search.TACTICS] & search.ANY_STOCK_CARD:
        _turn_to(state, move >> COUNT_SHIFT & FIELD_MASK)
        move = _WASTE_CARD | target
        turned = state[state[fields.WASTE_END] - 1]
    stock_end = state[fields.STOCK_END]
    play(state, move)
    if not mem[search.TACTICS] & search.SAFE:
        return 1
    plain = (turned or source > fields.WASTE_PILE) and stock_end == state[fields.STOCK_END]
    if plain and state[fields.KIND + target] != fields.FOUNDATION:
        # Only a card just uncovered or turned can have become safe, and it seldom even fits.
        if not _may_fit_home(state, state[state[ENDS + source] - 1]):
            if not (turned and _may_fit_home(state, turned)):
                return 1
    return 1 + int(play_safe_moves(state, mem))


@micropython.viper
def _haste_forbids(state: ptr8, move: int, previous: int) -> int:
    """Whether HASTY rules a move out."""
    source = move >> SOURCE_SHIFT
    target = move & FIELD_MASK
    last_target = previous & FIELD_MASK
    if not state[fields.KIND + target] & (fields.CELL | fields.COLUMN):
        return 0
    if source == last_target and not (move ^ previous) >> COUNT_SHIFT & FIELD_MASK:
        return 1
    if state[fields.KIND + last_target] == fields.CELL and source != previous >> SOURCE_SHIFT:
        return 1 if state[ENDS + target] == state[STARTS + target] else 0
    return 0


@micropython.viper
def _splits_a_run_idly(state: ptr8, move: int) -> int:
    """Whether WHOLE_RUNS rules a move out."""
    source = move >> SOURCE_SHIFT
    if not state[fields.KIND + source] & state[fields.KIND + (move & FIELD_MASK)] & fields.COLUMN:
        return 0
    head = state[ENDS + source] - (move >> COUNT_SHIFT & FIELD_MASK)
    under = state[head - 1]
    if head == state[STARTS + source] or under & FACE_DOWN:
        return 0
    words = ptr32(state)
    head_mask = int(mask_of(state[head]))
    run = fields.RELATIONS + state[fields.RUN_RELATION] * fields.ROW
    if words[run + under] & head_mask != head_mask:
        return 0
    under_mask = int(mask_of(under))
    for pile in range(state[fields.FIRST_FOUNDATION], state[fields.FIRST_DISCARD]):
        if words[fields.WANTS + pile] & under_mask == under_mask:
            return 0
    return 1


@micropython.viper
def _add_stock_cards(state: ptr8, out: ptr32, found: int) -> int:
    """List the moves of every card that turning the stock can bring to the top of the waste."""
    words = ptr32(state)
    turn = state[fields.ROWS]
    split = state[fields.WASTE_START]
    waste = state[fields.WASTE_END] - split
    total = state[fields.WASTE_END] - state[fields.STOCK_START]
    # Backwards round the ring from the waste's top, so that the nearest card is tried first.
    size = waste
    for _ in range(total):
        size = size - 1 if size > 1 else total
        card = state[split + size - 1 if size <= waste else split + waste - size]
        need = int(mask_of(card & FACE_MASK)) | (fields.WASTE << fields.FROM_SHIFT | fields.PART)
        if words[fields.WANTED + (card & SUIT_MASK)] & need != need:
            continue
        # Turning several at a time shows only every `turn`th card, in this pass and the next.
        if size % turn and size != total and (size < waste or (size - waste) % turn):
            continue
        target = int(next_taker(words, need, state[fields.FIRST_CELL]))
        while target < state[fields.PILES] and found < fields.MOST_MOVES:
            out[found] = fields.WASTE_PILE << SOURCE_SHIFT | size << COUNT_SHIFT | target
            found += 1
            target = int(next_taker(words, need, target + 1))
    return found


@micropython.viper
def moves_to_try(state: ptr8, mem: ptr32, out: ptr32, previous: int) -> int:
    """Write them to `out`, and return how many. `previous` is the move that led here."""
    tactics = mem[search.TACTICS]
    if tactics & search.DEADLOCKS and not state[fields.REDEALS] | state[fields.DRAW]:
        if deadlocked(state):
            return 0
    if tactics & search.PAIRING and lacks_partners(state):
        return 0
    mode = fields.USEFUL
    if tactics & search.ORDERED and (has_stock(state) or state[fields.REDEALS]):
        mode = fields.PRUNE
        tactics &= ~search.WHOLE_RUNS
    if tactics & search.NO_POWER_MOVES:
        mode |= fields.SINGLE
    if tactics & search.NO_RETURNS:
        mode |= fields.FOUNDATION << fields.SKIPPED_SHIFT
    if tactics & search.ANY_STOCK_CARD:
        mode |= fields.WASTE << fields.SKIPPED_SHIFT
    found = int(generate(state, mode, out, 0))
    kept = 0
    for index in range(found):
        move = out[index]
        source = move >> SOURCE_SHIFT
        if tactics & search.HASTY and _haste_forbids(state, move, previous):
            continue
        if move == DEAL:
            if tactics & (search.NO_DEAL | search.ANY_STOCK_CARD):
                continue
        elif tactics & search.PAIRING and source > fields.WASTE_PILE:
            if move & FIELD_MASK == state[fields.FIRST_FOUNDATION]:
                if not pair_may_wait(state):  # The King's move might be needed to set that off.
                    out[0] = move
                    return 1
            elif move & FIELD_MASK < source:
                continue  # The pair is listed the other way round too.
        elif tactics & search.WHOLE_RUNS and _splits_a_run_idly(state, move):
            continue
        out[kept] = move
        kept += 1
    if tactics & search.ANY_STOCK_CARD:
        kept = int(_add_stock_cards(state, out, kept))
    if found == fields.MOST_MOVES or kept == fields.MOST_MOVES:
        mem[search.LOSSY] = 1
    return kept
