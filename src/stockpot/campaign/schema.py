"""The file's format, and the way up to it from each earlier one."""

import sqlite3
from collections.abc import Callable

APPLICATION_ID = int.from_bytes(b"SPot")


def _to_format_2(db: sqlite3.Connection) -> None:
    from stockpot.campaign.upgrade import upgrade_file

    upgrade_file(db)


MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [_to_format_2]
"""The first takes format 1 to 2, and so on. All run in one transaction, so none may commit, as
`executescript` does. One that reshapes a row must reshape its copies in history too."""

TABLES = """
CREATE TABLE campaign (game TEXT NOT NULL, seed INTEGER, next_id INTEGER NOT NULL) STRICT;
CREATE TABLE entities (
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (kind, id)
) STRICT, WITHOUT ROWID;
CREATE TABLE steps (
    number INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    actor TEXT NOT NULL,
    command TEXT NOT NULL,
    arguments TEXT NOT NULL,
    summary TEXT NOT NULL,
    faces TEXT NOT NULL,
    undoable INTEGER NOT NULL,
    redoable INTEGER NOT NULL,
    request TEXT UNIQUE,
    result BLOB,
    changes BLOB NOT NULL
) STRICT;
CREATE TABLE seats (
    door TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    is_gm INTEGER NOT NULL,
    characters TEXT NOT NULL,
    PRIMARY KEY (door, key)
) STRICT;
CREATE TABLE scratch (name TEXT PRIMARY KEY, data TEXT NOT NULL) STRICT;
"""


def latest() -> int:
    return len(MIGRATIONS) + 1


def pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])


def install(db: sqlite3.Connection) -> None:
    """Lay out an empty file, and leave its transaction open."""
    marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {latest()};"
    # SQLite does not journal free pages. With none kept, a failed write leaves no byte changed.
    db.executescript(f"PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE; {marks} {TABLES}")


def migrate(db: sqlite3.Connection) -> None:
    """Bring the file up to date, inside the caller's transaction."""
    db.set_authorizer(_no_commits)
    try:
        for migration in MIGRATIONS[pragma(db, "user_version") - 1 :]:
            migration(db)
    finally:
        db.set_authorizer(None)
    db.execute(f"PRAGMA user_version = {latest()}")


def _no_commits(action: int, *_: str | None) -> int:
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_TRANSACTION else sqlite3.SQLITE_OK
