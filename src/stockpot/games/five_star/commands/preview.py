"""What a pot would give each eater, before anything is spent."""

from collections.abc import Sequence

from stockpot.core import kitchen, pot
from stockpot.core.commands import preview as core
from stockpot.core.pot import Portion
from stockpot.core.words import listing
from stockpot.present.blocks import Blocks, Heading

from .. import wording
from ..rules import bonuses, eating, meal, metabolism
from ..rules.game import Game
from ..rules.pack import COOKING, SAVING
from ..rules.rows import Character
from ..rules.totals import Plate, Standing, plate, standing


class Forecast(core.Forecast, Plate):
    characters: list[Standing]

    def blocks(self) -> Blocks:
        yield Heading(self.name)
        yield from self.odds_blocks(f"DC {self.target}")
        yield from wording.plate(self)
        yield from self.hint_blocks()
        yield from wording.characters([who for who in self.characters if not who.away])


def forecast(game: Game, cook: Character, portions: Sequence[Portion]) -> Forecast:
    """The party after a successful cook, with everyone here eating."""
    rules, dishes = game.rules, game.dishes()
    meal.check_kinds(rules, portions)
    name, contents = meal.resolve(rules, dishes, portions)
    eaters = [metabolism.act(rules, c) if c.id == cook.id else c for c in game.party]
    fullness = eating.filling(contents)
    notes = core.secrecy_notes(portions)
    if stuffed := [c.name for c in eaters if not c.away and eating.would_stuff(c, fullness)]:
        notes.append(f"This would leave {listing(stuffed)} Stuffed.")
    if contents.save_dc:
        notes.append(
            f"Each eater first rolls {rules.skill_name(SAVING)} against {contents.save_dc}, which "
            f"is an action, and loses {contents.terms.failed_save_wellness} Wellness on a failure."
        )
    if contents.heartiness <= 0:
        notes.append("With no Heartiness, nothing that it gives lasts.")
    return Forecast(
        **core.chances(game.cooking_odds(cook), contents.dc),
        **dict(plate(rules, contents)),
        name=name,
        cook=cook.name,
        roll=str(bonuses.roll_pool(rules, cook, COOKING)),
        characters=[
            standing(rules, c if c.away else eating.foreseen(rules, c, name, contents))
            for c in eaters
        ],
        near_misses=meal.near_misses(rules, dishes, contents),
        notes=notes,
    )


class Preview(core.Preview[Game]):
    """Show a pot's chance, and where each eater would stand after it."""

    example = {"ingredients": ["2x Potato", "Butter"]}

    def run(self, game: Game) -> Forecast:
        result = forecast(
            game, kitchen.choose_cook(game, self.cook), pot.fill(game, self.ingredients)
        )
        reason = game.cannot_use_kit()
        return result.but(notes=[reason, *result.notes]) if reason else result
