"""Reaching an SQLite file, and saying plainly what went wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath

from stockpot.campaign.files import PRIVATE, drafting
from stockpot.core.errors import BadFile, FileTrouble, Refusal, Unreadable
from stockpot.core.phrases import Cmd, Fix, Phrase, see

BUSY_SECONDS = 30
OLDEST_SQLITE = (3, 37)
"""The first with strict tables."""

MAKE_ONE = Fix("Make one with ", Cmd("stockpot new"), ".")
NOT_A_CAMPAIGN = Phrase("is not a Stockpot campaign.", Fix("Name another file."), MAKE_ONE)
DAMAGED = "is damaged or cut short. Restore it from a backup."
READ_ONLY = "is read-only. Make it and its folder writable, or use a copy."
MOVED = "was moved or replaced while it was open. Start Stockpot again."
NEWER = "was saved by a newer Stockpot. Upgrade to open it."
LOCKED = "is locked by another program. Close that and try again."
_UNCHANGED = " Nothing was changed."
_TROUBLE = {
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: NOT_A_CAMPAIGN,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full. Free some space and try again.",
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that you may use it and its folder.",
    sqlite3.SQLITE_IOERR: "could not be read or written. Check the disk and its free space.",
}


def trouble(path: Path, what: str) -> FileTrouble:
    """The refusal for a file that has one of the faults above."""
    kind = Unreadable if what is DAMAGED or what is NOT_A_CAMPAIGN else BadFile
    return kind(path, what, _UNCHANGED)


def _code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into refusals. One with no plainer name is told in its own words."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        said = Phrase(f"cannot be used. SQLite says: {str(error)[:200]}.", see("stockpot check"))
        if _code(error) == sqlite3.SQLITE_ERROR:
            # Stockpot's own statements fail only where its tables are not as it laid them out.
            raise Unreadable(path, said, _UNCHANGED) from error
        raise trouble(path, _TROUBLE.get(_code(error), said)) from error
    except UnicodeDecodeError as error:
        # SQLite quotes the garbled layout in its complaint, which Python then cannot decode.
        if not error.object.startswith(b"malformed database schema"):
            raise
        raise trouble(path, DAMAGED) from error


def begin(db: sqlite3.Connection, mode: str, *, waits: bool) -> bool:
    """Whether a transaction began. Unless it `waits`, it gives up at once on a locked file."""
    if waits:
        db.execute(f"BEGIN {mode}")
        return True
    db.execute("PRAGMA busy_timeout = 0")
    try:
        db.execute(f"BEGIN {mode}")
    except sqlite3.OperationalError as error:
        if _code(error) != sqlite3.SQLITE_BUSY:
            raise
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
    return db.in_transaction


def uri(path: PurePath) -> str:
    """SQLite takes no host, so the server of a Windows network path goes in the path."""
    address = path.as_uri().removeprefix("file:")
    return f"file:{address if address.startswith('///') else '//' + address}?mode=rw"


def connect(path: Path) -> sqlite3.Connection:
    """With the rollback journal, not WAL: between commands the campaign is one file."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise FileTrouble(
            f"Stockpot needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this Python "
            f"has {sqlite3.sqlite_version}. Install Stockpot with a newer Python."
        )
    db = sqlite3.connect(
        uri(path.resolve()),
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
