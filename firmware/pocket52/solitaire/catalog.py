"""Finds games in the declarations, reading no more of the text than it must."""

from micropython import const

from pocket52.solitaire.declarations import GAMES
from pocket52.solitaire.variant import Variant

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator


def _games() -> "Iterator[tuple[str, str, int, int]]":
    """Each game's family and name, where its declaration starts, and where its base game's does."""
    family = ""
    at = base = 1
    while at:
        name = GAMES[at : GAMES.find(b"\n", at)].decode()
        if name[0] == "#":
            family = name[2:]
        elif name[0] == "+":
            yield family, name[2:], at, base
        else:
            base = at
            yield family, name, at, at
        at = GAMES.find(b"\n\n", at)
        at = 0 if at < 0 else at + 2


class _Families:
    """A sequence of (family, its games' names), made afresh so that it holds no heap."""

    def __len__(self) -> int:
        return GAMES.count(b"\n# ")

    def __iter__(self) -> "Iterator[tuple[str, list[str]]]":
        current = ""
        names: list[str] = []
        for family, name, _, _ in _games():
            if family != current and names:
                yield current, names
                names = []
            current = family
            names.append(name)
        yield current, names

    def __getitem__(self, index: int) -> "tuple[str, list[str]]":
        return list(self)[index]


FAMILIES = _Families()


def slug(name: str) -> str:
    """`bakers-dozen-wide` for Baker's Dozen (Wide)."""
    name = name.lower().replace("'", "")
    for mark in "().,-":
        name = name.replace(mark, " ")
    return "-".join(name.split())


def slugs() -> "list[str]":
    return [slug(game[1]) for game in _games()]


def _lines(at: int) -> "list[str]":
    end = GAMES.find(b"\n\n", at)
    return GAMES[at:end].decode().split("\n")[1:]


def variant(wanted: str) -> Variant:
    """The game with this slug; KeyError if there is none."""
    initial = wanted[:1].upper()
    for family, name, at, base in _games():
        if name[0].upper() == initial and slug(name) == wanted:
            inherited = [line for line in _lines(base) if not line.startswith("numbers=")]
            return Variant(name, wanted, family, inherited + _lines(at))
    raise KeyError(wanted)
