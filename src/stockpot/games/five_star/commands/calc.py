"""One meal worked out for eaters described on the spot."""

from typing import Annotated

from stockpot.core import pot
from stockpot.core.commands import preview as core
from stockpot.core.fields import Ask
from stockpot.core.values import Many, Text

from ..rules.game import Game
from ..rules.pack import COOKING
from ..rules.settings import SkillPool
from .party import AddCharacter
from .preview import Forecast, forecast


class Calc(core.Calc[Game]):
    """Work out what a meal gives each eater, with no campaign.

    An ingredient is a catalogue name or GROUP:HEALTHINESS:HEARTINESS, with any bonuses and
    statuses after further colons: special:-1:2:perception=3:glowing.

    An eater is a name, with any of fullness=N, max-fullness=N, size=N, wellness=N and skills such
    as force=4d6 after colons. The cook is someone else.
    """

    example = {
        "ingredients": ["Potato", "Butter"],
        "eaters": ["Wren:fullness=8"],
        "rules": "five-star",
    }

    eaters: Annotated[
        Many[Text], Ask("An eater, such as Wren:fullness=8:size=7.", flag="eater")
    ] = ["Eater"]
    cooking: Annotated[SkillPool | None, Ask("The cook's Cooking dice, such as 4d6+1.")] = None

    def run(self, game: Game) -> Forecast:
        core.empty_kitchen(game)
        skills = [f"{COOKING}={self.cooking}"] if self.cooking else []
        cook = AddCharacter(name="The cook", skills=skills).check(game)
        for spec in self.eaters:
            bare, fields = core.options_in(spec)
            sheet = {key: value for key, value in fields.items() if "d" not in value.lower()}
            skills = [f"{key}={value}" for key, value in fields.items() if key not in sheet]
            name = core.free_name(game, " ".join(bare) or "Eater")
            AddCharacter.parse(sheet | {"name": name, "skills": skills}).run(game)
        return forecast(game, cook, pot.imagine(game, self.ingredients))
