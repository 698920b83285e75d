"""Which of a cook's recipes could apply to a partly decided Meal, and what that would take."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..rules import recipe
from ..rules.pack import RecipeBonus
from ..rules.rows import Recipe
from .choices import Choice, StandIns, slots
from .fillings import Fact, Relevant
from .memo import remembered
from .pieces import Pieces
from .trends import HELPS, HURTS, Trend, Trends

Spread = tuple[tuple[str, int], ...]
"""The portions of each group."""


@dataclass(eq=False, slots=True)
class Entry:
    """A recipe with its bonus, and which way that moves the goal."""

    recipe: Recipe
    bonus: RecipeBonus
    trend: Trend


Book = tuple[Entry, ...]


class Recipes:
    def __init__(self, pieces: Pieces, trends: Trends) -> None:
        self._rules, self._pieces, self._trends = pieces.rules, pieces, trends
        self._entries: dict[tuple[str | None, ...], Entry] = {}

    def entry(self, each: Recipe) -> Entry:
        """One for all the recipes that differ only in name, so that cooks share its answers."""
        key = (each.bonus, each.race, *sorted(each.groups))
        if key not in self._entries:
            trend = self._trends.of(self._pieces.bonus(each.bonus))
            self._entries[key] = Entry(each, self._rules.bonuses[each.bonus], trend)
        return self._entries[key]

    @remembered()
    def shortage(self, entry: Entry, spread: Spread) -> StandIns:
        """The stand-ins that a recipe needs at the least."""
        return slots((Counter(entry.recipe.groups) - Counter(dict(spread))).elements())

    def suited(self, book: Book, choices: Sequence[Choice]) -> Book:
        """The recipes whose list these groups and stand-ins could fill."""
        offers = tuple([offer for choice in choices for offer in self._offers(choice)])
        return tuple([entry for entry in book if self._suits(entry, offers)])

    @remembered()
    def _offers(self, choice: Choice) -> list[tuple[str, ...]]:
        return choice.offers()

    @remembered()
    def _suits(self, entry: Entry, offers: tuple[tuple[str, ...], ...]) -> bool:
        return recipe.groups_suit(self._rules, entry.recipe, offers)

    def together(
        self, book: Book, spread: Spread, choices: Sequence[Choice]
    ) -> list[tuple[Book, Book]]:
        """Each largest set that could all apply, and those of it that are sure to."""
        if not book:
            return [((), ())]
        least = max([choice.shelf_grades[0] for choice in choices])
        most = max([choice.shelf_grades[1] for choice in choices])
        stand_ins = tuple([(c.stand_ins, c.most_stand_ins) for c in choices if c.stand_ins])
        if all(len(held) == count for held, count in stand_ins):
            book = self.suited(book, choices)
        return self._together(book, spread, least, most, stand_ins)

    @remembered()
    def _together(
        self,
        book: Book,
        spread: Spread,
        least: int,
        most: int,
        stand_ins: tuple[tuple[StandIns, int], ...],
    ) -> list[tuple[Book, Book]]:
        """A stand-in has one other group for them all, so recipes compete for it."""
        short = {k: self.shortage(k, spread) for k in book if _grades_suit(k.bonus, most, least)}
        sure = tuple(
            entry
            for entry, needs in short.items()
            if _grades_suit(entry.bonus, least, most)
            and not (needs or entry.bonus.different_groups)
        )
        joint: set[StandIns] = {frozenset()}
        for needs in short.values():
            joint |= {
                both
                for other in joint
                if len(both := needs | other)
                <= sum([min(n, len(both & held)) for held, n in stand_ins])
            }
        largest = [needs for needs in joint if not any(needs < other for other in joint)]
        return [(tuple([k for k in short if short[k] <= needs]), sure) for needs in largest]

    def relevant(self, book: Book, spread: Spread) -> Relevant:
        """The stand-ins and grades that could make these recipes apply, or keep them from it."""
        repeats = any(portions > 1 for _, portions in spread)
        facts: dict[int, set[Fact]] = {HELPS: set(), HURTS: set()}
        for entry in book:
            bonus = entry.bonus
            # A stand-in may leave its own slot to another, so any listed group could count.
            wanted = self.shortage(entry, ()) if self.shortage(entry, spread) else frozenset()
            wanted |= slots(list(self._rules.groups) if repeats and bonus.different_groups else ())
            for sign in entry.trend:
                facts[sign].update(("stands in", slot) for slot in wanted)
                if bonus.some_grade_of:
                    facts[sign].add(("shelf grade", bonus.some_grade_of))
                if bonus.no_grade_above:
                    facts[-sign].add(("shelf grade", bonus.no_grade_above + 1))
        return Relevant(frozenset(facts[HELPS]), frozenset(facts[HURTS]))


def _grades_suit(bonus: RecipeBonus, reaches: int, stays_within: int) -> bool:
    return reaches >= (bonus.some_grade_of or 0) and stays_within <= (bonus.no_grade_above or 3)
