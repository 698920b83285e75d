"""The JSON Schema of a system file, for editors."""

from typing import Any

from stockpot.packs.schema import for_toml

from ..rules.format.system import Sections
from .files import Examples


def schema() -> dict[str, Any]:
    whole, examples = Sections.model_json_schema(), Examples.model_json_schema()
    whole["properties"] |= examples["properties"]
    whole["$defs"] |= examples["$defs"]
    Sections.widen(whole)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Stockpot cooking system",
        **for_toml(whole),
    }
