"""Character sheets, a row each."""

from collections.abc import Sequence
from typing import Any

from stockpot.sheets import party as shared
from stockpot.sheets.cells import RowCells, items, slugs_named, whole, yes_no
from stockpot.sheets.columns import Column, prefixed

from ..commands.party import AddCharacter, SetCharacter
from ..rules.character import sheet_totals
from ..rules.game import Game
from ..rules.pools import POOLS
from ..rules.rows import Character
from ..rules.totals import current

_LIFE, _KI = "Life Points, Life, HP, LP, Hit Points, Health", "Ki Points, Ki Pool, Ki, KP"
_SHEET = (
    shared.NAME,
    Column("race", "Race", "Species"),
    Column("power_level", "Power Level", "PL, Level, Lvl, Lv", whole),
    Column("max_life", "Max Life", f"{prefixed('Max', _LIFE)}, {_LIFE}", whole),
    Column("max_ki", "Max Ki", f"{prefixed('Max', _KI)}, {_KI}", whole),
    Column("surgency", "Surgency", "", whole),
    Column("surges", "Surges", "", whole, optional=True),
    Column("cooking_ranks", "Cooking Ranks", "Cooking Rank, Ranks in Cooking, Ranks", whole),
    Column("personality", "Personality", "Personality Score, PE", whole),
    Column("scholarship", "Scholarship", "Scholarship Score, SC", whole),
    Column("cooking_bonus", "Cooking Bonus", "Cooking Modifier, Cooking Mod", whole),
    Column("talents", "Talents", "Talent, Cooking Talents", items),
    Column("unnatural", "Unnatural", "", yes_no),
    Column("minion", "Minion", "", yes_no),
    Column("hunger", "Hunger", "Hunger Stacks", whole),
    Column("snacks", "Snacks", "Snack Items", whole),
    Column("unlocked_potential", "Unlocked Potential", "", whole),
)
# A bare HP is the maximum, unless another column is.
_POOLS = (
    Column("life", "Current Life", f"{prefixed('Current', _LIFE)}, {_LIFE}", whole),
    Column("ki", "Current Ki", f"{prefixed('Current', _KI)}, {_KI}", whole),
)


class Layout(shared.PartyLayout[Game, Character]):
    command = SetCharacter
    tracked = ("hunger", "snacks", "unlocked_potential", *POOLS)

    def columns(self) -> Sequence[Column]:
        return (*_SHEET, *(_POOLS if self.game.rules.house_rules.track_pools else ()), shared.AWAY)

    def row(self, character: Character) -> RowCells:
        rules = self.game.rules
        # Food and transformations are not on the sheet, so neither is what they add to a pool.
        most = sheet_totals(rules, character.but(form=None) if character.form else character)
        return vars(character) | {
            "race": self.spell("races", character.race),
            "talents": [self.spell("talents", slug) for slug in character.talents],
            **{p: current(rules, getattr(character, p), most[f"max_{p}"]) for p in POOLS},
        }

    def describe(self, character: Character) -> str:
        return f"{self.spell('races', character.race)}, Power Level {character.power_level}"

    def add(self, name: str, values: dict[str, Any]) -> list[str]:
        tracked = {key: values.pop(key, None) for key in self.tracked}
        fields = {key: value for key, value in self.fields(values).items() if key != "clear"}
        self.game.add(AddCharacter.parse({"name": name, **fields}).check(self.game))
        later = {key: number for key, number in tracked.items() if number or key in POOLS}
        return self.update(name, later)

    def fields(self, values: dict[str, Any]) -> dict[str, Any]:
        """An empty tick box means no. Any other blank cell says nothing."""
        fields: dict[str, Any] = {key: False for key in ("unnatural", "minion") if key in values}
        fields |= {key: value for key, value in values.items() if value not in (None, [])}
        if "talents" in fields:
            fields["talents"] = slugs_named(values["talents"], self.game.rules.talents, "talent")
        return fields | {"clear": ["talents"]} if "talents" in values else fields


class ImportParty(shared.ImportParty[Game]):
    layout = Layout


class ExportParty(shared.ExportParty[Game]):
    layout = Layout
