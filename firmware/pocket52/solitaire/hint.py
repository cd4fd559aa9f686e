"""One good move. It rests on the cards that the player has seen, and on no others.

The solver makes a plan if every card has been seen, `planner` if the game builds as Klondike does,
and `lookahead` otherwise or if they fail. The game keeps the plan while the player follows it.
"""

from array import array

from micropython import const

from pocket52.memory import WORKSPACE_BYTES, in_block
from pocket52.native import engine
from pocket52.native.rules import fields
from pocket52.solitaire import collect, lookahead, planner
from pocket52.solitaire.moves import DEAL, target
from pocket52.solitaire.position import Position, reshuffles, unseen
from pocket52.solitaire.solver import POSITIONS, Search

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

# A plan, by word. It begins with the position that it starts from.
PLAN_LENGTH = const(fields.PILES // 4)  # in moves
_POWER_MOVES = const(PLAN_LENGTH + 1)
_MOVES = const(_POWER_MOVES + 1)
PLAN_WORDS = const(_MOVES + 240)  # A longer plan is taken up again when the player gets there.
_HOME_SOON = const(16)  # moves of a plan that are looked through for a card that can go home now
# The work that a PyGamer mostly has time for. A position costs its length, and more for each pile.
_WORK = const(1_400_000)
_WHOLE_WIN_WORK = const(5_500_000)
_PILE_COST = const(2)
_GAP_COST = const(5)  # for each pile, in games where cards move to gaps in rows
# Milliseconds of searching. Finishing and showing must fit in the rest of one second, or of three.
_USUAL_MS = const(860)
_WHOLE_WIN_MS = const(2_750)


class _Stopped(Exception):
    pass


def _adopt(game: Position, line: "Iterable[int]") -> None:
    """Make a line the game's plan. That has room of its own, since the block is shared."""
    plan = game.hint_plan = game.hint_plan or array("I", range(PLAN_WORDS))
    in_block(plan, game.length)[:] = game.state[: game.length]
    plan[_POWER_MOVES] = game.power_moves
    plan[PLAN_LENGTH] = 0
    for at, move in zip(range(_MOVES, PLAN_WORDS), line):
        plan[at] = move
        plan[PLAN_LENGTH] += 1


def planned(game: Position) -> "Sequence[int]":
    """What follows the game's position, if that lies along its plan."""
    kept = game.hint_plan
    if not kept or kept[_POWER_MOVES] != game.power_moves:
        return ()
    plan, length = memoryview(kept)[_MOVES:], kept[PLAN_LENGTH]
    state = game.state
    here = state[: game.length]
    wanted = here[fields.SEED :]  # The clock plays no part.
    state[: game.length] = in_block(kept, game.length)
    rest = length
    for index in range(length):
        # The last match, since turning the stock over may bring a position back.
        if state[fields.SEED : game.length] == wanted:
            rest = index
        engine.play(state, plan[index])
    state[: game.length] = here
    return plan[rest:length] if rest < length and game.is_legal(plan[rest]) else ()


def _plain_move(game: Position) -> int:
    """A card that any player would send home."""
    state = game.state
    move = collect.next_move(game, True)
    # Collecting leaves a packet of the waste whole. That seldom pays for a foundation's first two.
    ordinary = game.variant.has_planner or not state[fields.COLLECTING]
    if not move and ordinary and state[fields.ROWS] > 1 and unseen(state):
        for move in game.moves_from(fields.WASTE_PILE):
            pile = target(move)
            if state[fields.KIND + pile] == fields.FOUNDATION and game.size(pile) < 2:
                return move
        return 0
    return move


def _home_first(game: Position, plan: "Any") -> None:
    """Bring forward a card that the plan sends home later, if it can as well go now."""
    state = game.state
    here = state[: game.length]
    for index, move in enumerate(plan[:_HOME_SOON]):
        home = move != DEAL and state[fields.KIND + target(move)] == fields.FOUNDATION
        if home and game.is_legal(move):
            sooner = array("I", [move] + list(plan[:index]))
            ends = []
            for order in (plan[: index + 1], sooner):
                for each in order:
                    if not game.is_legal(each):
                        break
                    engine.play(state, each)
                else:
                    ends.append(state[: game.length])
                state[: game.length] = here
            if len(ends) == 2 and ends[0] == ends[1]:
                plan[: index + 1] = sooner
                return


def _whole_win(
    game: Position, block: "array[int]", go_on: "Callable[..., bool]", positions: int
) -> "Sequence[int]":
    positions = min(positions, POSITIONS)
    if game.state[fields.ROWS] or game.state[fields.REDEAL_WAY] >= fields.RESHUFFLE:
        # An endgame: no listed deal needs the whole search, and some of these take too long for it.
        positions = positions * 2 // 3
    search = Search(game, positions, block=block)
    while not search.result and (go_on(_WHOLE_WIN_MS) or search.proved):
        search.step()
    game.hint_positions += search.positions
    return search.moves


def _think(game: Position, block: "array[int]", go_on: "Callable[..., bool]") -> "Sequence[int]":
    state = game.state
    pile_cost = _GAP_COST if state[fields.FOLLOW] else _PILE_COST
    cost = game.length + pile_cost * state[fields.PILES]
    positions = _WORK // cost
    line: Sequence[int] = ()
    if not (unseen(state) or reshuffles(state)):
        line = _whole_win(game, block, go_on, _WHOLE_WIN_WORK // cost)
        positions //= 4
    elif game.variant.has_planner:
        line = planner.plan(game, block, go_on)
    if not line:
        line = lookahead.plan(game, block, go_on, positions)
    return line


def hint(
    game: Position,
    block: "array[int] | None" = None,
    stop: "Callable[[], bool]" = bool,
    clock: "Callable[[], int]" = int,
) -> int:
    """A good move; 0 if none leads anywhere, or if `stop`, which is asked often, says so.

    It may use `block`, and leaves nothing there.
    `clock` gives the milliseconds so far, and when they run out it makes do with what it has found.
    The defaults, `bool` and `int`, return False and 0.
    """
    allowed = _USUAL_MS

    def go_on(at_least: int = 0) -> bool:
        nonlocal allowed
        if stop():
            raise _Stopped
        allowed = max(allowed, at_least)
        return clock() <= allowed

    if game.won:
        return 0
    plan = planned(game)
    if plan and plan[0] != DEAL:
        return plan[0]
    plain = _plain_move(game)
    if plain:
        return plain
    if not plan:
        block = block or array("I", range(WORKSPACE_BYTES // 4))
        try:
            _adopt(game, _think(game, block, go_on))
        except _Stopped:
            return 0
        plan = planned(game)
    if plan and plan[0] == DEAL and not unseen(game.state):
        _home_first(game, plan)
    return plan[0] if plan else 0
