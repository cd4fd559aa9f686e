"""The screen that shows the table: whose turn it is, and what the buttons do.

A hand is one generator, `_hand`, which reads as the course of play. Wherever it must wait, it
yields what for, and that is kept in `waiting`. `tick` or `press` resumes it when the wait is over.
"""

import gc
from time import ticks_ms

from micropython import const

from pocket52 import keys
from pocket52.cassino import opponents
from pocket52.cassino.rules import Play, kind, readings, refusal, table_after
from pocket52.cassino.screens import menus, words
from pocket52.cassino.screens.score_sheet import ScoreSheet
from pocket52.cassino.screens.table_view import FANNED, TableView
from pocket52.cassino.session import TWO_PLAYERS, Session
from pocket52.gfx import faces, palette
from pocket52.gfx.canvas import CENTRE
from pocket52.ticks import since
from pocket52.ui.menu import ask, status_bar
from pocket52.ui.motion import Motion
from pocket52.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from pocket52.cassino.game import Game
    from pocket52.cassino.rules import Seat, Table
    from pocket52.cassino.search import Thinking
    from pocket52.gfx.canvas import Canvas
    from pocket52.ui.screen import Shell

# What this screen's scripts yield: None to go on thinking, milliseconds to pause, or one of these.
_CHOOSING = const(0)  # until the player has made a play
_PASSING = const(-1)  # until A is pressed

_BEAT_MS = const(500)
_SHOW_MS = const(1800)
_OWN_TAKE_MS = const(600)
_LESSON_MS = const(3000)
_GUARD_MS = const(250)
_EXPERT = const(2)
_LAST_DEAL_AT = const(40)  # plays


class TableScreen(Screen):
    def __init__(self, app: "Shell", session: Session, game: "Game", news: bytes) -> None:
        super().__init__(app)
        self.session = session
        self.game = game
        self.names = words.names(session.level)
        self._two_players = self._hand_hidden = session.level == TWO_PLAYERS
        self.motion = Motion(app.saves.settings)
        self.view = TableView(app.canvas, game, self.names, self.motion)
        self._banner = b""
        self._refused = False
        self._slot = 0  # the hand card under the cursor
        self._step = 0  # the lifted card's play that is on show
        self._show_table(game.table, game.turn)
        if game.log or news:
            self.motion.elapsed = 0  # These cards were dealt before.
        self.waiting: int | None = None
        self._paused_at = ticks_ms()
        self._script = self._hand(news)
        self._hinting: Iterator[None] | None = None
        self._hinted = -1  # the plays before the last hint: to ask again there is no more help
        self.thought: Thinking | None = None  # an opponent's search, while it runs
        self.busy = True
        app.saves.settings.remember("cassino")

    def _show_table(self, table: "Table", player: int) -> None:
        self.view.show(table, player * self._two_players)
        self._slot = min(self._slot, max(len(self.view.hand) - 1, 0))
        self._put_back()

    def _put_back(self) -> None:
        self.plays: list[Play] = []  # the lifted card's
        self.lit: tuple[int, ...] = ()  # the piles that the play on show uses
        self.pile = -1  # under the cursor, while piles are picked one by one
        self._laid = 0  # the card just played, until its play is cleared away
        self.message = b""
        self._lesson = b""

    def _lesson_for(self, play: Play) -> bytes:
        return b"" if self.session.learnt >> kind(play) & 1 else words.LESSONS[kind(play)]

    def card(self) -> int:
        """The hand card under the cursor."""
        return self.view.hand[min(self._slot, len(self.view.hand) - 1)]

    def _hand(self, news: bytes) -> "Iterator[int | None]":
        """The script of the rest of the hand."""
        game, names, shared, sound = self.game, self.names, self._two_players, self.app.sound
        told: list[bytes] = []  # the lessons that the computer's plays have had
        while not game.hand_over:
            seat = game.seat()
            player = seat.player
            if shared:
                self.message = b"Pass to %s, then A" % names[player]
                yield _PASSING
                self._hand_hidden = False
                self._show_table(seat.table, player)
                self.motion.elapsed = 0  # The hands have only changed sides.
            if len(game.log) == _LAST_DEAL_AT:
                yield from self._announce(b"Last deal", "deal")
            if shared or player == 0:
                self.message, news = news, b""
                yield _CHOOSING
                play = self.plays[self._step]
            else:
                self.message = names[1] + b" is thinking"
                yield _BEAT_MS
                play = yield from self._think(self.session.level, seat)
            self.session.play(play)
            left, captured = table_after(seat.table, play, player)
            sound("collect" if captured else "move")
            self._put_back()
            if shared or player or captured:
                self.lit, self._laid, self._hand_hidden = play.piles, play.card, shared
                if shared:
                    self.view.bury(play.card)
                self.view.lay(play.card)
                self.message = words.describe(seat.table, play, names[player])
                lesson = self._lesson_for(play)
                if lesson and lesson not in told:
                    told.append(lesson)
                    self._lesson = lesson
                    yield _LESSON_MS
                elif shared or player:
                    yield _SHOW_MS if play.piles else _SHOW_MS // 2
                else:
                    yield _OWN_TAKE_MS
            self._show_table(left, player)
            if game.sweeps[player] > seat.sweeps[player]:
                yield from self._announce(b"Sweep!", "collect")
            if game.hand_over:
                yield _BEAT_MS
                if left and game.last_capturer is not None:
                    self.lit = tuple(range(len(left)))
                    self.message = b"The last to take gets the rest"
                    yield _SHOW_MS
                    self._show_table((), player)
                    yield _BEAT_MS
        if game.winner() in (0, shared):
            sound("win")
        self._show_sheet()

    def _show_sheet(self) -> None:
        self.leave()
        self.app.show(ScoreSheet(self))

    def _think(self, level: int, seat: "Seat") -> "Generator[None, None, Play]":
        """Run an opponent a step at a time. After a menu it starts afresh, to the same result."""
        self.thought = None
        gc.collect()  # so that the search's own objects fill holes, and leave the rest whole
        try:
            while True:
                self.thought = self.thought or opponents.LEVELS[level](seat)
                self.thought.send(None)  # With `next`, an interrupt could erase the result.
                yield
        except StopIteration as done:
            self.thought = None
            play: Play = done.value
            return play

    def take_back(self, back: Screen) -> None:
        """Ask before a game's first take-back. No leads to `back`."""
        app, session = self.app, self.session

        def do_it() -> None:
            self.leave()
            session.take_back()
            self.open(app, session, b"Taken back")

        why_not = session.cannot_take_back()
        if why_not:
            self._offer([], why_not)
        elif session.taken_back():
            do_it()
        else:
            ask(app, "Take back your play?", "This game will stay off the top scores.", do_it, back)

    def _announce(self, text: bytes, sound: str) -> "Iterator[int]":
        self._banner = text
        self.app.sound(sound)
        yield 2 * _BEAT_MS
        self._banner = b""

    def hint(self) -> None:
        if self.waiting == _CHOOSING:
            self._put_back()
            self.message = b"Thinking"
            self._hinting = self._hint()
            self.busy = True

    def _hint(self) -> "Iterator[None]":
        seat = self.game.seat()
        play = yield from self._think(_EXPERT, seat)
        if self._hinted != len(self.game.log):
            self._hinted = len(self.game.log)
            self.session.count_hint()
        self._slot = self.view.hand.index(play.card)
        self._offer(
            [play] + [p for p in opponents.shortlist(seat, play.card) if p != play],
            "",
        )
        self.message = b"Hint: " + words.describe(seat.table, play)

    def enter(self) -> None:
        # A pause starts again after a menu, so that nothing is missed.
        self._paused_at = ticks_ms()

    def leave(self) -> None:
        self.motion.elapsed = 0
        self.thought = None

    def tick(self, now: int) -> bool:
        # The script gets as far as its first wait during the deal, so that a press is not lost.
        if self.motion.elapsed and self.waiting is not None:
            return self.motion.tick()
        if self._hinting:
            for _ in self._hinting:
                return False
            self._hinting = None
            self.busy = False
            return True
        if self.waiting is None or 0 < self.waiting <= since(self._paused_at):
            self._go_on()
            return not self.busy
        return False

    def _go_on(self) -> None:
        self.waiting = _CHOOSING
        for waiting in self._script:
            self.waiting = waiting
            break
        self.busy = self.waiting is None
        self.enter()

    def press(self, key: int) -> None:
        self.motion.elapsed = 0
        if key & keys.HOLD:
            if key & keys.SELECT:
                self.hint()
            return
        self._refused = False
        if self._hinting:
            self._hinting = None
            self.busy = False
            self.message = b""
        sideways = (key == keys.RIGHT) - (key == keys.LEFT)
        choosing = self.waiting == _CHOOSING
        if key == keys.START:
            if choosing:
                self._put_back()  # so that a press too many on the way back plays nothing
            self.leave()
            menus.show(self, self)
        elif self.pile >= 0:
            self._pick(key, sideways)
        elif key == keys.DOWN and not self.game.hand_over:
            if choosing:
                self._put_back()
            elif self._laid:
                self._go_on()  # so that the tally counts no card that is still on the table
            self._show_sheet()
        elif key == keys.SELECT and not (self.plays or self._hand_hidden):
            self.take_back(self)
        elif sideways and self.plays:
            self._show_step(self._step + sideways)
        elif sideways:
            self._slot = (self._slot + sideways) % (len(self.view.hand) or 1)
            if choosing:
                self.message = b""
        elif not choosing:
            # A ends a pause, but a stray second press must not hide a play or reveal a hand.
            if key == keys.A and self.waiting and since(self._paused_at) > _GUARD_MS:
                self._go_on()
        elif key == keys.UP and self.view.table:
            self._put_back()
            self.pile = len(self.view.table) - 1
            self._pick(0, 0)
        elif key != keys.A:
            self._put_back()
        elif self.plays:
            self._go_on()
        else:
            seat = self.game.seat()
            card = self.card()
            self._offer(opponents.shortlist(seat, card), refusal(seat, Play(card, (), 0)))

    def _offer(self, plays: "list[Play]", why_not: str) -> None:
        self.app.sound("lift" if plays else "refuse")
        self._refused = not plays
        self.message = why_not.encode()
        if plays:
            self.plays = plays
            self.pile = -1
            self._show_step(0)

    def _show_step(self, step: int) -> None:
        self._step = step % len(self.plays)
        play = self.plays[self._step]
        self.lit = play.piles
        self.message = words.describe(self.view.table, play)
        self._lesson = self._lesson_for(play)

    def _pick(self, key: int, sideways: int) -> None:
        table = self.view.table
        if key == keys.B:
            self._put_back()
        elif key == keys.SELECT:
            self._offer(*readings(self.game.seat(), self.card(), self.lit))
        else:
            if key == keys.A:
                self.lit = tuple(sorted(set(self.lit) ^ {self.pile}))
            elif key & (keys.UP | keys.DOWN):
                self.pile = self.view.neighbour(self.pile, 1 if key == keys.DOWN else -1)
            self.pile = (self.pile + sideways) % len(table)
            some = table[self.pile].cards
            self.message = b"A pick  Select done  B back"
            if len(some) > FANNED:
                self.message = b" ".join(map(faces.label_bytes, some[:-FANNED])) + b" underneath"

    def draw(self, canvas: "Canvas") -> None:
        view, plays = self.view, self.plays
        idle = self.waiting == _CHOOSING and not (plays or self.message)
        view.draw_sides(
            words.WELCOME
            if idle and len(self.game.log) < 2 and not self.session.learnt
            else self._lesson
        )
        card = self.card() if view.hand and not self._hand_hidden else 0
        view.draw_cards(self.lit, self.pile, card, bool(plays) or self.pile >= 0)
        if self._banner:
            x, y = canvas.width >> 1, canvas.height // 3
            canvas.fill(x - 34, y - 5, 68, 17, palette.PANEL)
            canvas.ring(x - 33, y - 4, 66, 15, palette.ACCENT)
            canvas.text(self._banner, x, y, palette.ACCENT, CENTRE)
        left, right = self.message, b""
        if self.waiting == _LESSON_MS:
            right = b"A: go on" if canvas.measure(left) < canvas.width - 36 else b"A\x08"
        elif len(plays) > 1 and left[:4] != b"Hint":  # A hint needs the whole line.
            right = b"%d/%d\x08" % (self._step + 1, len(plays))
        elif idle and view.crowded and view.latest:
            left = view.latest
        elif idle:
            left = b"A play  \x05 pick  \x06 tally"
            right = b"Last deal" if self.game.deal == 6 else b"Deal %d/6" % self.game.deal
        status_bar(canvas, left, right, palette.WARNING if self._refused else palette.TEXT)

    @staticmethod
    def open(app: "Shell", session: Session, news: bytes = b"") -> None:
        """`news` is for the status line."""
        if session.game:
            app.show(TableScreen(app, session, session.game, news))
