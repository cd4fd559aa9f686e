"""Where the source files are, in a checkout and in an installed package alike."""

from importlib import import_module
from pathlib import Path

_GRAFTED = ("boards", "native")


def folder(package: str) -> Path:
    return Path(next(iter(import_module(package).__path__)))


def main_script() -> Path:
    """The board's main.py."""
    return folder("pocket52.firmware") / "main.py"


def package_files(package: str) -> dict[str, Path]:
    """A package's source files, by their import path: `pocket52/native/shuffle.py`."""
    root = folder(package)
    prefix = package.replace(".", "/")
    return {f"{prefix}/{p.relative_to(root).as_posix()}": p for p in sorted(root.rglob("*.py"))}


def firmware_files() -> dict[str, Path]:
    """Every module that goes onto a board, by its import path."""
    files = package_files("pocket52")
    for name in _GRAFTED:
        files |= package_files(f"pocket52.{name}")
    host_only = ("pocket52/host_sim/", "pocket52/tools/", "pocket52/firmware/")
    return {name: path for name, path in files.items() if not name.startswith(host_only)}
