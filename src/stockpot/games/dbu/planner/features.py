"""The features that tell a group's selections apart, and which way each can move the goal.

One is `("grade", 2)`, for "its best grade is 2 or more". A pot has every feature that any of its
portions has.
"""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from .candidates import Candidates, Slots, slots
from .recipes import Recipes
from .signs import HELPS, HURTS
from .tables import NONE, Tables

Feature = tuple[str, Hashable]
_GRADES = 10
"""No ingredient counts as a higher grade, even while it is fresh."""


class Features(NamedTuple):
    """Those that can help, and those that can hurt. One may do both."""

    helps: frozenset[Feature] = frozenset()
    hurts: frozenset[Feature] = frozenset()


def of_recipes(tables: Tables, recipes: Recipes, spread: Slots) -> Features:
    """The stand-ins and grades that could make these recipes apply, or keep them from it."""
    repeats = any(nth > 1 for _, nth in spread)
    features: dict[int, set[Feature]] = {HELPS: set(), HURTS: set()}
    for known in recipes:
        bonus = known.bonus
        # A stand-in may leave its own slot to another, so any listed group could count.
        wanted = known.slots if known.slots - spread else frozenset()
        wanted |= slots(list(tables.rules.groups) if repeats and bonus.different_groups else ())
        for sign in tables.signs.of_bonus[known.recipe.bonus]:
            features[sign].update(("stands in", slot) for slot in wanted)
            if bonus.some_grade_of:
                features[sign].add(("listed grade", bonus.some_grade_of))
            if bonus.no_grade_above:
                features[-sign].add(("listed grade", bonus.no_grade_above + 1))
    return Features(frozenset(features[HELPS]), frozenset(features[HURTS]))


def of_group(tables: Tables, group: Candidates, recipes: Features) -> Features:
    """A group's grades, and those of the recipes' features that it could supply."""
    rules, signs = tables.rules, tables.signs
    possible: set[Feature] = {("listed grade", n + 1) for n in range(*group.listed_grades)}
    possible.update(("stands in", slot) for slot in group.stand_ins)
    if rules.house_rules.whole_meal_grade:
        own, useful = signs.of_any_f, _GRADES
    else:
        own, useful = signs.of_f[group.group], rules.numbers.f_cap - group.size + 1
    grades: list[Feature] = [("grade", n + 1) for n in range(useful)]
    return Features(
        (recipes.helps & possible).union(grades * (HELPS in own)),
        (recipes.hurts & possible).union(grades * (HURTS in own)),
    )


def of_qualities(tables: Tables) -> dict[str, Features]:
    """What each quality brings. Where eaters can rank it, it is as good as any they rank lower."""
    signs, qualities = tables.signs, list(enumerate(tables.qualities, 1))
    independent = [n for n, quality in qualities if signs.is_independent(quality)]
    worths = tables.alone().tolist()
    if tables.may_keep:
        worths += tables.at_once(NONE, NONE)[0].clip(0).tolist()
    # A quality that is worth less than none is a drawback, since an eater must pick one.
    drawbacks = {
        n
        for n, quality in qualities
        if (
            any(own[n] < own[0] for own in worths)
            if n in independent
            else HURTS in signs.of(quality)
        )
    }
    good: dict[int, set[Feature]] = defaultdict(set)
    orders = {
        tuple(sum([own[n] > own[m] for m in [0, *independent]]) for n in [0, *independent])
        for own in worths
    }
    for order, (none, *ranks) in enumerate(orders):
        counted = {rank for rank in ranks if drawbacks or rank > none}
        for n, rank in zip(independent, ranks, strict=True):
            good[n].update(("as good as", (order, lower)) for lower in counted if lower <= rank)
    features = {}
    for n, quality in qualities:
        itself: list[Feature] = [("quality", quality.slug)]
        forced = itself * (tables.may_keep and signs.hurts_at_once(quality))
        features[quality.slug] = Features(
            frozenset([*(good[n] if n in independent else itself), *forced]),
            frozenset([("drawback", None)] * (n in drawbacks) + forced),
        )
    for slug, own in signs.of_harm.items():
        itself = [("quality", slug)]
        features[slug] = Features(*(frozenset(itself * (sign in own)) for sign in (HELPS, HURTS)))
    return features
