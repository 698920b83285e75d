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

_LIVE = LiveAmount.model_construct(formula="", facts=None)


class StackingError(Refusal):
    """Something that a character has, where nobody has said whether the new replaces it."""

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
    """For the character at hand. None if it comes to nothing, or lasts no time."""
    then = (s for s in context.facts.eaters if s.id == context.sheet.id)
    reader = context.of(next(then, context.sheet)) if timing.read == "cooking" else context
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
    """With only the facts that it reads, since a character carries them about."""
    node, facts, own = context.tree(formula), context.facts, context.sheet.values
    values = {key: facts.values[key] for _, key in sorted(node.reads) if key in facts.values}
    # What is the eater's but not on their bare sheet is read now.
    if node.scopes & {"choice", "counter", "modifier"}:
        values |= {k: own[k] for k in node.keys("choice", "counter", "modifier") if k in own}
    needed = facts.but(
        pot=facts.pot if node.scopes & {"pot", "ingredient"} else [],
        cook=facts.cook if "cook" in node.scopes else None,
        eaters=facts.eaters if "eaters" in node.scopes else [],
        values=values,
        **context.pins([formula]),
    )
    portion = context.portion if "ingredient" in node.scopes else None
    return _LIVE.but(formula=formula, facts=needed, portion=portion)


def height(held: LastingEffect) -> tuple[float, float]:
    """The furthest from 0 is the highest, and of two as far the bonus."""
    return abs(held.amount + held.worth), held.amount + held.worth


def stacked(
    game: State, character: Character, new: LastingEffect, rule: str, keep: bool | None
) -> Character:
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
