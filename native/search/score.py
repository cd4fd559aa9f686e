"""Gives a position its score, which is lower the better, and its key.

The key is two sums over the piles' hashes, so it is the same if like piles change places.
Besides their order, it leaves out only what cannot change the moves to come: the clock, the
discards, the cards under a foundation's top, and a stock's cards where the rest implies them.
`declarations/catalogue/shortcuts.py` has the arguments for like piles and for an endless stock.
"""

import micropython
from micropython import const

from pocket52.cards import (
    FACE_DOWN,
    FACE_MASK,
    KING,
    RANK_MASK,
    RANK_SHIFT,
    RED_SUITS,
    SUIT_MASK,
)
from pocket52.native import search
from pocket52.native.rules import fields
from pocket52.native.rules.fields import ENDS, STARTS
from pocket52.native.rules.moves import way_home
from pocket52.native.rules.rows import misfits, settled

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr32

_KEY_MASK = const(0x3FFFFFFF)
_FACTOR = const(0x2F0B4C47)  # of the multiplicative hash
_SALT_MASK = const((1 << search.DEALING_SALT_SHIFT) - 1)
_SLOTS_A_PILE = const(4)
_NO_ORDER = const(127)  # more than any card's ORDER


@micropython.viper
def _order(state: ptr8, mem: ptr32, card: int) -> int:
    """How many cards must go home before this one."""
    if mem[search.DOWNWARD] >> (card & SUIT_MASK) & 1:
        return (KING + state[fields.BASE] - (card >> RANK_SHIFT)) % KING
    return mem[search.ORDER + card]


@micropython.viper  # optimise: apart
def _parked_wait(state: ptr8, mem: ptr32) -> int:
    """How many cards must still go home before each of those in the cells can, added up."""
    total = 0
    cells_end = state[STARTS + state[fields.FIRST_RESERVE]]
    for at in range(state[STARTS + state[fields.FIRST_CELL]], cells_end):
        wait = order = int(_order(state, mem, state[at]))
        for pile in range(state[fields.FIRST_FOUNDATION], state[fields.FIRST_DISCARD]):
            end = state[ENDS + pile]
            ahead = order - (end - state[STARTS + pile])
            if 0 <= ahead and ahead < wait and not (state[end - 1] ^ state[at]) & SUIT_MASK:
                wait = ahead
        total += wait
    return total


@micropython.viper  # optimise: speed
def _pile_score(state: ptr8, mem: ptr32, pile: int) -> int:
    """What the order of a pile's cards is charged."""
    words = ptr32(state)
    start = state[STARTS + pile]
    end = state[ENDS + pile]
    is_column = state[fields.KIND + pile] & fields.COLUMN
    run = fields.RELATIONS + state[fields.RUN_RELATION] * fields.ROW
    total = under = 0
    break_cost = mem[search.BREAK]
    if is_column:
        total = mem[search.OCCUPIED]
        if state[start] >> RANK_SHIFT & RANK_MASK != mem[search.HIGHEST]:
            total += mem[search.UNROOTED]
    lowest = mem[search.LOWEST] = mem[search.LOWEST + 1] = _NO_ORDER
    mem[search.LOWEST + 2] = mem[search.LOWEST + 3] = _NO_ORDER
    for at in range(start, end):
        card = state[at]
        if card & FACE_DOWN:
            total += mem[search.HIDDEN]
        card &= FACE_MASK
        suit = card & SUIT_MASK
        rank_bit = fields.RANK_BIT << (card >> RANK_SHIFT)
        order = int(_order(state, mem, card))
        if under:
            need = rank_bit | 1 << suit
            if words[run + under] & need != need:
                total += break_cost + (order * mem[search.HIGH_BREAK] >> 2)
                if words[fields.BUILD + under] & need != need:
                    total += mem[search.MISFIT]
        if mem[search.NEXT_HOME + suit] & rank_bit:
            total += (end - 1 - at) * mem[search.BURYING]
            break_cost += mem[search.BURYING_BREAK]
        if order > mem[search.LOWEST + suit]:
            total += mem[search.SUIT_BLOCKER]
        else:
            mem[search.LOWEST + suit] = order
        if order > lowest:
            total += mem[search.BLOCKER] + ((order - lowest) * mem[search.BLOCKER_GAP] >> 2)
        else:
            lowest = order
        if is_column:
            under = card
    return total if is_column else total * mem[search.HEAP] >> 4


@micropython.viper  # optimise: apart
def _cards_home(state: ptr8) -> int:
    """A hash of which cards each foundation holds, in whatever order."""
    key = 0
    for pile in range(state[fields.FIRST_FOUNDATION], state[fields.FIRST_DISCARD]):
        for at in range(state[STARTS + pile], state[ENDS + pile]):
            mixed = (pile << 8 | state[at]) * _FACTOR & _KEY_MASK
            key += mixed >> 15 ^ mixed
    return key & _KEY_MASK


@micropython.viper  # optimise: apart
def _downward_suits(state: ptr8) -> int:
    """The suits that go home downwards, in a game that lets the player choose."""
    suits = 0
    if state[fields.NEEDS] == fields.NEEDS_ONE_WAY and int(way_home(state)) > 1:
        suits = fields.SUIT_BITS
    # One colour goes home upwards, and the other downwards.
    if state[fields.NEEDS] == fields.NEEDS_COLOURS:
        for pile in range(state[fields.FIRST_FOUNDATION], state[fields.FIRST_DISCARD]):
            if state[ENDS + pile] != state[STARTS + pile]:
                red = RED_SUITS >> (state[state[ENDS + pile] - 1] & SUIT_MASK) & 1
                down = 1 if state[fields.LABEL + pile] == KING else 0
                suits = RED_SUITS if red == down else fields.SUIT_BITS ^ RED_SUITS
    return suits


@micropython.viper
def _judge_foundations(state: ptr8, mem: ptr32) -> int:
    """Work out NEXT_HOME and DOWNWARD, and start the key with what lies outside the other piles.

    Mostly, only a foundation's size and what it takes next can matter.
    """
    words = ptr32(state)
    key_a = state[fields.REDEALS] << 8 | state[fields.BASE] << 1 | state[fields.DRAW]
    key_b = words[fields.SEED_WORD]
    any_suit = 0
    mem[search.NEXT_HOME] = mem[search.NEXT_HOME + 1] = 0
    mem[search.NEXT_HOME + 2] = mem[search.NEXT_HOME + 3] = 0
    for pile in range(state[fields.FIRST_FOUNDATION], state[fields.FIRST_DISCARD]):
        end = state[ENDS + pile]
        size = end - state[STARTS + pile]
        if size:
            card = state[end - 1]
            want = words[fields.RELATIONS + state[fields.RELATION + pile] * fields.ROW + card]
            mem[search.NEXT_HOME + (card & SUIT_MASK)] |= want << 1 | want
            if want & fields.SUIT_BITS == fields.SUIT_BITS:
                any_suit |= want
            salt = mem[search.SALT + pile] & _SALT_MASK
            mixed = ((salt << 8 | size) * _FACTOR + want) * _FACTOR
            mixed &= _KEY_MASK
            # All its cards matter if it is to become the stock again.
            if pile == state[fields.ONTO] and state[fields.REDEALS]:
                for at in range(end - size, end):
                    mixed = (state[at] + mixed) * _FACTOR & _KEY_MASK
            key_a += mixed >> 15 ^ mixed
            key_b += mixed * mixed
        else:
            rank = state[fields.LABEL + pile]
            if rank == fields.BASE_RANK:
                rank = state[fields.BASE]
            any_suit |= fields.RANK_BIT << (rank & 31)
    mem[search.DOWNWARD] = int(_downward_suits(state)) if state[fields.NEEDS] else 0
    if any_suit:
        mem[search.NEXT_HOME] |= any_suit
        mem[search.NEXT_HOME + 1] |= any_suit
        mem[search.NEXT_HOME + 2] |= any_suit
        mem[search.NEXT_HOME + 3] |= any_suit
    mem[search.KEY_A] = key_a & _KEY_MASK
    mem[search.KEY_B] = key_b & _KEY_MASK
    return 0


@micropython.viper
def _recalled_score(state: ptr8, mem: ptr32, pile: int, tag: int) -> int:
    """`_pile_score`, unless it was worked out a moment ago for the same cards and foundations."""
    slot = tag >> 13
    # With slots of their own, the piles of one position do not oust each other. With foundations
    # a tag may stand for more than one score, so its slot steers the search to the listed wins.
    if state[fields.FIRST_FOUNDATION] == state[fields.FIRST_DISCARD]:
        slot = pile * _SLOTS_A_PILE + (slot & _SLOTS_A_PILE - 1)
    slot = search.SCORES + 2 * (slot & search.SCORE_SLOTS - 1)
    if mem[slot] != tag:
        mem[slot] = tag
        mem[slot + 1] = int(_pile_score(state, mem, pile))
    return mem[slot + 1]


@micropython.viper
def judge(state: ptr8, mem: ptr32) -> int:
    """Return the position's score, and leave its key in KEY_A and KEY_B."""
    _judge_foundations(state, mem)
    key_a = homes = mem[search.KEY_A]
    key_b = mem[search.KEY_B]
    stock_size = state[fields.STOCK_END] - state[fields.STOCK_START]
    salt_shift = search.DEALING_SALT_SHIFT if stock_size or state[fields.REDEALS] else 0
    scored_kinds = fields.RESERVE | fields.COLUMN | (0 if state[fields.REDEALS] else fields.WASTE)
    total = (mem[search.ALL_REDEALS] - state[fields.REDEALS]) * mem[search.REDEALT]
    cramped = mem[search.CRAMPED] << 2
    ignored = mem[search.TACTICS] >> search.RANKS_ONLY_SHIFT
    pile = state[fields.PILES]
    while pile:
        if pile == state[fields.FIRST_COLUMN]:
            pile = state[fields.FIRST_FOUNDATION]
        pile -= 1
        kind = state[fields.KIND + pile]
        start = state[STARTS + pile]
        end = state[ENDS + pile]
        size = end - start
        if not size:
            if kind & (fields.CELL | fields.COLUMN):
                cramped >>= 1
            continue
        total += size * mem[search.PER_CARD + pile]
        mixed = ((mem[search.SALT + pile] >> salt_shift & _SALT_MASK) + 1) * _FACTOR
        if kind & (fields.STOCK | fields.WASTE):
            if mem[search.TACTICS] & search.ANY_STOCK_CARD:
                # The other piles imply its cards. Where it is cut matters only between turns.
                if kind == fields.WASTE and stock_size and size % state[fields.ROWS]:
                    key_a += size * _FACTOR
                continue
            if kind == fields.STOCK and not mem[search.ALL_REDEALS]:
                # A stock that is never remade is known by its size.
                mixed += size << 8
                start = end - 1
        while True:  # The pile has a card, and a test at the end spares a branch for each.
            mixed = ((state[start] | ignored) + mixed) * _FACTOR
            key_b += mixed * mixed
            start += 1
            if start == end:
                break
        mixed &= _KEY_MASK  # The bits above have no effect on those below.
        mixed = (mixed >> 15 ^ mixed) * _FACTOR & _KEY_MASK
        key_a += mixed >> 13 ^ mixed
        if kind & scored_kinds:
            total += int(_recalled_score(state, mem, pile, mixed + homes & _KEY_MASK))
    mem[search.KEY_A] = key_a & _KEY_MASK
    mem[search.KEY_B] = key_b & _KEY_MASK
    # With NEEDS_ABOVE, a foundation takes only the ranks that the one above holds.
    if state[fields.NEEDS] == fields.NEEDS_ABOVE:
        mem[search.KEY_B] ^= int(_cards_home(state))
    if state[fields.FOLLOW]:
        total += (state[fields.PILES] - int(settled(state))) * mem[search.BREAK]
        total += int(misfits(state)) * mem[search.MISFIT]
    if state[fields.FIRST_COLUMN] == state[fields.PILES]:
        total += int(_parked_wait(state, mem)) * mem[search.BREAK]
    return total + cramped
