"""Applying effects to a character."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from typing import Any, Self

from stockpot.core import limits as core_limits
from stockpot.core.errors import Refusal
from stockpot.core.pack import pick

from . import limits
from .character import full_sheet, knows, meter_bounds
from .checks import PendingCheck
from .context import Context, blaming, in_turn, portion_values
from .dependencies import formulas_in, own_formulas
from .dice_policy import DicePolicy, looks_closely
from .format.effects import LASTING, Effect, Timing
from .format.entries import name_in
from .format.fields import stored
from .formulas.dice import Number
from .formulas.functions import same, shown
from .formulas.tables import span, value_of
from .formulas.tree import NUMBER
from .lasting import stacked, timed_effect
from .pantry import add_stock, take_stock
from .rows import Character, Sheet, SourcedEffect
from .working import explain

NO_END = Timing.model_construct()
_Next = tuple[Context, Sequence[Effect]]
"""The effects that follow from one, and their context."""


def comes_on(effect: Effect, values: Mapping[str, Any]) -> bool:
    """Whether the outcome of the roll in these values gives the effect."""
    if not effect.on:
        return bool(values.get("success", True))
    return any(same(name, "any") or same(name, values.get("outcome", "")) for name in effect.on)


class EffectRunner:
    """Applies effects in order to one character. Each sees what those before it did.

    The pantry changes at once. The character is for the caller to store.
    """

    counts = True
    """Whether the meal does anything for them."""
    rule = "add"
    """The stacking rule for an earlier meal's effects."""
    keep: bool | None = None
    """Their answer, should an effect ask whether to keep what they have."""
    timing = NO_END
    """For effects that give none."""
    _chosen: Mapping[str, Any] = {}
    _of_meal = False

    def __init__(self, context: Context, character: Character, policy: DicePolicy) -> None:
        self.context, self.game = context, context.game
        self.character, self.policy = character, policy
        self.notes: list[str] = []
        self.said: list[str] = []
        """The notes that came from `say` effects."""
        self.words = 0.0
        """What those are worth to the planner."""
        self.was_short = False
        """Whether there was too little of something to spend."""
        self._done = 0
        self._sheets: dict[tuple[str | None, bool], Sheet] = {}

    def again(self, context: Context, character: Character, policy: DicePolicy) -> Self:
        """A runner that has applied nothing yet, with the same choices and stacking."""
        twin = copy(self)
        EffectRunner.__init__(twin, context, character, policy)
        return twin

    def ending(self) -> Character:
        """The character, were this to end here."""
        return self.character

    def run(self, effects: Iterable[SourcedEffect], timing: Timing | None = None) -> None:
        for each in effects:
            if comes_on(each.effect, self.context.facts.values):
                context = self.context.given(each.recipe).at(each.portion)
                self._apply(context, each.effect, each.source, timing or self.timing, 0)

    def _now(self, context: Context, *, modified: bool = True) -> Context:
        """With the character's present sheet at hand."""
        if (key := (context.facts.values.get("recipe.#"), modified)) not in self._sheets:
            self._sheets[key] = full_sheet(
                self.game, self.character, key[0], self._chosen, modified=modified
            )
        return context.of(self._sheets[key])

    def _apply(
        self, context: Context, effect: Effect, source: str, timing: Timing, depth: int
    ) -> None:
        timing = effect.under(timing)
        formulas = [*own_formulas(self.game, effect), *timing.lengths]

        modified = any("modifier" in context.tree(text).scopes for text in formulas if text)
        for each in self._instances(context, effect, modified=modified):
            self._done += 1
            if self._done > limits.EFFECTS or depth > limits.EFFECT_DEPTH:
                raise Refusal(
                    f"{source} sets off over {limits.EFFECTS:,} effects, or effects over "
                    f"{limits.EFFECT_DEPTH} deep. Look for a table that rolls on itself."
                )
            if not (each := self._now(each, modified=modified)).holds(effect.when):
                continue
            if (kind := effect.kind) in LASTING:
                self._hold(each, effect, source, timing)
            elif leads_on := self._HANDLERS[kind](self, each, effect):
                after, following = leads_on
                for inner in following:
                    if not inner.on or comes_on(inner, after.facts.values):
                        self._apply(after, inner, source, timing, depth + 1)

    def _instances(self, context: Context, effect: Effect, *, modified: bool) -> Sequence[Context]:
        """A context for each time that the effect comes: once, or with `each` once a kind."""
        if effect.each is None:
            return [context]
        if context.facts.cook is None:
            listed = self.game.rules.ingredients.values()
            context = context.but(pot=[portion_values(self.game, each) for each in listed])
        pot, context = context.facts.pot, self._now(context, modified=modified)
        kinds = (context.at(n) for n in in_turn(pot) if pot[n].get("once", True))
        return [each for each in kinds if each.holds(effect.each)]

    def _whole(self, context: Context, formula: str, purpose: str) -> int:
        with blaming(formula):
            number: Number = self.policy.amount(context(formula), purpose)
        return math.floor(number)

    def _change(self, **fields: Any) -> None:
        self.character, self._sheets = self.character.but(**fields), {}

    def _tell(self, what: str) -> None:
        self.notes.append(f"{self.character.name}{what}")

    # What lasts

    def _hold(self, context: Context, effect: Effect, source: str, timing: Timing) -> None:
        held = timed_effect(context, effect, source, timing, self.policy, of_meal=self._of_meal)
        if held:
            self.character = stacked(self.game, self.character, held, effect.stacking, self.keep)
            # Only a status shows on a sheet that has no modifiers.
            kept = () if effect.status else self._sheets.items()
            self._sheets = {key: sheet for key, sheet in kept if not key[1]}

    def _ends(self, context: Context, effect: Effect) -> None:
        kept = [e for e in self.character.effects if (e.kind, e.key) != ("status", effect.key)]
        if len(kept) < len(self.character.effects):
            self._change(effects=kept)
            self._tell(f": {name_in(self.game.rules.statuses, effect.key)} ends.")

    # What is counted

    def _moved(self, context: Context, effect: Effect, name: str, least: int, most: int) -> int:
        """The new value of a meter, item or counter, within its bounds. Any change is noted."""
        before = context.sheet.values.get(effect.key, 0)
        formula = effect.amount if effect.to is None else effect.to
        amount = self._whole(context, formula, name)
        after: int = max(least, min(most, amount + (before if effect.to is None else 0)))
        if after != before:
            working = explain(context, formula)
            self._tell(f": {name} {before} to {after}{working and f' ({working})'}.")
        return after

    def _meter(self, context: Context, effect: Effect) -> None:
        if meter := self.game.rules.meters.get(effect.key):
            after = self._moved(context, effect, meter.name, *meter_bounds(context, effect.key))
            self._set_meter(effect.key, after)

    def _item(self, context: Context, effect: Effect) -> None:
        name = name_in(self.game.rules.items, effect.key)
        self._set_item(effect.key, self._moved(context, effect, name, 0, core_limits.NUMBER))

    def _set_meter(self, key: str, number: int) -> None:
        if self.character.meters.get(key) != number:
            self._change(meters=self.character.meters | {key: number})

    def _set_item(self, key: str, number: int) -> None:
        self._change(items={k: n for k, n in (self.character.items | {key: number}).items() if n})

    def _counter(self, context: Context, effect: Effect) -> None:
        if recipe := context.facts.values.get("recipe.#"):
            name = name_in(self.game.rules.counters, effect.key)
            counts = {effect.key: self._moved(context, effect, name, 0, core_limits.NUMBER)}
            counters = self.character.counters
            self._change(counters=counters | {recipe: counters.get(recipe, {}) | counts})

    def _attribute(self, context: Context, effect: Effect) -> None:
        rules, formula = self.game.rules, effect.amount if effect.to is None else effect.to
        if (attribute := rules.attributes.character.get(effect.key)) is None:
            return
        value = context(formula)
        if attribute.type == NUMBER:
            with blaming(formula):
                value = self.policy.amount(value, effect.key)
                if effect.to is None:
                    value += value_of(context.sheet.values[effect.key], NUMBER)
            value = max(value, value if attribute.least is None else attribute.least)
            value = min(value, value if attribute.most is None else attribute.most)
        value = attribute.read(effect.key, stored(value))
        self._change(values=self.character.values | {effect.key: value})
        self._tell(f": {rules.label('character', effect.key)} is {shown(value)}.")

    def _learn(self, context: Context, effect: Effect) -> None:
        key = pick(context(effect.key), self.game.rules.recipes, "recipe")
        if not knows(self.game, self.character, key):
            self._change(recipes=[*self.character.recipes, key])
            self._tell(f" learns {self.game.rules.recipes[key].name}.")

    def _say(self, context: Context, effect: Effect) -> None:
        self.words += effect.weight
        self._tell(
            f": {context.sentence(effect.key, lambda value: self.policy.about(value, 'it'))}"
        )
        self.said.append(self.notes[-1])

    # The pantry

    def _pantry(self, context: Context, effect: Effect) -> None:
        name = context.sentence(effect.key)
        if (amount := self._whole(context, effect.amount, name)) > 0:
            stock = add_stock(context, effect, name, amount)
            self.notes.append(f"{amount}x {stock.name} goes in the pantry.")

    def pay(self, cost: Mapping[str, int], payee: str, ending: str = "") -> None:
        """Spend all of a cost, or refuse."""
        for name, amount in cost.items():
            if lacking := self._take(name, amount):
                raise Refusal(f"{payee} needs {lacking}{ending}.")

    def _take(self, name: str, amount: int) -> str | None:
        """Spend an amount of an ingredient, item or meter, or else none and say what is lacking."""
        rules = self.game.rules
        if amount <= 0:
            return None
        if not (entry := rules.items.get(name) or rules.meters.get(name)):
            return take_stock(self.game, name, amount)
        context, is_item = self._now(self.context, modified=False), name in rules.items
        held = context.sheet.values.get(name, 0)
        if held - amount < (0 if is_item else meter_bounds(context, name)[0]):
            return f"{amount} {entry.name}, and {self.character.name} has {held}"
        (self._set_item if is_item else self._set_meter)(name, held - amount)
        return None

    # What leads to other effects

    def _spend(self, context: Context, effect: Effect) -> _Next:
        amount = self._whole(context, effect.amount, effect.key)
        if lacking := self._take(effect.key, amount):
            self.was_short = True
            self._tell(f" needs {lacking}.")
            return context, effect.failed
        if amount > 0:
            self._tell(f" uses {amount} {effect.key}.")
        return context, effect.passed

    def _save(self, context: Context, effect: Effect) -> _Next:
        check = PendingCheck(
            context, pick(effect.key, self.game.rules.checks, "check"), effect.target
        )
        reads = context.reads(formulas_in(self.game, [*effect.passed, *effect.failed]))
        closely = looks_closely(reads)
        result, working = self.policy.check(check, closely=closely)
        against = f"{check.rule.name} against {check.target}"
        rolled = f"{result.total} ({working})" if working else "most likely"
        self._tell(f": {against}: {rolled}, {check.outcome(result).name}.")
        following = effect.passed if check.succeeds(result) else effect.failed
        return context.given(check.values(result)), following

    def _roll(self, context: Context, effect: Effect) -> _Next:
        rolls = self.game.rules.rolls
        table = rolls[pick(effect.key, rolls, "rolled table")]
        with blaming(table.dice):
            total = self.policy.total(context(table.dice), table.name)
        for row in table.results:
            if (faces := span(row.on)) and faces.holds(total):
                self._tell(f": {shown(total)} on {table.name}{row.name and f', {row.name}'}.")
                return context, row.effects
        raise Refusal(
            f"The formula '{table.dice}' gave {shown(total)}, which {table.name} has no row for."
        )

    _HANDLERS: Mapping[str, Callable[[Any, Context, Effect], _Next | None]] = {
        "meter": _meter, "counter": _counter, "item": _item, "attribute": _attribute,
        "pantry": _pantry, "spend": _spend, "save": _save, "roll": _roll, "learn": _learn,
        "ends": _ends, "say": _say,
    }  # fmt: skip
