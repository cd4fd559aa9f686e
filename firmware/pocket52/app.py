"""The loop: buttons in, changed pixels out, idle in between."""

import gc
import io
import sys
from time import ticks_diff, ticks_ms

from micropython import const

from pocket52 import heap, keys
from pocket52.gfx import faces, palette
from pocket52.gfx.canvas import Canvas
from pocket52.saves import Saves
from pocket52.screens.menu import Page, ask, status_bar
from pocket52.screens.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from pocket52.drivers.hardware import Hardware

# Garbage is collected in every pause. Left to pile up, it would push lasting objects all over the
# heap, since MicroPython never moves one, and then no block would be big enough for the solver.
_TIDY_AFTER_MS = const(40)
_BATTERY_EVERY_MS = const(60_000)
_BANNER_MS = const(3000)

current: "App | None" = None  # for whoever stops the game with Ctrl-C to look around


class App:
    def __init__(self, hardware: "Hardware") -> None:
        gc.collect()
        self.hardware = hardware
        self.canvas = Canvas(hardware.panel)  # first, while the heap is in one piece
        gc.collect()
        self.saves = Saves(hardware.board)
        self.screen = Screen(self)
        self.crash: Exception | None = None
        self._core = self._engine = self._resident = set(sys.modules)
        self._stale = True  # the panel needs a frame
        self._lit = False
        self._untidy = False
        self._banner = ""
        self._pressed_on: Screen | None = None
        self._pressed_at = self._drawn_at = self._battery_at = ticks_ms()
        self._turned = 0
        self.apply_settings()

    def show(self, screen: Screen) -> None:
        self.screen.leave()
        self.screen = screen
        self._stale = True
        screen.enter()

    def load(self, name: str) -> "Any":
        """Import a module of pocket52 that is not worth keeping in the heap all the time."""
        name = "pocket52." + name
        __import__(name)
        return sys.modules[name]

    def unload(self) -> None:
        """Let go of all that `load` has brought in since the last `switch`."""
        for loaded in set(sys.modules) - self._resident:
            if loaded.startswith("pocket52."):
                del sys.modules[loaded]
                package, _, module = loaded.rpartition(".")
                if package in self._resident:
                    delattr(sys.modules[package], module)
        gc.collect()

    def switch(self, name: str, *args: object) -> None:
        """Leave this screen for good, and call `enter(app, *args)` of screens/NAME.py."""
        self.show(Screen(self))
        self._pressed_on = None
        # The heap cannot hold Cassino beside the solitaires. A game that could not be saved has
        # to stay, and its engine with it.
        if name == "cassino":
            self._resident = self._core if self.saves.release() else self._engine
            self.unload()
        else:
            self._load_solitaire()
        self.apply_settings()
        self.load("screens." + name).enter(self, *args)

    def _load_solitaire(self) -> None:
        self.unload()
        if "pocket52.screens.table" not in self._resident:
            self.load("saved_game")
            self._engine = set(sys.modules)
            self.load("screens.table")
            self._resident = set(sys.modules)

    def home(self) -> None:
        self.switch("launcher")

    def sound(self, name: str) -> None:
        self.hardware.sound.play(name)

    def apply_settings(self, inks: int = 4) -> None:
        """`inks` is how many colours the suits get if the player likes colourful cards."""
        settings = self.saves.settings
        hardware = self.hardware
        self.canvas.set_colours(bool(settings["shaded"]), inks if settings["colourful"] else 2)
        self.canvas.simple = faces.SIMPLE if settings["simple_faces"] else 0
        hardware.sound.muted = bool(settings["mute"])
        hardware.buttons.swapped = bool(settings["swapped"])
        hardware.panel.slow(bool(settings["slow_panel"]))
        if self._turned != settings["turned"]:
            self._turned = settings["turned"]
            hardware.buttons.turned = bool(self._turned)
            hardware.panel.turn(bool(self._turned))
            self.canvas.forget()

    def start(self, game: "str | None", deal: "int | None") -> None:
        if game == "viewer":
            self.switch("viewer")
        elif game == "cassino":
            self.switch("cassino", deal)
        elif game:
            self.switch("dealer", game, deal)
        elif self.saves.last == "cassino":
            self.switch("cassino", None, True)
        else:
            self._load_solitaire()
            self.switch("table" if self.saves.last and self.saves.game else "launcher")
        if self.saves.needs_consent:
            self.ask_to_erase()

    def ask_to_erase(self) -> None:
        back = self.screen

        def erase() -> None:
            self.saves.erase_and_use()
            self.show(back)

        text = "The flash chip's last 256 KiB hold other data. Erase it, to save games there?"
        ask(self, "Cannot save", text, erase, back)

    def step(self) -> None:
        """One pass of the loop. Waiting presses all apply before a frame is drawn."""
        key = self.hardware.buttons.get()
        now = ticks_ms()
        if key:
            self._press(key, now)
            return
        if self.screen.tick(now) or self._stale:
            self.draw()
            self._drawn_at = now
        self.saves.tick()
        if self.screen.busy:
            self._pressed_at = now
        else:
            self._idle(now)

    def draw(self) -> None:
        canvas = self.canvas
        canvas.clear()
        self.screen.draw(canvas)
        if self._banner:
            status_bar(canvas, self._banner, "", palette.WARNING)
        canvas.show()
        self._stale = False
        self._untidy = True
        if not self._lit:
            self._power(True)

    def _press(self, key: int, now: int) -> None:
        self._pressed_at = now
        if not key & keys.HOLD or key == keys.SELECT | keys.HOLD:
            self._pressed_on = self.screen
        # A button still held from the screen before means nothing on this one.
        if self._pressed_on is self.screen:
            self.screen.press(key)
        self._stale = True

    def _idle(self, now: int) -> None:
        saves = self.saves
        if saves.notices:
            self.show(Page(self, "Notice", "\n".join(saves.notices), self.screen))
            saves.notices.clear()
            return
        if self._untidy and ticks_diff(now, self._drawn_at) > _TIDY_AFTER_MS:
            self._untidy = False
            heap.tidy()
        waited = ticks_diff(now, self._battery_at)
        if waited > (_BANNER_MS if self._banner else _BATTERY_EVERY_MS):
            self._battery_at = now
            battery = self.hardware.battery
            if self._banner or battery and battery.low():
                self._banner = "" if self._banner else "Battery low"
                self._stale = True
        if 0 < saves.settings["sleep_seconds"] * 1000 < ticks_diff(now, self._pressed_at):
            self._sleep()
        self.hardware.rest()

    def _power(self, on: bool) -> None:
        self._lit = on
        self.hardware.panel.power(on)
        self.hardware.sound.power(on)

    def _sleep(self) -> None:
        """Go dark until a press, which plays no move however long it is held."""
        hardware = self.hardware
        buttons = hardware.buttons
        self.screen.leave()
        self.saves.flush()
        self._power(False)
        while not (buttons.down or buttons.waiting()):
            hardware.rest()
        buttons.forget()
        self._power(True)
        self._pressed_at = self._battery_at = ticks_ms()
        self.screen.enter()

    def report(self, error: Exception) -> None:
        """Show an uncaught error, and send its traceback to the serial console."""
        self.crash = error
        self.screen = Screen(self)
        self.unload()
        trace = io.StringIO()
        sys.print_exception(error, trace)
        print(trace.getvalue())
        # A module built without line numbers always claims line 1.
        lines = trace.getvalue().replace(" line 1,", "").strip().split("\n")
        places = [line.split("/")[-1].replace('"', "") for line in lines if "File " in line]
        text = "%s\n%s\nPress A for the main menu." % (lines[-1], "\n".join(places[:-4:-1]))
        self.show(Page(self, "Sorry, something broke", text, _Homeward(self)))


class _Homeward(Screen):
    def tick(self, now: int) -> bool:
        self.app.home()
        return True


def run(hardware: "Hardware", game: "str | None" = None, deal: "int | None" = None) -> None:
    """Play until Ctrl-C. `game` is "viewer", "cassino" or a solitaire's slug; else resume."""
    global current
    current = app = App(hardware)
    try:
        try:
            app.start(game, deal)
        except Exception as error:
            app.report(error)
        while True:
            try:
                app.step()
            except Exception as error:
                app.report(error)
    except KeyboardInterrupt:
        app.saves.flush()
        raise
