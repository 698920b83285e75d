"""The cook's part in a Meal: the chosen ingredient, leftovers, and a stranger's recipes."""

from collections import Counter
from collections.abc import Sequence

from stockpot.core.errors import Refusal
from stockpot.core.lookup import match
from stockpot.core.pack import pick
from stockpot.core.pot import Portion
from stockpot.core.words import listing

from . import effects as fx
from . import recipe
from .character import trait_effects
from .pack import Pack
from .rows import Character, Recipe


def chosen_first(pot: Sequence[Portion], name: str | None) -> list[Portion]:
    """Move Simplicity's chosen ingredient to the front."""
    if name is None:
        return list(pot)
    names = {p.ingredient.name: (p.ingredient.name, *p.ingredient.aliases) for p in pot}
    chosen = match(name, names, "ingredient in the pot")
    return sorted(pot, key=lambda portion: portion.ingredient.name != chosen)


def with_leftovers(rules: Pack, cook: Character) -> Character:
    gained = sum(effect.snacks for effect in trait_effects(rules, cook, fx.Leftovers))
    return cook.but(snacks=cook.snacks + gained)


def improvised_recipes(rules: Pack, pot: Sequence[Portion], bonuses: Sequence[str]) -> list[Recipe]:
    """For a cook who is not in the party: recipes that give this pot these bonuses."""
    ingredients = [portion.ingredient for portion in pot]
    recipes = []
    for typed in bonuses:
        name, _, race = typed.partition(":")
        slug = pick(name, rules.bonuses, "Recipe Bonus")
        bonus = rules.bonuses[slug]
        if recipe.is_local(bonus) != bool(race):
            form = slug if race else f"{slug}:RACE"
            raise Refusal(f"Write {bonus.name} as {form}.")
        listed = Recipe(
            name=bonus.name,
            cook=0,
            bonus=slug,
            groups=[ingredient.group for ingredient in ingredients],
            race=rules.race_named(race) if race else None,
        )
        unmet = recipe.missing(
            listed.but(groups=list(Counter(bonus.needs).elements())), ingredients
        )
        too_few = len(pot) < (bonus.different_groups or 0)
        if unmet or too_few or recipe.obstacle(rules, listed, ingredients):
            raise Refusal(f"{bonus.name} needs {listing(bonus.prerequisites(rules))}.")
        recipes.append(listed)
    return recipes
