import contextlib

import pytest
from virtual_board import VirtualBoard

from pocket52.tools import cli, flash, rescue


@pytest.fixture(autouse=True)
def rescue_folder(tmp_path, monkeypatch):
    """Keeps the installer out of the real user's folders, and from waiting on a game that runs."""
    monkeypatch.setattr(rescue, "folder", lambda: tmp_path / "rescue")
    monkeypatch.setattr(flash, "START_SECONDS", 0.0)
    return tmp_path / "rescue"


@pytest.fixture
def plug_in(tmp_path):
    """Makes virtual boards, each switched on and formatted, and switches them off afterwards."""
    with contextlib.ExitStack() as boards:

        def plug_in(name="pygamer", /, **identity):
            folder = tmp_path / f"board{len(list(tmp_path.glob('board*')))}"
            board = boards.enter_context(VirtualBoard(folder, name, **identity))
            board.wait_for(b">>> ")
            return board

        yield plug_in


@pytest.fixture
def command(capsys):
    """Runs `pocket52`. Returns what it printed, or its one line of complaint if it `fails`."""

    def command(*arguments, fails=False):
        status = cli.main([str(argument) for argument in arguments])
        printed, complaint = capsys.readouterr()
        assert bool(status) == fails, printed + complaint
        assert complaint.count("\n") == fails
        return complaint if fails else printed

    return command
