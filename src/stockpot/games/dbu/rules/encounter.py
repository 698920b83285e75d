"""One character's way through an encounter: entering, each round, and leaving."""

from stockpot.core.dice import Roller

from . import pools
from .character import hunger_gain
from .game import Game
from .lines import lines
from .pack import Pack
from .pools import Recovery
from .rows import Character, Fight
from .totals import Standing, added, counters, standing

LOOKS_AHEAD = "This looks past the running encounter, and counts the Hunger it leaves."


def enter(rules: Pack, character: Character) -> Character:
    inside = character.but(waiting=None, fight=Fight(benefits=character.waiting))
    return pools.carry(rules, character, inside)


def begin_round(
    rules: Pack, character: Character, dice: Roller | None
) -> tuple[Character, Recovery]:
    """Recover, and get back what comes once a round. With no dice, only flat amounts count."""
    fight = character.fight or Fight()
    found = lines(rules, character, fight.benefits)
    life, ki = (
        max(0, dice.roll(each, f"{character.name}'s recovery").total if dice else each.flat)
        for each in (added(found, "life_per_round"), added(found, "ki_per_round"))
    )
    renewed = {c.slug for c in counters(rules, character, fight.benefits) if c.each_round}
    spent = {slug: n for slug, n in fight.spent.items() if slug not in renewed}
    character = character.but(fight=fight.but(spent=spent, snacked_this_round=False))
    return pools.regain(rules, character, life, ki), Recovery(name=character.name, life=life, ki=ki)


def leave(rules: Pack, character: Character) -> Character:
    hunger = character.hunger + hunger_gain(rules, character)
    outside = character.but(fight=None, form=None, unfed=True, hunger=hunger)
    return pools.carry(rules, character, outside, rises=False)


def look_past(game: Game) -> bool:
    """In a throwaway game, end any running encounter, and say whether there was one."""
    running = bool(game.scene.round)
    for character in game.party:
        if character.fighting:
            game.put(leave(game.rules, character))
    game.put(game.scene.but(round=0))
    return running


def upcoming(rules: Pack, character: Character) -> Standing:
    """A character at the start of their next encounter, unless they are away."""
    if not character.away:
        character = enter(rules, character)
        # A first round changes nothing but Life and Ki.
        if rules.house_rules.track_pools:
            character, _ = begin_round(rules, character, dice=None)
    return standing(rules, character)
