"""What the search may assume about a variant: its shortcuts, its symmetries and its tastes."""

from pocket52.native import search
from pocket52.solitaire.position import Position
from pocket52.solitaire.variant import BASE, Variant

# What a position is charged for. The first thirteen are named in `native/search.py`; the rest are
# for each card in the stock, the waste, a cell, a reserve and the tableau. Then come
# patience, and how often an attempt that has stalled changes course before it is given up.
WEIGHTS = {
    "cells": (22, 1, 48, 4, 0, 20, 8, 6, 41, 48, 0, 30, 3, 0, 0, 70, 40, 40, 5, 6),
    "klondike": (4, 11, 10, 2, 50, 55, 0, 0, 17, 0, 0, 1, 1, 35, 0, 10, 40, 1, 8, 0),
    "thieves": (3, 2, 46, 30, 0, 10, 0, 11, 1, 20, 12, 0, 0, 60, 43, 11, 57, 3, 50, 0),
    "spider": (1, 2, 70, 6, 12, 57, 0, 13, 7, 12, 0, 1, 0, 85, 0, 0, 0, 1, 50, 0),
    "scorpion": (0, 0, 24, 0, 0, 24, 0, 16, 8, 8, 0, 4, 2, 20, 0, 12, 20, 2, 20, 0),
    "yukon": (4, 4, 12, 4, 0, 28, 2, 4, 8, 0, 0, 4, 2, 20, 28, 20, 20, 12, 20, 0),
    "rows": (7, 7, 60, 5, 2, 26, 1, 3, 0, 0, 0, 1, 1, 59, 0, 9, 37, 13, 50, 0),
    "castle": (20, 45, 4, 34, 0, 12, 6, 3, 11, 15, 0, 12, 0, 0, 0, 0, 40, 48, 16, 0),
    "fans": (4, 12, 4, 4, 0, 8, 4, 0, 4, 0, 40, 4, 2, 0, 0, 28, 20, 20, 20, 0),
    "plain": (19, 4, 1, 4, 2, 6, 4, 2, 0, 0, 29, 4, 0, 82, 60, 29, 41, 31, 50, 0),
    "removal": (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 8, 20, 12, 32, 32, 50, 0),
}


def style(v: Variant) -> str:
    """Which weights suit the variant."""
    if v.foundations[0][1][0] in ("kings", "nothing", "either"):
        return "removal"
    if v.span("D"):
        return "scorpion" if v.moves == "any" else "spider"
    if v.build[0] in ("anything", "nothing") or len(v.foundations) > 1 and v.build[3]:
        return "plain"
    if v.moves == "any":
        return "yukon"
    if v.turn:
        return "klondike" if v.redeals < 0 else "thieves"
    if v.rows:
        return "rows"
    if v.span("C"):
        return "cells"
    return "fans" if v.redeals else "castle"


def weights(v: Variant) -> "tuple[int, ...]":
    return WEIGHTS[style(v)]


def shortcuts(game: Position) -> int:
    """The kernel's tactics that cannot lose a win under these rules."""
    v = game.variant
    allowed = 0 if game.power_moves else search.SINGLE
    gathers = v.redeals and (v.redeal != "recycle" or v.odd == "rosamund")
    if v.stock == "row" or gathers:
        allowed |= search.ORDERED
    if v.odd or v.fill or v.empty == "reserve" or v.sources != "SWCRFDT":
        return allowed
    in_suit = all(rule[1] == "suit" for _, rule in v.foundations)
    if (
        v.turn
        and v.redeals < 0
        and game.size(0) + game.size(1) < 128
        and in_suit
        and (v.turn == 1 or v.copies == 1)
    ):
        allowed |= search.ANY_STOCK_CARD
    way, test, step, wrap = v.build
    start, (home_way, home_test, home_step, _) = v.foundations[0]
    if (
        (way, step, home_way, home_test, home_step) == ("down", 1, "up", "suit", 1)
        and start in (1, BASE)
        and len(v.foundations) == 1
        and len(v.span("F")) == v.copies * len(v.suits)
        and not gathers
        and (v.turn or v.stock != "turn")
        and (wrap or start == 1)
    ):
        allowed |= search.SAFE
        if not wrap:
            allowed |= search.SAFE_BASE
            if v.moves != "any" and v.run == v.build:
                allowed |= search.SAFE_EARLY
        plain_runs = v.moves == "run" and v.run == v.build and test != "other"
        if plain_runs and v.empty != "one" and not v.span("C"):
            allowed |= search.WHOLE_RUNS
    return allowed


def salts(game: Position) -> "list[int]":
    """A number for each pile, equal where piles may be swapped: now, and in bits 8 up, earlier."""
    v = game.variant
    placed = v.odd not in ("", "draw", "duchess", "pairs", "milligan")
    ordered = shortcuts(game) & search.ORDERED
    result = []
    for pile, kind in enumerate(v.kinds):
        late = pile
        if not placed and not (v.odd == "milligan" and pile == len(v.kinds) - 1):
            if pile not in v.feeds and (chr(kind) != "F" or len(v.foundations) == 1):
                late = 64 + v.span(chr(kind)).start
        result.append(late | (pile if ordered and chr(kind) in "RT" else late) << 8)
    return result


def order(game: Position) -> "list[int]":
    """For each card, how many must go home before it, counting from the foundations' start."""
    v = game.variant
    result = [13] * 56
    homes = v.span("F")
    for group, (_, (way, _, step, wrap)) in enumerate(v.foundations):
        pile = homes.start + group * len(homes) // len(v.foundations)
        rank = game.label(pile) or 1
        if v.odd == "rosamund":
            rank = (game.pile(pile)[0] >> 2) - 1
        for place in range(13):
            if wrap:
                rank = (rank - 1) % 13 + 1
            if 0 < rank < 14:
                for card in range(rank << 2, rank + 1 << 2):
                    result[card] = min(result[card], place)
            rank += -step if way == "down" else step
    return result
