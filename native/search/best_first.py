"""A best-first search over the engine's own state and move generator.

Its priority queue is a row of buckets, one for each range of scores, and each is a stack of nodes.
When memory is full, a new node takes the place of the worst one that is waiting.
"""

import micropython
from micropython import const

from pocket52.native import search
from pocket52.native.rules.progress import won
from pocket52.native.search.describe import share_out_charges
from pocket52.native.search.moves import advance, moves_to_try, play_safe_moves
from pocket52.native.search.nodes import (
    best_waiting,
    cache,
    enqueue,
    load,
    move_of,
    new_node,
    note_depth,
    recall,
    root_slot,
    save,
    seen,
    slot_of,
)
from pocket52.native.search.score import judge

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr32

_LEAST_SPAN = const(64)  # added to the first score, so that a low one still leaves room above it


@micropython.viper
def start_search(state: ptr8, mem: ptr32) -> int:
    """Forget any earlier search, and begin one from the state's position and its safe moves."""
    share_out_charges(state, mem)
    play_safe_moves(state, mem)
    root = mem[search.ROOT]
    for at in range(search.SCORES, root):
        mem[at] = 0
    save(state, mem, int(root_slot(mem)))
    score = int(judge(state, mem))
    mem[search.FIRST_BUCKET] = mem[search.LAST_BUCKET] = 0
    enqueue(mem, root, 0, 0, 0)
    mem[search.FREE] = root + search.NODE_WORDS
    mem[search.BEST] = root
    mem[search.BEST_SCORE] = score
    mem[search.IMPROVED] = mem[search.POSITIONS]
    mem[search.LOSSY] = mem[search.TACTICS] & (search.HASTY | search.NO_RETURNS)
    # The first score falls three quarters of the way up the queue.
    mem[search.SCALE] = (mem[search.BUCKETS] * 3 << search.SCALE_SHIFT - 2) // (score + _LEAST_SPAN)
    return 0


@micropython.viper
def _keep(state: ptr8, mem: ptr32, parent: int, parent_slot: int, move: int, score: int) -> int:
    """Make a node of the position just judged, if there is room for one so good."""
    # Attempts with different NOISE favour different nodes.
    noise = mem[search.KEY_A] % (mem[search.NOISE] + 1)
    bucket = (score + noise) * mem[search.SCALE] >> search.SCALE_SHIFT
    if bucket >= mem[search.BUCKETS]:
        bucket = mem[search.BUCKETS] - 1
    node = int(new_node(mem, bucket))
    if not node:
        return 0
    enqueue(mem, node, parent, move, bucket)
    if bucket <= mem[search.FIRST_BUCKET]:
        mem[search.FIRST_BUCKET] = bucket
        # It may well be expanded next, and saving it is cheaper than replaying it.
        if int(slot_of(mem, node)) != parent_slot:
            cache(state, mem, node)
    if score < mem[search.BEST_SCORE]:
        mem[search.BEST_SCORE] = score
        mem[search.BEST] = node
        mem[search.IMPROVED] = mem[search.POSITIONS]
    return 0


@micropython.viper
def _expand(state: ptr8, mem: ptr32, out: ptr32, parent: int) -> int:
    """Try every move from a node, and return whether one wins."""
    depth = int(note_depth(mem, parent))
    slot = int(recall(state, mem, parent))
    for index in range(int(moves_to_try(state, mem, out, int(move_of(mem, parent))))):
        move = out[index]
        if index:
            load(state, mem, slot)
        mem[search.POSITIONS] += int(advance(state, mem, move))
        score = (depth * mem[search.STEP] >> 2) + int(judge(state, mem))
        if seen(mem):
            continue
        if won(state):
            mem[search.BEST] = parent
            mem[search.WINNING_MOVE] = move
            return 1
        _keep(state, mem, parent, slot, move, score)
    return 0


@micropython.viper
def run_search(state: ptr8, mem: ptr32, out: ptr32, pause: int) -> int:
    """Search until POSITIONS reaches `pause`, or there is an answer."""
    while mem[search.POSITIONS] < pause:
        parent = int(best_waiting(mem))
        if not parent:
            return search.LOST_TRACK if mem[search.LOSSY] else search.EXHAUSTED
        if _expand(state, mem, out, parent):
            return search.WON
    return search.RUNNING
