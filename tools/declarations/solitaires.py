"""The solitaires of this process: the built-in ones, and those in the owner's `--games` file."""

import functools
import sys
from pathlib import Path

from pocket52 import solitaire
from pocket52.games import GAMES
from pocket52.solitaire import catalog
from pocket52.tools.common import files
from pocket52.tools.declarations.language import parsing, reading
from pocket52.tools.declarations.language.rules import Rules

MOST_BYTES = 32 * 1024
MOST_GAMES = 40
INDEX_MODULE = "pocket52.solitaire._index"

_FOLDER = Path(__file__).with_name("games")


class Collection:
    """A set of games, which never changes. What is compiled from one is cached under it."""

    def __init__(self, games: list[Rules], own_text: str = "") -> None:
        self.own_text = own_text
        self.families: dict[str, list[Rules]] = {}
        for rules in games:
            self.families.setdefault(rules.declaration.family, []).append(rules)
        self.games = {r.declaration.slug: r for family in self.families.values() for r in family}


_with_own: Collection | None = None


@functools.cache
def built_in() -> Collection:
    paths = sorted(_FOLDER.glob("*.txt"))
    declared = [game for path in paths for game in reading.family(_read(path), str(path))]
    return Collection(_parsed(declared, []))


def current() -> Collection:
    return _with_own or built_in()


def games() -> dict[str, Rules]:
    """By slug, in the catalogue's order."""
    return current().games


def families() -> list[tuple[str, list[str]]]:
    """Each with its games' names."""
    return [
        (family, [rules.declaration.name for rules in its])
        for family, its in current().families.items()
    ]


def load_own(path: Path | str | None) -> list[str]:
    """Add the file's games in place of any added before; None adds none. Returns their slugs.

    It holds for the catalogue, and for every simulator and image that is made afterwards.
    A bad file raises UserError, and changes nothing.
    """
    return load_own_text("" if path is None else _read(path), str(path))


def load_own_text(text: str, origin: str) -> list[str]:
    global _with_own
    declared = reading.family(text, origin) if text.strip() else []
    if len(declared) > MOST_GAMES:
        raise declared[MOST_GAMES].error("name", f"a file has at most {MOST_GAMES} games")
    present = list(built_in().games.values())
    _with_own = Collection(present + _parsed(declared, present), text) if declared else None
    # The next use of the catalogue then imports a new index.
    sys.modules.pop(INDEX_MODULE, None)
    vars(solitaire).pop("_index", None)
    return [game.slug for game in declared]


def _read(path: Path | str) -> str:
    return files.read_text(path, MOST_BYTES, "a file of games")


def _letters(name: str) -> str:
    """What is left of a name on a command line, where case and punctuation are free."""
    return "".join(filter(str.isalnum, name.lower()))


def _parsed(new: list[reading.Declaration], present: list[Rules]) -> list[Rules]:
    """The rules of the `new` games, whose names must differ from all others."""
    taken = {_letters(each.declaration.slug): each.declaration for each in present}
    keys = {catalog.key(each.slug.encode()): each for each in taken.values()}
    for game in new:
        if (other := taken.setdefault(_letters(game.slug), game)) is not game:
            where = f"on line {other.number}" if other.file == game.file else "built in"
            raise game.error("name", f"{other.name} is {where} already: choose another name")
        if (other := keys.setdefault(catalog.key(game.slug.encode()), game)) is not game:
            raise game.error("name", f"saves could not tell it from {other.name}: choose another")
        if any(_letters(game.name) == _letters(entry.key) for entry in GAMES):
            raise game.error("name", "that is built in already: choose another name")
    parsed = [parsing.parse(game) for game in new]
    for rules in parsed:
        if rules.statistics and rules.statistics not in [each.slug for each in taken.values()]:
            raise rules.declaration.error("statistics", f"there is no game {rules.statistics}")
    return parsed
