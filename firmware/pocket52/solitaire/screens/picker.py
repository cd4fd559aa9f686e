"""Choosing a solitaire: the waiting, recent, favourite and best-known games, A-Z and the families.

A family is listed in folds. A fold is the numbers of a game and of its close siblings.
"""

from micropython import const

from pocket52 import keys
from pocket52.seeds import new_seed
from pocket52.solitaire import catalog, results, session
from pocket52.solitaire.screens import dealer, preview
from pocket52.solitaire.screens.rules_page import RulesPage
from pocket52.ui.menu import Menu

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from pocket52.gfx.canvas import Canvas
    from pocket52.ui.menu import Row
    from pocket52.ui.screen import Screen, Shell

_RECENT = const(3)
_MOST_FAVOURITES = const(12)
_MOST_NAMED = const(20)  # of a family's games, which is more than its preview has room for
_ROOM_FOR_A_NOTE = const(18)  # letters
_NOTE_WIDTH = const(44)  # of "waiting" and the margins
_SURPRISE = const(-1)
_A_TO_Z = const(-2)  # as an item. Family n is _A_TO_Z - 1 - n, and a game is its number.
_DRAWS = const(8)  # in search of a good surprise
_HEART = const(b"\t\x03")
_OPENS = b"%s\t%d \x08"  # a list's name, its length and an arrow


def _numbers(slugs: "list[str]") -> "list[int]":
    """Of those that are installed."""
    found = []
    for slug in slugs:
        try:
            found.append(catalog.number(slug))
        except KeyError:
            pass
    return found


class _List(Menu):
    """It is its own `rows`, made as they are drawn: making every game's would take long."""

    def __init__(self, app: "Shell", title: str, back: "Screen") -> None:
        rows: Any = self
        super().__init__(app, title, rows, back)
        self._index = catalog.index()
        self._items: Any = b""
        self._recent: list[int] = []  # Only the first list says which these are.
        self._begun: list[int] = back._begun if isinstance(back, _List) else []
        self.foot = preview.height(app.canvas)

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, row: int) -> "Row":
        return self._label(self._items[row]).decode(), self._open

    def label(self, row: int) -> bytes:
        return self._label(self._items[row])

    def _label(self, item: int) -> bytes:
        index = self._index
        if item == _SURPRISE:
            return b"Choose for me"
        if item == _A_TO_Z:
            return _OPENS % (b"All games, A-Z", index.FIRSTS[-1])
        if item < 0:
            family = _A_TO_Z - 1 - item
            size = index.FIRSTS[family + 1] - index.FIRSTS[family]
            return _OPENS % (catalog.name(index.FIRSTS[-1] + family), size)
        name = catalog.name(item)
        if item in self._begun:
            canvas = self.app.canvas
            fits = canvas.measure(name) + _NOTE_WIDTH < canvas.width
            return name + (b"\twaiting" if fits else b"\t...")
        if item in self._liked:
            return name + _HEART
        return name + b"\trecent" if item in self._recent and len(name) < _ROOM_FOR_A_NOTE else name

    def enter(self) -> None:
        self._liked = _numbers(self.app.saves.settings.favourites())
        self._arrange()
        self._update_preview()

    def _arrange(self) -> None:
        """Bring `_items` up to date."""

    def _update_preview(self) -> None:
        item = self._items[self.chosen]
        self._preview: preview.Preview | preview.Contents = (
            preview.Preview(self.app, item, catalog.slug_of(item), item in self._begun)
            if item >= 0
            else preview.Contents(self.app, self._contents(item))
        )

    def _contents(self, item: int) -> bytes:
        if item == _SURPRISE:
            return b"A game at random, and if possible a new one."
        if item == _A_TO_Z:
            return b"Every game by name. Left and Right go by letter."
        folds = self._index.FOLDS[_A_TO_Z - 1 - item].split(catalog.NEXT_FOLD)
        names = b", ".join([catalog.name(fold[0]) for fold in folds[:_MOST_NAMED]])
        return names + b", and games like " + (b"them" if len(folds) > 1 else b"it")

    def press(self, key: int) -> None:
        app, item = self.app, self._items[self.chosen]
        if key & keys.DIRECTIONS:
            self._steer(key)
            self._update_preview()
        elif key == keys.SELECT and item >= 0:
            app.show(RulesPage(app, catalog.slug_of(item), self))
        elif key == keys.SELECT | keys.HOLD and item >= 0:
            liked = item not in self._liked
            if liked and len(self._liked) >= _MOST_FAVOURITES:
                app.sound("refuse")
            else:
                app.saves.settings.set_favourite(catalog.slug_of(item), liked)
                self.enter()
        else:
            super().press(key)

    def _steer(self, key: int) -> None:
        super().press(key)

    def _open(self) -> None:
        app, item = self.app, self._items[self.chosen]
        if item >= 0:
            dealer.offer(app, catalog.slug_of(item), self, None, False)
        elif item == _SURPRISE:
            app.show(_Surprise(app, type(self) is _Surprise and self.back or self))
        else:
            app.show((_Alphabet if item == _A_TO_Z else _Family)(self, item))

    def draw(self, canvas: "Canvas") -> None:
        super().draw(canvas)
        self._preview.draw(canvas, canvas.measure(self.title))


class Picker(_List):
    def __init__(self, app: "Shell", back: "Screen") -> None:
        super().__init__(app, "Solitaire", back)
        list(results.catch_up(app.saves))  # now, if any is out of date, so that no step waits
        self._begun = _numbers(session.of(app.saves).waiting())
        self.chosen = 2  # on the first game, with the other ways to find one above it

    def _arrange(self) -> None:
        settings, index = self.app.saves.settings, self._index
        self._recent = _numbers(settings.recent)[:_RECENT]
        items = [_SURPRISE, _A_TO_Z] + self._begun
        for item in self._recent + self._liked + list(index.KNOWN):
            if item not in items:
                items.append(item)
        items += range(_A_TO_Z - 1, _A_TO_Z - 1 - len(index.FOLDS), -1)
        # The cursor stays on its game when the favourites change.
        if self._items and self._items[self.chosen] in items:
            self.chosen = items.index(self._items[self.chosen])
        self._items = items


class _Surprise(_List):
    """Proposes a game that has not been played and is not very hard, if it soon finds one."""

    def __init__(self, app: "Shell", back: "Screen") -> None:
        super().__init__(app, "How about this?", back)
        for _ in range(_DRAWS):
            item = new_seed() % self._index.FIRSTS[-1]
            # Reading a preview is slow and leaves much garbage, so that comes last.
            if not (item in self._begun or results.of(app.saves, catalog.slug_of(item))[1]):
                _, rating, _, shared = catalog.preview(item)
                too_hard = rating and rating[0] < preview.HARD
                if not (too_hard or shared and results.of(app.saves, shared.decode())[1]):
                    break
        self._items = [item, _SURPRISE]

    def _label(self, item: int) -> bytes:
        return b"Something else" if item == _SURPRISE else super()._label(item)


class _Alphabet(_List):
    """Left and Right go from letter to letter."""

    def __init__(self, picker: _List, item: int) -> None:
        super().__init__(picker.app, "A-Z", picker)
        self._items = self._index.ALPHABET

    def _steer(self, key: int) -> None:
        if key & (keys.UP | keys.DOWN):
            super()._steer(key)
            return
        starts = self._index.INITIALS
        passed = sum(start < self.chosen + (key == keys.RIGHT) for start in starts)
        self._first = self.chosen = starts[(passed - (key == keys.LEFT)) % len(starts)]


class _Family(_List):
    """Siblings stay folded under the first of them until the cursor gets there."""

    def __init__(self, picker: _List, item: int) -> None:
        super().__init__(picker.app, picker._label(item).split(b"\t")[0].decode(), picker)
        self._folds = self._index.FOLDS[_A_TO_Z - 1 - item].split(catalog.NEXT_FOLD)
        self._unfold(self._folds[0][0])

    def _unfold(self, item: int) -> None:
        game = bytes((item,))  # MicroPython cannot look for a number in bytes.
        self._items = b"".join([fold if game in fold else fold[:1] for fold in self._folds])
        self.chosen = self._items.index(game)
        self._first = 0  # The rows above may have folded up.

    def _steer(self, key: int) -> None:
        """As if all were unfolded, so that no game is the further away for it."""
        item = self._items[self.chosen]
        self._items = b"".join(self._folds)
        self.chosen = self._items.index(bytes((item,)))
        super()._steer(key)
        self._unfold(self._items[self.chosen])

    def _label(self, item: int) -> bytes:
        label = super()._label(item)
        for fold in self._folds:
            if fold[0] == item:
                more = b" +%d" if b"\t" in label else b"\t +%d"
                return label if fold in self._items else label + more % (len(fold) - 1)
        return b"  " + label
