"""The resolver's second stage: from a Meal and its eater to the lines of a breakdown."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from math import prod
from typing import Any

from stockpot.core import breakdown, limits
from stockpot.core.dice import Pool
from stockpot.core.words import count

from . import effects as fx
from .amounts import Tiers, amount, share_of, with_sign
from .character import sheet_totals, tiers, traits
from .pack import Pack, State
from .rows import Benefits, Boon, Character, Course

Source = tuple[str, Sequence[Any]]
"""Effects, under the name that a breakdown gives them."""


class Line(breakdown.Line):
    dice: list[int] = []
    """The sides of each die that it adds."""
    share: str = ""
    """A fraction of a total that the sheet does not give, left for the player to apply."""
    per: str = ""
    """bT or T, where the amount is an exact multiple of that Tier at every Tier."""


def states(boons: Sequence[Boon]) -> list[State]:
    entered: list[State] = []
    for boon in boons:
        for effect in fx.of_kind(fx.EnterState, boon.effects):
            if (state := boon.states[effect.state]).stacks or state not in entered:
                entered.append(state)
    return entered


def boon_sources(boons: Sequence[Boon]) -> list[Source]:
    """Qualities and bonuses, and the states that they give."""
    entries: list[Boon | State] = [*boons, *states(boons)]
    return [(entry.name, entry.effects) for entry in entries]


def sources(rules: Pack, eater: Character, boons: Sequence[Boon]) -> list[Source]:
    """All that bears on an eater, apart from Food Groups and Hunger."""
    own: list[Source] = [(name, trait.effects) for name, trait in traits(rules, eater)]
    return own + boon_sources(boons)


def _line(
    stat: str, source: str, value: Pool, times: int, why: str, per: str, blocked: str = ""
) -> Line:
    dice = len(value.sides) * times
    if dice > limits.POOL:
        why += f", held to {limits.POOL} dice"
    return Line(
        stat=stat,
        source=source,
        amount=value.flat * times,
        dice=list(islice(cycle(value.sides), min(dice, limits.POOL))),
        working=why,
        per=per,
        blocked=blocked,
    )


def _scaled(text: str, scale: Tiers) -> str:
    per = amount(text).per
    return f"{text} at {per} {getattr(scale, per)}" if per else text


def course_f(rules: Pack, eater: Character, course: Course) -> int:
    """F for this eater, whose race a Local Recipe may raise it for."""
    raised = [f for race, f in course.local_f.items() if rules.same_race(race, eater.race)]
    return max([course.f, *raised])


def course_lines(
    rules: Pack, eater: Character, course: Course, groups: Sequence[str], bearing: Sequence[Source]
) -> Iterator[Line]:
    """One Food Group's bonus in a Meal of `groups`: rounded, then multiplied, or blocked."""
    f, scale = course_f(rules, eater, course), tiers(rules, eater)
    round_first = course.round_before_tier
    factors = [
        (effect.times, name)
        for name, effects in bearing
        for effect in fx.of_kind(fx.Multiply, effects)
        if effect.covers(course.group)
    ]
    # Homebrew multipliers can compound without end, and each time over is another set of dice.
    factor = min(limits.SMALL, prod(times for times, _ in factors))
    blocks = [
        f"no {rules.groups[effect.group].name} in this Meal ({name})"
        for name, effects in bearing
        for effect in fx.of_kind(fx.NeedsGroup, effects)
        if effect.group not in groups
    ]
    for effect in fx.of_kind(fx.Modifier, course.effects):
        value = amount(effect.amount).value(scale, f, round_first=round_first)
        steps = [
            f"F {f}{' as local food' if f > course.f else ''}",
            _scaled(effect.amount, scale),
            *(f"x{times} {name}" for times, name in factors),
        ]
        per = amount(effect.amount).tier(f, round_first=round_first)
        yield _line(effect.stat, course.name, value, factor, ", ".join(steps), per, *blocks[:1])


def modifier_lines(rules: Pack, eater: Character, bearing: Sequence[Source]) -> Iterator[Line]:
    scale = tiers(rules, eater)
    for name, effects in bearing:
        for effect in effects:
            if type(effect) is fx.Modifier or (type(effect) is fx.Unfed and eater.unfed):
                size = amount(effect.amount)
                why = ["no Meal since the last encounter"] if type(effect) is fx.Unfed else []
                why += [_scaled(effect.amount, scale)] if size.per else []
                yield _line(effect.stat, name, size.value(scale), 1, ", ".join(why), size.tier())


def hunger_lines(rules: Pack, eater: Character) -> Iterator[Line]:
    scale = tiers(rules, eater)
    for effect in fx.of_kind(fx.Modifier, rules.hunger.effects) if eater.hunger else ():
        why = f"{count(eater.hunger, 'stack')} of {_scaled(effect.amount, scale)}"
        size = amount(effect.amount)
        yield _line(
            effect.stat, rules.hunger.name, size.value(scale), eater.hunger, why, size.tier()
        )


def share_lines(
    rules: Pack, eater: Character, bearing: Sequence[Source], flat: dict[str, int]
) -> Iterator[Line]:
    """Each fraction is taken of the sheet's total with its flat changes, never of another."""
    for name, effects in bearing:
        for effect in fx.of_kind(fx.FractionOfTotal, effects):
            base = sheet_totals(rules, eater)[effect.stat]
            if base is None:
                yield Line(stat=effect.stat, source=name, share=with_sign(effect.amount))
                continue
            whole = max(0, base + flat.get(effect.stat, 0))
            why = f"{effect.amount} of {whole}"
            yield Line(
                stat=effect.stat, source=name, amount=share_of(effect.amount, whole), working=why
            )


def lines(rules: Pack, eater: Character, benefits: Benefits | None) -> list[Line]:
    """Every line for a character who has these benefits in force."""
    bearing = sources(rules, eater, benefits.boons if benefits else ())
    courses = benefits.contents.courses if benefits else []
    groups = [course.group for course in courses]
    found = [line for c in courses for line in course_lines(rules, eater, c, groups, bearing)]
    found += [*modifier_lines(rules, eater, bearing), *hunger_lines(rules, eater)]
    return found + list(share_lines(rules, eater, bearing, breakdown.total(found)))
