"""The house rules and core numbers that `rules set` can change."""

from typing import Annotated

from pydantic import Field

from stockpot.core import pack as core
from stockpot.core.dice import DiceText
from stockpot.core.pack import Otherwise, about
from stockpot.core.values import Bonus, Count, Many, Name, Positive, Score, Small, Value

from . import effects as fx
from .amounts import AmountText

Few = Annotated[int, Field(ge=1, le=10)]


class HouseRules(core.HouseRules):
    track_pools: Annotated[
        bool,
        about("Hold current Life and Ki."),
        Otherwise("Life and Ki stay on the character sheets."),
    ]
    whole_meal_grade: Annotated[
        bool,
        about("Every group starts from the Meal's highest grade."),
        Otherwise("Each group starts from its own highest grade."),
    ]
    round_before_tier: Annotated[
        bool,
        about("Round half of F up before multiplying by bT."),
        Otherwise("Multiply F by bT, then halve it and round up."),
    ]
    ranks_come_singly: Annotated[
        bool,
        about("The nth shortest recipe lists at most n groups."),
        Otherwise("Any recipe may list as many groups as its cook has ranks."),
    ]
    exact_recipes: Annotated[
        bool,
        about("A recipe applies only with no extra ingredients."),
        Otherwise("A recipe applies with extra ingredients too."),
    ]


class Numbers(Value):
    max_power_level: Annotated[int, Field(ge=1, le=100), about("The highest Power Level.")]
    levels_per_tier: Annotated[Small, about("Power Levels to a Base Tier.")]
    minion_tiers_lower: Annotated[Score, about("How far a Minion's Base Tier is lower.")]
    max_tier_boost: Annotated[fx.Times, about("The most that a transformation adds to Tier.")]
    max_ranks: Annotated[Few, about("The most Cooking ranks.")]
    bonus_per_rank: Annotated[Score, about("Skill Bonus for each rank.")]
    score_per_bonus: Annotated[Small, about("Attribute score to a point of Skill Bonus.")]
    gifted_student_at: Annotated[Many[Score], about("Scholarship scores that earn the bonus.")]
    gifted_student_bonus: Annotated[Score, about("Gifted Student's bonus at each such score.")]
    check_die: Annotated[int, Field(ge=2, le=100), about("Sides of the die for a check.")]
    natural_low: Annotated[Bonus, about("Added on a natural 1.")]
    natural_high: Annotated[DiceText, about("Added on the die's highest face.")]
    first_target: Annotated[Score, about("The target for one ingredient.")]
    target_step: Annotated[Small, about("What each further ingredient adds to the target.")]
    difficulties: Annotated[Many[Name], about("The targets' names, from one ingredient up.")]
    f_cap: Annotated[Few, about("The highest F.")]
    cooking_minutes: Annotated[Score, about("Game time that cooking takes.")]
    meal_minutes: Annotated[Positive, about("Game time until a Meal on the table spoils.")]
    ingredients_per_relief: Annotated[Small, about("Ingredients to a stack of Hunger relieved.")]
    hunger_per_encounter: Annotated[Score, about("Hunger gained after an encounter.")]
    estimated_life: Annotated[Count, about("The planner's estimate of a Max Life not given.")]
    life_per_level: Annotated[Score, about("What each Power Level adds to that estimate.")]
    first_ki: Annotated[Count, about("Max Ki at Power Level 1.")]
    ki_per_level: Annotated[Score, about("Max Ki for each further Power Level.")]
    minion_ki_divisor: Annotated[Small, about("What a Minion's Max Ki is divided by.")]
    surges: Annotated[Score, about("Surges in an encounter.")]
    life_surge: Annotated[AmountText, about("A Life Surge, before Surgency.")]
    ki_surge_divisor: Annotated[Small, about("A Ki Surge is Max Ki over this, plus Surgency.")]
    snack_ranks: Annotated[Score, about("Cooking ranks that the Snack Maneuver needs.")]
    snack_maneuver: Annotated[AmountText, about("Life and Ki from the Snack Maneuver.")]
    snack_item: Annotated[AmountText, about("Life and Ki from a Snack item by itself.")]
    extra_dice: Annotated[
        Many[DiceText], Field(min_length=1), about("Tier Extra Dice, from Tier 1 up.")
    ]
