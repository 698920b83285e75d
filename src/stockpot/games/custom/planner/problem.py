"""A request to the planner, with the system's formulas sorted by what they decide."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from itertools import product
from typing import Any

from stockpot.core import limits
from stockpot.core.planning import PlanRequest

from ..rules.character import full_sheet
from ..rules.context import Context
from ..rules.dependencies import check_formulas, formulas_in
from ..rules.format.effects import Effect
from ..rules.formulas.compiler import NO
from ..rules.formulas.functions import call
from ..rules.formulas.tables import value_of
from ..rules.formulas.tree import PERSONAL, FormulaError, Node, opened
from ..rules.rows import Facts
from ..rules.state import State
from .arrays import FAILED, attempt
from .trees import FIXED, is_itemised, keys

_POSSIBLE = 2_000
"""Values of a formula to try in finding its highest."""


class Problem:
    """Unless the meal is `eaten`, only what it is and whether it can be cooked are of interest."""

    def __init__(
        self, game: State, request: PlanRequest, inputs: Mapping[str, Any], *, eaten: bool = True
    ) -> None:
        self.game, self.request, self.inputs, self.eaten = game, request, inputs, eaten
        rules, cooking = game.rules, game.rules.cooking
        self.sheets = {who.id: full_sheet(game, who) for who in game.party}
        eaters = [self.sheets[who.id] for who in request.eaters]
        self.context = Context(game, Facts.model_construct(values=dict(inputs), eaters=eaters))
        self.payers: list[Any] = [cooking, *rules.recipes.values()]
        self.shared: list[Effect] = [e for each in self.payers for e in each.effects if eaten]
        self.own: dict[str, list[Effect]] = {
            stock.name: [*rules.groups[i.group].effects, *i.effects] if eaten else []
            for stock in request.stocks
            for i in [stock.ingredient]
        }
        self.effects = [*self.shared, *(e for effects in self.own.values() for e in effects)]

        def allowed(at: str) -> list[str | None]:
            return [choice.allowed for choice in rules.choices.values() if choice.at == at]

        checks = map(rules.check_named, {each.check: 0 for each in self.payers if each.check})
        self.making = self.trees([cooking.recipe, *allowed("cooking")])
        self.matching = self.trees(
            text for r in rules.recipes.values() for text in (r.when, *(s.where for s in r.needs))
        )
        odds = [cooking.servings, *(text for check in checks for text in check_formulas(check))]
        self.odds = self.trees(odds * eaten)
        has_eaten = any(held.of_meal for who in request.eaters for held in who.effects)
        ask_when = cooking.ask_when if has_eaten else None
        self.terms = self.trees([cooking.counts_when, ask_when, *allowed("eating")] * eaten)
        timing = cooking.lengths * eaten
        self.eating = self.trees([*timing, *formulas_in(game, self.effects)])
        self.requires = self.trees(rule.that for rule in cooking.requires)
        self.serving_costs = self.trees(f for p in self.payers for f in p.serving_cost.values())
        self.limits = self.trees(
            [
                *(cooking.least_portions, cooking.most_portions),
                *(cooking.least_kinds, cooking.most_kinds),
                *(formula for payer in self.payers for formula in payer.cost.values()),
            ]
        )
        """With `requires` and `serving_costs`, these decide whether a dish may be cooked."""
        self.apart = self._apart()
        """The choices that eaters make at cooking, if each changes the worth only to its maker."""

    def trees(self, formulas: Iterable[str | None]) -> list[Node]:
        return [self.context.tree(text) for text in dict.fromkeys(formulas) if text]

    def _apart(self) -> list[str]:
        rules = self.game.rules
        choices = {k: c for k, c in rules.choices.items() if (c.by, c.at) == ("eater", "cooking")}
        rewards = self.trees(formulas_in(self.game, (e for e in self.effects if e.who == "cook")))
        shared = keys([*self.matching, *self.odds, *rewards], "choice", "cook", "eaters")
        shared |= keys(self.trees([rules.cooking.recipe]), "choice")
        shared |= keys([*self.making, *self.terms, *self.eating], "cook", "eaters")
        allowed = self.trees(choice.allowed for choice in choices.values())
        is_tied = any(tree.scopes & {"recipe", "counter"} for tree in allowed)
        return [] if rules.cooking.servings or shared & choices.keys() or is_tied else [*choices]

    def caps(self) -> Iterator[tuple[Node, Any]]:
        """Each count that a requirement caps. No further portion can bring a pot back under it."""
        waiting = list(self.requires)
        while waiting:
            node = opened(waiting.pop())
            if node.op == "if" and node.args[2] is NO:
                waiting += node.args[:2]
            elif node.op == "call" and node.data in ("=", "<=", "<"):
                count, most = map(opened, node.args)
                is_count = (count.op, count.data) == ("pot", "count") and is_itemised(count)
                if is_count and most.op == "value":
                    yield count, math.ceil(most.data) - 1 if node.data == "<" else most.data

    def span(self, formula: str) -> tuple[int, int]:
        """The least and the most that a limit on the pot can be, whoever cooks or chooses."""
        node, found = self.context.tree(formula), set[Any]()
        for cook in self.request.cooks[: None if node.scopes & PERSONAL else 1]:
            values = attempt(self._possible, self.context.of(self.sheets[cook.id]), node)
            if values is FAILED:
                return 0, limits.PORTIONS
            found |= values
        return math.floor(min(found, default=0)), math.floor(max(found, default=0))

    def _possible(self, context: Context, node: Node) -> set[Any]:
        node = opened(node)
        if node.scopes <= FIXED | {"character", "modifier", "pantry"}:
            return {context.value(node)}
        if node.op == "read" and "choice" in node.scopes:
            (_, key), unmade = node.data
            return {unmade, *(value_of(o, node.type) for o in self.game.rules.choices[key].options)}
        if node.op == "call":
            return _each_way(node.data, *(self._possible(context, arg) for arg in node.args))
        is_sum = node.op == "eaters" and node.data in ("sum", "count")
        if is_sum and node.args[1].scopes <= PERSONAL:
            each = ({0} | self._possible(m, node.args[1]) for m in context.members("eaters"))
            return reduce(lambda one, other: _each_way("+", one, other), each, {0})
        raise FormulaError("It could be anything.")


def _each_way(function: str, *args: set[Any]) -> set[Any]:
    if math.prod(map(len, args)) > _POSSIBLE:
        raise FormulaError("It could be anything.")
    return {call(function, values) for values in product(*args)}
