"""The resolver's second stage: from a meal and its eater to what the eater gets."""

from stockpot.core import limits
from stockpot.core.breakdown import net
from stockpot.core.errors import Refusal
from stockpot.core.phrases import Cmd, Fix

from .bonuses import cannot_roll, ignores_drawbacks
from .meal import convert
from .metabolism import act
from .pack import HEALTHY, SAVING, UNHEALTHY, Pack, Status
from .rows import Character, Contents, Course, Timed


def filling(contents: Contents, *, ruined: bool = False) -> int:
    """The Fullness that a meal adds."""
    return 0 if ruined and not contents.terms.ruined_meals_fill else max(0, contents.heartiness)


def would_stuff(eater: Character, fullness: int) -> bool:
    return fullness > 0 and eater.fullness + fullness > eater.max_fullness


def fill(eater: Character, fullness: int) -> Character:
    if not fullness:
        return eater
    fuller = eater.but(fullness=eater.fullness + fullness, empty_actions=0)
    over = fuller.excess - eater.excess
    return fuller.but(stuffed_for=eater.stuffed_for + over) if over else fuller


def _check_room(eater: Character, held: int, what: str) -> None:
    if held >= limits.LIST:
        raise Refusal(
            f"{eater.name} has {limits.LIST} {what} in force, which is the most.",
            Fix("Let some wear off."),
            Fix("Or end one with ", Cmd("correct"), "."),
        )


def give_status(eater: Character, slug: str, status: Status, actions: int) -> Character:
    """A status that is already there is renewed, and never shortened."""
    held = eater.statuses.get(slug)
    if actions <= (held.left if held else 0):
        return eater
    if not held:
        _check_room(eater, len(eater.statuses), "statuses")
    return eater.but(statuses=eater.statuses | {slug: Timed(status=status, left=actions)})


def _course(name: str, contents: Contents, amounts: dict[str, int]) -> Course:
    converted = {skill: convert(contents, amount) for skill, amount in amounts.items()}
    return Course(
        meal=name,
        amounts=amounts,
        advantages=net((skill, advantages) for skill, (advantages, _) in converted.items()),
        modifiers=net((skill, flat) for skill, (_, flat) in converted.items()),
        starter=contents.starter,
        left=contents.heartiness,
    )


def _continue_run(eater: Character, contents: Contents, spared: bool) -> Character:
    sign = (contents.healthiness > 0) - (contents.healthiness < 0)
    needed, status = contents.terms.meals_in_a_run, contents.terms.run_status
    if (run := sign * min(needed, max(0, eater.run * sign) + 1)) != eater.run:
        eater = eater.but(run=run)
    if status is None or abs(eater.run) < needed or (sign < 0 and spared):
        return eater
    gained, ended = (HEALTHY, UNHEALTHY) if sign > 0 else (UNHEALTHY, HEALTHY)
    eater = eater.but(statuses={k: timed for k, timed in eater.statuses.items() if k != ended})
    return give_status(eater, gained, status, contents.heartiness)


def saves(rules: Pack, eater: Character, contents: Contents, *, ruined: bool = False) -> list[int]:
    """The DC of each save that the eater makes first: a ruined meal's, then an ingredient's."""
    dcs = [contents.dc] * ruined + [contents.save_dc] * bool(contents.save_dc)
    return [] if dcs and ignores_drawbacks(rules, eater) else dcs


def hurt(eater: Character, wellness: int) -> Character:
    return eater.but(wellness=max(0, eater.wellness - wellness)) if wellness else eater


def foreseen(rules: Pack, eater: Character, name: str, contents: Contents) -> Character:
    """After a meal that is not ruined, supposing that they pass any save. That is an action."""
    if saves(rules, eater, contents) and not cannot_roll(rules, eater, SAVING):
        eater = act(rules, eater)
    return eat(rules, eater, name, contents)


def eat(
    rules: Pack, eater: Character, name: str, contents: Contents, *, ruined: bool = False
) -> Character:
    """Eating is not an action. Any save has been made already."""
    spared = ignores_drawbacks(rules, eater)
    eater = hurt(eater, 0 if spared else contents.wellness_cost)
    amounts = contents.amounts(ruined=ruined, spared=spared)
    if amounts and contents.heartiness > 0:
        _check_room(eater, len(eater.courses), "meals")
        eater = eater.but(courses=[*eater.courses, _course(name, contents, amounts)])
    for slug, status in contents.statuses.items():
        if not (spared if status.harmful else ruined):
            eater = give_status(eater, slug, status, contents.heartiness)
    eater = fill(eater, filling(contents, ruined=ruined))
    if ruined:
        return eater.but(run=min(0, eater.run))
    return _continue_run(eater, contents, spared)
