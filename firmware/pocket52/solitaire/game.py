"""A game in progress: a position, with moves that can be taken back."""

from micropython import const

from pocket52.cards import FACE_DOWN
from pocket52.native import engine
from pocket52.native.rules import fields
from pocket52.native.rules.fields import HOME
from pocket52.solitaire import collect, moves, refusals
from pocket52.solitaire.hint import PLAN_LENGTH
from pocket52.solitaire.history import Log
from pocket52.solitaire.position import Position, found, only_turns
from pocket52.solitaire.stuck import is_futile
from pocket52.solitaire.variant import Variant

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

    from pocket52.solitaire.history import Archive
    from pocket52.solitaire.room import Room


class Game(Position):
    """One deal of one variant.

    `depth` counts the moves made, and undone ones stay in the log beyond it, for redo. `bookmark`
    is a depth, or -1.
    """

    def __init__(
        self,
        variant: Variant,
        deal_number: int,
        pack: "bytes | None" = None,
        room: "Room | None" = None,
    ) -> None:
        super().__init__(variant, deal_number, pack, room.state if room else None)
        if room:
            self.hint_plan = room.hint_plan
            room.hint_plan[PLAN_LENGTH] = 0
        self._dealt = self.state[: self.length]
        self.log = Log(self.state, self.length, room.chunks[0] if room else None)
        self._begin(0)

    def _begin(self, depth: int) -> None:
        self.log.begin(depth)
        self.depth = depth
        self.bookmark = -1
        self._finish = -1  # the first move of a finish; 0 if there is none, -1 until worked out

    def load(
        self, piles: "list[bytes]", redeals: "int | None" = None, base: "int | None" = None
    ) -> None:
        """Start afresh from these piles. The base follows from the foundations if they show it."""
        if len(piles) != len(self.variant.kinds):
            raise ValueError("not the piles of " + self.variant.name)
        self._check_cards(b"".join(piles))
        if redeals is not None:
            self.state[fields.REDEALS] = redeals & 255
        self._place(piles)
        if base is not None:
            self.state[fields.BASE] = base
        self._begin(0)

    @staticmethod
    def rebuild(
        variant: Variant,
        deal_number: int,
        entries: "Iterable[bytes | bytearray | memoryview]",
        depth: int,
        bookmark: int = -1,
        origin: bytes = b"",
        archive: "Archive | None" = None,
    ) -> "Game":
        """The game that a saved log describes; ValueError unless every move in it is legal."""
        game = Game(variant, deal_number, None, archive.room if archive else None)
        log = game.log
        if origin:
            game._resume_at(origin)
        if archive:
            log.keep_in(archive)
        for piece in entries:
            log.extend(piece)
        if not log.first <= depth <= log.end or not -1 <= bookmark <= depth:
            raise ValueError("damaged log")
        game.bookmark = bookmark
        game._seek(depth)
        log.saved = log.end
        return game

    def _resume_at(self, origin: bytes) -> None:
        state = self.state
        position = origin[4:]
        cards = state[fields.STARTS]
        bounds = list(position[fields.STARTS : cards])
        if (
            len(position) != self.length
            or bounds != sorted(bounds)
            or (bounds[0], bounds[-1]) != (cards, self.length)
            or position[fields.BASE] > 13
            or position[fields.DRAW] > state[fields.DRAW]
            or position[fields.REDEALS] > state[fields.REDEALS]
            or max(origin[3], position[3]) >= FACE_DOWN
        ):
            raise ValueError("damaged position")
        self._check_cards(position[cards:])
        state[: self.length] = position
        if not engine.is_sound(state, 0 if self.variant.open_stock else FACE_DOWN):
            raise ValueError("damaged position")
        self._begin(int.from_bytes(origin[:4], "little"))

    def refusal(self, move: int) -> str:
        """Why the move cannot be made, or "" if it can."""
        return refusals.of_move(self, move)

    def _pairs_on(self, pile: int) -> bool:
        state = self.state
        pairs = fields.PAIR <= state[fields.LEAVING] <= fields.PAIR_UNDER
        return pairs and self.size(pile) > 0 and pile != state[fields.FIRST_FOUNDATION]

    def meant(self, move: int) -> int:
        """The move, or its reverse if only that is legal: either card of a pair may be lifted."""
        reverse = moves.move(moves.target(move), 1, moves.source(move))
        if moves.count(move) == 1 and self._pairs_on(moves.source(move)):
            return reverse if not self.is_legal(move) and self.is_legal(reverse) else move
        return move

    def offers(self, source: int) -> "list[int]":
        """The moves that a player may mean with a pile's top cards."""
        offered = [move for move in self.moves_from(source) if move != moves.DEAL]
        if self._pairs_on(source):
            for other in self.legal():
                move = moves.move(source, 1, moves.source(other))
                if other != moves.DEAL and moves.target(other) == source and move not in offered:
                    offered.append(move)
        return offered

    def longest_run(self, pile: int) -> int:
        """How many of a pile's top cards may leave it together, if there is room to move them."""
        self.generate(fields.SOURCE, pile << moves.SOURCE_SHIFT)
        return self.state[fields.LONGEST]

    def lift_refusal(self, source: int, count: int) -> str:
        """Why the top `count` cards of a pile cannot be lifted, or "" if they can."""
        return refusals.of_lift(self, source, count)

    def play(self, move: int, seconds: int = 0) -> None:
        """Make a move, `seconds` after the last one. ValueError if it is refused."""
        if not self.is_legal(move):
            raise ValueError(self.refusal(move))
        finishing = move == self._finish
        self.log.write(self.depth, move, seconds)
        self.log.step(self.depth)
        self.depth += 1
        if self.bookmark < self.log.first:
            self.bookmark = -1
        self._finish = self._first_home() if finishing else -1

    def _seek(self, depth: int) -> int:
        move = self.log.seek(depth)  # first, since old moves may turn out to be unreadable
        self.depth = depth
        self._finish = -1
        if not self.log.first <= self.bookmark <= depth:
            self.bookmark = -1
        return move

    def undo(self) -> int:
        """Take back a move and return it, or 0. A win cannot be undone."""
        return 0 if self.depth == self.log.first or self.won else self._seek(self.depth - 1)

    def redo(self) -> int:
        """Make the last undone move again and return it, or 0."""
        if self.depth == self.log.end:
            return 0
        move = self.log.step(self.depth)
        self.depth += 1
        self._finish = -1
        return move

    def go_back(self, depth: int) -> None:
        """Undo as far as `depth`, if that is still in the history."""
        if self.log.first <= depth <= self.depth and not self.won:
            self._seek(depth)

    def restart(self) -> None:
        """Back to the deal. Redo can bring the moves back, unless the first were forgotten."""
        if self.log.first and not self.won:
            self.state[: self.length] = self._dealt
            self._begin(0)
        self.go_back(0)

    def forget_old_moves(self) -> None:
        """Give up the moves that only the archive has, and go on from those in memory."""
        self.log.forget_old()
        self._seek(max(self.depth, self.log.first))

    def set_bookmark(self) -> None:
        self.bookmark = self.depth

    def go_to_bookmark(self) -> None:
        self.go_back(self.bookmark)

    def stuck(self) -> bool:
        """Also true once the player has turned a whole pass of the stock, to no purpose."""
        state, depth = self.state, self.depth
        if super().stuck():
            return True
        if not only_turns(state) or self.won:
            return False
        # One pass ago. Dividing by a negative number rounds the count of turns up.
        start = depth + (self.size(0) + self.size(fields.WASTE_PILE)) // -state[fields.ROWS]
        if not self.log.recent <= start < depth:
            return False
        turns = self.log.read(start, depth).count(b"\xff")  # fields.LOGGED_DEAL
        return turns >= depth - start and is_futile(self, state[: self.length])

    def dead(self) -> bool:
        """Whether the player is stuck because the deal never offered a move."""
        return self.stuck() and (not self.depth or is_futile(self, self._dealt))

    def next_collect(self, safe: bool) -> int:
        """A move to a foundation, or 0. If `safe`, only of a card that can never be missed."""
        return collect.next_move(self, safe)

    def _first_home(self) -> int:
        return found[0] if self.generate(HOME) else 0

    def next_finish(self) -> int:
        """The next move of a win by collecting alone, or 0 if there is no such win."""
        if self._finish < 0:
            self._finish = self._first_home() if collect.finishes(self) else 0
        return self._finish

    def can_finish(self) -> bool:
        return self.next_finish() != 0
