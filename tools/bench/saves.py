"""How long saving and resuming take on a PyGamer, flash bus and waiting included."""

import statistics
import sys

from pocket52.solitaire import moves
from pocket52.tools.bench import Budgets, Figures, stages
from pocket52.tools.bench.recordings import flash_with

BUDGETS: Budgets = {"saves.resume_ms": ("<=", 1000)}

_RESUMED_MOVES = 1000
_SAVES = 256
# The logs repeat every 512 moves, so these are at the same point of that cycle.
_DEPTHS = {"early": 30, "late": 30 + 6 * 512}

_TURN = f"saves.game.play({moves.DEAL}); saves.changed()"


def _turn_to(depth: int) -> str:
    """A save every hundred moves leaves the logs as play would."""
    return f"while saves.game.depth < {depth}: {_TURN}; saves.game.depth % 100 or saves.flush()"


def _timed(kind: str, statement: str) -> str:
    return f"rig.meter.begin(); {statement}; rig.meter.end({kind!r})"


def _time_saves(depth: int) -> list[str]:
    save = _timed("save", "saves.flush()")
    return [_turn_to(depth), "saves.flush()", f"for _ in range({_SAVES}): {_TURN}; {save}"]


def measure(port: str | None = None) -> Figures:
    resuming = [
        *flash_with(_RESUMED_MOVES),
        "rig.boot('viewer')",
        _timed("resume", "rig.app.saves.game"),
        f"rig.expect({_RESUMED_MOVES})",
    ]
    script = {
        "boot": [*flash_with(0), "rig.boot('klondike')", "saves = rig.app.saves"],
        "early": _time_saves(_DEPTHS["early"]),
        "late": _time_saves(_DEPTHS["late"]),
    }
    with stages.stage(port) as stage:
        if not stage.has_spare_ram:
            print("This target has no RAM to spare for a flash chip.", file=sys.stderr)
            return {}
        print(f"On {stage.description}", file=sys.stderr)
        parts = stage.run("pygamer", script) | stage.run("pygamer", {"resume": resuming})
    figures = {"saves.resume_ms": parts["resume"].of("resume")[0].ms}
    for name in _DEPTHS:
        times = [lap.ms for lap in parts[name].of("save")]
        figures[f"saves.{name}_ms_median"] = statistics.median(times)
        figures[f"saves.{name}_ms_mean"] = statistics.mean(times)
        figures[f"saves.{name}_ms_max"] = max(times)
    return figures
