"""The rows that a step changed, and how they are stored."""

import json
from typing import cast

from isal import isal_zlib
from pydantic_core import from_json

Key = tuple[str, int]
"""A row's table and id."""
Changes = dict[Key, tuple[str | None, str | None]]
"""Each changed row's JSON before and after, with None where it did not exist."""

# ISA-L's stubs take its error for an instance.
UNPACKING_ERRORS = (cast(type[Exception], isal_zlib.error), TypeError, ValueError)
"""What unpacking raises on damaged bytes."""


def pack(text: str) -> bytes:
    """In zlib's format. ISA-L writes it a tenth larger than zlib does, in a third of the time."""
    return isal_zlib.compress(text.encode())


def unpack(packed: bytes) -> str:
    return isal_zlib.decompress(packed).decode()


def pack_changes(changes: Changes) -> bytes:
    return pack(json.dumps([(*key, *pair) for key, pair in changes.items()]))


def parse_changes(text: str) -> Changes:
    return {(table, id): (before, after) for table, id, before, after in from_json(text)}


def row_marker(table: str, id: int | None = None) -> str:
    """What the text of some changes holds exactly if they include such a row.

    Looking for it is far quicker than parsing them.
    """
    return f'["{table}",' if id is None else f'["{table}", {id},'
