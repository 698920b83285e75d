"""The formulas that an effect, a check or an activity could work out, and the inputs they need."""

from collections.abc import Iterable, Iterator
from typing import Any

from .context import Context
from .format.effects import Effect
from .format.entries import Check, EntryWithEffects
from .format.fields import BRACES, formulas_on
from .state import State
from .vocabulary import SUBJECTS


def with_nested(
    game: State, effects: Iterable[Effect], seen: set[str] | None = None
) -> Iterator[Effect]:
    """These effects, and all that their saves, spends and rolls can lead to."""
    seen = set() if seen is None else seen
    for effect in effects:
        yield effect
        if effect.passed or effect.failed:
            yield from with_nested(game, [*effect.passed, *effect.failed], seen)
        if effect.roll and effect.roll in game.rules.rolls and effect.roll not in seen:
            seen.add(effect.roll)
            rows = game.rules.rolls[effect.roll].results
            yield from with_nested(game, (each for row in rows for each in row.effects), seen)


def check_formulas(check: Check) -> list[str | None]:
    margins, extras = (o.margin for o in check.outcomes), (n.add for n in check.naturals)
    return [check.dice, check.bonus, check.target, *margins, *extras]


def own_formulas(game: State, e: Effect) -> list[str | None]:
    """One effect's, but for how long it lasts and for the effects that it leads to."""
    found = [e.when, e.each, e.amount, e.to, e.target, e.learn, *e.with_.values()]
    found += BRACES.findall(e.modifier or e.reminder or e.say or e.pantry or "")
    if e.save and e.save in game.rules.checks:
        found += check_formulas(game.rules.check_named(e.save))
    if e.roll and e.roll in game.rules.rolls:
        found.append(game.rules.rolls[e.roll].dice)
    return found


def formulas_in(game: State, effects: Iterable[Effect]) -> Iterator[str]:
    for effect in with_nested(game, effects):
        yield from filter(None, (*own_formulas(game, effect), *effect.lengths))


def _every_formula(game: State, entry: Any) -> Iterator[str | None]:
    """Those in its own fields, its requirements or slots, its check and its effects."""
    for part in (entry, *getattr(entry, "requires", ()), *getattr(entry, "needs", ())):
        yield from (text for _, text, _ in formulas_on(part))
    if check := getattr(entry, "check", None):
        yield from check_formulas(game.rules.check_named(check))
    yield from formulas_in(game, getattr(entry, "effects", ()))


def _inputs(game: State, entries: Iterable[Any]) -> list[str]:
    keys = set()
    for scope, key in Context(game).reads(f for e in entries for f in _every_formula(game, e)):
        if scope == "input":
            keys.add(key.partition(".")[0])
        elif scope in (*SUBJECTS, "counter"):
            keys.add("recipe" if scope == "counter" else scope)
    return sorted(keys)


def inputs_of(game: State, entry: EntryWithEffects) -> list[str]:
    """The inputs, and any recipe, creature or place, that an activity, item or event asks for."""
    return _inputs(game, [entry])


def cooking_inputs(game: State) -> list[str]:
    """The inputs, and any creature or place, that cooking could ask for."""
    sections = (game.rules.among(t) for t in ("choices", "recipes", "groups", "ingredients"))
    entries = [game.rules.cooking, *(entry for section in sections for entry in section.values())]
    return [key for key in _inputs(game, entries) if key != "recipe"]
