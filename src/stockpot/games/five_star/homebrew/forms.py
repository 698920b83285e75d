"""A Special ingredient or a foraging place, without writing a file."""

from functools import partial
from typing import Annotated, Any

from stockpot.core import pot
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Hidden
from stockpot.core.names import exact, split
from stockpot.core.pack import Layer, names_in, pick
from stockpot.core.values import Many, Name, Text
from stockpot.packs.form import Shares, WriteEntry, add_entry, counted, read_effects
from stockpot.packs.kept import written

from ..rules.game import Game
from ..rules.pack import Amount, Ingredient
from . import forecast, shorthand


class WriteIngredient(WriteEntry[Game]):
    """Invent a Special ingredient, and see what it will do for each party member."""

    path = "homebrew ingredient"
    title = "New Special ingredient"
    example = {"name": "Night Plum", "heartiness": 2, "bonuses": ["reasoning +1"]}
    section = "ingredients"
    noun = "ingredient"
    healthiness: Annotated[Amount, Ask("Its Healthiness.")] = 0
    heartiness: Annotated[Amount, Ask("Its Heartiness: how many actions it lasts.")] = 1
    bonuses: Annotated[
        Many[Text], Ask("What a portion gives, such as force +2.", flag="bonus")
    ] = []
    statuses: Annotated[
        Many[Text],
        Ask("A status that it gives, known or new.", "statuses", flag="status", free=True),
    ] = []
    effects: Annotated[
        Many[Text],
        Ask("What its status does, such as advantage on harm or safety +2.", flag="effect"),
    ] = []
    reminder: Annotated[Text, Ask("Anything else that its status does, in your words.")] = ""
    harmful: Annotated[bool, Ask("Its status is a drawback.")] = False
    group: Annotated[Name, Ask("Its food group.", "groups")] = "special"
    hidden: Hidden = None

    def fields(self, game: Game, layer: Layer) -> dict[str, Any]:
        return {
            "group": pick(self.group, game.rules.groups, "group"),
            **self.given("healthiness", "heartiness", "hidden"),
            "bonuses": game.bonuses_named(self.bonuses),
            "statuses": self._statuses(game, layer),
        }

    def _statuses(self, game: Game, layer: Layer) -> list[str]:
        """Effects describe the one status that is named or, with none, one named after it."""
        effects = read_effects(self.effects, self.reminder, partial(shorthand.effect, game))
        if not (effects or self.harmful):
            return [_status(game, layer, name) for name in game.statuses_named(self.statuses)]
        name, *others = split(self.statuses) or [self.name]
        if others:
            raise Refusal("Effects describe one status. Name only one, or write a pack.")
        known = game.rules.statuses.get(exact(name, names_in(game.rules.statuses)) or "")
        if known and not effects:
            effects = written(known).get("effects", [])
        fields = {
            "name": known.name if known else name,
            "harmful": self.harmful or bool(known and known.harmful),
            "effects": effects,
        }
        return [add_entry(game, layer, "statuses", fields)]

    def says(self, game: Game, entry: Ingredient) -> list[str]:
        statuses = game.rules.statuses_of(entry).values()
        said = [f"{status.name}: {'; '.join(status.says(game.rules))}" for status in statuses]
        return super().says(game, entry) + said

    def shares(self, game: Game, slug: str) -> Shares:
        return forecast.of_ingredient(game, slug)


def _status(game: Game, layer: Layer, name: str) -> str:
    """A pack's ingredient names only statuses that a pack defines."""
    slug, _ = game.rules.status(name)
    if slug in game.rules.statuses:
        return slug
    return add_entry(game, layer, "statuses", {"name": name})


def _find(game: Game, layer: Layer, typed: str) -> str:
    """An ingredient that only the pantry knows joins the catalogue."""
    stock = pot.find(game, typed, held=False)
    if stock.source and stock.source in game.rules.ingredients:
        return stock.source
    ingredient = stock.ingredient
    statuses = [_status(game, layer, name) for name in ingredient.statuses]
    return add_entry(game, layer, "ingredients", written(ingredient) | {"statuses": statuses})


class WritePlace(WriteEntry[Game]):
    """Invent a place to forage in, and see what each party member can expect there."""

    path = "homebrew place"
    title = "New place"
    example = {"name": "Orchard", "finds": ["Apple 5", "Honey"], "dry_run": True}
    section = "places"
    noun = "place"
    finds: Annotated[Many[Text], Ask("An ingredient and its weight, such as Apple 5.", flag="find")]
    thresholds: Annotated[
        Many[Text],
        Ask("What a high roll adds: 14 upgrade Crab, or 16 add 2 Butter.", flag="threshold"),
    ] = []

    def fields(self, game: Game, layer: Layer) -> dict[str, Any]:
        slug_of = partial(_find, game, layer)
        if not (finds := counted(self.finds, slug_of)):
            raise Refusal(f"{self.name} has nothing to find yet. Name at least one ingredient.")
        return {"finds": finds, "thresholds": shorthand.thresholds(self.thresholds, slug_of)}

    def shares(self, game: Game, slug: str) -> Shares:
        return forecast.of_place(game, slug)
