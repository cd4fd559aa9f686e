"""The Cassino table: whose turn it is, and what the buttons do."""

from time import ticks_add, ticks_diff, ticks_ms

from micropython import const

from pocket52 import keys
from pocket52.cassino import opponents
from pocket52.cassino.rules import Play, readings, refusal, table_after
from pocket52.cassino.search import Search
from pocket52.cassino.session import TWO_PLAYERS, Session
from pocket52.gfx import faces, palette
from pocket52.screens import cassino_menus as menus
from pocket52.screens.cassino_baize import Baize, draw_banner, tag
from pocket52.screens.menu import status_bar
from pocket52.screens.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pocket52.app import App
    from pocket52.cassino.game import Game
    from pocket52.gfx.canvas import Canvas

# What the table's scripts yield: None to go on thinking, milliseconds to pause, or one of these.
_CHOOSING = const(0)  # until the player has made a play
_PASSING = const(-1)  # until A is pressed

_BEAT_MS = const(500)
_SHOW_MS = const(1800)
_GUARD_MS = const(250)
_LAST_DEAL_AT = const(40)


class Table(Screen):
    def __init__(self, app: "App", session: Session, game: "Game") -> None:
        super().__init__(app)
        self.session = session
        self.game = game
        self._shared = session.level == TWO_PLAYERS
        self._hidden = self._shared
        self.message = self._banner = self._last_play = ""
        self._refused = False
        self.card = 0  # the hand card under the cursor
        self._slot = 0
        self.plays: list[Play] = []  # the lifted card's plays, from the one on show
        self._step = 0
        self.pile = -1  # under the cursor, while piles are picked one by one
        self.lit: Play | None = None
        self._laid = False  # the lit play has been made
        self.waiting: int | None = None
        self._due = ticks_ms()
        self._look()
        self._script = self._hand()
        self._hinting: Iterator[int | None] | None = None
        self.busy = True
        app.saves.last = "cassino"

    def _look(self) -> None:
        """Catch up with the game."""
        game = self.game
        viewer = game.turn if self._shared else 0
        self.baize = Baize(self.app.canvas, game, game.table, viewer, menus.names(self.session))
        self.lit = None
        self._laid = False
        self._point(min(self._slot, len(self.baize.hand) - 1))

    def _point(self, slot: int) -> None:
        hand = self.baize.hand
        self._slot = slot % (len(hand) or 1)
        self.card = hand[self._slot] if hand else 0

    def _hand(self) -> "Iterator[int | None]":
        """The rest of the hand, from the next turn to the score."""
        game = self.game
        names = menus.names(self.session)
        if self._shared and not game.hand_over:
            yield from self._pass()
        while not game.hand_over:
            self._look()
            self._hidden = False
            self.message = self._last_play if self._shared else ""
            if len(game.log) == _LAST_DEAL_AT:
                yield from self._announce("Last deal", "deal")
            seat = game.seat()
            player = seat.player
            if self._shared or player == 0:
                yield _CHOOSING
                play = self.plays[self._step]
                self.plays = []
            else:
                self.message = names[1] + " is thinking"
                yield _BEAT_MS
                play = yield from opponents.choose(opponents.LEVELS[self.session.level], seat)
            self.session.play(game, play)
            left, captured = table_after(seat.table, play, player)
            self.app.sound("collect" if captured else "move")
            if self._shared or player:
                self.lit, self._laid, self._hidden = play, True, self._shared
                self.message = self._last_play = self._describe(play, names[player])
                yield _SHOW_MS if play.piles else _SHOW_MS // 2
            if game.sweeps[player] > seat.sweeps[player]:
                self._look()
                yield from self._announce("Sweep!", "collect")
            if game.hand_over and left and game.last_capturer is not None:
                self.baize = Baize(self.app.canvas, game, left, self.baize.viewer, names)
                self.lit, self._laid = Play(0, tuple(range(len(left))), 0), False
                self.message = "The rest to " + names[game.last_capturer]
                yield _SHOW_MS
            elif self._shared and not game.hand_over:
                yield from self._pass()
        if game.winner() == 0 or self._shared and game.winner():
            self.app.sound("win")
        self.app.show(menus.ScoreSheet(self))

    def _pass(self) -> "Iterator[int]":
        self.message = "Pass to %s, then A" % menus.names(self.session)[self.game.turn]
        yield _PASSING

    def _announce(self, text: str, sound: str) -> "Iterator[int]":
        self._banner = text
        self.app.sound(sound)
        yield 2 * _BEAT_MS
        self._banner = ""

    def _hint(self) -> "Iterator[int | None]":
        play = yield from opponents.expert(self.game.seat())
        self._point(list(self.baize.hand).index(play.card))
        self._offer(
            [play] + [p for p in Search(self.game.seat()).shortlist(play.card) if p != play]
        )
        self.message = "Hint: " + self.message

    def hint(self) -> None:
        if self.waiting == _CHOOSING:
            self._put_back()
            self.message = "Thinking"
            self._hinting = self._hint()
            self.busy = True

    def enter(self) -> None:
        # A pause starts again after a menu, so that nothing is missed.
        self._due = ticks_add(ticks_ms(), self.waiting or 0)

    def tick(self, now: int) -> bool:
        if self._hinting:
            for _ in self._hinting:
                return False
            self._hinting = None
            self.busy = False
            return True
        waiting = self.waiting
        if waiting is None or waiting > 0 and ticks_diff(now, self._due) >= 0:
            self._go_on()
            return self.waiting is not None
        return False

    def _go_on(self) -> None:
        self.waiting = _CHOOSING
        for self.waiting in self._script:
            break
        self.busy = self.waiting is None
        self.enter()

    def press(self, key: int) -> None:
        self._refused = False
        if self._hinting and not key & keys.HOLD:
            self._hinting = None
            self.busy = False
            self.message = ""
        if key == keys.START:
            menus.show(self)
        elif self.waiting != _CHOOSING:
            if key & (keys.LEFT | keys.RIGHT):
                self._point(self._slot + _sign(key))
            elif key == keys.A and self.waiting:
                self._skip()
        elif key == keys.SELECT | keys.HOLD:
            self.hint()
        elif self.pile >= 0:
            self._pick(key)
        elif self.plays:
            self._choose(key)
        elif key & (keys.LEFT | keys.RIGHT):
            self._point(self._slot + _sign(key))
            self.message = ""
        elif key == keys.A:
            seat = self.game.seat()
            self._offer(Search(seat).shortlist(self.card), refusal(seat, Play(self.card, (), 0)))
        elif key == keys.UP:
            self._start_picking()
        elif key == keys.B or key == keys.SELECT:
            self.message = self._last_play

    def _skip(self) -> None:
        """A ends a pause, but a stray second press must not hide a play or reveal a hand."""
        paused_at = ticks_add(self._due, -(self.waiting or 0))
        if ticks_diff(ticks_ms(), paused_at) >= _GUARD_MS:
            self._go_on()

    def _offer(self, plays: "list[Play]", why_not: str = "") -> None:
        if plays:
            self.app.sound("lift")
            self.plays = plays
            self.pile = -1
            self._show_step(0)
        else:
            self.app.sound("refuse")
            self.message = why_not
            self._refused = True

    def _show_step(self, step: int) -> None:
        self._step = step % len(self.plays)
        self.lit = self.plays[self._step]
        self.message = self._describe(self.lit, "")

    def _put_back(self) -> None:
        self.plays = []
        self.lit = None
        self.pile = -1
        self.message = ""

    def _choose(self, key: int) -> None:
        if key == keys.A:
            self._go_on()
        elif key & (keys.LEFT | keys.RIGHT):
            self._show_step(self._step + _sign(key))
        elif key == keys.UP:
            self._start_picking()
        elif not key & keys.HOLD:
            self._put_back()

    def _start_picking(self) -> None:
        if self.baize.table:
            self._put_back()
            self.lit = Play(self.card, (), 0)
            self.pile = len(self.baize.table) - 1
            self._pick(0)

    def _pick(self, key: int) -> None:
        table = self.baize.table
        picked = self.lit.piles if self.lit else ()
        if key == keys.B:
            self._put_back()
            return
        if key == keys.SELECT:
            self._offer(*readings(self.game.seat(), self.card, picked))
            return
        if key == keys.A:
            self.lit = Play(self.card, tuple(sorted(set(picked) ^ {self.pile})), 0)
        elif key & (keys.LEFT | keys.RIGHT):
            self.pile = (self.pile + _sign(key)) % len(table)
        elif key & (keys.UP | keys.DOWN):
            self.pile = self.baize.neighbour(self.pile, _sign(key))
        pile = table[self.pile]
        self.message = "A pick  Select done  B back"
        if pile.owner is not None:
            self.message = tag(pile) + ": " + " ".join([faces.label(card) for card in pile.cards])

    def _describe(self, play: Play, name: str) -> str:
        """As "Take 5 4" for a play on offer, or "Club takes 5 4" for one that `name` has made."""
        card, piles, value = play
        verb = "Build" if value else "Take" if piles else "Trail"
        if name:
            verb = "%s %ss" % (name, verb.lower())
        if value:
            verb += " %d:" % value
        table = self.baize.table
        used = [table[i] for i in piles]
        words = [faces.label(p.cards[0]) if p.owner is None else "[%s]" % tag(p) for p in used]
        if len(words) > 3:
            words = ["%d cards" % sum([len(pile.cards) for pile in used])]
        return " ".join([verb] + (words or [faces.label(card)]))

    def draw(self, canvas: "Canvas") -> None:
        lit = self.lit
        laid = lit.card if lit and self._laid else 0
        self.baize.draw_table(canvas, lit, self._laid, self.pile)
        card = 0 if self._hidden else self.card
        self.baize.draw_seats(canvas, card, bool(lit) and not laid, self._hidden, laid)
        if self._banner:
            draw_banner(canvas, self._banner)
        left, right = self.message, ""
        if len(self.plays) > 1:
            right = "%s%d/%d%s" % (faces.LEFT, self._step + 1, len(self.plays), faces.RIGHT)
        elif not left and self.waiting == _CHOOSING:
            left = "A play  %s pick" % faces.UP
            right = self.baize.deal * canvas.mono
        status_bar(canvas, left, right, palette.WARNING if self._refused else palette.TEXT)

    @staticmethod
    def open(app: "App", session: Session) -> None:
        if session.game:
            app.show(Table(app, session, session.game))


def _sign(key: int) -> int:
    return 1 if key & (keys.RIGHT | keys.DOWN) else -1


def enter(app: "App", deal: "int | None" = None, resume: bool = False) -> None:
    """Go on with the saved game if there is one. With `deal`, start the game of that number."""
    session = Session(app.saves)
    game = session.game
    if deal:
        session.start(deal, session.level, game.options if game else 0)
    elif not game or not resume and game.winner() is not None:
        app.show(menus.NewGame(app, session, Table.open, None))
        return
    Table.open(app, session)
