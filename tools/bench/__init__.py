"""Measurements: one module for each name that `make bench ONLY=name` takes.

A benchmark is a module here with `measure()`, which returns its figures by name. It is given
`port` if it has that parameter. It may list `BUDGETS`, as `{"figure": ("<=", limit)}`.
"""

import argparse
import inspect
import json
import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from pocket52.tools.errors import UserError

REPORT = Path("build/bench.json")

Figures = dict[str, float]
Budgets = dict[str, tuple[str, float]]


def names() -> list[str]:
    """Found by their source, since some modules here run only on MicroPython."""
    return [
        module.name
        for module in pkgutil.iter_modules(__path__)
        if not module.ispkg
        and "\ndef measure(" in Path(__path__[0], f"{module.name}.py").read_text("utf-8")
    ]


def run(args: argparse.Namespace) -> int:
    known = names()
    if args.only and args.only not in known:
        raise UserError(f"no benchmark is called {args.only!r}; choose from {', '.join(known)}")
    report = _earlier_figures() if args.only or args.port else {}
    status = 0
    for name in [args.only] if args.only else known:
        try:
            module = _load(name)
            if args.port and not _takes_port(module):
                if args.only:
                    raise UserError(f"{name} is measured on the host only; leave out the port")
                continue
            figures = module.measure(port=args.port) if _takes_port(module) else module.measure()
        except UserError as error:
            # One missing tool should not cost the other benchmarks' figures.
            print(f"pocket52: {error}", file=sys.stderr)
            status = 1
            continue
        print(table(figures, getattr(module, "BUDGETS", {})), flush=True)
        # Saved after each benchmark, so that stopping a long run keeps what it has measured.
        report |= figures
        REPORT.parent.mkdir(exist_ok=True)
        REPORT.write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")
    return status


def table(figures: Figures, budgets: Budgets) -> str:
    width = max(map(len, figures), default=0)
    lines = []
    for name, value in figures.items():
        line = f"{name:<{width}}  {_number(value):>13}"
        if name in budgets:
            relation, limit = budgets[name]
            met = value <= limit if relation == "<=" else value >= limit
            line += f"  {'ok' if met else 'MISSED':<6}  {relation} {_number(limit)}"
        lines.append(line)
    return "\n".join(lines)


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def _load(name: str) -> ModuleType:
    try:
        return import_module(f"{__name__}.{name}")
    except ModuleNotFoundError as error:
        raise UserError(
            f"the {name} benchmark needs {error.name}; install the package's `dev` extra"
        ) from error


def _takes_port(module: ModuleType) -> bool:
    return "port" in inspect.signature(module.measure).parameters


def _earlier_figures() -> Figures:
    try:
        figures = json.loads(REPORT.read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return figures if isinstance(figures, dict) else {}
