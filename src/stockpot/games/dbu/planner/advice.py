"""Which recipe to create: the search again, with a cook who may invent one for each spread."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, islice

from stockpot.core.errors import Refusal
from stockpot.core.planning import Budget, PlanRequest

from ..rules.game import Game
from ..rules.pack import Pack
from ..rules.recipe import check_book, is_local, listed
from ..rules.rows import Character, Recipe
from .answers import plans_of
from .bounds import Bounds
from .candidates import Slots
from .results import Advice, Plan, Suggestion
from .search import WORK_LIMIT, Invent, Search


def _invention(rules: Pack, slug: str, race: str | None, longest: int) -> Invent:
    bonus = rules.bonuses[slug]
    needed = list(Counter(bonus.needs).elements())
    shortest = max(1, len(needed), bonus.different_groups or 0)

    @cache
    def recipe(*groups: str) -> Recipe:
        return Recipe(name=bonus.name, cook=0, bonus=slug, groups=list(groups), race=race)

    def lists(spread: Slots) -> Iterable[Recipe]:
        """What the bonus needs, filled out from the spread's own groups."""
        if not spread:
            return [recipe(*rules.groups)]
        held = Counter([group for group, _ in spread])
        spare = [g for g in rules.groups for _ in range(held[g] - bonus.needs.get(g, 0))]
        unlisted = [group for group in rules.groups if group in held and group not in needed]
        size = shortest
        if rules.house_rules.exact_recipes:
            size = max(size, len(spread))
        elif is_local(bonus):
            # Each further group that it lists is one more that it raises.
            spare, size = unlisted, max(size, min(longest, len(needed) + len(unlisted)))
        if bonus.different_groups:
            spare = [g for g in dict.fromkeys([*unlisted, *rules.groups]) if g not in needed]
        fillers = dict.fromkeys(combinations(spare, size - len(needed))) if size <= longest else {}
        # Only stand-ins, or the groups that a Local Recipe raises, make one list beat another.
        alike = not is_local(bonus) and size - len(needed) <= len(unlisted)
        return (recipe(*needed, *filler) for filler in islice(fillers, 1 if alike else None))

    return lists


def _openings(game: Game) -> Iterator[tuple[str, str | None]]:
    races = list(dict.fromkeys(character.race for character in game.everyone()))
    for slug, bonus in game.rules.bonuses.items():
        yield from ((slug, race) for race in races) if is_local(bonus) else [(slug, None)]


def _longest(game: Game, cook: Character) -> int:
    """The most groups that a new recipe of this cook's may list."""
    for size in range(cook.cooking_ranks, 1, -1):
        try:
            trial = Recipe(name="", cook=cook.id, bonus="", groups=[""] * size)
            check_book(game.rules, cook, [*game.recipes(cook), trial])
        except Refusal:
            continue
        return size
    return 1


def _suggest(rules: Pack, recipe: Recipe, gain: float, plan: Plan) -> Suggestion:
    race = recipe.race and rules.race(recipe.race).name
    return Suggestion(
        bonus=recipe.bonus,
        name=rules.bonuses[recipe.bonus].name + (f" for {race}" if race else ""),
        groups=recipe.groups,
        listed=listed(rules, recipe),
        race=race,
        improvement=gain,
        plan=plan,
        command="",
    )


def advise(game: Game, request: PlanRequest) -> Advice | None:
    """None if the request's one cook can make no Meal at all."""
    budget = Budget(5 * WORK_LIMIT, "Searching for the best recipe")
    rules, (cook,) = game.rules, request.cooks
    bounds = Bounds.of(game, request, rules.bonuses)
    search = Search(game, request, bounds, budget)
    if not (plain := search.best(1)):
        return None
    longest = _longest(game, cook)
    inventions = [_invention(rules, *each, longest) for each in _openings(game)]
    finds = search.best(request.top, plain[0].expected, inventions=inventions)
    (without, _), *plans = plans_of(game, request, bounds.tables.worth, [*plain, *finds])
    suggestions = [
        _suggest(rules, find.recipes[-1], float(expected - without), plan)
        for find, (expected, plan) in zip(finds, plans, strict=True)
    ]
    return Advice(
        cook=cook.name,
        ranks=cook.cooking_ranks,
        goal=request.goal.name,
        without=float(without),
        recipes=suggestions,
        exact=budget.exact,
    )
