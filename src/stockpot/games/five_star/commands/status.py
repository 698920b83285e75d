"""Where everyone stands."""

from stockpot.core.commands import status as core
from stockpot.core.game import NO_PARTY
from stockpot.present.blocks import Blocks, Paragraph

from .. import wording
from ..rules.game import Game
from ..rules.rows import Contents
from ..rules.totals import Plate, Standing, plate, standing


class Served(core.Served):
    contents: Contents
    plate: Plate
    ruined: bool


class Situation(core.Situation):
    kit: bool
    characters: list[Standing]
    meals: list[Served]

    def blocks(self) -> Blocks:
        yield from super().blocks()
        if not self.kit:
            yield Paragraph("The party has no Cooking Kit.", "bad")
        if not self.characters:
            yield Paragraph(NO_PARTY)
        yield from wording.characters(self.characters)
        for meal in self.meals:
            yield from meal.blocks()
            if meal.ruined:
                yield Paragraph(
                    f"Ruined: whoever eats it saves against DC {meal.contents.dc}.", "bad"
                )
            if meal.contents.ingredients:
                yield from wording.plate(meal.plate)


class Status(core.Status[Game]):
    """Show each character's rolls with their sources, and the actions left on each timer."""

    def run(self, game: Game) -> Situation:
        meals = [
            Served.of(game, meal, plate=plate(game.rules, meal.contents, ruined=meal.ruined))
            for meal in game.meals
        ]
        return Situation(
            clock=game.scene.clock,
            round=game.scene.round or None,
            kit=game.camp.kit,
            characters=[standing(game.rules, c) for c in core.shown(game, self.who)],
            meals=meals,
        )
