"""How a Cassino position looks, and where its piles lie."""

from micropython import const

from pocket52 import cards
from pocket52.gfx import faces, palette
from pocket52.gfx.canvas import CENTRE, RIGHT
from pocket52.screens.menu import status_height

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.cassino.game import Game
    from pocket52.cassino.rules import Pile, Play, Table
    from pocket52.gfx.canvas import Canvas

# Card widths and heights, the largest first. Past the last, the table scrolls.
_SIZES = b"\x15\x1b\x13\x15\x0f\x15\x0f\x0b"
_MONO_SIZES = b"\x11\x11\x0f\x0c\x0c\x09"
_FANNED = const(4)  # the cards of a build that can be read; those under them show an edge


def tag(pile: "Pile") -> str:
    """A build's value as players announce it: "8", or "8s" if it is multiple."""
    return "%d%s" % (pile.value, "s" * pile.multiple)


class Baize:
    """A position as `viewer` sees it. It outlives the next play, which is shown on it."""

    def __init__(
        self, canvas: "Canvas", game: "Game", table: "Table", viewer: int, names: "list[str]"
    ) -> None:
        self.table = table
        self.viewer = viewer
        self.hand = bytes(sorted(game.hands[viewer]))
        self._other_holds = len(game.hands[1 - viewer])
        self.deal = "Last deal" if game.deal == 6 else "Deal %d/6" % game.deal
        self._players = [
            (names[p], game.scores[p], len(game.taken[p])) for p in (1 - viewer, viewer)
        ]
        self._first_row = 0
        mono = canvas.mono
        self._top = 0 if mono else 12
        self._hand_y = canvas.height - status_height(canvas) - (12 if mono else 23)
        room = self._hand_y - 3 - self._top
        sizes = _MONO_SIZES if mono else _SIZES
        for at in range(0, len(sizes), 2):
            self._w, self._h = sizes[at : at + 2]
            self._rows = room // (self._h + 2)
            if self._lay_out(canvas) <= self._rows:
                break
        self._pitch = min(room // self._rows, self._h + 5)

    def _lay_out(self, canvas: "Canvas") -> int:
        """Flow the piles, and a place for the card played, into rows. Returns how many."""
        w = self._w
        # Only a tall card has room for its suit under its rank, which makes for a narrow strip.
        self._strip = 9 if self._h > 20 else w - 1
        self.places: list[tuple[int, int, int]] = []  # x, row and width
        step = canvas.width // (canvas.width // (w + 1))
        left = x = (canvas.width % step + step - w) >> 1
        row = 0
        for pile in self.table + (None,):
            wide = w
            if pile and pile.owner is not None:
                wide += self._offset(pile, len(pile.cards) - 1) + canvas.measure(tag(pile)) + 9
            if x + wide > canvas.width:
                x = left
                row += 1
            self.places.append((x, row, wide))
            x += (wide + step) // step * step
        return row + 1

    def _offset(self, pile: "Pile", index: int) -> int:
        buried = max(len(pile.cards) - _FANNED, 0)
        return min(index, buried) + max(index - buried, 0) * self._strip

    def neighbour(self, index: int, rows: int) -> int:
        """The pile nearest to this one, `rows` rows down, wrapping."""
        places = self.places[:-1]
        x, row, _ = places[index]
        row = (row + rows) % (places[-1][1] + 1)
        return min([(abs(at[0] - x), i) for i, at in enumerate(places) if at[1] == row])[1]

    def draw_table(self, canvas: "Canvas", play: "Play | None", laid: bool, cursor: int) -> None:
        """Light the piles of `play`. If its card is `laid` down, that follows the last pile."""
        lit = play.piles if play else ()
        w, h, rows = self._w, self._h, self._rows
        last_row = self.places[-1][1]
        if cursor >= 0 or play:
            row = self.places[cursor if cursor >= 0 else lit[0] if lit else -1][1]
            self._first_row = min(max(self._first_row, row - rows + 1), row)
        first = self._first_row
        top = self._top + 1 + (max(rows - last_row - 1, 0) * self._pitch >> 1)
        for index, (x, row, wide) in enumerate(self.places):
            if not first <= row < first + rows:
                continue
            y = top + (row - first) * self._pitch
            if index == len(self.table):
                if play and laid:
                    canvas.card(play.card, x, y, w, h, palette.LIT)
                    cursor = index
                elif play and not lit and cursor < 0:
                    canvas.card(faces.SLOT, x, y, w, h, palette.SLOT)
            else:
                theme = palette.MARKED if index in lit else palette.PLAIN
                self._draw_pile(canvas, self.table[index], x, y, wide, theme)
            if index == cursor:
                canvas.ring(x - 1, y - 1, wide + 2, h + 2, palette.ACCENT)
        if last_row >= rows:
            step = rows * self._pitch // (last_row + 1)
            canvas.fill(canvas.width - 1, top + first * step, 1, rows * step, palette.TEXT)

    def _draw_pile(
        self, canvas: "Canvas", pile: "Pile", x: int, y: int, wide: int, theme: int
    ) -> None:
        w, h = self._w, self._h
        if pile.owner is None:
            canvas.card(pile.cards[0], x, y, w, h, theme)
            return
        size = faces.size(w, canvas.mono)
        for index, card in enumerate(pile.cards):
            left = x + self._offset(pile, index)
            if index < len(pile.cards) - 1 and self._strip < w - 1:
                canvas.card(card | faces.SIDEWAYS, left, y, self._strip + 2, h, theme, size)
            else:
                canvas.card(card, left, y, w, h, theme)
        # The arrow points at the owner's side of the table.
        ours = pile.owner == self.viewer
        y += h - 9 >> 1
        canvas.fill(left + w, y, x + wide - left - w, 9, palette.PANEL)
        text = tag(pile) + (faces.DOWN if ours else faces.UP)
        canvas.text(text, left + w + 2, y + 1, palette.ACCENT if ours else palette.WARNING)

    def draw_seats(
        self, canvas: "Canvas", card: int, lifted: bool, hidden: bool, laid: int
    ) -> None:
        """Both hands and the scores. `card` is under the cursor, and `laid` has left its hand."""
        mono = canvas.mono
        y = self._hand_y
        w, h = (15, 12) if mono else (21, 27)
        hand = [each for each in self.hand if each != laid]
        for place, each in enumerate(hand):
            x = 2 + place * (w + 2)
            chosen = each == card
            top = y - 2 * (chosen and lifted)
            theme = palette.LIT if chosen and (lifted or not mono) else palette.PLAIN
            canvas.card(cards.FACE_DOWN if hidden else each, x, top, w, h, theme)
            if chosen:
                canvas.ring(x - 1, top - 1, w + 2, h + 2, palette.ACCENT)
        right = canvas.width - 2
        for name, score, taken in self._players:
            canvas.text(name, 4 * w + 13, y, small=mono)
            canvas.text(str(score), right, y, palette.ACCENT, RIGHT, mono)
            if not mono:
                canvas.text("%d" % taken, right - 13, y + 2, palette.FAINT, RIGHT, True)
            y += 6 if mono else 11
        if not mono:
            for place in range(self._other_holds - (laid > 0 and len(hand) == len(self.hand))):
                canvas.card(cards.FACE_DOWN, 2 + place * (w + 2), 9 - h, w, h)
            canvas.text(self.deal, right, 1, palette.FAINT, RIGHT)


def draw_banner(canvas: "Canvas", text: str) -> None:
    x, y = canvas.width >> 1, canvas.height // 3
    canvas.fill(x - 34, y - 5, 68, 17, palette.PANEL)
    canvas.ring(x - 33, y - 4, 66, 15, palette.ACCENT)
    canvas.text(text, x, y, palette.ACCENT, CENTRE)
