"""One meal worked out for a party described on the spot."""

from typing import Annotated

from stockpot.core import pot
from stockpot.core.commands import preview as core
from stockpot.core.fields import Ask, Improvised
from stockpot.core.values import Many, Text

from ..rules.format.fields import typed
from ..rules.game import Game
from .options import Orders
from .party import AddCharacter
from .preview import Forecast, forecast


class Calc(core.Calc[Game], Orders):
    """Work out what a meal gives each eater, with no campaign.

    An ingredient is a catalogue name, or a group and its attributes with colons between:
    parts:part=heart:rarity=2.

    An eater is a name, with any attributes and meters after colons: Ash:cooking=5:hunger=1. The
    first eater cooks, and knows every recipe.
    """

    example = {
        "ingredients": ["Heart", "Eye"],
        "eaters": ["Ash:cooking=5"],
        "rules": "monster-kitchen",
    }

    ingredients: Improvised = []
    eaters: Annotated[Many[Text], Ask("An eater, such as Ash:cooking=5.", flag="eater")] = ["Eater"]

    def run(self, game: Game) -> Forecast:
        core.empty_kitchen(game)
        for spec in self.eaters or ["Eater"]:
            bare, fields = core.options_in(spec)
            name = core.free_name(game, " ".join(bare) or "Eater")
            AddCharacter.parse({"name": name, "values": typed(fields)}).run(game)
        cook = game.everyone()[0].but(recipes=list(game.rules.recipes))
        names = self.names(game, self.ingredients)
        return forecast(
            game, self.dish(game, [cook], pot.imagine(game, names) if names else [], [])
        )
