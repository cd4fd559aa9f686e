"""Deals that are proved winnable: solved on the spot where that is quick, or else from a series."""

from micropython import const

from pocket52.memory import in_block
from pocket52.solitaire import catalog
from pocket52.solitaire.deal import LAST_DEAL
from pocket52.solitaire.position import Position
from pocket52.solitaire.solver import Search
from pocket52.solitaire.variant import Variant

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array

# A game's list is two bytes: whether solving on the spot usually works, and how many bytes a deal's
# number takes. The numbers follow, from the easiest deal to the hardest.
SERIES = const(200)  # deals
EASY = const(1)  # the first half of them
HARD = const(2)
POSITIONS_A_CARD = const(48)  # a deal that takes longer is passed over
_POSITIONS = const(8_000)  # for all the deals tried: under 3 s in the slowest game
_SETUP = const(500)  # what dealing and starting a search cost, in positions


def _list_of(slug: str) -> bytes:
    try:
        return catalog.won_deals(slug)
    except KeyError:
        return b"\0\1"


def available(slug: str) -> bool:
    return len(_list_of(slug)) > 2


def _deal_at(line: bytes, number: int) -> int:
    start = 2 + number * line[1]
    return int.from_bytes(line[start : start + line[1]], "little")


def _places(line: bytes, grade: int) -> range:
    count = (len(line) - 2) // line[1]
    half = count + 1 >> 1
    return range(half if grade == HARD else 0, half if grade == EASY else count)


def deals_from(slug: str, number: int) -> "tuple[int, int]":
    """A deal of the game's series, counting from 0, and the next. Beyond its end they are 0."""
    line = _list_of(slug)
    return _deal_at(line, number), _deal_at(line, number + 1)


def listed(slug: str, grade: int = 0) -> "list[int]":
    """A game's series, or only its EASY or its HARD half."""
    line = _list_of(slug)
    return [_deal_at(line, number) for number in _places(line, grade)]


def _solve_one(variant: Variant, number: int, block: "array[int] | None") -> int:
    # A search keeps its copy of the state at the start of the block, so there it needs no other.
    room = in_block(block, 4 * len(block)) if block else None
    game = Position(variant, number % LAST_DEAL + 1, None, room)
    left = _POSITIONS - _SETUP
    while left > _SETUP:
        search = Search(game, min(left, POSITIONS_A_CARD * variant.card_count), block=block)
        while not search.result:
            search.step()
            if search.proved:
                return game.deal_number
        left -= search.positions + _SETUP
        game.lay_out(game.deal_number % LAST_DEAL + 1)
    return 0


def pick(
    variant: Variant, random_int: int, block: "array[int] | None" = None, grade: int = 0
) -> int:
    """A deal that can be won, chosen by `random_int`; 0 if the variant has none."""
    line = _list_of(variant.slug)
    places = _places(line, grade)
    if line[0] and not (grade and places) and (solved := _solve_one(variant, random_int, block)):
        return solved
    return _deal_at(line, places[random_int % len(places)]) if places else 0
