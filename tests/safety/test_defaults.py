"""Rows leave out their defaults, so a default is part of the format.

Changing one changes what saved rows mean, and needs a migration. Add a new one to `defaults.json`.
"""

import json
from typing import get_args

import pytest
from pydantic import BaseModel

from stockpot.campaign.pot_contents import PotContents
from stockpot.games import load
from tests.safety.saved_formats import FOLDER
from tests.sweeps import ENGINES

GAMES = {slug: load(slug) for slug in ENGINES}
PINNED = json.loads((FOLDER / "defaults.json").read_text("utf-8"))


def models_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from models_in(inner)


def defaults(*models):
    """Of these models and all that they hold, by name."""
    found, waiting, seen = {}, list(models), set()
    while waiting:
        if (model := waiting.pop()) in seen:
            continue
        seen.add(model)
        model.model_rebuild()
        for name, field in model.model_fields.items():
            waiting += models_in(field.annotation)
            if not field.is_required():
                default = field.get_default(call_default_factory=True)
                value = default.model_dump() if isinstance(default, BaseModel) else default
                found.setdefault(model.__name__, {})[name] = value
    return found


@pytest.mark.parametrize("rules", GAMES)
def test_no_default_changes_unnoticed(rules):
    assert defaults(PotContents, *GAMES[rules].game_class().row_types().values()) == PINNED[rules]
