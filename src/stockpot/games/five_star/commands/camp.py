"""The Cooking Kit, and the names of dishes."""

from itertools import count
from typing import Annotated, ClassVar

from stockpot.core import limits, pot
from stockpot.core.actor import ONLOOKER
from stockpot.core.command import Change, Outcome, Query, Result
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.lookup import match
from stockpot.core.refs import Finder, ref
from stockpot.core.topics import Topic
from stockpot.core.values import Many, Name, Text
from stockpot.core.words import listing
from stockpot.present.blocks import Blocks, Table

from ..rules.game import Game
from ..rules.meal import check_kinds
from ..rules.rows import NamedDish

KIT = Topic("The party's cooking kit", "prep")
DISH = Topic("Pots saved under a name", "prep")


class _Kit(Change[Game]):
    held: ClassVar[bool]

    def check(self, game: Game) -> None:
        if game.camp.kit == self.held:
            raise Refusal(f"The party already has {'a' if self.held else 'no'} Cooking Kit.")

    def run(self, game: Game) -> Outcome:
        self.check(game)
        game.put(game.camp.but(kit=self.held))
        return Outcome(summary=f"The party {'gains a' if self.held else 'loses its'} Cooking Kit.")


class GainKit(_Kit):
    """Put a Cooking Kit in the Communal Inventory."""

    path = "kit gain"
    title = "Gain a Cooking Kit"
    about = KIT
    held = True


class LoseKit(_Kit):
    """Take the Cooking Kit away. Nobody can cook without it."""

    path = "kit lose"
    title = "Lose the Cooking Kit"
    about = KIT
    held = False


class AddDish(Change[Game]):
    """Give a set of ingredients a dish's name. It changes no number."""

    path = "dish add"
    title = "Name a dish"
    about = DISH
    audience = "table"
    example = {"name": "Trail Mash", "ingredients": ["Potato", "Apple"]}
    players = True
    name: Annotated[Name, Ask("The dish's name.", positional=True)]
    ingredients: Annotated[
        Many[Text], Ask("What goes in it.", "pantry", positional=True, repeats=True)
    ]

    def check(self, game: Game) -> NamedDish:
        namesake = game.table(NamedDish).named(self.name)
        if namesake and game.view().table(NamedDish).get(namesake.id):
            raise Refusal(f"There is already a dish called {self.name}. Choose another name.")
        portions = pot.imagine(game, self.ingredients)
        check_kinds(game.rules, portions)
        kinds = dict.fromkeys(portion.ingredient.name for portion in portions)
        return NamedDish(name=self.name, ingredients=[ref(game, name) for name in kinds])

    def run(self, game: Game) -> Outcome:
        dish, own = self.check(game), game.table(NamedDish)
        if secret := own.named(dish.name):
            # Refusing would tell a player of a dish that they have yet to discover.
            names = (f"{secret.name[: limits.NAME - 10]} ({n})" for n in count(2))
            game.put(secret.but(name=next(name for name in names if not own.named(name))))
        dish = game.add(dish)
        if not dish.within(view := game.view(ONLOOKER)):
            return Outcome(summary="Named a dish that the party has yet to discover.")
        kinds = listing(map(Finder(view).name, dish.ingredients))
        return Outcome(summary=f"A meal of {kinds} is now {dish.name}.")


class RemoveDish(Change[Game]):
    """Forget a dish that the table named."""

    path = "dish remove"
    title = "Forget a dish"
    about = DISH
    example = {"name": "Trail Mash"}

    name: Annotated[Name, Ask("The dish.", "dishes", positional=True)]

    def check(self, game: Game) -> NamedDish:
        own = game.table(NamedDish)
        names = {dish.id: [dish.name] for dish in own}
        return own[match(self.name, names, "dish", "Only the table's own can be removed.")]

    def run(self, game: Game) -> Outcome:
        dish = self.check(game)
        game.remove(dish)
        name = dish.name if dish.within(game.view(ONLOOKER)) else "A dish"
        return Outcome(summary=f"{name} is forgotten.")


class Menu(Result):
    dishes: dict[str, list[str]]

    def blocks(self) -> Blocks:
        rows = [(name, ", ".join(ingredients)) for name, ingredients in self.dishes.items()]
        yield Table(rows, ("Dish", "Ingredients"))


class ListDishes(Query[Game]):
    """List the named dishes."""

    path = "dish list"
    about = DISH

    def run(self, game: Game) -> Menu:
        return Menu(dishes=game.dishes())
