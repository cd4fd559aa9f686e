"""Keeps allocation quick."""

import gc

from micropython import const

_OPEN_GROUND_WORDS = const(256)
_MOST_PLUGS = const(1000)


def tidy() -> None:
    """Collect garbage, and then plug the small holes that this leaves among lasting objects.

    MicroPython looks for room from the first hole on, so each string, tuple or large frame that
    fits none of them would cost 20,000 instructions. The plugs are garbage themselves. Before
    making lasting objects, which should fill the holes, use plain `gc.collect`.
    """
    gc.collect()
    try:
        open_ground = id((None,) * _OPEN_GROUND_WORDS)
        for _ in range(_MOST_PLUGS):
            if id(object()) > open_ground:
                break
    except MemoryError:
        pass  # A heap in small pieces is slow, but still works.
