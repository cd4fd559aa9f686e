"""What the solver and safe collecting may assume about a game. A wrong "yes" here loses wins."""

import dataclasses
from collections.abc import Sequence

from pocket52.cards import ACE, KING, RANK_SHIFT
from pocket52.native import layouts, outlook_layout, search_layout, search_partners
from pocket52.solitaire import deal, tactics
from pocket52.tools.declarations import deals
from pocket52.tools.declarations.rules import KINDS, ONE_PACK, Relation, Rules


def is_heaped(r: Rules) -> bool:
    """Whether cards reach the foundations other than by the foundations' own rule."""
    dealt_onto = bool(set(r.onto) & set(r.span("F")))
    closed = any(group.label == layouts.CLOSED for group in r.foundations)
    return r.removes or dealt_onto or closed or bool(deals.removed(r))


def _has_geometry(r: Rules) -> bool:
    """Whether a rule tells every pile from its like by where it lies."""
    in_line = r.grid or r.reach or r.closes or r.stock == "closes up"
    return bool(in_line or r.covers or r.aligned or r.last or r.shuttle or r.needs == "above")


def _singled_out(r: Rules) -> set[int]:
    """The piles that a rule names, where it does not name all of their kind alike."""
    named: list[Sequence[int]] = [r.fill, r.wait, r.hold, r.blind]
    named += [[p for p in r.limits if r.limits[p] == most] for most in r.limits.values()]
    some = [piles for piles in named if piles and list(piles) != list(r.span(r.kinds[piles[0]]))]
    return {pile for piles in some for pile in piles} | set(r.feeds)


def places_differ(r: Rules) -> bool:
    """Whether two spaces that take the same cards may still not be as good as each other."""
    labels = [group.label for group in r.foundations]
    takers = {pile for pile in _singled_out(r) if r.kinds[pile] in "CFT"}
    if r.empty_label != layouts.ANY_RANK and len(r.hold) == 1:
        takers -= set(r.hold)  # It takes other cards than the rest do.
    return _has_geometry(r) or bool(takers) or len(set(labels)) < len(labels)


def _is_plain(r: Rules) -> bool:
    """Whether a card goes wherever it fits, and nothing follows from its going."""
    conditions = r.needs or r.first or r.wait or r.hold or r.blind or r.limits or r.match
    effects = r.fill or r.draw or r.recycles_tableau or is_heaped(r)
    sources = r.empty == "reserve" or r.sources != KINDS
    return not (conditions or effects or sources or _has_geometry(r))


def collecting(r: Rules) -> int:
    """The state's COLLECTING."""
    first = r.foundations[0].relation
    if first.way == "kings":
        return layouts.ALWAYS_SAFE
    if r.needs in ("higher", "above") or "F" in r.back or r.redeal == "rotate" or r.limits:
        return layouts.NEVER_SAFE
    any_of_several = first.test != "suit" and len(r.suits) > 1
    alone = r.copies == 1 and r.build.test == "suit"
    return layouts.ONLY_FIRST * any_of_several | layouts.ONE_BUILDER * alone


def _stock_is_open(r: Rules) -> bool:
    """Whether turning the stock costs nothing."""
    in_order = all(
        group.relation.test == "suit" and group.relation.way in ("up", "down")
        for group in r.foundations
    )
    return r.turn > 0 and r.redeals < 0 and in_order and (r.turn == 1 or r.copies == 1)


def _builds_down_and_goes_up(r: Rules) -> bool:
    """Whether cards are needed in the tableau only by those that go home before them."""
    group, build = r.foundations[0], r.build
    home = group.relation
    from_base = group.label == layouts.BASE_RANK and build.wrap and home.wrap
    return (
        (build.way, build.step, home.way, home.test, home.step) == ("down", 1, "up", "suit", 1)
        and (group.label == ACE or from_base)
        and len(r.foundations) == 1
        and len(group.piles) == r.copies * len(r.suits)
        and not (r.gathers or r.guarded)
        and r.win == "home"
        and (r.turn > 0 or r.stock != "turn")
    )


def _going_home(r: Rules) -> int:
    """The shortcuts that hold for as long as no card comes back from a foundation."""
    if not (_is_plain(r) and _builds_down_and_goes_up(r)):
        return 0
    allowed = search_layout.SAFE
    if not r.build.wrap:
        allowed |= search_layout.SAFE_BASE
        if r.moves != "any" and r.run == r.build:
            allowed |= search_layout.SAFE_EARLY
    plain_runs = r.moves == "run" and r.run == r.build and r.build.test != "other"
    if plain_runs and r.empty != "one" and not r.span("C"):
        allowed |= search_layout.WHOLE_RUNS
    return allowed


def has_outlook(r: Rules) -> bool:
    """Whether `native/outlook_layout.py` describes the game, if no card is taken back from home."""
    runs = search_layout.SAFE_EARLY | search_layout.WHOLE_RUNS
    return (
        _going_home(r) & runs == runs
        and _stock_is_open(r)
        and (r.build.test, r.empty_label, r.copies, len(r.suits)) == ("alt", KING, 1, 4)
        and not r.span("R")
        and len(r.span("T")) <= outlook_layout.MOST_COLUMNS
    )


def _may_deadlock(r: Rules) -> bool:
    """Whether `search_deadlock` holds, once no redeal or draw is left."""
    bare = dataclasses.replace(r, draw=False, redeals=0)
    homes = [(group.label, group.relation) for group in r.foundations]
    return (
        _is_plain(bare)
        and r.copies == 1
        and r.build == Relation("down", "suit")
        and (bool(r.span("D")) or homes == [(ACE, Relation("up", "suit"))])
        and r.empty_label in (KING, layouts.CLOSED)
        and r.win == "home"
        and not (r.span("C") or r.back or r.left_over)
    )


def _pairs_off(r: Rules) -> bool:
    """Whether `search_partners` holds: Pyramid's play, on any layout that it has room for."""
    plain = dataclasses.replace(r, covers={}, pairs="", waste_pairs="")
    return (
        _is_plain(plain)
        and r.kinds == "SWF" + "T" * len(r.span("T"))
        and len(r.kinds) <= search_partners.MOST_PAIRING_PILES
        and all(r.dealt[pile].cards <= 1 for pile in r.span("T"))
        and all(covers.start > pile for pile, covers in r.covers.items())
        and (r.copies, len(r.suits), r.pairs, r.empty) == (1, 4, "T", "closed")
        and r.build == Relation("total", step=KING)
        and r.foundations[0].relation.way == "kings"
        and r.win in ("home", "layout")
        and r.turn > 0
        # Turning several cards can leave a pair that waits for any move, so a King may be of use.
        and not (r.waste_pairs == "auto" and r.turn > 1)
        and not (r.gathers or r.back or r.redeals < 0)
    )


def _proof(r: Rules) -> tuple[int, int]:
    """After how many thousand positions a depth-first proof is tried, and for how many."""
    if _pairs_off(r) and not r.redeals:
        return 2, 250  # It finds their few wins as soon as anything does.
    return (30, 15) if r.card_count <= ONE_PACK else (0, 0)


def style(r: Rules) -> int:
    """Which of the solver's weights suit the game."""
    if r.follow:
        return tactics.GAPS
    if r.onto and r.onto == r.span("F") and not r.covers:
        return tactics.GOLF
    if r.foundations[0].relation.way in ("kings", "nothing", "either", "anything") or r.shuttle:
        return tactics.REMOVAL
    if r.stock == "face up" and not r.span("R") and r.build.way == "anything":
        return tactics.HEAPS
    if r.redeal == "rotate":
        return tactics.ROTATING
    if r.span("D"):
        return tactics.SCORPION if r.moves == "any" else tactics.SPIDER
    if r.build.way in ("anything", "nothing") or len(r.foundations) > 1 and r.build.wrap:
        return tactics.PLAIN
    if r.moves == "any":
        return tactics.YUKON
    if r.turn:
        return tactics.KLONDIKE if r.redeals < 0 else tactics.THIEVES
    if r.rows:
        return tactics.ROWS
    if r.span("C"):
        return tactics.CELLS
    return tactics.FANS if r.redeals else tactics.CASTLE


def order(r: Rules) -> bytes:
    """For each rank, how many must go home before it. A base counts as the Ace."""
    places = [KING] * KING
    # Where the first card home decides which colour goes down, the kernel reverses the order.
    for group in r.foundations[: 1 if r.needs == "colours" else None]:
        rule = group.relation
        step = -rule.step if rule.way == "down" else rule.step
        rank = group.label if ACE <= group.label <= layouts.CLOSED else ACE
        started = r.dealt[group.piles.start].known if group.piles else []
        if group.label == layouts.ANY_RANK and rule.way in ("up", "down") and started:
            rank = ((started[0] & ~deal.ANY_SUIT) >> RANK_SHIFT) + step
        for place in range(KING):
            if rule.wrap:
                rank = (rank - ACE) % KING + ACE
            if ACE <= rank <= KING:
                places[rank - ACE] = min(places[rank - ACE], place)
            rank += step
    return bytes(places)


def advice(r: Rules) -> bytes:
    """What `solitaire.tactics` reads."""
    sure = search_layout.ORDERED if r.stock == "row" or r.gathers or len(r.onto) > 1 else 0
    if r.stock == "turn" and not r.turn and len(r.span(r.kinds[r.onto.start])) > 1:
        sure = search_layout.ORDERED
    if _is_plain(r) and _stock_is_open(r):
        sure |= search_layout.ANY_STOCK_CARD
    likely = _going_home(r)
    if not r.back:
        sure, likely = sure | likely, 0
    apart = _singled_out(r) | set(r.span("F") if len(r.foundations) > 1 else ())
    alike = not _has_geometry(r)
    foresight = search_layout.DEADLOCKS * _may_deadlock(r) | search_layout.PAIRING * _pairs_off(r)
    facts = (style(r), sure, likely, foresight >> search_layout.FORESIGHT_SHIFT, *_proof(r), alike)
    return bytes((*facts, *(sorted(apart) if alike else ())))
