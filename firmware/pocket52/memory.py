"""The workspace: one large block of scratch memory, which the searches and the canvas share.

MicroPython never moves an object, so the heap fragments, and a large block can be had only at the
start. It is made once, as this module is imported. Nothing frees it, not even Ctrl-C.
"""

from array import array

from micropython import const

from pocket52.native.display import clear

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_VIEWS_CAST = hasattr(memoryview, "cast")  # MicroPython's do not.
if not _VIEWS_CAST:
    from uctypes import addressof, bytearray_at

WORKSPACE_BYTES = const(16_000)
# The canvas paints in the rest of the workspace. This much is enough for Cassino's thinking.
KEPT_BYTES = const(5_152)

# Every search borrows this, one at a time. `bytes` of this size would leave a hole as large.
workspace = array("I", range(WORKSPACE_BYTES // 4))


def wipe() -> None:
    """Call when a search's results are no longer needed.

    The collector is conservative, and scans the workspace too. A word that a search leaves there
    may look like an object's address, and would keep that object alive, with all that it refers
    to: at worst, a whole game that has ended.
    """
    clear(workspace, WORKSPACE_BYTES // 4)


def in_block(block: "Any", size: int) -> bytearray:
    """The first `size` bytes of a block of words, such as to hold a state. It must outlive them."""
    if _VIEWS_CAST:
        view: Any = memoryview(block).cast("B")[:size]
        return view  # type: ignore[no-any-return]
    return bytearray_at(addressof(block), size)


def pixels_from(start: int) -> "Any":
    """The workspace from this byte on, for a kernel to paint in."""
    view: Any = memoryview(workspace)[start // 4 :]
    return view.cast("B").cast("H") if _VIEWS_CAST else in_block(view, 4 * len(view))
