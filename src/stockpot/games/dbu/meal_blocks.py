"""What a Meal holds, as a table. It is apart from `wording`, which loads every eater's totals."""

from stockpot.core.words import listing
from stockpot.present.blocks import Blocks, Table

from .rules.rows import Contents


def meal_blocks(meal: Contents) -> Blocks:
    rows = [(course.name, f"F {course.f}: {course.working}") for course in meal.courses]
    if meal.bonuses:
        rows.append(("Recipe Bonus", listing(boon.name for boon in meal.bonuses)))
    if meal.qualities:
        rows.append(("Quality", listing((boon.name for boon in meal.qualities), "or")))
    if meal.harmful:
        rows.append(("Harmful", f"{listing(boon.name for boon in meal.harmful)}, for every eater"))
    if rows:
        yield Table([*rows, ("Hunger", f"{-meal.relief:+}")])
