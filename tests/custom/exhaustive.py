"""Every pot, recipe, cook and choice, each run through the resolver: slow, and plainly right."""

from itertools import product
from math import inf

from stockpot.core import pot
from stockpot.core.errors import Refusal
from stockpot.core.planning import Budget, supply
from stockpot.games.custom.planner.worth import Judge, each_choice
from stockpot.games.custom.rules import meal, standing
from stockpot.games.custom.rules.asking import UndecidedError
from stockpot.games.custom.rules.luck import Luck, ways_of


def expected(judge, dish, closely=True):
    """Everyone eats it, however it turns out."""
    ways = ways_of(dish.trial, closely=closely) if dish.trial else {None: 1}
    return sum(
        chance
        * (judge.reward(dish, way) + sum(h.worth for h in judge.helpings(dish, way).values()))
        for way, chance in ways.items()
    )


def dishes(game, order):
    """One for each way of choosing that is allowed and can be paid for."""

    def attempt(chosen):
        try:
            dish = meal.resolve(game, order._replace(chosen=chosen))
            dish.pay(game.fork(), Luck())
        except UndecidedError:
            raise
        except Refusal:
            return None
        return dish

    return (dish for _, dish in each_choice(attempt, {}) if dish)


def best(game, request, closely=True):
    """The best worth and fewest portions of each recipe, or else of each number of kinds."""
    rules, judge, found = game.rules, Judge(game, request.goal.weights, Budget(inf)), {}
    recipes = rules.recipes if rules.cooking.recipes == "chosen" else [None]
    counts = (range(request.must[s.name], supply(game, s) + 1) for s in request.stocks)
    for numbers, cook, key in product(product(*counts), request.cooks, recipes):
        if key and not standing.knows(game, cook, key):
            continue
        names = [s.name for s, n in zip(request.stocks, numbers, strict=True) for _ in range(n)]
        portions = pot.fill(game, names) if names else []
        for dish in dishes(game, meal.Order(cook, portions, request.eaters, key, defaults=False)):
            if dish.chance >= request.min_chance:
                shape = tuple(dish.recipes) or sum(p["once"] for p in dish.context.facts.pot)
                score = expected(judge, dish, closely), -len(names)
                found[shape] = max(score, found.get(shape, score))
    return found
