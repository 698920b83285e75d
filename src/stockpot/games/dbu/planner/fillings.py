"""For a Food Group and a number of portions, the few ways to fill them that could be best.

A filling is known by its facts, such as `("grade", 2)` for "its best grade is 2 or more". One beats
another if it has every helpful fact of the other's, no further harmful one, and no more portions
with a quality.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from stockpot.core import pot
from stockpot.core.planning import Budget, PlanRequest, supply
from stockpot.core.pot import Portion

from ..rules import meal
from ..rules.game import Game
from ..rules.rows import Stock
from .pieces import NONE
from .tables import Tables
from .trends import HELPS, HURTS, Trends

Fact = tuple[str, Hashable]
Facts = frozenset[Fact]


class Relevant(NamedTuple):
    """The facts that can help, and those that can hurt. One may do both."""

    helps: Facts
    hurts: Facts


class Filling(NamedTuple):
    helps: Facts
    hurts: Facts
    special: int
    """How many of its portions have a quality."""
    portions: tuple[Portion, ...]

    def beats(self, other: "Filling") -> bool:
        return (
            self.special <= other.special
            and self.helps >= other.helps
            and self.hurts <= other.hurts
        )


def _quality_facts(tables: Tables, trends: Trends) -> dict[str, Relevant]:
    """What each quality brings. Where eaters can rank it, it is as good as any they rank lower."""
    independent = [n for n, q in enumerate(tables.pieces.qualities, 1) if trends.is_independent(q)]
    worths = tables.alone().tolist()
    if tables.may_keep:
        worths += tables.at_once(NONE, NONE)[0].clip(0).tolist()
    # A quality that is worth less than none is a drawback, since an eater must pick one.
    drawbacks = {
        n
        for n, quality in enumerate(tables.pieces.qualities, 1)
        if (
            any(own[n] < own[0] for own in worths)
            if n in independent
            else HURTS in trends.of(quality)
        )
    }
    good: dict[int, set[Fact]] = defaultdict(set)
    orders = {
        tuple(sum(own[n] > own[m] for m in [0, *independent]) for n in [0, *independent])
        for own in worths
    }
    for order, (none, *ranks) in enumerate(orders):
        counted = {rank for rank in ranks if drawbacks or rank > none}
        for n, rank in zip(independent, ranks, strict=True):
            good[n].update(("as good as", (order, lower)) for lower in counted if lower <= rank)
    relevant = {}
    for n, quality in enumerate(tables.pieces.qualities, 1):
        itself: list[Fact] = [("quality", quality.slug)]
        forced = itself * (tables.may_keep and trends.hurts_at_once(quality))
        relevant[quality.slug] = Relevant(
            frozenset([*(good[n] if n in independent else itself), *forced]),
            frozenset([("drawback", None)] * (n in drawbacks) + forced),
        )
    for harm in tables.pieces.harms:
        itself, trend = [("quality", harm.slug)], trends.of(harm)
        relevant[harm.slug] = Relevant(*(frozenset(itself * (s in trend)) for s in (HELPS, HURTS)))
    return relevant


class Fillings:
    def __init__(
        self, game: Game, request: PlanRequest, tables: Tables, trends: Trends, most: int
    ) -> None:
        self._rules, self._of_quality = game.rules, _quality_facts(tables, trends)
        self.must: dict[str, list[Portion]] = {group: [] for group in game.rules.groups}
        self.kinds: dict[str, list[list[Portion]]] = {group: [] for group in game.rules.groups}
        """Runs of portions that cook alike and are drawn in order, the commonest run first."""
        for portions in _kinds(game, request, most):
            ingredient = portions[0].ingredient
            forced = request.must[ingredient.name]
            self.must[ingredient.group] += portions[:forced]
            self.kinds[ingredient.group] += filter(None, [portions[forced:]])
        self.room = {g: len(self.must[g]) + sum(map(len, kinds)) for g, kinds in self.kinds.items()}

    def ways(self, group: str, size: int, relevant: Relevant, budget: Budget) -> list[Filling]:
        """A knapsack over the group's kinds that keeps, for each count, what nothing else beats."""
        start = Filling(frozenset(), frozenset(), 0, ())
        for portion in self.must[group]:
            start = _joined(start, self._single(portion, relevant), relevant)
        free = size - len(start.portions)
        by_count: list[list[Filling]] = [[start], *([] for _ in range(free))]
        for kind in self._useful_kinds(group, free, relevant):
            grown: list[list[Filling]] = [[] for _ in by_count]
            for count, ways in enumerate(by_count[:-1]):
                for more, single in enumerate(kind[: free - count], 1):
                    ways = [_joined(way, single, relevant) for way in ways]
                    grown[count + more] += ways
            if by_count[-1] and not budget.spend(sum(map(len, grown)) // 8):
                break
            by_count = list(map(_unbeaten, by_count, grown))
        return by_count[-1]

    def _single(self, portion: Portion, relevant: Relevant) -> Filling:
        ingredient = portion.ingredient
        facts: set[Fact] = {("grade", n + 1) for n in range(meal.grade(self._rules, portion))}
        facts.update(("shelf grade", n + 1) for n in range(ingredient.grade))
        facts.add(("stands in", (ingredient.versatile_as, 1)))
        good, bad = relevant.helps & facts, relevant.hurts & facts
        for helps, hurts in filter(None, map(self._of_quality.get, ingredient.qualities)):
            good, bad = good | helps, bad | hurts
        return Filling(good, bad, bool(ingredient.qualities), (portion,))

    def _useful_kinds(self, group: str, free: int, relevant: Relevant) -> list[list[Filling]]:
        """Leave out a kind when there are enough portions that are each at least as good."""
        kinds, even = [], []
        for portions in self.kinds[group] if free else ():
            by_age = {portion.age: portion for portion in portions[:free]}
            singles = {age: self._single(portion, relevant) for age, portion in by_age.items()}
            kinds.append([singles[p.age]._replace(portions=(p,)) for p in portions[:free]])
            if len(singles) == 1:
                even.append(kinds[-1])
        kept: list[list[Filling]] = []
        for kind in sorted(even, key=lambda kind: _strongest_first(kind[0])):
            if sum([len(other) for other in kept if other[0].beats(kind[0])]) < free:
                kept.append(kind)
            else:
                kind.clear()
        return [kind for kind in kinds if kind]

    def commoner(self, portions: Sequence[Portion], index: int) -> Iterator[Portion]:
        """The plain portions of a lower grade that could take one portion's place."""
        ingredient = portions[index].ingredient
        used = Counter(portion.ingredient.name for portion in portions)
        used.subtract(portion.ingredient.name for portion in self.must[ingredient.group])
        for kind in self.kinds[ingredient.group] if used[ingredient.name] else ():
            if kind[0].ingredient.qualities or kind[0].ingredient.grade >= ingredient.grade:
                return
            spare = Counter(portion.ingredient.name for portion in kind) - used
            yield from [portion for portion in kind if portion.ingredient.name in spare][:1]


def _kinds(game: Game, request: PlanRequest, most: int) -> Iterator[list[Portion]]:
    """Pool the stocks that cook alike, commonest first, keeping only what a pot could take."""
    alike: dict[tuple[object, ...], list[tuple[int, Stock]]] = defaultdict(list)
    for stock in request.stocks:
        i = stock.ingredient
        ages = [lot.obtained for lot in stock.lots] if i.qualities and game.fresh_minutes(i) else []
        apart = stock.name if len(ages) > 1 or i.name in request.must else None
        key = (len(i.qualities), i.grade, i.group, i.versatile_as, apart, *i.qualities, *ages)
        alike[key].append((supply(game, stock), stock))
    for key in sorted(alike, key=lambda key: (key[0], key[1])):
        portions: list[Portion] = []
        for held, stock in sorted(alike[key], key=lambda each: -each[0]):
            if (wanted := min(held, most - len(portions))) <= 0:
                break
            wanted, ingredient = max(wanted, request.must[stock.name]), stock.ingredient
            if game.fresh_minutes(ingredient):
                portions += pot.draw(game, stock, wanted)[1]
            else:
                portions += [Portion(ingredient, None, stock.secret)] * wanted
        yield portions


def _joined(way: Filling, single: Filling, relevant: Relevant) -> Filling:
    """One more portion. Stand-ins are counted, where all else is the best of the two."""
    good, bad = way.helps | single.helps, way.hurts | single.hurts
    if other := single.portions[0].ingredient.versatile_as:
        nth = 1 + sum([portion.ingredient.versatile_as == other for portion in way.portions])
        fact = {("stands in", (other, nth))}
        good, bad = good | (relevant.helps & fact), bad | (relevant.hurts & fact)
    return Filling(good, bad, way.special + single.special, way.portions + single.portions)


def _strongest_first(way: Filling) -> tuple[int, int]:
    """An order in which no way is beaten by a later one that differs."""
    return way.special, len(way.hurts) - len(way.helps)


def _unbeaten(old: list[Filling], new: Iterable[Filling]) -> list[Filling]:
    """None of the old beats another. Of equals, the earlier stays."""
    fresh: list[Filling] = []
    for way in sorted(new, key=_strongest_first):
        # `beats`, written out for speed.
        good, bad, special, _ = way
        for rival in (*fresh, *old):
            if rival.helps >= good and rival.special <= special and rival.hurts <= bad:
                break
        else:
            fresh.append(way)
    return [way for way in old if not any(rival.beats(way) for rival in fresh)] + fresh
