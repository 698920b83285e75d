"""Where everyone stands."""

from stockpot.core.command import Outcome
from stockpot.core.commands import status as core
from stockpot.core.game import NO_PARTY
from stockpot.present.blocks import Blocks, Paragraph, glossary

from .. import wording
from ..meal_blocks import meal_blocks
from ..rules.game import Game
from ..rules.rows import Character, Contents
from ..rules.totals import Standing, standing


class Served(core.Served):
    contents: Contents
    meanings: dict[str, str]
    """What its Recipe Bonuses and qualities do."""


class Situation(core.Situation):
    characters: list[Standing]
    meals: list[Served]

    def blocks(self) -> Blocks:
        yield from super().blocks()
        if not self.characters:
            yield Paragraph(NO_PARTY)
        for character in self.characters:
            yield from wording.character(character)
        for meal in self.meals:
            yield from meal.blocks()
            yield from meal_blocks(meal.contents)
            yield from glossary(meal.meanings)


class Status(core.Status[Game]):
    """Show each character's totals with their sources, what waits, and what is left."""

    def run(self, game: Game) -> Situation:
        return Situation(
            clock=game.scene.clock,
            round=game.scene.round or None,
            characters=[standing(game.rules, c) for c in core.shown(game, self.who)],
            meals=[
                Served.of(game, meal, meanings=game.explain_meal(meal.contents))
                for meal in game.meals
            ],
        )


class Changed(Outcome):
    character: Standing

    def blocks(self) -> Blocks:
        yield from super().blocks()
        yield from wording.character(self.character)


def changed(game: Game, character: Character, summary: str) -> Changed:
    """Store a character, and answer with where they now stand."""
    return Changed(summary=summary, character=standing(game.rules, game.put(character)))
