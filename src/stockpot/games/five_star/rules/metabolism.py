"""What an action costs: Fullness drains, timers tick, and Size follows."""

from stockpot.core.dice import Roll, Roller, pool
from stockpot.core.errors import Refusal
from stockpot.core.words import count

from . import bonuses
from . import effects as fx
from .pack import Pack
from .rows import Character


def resize(rules: Pack, character: Character, change: int) -> Character:
    if not rules.house_rules.size_track:
        return character
    return character.but(size=min(rules.numbers.max_size, max(1, character.size + change)))


def act(rules: Pack, character: Character) -> Character:
    return _drain(rules, character.ticked(1))


def _drain(rules: Pack, character: Character) -> Character:
    numbers = rules.numbers
    if character.stuffed_for > 1:
        return character.but(stuffed_for=character.stuffed_for - 1)
    if character.stuffed_for == 1:
        roomier = character.max_fullness + numbers.stuffed_max_fullness
        grown = resize(rules, character, character.excess)
        return grown.but(stuffed_for=0, fullness=0, max_fullness=roomier)
    if character.fullness:
        return character.but(fullness=max(0, character.fullness - numbers.fullness_per_action))
    if character.empty_actions >= numbers.starving_after:
        return resize(rules, character, -numbers.starving_size_loss)
    return character.but(empty_actions=character.empty_actions + 1)


def check_can_roll(rules: Pack, character: Character, skill: str | None = None) -> Character:
    if reason := bonuses.cannot_roll(rules, character, skill):
        raise Refusal(reason)
    return character


def roll(
    rules: Pack, character: Character, skill: str, dice: Roller, total: int | None = None
) -> tuple[Character, Roll]:
    """A roll uses the bonuses in force, and only then counts as an action."""
    purpose = f"{character.name}'s {rules.skill_name(skill)} roll"
    rolled = dice.roll(bonuses.roll_pool(rules, character, skill), purpose, total)
    return act(rules, character), rolled


def exercise(rules: Pack, character: Character, skill: str | None, dice: Roller) -> int:
    """The Size that passing this roll takes off or, with no skill, winning a fight unhurt."""
    stage = rules.stage(character.size)
    counts = any(
        skill is None or skill in rules.expand(effect.skills)
        for _, effect, _ in bonuses.effects(rules, character, fx.Exercise)
    )
    if not stage or not counts:
        return 0
    return max(0, dice.roll(pool(stage.exercise), f"the Size that {character.name} loses").total)


def changes(rules: Pack, before: Character, after: Character) -> list[str]:
    """What a player should notice of the difference."""
    was, now = bonuses.statuses(rules, before), bonuses.statuses(rules, after)
    name = after.name
    notes = [f"{name} is no longer {s.name}." for slug, (s, _) in was.items() if slug not in now]
    for slug, (status, left) in now.items():
        if slug not in was or (left or 0) > (was[slug][1] or 0):
            lasting = f" for {count(left, 'action')}" if left else ""
            notes.append(f"{name} is {status.name}{lasting}.")
    running = {course.meal for course in after.courses}
    worn_off = dict.fromkeys(c.meal for c in before.courses if c.meal not in running)
    notes += [f"{meal} wears off for {name}." for meal in worn_off]
    if after.size != before.size and (stage := rules.stage(after.size)):
        notes.append(f"{name}'s Size goes from {before.size} to {after.size} ({stage.name}).")
    if after.max_fullness != before.max_fullness:
        notes.append(f"{name}'s Fullness is now {after.fullness} of {after.max_fullness}.")
    if after.wellness == 0 < before.wellness:
        notes.append(f"{name} is Incapacitated.")
    return notes
