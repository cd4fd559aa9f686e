"""From a press to the last pixel, and the heap and the idle processor, over recorded play.

docs/performance.md says how each figure is obtained.
"""

import math
import statistics
import sys
from collections.abc import Callable, Iterable

from pocket52 import keys
from pocket52.host_sim.device import Device
from pocket52.solitaire import catalog, moves
from pocket52.tools.bench import Budgets, Figures, recordings, stages
from pocket52.tools.bench.recordings import Recording, flash_with
from pocket52.tools.bench.stages import Lap, Part, Stage

BUDGETS: Budgets = {
    "latency.cursor_ms_p99": ("<=", 10),
    "latency.move_ms_p99": ("<=", 33),
    "latency.full_redraw_ms": ("<=", 40),
    "latency.boot_ms": ("<=", 1500),
    "latency.late_move_ratio": ("<=", 1.05),
    "animation.fps": (">=", 30),
    "animation.win_fps": (">=", 30),
    "heap.peak_bytes": ("<=", 110_000),
    "heap.idle_bytes_per_second": ("<=", 0),
    "idle.busy_share": ("<=", 0.05),
}

PREFIXES = {"pygamer": "", "wio-terminal": "wio.", "feather-oled": "oled."}
PRESSES = 40  # in each variant

_USUAL_GAME = 200  # moves
_IDLE_SECONDS = 5
_STOCK_CYCLE = 25  # Klondike's 24 cards and the redeal, after which the position repeats
_POLL_MS = 5
_LARGEST = "triple-klondike"
_CASSINO_TURN = [keys.RIGHT, keys.A, keys.RIGHT, keys.A]
_PEAKS = ("heap.solitaire_bytes", "heap.win_bytes", "heap.solver_bytes", "heap.cassino_bytes")


def measure(port: str | None = None) -> Figures:
    figures: Figures = {}
    with stages.stage(port) as stage:
        print(f"On {stage.description}", file=sys.stderr)
        for board in [stage.fitted] if stage.fitted else PREFIXES:
            found = Session(stage, board, catalog.slugs(), PRESSES).figures()
            figures |= {PREFIXES.get(board, "") + name: value for name, value in found.items()}
    return figures


class Session:
    """Every workload, for one board."""

    def __init__(self, stage: Stage, board: str, slugs: list[str], presses: int) -> None:
        self._stage, self._board = stage, board
        self._recordings = recordings.record(board, slugs, presses)
        self._interrupts = 0.0  # their share of the processor while a button is down
        self.parts: dict[str, Part] = {}

    def figures(self) -> Figures:
        figures = self.resumed() | self.solitaires()
        for workload in (self.long_game, self.solver_and_win, self.cassino, self.baseline):
            try:
                figures |= workload()
            except stages.OutOfMemory as error:
                print(f"No {workload.__name__} figures: {error}", file=sys.stderr)
        if all(name in figures for name in _PEAKS):
            figures["heap.peak_bytes"] = max(figures[name] for name in _PEAKS)
        return dict(sorted(figures.items()))

    def resumed(self) -> Figures:
        parts = self._run(boot=_resume(_USUAL_GAME), idle=[f"rig.idle({_IDLE_SECONDS})"])
        idle, stand_in, real, polls = parts["idle"].laps[-4:]
        self._interrupts = polls.processor_ms / 100 / _POLL_MS
        busy_ms = idle.ms - idle.rested_ms - (stand_in.processor_ms - real.processor_ms)
        figures = {
            "heap.idle_bytes_per_second": parts["idle"].notes["idle_bytes"] / _IDLE_SECONDS,
            "idle.busy_share": busy_ms / idle.rested_ms,
        }
        if self._stage.imports_are_local:
            figures["latency.boot_ms"] = self.ms(*parts["boot"].laps)
            long = self._run(boot=_resume(1000))
            figures["latency.boot_ms_after_1000_moves"] = self.ms(*long["boot"].laps)
        return figures

    def solitaires(self) -> Figures:
        games = self._play(**{each.slug: _replay(each) for each in self._recordings})

        def everywhere(kind: str) -> list[Lap]:
            return [lap for part in games.values() for lap in part.of(kind)]

        def worst(what: str, cost: Callable[[Part], float]) -> float:
            slug = max(games, key=lambda slug: cost(games[slug]))
            print(f"{self._board}: {what} is worst in {slug}", file=sys.stderr)
            return cost(games[slug])

        cursor, played = everywhere("cursor"), everywhere("move")
        return {
            "latency.cursor_ms_p99": self._p99(cursor),
            "latency.cursor_ms_median": statistics.median(map(self.ms, cursor)),
            "latency.cursor_bus_bytes_median": statistics.median(x.panel_bytes for x in cursor),
            "latency.lift_ms_p99": self._p99(everywhere("other")),
            "latency.move_ms_p99": worst("a move", lambda part: self._p99(part.of("move"))),
            "latency.move_ms_median": statistics.median(map(self.ms, played)),
            "latency.move_bus_bytes_median": statistics.median(x.panel_bytes for x in played),
            "latency.full_redraw_ms": worst("a redraw", lambda part: self._p99(part.of("redraw"))),
            "latency.full_redraw_ms_median": statistics.median(map(self.ms, everywhere("redraw"))),
            "latency.new_game_ms_max": max(map(self.ms, everywhere("open"))),
            "latency.pause_ms_p99": self._p99(everywhere("pause")),
            "animation.fps": 1000 / worst("animation", self.frame_ms),
            "heap.solitaire_bytes": worst("the heap", self._heap),
        }

    def long_game(self) -> Figures:
        deal, cycle = [moves.DEAL], [keys.B] * _STOCK_CYCLE
        parts = self._play(
            new=["rig.open('klondike', 1)", f"rig.skip({deal}, 30)"],
            early=[f"rig.play({cycle})"],
            long=[f"rig.skip({deal}, {3000 - _STOCK_CYCLE})"],
            late=[f"rig.play({cycle})", f"rig.expect({3030 + _STOCK_CYCLE})"],
            longest=[f"rig.skip({deal}, 7000)", "rig.weigh()"],
        )
        early, late = (sum(map(self.ms, parts[name].of("move"))) for name in ("early", "late"))
        return {
            "latency.late_move_ratio": late / early,
            "heap.after_10000_moves_bytes": self._heap(parts["longest"]),
        }

    def solver_and_win(self) -> Figures:
        parts = self._play(
            solver=[
                f"rig.open({_LARGEST!r}, 1); rig.play([{keys.START}])",
                "rig.app.load('screens.oracle'); rig.weigh()",
            ],
            win=[f"rig.open({_LARGEST!r}, 1); rig.celebrate()"],
        )
        return {
            "latency.menu_ms": self.ms(*parts["solver"].of("other")),
            "animation.win_fps": 1000 / self.frame_ms(parts["win"]),
            "heap.win_bytes": self._heap(parts["win"]),
            "heap.solver_bytes": self._heap(parts["solver"]),
        }

    def cassino(self) -> Figures:
        turns = f"rig.take_turns({_CASSINO_TURN * 12})"
        part = self._play(cassino=["rig.open('cassino', 1)", turns, "rig.weigh()"])["cassino"]
        return {
            "latency.cassino_cursor_ms_max": max(map(self.ms, part.of("cursor"))),
            "latency.cassino_choice_ms_max": max(map(self.ms, part.of("other"))),
            "heap.cassino_bytes": self._heap(part),
        }

    def baseline(self) -> Figures:
        with Device(self._board) as device:
            panel = device.app.hardware.panel
        size = f"{panel.width}, {panel.height}, {panel.mono}"
        statements = [f"from rig.baseline import WholeFrame; frame = WholeFrame(rig.meter, {size})"]
        statements += [f"frame.redraw({r.slug!r}, {r.deal}, {r.history})" for r in self._recordings]
        times = list(map(self.ms, self._run(frames=statements)["frames"].laps))
        return {
            "baseline.full_redraw_ms": max(times),
            "baseline.full_redraw_ms_median": statistics.median(times),
        }

    def ms(self, lap: Lap) -> float:
        """The buses are polled, so interrupts hold them up as well."""
        return (lap.processor_ms + lap.bus_ms) / (1 - self._interrupts) + lap.rested_ms

    def frame_ms(self, part: Part) -> float:
        """The mean time to each frame that follows another by itself; 0 if none does."""
        frames, total, waited = 0, 0.0, 0.0
        for lap in part.laps:
            if lap.kind != "step":
                waited = 0
            elif lap.panel_bytes:
                # A step ends with its rest, which belongs to the wait for the next frame.
                frames += 1
                total += waited + self.ms(lap) - lap.rested_ms
                waited = lap.rested_ms
            else:
                waited += self.ms(lap)
        return total / frames if frames else 0

    def _play(self, **script: list[str]) -> dict[str, Part]:
        # Saving goes through the whole chip in time, and the heap has no room for that.
        flash = flash_with(0) if self._stage.has_spare_ram else []
        parts = self._run(start=[*flash, "rig.boot('viewer')"], **script)
        return {name: parts[name] for name in script}

    def _run(self, **script: list[str]) -> dict[str, Part]:
        parts = self._stage.run(self._board, script)
        self.parts |= parts
        return parts

    def _p99(self, laps: Iterable[Lap]) -> float:
        times = sorted(map(self.ms, laps))
        return times[math.ceil(0.99 * len(times)) - 1] if times else 0

    def _heap(self, part: Part) -> float:
        return self._stage.board_heap(part.notes)


def _resume(length: int) -> list[str]:
    return [*flash_with(length), "rig.boot()", f"rig.expect({length})"]


def _replay(recording: Recording) -> list[str]:
    return [
        f"rig.open({recording.slug!r}, {recording.deal})",
        f"rig.redraw(); rig.play({recording.opening})",
        f"rig.skip({recording.skipped})",
        f"rig.play({recording.middle}); rig.expect({len(recording.history)})",
        f"rig.redraw(); rig.animate({[keys.SELECT] * 3}); rig.weigh()",
    ]
