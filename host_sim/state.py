"""What `pocket52 play --state` reports. Runs under CPython and MicroPython."""

from micropython import const

from pocket52 import cards

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

# The scene's layout (native/scene.py), read here from the outside.
_ITEMS = const(96)
_TEXT = const(2)
_SIGNS = " ♣♦♥♠▲▼◀▶"

_KINDS = {
    "S": "stock",
    "W": "waste",
    "C": "cell",
    "R": "reserve",
    "F": "foundation",
    "D": "discard",
    "T": "tableau",
}


def strings(scene: "Any") -> "list[str]":
    """The text items of the last frame, in the order drawn."""
    found = []
    at = _ITEMS
    while at < scene[0]:
        length = scene[at + 5] if scene[at + 4] & 255 == _TEXT else 0
        at += 6
        codes = [glyph & 127 for glyph in scene[at : at + length]]
        if codes:
            found.append("".join(_SIGNS[code] if code < 9 else chr(code) for code in codes))
        at += length
    return found


def describe(app: "Any") -> "dict[str, Any]":
    state: dict[str, Any] = {"text": strings(app.canvas.scene)}
    screen = app.screen
    # A menu or a notice over a table leaves that table's cards in the report.
    while getattr(screen, "back", None):
        screen = screen.back
    if hasattr(screen, "pack"):
        state["cards"] = [cards.name(card) for card in screen.pack]
    elif hasattr(screen, "cursor") and hasattr(screen, "layout"):
        game = screen.game
        state["piles"] = [
            {"kind": _KINDS[chr(kind)], "cards": " ".join(cards.name(c) for c in game.pile(pile))}
            for pile, kind in enumerate(game.variant.kinds)
        ]
    return state
