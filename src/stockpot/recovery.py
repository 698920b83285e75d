"""Putting a campaign back as one of its backups has it.

The file is changed in place, so whatever has it open sees the result as it would any other step.
"""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from stockpot import checkup
from stockpot.campaign import database
from stockpot.campaign.backups import BEFORE_RESTORE
from stockpot.campaign.files import PRIVATE, backup_path, drafting, fill, is_read_only
from stockpot.campaign.store import Store, strip_seats
from stockpot.core.errors import BadFile, FileTrouble, Refusal, Unreadable

_REPLACED = ("campaign", "entities", "steps", "scratch")
"""Every table but the seats."""
_SOUND_SEAT = "json_valid(characters)"


class Restored(NamedTuple):
    before: Path | None
    """The campaign as it was, unless its file was gone."""
    kept_seats: bool


def restore(path: Path, backup: Path) -> Restored:
    """Back the campaign up, then replace all but its title, links and Discord roles.

    The backup's own seats are never used, since any of them may have been revoked since.
    """
    with _checked(backup) as source:
        if not os.path.lexists(path):
            source.backup(path)
            return Restored(None, kept_seats=False)
        try:
            return Restored(_replace_rows(path, source), kept_seats=True)
        except Unreadable:
            return _replace_bytes(path, source)


@contextmanager
def _checked(backup: Path) -> Iterator[Store]:
    """A sound copy with no seats, in the latest format. The backup itself stays as it is."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        unsound = Refusal("That backup is damaged, so nothing was changed. Choose another.")
        try:
            with closing(Store.connect(backup)) as store:
                copy = store.backup(Path(folder, backup.name))
        except Unreadable:
            raise unsound from None
        try:
            checkup.check(copy)
        except BadFile:
            raise unsound from None
        with closing(Store.open(copy)) as source:
            strip_seats(source.db)
            yield source


def _replace_rows(path: Path, source: Store) -> Path:
    """Holds the write lock throughout, so that no step falls between the backup and the restore."""
    with closing(Store.open(path)) as store, store.reserving():
        header, title = store.header(), store.title()
        if header.game != source.header().game:
            raise Refusal("That backup is of an earlier campaign, in another game.")
        before = store.backup_committed(BEFORE_RESTORE)
        for table in _REPLACED:
            rows = source.db.execute(f"SELECT * FROM {table}")
            places = ", ".join("?" * len(rows.description))
            store.db.execute(f"DELETE FROM {table}")
            store.db.executemany(f"INSERT INTO {table} VALUES ({places})", rows)
        store.db.execute(f"DELETE FROM seats WHERE NOT {_SOUND_SEAT}")
        # Ids are never given twice, or the link of someone who is gone would play a newcomer.
        store.raise_next_id(header.next_id)
        store.write_title(title)
    return before


def _replace_bytes(path: Path, source: Store) -> Restored:
    """For a file that SQLite cannot write to, or back up."""
    seats = _salvaged_seats(path)
    with source.writing():
        source.db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, ?)", seats)
        played = (id for *_, characters in seats for id in json.loads(characters))
        source.raise_next_id(max(played, default=0) + 1)
    try:
        if is_read_only(path.stat().st_mode):
            raise database.trouble(path, database.READ_ONLY)
        with drafting(before := backup_path(path, None, BEFORE_RESTORE), PRIVATE) as draft:
            fill(draft, path.read_bytes())
        with path.open("r+b") as file:
            file.write(source.db.serialize())
            file.truncate()
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise FileTrouble(f"{path} cannot be written: {error.strerror}.") from None
    return Restored(before, kept_seats=bool(seats))


def _salvaged_seats(path: Path) -> list[tuple[str, str, str, int, str]]:
    """All of them, if the damage has spared their table."""
    # Decoding is for SQLite's own complaint, when that quotes garbled bytes.
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(database.connect(path)) as db:
        if db.execute("PRAGMA integrity_check(seats)").fetchall() == [("ok",)]:
            return db.execute(f"SELECT * FROM seats WHERE {_SOUND_SEAT}").fetchall()
    return []
