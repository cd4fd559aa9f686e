"""Finds the ways to turn up one more card, and plays each out on samples of the unseen cards."""

import micropython
from micropython import const

from pocket52.native import klondike
from pocket52.native.klondike.moves import ANYTHING, KEY_MASK, follow_up, push_moves, shift

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from pocket52.native.viper import ptr8, ptr32

_FACTOR = const(0x2C1B3C6D)  # for hashing, and for random numbers
_SLOT_SHIFT = const(30 - klondike.KNOWN_BITS)
_PLAY_OUT = const(500)  # moves that are tried before a sample is left undecided
_FINDING = const(6000)  # moves that are tried in looking for lines
# A line's marks for a sample are one of these times its worth. A loss gets none.
_UNDECIDED = const(1)
_WON = const(2)
# A play-out sees every card, so it overrates a line that leaves a player few ways to go on. A line
# is worth less for each of its moves, and more for each card that is left in the column it digs.
_WORTH = const(128)
_A_MOVE = const(4)
_A_CARD = const(3)
# A line is dropped when it is this far behind the best. The margin widens with each sample.
_BEHIND = const(3 * _WON * _WORTH)
_WIDENING = const(16)


@micropython.viper
def roll(words: ptr32) -> int:
    """A random number of 30 bits."""
    words[klondike.DICE] = dice = words[klondike.DICE] * _FACTOR + 1 & KEY_MASK
    return (dice >> 15 ^ dice) * _FACTOR & KEY_MASK


@micropython.viper
def _key(mem: ptr8, then: int) -> int:
    """Of the position in this sample, with its lowest bit clear."""
    words = ptr32(mem)
    waste = mem[klondike.WASTE_SIZE]
    if waste % mem[klondike.TURN] and waste < mem[klondike.STOCK_SIZE]:
        then |= waste << 8  # Between whole turns, the size of the waste matters too.
    return (words[klondike.KEY] + words[klondike.DICE] + then * _FACTOR) * _FACTOR & KEY_MASK - 1


@micropython.viper
def _keep_line(mem: ptr8, top: int) -> int:
    """Add the moves on the way here to the lines, unless another ends in the same position."""
    words = ptr32(mem)
    key = words[klondike.KEY] + mem[klondike.WASTE_SIZE] % mem[klondike.TURN]
    line = klondike.LINE
    for _ in range(words[klondike.LINES]):
        if words[line + klondike.LINE_KEY] == key:
            return 0
        line += klondike.LINE_WORDS
    length = 0
    for at in range(klondike.STACK, top, 2):
        if words[at] & klondike.PLAYED:
            words[line + klondike.LINE_MOVES + length] = words[at]
            length += 1
    words[line + klondike.LINE_KEY] = key
    words[line + klondike.LINE_LENGTH] = length
    column = (words[top - 2] >> klondike.FROM_SHIFT & klondike.CARD_MASK) - klondike.HEADS
    worth = _WORTH - _A_MOVE * length + _A_CARD * mem[klondike.HEIGHT + column]
    words[line + klondike.LINE_MARKS] = words[line + klondike.LINE_WORTH] = worth
    words[klondike.LINES] += 1
    return 0


@micropython.viper
def _stock_in_view(mem: ptr8) -> int:
    """How many of the stock's cards a line may use. Packets are left whole until all are seen."""
    if mem[klondike.FIRST_PASS]:
        return 1 if mem[klondike.TURN] == 1 and mem[klondike.WASTE_SIZE] else 0
    return mem[klondike.STOCK_SIZE]


@micropython.viper
def _is_as_good_as_won(mem: ptr8) -> int:
    """Whether every card is face up, and every card of the stock can be reached."""
    if mem[klondike.FACE_DOWNS]:
        return 0
    return 0 if mem[klondike.TURN] > 1 and mem[klondike.STOCK_SIZE] > 1 else 1


@micropython.viper
def _explore(mem: ptr8, reach: int, stop: int) -> int:
    """Search depth first until WORK is `stop`, and return the marks. The position is left as it is.

    With a `reach`, it looks for lines of at most that many moves, and not for a win.
    The stack holds the moves still to try. The one being tried stays there, marked as PLAYED.
    """
    words = ptr32(mem)
    top = klondike.STACK
    depth = marks = turned = 0
    then = ANYTHING
    while True:
        key = int(_key(mem, then))
        slot = klondike.KNOWN + (key >> _SLOT_SHIFT)
        words[top - 1] = key
        if reach:
            if turned:
                _keep_line(mem, top)
            elif words[slot] != key and depth < reach:
                words[slot] = key
                top = int(push_moves(mem, then, top, int(_stock_in_view(mem))))
        elif words[slot] == key | 1 or _is_as_good_as_won(mem):
            marks = _WON
        elif words[slot] != key:
            top = int(push_moves(mem, then, top, mem[klondike.STOCK_SIZE]))
        if not marks and (
            words[klondike.WORK] >= stop
            or top > klondike.STACK_END
            or (reach and words[klondike.LINES] == klondike.MOST_LINES)
        ):
            marks = _UNDECIDED

        while top > klondike.STACK and (marks or words[top - 2] & klondike.PLAYED):
            top -= 2
            if words[top] & klondike.PLAYED:
                shift(mem, words[top], -1)
                depth -= 1
                if marks != _UNDECIDED:
                    key = words[top + 1]
                    words[klondike.KNOWN + (key >> _SLOT_SHIFT)] = key | marks // _WON
        if top == klondike.STACK:
            return marks

        move = words[top - 2]
        words[top - 2] = move | klondike.PLAYED
        turned = mem[klondike.FACE_DOWNS]
        shift(mem, move, 1)
        turned -= mem[klondike.FACE_DOWNS]
        then = ANYTHING if turned else int(follow_up(mem, move))
        depth += 1
        words[klondike.WORK] += 1
    return 0


@micropython.viper
def find_lines(mem: ptr8) -> int:
    """List the shortest lines, or else just a move that is safe. Returns how many."""
    words = ptr32(mem)
    top = int(push_moves(mem, ANYTHING, klondike.STACK, int(_stock_in_view(mem))))
    if top > klondike.STACK and words[klondike.STACK] & klondike.FORCED:
        words[klondike.LINE + klondike.LINE_MOVES] = words[klondike.STACK]
        words[klondike.LINE + klondike.LINE_LENGTH] = words[klondike.LINES] = 1
        return 1
    tried = 0  # moves, at the last reach
    # Until the stock has been seen, only what is plain is worth doing.
    for reach in range(1, 3 if mem[klondike.FIRST_PASS] else klondike.MOST_LINE_MOVES):
        before = words[klondike.WORK]
        roll(words)
        if _explore(mem, reach, _FINDING) or words[klondike.WORK] - before == tried:
            break
        tried = words[klondike.WORK] - before
    return words[klondike.LINES]


@micropython.viper
def _sample(mem: ptr8) -> int:
    """Shuffle the unseen cards."""
    words = ptr32(mem)
    for last in range(mem[klondike.UNKNOWNS] - 1, -1, -1):
        at = words[klondike.UNKNOWN + last]
        other = words[klondike.UNKNOWN + (int(roll(words)) >> 8) % (last + 1)]
        card = mem[other]
        mem[other] = mem[at]
        mem[at] = card
        mem[klondike.WHERE + card] = klondike.IN_STOCK if at < klondike.COLUMN else klondike.AWAY
    return 0


@micropython.viper
def _play_out(mem: ptr8, line: int) -> int:
    words = ptr32(mem)
    end = line + klondike.LINE_MOVES + words[line + klondike.LINE_LENGTH]
    for at in range(line + klondike.LINE_MOVES, end):
        shift(mem, words[at], 1)
    words[klondike.WORK] += words[line + klondike.LINE_LENGTH] + 1
    marks = int(_explore(mem, 0, words[klondike.WORK] + _PLAY_OUT))
    words[line + klondike.LINE_MARKS] += marks * words[line + klondike.LINE_WORTH]
    for at in range(end - 1, line + klondike.LINE_MOVES - 1, -1):
        shift(mem, words[at], -1)
    return 0


@micropython.viper
def _promote(words: ptr32, line: int) -> int:
    """Move a line up past those with lower marks."""
    while line > klondike.LINE:
        before = line - klondike.LINE_WORDS
        if words[line + klondike.LINE_MARKS] <= words[before + klondike.LINE_MARKS]:
            break
        for at in range(klondike.LINE_WORDS):
            word = words[line + at]
            words[line + at] = words[before + at]
            words[before + at] = word
        line = before
    return 0


@micropython.viper
def weigh_lines(mem: ptr8) -> int:
    """Play each line out on one more sample, and put the best first. Returns how many are left."""
    words = ptr32(mem)
    _sample(mem)
    words[klondike.ROUNDS] += 1
    end = klondike.LINE + words[klondike.LINES] * klondike.LINE_WORDS
    for line in range(klondike.LINE, end, klondike.LINE_WORDS):
        _play_out(mem, line)
        _promote(words, line)
    margin = _BEHIND + _WIDENING * words[klondike.ROUNDS]
    least = words[klondike.LINE + klondike.LINE_MARKS] - margin
    while words[end - klondike.LINE_WORDS + klondike.LINE_MARKS] < least:
        end -= klondike.LINE_WORDS
        words[klondike.LINES] -= 1
    return words[klondike.LINES]
