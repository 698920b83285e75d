"""Hiding what is in an ingredient or a meal, and finding it out."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, Any, Self

from stockpot.core import kitchen, topics
from stockpot.core.command import Change, Outcome
from stockpot.core.commands.character import CharacterChange
from stockpot.core.commands.pantry import Held
from stockpot.core.dice import Roll
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Faces, MealName, Total
from stockpot.core.game import AnyGame
from stockpot.core.pantry import Stock
from stockpot.core.phrases import Cmd, Fix, Phrase
from stockpot.core.pot import find
from stockpot.core.rows import Meal
from stockpot.core.values import Many, Name, Score
from stockpot.core.words import listing


def _hidden(row: Any) -> Any:
    if row.secret is None:
        raise Refusal(f"Nothing about {row.name} is hidden.")
    return row


def _hidden_meal(game: AnyGame, typed: str | None) -> Any:
    return _hidden(kitchen.find_meal(game, typed, lambda meal: meal.secret is not None))


def _secret(game: AnyGame, ingredient: str | None, meal: str | None) -> Any:
    if ingredient and meal:
        raise Refusal("Name an ingredient or a meal, not both.")
    return _hidden(find(game, ingredient)) if ingredient else _hidden_meal(game, meal)


def _reveal(game: AnyGame, row: Stock | Meal) -> list[str]:
    if isinstance(row, Stock):
        game.keep(row.revealed())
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
        stock = game.keep(self.check(game).but(secret=self.difficulty))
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
    """Make a Cooking check to learn what is hidden in an ingredient or a meal.

    Each character has one try at each secret, until the game master allows another.
    """

    path = "assess"
    example = {"who": "Mina", "ingredient": "Rice"}

    ingredient: Annotated[
        Name | None, Ask("The ingredient. Default: a meal instead.", "pantry", positional=True)
    ] = None
    meal: MealName = None
    dice: Faces = []
    total: Total = None

    def check(self, game: AnyGame) -> tuple[Any, Any]:
        assessor = kitchen.choose_cook(game, self.who)
        row = _secret(game, self.ingredient, self.meal)
        if assessor.id in row.assessed_by:
            raise Refusal(
                f"{assessor.name} has had a try at {row.name}, and another is the game master's "
                "to allow.",
                Fix("Use ", Cmd("reassess"), "."),
            )
        return assessor, row

    def run(self, game: AnyGame) -> Assessed:
        character, row = self.check(game)
        roll = game.roll_cooking(character, self.total)
        success = roll.total >= row.secret
        if not success:
            game.keep(row.but(assessed_by=[*row.assessed_by, character.id]))
        verdict = "sees what is in" if success else "learns nothing about"
        return Assessed(
            summary=f"{character.name} rolls {roll.total} and {verdict} {row.name}.",
            notes=(_reveal(game, row) if success else []) + game.changes(character),
            total=roll.total,
            success=success,
            roll=roll,
        )


class Reassess(Change):
    """Allow another try at assessing a secret. With none named, at every secret."""

    path = "reassess"
    title = "Allow another try"
    audience = "summary"
    example = {"who": ["Mina"]}

    who: Annotated[
        Many[Name],
        Ask(
            "The characters. Default: all who have tried.",
            "party",
            positional=True,
            label="Characters",
        ),
    ] = []
    ingredient: Annotated[Name | None, Ask("Only at this ingredient.", "pantry")] = None
    meal: Annotated[Name | None, Ask("Only at this meal, by its name or number.", "meals")] = None

    @classmethod
    def after(cls, assess: Assess, game: AnyGame) -> Self | None:
        """What would give back the try that has just been made, unless it succeeded."""
        try:
            who, row = game.character(assess.who), _secret(game, assess.ingredient, assess.meal)
        except Refusal:
            return None
        which = {"ingredient": row.name} if assess.ingredient else {"meal": f"#{row.id}"}
        return cls.parse({"who": [who.name], **which}) if who.id in row.assessed_by else None

    def check(self, game: AnyGame) -> tuple[list[Any], list[Any]]:
        named = self.ingredient or self.meal
        rows = [_secret(game, self.ingredient, self.meal)] if named else game.secrets()
        asked = {game.character(name).id for name in self.who}
        tried = {id for row in rows for id in row.assessed_by if id in asked or not asked}
        if not (allowed := [character for character in game.party if character.id in tried]):
            raise Refusal("No try has been used up, so there is none to give back.")
        return allowed, rows

    def told_to_others(self, outcome: Outcome, named: Sequence[str]) -> str:
        return outcome.summary

    def run(self, game: AnyGame) -> Outcome:
        allowed, rows = self.check(game)
        ids = {character.id for character in allowed}
        for row in (row for row in rows if row.assessed_by):
            game.keep(row.but(assessed_by=[id for id in row.assessed_by if id not in ids]))
        at = f" {rows[0].name}" if self.ingredient or self.meal else ""
        return Outcome(summary=f"{listing(c.name for c in allowed)} may assess{at} again.")
