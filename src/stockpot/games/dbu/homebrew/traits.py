"""A race or a talent, without writing a file."""

from functools import partial
from typing import Annotated, Any

from stockpot.core import limits
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.pack import Layer
from stockpot.core.values import Many, Name, Score, Text
from stockpot.core.words import listing
from stockpot.packs.form import Shares, WriteEntry, add_entry, read_effects, typed_effects

from ..rules.game import Game
from ..rules.pack import Trait
from . import shorthand


def _base(section: str, noun: str) -> Ask:
    return Ask(
        f"A {noun} to start from. It gives whatever you leave out.",
        section,
        flag="from",
        role="base",
        label="Start from",
        hint="Leave it blank to start from nothing.",
    )


class _WithTraitEffects(WriteEntry[Game]):
    effects: Annotated[
        Many[Text] | None,
        Ask(
            "Every effect that it has, such as all x2, hunger x1, needs beverage or soak +1(bT).",
            flag="effect",
        ),
    ] = None
    reminder: Annotated[Text | None, Ask("Anything else that it does, shown as you write it.")] = (
        None
    )

    def effects_from(self, game: Game, old: Trait | None) -> list[Any]:
        read = partial(shorthand.trait_effect, game.rules)
        return read_effects(game, old, self.effects, self.reminder, read)


def _as_one_trait(game: Game, race: Any) -> Trait:
    effects = [effect for slug in race.traits for effect in game.rules.traits[slug].effects]
    return Trait.model_construct(name=race.name, effects=effects)


def _held_by(names: list[str], how: str) -> Shares:
    return Shares(f"It applies to {listing(names)}." if names else f"Nobody {how} yet.")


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
        return typed_effects(game, _as_one_trait(game, entry))

    def fields(self, game: Game, layer: Layer, old: Any) -> dict[str, Any]:
        """Effects of its own go in a trait of its own, so that no other race changes."""
        traits = old.traits if old else []
        borrows_homebrew = self.base and set(traits) - game.blank().rules.traits.keys()
        if not (self.given("effects", "reminder") or borrows_homebrew):
            return {"traits": traits}
        effects = self.effects_from(game, old and _as_one_trait(game, old))
        trait = {"name": f"{self.name} trait"[: limits.NAME], "effects": effects}
        return {"traits": [add_entry(game, layer, "traits", trait)] if effects else []}

    def shares(self, game: Game, slug: str) -> Shares:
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

    @classmethod
    def as_typed(cls, game: Game, entry: Any) -> dict[str, Any]:
        return typed_effects(game, entry)

    def fields(self, game: Game, layer: Layer, old: Any) -> dict[str, Any]:
        if not (effects := self.effects_from(game, old)):
            raise Refusal(
                f"{self.name} does nothing yet. Give an effect, like leftovers 1, or a reminder."
            )
        return self.given("ranks") | {"effects": effects}

    def shares(self, game: Game, slug: str) -> Shares:
        return _held_by([c.name for c in game.party if slug in c.talents], "in the party has it")
