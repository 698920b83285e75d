"""Which formulas an effect, a check or a deed could come to work out, and what they ask for."""

from collections.abc import Iterable, Iterator
from typing import Any

from .context import Context
from .format.effects import Effect
from .format.entries import Check, EntryWithEffects, Procedure
from .state import State
from .vocabulary import BRACES, SUBJECTS

Formulas = Iterator[str | None]


def with_nested(
    game: State, effects: Iterable[Effect], seen: set[str] | None = None
) -> Iterator[Effect]:
    """These, and all that they can lead to."""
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


def formulas_in(game: State, effects: Iterable[Effect]) -> Formulas:
    for effect in with_nested(game, effects):
        yield from filter(None, (*own_formulas(game, effect), *effect.lengths))


def _procedure_formulas(game: State, procedure: Procedure) -> Formulas:
    yield from (procedure.takes, *procedure.lengths, *procedure.cost.values())
    for rule in procedure.requires:
        yield from (rule.that, *BRACES.findall(rule.otherwise))
    if procedure.check:
        yield from check_formulas(game.rules.check_named(procedure.check))


def _cooking_formulas(game: State) -> Formulas:
    rules, cooking = game.rules, game.rules.cooking
    yield from _procedure_formulas(game, cooking)
    yield from (cooking.least_portions, cooking.most_portions)
    yield from (cooking.least_kinds, cooking.most_kinds, *cooking.serving_cost.values())
    yield from (cooking.accepts, cooking.kind, cooking.strongest, cooking.servings, cooking.recipe)
    yield from (cooking.keeps, cooking.counts_when, cooking.ask_when)
    yield from BRACES.findall(cooking.dish or "")
    for choice in rules.choices.values():
        yield from (choice.allowed, choice.default)
    for recipe in rules.recipes.values():
        yield from (recipe.when, recipe.takes, recipe.keeps, *(slot.where for slot in recipe.needs))
        yield from (*recipe.cost.values(), *recipe.serving_cost.values())
        yield from BRACES.findall(recipe.dish or "")
        yield from check_formulas(rules.check_named(recipe.check)) if recipe.check else ()
    sources: list[Any] = [cooking, *rules.groups.values(), *rules.ingredients.values()]
    sources += rules.recipes.values()
    yield from formulas_in(game, (effect for source in sources for effect in source.effects))


def _wanted(game: State, formulas: Iterable[str | None]) -> list[str]:
    scopes = {"counter": "recipe"} | {word: word for word in SUBJECTS}
    reads = Context(game).reads(formulas)
    keys = {
        k.partition(".")[0] if scope == "input" else scopes.get(scope, "") for scope, k in reads
    }
    return sorted(keys - {""})


def inputs_of(game: State, entry: EntryWithEffects) -> list[str]:
    """The inputs, and any recipe, creature or place, that an activity, item or event asks for."""
    own = _procedure_formulas(game, entry) if isinstance(entry, Procedure) else ()
    return _wanted(game, [*own, *formulas_in(game, entry.effects)])


def cooking_inputs(game: State) -> list[str]:
    """The inputs, and any creature or place, that cooking could ask for."""
    return [key for key in _wanted(game, _cooking_formulas(game)) if key != "recipe"]
