"""Ingredients with a grade and qualities."""

from typing import Annotated

from stockpot.core.commands import pantry as core
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.names import fold
from stockpot.core.pack import names_of_entries, pick
from stockpot.core.phrases import Fix, Opt
from stockpot.core.values import Many, Name, Text

from ..rules import effects as fx
from ..rules.game import Game
from ..rules.pack import Grade, Ingredient


class _Numbers(core.Describes[Game]):
    grade: Annotated[Grade | None, Ask("Its Food Grade.")] = None
    qualities: Annotated[
        Many[Text] | None,
        Ask(
            "Every quality that it has, or 'none'.",
            "qualities",
            flag="quality",
            hint="Every quality that it has.",
        ),
    ] = None
    versatile_as: Annotated[
        Name | None, Ask("The other group that it can stand in for in a recipe.", "groups")
    ] = None

    def define(self, game: Game, name: str, group: str, base: Ingredient | None) -> Ingredient:
        grade = self.grade or (base and base.grade)
        if not grade:
            raise Refusal(f"{name} needs a Food Grade.", Fix("Give ", Opt("grade"), " 1, 2 or 3."))
        if base and self.qualities is None:
            qualities, other = base.qualities, self.versatile_as or base.versatile_as
        else:
            named = names_of_entries(self.qualities or [], game.rules.qualities)
            qualities = [typed for typed in named if fold(typed) != "none"]
            other = self.versatile_as
            if base and not other and _is_versatile(game, qualities):
                other = base.versatile_as
        ingredient = game.ingredient(name, group, grade, qualities, other)
        return ingredient.but(aliases=base.aliases, text=base.text) if base else ingredient


def _is_versatile(game: Game, typed: list[str]) -> bool:
    known = game.rules.qualities
    return any(fx.of_kind(fx.Versatile, known[pick(q, known, "quality")].effects) for q in typed)


class AddIngredient(_Numbers, core.AddIngredient[Game]):
    example = {"name": "Boar Ribs", "group": "protein", "count": 3, "grade": 2}


class SetIngredient(_Numbers, core.SetIngredient[Game]):
    """Correct an ingredient's numbers, or how much of it is left."""
