"""The campaign's file: opening it, transactions, and its rows."""

import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from stockpot.campaign import database, schema
from stockpot.campaign.database import connect, explained, new_database, trouble
from stockpot.campaign.files import backup_path, is_read_only, title_from
from stockpot.campaign.schema import pragma
from stockpot.core.errors import FileTrouble
from stockpot.core.rows import Settings

Key = tuple[str, int]
"""A row's table and id."""


RETRY_SECONDS = 0.002


class Header(NamedTuple):
    game: str
    seed: int | None
    next_id: int


class Store:
    """Threads may share it: a transaction holds its lock, and one begun inside it joins it."""

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.path, self.db = path, db
        self._place = path.absolute()
        self._inode: int | None = None
        self._lock = RLock()
        self._format = 0
        self._marks: object = None
        self._data_version = 0
        self.epoch = 0
        """Rises whenever the file may differ from how this store last left it."""

    @classmethod
    def connect(cls, path: Path) -> "Store":
        """The file as it is, in whichever format."""
        if not os.path.isfile(path):  # noqa: PTH113 (pathlib raises where it may not look)
            raise FileTrouble(f"There is no campaign at {path}.", database.MAKE_ONE)
        with explained(path):
            return cls(path, connect(path))

    @classmethod
    def open(cls, path: Path) -> "Store":
        """The file, in the latest format."""
        store = cls.connect(path)
        try:
            with store.reading():
                outdated = store.format() < schema.latest()
            if outdated:
                store._upgrade()
            store._format = schema.latest()
        except BaseException:
            store.close()
            raise
        return store

    @classmethod
    @contextmanager
    def create(
        cls, path: Path, game: str, seed: int | None, title: str | None = None
    ) -> Iterator["Store"]:
        """A draft in its first transaction. It becomes the file, to open, if that succeeds."""
        with new_database(path) as db:
            schema.install(db)
            db.execute("INSERT INTO campaign VALUES (?, ?, 1)", (game, seed))
            store = cls(path, db)
            store.write_title(title or store.title())
            yield store

    def close(self) -> None:
        with self._lock:
            self.db.close()

    @contextmanager
    def reconnected(self) -> Iterator["Store"]:
        """The same file by another connection, for a long read that holds up no other reader."""
        with self.reading(), explained(self.path):
            twin = Store(self.path, connect(self._place))
        twin._place = self._place
        with closing(twin):
            yield twin

    def format(self) -> int:
        return pragma(self.db, "user_version")

    def backup(self, target: Path | None = None, label: str = "") -> Path:
        """Copy the whole file, seats and all. No command does, so no backup leaves the computer."""
        with self.reading():
            if target is None or target.is_dir():
                target = backup_path(self.path, target, label)
            if self.db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise trouble(self.path, database.DAMAGED)
            with new_database(target) as copy:
                self.db.backup(copy)
        return target

    def backup_committed(self, label: str) -> Path:
        """For a store that is `reserving`: SQLite will not copy from a connection that writes."""
        with closing(Store.connect(self.path)) as reader:
            return reader.backup(label=label)

    def _upgrade(self) -> None:
        """Holds the write lock throughout, so that the backup is exactly what gets upgraded."""
        with self.reserving():
            if (old := self.format()) == schema.latest():
                return
            backup = self.backup_committed(f"-format-{old}")
            try:
                schema.migrate(self.db)
                self.write_title(self.title())
            except Exception as error:
                failure = f"could not be upgraded ({error}). It is backed up as {backup}."
                raise trouble(self.path, failure) from error

    @contextmanager
    def _transaction(self, mode: str, *, wait: bool = True) -> Iterator[None]:
        writes = mode != "DEFERRED"
        deadline = time.monotonic() + database.BUSY_SECONDS
        while True:
            with self._lock, explained(self.path):
                if self.db.in_transaction:
                    yield
                    return
                self._notice_overwriting()
                if database.begin(self.db, mode, waits=not writes):
                    with self._begun(writes):
                        yield
                    return
            if not wait or time.monotonic() > deadline:
                raise trouble(self.path, database.LOCKED)
            time.sleep(RETRY_SECONDS)

    @contextmanager
    def _begun(self, writes: bool) -> Iterator[None]:
        changes = self.db.total_changes
        try:
            with self.db:
                if fault := self._fault(writes):
                    raise trouble(self.path, fault)
                if (version := pragma(self.db, "data_version")) != self._data_version:
                    self._data_version, self.epoch = version, self.epoch + 1
                yield
        except BaseException:
            # Whatever was read of a write that is rolled back is stale.
            self.epoch += self.db.total_changes != changes
            raise
        if self.db.total_changes != changes:
            self._marks = self._read_marks()

    def _read_marks(self) -> tuple[int, int, int] | None:
        with suppress(OSError):
            file = self._place.stat()
            return file.st_size, file.st_mtime_ns, file.st_ctime_ns
        return None

    def _notice_overwriting(self) -> None:
        """SQLite trusts its cache while the file's count of writes is the same, as in a copy."""
        if (marks := self._read_marks()) != self._marks:
            self.db.executescript("PRAGMA shrink_memory; PRAGMA writable_schema = RESET")
            self._marks, self.epoch = marks, self.epoch + 1

    def _fault(self, writes: bool) -> str | None:
        """Asked each time, since much can befall a file that a server holds open for weeks."""
        # Reading comes first: it takes the lock, and rolls back a write that was cut off.
        if pragma(self.db, "application_id") != schema.APPLICATION_ID:
            return database.NOT_A_CAMPAIGN
        if (format := self.format()) > schema.latest():
            return database.NEWER
        try:
            file = self._place.stat()
        except OSError:
            return database.MOVED
        self._inode = self._inode or file.st_ino
        if file.st_ino != self._inode or 0 < format < self._format:
            return database.MOVED
        # SQLite reads the missing end of a last page as zeros, and says nothing.
        if format < 1 or file.st_size % pragma(self.db, "page_size"):
            return database.DAMAGED
        return database.READ_ONLY if writes and is_read_only(file.st_mode) else None

    def reading(self) -> AbstractContextManager[None]:
        return self._transaction("DEFERRED")

    def writing(self, *, wait: bool = True) -> AbstractContextManager[None]:
        """Takes the whole lock at once or not at all, so a writer that waits blocks no reader."""
        return self._transaction("EXCLUSIVE", wait=wait)

    def reserving(self) -> AbstractContextManager[None]:
        """Writing that keeps other writers out from its start, but not readers."""
        return self._transaction("IMMEDIATE")

    def header(self) -> Header:
        found = self.db.execute("SELECT game, seed, next_id FROM campaign").fetchone()
        if found is None or not isinstance(found[0], str) or not isinstance(found[2], int):
            raise trouble(self.path, database.DAMAGED)
        return Header(*found)

    def rows(self) -> list[tuple[str, str]]:
        """Each row's table and JSON, in the order of their making."""
        return self.db.execute("SELECT kind, data FROM entities ORDER BY kind, id").fetchall()

    def keyed_rows(self) -> dict[Key, str]:
        found = self.db.execute("SELECT kind, id, data FROM entities ORDER BY kind, id")
        return {(table, id): data for table, id, data in found}

    def rows_of(self, table: str) -> list[str]:
        found = self.db.execute("SELECT data FROM entities WHERE kind = ?", (table,))
        return [data for (data,) in found]

    def row(self, key: Key) -> str | None:
        found = self.db.execute("SELECT data FROM entities WHERE (kind, id) = (?, ?)", key)
        return next((str(data) for (data,) in found), None)

    def write(self, rows: Mapping[Key, str | None]) -> None:
        """None deletes a row."""
        gone = [key for key, data in rows.items() if data is None]
        kept = [(*key, data) for key, data in rows.items() if data is not None]
        self.db.executemany("DELETE FROM entities WHERE (kind, id) = (?, ?)", gone)
        self.db.executemany("REPLACE INTO entities VALUES (?, ?, ?)", kept)

    def raise_next_id(self, next_id: int) -> None:
        """It never falls, so no id is given twice."""
        self.db.execute("UPDATE campaign SET next_id = ? WHERE next_id < ?", (next_id, next_id))

    def title(self) -> str:
        """A campaign that was given none is called after its file."""
        found = self.db.execute("SELECT data FROM scratch WHERE name = 'title'").fetchone()
        return str(found[0]) if found else title_from(self.path)

    def write_title(self, title: str) -> None:
        self.db.execute("REPLACE INTO scratch VALUES ('title', ?)", (title,))

    def pot(self) -> str | None:
        """The shared pot's JSON, once it has been used."""
        found = self.db.execute("SELECT data FROM scratch WHERE name = 'pot'").fetchone()
        return str(found[0]) if found else None

    def opening_rows(self) -> list[Key]:
        """The rows that an import brought with no step that made them, so no undo removes them."""
        found = self.db.execute("SELECT data FROM scratch WHERE name = 'opening'").fetchone()
        return [(table, id) for table, id in json.loads(found[0])] if found else []

    def write_opening_rows(self, keys: Iterable[Key]) -> None:
        """Settings are left out, since any campaign may begin with house rules."""
        if opening := [key for key in keys if key[0] != Settings.table]:
            self.db.execute("REPLACE INTO scratch VALUES ('opening', ?)", (json.dumps(opening),))

    def has_missed_backup(self) -> bool:
        """Whether a daily backup has failed, and no game master has heard of it."""
        return bool(self.db.execute("SELECT 1 FROM scratch WHERE name = 'missed'").fetchone())

    def write_missed_backup(self, *, missed: bool) -> None:
        self.db.execute("DELETE FROM scratch WHERE name = 'missed'")
        if missed:
            self.db.execute("INSERT INTO scratch VALUES ('missed', '')")

    def write_pot(self, data: str) -> None:
        self.db.execute("REPLACE INTO scratch VALUES ('pot', ?)", (data,))


def strip_seats(db: sqlite3.Connection) -> None:
    """Leave no way in to a copy that is changing hands."""
    # Without the vacuum, deleted links would linger in the file's free pages.
    db.executescript("DELETE FROM seats; VACUUM;")
