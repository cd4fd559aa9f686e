"""The solitaire table: what each button does there."""

import gc
from time import ticks_ms

from micropython import const

from pocket52 import games, keys, memory
from pocket52.cards import FACE_DOWN
from pocket52.native.rules import fields
from pocket52.solitaire import collect, hint, moves, session
from pocket52.solitaire.game import Game
from pocket52.solitaire.screens import can_win, caption, hinting, table_menu
from pocket52.solitaire.screens.celebration import Celebration
from pocket52.solitaire.screens.cursor import Cursor
from pocket52.solitaire.screens.layout import Layout
from pocket52.solitaire.screens.status import Status
from pocket52.solitaire.screens.table_view import TableView
from pocket52.ticks import since
from pocket52.ui.menu import status_height
from pocket52.ui.motion import Motion
from pocket52.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from pocket52.gfx.canvas import Canvas
    from pocket52.solitaire.screens.guide import Guide
    from pocket52.ui.screen import Shell

_DOUBLE_BACK_MS = const(800)
_LONGEST_MOVE_MS = const(1_024_000)  # more than the log can say
_HINT = const(keys.SELECT | keys.HOLD)
_AT_HOME = const(fields.FOUNDATION | fields.DISCARD)
_FINISH = const("A finishes the game")


class Table(Screen):
    def __init__(self, app: "Shell", game: Game) -> None:
        super().__init__(app)
        self.game = game
        self.session = session.of(app.saves)
        self.message = ""  # stands in the status line until the next press
        self.guide: Guide | None = None
        self.winnable = -1  # the latest move after which the game is known to be winnable
        self.series = 0  # how many of its series are done, once this deal of it is won
        self.menu_row = 0  # where the menu next opens
        self._auto_move: Callable[[], int] | None = None  # gives moves that play themselves
        self._could_finish = False
        self._hinted = -1  # the depth of the last hint: to ask again there is no more help
        self._status = Status(game)
        self._unlogged_ms = 0  # time at the table since the last move, up to `_since`
        self._since = ticks_ms()
        self._put_back_at: int | None = None  # when B did that, if it was the last press
        self._depth_at_a = -1  # before the last press, if that was A: it may turn into a hold
        self._motion = Motion(app.saves.settings)
        self._layout_settings: tuple[int, int] | None = None

    def enter(self) -> None:
        app = self.app
        game = self.game
        variant = game.variant
        settings = app.saves.settings
        app.apply_settings(variant.colours)
        game.power_moves = bool(settings["power_moves"])
        if self.guide and self.guide.power_moves != game.power_moves:
            self.guide = None
        if not self.guide:  # The win that it shows lies in the workspace.
            memory.wipe()
        self._since = ticks_ms()
        looks = (settings["mirrored"], settings["compressed"])
        if looks != self._layout_settings:
            self._layout_settings = looks
            self.layout = self._lay_out(looks)
            self.view = TableView(game, self.layout, self._motion)
            self.cursor = Cursor(game, self.layout, self.view)
        self._status.figures = settings["figures"]
        self._assess()

    def _lay_out(self, looks: "tuple[int, int]") -> Layout:
        """Working a layout out takes long, so the session keeps the last for the next deal."""
        variant, canvas, saved = self.game.variant, self.app.canvas, self.session
        if saved.laid_out[:2] != (variant, looks):
            height = canvas.height - status_height(canvas)
            room = canvas.width << canvas.shift, height << canvas.shift
            layout = Layout(variant.layout, variant.kinds, room, canvas.mono, *map(bool, looks))
            gc.collect()  # What lasts must not lie among the layout's garbage.
            saved.laid_out = variant, looks, layout
        kept: Layout = saved.laid_out[2]
        return kept

    def leave(self) -> None:
        self._unlogged_ms = min(self._unlogged_ms + since(self._since), _LONGEST_MOVE_MS)

    @property
    def finish_offered(self) -> bool:
        return self.message == _FINISH

    @property
    def stuck(self) -> bool:
        """Whether the player has been told so."""
        return self._status.stuck

    def lose(self) -> None:
        """A hint has proved the game lost, before the status line could."""
        self._status.stuck = True
        self.refuse("Stuck: no move helps")

    def show_menu(self) -> None:
        table_menu.show(self)

    def land(self) -> None:
        """Neither cards in flight nor moves that play themselves ever hold a press up."""
        while self._auto_move:
            self._play_auto_move()
        self._motion.elapsed = 0

    def press(self, key: int) -> None:
        self.land()
        if self.app.screen is not self:  # They have won the game.
            return
        cursor = self.cursor
        offered = self.finish_offered
        self.message = ""
        put_back_at, self._put_back_at = self._put_back_at, None
        game, depth = self.game, self._depth_at_a
        self._depth_at_a = game.depth if key == keys.A else -1
        if key == keys.START or game.won:
            cursor.go(cursor.source if cursor.source >= 0 else cursor.pile)
            self.show_menu()
        elif key & keys.DIRECTIONS:
            cursor.steer(key)
        elif key == keys.A and offered:
            self.finish()
        elif key == keys.A and self._status.dead and cursor.source < 0:
            self.app.open(games.SOLITAIRE, slug=game.variant.slug, fresh=True)
        elif key == keys.A | keys.HOLD:
            if 0 <= depth < game.depth:  # A hold only collects, whatever its first instant played.
                game.go_back(depth + 1)
                self.undo()
                game.log.end_at(game.depth)
            self.collect()
        elif key == _HINT:
            self.hint()
        elif key & keys.HOLD:
            pass
        elif cursor.source >= 0:
            self._press_holding(key)
        elif key == keys.SELECT:
            self.undo()
        elif key == keys.B and put_back_at is not None and since(put_back_at) < _DOUBLE_BACK_MS:
            self.message = "Put back. B again for the stock"  # Tapping B often overshoots.
        elif key == keys.B or cursor.pile == fields.STOCK_PILE:
            self._use_stock()
        else:
            self._lift()

    def _press_holding(self, key: int) -> None:
        cursor = self.cursor
        if key == keys.A and cursor.move:
            self._play(self.game.meant(cursor.move))
        elif key == keys.A and cursor.pile != cursor.source:
            self.refuse(self.game.refusal(cursor.attempt()))
        else:
            self.guide = None
            self._put_back_at = ticks_ms() if key == keys.B else None
            cursor.go(cursor.source)

    def _lift(self) -> None:
        cursor = self.cursor
        refusal = self.game.lift_refusal(cursor.pile, cursor.count)
        if refusal:
            self.refuse(refusal)
            return
        cursor.lift()
        if not cursor.move:
            refusal = caption.no_place(self.game, cursor.source)
        if not cursor.plays_at_once():
            self.app.sound("lift")
            if cursor.move:
                self.view.carry(cursor)
            else:
                self.message = refusal or "No place for it. B: put back"
        elif cursor.move:
            self._play(cursor.move)
        else:
            cursor.go(-1)
            self.refuse(refusal or "No place for it")

    def _use_stock(self) -> None:
        top = self.game.top(fields.STOCK_PILE)
        if top and not top & FACE_DOWN:  # a face-up stock is played from, like any pile
            self.cursor.go(fields.STOCK_PILE)
            self._lift()
            return
        refusal = self.game.refusal(moves.DEAL)
        if refusal:
            self.refuse(refusal)
        else:
            self._play(moves.DEAL)

    def refuse(self, why: str) -> None:
        self.message = why
        self.app.sound("refuse")

    def _play(self, move: int) -> None:
        """Play a move of the player's own."""
        game = self.game
        on_stock = self.cursor.pile == fields.STOCK_PILE
        self.menu_row = 0
        self._record(move)
        if move != moves.DEAL and game.state[fields.CLOSES] & fields.AFTER_MOVES:
            # The source has closed up, so follow the card.
            self.cursor.go(moves.target(move))
        elif move != moves.DEAL:
            self.cursor.go(moves.source(move))
        else:
            waste = game.variant.kinds[fields.WASTE_PILE] == ord("W") and not on_stock
            self.cursor.go(fields.WASTE_PILE if waste else self.cursor.pile)
        self.app.sound("deal" if move == moves.DEAL else "move")
        self.changed(move == moves.DEAL)
        guide, self.guide = self.guide, None
        # Cards that were just taken back are not snatched home again.
        taken_back = game.state[fields.KIND + moves.source(move)] & _AT_HOME
        if not (guide and guide.follow(move) or taken_back or game.won):
            if game.state[fields.FIRST_DISCARD] < game.state[fields.FIRST_COLUMN]:
                self._auto_move = self._next_suit
            elif self.app.saves.settings["auto_collect"]:
                self._auto_move = self._next_collect

    def _record(self, move: int) -> None:
        self.leave()
        elapsed = self._unlogged_ms if self.game.depth else 0
        self._since = ticks_ms()
        self._unlogged_ms = elapsed % 1000
        self.game.play(move, elapsed // 1000)

    def changed(self, dealt: bool = False) -> None:
        """Call after any change to the position. `dealt` says that it was a use of the stock."""
        self.session.changed()
        self._assess(dealt)
        if self.game.won:
            self._auto_move = None
            self.menu_row = 0
            self.celebrate()
            self.app.sound("win")

    def _assess(self, dealt: bool = False) -> None:
        game = self.game
        self.view.refresh()
        self.winnable = min(self.winnable, game.depth)  # what led to a win can be won too
        self.message = self._status.refresh(dealt) or self.message
        could = self._could_finish
        self._could_finish = game.can_finish()
        if self._could_finish and not could:
            self.message = _FINISH

    def _next_collect(self) -> int:
        return self.game.next_collect(bool(self.app.saves.settings["safe_collect"]))

    def _next_suit(self) -> int:
        """A finished suit leaves by itself. Undo brings it back, for whoever has a use for it."""
        if move := collect.finished_suit(self.game):
            self.message = "A suit is complete"
            return move
        return self._next_collect() if self.app.saves.settings["auto_collect"] else 0

    def _play_auto_move(self) -> None:
        move = self._auto_move() if self._auto_move else 0
        if not move:
            self._auto_move = None
            return
        self._record(move)
        self.cursor.go(self.cursor.pile)
        self.app.sound("collect")
        self.changed()

    def collect(self) -> None:
        cursor = self.cursor
        cursor.go(cursor.source if cursor.source >= 0 else cursor.pile)
        self.guide = None
        if self._could_finish:
            self.finish()
        elif self._next_collect():
            self._auto_move = self._next_collect
        elif self.game.next_collect(False):
            self.refuse("No card is safe to collect yet")
        else:
            self.refuse("Nothing to collect")

    def finish(self) -> None:
        self.message = ""
        self._auto_move = self.game.next_finish

    def undo(self) -> None:
        self._retrace(self.game.undo(), True)

    def redo(self) -> None:
        self._retrace(self.game.redo(), False)

    def _retrace(self, move: int, back: bool) -> None:
        if not move:
            self.refuse("Nothing to undo" if back else "Nothing to redo")
            return
        self.rewound(self.cursor.pile if move == moves.DEAL else moves.source(move))

    def rewound(self, pile: int = -1) -> None:
        """Call after a jump through the history. The cursor goes to `pile`, if given."""
        self.guide = None
        self.message = ""
        self._unlogged_ms = 0
        self._since = ticks_ms()
        self.cursor.go(pile)
        self.app.sound("lift")
        self.changed()

    def hint(self) -> None:
        if self.guide:
            self.guide.point()
            return
        app, began = self.app, ticks_ms()
        self.message = "Thinking: any key stops"
        app.draw()
        gc.collect()  # so that the search's own objects fill holes, and leave the rest whole
        stop = app.hardware.buttons.waiting
        move = hint.hint(self.game, memory.workspace, stop, lambda: since(began))
        memory.wipe()
        gc.collect()
        hinting.show(self, move)
        if move and self._hinted != self.game.depth:
            self._hinted = self.game.depth
            self.session.helped(self.game, 1)

    def ask_can_win(self) -> None:
        can_win.show(self)

    def celebrate(self) -> None:
        self.app.show(Celebration(self))

    def tick(self, now: int) -> bool:
        motion = self._motion
        due = motion.tick()
        if motion.elapsed:
            return due
        if self._auto_move:
            self._play_auto_move()
            return True
        return due or self._status.due and self._status.judge()

    def draw(self, canvas: "Canvas") -> None:
        cursor = self.cursor
        self.view.draw(canvas, cursor)
        self._status.draw(canvas, cursor, self.message, self._could_finish and not self._auto_move)
