"""Recipes, creatures and places, with a column for each attribute."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, ClassVar

from stockpot.core import topics
from stockpot.core.counts import leading_count
from stockpot.core.values import Value
from stockpot.core.words import run_on
from stockpot.packs.store import slug_for
from stockpot.sheets.catalogue import PACK, PackName, PendingEntries
from stockpot.sheets.cells import decimal, items, yes_no
from stockpot.sheets.columns import Column
from stockpot.sheets.importing import Import
from stockpot.sheets.records import Batch, Record
from stockpot.sheets.report import RowReport, added

from ..rules.format.attributes import Attribute, laid_over
from ..rules.format.entries import Recipe, Source
from ..rules.game import Game
from ..rules.vocabulary import SUBJECTS
from .columns import EFFECTS, effects_in, own_columns, own_values, tables_in

_TEXT = Column("text", "Description")
_NEEDS = Column("needs", "Needs", "Ingredients, Requires")
_COSTS = (
    Column("cost", "Cost", "Pot Cost", items),
    Column("serving_cost", "Serving Cost", "Cost per Serving, Per Serving", items),
)
_PLAIN = (
    Column("when", "When", "Condition"),
    Column("priority", "Priority", "", decimal),
    Column("extras", "Extras", "Extras Allowed", yes_no),
    Column("known", "Known", "Everyone Knows", yes_no),
    Column("takes", "Takes", "Cooking Time"),
    Column("keeps", "Keeps", "Keeps For"),
)


def _amounts(listed: Sequence[str]) -> Iterator[tuple[str, str]]:
    """`2x Egg`, or `Egg=FORMULA`."""
    for item in listed:
        name, sign, formula = item.partition("=")
        name, times = (name.strip(), None) if sign else leading_count(item)
        yield name, formula.strip() if sign else str(1 if times is None else times)


class _ImportEntries(Import[Game]):
    """What a row leaves blank stays as it was, but any effect replaces all the old ones."""

    model: ClassVar[type[Recipe | Source]] = Source
    headings: ClassVar[str]
    """What else the column of names may be called."""

    pack: PackName = PACK

    def effect_columns(self, game: Game) -> dict[str, Column]:
        """By the outcome that gives them, or else under no name."""
        return {"": EFFECTS}

    def own_fields(self, record: Record) -> dict[str, Any]:
        return {}

    def columns(self, game: Game) -> Sequence[Column]:
        name, own = Column("name", "Name", self.headings), getattr(game.rules.attributes, self.noun)
        return (name, *own_columns(own), *self.effect_columns(game).values(), _TEXT)

    def known_names(self, game: Game) -> Iterator[str]:
        return (entry.name for entry in game.rules.among(SUBJECTS[self.noun]).values())

    def _entry(self, game: Game, record: Record, old: Value | None) -> Recipe | Source:
        fields: dict[str, Any] = dict(old) if old else {"name": record.name, "values": {}}
        attributes = getattr(game.rules.attributes, self.noun)
        fields["values"] = laid_over(attributes, fields["values"], own_values(record.values))
        columns = self.effect_columns(game).items()
        if cells := {on: cell for on, column in columns if (cell := record.values.get(column.key))}:
            fields["effects"] = [
                effect.but(on=[on]) if on else effect
                for on, cell in cells.items()
                for effect in effects_in(game, cell)
            ]
        return self.model.parse(fields | record.given(_TEXT.key) | self.own_fields(record))

    def take(self, game: Game, batch: Batch) -> Iterator[RowReport]:
        pending, known = PendingEntries(batch), game.rules.among(title := SUBJECTS[self.noun])
        slug_of, seen = slug_for(known), dict[str, Record]()
        for record in batch.records:
            with batch.blame(record):
                record.check_named()
                record.check_unique(seen, slug := slug_of(record.name))
                new = self._entry(game, record, old := known.get(slug))
                entry = added(record, new.name, run_on(new.says(game.rules)))
                if new == old:
                    yield entry.but(change="unchanged", details="")
                    continue
                pending.add(record, {title: {slug: new.model_dump(exclude_defaults=True)}})
                yield entry.but(change="updated") if old else entry
        pending.save(game, self.pack)


class ImportRecipes(_ImportEntries):
    """Add recipes from a sheet, or update them by name."""

    path = "recipe import"
    title = "Import recipes"
    about = topics.RECIPE
    example = {"file": "recipes.csv", "dry_run": True}
    noun = "recipe"
    tabs = ("recipe", "dish", "meal")
    headings = "Recipe, Recipe Name, Dish, Meal"
    model = Recipe

    def effect_columns(self, game: Game) -> dict[str, Column]:
        key = game.rules.cooking.check
        names = [outcome.name for outcome in game.rules.check_named(key).outcomes] if key else []
        return {"": EFFECTS} | {n: Column(f"on {n}", n, f"On {n}, {n} Effects") for n in names}

    def columns(self, game: Game) -> Sequence[Column]:
        return (*super().columns(game), _NEEDS, *_COSTS, *_PLAIN)

    def own_fields(self, record: Record) -> dict[str, Any]:
        fields = record.given(*(column.key for column in _PLAIN))
        if isinstance(priority := fields.get("priority"), str):
            fields["priority"] = float(Fraction(Attribute().read("Priority", priority)))
        for key, listed in record.given(*(column.key for column in _COSTS)).items():
            fields[key] = dict(_amounts(listed))
        if needs := record.values.get(_NEEDS.key):
            fields["needs"] = tables_in(needs) if needs.startswith("{") else items(needs)
        return fields


class ImportCreatures(_ImportEntries):
    """Add creatures from a sheet, or update them by name."""

    path = "creature import"
    title = "Import creatures"
    about = topics.Topic("Creatures to harvest", "prep")
    example = {"file": "creatures.csv", "dry_run": True}
    noun = "creature"
    tabs = ("creature", "monster", "beast", "bestiary")
    headings = "Creature, Monster, Beast"


class ImportPlaces(_ImportEntries):
    """Add places from a sheet, or update them by name."""

    path = "place import"
    title = "Import places"
    about = topics.PLACE
    example = {"file": "places.csv", "dry_run": True}
    noun = "place"
    tabs = ("place", "location", "biome", "terrain")
    headings = "Place, Location, Biome, Terrain"
