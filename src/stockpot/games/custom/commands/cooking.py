"""Putting a meal on the table."""

from collections.abc import Sequence
from typing import Any, Self

from stockpot.core import clock, kitchen, pot
from stockpot.core.commands import cooking as core
from stockpot.core.errors import Refusal
from stockpot.core.phrases import Opt
from stockpot.core.rows import Pick
from stockpot.core.words import listing
from stockpot.present.blocks import Blocks, Paragraph

from ..rules import meal
from ..rules.character import too_soon
from ..rules.checks import CheckResult
from ..rules.dependencies import check_formulas
from ..rules.dice_policy import RealDice
from ..rules.formulas.functions import shown
from ..rules.game import Game
from ..rules.meal import Dish, portions_of
from ..rules.rows import Character, Contents, Meal
from .goals import Goals
from .options import Eaters, Orders


class Cooked(core.Cooked):
    dish: str
    working: str
    """How the target came about."""
    cost: dict[str, int]

    def blocks(self) -> Blocks:
        yield from self.check_blocks()
        if self.working:
            yield Paragraph(f"{self.working}.", "quiet")
        if self.cost:
            used = listing(f"{number}x {name}" for name, number in self.cost.items())
            yield Paragraph(f"Used {used}.", "quiet")
        yield from map(Paragraph, self.notes)


def _rests_on_a_secret(game: Game, dish: Dish) -> bool:
    """Whether its target might depend on a hidden value, going only by what players know."""
    secret = game.rules.secret_attributes
    if not (secret and dish.check and any(p.secret is not None for p in dish.order.portions)):
        return False
    reads = dish.context.reads(check_formulas(dish.check.rule))
    return any(scope == "recipe" or (scope == "pot" and key in secret) for scope, key in reads)


class Cook(core.Cook[Game], Goals, Orders):
    """Pay for a pot and make its check, if it has one."""

    example = {"ingredients": ["Heart", "Eye"], "total": 15}

    eaters: Eaters = []

    def goal_options(self) -> list[Opt]:
        return [option for option in super().goal_options() if option.flag not in ("for", "set")]

    def prepared(self, view: Game) -> Self:
        if not self.best:
            return self
        planned = super().prepared(view)
        assert planned._planned
        plan: Any = planned._planned[0]
        return planned.but(recipe=plan.recipe, choices=plan.choices)

    def _again(self, game: Game) -> tuple[list[str], str | None]:  # type: ignore[override]
        """The last pot may have held nothing but what its recipe costs."""
        if game.scene.last_pot or not game.camp.has_cooked:
            return super()._again(game)
        return [], self.cook

    def choose_cook(self, game: Game, named: str | None, ingredients: Sequence[str]) -> Any:
        cooks = kitchen.possible_cooks(game, named)
        rested = [each for each in cooks if not too_soon(game, each, meal.COOKING)]
        if not rested:
            raise Refusal(too_soon(game, cooks[0], meal.COOKING) or "")
        return self._dish(game, rested, ingredients).order.cook if rested[1:] else rested[0]

    def _dish(self, game: Game, cooks: Sequence[Character], typed: Sequence[str]) -> Dish:
        orders = self
        if self.again and not self.recipe and game.camp.last_recipe in game.rules.recipes:
            orders = self.but(recipe=game.camp.last_recipe)
        return orders.dish(game, cooks, portions_of(game, orders.names(game, typed)), self.eaters)

    def ordered(self, game: Game) -> tuple[Dish, list[str]]:
        """The dish, not yet paid for, and any advice from its plan."""
        if self.best and not self._planned:
            return self.prepared(game).ordered(game)
        with clock.as_cooking_starts(game, alongside=self.alongside):
            order = self.order(game)
            dish = self._dish(game.fork(), [order.cook], order.ingredients)
        if self.total is not None and not dish.check:
            raise Refusal(f"Nothing is rolled for {dish.name}, so it takes no ", Opt("total"), ".")
        return dish, order.advice

    def check(self, game: Game) -> None:
        self.ordered(game)[0].pay(game.fork())

    def run(self, game: Game) -> Cooked:
        return self.make(game, *self.ordered(game))

    def make(self, game: Game, dish: Dish, advice: list[str]) -> Cooked:
        cook, check = dish.pay(game), dish.check
        result, roll = check.make(game.dice, self.total) if check else (None, None)
        if renewal := game.rules.cooking.once_per:
            cook = cook.but(done=cook.done | {meal.COOKING: renewal})
        reward = dish.reward(game, cook, result, RealDice(game.dice))
        game.put(reward.character)
        self.remember(game, cook, dish.ingredients)
        game.put(game.camp.but(last_recipe=dish.order.recipe, has_cooked=True))
        notes = reward.notes + self.take_time(game, dish.minutes)
        made, served = self._plate(game, dish, result), None
        if dish.leaves_a_meal(result):
            served, said = kitchen.set_on_table(game, made)
            game.put(served.but(minutes_left=dish.keeps(result)))
            notes += said + advice
        told = check if check and not _rests_on_a_secret(game, dish) else None
        bare = told and f"{told.rule.label} {told.target}"
        summary = f"{cook.name} cooks {made.name}"
        if roll:
            summary += f": {roll.total}{f' against {told.target}' if told else ''}, {made.outcome}"
        return Cooked(
            summary=f"{summary}.",
            notes=notes,
            dish=made.name,
            cook=cook.name,
            ingredients=dish.ingredients,
            cost=dish.whole_cost,
            target=told.target if told else None,
            working=told.working if told and told.working != bare else "",
            total=roll.total if roll else None,
            success=check.succeeds(result) if check and result else True,
            outcome=made.outcome or "Success",
            roll=roll,
            meal=served.id if served else None,
        )

    def _plate(self, game: Game, dish: Dish, result: CheckResult | None) -> Meal:
        order = dish.order

        def resolve(portions: Sequence[pot.Portion]) -> tuple[str, Contents]:
            if portions is order.portions:
                return dish.name, dish.contents(result)
            # Nothing of it is shown, since even its recipe could rest on what is hidden.
            return kitchen.plain_name(dish.ingredients), Contents(ingredients=dish.ingredients)

        picks = [
            Pick(eater=eater.id, key=key, value=shown(option), label=shown(option))
            for (who, key), option in order.chosen.items()
            for eater in order.eaters
            if game.rules.choices[key].at == "eating" and who in (None, eater.id)
        ]
        is_theirs = dish.is_by_the_serving and dish.servings is None
        return kitchen.plate(game, order.cook, order.portions, resolve).but(
            outcome=dish.check.outcome(result).name if dish.check and result else None,
            risky=dish.is_risky(result),
            only_for=[eater.id for eater in order.eaters] if is_theirs else None,
            servings=dish.servings,
            picks=picks or list(self._picks),
        )
