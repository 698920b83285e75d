"""From what the search found to plans. Every figure here comes from the resolver."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from stockpot.core import kitchen
from stockpot.core import plans as core
from stockpot.core.commands.cooking import Cook
from stockpot.core.phrases import Cmd, Fix, Phrase
from stockpot.core.planning import SEARCHING, Budget, PlanRequest
from stockpot.core.words import listing, tally

from ..rules import check, cooking, encounter, meal
from ..rules.game import Game
from .bounds import Bounds
from .gains import gain
from .rest import FIRST_POTS, Rest, Step
from .results import Plan, Plans
from .search import WORK_LIMIT, Find, Search
from .worth import Worth


def plans_of(
    game: Game, request: PlanRequest, worth: Worth, finds: Iterable[Find]
) -> Iterator[tuple[Fraction, Plan]]:
    """Each with its exact expected worth."""
    rules = game.rules
    before = {eater.id: encounter.upcoming(rules, eater) for eater in game.everyone()}
    for find in finds:
        name, contents = meal.resolve(rules, find.recipes, find.pot)
        # Those whose gains do not count toward the goal still eat, and choose by the same weights.
        servings = {e.id: worth.best_serving(e, name, contents) for e in game.everyone()}
        counted = [servings[eater.id] for eater in request.eaters]
        total = sum((serving.worth for serving in counted), Fraction())
        advised = [pick for serving in servings.values() for pick in serving.picks()]
        party = {who.id: who for who in game.party}
        party[find.cook.id] = cooking.with_leftovers(rules, find.cook)
        party |= {id: each._replace(eater=party[id]).fed(rules) for id, each in servings.items()}
        after = {id: encounter.upcoming(rules, who) for id, who in party.items()}
        gains = [gain(serving, before[id], after[id]) for id, serving in servings.items()]
        plan = Plan(
            name=name,
            ingredients=contents.ingredients,
            cook=find.cook.name,
            target=check.target(rules, len(find.pot)),
            chance=float(find.chance),
            worth=float(total),
            expected=float(find.chance * total),
            sources=core.summed(serving.sources for serving in counted),
            gains=gains,
            characters=list(after.values()),
            suggestion=core.Suggestion.of(game, contents.ingredients, find.cook, advised),
            command=Cook.line({"ingredients": tally(contents.ingredients), "cook": find.cook.name}),
            advice=[kitchen.advice(game, advised)] if advised else [],
            qualities={each.name: each.quality for each in gains if each.quality},
            keep=[serving.eater.name for serving in servings.values() if serving.keeps],
            bonuses=[boon.slug for boon in contents.bonuses],
        )
        yield find.chance * total, plan


def _as_rest(plan: Plan, step: Step) -> Plan:
    success, failure = step.after_success, step.after_failure
    outcomes = [("success", success)] + [("failure", failure)] * (step.find.chance < 1)
    return plan.but(
        expected=float(step.expected),
        after_success=success,
        after_failure=failure,
        follows={
            outcome: f"After a {outcome}, {pot.says if pot else 'no further pot adds anything'}."
            for outcome, pot in outcomes
        },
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
    budget, bounds = Budget(WORK_LIMIT, SEARCHING), bounds or Bounds.of(game, request)
    search = Search(game, request, bounds, budget)
    finds = search.best(request.top if pots == 1 else max(request.top, FIRST_POTS), request.above)
    if pots > 1 and finds:
        steps = Rest(game, request, bounds, pots).first_steps(search, finds)
        best = sorted(steps, key=lambda step: (-step.expected, step.find.cost))[: request.top]
        firsts = plans_of(game, request, bounds.tables.worth, [step.find for step in best])
        found = [(s.expected, _as_rest(plan, s)) for s, (_, plan) in zip(best, firsts, strict=True)]
    else:
        found = list(plans_of(game, request, bounds.tables.worth, finds))
    notes = _estimates(request, bounds.tables.worth)
    return Plans(goal=request.goal.name, plans=core.ranked(found), exact=budget.exact, notes=notes)
