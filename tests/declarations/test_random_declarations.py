"""Whatever is accepted plays safely. As plain Python, a kernel raises where it would overrun."""

import random
import re

import pytest
from support.random_declarations import VALUES, accepted, mutant, text

from pocket52.cards import FACE_DOWN, FACE_MASK
from pocket52.host_sim.device import Device
from pocket52.native.rules import fields
from pocket52.solitaire import catalog, deal, hint, moves
from pocket52.solitaire.game import Game
from pocket52.solitaire.solver import Search
from pocket52.tools.declarations import solitaires
from pocket52.tools.declarations.catalogue import compiling, pages
from pocket52.tools.declarations.language import parsing, reading
from pocket52.tools.declarations.language.reading import BadDeclaration


@pytest.fixture(autouse=True)
def short_hints(monkeypatch):
    monkeypatch.setattr(hint, "_WORK", 8_000)


def origin_of(game):
    return bytes(4) + game.state[: game.length]


def exercise(game, chance, steps):
    variant = game.variant
    count, pack = len(variant.kinds), sorted(deal.new_pack(variant))
    for step in range(steps):
        assert sorted(c & FACE_MASK for p in range(count) for c in game.pile(p)) == pack
        assert 0 <= game.percent() <= 100
        legal = game.legal()
        tried = moves.move(chance.randrange(count), chance.randint(1, 2), chance.randrange(count))
        assert all(len(game.refusal(move)) <= 30 for move in (tried, moves.DEAL))
        assert all(game.is_legal(m) for m in (game.next_collect(True), game.next_finish()) if m)
        if step == steps // 2:
            advice = hint.hint(game)
            assert not advice or game.is_legal(advice)
            search = Search(game, 60)
            while not search.result:
                search.step()
        if not legal:
            break
        deals = moves.DEAL in legal and chance.random() < 0.4
        game.play(moves.DEAL if deals else chance.choice(legal))
    # A save may begin at any position that play can reach.
    assert Game.rebuild(variant, 1, [], 0, origin=origin_of(game)).legal() == game.legal()


@pytest.mark.parametrize("seed", range(120))
def test_a_declaration_that_is_accepted_plays_safely(seed):
    rules, chance = accepted(seed), random.Random(seed)
    print(text(rules.declaration))
    assert sum(map(len, pages.parts(rules))) < 2000
    game = Game(compiling.variant(rules), chance.randrange(1, deal.LAST_DEAL))
    dealt = origin_of(game)
    exercise(game, chance, 30)
    game.restart()
    assert game.won or origin_of(game) == dealt


@pytest.mark.parametrize("board", ["pygamer", "wio-terminal", "feather-oled"])
def test_accepted_declarations_on_the_screen(board, tmp_path):
    games = [text(accepted(f"{board}{n}").declaration, f"Mutant {n}") for n in range(12)]
    (tmp_path / "games.txt").write_text("Mine" + "".join(g.removeprefix("Mine") for g in games))
    chance = random.Random(board)
    try:
        for slug in solitaires.load_own(tmp_path / "games.txt"):
            with Device(board, game=slug, deal=1) as device:
                keys = "up down left right a a a b select a:hold".split()
                device.press(" ".join(chance.choices(keys, k=25)), settle=False)
                assert type(device.app.screen).__name__ in ("Table", "TableMenu", "Celebration")
    finally:
        solitaires.load_own(None)


def test_whatever_is_refused_names_the_line_the_game_and_the_key():
    chance, refused = random.Random(1), 0
    for _ in range(600):
        lines = text(mutant(chance)).split("\n")
        at = chance.randrange(3, len(lines) - 1)
        key, _, value = lines[at].partition("=")
        cut = chance.randint(0, len(value))
        lines[at] = (
            f"{key}={value[:cut]}{chance.choice(['', *' ,:;*-0#9Tx²', '999'])}{value[cut + 1 :]}"
        )
        try:
            compiling.parts(parsing.parse(reading.family("\n".join(lines), "mine.txt")[0]))
        except BadDeclaration as error:
            number, key = re.match(r"mine.txt, line (\d+): Mutant: (\w+): \S", str(error)).groups()
            assert lines[int(number) - 1].startswith((key + "=", "Mutant"))
            refused += 1
    assert 300 < refused < 600


def test_the_mutants_try_every_key():
    assert set(reading.KEYS) - set(VALUES) == {"colours", "statistics", "wikipedia"}


@pytest.mark.parametrize("family", solitaires.families(), ids=lambda family: family[0])
def test_an_origin_with_the_right_cards_anywhere_is_refused_or_harmless(family):
    chance, refused = random.Random(family[0]), 0
    for name in family[1]:
        game = Game(catalog.variant(catalog.slug(name)), 1)
        t, count = game.state, len(game.variant.kinds)
        for _ in range(3):
            piles = [bytearray(game.pile(pile)) for pile in range(count)]
            for _ in range(chance.choice([1, 2, 30])):
                pile = chance.choice([pile for pile in piles if pile])
                card = pile.pop(chance.randrange(len(pile)))
                chance.choice(piles).append(card ^ FACE_DOWN * (chance.random() < 0.3))
            twin = Game(game.variant, 1)
            twin.load(list(map(bytes, piles)), base=chance.choice([t[fields.BASE]] * 4 + [5]))
            try:
                rebuilt = Game.rebuild(game.variant, 1, [], 0, origin=origin_of(twin))
            except ValueError:
                refused += 1
            else:
                exercise(rebuilt, chance, 2)
    assert refused
