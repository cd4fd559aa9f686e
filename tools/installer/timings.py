"""Small jobs timed on a board, to set beside what the emulated chip's cycle model gives for them.

Only the search uses what is installed, and the model's figures are the same for each stock build.
A test measures those again on the emulated chip.
"""

from typing import NamedTuple

from pocket52.tools.installer.connection import Board, BoardError

# Compiled by the board, and sent by itself, because not every MicroPython has the emitter.
_MACHINE_CODE = """
@micropython.viper
def sums(count: int) -> int:
    total = 0
    while count:
        total += count
        count -= 1
    return total
"""


class Job(NamedTuple):
    function: str  # in firmware/remote_doctor.py
    rounds: int
    modelled: float  # microseconds a round
    cached: bool = True


JOBS = {
    "Loop, cache off": Job("loops", 8000, 4.75, cached=False),
    "Loop, cache on": Job("loops", 12_000, 2.76),
    "Function call": Job("calls", 4000, 7.69),
    "Copy of 1 KiB": Job("copies", 1000, 29.8),
    "Register read": Job("registers", 4000, 4.96),
    "Machine-code loop": Job("sums", 200_000, 0.117),
    "Solver's position": Job("searching()", 1000, 38.1),
}


def measure(board: Board, job: Job) -> float:
    """Microseconds a round. Raises BoardError if the board cannot do it."""
    if job.function == "sums":
        board.run("import micropython" + _MACHINE_CODE)
    elif job.function == "searching()" and not board.call("rom_checksum_holds"):
        raise BoardError("needs this release, installed and whole")
    took: int = board.call(f"(lambda *how: timed({job.function}, *how))", job.rounds, job.cached)
    return took / job.rounds
