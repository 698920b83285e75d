"""Current Life and Ki. Unless the campaign tracks them, everything here leaves them alone."""

from stockpot.core import breakdown
from stockpot.core.errors import Refusal
from stockpot.core.phrases import Fix, house_rule_on
from stockpot.core.values import Value

from .lines import lines
from .pack import Pack
from .rows import Character
from .totals import current, on_sheet

POOLS = ("life", "ki")


class Recovery(Value):
    """Amounts regained, before any cap."""

    name: str
    life: int = 0
    ki: int = 0


def maxima(rules: Pack, character: Character) -> dict[str, int | None]:
    modifiers = breakdown.total(lines(rules, character, character.in_force))
    return {pool: on_sheet(rules, character, modifiers, f"max_{pool}") for pool in POOLS}


def regain(rules: Pack, character: Character, life: int = 0, ki: int = 0) -> Character:
    """Add to each pool, or take from it, staying between 0 and its maximum."""
    if not rules.house_rules.track_pools:
        return character
    values = {}
    for (pool, most), change in zip(maxima(rules, character).items(), (life, ki), strict=True):
        if (value := current(rules, getattr(character, pool), most)) is not None:
            values[pool] = current(rules, max(0, value + change), most)
    return character.but(**values)


def refill(rules: Pack, character: Character) -> Character:
    if not rules.house_rules.track_pools:
        return character
    known = {pool: most for pool, most in maxima(rules, character).items() if most is not None}
    return character.but(**known)


def carry(rules: Pack, before: Character, after: Character, *, rises: bool = True) -> Character:
    """Take the pools through a change of maxima: up by a net rise, only capped by a fall."""
    if not rules.house_rules.track_pools:
        return after
    old, new = maxima(rules, before), maxima(rules, after)
    values = {}
    for pool in POOLS:
        was, now = old[pool], new[pool]
        value = current(rules, getattr(before, pool), was)
        if rises and value is not None and was is not None and now is not None:
            value += max(0, now - was)
        values[pool] = current(rules, value, now)
    return after.but(**values)


def report(rules: Pack, character: Character) -> list[str]:
    """Where the pools stand, or a prompt to update the sheet that holds them."""
    if not rules.house_rules.track_pools:
        return ["Apply this on the character sheet."]
    held = [
        f"{pool.title()} {value}" + (f"/{most}" if most is not None else "")
        for pool, most in maxima(rules, character).items()
        if (value := current(rules, getattr(character, pool), most)) is not None
    ]
    return [f"{character.name} now has {' and '.join(held)}."]


def check_tracked(rules: Pack) -> None:
    if not rules.house_rules.track_pools:
        raise Refusal(
            "This campaign does not hold Life and Ki.",
            Fix("Turn that on with ", house_rule_on("track-pools"), "."),
        )
