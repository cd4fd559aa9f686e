"""The file that `backup` writes and `restore` reads. docs/internals/saves.md has the format."""

import re
import struct
import zlib
from pathlib import Path
from typing import Any, cast

from pocket52 import games, loading
from pocket52.solitaire import saved_game, shelf, stats
from pocket52.solitaire.session import Session
from pocket52.storage import envelope
from pocket52.storage.settings import Settings
from pocket52.tools.common.errors import UserError
from pocket52.tools.common.files import replace, supersede
from pocket52.tools.common.records import unwrap

MAGIC = b"Pocket52 backup\n"
VERSION = 1
MOST_BYTES = 256 * 1024
_MOST_RECORDS = 256
_MOST_NAMED = 3  # of the solitaires, in a description
_ENTRY = struct.Struct("<16sI")
_CHECKSUM = struct.Struct("<I")
_NAME = re.compile(r"[a-z0-9]{1,16}")

Files = dict[str, bytes]


def pack(files: Files) -> bytes:
    body = MAGIC + bytes([VERSION])
    for name, data in sorted(files.items()):
        body += _ENTRY.pack(name.encode(), len(data)) + data
    return body + _CHECKSUM.pack(zlib.crc32(body))


def unpack(data: bytes) -> Files:
    """Raises ValueError, completing the sentence "This file ...", unless all of it is valid."""
    if not data.startswith(MAGIC):
        raise ValueError("is not a Pocket52 backup")
    if len(data) > MOST_BYTES:
        raise ValueError(f"is larger than any backup ({MOST_BYTES // 1024} KiB)")
    body, start = data[: -_CHECKSUM.size], len(MAGIC) + 1
    if len(body) < start or data[len(body) :] != _CHECKSUM.pack(zlib.crc32(body)):
        raise ValueError("is damaged or cut short: its checksum is wrong")
    if body[len(MAGIC)] != VERSION:
        raise ValueError("is from a newer Pocket52; update this one first")
    files: Files = {}
    while start < len(body):
        if start + _ENTRY.size > len(body) or len(files) == _MOST_RECORDS:
            raise ValueError("is damaged: its list of saves makes no sense")
        padded, size = _ENTRY.unpack_from(body, start)
        name = padded.rstrip(b"\0").decode("latin-1")
        start += _ENTRY.size + size
        if start > len(body) or name in files:
            raise ValueError("is damaged: its list of saves makes no sense")
        files[name] = body[start - size : start]
    if faults := _faults(files):
        name, fault = next(iter(faults.items()))
        raise ValueError(f"cannot be restored: its save {name!a} {fault}")
    return files


def is_backup(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC


def read(path: Path) -> Files:
    try:
        with path.open("rb") as file:
            return unpack(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise UserError(f"{path} {error}") from None


def write(path: Path, files: Files, keep: bool = True) -> Path | None:
    """Replace `path` in one step. Returns where what it held has been kept, if that differs."""
    data = pack(files)
    try:
        unpack(data)
    except ValueError as error:
        raise UserError(f"no backup was written, because it {error}") from None
    if keep:
        return supersede(path, data)
    replace(path, data)
    return None


def valid_part(files: Files) -> tuple[Files, list[str]]:
    """The files that can go into a backup, and a sentence for each that cannot."""
    files = {name: data for name, data in files.items() if data}
    faults = _faults(files)
    left_out = set(faults)
    for saved in _slots({}):
        if saved.name in faults:
            left_out.update(filter(saved.is_part, files))
    return (
        {name: data for name, data in files.items() if name not in left_out},
        [f"The save {name!a} {fault}, and was left out." for name, fault in faults.items()],
    )


def describe(files: Files) -> str:
    """What valid files hold, in one line."""
    parts = []
    for saved in solitaires(files):
        try:
            if game := saved.load():
                parts.append(f"{game.variant.name} deal {game.deal_number} at move {game.depth}")
        except saved_game.NotInstalled as slug:
            parts.append(f"a game of {str(slug)!a}")
    if len(parts) > _MOST_NAMED:
        parts[1:] = [f"{len(parts) - 1} more solitaires"]
    if "settings" in files:
        parts.append("settings")
    if any(map(_is_stats, files)):
        parts.append("statistics")
    owners = [games.owner(name) for name in files if name != "settings"]
    parts += [entry.title for entry in games.GAMES if entry.session and entry in owners]
    if None in owners:
        parts.append("other saves")
    return ", ".join(parts) or "no saves"


def solitaires(files: Files) -> list[saved_game.SavedGame]:
    """Those in valid files, the latest first. They are yet to be loaded."""
    contents = _unwrapped(files)
    lines = shelf.load(contents.get(shelf.NAME), _reader(contents))
    return [saved_game.SavedGame(_reader(contents), shelf.slot(line)) for line in lines]


def solitaire_session(files: Files) -> Session:
    """The solitaires' own, from valid files."""
    return Session(cast(Any, _Records(_unwrapped(files))))


def is_of_a_solitaire(name: str) -> bool:
    """Whether this record holds a solitaire under way, or a part of one."""
    return any(name == saved.name or saved.is_part(name) for saved in _slots({}))


def session(entry: games.Entry, files: Files) -> Any:
    """Another game's `Session`, from valid files."""
    return loading.load(entry.session).Session(_Records(_unwrapped(files)))


def _unwrapped(files: Files) -> Files:
    return {name: unwrap(name, data) for name, data in files.items()}


def _faults(files: Files) -> dict[str, str]:
    """What is wrong with each file that the firmware would set aside."""
    faults, contents = {}, {}
    for name, data in files.items():
        if not _NAME.fullmatch(name) or name == envelope.JOURNAL:
            faults[name] = "is not one of ours"
            continue
        try:
            in_pieces = _is_stats(name) or is_of_a_solitaire(name)
            if len(data) > (envelope.MOST_BYTES if in_pieces else envelope.MOST_AT_ONCE):
                raise ValueError
            contents[name] = unwrap(name, data)
            if name == "settings":
                Settings(lambda: None, contents[name])
            elif _is_stats(name):
                stats.Bucket("", name).load([contents[name]])
        except envelope.Newer:
            faults[name] = "is from a newer Pocket52"
        except ValueError:
            faults[name] = "is damaged"
    for saved in _slots(contents):
        try:
            saved.load()
        except saved_game.NotInstalled:
            pass  # One of the owner's own games, which only a firmware that has it can check.
        except ValueError:
            faults[saved.name] = "is not a legal game"
    records = _Records(contents)
    for entry in games.GAMES:
        if entry.session:
            loading.load(entry.session).Session(records)
    return faults | dict.fromkeys(records.rejected, "is not a legal game")


class _Records:
    """As much of `Saves` as a game's session needs to load."""

    def __init__(self, contents: Files) -> None:
        self.get = contents.get
        self.read = _reader(contents)
        self.can_save = True
        self.rejected: list[str] = []
        self.reject = self.rejected.append


def _reader(contents: Files) -> "saved_game.Read":
    return lambda name, start, stop: contents[name][start:stop] if name in contents else None


def _slots(contents: Files) -> list[saved_game.SavedGame]:
    return [saved_game.SavedGame(_reader(contents), letter.strip()) for letter in shelf.SLOTS]


def _is_stats(name: str) -> bool:
    return name.startswith(stats.NAME)
