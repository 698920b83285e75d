"""What follows from a character sheet, before any food."""

from math import prod

from stockpot.core import limits

from . import effects as fx
from .amounts import Tiers
from .pack import Pack, Trait
from .rows import Character, Form


def tiers(rules: Pack, character: Character) -> Tiers:
    base = character.power_level // rules.numbers.levels_per_tier + 1
    if character.minion:
        base = max(1, base - rules.numbers.minion_tiers_lower)
    boost = character.form.tier_boost if character.form else 0
    return Tiers(bT=base, T=base + boost, PL=character.power_level)


def sheet_totals(rules: Pack, character: Character) -> dict[str, int | None]:
    """The totals that food can change by a fraction. Max Life is never guessed."""
    numbers, form = rules.numbers, character.form or Form()
    usual_ki = numbers.first_ki + numbers.ki_per_level * (character.power_level - 1)
    if character.minion:
        usual_ki //= numbers.minion_ki_divisor
    return {
        "max_life": character.max_life,
        "max_ki": form.max_ki or character.max_ki or usual_ki,
        "surgency": character.surgency if form.surgency is None else form.surgency,
    }


def traits(rules: Pack, character: Character) -> list[tuple[str, Trait]]:
    """Race traits and talents, each with the name that a breakdown gives it."""
    race = rules.race(character.race)
    racial = [(race.name, rules.traits[slug]) for slug in race.traits]
    return racial + [(rules.talents[slug].name, rules.talents[slug]) for slug in character.talents]


def trait_effects(rules: Pack, character: Character, kind: type[fx.E]) -> list[fx.E]:
    return [e for _, trait in traits(rules, character) for e in fx.of_kind(kind, trait.effects)]


def hunger_gain(rules: Pack, character: Character) -> int:
    if character.unnatural:
        return 0
    times = prod(effect.times for effect in trait_effects(rules, character, fx.HungerGain))
    return rules.numbers.hunger_per_encounter * min(limits.SMALL, times)
