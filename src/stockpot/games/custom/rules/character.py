"""Where a character stands: their sheet, their meters, and all that is in force on them."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from stockpot.core import limits
from stockpot.core.breakdown import net
from stockpot.core.errors import Refusal
from stockpot.core.names import exact
from stockpot.core.pack import names_in

from . import step_limit
from .context import NOBODY, Context, blaming
from .format.attributes import filled
from .format.effects import Effect
from .format.entries import Stage
from .formulas import dice
from .rows import Character, LastingEffect, Sheet
from .state import State

_LASTING = LastingEffect.model_construct(kind="modifier", key="", source="")


def knows(game: State, character: Character, recipe: str) -> bool:
    known = game.rules.recipes[recipe].known
    by_all = game.rules.cooking.recipes_known if known is None else known
    return by_all or recipe in character.recipes


def bare_sheet(game: State, character: Character) -> Sheet:
    """Without modifiers, which are worked out from this."""
    rules = game.rules
    values = filled(rules.attributes.character, character.values) | character.items
    statuses = (held for held in character.effects if held.kind == "status" and not held.starts)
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
    """Modifiers are most of the work, and are left out unless `modified`."""
    bare = bare_sheet(game, character)
    modifiers = totals(list(in_force(game, character, bare))) if modified else {}
    values = bare.values | {f"modifiers.{key}": amount for key, amount in modifiers.items()}
    return for_recipe(game, bare.but(values={**values, **chosen}), character, recipe)


def for_recipe(game: State, sheet: Sheet, character: Character, recipe: str | None) -> Sheet:
    if not recipe or recipe not in game.rules.recipes:
        return sheet
    own = character.counters.get(recipe, {}) | {"knows_recipe": knows(game, character, recipe)}
    return sheet.but(values=sheet.values | own)


def meter_bounds(context: Context, key: str) -> tuple[int, int]:
    meter = context.game.rules.meters[key]
    least, most = context.whole(meter.least), context.whole(meter.most or str(limits.NUMBER))
    return max(least, -limits.NUMBER), min(max(least, most), limits.NUMBER)


def stages(context: Context, key: str) -> list[Stage]:
    """Those that apply, the present one last."""
    meter = context.game.rules.meters[key]
    level = context(meter.stage) if meter.stage else context.sheet.values[key]
    reached = [stage for stage in meter.stages if stage.from_ <= level]
    return reached if meter.cumulative else reached[-1:]


def measured(context: Context, formula: str) -> dict[str, Any]:
    """The fields of a `Lasting` that say how much."""
    value, working = context.worked(formula)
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
    kind: Any = effect.kind
    if effect.reminder is not None:
        key = context.sentence(effect.reminder)
        return _LASTING.but(kind=kind, key=key, source=source, worth=effect.weight)
    key = _stat(context, effect.key) if effect.modifier and not effect.stat else effect.key
    amount = measured(context, effect.amount) if key else {}
    return _LASTING.but(kind=kind, key=key, source=source, **amount)


def current(game: State, held: LastingEffect, bare: Sheet) -> LastingEffect:
    if not (live := held.live):
        return held
    now = measured(Context(game, live.facts, bare).at(live.portion), live.formula)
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


def totals(effects: list[LastingEffect]) -> dict[str, int]:
    return net((each.key, each.amount) for each in effects if each.kind == "modifier")


def with_all_started(character: Character) -> Character:
    """As if all that waits for an event had begun."""
    return character.but(effects=[e.but(starts=None) if e.starts else e for e in character.effects])
