"""Character sheets, a row each, with a column for each skill."""

from collections.abc import Sequence
from typing import Any

from stockpot.sheets import party as shared
from stockpot.sheets.cells import RowCells, items, plain, whole
from stockpot.sheets.columns import Column, prefixed

from ..commands.party import AddCharacter, SetCharacter
from ..rules.game import Game
from ..rules.rows import Character

_WELLNESS = "Wellness, HP, Health, Hit Points"
_NUMBERS = (
    Column("wellness", "Wellness", f"{prefixed('Current', _WELLNESS)}, {_WELLNESS}", whole),
    Column("fullness", "Fullness", "Current Fullness", whole),
    Column("max_fullness", "Max Fullness", "", whole),
    Column("size", "Size", "", whole),
)
_SKILLS = Column("skills", "Skills", "Skill", items, optional=True)
_SKILL = "skill "
"""Begins the key of a skill's own column, so that a homebrew skill may have any slug."""


class Layout(shared.PartyLayout[Game, Character]):
    command = SetCharacter
    tracked = ("fullness",)

    def columns(self) -> Sequence[Column]:
        rules = self.game.rules
        # A family comes first, so that a column for one of its skills overrides it.
        skills = (
            Column(_SKILL + slug, entry.name, f"{entry.name} Dice", plain, slug in rules.families)
            for slug, entry in {**rules.families, **rules.skills}.items()
        )
        return (shared.NAME, *_NUMBERS, _SKILLS, *skills, shared.AWAY)

    def row(self, character: Character) -> RowCells:
        skills = {_SKILL + slug: dice for slug, dice in character.skills.items()}
        return vars(character) | {"skills": None} | skills

    def describe(self, character: Character) -> str:
        return (
            f"Wellness {character.wellness}, Fullness {character.fullness} of "
            f"{character.max_fullness}, Size {character.size}"
        )

    def add(self, name: str, values: dict[str, Any]) -> list[str]:
        command = AddCharacter.parse({"name": name, **self.fields(values)})
        return command.starter_notes(self.game, self.game.add(command.check(self.game)))

    def fields(self, values: dict[str, Any]) -> dict[str, Any]:
        rules = self.game.rules
        fields = {c.key: values[c.key] for c in _NUMBERS if values.get(c.key) is not None}
        skills = (values.get(_SKILLS.key) or []) + [
            f"{slug}={dice}"
            for slug in (*rules.families, *rules.skills)
            if (dice := values.get(_SKILL + slug))
        ]
        return fields | {"skills": skills} if skills else fields


class ImportParty(shared.ImportParty[Game]):
    layout = Layout


class ExportParty(shared.ExportParty[Game]):
    layout = Layout
