"""What many pots are worth, from the resolver's word on a few.

Where parts add up, an eater's gain is that of the meal without them, plus what each adds alone.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stockpot.core import pot
from stockpot.core.errors import Refusal

from ..rules import meal
from ..rules.checks import Result
from ..rules.effects import comes_on
from ..rules.luck import ways_of
from ..rules.parts import Effect
from ..rules.rows import Character, Contents, Sheet, Sourced
from .columns import FIXED, Codes, Ints, attempt
from .pots import Pots
from .reading import Reading
from .worth import Judge

Floats = NDArray[np.float64]
Scoring = Callable[[meal.Dish, Sequence[Sequence[Sheet]]], tuple[Floats, list[Floats]]]
_NOTHING = Sourced.model_construct(effect=Effect.model_construct(say="", when="no", on=["any"]))
"""Keeps a meal from having no effects, since nobody is asked to choose for one that has none."""


class _Sight(NamedTuple):
    """What the effects of one outcome can see."""

    columns: list[Ints]
    roll: list[str]
    cook: bool
    eaters: dict[int, int]
    """By id. Those who are alike to it have the same number."""


class _Class(NamedTuple):
    """Pots that differ only in their parts."""

    rows: Ints
    parts: list[tuple[int, int]]
    """Each part, and a pot that holds it."""
    places: Ints
    """For each pot, the places of its parts in that list."""
    helpings: dict[Hashable, Floats]


class Scores:
    def __init__(self, reading: Reading, pots: Pots, judge: Judge) -> None:
        self._reading, self._pots, self._judge, self._adds_up = (
            reading,
            pots,
            judge,
            reading.adds_up,
        )
        self._shelf = {stock.name: n for n, stock in enumerate(reading.request.stocks)}
        self._apart = reading.eaters_choose_apart()
        self._sights: dict[Hashable, _Sight] = {}
        self._worths: dict[Hashable, Floats] = {}
        self._portions: dict[int, list[pot.Portion]] = {}
        self._rewards = any(e.who == "cook" for e in reading.shared + reading.own)
        self._closely = bool(reading.keys(reading.eating, "roll") - {"outcome", "success"})

    def portions(self, row: int) -> list[pot.Portion]:
        if row not in self._portions:
            names = [name for _, each in self._pots.handfuls(row) for name in each]
            names.sort(key=self._shelf.__getitem__)
            self._portions[row] = pot.fill(self._reading.game, names) if names else []
        return self._portions[row]

    def of(self, rows: Ints) -> Scoring:
        """Given one of these pots as a dish and each eater's sheets, gives a batch's numbers."""
        held = self._pots.parts[rows][:, : None if self._adds_up else 0]
        holder = np.full(held.max(initial=0) + 1, -1)
        holder[held] = rows[:, None]
        parts = [(part, int(holder[part])) for part in np.flatnonzero(holder >= 0).tolist()]
        places = (np.cumsum(holder >= 0) - 1)[held]
        return partial(self._score, _Class(rows, parts, places, {}))

    def _score(
        self, pots: _Class, dish: meal.Dish, seats: Sequence[Sequence[Sheet]]
    ) -> tuple[Floats, list[Floats]]:
        shared = np.zeros(len(pots.rows))
        # An eater with nothing to choose needs no numbers of their own.
        worths = [np.zeros((len(s), len(shared))) if len(s) > 1 else shared[None] for s in seats]
        ways = ways_of(dish.trial, closely=self._closely) if dish.trial else {None: 1}
        for result, chance in ways.items():
            if self._rewards:
                shared += float(chance * self._judge.reward(dish, result))
            if not dish.leaves_a_meal(result):
                continue
            each = list(self._helpings(pots, dish, result, seats))
            if (servings := dish.servings) is not None and each:
                shared -= float(chance) * np.sort(-np.concatenate(each), 0)[:servings].sum(0)
            else:
                for worth, helping in zip(worths, each, strict=True):
                    worth += float(chance) * helping
        best = sum((worth.max(0) for worth in worths if len(worth) > 1), shared)
        none = np.broadcast_to(0.0, (1, len(best)))
        regrets = [np.nan_to_num(w.max(0) - w) if len(w) > 1 else none for w in worths]
        return np.nan_to_num(best, nan=-np.inf), regrets

    def _sight(self, values: dict[str, Any]) -> _Sight:
        reading = self._reading
        if (key := (values.get("outcome"), values.get("success"))) not in self._sights:
            formulas = reading.formulas(
                e for e in reading.shared + reading.own if comes_on(e, values)
            )
            seen = self._pots.columns.seen_by(formulas)
            read, alike = reading.keys([*formulas, *reading.standing], "character"), Codes()
            eaters = {each.id: alike[_look(each, read)] for each in reading.request.eaters}
            self._sights[key] = _Sight(
                [*seen, *([self._pots.steps] if self._adds_up else self._pots.parts.T)],
                ["outcome", "success", *sorted(reading.keys(formulas, "roll"))],
                any("cook" in tree.scopes for tree in reading.trees(formulas)),
                eaters,
            )
        return self._sights[key]

    def _helpings(
        self, pots: _Class, dish: meal.Dish, result: Result | None, seats: Sequence[Sequence[Sheet]]
    ) -> Iterator[Floats]:
        """For each eater, the worth of each pot with each of their sheets."""
        values, order = dish.after(result).facts.values, dish.order
        sight, choices = self._sight(values), self._reading.game.rules.choices
        alike = (
            *dish.recipes,
            *(int(codes[pots.rows[0]]) for codes in sight.columns),
            *(values.get(key) for key in (*sight.roll, *choices)),
            sight.cook and order.cook.id,
            frozenset(() if self._apart else order.chosen.items()),
        )
        contents = cache(partial(self._contents, dish, result))
        for eater, seat in zip(order.eaters, seats, strict=True):
            keys = [
                (alike, sight.eaters[eater.id], *map(sheet.values.get, choices)) for sheet in seat
            ]
            for key, sheet in zip(keys, seat, strict=True):
                if key not in pots.helpings:
                    worth = partial(self._worth, key, contents, eater, sheet)
                    bare = worth(0, 0)
                    added = np.array([worth(*part) - bare for part in pots.parts] or [bare]).T
                    each = (b + a[pots.places].sum(1) for b, a in zip(bare, added, strict=True))
                    pots.helpings[key] = np.max(list(each), 0)
            yield np.array([pots.helpings[key] for key in keys])

    def _worth(
        self,
        key: Hashable,
        contents: Callable[[int, int], Contents | None],
        eater: Character,
        sheet: Sheet,
        part: int,
        row: int,
    ) -> Floats:
        """Of the meal with only this part, for each way that the eater can take it."""
        if (key, part) not in self._worths:
            if (eaten := contents(part, row if part else 0)) is None:
                return self._worths[key, 0]
            sheets = [sheet if each.id == sheet.id else each for each in eaten.facts.eaters]
            eaten = eaten.but(facts=eaten.facts.but(eaters=sheets))
            try:
                worths = np.array([float(each.worth) for each in self._judge.ways(eaten, eater)])
            except Refusal:
                if not part:
                    raise
                worths = self._worths[key, 0] * np.nan
            self._worths[key, part] = worths
        return self._worths[key, part]

    def _contents(
        self, dish: meal.Dish, result: Result | None, part: int, row: int
    ) -> Contents | None:
        """With only this part's effects beside those of the whole pot. None if it has none."""
        if not self._adds_up:
            return dish.contents(result)
        names: Sequence[str] = ()
        if part:
            portions, names = self.portions(row), dict(self._pots.handfuls(row))[part]
            context = dish.context.but(pot=meal.pot_values(dish.context.game, portions))
            trial, dish = (
                dish.trial,
                meal.Dish(dish.order._replace(portions=portions), context, dish.recipes),
            )
            vars(dish)["trial"] = trial
        whole, places = (
            dish.contents(result),
            [n for n, name in enumerate(dish.ingredients) if name in names],
        )
        effects, bare = [_NOTHING], 1
        for each in whole.effects:
            is_shared = each.portion is None and each.effect.each is None
            if is_shared or each.effect.meter in self._reading.summed:
                effects.append(each)
                bare += 1
            elif (test := each.effect.each) is not None:
                is_plain = dish.context.tree(test).scopes <= FIXED | {"ingredient"}
                when = f"if({test}, {each.effect.when or 'yes'}, no)"
                effects += [
                    each.but(effect=each.effect.but(each=None, when=when), portion=n)
                    for n in places
                    if whole.facts.pot[n]["once"] and not (is_plain and _fails(dish, n, test))
                ]
            elif each.portion in places:
                effects.append(each)
        return None if part and len(effects) == bare else whole.but(effects=effects)


def _look(eater: Character, read: set[str]) -> str:
    values = {"character.name": eater.name, **eater.values}
    own = eater.meters, eater.items, eater.counters, eater.recipes, eater.effects
    return repr([*own, *map(values.get, sorted(read))])


def _fails(dish: meal.Dish, portion: int, test: str) -> bool:
    return attempt(dish.context.at(portion).holds, test) is False
