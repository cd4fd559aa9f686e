"""Cards as small integers: four times the rank (ace 1 to king 13) plus the suit. 0 is no card."""

from micropython import const

CLUBS = const(0)
DIAMONDS = const(1)
HEARTS = const(2)
SPADES = const(3)
FACE_DOWN = const(64)

RANKS = "A23456789TJQK"
SUITS = "CDHS"


def make(rank: int, suit: int) -> int:
    return rank << 2 | suit


def rank(card: int) -> int:
    return card >> 2 & 15


def suit(card: int) -> int:
    return card & 3


def is_red(card: int) -> bool:
    return (card + 1) & 2 != 0


def name(card: int) -> str:
    """`TH` for the ten of hearts, and `th` if it lies face down."""
    text = RANKS[rank(card) - 1] + SUITS[card & 3]
    return text.lower() if card & FACE_DOWN else text


def parse(text: str) -> int:
    """The card that `name` writes as `text`."""
    upper = text.upper()
    if len(text) != 2 or upper[0] not in RANKS or upper[1] not in SUITS:
        raise ValueError("not a card: " + repr(text))
    card = make(RANKS.index(upper[0]) + 1, SUITS.index(upper[1]))
    return card if text == upper else card | FACE_DOWN
