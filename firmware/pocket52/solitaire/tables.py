"""Compiles a variant to the table that `native/rules.py` reads and describes."""

import struct

from micropython import const

from pocket52.native import rules
from pocket52.solitaire.variant import KINDS, ODD, REDEALS, STYLES, Variant

SUIT_BITS = const(15)
RANK_BITS = const(0x3FFE0)
FROM = const(20)
MANY = const(1 << 27)
PART = const(1 << 28)
_ANY_SOURCE = const(127 << 20)
_WASTE_OR_RESERVE = const(10 << 20)

# For each Tri Peaks card of the top three rows, the first of the two that cover it.
_PEAKS = b"\x03\x05\x07\x09\x0a\x0c\x0d\x0f\x10\x12\x13\x14\x15\x16\x17\x18\x19\x1a"


def _write_relation(
    t: bytearray, number: int, relation: "tuple[str, str, int, bool]", flags: int
) -> None:
    way, test, step, wrap = relation
    suits = {
        "alt": b"\6\11\11\6",
        "colour": b"\11\6\6\11",
        "suit": b"\1\2\4\10",
        "other": b"\16\15\13\7",
    }.get(test, b"\17\17\17\17")
    for rank in range(1, 14):
        mask = {"anything": RANK_BITS, "kings": 16 << 13, "thirteen": 16 << 13 - rank}.get(way, 0)
        for direction, other in (("down", rank - step), ("up", rank + step)):
            if way in (direction, "either") and (wrap or 0 < other < 14):
                mask |= 32 << (other - 1) % 13
        mask = mask & RANK_BITS | flags
        at = 4 * (rules.WANTS + number * rules.COLUMN + 4 * rank)
        struct.pack_into("<4I", t, at, *[mask | suit for suit in suits])


def compile(v: Variant) -> bytearray:
    """The variant's table, with every pile empty."""
    count = len(v.kinds)
    homes, discards, columns = v.span("F"), v.span("D"), v.span("T")
    reserves = v.span("R")
    sources = sum(1 << KINDS.index(kind) for kind in v.sources if kind != " ") << FROM
    column = sources | MANY | PART
    single = _ANY_SOURCE | PART

    relations = [(v.build, column)] + [(rule, single) for _, rule in v.foundations]
    for rule in v.run, v.sorted:
        if (rule, column) not in relations:
            relations.append((rule, column))
    t = bytearray(4 * (rules.WANTS + (len(relations) + 1) * rules.COLUMN))
    for number, (rule, flags) in enumerate(relations):
        _write_relation(t, number + 1, rule, flags)

    for pile in range(count):
        kind = chr(v.kinds[pile])
        relation = label = space = cover = covers = 0
        if kind == "C":
            space = single
        elif kind == "D":
            space = _ANY_SOURCE | MANY
        elif kind == "F":
            group = (pile - homes.start) * len(v.foundations) // len(homes)
            relation, label, space = 2 + group, v.foundations[group][0], single
        elif kind == "T":
            relation, label = 1, v.empty_label
            space = {"one": column ^ MANY, "reserve": _WASTE_OR_RESERVE | PART}.get(v.empty, column)
            if v.odd == "milligan" and pile == count - 1:
                relation = label = 0
        place = pile - (columns if v.odd == "pyramid" else reserves).start
        if v.odd == "pyramid" and 0 <= place < 21:
            cover, covers = pile + sum(place >= first for first in b"\0\1\3\6\12\17"), 2
        elif v.odd == "peaks" and 0 <= place < 18:
            cover, covers = reserves.start + _PEAKS[place], 2
        elif v.odd == "rosamund" and 6 <= place < 10:
            cover, covers = pile - 4, 1
        t[rules.KIND + pile] = 1 << KINDS.index(kind)
        t[rules.RELATION + pile] = relation
        t[rules.LABEL + pile] = label
        t[rules.COVER + pile] = cover
        t[rules.COVER_END + pile] = cover + covers
        struct.pack_into("<I", t, 4 * (rules.SPACE + pile), space and space | SUIT_BITS)

    goal, cards = homes or range(discards.start, count), v.card_count
    if v.win != "home":
        goal, cards = columns or reserves, int(v.win == "one card")
    share = v.card_count % (len(homes) or 1) == 0
    feeds = v.feeds or [0]
    header = (
        count,
        v.span("C").start,
        reserves.start,
        homes.start,
        discards.start,
        columns.start,
        STYLES.split().index(v.moves),
        v.card_count // (len(homes) or 1) if share else 255,
        v.rows,
        v.onto.start,
        v.onto.stop,
        v.guarded,
        v.auto,
        REDEALS.split().index(v.redeal),
        v.fill.start,
        v.fill.stop,
        feeds[0],
        feeds[-1],
        v.empty == "reserve",
        goal.start,
        goal.stop,
        cards,
        ODD.split(",").index(v.odd.replace("draw", "")),
        feeds[0] if v.odd == "rosamund" else 0,
        relations.index((v.run, column)) + 1,
        relations.index((v.sorted, column)) + 1,
    )
    t[rules.HEADER : rules.HEADER + len(header)] = bytes(header)
    t[rules.REDEALS] = v.redeals & 255
    t[rules.DRAW] = v.odd == "draw"
    return t
