"""A new campaign from its JSON export."""

import json
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import from_json

from stockpot.campaign import json_export
from stockpot.campaign.audit import audited
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.document import FORMAT, VERSION, Document, Json
from stockpot.campaign.files import SQLITE_HEADER
from stockpot.campaign.upgrade import upgrade_export
from stockpot.core.errors import Refusal, cause
from stockpot.core.fields import Upload
from stockpot.core.phrases import Cmd, Fix
from stockpot.core.words import excerpt

_FIXES = (
    Fix("Give a file that ", Cmd("export"), " wrote."),
    Fix("A sheet goes to ", Cmd("party import"), " or ", Cmd("pantry import"), "."),
)


def load(upload: Upload, path: Path) -> Campaign:
    """Make a new campaign file from an export. A refusal leaves no file behind."""
    found = _read(upload)
    try:
        document = _document(found)
        whole = audited(upgrade_export(document) if document.version == 1 else document)
    except Refusal as refusal:
        mend = Fix("Mend that, or export it again.")
        raise Refusal(f"{upload.name} cannot be imported. ", refusal.message, mend) from None
    json_export.restore(whole, path)
    return Campaign.open(path)


def _read(upload: Upload) -> Json:
    if upload.data.startswith(SQLITE_HEADER):
        opened = Fix(
            "If it is a campaign, open it as it is, with ", Cmd("stockpot", "-c FILE"), "."
        )
        raise Refusal(f"{upload.name} is not JSON.", opened)
    try:
        # JSON's first bytes give its encoding, so this is no guess.
        text = upload.data.decode(json.detect_encoding(upload.data))
        found = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise Refusal(f"{upload.name} is not valid JSON: {error}.", *_FIXES) from None
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise Refusal(f"{upload.name} is not a Stockpot campaign.", *_FIXES)
    if isinstance(version := found.get("version"), int) and version > VERSION:
        raise Refusal(f"{upload.name} was written by a newer Stockpot. Upgrade to import it.")
    return found


def _document(found: Json) -> Document:
    try:
        return Document.model_validate(found)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        place = ".".join(excerpt(str(part)) for part in first["loc"])
        raise Refusal(f"{place}: {cause(first)}.") from None
