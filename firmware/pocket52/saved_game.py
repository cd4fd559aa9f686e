"""A solitaire in progress as records: `game`, and for longer histories `log0`, `log1`...

littlefs cannot add to a file without copying its last block. So the latest moves are kept in the
small `game` record, which is all that most saves write, and are moved to the logs in batches.
"""

import gc
import struct

from micropython import const

from pocket52 import heap
from pocket52.record import Newer
from pocket52.solitaire import catalog
from pocket52.solitaire.game import Game

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from pocket52.store import Store

    Read = Callable[[str], bytes | None]

GAME = "game"
ORIGIN = "origin"
LOG = "log"

_HEADER = "<IIIIiB"
_HEADER_SIZE = const(21)
_MOVE_SIZE = const(3)
_BATCH = const(32)
_LOG_MOVES = const(512)


class SavedGame:
    """Knows which moves are in the logs on flash: those from `first` up to `logged`."""

    def __init__(self) -> None:
        self.first = self.logged = 0

    def load(self, read: "Read") -> "Game | None":
        """Raises ValueError unless the records make a legal game."""
        head = read(GAME)
        if head is None:
            return None
        if len(head) < _HEADER_SIZE:
            raise ValueError
        deal, first, logged, depth, bookmark, length = struct.unpack_from(_HEADER, head)
        tail = _HEADER_SIZE + length
        if first > logged or len(head) < tail or (len(head) - tail) % _MOVE_SIZE:
            raise ValueError
        try:
            variant = catalog.variant(head[_HEADER_SIZE:tail].decode())
        except KeyError:
            raise Newer
        origin = first and read(ORIGIN) or b""
        if int.from_bytes(origin[:4], "little") != first:
            raise ValueError
        gc.collect()
        # If memory is short, the game forgets more than `first` says, and the next save follows.
        moves = _moves(read, first, logged, head[tail:])
        game = Game.rebuild(variant, deal, moves, depth, bookmark, origin)
        self.first, self.logged = first, logged
        return game

    def save(self, game: Game, store: "Store", others: "dict[str, bytes | None]") -> None:
        """Write the game and the other records as one change."""
        log = game.log
        first, end = log.first, log.end
        # The logs may grow ahead of the change only while the saved game's moves stay as they are.
        if first == self.first and self.logged <= min(log.saved, end - _BATCH):
            for number in _numbers(self.logged, end):
                base = number * _LOG_MOVES
                start = max(first, base)
                forgotten = bytes((start - base) * _MOVE_SIZE)
                moves = log.read(start, min(end, base + _LOG_MOVES))
                store.write(LOG + str(number), forgotten + moves)
            self.logged = logged = end
        else:
            logged = max(first, min(self.logged, log.saved))
        records = others.copy()
        for number in _numbers(self.first, self.logged):
            if number not in _numbers(first, logged):
                records[LOG + str(number)] = None
        if first != self.first or log.saved < first:
            records[ORIGIN] = log.origin or None
        slug = game.variant.slug.encode()
        header = struct.pack(
            _HEADER, game.deal_number, first, logged, game.depth, game.bookmark, len(slug)
        )
        records[GAME] = header + slug + log.read(logged, end)
        store.commit(records)
        self.first, self.logged, log.saved = first, logged, end


def is_part(name: str) -> bool:
    """Whether this record means nothing without `game`."""
    return name == ORIGIN or name.startswith(LOG)


def _numbers(start: int, stop: int) -> range:
    """The logs that hold these moves."""
    return range(start // _LOG_MOVES, (stop - 1) // _LOG_MOVES + 1 if stop > start else 0)


def _moves(read: "Read", first: int, logged: int, tail: bytes) -> "Iterator[bytes]":
    for number in _numbers(first, logged):
        contents = read(LOG + str(number)) or b""
        base = number * _LOG_MOVES
        size = min(logged - base, _LOG_MOVES) * _MOVE_SIZE
        if len(contents) < size:
            raise ValueError
        contents = contents[max(first - base, 0) * _MOVE_SIZE : size]
        heap.tidy()  # so that replaying is quick, and the history's chunks lie together
        yield contents
    yield tail
