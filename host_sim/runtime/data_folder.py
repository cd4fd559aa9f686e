"""The folder given as `--data`. It holds one flash image, of the board that last used it.

The image's size tells its kind: the saves region of a PyGamer or PyBadge, or the whole chip of a
board whose root filesystem is on it. Opening the folder as another kind carries the saves over.
"""

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import platformdirs
from filelock import BaseFileLock, FileLock, Timeout

from pocket52.host_sim.chips.nor import JEDEC_IDS, PAGE, SECTOR, Flash
from pocket52.host_sim.runtime.blocks import External, mount_root
from pocket52.host_sim.runtime.filesystem import FILE, VfsLfs2
from pocket52.storage import envelope, region
from pocket52.tools.common.files import keep_copy, replace
from pocket52.tools.common.records import unwrap
from pocket52.tools.compiler import sources

IMAGE = "flash.bin"
_SIZES = [region.SIZE] + [1 << jedec_id[2] for jedec_id in JEDEC_IDS.values()]
_ROOT_PAIR = 2 * SECTOR  # all that littlefs writes as it formats


class Foreign(OSError):
    def __init__(self, image: Path) -> None:
        super().__init__(f"{image} is not a flash image that Pocket52 can read; move it away")


class _InUse(OSError):
    pass


class _Cells:
    """The region's cells, without a bus in between."""

    def __init__(self, flash: Flash) -> None:
        self._flash = flash

    def read(self, address: int, buffer: bytearray | memoryview) -> None:
        buffer[:] = self._flash.read(address, len(buffer))

    def program(self, address: int, data: bytes | memoryview, while_writing: object = None) -> None:
        room = PAGE - address % PAGE
        self._flash.program(address, data[:room])
        if data[room:]:
            self.program(address + room, data[room:])

    def erase(self, address: int, while_writing: object = None) -> None:
        self._flash.erase(address // SECTOR)


def default() -> Path:
    """The window's, unless `--data` names another."""
    return platformdirs.user_data_path("pocket52") / "simulator"


def attach(data: str, flash: Flash, whole: bool) -> BaseFileLock:
    """Keep `flash` in the folder, until it is closed and the returned lock released."""
    size = flash.size if whole else region.SIZE
    image = Path(data) / IMAGE
    lock = _lock(image)
    try:
        if not image.exists():
            replace(image, b"\xff" * size)
        elif image.stat().st_size != size:
            _rebuild(image, _files(image), size)
        elif whole:
            _root(image)  # MicroPython would format what it cannot mount.
        flash.keep_in(image.open("r+b"))
    except BaseException:
        lock.release()
        raise
    return lock


def is_used(data: Path) -> bool:
    return (Path(data) / IMAGE).is_file()


def read_saves(data: Path) -> dict[str, bytes]:
    """The records, as the firmware would find them at its next start."""
    image = Path(data) / IMAGE
    if not is_used(data):
        raise OSError(f"{data} holds no simulated flash; `pocket52 play --data` makes it")
    with ExitStack() as stack:
        try:
            if os.access(data, os.W_OK):
                stack.enter_context(_locked(image))
        except _InUse:
            raise
        except OSError:
            pass  # Where no lock can be made, no simulator of ours can be writing.
        files = _files(image)
    try:
        journal = unwrap(envelope.JOURNAL, files.pop(envelope.JOURNAL, b"")).decode()
    except ValueError:
        journal = ""
    for step in journal.split():
        if step.startswith("-"):
            files.pop(step[1:], None)
        elif step + envelope.STAGED in files:
            files[step] = files[step + envelope.STAGED]
    return {name: contents for name, contents in files.items() if contents and "." not in name}


def write_saves(data: Path, files: dict[str, bytes]) -> None:
    """Replace all the records. Those that were set aside stay."""
    image = Path(data) / IMAGE
    with _locked(image):
        old = _files(image) if image.exists() else {}
        aside = {name: contents for name, contents in old.items() if ".bad" in name}
        _rebuild(image, aside | files, region.SIZE)


def empty_region() -> bytes:
    """The saves' region as `pocket52 flash` leaves it on a blank chip."""
    return _build({}, region.SIZE)


def _lock(image: Path) -> BaseFileLock:
    if image.parent.exists() and not image.parent.is_dir():
        raise OSError(f"{image.parent} is not a folder")
    image.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(image.with_suffix(".lock"), timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise _InUse(f"another simulator is using {image.parent}; give --data another") from None
    except PermissionError:
        raise OSError(f"{image.parent} is read-only: copy it, and use the copy") from None
    return lock


@contextmanager
def _locked(image: Path) -> Iterator[None]:
    lock = _lock(image)
    try:
        yield
    finally:
        lock.release()


def _rebuild(image: Path, files: dict[str, bytes], size: int) -> None:
    """Only the saves carry over, so the dump of a real chip with more on it is copied first."""
    if image.exists() and image.stat().st_size != region.SIZE and (root := _root(image)):
        if not all(_is_ours(root, name, kind) for name, kind, *_ in root.ilistdir("/")):
            keep_copy(image)
    replace(image, _build(files, size))


def _is_ours(root: VfsLfs2, name: str, kind: int) -> bool:
    if name == "main.py" and kind == FILE:
        with root.open(name, "rb") as file:
            return bool(file.read() == sources.main_script().read_bytes())
    return name == envelope.FOLDER[1:] or name.startswith("pocket52.")


def _flash(image: Path) -> Flash:
    size = image.stat().st_size
    if size not in _SIZES:
        raise Foreign(image)
    flash = Flash(size)
    flash.keep_in(io.BytesIO(image.read_bytes()))
    return flash


def _root(image: Path) -> VfsLfs2 | None:
    """The filesystem on a whole chip, or None if it has yet to be formatted."""
    flash = _flash(image)
    try:
        return VfsLfs2(External(flash, lambda us: None), progsize=PAGE)
    except OSError:
        if flash.read(_ROOT_PAIR, flash.size - _ROOT_PAIR).strip(b"\xff"):
            raise Foreign(image) from None
        return None


def _files(image: Path) -> dict[str, bytes]:
    """Every file in the image's saves folder."""
    flash = _flash(image)
    try:
        if flash.size == region.SIZE:
            device = region.Region(_Cells(flash))
            state = device.survey()
            if state == region.BLANK:
                return {}
            if state == region.FOREIGN:
                raise Foreign(image)
            filesystem, folder = device.filesystem(VfsLfs2), "/"
        else:
            filesystem, folder = _root(image), envelope.FOLDER
            if not filesystem or folder[1:] not in (each[0] for each in filesystem.ilistdir("/")):
                return {}
        files = {}
        for name, kind, *_ in filesystem.ilistdir(folder):
            if kind == FILE:
                with filesystem.open(f"{folder}/{name}", "rb") as file:
                    files[name] = file.read()
        return files
    except (OSError, UnicodeError):
        raise Foreign(image) from None


def _build(files: dict[str, bytes], size: int) -> bytes:
    flash = Flash(size)
    if size == region.SIZE:
        device = region.Region(_Cells(flash))
        device.format(VfsLfs2)
        filesystem, folder = device.filesystem(VfsLfs2), ""
    else:
        filesystem, folder = mount_root(VfsLfs2, External(flash, lambda us: None)), envelope.FOLDER
        filesystem.mkdir(folder)
    for name, contents in files.items():
        with filesystem.open(f"{folder}/{name}", "wb") as file:
            file.write(contents)
    return flash.read(0, size)
