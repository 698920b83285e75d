"""What a quality or a recipe bonus will do for each party member."""

from collections import Counter

from stockpot.core.dice import Pool
from stockpot.core.pot import Portion
from stockpot.core.words import count, listing, tally
from stockpot.packs.form import MemberForecast, PartyForecast

from ..rules import effects as fx
from ..rules import meal
from ..rules.figures import Figure, joined
from ..rules.game import Game
from ..rules.pack import Ingredient, Pack, Quality, RecipeBonus
from ..rules.recipe import is_local
from ..rules.rows import Benefits, Boon, Character, Contents, Recipe
from ..rules.totals import Totals, totals


def of_quality(game: Game, slug: str) -> PartyForecast:
    rules, quality = game.rules, game.rules.qualities[slug]
    pot = _pot(rules, _groups(rules, quality, [quality.group] if quality.group else []), 1)
    plain = meal.summarise(rules, pot, [])
    boon = meal.boon(rules, slug, quality)
    if not boon.effects:
        return PartyForecast(
            "It changes how an ingredient is used, which is the same for every eater."
        )
    members = [_member(rules, eater, plain, plain.but(qualities=[boon])) for eater in game.party]
    who = "every eater" if quality.harmful else "an eater who picks it"
    return PartyForecast(f"In the next encounter, for {who}{_of(quality, pot)}:", members)


def of_bonus(game: Game, slug: str) -> PartyForecast:
    rules, bonus = game.rules, game.rules.bonuses[slug]
    groups = _groups(rules, bonus, list(Counter(bonus.needs).elements()))
    others = [group for group in rules.groups if group not in groups]
    groups += others[: max(0, (bonus.different_groups or 0) - len(groups))]
    pot = _pot(rules, groups, bonus.some_grade_of or 1)
    plain, members = meal.summarise(rules, pot, []), []
    for eater in game.party:
        recipe = Recipe(name=bonus.name, cook=eater.id, bonus=slug, groups=groups, race=eater.race)
        members.append(_member(rules, eater, plain, meal.summarise(rules, pot, [recipe])))
    local = ", if the recipe is for their race" if is_local(bonus) else ""
    return PartyForecast(f"In the next encounter{_of(bonus, pot)}{local}:", members)


def _groups(rules: Pack, entry: Quality | RecipeBonus, required: list[str]) -> list[str]:
    """A small Meal in which every effect shows."""
    multiplied = (g for effect in fx.of_kind(fx.Multiply, entry.effects) for g in effect.groups)
    groups = required + [group for group in dict.fromkeys(multiplied) if group not in required]
    return groups or [next(iter(rules.groups))]


def _pot(rules: Pack, groups: list[str], grade: int) -> list[Portion]:
    return [Portion(Ingredient(name=rules.groups[g].name, group=g, grade=grade)) for g in groups]


def _rests_on_meal(entry: Quality | RecipeBonus | Boon) -> bool:
    return any(isinstance(e, fx.Multiply | fx.Local | fx.ChosenF) for e in entry.effects)


def _of(entry: Quality | RecipeBonus, pot: list[Portion]) -> str:
    """The Meal, where the numbers depend on it."""
    if not _rests_on_meal(entry):
        return ""
    names = listing(tally(portion.ingredient.name for portion in pot))
    return f", on top of a Meal of {names} at grade {pot[0].ingredient.grade}"


def _member(rules: Pack, eater: Character, plain: Contents, dressed: Contents) -> MemberForecast:
    before, after = (totals(rules, eater, Benefits(meal="", contents=c)) for c in (plain, dressed))
    boons = [*dressed.qualities, *dressed.bonuses]
    was = {figure.stat: figure for figure in before.figures}
    gains = {figure.label: _gain(was.get(figure.stat), figure) for figure in after.figures}
    gets = [f"{label} {gain}" for label, gain in joined("saving_throws", gains).items() if gain]
    gets += [state for state in after.states if state not in before.states]
    gets += _counters(before, after)
    for boon in boons:
        gets += [e.says(rules) for e in boon.effects if isinstance(e, fx.Restore | fx.Unlock)]
    gets += [reminder for reminder in after.reminders if reminder not in before.reminders]
    blocked = (line.blocked for figure in after.figures for line in figure.lines if line.blocked)
    if any(map(_rests_on_meal, boons)):
        gets += [f"no Food Group bonus: {reason}" for reason in dict.fromkeys(blocked)]
    return MemberForecast(name=eater.name, gets=gets or ["nothing"])


def _dice(figure: Figure | None) -> Counter[int]:
    lines = figure.lines if figure else []
    return Counter(sides for line in lines if not line.blocked for sides in line.dice)


def _gain(before: Figure | None, after: Figure) -> str:
    flat = after.amount - (before.amount if before else 0)
    dice = Pool(tuple((_dice(after) - _dice(before)).elements()))
    parts = [f"{flat:+}"] if flat else []
    if dice.sides:
        parts.append(f"+{dice}")
    parts += [f"{share} of the total on their sheet" for share in after.shares]
    return " ".join(parts)


def _counters(before: Totals, after: Totals) -> list[str]:
    return [
        count(counter.of, f"{counter.name} stack") + (f" of {counter.dice}" if counter.dice else "")
        for counter in after.counters
        if counter not in before.counters
    ]
