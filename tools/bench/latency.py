"""From a press to the last pixel, and the heap and the idle processor, over recorded play.

docs/performance.md says how each figure is obtained.
"""

import base64
import math
import statistics
import sys
from collections.abc import Iterable
from typing import Any

from pocket52 import keys
from pocket52.host_sim.device import Device
from pocket52.host_sim.loader import boards
from pocket52.solitaire import catalog, moves
from pocket52.tools.bench import Budgets, Figures, recordings, stages
from pocket52.tools.bench.recordings import Recording
from pocket52.tools.bench.stages import Lap, Part, Stage

BUDGETS: Budgets = {
    "latency.cursor_ms_p99": ("<=", 10),
    "latency.move_ms_p99": ("<=", 33),
    "latency.full_redraw_ms": ("<=", 40),
    "latency.boot_ms": ("<=", 1500),
    "latency.late_move_ratio": ("<=", 1.05),
    "animation.fps": (">=", 30),
    "heap.peak_bytes": ("<=", 110_000),
    "heap.idle_bytes_per_second": ("<=", 0),
    "idle.busy_share": ("<=", 0.05),
}

PREFIXES = {"pygamer": "", "wio-terminal": "wio.", "feather-oled": "oled."}
PRESSES = 80  # in each variant

_RESUMED_MOVES = 1000
_IDLE_SECONDS = 5
_STOCK_CYCLE = 25  # Klondike's 24 cards and the redeal, after which the position repeats
_POLL_MS = 5


def measure(port: str | None = None) -> Figures:
    figures = {}
    with stages.stage(port) as stage:
        print(f"On {stage.description}", file=sys.stderr)
        for board in [stage.fitted] if stage.fitted else PREFIXES:
            found = Session(stage, board, list(catalog.slugs()), PRESSES).figures()
            figures |= {PREFIXES.get(board, "") + name: value for name, value in found.items()}
    return figures


class Session:
    """Every workload, for one board."""

    def __init__(self, stage: Stage, board: str, slugs: list[str], presses: int) -> None:
        self._stage, self._board = stage, board
        self._recordings = recordings.record(board, slugs, presses)
        wiring = vars(boards()[board])
        self._wiring = {name: value for name, value in wiring.items() if name.isupper()}
        self._wiring["__name__"] = wiring["__name__"].rpartition(".")[2]
        self._interrupts = 0.0  # their share of the processor while a button is down

    def figures(self) -> Figures:
        return self.resumed() | self.played() | self.baseline()

    def resumed(self) -> Figures:
        parts = self._run(
            boot=[*_flash_with(_RESUMED_MOVES), "rig.boot()", f"rig.expect({_RESUMED_MOVES})"],
            idle=[f"rig.idle({_IDLE_SECONDS})"],
        )
        (boot,) = parts["boot"].laps
        idle, stand_in, real, polls = parts["idle"].laps[-4:]
        self._interrupts = polls.processor_ms / 100 / _POLL_MS
        busy_ms = idle.ms - idle.rested_ms - (stand_in.processor_ms - real.processor_ms)
        figures = {
            "heap.idle_bytes_per_second": parts["idle"].notes["idle_bytes"] / _IDLE_SECONDS,
            "idle.busy_share": busy_ms / idle.rested_ms,
        }
        if self._stage.imports_are_local:
            figures["latency.boot_ms"] = self._ms(boot)
        return figures

    def played(self) -> Figures:
        start = _flash_with(0) if self._stage.has_spare_ram else []
        deal, cycle = [moves.DEAL], [keys.B] * _STOCK_CYCLE
        script = {"start": [*start, "rig.boot('viewer')"]}
        script |= {each.slug: _replay(each) for each in self._recordings}
        script |= {
            "win": ["rig.celebrate()", "rig.weigh()"],
            "new": ["rig.open('klondike', 1)", f"rig.skip({deal}, 30)"],
            "early": [f"rig.play({cycle})"],
            "long": [f"rig.skip({deal}, {3000 - _STOCK_CYCLE})"],
            "late": [f"rig.play({cycle})", f"rig.expect({3030 + _STOCK_CYCLE})"],
        }
        self.parts = parts = self._run(**script)
        games = {each.slug: parts[each.slug] for each in self._recordings}

        def everywhere(kind: str) -> list[Lap]:
            return [lap for part in games.values() for lap in part.of(kind)]

        def worst(what: str, values: dict[str, float], pick: Any = max) -> float:
            name = pick(values, key=values.get)
            print(f"{self._board}: worst {what} in {name}", file=sys.stderr)
            return values[name]

        cursor, played = everywhere("cursor"), everywhere("move")
        move_ms = {slug: self._p99(part.of("move")) for slug, part in games.items()}
        redraw_ms = {slug: max(map(self._ms, part.of("redraw"))) for slug, part in games.items()}
        rates = {name: fps for name, part in parts.items() if (fps := self._fps(part))}
        heaps = {name: float(p.notes["heap"]) for name, p in parts.items() if "heap" in p.notes}
        early, late = (sum(map(self._ms, parts[name].of("move"))) for name in ("early", "late"))
        return {
            "latency.cursor_ms_p99": self._p99(cursor),
            "latency.cursor_ms_median": statistics.median(map(self._ms, cursor)),
            "latency.cursor_bus_bytes_median": statistics.median(x.panel_bytes for x in cursor),
            "latency.move_ms_p99": worst("move", move_ms),
            "latency.move_ms_median": statistics.median(map(self._ms, played)),
            "latency.move_bus_bytes_median": statistics.median(x.panel_bytes for x in played),
            "latency.lift_ms_p99": self._p99(everywhere("other")),
            "latency.late_move_ratio": late / early,
            "latency.full_redraw_ms": worst("redraw", redraw_ms),
            "latency.new_game_ms_max": max(map(self._ms, everywhere("open"))),
            "latency.pause_ms_p99": self._p99(everywhere("pause")),
            "animation.fps": worst("animation", rates, min),
            "heap.peak_bytes": worst("heap", heaps),
        }

    def baseline(self) -> Figures:
        with Device(self._board) as device:
            panel = device.app.hardware.panel
        size = f"{panel.width}, {panel.height}, {panel.mono}"
        statements = [f"from rig.baseline import WholeFrame; frame = WholeFrame(rig.meter, {size})"]
        statements += [f"frame.redraw({r.slug!r}, {r.deal}, {r.history})" for r in self._recordings]
        times = list(map(self._ms, self._run(frames=statements)["frames"].laps))
        return {
            "baseline.full_redraw_ms": max(times),
            "baseline.full_redraw_ms_median": statistics.median(times),
        }

    def _run(self, **script: list[str]) -> dict[str, Part]:
        return self._stage.run(self._wiring, script)

    def _ms(self, lap: Lap) -> float:
        """The buses are polled, so interrupts hold them up as well."""
        return (lap.processor_ms + lap.bus_ms) / (1 - self._interrupts) + lap.rested_ms

    def _p99(self, laps: Iterable[Lap]) -> float:
        times = sorted(map(self._ms, laps))
        return times[math.ceil(0.99 * len(times)) - 1] if times else 0

    def _fps(self, part: Part) -> float:
        """Frames that follow another by themselves, over the time from the one to the other."""
        frames, total, waited = 0, 0.0, 0.0
        for lap in part.laps:
            if lap.kind != "step":
                waited = 0
            elif lap.panel_bytes:
                # A step ends with its rest, which belongs to the wait for the next frame.
                frames += 1
                total += waited + self._ms(lap) - lap.rested_ms
                waited = lap.rested_ms
            else:
                waited += self._ms(lap)
        return 1000 * frames / total if frames else 0


def _replay(recording: Recording) -> list[str]:
    return [
        f"rig.open({recording.slug!r}, {recording.deal})",
        f"rig.redraw(); rig.play({recording.opening})",
        f"rig.skip({recording.skipped})",
        f"rig.play({recording.middle}); rig.expect({len(recording.history)})",
        f"rig.redraw(); rig.animate({[keys.SELECT] * 3}); rig.weigh()",
    ]


def _flash_with(length: int) -> list[str]:
    return ["from binascii import a2b_base64; rig.fit_flash(chip)"] + [
        f"rig.flash.place({at}, a2b_base64({base64.b64encode(data)!r}))"
        for at, data in recordings.saved_klondike(length).items()
    ]
