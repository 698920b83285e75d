"""The options that several commands share, and the dish that those of a pot come to."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

from stockpot.core import pot
from stockpot.core.command import GameCommand
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Choice
from stockpot.core.pack import pick
from stockpot.core.values import Many, Name, Text

from ..rules.choices import read_choices
from ..rules.dependencies import cooking_inputs
from ..rules.format.fields import title_of
from ..rules.game import Game
from ..rules.inputs import read_inputs
from ..rules.rows import Character
from ..rules.vocabulary import SUBJECTS

if TYPE_CHECKING:
    from ..rules.meal import Dish


def _inputs(game: Game) -> list[Choice]:
    subjects = (word for word, title in SUBJECTS.items() if getattr(game.rules, title))
    return [(key, title_of(key)) for key in (*subjects, *game.rules.inputs)]


Inputs = Annotated[
    Many[Text],
    Ask(
        "Something that the system asks for, as KEY=VALUE.",
        flag="set",
        label="Details",
        hint="Only what this needs.",
        keys=_inputs,
    ),
]
Choices = Annotated[
    Many[Text],
    Ask(
        "A choice, as KEY=VALUE for all or WHO:KEY=VALUE for one.",
        flag="choose",
        label="Choices",
        hint="The same for everyone named.",
        keys=lambda game: [(key, choice.name) for key, choice in game.rules.choices.items()],
    ),
]
RecipeName = Annotated[Name | None, Ask("The recipe, where the cook chooses one.", "recipes")]
Eaters = Annotated[
    Many[Name], Ask("Whom it is for. Default: everyone.", "party", flag="for", label="For")
]


def _mean_roll(dish: "Dish") -> Fraction:
    return dish.check.odds.mean if dish.check else Fraction()


class Orders(GameCommand[Game]):
    """What `cook`, `preview` and `calc` take. Only they load the resolver."""

    recipe: RecipeName = None
    choices: Choices = []
    inputs: Inputs = []

    def recipe_key(self, game: Game) -> str | None:
        if self.recipe and not game.rules.recipes:
            raise Refusal(f"{game.title} has no recipes.")
        return self.recipe and pick(self.recipe, game.rules.recipes, "recipe")

    def names(self, game: Game, typed: Sequence[str]) -> Sequence[str]:
        """The portions that were typed or, with none, those that the recipe names."""
        from ..rules.recipes import named_stocks

        if typed or not (key := self.recipe_key(game)):
            return typed
        return named_stocks(game, game.rules.recipes[key])

    def dish(
        self,
        game: Game,
        cooks: Sequence[Character],
        portions: Sequence[pot.Portion],
        eaters: Sequence[str],
    ) -> "Dish":
        """The dish as made by whichever of these cooks can, and rolls highest on average."""
        from ..rules.meal import Order, resolve

        key, asked = self.recipe_key(game), cooking_inputs(game) if self.inputs else []
        served = game.served(eaters)
        inputs = read_inputs(game, self.inputs, asked, as_needed=True)
        chosen = read_choices(game, self.choices)
        order = Order(cooks[0], portions, served, key, inputs, chosen)
        dishes, refusals = [], []
        for cook in cooks:
            try:
                dishes.append(resolve(game, order._replace(cook=cook)))
            except Refusal as refusal:
                refusals.append(refusal)
        if not dishes:
            raise refusals[0]
        return max(dishes, key=_mean_roll) if len(dishes) > 1 else dishes[0]
