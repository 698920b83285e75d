"""Finding what Stockpot never wrote in a campaign's file.

The evidence is the file's own: every row has a compressed, checksummed copy in the step that made
it. No rule is consulted, so a bug in the rules is never taken for damage.
"""

import json
import zlib
from collections.abc import Iterator

from pydantic import TypeAdapter, ValidationError

from stockpot.campaign.document import ExportedStep
from stockpot.campaign.history import History
from stockpot.campaign.json_export import Dump, step_fields, take
from stockpot.campaign.pot_contents import PotContents
from stockpot.core.errors import explain
from stockpot.core.manifest import Manifest
from stockpot.core.rows import Settings
from stockpot.core.words import excerpt


def faults(game: Manifest, history: History) -> Iterator[str]:
    """Each stage leans on the one before, so only the first to find anything is heard."""
    if found := list(_in_seats(history)) or list(_in_packing(history)):
        yield from found
        return
    whole = take(history)
    yield from list(_in_rows(game, whole)) or [*_in_chain(whole), *_in_records(whole)]


def _in_seats(history: History) -> Iterator[str]:
    ids = TypeAdapter(list[int])
    for kind, characters in history.store.db.execute("SELECT door, characters FROM seats"):
        try:
            ids.validate_json(characters, strict=True)
        except ValidationError:
            yield f"A {kind} seat cannot be read."


def _in_packing(history: History) -> Iterator[str]:
    steps = history.store.db.execute("SELECT number, faces, result, changes FROM steps ORDER BY 1")
    last = 0
    for number, faces, result, changes in steps:
        if number != last + 1:
            yield f"Step {last + 1} is missing."
        last = number
        try:
            json.loads(faces)
            json.loads(zlib.decompress(result) if result else "null")
            dict.fromkeys((table, id) for table, id, _, _ in json.loads(zlib.decompress(changes)))
        except (zlib.error, ValueError, TypeError):
            yield f"Step {number} cannot be unpacked."


def _in_rows(game: Manifest, whole: Dump) -> Iterator[str]:
    kinds = game.game_class().row_types()
    for (table, id), text in whole.rows.items():
        try:
            if kinds[table].model_validate_json(text).id != id:
                yield f"{table} {id}: It has another id inside."
        except KeyError:
            yield f"{game.title} has no table called {excerpt(table)}."
        except ValidationError as invalid:
            yield f"{table} {id}: {explain(invalid)}"


def _in_chain(whole: Dump) -> Iterator[str]:
    """Taking back every step must find each row as that step left it, and end at the opening."""
    rows: dict[tuple[str, int], str | None] = {**whole.rows}
    for step, *_, changes in reversed(whole.steps):
        for (table, id), (before, after) in changes.items():
            if rows.get((table, id)) != after:
                yield f"{table} {id} is not as step {step.number} left it."
            rows[table, id] = before
    opening = set(whole.opening_rows)
    for (table, id), text in rows.items():
        # House rules can be chosen along with the campaign, before its first step.
        if text is not None and table != Settings.table and (table, id) not in opening:
            yield f"{table} {id} was made by no step."


def _in_records(whole: Dump) -> Iterator[str]:
    for each in whole.steps:
        number = each.step.number
        if not all(0 <= top <= number for top in each.stacks):
            yield f"Step {number} would send undo or redo to the wrong step."
        try:
            ExportedStep.model_validate(step_fields(each._replace(changes={})))
        except ValueError:
            yield f"Step {number} cannot be read."
    try:
        PotContents.model_validate_json(whole.pot or "{}")
    except ValidationError:
        yield "The pot cannot be read."
