"""Plans for any game: a way to a better position, or else a deal from the stock.

The danger for a hint that cannot see to the end is to go round in a circle. So `_stage` measures
progress that lasts, such as cards seen for the first time, and every plan must end at a later
stage, or at the same stage with a lower score.
"""

from micropython import const

from pocket52.native import engine, search
from pocket52.native.rules import fields
from pocket52.native.rules.fields import ENDS, STARTS
from pocket52.solitaire import moves, sampling, tactics
from pocket52.solitaire.blind_search import BlindSearch
from pocket52.solitaire.position import Position, found, reshuffles, unseen
from pocket52.solitaire.variant import HINT_WEIGHTS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable, Sequence

    from pocket52.solitaire.blind_search import Line

# What a fully eager search adds to the weights, so that any step that lasts is worth taking.
_EAGER = {
    search.HIDDEN: 480,
    tactics.IN_STOCK: 800,
    tactics.IN_WASTE: 800,
    tactics.IN_CELL: 400,
    tactics.IN_RESERVE: 800,
    tactics.IN_COLUMN: 400,
}
_FULLY = const(256)


def _stage(state: bytearray) -> "tuple[int, ...]":
    """What is left to do, the weightiest first. A later stage compares as less."""
    redeals = state[fields.REDEALS]
    stock = state[fields.STOCK_END] - state[fields.STOCK_START]
    foundations = state[STARTS + state[fields.FIRST_FOUNDATION]]
    home = state[STARTS + state[fields.FIRST_COLUMN]] - foundations
    cells = state[STARTS + state[fields.FIRST_RESERVE]] - state[STARTS + state[fields.FIRST_CELL]]
    aside = foundations - state[fields.STOCK_START] - cells
    return unseen(state), redeals, 0 if redeals == fields.UNLIMITED else stock, -home, aside


def _eager(weights: "Sequence[int]", eagerness: int) -> "list[int]":
    return [each + _EAGER.get(at, 0) * eagerness // _FULLY for at, each in enumerate(weights)]


def _deal(state: bytearray) -> "list[int]":
    """The deal, if there is one; after moves that fill every space, if it waits for that."""
    plan = []
    while engine.stock_veto(state) == fields.SPACE_FIRST:
        best = most_left = 0  # Take few cards from long piles.
        for index in range(engine.generate(state, fields.EVERY_MOVE, found, 0)):
            move = found[index]
            source, target = moves.source(move), moves.target(move)
            left = state[ENDS + source] - state[STARTS + source] - moves.count(move)
            empty = state[ENDS + target] == state[STARTS + target]
            if empty and state[fields.KIND + target] == fields.COLUMN:
                most_left, best = max((most_left, best), (left, move))
        if not most_left:
            return []
        plan.append(best)
        engine.play(state, best)
    return [] if engine.stock_veto(state) else plan + [moves.DEAL]


def _better_line(game: Position, searcher: BlindSearch) -> "Line":
    state, tree = game.state, searcher.tree
    stage = _stage(state)
    endless = state[fields.REDEALS] == fields.UNLIMITED
    new_cards = state[fields.UNSEEN + fields.STOCK_PILE]
    blind = new_cards or reshuffles(state)  # to the next deal
    if blind:
        tree.shortcuts = tree.shortcuts & ~search.ANY_STOCK_CARD | search.NO_DEAL
    every_move = tree.shortcuts
    if tactics.style(game.variant) == tactics.SPIDER:
        tree.shortcuts = every_move & ~search.ORDERED | search.WHOLE_RUNS
    weights = game.variant.parts[HINT_WEIGHTS]
    line = searcher.improve(weights, True, 3)
    if line and _stage(tree.state) <= stage:
        return line

    # If nothing looks better, give a little up for a step that cannot be taken back.
    tree.shortcuts = every_move
    willing = _eager(weights, weights[tactics.EAGERNESS])
    if new_cards and state[fields.KIND + state[fields.ONTO]] == fields.COLUMN:
        # The deal will take the spaces anyway, so they are best spent on tidying.
        willing[search.OCCUPIED] = willing[search.UNROOTED] = willing[search.CRAMPED] = 0
    line = searcher.improve(willing, False, 2)
    reached = _stage(tree.state)
    if line and reached < stage:
        return line
    if new_cards and reached == stage and (deal := _deal(tree.state)):
        return list(line) + deal

    # Then settle for any such step.
    line = searcher.improve(_eager(weights, _FULLY), False, 2)
    if line and _stage(tree.state) < stage:
        return line
    if blind or not endless:
        tree.rewind()
        line = _deal(tree.state)
        if line:
            return line

    # Those searches follow the score, and can spend all their time on moves that only look good.
    line = searcher.improve(_eager(bytes(len(weights)), _FULLY), False, 4, True)
    return line if line and _stage(tree.state) < stage else ()


def _ways_on(game: Position, searcher: BlindSearch, line: "Line") -> "list[list[int]]":
    """The line as far as it takes to reach a later stage, and each other move that does so."""
    state, stage = searcher.tree.state, _stage(game.state)
    ways: list[list[int]] = []
    for moves_tried in [line] + [[move] for move in found[: game.useful()]]:
        searcher.rewind()
        way = []
        for move in moves_tried:
            way.append(move)
            engine.play(state, move)
            engine.note_seen(state)
            if later := _stage(state) < stage:
                break
        if not ways or later and way != ways[0]:
            ways.append(way)
    return ways


def plan(
    game: Position, block: "array[int]", go_on: "Callable[[], bool]", positions: int
) -> "Line":
    if game.state[fields.SHUTTLE] and game.size(fields.WASTE_PILE):
        return game.moves_from(fields.WASTE_PILE)[-1:]  # A blank would not take the card.
    tuned = game.variant.parts[HINT_WEIGHTS]
    sampled = unseen(game.state) and tuned[tactics.SAMPLING]
    searcher = BlindSearch(game, block, go_on, positions // 4 if sampled else positions)
    line = _better_line(game, searcher)
    if line and sampled:
        ways = [list(line)] if tuned[tactics.PROPOSES] else _ways_on(game, searcher, line)
        if tuned[tactics.PROPOSES] or len(ways) > 1:
            line = sampling.best(game, searcher, ways, go_on, positions * sampled // 16)
    game.hint_positions += searcher.tree.words[search.POSITIONS]
    return line
