"""A whole campaign as JSON, but for its seats. `document.py` gives the shape.

Each row and step has a line, so that two exports can be compared. Rows are stored as JSON, and so
are copied in as they are.
"""

import json
from collections.abc import Iterable, Iterator
from io import BytesIO

from pydantic_core import from_json, to_json

from stockpot.campaign.document import FORMAT, VERSION
from stockpot.campaign.history import History, Step
from stockpot.campaign.store import Store


def export(store: Store) -> bytes:
    file = BytesIO()
    file.writelines(piece.encode() for piece in _document(store))
    return file.getvalue()


def _document(store: Store) -> Iterator[str]:
    history = History(store)
    head = {"format": FORMAT, "version": VERSION, "title": store.title()} | store.header()._asdict()
    yield "{\n"
    yield from (f'"{key}": {json.dumps(value)},\n' for key, value in head.items())
    yield '"rows": {'
    tables = store.tables().items()
    yield from _lines(f'"{name}": [{"".join(_lines(rows))}]' for name, rows in tables)
    yield '},\n"steps": ['
    yield from _lines(map(_step, history.scan(1, history.revision(), doing="Exporting history")))
    yield f'],\n"pot": {store.pot() or "null"}\n}}\n'


def _lines(items: Iterable[str]) -> Iterator[str]:
    """What stands between a pair of brackets."""
    for number, item in enumerate(items):
        yield ",\n" if number else "\n"
        yield item
    yield "\n"


def _step(step: Step) -> str:
    plain = {
        "number": step.number,
        "time": step.time,
        "actor": step.actor,
        "command": step.command,
        "arguments": from_json(step.arguments),
        "summary": step.summary,
        "faces": step.faces,
        "undoable": step.undoable,
        "redoable": step.redoable,
    }
    fields = [to_json(plain).decode()[1:-1]]
    if result := step.result:
        fields.append(f'"request":{to_json(step.request).decode()},"result":{result}')
    before = [
        f'{{"table":"{table}","id":{id},"row":{row or "null"}}}'
        for (table, id), (row, _) in step.changes.items()
    ]
    return f'{{{",".join(fields)},"before":[{",".join(before)}]}}'
