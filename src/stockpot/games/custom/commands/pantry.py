"""Ingredients with the system's own attributes, and effects of their own."""

from typing import Annotated, Any

from stockpot.core.commands import pantry as core
from stockpot.core.fields import Ask, Choice
from stockpot.core.names import fold
from stockpot.core.values import Many, Text

from ..rules.format.attributes import filled
from ..rules.format.entries import Ingredient
from ..rules.format.fields import typed
from ..rules.game import Game


def _keys(game: Game) -> list[Choice]:
    return [(key, game.rules.label("ingredient", key)) for key in game.rules.attributes.ingredient]


class _Attributes(core.Describes[Game]):
    values: Annotated[
        Many[Text] | None,
        Ask(
            "An attribute, as KEY=VALUE.",
            flag="set",
            label="Attributes",
            hint="Blank keeps the usual value.",
            keys=_keys,
        ),
    ] = None
    effects: Annotated[
        Many[Text] | None,
        Ask(
            "What it gives an eater: STAT=AMOUNT, a reminder's words, or 'none'.",
            flag="effect",
            hint="What it gives an eater: STAT=AMOUNT, or a reminder's words.",
        ),
    ] = None

    def define(self, game: Game, name: str, group: str, base: Ingredient | None) -> Ingredient:
        fields = (dict(base) if base else {}) | {"group": group}
        if self.effects is not None:
            fields["effects"] = game.effects_named([e for e in self.effects if fold(e) != "none"])
        return game.ingredient(name, fields, self.values or ())


class AddIngredient(_Attributes, core.AddIngredient[Game]):
    example = {"name": "Troll Heart", "count": 2, "values": ["part=heart", "rarity=1"]}

    def usual_group(self, game: Game) -> str | None:
        return next(iter(game.rules.groups))


class SetIngredient(_Attributes, core.SetIngredient[Game]):
    @classmethod
    def current(cls, game: Game, subject: str) -> dict[str, Any]:
        now = super().current(game, subject)
        values = filled(game.rules.attributes.ingredient, now["values"])
        return now | {"values": typed(values), "effects": None}
