"""The top scores, and the initials that go with one."""

from micropython import const

from pocket52 import keys
from pocket52.cassino.session import LEVELS, TWO_PLAYERS, Session, top_score
from pocket52.gfx import palette
from pocket52.gfx.canvas import CENTRE
from pocket52.ui.menu import Page, Sheet, status_bar
from pocket52.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.gfx.canvas import Canvas
    from pocket52.ui.screen import Shell


def show(app: "Shell", session: Session, back: Screen) -> None:
    lines = [
        "%s  %d-%d %s\t%d"
        % (entry[:3].decode(), entry[4], entry[5], LEVELS[entry[3]], top_score(entry))
        for entry in session.top
    ] or ["No wins yet"]
    for level in range(TWO_PLAYERS):
        won, lost = session.won_lost[2 * level : 2 * level + 2]
        lines.append("%s%s\twon %d, lost %d" % ("" if level else "\n", LEVELS[level], won, lost))
    if session.helped_wins:
        lines.append("Won with help\t%d" % session.helped_wins)
    app.show(Page(app, "Top scores", "\n".join(lines), back))


class Initials(Sheet):
    def __init__(self, app: "Shell", session: Session, then: Screen) -> None:
        super().__init__(app, "Top score: %d" % top_score(session.top[session.unsigned]), None)
        self._session = session
        self._then = then
        self._letters = bytearray(session.initials)
        self._place = 0

    def press(self, key: int) -> None:
        place = self._place
        if key & (keys.UP | keys.DOWN):
            # The next letter or the one before, round the alphabet. "A" is 65.
            self._letters[place] = (self._letters[place] - (64 if key == keys.UP else 66)) % 26 + 65
        elif key == keys.LEFT or key == keys.B:
            self._place = max(place - 1, 0)
        elif key == keys.START or key == keys.A and place == 2:
            self._session.sign(bytes(self._letters))
            show(self.app, self._session, self._then)
        elif key == keys.RIGHT or key == keys.A:
            self._place = min(place + 1, 2)

    def draw(self, canvas: "Canvas") -> None:
        super().draw(canvas)
        y = canvas.height - 6 >> 1
        for place, letter in enumerate(self._letters):
            x = (canvas.width >> 1) + 14 * place - 14
            chosen = place == self._place
            if chosen:
                canvas.fill(x - 5, y - 3, 11, 13, palette.ACCENT)
            canvas.text(chr(letter), x, y, palette.ON_ACCENT if chosen else palette.TEXT, CENTRE)
        status_bar(canvas, b"Your initials: \x05\x06, then A")
