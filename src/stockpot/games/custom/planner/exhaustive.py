"""Every pot, recipe, cook and choice, each run through the resolver: slow, and plainly right."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import Any

from stockpot.core import limits, pot
from stockpot.core.errors import Refusal
from stockpot.core.planning import Budget, PlanRequest, Ranking, supply

from ..rules import meal, standing
from ..rules.asking import Chosen, UndecidedError
from ..rules.context import Context
from ..rules.luck import Luck
from ..rules.state import State
from .worth import Judge, each_choice

WORK = 2_000
"""Pots resolved and meals eaten."""


def _pots(spare: Sequence[tuple[str, int]], size: int, kinds: int) -> Iterator[list[str]]:
    if size == 0:
        yield []
    elif kinds and size <= sum(held for _, held in spare):
        for place, (name, held) in enumerate(spare):
            for number in range(1, min(held, size) + 1):
                yield from (
                    [name] * number + rest
                    for rest in _pots(spare[place + 1 :], size - number, kinds - 1)
                )


def _fixed(game: State, formula: str, otherwise: int) -> int:
    """Its value, if that is the same for every pot."""
    context = Context(game)
    return (
        context.whole(formula)
        if context.tree(formula).scopes <= {"formula", "table"}
        else otherwise
    )


def pots(game: State, request: PlanRequest) -> Iterator[list[str]]:
    """Smallest first."""
    cooking, must = game.rules.cooking, list(request.must.elements())
    spare = []
    for stock in request.stocks:
        with suppress(Refusal):
            meal.pot_values(game, [pot.Portion(stock.ingredient)])
            spare.append((stock.name, supply(game, stock) - request.must[stock.name]))
    most = min(
        _fixed(game, cooking.most_portions, limits.PORTIONS), len(must) + sum(n for _, n in spare)
    )
    kinds = _fixed(game, cooking.most_kinds, most) if cooking.kind == "name" and not must else most
    for size in range(max(len(must), _fixed(game, cooking.least_portions, 0)), most + 1):
        yield from (must + rest for rest in _pots(spare, size - len(must), kinds))


def _dishes(
    game: State, order: meal.Order, budget: Budget, banned: set[str]
) -> Iterator[meal.Dish]:
    """One for each way of choosing that is allowed and can be paid for."""

    def attempt(chosen: Chosen) -> meal.Dish | None:
        if not budget.spend():
            return None
        try:
            dish = meal.resolve(game, order._replace(chosen=chosen))
            dish.pay(game.fork(), Luck())
        except UndecidedError:
            raise
        except Refusal:
            return None
        return None if banned & dish.cost.keys() else dish

    return (dish for _, dish in each_choice(attempt, {}) if dish)


def search(
    game: State, request: PlanRequest, inputs: Mapping[str, Any], judge: Judge
) -> list[tuple[Fraction, meal.Dish]]:
    """The best of each recipe and size. The usual choices go first, in case the work runs out."""
    rules, budget = game.rules, judge.budget
    ranking = Ranking[tuple[Fraction, meal.Dish]](request.top)
    banned = {stock.name for stock in game.shelf()} - {stock.name for stock in request.stocks}
    is_chosen = rules.cooking.recipes == "chosen" and not rules.cooking.recipe
    makers = [
        (cook, key)
        for cook, key in product(request.cooks, rules.recipes if is_chosen else [None])
        if not meal.too_soon(game, cook, meal.COOKING)
        and (key is None or standing.knows(game, cook, key))
    ]
    has_defaults = any(choice.default for choice in rules.choices.values())
    for defaults in (True, False) if has_defaults else (False,):
        for names in pots(game, request) if makers else ():
            portions = pot.fill(game, names) if names else []
            for cook, key in makers:
                order = meal.Order(cook, portions, request.eaters, key, inputs, defaults=defaults)
                for dish in _dishes(game, order, budget, banned):
                    if dish.chance >= request.min_chance:
                        expected, used = judge.expected(dish), len(names) + sum(dish.cost.values())
                        if budget.exact:
                            ranking.offer(
                                float(expected),
                                (used,),
                                (*dish.recipes, len(names)),
                                (expected, dish),
                            )
            if not budget.exact:
                return ranking.meals()
    return ranking.meals()
