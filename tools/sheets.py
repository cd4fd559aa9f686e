"""Contact sheets of every solitaire on every board: `python -m pocket52.tools.sheets`."""

import random
import sys
from pathlib import Path

from PIL import Image, ImageDraw

from pocket52.host_sim import loader
from pocket52.host_sim.device import Device
from pocket52.solitaire import catalog

_ACROSS, _DOWN = 5, 4
_CELL = (330, 276)
_MID_GAME_MOVES = 45


def play_on(device: Device, count: int, seed: int = 1) -> None:
    """Make up to `count` seeded moves, preferring those that build, and never the winning one."""
    table = device.app.screen
    game = table.game
    chance = random.Random(seed)
    for _ in range(count):
        legal = game.legal()
        if not legal or game.can_finish():
            break
        building = [move for move in legal if move == 1 or game.size(move & 255)]
        game.play(chance.choice(building or legal))
    table.rewound()
    device.app.draw()


def _pictures(board: str, slug: str) -> tuple[Image.Image, Image.Image]:
    with Device(board, game=slug, deal=1) as device:
        dealt = device.image()
        play_on(device, _MID_GAME_MOVES)
        return dealt, device.image()


def write_sheets(board: str, slugs: list[str], folder: Path) -> None:
    for first in range(0, len(slugs), _ACROSS * _DOWN):
        size = (_ACROSS * _CELL[0], _DOWN * _CELL[1])
        sheets = {stage: Image.new("RGB", size, "#303038") for stage in ("deal", "play")}
        for place, slug in enumerate(slugs[first : first + _ACROSS * _DOWN]):
            x, y = place % _ACROSS * _CELL[0] + 5, place // _ACROSS * _CELL[1]
            for sheet, picture in zip(sheets.values(), _pictures(board, slug)):
                zoom = 320 // picture.width
                size = (picture.width * zoom, picture.height * zoom)
                sheet.paste(picture.resize(size, Image.Resampling.NEAREST), (x, y + 16))
                ImageDraw.Draw(sheet).text((x, y + 3), slug)
        for stage, sheet in sheets.items():
            sheet.save(folder / f"{board}-{stage}-{first // (_ACROSS * _DOWN) + 1}.png")


if __name__ == "__main__":
    target = Path("build/sheets")
    target.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[1:] or loader.boards():
        write_sheets(name, catalog.slugs(), target)
    print(f"The sheets are in {target}")
