"""The players and their plays in words, and the lessons of a first game.

What is only drawn is bytes, here and on the table. A str literal takes a fifth of a millisecond
to load, as MicroPython looks for it among its names, and the game is loaded each time it opens.
"""

from micropython import const

from pocket52 import cards
from pocket52.cassino.session import LEVELS, TWO_PLAYERS
from pocket52.gfx import faces

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.cassino.rules import Pile, Play, Table

# Each is a line that fits every panel. All but the first go by the kind of play.
WELCOME = b"Win cards that match or add up"
LESSONS = (
    b"Trail: leave it and win nothing",
    b"Take: win a matching card or sum",
    b"Build: make a sum to take later",
)
_MOST_NAMED = const(3)  # piles


def names(level: int) -> "list[bytes]":
    if level == TWO_PLAYERS:
        return [b"Player 1", b"Player 2"]
    return [b"You", LEVELS[level].encode()]


def tag(pile: "Pile") -> bytes:
    """A build's value: "8", or "8x2" if it has two sets. "8s" would pass for a spade."""
    if pile.multiple:
        return b"%dx%d" % (pile.value, sum(map(cards.rank, pile.cards)) // pile.value)
    return b"%d" % pile.value


def describe(table: "Table", play: "Play", name: bytes = b"") -> bytes:
    """As "Take 5 4" for a play on offer, or "Expert took 5 4 with 9" for one that `name` made."""
    card, value = faces.label_bytes(play.card), play.value
    if value and name:
        return name + b" built %d with " % value + card
    named = []
    count = build = 0
    for index in play.piles:
        pile = table[index]
        count += len(pile.cards)
        if pile.owner is None:
            named.append(faces.label_bytes(pile.cards[0]))
        elif value and pile.value != value:
            return b"Raise a build to %d" % value
        else:
            build = 1
    if build:
        if value:
            return b"Add another %d to a build" % value
        named.append(b"+build" if named else b"a build")
    piles = b"%d cards" % count if len(play.piles) > _MOST_NAMED - bool(name) else b" ".join(named)
    if name:
        return name + (b" took " + piles + b" with " if count else b" trailed ") + card
    if value:
        return b"Build %d on " % value + piles
    return b"Take " + piles if count else b"Trail " + card
