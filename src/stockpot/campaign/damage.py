"""Finding what Stockpot never wrote in a campaign's file.

The evidence is the file's own: every row has a compressed, checksummed copy in the step that made
it. No rule is consulted, so a bug in the rules is never taken for damage.
"""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Json, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from stockpot.campaign.changes import UNPACKING_ERRORS, Key
from stockpot.campaign.history import History, Step
from stockpot.campaign.pot_contents import PotContents
from stockpot.campaign.store import Store
from stockpot.core.errors import explain
from stockpot.core.manifest import Manifest
from stockpot.core.rows import Settings
from stockpot.core.values import Signed
from stockpot.core.words import excerpt

Visitor = Callable[[Step, Mapping[Key, str | None]], object]
"""Given a step, and the rows as they were before it."""


class _AnyObject(BaseModel):
    """With no fields, so that JSON is read through and nothing is built."""


class _Texts(TypedDict):
    time: Annotated[str, AfterValidator(datetime.fromisoformat)]
    arguments: Json[_AnyObject]
    faces: Json[list[Signed]]
    result: Json[_AnyObject]


_TEXTS = TypeAdapter(_Texts)


def check_texts(step: Step, result: str | None) -> None:
    """Raise `ValidationError` unless the parts of a step that are kept as text can be read."""
    own = {"time": step.time, "arguments": step.arguments, "faces": step.faces_json}
    _TEXTS.validate_python(own | {"result": result or "{}"})


def faults(game: Manifest, store: Store, visit: Visitor | None = None) -> Iterator[str]:
    """History is read once, newest first, and only if the rest is sound. `visit` goes along."""
    found = [*_in_seats(store), *_in_pot(store), *_in_numbering(store), *_in_rows(game, store)]
    yield from found or _in_history(store, visit)


def _in_seats(store: Store) -> Iterator[str]:
    ids = TypeAdapter(list[int])
    for kind, characters in store.db.execute("SELECT door, characters FROM seats"):
        try:
            ids.validate_json(characters, strict=True)
        except ValidationError:
            yield f"A {kind} seat cannot be read."


def _in_pot(store: Store) -> Iterator[str]:
    try:
        PotContents.model_validate_json(store.pot() or "{}")
    except ValidationError:
        yield "The pot cannot be read."


def _in_numbering(store: Store) -> Iterator[str]:
    gaps = "SELECT number - 1 FROM steps WHERE number != 1 EXCEPT SELECT number FROM steps"
    return (f"Step {number} is missing." for (number,) in store.db.execute(gaps))


def _in_rows(game: Manifest, store: Store) -> Iterator[str]:
    kinds = game.game_class().row_types()
    for (table, id), text in store.keyed_rows().items():
        try:
            if kinds[table].model_validate_json(text).id != id:
                yield f"{table} {id}: It has another id inside."
        except KeyError:
            yield f"{game.title} has no table called {excerpt(table)}."
        except ValidationError as invalid:
            yield f"{table} {id}: {explain(invalid)}"


def _in_history(store: Store, visit: Visitor | None) -> Iterator[str]:
    """Taking back every step must find each row as that step left it, and end at the opening."""
    history = History(store)
    rows: dict[Key, str | None] = {**store.keyed_rows()}
    for step in history.scan(1, history.revision(), backwards=True, doing="Checking history"):
        try:
            changes, result = step.changes, step.result
        except UNPACKING_ERRORS:
            yield f"Step {step.number} cannot be unpacked."
            return
        try:
            check_texts(step, result)
        except ValidationError:
            yield f"Step {step.number} cannot be read."
        if not (0 <= step.undoable <= step.number and 0 <= step.redoable <= step.number):
            yield f"Step {step.number} would send undo or redo to the wrong step."
        earlier = {}
        for key, (before, after) in changes.items():
            if rows.get(key) != after:
                yield f"{key[0]} {key[1]} is not as step {step.number} left it."
            rows[key] = earlier[key] = before
        if visit:
            visit(step, earlier)
    opening = set(store.opening_rows())
    for (table, id), text in rows.items():
        # House rules can be chosen along with the campaign, before its first step.
        if text is not None and table != Settings.table and (table, id) not in opening:
            yield f"{table} {id} was made by no step."
