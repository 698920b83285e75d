"""Asking what to cook: the options and the answer that every game shares."""

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, NamedTuple, Self, TypeVar

from pydantic import Field

from stockpot.core import kitchen, limits, pot, topics
from stockpot.core.actor import ONLOOKER
from stockpot.core.command import G, GameCommand, Noted, Query
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Choice
from stockpot.core.game import AnyGame
from stockpot.core.names import split
from stockpot.core.pack import pick
from stockpot.core.pantry import Stock
from stockpot.core.phrases import Fix, Note, Opt, Phrase, all_of, joined, not_both
from stockpot.core.planning import Goal, PlanRequest, exceeds
from stockpot.core.refs import ref
from stockpot.core.rows import Character, Detail, Pick, Ref
from stockpot.core.values import Many, Name, Text, Value
from stockpot.core.words import grouped, listing, percent, plain_minus, tally
from stockpot.present.blocks import Blocks, Heading, Paragraph, Table

_WEIGHT = re.compile(r"([^=:]+)[=:] ?([+-]?(?:[0-9]{1,4}(?:\.[0-9]{1,3})?|\.[0-9]{1,3}))")


_SOURCES_NAMED = 4
Question = dict[str, Any]
"""The fields of a `plan` command."""


def _stats(game: AnyGame) -> list[Choice]:
    goals = game.rules.goals()
    return [(slug, goals[slug].name) for slug in game.choices("goals")]


class Gain(Value):
    """What one eater gets."""

    name: str
    text: str
    """Their totals once they have eaten, as `preview` gives them."""
    gained: list[str]
    lost: list[str]
    """With `gained`, against not eating."""

    @property
    def lines(self) -> list[str]:
        sides = (("Gains", self.gained), ("Loses", self.lost))
        return [self.text, *(f"{verb}: {', '.join(said)}" for verb, said in sides if said)]


class Suggestion(Value):
    """A plan as the shared pot takes it, in terms that outlast a rename."""

    portions: Annotated[list[Ref], Field(max_length=limits.PORTIONS)]
    cook: int
    picks: list[Pick]
    then: Question | None = None
    """In a rest of several pots, what to ask for the next."""
    details: Annotated[list[Detail], Field(max_length=limits.LIST)] = []

    @classmethod
    def of(
        cls, game: AnyGame, ingredients: Sequence[str], cook: Character, picks: Sequence[Pick]
    ) -> Self:
        portions = [ref(game, name) for name in ingredients]
        return cls(portions=portions, cook=cook.id, picks=list(picks))


class Pot(NamedTuple):
    """A plan's bare result, for comparing."""

    ingredients: list[str]
    expected: float


class Plan(Value):
    name: str
    ingredients: list[str]
    cook: str
    target: int | None
    chance: float
    worth: float
    """What it adds to the goal if the check succeeds."""
    expected: float
    sources: dict[str, float]
    """The parts of `worth`, by what people call them."""
    gains: Sequence[Gain]
    characters: Sequence[Any]
    """As `preview` gives them, with the advised choices made."""
    suggestion: Suggestion
    unassessed: list[str] = []
    command: Note
    advice: list[Note]
    """How to eat it."""
    follows: dict[str, str] = {}
    """In a rest of several pots, a sentence on the next one for `success` and for `failure`."""

    @property
    def odds(self) -> str:
        portions = listing(tally(self.ingredients), most=len(self.ingredients) + 1)
        odds = "" if self.target is None else f": {percent(self.chance)} against {self.target}"
        return f"{self.cook} cooks {portions or self.name}{odds}."

    @property
    def why(self) -> str:
        """Where its worth comes from, and what counts against it."""
        ordered = sorted(self.sources.items(), key=lambda source: -abs(source[1]))
        whole = sum(worth for _, worth in ordered if worth > 0)
        shares = [f"{name} ({percent(worth / whole)})" for name, worth in ordered if worth > 0]
        shares[_SOURCES_NAMED:] = ["smaller gains"] if len(shares) > _SOURCES_NAMED else []
        good = f"Its worth comes from {listing(shares)}." if shares else "It adds nothing."
        against = listing((name for name, worth in ordered if worth < 0), most=_SOURCES_NAMED)
        return f"{good} Counted against it: {against}." if against else good

    @property
    def servings(self) -> list[tuple[str, tuple[str, ...]]]:
        """The eaters who get the same, and what that is."""
        alike = grouped((tuple(gain.lines), gain.name) for gain in self.gains)
        return [(", ".join(names), lines) for lines, names in alike.items()]

    @property
    @abstractmethod
    def duration(self) -> str:
        """How long it lasts, as a sentence."""

    def blocks(self, place: int) -> Blocks:
        yield Heading(f"{place}. {self.name}", f"expected {number(self.expected)}")
        yield Paragraph(f"{self.odds} {self.duration} {self.why}")
        if self.unassessed:
            yield Paragraph(f"Not yet assessed: {listing(self.unassessed)}.", "bad")
        yield Table([(names, "\n".join(lines)) for names, lines in self.servings])
        yield from map(Paragraph, [*self.advice, *self.follows.values()])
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


def summed(each: Iterable[Mapping[str, Fraction]]) -> dict[str, float]:
    """A plan's `sources`, from those of each eater."""
    alike = grouped(source for sources in each for source in sources.items())
    return {name: float(whole) for name, parts in alike.items() if (whole := sum(parts))}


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

    _for_shared_pot: bool = False
    _spares_reserved: bool = True

    def for_shared_pot(self) -> Self:
        """The same question, kept to the portions that every player can see in the pantry."""
        asked = self.but()
        asked._for_shared_pot = True
        return asked

    def _with_reserved(self) -> Self:
        asked = self.but()
        asked._spares_reserved = False
        return asked

    def later(self) -> Question | None:
        """In a rest of several pots, the game's own fields for the next one."""
        return None

    def following(self, game: AnyGame) -> Question | None:
        """The question that gives a rest's next pot. Any player may come to ask it."""
        if (later := self.later()) is None:
            return None
        kept = self.model_dump(include={*Goals.model_fields, "cook"} - {"use"})
        banned = {pot.find(game, name, held=False).name for name in self._banned(game)}
        never = [stock.name for stock in game.shelf() if stock.name in banned]
        return kept | later | {"never": never, "top": 1}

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
            found = _WEIGHT.fullmatch(plain_minus(text))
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
            base = Goal.of(rules.presets[slug])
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
        if self._spares_reserved:
            banned |= {s.name for s in shelf if game.is_reserved(s) and s.name not in must}
        if self._for_shared_pot and not game.unlimited:
            shelf = [seen for stock in shelf if (seen := stock.as_far_as_seen()).lots]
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
            fix = Fix("Narrow it with ", Opt("use"), " or ", Opt("never"), ".")
            notes.append(
                Phrase("The search reached its work limit, so a better meal may exist.", fix)
            )
        hidden = {row.name for row in game.secrets() if isinstance(row, Stock)}
        plans = [
            plan.but(
                unassessed=[name for name in dict.fromkeys(plan.ingredients) if name in hidden],
                suggestion=plan.suggestion.but(then=self.following(game)),
            )
            for plan in found.plans
        ]
        return found.but(notes=notes, plans=plans)

    def best_pot(self, game: G, cooks: Sequence[Any], above: float) -> Pot | None:
        """The best single pot, if its expected worth is above this."""
        better = (p for p in self.search(game, cooks, 1).plans if exceeds(p.expected, above))
        return next((Pot(plan.ingredients, plan.expected) for plan in better), None)

    def yardstick(self, game: G, cooks: Sequence[Any], best: Plan) -> tuple[str, float]:
        """What a pot with reserved stock is compared with, and its expected worth."""
        return "plan", best.expected

    def reserve_notes(self, game: G, cooks: Sequence[Any], best: Plan) -> list[str]:
        """What reserved stock would add, if anything."""
        if not (reserved := self._reserved(game)):
            return []
        what, expected = self.yardstick(game, cooks, best)
        richer = self._with_reserved().best_pot(game, cooks, expected)
        if not richer or not (used := [n for n in richer.ingredients if n in reserved]):
            return []
        return [
            Phrase(
                f"Reserved {listing(dict.fromkeys(used))} would add "
                f"{number(richer.expected - expected)} to the best {what}'s {number(expected)}.",
                Fix("To allow that, name it with ", Opt("use"), "."),
            )
        ]

    def _reserved(self, game: AnyGame) -> set[str]:
        """What only the reserve keeps out of the pot."""
        reserved = {stock.name for stock in game.shelf() if game.is_reserved(stock)}
        named = {stock.name for stock in pot.read(game, self.use)} if self.use else set()
        return reserved - named - {pot.find(game, n, held=False).name for n in self._banned(game)}

    def obstacle(self, game: G, cooks: Sequence[Any], named: str | None) -> str:
        looser = dict(self.looser(game))
        trials = [(label, self.but(**fields), cooks) for label, fields in looser.items()]
        if reserved := sorted(self._reserved(game)):
            label = Phrase(f"the reserve on {listing(reserved, most=3)} (", Opt("use"), ")")
            trials.append((label, self._with_reserved(), cooks))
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
    about = topics.EVERYDAY
    title = "Suggest a pot"

    cook: Annotated[Name | None, Ask("Who cooks. Default: whoever is best for it.", "party")] = None
    top: Annotated[int, Field(ge=1, le=25), Ask("How many plans.", advanced=True)] = 5

    def plan(self, game: G, cook: str | None, top: int, *, own_cooks: bool = False) -> Plans:
        """Only the one who asks reads this, so it may name reserved stock that is hidden."""
        found = super().plan(game, cook, top, own_cooks=own_cooks)
        if not (found.exact or self.later()):
            return found
        cooks = kitchen.possible_cooks(game.fork(ONLOOKER), cook)
        return found.but(notes=[*found.notes, *self.reserve_notes(game, cooks, found.plans[0])])
