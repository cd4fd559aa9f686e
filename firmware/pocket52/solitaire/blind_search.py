"""Runs the lookahead's search without letting it see the cards that the player has not seen.

It searches a copy of the game in which those cards are blanks, which cannot move and take nothing.
So a line that turns several of them up is sure to do so, whatever they prove to be.
"""

from micropython import const

from pocket52.cards import FACE_DOWN
from pocket52.memory import WORKSPACE_BYTES
from pocket52.native import engine, search
from pocket52.native.rules import fields
from pocket52.native.rules.fields import ENDS, STARTS
from pocket52.solitaire import tactics
from pocket52.solitaire.position import Position, found, unseen
from pocket52.solitaire.tree import WORDS_A_FILTER_WORD, Tree

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable, Sequence

    Line = Sequence[int]

# These are numbers of positions.
_SLICE = const(200)
_LEAST_SEARCH = const(120)
_SEARCH_COST = const(250)  # of the bytecode around a search


class BlindSearch:
    """All its searches together may cost `positions`."""

    def __init__(
        self, game: Position, block: "array[int]", go_on: "Callable[[], bool]", positions: int
    ) -> None:
        self._go_on = go_on
        self._game = game
        self.tree = Tree(game, WORKSPACE_BYTES, block, WORDS_A_FILTER_WORD)
        self._allowed = positions  # less what the bytecode has cost
        state = game.state
        blank = state[: game.length]
        blank[: fields.REDEALS] = bytes(fields.REDEALS)  # the clock, and the next shuffle
        # In these games cards change piles unseen, and UNSEEN does not follow them.
        shifting = state[fields.SHUTTLE] or state[fields.CLOSES]
        for pile in range(state[fields.PILES]):
            start = state[STARTS + pile]
            end = state[ENDS + pile] if shifting else start + state[fields.UNSEEN + pile]
            for place in range(start, end):
                if state[place] & FACE_DOWN or not pile and place < start + state[fields.UNSEEN]:
                    blank[place] &= FACE_DOWN
        self.tree.position = blank

    def rewind(self) -> None:
        self.tree.rewind()
        counts = self._game.state[fields.UNSEEN : fields.UNSEEN + fields.ROW]
        self.tree.state[fields.UNSEEN : fields.UNSEEN + fields.ROW] = counts

    def _until_unseen(self, line: "Line") -> int:
        """Play a line as far as the first move that shows an unseen card, and count the moves."""
        state = self.tree.state
        self.rewind()
        before = unseen(state)
        for index, move in enumerate(line):
            engine.play(state, move)
            engine.note_seen(state)
            if unseen(state) < before:
                return index + 1
        return len(line)

    def improve(
        self, weights: "Sequence[int]", hasty: bool, quarters: int, near: bool = False
    ) -> "Line":
        """Moves towards the best position within reach, which they leave in the tree's state.

        It may spend so many `quarters` of the positions that are left. To look `near` is to try
        the shortest lines first, however poor their first moves seem.
        """
        tree = self.tree
        mem = tree.words
        tree.start(weights, hasty)
        scale = 0 if near else (search.WEIGHT_BUCKETS << search.SCALE_SHIFT) // max(weights)
        engine.start_lookahead(mem, scale, near or weights[tactics.WANDERS])
        spent = mem[search.POSITIONS]
        stop = spent + max(self._allowed - spent, _LEAST_SEARCH) * quarters // 4
        outcome = search.RUNNING
        while outcome == search.RUNNING and mem[search.POSITIONS] < stop:
            pause = min(mem[search.POSITIONS] + _SLICE, stop)
            outcome = engine.run_lookahead(tree.state, mem, found, pause)
            if not self._go_on():
                break
        self._allowed -= _SEARCH_COST
        return self.line(outcome == search.WON)

    def line(self, won: bool) -> "Line":
        """The tree's best line, as far as it shows an unseen card. Its end is left in the state."""
        tree = self.tree
        line = tree.line(won) or memoryview(found)[:0]
        for _ in tree.shorten(line[: self._until_unseen(line)]):
            self._go_on()
        return line[: tree.words[search.LINE_LENGTH]]
