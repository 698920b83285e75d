"""A race or a talent, without writing a file."""

from typing import Annotated, Any

from stockpot.core.fields import Ask
from stockpot.core.pack import Layer
from stockpot.core.values import Many, Name, Score, Text
from stockpot.core.words import listing
from stockpot.packs.form import PartyForecast, add_entry, typed_effects

from ..rules.game import Game
from ..rules.pack import Race
from . import shorthand
from .forms import WithEffects


def _base(section: str, noun: str) -> Ask:
    return Ask(
        f"A {noun} to start from. It gives whatever you leave out.",
        section,
        flag="from",
        role="base",
        label="Start from",
        hint="Leave it blank to start from nothing.",
    )


class _WithTraitEffects(WithEffects):
    read_effect = shorthand.trait_effect
    sample = "leftovers 1"

    effects: Annotated[
        Many[Text] | None,
        Ask(
            "Every effect that it has, such as all x2, hunger x1, needs beverage or soak +1(bT).",
            flag="effect",
        ),
    ] = None


def _held_by(names: list[str], how: str) -> PartyForecast:
    return PartyForecast(f"It applies to {listing(names)}." if names else f"Nobody {how} yet.")


class WriteRace(_WithTraitEffects):
    """Invent a race, such as a Half-Saiyan, and what food does for it."""

    path = "homebrew race"
    title = "New race"
    edit_title = "Edit race"
    example = {"name": "Half-Saiyan", "base": "saiyan", "effects": ["all x2"]}
    section = "races"
    noun = "race"
    base: Annotated[Name | None, _base(section, noun)] = None

    @classmethod
    def as_typed(cls, game: Game, entry: Any) -> dict[str, Any]:
        return typed_effects(game, entry.as_one_trait(game.rules))

    def fields(self, game: Game, layer: Layer, old: Any) -> dict[str, Any]:
        """Effects of its own go in a trait of its own, so that no other race changes."""
        traits = old.traits if old else []
        borrows_homebrew = self.base and set(traits) - game.blank().rules.traits.keys()
        if not (self.given("effects", "reminder") or borrows_homebrew):
            return {"traits": traits}
        effects = self.effects_over(game, old and old.as_one_trait(game.rules))
        trait = {"name": Race.own_trait(self.name), "effects": effects}
        return {"traits": [add_entry(game, layer, "traits", trait)] if effects else []}

    def party_forecast(self, game: Game, slug: str) -> PartyForecast:
        names = [c.name for c in game.party if game.rules.same_race(c.race, slug)]
        return _held_by(names, "in the party is of this race")


class WriteTalent(_WithTraitEffects):
    """Invent a talent that bears on food."""

    path = "homebrew talent"
    title = "New talent"
    edit_title = "Edit talent"
    example = {"name": "Batch Cook", "base": "leftover-planner", "effects": ["leftovers 2"]}
    section = "talents"
    noun = "talent"
    base: Annotated[Name | None, _base(section, noun)] = None
    ranks: Annotated[Score | None, Ask("The Cooking ranks that it needs.")] = None

    def fields(self, game: Game, layer: Layer, old: Any) -> dict[str, Any]:
        return self.given("ranks") | super().fields(game, layer, old)

    def party_forecast(self, game: Game, slug: str) -> PartyForecast:
        return _held_by([c.name for c in game.party if slug in c.talents], "in the party has it")
