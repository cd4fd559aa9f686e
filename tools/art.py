"""Packs art.txt into the firmware's glyph tables: `python -m pocket52.tools.art`.

A table starts with a 16-bit offset for each glyph number. A glyph is its width, its height, and
its rows, each a little-endian number whose lowest bit is the leftmost pixel.
"""

from pathlib import Path

from pocket52.native import paint
from pocket52.tools import sources

Picture = list[list[bool]]

_SIGNS = "clubs diamonds hearts spades up down left right".split()
_CODES = {name: code for code, name in enumerate(_SIGNS, 1)} | {"space": 32}
_FONTS = {"text": 0, "small": paint.SMALL_FONT}


def _sheets() -> dict[str, dict[str, Picture]]:
    sheets: dict[str, dict[str, Picture]] = {}
    for block in Path(__file__).with_suffix(".txt").read_text().split("\n\n"):
        if block.startswith("= "):
            header, *rows = block.splitlines()
            _, sheet, *names = header.split()
            pictures = zip(*(row.split() for row in rows), strict=True)
            for name, picture in zip(names, pictures, strict=True):
                pixels = [[mark == "#" for mark in row] for row in picture]
                while pixels[1:] and not any(pixels[-1]):
                    pixels.pop()
                sheets.setdefault(sheet, {})[name] = pixels
    return sheets


def _numbered() -> list[Picture]:
    """Every glyph, in the order that native/paint.py expects."""
    sheets = _sheets()
    glyphs: list[Picture] = []
    for font, first in _FONTS.items():
        assert len(glyphs) == first
        drawn = {_CODES.get(name) or ord(name): art for name, art in sheets.pop(font).items()}
        for code in range(paint.SMALL_FONT):
            glyphs.append(drawn.get(code) or drawn.get(ord(chr(code).upper())) or drawn[ord("?")])
    return glyphs + [picture for sheet in sheets.values() for picture in sheet.values()]


def _doubled(picture: Picture) -> Picture:
    """Twice the size, with the steps of thin diagonals filled in and outer corners left sharp."""
    height, width = len(picture), len(picture[0])

    def lit(x: int, y: int) -> bool:
        return 0 <= x < width and 0 <= y < height and picture[y][x]

    def fine(x: int, y: int) -> bool:
        column, row = x // 2, y // 2
        across, along = x % 2 * 2 - 1, y % 2 * 2 - 1
        if lit(column, row):
            return True
        step = lit(column + across, row) and lit(column, row + along)
        square_corner = (
            lit(column + across, row + along)
            and lit(column + across, row - along)
            or lit(column + across, row + along)
            and lit(column - across, row + along)
        )
        return step and not square_corner

    return [[fine(x, y) for x in range(2 * width)] for y in range(2 * height)]


def _packed(glyphs: list[Picture]) -> bytes:
    index, body = b"", b""
    offsets: dict[bytes, int] = {}
    for picture in glyphs:
        width = len(picture[0])
        rows = (sum(lit << x for x, lit in enumerate(row)) for row in picture)
        glyph = bytes([width, len(picture)])
        glyph += b"".join(row.to_bytes((width + 7) // 8, "little") for row in rows)
        if glyph not in offsets:
            offsets[glyph] = 2 * len(glyphs) + len(body)
            body += glyph
        index += offsets[glyph].to_bytes(2, "little")
    return index + body


def _module(summary: str, table: bytes) -> str:
    lines = "".join(
        '    b"' + "".join(f"\\x{byte:02x}" for byte in table[at : at + 23]) + '"\n'
        for at in range(0, len(table), 23)
    )
    return f'"""{summary} Made from tools/art.txt by `make art`."""\n\nGLYPHS = (\n{lines})\n'


def generated() -> dict[Path, str]:
    """The text that each generated file should have."""
    glyphs = _numbered()
    folder = sources.folder("pocket52.gfx")
    return {
        folder / "art.py": _module("Fonts and card art.", _packed(glyphs)),
        folder / "art_fine.py": _module(
            "The art at twice the size.", _packed([_doubled(glyph) for glyph in glyphs])
        ),
    }


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text)
