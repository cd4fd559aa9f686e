"""How a Cassino position looks: where each card lies, and how it got there.

A card that lies somewhere new flies there from its last place. That one rule shows a deal, a
play, a build, a capture, and the cards closing up after one.
"""

from micropython import const

from pocket52 import cards
from pocket52.cassino.screens import seats, words
from pocket52.gfx import faces, palette
from pocket52.gfx.canvas import CENTRE, LEFT
from pocket52.native.painting import scene
from pocket52.ui.menu import status_height

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.cassino.game import Game
    from pocket52.cassino.rules import Table
    from pocket52.gfx.canvas import Canvas
    from pocket52.ui.motion import Motion

    # A card, its x, y, width and height, and its pile's index or one of the places below.
    Spot = tuple[int, int, int, int, int, int]

_OUR_HAND = const(-1)
_THEIR_HAND = const(-2)
_CAPTURES = const(-3)

# Card widths and heights, the largest first. Past the last, the table scrolls.
_SIZES = const(b"\x15\x1b\x13\x15\x0f\x15\x0f\x0b")
_MONO_SIZES = const(b"\x10\x11\x0d\x0c\x0c\x09")
FANNED = const(5)  # the cards of a build that can be read
_TALL = const(27)  # Such a card has room for its suit under its rank, and so for a narrow fan.
_LEAST_FOR_PLATE = const(17)  # A build's plate lies over the foot of cards this high.

_FLIGHT_MS = const(240)
_DEAL_EVERY_MS = const(35)
_MOST_SLIDING = const(20)  # With more cards in play, a Wio Terminal is too slow to slide them all.


class TableView:
    """The position as `viewer` sees it. A `crowded` table takes the room of the other's side."""

    def __init__(
        self, canvas: "Canvas", game: "Game", names: "list[bytes]", motion: "Motion"
    ) -> None:
        self._canvas = canvas
        self.game = game
        self.names = names
        self.motion = motion
        self._hand_y = canvas.height - status_height(canvas) - (14 if canvas.mono else 29)
        self._spots: list[Spot] = []
        self._figures = (b"", b""), (b"", b""), b"52"  # theirs, ours and the pack's

    def show(self, table: "Table", viewer: int) -> None:
        """Send the cards to their places, now that the table is this."""
        game, canvas = self.game, self._canvas
        self.table = table
        self.viewer = viewer
        self.hand = sorted(game.hands[viewer])
        self._theirs = list(game.hands[1 - viewer])
        latest = game.latest[1 - viewer] if game.turn == viewer else None
        self.latest = words.describe(*latest, self.names[1 - viewer]) if latest else b""
        self._first_row = 0
        self.crowded = not (self._lay_out(11, 15) if canvas.mono else self._lay_out(19, 28))
        if self.crowded:
            self._lay_out(0, 0)
        before = self._figures
        self._figures = (
            seats.figures(game, 1 - viewer, table),
            seats.figures(game, viewer, table),
            b"%d" % (48 - 8 * game.deal),
        )
        self.lay(0)
        # The figures change when the cards have landed.
        self._before = before if before[0][0] else self._figures[:2] + before[2:]

    def _lay_out(self, margin: int, top: int) -> bool:
        """Place the piles right of `margin` and below `top`. Returns whether all are in view."""
        canvas, table = self._canvas, self.table
        mono = canvas.mono
        room = self._hand_y - (0 if mono else 4) - top
        sizes = _MONO_SIZES if mono else _SIZES
        for at in range(0, len(sizes), 2):
            w, h = self._size = sizes[at : at + 2]
            self._rows = rows = room // (h + 2)
            self._fan = 9 if h == _TALL else 12 + (w > 14 and not mono) * 2
            span = canvas.width - 2 - margin
            step = span // (span // (w + 1 + mono))
            x = left = margin + (span % step + step - w >> 1) + 1
            row = 0
            # Each pile's x, row, width and plate, and then a place for the card that is played.
            places: list[tuple[int, int, int, bytes]] = []
            for pile in table + (None,):
                wide, plate = w, b""
                if pile and pile.owner is not None:
                    plate = words.tag(pile)
                    wide += (min(len(pile.cards), FANNED) - 1) * self._fan
                    wide += 2 * (len(pile.cards) > FANNED)
                    if h < _LEAST_FOR_PLATE:
                        # It lies beside them, with an arrow that points to the owner.
                        plate += b"\x06" if pile.owner == self.viewer else b"\x05"
                        wide += canvas.measure(plate, mono) + 3
                    else:
                        name = self.names[pile.owner]
                        plate = (b"Your " if name == b"You" else name + b"'s ") + plate
                        wide = max(wide, canvas.measure(plate, mono) + 3)
                if x + wide >= canvas.width:
                    x = left
                    row += 1
                places.append((x, row, wide, plate))
                x += (wide + step) // step * step
            if row < rows:
                break
        self._places = places
        self._pitch = pitch = min(room // rows, h + 5)
        self._top = top + (room - min(rows, row + 1) * pitch + pitch - h >> 1)
        self._pack_y = top + (room >> 1) - (9 if mono else 14)
        return row < rows

    def bury(self, card: int) -> None:
        """Put a card at the end of the hand, where its leaving tells nothing of the others."""
        self.hand.remove(card)
        self.hand.append(card)
        self.lay(0)

    def lay(self, laid: int) -> None:
        """Move `laid`, unless it is 0, from its hand to the place after the last pile."""
        canvas = self._canvas
        mono = canvas.mono
        spots: list[Spot] = []
        w, h = self._size
        narrow = 11 if h == _TALL else self._fan + (not mono)  # a covered card
        for index, pile in enumerate(self.table):
            x, row, wide, plate = self._places[index]
            y = self._top + row * self._pitch
            some = pile.cards
            if plate:
                covered = some[-FANNED:-1]
                if h >= _LEAST_FOR_PLATE:
                    x += wide - w - len(covered) * self._fan >> 1
                elif len(some) > FANNED:
                    x += 1
                if len(some) > FANNED:
                    spots.append((some[0] | cards.FACE_DOWN, x - 1, y, w, h, index))
                    x += 1
                for card in covered:
                    flags = faces.SIDEWAYS if h == _TALL else scene.NO_PIP
                    spots.append((card | flags, x, y, narrow, h, index))
                    x += self._fan
            spots.append((some[-1] | scene.NO_PIP * bool(plate), x, y, w, h, index))
        if laid:
            x, row, _, _ = self._places[-1]
            spots.append((laid, x, self._top + row * self._pitch, w, h, len(self.table)))
            self.latest = b""
        for hand, place, y, (w, h, step) in (
            (self._theirs, _THEIR_HAND, 1 - 2 * mono, b"\x07\x09\x08" if mono else b"\x0c\x10\x0d"),
            (self.hand, _OUR_HAND, self._hand_y, b"\x0d\x0c\x10" if mono else b"\x15\x1b\x17"),
        ):
            if laid in hand:
                hand.remove(laid)
            x = canvas.width - len(hand) * step + step - w >> 1
            if mono and place == _THEIR_HAND:
                x += 14  # past the name and points, which share a line
            for card in hand:
                spots.append((card, x, y, w, h, place))
                x += step
        self._before = self._figures
        self._launch(spots)

    def _launch(self, spots: "list[Spot]") -> None:
        """Give a flight to each card that has moved: how far it has to come, and when it lands."""
        game = self.game
        before = {spot[0] & cards.FACE_MASK: spot for spot in self._spots if spot[5] != _CAPTURES}
        flights = {}
        dealt = []
        for card, x, y, _, _, place in spots:
            old = before.pop(card & cards.FACE_MASK, None)
            if old and (old[1] != x or old[2] != y):
                if old[5] < 0 or len(self._spots) <= _MOST_SLIDING:
                    flights[card] = old[1] - x, old[2] - y, _FLIGHT_MS
            elif not old and (place < 0 or not game.log):
                dealt.append((card, x, y))
        if game.last_capturer is not None:
            x = self._canvas.width - 21
            y = self._hand_y * (game.last_capturer == self.viewer)
            for card, left, top, w, h, _ in before.values():
                # The others have only gone under a tall build.
                if bytes((card & cards.FACE_MASK,)) in game.taken[game.last_capturer]:
                    spots.append((card, x, y, w, h, _CAPTURES))
                    flights[card] = left - x, top - y, _FLIGHT_MS
        length = _FLIGHT_MS * bool(flights)
        if dealt:
            length += _FLIGHT_MS - _DEAL_EVERY_MS  # A deal waits for the play before it.
        for card, x, y in dealt:
            length += _DEAL_EVERY_MS
            flights[card] = 1 - x, self._pack_y - y, length
        self._spots, self._flights = spots, flights
        self.motion.start(length)

    def neighbour(self, index: int, rows: int) -> int:
        """The pile nearest to this one, `rows` rows down, wrapping."""
        places = self._places[:-1]
        x, row, _, _ = places[index]
        row = (row + rows) % (places[-1][1] + 1)
        return min([(abs(at[0] - x), i) for i, at in enumerate(places) if at[1] == row])[1]

    def draw_sides(self, lesson: bytes) -> None:
        """All but the cards in play. A lesson takes the place of the other's latest play."""
        canvas = self._canvas
        mono = canvas.mono
        theirs, ours, pack = self._before if self.motion.elapsed else self._figures
        y = self._hand_y + (0 if mono else 7)
        seats.draw_side(canvas, self.names[self.viewer], ours, y, palette.ACCENT)
        if self.crowded:
            return
        seats.draw_side(canvas, self.names[1 - self.viewer], theirs, 1, palette.TEXT)
        seats.draw_pack(canvas, self._pack_y, pack)
        if line := lesson or self.latest:
            small = mono or canvas.measure(line) > canvas.width
            colour = palette.ACCENT if lesson else palette.TEXT
            canvas.text(line, canvas.width >> 1, 9 if mono else 19, colour, CENTRE, small)

    def draw_cards(self, lit: "tuple[int, ...]", cursor: int, chosen: int, lifted: bool) -> None:
        """Light some piles, and ring the pile `cursor` and the hand card `chosen`.

        If none is chosen, the hand is hidden. If it is lifted with no pile, its place is outlined.
        """
        canvas, table, places = self._canvas, self.table, self._places
        mono, rows, pitch = canvas.mono, self._rows, self._pitch
        last_row = places[-1][1]
        if last_row >= rows:
            row = places[lit[0] if lit and cursor < 0 else cursor][1]
            self._first_row = min(max(self._first_row, row - rows + 1), row)
            step = rows * pitch // (last_row + 1)
            canvas.fill(canvas.width - 1, self._first_row * step, 1, rows * step, palette.TEXT)
        scroll = self._first_row * pitch
        others = palette.DIM if lit and cursor < 0 and not mono else palette.PLAIN
        elapsed = self.motion.elapsed
        flying = []
        ringed = None
        for card, x, y, w, h, place in self._spots:
            flight = elapsed and self._flights.get(card)
            theme = palette.PLAIN
            if place >= 0:
                y -= scroll
                if y < 0 or y + h > self._hand_y:
                    continue
                theme = palette.MARKED if place in lit else others
                if place == len(table):
                    theme = palette.LIT
            elif place == _THEIR_HAND or place == _OUR_HAND and not chosen:
                if place == _THEIR_HAND and self.crowded:
                    continue
                card = cards.FACE_DOWN
            if flight and (left := flight[2] - elapsed) > 0:
                if left <= _FLIGHT_MS:
                    # It slows as it lands.
                    left *= left + _FLIGHT_MS
                    x += flight[0] * left // (2 * _FLIGHT_MS * _FLIGHT_MS)
                    y += flight[1] * left // (2 * _FLIGHT_MS * _FLIGHT_MS)
                    flying.append((card, x, y, w, h, theme))
            elif place != _CAPTURES:
                if card == chosen:
                    if lifted:
                        y -= 1 if mono else 3
                        theme = palette.LIT
                    ringed = x, y, w, h
                self._draw_card(card, x, y, w, h, theme)
                if card & scene.NO_PIP and card & cards.FACE_MASK == table[place].cards[-1]:
                    self._draw_plate(place, x + w, y)
        h = self._size[1]
        if cursor >= 0 or lifted and not lit:
            x, row, w, _ = places[cursor]
            y = self._top + row * pitch - scroll
            if cursor < 0:
                canvas.ring(x, y, w, h, palette.FAINT)
            else:
                self._draw_cursor(x, y, w, h)
        if ringed:
            self._draw_cursor(*ringed)
        for each in flying:
            self._draw_card(*each)

    def _draw_plate(self, index: int, right: int, y: int) -> None:
        """`right` is where the build's cards end."""
        canvas, pile = self._canvas, self.table[index]
        x, _, wide, plate = self._places[index]
        h = self._size[1]
        high = 7 if canvas.mono else 9
        if h < _LEAST_FOR_PLATE:
            x, wide = right, x + wide - right
        y += h - high
        canvas.fill(x, y, wide, high, palette.PANEL)
        colour = palette.ACCENT if pile.owner == self.viewer else palette.TEXT
        canvas.text(plate, x + 2, y + 1, colour, LEFT, canvas.mono)

    def _draw_card(self, card: int, x: int, y: int, w: int, h: int, theme: int) -> None:
        canvas = self._canvas
        if card & cards.FACE_DOWN:
            seats.draw_back(canvas, x, y, w, h)
            return
        canvas.card(card, x, y, w, h, theme, faces.MEDIUM if card & faces.SIDEWAYS else 0)
        if canvas.mono:
            # Without colour, only a line tells a card from the dark or from the one under it.
            dark = theme == palette.PLAIN
            canvas.ring(x - 1, y, w + 2, h + dark, palette.PANEL if dark else palette.TEXT)

    def _draw_cursor(self, x: int, y: int, w: int, h: int) -> None:
        canvas = self._canvas
        canvas.ring(x - 1, y - 1, w + 2, h + 2, palette.PANEL if canvas.mono else palette.ACCENT)
        canvas.ring(x - 2, y - 2 + canvas.mono, w + 4, h + 4 - canvas.mono, palette.ACCENT)
