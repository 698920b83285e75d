"""What time and events do to the party and the pantry."""

from collections.abc import Mapping, Sequence
from typing import Any

from stockpot.core import clock
from stockpot.core.errors import Refusal
from stockpot.core.times import minutes_into_day
from stockpot.core.words import DAY, listing

from .context import NOTHING, Context
from .dice_policy import DicePolicy
from .pantry import perishables
from .rows import Character, LastingEffect, sourced
from .runner import EffectRunner
from .state import State
from .views import EffectView


def _store(game: State, character: Character, after: Sequence[LastingEffect | None]) -> list[str]:
    """Store what has become of each of their effects, and say which have ended: those now None."""
    if list(after) != character.effects:
        game.put(character.but(effects=list(filter(None, after))))
    pairs = zip(character.effects, after, strict=True)
    ended = [EffectView.of(game, old).text for old, new in pairs if not new]
    return [f"{character.name} loses {listing(ended)}."] if ended else []


def pass_time(game: State, minutes: int) -> list[str]:
    """Run down timed effects, and throw out what has spoiled."""
    notes, now = [], game.scene.clock
    for character in game.party:
        notes += _store(game, character, [held.aged(minutes) for held in character.effects])
    for stock, life in perishables(game):
        good = [lot for lot in stock.lots if lot.is_fresh(now, life - 1)]
        if good != stock.lots:
            spoiled = stock.uses - game.put(stock.but(lots=good)).uses
            notes.append(f"{spoiled}x {stock.name} has spoiled, and is thrown out.")
    return notes


def _after_event(held: LastingEffect, event: str) -> LastingEffect | None:
    if held.starts:
        return held.but(starts=None) if held.starts == event else held
    if event not in held.until:
        return held
    return held.but(times=held.times - 1) if held.times > 1 else None


def use_up(game: State, character: Character, used: LastingEffect) -> list[str]:
    """Spend one use of something that they hold."""
    left = used.but(uses=used.uses - 1) if used.uses and used.uses > 1 else None
    return _store(game, character, [left if held is used else held for held in character.effects])


def check_scene(game: State, key: str, *, to_all: bool) -> None:
    """Refuse to start or end an encounter twice. Characters who are named may join one."""
    encounter, is_running = game.rules.events[key].encounter, bool(game.scene.round)
    if encounter == "end" and not is_running:
        raise Refusal("No encounter is running.")
    if encounter == "start" and is_running and to_all:
        raise Refusal("An encounter is already running.")


def _move_scene(game: State, key: str) -> list[str]:
    """Start or end any encounter, and move the clock by the event's `takes`, `apart` and `at`."""
    event, now = game.rules.events[key], game.scene.clock
    if event.encounter:
        game.put(game.scene.but(round=int(event.encounter == "start")))
    minutes = max(0, Context(game).whole(event.takes))
    if event.apart:
        due = min(now, game.camp.events.get(key, 0)) + Context(game).whole(event.apart)
        if key in game.camp.events or not event.at:
            minutes = max(minutes, due - now)
    if event.at:
        minutes += (minutes_into_day(event.at) - now - minutes) % DAY
        minutes = minutes or DAY
    if event.apart:
        game.put(game.camp.but(events=game.camp.events | {key: now + minutes}))
    return clock.move(game, minutes)


def happen(
    game: State,
    key: str,
    who: Sequence[Character],
    policy: DicePolicy,
    inputs: Mapping[str, Any] = {},
    *,
    to_all: bool = True,
) -> tuple[list[str], bool]:
    """Play an event. Returns notes, and whether anyone had too little of something to spend.

    The clock moves only if it comes `to_all`.
    """
    event, was_short = game.rules.events[key], False
    joins = event.encounter == "start" and not game.scene.round
    notes = _move_scene(game, key) if to_all or joins else []
    facts, effects = NOTHING.but(values=dict(inputs)), sourced(event)
    for id in (character.id for character in who):
        character = game.party[id]
        notes += _store(game, character, [_after_event(held, key) for held in character.effects])
        done = {what: renewal for what, renewal in character.done.items() if renewal != key}
        runner = EffectRunner(Context(game, facts), game.party[id].but(done=done), policy)
        runner.run(effects)
        game.put(runner.character)
        notes += runner.notes
        was_short |= runner.was_short
    return notes, was_short
