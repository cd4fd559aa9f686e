"""Searches and hints in a borrowed block."""

from array import array

import pytest

from pocket52.solitaire import catalog, hint, moves
from pocket52.solitaire.game import Game
from pocket52.solitaire.solver import DEVICE_MEMORY, Search

LITTER = 0x2AAAAAAA


def used_block(size=DEVICE_MEMORY):
    return array("I", [LITTER] * (size // 4))


def finished(search):
    while not search.result:
        search.step()
    return search


@pytest.mark.parametrize("slug", ["freecell", "klondike-turn-three", "trefoil"])
def test_a_used_block_gives_the_same_answer_as_fresh_memory(slug):
    game = Game(catalog.variant(slug), 3)
    own = finished(Search(game, 1500))
    lent = finished(Search(game, 1500, block=used_block()))
    assert (lent.result, lent.positions, list(lent.moves)) == (own.result, own.positions, own.moves)


def test_the_line_in_a_block_can_be_read_but_not_changed():
    line = finished(Search(Game(catalog.variant("easy-freecell"), 2), block=used_block())).moves
    assert [line[index] for index in range(len(line))] == list(line) != []
    with pytest.raises(TypeError):
        line[0] = moves.DEAL


def test_searches_with_their_own_memory_can_take_turns():
    games = [Game(catalog.variant("easy-freecell"), deal) for deal in (1, 2)]
    searches = [Search(game) for game in games]
    while not all(search.result for search in searches):
        for search in searches:
            search.step()
    assert [each.moves for each in searches] == [finished(Search(game)).moves for game in games]


def test_a_win_too_long_for_the_block_is_proved_but_not_shown():
    game = Game(catalog.variant("triple-klondike"), 9)
    lent = finished(Search(game, 6000, block=used_block(8536)))
    assert (lent.result, lent.proved, len(lent.moves)) == ("unknown", True, 0)
    for move in finished(Search(game, 6000, 8536)).moves:
        game.play(move)
    assert game.won


def first_planned_hint(game, block=None):
    while (move := hint.hint(game, block)) and not game.hint_plan:
        game.play(move)
    return move


def test_a_hints_plan_outlasts_other_uses_of_the_block(monkeypatch):
    game, block = Game(catalog.variant("easy-freecell"), 2), used_block()
    move = first_planned_hint(game, block)
    monkeypatch.delattr(hint, "_think")
    while move:
        game.play(move)
        block[:] = used_block()
        move = hint.hint(game, block)
    assert game.won


def test_a_plan_longer_than_its_room_is_taken_up_again(monkeypatch):
    monkeypatch.setattr(hint, "PLAN_WORDS", hint._MOVES + 30)
    game = Game(catalog.variant("easy-freecell"), 2)
    for _ in range(300):
        if move := hint.hint(game):
            game.play(move)
    assert game.won
    assert game.depth > 30


def test_a_plan_is_dropped_when_the_rules_or_the_position_change():
    game = Game(catalog.variant("easy-freecell"), 2)
    planned = first_planned_hint(game)
    assert hint.planned(game)[0] == planned
    game.power_moves = False
    assert not hint.planned(game)
    game.power_moves = True
    game.play(next(move for move in game.legal() if move != planned))
    assert not hint.planned(game)
    assert game.is_legal(hint.hint(game))
