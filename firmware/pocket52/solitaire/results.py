"""How often each game has been won and played, kept in memory for the picker and the totals.

Reading a record of statistics takes longer than a step in a list may, so each is read just once.
"""

import gc
from array import array

from micropython import const

from pocket52.solitaire import catalog, stats

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pocket52.storage.saves import Saves

    # For the games in one record, with the most played first: the key of each slug, which
    # takes a quarter of the room; the first few slugs themselves; their wins; their games; the
    # longest streak; and how many of the games were won with help.
    Summary = tuple[bytes, bytes, array[int], array[int], int, int]

MOST_PLAYED = const(10)


def _read(saves: "Saves", name: str) -> "Summary":
    rows = stats.rows_of(stats.bucket(saves, "", name).others)
    rows.sort()
    games, wins, slugs, streaks, helped = zip(*rows) if rows else ((),) * 5
    keys, first = b"".join(map(catalog.key, slugs)), b"\n".join(slugs[:MOST_PLAYED])
    played = array("I", [-count for count in games])
    return keys, first, array("I", wins), played, max(streaks + (0,)), sum(helped)


def _summary(saves: "Saves", name: str) -> "Summary":
    if name not in saves.summaries:
        keys, first, wins, games, best, helped = _read(saves, name)
        gc.collect()  # so that the copies, which will stay, fill holes in the heap
        copies = b"".join((keys,)), b"".join((first,)), wins[:], games[:]
        saves.summaries[name] = copies + (best, helped)
    summary: Summary = saves.summaries[name]
    return summary


def summaries(saves: "Saves") -> "Iterator[Summary]":
    for name in stats.RECORDS:
        yield _summary(saves, name)


def catch_up(saves: "Saves") -> "Iterator[Summary]":
    """Make those that are out of date, one at each step."""
    for name in stats.RECORDS:
        if name not in saves.summaries:
            yield _summary(saves, name)


def of(saves: "Saves", slug: str) -> "tuple[int, int]":
    """Won, and played."""
    keys, _, wins, games, _, _ = _summary(saves, stats.record_of(slug))
    row = catalog.place(keys, slug)
    return (wins[row], games[row]) if row >= 0 else (0, 0)
