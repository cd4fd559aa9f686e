"""Plays a recorded game through the engine and finds the first thing that differs.

It runs under MicroPython too, so it imports only the firmware and the portable simulator.
"""

from micropython import const

from pocket52 import cards
from pocket52.host_sim.state import KIND_NAMES
from pocket52.native.rules import fields
from pocket52.solitaire import catalog, moves
from pocket52.solitaire.game import Game

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    Json = dict[str, Any]

_LABELS = " " + cards.RANKS + "X"
_UNLIMITED = 32767
_ROUNDING = 0.00051
_SHUFFLERS = ("la-belle-lucie", "three-shuffles-and-a-draw", "trefoil")
# In these, the transcripts leave some piles without the label that our rules give them.
_UNLABELLED = (
    "accordian",
    "alhambra",
    "good-thirteen",
    "little-spider",
    "little-spider-fanned",
    "pyramid",
    "pyramid-relaxed",
    "red-and-black",
    "royal-cotillion",
)
# Transcripts may deal these otherwise than we do. Each pile's face-down and face-up cards there:
_SPIDER = ((4, 1),) * 4 + ((3, 1),) * 6
_SPIDERETTE = tuple((0, count) for count in range(1, 8))
_OTHER_DEALS = {"spider": _SPIDER, "spiderette": _SPIDERETTE}


class _Difference(Exception):
    pass


def first_difference(transcript: "Json") -> "str | None":
    """`transcript` must have the shape that `reading.parse` checks."""
    referee = _Referee(transcript)
    try:
        referee.check()
    except _Difference as difference:
        return f"{transcript['variant']}, {referee.place}: {difference}"
    return None


class _Referee:
    """Keeps the position that the transcript describes beside the engine's."""

    def __init__(self, transcript: "Json") -> None:
        self.transcript = transcript
        self.place = "the deal"
        start = transcript["start"]
        self.piles = [pile["cards"].split() for pile in start["piles"]]
        self.labels = [pile.get("label", "") for pile in start["piles"]]
        self.redeals = start["redeals"]
        self.draw_used = start.get("merci_used", False)

    def check(self) -> None:
        self._deal()
        self._compare(self.transcript["start"]["percent"])
        for number, step in enumerate(self.transcript["steps"]):
            self.place = f"step {number + 1} ({step['move']})"
            self._step(step)
        self.place = "the end"
        if "end" in self.transcript:
            self._compare_legal(self.transcript["end"])
        if self.game.won == ("end" in self.transcript):
            has = "an" if self.game.won else "no"
            raise _Difference(f"the game is {_won(self.game.won)}, but the record has {has} `end`")

    def _deal(self) -> None:
        transcript = self.transcript
        self.slug = catalog.slug(transcript["variant"])
        if self.slug not in catalog.slugs():
            raise _Difference("we have no such variant")
        variant = catalog.variant(self.slug)
        pack = _parse(transcript["pack"])
        try:
            self.game = Game(variant, 1, pack=pack)
        except ValueError:
            raise _Difference("`pack` does not hold this variant's cards")
        piles = transcript["start"]["piles"]
        _same("the number of piles", len(piles), len(variant.kinds))
        for number, pile in enumerate(piles):
            _same(f"pile {number}'s kind", pile["kind"], KIND_NAMES[chr(variant.kinds[number])])
            _same(f"pile {number}'s hidden", pile.get("hidden", False), variant.hidden(number))
        self._check_pulls()
        shape = _OTHER_DEALS.get(self.slug.split("-")[0])
        if shape and self.piles[-1] != self._pile(len(piles) - 1):
            self.game.load([_parse(pile) for pile in self._other_deal(shape)])
        self.counter = self._first_counter()

    def _other_deal(self, shape: "Any") -> "list[list[str]]":
        pack = list(self.transcript["pack"])
        tableau = []
        for down, up in shape:
            tableau.append([card.lower() for card in pack[:down]] + pack[down : down + up])
            pack = pack[down + up :]
        stock = [card.lower() for card in reversed(pack)]
        return [stock] + [[]] * (len(self.piles) - len(shape) - 1) + tableau

    def _check_pulls(self) -> None:
        """`pack_as_dealt` may differ from `pack` only by the swaps that fetch particular cards."""
        pack = list(self.transcript["pack"])
        dealt = self.transcript.get("pack_as_dealt", pack)
        if sorted(dealt) != sorted(pack):
            raise _Difference("`pack_as_dealt` and `pack` hold different cards")
        sought = [
            card
            for pile in self.transcript["start"]["piles"]
            for card in pile["cards"].split()
            if pile["kind"] == "foundation" or self.slug == "rosamund" and card[0] in "JQK"
        ]
        for place, card in enumerate(dealt):
            if pack[place] != card:
                if card not in sought:
                    _same(f"card {place + 1} of `pack_as_dealt`", card, pack[place])
                last = max(index for index in range(len(pack)) if pack[index] == card)
                pack[place], pack[last] = card, pack[place]

    def _first_counter(self) -> int:
        if self.slug == "cruel":
            return 0
        # Two variants have no redeal, yet show the counter's value for unlimited.
        meaningless = self.slug == "bisley" or self.slug.startswith("bakers-dozen")
        return _UNLIMITED if self.game.redeals < 0 or meaningless else self.game.redeals

    def _step(self, step: "Json") -> None:
        game = self.game
        legal = self._compare_legal(step)
        if step["move"] not in legal:
            raise _Difference("this move is not legal")
        move = legal[step["move"]]
        redeal = move == moves.DEAL and not game.size(0)
        game.play(move)
        self._count(redeal)
        self._apply(step["after"])
        _same("shuffled", step.get("shuffled", False), redeal and self.slug in _SHUFFLERS)
        if step.get("shuffled"):
            self._take_shuffle()
        self._compare(step["percent"])
        _same("the game", _won(step.get("won", False)), _won(game.won))

    def _count(self, redeal: bool) -> None:
        """Follow their redeal counter, which in Cruel counts moves since the last one."""
        if self.slug == "cruel":
            self.counter = 0 if redeal else self.counter + 1
        elif self.game.redeals < 0:
            self.counter -= redeal
        elif self.counter != _UNLIMITED:
            self.counter = self.game.redeals

    def _apply(self, after: "Json") -> None:
        for number, contents in after["piles"].items():
            self.piles[self._pile_number(number)] = contents.split()
        for number, label in after.get("labels", {}).items():
            self.labels[self._pile_number(number)] = label
        self.redeals = after.get("redeals", self.redeals)
        self.draw_used = after.get("merci_used", self.draw_used)

    def _pile_number(self, text: str) -> int:
        if text not in [str(number) for number in range(len(self.piles))]:
            raise _Difference(f"there is no pile {text}")
        return int(text)

    def _take_shuffle(self) -> None:
        """Any order of the tableau's cards is right, in piles of the right sizes."""
        for number, pile in enumerate(self.piles):
            if self.game.variant.kinds[number] == ord("T"):
                _same(f"pile {number}'s size", len(pile), self.game.size(number))
            else:
                self._compare_pile(number)
        ours = [card for number in range(len(self.piles)) for card in self._pile(number)]
        if sorted(ours) != sorted(card for pile in self.piles for card in pile):
            raise _Difference("the shuffle has changed which cards there are")
        self.game.load([_parse(pile) for pile in self.piles])

    def _compare_legal(self, step: "Json") -> "dict[str, int]":
        """Returns our legal moves, by name."""
        ours = {moves.name(move): move for move in self.game.legal()}
        odd = step.get("odd", {})
        for name in odd:
            if name not in step["legal"]:
                raise _Difference(f"{name} is in `odd` but not in `legal`")
        theirs = set(step["legal"]) - set(odd)
        for names, problem in (
            (theirs - set(ours), "the record allows {}, which we refuse"),
            (set(ours) - theirs, "we allow {}, which the record does not"),
        ):
            if names:
                raise _Difference("legal moves: " + problem.format(" ".join(sorted(names))))
        return ours

    def _compare(self, percent: float) -> None:
        game = self.game
        for number, label in enumerate(self.labels):
            self._compare_pile(number)
            ours = _LABELS[game.label(number)].strip()
            if label or self.slug not in _UNLABELLED:
                _same(f"pile {number}'s label", label, ours)
        _same("redeals", self.redeals, self.counter)
        _same("merci_used", self.draw_used, game.variant.draw > game.state[fields.DRAW])
        part, whole = game.progress()
        exact = 100 * part / whole
        # The transcripts give a won Accordian 97.096.
        if game.won and self.slug == "accordian" and percent != 100:
            exact = 99 * 51 / 52
        if not exact - _ROUNDING <= percent <= exact + _ROUNDING:
            _same("percent", percent, round(exact, 3))

    def _compare_pile(self, number: int) -> None:
        _same(f"pile {number}", " ".join(self.piles[number]), " ".join(self._pile(number)))

    def _pile(self, number: int) -> "list[str]":
        return [_NAMES[card] for card in self.game.pile(number)]


_NAMES = {
    card | face: cards.name(card | face) for card in range(4, 56) for face in (0, cards.FACE_DOWN)
}


def _same(what: str, recorded: object, ours: object) -> None:
    if recorded != ours:
        raise _Difference(f"{what} is {recorded!r} in the record, but {ours!r} here")


def _won(won: bool) -> str:
    return "won" if won else "not won"


def _parse(names: "list[str]") -> bytes:
    try:
        return bytes([cards.parse(name) for name in names])
    except ValueError as error:
        raise _Difference(str(error))
