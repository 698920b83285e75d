"""Eating a Meal, and picking its quality."""

from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple

from stockpot.core import kitchen
from stockpot.core.command import UNTOLD, Outcome
from stockpot.core.commands import eating as core
from stockpot.core.commands.character import CharacterChange
from stockpot.core.errors import Refusal
from stockpot.core.fields import AsAdvised, Ask, Choice
from stockpot.core.game import END_FIRST
from stockpot.core.phrases import Cmd, Fix, Opt, Phrase, all_of, joined, not_both
from stockpot.core.values import Many, Name, T, Text, Value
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


class Serving(NamedTuple):
    """One eater, with the qualities left to them and whether they keep an earlier Meal."""

    eater: Character
    picked: Contents
    keeps: bool | None
    """None while benefits are waiting and they have yet to say."""

    def to_pick(self, meal: Meal) -> list[Boon]:
        """The qualities that they must still choose among."""
        left = self.picked.qualities
        if self.keeps:
            left = eating.left_to_keeper(self.eater, meal.contents, self.picked)
        # What is hidden is tasted first, and its quality picked afterwards with `choose`.
        return left if len(left) > 1 and meal.secret is None else []


def undecided_benefits(servings: Sequence[Serving]) -> dict[str, str]:
    """Those who have yet to keep or replace, and the Meal that waits for each."""
    return {e.name: e.waiting.meal for e, _, keeps in servings if e.waiting and keeps is None}


def _pair(typed: str) -> tuple[str, str]:
    who, _, quality = typed.rpartition("=")
    if not (who.strip() and quality.strip()):
        raise Refusal(f"'{typed}' is not an eater and a quality. Write it like Mina=empowering.")
    return who.strip(), quality.strip()


def _by_eater(
    game: Game, eaters: Sequence[Character], choices: Iterable[tuple[str, T]]
) -> dict[int, T]:
    found: dict[int, T] = {}
    for name, choice in choices:
        if (eater := game.character(name)) not in eaters:
            raise Refusal(f"A choice is given for {eater.name}, who is not eating.")
        if found.setdefault(eater.id, choice) != choice:
            raise Refusal(f"Two different choices are given for {eater.name}. Give one.")
    return found


def _own(game: Game) -> list[Choice]:
    return [(c.name, c.name) for c in game.everyone() if game.actor.plays(c.id)]


def _with_benefits(game: Game) -> list[Choice]:
    return [(name, label) for name, label in _own(game) if game.character(name).waiting]


def _on_offer(game: Game) -> list[Choice]:
    return [(name, name) for name in game.choices("offered")]


class Eat(core.Eat[Game]):
    """Eat a Meal: Hunger eases now, and its benefits wait for the next encounter.

    A choice for one eater goes before the choice for all. One who keeps an earlier Meal still
    gets what one quality does on eating, such as Full Recovery's refill.
    """

    example = {"who": ["Mina"]}

    quality: Annotated[Name | None, Ask("The quality to take, of several.", "offered")] = None
    keep: Annotated[bool, Ask("Keep benefits that are already waiting.")] = False
    replace: Annotated[bool, Ask("Give up benefits that are already waiting.")] = False
    picks: Annotated[
        Many[Text],
        Ask(
            "One eater's own quality, such as Mina=empowering.",
            flag="pick",
            label="Or a quality each",
            hint="For eaters who pick differently.",
            keys=_own,
            picker=_on_offer,
        ),
    ] = []
    keep_for: Annotated[
        Many[Name], Ask("One who keeps what is waiting.", "party", picker=_with_benefits)
    ] = []
    replace_for: Annotated[
        Many[Name], Ask("One who gives up what is waiting.", "party", picker=_with_benefits)
    ] = []
    as_advised: AsAdvised = False

    def _eaters(self, game: Game, meal: Meal) -> list[Character]:
        asked = kitchen.diners(game, meal, self.who)
        eaters = [eater for eater in asked if not eater.fighting]
        if not eaters or (self.who and len(eaters) < len(asked)):
            fighting = listing(eater.name for eater in asked if eater.fighting)
            raise Refusal(f"{fighting} cannot eat a Meal in an encounter.", END_FIRST)
        check_picked(eaters)
        return eaters

    def _picked(self, game: Game, meal: Meal, quality: str | None) -> Contents:
        if quality and meal.secret is not None and not meal.contents.qualities:
            raise Refusal(
                f"No quality is known in {meal.name}.",
                Fix("Eat it first, then use ", Cmd("choose"), "."),
            )
        return eating.pick_quality(game.rules, meal.contents, quality)

    def servings(self, game: Game) -> tuple[Meal, list[Serving]]:
        if self.keep and self.replace:
            raise Refusal(not_both("keep", "replace"))
        meal = kitchen.find_meal(game, self.meal)
        eaters, usual = self._eaters(game, meal), self._picked(game, meal, self.quality)
        pairs = ((who, self._picked(game, meal, name)) for who, name in map(_pair, self.picks))
        picks = _by_eater(game, eaters, pairs)
        said = [(who, True) for who in self.keep_for] + [(who, False) for who in self.replace_for]
        keeps = _by_eater(game, eaters, said)
        others = self.keep if self.keep or self.replace else None
        if self.as_advised and not self.quality:
            offered = {q.slug: meal.contents.but(qualities=[q]) for q in meal.contents.qualities}
            qualities = kitchen.advised(game, meal, "quality")
            picks = {id: offered[q] for id, q in qualities.items() if q in offered} | picks
        if self.as_advised and others is None:
            keeps = {
                id: v == "keep" for id, v in kitchen.advised(game, meal, "meal").items()
            } | keeps
        return meal, [
            Serving(e, picks.get(e.id, usual), keeps.get(e.id, others) if e.waiting else False)
            for e in eaters
        ]

    def check(self, game: Game) -> tuple[Meal, list[Serving]]:
        """A default never makes a player's choice for them."""
        (meal, servings), undecided = self.servings(game), list[str]()
        if several := max((serving.to_pick(meal) for serving in servings), key=len):
            unsaid = listing(each.eater.name for each in servings if each.to_pick(meal))
            cause = f"Each eater takes one of {_options(several)}: choose a "
            apart = Fix("Or give each their own with ", Opt("pick"), ".")
            undecided.append(
                Phrase(cause, Opt("quality"), f" for {unsaid}.", apart if servings[1:] else "")
            )
        if waiting := undecided_benefits(servings):
            held = listing(f"{name} ({earlier})" for name, earlier in waiting.items())
            cause = f"Benefits are already waiting for {held}, and only one Meal counts: choose "
            apart = Fix("Where they differ, use ", Opt("keep-for"), " or ", Opt("replace-for"), ".")
            either = all_of([Opt("keep"), Opt("replace")], "or")
            undecided.append(Phrase(cause, either, ".", apart if len(waiting) > 1 else ""))
        if undecided:
            advice = kitchen.advice(
                game, kitchen.picks_for(meal, [each.eater for each in servings])
            )
            raise Refusal(joined(" ", [*undecided, advice] if advice else undecided))
        return meal, servings

    def run(self, game: Game) -> Eaten:
        meal, servings = self.check(game)
        eaters = [serving.eater for serving in servings]
        kitchen.mark_eaten(game, meal, eaters)
        kitchen.clear_finished(game)
        diners, notes, choices = [], kitchen.revelation(meal), list[Boon]()
        for eater, picked, keeps in servings:
            if keeps:
                fed, happened = eating.keep(game.rules, eater, meal.contents, picked)
            else:
                benefits = Benefits(meal=meal.name, contents=picked)
                fed, happened = eating.eat(game.rules, eater, benefits)
            notes += happened
            choices += fed.waiting.choices if fed.waiting else []
            diners.append(_diner(game, eater, game.put(fed), kept=bool(keeps)))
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

    def told_to_others(self, outcome: Outcome, named: Sequence[str]) -> str:
        return UNTOLD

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
