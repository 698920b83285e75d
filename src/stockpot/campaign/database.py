"""Reaching an SQLite file, and saying plainly what went wrong with it."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from stockpot.campaign.files import PRIVATE, drafting
from stockpot.core.errors import BadFile, FileTrouble, Refusal
from stockpot.core.phrases import Cmd, Fix, Phrase

BUSY_SECONDS = 30

MAKE_ONE = Fix("Make one with ", Cmd("stockpot new"), ".")
NOT_A_CAMPAIGN = Phrase("is not a Stockpot campaign.", Fix("Name another file."), MAKE_ONE)
DAMAGED = "is damaged or cut short. Restore it from a backup."
READ_ONLY = "is read-only. Make it and its folder writable, or use a copy."
MOVED = "was moved or replaced while it was open. Start Stockpot again."
NEWER = "was saved by a newer Stockpot. Upgrade to open it."
_TROUBLE = {
    sqlite3.SQLITE_NOTADB: NOT_A_CAMPAIGN,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full. Free some space and try again.",
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that and try again.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that you may use it and its folder.",
    sqlite3.SQLITE_IOERR: "could not be read or written. Check the disk and its free space.",
}


def trouble(path: Path, what: str) -> FileTrouble:
    return BadFile(path, what, " Nothing was changed.")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Stockpot's statements fit a sound file, so one that fails for no outer cause shows damage."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except (sqlite3.DatabaseError, zlib.error, json.JSONDecodeError, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise trouble(path, _TROUBLE.get(code, DAMAGED)) from error


def connect(path: Path) -> sqlite3.Connection:
    """With the rollback journal, not WAL: between commands the campaign is one file."""
    db = sqlite3.connect(
        f"{path.resolve().as_uri()}?mode=rw",
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    try:
        # Deleting the journal is what commits, and only EXTRA waits until that is on the disk.
        # On macOS, only a full fsync gets past the drive's own cache.
        db.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
    except sqlite3.Error:
        db.close()
        raise
    return db


@contextmanager
def new_database(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty database that becomes `path` if the block succeeds. It is private, for its seats."""
    with drafting(path, PRIVATE) as draft:
        if (journal := Path(f"{path}-journal")).exists():
            # SQLite would play it back into the new file.
            raise Refusal(f"{journal} is left from a campaign of that name. Choose another name.")
        with explained(path), closing(connect(draft)) as db:
            db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
            yield db
            db.commit()
