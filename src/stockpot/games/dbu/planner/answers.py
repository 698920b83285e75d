"""From what the search found to plans. Every figure here comes from the resolver."""

from fractions import Fraction

from stockpot.core import kitchen
from stockpot.core.commands import plan as core
from stockpot.core.commands.cooking import Cook
from stockpot.core.phrases import Cmd, Fix, Phrase
from stockpot.core.planning import Budget, PlanRequest
from stockpot.core.words import listing, tally

from ..rules import check, cooking, meal
from ..rules.game import Game
from .bounds import Bounds
from .promise import promised
from .rest import FIRST_POTS, Rest, Step
from .results import NextPot, Plan, Plans
from .search import WORK_LIMIT, Find, Search
from .worth import Worth


def plan_of(game: Game, request: PlanRequest, worth: Worth, find: Find) -> tuple[Fraction, Plan]:
    rules = game.rules
    name, contents = meal.resolve(rules, find.recipes, find.pot)
    # Those whose gains do not count toward the goal still eat, and choose by the same weights.
    best = {eater.id: worth.best_serving(eater, name, contents) for eater in game.everyone()}
    counted = [best[eater.id] for eater in request.eaters]
    total = sum((gain for gain, _ in counted), Fraction())
    sources = core.summed(worth.sources(serving, gain) for gain, serving in counted)
    servings = [serving for _, serving in best.values()]
    advised = [pick for serving in servings for pick in serving.picks()]
    game = game.fork()
    game.put(cooking.with_leftovers(rules, find.cook))
    servings = [each._replace(eater=game.party[each.eater.id]) for each in servings]
    characters, gains = promised(rules, list(game.party), servings)
    target = check.target(rules, len(find.pot))
    chance = check.odds(rules, find.cook).at_least(target)
    return chance * total, Plan(
        name=name,
        ingredients=contents.ingredients,
        cook=find.cook.name,
        target=target,
        chance=float(chance),
        worth=float(total),
        expected=float(chance * total),
        sources=sources,
        gains=gains,
        characters=characters,
        suggestion=core.Suggestion.of(game, contents.ingredients, find.cook, advised),
        command=Cook.line({"ingredients": tally(contents.ingredients), "cook": find.cook.name}),
        advice=[kitchen.advice(game, advised)] if advised else [],
        qualities={gain.name: gain.quality for gain in gains if gain.quality},
        keep=[serving.eater.name for serving in servings if serving.keeps],
        bonuses=[boon.slug for boon in contents.bonuses],
    )


def _next_pot(step: Step | None) -> NextPot | None:
    return step and NextPot(
        ingredients=[portion.ingredient.name for portion in step.find.pot],
        cook=step.find.cook.name,
        chance=float(step.chance),
        keep=[serving.eater.name for serving in step.servings if serving.keeps],
    )


def _rest_of(game: Game, request: PlanRequest, worth: Worth, step: Step) -> tuple[Fraction, Plan]:
    _, plan = plan_of(game, request, worth, step.find)
    success, failure = _next_pot(step.after_success), _next_pot(step.after_failure)
    outcomes = [("success", success)] + [("failure", failure)] * (step.chance < 1)
    then = [
        f"After a {n}, {pot.says if pot else 'no further pot adds anything'}."
        for n, pot in outcomes
    ]
    return step.expected, plan.but(
        expected=float(step.expected),
        after_success=success,
        after_failure=failure,
        advice=[*plan.advice, *then],
    )


def _estimates(request: PlanRequest, worth: Worth) -> list[str]:
    """Says for whom Max Life is estimated. The pantry has no say in this, as it may be secret."""
    unknown = [eater.name for eater in request.eaters if eater.max_life is None]
    refills = ["life_regained", "full_recovery"] * worth.rules.house_rules.track_pools
    if not (unknown and any(worth.point[stat] for stat in ["max_life", *refills])):
        return []
    names = listing(unknown, most=len(unknown) + 1)
    return [
        Phrase(
            f"The ranking uses an estimate of Max Life for {names}.",
            Fix("Give the real one with ", Cmd("party set"), "."),
        )
    ]


def best_meals(game: Game, request: PlanRequest, pots: int, bounds: Bounds | None) -> Plans:
    """With time for several pots, `exact` is only of the first search."""
    budget, bounds = Budget(WORK_LIMIT), bounds or Bounds.of(game, request)
    search = Search(game, request, bounds, budget)
    finds = search.best(request.top if pots == 1 else max(request.top, FIRST_POTS))
    if pots > 1 and finds:
        steps = Rest(game, request, bounds, pots).first_steps(search, finds)
        best = sorted(steps, key=lambda step: (-step.expected, step.find.cost))[: request.top]
        found = [_rest_of(game, request, bounds.worth, step) for step in best]
    else:
        found = [plan_of(game, request, bounds.worth, find) for find in finds]
    notes = _estimates(request, bounds.worth)
    return Plans(goal=request.goal.name, plans=core.ranked(found), exact=budget.exact, notes=notes)
