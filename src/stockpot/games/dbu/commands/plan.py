"""What to cook, and which recipe to create."""

from typing import Annotated

from pydantic import Field

from stockpot.core import kitchen, limits, topics
from stockpot.core.command import Query
from stockpot.core.commands import plan as core
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.phrases import see
from stockpot.core.values import Name

from ..planner.results import Advice, Plans, Suggestion
from ..rules import encounter
from ..rules.game import Game
from ..rules.rows import Character
from .goals import Goals, PotGoals
from .recipes import AddRecipe


class PlanMeal(core.PlanMeal[Game], Goals):
    """Find the best Meal for each spread over Food Groups, from the pantry as it is.

    A plan's expected worth is its chance times what it adds to the goal, against not eating it.
    """

    example = {"maximize": "wound_rolls", "min_chance": 0.5}

    def run(self, game: Game) -> Plans:
        fighting = encounter.look_past(game)
        kitchen.possible_cooks(game, self.cook)  # No cook is refused before an empty pantry.
        found = self.sharing_work(game).plan(game, self.cook, self.top)
        assert isinstance(found, Plans)
        return found.but(notes=[*found.notes, encounter.LOOKS_AHEAD]) if fighting else found


class Advise(PotGoals, Query[Game]):
    """Find the recipe that would most improve a cook's best Meal from today's pantry.

    It is for a free recipe slot or, if they have none, for their next Cooking rank.
    """

    path = "recipe advise"
    title = "Which recipe next?"
    about = topics.RECIPE
    example = {"who": "Mina", "goal": "offence"}

    who: Annotated[Name, Ask("The cook.", "party", positional=True, label="Cook")]
    top: Annotated[int, Field(ge=1, le=25), Ask("How many recipes.", advanced=True)] = 3

    def check(self, game: Game) -> Character:
        """The cook, with a rank to spare."""
        cook, numbers = game.present(self.who), game.rules.numbers
        if len(game.recipes(cook)) < cook.cooking_ranks:
            return cook
        if cook.cooking_ranks >= numbers.max_ranks:
            raise Refusal(
                f"{cook.name} has every rank and a recipe for each.", see("recipe remove")
            )
        copied = None if cook.cooking_bonus is None else cook.cooking_bonus + numbers.bonus_per_rank
        return cook.but(cooking_ranks=cook.cooking_ranks + 1, cooking_bonus=copied)

    def run(self, game: Game) -> Advice:
        from ..planner.advice import advise

        encounter.look_past(game)
        cook = self.check(game)
        if advice := advise(game, request := self.request(game, [cook], self.top)):
            return advice.but(recipes=[_with_command(cook, each) for each in advice.recipes])
        raise Refusal(self.obstacle(game, request, None))


def _with_command(cook: Character, idea: Suggestion) -> Suggestion:
    fields = {"name": idea.name[: limits.NAME], "cook": cook.name, "bonus": idea.bonus}
    groups = [",".join(idea.groups)]
    return idea.but(command=AddRecipe.line({**fields, "groups": groups, "race": idea.race}))
