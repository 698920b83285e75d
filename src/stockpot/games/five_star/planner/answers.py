"""From what the search found to plans. Every figure here comes from the resolver."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

from stockpot.core import limits
from stockpot.core import plans as core
from stockpot.core.breakdown import net
from stockpot.core.commands.cooking import Cook
from stockpot.core.commands.eating import Eat
from stockpot.core.phrases import Fix, Phrase
from stockpot.core.planning import SEARCHING, Budget, PlanRequest
from stockpot.core.pot import Portion
from stockpot.core.rows import Pick
from stockpot.core.words import listing, tally

from .. import wording
from ..rules import bonuses, eating, meal
from ..rules.effects import parts
from ..rules.game import Game
from ..rules.pack import HEALTHY, HUNGRY, STARVING, Pack
from ..rules.rows import Character, Contents
from ..rules.totals import Standing, standing
from .cases import after_cooking, body_of, has_room, room
from .results import Gain, Plan, Plans
from .search import WORK_LIMIT, Find, Needs, Search
from .worth import UNIT, Worth


class _Serving(NamedTuple):
    """What one eater has after a meal, what they gain, and what that is worth by stat."""

    standing: Standing
    gain: Gain
    worths: dict[str, int]

    def to(self, twin: Character) -> "_Serving":
        standing = self.standing.but(id=twin.id, name=twin.name)
        return _Serving(standing, self.gain.but(name=twin.name), self.worths)


def _gain(rules: Pack, before: Character, after: Character, now: Standing) -> Gain:
    was = bonuses.lines(rules, before)
    advantages = net([*now.advantages.items(), *((line.stat, -line.advantages) for line in was)])
    modifiers = net([*now.modifiers.items(), *((line.stat, -line.amount) for line in was)])
    had = bonuses.statuses(rules, before)
    statuses = {k: held for k, held in bonuses.statuses(rules, after).items() if held != had.get(k)}
    gained, lost = list[str](), list[str]()
    for skill in advantages | modifiers:
        dice, flat = advantages.get(skill, 0), modifiers.get(skill, 0)
        for said, side in ((gained, max), (lost, min)):
            if side(0, dice, flat):
                changes = listing(parts(side(0, dice), side(0, flat)))
                said.append(f"{rules.skill_name(skill)} {changes}")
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


def _servings(
    worth: Worth, diners: Sequence[Character], name: str, contents: Contents
) -> dict[int, _Serving]:
    """By id. Eaters who differ only in name share the resolver's answer, unless it names them."""
    servings, known = {}, dict[str, _Serving]()
    for eater in diners:
        twin = known.get(body := body_of(eater))
        if twin and not any(skill.forbidden for skill in twin.standing.skills):
            servings[eater.id] = twin.to(eater)
            continue
        fed = eating.foreseen(worth.rules, eater, name, contents)
        now = standing(worth.rules, fed)
        lines = (line for skill in now.skills for line in skill.lines)
        worths = worth.of_change(eater, fed, lines, contents)
        known[body] = _Serving(now, _gain(worth.rules, eater, fed, now), worths)
        servings[eater.id] = known[body]
    return servings


def _plan_of(game: Game, dishes: meal.Dishes, search: Search, find: Find) -> tuple[Fraction, Plan]:
    """With its exact expected worth."""
    rules, goals = game.rules, game.rules.goals()
    name, contents = meal.resolve(rules, dishes, [Portion(i) for i in find.ingredients])
    party = [after_cooking(rules, find.cook, who) for who in game.party]
    here = [who for who in party if not who.away]
    diners = [e for e in here if has_room(e, contents.heartiness, search.needs.allow_stuffed)]
    servings = _servings(search.worth, diners, name, contents)
    counted = (servings[eater.id] for eater in search.request.eaters if eater.id in servings)
    worths = net(each for serving in counted for each in serving.worths.items())
    sources = net((goals[stat].name, worth) for stat, worth in worths.items())
    total = Fraction(sum(worths.values()), UNIT)
    chance = game.cooking_odds(find.cook).at_least(contents.dc)
    unfed = [eater for eater in here if eater.id not in servings]
    picks = [Pick(eater=e.id, key="meal", value="skip", label="sitting it out") for e in unfed]
    advice: list[str] = []
    if sitting_out := [eater.name for eater in unfed]:
        eat = Fix("To eat: ", Eat.line({"who": [eater.name for eater in diners][: limits.LIST]}))
        advice.append(Phrase(f"No room in {listing(sitting_out)}, who should sit out.", eat))
    return chance * total, Plan(
        name=name,
        ingredients=contents.ingredients,
        cook=find.cook.name,
        target=contents.dc,
        chance=float(chance),
        worth=float(total),
        expected=float(chance * total),
        sources={source: worth / UNIT for source, worth in sources.items()},
        gains=[serving.gain for serving in servings.values()],
        characters=[
            servings[who.id].standing if who.id in servings else standing(rules, who)
            for who in party
        ],
        suggestion=core.Suggestion.of(game, contents.ingredients, find.cook, picks),
        command=Cook.line({"ingredients": tally(contents.ingredients), "cook": find.cook.name}),
        advice=advice,
        healthiness=contents.healthiness,
        lasts=contents.heartiness,
        sitting_out=sitting_out,
    )


def _is_hungry(rules: Pack, eater: Character) -> bool:
    return not eater.fullness or not {HUNGRY, STARVING}.isdisjoint(bonuses.statuses(rules, eater))


def best_meals(game: Game, request: PlanRequest, needs: Needs) -> Plans:
    """Each feeds the hungry too. If no meal can feed them all, those with least room go without."""
    hungry = [eater for eater in game.everyone() if _is_hungry(game.rules, eater)]
    budget = Budget(WORK_LIMIT, SEARCHING)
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
    return Plans(goal=request.goal.name, plans=plans, exact=budget.exact, notes=notes)
