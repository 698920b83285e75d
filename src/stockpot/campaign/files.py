"""Campaigns in folders, and writing any file so that it appears whole or not at all."""

import os
import re
import stat
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import takewhile
from pathlib import Path, PurePath
from typing import TypeVar

from stockpot.core.errors import FileTrouble, Refusal
from stockpot.core.words import numbered

SUFFIX = ".stockpot"
SQLITE_HEADER = b"SQLite format 3\0"
STAMP = "%Y-%m-%d-%H%M%S"
PRIVATE, ORDINARY = 0o600, 0o666
PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6)
"""Seconds between tries at a file that another program holds."""
IS_WINDOWS = os.name == "nt"

_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\..*)?", re.IGNORECASE)
T = TypeVar("T")


class Taken(Refusal):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} already exists. Choose another name.")


def campaigns_in(folder: Path) -> list[Path]:
    """A folder's campaign files, without a system's hidden ones, such as macOS's `._saga`."""
    found = (path for path in folder.glob(f"*{SUFFIX}") if not path.name.startswith((".", "~$")))
    return sorted(path for path in found if path.is_file())


def title_from(path: PurePath) -> str:
    return "".join(filter(str.isprintable, path.stem))


def not_a_device(stem: str, padding: str) -> str:
    """The stem, padded if Windows would take it for a device, as it does NUL and con.txt."""
    return stem + padding if _DEVICE.fullmatch(stem) else stem


def check_name(path: PurePath) -> None:
    """Refuse a name that Windows would take for a stream or a device, or silently change."""
    if not IS_WINDOWS:
        return
    if found := re.search(r'[<>:"|?*]', path.name):
        fault = f"allows no {found[0]} in a file's name"
    elif path.name.endswith((".", " ")):
        fault = "allows no dot or space at the end of a file's name"
    elif _DEVICE.fullmatch(path.name):
        fault = "keeps that name for a device"
    else:
        return
    raise Refusal(f"{path} cannot be written: Windows {fault}. Choose another name.")


def free_path(folder: Path, stem: str, separator: str = "-") -> Path:
    """A path for a new campaign, with a number after the stem if that is taken."""
    paths = (folder / f"{name}{SUFFIX}" for name in numbered(stem, separator))
    return next(path for path in paths if not path.exists())


def backup_stem(source: Path) -> str:
    """What a campaign's backups start with. Long names are cut, and still tell two apart."""
    stem = source.stem
    return stem if len(stem) <= 50 else f"{stem[:40]}~{zlib.crc32(os.fsencode(stem)):08x}"


def backups_beside(source: Path) -> Path:
    """The folder for a campaign's backups."""
    return source.parent / "backups"


def backup_path(source: Path, folder: Path | None, label: str) -> Path:
    """A free name, dated now."""
    with backup_folder(folder or backups_beside(source)) as made:
        return free_path(made, f"{backup_stem(source)}{label}-{datetime.now():{STAMP}}")


@contextmanager
def backup_folder(folder: Path) -> Iterator[Path]:
    try:
        make_folder(folder)
        yield folder
    except OSError as error:
        raise FileTrouble(f"{folder} cannot take a backup: {error.strerror}.") from None


def is_read_only(mode: int) -> bool:
    """Whether a file's mode forbids writing. It is heeded even for root, who could ignore it."""
    return not mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)


def retrying(action: Callable[[], T]) -> T:
    """Wait out a virus scanner or an indexer, which on Windows holds a fresh file for a moment."""
    for pause in PAUSES if IS_WINDOWS else ():
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def _sync(folder: Path) -> None:
    """Put its list of names on the disk. Windows and some network drives offer no way to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def make_folder(folder: Path) -> None:
    """Make a folder and any above it, and sync them so that they outlast a power cut."""
    missing = list(takewhile(lambda each: not each.exists(), [folder, *folder.parents]))
    folder.mkdir(parents=True, exist_ok=True)
    for made in missing:
        _sync(made.parent)


def fill(draft: Path, data: bytes) -> None:
    retrying(lambda: draft.write_bytes(data))


@contextmanager
def drafting(path: Path, mode: int, *, overwrite: bool = False) -> Iterator[Path]:
    """An empty file to fill, which takes the name `path` only once it is whole and on the disk."""
    check_name(path)
    if not overwrite and os.path.lexists(path):
        raise Taken(path)
    draft = path.parent / f".stockpot-{os.urandom(6).hex()}.part"
    try:
        draft.touch(mode, exist_ok=False)
        try:
            yield draft
            with retrying(lambda: draft.open("r+b")) as file:
                os.fsync(file.fileno())
            (_replace if overwrite else _claim)(draft, path)
        finally:
            # A draft that cannot be removed must not undo the work, or hide why it failed.
            with suppress(OSError):
                retrying(draft.unlink)
        _sync(path.parent)
    except FileExistsError:
        raise Taken(path) from None
    except OSError as error:
        raise FileTrouble(f"{path} cannot be written: {error.strerror}.") from None


def _replace(draft: Path, path: Path) -> None:
    try:
        retrying(lambda: draft.replace(path))
    except PermissionError as error:
        raise FileTrouble(
            f"{path} cannot be written: {error.strerror}. Close any program that has it open."
        ) from None


def _claim(draft: Path, path: Path) -> None:
    """Give a draft its name by a link, since a rename would overwrite any newcomer."""
    try:
        path.hardlink_to(draft)
    except OSError:
        # The FAT of a memory stick has no links.
        path.touch(exist_ok=False)
        try:
            retrying(lambda: draft.replace(path))
        except OSError:
            retrying(path.unlink)
            raise
