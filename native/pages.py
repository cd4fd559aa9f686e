"""RGB565 pixels to the OLED's pages: a byte is eight pixels of a column, the top one in bit 0."""

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr16

_PAGE_ROWS = const(8)
_TOP_BIT = const(0x80)


@micropython.viper
def pack_pages(source: object, packet: object, width: int, height: int) -> int:
    """Fill `packet` after its control byte. Returns the packet's length."""
    pixels = ptr16(source)
    pages = ptr8(packet)
    length = 1
    page = 0
    while page < width * height:
        next_page = page + width * _PAGE_ROWS
        for top in range(page, page + width):
            at = top
            byte = 0
            while at < next_page:
                byte >>= 1
                if pixels[at]:
                    byte |= _TOP_BIT
                at += width
            pages[length] = byte
            length += 1
        page = next_page
    return length
