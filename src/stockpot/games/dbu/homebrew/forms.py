"""A Dynamic quality or recipe bonus, without writing a file."""

from functools import partial
from typing import Annotated, Any

from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.pack import Layer, pick
from stockpot.core.values import Many, Name, Text
from stockpot.packs.form import Shares, WriteEntry, counted, read_effects

from ..rules.game import Game
from ..rules.pack import Grade
from ..rules.settings import Few
from . import forecast, shorthand


class _WithEffects(WriteEntry[Game]):
    effects: Annotated[
        Many[Text],
        Ask("Such as wound +2(bT), max life -1/4, protein x2 or state drunk.", flag="effect"),
    ] = []
    reminder: Annotated[Text, Ask("Anything else that it does, shown as you write it.")] = ""

    def fields(self, game: Game, layer: Layer) -> dict[str, Any]:
        effects = read_effects(self.effects, self.reminder, partial(shorthand.effect, game.rules))
        if not effects:
            raise Refusal(
                f"{self.name} does nothing yet. Give an effect, like wound +2(bT), or a reminder."
            )
        return {"effects": effects}


class WriteQuality(_WithEffects):
    """Invent an ingredient quality, and see what it will do for each party member."""

    path = "homebrew quality"
    title = "New quality"
    example = {"name": "Smoked", "effects": ["soak +1(bT)"], "dry_run": True}
    section = "qualities"
    noun = "quality"
    group: Annotated[Name | None, Ask("The only Food Group that may have it.", "groups")] = None
    harmful: Annotated[
        bool, Ask("Every eater gets it, beside their pick and whichever Meal they keep.")
    ] = False

    def fields(self, game: Game, layer: Layer) -> dict[str, Any]:
        group = self.group and pick(self.group, game.rules.groups, "group")
        return {"group": group, "harmful": self.harmful or None, **super().fields(game, layer)}

    def shares(self, game: Game, slug: str) -> Shares:
        return forecast.of_quality(game, slug)


class WriteBonus(_WithEffects):
    """Invent a recipe bonus, and see what it will do for each party member."""

    path = "homebrew bonus"
    title = "New Recipe Bonus"
    example = {"name": "Picnic", "effects": ["morale +2(bT)"], "needs": ["2 carbs"]}
    section = "bonuses"
    noun = "recipe bonus"
    needs: Annotated[Many[Text], Ask("A group that the recipe must list, such as 2 protein.")] = []
    different_groups: Annotated[
        Few | None, Ask("The recipe needs this many groups, with none repeated.")
    ] = None
    no_grade_above: Annotated[Grade | None, Ask("No ingredient may be of a higher grade.")] = None
    some_grade_of: Annotated[Grade | None, Ask("An ingredient must reach this grade.")] = None

    def fields(self, game: Game, layer: Layer) -> dict[str, Any]:
        return {
            "needs": counted(self.needs, lambda name: pick(name, game.rules.groups, "group")),
            **self.given("different_groups", "no_grade_above", "some_grade_of"),
            **super().fields(game, layer),
        }

    def shares(self, game: Game, slug: str) -> Shares:
        return forecast.of_bonus(game, slug)
