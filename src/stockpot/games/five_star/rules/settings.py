"""The house rules and core numbers that `rules set` can change."""

from typing import Annotated

from pydantic import AfterValidator, Field

from stockpot.core import pack as core
from stockpot.core.dice import DiceText, pool
from stockpot.core.pack import Otherwise, about
from stockpot.core.values import Score, Small, Value

DIE = 6


def _of_d6(text: str) -> str:
    if set(pool(text).sides) != {DIE}:
        raise ValueError(f"'{text}' is not a pool of d6. Write it like 3d6 or 4d6+1")
    return text


SkillPool = Annotated[DiceText, AfterValidator(_of_d6)]


class HouseRules(core.HouseRules):
    ruined_meals_fill: Annotated[
        bool,
        about("A ruined meal still raises Fullness."),
        Otherwise("A ruined meal gives no Fullness."),
    ]
    size_track: Annotated[
        bool,
        about("Track Size and apply its modifiers."),
        Otherwise("Size is not tracked, and changes no roll."),
    ]
    starter_values_confirmed: Annotated[
        bool,
        about("The group has checked Stockpot's starter values: stop marking them."),
        Otherwise("Stockpot's starter values are marked as unchecked."),
    ]


class Numbers(Value):
    base_dc: Annotated[Score, about("A meal's DC before its portions are added.")]
    max_kinds: Annotated[int, Field(ge=1, le=10), about("Different ingredients in a meal.")]
    bonus_per_advantage: Annotated[Small, about("The bonus in one meal that becomes an Advantage.")]
    meals_in_a_run: Annotated[Small, about("Meals in a row that give Healthy or Unhealthy.")]
    failed_save_wellness: Annotated[Score, about("Wellness lost to a ruined meal.")]
    fullness_per_action: Annotated[Score, about("Fullness that an action costs.")]
    stuffed_max_fullness: Annotated[Score, about("Max Fullness gained when Stuffed ends.")]
    hungry_after: Annotated[Small, about("Actions begun at Fullness 0 that give Hungry.")]
    starving_after: Annotated[Small, about("Actions begun at Fullness 0 that give Starving.")]
    starving_size_loss: Annotated[Score, about("Size lost to each further such action.")]
    max_size: Annotated[Small, about("The highest Size.")]
    starter_skill: Annotated[SkillPool, about("A skill that the sheet does not give (starter).")]
    starter_wellness: Annotated[Score, about("A new character's Wellness (starter).")]
    starter_max_fullness: Annotated[Small, about("A new character's Max Fullness (starter).")]
    starter_fullness: Annotated[Score, about("A new character's Fullness (starter).")]
    starter_size: Annotated[Small, about("A new character's Size (starter).")]
