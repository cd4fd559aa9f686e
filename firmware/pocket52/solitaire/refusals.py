"""Says in a few words why a move is refused. The generator alone decides whether it is."""

from pocket52.cards import FACE_DOWN, RANKS
from pocket52.native import rules
from pocket52.solitaire.moves import DEAL
from pocket52.solitaire.position import SOURCE, Position
from pocket52.solitaire.tables import FROM, MANY, PART, RANK_BITS, SUIT_BITS

# By the numbers that `rules.veto` and `rules.stock_veto` return.
VETOES = (
    "|Move 1 or 3 places back|Suit or rank must match|Deal the whole stock first"
    "|Only to the foundation above|Aces one colour, Kings other|Played last but one|Played last"
    "|The stock does not deal|Fill the empty column first|No more deals|Nothing to turn over"
    "|A redeal would change nothing|Send a reserve card up first"
)
_WON = "The game is won"


def _veto(number: int) -> str:
    return VETOES.split("|")[number]


def _at_most(count: int) -> str:
    return "Room to move only " + str(count) + (" cards" if count > 1 else " card")


def _needs(want: int) -> str:
    """Such as `Needs a red 7`."""
    ranks = [RANKS[rank].replace("T", "10") for rank in range(13) if want & 32 << rank]
    suits = want & SUIT_BITS
    if not ranks:
        return "Nothing goes there"
    if len(ranks) > 2:
        return "Cannot go there"
    text = " or ".join(ranks)
    if suits in (6, 9):
        text = ("red " if suits == 6 else "black ") + text
    for suit, name in enumerate("clubs diamonds hearts spades".split()):
        if suits == 1 << suit:
            text += " of " + name
        elif suits ^ SUIT_BITS == 1 << suit:
            text += ", not " + name
    return "Needs " + text


def of_tail(game: Position, source: int, count: int) -> str:
    """Why the top `count` cards of a pile may not leave it, wherever they would go."""
    v = game.variant
    t = game.table
    if game.won:
        return _WON
    if not 0 <= source < len(v.kinds) or not 0 < count <= game.size(source):
        return "No card there"
    kind = chr(v.kinds[source])
    game.generate(SOURCE, source << 16)
    if count <= t[rules.LONGEST]:
        if v.moves == "one/all" and 1 < count < game.size(source):
            return "Move one card or the pile"
        return ""
    if kind in "FD":
        return "Cards stay once they are home"
    if game.pile(source)[-count] & FACE_DOWN:
        return "That card is face down"
    if not t[rules.LONGEST]:
        return "That card is covered"
    if kind != "T" or v.moves == "one" or (v.moves == "power" and not game.power_moves):
        return "One card at a time"
    return "Not a run" if v.run == v.build else "Not a run in one suit"


def of_lift(game: Position, source: int, count: int) -> str:
    reason = of_tail(game, source, count)
    limit = game.table[rules.LIMIT]
    if not reason and game.variant.moves == "power" and count > limit:
        return _at_most(limit)
    return reason


def of_move(game: Position, move: int) -> str:
    if game.is_legal(move):
        return ""
    v = game.variant
    t = game.table
    if move == DEAL:
        return _WON if game.won else _veto(rules.stock_veto(t))
    source, count, target = move >> 16, move >> 8 & 255, move & 255
    reason = of_tail(game, source, count)
    if reason:
        return reason
    if target == source:
        return "It is there already"
    if target >= len(v.kinds) or chr(v.kinds[target]) in "SWR":
        return "Nothing goes there"
    kind = chr(v.kinds[target])
    size = game.size(target)
    want = game.want(target)
    reason = _veto(rules.veto(t, source, target))
    if reason:
        return reason
    if not want:
        return "That card is covered" if t[rules.COVER + target] else "That pile is full"
    if not want & RANK_BITS:
        return _needs(want)
    if not want & t[rules.KIND + source] << FROM:
        if v.empty == "reserve" and not size:
            return "Fill it from the " + ("waste" if want & 2 << FROM else "reserve")
        return "Not from that pile"
    if not want & PART:
        return "Only a whole suit, K to A"
    if count > 1 and (not want & MANY or v.moves == "one"):
        return "One card at a time"
    card = game.pile(source)[-count]
    if not (want & 16 << (card >> 2) and want & 1 << (card & 3)):
        return _needs(want)
    return _at_most(t[rules.LIMIT] >> (not size and kind == "T" and not game.label(target)))
