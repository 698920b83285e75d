"""Eating a Meal, and picking its quality."""

from collections.abc import Sequence
from typing import Annotated

from stockpot.core import kitchen
from stockpot.core.command import Outcome
from stockpot.core.commands import cooking as core
from stockpot.core.commands.character import CharacterChange
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.game import END_FIRST
from stockpot.core.phrases import Cmd, Fix, Opt, Phrase, joined, not_both
from stockpot.core.values import Name, Value
from stockpot.core.words import listing
from stockpot.present.blocks import Blocks, Table

from .. import wording
from ..rules import eating
from ..rules.figures import brief
from ..rules.game import Game
from ..rules.rows import Benefits, Boon, Character, Contents, Meal
from ..rules.totals import Totals, totals

_CHOOSE = Fix("Use ", Cmd("choose"), ".")


class Diner(Value):
    name: str
    hunger_before: int
    hunger: int
    kept: bool
    """Whether they kept an earlier Meal's benefits."""
    next_encounter: Totals


class Eaten(Outcome):
    eaters: list[Diner]

    def blocks(self) -> Blocks:
        yield from super().blocks()
        rows = [(e.name, wording.moved(e.hunger_before, e.hunger), _gains(e)) for e in self.eaters]
        yield Table(rows, ("Eater", "Hunger", "In the next encounter"))


def _diner(game: Game, before: Character, after: Character, *, kept: bool = False) -> Diner:
    return Diner(
        name=after.name,
        hunger_before=before.hunger,
        hunger=after.hunger,
        kept=kept,
        next_encounter=totals(game.rules, after, after.waiting),
    )


def _options(qualities: Sequence[Boon]) -> str:
    return listing(dict.fromkeys(quality.name for quality in qualities), "or")


def check_picked(characters: Sequence[Character]) -> None:
    if undecided := [c.name for c in characters if c.waiting and c.waiting.choices]:
        raise Refusal(f"{listing(undecided)} must first pick a quality.", _CHOOSE)


class Eat(core.Eat[Game]):
    """Eat a Meal: Hunger eases now, and its benefits wait for the next encounter.

    Eaters who pick different qualities eat one at a time. One who keeps an earlier Meal still
    gets what one quality does on eating, such as Full Recovery's refill.
    """

    example = {"who": ["Mina"]}

    quality: Annotated[Name | None, Ask("The quality to take, of several.", "offered")] = None
    keep: Annotated[bool, Ask("Keep benefits that are already waiting.")] = False
    replace: Annotated[bool, Ask("Give up benefits that are already waiting.")] = False

    def _keeps(self, eater: Character) -> bool:
        return self.keep and eater.waiting is not None

    def to_pick(self, meal: Meal, picked: Contents, eaters: Sequence[Character]) -> list[Boon]:
        """The qualities that one of these eaters must still choose among."""
        # What is hidden is tasted first, and its quality picked afterwards with `choose`.
        if meal.secret is not None:
            return []
        each = (
            eating.left_to_keeper(e, meal.contents, picked) if self._keeps(e) else picked.qualities
            for e in eaters
        )
        return max((qualities for qualities in each if len(qualities) > 1), key=len, default=[])

    def check(self, game: Game) -> tuple[Meal, Contents, list[Character]]:
        if self.keep and self.replace:
            raise Refusal(not_both("keep", "replace"))
        meal = kitchen.find_meal(game, self.meal)
        asked = kitchen.diners(game, meal, self.who)
        eaters = [eater for eater in asked if not eater.fighting]
        if not eaters or (self.who and len(eaters) < len(asked)):
            fighting = listing(eater.name for eater in asked if eater.fighting)
            raise Refusal(f"{fighting} cannot eat a Meal in an encounter.", END_FIRST)
        check_picked(eaters)
        if self.quality and meal.secret is not None and not meal.contents.qualities:
            raise Refusal(
                f"No quality is known in {meal.name}.",
                Fix("Eat it first, then use ", Cmd("choose"), "."),
            )
        contents = eating.pick_quality(game.rules, meal.contents, self.quality)
        self._check_decided(game, meal, contents, eaters)
        return meal, contents, eaters

    def _check_decided(
        self, game: Game, meal: Meal, contents: Contents, eaters: list[Character]
    ) -> None:
        """A default never makes a player's choice for them."""
        undecided: list[str] = []
        if several := self.to_pick(meal, contents, eaters):
            undecided.append(
                Phrase(
                    f"Each eater takes one of {_options(several)}: choose a ", Opt("quality"), "."
                )
            )
        waiting = [f"{eater.name} ({eater.waiting.meal})" for eater in eaters if eater.waiting]
        if waiting and not (self.keep or self.replace):
            cause = f"Benefits are already waiting for {listing(waiting)}, and only one Meal counts"
            undecided.append(Phrase(cause, ": choose ", Opt("keep"), " or ", Opt("replace"), "."))
        if undecided:
            advice = kitchen.advice(game, kitchen.picks_for(meal, eaters))
            raise Refusal(joined(" ", [*undecided, advice] if advice else undecided))

    def run(self, game: Game) -> Eaten:
        meal, contents, eaters = self.check(game)
        kitchen.mark_eaten(game, meal, eaters)
        kitchen.clear_finished(game)
        benefits = Benefits(meal=meal.name, contents=contents)
        diners, notes, choices = [], kitchen.revelation(meal), list[Boon]()
        for eater in eaters:
            if kept := self._keeps(eater):
                fed, happened = eating.keep(game.rules, eater, meal.contents, contents)
            else:
                fed, happened = eating.eat(game.rules, eater, benefits)
            notes += happened
            choices += fed.waiting.choices if fed.waiting else []
            diners.append(_diner(game, eater, game.put(fed), kept=kept))
        if choices:
            notes.append(Phrase(f"Each eater now takes {_options(choices)}.", _CHOOSE))
        summary = f"{listing(eater.name for eater in eaters)} ate {meal.name}."
        return Eaten(summary=summary, notes=notes, eaters=diners)


class Choose(CharacterChange[Game]):
    """Pick a quality of a Meal whose contents were hidden until it was eaten."""

    path = "choose"
    title = "Pick a quality"
    example = {"who": "Mina", "quality": "empowering"}

    quality: Annotated[Name, Ask("The quality to take.", "offered")]

    def check(self, game: Game) -> tuple[Character, Boon]:
        eater = game.character(self.who)
        if not eater.waiting or not eater.waiting.choices:
            raise Refusal(f"{eater.name} has no quality left to pick.")
        return eater, eating.pick(game.rules, eater.waiting.choices, self.quality)

    def run(self, game: Game) -> Eaten:
        eater, chosen = self.check(game)
        fed, notes = eating.choose(game.rules, eater, chosen)
        kept = bool(eater.waiting and eater.waiting.tasted)
        diner = _diner(game, eater, game.put(fed), kept=kept)
        return Eaten(summary=f"{eater.name} takes {chosen.name}.", notes=notes, eaters=[diner])


def _gains(eater: Diner) -> str:
    held = eater.next_encounter
    blocked = (line for figure in held.figures for line in figure.lines if line.blocked)
    named = ", ".join(filter(None, [brief(held.figures), *held.states]))
    said = [
        f"Keeps {wording.meal_name(held)}" if eater.kept else "",
        named or "No change to any number",
        f"Harmful: {listing(held.harmful)}" if held.harmful else "",
        *(f"{counter.name} x{counter.of}" for counter in held.counters),
        *dict.fromkeys(map(wording.line, blocked)),
    ]
    return "\n".join(filter(None, said))
