"""All that a campaign file holds but its seats: out of one file, and into another or JSON."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from stockpot.campaign.document import FORMAT, VERSION
from stockpot.campaign.history import History, WholeStep
from stockpot.campaign.store import Header, Key, Store


class Dump(NamedTuple):
    header: Header
    rows: dict[Key, str]
    steps: list[WholeStep]
    pot: str | None
    opening_rows: list[Key]
    title: str | None


def take(history: History) -> Dump:
    store, present = history.store, history.store.keyed_rows()
    return Dump(
        store.header(), present, history.whole(), store.pot(), store.opening_rows(), store.title()
    )


def restore(dump: Dump, path: Path) -> None:
    """Make a new file. The dump is trusted, so one from outside must be checked first."""
    with Store.create(path, dump.header.game, dump.header.seed, dump.title) as store:
        store.write(dump.rows)
        store.raise_next_id(dump.header.next_id)
        if dump.pot:
            store.write_pot(dump.pot)
        if dump.opening_rows:
            store.write_opening_rows(dump.opening_rows)
        history = History(store)
        for step in dump.steps:
            history.record(step)


def written(whole: Dump) -> str:
    """A line for each row and step, which keeps it small and lets two exports be compared."""
    tables: dict[str, list[str]] = {}
    for (table, _), row in whole.rows.items():
        tables.setdefault(table, []).append(row)
    head = {"format": FORMAT, "version": VERSION, "title": whole.title, **whole.header._asdict()}
    fields = [f'"{key}": {json.dumps(value)}' for key, value in head.items()]
    rows = [f'"{table}": {_block("[]", lines)}' for table, lines in tables.items()]
    fields += [
        f'"rows": {_block("{}", rows)}',
        f'"steps": {_block("[]", [to_json(step_fields(step)).decode() for step in whole.steps])}',
        f'"pot": {whole.pot or "null"}',
    ]
    return _block("{}", fields) + "\n"


def _block(brackets: str, lines: list[str]) -> str:
    return "\n".join(filter(None, [brackets[0], ",\n".join(lines), brackets[1]]))


def step_fields(whole: WholeStep) -> dict[str, Any]:
    answer = {"request": whole.request, "result": from_json(whole.result)} if whole.result else {}
    return {
        **whole.step._asdict(),
        "arguments": from_json(whole.step.arguments),
        **whole.stacks._asdict(),
        **answer,
        "before": [
            {"table": table, "id": id, "row": before and from_json(before)}
            for (table, id), (before, _) in whole.changes.items()
        ],
    }
