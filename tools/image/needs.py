"""Which of the firmware's modules a board needs, and how badly. It follows from their imports."""

from collections.abc import Mapping
from enum import IntEnum
from pathlib import Path

from pocket52.solitaire import catalog
from pocket52.tools.compiler import sources
from pocket52.tools.compiler.modules import for_board
from pocket52.tools.image import imports, targets
from pocket52.tools.image.targets import Target

PACKAGE = "pocket52/"


class Need(IntEnum):
    ALWAYS = 0  # loaded nearly all the time that the device is on
    PLAY = 1  # the rest of what the solitaires cannot do without
    ADVICE = 2  # hints and the solver
    SELDOM = 3  # all else, and so any new game


# Where each need starts, as the beginnings of paths. Whatever these import, or name in order to
# load it, shares their need, unless it is itself listed under a lesser one.
_ROOTS = {
    Need.ALWAYS: (
        "app.py",
        "storage/region.py",
        "storage/root.py",
        "solitaire/screens/entry.py",
        "boards/",
        "drivers/",
        "gfx/",
    ),
    Need.PLAY: (
        "keys.py",
        "launcher.py",
        "solitaire/screens/picker.py",
        "solitaire/_index",
        "solitaire/_rules",
    ),
    Need.ADVICE: (
        "solitaire/screens/can_win.py",
        "solitaire/screens/guide.py",
        "solitaire/screens/hinting.py",
        "solitaire/hint.py",
        "solitaire/solver.py",
    ),
    Need.SELDOM: (
        "ui/controls.py",
        "ui/explanations.py",
        "ui/selftest.py",
        "solitaire/screens/celebration.py",
        "solitaire/screens/first_deal.py",
        "solitaire/screens/preview.py",
        "solitaire/screens/rules_page.py",
        "solitaire/screens/statistics.py",
        catalog.PREVIEWS,
        catalog.PAGES,
        catalog.WON_DEALS,
        "solitaire/winnable.py",
    ),
}
# It names every game, but a game is loaded only when the player opens it.
_REGISTRY = PACKAGE + "games.py"


def files_for(target: Target) -> dict[str, Path]:
    """The firmware's files, less those that only other boards use."""
    unused = {f"boards/{each.board_file}.py" for each in targets.by_name().values()}
    unused |= targets.BOARD_DRIVERS
    unused -= {f"boards/{target.board_file}.py", *target.drivers}
    files = for_board(sources.firmware_files())
    return {name: path for name, path in files.items() if name.removeprefix(PACKAGE) not in unused}


def of(files: Mapping[str, Path]) -> dict[str, Need]:
    """Each file's need."""
    roots = {
        name: need
        for need, starts in _ROOTS.items()
        for name in files
        if name.removeprefix(PACKAGE).startswith(starts)
    }

    def rooted(need: Need) -> list[Path]:
        return [files[name] for name in roots if roots[name] == need]

    always = imports.loaded_with([sources.main_script(), *rooted(Need.ALWAYS)], files)
    needs = dict.fromkeys(always, Need.ALWAYS)
    for need in (Need.PLAY, Need.ADVICE):
        waiting = [files[name] for name in needs] + rooted(need)
        reached: set[str] = set()
        while new := imports.loaded_with(waiting, files) - reached:
            reached |= new
            later = imports.loaded_later([files[name] for name in new - {_REGISTRY}], files)
            waiting = [files[name] for name in later if roots.get(name, need) <= need]
        needs = dict.fromkeys(reached, need) | needs
    return dict.fromkeys(files, Need.SELDOM) | needs
