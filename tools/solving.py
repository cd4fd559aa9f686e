"""Runs the firmware's solver on the host, for `solve`, the deal lists and the benchmark."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pocket52.host_sim  # noqa: F401  (the firmware's modules need its `micropython`)
from pocket52.tools import interpreter, solver_jobs


def solve_all(
    slug: str, deals: Iterable[int], positions: int, host_memory: bool = False
) -> list[dict[str, Any]]:
    """`solver_jobs.solve` for each deal, under real MicroPython."""
    jobs = "".join(json.dumps([slug, deal, positions, host_memory]) + "\n" for deal in deals)
    heap = f"{16 + host_memory * min(positions // 12_000, 100)}M"
    printed = interpreter.run(Path(solver_jobs.__file__), stdin=jobs, heap=heap, timeout=None)
    return [json.loads(line) for line in printed.splitlines()]
