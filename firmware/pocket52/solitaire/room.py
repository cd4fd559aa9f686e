"""The large blocks that a game needs, made once, since a heap that has been played in has none."""

from array import array

from micropython import const

from pocket52.native.rules import fields
from pocket52.solitaire.hint import PLAN_WORDS
from pocket52.solitaire.history import CHUNK_BYTES

_MOST_RELATIONS = const(5)  # in a built-in game. A state with more is made in the heap.
_CHUNKS = const(5)  # of the latest moves. Older ones are read back from flash.


class Room:
    """Holds one game at a time: making another in it spoils the last."""

    def __init__(self) -> None:
        self.state = bytearray(4 * (fields.BUILD + _MOST_RELATIONS * fields.ROW))
        self.hint_plan = array("I", range(PLAN_WORDS))
        self.chunks = [bytearray(CHUNK_BYTES) for _ in range(_CHUNKS)]
