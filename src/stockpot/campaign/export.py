"""The whole campaign as JSON."""

import json
from typing import Any

from pydantic_core import from_json, to_json

from stockpot.campaign import dump
from stockpot.campaign.document import FORMAT, VERSION
from stockpot.campaign.history import WholeStep


def written(whole: dump.Dump) -> str:
    """A line for each row and step, which keeps it small and lets two exports be compared."""
    tables: dict[str, list[str]] = {}
    for (table, _), row in whole.rows.items():
        tables.setdefault(table, []).append(row)
    head = {"format": FORMAT, "version": VERSION, **whole.header._asdict()}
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
    number, time, entry = whole.step
    answer = {"request": whole.request, "result": from_json(whole.result)} if whole.result else {}
    return {
        "number": number,
        "time": time,
        **entry._asdict(),
        "arguments": from_json(entry.arguments),
        **whole.stacks._asdict(),
        **answer,
        "before": [
            {"table": table, "id": id, "row": before and from_json(before)}
            for (table, id), (before, _) in whole.changes.items()
        ],
    }
