"""The stopwatch, and the virtual clock that the firmware sees."""

import os
import time
from collections import deque

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_clock: "Any" = time

_MOST_WRITES = const(1100)  # six for each rectangle of a chequered screen, and the start-up


class Meter:
    """Prints a line for each lap. Also stands in for the `time` module.

    `pace` is the board's microseconds for each one that passes here. With 0 the host counts
    instructions from outside, and the laps are marked by two C calls that nothing else makes.
    """

    ticks_add = _clock.ticks_add
    ticks_diff = _clock.ticks_diff

    def __init__(self, pace: float) -> None:
        self.panel_bytes = self.flash_bytes = 0
        self.bus_us = self.rested_us = 0  # modelled, so not in the stopwatch's time
        # What went out on the panel's SPI is only added up once the stopwatch has stopped.
        self.written: Any = deque((), _MOST_WRITES)
        self.sleep_ms: Any = self.rest
        self._pace = pace
        self._ms = self._us = self._began = 0

    def begin(self) -> None:
        self._add_up()
        self.panel_bytes = self.flash_bytes = self.bus_us = self.rested_us = 0
        if not self._pace:
            os.getenv("lap")
        self._began = _clock.ticks_us()

    def stop(self) -> int:
        """Microseconds since `begin`, for `report`."""
        took: int = _clock.ticks_diff(_clock.ticks_us(), self._began)
        if not self._pace:
            os.unsetenv("lap")
        self._add_up()
        return took

    def report(self, kind: str, took: int) -> None:
        print("lap", kind, took, self.panel_bytes, self.flash_bytes, self.bus_us, self.rested_us)
        # Without a clock, animations are paced as if a frame took 10 ms to compute.
        guess = 10_000 if self.panel_bytes else 0
        self._advance(int(took * self._pace) if self._pace else guess)

    def end(self, kind: str) -> None:
        self.report(kind, self.stop())

    def carry(self, us: int) -> None:
        """Time on a bus that is not there."""
        self.bus_us += us
        self._us += us

    def ticks_ms(self) -> int:
        return self._ms + self._us // 1000

    def rest(self, ms: int) -> None:
        self.rested_us += 1000 * ms
        self._ms += ms

    def really_sleep(self, ms: int) -> None:
        _clock.sleep_ms(ms)
        self._ms += ms

    def _add_up(self) -> None:
        size = 0
        while self.written:
            data = self.written.popleft()
            size += len(data) * getattr(data, "itemsize", 1)
        self.panel_bytes += size
        self.carry(size * 3 >> 3)  # nine clocks a byte at 24 MHz

    def _advance(self, us: int) -> None:
        ms, self._us = divmod(self._us + us, 1000)
        self._ms += ms
