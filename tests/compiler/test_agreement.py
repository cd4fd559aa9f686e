"""CPython, viper and the compiled code give the same results, and leave the same memory.

The firmware runs once on CPython. Each call that it makes to a kernel is then repeated on the
shipped Thumb code, on the PC's own machine code, and as viper under real MicroPython.
"""

import json
from random import Random

import pytest
import recorded_calls

from pocket52.host_sim.device import Device
from pocket52.host_sim.runtime import interpreter
from pocket52.solitaire import catalog, moves
from pocket52.solitaire.variant import BEAM_WEIGHTS
from pocket52.tools.compiler import dialect, in_process
from pocket52.tools.compiler.linking import NATIVE
from pocket52.tools.compiler.modules import inlined
from pocket52.tools.compiler.program import firmware
from pocket52.tools.compiler.translate import translate
from pocket52.tools.declarations import solitaires
from pocket52.tools.thumb import Thumb, mpy

MOVES = 25
POSITIONS = 25
BUTTONS = "up down left right a a a b select".split()


@pytest.fixture
def recorder(monkeypatch):
    monkeypatch.setattr(dialect, "viper", recorded_calls.Recorder(dialect.viper))
    return dialect.viper


@pytest.fixture
def load(recorder):
    """Imports a module of a fresh copy of the firmware, whose kernels are recorded."""
    with Device() as device:
        recorder.calls.clear()
        yield lambda name: device.module(f"pocket52.{name}")


def on_this_pc(kernel, *arguments):
    return in_process.compiled(firmware(), kernel)(*arguments)


@pytest.fixture
def check(recorder, tmp_path):
    def check(at_least):
        calls = recorder.distinct()
        assert len(calls) >= at_least
        recorded_calls.write(calls, tmp_path / "calls")
        printed = interpreter.run(recorded_calls.REPEAT, str(tmp_path / "calls"))
        thumb = Thumb()
        for call, line in zip(calls, printed.splitlines(), strict=True):
            outcomes = {
                "viper": json.loads(line),
                "thumb": call.repeat(thumb.call),
                "pc": call.repeat(on_this_pc),
            }
            agreed = dict.fromkeys(outcomes, call.outcome)
            assert outcomes == agreed, (call.kernel.name, call.arguments)

    return check


def search(load, game, positions):
    attempt = load("solitaire.solver").Search(game, positions)
    while not attempt.result:
        attempt.step()


@pytest.mark.parametrize("family", solitaires.families(), ids=lambda family: family[0])
def test_random_play_and_a_search_in_every_variant(load, check, family):
    for slug in map(catalog.slug, family[1]):
        random = Random(slug)
        variant = load("solitaire.catalog").variant(slug)
        game = load("solitaire.game").Game(variant, random.randint(1, 1_000_000))
        while game.depth < MOVES and (legal := game.legal()):
            if game.depth == MOVES // 5:
                search(load, game, POSITIONS)
            game.play(random.choice(legal))
            game.percent(), game.next_collect(True)
        game.stuck(), game.next_finish(), game.refusal(moves.DEAL), game.undo()
        game.rebuild(variant, game.deal_number, [game.log.read(0, game.log.end)], game.depth)
    check(at_least=MOVES * len(family[1]))


@pytest.mark.parametrize("slug", ["freecell", "klondike-turn-three", "trefoil"])
def test_a_longer_search_and_a_hint(load, check, slug):
    game = load("solitaire.game").Game(load("solitaire.catalog").variant(slug), 3)
    search(load, game, 1200)
    load("solitaire.hint").hint(game)
    check(at_least=5)


@pytest.mark.parametrize("slug", ["rosamund", "little-spider", "australian"])
def test_a_beam(load, check, slug):
    variant = load("solitaire.catalog").variant(slug)
    tree = load("solitaire.tree").Tree(load("solitaire.game").Game(variant, 3), 16_000)
    tree.shortcuts |= load("solitaire.tactics").foresight(variant)
    tree.start_beam(variant.parts[BEAM_WEIGHTS], 4)
    for _ in range(4):
        tree.run(1000)
    check(at_least=3)


def finished(thinking):
    try:
        while True:
            next(thinking)
    except StopIteration as done:
        return done.value


@pytest.mark.parametrize("royal", [False, True])
def test_cassino(load, check, royal):
    opponents = load("cassino.opponents")
    game = load("cassino.game").Game(5, load("cassino.rules").ROYAL * royal)
    while not game.hand_over:
        # Expert's first slices only: a whole turn takes CPython many seconds.
        if len(game.log) % 7 == 0 or len(game.log) > 42:
            list(zip(range(2), opponents.expert(game.seat())))
        game.play(finished(opponents.skilled(game.seat())))
    check(at_least=48)


@pytest.mark.parametrize("board", ["pygamer", "wio-terminal", "feather-oled"])
def test_the_painters_frames(check, board):
    random = Random(board)
    for game in "spider", "pyramid", "cassino", "viewer":
        with Device(board, game=game, deal=None if game == "viewer" else 2) as device:
            device.press(" ".join(random.choices(BUTTONS, k=6)) + " start")
    check(at_least=100)


@pytest.mark.parametrize("name", [name for name in firmware().paths if name.startswith(NATIVE)])
def test_every_kernel_is_within_the_subset_and_is_valid_viper_for_a_board(name):
    module = firmware().module(name)
    kernels = firmware().kernels(module).values()
    assert all(kernel.name in translate(firmware(), [kernel]) for kernel in kernels)
    as_viper = mpy.compile_thumb(inlined(module.path)).functions
    assert len(as_viper) == sum(kernel.module is module for kernel in kernels)
