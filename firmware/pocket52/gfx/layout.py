"""Where a solitaire's piles go on a given screen, from a plan such as "S W>2 | F4 / T7".

docs/adding-a-variant.md describes plans. Card size follows from the number of columns; a table
that is too big even for the smallest cards is laid out in full, and scrolls.
"""

from array import array

from micropython import const

from pocket52.gfx import faces
from pocket52.native import fans

_TOP = const(1)  # room for the cursor's ring

# For a fan running down, running right, and right with cards too short to show a suit under the
# rank: lists of spacings (native/fans.py), each ended by a zero.
_SPACINGS = (
    b"\4\13\77\3\12\77\2\12\77\2\11\77\2\11\13\1\10\13\1\7\12\1\6\12\0"
    b"\3\13\77\2\11\77\2\10\77\1\6\77\0"
    b"\77\77\77\0"
)
_MONO_SPACINGS = (
    b"\3\10\77\2\10\77\2\10\11\2\7\11\2\7\10\2\6\10\2\6\10\2\6\10\0"
    b"\3\10\77\2\10\77\2\7\77\2\6\77\0"
    b"\77\77\77\0"
)
_RIGHTWARDS = const(25)
_FLAT = const(38)


def standard_plan(kinds: bytes, stock: bool) -> str:
    """Everything but the tableau along the top, with the foundations on the right."""
    count = {kind: kinds.count(kind.encode()) for kind in "WCRFDT"}
    spare = count["T"] - (len(kinds) - count["T"] - (not stock))
    plan = "S{S} W{W} C{C} R{R}= | F{F} D{D} / | T{T}".format(S=int(stock), **count)
    return plan.replace("W1", "W>2") if spare > 0 else plan


class _Spot:
    """A pile's part of a plan, in half columns."""

    def __init__(self, pile: int, row: int, left: int, span: int, fan: int) -> None:
        self.pile = pile
        self.row = row
        self.left = left
        self.span = span
        self.fan = fan
        self.floor = 0  # the first row with a pile under this one's fan, if any


def _read(plan: str, kinds: bytes, in_view: int) -> "tuple[list[_Spot], list[bool], int]":
    """The piles' spots, whether each row is overlapped by the next, and the width."""
    spots: list[_Spot] = []
    rows = []  # of (its spots, how many come before the gap, width, overlapped)
    taken = {}
    start = left = 0
    gap = -1
    for word in (plan + " /").split():
        if word in "/~":
            rows.append((spots[start:], gap, left, word == "~"))
            start, left, gap = len(spots), 0, -1
        elif word == "|":
            gap = len(spots) - start
        elif word[0] in ".,":
            left += 2 * word.count(".") + word.count(",")
        else:
            kind = word[0]
            fan = fans.DOWN if kind in "TR" else fans.SQUARED
            number, _, span = word[1:].partition(">")
            if span:
                fan = fans.RIGHT
            elif word[-1] in "=^":
                fan = fans.SQUARED if word[-1] == "=" else fans.LOOSE
                number = number[:-1]
            if not (number.lstrip("#") + span + "0").isdigit():
                raise ValueError("the layout cannot have " + word)
            if number[:1] == "#":
                taken[kind] = int(number[1:]) - 1
                number = ""
            for _ in range(int(number or 1)):
                pile = kinds.find(kind.encode()) + taken.get(kind, 0)
                if kinds[pile : pile + 1] != kind.encode():
                    raise ValueError("the layout has too many %s piles" % kind)
                taken[kind] = taken.get(kind, 0) + 1
                spots.append(_Spot(pile, len(rows), left, 2 * int(span or 1), fan))
                left += spots[-1].span
    placed = {spot.pile for spot in spots}
    for pile, kind in enumerate(kinds.decode()):
        if kind not in "SF" and pile not in placed:
            raise ValueError("the layout leaves out a %s pile" % kind)
    width = max(row[2] for row in rows)
    for row, gap, used, _ in rows:
        if width > in_view:
            gap = -1  # the middle stays on screen however the table scrolls
        for spot in row[max(gap, 0) :]:
            spot.left += width - used >> (gap < 0)
    return spots, [row[3] for row in rows], width


class Layout:
    def __init__(
        self,
        plan: str,
        kinds: bytes,
        view: "tuple[int, int]",
        mono: bool,
        mirrored: bool = False,
        compressed: bool = True,
    ) -> None:
        spots, overlapped, halves = _read(plan, kinds, 2 * (view[0] + 2) // (12 + mono))
        self.view = view
        self.mirrored = mirrored
        # Each loose card that others overlap, and the outer two of those.
        self.covers = []
        for spot in spots:
            if spot.fan == fans.LOOSE and overlapped[spot.row]:
                over = [
                    s.pile for s in spots if s.row == spot.row + 1 and -2 < s.left - spot.left < 2
                ]
                if over:
                    self.covers.append((spot.pile, over[0], over[-1]))
        self.spacings = _MONO_SPACINGS if mono else _SPACINGS
        self.pitch = pitch = min(max(2 * view[0] // halves, 12 + mono), 18 if mono else 22)
        self.card_width = width = max(pitch - 1 - (mono and pitch > 15), 12)
        self.size = faces.size(width, mono)
        used = halves * pitch // 2 - pitch + width
        margin = max(0, view[0] - used >> 1) if used <= view[0] + 1 else 1
        self.width = max(view[0], used + 2 * margin - (not margin))

        for spot in spots:
            if spot.fan == fans.DOWN:
                for other in spots:
                    if other.row > spot.row and -other.span < other.left - spot.left < 2:
                        spot.floor = other.row
                        break
        tops, heights = self._rows(spots, overlapped, mono)
        self.height = max(view[1], tops[-1])

        self.places = array("H", bytes(2 * fans.PLACE * len(kinds)))
        # For the cursor: (pile, left, right, top, bottom) of the ground that each pile commands.
        self.ground = []
        for spot in spots:
            y = tops[spot.row]
            high = heights[spot.row]
            room = across = (spot.span - 2) * pitch // 2 + width
            x = margin + spot.left * pitch // 2
            if mirrored:
                x = max(0, 2 * margin + used - x - across)
            bottom = tops[spot.row + 1]
            shown, spacings = 255, 0
            if spot.fan == fans.DOWN:
                bottom = tops[spot.floor] if spot.floor else self.height
                room = bottom - y - (3 - 2 * mono if spot.floor else 1)
                if not (spot.floor or compressed):
                    room = 9999
            elif spot.fan != fans.RIGHT:
                room, shown = high, 1
            elif high < (14 if mono else 18):
                room, shown, spacings = 9999, spot.span >> 1, _FLAT
            else:
                spacings = _RIGHTWARDS
                if kinds[spot.pile] == ord("W"):
                    shown = 3
            for field, value in enumerate((x, y, high, spot.fan, room, shown, spacings)):
                self.places[spot.pile * fans.PLACE + field] = value
            self.ground.append((spot.pile, x, x + across - width, y, bottom))
        self.spacings = self.spacings.replace(b"\77\77\77", bytes([pitch] * 3))

    def _rows(
        self, spots: "list[_Spot]", overlapped: "list[bool]", mono: bool
    ) -> "tuple[list[int], list[int]]":
        """The top of each row and the foot of the last, and each row's card height."""
        count = len(overlapped)
        hanging = [spot for spot in spots if spot.fan == fans.DOWN]
        fanned = {spot.row for spot in hanging}
        growing = {spot.row for spot in hanging if spot.floor}
        # Rows that take height away from the fans get short cards, where height is scarce.
        last = max([spot.floor or spot.row for spot in hanging] + [-1])
        plain = [row for row in range(last + 1) if row not in fanned]
        if not mono and len(plain) < 2:
            plain = []
        short, gap, fan = (9, 1, 22) if mono else (12, 2, 30)
        tall = 17 if mono else 19 if self.card_width < 15 else max(23, self.card_width + 6)
        while True:
            heights = [short if row in plain else tall for row in range(count)]
            steps = [high + gap for high in heights]
            for row in range(count):
                if overlapped[row]:
                    # Without grey edges, cards that overlap would run together.
                    steps[row] = tall - 1 if mono else max(10, tall * 5 // 9)
                elif row in growing or row == count - 1 and row in fanned:
                    steps[row] = max(steps[row], fan)
                elif mono and tall < 15:
                    steps[row] = heights[row]
            spare = self.view[1] - _TOP - sum(steps)
            if spare >= 0 or tall == short:
                break
            tall -= 1
        spare = max(spare, 0)
        shares = len(growing) + any(not spot.floor for spot in hanging)
        tops = [_TOP + (0 if shares else spare >> 1)]
        for row in range(count):
            tops.append(tops[-1] + steps[row] + (spare // shares if row in growing else 0))
        return tops, heights
