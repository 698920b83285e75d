"""What the pantry allows: a pot's spreads, and the few selections of a group that could be best.

One selection beats another if it has every helpful feature of the other's, no further harmful one,
and no more portions with a quality.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from stockpot.core import pot
from stockpot.core.planning import Budget, PlanRequest, supply
from stockpot.core.pot import Portion

from ..rules import meal
from ..rules.game import Game
from ..rules.rows import Stock
from . import candidates, features
from .candidates import Candidates, Slots
from .features import Feature, Features
from .memo import memoized
from .recipes import Recipes
from .tables import Tables


class Selection(NamedTuple):
    """Some portions of one group, and their features."""

    helps: frozenset[Feature]
    hurts: frozenset[Feature]
    special: int
    """How many of its portions have a quality."""
    portions: tuple[Portion, ...]

    def beats(self, other: "Selection") -> bool:
        return (
            self.special <= other.special
            and self.helps >= other.helps
            and self.hurts <= other.hurts
        )


class Pantry:
    def __init__(
        self, game: Game, request: PlanRequest, tables: Tables, budget: Budget, most: int
    ) -> None:
        self._rules, self._tables, self._budget = game.rules, tables, budget
        self._of_quality = features.of_qualities(tables)
        self._must: dict[str, list[Portion]] = {group: [] for group in game.rules.groups}
        self._kinds: dict[str, list[list[Portion]]] = {group: [] for group in game.rules.groups}
        """Runs of portions that cook alike and are drawn in order, the commonest run first."""
        for portions in _kinds(game, request, most):
            ingredient = portions[0].ingredient
            forced = request.must[ingredient.name]
            self._must[ingredient.group] += portions[:forced]
            self._kinds[ingredient.group] += filter(None, [portions[forced:]])
        self._room = {
            group: len(self._must[group]) + sum(map(len, kinds))
            for group, kinds in self._kinds.items()
            if kinds or self._must[group]
        }

    def any_pot(self, size: int) -> list[Candidates]:
        """As if each group could have all the portions. Empty if no pot has this size."""
        fits = sum(map(len, self._must.values())) <= size <= sum(self._room.values())
        return [self._anything(group, size) for group in self._room if fits]

    def spreads(self, size: int) -> tuple[list[Candidates], Iterator[tuple[int, ...]]]:
        """Each group with each number of portions, and every way to make up a pot of those.

        A way has a number for each group, counted from 1. It is 0 where the group is left out.
        """
        parts: list[Candidates] = []
        options = []
        for group, room in self._room.items():
            counts = range(max(1, len(self._must[group])), min(size, room) + 1)
            own = {count: number for number, count in enumerate(counts, len(parts) + 1)}
            options.append(own if self._must[group] else {0: 0} | own)
            parts += [self._anything(group, n) for n in counts]
        return parts, _sharings(size, options)

    def worth_trying(
        self, recipes: Recipes, spread: Slots, wide: Sequence[Candidates]
    ) -> list[Candidates]:
        """Each group's candidates in a spread, cut down to the selections that no other beats."""
        wanted = features.of_recipes(self._tables, recipes, spread)
        return [self._tree(each, features.of_group(self._tables, each, wanted)) for each in wide]

    @memoized
    def _anything(self, group: str, size: int) -> Candidates:
        if size > 1:
            return candidates.several(self._anything(group, 1), size)
        kinds = [self._must[group], *self._kinds[group]]
        unlike = {(n, p.age, n or id(p)): p for n, kind in enumerate(kinds) for p in kind}
        return candidates.any_of([candidates.only(self._rules, (p,)) for p in unlike.values()])

    @memoized
    def _tree(self, wide: Candidates, relevant: Features) -> Candidates:
        either = relevant.helps | relevant.hurts
        wanted = frozenset(slot for slot in wide.stand_ins if ("stands in", slot) in either)
        ways = self._ways(wide.group, wide.size, relevant)
        return candidates.tree([candidates.only(self._rules, way.portions, wanted) for way in ways])

    def _ways(self, group: str, size: int, relevant: Features) -> list[Selection]:
        """A knapsack over the group's kinds that keeps, for each count, what nothing else beats."""
        start = Selection(frozenset(), frozenset(), 0, ())
        for portion in self._must[group]:
            start = _joined(start, self._single(portion, relevant), relevant)
        free = size - len(start.portions)
        by_count: list[list[Selection]] = [[start], *([] for _ in range(free))]
        for kind in self._useful_kinds(group, free, relevant):
            grown: list[list[Selection]] = [[] for _ in by_count]
            for count, ways in enumerate(by_count[:-1]):
                for more, single in enumerate(kind[: free - count], 1):
                    ways = [_joined(way, single, relevant) for way in ways]
                    grown[count + more] += ways
            if by_count[-1] and not self._budget.spend(sum(map(len, grown)) // 8):
                break
            by_count = list(map(_unbeaten, by_count, grown))
        return by_count[-1]

    def _single(self, portion: Portion, relevant: Features) -> Selection:
        ingredient = portion.ingredient
        own: set[Feature] = {("grade", n + 1) for n in range(meal.grade(self._rules, portion))}
        own.update(("listed grade", n + 1) for n in range(ingredient.grade))
        own.add(("stands in", (ingredient.versatile_as, 1)))
        good, bad = relevant.helps & own, relevant.hurts & own
        for helps, hurts in filter(None, map(self._of_quality.get, ingredient.qualities)):
            good, bad = good | helps, bad | hurts
        return Selection(good, bad, bool(ingredient.qualities), (portion,))

    def _useful_kinds(self, group: str, free: int, relevant: Features) -> list[list[Selection]]:
        """Leave out a kind when there are enough portions that are each at least as good."""
        kinds, even = [], []
        for portions in self._kinds[group] if free else ():
            by_age = {portion.age: portion for portion in portions[:free]}
            singles = {age: self._single(portion, relevant) for age, portion in by_age.items()}
            kinds.append([singles[p.age]._replace(portions=(p,)) for p in portions[:free]])
            if len(singles) == 1:
                even.append(kinds[-1])
        kept: list[list[Selection]] = []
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
        used.subtract(portion.ingredient.name for portion in self._must[ingredient.group])
        for kind in self._kinds[ingredient.group] if used[ingredient.name] else ():
            if kind[0].ingredient.qualities or kind[0].ingredient.grade >= ingredient.grade:
                return
            spare = Counter(portion.ingredient.name for portion in kind) - used
            yield from [portion for portion in kind if portion.ingredient.name in spare][:1]


def _sharings(size: int, options: Sequence[dict[int, int]]) -> Iterator[tuple[int, ...]]:
    """Each way to take one value from each of these, so that their keys add up to `size`."""
    fewest, most = ([sum(map(f, options[n:])) for n in range(len(options) + 1)] for f in (min, max))
    waiting: list[tuple[tuple[int, ...], int]] = [((), size)]
    while waiting:
        taken, left = waiting.pop()
        if (n := len(taken)) == len(options):
            yield taken
            continue
        for key, value in reversed(options[n].items()):
            if fewest[n + 1] <= left - key <= most[n + 1]:
                waiting.append(((*taken, value), left - key))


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


def _joined(way: Selection, single: Selection, relevant: Features) -> Selection:
    """One more portion. Stand-ins are counted, where all else is the best of the two."""
    good, bad = way.helps | single.helps, way.hurts | single.hurts
    if other := single.portions[0].ingredient.versatile_as:
        nth = 1 + sum([portion.ingredient.versatile_as == other for portion in way.portions])
        feature = {("stands in", (other, nth))}
        good, bad = good | (relevant.helps & feature), bad | (relevant.hurts & feature)
    return Selection(good, bad, way.special + single.special, way.portions + single.portions)


def _strongest_first(way: Selection) -> tuple[int, int]:
    """An order in which no way is beaten by a later one that differs."""
    return way.special, len(way.hurts) - len(way.helps)


def _unbeaten(old: list[Selection], new: Iterable[Selection]) -> list[Selection]:
    """None of the old beats another. Of equals, the earlier stays."""
    fresh: list[Selection] = []
    for way in sorted(new, key=_strongest_first):
        if not any(rival.beats(way) for rival in (*fresh, *old)):
            fresh.append(way)
    return [way for way in old if not any(rival.beats(way) for rival in fresh)] + fresh
