"""What follows from a character's row: their sheet, their meters, and the effects in force."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from stockpot.core import limits
from stockpot.core.breakdown import net
from stockpot.core.errors import Refusal
from stockpot.core.lookup import exact
from stockpot.core.pack import names_in

from . import step_limit
from .context import NOBODY, Context, blaming
from .format.attributes import filled
from .format.effects import Effect
from .format.entries import Stage, name_in
from .formulas import dice
from .rows import Character, LastingEffect, Sheet
from .state import State
from .working import worked


def knows(game: State, character: Character, recipe: str) -> bool:
    known = game.rules.recipes[recipe].known
    by_all = game.rules.cooking.recipes_known if known is None else known
    return by_all or recipe in character.recipes


def too_soon(game: State, character: Character, key: str) -> str | None:
    """Why they cannot yet repeat something that is `once_per` an event, if they cannot."""
    if (event := character.done.get(key)) is None:
        return None
    when = name_in(game.rules.events, event).lower()
    return f"{character.name} has done that already, and can again after the next {when}."


def bare_sheet(game: State, character: Character) -> Sheet:
    """Their attributes, items, statuses and meters. Modifiers are worked out from these."""
    rules = game.rules
    values = filled(rules.attributes.character, character.values) | character.items
    if statuses := [e for e in character.effects if e.kind == "status" and not e.starts]:
        values |= net((held.key, held.amount) for held in statuses)
    values |= character.meters | {"character.name": character.name}
    step_limit.spend(30 + len(values) + len(rules.statuses) + 2 * len(character.effects))
    bare = NOBODY.but(id=character.id, values=values)
    for key in (key for key in rules.meters if key not in character.meters):
        values[key] = Context(game, sheet=bare).whole(rules.meters[key].start)
    return bare


def full_sheet(
    game: State,
    character: Character,
    recipe: str | None = None,
    chosen: Mapping[str, Any] = {},
    *,
    modified: bool = True,
) -> Sheet:
    """With their choices, counters and, if `modified`, modifiers, which are most of the work."""
    sheet = bare_sheet(game, character)
    modifiers = totals(in_force(game, character, sheet)) if modified else {}
    if more := {f"modifiers.{key}": amount for key, amount in modifiers.items()} | dict(chosen):
        sheet = sheet.but(values=sheet.values | more)
    return for_recipe(game, sheet, character, recipe)


def for_recipe(game: State, sheet: Sheet, character: Character, recipe: str | None) -> Sheet:
    """With their counters for a recipe, and whether they know it."""
    if not recipe or recipe not in game.rules.recipes:
        return sheet
    own = character.counters.get(recipe, {}) | {"knows_recipe": knows(game, character, recipe)}
    return sheet.but(values=sheet.values | own)


def meter_bounds(context: Context, key: str) -> tuple[int, int]:
    meter = context.game.rules.meters[key]
    least, most = (
        context.whole(meter.least),
        context.whole(meter.most) if meter.most else limits.NUMBER,
    )
    return max(least, -limits.NUMBER), min(max(least, most), limits.NUMBER)


def stages(context: Context, key: str) -> list[Stage]:
    """The stages of a meter that apply, with the present one last."""
    meter = context.game.rules.meters[key]
    level = context(meter.stage) if meter.stage else context.sheet.values[key]
    reached = [stage for stage in meter.stages if stage.from_ <= level]
    return reached if meter.cumulative else reached[-1:]


def _amount(context: Context, formula: str) -> dict[str, Any]:
    """The fields of a `LastingEffect` that say how much."""
    value, working = worked(context, formula)
    if not isinstance(value, dice.Dice):
        return {"amount": math.floor(value), "dice": "", "worth": 0, "working": working}
    with blaming(formula):
        mean = float(dice.mean(value))
    return {"amount": 0, "dice": str(value), "worth": mean, "working": working}


def _stat(context: Context, sentence: str) -> str:
    """The key of the stat that this names, or nothing if it comes out blank."""
    stats, name = context.game.rules.stats, context.sentence(sentence).strip()
    if not name or name in stats:
        return name
    if not (key := exact(name, names_in(stats))):
        raise Refusal(f"'{sentence}' gives '{name}', which is not under [stats].")
    return key


def lasting_effect(context: Context, effect: Effect, source: str) -> LastingEffect:
    """A modifier, status or reminder worked out for the character at hand, with no end yet."""
    kind: Any = effect.kind
    if effect.reminder is not None:
        key = context.sentence(effect.reminder)
        return LastingEffect(kind=kind, key=key, source=source, worth=effect.weight, until=[])
    key = _stat(context, effect.key) if effect.modifier and not effect.stat else effect.key
    amount = _amount(context, effect.amount) if key else {}
    return LastingEffect(kind=kind, key=key, source=source, until=[], **amount)


def current(game: State, held: LastingEffect, bare: Sheet) -> LastingEffect:
    """With its amount worked out afresh, if that is read at each use."""
    if not (live := held.live):
        return held
    now = _amount(Context(game, live.facts, bare).at(live.portion), live.formula)
    return held if now.items() <= vars(held).items() else held.but(**now)


def in_force(game: State, character: Character, bare: Sheet) -> Iterator[LastingEffect]:
    """What they hold that has started, then what their statuses and stages give."""
    context, rules = Context(game, sheet=bare), game.rules
    yield from (current(game, held, bare) for held in character.effects if not held.starts)
    sources: list[Any] = [status for key, status in rules.statuses.items() if bare.values.get(key)]
    sources += [stage for key in rules.meters for stage in stages(context, key)]
    for source in sources:
        holding = (effect for effect in source.effects if context.holds(effect.when))
        yield from (lasting_effect(context, effect, source.name) for effect in holding)


def totals(effects: Iterable[LastingEffect]) -> dict[str, int]:
    return net((each.key, each.amount) for each in effects if each.kind == "modifier")


def with_all_started(character: Character) -> Character:
    """As if all that waits for an event had begun."""
    return character.but(effects=[e.but(starts=None) if e.starts else e for e in character.effects])
