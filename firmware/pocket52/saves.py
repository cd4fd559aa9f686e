"""What the player keeps: the game, the statistics and the settings. It saves itself."""

from time import ticks_add, ticks_diff, ticks_ms

from micropython import const

from pocket52.record import Newer
from pocket52.region import BLANK, FOREIGN, READY
from pocket52.settings import Settings
from pocket52.store import Store

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from pocket52.saved_game import SavedGame
    from pocket52.solitaire.game import Game
    from pocket52.solitaire.stats import Stats, Table

_DELAY_MS = const(800)
_RETRY_MS = const(30_000)
_RECENT = const(6)
_SETTINGS = "settings"
_CANNOT_SAVE = "Cannot save: the flash memory is missing, full or faulty. You can still play."


class Saves:
    """Changes gather in memory, and `tick` writes them as one. Flash faults never raise."""

    def __init__(self, board: "Any") -> None:
        self.notices: list[str] = []
        self._pending: dict[str, bytes | None] = {}
        self._dirty = self._game_changed = self._counted = False
        self._due = ticks_ms()
        self._game: Game | None = None
        self._saved_game: SavedGame | None = None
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
            self._set_aside("The settings file", error, _SETTINGS)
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
        """Slugs, newest first. Another release may have left some that we do not know."""
        return self.settings.recent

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
        if not self._saved_game:
            from pocket52.saved_game import GAME, SavedGame, is_part  # and with them the engine

            saved = SavedGame()
            try:
                self._game = saved.load(self._read)
            except ValueError as error:
                self._set_aside("The saved game", error, GAME, is_part)
            self._saved_game = saved
            # A win is only ever written together with its statistics.
            self._counted = bool(self._game and self._game.won)
        return self._game

    def release(self) -> bool:
        """Free the game's memory unless that would lose it. `game` will resume it."""
        self.flush()
        if self.can_save or not self._game:
            self._game = self._saved_game = None
        return not self._game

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

    def stats(self, variant: "Any") -> "Stats":
        return self._table(variant).stats

    def reset_stats(self, variant: "Any") -> None:
        table = self._table(variant)
        self.put(table.name, table.others or None)

    def get(self, name: str) -> "bytes | None":
        try:
            return self._read(name)
        except ValueError as error:
            self._set_aside("A Cassino save", error, name)
            return None

    def put(self, name: str, contents: "bytes | None") -> None:
        self._pending[name] = contents
        self._touch()

    def reject(self, name: str) -> None:
        """The caller could make no sense of what `get` gave."""
        self._set_aside("A Cassino save", None, name)

    def tick(self) -> None:
        if self._dirty and ticks_diff(ticks_ms(), self._due) >= 0:
            self.flush()

    def flush(self) -> None:
        if self._dirty and self._usable:
            try:
                if self._game and self._saved_game and self._game_changed:
                    self.changed()
                    self._saved_game.save(self._game, self._store, self._pending)
                else:
                    self._store.commit(self._pending)
            except (OSError, MemoryError):
                self._fail()
                self._remount()
                return
            except KeyboardInterrupt:
                self._remount()
                raise
            self._pending.clear()
            self._game_changed = False
            self.can_save = True
        self._dirty = False

    def _touch(self) -> None:
        # The first unsaved change starts the clock, so steady play cannot put the save off.
        if not self._dirty:
            self._dirty = True
            self._due = ticks_add(ticks_ms(), _DELAY_MS)

    def _settings_changed(self) -> None:
        self.put(_SETTINGS, self.settings.encode())

    def _count(self, game: "Game") -> None:
        if not self._counted:
            table = self._table(game.variant)
            table.count(game)
            self.put(table.name, table.encode())
            self._counted = True

    def _table(self, variant: "Any") -> "Table":
        from pocket52.solitaire.stats import Table

        table = Table(variant.record)
        try:
            table.decode(self._read(table.name) or b"")
        except ValueError as error:
            self._set_aside("A statistics file", error, table.name)
        return table

    def _read(self, name: str) -> "bytes | None":
        if name in self._pending:
            return self._pending[name]
        try:
            return self._store.read(name) if self._usable else None
        except OSError:
            raise ValueError

    def _set_aside(
        self, what: str, error: "ValueError | None", name: str, is_part: "Any" = None
    ) -> None:
        fault = " is from a newer Pocket52" if isinstance(error, Newer) else " was damaged"
        self.notices.append(what + fault + " and has been set aside.")
        try:
            if self._usable:
                # The logs go first: while `game` is there, the next start would do this again.
                for other in self._store.names() if is_part else ():
                    if is_part(other):
                        self._store.set_aside(other)
                self._store.set_aside(name)
        except OSError:
            # Saving now would overwrite it.
            self._usable = False
            self._fail()

    def _fail(self) -> None:
        if self.can_save:
            self.can_save = False
            self.notices.append(_CANNOT_SAVE)

    def _remount(self) -> None:
        """After an error, what littlefs holds in memory no longer matches the flash."""
        self._due = ticks_add(ticks_ms(), _RETRY_MS)
        try:
            self._store.mount()
        except (OSError, MemoryError):
            pass
        if self._store.state != READY:
            self._usable = False
            self._fail()
