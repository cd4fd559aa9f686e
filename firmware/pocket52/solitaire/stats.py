"""A variant's statistics, and tables of them as bytes."""

import struct

from micropython import const

_FIELDS = "<IIiHHBIIIIII"
_SIZE = const(41)
_MOST_STREAK = const(0xFFFF)
_MOST = const(0x3FFFFFFF)


class Stats:
    """`streak` is negative for losses, and so is `worst_streak`. Moves and times are of wins."""

    def __init__(self, packed: bytes = bytes(_SIZE)) -> None:
        (
            self.won,
            self.lost,
            self.streak,
            self.best_streak,
            losses,
            self.best_percent,
            self.lost_percents,
            self.fewest_moves,
            self.most_moves,
            self.total_moves,
            self.shortest,
            self.longest,
        ) = struct.unpack(_FIELDS, packed)
        self.worst_streak = -losses

    @property
    def played(self) -> int:
        return int(self.won + self.lost)

    @property
    def average_percent(self) -> int:
        return int((self.lost_percents + 100 * self.won) // (self.played or 1))

    @property
    def average_moves(self) -> int:
        return int(self.total_moves // (self.won or 1))

    def win(self, moves: int, seconds: int) -> None:
        self.fewest_moves = min(self.fewest_moves, moves) if self.won else moves
        self.shortest = min(self.shortest, seconds) if self.won else seconds
        self.most_moves = max(self.most_moves, moves)
        self.longest = max(self.longest, seconds)
        self.total_moves += moves
        self.won += 1
        self.streak = max(self.streak, 0) + 1
        self.best_streak = max(self.best_streak, self.streak)
        self.best_percent = 100

    def lose(self, percent: int) -> None:
        self.lost += 1
        self.lost_percents += percent
        self.streak = min(self.streak, 0) - 1
        self.worst_streak = min(self.worst_streak, self.streak)
        self.best_percent = max(self.best_percent, percent)

    def pack(self) -> bytes:
        values = (
            self.won,
            self.lost,
            max(self.streak, -_MOST),
            min(self.best_streak, _MOST_STREAK),
            min(-self.worst_streak, _MOST_STREAK),
            self.best_percent,
            self.lost_percents,
            self.fewest_moves,
            self.most_moves,
            self.total_moves,
            self.shortest,
            self.longest,
        )
        return struct.pack(_FIELDS, *(min(value, _MOST) for value in values))


def find(table: bytes, slug: str) -> Stats:
    """Raises ValueError unless the whole table is sound."""
    _, end = _place(table, slug)
    return Stats(table[end - _SIZE : end]) if end else Stats()


def replace(table: bytes, slug: str, stats: Stats) -> bytes:
    start, end = _place(table, slug)
    row = bytes((len(slug),)) + slug.encode() + stats.pack() if stats.played else b""
    return table[:start] + row + table[end:]


def _place(table: bytes, slug: str) -> "tuple[int, int]":
    """Where its row starts and ends, or (0, 0). A row is a length, a slug and the figures."""
    key = slug.encode()
    place = (0, 0)
    start = 0
    while start < len(table):
        end = start + 1 + table[start] + _SIZE
        if end > len(table):
            raise ValueError
        if table[start + 1 : end - _SIZE] == key:
            place = (start, end)
        start = end
    return place
