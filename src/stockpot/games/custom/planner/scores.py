"""What dishes are worth: each eater's best way to take each outcome, summed by its chance."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, NamedTuple

import numpy as np

from stockpot.core.errors import Refusal

from ..rules import meal
from ..rules.choices import Chosen, each_choice
from ..rules.context import NOBODY, Context
from ..rules.dependencies import with_nested
from ..rules.dice_policy import LIKELIEST, looks_closely, ways_of
from ..rules.eating import Eating
from ..rules.formulas.tree import PERSONAL
from ..rules.rows import Character, Sheet
from ..rules.runner import EffectRunner
from .arrays import Floats, Ints, classes, split
from .pantry import Pantry
from .pots import Pots
from .runs import AnswerCache, Gains, PotGroup, Run, Start, amounts, spend
from .sheet_fields import SheetFields
from .steps import Script, Scripts
from .trees import pot_inputs, variables

Options = list[tuple[Chosen, Sheet]]
"""Each way that one eater can choose at cooking, and their sheet after it."""


@dataclass
class Batch:
    """Some pots that make one dish, with one cook and one set of the cook's choices."""

    dish: meal.Dish
    seats: Sequence[Options]
    best: Floats
    """Each pot's worth if every eater may choose as they like."""
    regrets: dict[int, Floats]
    """By seat, where there is a choice: how far short of that each way of choosing falls."""


class Helping(NamedTuple):
    """What one eater makes of a meal."""

    worth: float
    gains: Gains
    chosen: Chosen
    keep: bool


class _Odds(NamedTuple):
    rolls: list[tuple[dict[str, Any], float, bool]]
    """What formulas know of each way that it could go, its chance, and whether a meal is left."""
    servings: int | None


class _Outcome(NamedTuple):
    """The rolls of a check that effects cannot tell apart."""

    script: Script
    context: Context
    roll: dict[str, Any]
    cook: Character | None
    """If it is what befalls the cook, and not the meal."""
    chances: Floats
    """For each case of the odds."""


class Scores:
    def __init__(self, pantry: Pantry, fields: SheetFields) -> None:
        self._problem = problem = pantry.problem
        self._pantry, self._scripts = pantry, Scripts(pantry, fields)
        self.known = AnswerCache(fields, problem.request.goal.weights)
        eaters = problem.request.eaters
        self._before = {eater.id: amounts(problem.game, eater) for eater in eaters}
        self._bodies = {
            e.id: self.known.keys[repr([e.meters, e.items, e.counters, e.recipes, e.effects])]
            for e in eaters
        }
        self._odds: dict[Hashable, _Odds | None] = {}
        self._odds_reads, self._odds_inputs = variables(problem.odds), pot_inputs(problem.odds)
        self._starts: dict[Hashable, list[Start]] = {}
        self._terms_reads, self._terms_inputs = variables(problem.terms), pot_inputs(problem.terms)
        self._closely = looks_closely(variables(problem.eating + problem.terms))
        self._asks = any(e.stacking == "ask" for e in with_nested(problem.game, problem.effects))
        self._rewards = any(effect.who == "cook" for effect in problem.effects)

    def _odds_of(self, dish: meal.Dish, pots: Pots, row: int, seen: Hashable) -> _Odds | None:
        """None where they are too long, or cannot be worked out."""
        if not self._problem.eaten:
            return _Odds([], None)
        made = map(self._problem.game.rules.recipes.__getitem__, dish.recipes)
        key = *((r.check, r.meal) for r in made), dish.context.signature(self._odds_reads), seen
        if key not in self._odds:
            spend(pots.work(row))
            dish = meal.Dish(dish.order, dish.context.but(pot=pots.values(row)), dish.recipes)
            try:
                ways = ways_of(trial, closely=self._closely) if (trial := dish.check) else {None: 1}
                count = sum(ways.values())
                rolls = [
                    (trial.values(way) if trial and way else {}, n / count, dish.leaves_a_meal(way))
                    for way, n in ways.items()
                ]
                is_likely = not (least := self._problem.request.min_chance) or dish.chance >= least
                self._odds[key] = _Odds(rolls, dish.servings) if is_likely else None
            except Refusal:
                self._odds[key] = None
        return self._odds[key]

    def batches(
        self, pots: Pots, rows: Ints, dishes: Sequence[tuple[meal.Dish, Sequence[Options]]]
    ) -> list[Batch]:
        """Each outcome is eaten once for all the cooks to whom it is the same."""
        columns = [pots.column(node, rows) for node in self._odds_inputs]
        first, codes = classes((column.codes for column in columns), len(rows))
        cases = list(zip(rows[first].tolist(), *(c.at(first) for c in columns), strict=True))
        terms, choices = self._terms_inputs, self._problem.game.rules.choices
        alike = split(np.arange(len(rows)), pots.seen(terms, rows))
        groups = [(places, PotGroup(pots, rows[places], terms)) for places in alike]
        batches, due = list[Batch](), defaultdict[Hashable, list[Any]](list)
        for dish, seats in dishes:
            odds = [self._odds_of(dish, pots, row, tuple(seen)) for row, *seen in cases]
            open_ = {n: np.zeros((len(s), len(rows))) for n, s in enumerate(seats) if len(s) > 1}
            best = np.array([0.0 if each else np.nan for each in odds])[codes]
            batches.append(batch := Batch(dish, seats, best, open_))
            servings = tuple((each.servings or 0) if each else 0 for each in odds)
            seating = repr([[s.values.get(k) for _, s in seat] for k in choices for seat in seats])
            for sight, outcome in self._outcomes(dish, odds).items():
                due[sight, servings, seating].append((batch, outcome, servings))
        for outcomes in due.values():
            batch, outcome, servings = outcomes[0]
            each = self._helpings(groups, outcome, batch)
            if self._problem.game.rules.cooking.servings and each and not outcome.cook:
                is_served = np.arange(len(each))[:, None] < np.take(servings, codes)
                each = [(-np.sort(-np.concatenate(each), 0) * is_served).sum(0)[None]]
            common = sum((worths[0] for worths in each if len(worths) == 1), 0.0)
            for batch, outcome, _ in outcomes:
                # What is refused is NaN, which must not count where it cannot happen.
                chance = outcome.chances[codes]
                can_happen = bool(outcome.chances.all()) or chance > 0
                np.add(batch.best, chance * common, out=batch.best, where=can_happen)
                for n, worths in () if outcome.cook else batch.regrets.items():
                    np.add(worths, chance * each[n], out=worths, where=can_happen)
        for batch in batches:
            for worths in batch.regrets.values():
                batch.best += (most := np.fmax.reduce(worths))
                worths[:] = np.where(np.isnan(worths), np.inf, most - worths)
            batch.best[np.isnan(batch.best)] = -np.inf
        return batches

    def _outcomes(self, dish: meal.Dish, odds: Sequence[_Odds | None]) -> dict[Hashable, _Outcome]:
        """Each that effects can tell apart, by all that they see of it."""
        order, found = dish.order, dict[Hashable, _Outcome]()
        rewarded = [order.cook] if self._rewards and order.cook in order.eaters else []
        for n, case in enumerate(odds):
            for roll, chance, leaves_a_meal in case.rolls if case else ():
                for cook in [*rewarded, *[None] * leaves_a_meal]:
                    script = self._scripts.of(dish.recipes, roll, cooks=cook is not None)
                    told = (roll.get(key) for scope, key in script.reads if scope == "roll")
                    if (key := (id(script), cook and cook.id, *told)) not in found:
                        found[key] = _Outcome(script, dish.context, roll, cook, np.zeros(len(odds)))
                    found[key].chances[n] += chance
        anyone = dish.context.of(NOBODY)
        return {(key, anyone.signature(each.script.reads)): each for key, each in found.items()}

    def _helpings(
        self, groups: Sequence[tuple[Ints, PotGroup]], outcome: _Outcome, batch: Batch
    ) -> list[Floats]:
        """For each who partakes, the worth of each pot with each of their sheets."""
        context, script = outcome.context.given(outcome.roll), outcome.script
        count = sum(len(places) for places, _ in groups)

        def worths(who: Character, sheet: Sheet) -> Floats:
            found = np.full(count, np.nan)
            for places, group in groups:
                with suppress(Refusal):
                    ways = self._ways(group, script, context.of(sheet), who, bool(outcome.cook))
                    found[places] = reduce(np.fmax, (way.worths(group) for way, _ in ways))
            return found

        if outcome.cook:
            return [worths(outcome.cook, context.sheet)[None]]
        own = [var for var in script.reads if var.scope in PERSONAL]
        shared, each = dict[Hashable, Floats](), list[Floats]()
        for eater, seat in zip(self._problem.request.eaters, batch.seats, strict=True):
            key = self._bodies[eater.id], *(context.of(sheet).signature(own) for _, sheet in seat)
            if key not in shared:
                shared[key] = np.array([worths(eater, sheet) for _, sheet in seat])
            each.append(shared[key])
        return each

    def _ways(
        self, group: PotGroup, script: Script, context: Context, who: Character, cooks: bool
    ) -> Iterator[tuple[Run, Start]]:
        """Each way to take a meal: their choices, and whether they keep what they have."""
        spend()
        sheet, choices = context.sheet, context.game.rules.choices
        if choices:
            context = context.but(
                eaters=[sheet if s.id == who.id else s for s in context.facts.eaters]
            )
        made = tuple(map(sheet.values.get, choices))
        key = (
            who.id,
            cooks,
            made,
            bool(script.turns),
            group.terms,
            context.signature(self._terms_reads),
        )
        if key not in self._starts:
            seated = context.but(pot=group.pots.values(group.rows[0]))
            self._starts[key] = [
                Start(self.known.fields, runner, self._before[who.id], chosen)
                for chosen, runner in self._begun(seated, who, cooks, bool(script.turns))
            ]
        for start in self._starts[key]:
            later = {key: option for (_, key), option in start.chosen.items()}
            theirs = context.of(sheet.but(values=sheet.values | later)) if later else context
            yield Run(self.known, start, theirs, script), start

    def _begun(
        self, context: Context, who: Character, cooks: bool, chooses: bool
    ) -> Iterator[tuple[Chosen, EffectRunner]]:
        terms = context.game.rules.cooking
        if cooks:
            yield {}, EffectRunner(context, who, LIKELIEST)
            return
        may_ask = (terms.stacking == "ask" or terms.ask_when) and any(
            e.of_meal for e in who.effects
        )
        for keep in (False, True) if self._asks or may_ask else (False,):
            begin = partial(Eating, context, terms, who, LIKELIEST, defaults=False, chooses=chooses)
            yield from each_choice(partial(begin, keep=keep), {})

    def plainly(self, dish: meal.Dish, piles: Ints) -> tuple[dict[int, Helping], float]:
        """For one pot after a plain success: each helping, and the worth of what befalls the cook.

        Where servings are few, they go to those who gain most.
        """
        result = dish.plain_success
        group = PotGroup(Pots(self._pantry, piles[:, None]), np.arange(1), self._terms_inputs)
        context, order = dish.after(result), dish.order

        def helping(who: Character, sheet: Sheet, *, cooks: bool) -> Helping:
            script = self._scripts.of(dish.recipes, context.facts.values, cooks=cooks)
            ways = (
                Helping(float(s.worths(group)[0]), s.gains, way.chosen, bool(way.runner.keep))
                for s, way in self._ways(group, script, context.of(sheet), who, cooks)
            )
            return max(ways, key=lambda way: round(way.worth, 9))

        seats = zip(order.eaters, context.facts.eaters, strict=True)
        each = [(e.id, helping(e, s, cooks=False)) for e, s in seats if dish.leaves_a_meal(result)]
        each.sort(key=lambda pair: -round(pair[1].worth, 9))
        is_rewarded = self._rewards and order.cook in order.eaters
        reward = helping(order.cook, context.sheet, cooks=True).worth if is_rewarded else 0
        return dict(each[: dish.servings]), reward
