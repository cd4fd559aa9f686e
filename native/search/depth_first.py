"""A depth-first search, whose only nodes are the line that it is on.

That leaves most of the memory for a transposition table, which it uses in one of two ways.
A *proof* tries every move. Its table has the keys of positions, and to lose one costs only time.
A *dive* follows a line only while the score keeps falling. Its table has a bit for each position,
and takes positions with the same ranks for the same: what stops one mostly stops its twins.
"""

import micropython
from micropython import const

from pocket52.native import search
from pocket52.native.rules import fields
from pocket52.native.rules.fields import ENDS, STARTS
from pocket52.native.rules.progress import won
from pocket52.native.search.moves import advance, moves_to_try
from pocket52.native.search.nodes import cache, load, move_of, recall
from pocket52.native.search.score import judge
from pocket52.solitaire.moves import COUNT_SHIFT, FIELD_MASK, SOURCE_SHIFT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr32

# Two of a node's words hold other things above NODE_SHIFT than they do in best first.
# One more than the moves left to try, or 0 until they are listed.
_UNTRIED = const(search.NODE_CHAIN)
# A dive's highest score to accept; in a proof, POSITIONS on the way in.
_MARK = const(search.NODE_LINK)
_MARK_MASK = const((1 << 30 - search.NODE_SHIFT) - 1)
# A dive's nodes need no keys. This is the pile that the next move must use, or 0 for any.
_FOCUS = const(search.NODE_KEY_A)
_ONE_MOVE = const(1 << search.NODE_SHIFT)
_LONGEST = const(204)  # steps in a line. With room for more, it would only wander

# A proof's table has two tiers: each row keeps the key that took most work to refute, and the
# latest. The work is stored in the lowest bits of KEY_A, which the number of the row stands for.
_ROW_WORDS = const(4)
_ROW_BITS = const(32 * _ROW_WORDS)
_WORK_MASK = const(255)


@micropython.viper
def start_depth_first(mem: ptr32, slack: int) -> int:
    """Turn a search that has only just started into a dive, or with no `slack` into a proof."""
    root = mem[search.ROOT]
    mem[search.SLACK] = slack
    mem[search.STACK_TOP] = search.STACK
    if slack:
        mem[search.LOSSY] = 1
        mem[search.TACTICS] |= search.RANKS_ONLY
        mem[root + _FOCUS] = 0
    mem[root + _MARK] = mem[search.BEST_SCORE] + slack << search.NODE_SHIFT
    room = mem[search.END] - root - search.NODE_WORDS
    mem[search.TABLE_ROWS] = rows = room // (_ROW_WORDS * 3 // 2)  # A third is left for nodes.
    mem[search.TABLE] = table = mem[search.END] - rows * _ROW_WORDS
    for at in range(table, mem[search.END]):
        mem[at] = 0
    return 0


@micropython.viper
def _row_of(mem: ptr32, key_a: int) -> int:
    return mem[search.TABLE] + key_a % mem[search.TABLE_ROWS] * _ROW_WORDS


@micropython.viper
def _remember(mem: ptr32, key_a: int, key_b: int, work: int) -> int:
    at = int(_row_of(mem, key_a))
    dearest = mem[at] & _WORK_MASK
    if work < dearest:
        mem[at] -= (dearest >> 4) + 1  # so that a key from long ago gives way in the end
        at += 2
    mem[at] = key_a & ~_WORK_MASK | (work if work < _WORK_MASK else _WORK_MASK)
    mem[at + 1] = key_b
    return 0


@micropython.viper
def _is_new(mem: ptr32) -> int:
    """Whether the table lacks the position last judged, which it then takes in."""
    key_a = mem[search.KEY_A]
    key_b = mem[search.KEY_B]
    row = int(_row_of(mem, key_a))
    if mem[search.SLACK]:
        bits = ptr8(mem)
        at = 4 * row + ((key_b & _ROW_BITS - 1) >> 3)
        before = bits[at]
        bits[at] = before | 1 << (key_b & 7)
        return bits[at] - before
    for at in range(row, row + _ROW_WORDS, 2):
        if mem[at + 1] == key_b and mem[at] ^ key_a <= _WORK_MASK:
            return 0
    _remember(mem, key_a, key_b, 0)
    return 1


@micropython.viper
def _descend(state: ptr8, mem: ptr32, node: int, move: int, played: int) -> int:
    """Add the position just reached to the line, unless it leads nowhere new or promising."""
    score = int(judge(state, mem))
    first_word = mem[search.KEY_A]
    mark = mem[search.POSITIONS] & _MARK_MASK
    if mem[search.SLACK]:
        mark = (mem[node + _MARK] >> search.NODE_SHIFT) - (mem[search.STEP] >> 2)
        if score > mark:
            return 0
        if score + mem[search.SLACK] < mark:
            mark = score + mem[search.SLACK]
        if score < mem[search.BEST_SCORE]:
            mem[search.BEST_SCORE] = score
            mem[search.IMPROVED] = mem[search.POSITIONS]
        # Parking a card can wait until it is of use, and then the card beneath is wanted next.
        source = move >> SOURCE_SHIFT
        first_word = 0
        hasty = mem[search.TACTICS] & search.HASTY
        if hasty and played == 1 and state[fields.KIND + (move & FIELD_MASK)] == fields.CELL:
            first_word = source if state[ENDS + source] != state[STARTS + source] else 0
    if not _is_new(mem):
        return 0
    child = node + search.NODE_WORDS
    length = child - mem[search.ROOT]
    if child + search.NODE_WORDS > mem[search.TABLE] or length > _LONGEST * search.NODE_WORDS:
        mem[search.LOSSY] = 1
        return 0
    mem[child + search.NODE_KEY_A] = first_word
    mem[child + search.NODE_KEY_B] = mem[search.KEY_B]
    mem[child + search.NODE_PARENT] = node << search.NODE_SHIFT | move >> SOURCE_SHIFT
    mem[child + _UNTRIED] = move >> COUNT_SHIFT & search.NODE_MOVE_MASK
    mem[child + _MARK] = mark << search.NODE_SHIFT | move & search.NODE_MOVE_MASK
    mem[search.FREE] = child + search.NODE_WORDS
    cache(state, mem, child)
    return 1


@micropython.viper
def _stack_moves(state: ptr8, mem: ptr32, out: ptr32, node: int) -> int:
    """List a node's untried moves on the stack. A full one is emptied: all can be listed again."""
    count = int(moves_to_try(state, mem, out, int(move_of(mem, node))))
    if mem[node + _UNTRIED] < _ONE_MOVE:
        mem[node + _UNTRIED] += count + 1 << search.NODE_SHIFT
    top = mem[search.STACK_TOP]
    for index in range((mem[node + _UNTRIED] >> search.NODE_SHIFT) - 1):
        if top == mem[search.CACHE]:
            top = search.STACK
        mem[top] = out[index]
        top += 1
    mem[search.STACK_TOP] = top
    return 0


@micropython.viper
def run_depth_first(state: ptr8, mem: ptr32, out: ptr32, pause: int) -> int:
    """Search until POSITIONS reaches `pause`, or there is an answer."""
    while mem[search.POSITIONS] < pause:
        node = mem[search.FREE] - search.NODE_WORDS
        if mem[node + _UNTRIED] >> search.NODE_SHIFT == 1:
            if node == mem[search.ROOT]:
                return search.LOST_TRACK if mem[search.LOSSY] else search.EXHAUSTED
            if not mem[search.SLACK]:
                work = mem[search.POSITIONS] - (mem[node + _MARK] >> search.NODE_SHIFT) & _MARK_MASK
                key_a = mem[node + search.NODE_KEY_A]
                _remember(mem, key_a, mem[node + search.NODE_KEY_B], work >> 1)
            mem[search.FREE] = node
            continue
        slot = int(recall(state, mem, node))
        if mem[node + _UNTRIED] < _ONE_MOVE:
            _stack_moves(state, mem, out, node)
        while mem[node + _UNTRIED] >> search.NODE_SHIFT > 1:
            if mem[search.STACK_TOP] == search.STACK:
                load(state, mem, slot)
                _stack_moves(state, mem, out, node)
            mem[node + _UNTRIED] -= _ONE_MOVE
            mem[search.STACK_TOP] -= 1
            move = mem[mem[search.STACK_TOP]]
            focus = mem[node + _FOCUS] if mem[search.SLACK] else 0
            if focus and focus != move >> SOURCE_SHIFT and focus != move & FIELD_MASK:
                continue
            load(state, mem, slot)
            played = int(advance(state, mem, move))
            mem[search.POSITIONS] += played
            if won(state):
                mem[search.BEST] = node
                mem[search.WINNING_MOVE] = move
                return search.WON
            if _descend(state, mem, node, move, played):
                break
    return search.RUNNING
