"""The flash cache's inner loop. Tidying littlefs's directory calls it thousands of times."""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr32

_LINE_BITS = const(6)
_LINE = const(1 << _LINE_BITS)
_OWNERS = const(4096)


@micropython.viper
def copy_lines(target: object, cache: object, sector: int, offset: int) -> int:
    """Fill `target` with whole lines from `offset`. Returns 0, or where a missing line ends.

    `cache` is 64 lines of 64 bytes, then a byte for each: the sector that it came from.
    """
    owners = ptr8(cache)
    end = offset + int(len(target))  # type: ignore[arg-type]
    at = offset
    while at < end:
        if owners[(at >> _LINE_BITS) + _OWNERS] != sector:
            return at + _LINE
        at += _LINE
    source, words = ptr32(cache), ptr32(target)
    at = offset >> 2
    for word in range((end - offset) >> 2):
        words[word] = source[at + word]
    return 0
