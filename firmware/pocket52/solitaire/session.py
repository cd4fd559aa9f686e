"""The solitaire on the table, those that wait, and the player's results, as they are saved."""

from binascii import crc32

from micropython import const

from pocket52 import Missing, games
from pocket52.solitaire import shelf, stats
from pocket52.solitaire.room import Room
from pocket52.solitaire.saved_game import NotInstalled, SavedGame

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from pocket52.solitaire.game import Game
    from pocket52.solitaire.stats import Stats
    from pocket52.solitaire.variant import Variant
    from pocket52.storage.envelope import Records
    from pocket52.storage.saves import Saves

_RECENT = const(6)
_HELP = const("gamehelp")
_HELP_BYTES = const(6 * 16)  # a CRC of game and deal, then its hints, for the last 16 with any
# A win counts as unaided with this many hints, or with one in _MOVES_A_HINT moves if that is more.
_FREE_HINTS = const(3)
_MOVES_A_HINT = const(8)
_MOVES_A_BLOCK = const(128)  # Without flash, games wait in the heap, which has less room.
WHOLE_WIN = const(0xFFFF)  # Being shown a win counts as this many hints.


class Session:
    """`absent` is the slug of a saved game that cannot be opened, and `saved.why` tells the player.

    Its records are left alone. `result` is the statistics before and after this game was counted.
    """

    def __init__(self, saves: "Saves") -> None:
        self._saves = saves
        self.room = Room()
        self._help = saves.get(_HELP) or b""
        lines = shelf.load(saves.get(shelf.NAME), saves.read) or [shelf.entry("", 0, "-")]
        self._turned_to = ""
        self._open(lines)

    def _open(self, lines: "list[bytes]") -> None:
        """Put the first of these games on the table."""
        self._list = b"\n".join(lines)
        saves = self._saves
        self.saved = SavedGame(saves.read, shelf.slot(lines[0]), self.room, self._save_now)
        self._changed = False
        self.laid_out: tuple[Any, ...] = ()  # what the table keeps from one deal to the next
        self.absent = ""
        self.result: tuple[Stats, Stats] | None = None
        try:
            self.saved.load()
        except NotInstalled as error:
            self.absent = str(error)
        except ValueError as error:
            self._set_aside(self.saved)
            saves.announce("The saved game", error)
        # A win is only ever written together with its statistics.
        self._counted = bool(self.game and self.game.won)

    def _set_aside(self, saved: SavedGame) -> None:
        self._saves.set_aside(saved.name, saved.is_part)

    @property
    def game(self) -> "Game | None":
        return self.saved.game

    def _waiting(self) -> "list[bytes]":
        """The shelf's lines. The game on the table has one if it is begun and not yet won."""
        lines, game = self._list.split(b"\n"), self.game
        if game and game.log.end and not game.won:
            first, end = game.log.first, game.log.end
            blocks = len(self.saved.logs(first, end)) + bool(first)
            if not self._saves.can_save:
                blocks = (end - first) // _MOVES_A_BLOCK
            lines[0] = shelf.entry(self.saved.slot, blocks, game.variant.slug)
        elif not self.absent:
            del lines[0]
        return lines

    def waiting(self) -> "list[str]":
        """The slugs of the games under way, the latest first."""
        return [line[2:].decode() for line in self._waiting()]

    def crowded_out(self, slug: str) -> "list[str]":
        """The slugs of those that would make way, if the player turned to this game."""
        return [line[2:].decode() for line in shelf.crowded_out(self._others(slug))]

    def _others(self, slug: str) -> "list[bytes]":
        wanted = slug.encode()
        return [line for line in self._waiting() if line[2:] != wanted]

    def turn_to(self, slug: str) -> None:
        """Leave the game on the table waiting, and open this one. `game` is None if it is new."""
        if slug == (self.game.variant.slug if self.game else self.absent or self._turned_to):
            return
        saves = self._saves
        records: Records = {}
        self.changed()
        self.stage(records, False)
        for name in records:
            saves.put(name, records[name])
        others = self._others(slug)
        mine = [line for line in self._waiting() if line not in others][:1]
        del others[len(others) - len(shelf.crowded_out(others)) :]
        used = [line[0] for line in mine + others]
        for line in self._list.split(b"\n"):
            if line[0] not in used:
                self._clear(SavedGame(saves.read, shelf.slot(line)))
        free = [letter for letter in shelf.SLOTS if ord(letter) not in used]
        self._open((mine or [shelf.entry(free[0], 0, slug)]) + others)
        self._turned_to = slug
        saves.put(shelf.NAME, self._list)

    def _clear(self, saved: SavedGame) -> None:
        try:
            for name in saved.records():
                self._saves.put(name, None)
        except ValueError:
            self._set_aside(saved)

    def give_up(self) -> None:
        """Count the game on the table as lost, if it was under way. A `start` must follow."""
        game = self.game
        if game and game.depth and not (self._counted or game.dead()):
            self._count(game)
        self._counted = True  # The next game may take its room before then.

    def start(self, game: "Game") -> None:
        """Take up a new deal. If the same game was under way, that is lost."""
        self.turn_to(game.variant.slug)
        saves = self._saves
        if self.absent:
            self.absent = ""
            self._set_aside(self.saved)
        if self.game is not game:
            self.give_up()
            self.saved.start(game)
            self._counted = False
            self.result = None
        settings, slug = saves.settings, game.variant.slug
        recent = [slug] + [each for each in settings.recent if each != slug]
        settings.remember(games.SOLITAIRE.key, recent[:_RECENT])
        self.changed()

    def changed(self) -> None:
        game = self.game
        if game:
            if game.won:
                self._count(game)
            self._changed = True
            self._saves.touch()

    def helped(self, game: "Game", more: int = 0) -> int:
        """Add `more` to the hints that this deal has had in all tries at it, and return them."""
        key = crc32(game.variant.statistics.encode(), game.deal_number).to_bytes(4, "little")
        before, _, after = self._help.partition(key)
        hints = min(int.from_bytes(after[:2], "little") + more, WHOLE_WIN)
        if more:
            self._help = (key + hints.to_bytes(2, "little") + before + after[2:])[:_HELP_BYTES]
            self._saves.put(_HELP, self._help)
        return hints

    def stats(self, variant: "Variant") -> "Stats":
        return stats.bucket(self._saves, variant.statistics).stats

    def reset_stats(self, variant: "Variant") -> None:
        bucket = stats.bucket(self._saves, variant.statistics)
        self._saves.put(bucket.name, bucket.others or None)

    def stage(self, pending: "Records", may_write: bool) -> None:
        """Add the game to the records that are about to be saved, if it has changed."""
        saved, game = self.saved, self.game
        if not (game and self._changed):
            return
        try:
            # The logs on flash belong to the game on flash, until a later one has got there.
            if may_write and saved.name not in pending:
                saved.write_logs(game, self._saves.write)
                if game.depth >= game.log.recent:
                    game.log.trim()
            saved.stage(game, pending)
        except Missing:
            # One unreadable log must not keep the game from being saved.
            game.forget_old_moves()
            saved.stage(game, pending)
        self._changed = False

    def _save_now(self) -> None:
        self.changed()
        self._saves.flush()

    def _count(self, game: "Game") -> None:
        if not self._counted:
            bucket = stats.bucket(self._saves, game.variant.statistics)
            self.result = stats.Stats(bucket.stats.pack()), bucket.stats
            unaided = self.helped(game) <= max(_FREE_HINTS, game.depth // _MOVES_A_HINT)
            if not game.won:
                bucket.stats.lose(game.percent() * unaided)  # The best percent is a record too.
            elif unaided:
                bucket.stats.win(game.depth, game.seconds)
            else:
                bucket.stats.helped += 1
            self._saves.put(bucket.name, bucket.encode())
            self._counted = True


def of(saves: "Saves") -> Session:
    """The one session, which lasts until the solitaires are closed."""
    if not saves.session:
        saves.session = Session(saves)
    session: Session = saves.session
    return session
