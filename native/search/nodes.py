"""The search's nodes, the transposition table that finds them, and the cache of positions."""

import micropython
from micropython import const

from pocket52.native import search
from pocket52.native.search.moves import advance
from pocket52.solitaire.moves import COUNT_SHIFT, SOURCE_SHIFT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr32

_BLOCK = const(6)  # words; no position is shorter


@micropython.viper  # optimise: speed
def _copy(source: ptr32, start: int, target: ptr32, place: int, words: int) -> int:
    """Copy the words after `start` to those after `place`. A few may be copied twice."""
    while True:
        words = words - _BLOCK if words > _BLOCK else 0
        for word in range(_BLOCK):
            target[place + words + 1 + word] = source[start + words + 1 + word]
        if not words:
            break
    return 0


@micropython.viper
def save(state: ptr8, mem: ptr32, slot: int) -> int:
    """Copy the state's position to a slot. In place of the clock, a slot has its node."""
    return int(_copy(ptr32(state), 0, mem, slot, mem[search.LENGTH]))


@micropython.viper
def load(state: ptr8, mem: ptr32, slot: int) -> int:
    return int(_copy(mem, slot, ptr32(state), 0, mem[search.LENGTH]))


@micropython.viper
def slot_of(mem: ptr32, node: int) -> int:
    """The one place in the cache where the node's position may be."""
    return mem[search.CACHE] + (node & mem[search.CACHE_MASK]) * (mem[search.LENGTH] + 1)


@micropython.viper
def root_slot(mem: ptr32) -> int:
    return mem[search.ROOT] - (mem[search.LENGTH] + 1)


@micropython.viper
def cache(state: ptr8, mem: ptr32, node: int) -> int:
    """Keep the state's position as the node's."""
    slot = int(slot_of(mem, node))
    mem[slot] = node
    save(state, mem, slot)
    return 0


@micropython.viper
def move_of(mem: ptr32, node: int) -> int:
    """The move that leads to a node from its parent."""
    source = mem[node + search.NODE_PARENT] & search.NODE_MOVE_MASK
    count = mem[node + search.NODE_CHAIN] & search.NODE_MOVE_MASK
    target = mem[node + search.NODE_LINK] & search.NODE_MOVE_MASK
    return source << SOURCE_SHIFT | count << COUNT_SHIFT | target


@micropython.viper
def recall(state: ptr8, mem: ptr32, node: int) -> int:
    """Put the node's position in the state and in the cache, and return its slot there.

    Nodes know only their parents, so each step down from a cached ancestor takes a climb.
    """
    loaded = 0
    while True:
        child = 0
        ancestor = node
        slot = int(slot_of(mem, ancestor))
        while mem[slot] != ancestor:
            if ancestor == mem[search.ROOT]:
                slot = int(root_slot(mem))
                break
            child = ancestor
            ancestor = mem[ancestor + search.NODE_PARENT] >> search.NODE_SHIFT
            slot = int(slot_of(mem, ancestor))
        if not loaded:
            load(state, mem, slot)
            loaded = 1
        if not child:
            break
        mem[search.POSITIONS] += int(advance(state, mem, int(move_of(mem, child))))
        cache(state, mem, child)
    return slot


@micropython.viper
def seen(mem: ptr32) -> int:
    """The node that has the key last judged, or 0."""
    key_a = mem[search.KEY_A]
    node = mem[mem[search.HASH] + (key_a & mem[search.HASH_MASK])] >> search.NODE_SHIFT
    while node:
        if mem[node + search.NODE_KEY_A] == key_a:
            if mem[node + search.NODE_KEY_B] == mem[search.KEY_B]:
                break
        node = mem[node + search.NODE_CHAIN] >> search.NODE_SHIFT
    return node


@micropython.viper
def enqueue(mem: ptr32, node: int, parent: int, move: int, bucket: int) -> int:
    """Make `node` the position last judged, and the first to wait in its bucket."""
    chain = mem[search.HASH] + (mem[search.KEY_A] & mem[search.HASH_MASK])
    mem[node + search.NODE_KEY_A] = mem[search.KEY_A]
    mem[node + search.NODE_KEY_B] = mem[search.KEY_B]
    mem[node + search.NODE_PARENT] = parent << search.NODE_SHIFT | move >> SOURCE_SHIFT
    mem[node + search.NODE_CHAIN] = mem[chain] | move >> COUNT_SHIFT & search.NODE_MOVE_MASK
    waiting = mem[search.QUEUE + bucket] << search.NODE_SHIFT
    mem[node + search.NODE_LINK] = waiting | move & search.NODE_MOVE_MASK
    mem[chain] = node << search.NODE_SHIFT
    mem[search.QUEUE + bucket] = node
    if bucket > mem[search.LAST_BUCKET]:
        mem[search.LAST_BUCKET] = bucket
    return 0


@micropython.viper
def dequeue(mem: ptr32, bucket: int) -> int:
    node = mem[search.QUEUE + bucket]
    mem[search.QUEUE + bucket] = mem[node + search.NODE_LINK] >> search.NODE_SHIFT
    return node


@micropython.viper
def best_waiting(mem: ptr32) -> int:
    """Take the next node to expand from the queue; 0 if there is none."""
    for bucket in range(mem[search.FIRST_BUCKET], mem[search.BUCKETS]):
        if mem[search.QUEUE + bucket]:
            mem[search.FIRST_BUCKET] = bucket
            return int(dequeue(mem, bucket))
    return 0


@micropython.viper
def note_depth(mem: ptr32, node: int) -> int:
    """Give a node that has left the queue its depth, which is 1 at the root, and return that."""
    depth = 1
    if node != mem[search.ROOT]:
        parent = mem[node + search.NODE_PARENT] >> search.NODE_SHIFT
        depth += mem[parent + search.NODE_LINK] >> search.NODE_SHIFT
    target = mem[node + search.NODE_LINK] & search.NODE_MOVE_MASK
    mem[node + search.NODE_LINK] = depth << search.NODE_SHIFT | target
    return depth


@micropython.viper
def _forget(mem: ptr32, node: int) -> int:
    """Take a node out of the cache and the transposition table."""
    slot = int(slot_of(mem, node))
    if mem[slot] == node:
        mem[slot] = 0
    link = mem[search.HASH] + (mem[node + search.NODE_KEY_A] & mem[search.HASH_MASK])
    while mem[link] >> search.NODE_SHIFT != node:
        link = (mem[link] >> search.NODE_SHIFT) + search.NODE_CHAIN
    rest = mem[node + search.NODE_CHAIN] & ~search.NODE_MOVE_MASK
    mem[link] = rest | mem[link] & search.NODE_MOVE_MASK
    return 0


@micropython.viper
def new_node(mem: ptr32, bucket: int) -> int:
    """A free node, or else the worst waiting one; 0 if that is no worse than `bucket`."""
    node = mem[search.FREE]
    if node + search.NODE_WORDS <= mem[search.END]:
        mem[search.FREE] = node + search.NODE_WORDS
        return node
    mem[search.LOSSY] = 1
    worst = mem[search.LAST_BUCKET]
    while worst > bucket and not mem[search.QUEUE + worst]:
        worst -= 1
    mem[search.LAST_BUCKET] = worst
    if worst <= bucket:
        return 0
    node = int(dequeue(mem, worst))
    _forget(mem, node)
    return node
