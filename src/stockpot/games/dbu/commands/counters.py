"""Counters that an encounter uses up."""

from typing import Annotated

from stockpot.core.command import Outcome
from stockpot.core.commands import party
from stockpot.core.commands.character import CharacterChange
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.lookup import match
from stockpot.core.phrases import Fix, Opt
from stockpot.core.values import Name, Score

from ..rules.game import Game
from ..rules.rows import Character, Fight
from ..rules.totals import Counter, counters
from .status import Changed, changed


def _counter(game: Game, character: Character, typed: str) -> Counter:
    held = counters(game.rules, character, character.in_force)
    options = {n: (counter.name, counter.slug) for n, counter in enumerate(held)}
    if not held:
        raise Refusal(f"{character.name} has no counters from food in this encounter.")
    return held[match(typed, options, f"counter for {character.name}")]


class Used(Outcome):
    counter: Counter


class Use(CharacterChange[Game]):
    """Spend a Gourmet stack, this round's Sugar Rush, or any other counter from food."""

    path = "use"
    example = {"who": "Mina", "counter": "gourmet"}

    counter: Annotated[Name, Ask("The counter.", "counters", positional=True)]

    def check(self, game: Game) -> tuple[Character, Fight, Counter]:
        character, fight = game.fighter(self.who, "use that")
        counter = _counter(game, character, self.counter)
        if not counter.left:
            period = "round" if counter.each_round else "encounter"
            raise Refusal(f"{character.name} has no {counter.name} left this {period}.")
        return character, fight, counter

    def run(self, game: Game) -> Used:
        character, fight, counter = self.check(game)
        counter = counter.but(left=counter.left - 1)
        spent = fight.spent | {counter.slug: counter.of - counter.left}
        game.put(character.but(fight=fight.but(spent=spent)))
        dice = f": add {counter.dice}" if counter.dice else ""
        left = f"{counter.remaining}."
        return Used(
            summary=f"{character.name} uses {counter.name}{dice}.",
            notes=[counter.text, left] if counter.text else [left],
            counter=counter,
        )


class Correct(party.Correct[Game]):
    """Correct what a character has used in this encounter, or whether they have eaten since one."""

    example = {"who": "Mina", "surges_used": 0}

    surges_used: Annotated[Score | None, Ask("Surges used in this encounter.")] = None
    snack_used: Annotated[bool | None, Ask("Whether the Snack Maneuver has been used.")] = None
    counter: Annotated[
        Name | None, Ask("A counter whose number left is to be set.", "counters")
    ] = None
    left: Annotated[Score | None, Ask("How many of that counter are left.")] = None
    unfed: Annotated[bool | None, Ask("Whether they have had no Meal since an encounter.")] = None

    @classmethod
    def current(cls, game: Game, subject: str) -> dict[str, object]:
        character = game.character(subject)
        return dict(character.fight or {}) | {"unfed": character.unfed}

    def check(self, game: Game) -> Character:
        if (self.counter is None) != (self.left is None):
            raise Refusal("Give ", Opt("counter"), " and ", Opt("left"), " together.")
        changes = self.given("surges_used", "snack_used")
        if not changes and not self.counter:
            if self.unfed is None:
                raise Refusal(
                    "Nothing to correct.", Fix("Give a change, such as ", Opt("surges-used"), ".")
                )
            return game.character(self.who).but(unfed=self.unfed)
        character, fight = game.fighter(self.who, "have that corrected")
        if self.snack_used is False:
            changes["snacked_this_round"] = False
        if self.counter:
            counter = _counter(game, character, self.counter)
            changes["spent"] = fight.spent | {counter.slug: counter.of - (self.left or 0)}
        return character.but(fight=fight.but(**changes), **self.given("unfed"))

    def run(self, game: Game) -> Changed:
        character = self.check(game)
        return changed(game, character, f"Corrected {character.name}'s counters.")
