"""Garbage in the middle of a press scatters what the press leaves, and so breaks up the heap."""

from pocket52.host_sim.runtime import interpreter

FINDING = """
import gc
from pocket52.solitaire import catalog

slugs = catalog.slugs()
gc.collect()
gc.disable()
before = gc.mem_alloc()
for slug in slugs:
    catalog.number(slug)
print((gc.mem_alloc() - before) // len(slugs))
"""


def test_finding_a_game_leaves_little_since_the_picker_finds_about_forty():
    assert int(interpreter.run(FINDING)) <= 160
