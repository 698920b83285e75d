"""Which recipes a cook may know, and which apply to a pot."""

from collections import Counter
from collections.abc import Sequence

from stockpot.core.errors import Refusal
from stockpot.core.phrases import Cmd, Fix, Opt
from stockpot.core.words import count, listing, tally

from . import effects as fx
from .pack import Ingredient, Pack, RecipeBonus
from .rows import Character, Recipe

Offers = Sequence[Sequence[str | None]]
"""For each ingredient, the groups that it can count as."""


def _offers(pot: Sequence[Ingredient]) -> Offers:
    return [(ingredient.group, ingredient.versatile_as) for ingredient in pot]


def _fill(slots: Sequence[str], pot: Offers) -> dict[int, int]:
    """As many slots as can be filled, each with its own ingredient, by index.

    A Versatile ingredient moves to its other group when that makes room for one more.
    """
    filled: dict[int, int] = {}
    for index in range(len(pot)):
        if len(filled) < len(slots):
            _place(index, slots, pot, filled, tried=set())
    return filled


def _place(
    index: int, slots: Sequence[str], pot: Offers, filled: dict[int, int], tried: set[int]
) -> bool:
    for slot, group in enumerate(slots):
        if slot not in tried and group in pot[index]:
            tried.add(slot)
            if slot not in filled or _place(filled[slot], slots, pot, filled, tried):
                filled[slot] = index
                return True
    return False


def missing(recipe: Recipe, pot: Sequence[Ingredient]) -> list[str]:
    """The listed groups that the pot cannot fill."""
    filled = _fill(recipe.groups, _offers(pot))
    return [group for slot, group in enumerate(recipe.groups) if slot not in filled]


def obstacle(rules: Pack, recipe: Recipe, pot: Sequence[Ingredient]) -> str | None:
    """What would keep the recipe from applying even to a pot that holds its list."""
    bonus = rules.bonuses[recipe.bonus]
    best = max(ingredient.grade for ingredient in pot)
    if bonus.no_grade_above and best > bonus.no_grade_above:
        return f"with no grade above {bonus.no_grade_above}"
    if bonus.some_grade_of and best < bonus.some_grade_of:
        return f"with an ingredient of grade {bonus.some_grade_of}"
    return _surplus(rules, recipe, _offers(pot))


def _surplus(rules: Pack, recipe: Recipe, pot: Offers) -> str | None:
    all_different = rules.bonuses[recipe.bonus].different_groups
    if all_different and len(_fill(list(rules.groups), pot)) < len(pot):
        return "with no group repeated"
    if rules.house_rules.exact_recipes and len(pot) > len(recipe.groups):
        return "with nothing beyond its list"
    return None


def groups_suit(rules: Pack, recipe: Recipe, pot: Offers) -> bool:
    """Whether the recipe would apply, grades aside."""
    size = len(recipe.groups)
    return (
        size <= len(pot)
        and not _surplus(rules, recipe, pot)
        and len(_fill(recipe.groups, pot)) == size
    )


def applies(rules: Pack, recipe: Recipe, pot: Sequence[Ingredient]) -> bool:
    return not missing(recipe, pot) and not obstacle(rules, recipe, pot)


def local_groups(recipe: Recipe, pot: Sequence[Ingredient]) -> set[str]:
    """The groups that a Local Recipe raises: those listed, and those of stand-ins it needed."""
    short = Counter(recipe.groups) - Counter(ingredient.group for ingredient in pot)
    return {*recipe.groups, *(i.group for i in pot if i.versatile_as in short)}


def near_misses(rules: Pack, recipes: Sequence[Recipe], pot: Sequence[Ingredient]) -> list[str]:
    """Recipes that are a single change away, unless the Meal has their bonus already."""
    have = {recipe.bonus for recipe in recipes if applies(rules, recipe, pot)}
    hints = []
    for recipe in (recipe for recipe in recipes if recipe.bonus not in have):
        bonus = rules.bonuses[recipe.bonus]
        named = bonus.name if recipe.name == bonus.name else f"{bonus.name} ({recipe.name})"
        match missing(recipe, pot):
            case []:
                hints.append(f"{obstacle(rules, recipe, pot)}, this is {named}.")
            case [group] if grade := _grade_that_completes(rules, recipe, pot, group):
                of_grade = f" of grade {grade}" if grade > 1 or bonus.no_grade_above == 1 else ""
                hints.append(f"one more {rules.groups[group].name}{of_grade} and this is {named}.")
    return [hint[0].upper() + hint[1:] for hint in hints]


def _grade_that_completes(
    rules: Pack, recipe: Recipe, pot: Sequence[Ingredient], group: str
) -> int | None:
    extras = (Ingredient(name=group, group=group, grade=grade) for grade in (1, 2, 3))
    return next((extra.grade for extra in extras if applies(rules, recipe, [*pot, extra])), None)


def listed(rules: Pack, recipe: Recipe) -> str:
    """Its groups, such as `2x Protein + Dairy`."""
    return " + ".join(tally(rules.groups[group].name for group in recipe.groups))


def is_local(bonus: RecipeBonus) -> bool:
    return bool(fx.of_kind(fx.Local, bonus.effects))


def check_recipe(rules: Pack, recipe: Recipe) -> None:
    """Refuse a list that does not meet its bonus's group prerequisites."""
    bonus, groups = rules.bonuses[recipe.bonus], Counter(recipe.groups)
    repeats = len(groups) < len(recipe.groups)
    unbalanced = bonus.different_groups and (repeats or len(groups) < bonus.different_groups)
    if unbalanced or Counter(bonus.needs) - groups:
        needs = listing(bonus.prerequisites(rules))
        raise Refusal(f"{bonus.name} needs {needs}. List groups that meet this.")
    if is_local(bonus) and not recipe.race:
        raise Refusal(f"{bonus.name} is for one race.", Fix("Name it with ", Opt("race"), "."))
    if recipe.race and not is_local(bonus):
        raise Refusal(
            f"{bonus.name} is the same for every race.", Fix("Leave out ", Opt("race"), ".")
        )


def check_book(rules: Pack, cook: Character, recipes: Sequence[Recipe]) -> None:
    """Refuse recipes beyond the cook's ranks."""
    ranks = f"{cook.name} has {count(cook.cooking_ranks, 'Cooking rank')}"
    more = Fix("Raise the ranks with ", Cmd("party set"), ".")
    if len(recipes) > cook.cooking_ranks:
        raise Refusal(
            f"{ranks}, too few for {count(len(recipes), 'recipe')}: each takes a rank.",
            more,
            Fix("Or drop one with ", Cmd("recipe remove"), "."),
        )
    shortest_first = sorted(recipes, key=lambda recipe: len(recipe.groups))
    for rank, recipe in enumerate(shortest_first, 1):
        lists = f"{recipe.name} lists {count(len(recipe.groups), 'group')}"
        if len(recipe.groups) > cook.cooking_ranks:
            raise Refusal(
                f"{lists}, and {ranks}: each group takes a rank.", Fix("List fewer."), more
            )
        if rules.house_rules.ranks_come_singly and len(recipe.groups) > rank:
            raise Refusal(
                f"{lists}, but with ranks-come-singly it is the recipe of rank {rank}. "
                "List fewer, or create the shorter recipes first."
            )
