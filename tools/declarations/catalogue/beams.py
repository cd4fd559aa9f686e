"""Which of the tuned beams or dives suits a game, and its weights as the firmware reads them."""

from collections.abc import Collection, Iterable

from pocket52.native import search
from pocket52.solitaire import tactics
from pocket52.tools.declarations.catalogue import shortcuts
from pocket52.tools.declarations.language.rules import ONE_PACK, Rules
from pocket52.tools.declarations.tuned import beam_weights

Numbers = dict[str, int]

# In the order of their places in `solitaire.tactics`.
WEIGHTS = (
    "BLOCKER SUIT_BLOCKER BREAK BLOCKER_GAP MISFIT HIDDEN BURYING OCCUPIED UNROOTED CRAMPED "
    "REDEALT STEP BURYING_BREAK HIGH_BREAK HEAP IN_STOCK IN_WASTE IN_CELL IN_RESERVE IN_COLUMN "
    "DELAY MOST_ALIKE CHOICE TALL_HOME TALL_COLUMN SWEEPING"
).split()
DIVE_WEIGHTS = [*WEIGHTS[: tactics.BEAM_OWN], "SLACK", "PATIENCE"]
SIGNED = ("TALL_HOME", "TALL_COLUMN")
# Each is 0 or 1: split no run idly; treat all spaces alike; let a card move twice running.
SWITCHES = ("WHOLE_RUNS", "ANY_SPACE", "UNHURRIED")
# Thousands of positions in which, with one pack, best first wins as often and at less cost.
_HEAD_STARTS = {tactics.CELLS: 70, tactics.KLONDIKE: 10}
_STYLES = {
    getattr(tactics, name.upper()): name
    for name in (
        "cells klondike thieves spider scorpion yukon rows castle fans plain removal gaps heaps "
        "rotating golf parking"
    ).split()
}


def kind(r: Rules) -> str:
    """The game's style, and then the traits that call for different play within a style."""
    traits = {
        "packs": r.card_count > ONE_PACK,
        "no stock": r.stock == "none",
        "reserve": bool(r.span("R")),
        "in suit": r.build.test == "suit",
        "no building": not r.build.is_sequence,
        "no spaces": r.empty == "closed",
    }
    return ", ".join([_STYLES[shortcuts.style(r)], *(name for name in traits if traits[name])])


def _traits(r: Rules) -> set[str]:
    """Those that can call for other weights than the rest of a kind have."""
    hidden = any(r.dealt[pile].hidden for pile in r.span("T"))
    return {
        f"moves={r.moves}",
        f"build={r.build.test}",
        f"empty={r.empty}",
        f"{len(r.foundations)} ways home",
        f"redeals={r.redeals}",
        "face down" if hidden else "face up",
    }


def entry(r: Rules, wanted: str, table: Iterable[str]) -> str:
    """The kind's first special case in the table that applies, or else the kind itself."""
    for each in table:
        wider, _, needed = each.partition(": ")
        if wider == wanted and set(needed.split(", ")) <= _traits(r):
            return each
    return wanted


def tuned_kind(r: Rules, table: Collection[str] = beam_weights.TUNED) -> str:
    """The table's kind of the same style that differs in the fewest traits, or "" for none."""
    style, *traits = kind(r).split(", ")
    tuned = [each for each in table if ":" not in each and each.split(", ")[0] == style]
    nearest = min(tuned, key=lambda each: len(set(each.split(", ")[1:]) ^ set(traits)), default="")
    return entry(r, nearest, table)


def read(text: str) -> Numbers:
    """Numbers that are written as `NAME=1 OTHER=2`."""
    return {name: int(value) for name, value in (word.split("=") for word in text.split())}


def numbers(tuned: str) -> Numbers:
    given = read(beam_weights.TUNED[tuned])
    return dict.fromkeys(DIVE_WEIGHTS if are_dives(given) else (*WEIGHTS, *SWITCHES), 0) | given


def are_dives(chosen: Numbers) -> bool:
    return "SLACK" in chosen


def packed(chosen: Numbers) -> bytes:
    if are_dives(chosen):
        return bytes(chosen[name] for name in DIVE_WEIGHTS)
    own = [chosen[name] + search.NEUTRAL * (name in SIGNED) for name in WEIGHTS]
    adds = search.WHOLE_RUNS * chosen["WHOLE_RUNS"]
    drops = search.ORDERED * chosen["ANY_SPACE"] | search.HASTY * chosen["UNHURRIED"]
    return bytes((*own, adds, drops // 2))  # as at `tactics.BEAM_ADDS` and `BEAM_DROPS`


def weights(r: Rules) -> bytes:
    """A variant's BEAM_WEIGHTS."""
    tuned = tuned_kind(r)
    if not beam_weights.TUNED.get(tuned):
        return b""
    chosen = numbers(tuned)
    waits = r.card_count <= ONE_PACK and not are_dives(chosen)
    return packed(chosen) + bytes((_HEAD_STARTS.get(shortcuts.style(r), 0) * waits,))
