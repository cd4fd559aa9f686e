"""Match two Cassino opponents under real MicroPython, on mirrored deals."""

import argparse
import json
import re
import sys
import tokenize
from pathlib import Path
from statistics import NormalDist

import pocket52.host_sim  # noqa: F401  (the firmware's modules need its `micropython`)
from pocket52.cassino import rules
from pocket52.seeds import LAST_SEED
from pocket52.tools import cassino_games, interpreter
from pocket52.tools.errors import UserError

_OPTIONS = {"no_sweeps": rules.NO_SWEEPS, "royal": rules.ROYAL, "counting_out": rules.COUNTING_OUT}


def match(first: str, second: str, numbers: range, options: int = 0) -> int:
    """The games that `first` wins, when each numbered game is played once from each seat."""
    order = {
        "players": [(name, _source(name)) for name in (first, second)],
        "numbers": list(numbers),
        "options": options,
    }
    try:
        printed = interpreter.run(
            Path(cassino_games.__file__), stdin=json.dumps(order), heap="2M", timeout=None
        )
    except RuntimeError as error:
        places = re.findall(r'File "(.*)", line (\d+)', str(error))
        theirs = [f"{name}, line {line}: " for name, line in places if name in (first, second)]
        raise UserError("".join(theirs[-1:]) + str(error).strip().splitlines()[-1]) from error
    chatter, found, wins = printed.rpartition("\n" + cassino_games.RESULT)
    if not found:
        raise UserError("an opponent ended the program before the match was over")
    sys.stderr.write(chatter)
    return int(wins)


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for the share of games won."""
    z = NormalDist().inv_cdf(0.975)
    middle = (wins + z * z / 2) / (games + z * z)
    half = z * (wins * (games - wins) / games + z * z / 4) ** 0.5 / (games + z * z)
    return max(middle - half, 0), min(middle + half, 1)


def _source(name: str) -> str | None:
    if name in cassino_games.BUILT_IN:
        return None
    if not Path(name).is_file():
        raise UserError(
            f"{name!r} is neither a file nor one of {', '.join(cassino_games.BUILT_IN)}"
        )
    try:
        with tokenize.open(name) as file:
            return file.read()
    except (OSError, SyntaxError, UnicodeError) as error:
        raise UserError(f"cannot read {name} as Python source: {error}") from error


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m pocket52.tools.cassino_match", description=__doc__)
    for player in ("first", "second"):
        parser.add_argument(player, help=f"a Python file, or {', '.join(cassino_games.BUILT_IN)}")
    parser.add_argument("--games", type=int, default=100, help="an even number; default: 100")
    parser.add_argument("--deal", type=int, default=1, help="the first game's number; default: 1")
    for option in _OPTIONS:
        parser.add_argument("--" + option.replace("_", "-"), action="store_true")
    args = parser.parse_args(argv)
    numbers = range(args.deal, args.deal + args.games // 2)
    try:
        if args.games % 2 or not 2 <= args.games <= 100_000:
            raise UserError("--games must be even, from 2 to 100000: each deal is played both ways")
        if numbers[0] < 1 or numbers[-1] > LAST_SEED:
            raise UserError(f"games are numbered from 1 to {LAST_SEED}")
        options = sum(bit for option, bit in _OPTIONS.items() if getattr(args, option))
        wins = match(args.first, args.second, numbers, options)
    except UserError as error:
        print(f"cassino_match: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    low, high = interval(wins, args.games)
    print(
        f"{args.first} won {wins} of {args.games} games against {args.second}: "
        f"{wins / args.games:.3f} (95% interval {low:.3f} to {high:.3f})"
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
