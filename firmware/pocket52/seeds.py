"""Fresh starting values for the shuffle, which are also deal numbers."""

import os

LAST_SEED = 2147483646


def new_seed() -> int:
    return int.from_bytes(os.urandom(4), "little") % LAST_SEED + 1
