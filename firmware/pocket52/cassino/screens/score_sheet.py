"""The tally of a hand, during it and at its end."""

from micropython import const

from pocket52 import keys
from pocket52.cassino.screens import menus
from pocket52.cassino.screens.top_scores import Initials
from pocket52.cassino.session import TOP_SCORES
from pocket52.gfx import palette
from pocket52.gfx.canvas import CENTRE
from pocket52.ui.menu import status_bar
from pocket52.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.cassino.screens.table import TableScreen
    from pocket52.gfx.canvas import Canvas


class ScoreSheet(Screen):
    """The points of the hand, item by item."""

    def __init__(self, screen: "TableScreen") -> None:
        super().__init__(screen.app)
        self._screen = screen

    def press(self, key: int) -> None:
        app, screen = self.app, self._screen
        session = screen.session
        if not screen.game.hand_over and key != keys.START:
            if not key & keys.HOLD:
                app.show(screen)
            return
        if key == keys.START:
            menus.show(screen, self if screen.game.hand_over else screen)
        elif key == keys.A and screen.game.winner() is None:
            session.next_hand()
            screen.open(app, session)
        elif key == keys.A:
            then = menus.new_game(app, session, screen.open, self)
            if session.unsigned < TOP_SCORES:
                then = Initials(app, session, then)
            app.show(then)

    def draw(self, canvas: "Canvas") -> None:
        game = self._screen.game
        mono = canvas.mono
        who = self._screen.names
        over = game.hand_over
        labels = (
            b"Hand %d" % game.hand_number,
            b"Cards: %d vs %d" % (len(game.taken[0]), len(game.taken[1])),
            b"Spades: %d vs %d" % (game.spades(0), game.spades(1)),
            b"Big Cassino 10\x02",
            b"Little Cassino 2\x04",
            b"Aces",
            b"Sweeps",
            b"This hand" if over else b"So far",
            b"Game, to 21",
        )
        columns = []
        for player in (0, 1):
            items = game.items(player)
            # Most cards and most spades are not won until the end.
            won = sum(items if over else items[2:])
            rows = items[:4] + [sum(items[4:8]), items[8], won, game.scores[player] + won]
            column = [who[player]]
            for row, points in enumerate(rows):
                column.append((b"%d" if over or row > 1 else b"(%d)") % points if points else b"-")
            columns.append(column)
        canvas.fill(0, 0, canvas.width, canvas.height, palette.PANEL)
        y = 1 if mono else 4
        for row, label in enumerate(labels):
            colour = palette.TEXT if 0 < row < 8 else palette.ACCENT
            if row in (1, 7):
                canvas.fill(2, y if mono else y - 2, canvas.width - 4, 1, palette.FAINT)
                y += 2
            canvas.text(label, 3, y, colour, small=mono)
            for player in (0, 1):
                x = canvas.width - 58 + (35 * player + 7 if mono else 38 * player)
                canvas.text(columns[player][row], x, y, colour, CENTRE, mono)
            y += 6 if mono else 11
        if not over:
            status_bar(canvas, b"( ) means not won yet", b"B: back", palette.ACCENT)
            return
        winner = game.winner()
        verdict = b""
        if winner is not None:
            verdict = who[winner] + (b" win!" if who[winner] == b"You" else b" wins")
        session = self._screen.session
        if winner == 0 and who[0] == b"You" and session.helped():
            verdict += b" (with help)"
        elif winner == 0 and session.taken_back():
            verdict += b" (took back)"
        status_bar(canvas, verdict or b"A: next hand", verdict and b"A: go on", palette.ACCENT)
