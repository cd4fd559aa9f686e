"""The log of moves, which is both the undo history and the save.

An entry is three bytes: the index of the moved tail's head among all the cards (255 for the stock
action), then the target pile in six bits and the seconds taken in ten. Entries are kept in chunks,
each followed by the position that it starts from, so that no undo replays more than one chunk.
"""

from micropython import const

from pocket52.native import rules

_CHUNK = const(256)
_CHUNK_BYTES = const(768)
_MOST_CHUNKS = const(41)
_MOST_SECONDS = const(1023)
_DEAL = const(1)


class Log:
    """Moves `first` to `end` of a game; those before `saved` are as a save last saw them."""

    def __init__(self, table: bytearray, size: int, first: int = 0) -> None:
        self._table = table
        self._size = size
        self._chunks = [bytearray(_CHUNK_BYTES) + table[:size]]
        self.first = self.end = self.saved = first

    @property
    def origin(self) -> bytes:
        """Nothing, or once old moves are forgotten, `first` and the position there."""
        if not self.first:
            return b""
        return self.first.to_bytes(4, "little") + bytes(self._chunks[0][_CHUNK_BYTES:])

    def read(self, start: int, stop: int) -> bytes:
        data = b""
        while start < stop:
            number, at = divmod(start - self.first, _CHUNK)
            count = min(stop - start, _CHUNK - at)
            data += bytes(self._chunks[number][3 * at : 3 * (at + count)])
            start += count
        return data

    def write(self, depth: int, move: int, seconds: int) -> None:
        """Make `move` entry `depth` and the last one. The table must be at that depth."""
        # In three parts, since the frame of a larger function would be put on the heap.
        at = 3 * ((depth - self.first) % _CHUNK)
        if depth < self.end or not at:
            self._end_with((depth - self.first) // _CHUNK)
        chunk = self._chunks[-1]
        seconds = max(0, min(seconds, _MOST_SECONDS))
        chunk[at] = 255 if move == _DEAL else self._head(move)
        chunk[at + 1] = move & 63 | seconds << 6 & 255
        chunk[at + 2] = seconds >> 2
        self.saved = min(self.saved, depth)
        self.end = depth + 1

    def _head(self, move: int) -> int:
        t = self._table
        return t[rules.STARTS + 1 + (move >> 16)] - (move >> 8 & 255) - t[rules.STARTS]

    def _end_with(self, number: int) -> None:
        """Make chunk `number` the last one, starting it if need be."""
        chunks = self._chunks
        del chunks[number + 1 :]
        if number == len(chunks):
            try:
                if number == _MOST_CHUNKS:
                    raise MemoryError
                chunks.append(bytearray(_CHUNK_BYTES + self._size))
            except MemoryError:
                chunks.append(chunks.pop(0))
                self.first += _CHUNK
            chunks[-1][_CHUNK_BYTES:] = self._table[: self._size]

    def step(self, depth: int) -> int:
        """Play entry `depth` on the table, which must be at that depth, and return its move."""
        depth -= self.first
        at = 3 * (depth % _CHUNK)
        return rules.replay(self._table, self._chunks[depth // _CHUNK], at, at + 3)

    def seek(self, depth: int) -> int:
        """Put the table at `depth`. Returns the move that was made there, or 0."""
        number = min((depth - self.first) // _CHUNK, len(self._chunks) - 1)
        chunk = self._chunks[number]
        at = 3 * (depth - self.first - number * _CHUNK)
        self._table[: self._size] = chunk[_CHUNK_BYTES:]
        rules.replay(self._table, chunk, 0, at)
        return rules.logged_move(self._table, chunk, at) if depth < self.end else 0
