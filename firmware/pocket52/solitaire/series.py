"""How far the player has come in each game's series of winnable deals."""

from micropython import const

from pocket52 import Missing
from pocket52.solitaire import catalog, winnable

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.storage.saves import Saves

_RECORD = const("gameseries")  # for each game, its key and how many deals lie behind


def _parts(saves: "Saves", slug: str) -> "tuple[bytes, int, bytes]":
    """The record up to the game's count, the count, and the rest."""
    key = catalog.key(slug.encode())
    before, _, after = (saves.get(_RECORD) or b"").partition(key)
    return before + key, after[0] if after else 0, after[1:]


def done(saves: "Saves", slug: str) -> int:
    return _parts(saves, slug)[1]


def go_on(saves: "Saves", slug: str, leaving: int = 0) -> "tuple[int, int, bool]":
    """If the player is `leaving` the deal that was due, won or given up, the next becomes due.

    Returns the deal that is now due, or 0 if there is none or it cannot be read; how many are
    done; and whether that has just grown. All three come at once, since reading flash is slow.
    """
    before, count, after = _parts(saves, slug)
    try:
        due, following = winnable.deals_from(slug, count)
    except Missing:
        due = following = 0
    if not due or due != leaving:
        return due, count, False
    saves.put(_RECORD, before + bytes((count + 1,)) + after)
    return following, count + 1, True
