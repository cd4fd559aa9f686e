"""The game in progress and the player's results, and how both are saved (docs/cassino.md)."""

import struct

from micropython import const

from pocket52.cassino.game import TARGET, Game
from pocket52.cassino.rules import Play
from pocket52.seeds import LAST_SEED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# The levels are the three opponents and then this.
TWO_PLAYERS = const(3)
TOP_SCORES = const(5)

_VERSION = const(1)
_GAME = "cassino"
_GAME_HEAD = "<BBBIBBB"
_GAME_HEAD_SIZE = const(10)
_RESULTS = "cassinoscores"
_RESULTS_HEAD = "<BB3s6H"
_RESULTS_HEAD_SIZE = const(17)
_ENTRY_SIZE = const(6)


def top_score(entry: bytes) -> int:
    """An entry is three initials, the level, the winner's total and the loser's."""
    return max(entry[4] - entry[5], 1) * (entry[3] + 1)


class Session:
    """Against the computer, the person is player 0."""

    def __init__(self, saves: "Any") -> None:
        self._saves = saves
        self.game: Game | None = None
        self.level = 1
        self.record = [0] * 6  # games won and lost against each opponent
        self.top: list[bytes] = []
        self.initials = b"AAA"
        self.unsigned = TOP_SCORES  # the place of the entry that awaits its initials, if any
        self._load(_RESULTS, self._decode_results)
        self._load(_GAME, self._decode_game)

    def at_stake(self) -> bool:
        """Whether giving up now loses a game that a person has played in."""
        game = self.game
        if not game or game.winner() is not None:
            return False
        opening = self.level != TWO_PLAYERS and game.dealer == 0
        return game.hand_number > 1 or len(game.log) > opening

    def start(self, number: int, level: int, options: int) -> None:
        if self.at_stake() and self.level != TWO_PLAYERS:
            self._count(1)
        if self.unsigned < TOP_SCORES:
            self.sign(self.initials)
        self.game = Game(number, options)
        self.level = level
        self._save_deal(self.game)

    def play(self, game: Game, play: Play) -> None:
        """The play that ends a game counts it, so both reach the flash together or not at all."""
        game.play(play)
        card, piles, value = play
        self._save_game(self._data + bytes((card, value, len(piles)) + piles))
        winner = game.winner()
        if winner is not None and self.level != TWO_PLAYERS:
            if winner == 0:
                entry = self.initials + bytes((self.level,) + game.totals())
                place = len([old for old in self.top if top_score(old) >= top_score(entry)])
                self.top.insert(place, entry)
                self.top = self.top[:TOP_SCORES]
                self.unsigned = place
            self._count(winner)

    def next_hand(self, game: Game) -> None:
        game.next_hand()
        self._save_deal(game)

    def sign(self, initials: bytes) -> None:
        self.initials = initials
        self.top[self.unsigned] = initials + self.top[self.unsigned][3:]
        self.unsigned = TOP_SCORES
        self._save_results()

    def _count(self, winner: int) -> None:
        at = 2 * self.level + winner
        self.record[at] = min(self.record[at] + 1, 65535)
        self._save_results()

    def _load(self, name: str, decode: "Callable[[bytes], None]") -> None:
        data = self._saves.get(name)
        if data is not None:
            try:
                if len(data) < _GAME_HEAD_SIZE or data[0] != _VERSION:
                    raise ValueError
                decode(data)
            except ValueError:
                self._saves.reject(name)

    def _save_deal(self, game: Game) -> None:
        head = (_VERSION, self.level, game.options, game.number, game.hand_number) + game.scores
        self._save_game(struct.pack(_GAME_HEAD, *head))

    def _save_game(self, data: bytes) -> None:
        self._data = data
        self._saves.put(_GAME, data)

    def _decode_game(self, data: bytes) -> None:
        _, level, options, number, hand, first, second = struct.unpack_from(_GAME_HEAD, data)
        highest = max(first, second)
        if not (
            level <= TWO_PLAYERS
            and options < 8
            and 1 <= number <= LAST_SEED
            and 1 <= hand < 100
            and highest < (1 if hand == 1 else 100 if first == second else TARGET)
        ):
            raise ValueError
        # The position is only ever reached by legal plays.
        game = Game(number, options, hand, (first, second))
        at = _GAME_HEAD_SIZE
        while at < len(data):
            card, value, count = data[at : at + 3]
            at += 3 + count
            if at > len(data):
                raise ValueError
            game.play(Play(card, tuple(data[at - count : at]), value))
        self.game, self.level, self._data = game, level, data

    def _save_results(self) -> None:
        head = struct.pack(_RESULTS_HEAD, _VERSION, self.unsigned, self.initials, *self.record)
        self._saves.put(_RESULTS, head + b"".join(self.top))

    def _decode_results(self, data: bytes) -> None:
        count, extra = divmod(len(data) - _RESULTS_HEAD_SIZE, _ENTRY_SIZE)
        if extra or not 0 <= count <= TOP_SCORES:
            raise ValueError
        _, unsigned, initials, *record = struct.unpack_from(_RESULTS_HEAD, data)
        top = [
            data[at : at + _ENTRY_SIZE] for at in range(_RESULTS_HEAD_SIZE, len(data), _ENTRY_SIZE)
        ]
        if count <= unsigned != TOP_SCORES:
            raise ValueError
        for entry in top + [initials + b"\0"]:
            if not (entry[:3].isalpha() and entry[3] < TWO_PLAYERS):
                raise ValueError
        self.unsigned, self.initials, self.record, self.top = unsigned, initials, record, top
