"""Viper functions that between them use every helper that the Thumb runner stands in for."""

# ruff: noqa: F821

import micropython

from pocket52.native.shuffle import four_piles

TABLE = bytearray(b"\x05\x06\x07")
PAIR = (b"ab", b"cd")


@micropython.viper
def divide(a: int, b: int) -> int:
    return a // b


@micropython.viper
def modulo(a: int, b: int) -> int:
    return a % b


@micropython.viper
def fibonacci(n: int) -> int:
    if n < 2:
        return n
    return int(fibonacci(n - 1)) + int(fibonacci(n - 2))


@micropython.viper
def shuffle_twice(pack: ptr8, spare: ptr8) -> bool:
    four_piles(pack, spare)
    four_piles(spare, pack)
    return pack[0] > 0


@micropython.viper
def objects(holder: object, flag: object) -> int:
    table = ptr8(TABLE)
    table[0] += 1
    total = table[0] + ptr8(PAIR[1])[0] + ptr8(b"\x01\x02")[1] + int(len(holder.count))
    if flag:
        total += 1000
    return total


@micropython.viper
def poke(first: ptr8, second: ptr8, at: int) -> int:
    first[at] = 9
    return second[0]


@micropython.viper
def double(n: int) -> int:
    return n + n


@micropython.viper
def spin(n: int) -> int:
    while n:
        n -= 1
    return 0


@micropython.viper
def make_list() -> object:
    return []
