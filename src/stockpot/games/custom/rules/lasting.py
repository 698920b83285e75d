"""Effects that last: what a character comes to hold, and how it stacks with what they have."""

import math
from typing import Any

from stockpot.core.errors import Refusal
from stockpot.core.phrases import Fix, Opt

from . import limits
from .character import lasting_effect
from .context import Context, blaming
from .dice_policy import DicePolicy
from .format.effects import Effect, Timing
from .rows import Character, LastingEffect, LiveAmount
from .state import State
from .views import EffectView


class StackingError(Refusal):
    """A character must say whether a new effect replaces one that they have."""

    def __init__(self, character: Character, has: str) -> None:
        self.cause = f"{character.name} still has {has}."
        fix = Fix("Say whether to ", Opt("keep"), " that or ", Opt("replace"), " it.")
        super().__init__(self.cause, fix)


def timed_effect(
    context: Context,
    effect: Effect,
    source: str,
    timing: Timing,
    policy: DicePolicy,
    *,
    of_meal: bool,
) -> LastingEffect | None:
    """The effect as the character at hand will hold it. None if it is nothing, or lasts no time."""
    reader = context
    if timing.read == "cooking":
        reader = context.of(context.facts.eater(context.sheet.id) or context.sheet)
    held = lasting_effect(reader, effect, source)
    terms: dict[str, Any] = {"starts": timing.starts, "until": timing.until}
    is_open = timing.read == "use" and effect.modifier and held.key
    if is_open and "character" in context.tree(effect.amount).scopes:
        terms["live"] = _live(context, effect.amount)
    elif not (held.amount or held.dice or effect.reminder):
        return None
    counted = ("minutes_left", "times", "uses")
    for field, formula in zip(counted, timing.lengths, strict=True):
        if formula is not None:
            with blaming(formula):
                terms[field] = math.floor(policy.about(context(formula), "how long it lasts"))
    if any(terms.get(field, 1) <= 0 for field in counted):
        return None
    return held.but(of_meal=of_meal and not timing.stays, **terms)


def _live(context: Context, formula: str) -> LiveAmount:
    """An amount to read at each use. It keeps only the facts that it needs, to keep rows small."""
    node, facts, own = context.tree(formula), context.facts, context.sheet.values
    values = {key: facts.values[key] for _, key in sorted(node.reads) if key in facts.values}
    # These are not on the bare sheet that it will be read with, so they are read now.
    values |= {k: own[k] for k in node.keys("choice", "counter", "modifier") if k in own}
    needed = facts.but(
        pot=facts.pot if node.scopes & {"pot", "ingredient"} else [],
        cook=facts.cook if "cook" in node.scopes else None,
        eaters=facts.eaters if "eaters" in node.scopes else [],
        values=values,
        **context.definitions([formula]),
    )
    portion = context.portion if "ingredient" in node.scopes else None
    return LiveAmount.model_construct(formula=formula, facts=needed, portion=portion)


def height(held: LastingEffect) -> tuple[float, float]:
    """The sort key of `highest` stacking: distance from 0, and then a bonus over a penalty."""
    return abs(held.amount + held.worth), held.amount + held.worth


def stacked(
    game: State, character: Character, new: LastingEffect, rule: str, keep: bool | None
) -> Character:
    """The character with a new effect, by a stacking rule. `keep` is their answer to `ask`."""
    held = character.effects
    alike = [each for each in held if (each.kind, each.key) == (new.kind, new.key)]
    if alike and rule == "ask":
        if keep is None:
            raise StackingError(character, EffectView.of(game, alike[0]).text)
        rule = "keep" if keep else "replace"
    if alike and rule == "highest":
        rule = "keep" if max(map(height, alike)) > height(new) else "replace"
    if alike and rule == "keep":
        return character
    if rule == "extend" and new.minutes_left:
        new = new.but(minutes_left=new.minutes_left + sum(e.minutes_left or 0 for e in alike))
    if rule in ("replace", "extend"):
        held = [each for each in held if (each.kind, each.key) != (new.kind, new.key)]
    if len(held) >= limits.LASTING:
        raise Refusal(f"{character.name} has {limits.LASTING} effects, which is the most.")
    return character.but(effects=[*held, new])
