"""A cook's recipes."""

from collections.abc import Sequence
from typing import Annotated

from stockpot.core import topics
from stockpot.core.command import Change, Outcome, Query, Result
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.lookup import match
from stockpot.core.names import identity
from stockpot.core.pack import names_of_entries, pick
from stockpot.core.phrases import Cmd, Fix, Opt, Phrase, see
from stockpot.core.values import Many, Name, Text, Value
from stockpot.core.words import count, run_on
from stockpot.present.blocks import Blocks, Paragraph, Table

from ..rules.game import Game
from ..rules.pack import Pack
from ..rules.recipe import check_book, check_recipe, listed
from ..rules.rows import Character, Recipe

Owner = Annotated[Name, Ask("The cook who knows it.", "party", own=True)]


def groups_named(rules: Pack, typed: Sequence[str]) -> list[str]:
    return [pick(name, rules.groups, "group") for name in names_of_entries(typed, rules.groups)]


class RecipeCard(Value):
    name: str
    cook: str
    bonus: str
    bonus_name: str
    groups: list[str]
    listed: str
    race: str | None
    gives: list[str]


def card(game: Game, recipe: Recipe) -> RecipeCard:
    rules = game.rules
    return RecipeCard(
        name=recipe.name,
        cook=game.party[recipe.cook].name,
        bonus=recipe.bonus,
        bonus_name=rules.bonuses[recipe.bonus].name,
        groups=recipe.groups,
        listed=listed(rules, recipe),
        race=rules.race(recipe.race).name if recipe.race else None,
        gives=rules.bonuses[recipe.bonus].says(rules),
    )


class AddRecipe(Change[Game]):
    """Create a recipe. A cook knows one for each Cooking rank."""

    path = "recipe add"
    title = "New recipe"
    about = topics.RECIPE
    audience = "table"
    example = {
        "name": "Mixed Grill",
        "cook": "Mina",
        "bonus": "gym-food",
        "groups": ["protein,protein"],
    }
    players = True
    name: Annotated[Name, Ask("The recipe's name.", positional=True)]
    cook: Owner
    bonus: Annotated[Name, Ask("Its Recipe Bonus.", "bonuses")]
    groups: Annotated[
        Many[Text],
        Ask(
            "Its Food Groups, with commas. They may repeat.",
            "groups",
            repeats=True,
            hint="Its Food Groups. They may repeat.",
        ),
    ]
    race: Annotated[
        Name | None, Ask("The race that a Local Recipe is for.", "races", free=True)
    ] = None

    def check(self, game: Game) -> tuple[Character, Recipe]:
        rules, cook = game.rules, game.character(self.cook)
        recipe = Recipe(
            name=self.name,
            cook=cook.id,
            bonus=pick(self.bonus, rules.bonuses, "Recipe Bonus"),
            groups=groups_named(rules, self.groups),
            race=rules.race_named(self.race) if self.race else None,
        )
        if not recipe.groups:
            raise Refusal(
                "A recipe lists at least one Food Group.", Fix("Give ", Opt("groups"), ".")
            )
        if game.table(Recipe).keyed(recipe.key):
            raise Refusal(f"{cook.name} already knows {recipe.name}. Choose another name.")
        check_recipe(rules, recipe)
        check_book(rules, cook, [*game.recipes(cook), recipe])
        return cook, recipe

    def run(self, game: Game) -> Outcome:
        cook, recipe = self.check(game)
        made = card(game, game.add(recipe))
        free = cook.cooking_ranks - len(game.recipes(cook))
        return Outcome(
            summary=f"{cook.name} creates {made.name}: {made.listed} gives {made.bonus_name}.",
            notes=[
                f"{made.bonus_name}: {run_on(made.gives)}.",
                f"{count(free, 'recipe slot')} free.",
            ],
        )


class RemoveRecipe(Change[Game]):
    """Forget a recipe, freeing its slot."""

    path = "recipe remove"
    title = "Forget a recipe"
    about = topics.RECIPE
    example = {"name": "Mixed Grill"}

    name: Annotated[Name, Ask("The recipe.", "recipes", positional=True)]
    cook: Annotated[
        Name | None, Ask("Whose it is, if several cooks know one by that name.", "party")
    ] = None

    def check(self, game: Game) -> Recipe:
        known = game.recipes(game.character(self.cook)) if self.cook else list(game.table(Recipe))
        name = match(
            self.name, {identity(r.name): [r.name] for r in known}, "recipe", see("recipe list")
        )
        first, *others = (recipe for recipe in known if identity(recipe.name) == name)
        if others:
            raise Refusal(
                f"Several cooks know {first.name}.", Fix("Say whose with ", Opt("cook"), ".")
            )
        return first

    def run(self, game: Game) -> Outcome:
        recipe = self.check(game)
        game.remove(recipe)
        return Outcome(summary=f"{game.party[recipe.cook].name} forgets {recipe.name}.")


class Recipes(Result):
    recipes: list[RecipeCard]

    def blocks(self) -> Blocks:
        rows = [(card.name, card.cook, _gives(card)) for card in self.recipes]
        create = Fix("Create one with ", Cmd("recipe add"), ".")
        empty = Paragraph(Phrase("Nobody knows a recipe yet.", create))
        yield Table(rows, ("Recipe", "Cook", "List and bonus")) if rows else empty


class ListRecipes(Query[Game]):
    """List every cook's recipes."""

    path = "recipe list"
    about = topics.RECIPE

    def run(self, game: Game) -> Recipes:
        return Recipes(recipes=[card(game, recipe) for recipe in game.table(Recipe)])


def _gives(card: RecipeCard) -> str:
    race = f" for {card.race}" if card.race else ""
    return f"{card.listed}\n{card.bonus_name}{race}: {run_on(card.gives)}"
