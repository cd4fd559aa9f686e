"""One attempt at a position, by any of the searches: lays out memory and runs the kernels.

The block holds a copy of the game's state, and then the search's words. When an attempt is over,
its line of moves takes the place of the queue and the nodes.
"""

from array import array

from micropython import const

from pocket52.memory import in_block
from pocket52.native import engine, search
from pocket52.solitaire import expander, tactics
from pocket52.solitaire.position import Position, found
from pocket52.solitaire.variant import ADVICE, RANK_ORDER

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

NO_END = const(1 << 29)  # of positions
# Positions in a slice, times the cards in the game. Attempts are reviewed between slices, so the
# answers depend on it.
_SLICE_CARDS = const(3_000)
_BEAM_SLICE_CARDS = const(11_000)
# How many of the search's words there are to each bucket, hash chain and word of cache, at most.
_WORDS_A_BUCKET = const(12)
_WORDS_A_CHAIN = const(32)
WORDS_A_FILTER_WORD = const(8)  # in place of that, for the lookahead
_WORDS_A_CACHED_WORD = const(14)
_MOST_BUCKETS = const(2048)
# A beam's trail has this many steps, and more for each card, as longer games need.
_TRAIL_STEPS = const(400)
_TRAIL_STEPS_A_CARD = const(3)


def _power_of_two(each: int, total: int) -> int:
    """The least one, from 8 up, whose product with `each` reaches `total`."""
    count = 8
    while count * each < total:
        count *= 2
    return count


class Tree:
    """Searches in `memory` bytes: of `block` if one is lent, and then it makes nothing large."""

    def __init__(
        self,
        game: Position,
        memory: int,
        block: "array[int] | None" = None,
        words_a_chain: int = _WORDS_A_CHAIN,
    ) -> None:
        self.variant = game.variant
        self.position = game.state[: game.length]
        self.shortcuts = tactics.shortcuts(game)
        self.width = 0  # of the beam, if the attempt is one
        self._lent = block is not None
        state_words = expander.state_bytes(game.variant) // 4
        words = min(memory // 4, state_words + search.MOST_WORDS)
        if block is None:
            block = array("I", range(words))
        words = min(words, len(block)) - state_words
        if words < search.QUEUE:
            raise ValueError("too little memory to search")
        self.state = in_block(block, 4 * state_words)
        self.state[:] = memoryview(game.state)[: 4 * state_words]
        self.words = memoryview(block)[state_words:]
        self._lay_out(words, words_a_chain)
        self._describe()

    def _lay_out(self, size: int, words_a_chain: int) -> None:
        mem = self.words
        mem[search.LENGTH] = length = (len(self.position) - 1) // 4
        mem[search.BUCKETS] = min(size // _WORDS_A_BUCKET, _MOST_BUCKETS)
        chains = _power_of_two(words_a_chain, size)
        slots = _power_of_two(_WORDS_A_CACHED_WORD * length, size)
        mem[search.HASH] = search.QUEUE + mem[search.BUCKETS]
        mem[search.HASH_MASK] = chains - 1
        mem[search.CACHE] = mem[search.HASH] + chains
        mem[search.CACHE_MASK] = slots - 1
        mem[search.ROOT] = mem[search.CACHE] + (slots + 1) * (length + 1)
        mem[search.END] = size
        mem[search.POSITIONS] = 0
        mem[search.TACTICS] = self.shortcuts
        if mem[search.ROOT] + 3 * search.NODE_WORDS > size:
            raise ValueError("too little memory to search")

    def _describe(self) -> None:
        mem, variant = self.words, self.variant
        copies = variant.copies
        mem[search.SUIT_PILES] = sum(
            copies << search.SUIT_PILES_BITS * suit for suit in variant.suits
        )
        likeness = variant.parts[ADVICE][tactics.LIKENESS :]
        engine.describe(self.state, mem, variant.parts[RANK_ORDER], likeness, len(likeness))

    def rewind(self) -> None:
        """Put the position that the search is from back in its state."""
        self.state[: len(self.position)] = self.position

    def start(self, weights: "Sequence[int]", hasty: bool, noise: int = 0) -> None:
        """Begin again. A `hasty` search finds wins sooner, but cannot prove that there is none."""
        mem = self.words
        mem[search.TACTICS] = self.shortcuts | tactics.haste(self.variant, self.shortcuts) * hasty
        mem[search.NOISE] = noise
        self.width = 0
        self._method = search.BEST_FIRST
        for weight in range(tactics.PATIENCE):
            mem[weight] = weights[weight]
        self.rewind()
        engine.start_search(self.state, mem)

    def start_beam(self, weights: "Sequence[int]", width: int) -> None:
        """Begin again with a beam of `width` lines, or all that fit. With none it is best first."""
        self.start(weights, True)
        mem = self.words
        each = mem[search.LENGTH] + search.LINE_WORDS
        steps = _TRAIL_STEPS + _TRAIL_STEPS_A_CARD * self.variant.card_count
        width = min(width, (mem[search.END] - steps - search.BEAM) // each)
        if width > 1:
            self.width = width
            self._method = search.BY_BEAM
            mem[search.TACTICS] &= ~(2 * weights[tactics.BEAM_DROPS])
            mem[search.TACTICS] |= weights[tactics.BEAM_ADDS]
            for weight in range(search.BEAM_END - search.DELAY):
                mem[search.DELAY + weight] = weights[tactics.BEAM_OWN + weight]
            mem[search.BEAM_END] = search.BEAM + width * each
            mem[search.TRAIL_END] = mem[search.BEAM_END] + steps
            engine.start_beam(self.state, mem)

    def go_depth_first(self, slack: int) -> None:
        """Make the attempt that has just begun a dive, or with no `slack` a proof."""
        self._method = search.DEPTH_FIRST
        engine.start_depth_first(self.words, slack)

    def run(self, limit: int, pause: int = 0, patience: int = NO_END, proving: int = 0) -> int:
        """Search for a slice or more, as `run_attempt` describes, and return its outcome."""
        review = (_BEAM_SLICE_CARDS if self.width else _SLICE_CARDS) // self.variant.card_count
        return engine.run_attempt(
            self.state, self.words, found, self._method, limit, pause, review, patience, proving
        )

    def line(self, won: bool) -> "memoryview | None":
        """End the attempt, and return the moves to its win, or else to its best position.

        They last until the next attempt. None if there is no room for them. A beam has only a win.
        """
        mem = self.words
        steps = mem[search.STEPS_TO_WIN] if self.width else engine.trace(mem, int(won))
        if steps < 0:
            return None
        room = mem[search.STEPS + steps :]
        while True:
            self.rewind()
            length = engine.unfold(self.state, mem, steps, room, len(room))
            if length <= len(room):
                return room[:length]
            if self._lent:
                return None
            room = memoryview(array("I", range(length)))

    def shorten(self, line: memoryview) -> "Generator[None, None, memoryview]":
        """Shorten a line in place, in slices, and return what is left. Its end is in the state."""
        mem = self.words
        while True:
            self.rewind()
            mem[search.LINE_LENGTH] = len(line)
            mem[search.SHORTEN_AT] = 0
            outcome = search.RUNNING
            while outcome == search.RUNNING:
                yield
                outcome = engine.shorten(self.state, mem, line, found)
            if outcome == search.ILLEGAL:
                raise AssertionError("the search made an illegal move")
            if mem[search.LINE_LENGTH] == len(line):
                return line
            line = line[: mem[search.LINE_LENGTH]]
