"""The campaign's file: opening it, transactions, and its rows."""

import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from stockpot.campaign import database, schema
from stockpot.campaign.changes import Key
from stockpot.campaign.database import connect, explained, new_database, trouble
from stockpot.campaign.files import backup_path, is_read_only, title_from
from stockpot.campaign.schema import pragma
from stockpot.core.errors import FileTrouble
from stockpot.core.progress import report
from stockpot.core.rows import Settings

RETRY_SECONDS = 0.002
_PAGES_A_REPORT = 1000


class Header(NamedTuple):
    game: str
    seed: int | None
    next_id: int


class Store:
    """An open campaign file.

    Threads may share it: a transaction holds its lock, and one begun inside it joins it.
    """

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.path, self.db = path, db
        self._absolute = path.absolute()
        self._inode: int | None = None
        self._lock = RLock()
        self._format = 0
        self._stamp: object = None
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
            twin = Store(self.path, connect(self._absolute))
        twin._absolute = self._absolute
        with closing(twin):
            yield twin

    @contextmanager
    def in_memory(self) -> Iterator["Store"]:
        """A private copy, for a long read that holds up no writer. It needs no transaction."""
        with closing(sqlite3.connect(":memory:")) as copy, explained(self.path):
            with self.reconnected() as reader, reader.reading():
                reader.db.backup(copy)
            yield Store(self.path, copy)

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
                self.db.backup(copy, pages=_PAGES_A_REPORT, progress=_report_backup)
        return target

    def backup_committed(self, label: str) -> Path:
        """Back up from inside `reserving`. SQLite will not copy from a connection that writes."""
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
            self._stamp = self._read_stamp()

    def _read_stamp(self) -> tuple[int, int, int] | None:
        """The file's size and times, which change whenever anything writes to it."""
        with suppress(OSError):
            file = self._absolute.stat()
            return file.st_size, file.st_mtime_ns, file.st_ctime_ns
        return None

    def _notice_overwriting(self) -> None:
        """Drop SQLite's cache, which it would trust after a like file was copied over this one."""
        if (stamp := self._read_stamp()) != self._stamp:
            self.db.executescript("PRAGMA shrink_memory; PRAGMA writable_schema = RESET")
            self._stamp, self.epoch = stamp, self.epoch + 1

    def _fault(self, writes: bool) -> str | None:
        """Why the file cannot be used, if so. Much can befall one that is held open for weeks."""
        # Reading comes first: it takes the lock, and rolls back a write that was cut off.
        if pragma(self.db, "application_id") != schema.APPLICATION_ID:
            return database.NOT_A_CAMPAIGN
        if (format := self.format()) > schema.latest():
            return database.NEWER
        try:
            file = self._absolute.stat()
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

    def tables(self) -> dict[str, list[str]]:
        """Each table's rows."""
        return {
            name: [data for _, data in rows] for name, rows in groupby(self.rows(), itemgetter(0))
        }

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

    def _scratch(self, name: str) -> str | None:
        """One of the values that are kept outside history."""
        found = self.db.execute("SELECT data FROM scratch WHERE name = ?", (name,)).fetchone()
        return str(found[0]) if found else None

    def _write_scratch(self, name: str, data: str) -> None:
        self.db.execute("REPLACE INTO scratch VALUES (?, ?)", (name, data))

    def title(self) -> str:
        """A campaign that was given none is called after its file."""
        return self._scratch("title") or title_from(self.path)

    def write_title(self, title: str) -> None:
        self._write_scratch("title", title)

    def pot(self) -> str | None:
        """The shared pot's JSON, once it has been used."""
        return self._scratch("pot")

    def write_pot(self, data: str) -> None:
        self._write_scratch("pot", data)

    def opening_rows(self) -> list[Key]:
        """The rows that the campaign began with, which no step made and so no undo removes."""
        return [(table, id) for table, id in json.loads(self._scratch("opening") or "[]")]

    def write_opening_rows(self, keys: Iterable[Key]) -> None:
        """Settings are left out, since any campaign may begin with house rules."""
        if opening := [key for key in keys if key[0] != Settings.table]:
            self._write_scratch("opening", json.dumps(opening))

    def has_missed_backup(self) -> bool:
        """Whether a daily backup has failed, and no game master has heard of it."""
        return self._scratch("missed") is not None

    def write_missed_backup(self, *, missed: bool) -> None:
        self.db.execute("DELETE FROM scratch WHERE name = 'missed'")
        if missed:
            self._write_scratch("missed", "")


def _report_backup(_: int, left: int, pages: int) -> None:
    report("Backing up", 1 - left / pages)


def strip_seats(db: sqlite3.Connection) -> None:
    """Delete the links and Discord roles from a copy that is changing hands."""
    # Without the vacuum, deleted links would linger in the file's free pages.
    db.executescript("DELETE FROM seats; VACUUM;")
