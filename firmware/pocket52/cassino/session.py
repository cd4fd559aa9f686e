"""The game in progress and the player's results, saved as docs/internals/saves.md describes."""

import struct

from micropython import const

from pocket52.cassino.game import TARGET, Game
from pocket52.cassino.rules import Play, kind
from pocket52.seeds import LAST_SEED
from pocket52.session import VERSION, LoggedSession

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

# The levels are the three opponents and then this.
LEVELS = ("Casual", "Skilled", "Expert", "A friend")
TWO_PLAYERS = const(3)
TOP_SCORES = const(5)

_GAME_HEAD = const(b"<BBBIBBB")  # version, level, options, number, hand, the two scores
_GAME_HEAD_SIZE = const(10)
_RESULTS = const("cassinoscores")
_RESULTS_HEAD = const(b"<BB3s6H")  # version, unsigned, initials, won_lost; the entries follow
_RESULTS_HEAD_SIZE = const(17)
_ENTRY_SIZE = const(6)
_NOTES = const("cassinonotes")
_NOTES_FORM = const(b"<BBIIII")  # version, learnt, and the four counts in `_notes`
_NOTES_SIZE = const(18)
_SHORT_NOTES_SIZE = const(6)  # without the three counts of help
_EVERY_KIND = const(0b111)  # of play, as bits of `learnt`
_HINTS_A_HAND = const(3)  # one play in eight, as in the solitaires


def top_score(entry: bytes) -> int:
    """An entry is three initials, the level, the winner's total and the loser's."""
    return max(entry[4] - entry[5], 1) * (entry[3] + 1)


class Session(LoggedSession):
    """Against the computer, the person is player 0. The log holds one hand at a time."""

    record = "cassino"

    def __init__(self, saves: "Any") -> None:
        self.level = 1
        self.won_lost = [0] * 6  # games, against each opponent
        self.top: list[bytes] = []
        self.initials = b"AAA"
        self.unsigned = TOP_SCORES  # the place of the entry that awaits its initials, if any
        super().__init__(saves)
        self.load(_RESULTS, self._decode_results)
        # A bit for each kind of play that needs no more explaining.
        self.learnt = _EVERY_KIND if any(self.won_lost) else 0
        self._taken_back_in = self._hinted_in = 0  # games' numbers
        self.hints = 0  # in that game
        self.helped_wins = 0
        self._saved_notes = self._notes()
        self.load(_NOTES, self._decode_notes)

    def count_hint(self) -> None:
        self.hints = self.hints * (self._hinted_in == self.game.number) + 1
        self._hinted_in = self.game.number
        self._save_notes()

    def helped(self) -> bool:
        """Whether the game has had more than the odd hint."""
        game: Game = self.game
        return self._hinted_in == game.number and self.hints > _HINTS_A_HAND * game.hand_number

    def taken_back(self) -> bool:
        """Whether a play of this game has been, which keeps it off the top scores."""
        return self.game is not None and self.game.number == self._taken_back_in

    def cannot_take_back(self) -> str:
        """The reason, or "" if `take_back` may be called."""
        if self.level == TWO_PLAYERS:
            return "No take-backs between friends"
        if not self.undo_to:
            return "Nothing to take back"
        return "" if self.game.winner() is None else "The game is over"

    def take_back(self) -> None:
        self.undo()
        self._taken_back_in = self.game.number
        self._save_notes()

    def at_stake(self) -> bool:
        """Whether giving up now loses a game that a person has played in."""
        game = self.game
        if not game or game.winner() is not None:
            return False
        opening = self.level != TWO_PLAYERS and game.dealer == 0
        return game.hand_number > 1 or len(game.log) > opening or self.taken_back()

    def start(self, deal: int, level: int = 1, options: int = 0) -> None:
        if self.at_stake() and self.level != TWO_PLAYERS:
            self._count(1)
        if self.unsigned < TOP_SCORES:
            self.sign(self.initials)
        self._taken_back_in = 0
        self._save_notes()
        self.restart(struct.pack(_GAME_HEAD, VERSION, level, options, deal, 1, 0, 0))

    def next_hand(self) -> None:
        game = self.game
        head = (self.level, game.options, game.number, game.hand_number + 1) + game.totals()
        self.restart(struct.pack(_GAME_HEAD, VERSION, *head))

    def play(self, move: "Any") -> None:
        """The play that ends a game counts it, so both reach the flash together or not at all."""
        game, against_computer = self.game, self.level != TWO_PLAYERS
        by_person = game.turn == 0 or not against_computer
        card, piles, value = move
        self.append(bytes((card, value, len(piles)) + piles))
        winner = game.winner()
        if winner is not None:
            self.learnt = _EVERY_KIND
            if against_computer:
                self._count_finished(winner)
        elif by_person:
            self.learnt |= 1 << kind(move)
        self._save_notes()

    def _count_finished(self, winner: int) -> None:
        if winner == 0 and self.helped():
            self.helped_wins += 1
            return
        if winner == 0 and not self.taken_back():
            entry = self.initials + bytes((self.level,) + self.game.totals())
            place = len([old for old in self.top if top_score(old) >= top_score(entry)])
            self.top.insert(place, entry)
            self.top = self.top[:TOP_SCORES]
            self.unsigned = place
        self._count(winner)

    def sign(self, initials: bytes) -> None:
        self.initials = initials
        self.top[self.unsigned] = initials + self.top[self.unsigned][3:]
        self.unsigned = TOP_SCORES
        self._save_results()

    def _count(self, winner: int) -> None:
        at = 2 * self.level + winner
        self.won_lost[at] = min(self.won_lost[at] + 1, 65535)
        self._save_results()

    def read_head(self, log: bytes) -> "tuple[Game, int]":
        if len(log) < _GAME_HEAD_SIZE:
            raise ValueError
        _, level, options, number, hand, first, second = struct.unpack_from(_GAME_HEAD, log)
        highest = max(first, second)
        if not (
            level <= TWO_PLAYERS
            and options < 8
            and 1 <= number <= LAST_SEED
            and 1 <= hand < 100
            and highest < (1 if hand == 1 else 100 if first == second else TARGET)
        ):
            raise ValueError
        self.level = level
        return Game(number, options, hand, (first, second)), _GAME_HEAD_SIZE

    def read_move(self, game: Game, log: bytes, at: int) -> int:
        """A play is its card, its value, the number of its piles, and those."""
        piles = at + 3
        if piles > len(log) or (end := piles + log[at + 2]) > len(log):
            raise ValueError
        game.play(Play(log[at], tuple(log[piles:end]) if end > piles else (), log[at + 1]))
        return end

    def _notes(self) -> bytes:
        counts = self._taken_back_in, self._hinted_in, self.hints, self.helped_wins
        return struct.pack(_NOTES_FORM, VERSION, self.learnt, *counts)

    def _save_notes(self) -> None:
        notes = self._notes()
        if notes != self._saved_notes:
            self._saved_notes = notes
            self.saves.put(_NOTES, notes)

    def _decode_notes(self, data: bytes) -> None:
        if len(data) == _SHORT_NOTES_SIZE:
            data += bytes(_NOTES_SIZE - _SHORT_NOTES_SIZE)
        if len(data) != _NOTES_SIZE:
            raise ValueError
        notes = struct.unpack(_NOTES_FORM, data)[1:]
        if notes[0] > _EVERY_KIND or notes[1] > LAST_SEED:
            raise ValueError
        self.learnt, self._taken_back_in, self._hinted_in, self.hints, self.helped_wins = notes
        self._saved_notes = data

    def _save_results(self) -> None:
        head = VERSION, self.unsigned, self.initials
        data = struct.pack(_RESULTS_HEAD, *head, *self.won_lost)
        self.saves.put(_RESULTS, data + b"".join(self.top))

    def _decode_results(self, data: bytes) -> None:
        count, extra = divmod(len(data) - _RESULTS_HEAD_SIZE, _ENTRY_SIZE)
        if extra or not 0 <= count <= TOP_SCORES:
            raise ValueError
        _, unsigned, initials, *won_lost = struct.unpack_from(_RESULTS_HEAD, data)
        top = [
            data[at : at + _ENTRY_SIZE] for at in range(_RESULTS_HEAD_SIZE, len(data), _ENTRY_SIZE)
        ]
        if count <= unsigned != TOP_SCORES:
            raise ValueError
        for entry in top + [initials + b"\0"]:
            if not (entry[:3].isalpha() and entry[3] < TWO_PLAYERS):
                raise ValueError
        self.unsigned, self.initials, self.won_lost, self.top = unsigned, initials, won_lost, top
