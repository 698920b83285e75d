"""What a system's formulas can see of a meal, and so which shortcuts are safe for it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import product
from typing import Any

from stockpot.core import limits
from stockpot.core.planning import PlanRequest

from ..rules import standing
from ..rules.checks import formulas_of
from ..rules.context import Context, portion_values
from ..rules.effects import comes_on, formulas_in
from ..rules.formulas.compiler import NO
from ..rules.formulas.functions import call
from ..rules.formulas.tables import value_of
from ..rules.formulas.tree import PERSONAL, FormulaError, Node
from ..rules.parts import Effect
from ..rules.rows import Facts
from ..rules.sections import Ingredient
from ..rules.state import State
from .columns import FAILED, FIXED, attempt, is_itemised

_POSSIBLE = 2_000
"""Values of a formula to try in finding its highest."""


class Reading:
    def __init__(self, game: State, request: PlanRequest, inputs: Mapping[str, Any]) -> None:
        self.game, self.request, rules = game, request, game.rules
        cooking, recipes = rules.cooking, list(rules.recipes.values())
        eaters = [standing.sheet(game, eater) for eater in request.eaters]
        self.context = Context(game, Facts.model_construct(values=dict(inputs), eaters=eaters))
        self.own = [e for stock in request.stocks for e in self.effects_of(stock.ingredient)]
        self.payers: list[Any] = [cooking, *recipes]
        self.shared: list[Effect] = [effect for each in self.payers for effect in each.effects]
        self.each = [e for e in self.within([*self.shared, *self.own]) if e.each is not None]
        self.checks = [rules.check_named(each.check) for each in self.payers if each.check]

        self.making: list[str | None] = [cooking.recipe, cooking.servings]
        """The formulas that decide the recipes and the odds, but for each recipe's `when`."""
        self.making += [slot.where for recipe in recipes for slot in recipe.needs]
        self.making += [text for check in self.checks for text in formulas_of(check)]
        self.terms = [cooking.counts_when, cooking.ask_when, cooking.lasts, cooking.times]
        self.terms += [choice.allowed for choice in rules.choices.values()]
        self.whens = [recipe.when for recipe in recipes]
        self.eating = self.formulas([*self.shared, *self.own])
        self.serving_costs = [text for p in self.payers for text in p.serving_cost.values()]
        self.allowing: list[str | None] = [
            *(cooking.least_portions, cooking.most_portions),
            *(cooking.least_kinds, cooking.most_kinds),
            *(rule.that for rule in cooking.requires),
            *(text for payer in self.payers for text in payer.cost.values()),
        ]
        """Those that decide whether a dish may be cooked, but for `serving_costs`."""
        sources: list[Any] = [*rules.statuses.values()]
        sources += [stage for meter in rules.meters.values() for stage in meter.stages]
        self.standing = [
            *formulas_in(game, (effect for source in sources for effect in source.effects)),
            *(f for m in rules.meters.values() for f in (m.least, m.most, m.start, m.stage)),
            *(e.live.formula for who in request.eaters for e in who.effects if e.live),
        ]
        """Those that say where an eater stands, meal or no meal."""
        self.eaters_choices = {
            key for key, c in rules.choices.items() if (c.by, c.at) == ("eater", "cooking")
        }

        self.summed = self._summed()
        """The meters that only the total of what the portions give can matter to."""
        self.adds_up = all(map(self._adds_up, [{}, *self._outcomes()]))
        """Whether, at every outcome, what one kind gives an eater is apart from what others do."""
        if not self.adds_up:
            self.summed = set()

    def effects_of(self, ingredient: Ingredient) -> list[Effect]:
        return [*self.game.rules.groups[ingredient.group].effects, *ingredient.effects]

    def formulas(self, effects: Iterable[Effect]) -> list[str | None]:
        return list(dict.fromkeys([*self.terms, *formulas_in(self.game, effects)]))

    def trees(self, formulas: Iterable[str | None]) -> list[Node]:
        return [self.context.tree(text) for text in dict.fromkeys(formulas) if text]

    def keys(self, formulas: Iterable[str | None], *scopes: str) -> set[str]:
        return {key for tree in self.trees(formulas) for key in tree.keys(*scopes)}

    def within(self, effects: Iterable[Effect], seen: set[str] | None = None) -> Iterator[Effect]:
        """These, and all that they can lead to."""
        seen, rolls = set() if seen is None else seen, self.game.rules.rolls
        for effect in effects:
            yield effect
            yield from self.within([*effect.passed, *effect.failed], seen)
            if effect.roll in rolls and effect.key not in seen:
                seen.add(effect.key)
                rows = rolls[effect.key].results
                yield from self.within((e for row in rows for e in row.effects), seen)

    def _outcomes(self) -> Iterator[dict[str, Any]]:
        for check in self.checks:
            yield from ({"outcome": o.name, "success": check.succeeds(o)} for o in check.outcomes)

    def _summed(self) -> set[str]:
        """Steps that all go one way, within bounds that stay put, end where their total does."""
        parts = self.own + [e for e in self.shared if e.each is not None]
        read = self.trees(formulas_in(self.game, parts))
        if any("modifier" in tree.scopes for tree in read):
            return set()
        unread = {e.key for e in parts if e.meter} - {k for t in read for k in t.keys("character")}
        moves = {key: [e for e in parts if e.meter == key] for key in unread}
        return {key for key in unread if self._stays_put(key) and self._go_one_way(moves[key])}

    def _stays_put(self, key: str) -> bool:
        meter = self.game.rules.meters[key]
        changed = {e.key for e in self.within(self.shared + self.own)}
        if any(
            tree.scopes - FIXED - {"character"} or tree.keys("character") & changed
            for tree in self.trees([meter.least, meter.most])
        ):
            return False
        spans = (
            (standing.bounds(e, key), e.sheet.values[key]) for e in self.context.members("eaters")
        )
        return all(least <= level <= most for (least, most), level in spans)

    def _go_one_way(self, effects: Sequence[Effect]) -> bool:
        if any(e.to or e.who or (e.each and e in self.own) for e in effects) or any(
            tree.scopes - FIXED - {"ingredient"}
            or tree.keys("ingredient") & {"copies", "minutes_old", "once"}
            or tree.type.kind == "dice"
            for tree in self.trees(formulas_in(self.game, effects))
        ):
            return False
        shared, steps = [e for e in effects if e.each], list[Any]()
        for stock in self.request.stocks:
            member = self.context.but(pot=[portion_values(self.game, stock.ingredient)]).at(0)
            own = [e for e in self.effects_of(stock.ingredient) if e.meter == effects[0].meter]
            steps += (attempt(step, member, effect) for effect in shared + own)
        return FAILED not in steps and (min(steps, default=0) >= 0 or max(steps) <= 0)

    def _adds_up(self, values: Mapping[str, Any]) -> bool:
        rules = self.game.rules
        own = [e for e in self.own if comes_on(e, values) and e.meter not in self.summed]
        shared = [e for e in self.shared if comes_on(e, values)]
        parts = own + [e for e in shared if e.each is not None and e.meter not in self.summed]
        rest = list(self.within(e for e in shared if e.each is None))
        if any(e.each is not None for e in own + rest) or not all(
            e.kind in ("modifier", "status", "reminder", "say")
            and (e.stacking, e.who) == ("add", None)
            and not (e.status and rules.statuses[e.key].effects)
            for e in parts
        ):
            return False
        formulas = [*self.formulas([*own, *shared]), *self.standing]
        watched = {k.removeprefix("modifiers.") for k in self.keys(formulas, "modifier")}
        watched |= self.keys(formulas, "character") & rules.statuses.keys()
        rivals = [e for e in rest if e.ends or e.stacking != "add"]
        return not any(
            e.key in watched or any(r.key == e.key or (r.reminder and e.reminder) for r in rivals)
            for e in parts
        )

    def eaters_choose_apart(self) -> bool:
        """Whether what an eater chooses at cooking changes the dish's worth only to them."""
        rules, keys = self.game.rules, self.eaters_choices
        rewards = formulas_in(self.game, (e for e in self.shared + self.own if e.who == "cook"))
        allowed = self.trees(rules.choices[key].allowed for key in keys)
        return not (
            rules.cooking.servings
            or keys & self.keys([*self.making, *self.whens, *rewards], "choice", "cook", "eaters")
            or keys & self.keys(self.eating, "cook", "eaters")
            or any(tree.scopes & {"recipe", "counter"} for tree in allowed)
        )

    def caps(self) -> Iterator[tuple[Node, Any]]:
        """Each count that a requirement holds to some most. A pot past that is past mending."""
        waiting = self.trees(rule.that for rule in self.game.rules.cooking.requires)
        while waiting:
            node = _opened(waiting.pop())
            if node.op == "if" and node.args[2] is NO:
                waiting += node.args[:2]
            elif node.op == "call" and node.data in ("=", "<=", "<"):
                count, most = map(_opened, node.args)
                is_count = (count.op, count.data) == ("pot", "count") and is_itemised(count)
                if is_count and most.op == "value":
                    yield count, math.ceil(most.data) - 1 if node.data == "<" else most.data

    def span(self, formula: str) -> tuple[int, int]:
        """The least and the most that a limit on the pot can be, whoever cooks or chooses."""
        node, found = self.context.tree(formula), set[Any]()
        for cook in self.request.cooks:
            context = self.context.of(standing.sheet(self.game, cook))
            if (values := attempt(self._possible, context, node)) is FAILED:
                return 0, limits.PORTIONS
            found |= values
        return math.floor(min(found, default=0)), math.floor(max(found, default=0))

    def _possible(self, context: Context, node: Node) -> set[Any]:
        if node.scopes <= FIXED | {"character", "modifier"}:
            return {context.value(node)}
        if node.op == "named":
            return self._possible(context, node.args[0])
        if node.op == "read" and "choice" in node.scopes:
            (_, key), unmade = node.data
            return {unmade, *(value_of(o, node.type) for o in self.game.rules.choices[key].options)}
        if node.op == "call":
            return _each_way(node.data, [self._possible(context, arg) for arg in node.args])
        if (
            node.op == "eaters"
            and node.data in ("sum", "count")
            and node.args[1].scopes <= PERSONAL
        ):
            each = ({0} | self._possible(m, node.args[1]) for m in context.members("eaters"))
            return reduce(lambda one, other: _each_way("+", [one, other]), each, {0})
        raise FormulaError("It could be anything.")


def step(member: Context, effect: Effect) -> int:
    """How far an effect moves its meter for the portion at hand."""
    applies = member.holds(effect.each) and member.holds(effect.when)
    return member.whole(effect.amount) if applies else 0


def _opened(node: Node) -> Node:
    return _opened(node.args[0]) if node.op == "named" else node


def _each_way(function: str, args: Sequence[set[Any]]) -> set[Any]:
    if math.prod(map(len, args)) > _POSSIBLE:
        raise FormulaError("It could be anything.")
    return {call(function, values) for values in product(*args)}
