"""Plans for games that build as Klondike does. `native/klondike/` has the method."""

from micropython import const

from pocket52.memory import in_block
from pocket52.native import engine, klondike, planner
from pocket52.native.rules import fields
from pocket52.solitaire import moves
from pocket52.solitaire.position import Position

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable, Iterator

_WORK = const(100_000)  # moves to try, with a stock that is turned in packets
_WORK_SINGLY = const(6_000)  # with one that is turned singly, where more would win few more games
_MOST_ROUNDS = const(160)


def _moves_for(game: Position, step: int) -> "Iterator[int]":
    """The game's moves that make one of the planner's. Each must be played before the next."""
    state = game.state
    card = step & klondike.CARD_MASK
    while True:
        place = state[fields.STOCK_START]
        while state[place] & klondike.CARD_MASK != card:
            place += 1
        pile = 0
        while state[fields.ENDS + pile] <= place:
            pile += 1
        count = state[fields.ENDS + pile] - place
        if pile == fields.STOCK_PILE or pile == fields.WASTE_PILE and count > 1:
            yield moves.DEAL
            continue
        home = step & klondike.GOES_HOME
        covered = bool(home and count > 1)  # What lies on it goes to its twin.
        kind = fields.FOUNDATION if home and not covered else fields.COLUMN
        for move in game.moves_from(pile):
            if moves.count(move) == count - covered:
                if state[fields.KIND + moves.target(move)] == kind:
                    yield move
                    break
        else:
            raise AssertionError("the planner made an illegal move")
        if not covered:
            return


def plan(game: Position, block: "array[int]", go_on: "Callable[[], bool]") -> "list[int]":
    state = game.state
    mem = in_block(block, 4 * klondike.WORDS)
    if len(block) < klondike.WORDS or not planner.read_position(state, mem):
        return []
    lines = planner.find_lines(mem)
    if not lines:
        return [moves.DEAL] if state[fields.UNSEEN + fields.STOCK_PILE] else []
    work = _WORK if state[fields.ROWS] > 1 else _WORK_SINGLY
    while (
        lines > 1
        and block[klondike.WORK] < work
        and block[klondike.ROUNDS] < _MOST_ROUNDS
        and go_on()
    ):
        lines = planner.weigh_lines(mem)
    game.hint_positions += block[klondike.WORK]
    line = []
    here = state[: game.length]
    for index in range(block[klondike.LINE + klondike.LINE_LENGTH]):
        for move in _moves_for(game, block[klondike.LINE + klondike.LINE_MOVES + index]):
            line.append(move)
            engine.play(state, move)
    state[: game.length] = here
    return line
