"""From what the search found to plans. Every figure here comes from the resolver."""

from fractions import Fraction
from functools import partial

from stockpot.core import kitchen
from stockpot.core.commands import plan as core
from stockpot.core.commands.cooking import Cook
from stockpot.core.planning import Budget, PlanRequest
from stockpot.core.words import listing, tally

from ..rules import check, cooking, meal
from ..rules.game import Game
from ..rules.rows import Benefits
from .promise import Serving, promised
from .results import Plan, Plans
from .search import WORK_LIMIT, Chef, Find, Search
from .worth import Worth


def plan_of(game: Game, request: PlanRequest, worth: Worth, find: Find) -> tuple[Fraction, Plan]:
    rules = game.rules
    name, contents = meal.resolve(rules, find.recipes, find.pot)
    options = {
        quality.slug: Benefits(meal=name, contents=contents.but(qualities=[quality]))
        for quality in contents.qualities
    } or {"": Benefits(meal=name, contents=contents)}
    picks = {
        eater.id: options[slug] for eater, slug in zip(request.eaters, find.picks, strict=True)
    }
    worths = {eater.id: worth.gain(eater, picks[eater.id]) for eater in request.eaters}
    total = sum(worths.values(), Fraction())
    # Those whose gains do not count toward the goal still eat, and pick by the same weights.
    servings = [
        Serving(e, contents, picks.get(e.id) or max(options.values(), key=partial(worth.gain, e)))
        for e in game.everyone()
    ]
    sources = core.summed(
        worth.sources(each.eater, each.fed(rules), worths[each.eater.id])
        for each in servings
        if each.eater.id in worths
    )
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


def best_meals(game: Game, request: PlanRequest) -> Plans:
    budget = Budget(WORK_LIMIT)
    cooks = [Chef(character, game.recipes(character)) for character in request.cooks]
    cooks.sort(key=lambda cook: -check.bonus(game.rules, cook.character))
    with Search(game, request, (r.bonus for cook in cooks for r in cook.recipes), budget) as search:
        finds = search.best(cooks, request.top)
    found = [plan_of(game, request, search.worth, find) for find in finds]
    notes = []
    if replaced := [eater.name for eater in game.everyone() if eater.waiting]:
        notes.append(
            f"Eating replaces the benefits waiting for {listing(replaced)}: that is counted."
        )
    return Plans(goal=request.goal.name, plans=core.ranked(found), exact=budget.exact, notes=notes)
