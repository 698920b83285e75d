"""The options that `cook`, `preview` and `calc` share, and the dish that they come to."""

from collections.abc import Sequence
from fractions import Fraction

from stockpot.core import pot
from stockpot.core.command import GameCommand
from stockpot.core.errors import Refusal
from stockpot.core.pack import pick

from ..rules import meal, recipes
from ..rules.choices import read_choices
from ..rules.dependencies import cooking_inputs
from ..rules.game import Game
from ..rules.inputs import read_inputs
from ..rules.meal import Dish, Order
from ..rules.rows import Character
from .options import Choices, Inputs, RecipeName


def _mean_roll(dish: Dish) -> Fraction:
    return dish.check.odds.mean if dish.check else Fraction()


class Orders(GameCommand[Game]):
    recipe: RecipeName = None
    choices: Choices = []
    inputs: Inputs = []

    def recipe_key(self, game: Game) -> str | None:
        if self.recipe and not game.rules.recipes:
            raise Refusal(f"{game.title} has no recipes.")
        return self.recipe and pick(self.recipe, game.rules.recipes, "recipe")

    def names(self, game: Game, typed: Sequence[str]) -> Sequence[str]:
        """The portions that were typed or, with none, those that the recipe names."""
        if typed or not (key := self.recipe_key(game)):
            return typed
        return recipes.named_stocks(game, game.rules.recipes[key])

    def dish(
        self,
        game: Game,
        cooks: Sequence[Character],
        portions: Sequence[pot.Portion],
        eaters: Sequence[str],
    ) -> Dish:
        """The dish as made by whichever of these cooks can, and rolls highest on average."""
        key, asked = self.recipe_key(game), cooking_inputs(game) if self.inputs else []
        served = game.served(eaters)
        inputs = read_inputs(game, self.inputs, asked, as_needed=True)
        chosen = read_choices(game, self.choices)
        order = Order(cooks[0], portions, served, key, inputs, chosen)
        dishes, refusals = [], []
        for cook in cooks:
            try:
                dishes.append(meal.resolve(game, order._replace(cook=cook)))
            except Refusal as refusal:
                refusals.append(refusal)
        if not dishes:
            raise refusals[0]
        return max(dishes, key=_mean_roll) if len(dishes) > 1 else dishes[0]
