"""A Dynamic quality or recipe bonus, without writing a file."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, ClassVar

from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.pack import Layer, names_in, pick
from stockpot.core.values import Many, Name, Text
from stockpot.packs.form import PartyForecast, WriteEntry, counted, read_effects, typed_effects

from ..rules.game import Game
from ..rules.pack import Grade, Pack
from ..rules.settings import Few
from . import forecast, shorthand


class WithEffects(WriteEntry[Game]):
    """A form for an entry that is a list of effects."""

    read_effect: ClassVar[Callable[[Pack, str], Any]] = shorthand.effect
    sample: ClassVar[str] = "wound +2(bT)"

    effects: Annotated[
        Many[Text] | None,
        Ask("Such as wound +2(bT), max life -1/4, protein x2 or state drunk.", flag="effect"),
    ] = None
    reminder: Annotated[Text | None, Ask("Anything else that it does, shown as you write it.")] = (
        None
    )

    @classmethod
    def as_typed(cls, game: Game, entry: Any) -> dict[str, Any]:
        return typed_effects(game, entry)

    def effects_over(self, game: Game, old: Any) -> list[Any]:
        """The effects that were typed, or else those of the `old` entry."""
        read = partial(type(self).read_effect, game.rules)
        return read_effects(game, old, self.effects, self.reminder, read)

    def fields(self, game: Game, layer: Layer, old: Any) -> dict[str, Any]:
        if not (effects := self.effects_over(game, old)):
            raise Refusal(
                f"{self.name} does nothing yet. Give an effect, like {self.sample}, or a reminder."
            )
        return {"effects": effects}


class WriteQuality(WithEffects):
    """Invent an ingredient quality, and see what it will do for each party member."""

    path = "homebrew quality"
    title = "New quality"
    edit_title = "Edit quality"
    example = {"name": "Smoked", "effects": ["soak +1(bT)"], "dry_run": True}
    section = "qualities"
    noun = "quality"
    group: Annotated[Name | None, Ask("The only Food Group that may have it.", "groups")] = None
    harmful: Annotated[
        bool | None, Ask("Every eater gets it, beside their pick and whichever Meal they keep.")
    ] = None

    def fields(self, game: Game, layer: Layer, old: Any) -> dict[str, Any]:
        fields = self.given("group", "harmful") | super().fields(game, layer, old)
        if self.group:
            fields["group"] = pick(self.group, game.rules.groups, "group")
        return fields

    def party_forecast(self, game: Game, slug: str) -> PartyForecast:
        return forecast.of_quality(game, slug)


class WriteBonus(WithEffects):
    """Invent a recipe bonus, and see what it will do for each party member."""

    path = "homebrew bonus"
    title = "New Recipe Bonus"
    edit_title = "Edit Recipe Bonus"
    example = {"name": "Picnic", "effects": ["morale +2(bT)"], "needs": ["2 carbs"]}
    section = "bonuses"
    noun = "recipe bonus"
    needs: Annotated[
        Many[Text] | None,
        Ask("A group that the recipe must list, such as 2 protein.", "groups", free=True),
    ] = None
    different_groups: Annotated[
        Few | None, Ask("The recipe needs this many groups, with none repeated.")
    ] = None
    no_grade_above: Annotated[Grade | None, Ask("No ingredient may be of a higher grade.")] = None
    some_grade_of: Annotated[Grade | None, Ask("An ingredient must reach this grade.")] = None

    @classmethod
    def as_typed(cls, game: Game, entry: Any) -> dict[str, Any]:
        needs = [f"{n} {game.rules.groups[slug].name}" for slug, n in entry.needs.items()]
        return super().as_typed(game, entry) | {"needs": needs}

    def fields(self, game: Game, layer: Layer, old: Any) -> dict[str, Any]:
        groups = game.rules.groups
        fields = self.given("needs", "different_groups", "no_grade_above", "some_grade_of")
        if self.needs:
            slug_of = partial(pick, section=groups, what="group")
            fields["needs"] = counted(self.needs, names_in(groups), slug_of)
        return fields | super().fields(game, layer, old)

    def party_forecast(self, game: Game, slug: str) -> PartyForecast:
        return forecast.of_bonus(game, slug)
