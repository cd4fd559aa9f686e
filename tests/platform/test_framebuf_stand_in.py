"""The same calls go to our `framebuf` and to MicroPython's, and must leave the same bytes."""

import contextlib
import io
import json
import random

from pocket52.host_sim import framebuf
from pocket52.tools import interpreter

PROGRAM = """
from array import array
from binascii import crc32

for items, width, height, format, calls in CASES:
    buffer = array("H", range(items))
    try:
        frame = framebuf.FrameBuffer(buffer, width, height, format)
    except ValueError:
        print("refused")
        continue
    for call in calls:
        (frame.fill if len(call) == 1 else frame.fill_rect)(*call)
        print(crc32(buffer))
"""


def test_it_matches_the_real_one():
    chance = random.Random(565)

    def call():
        colour = chance.choice((chance.randrange(1 << 16), chance.randrange(-(1 << 20), 1 << 20)))
        rectangle = [chance.randint(-6, 30) for _ in range(4)]
        return (colour,) if chance.random() < 0.05 else (*rectangle, colour)

    cases = [(16, 4, 4, 99, [])]
    for _ in range(200):
        width, height = chance.randint(0, 24), chance.randint(0, 24)
        items = max(width * height + chance.choice((-1, 0, 0, 0, 7)), 0)
        cases.append((items, width, height, framebuf.RGB565, [call() for _ in range(25)]))
    ours = io.StringIO()
    with contextlib.redirect_stdout(ours):
        exec(PROGRAM, {"framebuf": framebuf, "CASES": cases})
    real = interpreter.run(
        "import framebuf, json, sys\nCASES = json.load(sys.stdin)" + PROGRAM,
        stdin=json.dumps(cases),
    )
    assert real == ours.getvalue()
    assert "refused" in real and len(set(real.split())) > 500
