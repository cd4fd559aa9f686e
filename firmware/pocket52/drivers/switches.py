"""The ways that buttons are wired. Each `read()` gives a mask of keys and allocates nothing."""

from machine import ADC, Pin
from micropython import const

from pocket52.keys import DOWN, LEFT, RIGHT, UP

_MIDDLE = const(32768)
_MOST_DRIFT = const(10000)  # Further from the middle at power-on, a thumb is on the stick.
_PUSHED = const(15000)
_RELEASED = const(10000)  # Less than _PUSHED, so that a stick held at the edge does not chatter.
_SAMPLES = const(4)  # The port's default of 16 would double the cost of a poll.


class Switches:
    """Switches to ground, in the order of keys.NAMES."""

    def __init__(self, pins: "tuple[str, ...]") -> None:
        self._pins = [Pin(name, Pin.IN, Pin.PULL_UP) for name in reversed(pins)]

    def read(self) -> int:
        levels = 0
        for pin in self._pins:
            levels = levels << 1 | pin()
        return levels ^ 0xFF


class ShiftRegister:
    """A 74HC165, whose inputs are high while pressed."""

    def __init__(self, keys: "tuple[int, ...]", latch: str, clock: str, data: str) -> None:
        self._keys = keys
        self._pins = (Pin(latch, Pin.OUT, value=1), Pin(clock, Pin.OUT, value=0), Pin(data, Pin.IN))

    def read(self) -> int:
        latch, clock, data = self._pins
        latch(0)
        latch(1)
        down = 0
        for key in self._keys:
            if data():
                down |= key
            clock(1)
            clock(0)
        return down


class Stick:
    """An analogue stick as four buttons, one at a time: a slanting push must not move twice."""

    def __init__(self, x: str, y: str) -> None:
        self._x, self.x_rest = _axis(x)
        self._y, self.y_rest = _axis(y)
        self._key = 0

    def read(self) -> int:
        x = self._x.read_u16() - self.x_rest
        y = self._y.read_u16() - self.y_rest
        key = self._key
        if not key:
            if -_PUSHED < x < _PUSHED and -_PUSHED < y < _PUSHED:
                return 0
        else:
            push = x if key & (LEFT | RIGHT) else y
            if (-push if key & (LEFT | UP) else push) > _RELEASED:
                return key
        if abs(x) >= abs(y):
            key = RIGHT if x > _PUSHED else LEFT if x < -_PUSHED else 0
        else:
            key = DOWN if y > _PUSHED else UP if y < -_PUSHED else 0
        self._key = key
        return key

    def close(self) -> None:
        self._x.deinit()
        self._y.deinit()


def _axis(pin: str) -> "tuple[ADC, int]":
    adc = ADC(Pin(pin), average=_SAMPLES)  # type: ignore[call-arg]
    adc.read_u16()  # The first conversion after a change of reference is unreliable.
    rest = adc.read_u16()
    return adc, rest if abs(rest - _MIDDLE) < _MOST_DRIFT else _MIDDLE
