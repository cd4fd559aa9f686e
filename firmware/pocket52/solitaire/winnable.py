"""Deals that are proved winnable: solved on the spot where that is quick, or else from a list."""

from micropython import const

from pocket52.solitaire.deal import LAST_DEAL
from pocket52.solitaire.deal_lists import LISTS
from pocket52.solitaire.position import Position
from pocket52.solitaire.solver import Search
from pocket52.solitaire.variant import Variant

# A line of LISTS is a slug, `*` if solving on the spot usually works or else a space, and the gaps
# between deal numbers. A gap is a character, counted from `0`; the widest one names no deal.
ZERO = const(48)
WIDEST = const(43)
TRY_POSITIONS = const(2_500)
_CARD_MOVES = const(480_000)  # the time allowed: moves played, times the cards in the game
_SETUP_MOVES = const(500)  # what dealing and starting a search cost, in moves


def _line(slug: str) -> bytes:
    for mark in "* ":
        at = LISTS.find(("\n" + slug + mark).encode())
        if at >= 0:
            return LISTS[at + 1 + len(slug) : LISTS.find(b"\n", at + 1)]
    return b""


def available(slug: str) -> bool:
    return len(_line(slug)) > 1


def listed(slug: str) -> "list[int]":
    numbers = []
    number = 0
    for gap in _line(slug)[1:]:
        number += gap - ZERO
        if gap - ZERO < WIDEST:
            numbers.append(number)
        else:
            number -= 1
    return numbers


def _solve_one(variant: Variant, number: int) -> int:
    moves = _CARD_MOVES // variant.card_count
    while moves > _SETUP_MOVES:
        number = number % LAST_DEAL + 1
        moves -= _SETUP_MOVES
        search = Search(Position(variant, number), TRY_POSITIONS)
        while not search.result and search.positions < moves:
            search.step()
            if search.proved:
                return number
        moves -= search.positions
        del search
    return 0


def pick(variant: Variant, random_int: int) -> int:
    """A deal that can be won, chosen by `random_int`; 0 if the variant has none."""
    if _line(variant.slug)[:1] == b"*":
        try:
            number = _solve_one(variant, random_int)
            if number:
                return number
        except MemoryError:
            pass  # The list needs no room.
    numbers = listed(variant.slug)
    return numbers[random_int % len(numbers)] if numbers else 0
