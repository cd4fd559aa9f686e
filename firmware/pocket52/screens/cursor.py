"""Where the player is pointing on a solitaire table, and what they are holding."""

from micropython import const

from pocket52 import keys
from pocket52.cards import FACE_DOWN
from pocket52.native import fans
from pocket52.solitaire import moves

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.gfx.layout import Layout
    from pocket52.solitaire.game import Game

_SIDEWAYS = const(12)  # keys.LEFT | keys.RIGHT
_FORWARDS = const(10)  # keys.DOWN | keys.RIGHT
_FAR = const(0x10000)


class Cursor:
    def __init__(self, game: "Game", layout: "Layout") -> None:
        self._game = game
        self._kinds = game.variant.kinds.decode()
        self._layout = layout
        self._ground = {ground[0]: ground for ground in layout.ground}
        self.count = 1  # the cursor's card is this one from the top
        self.source = -1  # the pile that `count` cards are lifted from
        self.move = 0  # what dropping them here would play, if that is legal
        self.choices: list[int] = []
        self._any_count = False  # lifted at the top card, so the target decides how many go
        self._roaming = False
        self.pile: int = layout.ground[0][0]
        for pile in sorted(self._ground):
            if self._kinds[pile] in ("WT" if "T" in self._kinds else "R") and self._is_free(pile):
                self.pile = pile
                break

    def fan(self, pile: int) -> int:
        return self._layout.places[pile * fans.PLACE + fans.FAN]

    def go(self, pile: int, count: int = 1) -> None:
        """Put back anything held and point at a pile, or at the nearest if it has gone."""
        self.source = -1
        self.move = 0
        self.choices = []
        self.count = count
        if pile not in self._ground:
            pile = self.pile
        self.pile = pile
        if self.fan(pile) == fans.LOOSE and not self._game.size(pile):
            _, x, _, y, _ = self._ground[pile]
            best = _FAR
            for other, left, _, top, _ in self._layout.ground:
                distance = abs(left - x) + abs(top - y)
                if distance < best and self._is_free(other):
                    best = distance
                    self.pile = other

    def lift(self, chosen: int = 0) -> None:
        """Pick up the cursor's cards and carry them to their best place, or to move `chosen`."""
        game = self._game
        self.source = source = self.pile
        self._any_count = self.count == 1
        if self._any_count:
            self.choices = [move for move in game.moves_from(source) if move != moves.DEAL]
        else:
            self.choices = game.targets(source, self.count)
        self._roaming = not self.choices
        if self.choices and not chosen:
            counts = sorted({moves.count(move) for move in self.choices})
            chosen = min((game.targets(source, count)[0] for count in counts), key=self._cost)
        if chosen:
            self._aim(chosen)

    def attempt(self) -> int:
        """The move that dropping here means, so that a refusal can say what is wrong with it."""
        count = self.count
        if self._any_count:
            count = 1
            if self._kinds[self.pile] in "TD":
                wanted = (self._game.top(self.pile) >> 2) - 1
                cards = self._game.pile(self.source)
                for longer in range(2, len(cards) + 1):
                    if self._game.lift_refusal(self.source, longer):
                        break
                    if wanted < 0 or cards[-longer] >> 2 == wanted:
                        count = longer
        return moves.move(self.source, count, self.pile)

    def steer(self, key: int) -> None:
        if self.source < 0:
            if not self._climb(key):
                self.go(self._neighbour(key))
        elif self._roaming or not self._choose(key):
            self._roaming = True
            self._aim_at(self._neighbour(key))

    def _cost(self, move: int) -> int:
        """Orders moves of different lengths: home first, then the longest that builds."""
        game = self._game
        target = moves.target(move)
        count = moves.count(move)
        if self._kinds[target] in "FD":
            return -_FAR
        if game.size(target) and target != self.source:
            return -256 - count
        return 0 if count == game.size(self.source) or target == self.source else -count

    def _aim(self, move: int) -> None:
        self.move = move
        self.pile = moves.target(move)
        self.count = moves.count(move)

    def _aim_at(self, pile: int) -> None:
        here = [move for move in self.choices if moves.target(move) == pile]
        if here:
            self._aim(max(here, key=moves.count))
        else:
            self.pile = pile
            self.move = 0

    def _choose(self, key: int) -> bool:
        """Left and Right visit the legal places; Up and Down the lengths that go to this one."""
        if key & _SIDEWAYS:
            ground = self._ground
            places = {moves.target(move) for move in self.choices}
            order = sorted(places, key=lambda pile: ground[pile][3] << 10 | ground[pile][1])
            step = 1 if key == keys.RIGHT else -1
            self._aim_at(order[(order.index(self.pile) + step) % len(order)])
            return len(order) > 1
        step = 1 if key == keys.UP else -1
        others = [
            move
            for move in self.choices
            if moves.target(move) == self.pile and (moves.count(move) - self.count) * step > 0
        ]
        if others:
            self._aim(min(others, key=lambda move: moves.count(move) * step))
        return bool(others)

    def _climb(self, key: int) -> bool:
        """Move along the cursor's own fan, if the key points along it and there is a card."""
        along = fans.RIGHT if key & _SIDEWAYS else fans.DOWN
        if self.fan(self.pile) != along or self._kinds[self.pile] == "W":
            return False
        cards = self._game.pile(self.pile)
        step, end = (-1, 0) if key & _FORWARDS else (1, len(cards) + 1)
        for count in range(self.count + step, end, step):
            if not cards[-count] & FACE_DOWN:
                self.count = count
                return True
        return False

    def _is_free(self, pile: int) -> bool:
        return self._game.size(pile) > 0 and not self._game.lift_refusal(pile, 1)

    def _is_covered(self, pile: int) -> int:
        return self.fan(pile) == fans.LOOSE and self._layout.places[pile * fans.PLACE + fans.LABEL]

    def _is_stop(self, pile: int) -> bool:
        """With empty hands the cursor skips empty piles, where there is nothing to do."""
        if self.source >= 0 and self.fan(pile) != fans.LOOSE:
            return True
        return pile == 0 or self._game.size(pile) > 0

    def _neighbour(self, key: int) -> int:
        """The next stop in a direction, wrapping round the table."""
        here, x, _, y, floor = self._ground[self.pile]
        sign = 1 if key & _FORWARDS else -1
        if key & _SIDEWAYS and self._game.variant.odd == "accordian":
            # One long line, folded into rows.
            first = self._layout.ground[0][0]
            length = len(self._layout.ground) - self._game.size(first - 1)
            return first + (here - first + (-sign if self._layout.mirrored else sign)) % length
        # Only Up leads from a free card of a pyramid to a covered one. The free cards are one
        # ragged row, whichever rows they lie in.
        free = self._layout.covers and key != keys.UP and not self._is_covered(here)
        ragged = free and key & _SIDEWAYS and self.fan(here) == fans.LOOSE
        best = _FAR << 2
        found = here
        places = self._layout.places
        for pile, left, _, top, bottom in self._layout.ground:
            if pile == here:
                continue
            if free:  # `_is_covered`, written out: most of a pyramid stops here
                place = pile * fans.PLACE
                if places[place + fans.LABEL] and places[place + fans.FAN] == fans.LOOSE:
                    continue
            if key & _SIDEWAYS:
                distance = ((left - x) * sign - 1 & 511) << 6
                if not top <= y < bottom:
                    distance += abs(top - y) >> 2
                    if not (ragged or y < top < floor):
                        distance += _FAR
            else:
                ahead = top - floor if sign > 0 else y - bottom
                if ahead >= 0:
                    distance = ahead * 16 + abs(left - x)
                elif top < floor and y < bottom:
                    continue  # beside this pile, neither above nor below it
                elif sign < 0:
                    distance = _FAR - bottom * 16 + abs(left - x)
                else:
                    distance = _FAR + top * 16 + abs(left - x)
                    # Down from the bottom row is the short way to the waste or a cell.
                    if self.source < 0 and self._kinds[pile] in "SFD":
                        distance += 256
            if distance < best and self._is_stop(pile):
                if not ragged or self.fan(pile) == fans.LOOSE:
                    best = distance
                    found = pile
        return found
