"""What the player keeps: the game, the statistics and the settings. It saves itself."""

import gc
from binascii import crc32
from time import ticks_add, ticks_diff, ticks_ms

from micropython import const

from pocket52 import record, saved_game
from pocket52.settings import Settings
from pocket52.solitaire import catalog, stats
from pocket52.store import BLANK, FOREIGN, READY, Store

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from pocket52.solitaire.game import Game

_DELAY_MS = const(800)
_RETRY_MS = const(60_000)
_RECENT = const(6)
_SETTINGS = "settings"
_CANNOT_SAVE = "Cannot save: the flash memory is missing, full or faulty. You can still play."


class Saves:
    """Changes gather in memory, and `tick` writes them as one. Flash faults never raise."""

    def __init__(self, board: "Any") -> None:
        self.notices: list[str] = []
        self._pending: dict[str, bytes | None] = {}
        self._dirty = self._game_changed = self._resumed = self._counted = False
        self._due = ticks_ms()
        self._game: Game | None = None
        self._saved_game = saved_game.SavedGame()
        self._store = Store(board.FLASH)
        self.needs_consent = self._store.state == FOREIGN
        self.can_save = self._usable = self._store.state == READY
        if self._store.state == BLANK:
            self.erase_and_use()
        elif not (self.can_save or self.needs_consent):
            self.notices.append(_CANNOT_SAVE)
        try:
            self.settings = Settings(self._settings_changed, self._read(_SETTINGS))
        except ValueError as error:
            self._set_aside("The settings file", error, [_SETTINGS])
            self.settings = Settings(self._settings_changed)

    def erase_and_use(self) -> None:
        self.needs_consent = False
        try:
            self._store.format()
            self.can_save = self._usable = True
            self._touch()
        except OSError:
            self.notices.append(_CANNOT_SAVE)

    @property
    def recent(self) -> "list[str]":
        known = catalog.slugs()
        return [slug for slug in self.settings.recent if slug in known]

    @property
    def last(self) -> str:
        return self.settings.last

    @last.setter
    def last(self, kind: str) -> None:
        if kind != self.settings.last:
            self.settings.last = kind
            self._settings_changed()

    @property
    def game(self) -> "Game | None":
        if not self._resumed:
            try:
                self._game = self._saved_game.load(self._read)
            except ValueError as error:
                self._set_aside("The saved game", error, None)
            self._resumed = True
            # A win is only ever written together with its statistics.
            self._counted = bool(self._game and self._game.won)
        return self._game

    def start(self, game: "Game") -> None:
        previous = self.game
        if previous is not game:
            if previous and previous.depth:
                self._count(previous)
            self._game = game
            self._counted = False
            game.log.saved = 0
        self.last = "solitaire"
        slug, recent = game.variant.slug, self.settings.recent
        if recent[:1] != [slug]:
            self.settings.recent = [slug] + [s for s in recent if s != slug][: _RECENT - 1]
            self._settings_changed()
        self.changed()

    def changed(self) -> None:
        game = self._game
        if game:
            if game.won:
                self._count(game)
            self._game_changed = True
            self._touch()

    def stats(self, variant: "Any") -> stats.Stats:
        return stats.find(self._table(variant.record), variant.record)

    def reset_stats(self, variant: "Any") -> None:
        self._keep_stats(variant.record, stats.Stats())

    def get(self, name: str) -> "bytes | None":
        try:
            return self._read(name)
        except ValueError as error:
            self._set_aside("A Cassino save", error, [name])
            return None

    def put(self, name: str, contents: "bytes | None") -> None:
        self._pending[name] = None if contents is None else bytes(contents)
        self._touch()

    def reject(self, name: str) -> None:
        """The caller could make no sense of what `get` gave."""
        self._pending.pop(name, None)
        self._set_aside("A Cassino save", None, [name])

    def tick(self) -> None:
        if self._dirty and ticks_diff(ticks_ms(), self._due) >= 0:
            self.flush()

    def flush(self) -> None:
        if not (self._dirty and self._usable):
            self._dirty = False
            return
        game = self._game if self._game_changed else None
        try:
            if game and game.won:
                self._count(game)
            if not self.can_save:
                self._store.tidy()
            self._store.commit(
                self._pending.items(), self._saved_game.changes(game) if game else ()
            )
        except MemoryError:
            gc.collect()
            self._recover(_DELAY_MS)
        except OSError:
            self._fail()
            self._recover(_RETRY_MS)
        except KeyboardInterrupt:
            self._recover(0)
            raise
        else:
            if game:
                self._saved_game.landed(game)
            self._pending.clear()
            self._dirty = self._game_changed = False
            self.can_save = True

    def _touch(self) -> None:
        # The first unsaved change starts the clock, so steady play cannot put the save off.
        if not self._dirty:
            self._dirty = True
            self._due = ticks_add(ticks_ms(), _DELAY_MS)

    def _settings_changed(self) -> None:
        self.put(_SETTINGS, self.settings.encode())

    def _count(self, game: "Game") -> None:
        if self._counted:
            return
        figures = self.stats(game.variant)
        if game.won:
            figures.win(game.depth, game.seconds)
        else:
            figures.lose(game.percent())
        self._keep_stats(game.variant.record, figures)
        self._counted = True

    def _keep_stats(self, slug: str, figures: "Any") -> None:
        self.put(_table_name(slug), stats.replace(self._table(slug), slug, figures) or None)

    def _table(self, slug: str) -> bytes:
        name = _table_name(slug)
        try:
            table = self._read(name) or b""
            stats.find(table, slug)
            return table
        except ValueError as error:
            self._set_aside("A statistics file", error, [name])
            return b""

    def _read(self, name: str) -> "bytes | None":
        if name in self._pending:
            return self._pending[name]
        try:
            return self._store.read(name) if self._usable else None
        except OSError:
            raise ValueError

    def _set_aside(self, what: str, error: "ValueError | None", names: "list[str] | None") -> None:
        fault = "is from a newer Pocket52" if isinstance(error, record.Newer) else "was damaged"
        self.notices.append(what + " " + fault + " and has been set aside.")
        try:
            if self._usable:
                # In reverse, `game` goes last: until it has, the next start would do this again.
                for name in names or sorted(self._store.names(), reverse=True):
                    if names or saved_game.owns(name):
                        self._store.set_aside(name)
        except OSError:
            # Saving now would overwrite it.
            self._usable = False
            self._fail()

    def _fail(self) -> None:
        if self.can_save:
            self.can_save = False
            self.notices.append(_CANNOT_SAVE)

    def _recover(self, wait_ms: int) -> None:
        """After an error, what littlefs holds in memory cannot be trusted, nor what we do."""
        self._due = ticks_add(ticks_ms(), wait_ms)
        if self._game:
            self._game.log.saved = 0
        try:
            self._store.mount()
        except (OSError, MemoryError):
            pass
        if self._store.state != READY:
            self._usable = False
            self._fail()


def _table_name(slug: str) -> str:
    """Statistics are spread over four records, so that a result rewrites only a quarter."""
    return "stats" + str(crc32(slug.encode()) & 3)
