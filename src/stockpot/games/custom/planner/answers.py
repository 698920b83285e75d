"""The dishes that a search found, as plans."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

from stockpot.core import plans as core
from stockpot.core.planning import PlanRequest, Ranking
from stockpot.core.rows import Pick
from stockpot.core.words import listing

from ..rules.formulas.functions import shown
from ..rules.game import Game
from ..rules.meal import Dish
from ..rules.simulation import party_after
from .problem import Problem
from .queueing import SearchQueue
from .results import Plan, Plans
from .scores import Scores
from .search import Found, Limits, Search

LIMITS = Limits()
_QUEUE = SearchQueue()


def _plan(game: Game, scores: Scores, found: Found) -> Plan:
    dish, order, goals = found.dish, found.dish.order, game.rules.goals()
    helpings, reward = scores.plainly(dish, found.piles)
    weights = scores.known.weights
    later = {key: option for helping in helpings.values() for key, option in helping.chosen.items()}
    dish = Dish(order._replace(chosen={**order.chosen, **later}), dish.context, dish.recipes)
    keeping = frozenset(id for id, helping in helpings.items() if helping.keep)
    characters, _ = party_after(game, dish, keeping)
    choices = [
        f"{f'{game.party[who].name}:' if who else ''}{key}={shown(option)}"
        for (who, key), option in dish.order.chosen.items()
    ]
    picks = [
        Pick(eater=who or 0, key=key, value=shown(o), label=shown(o))
        for (who, key), o in later.items()
    ]
    recipe = order.recipe and game.rules.recipes[order.recipe].name
    gains = []
    for who in (each for each in characters if each.id in helpings):
        amounts = {key: round(n, 9) for key, n in helpings[who.id].gains.items() if key in goals}
        said = {key: f"{goals[key].name} {n:+g}" for key, n in amounts.items() if n}
        is_bad = {key: weights.get(key, 0) * amounts[key] < 0 for key in said}
        gains.append(
            core.Gain(
                name=who.name,
                text=", ".join([*map(str, who.gauges), *(effect.text for effect in who.effects)]),
                gained=[text for key, text in said.items() if not is_bad[key]],
                lost=[text for key, text in said.items() if is_bad[key]],
            )
        )
    keepers = listing(game.party[id].name for id in sorted(keeping))
    return Plan(
        name=dish.name,
        ingredients=dish.ingredients,
        cook=order.cook.name,
        recipe=recipe,
        choices=choices,
        cost=dish.whole_cost,
        target=dish.check.target if dish.check else None,
        chance=float(dish.chance),
        worth=round(reward + sum(each.worth for each in helpings.values()), 9),
        expected=round(found.worth, 9),
        gains=gains,
        characters=characters,
        sources=core.summed(
            {
                goals[key].name: Fraction(f"{weights[key] * n:.9f}")
                for key, n in each.gains.items()
                if key in weights
            }
            for each in helpings.values()
        ),
        suggestion=core.Suggestion.of(game, dish.ingredients, order.cook, picks),
        command="",
        advice=[f"{keepers} should keep what an earlier meal gave."] if keepers else [],
    )


def best_meals(game: Game, request: PlanRequest, inputs: Mapping[str, Any]) -> Plans:
    """Their `command` is left for the caller, who knows the options as they were typed."""
    search = Search(Problem(game, request, inputs), Ranking(2 * request.top), LIMITS)
    _QUEUE.run(search.run)
    # A larger pot of the same worth is only a smaller one padded out.
    different: dict[tuple[Fraction, tuple[str, ...]], Found] = {}
    for found in search.ranking.meals():
        different.setdefault((Fraction(f"{found.worth:.9f}"), tuple(found.dish.recipes)), found)
    plans = [
        (worth, _plan(game, search.scores, found))
        for (worth, _), found in islice(different.items(), request.top)
    ]
    return Plans(goal=request.goal.name, plans=core.ranked(plans), exact=search.exact)
