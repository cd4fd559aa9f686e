"""The workloads. The host calls these methods one at a time, and reads what they print."""

import gc
import sys

from micropython import const

from .meter import Meter
from .parts import Anything, Flash, Machine

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_DIRECTIONS = const(15)
_HOLD = const(256)
_RELEASE_POLLS = const(4)
_HOLD_POLLS = const(101)
_THINKING_MS = const(400)  # between one press and the next
_QUIET_MS = const(60)  # longer than the gap between an animation's frames
_POLLS = const(100)
_PAUSES_IN_A_TURN = const(8)

_heap: "Any" = gc


def fitted_board() -> str:
    """The name of the board that this is, or ""."""
    try:
        return str(__import__("pocket52.boards").boards.identify().NAME)
    except (ImportError, OSError):
        return ""


class Rig:
    """One power-on. `wiring` is what a board's file defines."""

    def __init__(self, wiring: "dict[str, Any]", pace: float, fitted: bool) -> None:
        self.meter = Meter(pace)
        self._external = wiring["FLASH"] is not None
        self._fitted = wiring["PANEL"] if fitted else ()
        wiring["FLASH"] = ("",) * 6  # no such pins
        self._board = Anything(**wiring)
        self.flash: Flash | None = None
        self._file = wiring["__name__"]
        self._ballast = bytearray()
        gc.collect()
        self._own_heap = _heap.mem_alloc()

    def limit_heap(self, size: int) -> None:
        """Leave the firmware no more than a board would, on a target that has more."""
        self._ballast = bytearray(max(0, _heap.mem_free() - size))
        self._own_heap += len(self._ballast)

    def fit_flash(self, memory: "memoryview | None") -> None:
        self.flash = Flash(self.meter, memory, self._external)

    def boot(self, game: "str | None" = None) -> None:
        """What main.py does, as far as the first lit frame."""
        self._machine = Machine(self.meter, self.flash, self._fitted)
        self._machine.install()
        gc.collect()
        self.meter.begin()
        __import__("pocket52.boards." + self._file)
        from pocket52.drivers.hardware import Hardware

        hardware = Hardware(self._board)
        from pocket52.app import App

        self.app: Any = App(hardware)
        self.app.saves.notices.clear()  # that there is no flash chip
        self.app.start(game, None)
        self.app.draw()
        self.meter.end("boot")

    def expect(self, depth: int) -> None:
        """Fail unless the play has gone as it did when it was recorded."""
        if self.app.saves.game.depth != depth:
            raise ValueError("play has left the recording")

    def open(self, game: str, deal: int) -> None:
        self.meter.begin()
        self.app.start(game, deal)
        self.app.draw()
        self.meter.end("open")
        self._pause()

    def skip(self, moves: "Sequence[int]", times: int = 1) -> None:
        """Go on to a later position, unmeasured."""
        for _ in range(times):
            for move in moves:
                self.app.saves.game.play(move)
        self.app.screen.rewound()
        self.app.saves.flush()
        self.app.draw()
        self._pause()

    def play(self, keys: "Sequence[int]") -> None:
        """Each press as far as its first frame, and then the pause in which the app tidies up."""
        for key in keys:
            self._press(key)
            self._pause()

    def animate(self, keys: "Sequence[int]") -> None:
        for key in keys:
            self._press(key)
            self._run_until_quiet()

    def take_turns(self, keys: "Sequence[int]") -> None:
        """Presses that each leave an opponent time to answer."""
        for key in keys:
            self._press(key)
            for _ in range(_PAUSES_IN_A_TURN):
                self._pause()
                while self.app.screen.busy:
                    self.app.step()

    def celebrate(self) -> None:
        self.app.load("screens.celebration").show(self.app.screen)
        self.app.draw()
        self.weigh()
        self._pause()
        self._run_until_quiet()

    def redraw(self) -> None:
        self.app.canvas.forget()
        self.meter.begin()
        self.app.draw()
        self.meter.end("redraw")
        self._pause()

    def weigh(self) -> None:
        gc.collect()
        print("note heap", _heap.mem_alloc() - self._own_heap)
        for name in sys.modules:
            if name.startswith("pocket52.native."):
                print("note", name, 1)

    def idle(self, seconds: int) -> None:
        meter, app, machine = self.meter, self.app, self._machine
        app.saves.flush()
        self._run_until_quiet()
        gc.disable()
        before = _heap.mem_alloc()
        meter.begin()
        while meter.rested_us < seconds * 1_000_000:
            app.step()
        took = meter.stop()
        allocated = _heap.mem_alloc() - before
        gc.enable()
        meter.report("idle", took)
        print("note idle_bytes", allocated)

        # What the stand-in `idle` costs beyond the real one, which is a call to C.
        poll, machine.poll = machine.poll, id
        for kind, idle in (("stand_in_idle", machine.idle), ("real_idle", int)):
            meter.begin()
            for _ in range(1000 * seconds):
                idle()
            meter.end(kind)
        machine.poll = poll

        # The timer goes on polling while the app draws, and that takes longer with a button down.
        meter.begin()
        for _ in range(_POLLS):
            app.hardware.buttons.down = 1
            machine.interrupt()
        meter.end("hundred_polls")

    def _press(self, key: int) -> None:
        app, meter = self.app, self.meter
        buttons = app.hardware.buttons
        for _ in range(_HOLD_POLLS if key & _HOLD else 1):
            buttons.get()  # all but the last press that this makes
            buttons.poll(key & 255)
        for _ in range(_RELEASE_POLLS):
            buttons.poll(0)
        game = app.saves.game if hasattr(app.screen, "cursor") else None
        depth = game and game.depth
        meter.begin()
        app.step()
        app.screen.tick(meter.ticks_ms())
        app.draw()
        took = meter.stop()
        if game and game.depth != depth:
            meter.report("move", took)
        else:
            meter.report("cursor" if key & _DIRECTIONS else "other", took)

    def _pause(self) -> None:
        self.meter.rest(_THINKING_MS)
        self._step("pause")

    def _step(self, kind: str) -> None:
        self.meter.begin()
        self.app.step()
        self.meter.end(kind)

    def _run_until_quiet(self) -> None:
        meter = self.meter
        drawn_at = meter.ticks_ms()
        while meter.ticks_ms() - drawn_at < _QUIET_MS:
            self._step("step")
            if meter.panel_bytes or self.app.screen.busy:
                drawn_at = meter.ticks_ms()
