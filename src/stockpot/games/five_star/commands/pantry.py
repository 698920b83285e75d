"""Ingredients with Healthiness, Heartiness, and bonuses or statuses of their own."""

from typing import Annotated, Any

from stockpot.core.commands import pantry as core
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.names import fold
from stockpot.core.phrases import Opt, all_of
from stockpot.core.values import Many, Score, Text

from ..rules.game import Game
from ..rules.pack import Amount, Cost, Ingredient

_NUMBERS = ("healthiness", "heartiness")
DANGERS = ("wellness_cost", "save_dc")
WellnessCost = Annotated[
    Cost | None, Ask("The Wellness that each portion costs each eater.", label="Wellness cost")
]
SaveDC = Annotated[
    Score | None,
    Ask("Each eater saves against this DC, as for a ruined meal. 0 is no save.", label="Save DC"),
]


class _Numbers(core.Describes[Game]):
    healthiness: Annotated[Amount | None, Ask("Its Healthiness.")] = None
    heartiness: Annotated[Amount | None, Ask("Its Heartiness.")] = None
    bonuses: Annotated[
        Many[Text] | None,
        Ask(
            "A bonus in place of its group's, such as force=2, or 'none'.",
            flag="bonus",
            hint="A bonus in place of its group's, such as force=2.",
        ),
    ] = None
    statuses: Annotated[
        Many[Text] | None,
        Ask(
            "A status that it gives, known or new, or 'none'.",
            "statuses",
            flag="status",
            free=True,
            hint="A status that it gives, known or new.",
        ),
    ] = None
    harmful: Annotated[
        Many[Text] | None,
        Ask(
            "A status that it gives as a drawback, or 'none'.",
            "statuses",
            free=True,
            hint="A status that it gives as a drawback.",
        ),
    ] = None
    wellness_cost: WellnessCost = None
    save_dc: SaveDC = None

    def define(self, game: Game, name: str, group: str, base: Ingredient | None) -> Ingredient:
        fields: dict[str, Any] = {"group": group, **self.given(*_NUMBERS, *DANGERS)}
        if lacking := [Opt(field) for field in _NUMBERS if field not in fields and not base]:
            raise Refusal(f"{name} is not in the catalogue, so give ", all_of(lacking), ".")
        for field, typed in self.given("bonuses", "statuses", "harmful").items():
            read = game.bonuses_named if field == "bonuses" else game.statuses_named
            fields[field] = read([text for text in typed if fold(text) != "none"])
        if base is None:
            return game.ingredient(name, fields)
        ingredient = game.ingredient(name, dict(base) | fields)
        return ingredient if ingredient.same_as(base) else ingredient.but(starter=False)


class AddIngredient(_Numbers, core.AddIngredient[Game]):
    example = {"name": "Elk", "group": "proteins", "count": 2, "healthiness": 1, "heartiness": 3}


class SetIngredient(_Numbers, core.SetIngredient[Game]):
    @classmethod
    def current(cls, game: Game, subject: str) -> dict[str, Any]:
        now = super().current(game, subject)
        return now | {"bonuses": [f"{skill}={n}" for skill, n in now["bonuses"].items()]}
