"""Generates the module in which `solitaire.catalog` finds the games. It is never committed."""

import atexit
import functools
import shutil
import struct
import tempfile
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path

from pocket52.solitaire import catalog
from pocket52.tools.declarations import solitaires
from pocket52.tools.declarations.catalogue import (
    compiling,
    delta,
    descriptions,
    pages,
    picker_order,
    previews,
)
from pocket52.tools.declarations.solitaires import Collection
from pocket52.tools.declarations.tuned import results

PATH = solitaires.INDEX_MODULE.replace(".", "/") + ".py"

Entries = tuple[bytes, ...]


def source(collection: Collection, place: Callable[[str, Entries], str] | None = None) -> str:
    """`place` stores a section elsewhere, and returns the expression that stands for it."""
    families = collection.families
    declared = [rules.declaration for rules in collection.games.values()]
    names = [name.encode() for name in [*(each.name for each in declared), *families]]
    tables = {
        "NAMES": b"".join(names),
        "STARTS": struct.pack(f"<{len(names) + 1}H", *accumulate(map(len, names), initial=0)),
        "KEYS": b"".join(catalog.key(each.slug.encode()) for each in declared),
        "FIRSTS": bytes(accumulate(map(len, families.values()), initial=0)),
        "KNOWN": picker_order.best_known(declared),
        "ALPHABET": picker_order.alphabetical(declared),
        "INITIALS": picker_order.initials(declared),
        "FOLDS": tuple(picker_order.folds(declared, family) for family in families),
    }
    lines = [f"{name} = {value!r}\n" for name, value in tables.items()]
    for name, entries in _sections(collection).items():
        lines.append(f"{name} = {place(name, entries) if place else repr(entries)}\n")
    return "".join(lines)


def file() -> Path:
    """The module for the current games, with its sections in it, for the simulators."""
    return _file(solitaires.current())


@functools.cache
def _file(collection: Collection) -> Path:
    root = Path(tempfile.mkdtemp(prefix="pocket52-games-"))
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    path = root / "_index.py"
    path.write_text(source(collection), encoding="ascii")
    return path


def packed(series: str) -> bytes:
    """A line of the winnable deals, as `solitaire.winnable` reads it."""
    numbers = results.deals(series)
    width = (max(numbers, default=1).bit_length() + 7) // 8
    head = bytes((series.startswith(results.QUICK), width))
    return head + b"".join(number.to_bytes(width, "little") for number in numbers)


@functools.cache
def _sections(collection: Collection) -> dict[str, Entries]:
    games, lists = collection.games, results.read(results.WINNABLE_DEALS)
    parts = {
        "RULES": [compiling.parts(rules) for rules in games.values()],
        "PREVIEWS": list(map(previews.parts, games.values(), descriptions.of(games).values())),
        "PAGES": [pages.parts(rules) for rules in games.values()],
        # A game with no list may still be solved on the spot.
        "WON_DEALS": [[packed(lists.get(slug, results.QUICK))] for slug in games],
    }
    return {
        name: delta.encode(each, name == "PREVIEWS", name == "RULES")
        for name, each in parts.items()
    }
