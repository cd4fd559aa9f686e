"""A variant's rules, parsed from its declaration. `declarations.py` describes the language."""

from micropython import const

from pocket52.cards import RANKS, SUITS

KINDS = "SWCRFDT"
CLOSED = const(14)
BASE = const(15)
BELOW_BASE = const(16)

STYLES = "one run any one/all power"
REDEALS = "recycle regather reshuffle"
ODD = ",pairs,pyramid,peaks,accordian,little spider,rosamund,milligan,duchess,draw"

_KEYS = (
    " piles pack deal build run sorted moves from empty foundations stock redeals fill win odd"
    " colours numbers record wikipedia layout "
)
_MOST_PILES = const(55)
_MOST_CARDS = const(156)


def _one_of(word: str, choices: "list[str]") -> str:
    if word not in choices:
        raise ValueError(repr(word) + " is not one of " + repr(choices))
    return word


def _relation(text: str) -> "tuple[str, str, int, bool]":
    """(direction, suit test, step, wrap). `anything` and the like stand as the direction."""
    words = text.split()
    way = _one_of(words.pop(0), "down up either anything nothing kings thirteen".split())
    test = "any"
    if way in "down up either":
        test = _one_of(words.pop(0), "alt colour suit other any".split())
    for word in words:
        _one_of(word, ["by2", "wrap"])
    return way, test, 2 if "by2" in words else 1, "wrap" in words


def _label(word: str, others: str) -> int:
    _one_of(word, list(RANKS) + ("any closed " + others).split())
    if len(word) == 1:
        return RANKS.index(word) + 1
    return {"closed": CLOSED, "base": BASE, "base-1": BELOW_BASE}.get(word, 0)


class Variant:
    """One solitaire. A bad declaration raises ValueError, naming the game and the key."""

    def __init__(self, name: str, slug: str, family: str, lines: "list[str]") -> None:
        self.name = name
        self.slug = slug
        self.family = family
        self.rules: dict[str, str] = {}
        for line in lines:
            self._key, equals, value = line.partition("=")
            if not equals or " " + self._key + " " not in _KEYS:
                raise self.error(self._key, "expected key=value, with a key from:" + _KEYS)
            self.rules[self._key] = value
        try:
            self._parse()
        except ValueError as error:
            raise self.error(self._key, str(error))
        except IndexError:
            raise self.error(self._key, "a word is missing")

    def error(self, key: str, problem: str) -> ValueError:
        return ValueError(self.name + ": " + key + ": " + problem)

    def _get(self, key: str, default: str = "") -> str:
        self._key = key
        return self.rules.get(key, default)

    def _parse(self) -> None:
        get = self._get
        words = get("pack", "1").split() + [SUITS]
        self.copies = int(words[0])
        self.suits = bytes(SUITS.index(_one_of(suit, list(SUITS))) for suit in words[1])
        self.card_count = 13 * self.copies * len(self.suits)
        if not 0 < self.card_count <= _MOST_CARDS:
            raise ValueError("13 to 156 cards")

        counts = {_one_of(w[0], list(KINDS[1:])): int(w[1:] or 1) for w in get("piles").split()}
        self.kinds = ("S" + "".join(kind * counts.get(kind, 0) for kind in KINDS)).encode()
        if len(self.kinds) > _MOST_PILES or ("F" in counts) == ("D" in counts):
            raise ValueError("55 piles at most, with either F or D")

        self.build = _relation(get("build", "nothing"))
        self.run = _relation(get("run")) if get("run") else self.build
        self.sorted = _relation(get("sorted")) if get("sorted") else self.run
        self.moves = _one_of(get("moves", "one"), STYLES.split())
        self.sources = "".join(_one_of(kind, list(KINDS + " ")) for kind in get("from", KINDS))
        self.empty = get("empty", "any")
        self.empty_label = _label(self.empty, "base-1 one reserve")
        self.foundations = []
        for group in get("foundations", "A up suit").split(", "):
            start, _, relation = group.partition(" ")
            self.foundations.append((_label(start, "base"), _relation(relation)))
        if counts.get("F", 0) % len(self.foundations):
            raise ValueError("the groups must share the piles equally")

        words = get("stock", "none").split()
        self.auto = "auto" in words
        self.guarded = "guarded" in words
        words = [word for word in words if word not in ("auto", "guarded")]
        onto = "W" if words[0] == "turn" else "T"
        if "onto" in words:
            onto = words.pop()
            words.pop()
        self.rows = 0
        if words[0] == "turn":
            self.stock, self.rows = "turn", int(words[1])
        elif words[-1] in ("row", "rows"):
            self.stock, self.rows = "row", int(words[0]) if words[1:] else 1
        else:
            self.stock = _one_of(" ".join(words), ["none", "face up", "fills", "turn N", "row"])
        self.onto = self.piles(onto) if self.rows else range(0)
        self.turn = self.rows if onto == "W" else 0
        if self.auto and not self.turn:
            raise ValueError("auto needs a waste")

        words = get("redeals", "0").split() + ["recycle"]
        self.redeals = -1 if words[0] == "unlimited" else int(words[0])
        self.redeal = _one_of(words[1], REDEALS.split())
        if self.redeals and (self.redeal == "recycle") != (self.stock == "turn"):
            raise ValueError("a stock that turns is recycled; others regather or reshuffle")

        words = get("fill").split()
        self.fill = self.piles(words[0]) if words else range(0)
        self.feeds = [self.piles(word)[0] for word in words[2:]]
        if words and (words[1] != "from" or not 0 < len(self.feeds) < 3):
            raise ValueError("expected one or two sources, as in T from R W")

        self.win = _one_of(get("win", "home"), ["home", "layout", "one card"])
        self.odd = _one_of(get("odd"), ODD.split(","))
        self.microsoft = bool(_one_of(get("numbers"), ["", "Microsoft"]))
        test = self.run[1]
        suits = len(self.suits)
        colours = "1" if test == "any" or suits == 1 else "4"
        if suits == 2 or test in ("alt", "colour"):
            colours = "2"
        self.colours = int(_one_of(get("colours", colours), ["1", "2", "4"]))
        self.record = get("record", self.slug)
        self.wikipedia = get("wikipedia")
        self.layout = get("layout")

    def span(self, kind: str) -> range:
        """The piles of a kind. If there are none, it is empty but starts where they would."""
        first = sum(self.kinds.count(k.encode()) for k in KINDS[: KINDS.index(kind)])
        return range(first, first + self.kinds.count(kind.encode()))

    def piles(self, name: str) -> range:
        """The piles that a declaration calls `T`, `T5` (from the fifth on) or `T1-8`."""
        span = self.span(_one_of(name[:1], list(KINDS)))
        first, _, last = name[1:].partition("-")
        chosen = range(span.start + int(first or 1) - 1, span.start + int(last or len(span)))
        if not chosen or chosen.start < span.start or chosen.stop > span.stop:
            raise ValueError("there is no pile " + name)
        return chosen

    def hidden(self, pile: int) -> bool:
        """Whether the pile takes no part that a player could see."""
        if pile:
            return self.odd == "accordian" and pile == 1
        return self.stock == "none" and not self.redeals
