"""MicroPython's stock binary on the emulated chip, as a board for the walk."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from pocket52.host_sim.emulator.device import Chip
from pocket52.tools.bench.walk.board import Stopped
from pocket52.tools.bench.walk.crowding import Crowd
from pocket52.tools.bench.walk.screen import Screen
from pocket52.tools.bench.walk.simulated import SimulatedBoard
from pocket52.tools.common.errors import UserError

_QUIET_US = 60_000
# The installer waits by the host's clock, and on a busy host the chip is far slower than a board.
_COMMAND = """
import sys
from pocket52.tools import cli
from pocket52.tools.installer import connection

connection.ANSWER_SECONDS *= 10
connection._WORK_SECONDS *= 10
sys.exit(cli.main())
"""


class StockBoard(SimulatedBoard):
    """With `flashed`, the real `pocket52 flash` installs it, and `restore` adds a `crowd`."""

    def __init__(
        self,
        firmware: Path,
        name: str,
        seed: int,
        flashed: bool = False,
        crowd: Crowd | None = None,
    ) -> None:
        installed = not (flashed or crowd)
        self.chip = Chip(firmware, name, installed=installed, seed=seed, allow_crash=True)
        self.device = self.chip
        if crowd:
            self.command("flash", "--games", str(crowd.games))
            self.command("restore", str(crowd.backup))
        elif flashed:
            self.command("flash")
        # The chip's clock runs on while the installer exits, perhaps until the screen goes off.
        if not installed and self.quiet and not self.lit:
            self.chip.press("down")

    def put_boot_py(self, text: str) -> None:
        """As its owner would, and then switch off and on."""
        self.chip.repl(f"with open('boot.py', 'w') as file: file.write({text!r})")
        self.power_cycle()

    def command(self, *arguments: str) -> None:
        """Run `pocket52` with this board's port."""
        with tempfile.TemporaryDirectory() as folder, self.chip.serial_port() as port:
            done = subprocess.run(
                [sys.executable, "-c", _COMMAND, *arguments, "--port", port],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                cwd=folder,
                # It keeps a copy of a board's saves, which must not land among the user's.
                env=os.environ | {"XDG_DATA_HOME": folder},
            )
        if done.returncode:
            raise UserError(f"{arguments[0]} failed on the emulated chip: {done.stderr.strip()}")

    @property
    def quiet(self) -> bool:
        chip = self.chip
        return chip.resting and chip.clock.now >= chip.handheld.mcu.busy_at + _QUIET_US

    @property
    def failed_allocations(self) -> int:
        return len(self.chip.heap.failures)

    @property
    def free(self) -> int:
        """After the latest collection."""
        return self.chip.heap.collected.free

    @property
    def least_free(self) -> int:
        return self.chip.heap.least_free

    def screen(self) -> Screen:
        return Screen(self.chip.peek("canvas.scene") or ())

    def run(self, ms: float) -> None:
        super().run(ms)
        if not self.chip.running:
            raise Stopped("at the REPL: " + self.chip.console[-1000:])

    def power_cycle(self, flash: bytes = b"") -> None:
        self.chip.power_off()
        self.chip.flash.place(0, flash)
        self.chip.power_on(boot=False)

    def restart(self) -> None:
        self.chip.interrupt()
        if self.chip.running:
            raise Stopped("Ctrl-C did not reach the REPL")
        self.chip.type("from pocket52 import start; start.run()\r")
        self.chip.wait(100)

    def close(self) -> None:
        self.chip.close()
