"""From what the search found to plans. Every figure here comes from the resolver."""

from fractions import Fraction

from stockpot.core import kitchen
from stockpot.core.commands import plan as core
from stockpot.core.commands.cooking import Cook
from stockpot.core.phrases import Cmd, Fix, Phrase
from stockpot.core.planning import Budget, PlanRequest
from stockpot.core.words import listing, tally

from ..rules import check, cooking, meal
from ..rules import effects as fx
from ..rules.game import Game
from .promise import promised
from .results import Plan, Plans
from .search import WORK_LIMIT, Find, Search
from .trends import shares_in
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
        bonuses=[boon.slug for boon in contents.bonuses],
    )


def _estimates(request: PlanRequest, search: Search) -> list[str]:
    """Says for whom Max Life is estimated, if that could sway the ranking."""
    rules, point = search.worth.rules, search.worth.point
    unknown = [eater for eater in request.eaters if eater.max_life is None]
    boons = search.boons + [b for eater in unknown if eater.waiting for b in eater.waiting.boons]
    shared = point["max_life"] and any(share.stat == "max_life" for share in shares_in(boons))
    refills = (point["life_regained"] or point["full_recovery"]) and any(
        fx.of_kind(fx.Restore, boon.effects) for boon in search.boons
    )
    if not (unknown and (shared or (refills and rules.house_rules.track_pools))):
        return []
    names = listing([eater.name for eater in unknown], most=len(unknown) + 1)
    return [
        Phrase(
            f"The ranking uses an estimate of Max Life for {names}.",
            Fix("Give the real one with ", Cmd("party set"), "."),
        )
    ]


def best_meals(game: Game, request: PlanRequest) -> Plans:
    budget = Budget(WORK_LIMIT)
    search = Search(game, request, budget)
    found = [plan_of(game, request, search.worth, find) for find in search.best(request.top)]
    notes = _estimates(request, search)
    return Plans(goal=request.goal.name, plans=core.ranked(found), exact=budget.exact, notes=notes)
