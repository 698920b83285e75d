"""What is in force on a character's rolls: meals, statuses and Size, line by line."""

from collections.abc import Iterator
from typing import TypeVar

from stockpot.core import breakdown, limits
from stockpot.core.dice import Pool, pool

from . import effects as fx
from .pack import HUNGRY, STARVING, STUFFED, Pack, Stage, Status
from .rows import Character
from .settings import DIE

E = TypeVar("E")


class Line(breakdown.Line):
    advantages: int = 0
    left: int | None = None
    """Actions until it ends, if it is timed."""
    starter: bool = False


def statuses(rules: Pack, character: Character) -> dict[str, tuple[Status, int | None]]:
    """Each status with its actions left, or None when it is untimed."""
    held: dict[str, tuple[Status, int | None]] = {
        slug: (timed.status, timed.left) for slug, timed in character.statuses.items()
    }
    if character.stuffed_for:
        held[STUFFED] = rules.statuses[STUFFED], character.stuffed_for
    if character.empty_actions >= rules.numbers.starving_after:
        held[STARVING] = rules.statuses[STARVING], None
    elif character.empty_actions >= rules.numbers.hungry_after:
        held[HUNGRY] = rules.statuses[HUNGRY], None
    return held


def effects(
    rules: Pack, character: Character, kind: type[E]
) -> Iterator[tuple[str, E, int | None]]:
    """The effects of this kind that bear on a character: source, effect and actions left."""
    sources: list[tuple[Status | Stage, int | None]] = [*statuses(rules, character).values()]
    if stage := rules.stage(character.size):
        sources.append((stage, None))
    for source, left in sources:
        yield from ((source.name, e, left) for e in source.effects if isinstance(e, kind))


def ignores_drawbacks(rules: Pack, character: Character) -> bool:
    return any(effects(rules, character, fx.IgnoreDrawbacks))


def lines(rules: Pack, character: Character) -> list[Line]:
    marking = not rules.house_rules.starter_values_confirmed
    found = [
        Line(
            stat=skill,
            source=course.meal,
            amount=course.modifiers.get(skill, 0),
            advantages=course.advantages.get(skill, 0),
            working=f"from {amount:+}" if skill in course.advantages else "",
            left=course.left,
            starter=marking and skill in course.starter,
        )
        for course in character.courses
        for skill, amount in course.amounts.items()
    ]
    return found + [
        Line(
            stat=skill,
            source=source,
            amount=effect.amount,
            advantages=effect.advantages,
            working=fx.WHEN[effect.when],
            left=left,
        )
        for source, effect, left in effects(rules, character, fx.Modifier)
        if effect.holds(character.fullness, character.max_fullness)
        for skill in rules.expand(effect.skills)
    ]


def sheet_pool(rules: Pack, character: Character, skill: str) -> Pool:
    return pool(character.skills.get(skill, rules.numbers.starter_skill))


def with_lines(sheet: Pool, found: list[Line], advantages: int = 0, modifier: int = 0) -> Pool:
    """A pool never drops under one die."""
    dice = len(sheet.sides) + advantages + sum(line.advantages for line in found)
    dice = min(limits.POOL, max(1, dice))
    return Pool((DIE,) * dice, sheet.flat + modifier + sum(line.amount for line in found))


def roll_pool(
    rules: Pack, character: Character, skill: str, advantages: int = 0, modifier: int = 0
) -> Pool:
    found = [line for line in lines(rules, character) if line.stat == skill]
    return with_lines(sheet_pool(rules, character, skill), found, advantages, modifier)


def forbidden(rules: Pack, character: Character) -> dict[str | None, str]:
    """Why a character cannot roll each skill that they cannot. Under None, why not at all."""
    name = character.name
    if character.wellness == 0:
        reason = f"{name} is Incapacitated and cannot roll until their Wellness is raised."
        return dict.fromkeys([None, *rules.skills], reason)
    reasons: dict[str | None, str] = {}
    for source, effect, _ in effects(rules, character, fx.Forbid):
        for skill in rules.expand(effect.skills):
            reasons.setdefault(
                skill, f"{name} is {source} and cannot roll {rules.skill_name(skill)}."
            )
    return reasons


def cannot_roll(rules: Pack, character: Character, skill: str | None = None) -> str | None:
    return forbidden(rules, character).get(skill)
