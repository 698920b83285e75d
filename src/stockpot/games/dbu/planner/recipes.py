"""A cook's recipes, and which of them could apply to a partly decided Meal."""

from collections.abc import Sequence
from functools import lru_cache

from ..rules import effects as fx
from ..rules.pack import Pack
from ..rules.recipe import groups_suit
from ..rules.rows import Recipe
from .candidates import Candidates, Slots, slots
from .memo import memoized


class KnownRecipe:
    """A recipe, with what the search asks of it worked out."""

    def __init__(self, rules: Pack, recipe: Recipe) -> None:
        self._rules, self.recipe, self.bonus = rules, recipe, rules.bonuses[recipe.bonus]
        self.slots = slots(recipe.groups)
        effects = self.bonus.effects
        self.raises = max([e.raises for e in fx.of_kind(fx.Local, effects)], default=0)
        self.floor = max([e.f for e in fx.of_kind(fx.ChosenF, effects)], default=0)
        self.only_raises_f = all(type(effect) in (fx.Local, fx.ChosenF) for effect in effects)
        self.strict = bool(self.bonus.different_groups or rules.house_rules.exact_recipes)
        """Whether a pot that holds its list can still be the wrong one."""

    def allows(self, reaches: int, stays_within: int) -> bool:
        """Whether a pot's best grade suits it."""
        bonus = self.bonus
        return reaches >= (bonus.some_grade_of or 0) and stays_within <= (bonus.no_grade_above or 3)

    @memoized
    def suits(self, counts_as: tuple[tuple[str, ...], ...]) -> bool:
        return groups_suit(self._rules, self.recipe, counts_as)


Recipes = tuple[KnownRecipe, ...]


def suited(recipes: Recipes, spread: Slots, groups: Sequence[Candidates]) -> Recipes:
    """The recipes whose list these groups and their stand-ins could fill."""
    held, found = frozenset().union(*[each.stand_ins for each in groups]), []
    for known in recipes:
        short = known.slots - spread
        if len(known.slots) > len(spread) or any((group, 1) not in held for group, _ in short):
            continue
        if not (short or known.strict) or known.suits(sum([c.counts_as for c in groups], ())):
            found.append(known)
    return tuple(found)


def together(
    recipes: Recipes, spread: Slots, least: int, most: int, stand_ins: tuple[tuple[Slots, int], ...]
) -> list[tuple[Recipes, Recipes]]:
    """Each largest set of these recipes that could all apply, and those of it that are sure to.

    The pot's best grade is from `least` to `most`. Each group gives some of its `stand_ins`, up to
    a number, and recipes compete for them.
    """
    short = {k: _renumbered(k.slots - spread) for k in recipes if k.allows(most, least)}
    sure = tuple([k for k in short if k.allows(least, most) and not (short[k] or k.strict)])
    joint: set[Slots] = {frozenset()}
    for needs in filter(None, short.values()):
        joint |= {
            both
            for other in joint
            if len(both := needs | other)
            <= sum([min(n, len(both & held)) for held, n in stand_ins])
        }
    largest = [needs for needs in joint if not any(needs < other for other in joint)]
    return [(tuple([k for k in short if short[k] <= needs]), sure) for needs in largest]


@lru_cache(maxsize=1024)
def _renumbered(missing: Slots) -> Slots:
    return slots(group for group, _ in missing)
