"""The planner's moves: listing, making and unmaking."""

import micropython
from micropython import const

from pocket52.cards import CARD_CODES, KING, RANK_SHIFT, SUIT_COUNT, SUIT_MASK
from pocket52.native import klondike
from pocket52.native.bounds import lesser
from pocket52.native.rules.safety import is_safe_at

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr32

KEY_MASK = const(0x3FFFFFFF)
ANYTHING = const(klondike.THEN_ANY | klondike.THEN_HOME | klondike.THEN_STOCK)


@micropython.viper
def _is_safe(mem: ptr8, card: int) -> int:
    """For a card that fits a foundation, or has just gone there."""
    suit = card & SUIT_MASK
    twin = suit ^ klondike.TWIN_SUIT
    # A suit's neighbour in the numbering is of the other colour.
    builders = int(lesser(mem[klondike.LEVEL + (suit ^ 1)], mem[klondike.LEVEL + (twin ^ 1)]))
    return int(is_safe_at((card >> RANK_SHIFT) - 1, builders, mem[klondike.LEVEL + twin], 1))


@micropython.viper
def _lift_head(mem: ptr8, column: int, step: int) -> int:
    """Take the head off a column, or with a `step` of -1 put it back."""
    below = mem[klondike.HEIGHT + column] - (step + 1 >> 1)
    mem[klondike.HEIGHT + column] -= step
    pair = klondike.SPACE
    if below:
        card = mem[klondike.COLUMN + column * klondike.COLUMN_BYTES + below - 1]
        mem[klondike.WHERE + card] = klondike.HEADS + column if step > 0 else klondike.AWAY
        mem[klondike.FACE_DOWNS] -= step
        pair = mem[klondike.TWINS + card]
    mem[klondike.OPEN + pair] += step
    return 0


@micropython.viper
def _draw(mem: ptr8, move: int, step: int) -> int:
    """Take a card out of the stock, or put it back."""
    place = move >> klondike.PLACE_SHIFT & klondike.CARD_MASK
    end = klondike.STOCK + mem[klondike.STOCK_SIZE]
    mem[klondike.STOCK_SIZE] -= step
    if step > 0:
        for at in range(klondike.STOCK + place, end):
            mem[at] = mem[at + 1]
        mem[klondike.WASTE_SIZE] = place
    else:
        for at in range(end, klondike.STOCK + place, -1):
            mem[at] = mem[at - 1]
        mem[klondike.STOCK + place] = move & klondike.CARD_MASK
        mem[klondike.WASTE_SIZE] = move >> klondike.WASTE_SHIFT & klondike.CARD_MASK
    return 0


@micropython.viper
def shift(mem: ptr8, move: int, step: int) -> int:
    """Play a move, or with a `step` of -1 take it back."""
    words = ptr32(mem)
    card = move & klondike.CARD_MASK
    source = move >> klondike.FROM_SHIFT & klondike.CARD_MASK
    salt = 0 if source == klondike.IN_RUN else words[klondike.SALTS + card]
    target = klondike.IN_RUN
    uncovered = 0  # how many more of its own pair are
    if move & klondike.GOES_HOME:
        target = klondike.AWAY
        salt += words[klondike.SALTS + CARD_CODES + card]
        mem[klondike.LEVEL + (card & SUIT_MASK)] += step
        uncovered = -step
    else:
        mem[klondike.OPEN + mem[klondike.BUILT_ON + card]] -= step
    if source == klondike.IN_STOCK:
        _draw(mem, move, step)
        uncovered += step
    elif source == klondike.IN_RUN:
        mem[klondike.OPEN + mem[klondike.BUILT_ON + card]] += step
    else:
        _lift_head(mem, source - klondike.HEADS, step)
    mem[klondike.OPEN + mem[klondike.TWINS + card]] += uncovered
    mem[klondike.WHERE + card] = target if step > 0 else source
    words[klondike.KEY] = words[klondike.KEY] + salt * step & KEY_MASK
    return 0


@micropython.viper
def follow_up(mem: ptr8, move: int) -> int:
    """What may follow a move that has just been played, and that turned no card."""
    card = move & klondike.CARD_MASK
    source = move >> klondike.FROM_SHIFT & klondike.CARD_MASK
    # Taking one card from a stock that is turned in packets brings others to the top.
    drawn = klondike.THEN_STOCK if source == klondike.IN_STOCK and mem[klondike.TURN] > 1 else 0
    if move & klondike.FORCED:
        return ANYTHING
    if not move & klondike.GOES_HOME:
        return mem[klondike.TWINS + card] | drawn if source == klondike.IN_STOCK else klondike.SPACE
    if source == klondike.IN_STOCK:
        return klondike.NO_PAIR | klondike.THEN_HOME | drawn
    if _is_safe(mem, card):
        return ANYTHING
    uncovered = mem[klondike.BUILT_ON + card] if source == klondike.IN_RUN else klondike.SPACE
    return uncovered | klondike.THEN_HOME


@micropython.viper
def _push_stock_cards(mem: ptr8, then: int, top: int, count: int) -> int:
    words = ptr32(mem)
    turn = mem[klondike.TURN]
    size = mem[klondike.STOCK_SIZE]
    waste = mem[klondike.WASTE_SIZE]
    first = top
    # In the order of dealing, this pass and then the next, so that no safe card is turned past.
    start = turned = waste if waste else int(lesser(turn, size))
    end = 0  # of the next pass, once that has begun
    for _ in range(count):
        card = mem[klondike.STOCK - 1 + turned]
        fits = 1 if mem[klondike.LEVEL + (card & SUIT_MASK)] + 1 == card >> RANK_SHIFT else 0
        pair = mem[klondike.BUILT_ON + card]
        if fits or mem[klondike.OPEN + pair]:
            move = card | klondike.IN_STOCK << klondike.FROM_SHIFT
            move |= turned - 1 << klondike.PLACE_SHIFT | waste << klondike.WASTE_SHIFT
            safe = int(_is_safe(mem, card)) if fits else 0
            if safe and turn == 1 and then == ANYTHING:
                words[first] = move | klondike.GOES_HOME | klondike.FORCED
                return first + 2
            may_build = mem[klondike.OPEN + pair] != 0 and safe == 0
            if may_build and (then & klondike.THEN_STOCK or pair == then & klondike.PAIR_MASK):
                if turn > 1 or not mem[klondike.OPEN + mem[klondike.TWINS + card]]:
                    words[top] = move
                    top += 2
            if fits and then & (klondike.THEN_HOME | klondike.THEN_STOCK):
                words[top] = move | klondike.GOES_HOME
                top += 2
            if fits and turn > 1 and card >> RANK_SHIFT <= 2:
                break  # A hint would take it, and that changes which later cards come up.
        if turned == size:
            turned = 0
            end = size
        turned = int(lesser(turned + turn, size))
        if turned == start or turned == end:
            break
    return top


@micropython.viper
def push_moves(mem: ptr8, then: int, first: int, stock_cards: int) -> int:
    """Stack the moves that `then` allows from `first` on, the likeliest last. Returns the top.

    `then` is a mask from `follow_up`. It looks at `stock_cards` cards, from the waste's top on.
    """
    words = ptr32(mem)
    top = int(_push_stock_cards(mem, then, first, stock_cards))
    if top > first and words[first] & klondike.FORCED:
        return top
    for suit in range(SUIT_COUNT):
        card = mem[klondike.LEVEL + suit] + 1 << RANK_SHIFT | suit
        source = mem[klondike.WHERE + card]
        if source == klondike.AWAY or source == klondike.IN_STOCK:
            continue
        if not mem[klondike.OPEN + mem[klondike.TWINS + card]]:
            continue
        move = card | source << klondike.FROM_SHIFT | klondike.GOES_HOME
        if then == ANYTHING and _is_safe(mem, card):
            words[first] = move | klondike.FORCED
            return first + 2
        if then & klondike.THEN_HOME or mem[klondike.TWINS + card] == then & klondike.PAIR_MASK:
            words[top] = move
            top += 2
    for column in range(mem[klondike.COLUMNS]):
        height = mem[klondike.HEIGHT + column]
        if height:
            card = mem[klondike.COLUMN + column * klondike.COLUMN_BYTES + height - 1]
            pair = mem[klondike.BUILT_ON + card]
            if mem[klondike.OPEN + pair] and (height > 1 or card >> RANK_SHIFT != KING):
                if then == ANYTHING or pair == then & klondike.PAIR_MASK:
                    words[top] = card | klondike.HEADS + column << klondike.FROM_SHIFT
                    top += 2
    return top
