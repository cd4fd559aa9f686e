"""Runs any of the solver's searches until it has an answer or has stalled."""

import micropython
from micropython import const

from pocket52.native import search
from pocket52.native.bounds import lesser
from pocket52.native.search.beam import run_beam
from pocket52.native.search.best_first import run_search
from pocket52.native.search.depth_first import run_depth_first

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr32


@micropython.viper
def run_attempt(
    state: ptr8,
    mem: ptr32,
    out: ptr32,
    method: int,
    limit: int,
    pause: int,
    review: int,
    patience: int,
    proving: int,
) -> int:
    """Search until POSITIONS reaches `pause`, and look at the progress every `review` positions.

    It gives up after `patience` without any. If it has left nothing out, and so may yet be a
    proof, it gets at least `proving`. No node is begun from `limit` on.
    """
    while True:
        stop = int(lesser(mem[search.POSITIONS] + review, limit))
        if method == search.BY_BEAM:
            outcome = int(run_beam(state, mem, out, stop))
        elif method == search.DEPTH_FIRST:
            outcome = int(run_depth_first(state, mem, out, stop))
        else:
            outcome = int(run_search(state, mem, out, stop))
        if outcome != search.RUNNING:
            return outcome
        idle = mem[search.POSITIONS] - mem[search.IMPROVED]
        if idle > patience and (mem[search.LOSSY] or idle > proving):
            return search.LOST_TRACK
        if mem[search.POSITIONS] >= int(lesser(pause, limit)):
            return search.RUNNING
