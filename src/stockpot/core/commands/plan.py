"""Asking what to cook: the options that every game shares."""

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field

from stockpot.core import kitchen, limits, pot, topics
from stockpot.core.actor import ONLOOKER
from stockpot.core.command import G, GameCommand, Query
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Choice
from stockpot.core.game import AnyGame
from stockpot.core.lists import split
from stockpot.core.pack import pick
from stockpot.core.pantry import Stock
from stockpot.core.phrases import Fix, Opt, Phrase, all_of, joined, not_both
from stockpot.core.planning import Goal, PlanRequest, Question, exceeds
from stockpot.core.values import Many, Name, Text
from stockpot.core.words import decimal, listing, percent, plain_minus

if TYPE_CHECKING:
    from stockpot.core.plans import Plans

_WEIGHT = re.compile(r"([^=:]+)[=:] ?([+-]?(?:[0-9]{1,4}(?:\.[0-9]{1,3})?|\.[0-9]{1,3}))")


def _stats(game: AnyGame) -> list[Choice]:
    goals = game.rules.goals()
    return [(slug, goals[slug].name) for slug in game.choices("goals")]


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

    def for_shared_pot(self) -> Self:
        """The same question, kept to the portions that every player can see in the pantry."""
        asked = self.but()
        asked._for_shared_pot = True
        return asked

    def later(self) -> Question | None:
        """In a rest of several pots, the game's own fields for the next one."""
        return None

    def following(self, game: AnyGame) -> Question | None:
        """The question that gives a rest's next pot. Any player may come to ask it."""
        if (later := self.later()) is None:
            return None
        kept = self.model_dump(include={*Goals.model_fields, "cook"} - {"use"})
        banned = self._banned(game)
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
        banned = self._banned(game)
        if both := [name for name in must if name in banned]:
            options = all_of([Opt("use"), Opt("never")])
            raise Refusal(f"{listing(both)} is named by both ", options, ". Leave one out.")
        if not (shelf := game.shelf()):
            raise Refusal("The pantry is empty.", pot.STOCK_UP)
        if self._for_shared_pot and not game.unlimited:
            shelf = [seen for stock in shelf if (seen := stock.as_far_as_seen()).lots]
        allowed = [stock for stock in shelf if stock.name not in banned] if banned else shelf
        reserved = {s.name: s for s in allowed if game.is_reserved(s) and s.name not in must}
        return PlanRequest(
            goal=self.aim(game),
            cooks=cooks,
            eaters=game.named_or_everyone(self.eaters) if self.eaters else game.everyone(),
            stocks=[s for s in allowed if s.name not in reserved] if reserved else allowed,
            must=must,
            min_chance=Fraction(str(self.min_chance)),
            top=top,
            reserved=reserved,
        )

    def _banned(self, game: AnyGame) -> set[str]:
        """What `--never` names. The shelf comes first, so a prefix means what it does in a pot."""
        banned = set()
        for name in self.never:
            try:
                banned.add(pot.find(game, name).name)
            except Refusal:
                banned.add(pot.find(game, name, held=False).name)
        return banned

    def looser(self, game: G) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each constraint in force, and the fields that lift it."""
        if self.min_chance:
            yield Phrase(Opt("min-chance"), f" {self.min_chance:g}"), {"min_chance": 0}
        if self.use:
            yield Phrase(Opt("use"), f" {listing(self.use)}"), {"use": []}
        if self.never:
            yield Phrase(Opt("never"), f" {listing(self.never)}"), {"never": []}

    @abstractmethod
    def search(self, game: G, request: PlanRequest) -> "Plans":
        """The best plans, or none if nothing qualifies."""

    def plan(self, game: G, cook: str | None, top: int, *, own_cooks: bool = False) -> "Plans":
        """The best plans with their notes, or a refusal that says what is in the way."""
        cooks = kitchen.possible_cooks(game if own_cooks else game.fork(ONLOOKER), cook)
        return self.answer(game, self.request(game, cooks, top), cook)

    def answer(self, game: G, request: PlanRequest, cook: str | None) -> "Plans":
        found = self.search(game, request)
        if not found.plans:
            raise Refusal(self.obstacle(game, request, cook))
        notes = list(found.notes)
        if found.plans[0].expected <= 0:
            notes.append("No meal adds anything to this goal. This one costs it the least.")
        if not found.exact:
            fix = Fix("Narrow it with ", Opt("use"), " or ", Opt("never"), ".")
            notes.append(
                Phrase("The search reached its work limit, so a better meal may exist.", fix)
            )
        hidden = {row.name for row in game.secrets() if isinstance(row, Stock)}
        then = self.following(game)
        plans = [
            plan.but(
                unassessed=[name for name in dict.fromkeys(plan.ingredients) if name in hidden],
                suggestion=plan.suggestion.but(then=then),
            )
            for plan in found.plans
        ]
        return found.but(notes=notes, plans=plans)

    def for_one_pot(self, game: G) -> Self:
        """The same question without the rest that may follow its pot."""
        return self

    def obstacle(self, game: G, request: PlanRequest, named: str | None) -> str:
        """Why no meal qualifies: each constraint that could be dropped, and what that gives."""
        cooks, looser = request.cooks, dict(self.looser(game))
        trials = [(label, self.but(**fields)) for label, fields in looser.items()]
        searches = [(label, each, each.request(game, cooks, 1)) for label, each in trials]
        if reserved := sorted(request.reserved):
            label = Phrase(f"the reserve on {listing(reserved, most=3)} (", Opt("use"), ")")
            searches.append((label, self, request.with_reserved()._replace(top=1)))
        if named:
            anyone = request._replace(cooks=kitchen.possible_cooks(game, None), top=1)
            searches.append((Phrase(Opt("cook"), f" {named}"), self, anyone))
        ways_out = [
            Phrase(
                "without ", label, f", the best is {plans[0].name} at {percent(plans[0].chance)}"
            )
            for label, options, asked in searches
            if (plans := options.search(game, asked).plans)
        ]
        if ways_out:
            return Phrase(
                "No meal qualifies.", Fix("Drop a constraint: ", joined("; ", ways_out), ".")
            )
        lifted = self.but(**{k: v for fields in looser.values() for k, v in fields.items()})
        if looser and lifted.search(game, lifted.request(game, cooks, 1)).plans:
            return Phrase(
                "No meal qualifies: ", all_of(looser), " are in the way together. Drop some."
            )
        names = listing(cook.name for cook in cooks)
        return f"No meal qualifies: the pantry holds nothing that {names} could make into one."


class PlanMeal(Goals[G], Query[G]):
    path = "plan"
    about = topics.EVERYDAY
    title = "Suggest a pot"

    cook: Annotated[Name | None, Ask("Who cooks. Default: whoever is best for it.", "party")] = None
    top: Annotated[int, Field(ge=1, le=25), Ask("How many plans.", advanced=True)] = 5

    def answer(self, game: G, request: PlanRequest, cook: str | None) -> "Plans":
        """With what reserved stock would add. Only the asker reads it, so it may name a secret."""
        found = super().answer(game, request, cook)
        if not request.reserved or not (found.exact or self.later()):
            return found
        # A rest is too long to plan twice, so single pots are compared.
        single, request, best, what = self.for_one_pot(game), request._replace(top=1), found, "plan"
        if single is not self:
            best, what = single.search(game, request), "single pot"
        expected = best.plans[0].expected
        richer = single.search(game, request.with_reserved()._replace(above=expected)).plans
        if not richer or not exceeds(richer[0].expected, expected):
            return found
        if not (used := dict.fromkeys(n for n in richer[0].ingredients if n in request.reserved)):
            return found
        note = Phrase(
            f"Reserved {listing(used)} would add {decimal(richer[0].expected - expected)} "
            f"to the best {what}'s {decimal(expected)}.",
            Fix("To allow that, name it with ", Opt("use"), "."),
        )
        return found.but(notes=[*found.notes, note])
