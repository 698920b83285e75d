"""Eating a meal, and saving against it."""

from stockpot.core import kitchen
from stockpot.core.commands import eating as core
from stockpot.core.dice import Roller
from stockpot.core.errors import Refusal
from stockpot.core.fields import AsAdvised, Faces, Total
from stockpot.core.phrases import Cmd, Fix, Opt
from stockpot.core.words import listing

from ..rules import bonuses, eating, metabolism
from ..rules.game import Game
from ..rules.pack import SAVING
from ..rules.rows import Character, Contents, Meal
from ..rules.totals import standing
from .roster import Roster


class Eat(core.Eat[Game]):
    """Eat a meal. Only those named eat one that is ruined or would leave them Stuffed."""

    example = {"who": ["Wren"]}

    as_advised: AsAdvised = False
    dice: Faces = []
    total: Total = None

    def check(self, game: Game) -> tuple[Meal, list[Character]]:
        meal = kitchen.find_meal(game, self.meal)
        eaters = kitchen.diners(game, meal, self.who)
        if self.as_advised:
            sitting_out = kitchen.advised(game, meal, "meal")
            if not (eaters := [eater for eater in eaters if eater.id not in sitting_out]):
                raise Refusal(f"Whoever is left is advised to sit {meal.name} out.")
        if not self.who:
            _check_harmless(meal, eaters)
        saves = [len(_foreseen_saves(game, meal, eater)) for eater in eaters]
        for eater, number in zip(eaters, saves, strict=True):
            if number and meal.as_known().ruined:
                metabolism.check_can_roll(game.rules, eater, SAVING)
        if self.total is not None and sum(saves) != 1:
            fix = Fix("Use ", Opt("dice"), ".")
            raise Refusal(Opt("total"), f" is for one save, and this takes {sum(saves)}.", fix)
        return meal, eaters

    def run(self, game: Game) -> Roster:
        rules, (meal, eaters) = game.rules, self.check(game)
        shown = kitchen.mark_eaten(game, meal, eaters).as_known()
        notes = kitchen.revelation(meal)
        if meal.ruined and not shown.ruined:
            notes.append("It is ruined.")
        for before in eaters:
            eater, foreseen = before, len(_foreseen_saves(game, meal, before))
            for n, dc in enumerate(eating.saves(rules, eater, meal.contents, ruined=meal.ruined)):
                eater, said = self._save(game, eater, meal.contents, dc, foreseen=n < foreseen)
                notes.append(said)
            fed = eating.eat(rules, eater, meal.name, meal.contents, ruined=meal.ruined)
            if cost := eater.wellness - fed.wellness:
                notes.append(f"It costs {eater.name} {cost} Wellness.")
            notes += game.update(before, fed)
        what = f"the ruined {meal.name}" if shown.ruined else meal.name
        return Roster(
            summary=f"{listing(eater.name for eater in eaters)} ate {what}.",
            notes=notes,
            characters=[standing(rules, game.party[eater.id]) for eater in eaters],
        )

    def _save(
        self, game: Game, eater: Character, contents: Contents, dc: int, *, foreseen: bool
    ) -> tuple[Character, str]:
        loss = contents.terms.failed_save_wellness
        if bonuses.cannot_roll(game.rules, eater, SAVING):
            return eating.hurt(eater, loss), f"{eater.name} cannot roll, and so fails the save."
        dice, total = (game.dice, self.total) if foreseen else (Roller(game.dice.random), None)
        eater, roll = metabolism.roll(game.rules, eater, SAVING, dice, total)
        said = f"{eater.name} rolls {roll.total} ({roll.working}) against {dc}"
        if roll.total >= dc:
            return eater, f"{said} and keeps it down."
        return eating.hurt(eater, loss), f"{said} and loses {loss} Wellness."


def _foreseen_saves(game: Game, meal: Meal, eater: Character) -> list[int]:
    """Those that the actor can give real dice for.

    Stockpot rolls the rest, or a refusal of too few faces would warn a player off the meal.
    """
    meal = meal if game.actor.is_gm else meal.as_known()
    return eating.saves(game.rules, eater, meal.contents, ruined=meal.ruined)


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
