"""From what the search found to plans. Every figure here comes from the resolver."""

from fractions import Fraction
from math import inf

from stockpot.core import breakdown, limits
from stockpot.core.commands import plan as core
from stockpot.core.commands.cooking import Cook, Eat
from stockpot.core.phrases import Fix, Phrase
from stockpot.core.planning import Budget, PlanRequest
from stockpot.core.pot import Portion
from stockpot.core.rows import Pick
from stockpot.core.words import listing, tally

from .. import wording
from ..rules import bonuses, eating, meal
from ..rules.effects import parts
from ..rules.game import Game
from ..rules.pack import HEALTHY, HUNGRY, STARVING, Pack
from ..rules.rows import Character
from ..rules.totals import Standing, standing
from .prospects import after_cooking, has_room, room
from .results import Gain, Plan, Plans
from .search import WORK_LIMIT, Find, Needs, Search


def _gain(rules: Pack, before: Character, after: Character, now: Standing) -> Gain:
    signed = [(1, line) for line in bonuses.lines(rules, after)]
    signed += [(-1, line) for line in bonuses.lines(rules, before)]
    advantages = breakdown.net((line.stat, sign * line.advantages) for sign, line in signed)
    modifiers = breakdown.net((line.stat, sign * line.amount) for sign, line in signed)
    had = bonuses.statuses(rules, before)
    statuses = {k: held for k, held in bonuses.statuses(rules, after).items() if held != had.get(k)}
    gained, lost = (
        [
            f"{rules.skill_name(skill)} {listing(said)}"
            for skill in advantages | modifiers
            if (said := parts(side(0, advantages.get(skill, 0)), side(0, modifiers.get(skill, 0))))
        ]
        for side in (max, min)
    )
    for status, _ in statuses.values():
        (lost if status.harmful else gained).append(status.name)
    for slug, (status, _) in had.items():
        if slug not in now.statuses:
            (lost if slug == HEALTHY else gained).append(f"an end to {status.name}")
    rolls = [f"{s.name} {s.roll}" for s in now.skills if s.lines and not s.forbidden]
    fullness = f"Fullness {now.fullness} of {now.max_fullness}"
    return Gain(
        name=after.name,
        text=", ".join([*rolls, *wording.statuses(now), fullness]),
        gained=[*gained, f"Fullness {after.fullness - before.fullness:+}"],
        lost=lost,
        advantages=advantages,
        modifiers=modifiers,
        statuses={slug: left for slug, (_, left) in statuses.items()},
        fullness=after.fullness,
    )


def _plan_of(game: Game, dishes: meal.Dishes, search: Search, find: Find) -> tuple[Fraction, Plan]:
    rules, counted = game.rules, {eater.id for eater in search.request.eaters}
    name, contents = meal.resolve(rules, dishes, [Portion(i) for i in find.ingredients])
    seated = [after_cooking(search.worth, find.cook, eater) for eater in game.everyone()]
    diners = [e for e in seated if has_room(e, contents.heartiness, search.needs.allow_stuffed)]
    sitting_out = [eater.name for eater in seated if eater not in diners]
    chance = game.cooking_odds(find.cook).at_least(contents.dc)
    eat = Fix("To eat: ", Eat.line({"who": [eater.name for eater in diners][: limits.LIST]}))
    fed = {eater.id: eating.foreseen(rules, eater, name, contents) for eater in diners}
    sources = [search.worth.sources(e, fed[e.id], contents) for e in diners if e.id in counted]
    total = sum((worth for parts in sources for worth in parts.values()), Fraction())
    party = {who.id: who for who in (*game.party, *seated)} | fed
    characters = {id: standing(rules, who) for id, who in party.items()}
    picks = [
        Pick(eater=eater.id, key="meal", value="skip", label="sitting it out")
        for eater in seated
        if eater.id not in fed
    ]
    return chance * total, Plan(
        name=name,
        ingredients=contents.ingredients,
        cook=find.cook.name,
        target=contents.dc,
        chance=float(chance),
        worth=float(total),
        expected=float(chance * total),
        sources=core.summed(sources),
        gains=[_gain(rules, eater, fed[eater.id], characters[eater.id]) for eater in diners],
        characters=list(characters.values()),
        suggestion=core.Suggestion.of(game, contents.ingredients, find.cook, picks),
        command=Cook.line({"ingredients": tally(contents.ingredients), "cook": find.cook.name}),
        advice=[Phrase(f"No room in {listing(sitting_out)}, who should sit out.", eat)]
        if sitting_out
        else [],
        healthiness=contents.healthiness,
        lasts=contents.heartiness,
        sitting_out=sitting_out,
    )


def _is_hungry(rules: Pack, eater: Character) -> bool:
    return not eater.fullness or not {HUNGRY, STARVING}.isdisjoint(bonuses.statuses(rules, eater))


def best_meals(game: Game, request: PlanRequest, needs: Needs) -> Plans:
    """Each feeds the hungry too. If no meal can feed them all, those with least room go without."""
    hungry = [eater for eater in game.everyone() if _is_hungry(game.rules, eater)]
    budget = Budget(WORK_LIMIT)
    for least in [*sorted(set(map(room, hungry))), inf]:
        fed = [eater for eater in hungry if room(eater) >= least]
        search = Search(game, request, needs._replace(fed=[*needs.fed, *fed]), budget)
        if finds := search.best():
            break
    dishes = game.dishes()
    plans = core.ranked([_plan_of(game, dishes, search, find) for find in finds])
    notes = []
    if fed and not needs.fed and not needs.allow_stuffed:
        notes.append(f"Every plan feeds the hungry: {listing(eater.name for eater in fed)}.")
    if unfed := [eater.name for eater in hungry if eater not in fed]:
        notes.append(f"No meal that qualifies is small enough for {listing(unfed)}.")
    # The search does not count the action that a forced save takes.
    exact = budget.exact and not any(stock.ingredient.save_dc for stock in request.stocks)
    return Plans(goal=request.goal.name, plans=plans, exact=exact, notes=notes)
