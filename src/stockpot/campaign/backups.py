"""The backups beside a campaign: finding them, and keeping one for each day of play.

A daily backup is named after its last step, so it needs no record: a day's is the latest with its
date, and the campaign is backed up exactly if the name for its last step is there.

Whose a backup is goes by its first step, and by its name only where that cannot tell.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from stockpot.campaign.files import (
    STAMP,
    SUFFIX,
    Taken,
    backup_folder,
    backup_stem,
    backups_beside,
    campaigns_in,
)
from stockpot.campaign.history import History
from stockpot.campaign.store import Store
from stockpot.core.errors import Refusal
from stockpot.core.words import numbered

DAYS_KEPT = 10
MONTHS_KEPT = 12
"""The latest days of play all keep their backup, and so does the last of each latest month."""
BEFORE_RESTORE = "-before-restore"

_TIME = r"-(?P<time>\d{4}-\d\d-\d\d-\d{6})"
Kind = Literal["daily", "restore", "upgrade", "own"]
_NAMES: dict[Kind, re.Pattern[str]] = {
    "daily": re.compile(rf"(?P<stem>.+)-daily{_TIME}-step-(?P<number>\d+)"),
    "restore": re.compile(rf"(?P<stem>.+){BEFORE_RESTORE}{_TIME}(-(?P<number>\d+))?"),
    "upgrade": re.compile(rf"(?P<stem>.+)-format-\d+{_TIME}(-(?P<number>\d+))?"),
    "own": re.compile(rf"(?P<stem>.+){_TIME}(-(?P<number>\d+))?"),
}


class Backup(NamedTuple):
    time: datetime
    number: int
    """A daily backup's last step. For others, which it is of several in one second."""
    kind: Kind
    stem: str
    path: Path


def _named(path: Path) -> Backup | None:
    for kind, pattern in _NAMES.items():
        if found := pattern.fullmatch(path.stem):
            with suppress(ValueError):
                time = datetime.fromisoformat(found["time"])
                return Backup(time, int(found["number"] or 0), kind, found["stem"], path)
    return None


class _Origin(NamedTuple):
    """A campaign's game and first step, which only its copies share."""

    game: str
    time: datetime | None = None
    """None before the first step."""
    command: str = ""
    arguments: str = ""


def _origin(path: Path) -> _Origin | None:
    """None for a file that cannot be read."""
    with suppress(OSError, Refusal, ValueError):
        file = path.stat()
        return _read_origin(path.absolute(), (file.st_ino, file.st_size, file.st_mtime_ns))
    return None


@lru_cache(maxsize=4096)
def _read_origin(path: Path, _version: object) -> _Origin:
    """`_version` only keeps the cache fresh."""
    with closing(Store.connect(path)) as store, store.reading():
        game, history = store.header().game, History(store)
        if (time := history.time(1)) is None:
            return _Origin(game)
        first = history.step(1)
        return _Origin(game, time, first.command, first.arguments)


def _owner(backup: Backup, campaigns: Mapping[str, _Origin | None]) -> str:
    """The stem of its campaign: its namesake, or else one that has since been renamed."""
    origin, namesake = _origin(backup.path), campaigns.get(backup.stem)
    if not (origin and origin.time) or (backup.stem in campaigns and namesake in (origin, None)):
        return backup.stem
    if renamed := [stem for stem, each in campaigns.items() if each == origin]:
        return renamed[0]
    if not (namesake and namesake.time):
        return backup.stem
    # Its campaign is gone, and another has the name. It can be restored beside that one.
    return backup_stem(Path(f"{backup.stem}-begun-{origin.time:{STAMP}}{SUFFIX}"))


def in_folder(folder: Path, *also: Path) -> dict[str, list[Backup]]:
    """The backups that Stockpot named, by their campaign's stem, the latest first.

    The campaigns are those beside the folder, and `also` any whose name ends otherwise.
    """
    found = defaultdict(list)
    with suppress(OSError):
        if backups := sorted(filter(None, map(_named, campaigns_in(folder))), reverse=True):
            paths = [*campaigns_in(folder.parent), *filter(Path.exists, also)]
            campaigns = {backup_stem(path): _origin(path) for path in paths}
            for backup in backups:
                found[_owner(backup, campaigns)].append(backup)
    return dict(found)


def of(campaign: Path) -> list[Backup]:
    return in_folder(backups_beside(campaign), campaign).get(backup_stem(campaign), [])


def unused_path(folder: Path, stem: str, separator: str = "-") -> Path:
    """For a new campaign. A deleted one's backups keep its name, for it to be restored to."""
    paths = (folder / f"{name}{SUFFIX}" for name in numbered(stem, separator))
    return next(path for path in paths if not (path.exists() or of(path)))


def keep_daily(store: Store) -> None:
    """Make the campaign as it stands the backup of its last day of play, and thin out the rest."""
    with store.reconnected() as reader, reader.reading():
        history = History(reader)
        if (played := history.time(history.revision())) is None:
            return
        stem = backup_stem(store.path)
        name = f"{stem}-daily-{played:{STAMP}}-step-{history.revision()}"
        with backup_folder(backups_beside(store.path)) as folder:
            if (target := folder / f"{name}{SUFFIX}").exists():
                return
        # Another process may be making the very same.
        with suppress(Taken):
            reader.backup(target)
        daily = (each for each in of(store.path) if (each.kind, each.stem) == ("daily", stem))
        marks = {each: history.mark(each.number) for each in daily}
    for backup in _surplus([each for each, mark in marks.items() if _ends_at(each, mark)]):
        # One that a virus scanner holds goes another day.
        with suppress(OSError):
            backup.path.unlink()


def _ends_at(backup: Backup, mark: str) -> bool:
    """Whether its last step is this one of the campaign's, so that it has none of its own.

    Not so if it was played on, is another campaign's, or has steps that a restore took back.
    """
    with suppress(Refusal), closing(Store.connect(backup.path)) as store, store.reading():
        return History(store).mark() == mark
    return False


def _surplus(daily: list[Backup]) -> Iterator[Backup]:
    """Of the daily backups, latest first, those that need not be kept."""
    days = {each.time.date(): each for each in reversed(daily)}
    months = {(each.time.year, each.time.month): each for each in reversed(daily)}
    kept = [*days.values()][-DAYS_KEPT:] + [*months.values()][-MONTHS_KEPT:]
    return (each for each in daily if each not in kept)
