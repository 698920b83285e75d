"""Every pot, recipe, cook and choice, each run through the resolver: slow, and plainly right."""

from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import combinations_with_replacement, product

from stockpot.core.errors import Refusal
from stockpot.core.planning import supply
from stockpot.games.custom.rules import meal
from stockpot.games.custom.rules.character import bare_sheet, in_force, knows, with_all_started
from stockpot.games.custom.rules.choices import UndecidedError, each_choice
from stockpot.games.custom.rules.dice_policy import every_way, ways_of
from stockpot.games.custom.rules.eating import eat
from stockpot.games.custom.rules.meal import portions_of


def standing_worth(game, weights, character):
    character = with_all_started(character)
    bare = bare_sheet(game, character)
    worth = sum(weights.get(key, 0) * bare.values[key] for key in game.rules.meters)
    for held in in_force(game, character, bare):
        keys = ["reminders" if held.kind == "reminder" else held.key]
        keys += game.rules.stats[held.key].counts_toward if held.kind == "modifier" else []
        worth += sum(weights.get(key, 0) for key in keys) * (held.amount + Fraction(held.worth))
    return worth


def gain(game, weights, character, play):
    """What `play` adds for them, over every way that its dice could fall."""
    return sum(
        chance * standing_worth(after.game, weights, after.character)
        + chance * weights.get("reminders", 0) * Fraction(after.words)
        for chance, after in every_way(lambda luck: play(game.fork(), luck))
    ) - standing_worth(game, weights, character)


def helping(game, weights, contents, eater):
    """With whichever choices suit them best."""

    def taken(keep, chosen):
        def play(game, luck):
            return eat(game, contents, eater, luck, chosen, keep, defaults=False)

        return gain(game, weights, eater, play)

    return max(w for keep in (False, True) for _, w in each_choice(partial(taken, keep), {}))


def expected(game, weights, dish, closely=True):
    """Everyone eats it, however it turns out. Where servings are few, those who gain most do."""
    ways, worth = ways_of(dish.check, closely=closely) if dish.check else {None: 1}, 0
    cook, eaters = dish.order.cook, dish.order.eaters
    for way, number in ways.items():
        each = []
        if dish.leaves_a_meal(way):
            each = [helping(game, weights, dish.contents(way), eater) for eater in eaters]
        worth += number * sum(sorted(each, reverse=True)[: dish.servings])
        if cook in eaters:
            reward = partial(lambda way, game, luck: dish.reward(game, cook, way, luck), way)
            worth += number * gain(game, weights, cook, reward)
    return Fraction(worth) / sum(ways.values())


def dishes(game, order):
    """One for each way of choosing that is allowed and can be paid for."""

    def attempt(chosen):
        try:
            dish = meal.resolve(game, order._replace(chosen=chosen))
            dish.pay(game.fork())
        except UndecidedError:
            raise
        except Refusal:
            return None
        return dish

    return (dish for _, dish in each_choice(attempt, {}) if dish)


def every_dish(game, request, most):
    """Of up to `most` portions."""
    held = Counter({stock.name: supply(game, stock) for stock in request.stocks})
    recipes = game.rules.recipes if game.rules.cooking.recipes == "chosen" else [None]
    pots = (names for n in range(most + 1) for names in combinations_with_replacement(held, n))
    for names, cook, key in product(pots, request.cooks, recipes):
        if request.must <= Counter(names) <= held and (not key or knows(game, cook, key)):
            portions = portions_of(game, names)
            yield from dishes(game, meal.Order(cook, portions, request.eaters, key, defaults=False))


def best(game, request, most, closely=True):
    """The best worth and fewest portions of each recipe, or else of each number of kinds."""
    found = {}
    for dish in every_dish(game, request, most):
        if dish.chance >= request.min_chance:
            shape = tuple(dish.recipes) or sum(p["once"] for p in dish.context.facts.pot)
            worth = expected(game, request.goal.weights, dish, closely)
            score = round(float(worth), 6), -len(dish.ingredients)
            found[shape] = max(score, found.get(shape, score))
    return found
