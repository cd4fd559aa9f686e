"""A `machine` that costs about what the real one does, counts bus bytes, and keeps none.

The simulator's chip models would take far longer than the firmware under test. Here a pin is a
built-in function, as cheap to call as a real one. Only a fitted panel is ever really driven: the
flash chip is always the one below, so a board's own saves are never opened.
"""

import sys

import micropython
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from .meter import Meter

SECTOR = const(4096)
SECTORS = const(64)

_SOFT_SPI_US = const(32)  # a byte, as in host_sim/nor.py
_ERASE_MS = const(50)
_I2C_OVERHEAD = const(1)  # the address byte
_STICK_AT_REST = const(36000)  # also a half-full battery
_PROGRAM, _READ, _ERASE, _READ_ID = b"\x02\x03\x20\x9f"
_GD25Q64 = b"\xc8\x40\x17"
_BLANK = b"\xff" * 256


class Anything:
    """An object with the given attributes."""

    def __init__(self, **attributes: "Any") -> None:
        for name in attributes:
            setattr(self, name, attributes[name])

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


def _ignore(*_: object, **__: object) -> None:
    pass


def _no_reply(buffer: bytearray) -> None:
    buffer[:] = _BLANK[: len(buffer)]


class _Pins:
    IN, OUT, PULL_UP, PULL_DOWN = range(4)

    def __init__(self, real: "Any", fitted: "tuple[Any, ...]") -> None:
        self._real, self._fitted = real, fitted

    def __call__(self, name: str, mode: int = -1, pull: int = -1, **value: int) -> "Any":
        if name in self._fitted:
            return self._real(name, self._real.OUT, **value) if value else self._real(name)
        if mode < 0:  # for a peripheral
            return Anything(drive=int)
        return "a".isalpha if pull == self.PULL_UP else int  # they read 1 and 0


class PanelBus:
    """SPI or I2C. With no `real` bus behind it, the bytes' time is modelled."""

    def __init__(self, meter: "Meter", real: "Any") -> None:
        self._meter, self._real = meter, real
        self.init = real.init if real else _ignore
        self.write = self._write if real else meter.written.append

    def _write(self, data: "bytes | memoryview") -> None:
        self._meter.panel_bytes += len(data) * getattr(data, "itemsize", 1)
        self._real.write(data)

    def writeto(self, address: int, data: "bytes | memoryview") -> None:
        size = len(data) + _I2C_OVERHEAD
        self._meter.panel_bytes += size
        if self._real:
            self._real.writeto(address, data)
        else:
            self._meter.carry(size * 45 >> 1)  # nine clocks a byte at 400 kHz


class Flash:
    """The end of a NOR chip, behind SoftSPI. Sectors lie in `memory`, or else in the heap."""

    def __init__(self, meter: "Meter", memory: "memoryview | None", external: bool) -> None:
        self._meter, self._memory = meter, memory
        self._byte_us = _SOFT_SPI_US if external else 0  # QSPI's time is too short to matter
        self._sectors: list[Any] = [None] * SECTORS
        self._command = self._address = 0

    def place(self, address: int, data: bytes) -> None:
        sector, offset = divmod(address, SECTOR)
        if not self._sectors[sector]:
            self._erase(sector)
        self._sectors[sector][offset : offset + len(data)] = data

    def write(self, data: bytes) -> None:
        self._count(len(data))
        if self._command == _PROGRAM:
            self._command = 0
            self.place(self._address, data)
            self._meter.rest(1)
            return
        self._command = data[0]
        if len(data) > 1:
            self._address = (data[1] << 16 | data[2] << 8 | data[3]) % (SECTOR * SECTORS)
        if self._command == _ERASE:
            self._erase(self._address // SECTOR)
            self._meter.rest(_ERASE_MS)

    def readinto(self, buffer: bytearray) -> None:
        size = len(buffer)
        self._count(size)
        if self._command == _READ:
            sector, offset = divmod(self._address, SECTOR)
            cells = self._sectors[sector]
            buffer[:] = cells[offset : offset + size] if cells else _BLANK[:size]
        else:
            buffer[:] = _GD25Q64 if self._command == _READ_ID else bytes(size)

    def _erase(self, sector: int) -> None:
        start = sector * SECTOR
        if self._memory:
            self._sectors[sector] = self._memory[start : start + SECTOR]
        elif not self._sectors[sector]:
            self._sectors[sector] = memoryview(bytearray(SECTOR))
        for offset in range(0, SECTOR, len(_BLANK)):
            self._sectors[sector][offset : offset + len(_BLANK)] = _BLANK

    def _count(self, size: int) -> None:
        self._meter.flash_bytes += size
        self._meter.carry(size * self._byte_us)


class Machine:
    """`fitted` is the PANEL of a board that we are really running on, or empty."""

    def __init__(self, meter: "Meter", flash: "Flash | None", fitted: "tuple[Any, ...]") -> None:
        real: Any = __import__("machine") if fitted else Anything(Pin=None)
        self.Pin = _Pins(real.Pin, fitted)
        self.SPI = lambda *a, **k: PanelBus(meter, fitted and real.SPI(*a, **k))
        self.I2C = lambda *a, **k: PanelBus(meter, fitted and real.I2C(*a, **k))
        self.SoftSPI = lambda **_: flash or Anything(write=len, readinto=_no_reply)
        # A call to bytecode takes about as long as the four conversions of a real reading.
        self.ADC = lambda *_, **__: Anything(read_u16=lambda: _STICK_AT_REST, deinit=_ignore)
        self.DAC = lambda _: Anything(
            write=int, busy=int, write_timed=lambda wave, rate, count: None
        )
        self.PWM = lambda *_, **__: Anything(freq=int, deinit=int)
        self.mem8 = self.mem32 = None
        self.poll: Any = None
        self._meter = meter
        self._period = self._ticks = 0
        if fitted:
            meter.sleep_ms = meter.really_sleep  # a real panel needs real pauses

    def Timer(self, period: int, callback: "Any", hard: bool) -> Anything:
        self._period, self.poll = period, callback
        return Anything(deinit=_ignore)

    def idle(self) -> None:
        """Sleep until the next tick of the millisecond clock."""
        self._meter.rest(1)
        self._ticks += 1
        if self._ticks == self._period:
            self._ticks = 0
            self.interrupt()

    def interrupt(self) -> None:
        micropython.heap_lock()
        self.poll(None)
        micropython.heap_unlock()

    def install(self) -> None:
        modules: Any = sys.modules
        modules["machine"], modules["time"] = self, self._meter
