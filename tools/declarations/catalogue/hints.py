"""The weights by which a game's hints look ahead, as the firmware reads them."""

from pocket52.solitaire import tactics
from pocket52.tools.declarations.catalogue import beams, shortcuts
from pocket52.tools.declarations.language.rules import Rules
from pocket52.tools.declarations.tuned import hint_weights, search_weights

# In the order of their places in `solitaire.tactics`.
WEIGHTS = (*beams.WEIGHTS[: tactics.EAGERNESS], "EAGERNESS", "WANDERS")
# Added to the solver's HIDDEN. It can see which cards are worth turning up; a player cannot.
_CURIOSITY = 80
_UNSAMPLED = (0, 0, 0, 0)


def numbers(r: Rules) -> beams.Numbers:
    """Those of its tuned kind, or else much the same as the solver's."""
    if kind := beams.tuned_kind(r, hint_weights.TUNED):
        return dict.fromkeys(WEIGHTS, 0) | beams.read(hint_weights.TUNED[kind])
    usual = dict(zip(WEIGHTS, search_weights.packed(shortcuts.style(r))))
    own = {"STEP": 2, "EAGERNESS": 30, "WANDERS": 1}
    return usual | own | {"HIDDEN": usual["HIDDEN"] + _CURIOSITY}


def packed(chosen: beams.Numbers, sampling: tuple[int, ...] = _UNSAMPLED) -> bytes:
    return bytes([*(chosen[name] for name in WEIGHTS), *sampling])


def weights(r: Rules) -> bytes:
    """A variant's HINT_WEIGHTS."""
    # Sampling harms some kinds, so a game does not take it from a kind that is merely near.
    sampled = hint_weights.SAMPLED
    return packed(numbers(r), sampled.get(beams.entry(r, beams.kind(r), sampled), _UNSAMPLED))
