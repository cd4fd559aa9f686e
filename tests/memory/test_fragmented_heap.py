"""What needs a large block has it from the start, so it works in a heap that has only holes."""

from pocket52.host_sim.device import Device
from pocket52.host_sim.runtime import interpreter
from pocket52.solitaire import catalog, hint, winnable
from pocket52.solitaire.game import Game
from pocket52.solitaire.room import Room

START = """
from pocket52.memory import workspace
from pocket52.solitaire import catalog, hint, solver, winnable
from pocket52.solitaire.game import Game
from pocket52.solitaire.room import Room
from pocket52.solitaire.saved_game import SavedGame
room = Room()
klondike, triple = catalog.variant("klondike"), catalog.variant("triple-klondike")
"""
FRAGMENT = """
holes, walls = [None] * 200, [None] * 9000
for at in range(len(holes)):
    holes[at], walls[at] = bytearray(HOLE), bytearray(HOLE)
for size in (HOLE, 500, 200, 60):
    try:
        while True:
            at += 1
            walls[at] = bytearray(size)
    except MemoryError:
        pass
for at in range(len(holes)):
    holes[at] = None
try:
    bytearray(HOLE + 280)
    print("the heap is not crowded")
except MemoryError:
    pass
"""


def among_holes(hole, script, before):
    whole = START + before + FRAGMENT.replace("HOLE", str(hole)) + script
    return interpreter.run(whole, heap="1200K").split()


def test_a_search_makes_nothing_large_beside_the_workspace():
    script = """
search = solver.Search(game, block=workspace)
while not search.result:
    search.step()
print(search.result, len(search.moves) > 1000)
print(game.is_legal(hint.hint(game, workspace)), winnable.pick(klondike, 1000, workspace))
"""
    picked = winnable.pick(catalog.variant("klondike"), 1000)
    assert picked > 1000
    printed = among_holes(1216, script, "game = Game(triple, 1, None, room)")
    assert printed == ["won", "True", "True", str(picked)]


def test_a_long_game_is_resumed_and_given_hints_in_its_room():
    before = """
records = {}
def read(name, start, stop):
    return records.get(name, b"")[start:stop] or None
def write(name, pieces):
    records[name] = b"".join(pieces)
game, saved = Game(klondike, 1), SavedGame(read)
for _ in range(900):
    game.play(game.moves_from(0)[0])
saved.write_logs(game, write)
saved.stage(game, records)
"""
    script = """
game = SavedGame(read, "", room).load()
print(game.depth)
for _ in range(30):
    game.play(hint.hint(game, workspace))
print(room.hint_plan[hint.PLAN_LENGTH] > 0)
"""
    assert among_holes(900, script, before) == ["900", "True"]


def test_the_room_holds_every_built_in_game():
    room = Room()
    for slug in catalog.slugs():
        assert Game(catalog.variant(slug), 1, None, room).state is room.state


def test_a_game_that_is_dealt_on_the_handheld_lies_in_the_room():
    with Device(game="klondike", deal=1) as device:
        saved = device.app.saves.session
        assert saved.game.state is saved.room.state


def test_a_game_leaves_nothing_in_the_room_for_the_next():
    room = Room()
    for slug in catalog.slugs():
        alone = Game(catalog.variant(slug), 1)
        game = Game(alone.variant, 1, None, room)
        assert game.state.startswith(alone.state) and not hint.planned(game)
        room.state[:] = b"\x55" * len(room.state)
        room.hint_plan[hint.PLAN_LENGTH] = 9
