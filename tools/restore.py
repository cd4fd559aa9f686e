"""`pocket52 restore`: replaces the saves of a board, or of the simulator, with a backup's."""

import argparse

from pocket52.host_sim import data_folder
from pocket52.tools import backup_file, board_saves
from pocket52.tools.connection import connect


def run(args: argparse.Namespace) -> None:
    files = backup_file.read(args.file)
    if args.data:
        data_folder.write_saves(args.data, files)
    else:
        with connect(args.port) as board:
            board_saves.write(board, files)
    print(f"Restored {args.file}: {backup_file.describe(files)}")
