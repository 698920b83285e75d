"""For each Food Group and number of portions, the few ways to fill them that could be best."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from stockpot.core import pot
from stockpot.core.planning import Budget, PlanRequest, supply
from stockpot.core.pot import Portion

from ..rules.game import Game
from ..rules.rows import Stock
from .features import Features, Interest

_COMMONEST = 4


class Way(NamedTuple):
    bits: int
    portions: tuple[Portion, ...]


class Kind(NamedTuple):
    """Portions that can only be taken in this order, with their bits."""

    portions: list[Portion]
    bits: list[int]


class Fillings:
    def __init__(
        self, game: Game, request: PlanRequest, features: Features, most: int, budget: Budget
    ) -> None:
        self._game, self._features, self._most, self._budget = game, features, most, budget
        self.must: dict[str, Way] = defaultdict(lambda: Way(0, ()))
        self.kinds: dict[str, list[Kind]] = {group: [] for group in game.rules.groups}
        self._sort(request)
        self.least = {group: len(self.must[group].portions) for group in self.kinds}
        self.room = {
            g: self.least[g] + sum(len(k.bits) for k in kinds) for g, kinds in self.kinds.items()
        }
        self.union = {
            group: reduce(
                or_, (bits for kind in kinds for bits in kind.bits), self.must[group].bits
            )
            for group, kinds in self.kinds.items()
        }
        """Every feature that the group has somewhere."""

    def _sort(self, request: PlanRequest) -> None:
        """Pool the stocks that cook alike, commonest first, keeping only what a pot could take."""
        alike: dict[tuple[object, ...], list[tuple[int, Stock]]] = defaultdict(list)
        for stock in request.stocks:
            i = stock.ingredient
            ages = (
                [lot.obtained for lot in stock.lots]
                if i.qualities and self._game.fresh_minutes(i)
                else []
            )
            apart = stock.name if len(ages) > 1 or i.name in request.must else None
            key = (len(i.qualities), i.grade, i.group, i.versatile_as, apart, *i.qualities, *ages)
            alike[key].append((supply(self._game, stock), stock))
        for key in sorted(alike, key=lambda key: (key[0], key[1])):
            portions: list[Portion] = []
            for held, stock in sorted(alike[key], key=lambda each: -each[0]):
                if (wanted := min(held, self._most - len(portions))) <= 0:
                    break
                portions += pot.draw(self._game, stock, max(wanted, request.must[stock.name]))[1]
            self._file(portions, request.must)

    def _file(self, portions: list[Portion], must: Counter[str]) -> None:
        group, forced = portions[0].ingredient.group, must[portions[0].ingredient.name]
        by_age = {portion.age: portion for portion in portions}
        bits = {age: self._features.of(portion) for age, portion in by_age.items()}
        for portion in portions[:forced]:
            held = self.must[group]
            self.must[group] = Way(
                self._features.join(held.bits, bits[portion.age]), (*held.portions, portion)
            )
        if free := portions[forced:]:
            self.kinds[group].append(Kind(free, [bits[portion.age] for portion in free]))

    def ways(self, group: str, portions: int, interest: Interest) -> list[Way]:
        """A knapsack over the group's kinds that keeps, for each count, what nothing else beats."""
        join, free = self._features.join, portions - self.least[group]
        by_count: list[list[Way]] = [[self.must[group]], *([] for _ in range(free))]
        for kind in self._contenders(group, free, interest):
            grown: list[list[Way]] = [[] for _ in by_count]
            for count, ways in enumerate(by_count[:-1]):
                for bits, held in ways:
                    for more in range(min(len(kind.bits), free - count)):
                        bits, held = join(bits, kind.bits[more]), (*held, kind.portions[more])
                        grown[count + more + 1].append(Way(bits, held))
            enough = by_count[-1] and not self._budget.spend(sum(map(len, grown)) // 8)
            if enough:
                break
            by_count = [
                self._unbeaten(old, new, interest) for old, new in zip(by_count, grown, strict=True)
            ]
        return by_count[-1]

    def _contenders(self, group: str, free: int, interest: Interest) -> list[Kind]:
        """Leave out a kind when there are enough portions that are each at least as good."""
        rank, kinds = self._features.rank, self.kinds[group]
        ranks = {
            n: rank(kind.bits[0], interest)
            for n, kind in enumerate(kinds)
            if len(set(kind.bits)) == 1
        }
        kept: list[tuple[int, int]] = []
        beaten = set()
        for n in sorted(ranks, key=lambda n: -ranks[n].bit_count()):
            own = ranks[n]
            if sum(held for other, held in kept if other | own == other) >= free:
                beaten.add(n)
            else:
                kept.append((own, len(kinds[n].bits)))
        return [kind for n, kind in enumerate(kinds) if n not in beaten]

    def _unbeaten(self, old: list[Way], new: Sequence[Way], interest: Interest) -> list[Way]:
        if not new:
            return old
        ranked: dict[int, Way] = {}
        for way in (*old, *new):
            ranked.setdefault(self._features.rank(way.bits, interest), way)
        kept: list[int] = []
        for rank in sorted(ranked, key=int.bit_count, reverse=True):
            for other in kept:
                if other | rank == other:
                    break
            else:
                kept.append(rank)
        return [ranked[rank] for rank in kept]

    def commoner(self, portions: Sequence[Portion], index: int) -> Iterable[Portion]:
        """What could take one portion's place, among the group's commonest kinds."""
        ingredient = portions[index].ingredient
        used = Counter(p.ingredient.name for p in portions)
        if used[ingredient.name] <= sum(
            p.ingredient is ingredient for p in self.must[ingredient.group].portions
        ):
            return
        for kind in self.kinds[ingredient.group][:_COMMONEST]:
            if any(p.ingredient is ingredient for p in kind.portions):
                return
            spare = Counter(p.ingredient.name for p in kind.portions) - used
            if spare and len(set(kind.bits)) == 1:
                yield next(p for p in kind.portions if p.ingredient.name in spare)
