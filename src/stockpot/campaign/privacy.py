"""Keeping what a hidden meal did to its eaters from other seats, whatever they go on to do."""

from contextlib import suppress

from stockpot.core import kitchen
from stockpot.core.command import Change, Outcome
from stockpot.core.errors import Refusal
from stockpot.core.fields import params
from stockpot.core.game import AnyGame
from stockpot.core.rows import Character

KEPT = "Only you and the game master see this until the meal is revealed."


def guard_secrets(command: Change, outcome: Outcome, before: AnyGame, after: AnyGame) -> Outcome:
    """Reveal the meals whose secret a step ends, and make it private if it is about an eater."""
    if not after.tastings:
        return outcome
    notes = list(outcome.notes)
    for meal in kitchen.settle_tastings(before, after):
        if not set(said := kitchen.revelation(meal)) <= set(notes):
            notes += [f"{meal.name} is revealed.", *said]
    named, implied = _subjects(command, before.fork(after.actor))
    if after.masks().keys().isdisjoint({*named, *implied, *after.party.touched}):
        return outcome.but(notes=notes)
    told = command.told_to_others(outcome, list(named.values()))
    return outcome.but(notes=notes if after.actor.is_gm else [*notes, KEPT], for_others=told)


def _subjects(command: Change, game: AnyGame) -> tuple[dict[int, str], list[int]]:
    """Whom a command names, and whom it could have picked by default.

    Whom it did pick would give a secret away: `act` passes over one whom the meal has laid out.
    """
    named: dict[int, str] = {}
    implied: list[int] = []
    for param in params(type(command)):
        if param.ask.names != Character.table:
            continue
        value = getattr(command, param.name)
        if not value and param.ask.own:
            implied = [c.id for c in game.everyone() if game.actor.plays(c.id)]
        for name in (value if param.many else [value]) if value else ():
            with suppress(Refusal):
                character = game.character(name)
                named[character.id] = character.name
    return named, implied
