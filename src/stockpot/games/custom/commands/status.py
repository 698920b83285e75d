"""Where everyone stands."""

from stockpot.core.commands import status as core
from stockpot.core.game import NO_PARTY
from stockpot.core.rows import Contents as Portions
from stockpot.core.words import run_on, sentence
from stockpot.present.blocks import Blocks, Paragraph

from .. import wording
from ..rules.food_left import how_long_food_lasts
from ..rules.game import Game
from ..rules.views import CharacterView, character_view


class Served(core.Served):
    contents: Portions
    outcome: str | None
    servings_left: int | None

    def blocks(self) -> Blocks:
        yield from super().blocks()
        left = self.servings_left is not None and f"servings left: {self.servings_left}"
        if said := [each for each in (self.outcome, left) if each]:
            yield Paragraph(sentence(run_on(said)), "quiet")


class Situation(core.Situation):
    characters: list[CharacterView]
    meals: list[Served]
    food: list[str]
    """How long the pantry lasts as it is, where events eat into it."""

    def blocks(self) -> Blocks:
        yield from super().blocks()
        if not self.characters:
            yield Paragraph(NO_PARTY)
        yield from wording.characters(self.characters)
        yield from map(Paragraph, self.food)
        for meal in self.meals:
            yield from meal.blocks()


class Status(core.Status[Game]):
    """Show each character's meters, and each effect with its source and its end."""

    def run(self, game: Game) -> Situation:
        meals = [
            Served.of(
                game,
                meal,
                contents=Portions(ingredients=meal.contents.ingredients),
                servings_left=meal.servings_left,
            )
            for meal in game.meals
        ]
        return Situation(
            clock=game.scene.clock,
            round=game.scene.round or None,
            characters=[character_view(game, c) for c in core.shown(game, self.who)],
            meals=meals,
            food=[] if self.who or not game.everyone() else how_long_food_lasts(game),
        )
