"""Sending cards home: any that will go, only those that cannot be missed, or all to finish."""

from micropython import const

from pocket52.native import rules
from pocket52.solitaire.position import HOME, Position, found
from pocket52.solitaire.variant import BASE

_LOOK_AHEAD = const(3)


def _takes(want: int, card: int) -> bool:
    return bool(want & 16 << (card >> 2) and want & 1 << (card & 3))


def _base_is_open(game: Position) -> bool:
    """The base is the player's to choose."""
    return game.variant.foundations[0][0] == BASE and not game.table[rules.BASE]


class _Judge:
    """Decides whether sending a card home can cost the game."""

    def __init__(self, game: Position) -> None:
        self.game = game
        t = game.table
        homes = game.variant.span("F")
        self.wants = [game.want(pile) for pile in homes]
        self.home = bytes(t[t[rules.STARTS + homes.start] : t[rules.STARTS + homes.stop]])

    def spare(self, card: int, depth: int, follows: int = 0) -> bool:
        """Whether every copy of `card` is home, or can go there and is not needed to build on.

        `follows` is a mask of the cards that could go home straight after it.
        """
        v = self.game.variant
        left = v.copies - self.home.count(bytes((card,)))
        if not left or card & 3 not in list(v.suits):
            return True
        if not depth or left > sum(_takes(want, card) for want in self.wants):
            return False
        last = len(v.kinds) - 1
        builders = self.game.want(last - (v.odd == "milligan"), card)
        if chr(v.kinds[last]) != "T" or v.build[0] == "anything":
            return True
        # Where any tail moves, a card that could go home may still need a place for its load.
        if v.moves == "any":
            depth, follows = 1, 0
        for rank in range(1, 14):
            if builders & 16 << rank:
                for other in range(rank << 2, rank + 1 << 2):
                    if _takes(builders, other) and not _takes(follows, other):
                        if not self.spare(other, depth - 1):
                            return False
        return True

    def safe(self, move: int) -> bool:
        game = self.game
        v = game.variant
        source, target = move >> 16, move & 255
        card = game.top(source)
        way, test, _, _ = v.foundations[0][1]
        if way == "kings":
            return True
        if game.size(target) and test != "suit" and len(v.suits) > 1:
            return False  # Several cards would fit, and the choice matters.
        if (source == 1 and v.turn > 1) or (v.redeal == "regather" and game.redeals):
            return False  # It would change which cards come up later.
        alone = v.copies == 1 and v.build[1] == "suit" and v.odd != "little spider"
        return self.spare(card, _LOOK_AHEAD, game.want(target, card) if alone else 0)


def next_move(game: Position, safe: bool) -> int:
    """The next card to collect, from the waste, cells, reserves and tableau in turn; or 0."""
    if _base_is_open(game):
        return 0
    count = game.generate(HOME)
    judge = _Judge(game) if safe and count else None
    refused = -1
    for i in range(count):
        move = found[i]
        if move >> 16 and move >> 16 != refused:
            if not judge or judge.safe(move):
                return move
            refused = move >> 16
    return 0


def finishes(game: Position) -> bool:
    """Whether collecting alone wins from here."""
    if _base_is_open(game) or not game.generate(HOME):
        return False
    t = game.table
    position = t[: game.length]
    wins = rules.collect_all(t, found)
    t[: game.length] = position
    return wins != 0
