"""Which recipes a pot makes."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import inf
from operator import ge

from stockpot.core.errors import Refusal
from stockpot.core.pack import pick
from stockpot.core.phrases import Cmd, Fix, Opt
from stockpot.core.words import listing

from . import limits, step_limit
from .character import knows
from .context import KIND, Context, subject_values
from .format.entries import Recipe
from .formulas.functions import same
from .pantry import stock_of
from .rows import Character
from .state import State


def has_slots(recipe: Recipe) -> bool:
    return bool(recipe.needs) or recipe.extras is False


def room(recipe: Recipe) -> float:
    """The most portions that make it."""
    if recipe.extras or not has_slots(recipe):
        return inf
    return sum(slot.count if slot.most is None else slot.most for slot in recipe.needs)


def fills(context: Context, recipe: Recipe) -> bool:
    """Whether the portions can be shared out among its slots."""
    pot, slots = context.facts.pot, recipe.needs
    extras = room(recipe) == inf
    most = [slot.count if slot.most is None else slot.most for slot in slots]
    if not sum(slot.count for slot in slots) <= len(pot) <= room(recipe):
        return False
    step_limit.spend(2 * len(pot) * len(slots))
    fitting = [
        tuple(
            n
            for n, slot in enumerate(slots)
            if (not slot.ingredient or same(slot.ingredient, portion["name"]))
            and context.at(place).holds(slot.where)
        )
        for place, portion in enumerate(pot)
    ]
    if any(sum(n in fits for fits in fitting) < slot.count for n, slot in enumerate(slots)):
        return False
    portions = sorted(zip(fitting, (portion[KIND] for portion in pot), strict=True))
    least = [slot.count for slot in slots]
    ways = _ways(recipe, portions, least if extras else most, extras)
    return any(all(map(ge, filled, least)) for filled in ways)


def _ways(
    recipe: Recipe, portions: list[tuple[tuple[int, ...], str]], most: list[int], extras: bool
) -> Iterator[tuple[int, ...]]:
    """Each way that the slots can end up filled, as a count for each slot.

    A portion is the slots that it fits, and its kind. A state is the counts so far, and the kinds
    that have been placed, each with whether its slot is `different`.
    """
    slots, tries = recipe.needs, 0
    watched = any(slot.different for slot in slots)
    states = {((0,) * len(slots), frozenset[tuple[str, bool]]())}
    for fits, kind in portions:
        if (tries := tries + len(states) * len(fits)) > limits.SLOT_TRIES:
            raise Refusal(f"{recipe.name} has too many ways to fill its slots. Use a smaller pot.")
        step_limit.spend(len(states) * (1 + len(fits)) * 2)
        following = set(states) if extras else set()
        for (filled, kinds), n in product(states, fits):
            alone = slots[n].different
            is_taken = (kind, True) in kinds or (alone and (kind, False) in kinds)
            if filled[n] < most[n] and not is_taken:
                more = (*filled[:n], filled[n] + 1, *filled[n + 1 :])
                following.add((more, kinds | {(kind, alone)} if watched else kinds))
        states = following
    return (filled for filled, _ in states)


def fits(context: Context, key: str) -> bool:
    recipe = context.game.rules.recipes[key]
    step_limit.spend(5 + len(recipe.needs))
    if has_slots(recipe) and not fills(context, recipe):
        return False
    if recipe.when is None:
        return True
    if "recipe" in context.tree(recipe.when).scopes:
        context = context.given(subject_values(context.game, "recipe", key))
    return context.holds(recipe.when)


def known_by(game: State, cook: Character) -> list[str]:
    """The recipes to try for a cook: highest priority first, then as the file lists them."""
    rules = game.rules
    step_limit.spend(len(rules.recipes) * (1 + len(cook.recipes) // 100))
    fallback = rules.cooking.fallback
    keys = (key for key in rules.recipes if key != fallback and knows(game, cook, key))
    return sorted(keys, key=lambda key: -rules.recipes[key].priority)


def made(
    context: Context, cook: Character, named: str | None, among: Sequence[str] | None
) -> list[str]:
    """The keys of the recipes that the pot makes. `named` is the cook's choice, if any."""
    rules, cooking = context.game.rules, context.game.rules.cooking
    if named and not rules.chooses_recipes:
        fix = Fix("Leave out ", Opt("recipe"), ".")
        raise Refusal("In this system the pot decides the dish.", fix)
    if cooking.recipe:
        name = context(cooking.recipe)
        found = [pick(name, rules.recipes, "recipe")] if name else []
    elif named:
        return _chosen(context, cook, named)
    elif not rules.recipes:
        return []
    else:
        known = known_by(context.game, cook) if among is None else among
        matching = (key for key in known if fits(context, key))
        found = list(islice(matching, 1 if cooking.recipes == "first" else None))
    if cooking.recipes == "chosen" and len(found) > 1:
        names = listing((rules.recipes[key].name for key in found), "or")
        raise Refusal(f"{cook.name} could make {names}.", Fix("Choose with ", Opt("recipe"), "."))
    if not found and not cooking.fallback and cooking.recipes != "all":
        fix = Fix("See ", Cmd("rules show", "recipes"), ".")
        raise Refusal(f"That makes no recipe that {cook.name} knows.", fix)
    return found or ([cooking.fallback] if cooking.fallback else [])


def _chosen(context: Context, cook: Character, key: str) -> list[str]:
    recipe = context.game.rules.recipes[key]
    if not knows(context.game, cook, key):
        raise Refusal(f"{cook.name} does not know {recipe.name}.")
    if not fits(context, key):
        needs = [*map(str, recipe.needs), *filter(None, [recipe.when])] or ["an empty pot"]
        raise Refusal(f"That pot does not make {recipe.name}, which needs {listing(needs)}.")
    return [key]


def named_portions(recipe: Recipe) -> list[str]:
    """The ingredients that it names, for a cook who names only the recipe."""
    return [slot.ingredient for slot in recipe.needs if slot.ingredient for _ in range(slot.count)]


def named_stocks(game: State, recipe: Recipe) -> list[str]:
    """The ingredients that it names, as the pantry calls them."""
    return [held.name if (held := stock_of(game, n)) else n for n in named_portions(recipe)]
