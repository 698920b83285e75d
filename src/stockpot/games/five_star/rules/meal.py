"""The resolver's first stage: from a pot to what the meal holds."""

from collections.abc import Mapping, Sequence

from stockpot.core import kitchen
from stockpot.core.breakdown import net
from stockpot.core.errors import Refusal
from stockpot.core.names import identity
from stockpot.core.pot import Portion
from stockpot.core.words import count

from .pack import HEALTHY, UNHEALTHY, Ingredient, Pack
from .rows import Contents, Terms

Dishes = Mapping[str, Sequence[str]]
"""Each dish's ingredients, by its name."""


def dc(rules: Pack, portions: int) -> int:
    return rules.numbers.base_dc + portions


def amounts(rules: Pack, ingredient: Ingredient) -> list[tuple[str, int]]:
    """What one portion gives each skill."""
    listed = rules.bonuses_of(ingredient)
    return [(skill, amount) for slug, amount in listed.items() for skill in rules.members(slug)]


def terms(rules: Pack, healthiness: int) -> Terms:
    run_status = rules.statuses[HEALTHY if healthiness > 0 else UNHEALTHY]
    return Terms(
        ruined_meals_fill=rules.house_rules.ruined_meals_fill,
        bonus_per_advantage=rules.numbers.bonus_per_advantage,
        meals_in_a_run=rules.numbers.meals_in_a_run,
        failed_save_wellness=rules.numbers.failed_save_wellness,
        run_status=run_status if healthiness else None,
    )


def convert(contents: Contents, amount: int) -> tuple[int, int]:
    """One meal's net amount on a skill, as Advantages and what stays flat."""
    return divmod(amount, contents.terms.bonus_per_advantage) if amount > 0 else (0, amount)


def check_kinds(rules: Pack, pot: Sequence[Portion]) -> None:
    kinds, most = len({portion.ingredient.name for portion in pot}), rules.numbers.max_kinds
    if kinds > most:
        raise Refusal(
            f"A meal has at most {count(most, 'different ingredient')}, and this has {kinds}. "
            f"Leave out {kinds - most}."
        )


def summarise(rules: Pack, pot: Sequence[Portion]) -> Contents:
    ingredients: list[Ingredient] = [portion.ingredient for portion in pot]
    each = [pair for ingredient in ingredients for pair in amounts(rules, ingredient)]
    given = [pair for ingredient in ingredients for pair in rules.statuses_of(ingredient).items()]
    starters = [i for i in ingredients if (i if i.bonuses else rules.groups[i.group]).starter]
    healthiness = sum(ingredient.healthiness for ingredient in ingredients)
    return Contents(
        ingredients=[ingredient.name for ingredient in ingredients],
        dc=dc(rules, len(pot)),
        terms=terms(rules, healthiness),
        healthiness=healthiness,
        heartiness=sum(ingredient.heartiness for ingredient in ingredients),
        gains=net(pair for pair in each if pair[1] > 0),
        losses=net(pair for pair in each if pair[1] < 0),
        statuses=dict(given) | {slug: status for slug, status in given if status.harmful},
        wellness_cost=sum(ingredient.wellness_cost for ingredient in ingredients),
        save_dc=max((ingredient.save_dc for ingredient in ingredients), default=0),
        starter=list(dict.fromkeys(skill for i in starters for skill, _ in amounts(rules, i))),
    )


def resolve(rules: Pack, dishes: Dishes, pot: Sequence[Portion]) -> tuple[str, Contents]:
    """The name and contents of what a pot makes."""
    contents = summarise(rules, pot)
    kinds = set(map(identity, contents.ingredients))
    named = (name for name, listed in dishes.items() if set(map(identity, listed)) == kinds)
    return next(named, kitchen.plain_name(contents.ingredients)), contents


def near_misses(rules: Pack, dishes: Dishes, contents: Contents) -> list[str]:
    """An Advantage or a dish that one more portion would reach."""
    hints = [
        f"One more point of {rules.skill_name(skill)} and {amount:+} becomes "
        f"{count(convert(contents, amount + 1)[0], 'Advantage')}."
        for skill, amount in contents.amounts().items()
        if convert(contents, amount + 1)[0] > convert(contents, amount)[0]
    ]
    kinds = set(map(identity, contents.ingredients))
    for name, listed in dishes.items():
        lacking = [ingredient for ingredient in listed if identity(ingredient) not in kinds]
        if len(lacking) == 1 and len(listed) == len(kinds) + 1:
            hints.append(f"Add {lacking[0]} and this is {name}.")
    return hints
