"""A new campaign from its JSON export."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import Raw
from msgspec.json import Decoder, decode, format
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json, to_json

from stockpot import games
from stockpot.campaign.audit import Audit
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.changes import Changes, Key, pack, pack_changes
from stockpot.campaign.damage import check_texts
from stockpot.campaign.document import FORMAT, VERSION, Document, ExportedStep
from stockpot.campaign.files import SQLITE_HEADER
from stockpot.campaign.history import History, Step
from stockpot.campaign.pot_contents import PotContents
from stockpot.campaign.store import Store
from stockpot.campaign.upgrade import upgrade_export
from stockpot.core.errors import Refusal, cause, explain
from stockpot.core.fields import Upload
from stockpot.core.phrases import Cmd, Fix
from stockpot.core.progress import report, tracked
from stockpot.core.rows import Row
from stockpot.core.words import excerpt

M = TypeVar("M", bound=BaseModel)
PastStep = tuple[Step, dict[Key, str | None]]
"""A step with no changes packed yet, and the rows as they were before it."""

_STEP = Decoder(ExportedStep, strict=False)
_FIXES = (
    Fix("Give a file that ", Cmd("export"), " wrote."),
    Fix("A sheet goes to ", Cmd("party import"), " or ", Cmd("pantry import"), "."),
)


class _Audited(NamedTuple):
    """What goes in the new file."""

    rows: dict[Key, str]
    pot: str | None
    steps: list[Step]
    opening_rows: list[Key]


def load(upload: Upload, path: Path) -> Campaign:
    """Make a new campaign file from an export. A refusal leaves no file behind."""
    found = _read(upload)
    try:
        document = _validated(Document, found)
        del found
        rows, pot, steps, opening_rows = _audited(document)
    except Refusal as refusal:
        mend = Fix("Mend that, or export it again.")
        raise Refusal(f"{upload.name} cannot be imported. ", refusal.message, mend) from None
    slug = games.load(document.game).slug
    with Store.create(path, slug, document.seed, document.title) as store:
        store.write(rows)
        store.raise_next_id(document.next_id)
        store.write_opening_rows(opening_rows)
        if pot:
            store.write_pot(pot)
        History(store).record(tracked("Saving history", steps, len(steps)))
    return Campaign.open(path)


def _read(upload: Upload) -> dict[str, Any]:
    if upload.data.startswith(SQLITE_HEADER):
        opened = Fix(
            "If it is a campaign, open it as it is, with ", Cmd("stockpot", "-c FILE"), "."
        )
        raise Refusal(f"{upload.name} is not JSON.", opened)
    report("Reading the file", 0)
    try:
        found = _parsed(upload.data)
    except ValueError as error:
        raise Refusal(f"{upload.name} is not valid JSON: {error}.", *_FIXES) from None
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise Refusal(f"{upload.name} is not a Stockpot campaign.", *_FIXES)
    if isinstance(version := found.get("version"), int) and version > VERSION:
        raise Refusal(f"{upload.name} was written by a newer Stockpot. Upgrade to import it.")
    return found


def _parsed(data: bytes) -> Any:
    """With each step left as text, if it has steps."""
    # JSON's first bytes give its encoding, so this is no guess.
    encoding = json.detect_encoding(data)
    text = data if encoding == "utf-8" else data.decode(encoding)
    try:
        parts = decode(text, type=dict[str, Raw])
        steps = decode(parts.pop("steps"), type=list[Raw])
        return {key: from_json(bytes(part)) for key, part in parts.items()} | {"steps": steps}
    except (ValueError, KeyError, RecursionError):
        # It will be refused. This parser says at which line, where msgspec gives only a byte.
        return from_json(text, allow_inf_nan=False)


def _validated(model: type[M], value: object, *place: str) -> M:
    try:
        return model.model_validate(value)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        where = ".".join(excerpt(str(part)) for part in (*place, *first["loc"]))
        raise Refusal(f"{where}: {cause(first)}.") from None


def _newest_first(steps: list[Raw]) -> Iterator[PastStep]:
    for number in range(len(steps), 0, -1):
        try:
            yield _step(number, _STEP.decode(steps[number - 1]))
        except ValidationError as invalid:
            raise Refusal(f"Step {number}: ", explain(invalid)) from None
        except (ValueError, RuntimeError, Refusal) as fault:
            raise Refusal(f"Step {number}: {excerpt(str(fault), most=200).rstrip('.')}.") from None


def _step(number: int, exported: ExportedStep) -> PastStep:
    if exported.number != number:
        raise Refusal(f"It is numbered {exported.number}, so a step is missing or out of order.")
    before = {(each.table, each.id): _unless_null(each.row) for each in exported.before}
    if len(before) < len(exported.before):
        raise Refusal("It changes one row twice.")
    result = _unless_null(format(exported.result, indent=-1))
    step = Step(
        number,
        exported.time,
        exported.actor,
        exported.command,
        to_json(exported.arguments).decode(),
        exported.summary,
        json.dumps(exported.faces),
        exported.undoable,
        exported.redoable,
        exported.request,
        None if result is None else pack(result),
        packed_changes=b"",
    )
    check_texts(step, result)
    return step, before


def _unless_null(raw: Raw | bytes) -> str | None:
    return None if (text := str(raw, "utf-8")) == "null" else text


def _audited(document: Document) -> _Audited:
    count = len(document.steps)
    steps: Iterable[PastStep] = _newest_first(document.steps)
    if document.version == 1:
        old = list(tracked("Reading history", steps, count))
        document, converted = upgrade_export(document, [before for _, before in old])
        steps = zip((step for step, _ in old), converted, strict=True)
    audit = Audit(document, document.rows)
    pot = document.pot and _validated(PotContents, from_json(document.pot), "pot").model_dump_json()
    present = {key: _text(row) for key, row in audit.present.items()}
    rows: dict[Key, str | None] = {**present}
    stored = [_taken_back(audit, rows, *step) for step in tracked("Checking history", steps, count)]
    return _Audited(present, pot, stored[::-1], [key for key, text in rows.items() if text])


def _taken_back(
    audit: Audit, rows: dict[Key, str | None], step: Step, before: dict[Key, str | None]
) -> Step:
    """The step to store. It also puts `rows` back as they were before it."""
    changes: Changes = {}
    for key, row in audit.take_back(step, before).items():
        text = _text(row) if row else None
        changes[key], rows[key] = (text, rows.get(key)), text
    return step._replace(packed_changes=pack_changes(changes))


def _text(row: Row) -> str:
    """As Stockpot would write it, however it was typed."""
    return row.model_dump_json(exclude_defaults=True)
