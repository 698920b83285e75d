"""Hiding what is in an ingredient or a meal, and finding it out."""

from abc import abstractmethod
from typing import Annotated, Any

from stockpot.core import kitchen, topics
from stockpot.core.command import Change, Outcome
from stockpot.core.commands.character import CharacterChange
from stockpot.core.commands.pantry import Held, store
from stockpot.core.dice import Roll
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Faces, MealName, Total
from stockpot.core.game import AnyGame
from stockpot.core.pantry import Stock
from stockpot.core.phrases import Cmd, Phrase
from stockpot.core.pot import find
from stockpot.core.rows import Meal
from stockpot.core.values import Name, Score


def _hidden(row: Any) -> Any:
    if row.secret is None:
        raise Refusal(f"Nothing about {row.name} is hidden.")
    return row


def _hidden_meal(game: AnyGame, typed: str | None) -> Any:
    return _hidden(kitchen.find_meal(game, typed, lambda meal: meal.secret is not None))


def _reveal(game: AnyGame, row: Stock | Meal) -> list[str]:
    if isinstance(row, Stock):
        store(game, row.revealed())
        return [f"{row.name}: {game.describe(row.ingredient)}."]
    kitchen.reveal_meal(game, row)
    return kitchen.revelation(row)


class Hide(Change):
    """Hide an ingredient's qualities or effects from the players.

    They still see its name, its group and its plain numbers.
    """

    path = "pantry hide"
    title = "Hide from players"
    about = topics.PANTRY
    example = {"name": "Rice", "difficulty": 14}

    name: Held
    difficulty: Annotated[Score, Ask("What a Cooking check must reach to assess it.")]

    def check(self, game: AnyGame) -> Stock:
        stock: Stock = find(game, self.name, held=False)
        return stock

    def run(self, game: AnyGame) -> Outcome:
        stock = store(game, self.check(game).but(secret=self.difficulty))
        learn = f"Players learn the rest by eating it, or with a check of {stock.secret}: "
        note = Phrase(learn, Cmd("assess"), ".")
        if (name := game.public_name(stock)) != stock.name:
            return Outcome(summary=f"Hid {name}.", notes=[f"{stock.name} is hidden.", note])
        return Outcome(summary=f"{name} needs assessing.", notes=[note])


class _Reveals(Change):
    audience = "table"

    @abstractmethod
    def check(self, game: AnyGame) -> Any:
        """The hidden row."""

    def run(self, game: AnyGame) -> Outcome:
        row = self.check(game)
        return Outcome(summary=f"{row.name} is revealed.", notes=_reveal(game, row))


class Reveal(_Reveals):
    """Show the players a hidden ingredient's qualities or effects."""

    path = "pantry reveal"
    title = "Reveal to players"
    about = topics.PANTRY
    example = {"name": "Rice"}

    name: Held

    def check(self, game: AnyGame) -> Any:
        return _hidden(find(game, self.name, held=False))


class RevealMeal(_Reveals):
    """Show the players what is in a meal."""

    path = "meal reveal"
    title = "Reveal a meal"
    about = topics.MEAL

    meal: MealName = None

    def check(self, game: AnyGame) -> Any:
        return _hidden_meal(game, self.meal)


class Assessed(Outcome):
    total: int
    success: bool
    roll: Roll


class Assess(CharacterChange):
    """Make a Cooking check to learn what is hidden in an ingredient or a meal."""

    path = "assess"
    example = {"who": "Mina", "ingredient": "Rice"}

    ingredient: Annotated[
        Name | None, Ask("The ingredient. Default: a meal instead.", "pantry", positional=True)
    ] = None
    meal: MealName = None
    dice: Faces = []
    total: Total = None

    def check(self, game: AnyGame) -> tuple[Any, Any]:
        if self.ingredient and self.meal:
            raise Refusal("Assess an ingredient or a meal, not both.")
        assessor = kitchen.choose_cook(game, self.who)
        if self.ingredient:
            return assessor, _hidden(find(game, self.ingredient))
        return assessor, _hidden_meal(game, self.meal)

    def run(self, game: AnyGame) -> Assessed:
        character, row = self.check(game)
        roll = game.roll_cooking(character, self.total)
        success = roll.total >= row.secret
        verdict = "sees what is in" if success else "learns nothing about"
        return Assessed(
            summary=f"{character.name} rolls {roll.total} and {verdict} {row.name}.",
            notes=(_reveal(game, row) if success else []) + game.changes(character),
            total=roll.total,
            success=success,
            roll=roll,
        )
