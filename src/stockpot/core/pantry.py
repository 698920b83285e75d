"""Stock: an ingredient's numbers, and the lots of it that the party holds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Self

from stockpot.core import limits
from stockpot.core.errors import Refusal
from stockpot.core.names import identity
from stockpot.core.pack import Ingredient, Usage
from stockpot.core.rows import Row
from stockpot.core.values import Value


class Lot(Value):
    uses: int
    obtained: int | None = None
    """The game clock when it was obtained, or None if that was long ago."""

    def age(self, now: int) -> int | None:
        return None if self.obtained is None else max(0, now - self.obtained)

    def is_fresh(self, now: int, minutes: int) -> bool:
        return (age := self.age(now)) is not None and age <= minutes


class Stock(Row):
    """The row outlives its last lot, so that the next one added needs no numbers."""

    table = "pantry"
    dated_minutes: ClassVar[int] = limits.FRESH_MINUTES
    """The longest that a lot's age matters."""
    tallies = ("lots", "unseen", "assessed_by")
    rests_on = {"lots": ("servings",)}
    ingredient: Ingredient
    lots: list[Lot] = []
    servings: int = 1
    """How many times each item can go in a pot."""
    secret: int | None = None
    """The difficulty of assessing it, while its qualities or effects are hidden."""
    source: str | None = None
    """The slug of the catalogue's ingredient that it is, whatever it has been renamed."""
    former_names: list[str] = []
    unmet_names: list[str] = []
    """Those of its former names that it lost before the party met it."""
    unmet: bool = False
    """Whether only the game master knows of it: the party has not held or been shown any."""
    unseen: int = 0
    """While it is hidden, the uses left in items that players take to be used up."""
    reserved: bool | None = None
    """Whether plans leave it alone. None until the table says, when the game's data decides."""
    assessed_by: list[int] = []
    """The characters who have had their try."""

    @property
    def name(self) -> str:
        return self.ingredient.name

    @property
    def key(self) -> str:
        return identity(self.ingredient.name)

    @property
    def uses(self) -> int:
        return sum([lot.uses for lot in self.lots])

    @property
    def public_former_names(self) -> list[str]:
        """Renaming stock that is hidden, or yet to be met, disguises it."""
        public = [name for name in self.former_names if name not in self.unmet_names]
        return public if self.secret is None else []

    def holding(self, ingredient: Ingredient) -> Self:
        """The same stock with other numbers, or under another name."""
        former = [
            n for n in (*self.former_names, self.name) if identity(n) != identity(ingredient.name)
        ]
        unmet = [n for n in former if n in self.unmet_names or (self.unmet and n == self.name)]
        return self.but(ingredient=ingredient, former_names=former, unmet_names=unmet)

    def usages(self, rules: Any) -> Iterator[Usage]:
        yield Usage(self.name, self.ingredient.links())

    def check_room(self, uses: int) -> None:
        if self.uses + uses > limits.NUMBER:
            raise Refusal(f"The pantry holds at most {limits.NUMBER:,} portions of {self.name}.")

    def added(self, uses: int, obtained: int | None, now: int) -> Self:
        self.check_room(uses)
        by_time: Counter[int | None] = Counter()
        for lot in (*self.lots, Lot(uses=uses, obtained=obtained)):
            by_time[lot.obtained if lot.is_fresh(now, self.dated_minutes) else None] += lot.uses
        stock = self.but(unmet=self.unmet and not uses, unseen=min(self.unseen, self.uses))
        return stock._with_lots(Lot(uses=n, obtained=time) for time, n in by_time.items())

    def take(self, uses: int, now: int, fresh_minutes: int) -> tuple[Self, list[Lot]]:
        """What is left, and what was taken: oldest first, but opened and fresh items go ahead."""
        left = [lot.uses for lot in self.lots]
        opened = [(i, n % self.servings) for i, n in enumerate(left)]
        by_use = sorted(
            range(len(left)), key=lambda i: not self.lots[i].is_fresh(now, fresh_minutes)
        )
        taken = []
        for index, most in [*opened, *((i, uses) for i in by_use)]:
            if amount := min(most, uses, left[index]):
                left[index] -= amount
                uses -= amount
                taken.append(self.lots[index].but(uses=amount))
        return self._with_lots(
            lot.but(uses=n) for lot, n in zip(self.lots, left, strict=True)
        ), taken

    def without(self, uses: int) -> Self:
        """What is left after losing an opened item and then the oldest, fresh or not."""
        return self.take(uses, now=0, fresh_minutes=-1)[0]

    def relotted(self, before: Iterable[Lot], after: Iterable[Lot]) -> Self | None:
        """With what was gained and lost between those two, or None if there is too little."""
        by_time = Counter({lot.obtained: 0 for lot in self.lots})
        for sign, lots in ((1, self.lots), (-1, before), (1, after)):
            for lot in lots:
                by_time[lot.obtained] += sign * lot.uses
        if by_time.total() < 0:
            return None
        held = self._with_lots(Lot(uses=n, obtained=time) for time, n in (+by_time).items())
        return held.without((-by_time).total())

    def redated(self, now: int, minutes: int) -> Self:
        """With each lot's time moved by `minutes`. One that is later than `now` counts as now."""
        times = [
            None if lot.obtained is None else min(now, lot.obtained) + minutes for lot in self.lots
        ]
        if times == [lot.obtained for lot in self.lots]:
            return self
        return self.but(lots=[lot.but(obtained=t) for lot, t in zip(self.lots, times, strict=True)])

    def reportioned(self, servings: int) -> Self:
        """The same items, now good for `servings` uses each."""
        if servings == self.servings:
            return self
        lots = [lot.but(uses=-(-lot.uses // self.servings) * servings) for lot in self.lots]
        return self.but(lots=lots, servings=servings)

    def cooked_with(self, portions: int) -> Self:
        """To players, each portion of a hidden ingredient was a whole item."""
        if self.secret is None:
            return self
        return self.but(unseen=min(self.uses, self.unseen + portions * (self.servings - 1)))

    def revealed(self) -> Self:
        return self.but(secret=None, unmet=False, unseen=0, assessed_by=[])

    def as_known(self) -> Self:
        if self.secret is None:
            disguised = bool(self.unmet_names)
            return (
                self.but(former_names=self.public_former_names, unmet_names=[])
                if disguised
                else self
            )
        return type(self)(
            id=self.id,
            ingredient=self.ingredient.masked(),
            reserved=self.reserved,
            lots=self.without(self.unseen).reportioned(1).lots,
            secret=0,
            assessed_by=self.assessed_by,
        )

    def as_far_as_seen(self) -> Self:
        """Its true numbers, with no more portions than players can count."""
        if self.secret is None:
            return self
        return self.but(lots=self.as_known().lots, servings=1)

    def _with_lots(self, lots: Iterable[Lot]) -> Self:
        kept = (lot for lot in lots if lot.uses)
        oldest_first = sorted(kept, key=lambda lot: (lot.obtained is not None, lot.obtained))
        return self.but(lots=oldest_first)
