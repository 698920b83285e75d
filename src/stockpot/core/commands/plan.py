"""Asking what to cook: the options and the answer that every game shares."""

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from pydantic import Field

from stockpot.core import kitchen, limits, pot
from stockpot.core.actor import ONLOOKER
from stockpot.core.command import G, GameCommand, Noted, Query
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Choice
from stockpot.core.game import AnyGame
from stockpot.core.names import split
from stockpot.core.pack import pick
from stockpot.core.phrases import Fix, Note, Opt, Phrase, all_of, joined, not_both
from stockpot.core.planning import Goal, PlanRequest
from stockpot.core.values import Many, Name, Text, Value
from stockpot.core.words import grouped, listing, percent, tally
from stockpot.present.blocks import Blocks, Heading, Paragraph, Table

_WEIGHT = re.compile(r"([^=:]+)[=:] ?([+-]?(?:[0-9]{1,4}(?:\.[0-9]{1,3})?|\.[0-9]{1,3}))")


def _stats(game: AnyGame) -> list[Choice]:
    goals = game.rules.goals()
    return [(slug, goals[slug].name) for slug in game.choices("goals")]


class Gain(Value):
    """What one eater gets, against not eating."""

    name: str
    text: str


class Plan(Value):
    name: str
    ingredients: list[str]
    cook: str
    target: int
    chance: float
    worth: float
    """What it adds to the goal if the check succeeds."""
    expected: float
    gains: Sequence[Gain]
    command: Note
    advice: list[Note]
    """How to eat it."""

    @property
    def odds(self) -> str:
        portions = listing(tally(self.ingredients), most=len(self.ingredients) + 1)
        return f"{self.cook} cooks {portions}: {percent(self.chance)} against {self.target}."

    @property
    @abstractmethod
    def duration(self) -> str:
        """How long it lasts, as a sentence."""

    def blocks(self, place: int) -> Blocks:
        yield Heading(f"{place}. {self.name}", f"expected {number(self.expected)}")
        yield Paragraph(f"{self.odds} {self.duration}")
        alike = grouped((gain.text, gain.name) for gain in self.gains)
        yield Table([(", ".join(names), text) for text, names in alike.items()])
        yield from map(Paragraph, self.advice)
        yield Paragraph(self.command, "command")


class Plans(Noted):
    goal: str
    plans: Sequence[Plan]
    exact: bool

    def blocks(self) -> Blocks:
        yield Paragraph(f"Goal: {self.goal}.", "quiet")
        yield from map(Paragraph, self.notes)
        for place, plan in enumerate(self.plans, 1):
            yield from plan.blocks(place)


P = TypeVar("P", bound=Plan)


def ranked(found: Sequence[tuple[Fraction, P]]) -> list[P]:
    """By exact expected worth, equals as they came. Those that do no good only if all are so."""
    ordered = sorted(found, key=lambda each: -each[0])
    return [plan for expected, plan in ordered if expected > 0] or [plan for _, plan in ordered[:1]]


class Goals(GameCommand[G]):
    goal: Annotated[Name | None, Ask("A preset goal. Default: all-round.", "presets")] = None
    maximize: Annotated[
        Name | None,
        Ask("One stat to get the most of.", "goals", label="Or the most of", picker=_stats),
    ] = None
    weights: Annotated[
        Many[Text], Ask("What a point of a stat is worth, as STAT=N.", flag="weight", advanced=True)
    ] = []
    eaters: Annotated[
        Many[Name], Ask("Whose gains count. Default: everyone.", "party", flag="for")
    ] = []
    min_chance: Annotated[
        float, Field(ge=0, le=1), Ask("The least chance, from 0 to 1.", label="Least chance")
    ] = 0
    use: Annotated[
        Many[Text], Ask("An ingredient that must go in.", "pantry", advanced=True, repeats=True)
    ] = []
    never: Annotated[
        Many[Text], Ask("An ingredient that must not.", "pantry", advanced=True, repeats=True)
    ] = []

    def one_point_of(self, stat: str) -> Fraction:
        """What `--maximize` counts a point of this stat as."""
        return Fraction(1)

    def aim(self, game: AnyGame) -> Goal:
        """A stat or a preset, with any weights laid over it; or the weights alone."""
        rules, goals = game.rules, game.rules.goals()
        if self.goal and self.maximize:
            raise Refusal(not_both("goal", "maximize"))
        own = {}
        for text in split(self.weights):
            found = _WEIGHT.fullmatch(text.replace("\N{MINUS SIGN}", "-"))
            if not found or abs(Fraction(found[2])) > limits.SMALL:
                raise Refusal(
                    f"'{text}' is not a weight. Write STAT=N, with N within {limits.SMALL:,} of 0 "
                    "and at most three decimals."
                )
            own[pick(found[1].strip(), goals, "stat")] = Fraction(found[2])
        if self.maximize:
            stat = pick(self.maximize, goals, "stat")
            base = Goal(goals[stat].name, {stat: self.one_point_of(stat)})
        elif self.goal or not own:
            slug = pick(self.goal or next(iter(rules.presets)), rules.presets, "goal")
            preset = rules.presets[slug]
            weights = {stat: Fraction(f"{weight:.3f}") for stat, weight in preset.weights.items()}
            base = Goal(preset.name, weights, preset)
        else:
            return Goal("your weights", own)
        name = f"{base.name} with your weights" if own else base.name
        return Goal(name, {**base.weights, **own}, base.preset)

    def request(self, game: AnyGame, cooks: Sequence[Any], top: int) -> PlanRequest:
        must = (
            Counter(p.ingredient.name for p in pot.fill(game, self.use)) if self.use else Counter()
        )
        banned = {pot.find(game, name, held=False).name for name in self._banned(game)}
        if both := [name for name in must if name in banned]:
            options = all_of([Opt("use"), Opt("never")])
            raise Refusal(f"{listing(both)} is named by both ", options, ". Leave one out.")
        if not (shelf := game.shelf()):
            raise Refusal("The pantry is empty.", pot.STOCK_UP)
        return PlanRequest(
            goal=self.aim(game),
            cooks=cooks,
            eaters=game.named_or_everyone(self.eaters) if self.eaters else game.everyone(),
            stocks=[s for s in shelf if s.name not in banned] if banned else shelf,
            must=must,
            min_chance=Fraction(str(self.min_chance)),
            top=top,
        )

    def _banned(self, game: AnyGame) -> Iterator[str]:
        """What is on the shelf comes first, so that a prefix means what it does in a pot."""
        for name in self.never:
            try:
                yield pot.find(game, name).name
            except Refusal:
                yield name

    def looser(self, game: G) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each constraint in force, and the fields that lift it."""
        if self.min_chance:
            yield Phrase(Opt("min-chance"), f" {self.min_chance:g}"), {"min_chance": 0}
        if self.use:
            yield Phrase(Opt("use"), f" {listing(self.use)}"), {"use": []}
        if self.never:
            yield Phrase(Opt("never"), f" {listing(self.never)}"), {"never": []}

    @abstractmethod
    def search(self, game: G, cooks: Sequence[Any], top: int) -> Plans:
        """The best plans, or none if nothing qualifies."""

    def plan(self, game: G, cook: str | None, top: int, *, own_cooks: bool = False) -> Plans:
        cooks = kitchen.possible_cooks(game if own_cooks else game.fork(ONLOOKER), cook)
        found = self.search(game, cooks, top)
        if not found.plans:
            raise Refusal(self.obstacle(game, cooks, cook))
        notes = list(found.notes)
        if found.plans[0].expected <= 0:
            notes.append("No meal adds anything to this goal. This one costs it the least.")
        if not found.exact:
            notes.append("The search reached its work limit, so a better meal may exist.")
        return found.but(notes=notes)

    def obstacle(self, game: G, cooks: Sequence[Any], named: str | None) -> str:
        looser = dict(self.looser(game))
        trials = [(label, self.but(**fields), cooks) for label, fields in looser.items()]
        if named:
            trials.append(
                (Phrase(Opt("cook"), f" {named}"), self, kitchen.possible_cooks(game, None))
            )
        ways_out = [
            Phrase(
                "without ", label, f", the best is {plans[0].name} at {percent(plans[0].chance)}"
            )
            for label, options, able in trials
            if (plans := options.search(game, able, 1).plans)
        ]
        if ways_out:
            return Phrase(
                "No meal qualifies.", Fix("Drop a constraint: ", joined("; ", ways_out), ".")
            )
        lifted = self.but(**{k: v for fields in looser.values() for k, v in fields.items()})
        if looser and lifted.search(game, cooks, 1).plans:
            return Phrase(
                "No meal qualifies: ", all_of(looser), " are in the way together. Drop some."
            )
        names = listing(cook.name for cook in cooks)
        return f"No meal qualifies: the pantry holds nothing that {names} could make into one."


def number(worth: float) -> str:
    return f"{worth:,.2f}".rstrip("0").removesuffix(".")


class PlanMeal(Goals[G], Query[G]):
    path = "plan"
    title = "Suggest a pot"

    cook: Annotated[Name | None, Ask("Who cooks. Default: whoever is best for it.", "party")] = None
    top: Annotated[int, Field(ge=1, le=25), Ask("How many plans.", advanced=True)] = 5
