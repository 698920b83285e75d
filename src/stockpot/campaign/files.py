"""Campaigns in folders, and writing any file so that it appears whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path, PurePath

from stockpot.core.errors import FileTrouble, Refusal
from stockpot.core.words import numbered

SUFFIX = ".stockpot"
SQLITE_HEADER = b"SQLite format 3\0"
PRIVATE, ORDINARY = 0o600, 0o666


class Taken(Refusal):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} already exists. Choose another name.")


def campaigns_in(folder: Path) -> list[Path]:
    """Not the hidden companions that a system leaves beside one, such as macOS's `._saga`."""
    found = (path for path in folder.glob(f"*{SUFFIX}") if not path.name.startswith((".", "~$")))
    return sorted(path for path in found if path.is_file())


def title_from(path: PurePath) -> str:
    return "".join(filter(str.isprintable, path.stem))


def free_path(folder: Path, stem: str, separator: str = "-") -> Path:
    """A path for a new campaign, with a number after the stem if that is taken."""
    paths = (folder / f"{name}{SUFFIX}" for name in numbered(stem, separator))
    return next(path for path in paths if not path.exists())


def backup_path(source: Path, folder: Path | None, label: str) -> Path:
    """A dated name. By default it is in `backups`, so the campaign stays alone in its folder."""
    folder = folder or source.parent / "backups"
    try:
        folder.mkdir(exist_ok=True)
        return free_path(folder, f"{source.stem[:60]}{label}-{datetime.now():%Y-%m-%d-%H%M%S}")
    except OSError as error:
        raise FileTrouble(f"{folder} cannot take a backup: {error.strerror}.") from None


def is_read_only(mode: int) -> bool:
    """The system would let root write regardless, but the mark says what the owner wants."""
    return not mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)


@contextmanager
def drafting(path: Path, mode: int, *, overwrite: bool = False) -> Iterator[Path]:
    """An empty file to fill, which takes the name `path` only once it is whole and on the disk."""
    if not overwrite and os.path.lexists(path):
        raise Taken(path)
    draft = path.parent / f".stockpot-{os.urandom(6).hex()}.part"
    try:
        draft.touch(mode, exist_ok=False)
        try:
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            if overwrite:
                draft.replace(path)
            else:
                _claim(draft, path)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError:
        raise Taken(path) from None
    except OSError as error:
        raise FileTrouble(f"{path} cannot be written: {error.strerror}.") from None


def _claim(draft: Path, path: Path) -> None:
    """A rename would overwrite a file that has appeared meanwhile, and a link never does."""
    try:
        path.hardlink_to(draft)
    except OSError:
        # The FAT of a memory stick has no links.
        path.touch(exist_ok=False)
        draft.replace(path)
