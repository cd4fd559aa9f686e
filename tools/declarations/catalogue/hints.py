"""The weights by which a game's hints look ahead, as the firmware reads them."""

from collections.abc import Iterable

from pocket52.solitaire import tactics
from pocket52.tools.declarations.catalogue import beams, shortcuts
from pocket52.tools.declarations.language.rules import Rules
from pocket52.tools.declarations.tuned import hint_weights, search_weights

# In the order of their places in `solitaire.tactics`.
WEIGHTS = (*beams.WEIGHTS[: tactics.EAGERNESS], "EAGERNESS", "WANDERS")
# Added to the solver's HIDDEN. It can see which cards are worth turning up; a player cannot.
_CURIOSITY = 80
_UNSAMPLED = (0, 0, 0)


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


def _entry(r: Rules, kind: str, table: Iterable[str]) -> str:
    """The kind's first special case in the table that applies, or else the kind itself."""
    for each in table:
        wider, _, needed = each.partition(": ")
        if wider == kind and set(needed.split(", ")) <= _traits(r):
            return each
    return kind


def tuned_kind(r: Rules) -> str:
    """The nearest kind that was tuned, with its first special case that applies; or else ""."""
    kind = beams.nearest(beams.kind(r), [each for each in hint_weights.TUNED if ":" not in each])
    return _entry(r, kind, hint_weights.TUNED)


def numbers(r: Rules) -> beams.Numbers:
    """Those of its tuned kind, or else much the same as the solver's."""
    if kind := tuned_kind(r):
        return dict.fromkeys(WEIGHTS, 0) | beams.read(hint_weights.TUNED[kind])
    usual = dict(zip(WEIGHTS, search_weights.packed(shortcuts.style(r))))
    own = {"STEP": 2, "EAGERNESS": 30, "WANDERS": 1}
    return usual | own | {"HIDDEN": usual["HIDDEN"] + _CURIOSITY}


def packed(chosen: beams.Numbers, sampling: tuple[int, int, int] = _UNSAMPLED) -> bytes:
    return bytes([*(chosen[name] for name in WEIGHTS), *sampling])


def weights(r: Rules) -> bytes:
    """A variant's HINT_WEIGHTS."""
    # Sampling harms some kinds, so a game does not take it from a kind that is merely near.
    sampled = hint_weights.SAMPLED
    return packed(numbers(r), sampled.get(_entry(r, beams.kind(r), sampled), _UNSAMPLED))
