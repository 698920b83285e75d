"""The resolver: from a pot to a dish, and from that and a roll to a meal."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, NamedTuple

from stockpot.core import kitchen
from stockpot.core.errors import Refusal
from stockpot.core.pot import Portion, fill
from stockpot.core.words import count, listing

from . import limits, recipes
from .character import full_sheet
from .checks import CheckResult, PendingCheck
from .choices import Chosen, decide_all
from .context import KIND, Context, in_turn, portion_values, subject_values
from .dependencies import formulas_in
from .dice_policy import LIKELIEST, DicePolicy
from .format.entries import Cooking, Recipe
from .formulas.functions import shown
from .rows import Character, Contents, EatingTerms, Sheet, SourcedEffect
from .runner import EffectRunner, comes_on
from .state import State

COOKING = "cooking"
"""The key of cooking in a character's `done`."""


class Order(NamedTuple):
    """What the table asks for, with every name looked up."""

    cook: Character
    portions: Sequence[Portion]
    eaters: Sequence[Character]
    recipe: str | None = None
    inputs: Mapping[str, Any] = {}
    chosen: Chosen = {}
    defaults: bool = True
    """Whether a choice that is not made takes its default."""


def pot_values(game: State, portions: Sequence[Portion]) -> list[dict[str, Any]]:
    """What formulas read of each portion, with its kind and whether it stands for that kind."""
    cooking = game.rules.cooking
    pot = [
        portion_values(game, p.ingredient)
        | {"minutes_old": limits.KEEPS if p.age is None else p.age}
        for p in portions
    ]
    each = Context(game).but(pot=pot).members("pot")
    for portion, context in zip(portions, each, strict=True):
        if not context.holds(cooking.accepts):
            raise Refusal(f"{portion.ingredient.name} cannot go in a pot.")
    kinds = [shown(context(cooking.kind)) for context in each]
    strength = [context(cooking.strongest) for context in each]
    # Names settle a tie, so that the order in which a pot is typed never matters.
    ranked = sorted(range(len(pot)), key=lambda n: (-strength[n], pot[n]["name"]))
    stands_for, copies = {kinds[n]: n for n in reversed(ranked)}, Counter(kinds)
    return [
        values | {KIND: kind, "once": stands_for[kind] == n, "copies": copies[kind]}
        for n, (values, kind) in enumerate(zip(pot, kinds, strict=True))
    ]


def portions_of(game: State, names: Sequence[str]) -> list[Portion]:
    """The portions that these names take from the pantry. A system may allow an empty pot."""
    return fill(game, names) if names else []


def shared_effects(game: State, made: Sequence[str], name: str) -> list[SourcedEffect]:
    """The effects that do not come with an ingredient: cooking's own, then each recipe's."""
    found = [SourcedEffect(effect=effect, source=name) for effect in game.rules.cooking.effects]
    for n, key in enumerate(made):
        recipe, values = game.rules.recipes[key], subject_values(game, "recipe", key) if n else {}
        source = name if recipe.dish else recipe.name
        found += [SourcedEffect(effect=e, source=source, recipe=values) for e in recipe.effects]
    return found


class Dish:
    """A pot that may be cooked, before the roll. Its context has the cook at hand."""

    def __init__(self, order: Order, context: Context, recipes: Sequence[str]) -> None:
        self.order, self.context, self.recipes = order, context, recipes
        self._cooking = context.game.rules.cooking
        self._made = [context.game.rules.recipes[key] for key in recipes]
        self._payers: list[Cooking | Recipe] = [self._cooking, *self._made]

    def _own_or_usual(self, field: str) -> Any:
        """A recipe's value for a key, or else cooking's."""
        own = (value for recipe in self._made if (value := getattr(recipe, field)) is not None)
        return next(own, getattr(self._cooking, field))

    @property
    def ingredients(self) -> list[str]:
        return [portion.ingredient.name for portion in self.order.portions]

    @cached_property
    def name(self) -> str:
        template = self._own_or_usual("dish")
        name = self.context.sentence(template) if template else listing(r.name for r in self._made)
        return name.strip() or kitchen.plain_name(self.ingredients) or "Meal"

    @cached_property
    def check(self) -> PendingCheck | None:
        return PendingCheck(self.context, key) if (key := self._own_or_usual("check")) else None

    @property
    def chance(self) -> Fraction:
        """Of success or better. A check that is only typed in is taken to succeed."""
        return self.check.chance if self.check and self.check.ways else Fraction(1)

    @property
    def plain_success(self) -> CheckResult | None:
        return self.check.plain_success if self.check else None

    def is_risky(self, result: CheckResult | None) -> bool:
        """Whether it failed with an outcome that some effect of cooking or the recipe names."""
        values = self.after(result).facts.values
        named = (s.effect for s in self.effects if s.portion is None and "any" not in s.effect.on)
        return not values.get("success", True) and any(comes_on(e, values) for e in named)

    @property
    def minutes(self) -> int:
        return max(0, self.context.whole(self._own_or_usual("takes")))

    @cached_property
    def cost(self) -> dict[str, int]:
        """What it costs beyond the portions named. Servings are summed, and then rounded down."""
        owed = Counter[str]()
        for payer in self._payers:
            owed.update({name: self.context(formula) for name, formula in payer.cost.items()})
            for eater in self.context.members("eaters"):
                owed.update({name: eater(formula) for name, formula in payer.serving_cost.items()})
        return {name: int(amount) for name, amount in owed.items() if amount >= 1}

    @property
    def whole_cost(self) -> dict[str, int]:
        return Counter(self.ingredients) + Counter(self.cost)

    @cached_property
    def is_by_the_serving(self) -> bool:
        """Whether it is only for those whom it was cooked for."""
        costs = (formula for payer in self._payers for formula in payer.cost.values())
        choices = self.context.game.rules.choices.values()
        return (
            any(payer.serving_cost for payer in self._payers)
            or any(var.scope == "eaters" for var in self.context.reads(costs))
            or any((choice.by, choice.at) == ("eater", "cooking") for choice in choices)
        )

    @property
    def servings(self) -> int | None:
        formula = self._cooking.servings
        return None if formula is None else max(0, self.context.whole(formula))

    @cached_property
    def effects(self) -> list[SourcedEffect]:
        """The shared ones, then each ingredient's."""
        game, pot = self.context.game, self.context.facts.pot
        found = shared_effects(game, self.recipes, self.name)
        for n in in_turn(pot):
            if pot[n]["once"] or self._cooking.own_effects == "each portion":
                ingredient = self.order.portions[n].ingredient
                own = (*game.rules.groups[ingredient.group].effects, *ingredient.effects)
                found += [SourcedEffect(effect=e, source=ingredient.name, portion=n) for e in own]
        return found

    def after(self, result: CheckResult | None) -> Context:
        """Its context, once the roll is known."""
        return self.context.given(self.check.values(result) if self.check and result else {})

    def leaves_a_meal(self, result: CheckResult | None) -> bool:
        outcome = self.check.outcome(result) if self.check and result else None
        return (outcome is None or outcome.meal) and all(recipe.meal for recipe in self._made)

    def keeps(self, result: CheckResult | None) -> int | None:
        formula = self._own_or_usual("keeps")
        return (max(0, self.after(result).whole(formula)) or None) if formula else None

    def contents(self, result: CheckResult | None) -> Contents:
        """All that eating it needs, for the meal's row to keep."""
        context = self.after(result)
        values, eaten = context.facts.values, (s for s in self.effects if s.effect.who != "cook")
        effects = [each for each in eaten if comes_on(each.effect, values)]
        fields = {field: getattr(self._cooking, field) for field in EatingTerms.model_fields}
        terms = EatingTerms.model_construct(**fields)
        formulas = [*terms.formulas, *formulas_in(context.game, (each.effect for each in effects))]
        facts = context.facts.but(**context.definitions(formulas))
        return Contents.model_construct(
            ingredients=self.ingredients, facts=facts, effects=effects, terms=terms
        )

    def pay(self, game: State) -> Character:
        """Take the portions and the cost. Returns the cook, who may have paid some of it."""
        if self.ingredients:
            fill(game, self.ingredients, spend=True)
        cook = game.party.get(self.order.cook.id) or self.order.cook
        paying = EffectRunner(Context(game, self.context.facts), cook, LIKELIEST)
        paying.pay(self.cost, self.name, " to spare" if self.ingredients else "")
        return paying.character

    def reward(
        self, game: State, cook: Character, result: CheckResult | None, policy: DicePolicy
    ) -> EffectRunner:
        """Apply the effects that go to the cook as soon as it is cooked."""
        runner = EffectRunner(Context(game, self.after(result).facts), cook, policy)
        runner.run(each for each in self.effects if each.effect.who == "cook")
        return runner


def _check_size(context: Context) -> None:
    cooking, pot = context.game.rules.cooking, context.facts.pot
    for noun, held, least, most in (
        ("portion", len(pot), cooking.least_portions, cooking.most_portions),
        ("kind", sum(p["once"] for p in pot), cooking.least_kinds, cooking.most_kinds),
    ):
        low, high = context.whole(least), context.whole(most)
        if not low <= held <= high:
            limit = "exactly" if low == high else "at least" if held < low else "at most"
            amount = count(low if held < low else high, noun)
            raise Refusal(f"This pot takes {limit} {amount}, and has {held}.")


def resolve(
    game: State,
    order: Order,
    among: Sequence[str] | None = None,
    *,
    checked: bool = True,
    sheet_of: Callable[[State, Character, str | None], Sheet] = full_sheet,
) -> Dish:
    """The dish that an order makes. Its cost is not paid, nor is the pantry asked for it.

    If `checked`, it refuses a pot of the wrong size or that misses a requirement. With `among`,
    only those recipes are tried.
    """
    rules, cook = game.rules, order.cook
    if not rules.cooks:
        raise Refusal(f"{rules.system.name} has no cooking.")
    pot = pot_values(game, order.portions)

    usual = {key: each.default for key, each in rules.inputs.items() if each.default is not None}

    def context_for(recipe: str | None) -> Context:
        """With every sheet read for this recipe, and the choices at cooking made."""
        values = (
            usual | dict(order.inputs) | (subject_values(game, "recipe", recipe) if recipe else {})
        )
        sheet = sheet_of(game, cook, recipe)
        eaters = [sheet_of(game, eater, recipe) for eater in order.eaters]
        context = Context(game, sheet=sheet).but(pot=pot, cook=sheet, eaters=eaters, values=values)
        if not rules.choices:
            return context
        decided = partial(decide_all, at="cooking", chosen=order.chosen, defaults=order.defaults)
        context, _ = decided(context, "cook")
        eaters = [decided(context.of(each), "eater")[0].sheet for each in eaters]
        own = next((each for each in eaters if each.id == cook.id), sheet)
        return context.but(eaters=eaters, cook=own).of(own)

    context = context_for(order.recipe)
    if checked:
        _check_size(context)
    made = recipes.made(context, cook, order.recipe, among)
    if made and made[0] != order.recipe:
        context = context_for(made[0])
    if checked and (reason := context.unmet(rules.cooking.requires)):
        raise Refusal(reason)
    return Dish(order, context, made)
