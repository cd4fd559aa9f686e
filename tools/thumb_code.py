"""The Thumb code in a .mpy file: reading it out, and making it count its own instructions."""

import io
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import mpy_cross

_BYTECODE, _NATIVE, _VIPER, _ASSEMBLER = range(4)
_FUN_TABLE, _STR, _BYTES, _INT, _TUPLE = 0, 5, 6, 7, 10
_SINGLETONS = {1: None, 2: False, 3: True, 4: Ellipsis}
_ALWAYS = 14

HELPER_TABLE = object()


@dataclass
class Compiled:
    """What mpy-cross made of one module."""

    names: list[str | int]  # a name that is built into MicroPython is stored as a number
    constants: list[object]
    functions: list[bytes]  # viper and assembler functions, in source order


def compile_thumb(source: str) -> Compiled:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "module.py")
        path.write_text(source, encoding="utf-8")
        command = [mpy_cross.mpy_cross, "-march=armv7emsp", str(path)]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            raise SyntaxError(done.stderr.strip())
        return _Reader(path.with_suffix(".mpy").read_bytes()).module()


class _Reader(io.BytesIO):
    """Format 6, as MicroPython's py/persistentcode.c reads it."""

    def module(self) -> Compiled:
        if self.read(4)[:2] != b"M\x06":
            raise ValueError("not a .mpy file of format 6")
        name_count, constant_count = self.number(), self.number()
        names = [self.qstr() for _ in range(name_count)]
        constants = [self.constant() for _ in range(constant_count)]
        return Compiled(names, constants, list(self.functions()))

    def number(self) -> int:
        value = 0
        while True:
            (byte,) = self.read(1)
            value = value << 7 | byte & 0x7F
            if byte < 0x80:
                return value

    def qstr(self) -> str | int:
        size, built_in = divmod(self.number(), 2)
        return size if built_in else self.read(size + 1)[:-1].decode()

    def constant(self) -> object:
        (kind,) = self.read(1)
        if kind == _FUN_TABLE:
            return HELPER_TABLE
        if kind in _SINGLETONS:
            return _SINGLETONS[kind]
        size = self.number()
        if kind == _TUPLE:
            return tuple(self.constant() for _ in range(size))
        if kind in (_STR, _BYTES):
            data = self.read(size + 1)[:-1]
            return data if kind == _BYTES else data.decode()
        return int(self.read(size)) if kind == _INT else float(self.read(size))

    def functions(self) -> Iterator[bytes]:
        header = self.number()
        kind, has_children = header & 3, header & 4
        code = self.read(header >> 3)
        for _ in range({_BYTECODE: 0, _NATIVE: 1, _VIPER: 1, _ASSEMBLER: 3}[kind]):
            self.number()
        if kind in (_VIPER, _ASSEMBLER):
            yield code
        for _ in range(self.number() if has_children else 0):
            yield from self.functions()


def instructions(code: bytes) -> Iterator[tuple[int, bytes]]:
    """Each instruction with its offset. Viper keeps no data among its code."""
    at = 0
    while at < len(code):
        size = 4 if code[at + 1] >> 3 >= 0b11101 else 2
        yield at, code[at : at + size]
        at += size


def counting(code: bytes) -> bytes:
    """The same function, with each basic block first adding its length to r8.

    Viper never uses r8. A Python hook on every block would run a hundred times slower.
    """
    listing = dict(instructions(code))
    branches = {at: found for at, data in listing.items() if (found := _branch(at, data))}
    starts = {0} | {target for _, target in branches.values()}
    starts |= {at + len(listing[at]) for at in branches}

    lengths: dict[int, int] = {}
    moved: dict[int, int] = {}
    size = block = 0
    for at, data in listing.items():
        if at in starts:
            block, moved[at] = at, size
            size += 4
        lengths[block] = lengths.get(block, 0) + 1
        size += 4 if at in branches else len(data)

    result = bytearray()
    for at, data in listing.items():
        if at in starts:
            result += _add_to_r8(lengths[at])
        if at in branches:
            condition, target = branches[at]
            data = _wide_branch(condition, moved[target] - len(result) - 4)
        result += data
    return bytes(result)


# The encodings below are those of the ARMv7-M manual, A7.7.12 (B) and A7.7.3 (ADD immediate).


def _signed(value: int, bits: int) -> int:
    return value - (value >> bits - 1 << bits)


def _branch(at: int, data: bytes) -> tuple[int, int] | None:
    """The condition and target, if this instruction is a branch."""
    first = int.from_bytes(data[:2], "little")
    if len(data) == 2:
        if first >> 12 == 0b1101:
            return first >> 8 & 15, at + 4 + 2 * _signed(first & 0xFF, 8)
        if first >> 11 == 0b11100:
            return _ALWAYS, at + 4 + 2 * _signed(first & 0x7FF, 11)
        if first & 0xFF78 == 0x4478:
            raise NotImplementedError("viper code with `try` or `with` cannot be moved")
        return None
    second = int.from_bytes(data[2:], "little")
    if first >> 11 != 0b11110 or second >> 14 != 0b10:
        return None
    sign, j1, j2, low = first >> 10 & 1, second >> 13 & 1, second >> 11 & 1, second & 0x7FF
    if second >> 12 & 1:
        high = sign << 12 | (1 ^ j1 ^ sign) << 11 | (1 ^ j2 ^ sign) << 10 | first & 0x3FF
        return _ALWAYS, at + 4 + 2 * _signed(high << 11 | low, 24)
    high = sign << 8 | j2 << 7 | j1 << 6 | first & 0x3F
    return first >> 6 & 15, at + 4 + 2 * _signed(high << 11 | low, 20)


def _wide_branch(condition: int, distance: int) -> bytes:
    # No function comes near 256 KiB, so J1 and J2 follow from the sign alone.
    back = distance < 0
    low = distance >> 1 & 0x7FF
    if condition == _ALWAYS:
        return struct.pack("<HH", 0xF000 | distance >> 12 & 0x7FF, 0xB800 | low)
    first = 0xF000 | back << 10 | condition << 6 | distance >> 12 & 0x3F
    return struct.pack("<HH", first, (0xA800 if back else 0x8000) | low)


def _add_to_r8(count: int) -> bytes:
    """ADDW, which leaves the flags alone."""
    if count >= 1 << 12:
        raise NotImplementedError(f"a basic block of {count} instructions")
    first = 0xF208 | count >> 11 << 10
    return struct.pack("<HH", first, (count >> 8 & 7) << 12 | 0x800 | count & 0xFF)
