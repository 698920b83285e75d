"""Eating a meal, and saving against a ruined one."""

from stockpot.core import kitchen
from stockpot.core.commands import cooking as core
from stockpot.core.errors import Refusal
from stockpot.core.fields import Faces, Total
from stockpot.core.phrases import Cmd, Fix, Opt
from stockpot.core.words import listing

from ..rules import bonuses, eating, metabolism
from ..rules.game import Game
from ..rules.pack import SAVING
from ..rules.rows import Character, Contents, Meal
from ..rules.totals import standing
from .status import Roster


def _must_save(game: Game, meal: Meal, eater: Character) -> bool:
    return meal.ruined and not bonuses.ignores_drawbacks(game.rules, eater)


class Eat(core.Eat[Game]):
    """Eat a meal. Only those named eat one that is ruined or would leave them Stuffed."""

    example = {"who": ["Wren"]}

    dice: Faces = []
    total: Total = None

    def check(self, game: Game) -> tuple[Meal, list[Character]]:
        meal = kitchen.find_meal(game, self.meal)
        eaters = kitchen.diners(game, meal, self.who)
        if not self.who:
            _check_harmless(meal, eaters)
        saving = [eater for eater in eaters if _must_save(game, meal, eater)]
        for eater in saving:
            metabolism.check_can_roll(game.rules, eater, SAVING)
        if self.total is not None and len(saving) != 1:
            fix = Fix("Use ", Opt("dice"), ".")
            raise Refusal(Opt("total"), f" is for one save, and this takes {len(saving)}.", fix)
        return meal, eaters

    def run(self, game: Game) -> Roster:
        rules, (meal, eaters) = game.rules, self.check(game)
        kitchen.mark_eaten(game, meal, eaters)
        notes = kitchen.revelation(meal)
        for before in eaters:
            eater = before
            if _must_save(game, meal, eater):
                eater, said = self._save(game, eater, meal.contents)
                notes.append(said)
            eater = eating.eat(rules, eater, meal.name, meal.contents, ruined=meal.ruined)
            notes += game.update(before, eater)
        what = f"the ruined {meal.name}" if meal.ruined else meal.name
        return Roster(
            summary=f"{listing(eater.name for eater in eaters)} ate {what}.",
            notes=notes,
            characters=[standing(rules, game.party[eater.id]) for eater in eaters],
        )

    def _save(self, game: Game, eater: Character, contents: Contents) -> tuple[Character, str]:
        dc, loss = contents.dc, contents.terms.failed_save_wellness
        eater, roll = metabolism.roll(game.rules, eater, SAVING, game.dice, self.total)
        said = f"{eater.name} rolls {roll.total} ({roll.working}) against {dc}"
        if roll.total >= dc:
            return eater, f"{said} and keeps it down."
        sickened = eater.but(wellness=max(0, eater.wellness - loss))
        return sickened, f"{said} and loses {loss} Wellness."


def _check_harmless(meal: Meal, eaters: list[Character]) -> None:
    """Nobody is made to take a risk by a default."""
    everyone = listing(eater.name for eater in eaters)
    if meal.ruined:
        raise Refusal(
            f"The meal ({meal.name}) is ruined.",
            Fix(f"Name who dares to eat it, of {everyone}, or use ", Cmd("discard"), "."),
        )
    if not meal.as_known().contents.ingredients:
        raise Refusal(f"Nobody knows how filling the meal is. Name who eats it, of {everyone}.")
    fullness = eating.filling(meal.contents)
    if stuffed := [eater.name for eater in eaters if eating.would_stuff(eater, fullness)]:
        room = [eater.name for eater in eaters if eater.name not in stuffed]
        others = f" It fits {listing(room)}." if room else ""
        raise Refusal(f"{listing(stuffed)} would be Stuffed. Name who eats.{others}")
