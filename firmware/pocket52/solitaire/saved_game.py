"""A solitaire in progress as records: `game`, and for longer histories `log0`, `log1`...

littlefs cannot add to a file without copying its last block. So the latest moves are kept in the
small `game` record, which is all that most saves write, and are moved to the logs in batches.

`game` is a header, the variant's key and those moves. The header says how far the logs count, so
they can safely grow before it is committed. Once the oldest moves have been forgotten, `origin`
has the position that the rest start from.

Those are the names in the first *slot*. Every other game that waits has a slot of its own, whose
letter follows each name: `gameb`, `logb0`, `originb`.
"""

import struct

from micropython import const

from pocket52 import Missing, do_nothing
from pocket52.solitaire import catalog
from pocket52.solitaire.game import Game

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from pocket52.solitaire.room import Room
    from pocket52.storage.envelope import Records

    # A record's contents from one byte up to another, or None if there is no such record.
    Read = Callable[[str, int, int], bytes | None]

GAME = "game"
ORIGIN = "origin"
LOG = "log"

_HEADER = const("<IIIIiB")  # deal, first, logged, depth, bookmark, length of the key
_HEADER_SIZE = const(21)
_LONGEST_HEAD = const(_HEADER_SIZE + 255)  # with the slug
_LONGEST_ORIGIN = const(261)
_MOVE_SIZE = const(3)
_BATCH = const(32)  # moves that gather in `game` before they go to a log
_MOST_LOGGED = const(1 << 16)  # far more moves than a history keeps
_LOG_MOVES = const(512)
_PIECE = const(256)  # moves that are in memory as one


class NotInstalled(ValueError):
    """This firmware lacks the saved solitaire, or the rules that it had. The text is its slug."""


class SavedGame:
    """Knows which moves are in the logs on flash: those from `first` up to `logged`.

    With a `room`, it is also the archive of the game's history, and `save` saves at once.
    """

    def __init__(
        self,
        read: "Read",
        slot: str = "",
        room: "Room | None" = None,
        save: "Callable[[], object]" = do_nothing,
    ) -> None:
        self._read = read
        self.slot = slot
        self.name = GAME + slot
        # A log takes a block of flash however short it is, so the slots' logs nearly fill one.
        # The first slot's are as the first release wrote them.
        self._log_moves = 2 * _LOG_MOVES if slot else _LOG_MOVES
        self.room: Any = room
        self._save = save
        self.game: Game | None = None
        self.why = "which is not installed"  # if `load` raises NotInstalled
        self.first = self.logged = 0
        self._tail = (0, 0)  # in the `game` record: its first move's number, and where that is

    def head(self) -> "tuple[int, int, int, int, int, bytes] | None":
        """Deal, first, logged, depth, bookmark and key. Raises ValueError if they are damaged."""
        head = self._read(self.name, 0, _LONGEST_HEAD)
        if head is None:
            return None
        if len(head) < _HEADER_SIZE:
            raise ValueError
        deal, first, logged, depth, bookmark, length = struct.unpack_from(_HEADER, head)
        key = head[_HEADER_SIZE : _HEADER_SIZE + length]
        if not 0 <= logged - first <= _MOST_LOGGED or len(key) < length:
            raise ValueError
        return deal, first, logged, depth, bookmark, key

    def logs(self, start: int, stop: int) -> "list[str]":
        """The records that hold these moves."""
        size = self._log_moves
        numbers = range(start // size, (stop - 1) // size + 1 if stop > start else 0)
        return [LOG + self.slot + str(number) for number in numbers]

    def is_part(self, name: str) -> bool:
        """Whether this record means nothing without the slot's `game`."""
        return name.rstrip("0123456789") in (ORIGIN + self.slot, LOG + self.slot)

    def records(self) -> "list[str]":
        """All that the slot may hold. Raises as `head` does."""
        _, first, logged, *_ = self.head() or (0, 0, 0)
        # A power cut may have left one more log than the header knows of.
        return [self.name, ORIGIN + self.slot] + self.logs(first, logged + self._log_moves)

    def load(self) -> "Game | None":
        """Raises ValueError unless the records make a legal game."""
        header = self.head()
        if not header:
            return None
        deal, first, logged, depth, bookmark, key = header
        slug, _, fingerprint = key.decode().partition(" ")
        try:
            variant = catalog.variant(slug)
        except KeyError:
            raise NotInstalled(slug)
        self.why = "whose rules have changed"
        if fingerprint and key != variant.key:
            raise NotInstalled(slug)
        origin = first and self._read(ORIGIN + self.slot, 0, _LONGEST_ORIGIN) or b""
        if int.from_bytes(origin[:4], "little") != first:
            raise ValueError
        self.first, self.logged, self._tail = first, logged, (logged, _HEADER_SIZE + len(key))
        archive = self if self.room else None
        try:
            self.game = Game.rebuild(variant, deal, self._moves(), depth, bookmark, origin, archive)
        except Missing:
            raise ValueError
        except ValueError:
            # An older save has no fingerprint, so only its moves can show that the rules differ.
            if key != variant.key:
                raise NotInstalled(slug)
            raise
        finally:
            if not self.game:
                self.first = self.logged = 0
        return self.game

    def start(self, game: Game) -> None:
        """Take a new game in the place of the saved one."""
        self.game = game
        game.log.saved = 0
        game.log.keep_in(self)

    def secure(self, stop: int) -> bool:
        if not self.game:
            return True  # They are being loaded.
        # Logs that hold undone moves are given up by one save, and written afresh by the next.
        for _ in range(2):
            if stop > min(self.logged, self.game.log.saved):
                self._save()
        return stop <= min(self.logged, self.game.log.saved)

    def read(self, start: int, stop: int) -> bytes:
        try:
            if piece := self._piece(start, stop):
                return piece
        except ValueError:
            pass
        raise Missing("The older moves cannot be read from the flash memory.")

    def write_logs(self, game: Game, write: "Callable[[str, list[bytes]], object]") -> None:
        """Let the logs grow ahead of the change, if the saved game's moves stay as they are."""
        log = game.log
        end = log.end
        if log.first != self.first or self.logged > min(log.saved, end - _BATCH):
            return
        log.saved = end
        # Presses are served during a write, and one of them may take these moves back.
        while self.logged < end == log.saved and log.first == self.first:
            base = self.logged - self.logged % self._log_moves
            start, stop = max(self.first, base), min(end, base + self._log_moves)
            pieces = [bytes((start - base) * _MOVE_SIZE)]
            for at in range(start, stop, _PIECE):
                pieces.append(log.read(at, min(at + _PIECE, stop)))
            write(self.logs(start, stop)[0], pieces)
            self.logged = stop

    def stage(self, game: Game, records: "Records") -> None:
        """Add to `records` all that must change together for the game to be saved."""
        log = game.log
        first, end = log.first, log.end
        logged = max(first, min(self.logged, log.saved))
        key = game.variant.key
        header = struct.pack(
            _HEADER, game.deal_number, first, logged, game.depth, game.bookmark, len(key)
        )
        records[self.name] = header + key + log.read(logged, end)
        if (first, logged) != (self.first, self.logged):
            kept = self.logs(first, logged)
            for name in self.logs(self.first, self.logged):
                if name not in kept:
                    records[name] = None
        if first != self.first or log.saved < first:
            records[ORIGIN + self.slot] = log.origin or None
        self.first, self.logged, log.saved = first, logged, end
        self._tail = (logged, _HEADER_SIZE + len(key))

    def _piece(self, start: int, stop: int) -> bytes:
        """As many of these moves as the record with the first of them has."""
        if start >= self.logged:
            base, at = self._tail
            at += (start - base) * _MOVE_SIZE
            return self._read(self.name, at, at + min(stop - start, _PIECE) * _MOVE_SIZE) or b""
        at = start % self._log_moves
        count = min(stop - start, self.logged - start, _PIECE - at % _PIECE)
        (name,) = self.logs(start, start + 1)
        piece = self._read(name, at * _MOVE_SIZE, (at + count) * _MOVE_SIZE) or b""
        if len(piece) < count * _MOVE_SIZE:
            raise ValueError
        return piece

    def _moves(self) -> "Iterator[bytes]":
        start = self.first
        while piece := self._piece(start, start + _PIECE):
            yield piece
            start += len(piece) // _MOVE_SIZE
