"""Eating a meal."""

from typing import Annotated

from stockpot.core import kitchen
from stockpot.core.commands import eating as core
from stockpot.core.errors import Refusal
from stockpot.core.fields import AsAdvised, Ask, Faces, Total
from stockpot.core.phrases import Cmd, Fix, Opt, Phrase, not_both
from stockpot.core.words import count, listing

from ..rules.choices import UndecidedError, read_choices
from ..rules.dice_policy import LIKELIEST, DicePolicy, RealDice
from ..rules.eating import eat
from ..rules.game import Game
from ..rules.rows import Character, Meal
from .options import Choices
from .roster import Roster


class Eat(core.Eat[Game]):
    """Eat a meal. Only those named eat one that went badly wrong."""

    example = {"who": ["Ash"]}

    choices: Choices = []
    keep: Annotated[bool, Ask("Where asked, keep what an earlier meal gave.")] = False
    replace: Annotated[bool, Ask("Where asked, take what this meal gives instead.")] = False
    as_advised: AsAdvised = False
    dice: Faces = []
    total: Total = None

    def _diners(self, game: Game) -> tuple[Meal, list[Character]]:
        if self.keep and self.replace:
            raise Refusal(not_both("keep", "replace"))
        served = kitchen.find_meal(game, self.meal)
        asked = kitchen.diners(game, served, self.who)
        eaters = [each for each in asked if served.is_for(each.id)]
        if not eaters or (self.who and eaters != asked):
            left_out = listing(each.name for each in asked if each not in eaters)
            raise Refusal(f"No serving of {served.name} was cooked for {left_out}.")
        if (left := served.servings_left) is not None and len(eaters) > left:
            fix = Fix("Name who eats." * bool(left))
            raise Refusal(f"{served.name} has {count(left, 'serving')} left.", fix)
        if served.risky and not self.who:
            everyone = listing(each.name for each in eaters)
            raise Refusal(
                f"{served.name} came out badly ({served.outcome}).",
                Fix(f"Name who dares to eat it, of {everyone}, or use ", Cmd("discard"), "."),
            )
        return served, eaters

    def _feed(
        self, game: Game, served: Meal, eaters: list[Character], policy: DicePolicy
    ) -> list[str]:
        advised = [
            f"{eater.name}:{key}={option}"
            for key in game.rules.choices
            for eater in eaters
            if self.as_advised and (option := kitchen.advised(game, served, key).get(eater.id))
        ]
        chosen = read_choices(game, [*advised, *self.choices], "eating")
        keep, notes = self.keep if self.keep or self.replace else None, list[str]()
        for eater in eaters:
            try:
                eating = eat(game, served.contents, eater, policy, chosen, keep)
            except UndecidedError as asked:
                if option := kitchen.advised(game, served, asked.key).get(eater.id):
                    fix = Fix("Or take ", Opt("as-advised"), f", which is {option}.")
                    asked.message = Phrase(asked.message, fix)
                raise
            if self.keep and eating.rule == "replace":
                raise Refusal(
                    f"{eater.name} cannot eat this and keep what an earlier meal gave.",
                    Fix("Leave them out, or leave out ", Opt("keep"), "."),
                )
            game.put(eating.character)
            notes += eating.notes
        return notes

    def check(self, game: Game) -> tuple[Meal, list[Character]]:
        served, eaters = self._diners(game)
        self._feed(game.fork(), served, eaters, LIKELIEST)
        return served, eaters

    def run(self, game: Game) -> Roster:
        (served, eaters), policy = self._diners(game), RealDice(game.dice, self.total)
        kitchen.mark_eaten(game, served, eaters)
        notes = kitchen.revelation(served) + self._feed(game, served, eaters, policy)
        policy.finish()
        summary = f"{listing(each.name for each in eaters)} ate {served.name}."
        return Roster.of(game, summary, notes, eaters)
