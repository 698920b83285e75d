"""Whether a campaign file is sound, from its pages up to its history."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from pydantic import ValidationError

from stockpot.campaign import damage, schema
from stockpot.campaign.audit import audit_in_turn
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.document import Document, ExportedStep
from stockpot.campaign.json_export import Dump, step_fields, take, written
from stockpot.core.command import Outcome
from stockpot.core.errors import BadFile, Refusal, explain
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
    with Campaign.open(path) as campaign:
        # Each stage leans on the one before, so only the first to find anything is reported.
        _report(campaign, _in_storage(campaign))
        with campaign.reading() as history:
            _report(campaign, damage.faults(campaign.game_type, history))
            whole = take(history)
    _report(campaign, _against_the_rules(whole))
    packs = sum(table == Homebrew.table for table, _ in whole.rows)
    counts = f"{count(len(whole.rows), 'row')}, {count(packs, 'pack')}"
    return Sound(
        summary=f"{path} is sound: {counts} and {count(len(whole.steps), 'step')} checked.",
        file=str(path),
        rules=whole.header.game,
        format=schema.latest(),
        rows=len(whole.rows),
        packs=packs,
        steps=len(whole.steps),
    )


def _report(campaign: Campaign, faults: Iterable[str]) -> None:
    if found := list(islice(faults, SHOWN)):
        fix = "Restore it from a backup, and keep this file. Nothing was changed."
        lines = ("".join(filter(str.isprintable, f"- {fault}")) for fault in found)
        raise BadFile(campaign.path, "\n".join(["is damaged.", *lines, fix]))


def _layout(db: sqlite3.Connection) -> dict[tuple[str, str], list[object]]:
    parts = db.execute("SELECT type, name FROM sqlite_master").fetchall()
    columns = "SELECT * FROM pragma_table_info(?)"
    return {(kind, name): db.execute(columns, (name,)).fetchall() for kind, name in parts}


def _in_storage(campaign: Campaign) -> list[str]:
    db = campaign.store.db
    with campaign.reading(), closing(sqlite3.connect(":memory:")) as blank:
        blank.executescript(schema.TABLES)
        found, expected = _layout(db), _layout(blank)
        odd = sorted(key for key in found | expected if found.get(key) != expected.get(key))
        faults = [f"The {kind} {name} is not as Stockpot lays it out." for kind, name in odd]
        said = (text for (text,) in db.execute("PRAGMA integrity_check") if text != "ok")
        return faults or [f"SQLite says: {' '.join(text.split())[:200]}" for text in said]


def _against_the_rules(whole: Dump) -> Iterator[str]:
    """All that `import` would ask of this campaign's export."""
    try:
        present = Document.model_validate(json.loads(written(whole._replace(steps=[]))))
        steps = (ExportedStep.model_validate(step_fields(step)) for step in reversed(whole.steps))
        audit_in_turn(present, len(whole.steps), steps)
    except ValidationError as invalid:
        yield explain(invalid)
    except ValueError:
        yield "The pot, or a step's arguments or result, cannot be read."
    except Refusal as refusal:
        yield str(refusal)
