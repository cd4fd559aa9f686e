"""The log of moves, which is both the undo history and the save.

An entry is three bytes. The first says which cards moved: it is the deepest one's index among all
the cards, or 255 for the stock. Then come the target pile in six bits, and the seconds in ten.

A move is never played backwards. Entries are kept in chunks of 256, each with a checkpoint: the
position before its first move. An undo restores the checkpoint and replays part of that one chunk.

A log with an archive (the saved game, on flash) holds only its latest chunks, in memory that the
archive lends, and has one more buffer for an older chunk. Flash has no checkpoints, so that
chunk's is found by replaying from the first move.
"""

from micropython import const

from pocket52.native import engine
from pocket52.native.rules import fields
from pocket52.solitaire.moves import COUNT_SHIFT, DEAL, FIELD_MASK, SOURCE_SHIFT
from pocket52.solitaire.position import found

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Protocol

    from pocket52.solitaire.room import Room

    class Archive(Protocol):
        room: Room

        def secure(self, stop: int) -> bool:
            """Whether `read` has the moves before `stop`, after saving them if need be."""

        def read(self, start: int, stop: int) -> bytes:
            """Some or all of these entries, from the first on. Raises Missing if it cannot."""


CHUNK_BYTES = const(1024)
_CHUNK = const(256)  # moves
_CHECKPOINT = const(3 * _CHUNK)  # where it starts in a chunk
_MOST_CHUNKS = const(41)
_MOST_SECONDS = const(1023)
_TARGET_MASK = const((1 << fields.SECONDS_SHIFT) - 1)
_NONE = const(-1)


class Log:
    """Moves `first` to `end` of a game, of which those from `recent` on are in memory.

    Those before `saved` are as a save last saw them.
    """

    def __init__(self, state: bytearray, size: int, chunk: "bytearray | None") -> None:
        self._state = state
        self._size = size  # of the position, which is the start of the state
        self._archive: Archive | None = None
        self._chunks = [chunk or bytearray(CHUNK_BYTES)]
        self._spare: list[bytearray] = []
        self._old_chunk = self._chunks[0]  # with an archive, the one older chunk that is in memory
        self.begin(0)

    def begin(self, first: int) -> None:
        """Start afresh from the position in the state, which is that after `first` moves."""
        self.first = self.recent = self.end = self.saved = first
        self._old_start = _NONE  # the first move of `_old_chunk`
        self._origin = self._state[: self._size]  # the position at `first`
        self._drop_from(1)
        self._set_checkpoint(self._chunks[0])

    def keep_in(self, archive: "Archive") -> None:
        """Move into the archive's memory, which ends any other log's use of it."""
        self._old_chunk, *self._spare = archive.room.chunks
        while len(self._chunks) > len(self._spare):
            self._chunks.pop(0)
            self.recent += _CHUNK
            self.forget_old()
        for number, chunk in enumerate(self._chunks):
            self._chunks[number] = self._spare.pop()
            self._chunks[number][:] = chunk
        self._archive = archive

    @property
    def origin(self) -> bytes:
        """Nothing, or once old moves are forgotten, `first` and the position there."""
        return self.first.to_bytes(4, "little") + bytes(self._origin) if self.first else b""

    def read(self, start: int, stop: int) -> bytes:
        data = b""
        while start < stop:
            if start < self.recent and self._archive:
                piece = self._archive.read(start, min(stop, self.recent))
            else:
                number, at = divmod(start - self.recent, _CHUNK)
                end = min(at + stop - start, _CHUNK)
                piece = bytes(memoryview(self._chunks[number])[3 * at : 3 * end])
            data += piece
            start += len(piece) // 3
        return data

    def write(self, depth: int, move: int, seconds: int) -> None:
        """Make `move` entry `depth` and the last one. The state must be at that depth."""
        # In three parts, since the frame of a larger function would be put on the heap.
        at = 3 * ((depth - self.first) % _CHUNK)
        if depth < self.end or not at:
            self.end_at(depth)
        chunk = self._chunks[-1]
        seconds = max(0, min(seconds, _MOST_SECONDS))
        chunk[at] = fields.LOGGED_DEAL if move == DEAL else self._head(move)
        chunk[at + 1] = move & _TARGET_MASK | seconds << fields.SECONDS_SHIFT & 255
        chunk[at + 2] = seconds >> 8 - fields.SECONDS_SHIFT
        self.end = depth + 1

    def extend(self, entries: "bytes | bytearray | memoryview") -> None:
        """Add entries and play them, with the state at the end. ValueError if one is illegal."""
        if len(entries) % 3:
            raise ValueError("damaged log")
        entries = memoryview(entries)
        while entries:
            self.end_at(self.end)
            at = 3 * ((self.end - self.first) % _CHUNK)
            length = min(len(entries), _CHECKPOINT - at)
            chunk = self._chunks[-1]
            chunk[at : at + length] = entries[:length]
            if not engine.replay_checked(self._state, chunk, at, at + length, found):
                raise ValueError("illegal move in the log")
            self.end += length // 3
            entries = entries[length:]

    def step(self, depth: int) -> int:
        """Play entry `depth` on the state, which must be at that depth, and return its move."""
        at = 3 * ((depth - self.first) % _CHUNK)
        return engine.replay(self._state, self._chunk_of(depth), at, at + 3)

    def seek(self, depth: int) -> int:
        """Put the state at `depth`. Returns the move that was made there, or 0."""
        # The last position may be the first of a chunk that has not been started.
        start = max(self.recent, depth - 1) if depth == self.end else depth
        chunk = self._chunk_of(start)
        at = 3 * ((start - self.first) % _CHUNK + depth - start)
        self._state[: self._size] = self._checkpoint(chunk)
        engine.replay(self._state, chunk, 0, at)
        return engine.logged_move(self._state, chunk, at) if depth < self.end else 0

    def forget_old(self) -> None:
        """Forget the moves that are not in memory."""
        self.first = self.recent
        self._origin[:] = self._checkpoint(self._chunks[0])
        self._old_start = _NONE

    def trim(self) -> None:
        """Forget the archive's oldest chunks, as far as they are beyond the longest history."""
        while self.end - self.first > _MOST_CHUNKS * _CHUNK and self.first < self.recent:
            self._advance(self._origin, self.read(self.first, self.first + _CHUNK))
            self.first += _CHUNK
            self._old_start = _NONE

    def _head(self, move: int) -> int:
        state = self._state
        return (
            state[fields.ENDS + (move >> SOURCE_SHIFT)]
            - (move >> COUNT_SHIFT & FIELD_MASK)
            - state[fields.STARTS]
        )

    def _checkpoint(self, chunk: bytearray) -> memoryview:
        return memoryview(chunk)[_CHECKPOINT : _CHECKPOINT + self._size]

    def _set_checkpoint(self, chunk: bytearray) -> None:
        self._checkpoint(chunk)[:] = memoryview(self._state)[: self._size]

    def _drop_from(self, number: int) -> None:
        self._spare += self._chunks[number:]
        del self._chunks[number:]

    def end_at(self, depth: int) -> None:
        """Drop the entries from `depth` on, and make room for the next."""
        if depth < self.recent:
            self._chunks[0][:] = self._chunk_of(depth)
            self.recent, self._old_start = self._old_start, _NONE
        number = (depth - self.recent) // _CHUNK
        self._drop_from(number + 1)
        self.end = depth
        self.saved = min(self.saved, depth)
        if number == len(self._chunks):
            chunk = self._free_chunk()
            self._set_checkpoint(chunk)
            self._chunks.append(chunk)

    def _free_chunk(self) -> bytearray:
        if self._spare:
            return self._spare.pop()
        if not self._archive and len(self._chunks) < _MOST_CHUNKS:
            return bytearray(CHUNK_BYTES)
        kept = self._archive and self._archive.secure(self.recent + _CHUNK)
        oldest = self._chunks.pop(0)
        self.recent += _CHUNK
        if not kept:
            self.forget_old()
        return oldest

    def _chunk_of(self, depth: int) -> bytearray:
        if depth >= self.recent:
            return self._chunks[(depth - self.recent) // _CHUNK]
        start = depth - (depth - self.first) % _CHUNK
        if start != self._old_start:
            self._read_back(start)
        return self._old_chunk

    def _read_back(self, start: int) -> None:
        """Read an older chunk back, going on from the last one read if that is on the way."""
        chunk = self._old_chunk
        if not _NONE < self._old_start < start:
            chunk[:_CHECKPOINT] = self.read(self.first, self.first + _CHUNK)
            self._checkpoint(chunk)[:] = self._origin
            self._old_start = self.first
        while self._old_start < start:
            entries = self.read(self._old_start + _CHUNK, self._old_start + 2 * _CHUNK)
            self._advance(self._checkpoint(chunk), chunk)
            chunk[:_CHECKPOINT] = entries
            self._old_start += _CHUNK

    def _advance(self, position: "bytearray | memoryview", entries: "bytes | bytearray") -> None:
        """Play a whole chunk's entries on `position`, and leave the state as it is."""
        state, size = self._state, self._size
        here = state[:size]
        state[:size] = position
        engine.replay(state, entries, 0, _CHECKPOINT)
        position[:] = state[:size]
        state[:size] = here
