"""A Special ingredient or a foraging place, without writing a file."""

from functools import partial
from typing import Annotated, Any

from stockpot.core import pot
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Hidden
from stockpot.core.pack import Layer, pick
from stockpot.core.values import Many, Name, Text
from stockpot.packs.form import (
    PartyForecast,
    WriteEntry,
    add_entry,
    counted,
    read_effects,
    typed_effects,
)
from stockpot.packs.kept import dump_entry

from ..commands.pantry import DANGERS, SaveDC, WellnessCost
from ..rules.game import Game
from ..rules.pack import Amount, Ingredient, Place
from . import forecast, shorthand, statuses


class WriteIngredient(WriteEntry[Game]):
    """Invent a Special ingredient, and see what it will do for each party member."""

    path = "homebrew ingredient"
    title = "New Special ingredient"
    example = {"name": "Night Plum", "heartiness": 2, "bonuses": ["reasoning +1"]}
    section = "ingredients"
    noun = "ingredient"
    edit_title = "Edit ingredient"
    healthiness: Annotated[Amount | None, Ask("Its Healthiness. Default: 0.")] = None
    heartiness: Annotated[
        Amount | None, Ask("Its Heartiness: how many actions it lasts. Default: 1.")
    ] = None
    bonuses: Annotated[
        Many[Text] | None, Ask("What a portion gives, such as force +2.", flag="bonus")
    ] = None
    statuses: Annotated[
        Many[Text] | None,
        Ask("A status that it gives, known or new.", "statuses", flag="status", free=True),
    ] = None
    effects: Annotated[
        Many[Text] | None,
        Ask("What its own status does, such as advantage on harm or safety +2.", flag="effect"),
    ] = None
    reminder: Annotated[Text | None, Ask("Anything else that its own status does.")] = None
    harmful: Annotated[bool | None, Ask("Its status is a drawback.")] = None
    wellness_cost: WellnessCost = None
    save_dc: SaveDC = None
    group: Annotated[Name | None, Ask("Its food group. Default: Special.", "groups")] = None
    hidden: Hidden = None

    @classmethod
    def as_typed(cls, game: Game, entry: Ingredient) -> dict[str, Any]:
        status = statuses.described(game, entry.name, entry)
        return typed_effects(game, status) | {
            "bonuses": game.rules.worded(entry.bonuses),
            "harmful": status.harmful if status else bool(entry.harmful),
        }

    def fields(self, game: Game, layer: Layer, old: Ingredient | None) -> dict[str, Any]:
        fields: dict[str, Any] = (
            {} if old else {"group": "special", "healthiness": 0, "heartiness": 1}
        )
        fields |= self.given("group", "healthiness", "heartiness", "bonuses", "hidden", *DANGERS)
        if self.group:
            fields["group"] = pick(self.group, game.rules.groups, "group")
        if self.bonuses:
            fields["bonuses"] = game.bonuses_named(self.bonuses)
        return fields | self._statuses(game, layer, old)

    def _statuses(self, game: Game, layer: Layer, old: Ingredient | None) -> dict[str, Any]:
        had = old.statuses if old else []
        named = list(had) if self.statuses is None else game.statuses_named(self.statuses)
        own = self._own_status(game, layer, old, named)
        given = [own.get(name) or statuses.defined(game, layer, name) for name in named]
        given = list(dict.fromkeys([*given, *own.values()]))
        drawbacks = [s for s in (old.harmful if old else ()) if s in given or s not in had]
        if self.harmful is not None and not own:
            drawbacks = given if self.harmful else []
        return {"statuses": given, "harmful": drawbacks}

    def _own_status(
        self, game: Game, layer: Layer, old: Ingredient | None, named: list[str]
    ) -> dict[str, str]:
        """Write the status that the effects describe, if any. Returns its slug by its name."""
        rules, was = game.rules, statuses.described(game, self.name, old)
        # A new status in the place of its own takes over the effects.
        dropped = None if was is None or rules.status(was.name)[0] in named else was
        is_needed = self.effects or self.reminder or (self.harmful and not named)
        is_edited = was and self.given("effects", "reminder", "harmful")
        if not (is_needed or is_edited or dropped or self.harmful):
            return {}
        name = statuses.to_describe(game, self.name, old, named)
        if not (name or is_needed):
            return {}
        name = name or statuses.name_after(game, self.name, old)
        base = rules.statuses.get(rules.status(name)[0], dropped)
        read = partial(shorthand.effect, game)
        fields = {
            "harmful": bool(base and base.harmful) if self.harmful is None else self.harmful,
            "effects": read_effects(game, base, self.effects, self.reminder, read),
        }
        return {name: statuses.write(game, layer, name, fields)}

    def says(self, game: Game, entry: Ingredient) -> list[str]:
        given = game.rules.statuses_of(entry).values()
        said = [f"{status.name}: {'; '.join(status.says(game.rules))}" for status in given]
        return super().says(game, entry) + said

    def party_forecast(self, game: Game, slug: str) -> PartyForecast:
        return forecast.of_ingredient(game, slug)


def _find(game: Game, layer: Layer, typed: str) -> str:
    """An ingredient that only the pantry knows joins the catalogue."""
    stock = pot.find(game, typed, held=False)
    if stock.source and stock.source in game.rules.ingredients:
        return stock.source
    ingredient = stock.ingredient
    given = [statuses.defined(game, layer, name) for name in ingredient.statuses]
    return add_entry(game, layer, "ingredients", dump_entry(ingredient) | {"statuses": given})


class WritePlace(WriteEntry[Game]):
    """Invent a place to forage in, and see what each party member can expect there."""

    path = "homebrew place"
    title = "New place"
    example = {"name": "Orchard", "finds": ["Apple 5", "Honey"], "dry_run": True}
    section = "places"
    noun = "place"
    edit_title = "Edit place"
    finds: Annotated[
        Many[Text] | None,
        Ask(
            "An ingredient and its weight, such as Apple 5.", "ingredients", flag="find", free=True
        ),
    ] = None
    thresholds: Annotated[
        Many[Text] | None,
        Ask("What a high roll adds: 14 upgrade Crab, or 16 add 2 Butter.", flag="threshold"),
    ] = None

    @classmethod
    def as_typed(cls, game: Game, entry: Place) -> dict[str, Any]:
        names = {slug: each.name for slug, each in game.rules.ingredients.items()}
        names |= {stock.source: stock.name for stock in game.pantry if stock.source}
        steps = []
        for step in entry.thresholds:
            steps += [f"{step.total} upgrade {names[step.upgrade]}"] if step.upgrade else []
            steps += [f"{step.total} add {n} {names[slug]}" for slug, n in step.add.items()]
        return {"finds": [f"{names[s]} x{n}" for s, n in entry.finds.items()], "thresholds": steps}

    def fields(self, game: Game, layer: Layer, old: Place | None) -> dict[str, Any]:
        slug_of = partial(_find, game, layer)
        known = {s.name: pot.names_of(game, s) for s in game.known_ingredients()}
        fields: dict[str, Any] = {}
        if self.finds is not None or not old:
            fields["finds"] = counted(self.finds or [], known, slug_of)
            if not fields["finds"]:
                raise Refusal(f"{self.name} has nothing to find yet. Name at least one ingredient.")
        if self.thresholds is not None:
            fields["thresholds"] = shorthand.thresholds(self.thresholds, known, slug_of)
        return fields

    def party_forecast(self, game: Game, slug: str) -> PartyForecast:
        return forecast.of_place(game, slug)
