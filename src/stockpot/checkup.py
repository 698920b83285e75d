"""Whether a campaign file is sound, from its pages up to its history."""

import sqlite3
from contextlib import closing
from itertools import islice
from pathlib import Path

from stockpot.campaign import damage, schema
from stockpot.campaign.audit import Audit
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.document import Head
from stockpot.campaign.history import History
from stockpot.campaign.store import Store
from stockpot.core.command import Outcome
from stockpot.core.errors import BadFile, Refusal
from stockpot.core.manifest import Manifest
from stockpot.core.rows import Homebrew
from stockpot.core.words import count

SHOWN = 20


class Sound(Outcome):
    file: str
    rules: str
    format: int
    rows: int
    packs: int
    steps: int


def check(path: str | Path) -> Sound:
    """Raise `FileTrouble`, naming the faults, unless the file is sound."""
    with Campaign.open(path) as campaign, campaign.store.in_memory() as copy:
        if faults := _in_storage(copy.db) or _in_contents(campaign.game_type, copy):
            fix = "Restore it from a backup, and keep this file. Nothing was changed."
            lines = ("".join(filter(str.isprintable, f"- {fault}")) for fault in faults[:SHOWN])
            raise BadFile(campaign.path, "\n".join(["is damaged.", *lines, fix]))
        rows, packs = len(copy.rows()), len(copy.rows_of(Homebrew.table))
        steps = History(copy).revision()
    counts = f"{count(rows, 'row')}, {count(packs, 'pack')} and {count(steps, 'step')}"
    return Sound(
        summary=f"{path} is sound: {counts} checked.",
        file=str(path),
        rules=campaign.game_type.slug,
        format=schema.latest(),
        rows=rows,
        packs=packs,
        steps=steps,
    )


def _layout(db: sqlite3.Connection) -> dict[tuple[str, str], list[object]]:
    parts = db.execute("SELECT type, name FROM sqlite_master").fetchall()
    columns = "SELECT * FROM pragma_table_info(?)"
    return {(kind, name): db.execute(columns, (name,)).fetchall() for kind, name in parts}


def _in_storage(db: sqlite3.Connection) -> list[str]:
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.executescript(schema.TABLES)
        found, expected = _layout(db), _layout(blank)
    odd = sorted(key for key in found | expected if found.get(key) != expected.get(key))
    faults = [f"The {kind} {name} is not as Stockpot lays it out." for kind, name in odd]
    said = (text for (text,) in db.execute("PRAGMA integrity_check") if text != "ok")
    return faults or [f"SQLite says: {' '.join(text.split())[:200]}" for text in said]


def _in_contents(game: Manifest, store: Store) -> list[str]:
    """Any damage; or else the first thing that `import` would refuse in the campaign's export."""
    try:
        head = Head.parse({"title": store.title(), **store.header()._asdict()})
        audit = Audit(head, store.tables())
        return list(islice(damage.faults(game, store, audit.take_back), SHOWN))
    except Refusal as refusal:
        return list(islice(damage.faults(game, store), SHOWN)) or [str(refusal)]
