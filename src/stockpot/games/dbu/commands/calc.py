"""One meal worked out for eaters described on the spot."""

from typing import Annotated, Any

from stockpot.core import kitchen, pot
from stockpot.core.commands import preview as core
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Choice
from stockpot.core.values import Bonus, Many, Name, Text

from ..rules import check, cooking, meal
from ..rules.game import Game
from ..rules.rows import Character
from .cooking import Bonuses
from .forms import Transform
from .party import AddCharacter, SetCharacter
from .preview import Forecast, chance_fields, forecast_fields


def _qualities(game: Game) -> list[Choice]:
    return [(name, name) for name in game.choices("qualities")]


class Calc(core.Calc[Game]):
    """Work out what a meal gives each eater, with no campaign.

    An ingredient is a catalogue name or GROUP:GRADE, with any qualities after further colons:
    protein:3:power-protein, or protein:1:as=dairy for a Versatile one. It counts as just obtained.

    An eater is RACE:POWER-LEVEL, with any of hunger=N, max-life=N, max-ki=N, surgency=N,
    tier-boost=N, name=NAME, minion and unnatural after further colons.
    """

    example = {
        "ingredients": ["protein:2", "protein:1"],
        "bonuses": ["gym-food"],
        "eaters": ["saiyan:10"],
    }

    bonuses: Bonuses = []
    eaters: Annotated[
        Many[Text],
        Ask(
            "An eater, such as saiyan:10 or majin:7:hunger=2.",
            flag="eater",
            hint="A race and a Power Level, such as saiyan:10.",
        ),
    ] = ["earthling:1"]
    quality: Annotated[Name | None, Ask("The quality that the eaters pick.", picker=_qualities)] = (
        None
    )
    cooking_bonus: Annotated[Bonus | None, Ask("The cook's bonus, to get the chance.")] = None

    def run(self, game: Game) -> Forecast:
        core.empty_kitchen(game)
        rules = game.rules
        for spec in self.eaters:
            _add_eater(game, spec)
        portions = [portion._replace(age=0) for portion in pot.imagine(game, self.ingredients)]
        recipes = cooking.improvised_recipes(rules, portions, self.bonuses)
        contents = meal.summarise(rules, portions, recipes)
        chances: dict[str, Any] = dict.fromkeys(("cook", "chance", "exact_chance", "roll"))
        chances |= {"target": check.target(rules, len(portions)), "distribution": {}}
        if self.cooking_bonus is not None:
            cook = Character(
                name="The cook", race="", power_level=1, cooking_bonus=self.cooking_bonus
            )
            chances = chance_fields(game, cook, len(portions))
        name = kitchen.plain_name(contents.ingredients)
        return Forecast(**forecast_fields(game, name, contents, self.quality), **chances)


def _add_eater(game: Game, spec: str) -> None:
    bare, fields = core.options_in(spec)
    if len(bare) < 2:
        raise Refusal(f"'{spec}' is not an eater. Write RACE:POWER-LEVEL, such as saiyan:10.")
    race, level, *flags = bare
    kind = game.rules.race(game.rules.race_named(race)).name
    name = core.free_name(game, fields.pop("name", f"{kind[:60]} {level}"))
    hunger, boost = fields.pop("hunger", 0), fields.pop("tier_boost", None)
    sheet = {"name": name, "race": race, "power_level": level, **dict.fromkeys(flags, True)}
    AddCharacter.parse(fields | sheet).run(game)
    SetCharacter.parse({"name": name, "hunger": hunger}).run(game)
    if boost:
        Transform.parse({"who": name, "tier_boost": boost}).run(game)
