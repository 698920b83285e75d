"""From what the search found to plans. Every figure here comes from the resolver."""

from fractions import Fraction

from stockpot.core import breakdown, limits
from stockpot.core.commands import plan as core
from stockpot.core.commands.cooking import Cook, Eat
from stockpot.core.phrases import Fix, Phrase
from stockpot.core.planning import Budget, PlanRequest
from stockpot.core.pot import Portion
from stockpot.core.words import listing, tally

from ..rules import bonuses, eating, meal
from ..rules.effects import parts
from ..rules.game import Game
from ..rules.pack import Pack
from ..rules.rows import Character
from .prospects import after_cooking, has_room
from .results import Gain, Plan, Plans
from .search import WORK_LIMIT, Find, Needs, Search
from .worth import UNIT


def _gain(rules: Pack, before: Character, after: Character) -> Gain:
    signed = [(1, line) for line in bonuses.lines(rules, after)]
    signed += [(-1, line) for line in bonuses.lines(rules, before)]
    advantages = breakdown.net((line.stat, sign * line.advantages) for sign, line in signed)
    modifiers = breakdown.net((line.stat, sign * line.amount) for sign, line in signed)
    had = bonuses.statuses(rules, before)
    statuses = {k: held for k, held in bonuses.statuses(rules, after).items() if held != had.get(k)}
    said = [
        f"{rules.skill_name(s)} {listing(parts(advantages.get(s, 0), modifiers.get(s, 0)))}"
        for s in advantages | modifiers
    ]
    said += [status.name for status, _ in statuses.values()]
    return Gain(
        name=after.name,
        text=", ".join([*said, f"Fullness {after.fullness - before.fullness:+}"]),
        advantages=advantages,
        modifiers=modifiers,
        statuses={slug: left for slug, (_, left) in statuses.items()},
        fullness=after.fullness,
    )


def _plan_of(game: Game, search: Search, find: Find) -> tuple[Fraction, Plan]:
    rules, counted = game.rules, {eater.id for eater in search.request.eaters}
    name, contents = meal.resolve(rules, game.dishes(), [Portion(i) for i in find.ingredients])
    seated = [after_cooking(search.worth, find.cook, eater) for eater in game.everyone()]
    diners = [e for e in seated if has_room(e, contents.heartiness, search.needs.allow_stuffed)]
    sitting_out = [eater.name for eater in seated if eater not in diners]
    total = Fraction(sum(search.worth.gain(e, contents) for e in diners if e.id in counted), UNIT)
    chance = game.cooking_odds(find.cook).at_least(contents.dc)
    eat = Fix("To eat: ", Eat.line({"who": [eater.name for eater in diners][: limits.LIST]}))
    return chance * total, Plan(
        name=name,
        ingredients=contents.ingredients,
        cook=find.cook.name,
        target=contents.dc,
        chance=float(chance),
        worth=float(total),
        expected=float(chance * total),
        gains=[_gain(rules, eater, eating.eat(rules, eater, name, contents)) for eater in diners],
        command=Cook.line({"ingredients": tally(contents.ingredients), "cook": find.cook.name}),
        advice=[Phrase(f"No room in {listing(sitting_out)}, who should sit out.", eat)]
        if sitting_out
        else [],
        healthiness=contents.healthiness,
        lasts=contents.heartiness,
        sitting_out=sitting_out,
    )


def best_meals(game: Game, request: PlanRequest, needs: Needs) -> Plans:
    budget = Budget(WORK_LIMIT)
    search = Search(game, request, needs, budget)
    plans = core.ranked([_plan_of(game, search, find) for find in search.best()])
    return Plans(goal=request.goal.name, plans=plans, exact=budget.exact)
