"""Searches for a win, seeing every card, a little at a time.

The time that one search takes to win varies enormously with its weights, so this makes many short
attempts in place of one long one (randomised restarts). Best-first attempts take turns with beams
or dives, which find long wins in little memory. Now and then an attempt leaves out no move, so that
running out of positions proves the game lost.
"""

from micropython import const

from pocket52.memory import WORKSPACE_BYTES
from pocket52.native import engine, search
from pocket52.solitaire import tactics
from pocket52.solitaire.moves import Line
from pocket52.solitaire.position import Position
from pocket52.solitaire.tree import NO_END, Tree
from pocket52.solitaire.variant import ADVICE, BEAM_WEIGHTS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Generator, Iterator, Sequence

DEVICE_MEMORY = const(WORKSPACE_BYTES)
POSITIONS = const(30_000)  # within which the handheld wins every listed deal
_ROOMY = const(48_000)  # with more memory than this, a proof is likely to fit
_STEP_CARDS = const(14_000)  # positions in a step, times the cards in the game
_PATIENCE = const(32)  # times its weight: positions without progress before a restart
_GROWTH = const(16)  # each restart adds this fraction of the patience
_PROVE_AT = const(10_000)  # the next attempt goes on for as long as it has left nothing out
_PROOF_GROWTH = const(6)  # each depth-first proof comes so much later, and may take so much longer
_CAREFUL_EVERY = const(4)  # attempts
_SHARE = const(5)  # best-first attempts get one position in so many, and beams the rest
_LEAST_BEAM = const(200)  # positions that a beam counts for, so that one with no move gives way
_WIDTHS = (6, 20, 100)  # of the first beams. Later ones are as the last, with other weights
BEAM_PATIENCE = const(300)  # positions without progress, times a beam's width or DIVE_PATIENCE


class _Attempts:
    """A search that has stalled seldom recovers, so this begins again in another way."""

    def __init__(self, tree: Tree, proving: bool) -> None:
        self._tree = tree
        tree.shortcuts |= tactics.foresight(tree.variant)
        self._usual = usual = tactics.weights(tree.variant)
        self._proof_tried = proving
        # An attempt is given up after `_allowed` positions without progress. If it has left nothing
        # out, and so may yet be a proof, it also gets `_proving`.
        self._allowed = self._patience = _PATIENCE * usual[tactics.PATIENCE]
        self._proving = NO_END * proving
        self._number = self._dice = 1
        self._beams = self._in_beams = self._began = self._is_beam = 0
        self._proof_unit = 1000
        tree.start(usual, not proving)

    def run(self, limit: int, pause: int) -> int:
        return self._tree.run(limit, pause, self._allowed, self._proving)

    def restart(self) -> None:
        tree = self._tree
        parts = tree.variant.parts
        positions = tree.words[search.POSITIONS]
        self._in_beams += self._is_beam * max(positions - self._began, _LEAST_BEAM)
        self._began = positions
        self._is_beam = 0
        if 0 < self._proof_unit * parts[ADVICE][tactics.PROOF_AFTER] <= positions:
            self._proving = self._proof_unit * parts[ADVICE][tactics.PROOF_LASTS]
            self._proof_unit *= _PROOF_GROWTH
            tree.start(self._usual, False)
            tree.go_depth_first(0)
            return
        self._proving = NO_END * (not self._proof_tried and positions > _PROVE_AT)
        self._proof_tried = self._proof_tried or self._proving > 0
        beam = parts[BEAM_WEIGHTS]
        due = self._in_beams * _SHARE < positions * (_SHARE - 1) and not self._proving
        if beam and due and positions >= 1000 * beam[tactics.BEAM_AFTER]:
            self._start_beam(list(beam))
        else:
            self._patience += self._patience // _GROWTH
            self._allowed = self._patience
            varied = self._vary(self._usual[: tactics.PATIENCE])
            # Noise, and now and then no haste, get past what misleads every weighting.
            most = max(varied[search.BLOCKER], varied[search.SUIT_BLOCKER], varied[search.BREAK])
            self._start(varied, most * 3 // 2)

    def _start_beam(self, weights: "list[int]") -> None:
        """Start a beam, or a dive in a game whose weights are for dives."""
        tree = self._tree
        if self._beams >= len(_WIDTHS):
            for at, varied in enumerate(self._vary(weights[: tactics.BEAM_OWN])):
                weights[at] = weights[at] + varied >> 1
        if len(weights) > tactics.BEAM_DROPS:
            tree.start_beam(weights, _WIDTHS[min(self._beams, len(_WIDTHS) - 1)])
            self._is_beam = tree.width > 0
            self._allowed = BEAM_PATIENCE * tree.width or self._patience
        else:
            self._start(weights, 0)
            slack = weights[tactics.DIVE_SLACK]
            tree.go_depth_first(slack + self._vary([slack])[0] or 1)
            self._is_beam = 1
            self._allowed = BEAM_PATIENCE * weights[tactics.DIVE_PATIENCE]
        self._beams += 1

    def _start(self, weights: "list[int]", noise: int) -> None:
        self._number += 1
        hasty = self._number % _CAREFUL_EVERY != 0 and not self._proving
        self._tree.start(weights, hasty, noise)
        mem = self._tree.words
        if self._number & 1 and mem[search.LOSSY]:
            mem[search.TACTICS] |= search.WHOLE_RUNS  # It can prove nothing anyway.

    def _vary(self, weights: "list[int]") -> "list[int]":
        """Each from about a third to twice as much. Even a weight of 0 gets its chance."""
        dice = self._dice
        for at in range(len(weights)):
            dice = dice * 75 % 65537  # a Lehmer generator
            factor = 4 + (dice & 7)
            weights[at] = (weights[at] + 2) * factor * factor // 56
        self._dice = dice
        return weights


class Search:
    """Can this position be won? Call `step` until `result` is "won", "impossible" or "unknown".

    A position counts for every move played, even if it leads to one seen before.
    `proved` is true from when a win is found; `moves` has it once it is shortened and checked.
    A search that is lent a `block` works in that, and leaves `moves` there. If the win is too
    long for the block, `proved` stays true but the result is "unknown".
    """

    def __init__(
        self,
        game: Position,
        positions: int = POSITIONS,
        memory: int = DEVICE_MEMORY,
        block: "array[int] | None" = None,
    ) -> None:
        self.limit = positions
        self.positions = 0
        self.result: str | None = None
        self.moves: Sequence[int] = []
        self.proved = False
        roomy = (memory if block is None else min(memory, 4 * len(block))) > _ROOMY
        self._steps = self._work(Tree(game, memory, block), roomy, block is not None)

    def step(self) -> None:
        """Work for about 10 ms of the handheld's time."""
        if self.result is None:
            self.result = next(self._steps)
            if self.result:
                self._steps = iter(())  # lets go of the search's memory

    def _work(self, tree: Tree, proving: bool, lent: bool) -> "Iterator[str | None]":
        attempts = _Attempts(tree, proving)
        needs_search = not engine.won(tree.state)
        if needs_search:
            verdict = yield from self._find(tree, attempts)
            if verdict != "won":
                yield verdict
        self.proved = True
        yield None
        line = tree.line(needs_search)
        if line is None:
            yield "unknown"
        else:
            line = yield from tree.shorten(line)
            if not engine.won(tree.state):
                raise AssertionError("the search's line does not win")
            self.moves = Line(line) if lent else list(line)  # type: ignore[assignment]
            yield "won"

    def _find(self, tree: Tree, attempts: _Attempts) -> "Generator[None, None, str]":
        while True:
            pause = self.positions + _STEP_CARDS // tree.variant.card_count
            while self.positions < pause:
                outcome = attempts.run(self.limit, pause)
                self.positions = tree.words[search.POSITIONS]
                # The last node may have run over the limit, and then its answer does not count.
                if outcome in (search.WON, search.EXHAUSTED) and self.positions <= self.limit:
                    return "won" if outcome == search.WON else "impossible"
                if self.positions >= self.limit:
                    self.positions = self.limit
                    return "unknown"
                if outcome == search.LOST_TRACK:
                    attempts.restart()
            yield
