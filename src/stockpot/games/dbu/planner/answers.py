"""From what the search found to plans. Every figure here comes from the resolver."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from stockpot.core import breakdown
from stockpot.core.commands import plan as core
from stockpot.core.commands.cooking import Cook
from stockpot.core.planning import Budget, PlanRequest
from stockpot.core.words import listing, tally

from ..rules import check, eating, figures, meal
from ..rules.game import Game
from ..rules.lines import Line, lines
from ..rules.pack import Pack
from ..rules.rows import Benefits, Character, Contents
from ..rules.totals import counters
from .results import Gain, Plan, Plans
from .search import WORK_LIMIT, Chef, Find, Search
from .worth import Worth


def _gain(rules: Pack, eater: Character, benefits: Benefits) -> Gain:
    fed, benefits = eating.relieve(eater, benefits.contents.relief), eating.held(eater, benefits)
    undone = [
        Line(stat=n.stat, source="", amount=-n.amount)
        for n in lines(rules, eater, eater.waiting)
        if not n.blocked
    ]
    difference = lines(rules, fed, benefits) + undone
    said = [changes] if (changes := figures.brief(figures.figures(difference))) else []
    said += [f"{counter.name} x{counter.of}" for counter in counters(rules, fed, benefits)]
    said += [f"harmful {boon.name}" for boon in benefits.contents.harmful]
    if fed.hunger < eater.hunger:
        said.append(f"Hunger {fed.hunger - eater.hunger}")
    quality = next(iter(benefits.contents.qualities), None)
    return Gain(
        name=eater.name,
        text=(", ".join(said) or "no change to any number")
        + (f" (with {quality.name})" if quality else ""),
        quality=quality.slug if quality else None,
        hunger_relieved=eater.hunger - fed.hunger,
        changes=breakdown.total(difference),
    )


def _advice(contents: Contents, gains: Sequence[Gain]) -> list[str]:
    if len(contents.qualities) < 2:
        return []
    takers = {q.name: [g.name for g in gains if g.quality == q.slug] for q in contents.qualities}
    picks = (f"{quality} for {listing(names)}" for quality, names in takers.items() if names)
    return [f"Qualities to pick: {'; '.join(picks)}."]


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
    total = sum((worth.gain(eater, picks[eater.id]) for eater in request.eaters), Fraction())
    # Those whose gains do not count toward the goal still eat, and pick by the same weights.
    gains = [
        _gain(rules, e, picks.get(e.id) or max(options.values(), key=partial(worth.gain, e)))
        for e in game.everyone()
    ]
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
        gains=gains,
        command=Cook.line({"ingredients": tally(contents.ingredients), "cook": find.cook.name}),
        advice=_advice(contents, gains),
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
