"""Pots sorted by the recipes that they could make."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..rules import recipes
from ..rules.context import subject_values
from .arrays import Ints, attempt, classes, split
from .pots import Pots
from .trees import FIXED, aggregates, is_of_the_portion, is_of_the_pot, pot_inputs


class _Fit(NamedTuple):
    rows: Ints
    doubts: list[Ints]
    """What else could decide it, where the cook or a choice has a say."""
    is_sure: bool


def allowed(pots: Pots) -> Ints:
    """The rows that the pot alone does not rule out."""
    pantry = pots.pantry
    sized = (pantry.least <= pots.size) & (pots.size <= pantry.most)
    rows = np.flatnonzero(
        sized & (pantry.least_kinds <= pots.kinds) & (pots.kinds <= pantry.most_kinds)
    )
    for tree in filter(is_of_the_pot, pantry.problem.requires):
        rows = pots.where(tree, rows)
    return rows


def _fit(pots: Pots, key: str, rows: Ints) -> _Fit:
    pantry, problem = pots.pantry, pots.pantry.problem
    recipe = problem.game.rules.recipes[key]
    unsure = [
        t for t in problem.trees(slot.where for slot in recipe.needs) if not is_of_the_portion(t)
    ]
    asks_slots = recipes.has_slots(recipe) and not unsure
    if recipes.has_slots(recipe):
        rows = rows[pots.size[rows] <= recipes.room(recipe)]
    for slot in recipe.needs:
        rows = rows[pots.digested(pantry.fits(slot), rows) >= slot.count] if len(rows) else rows
    for tree in problem.trees([recipe.when] if len(rows) else []):
        is_settled = tree.scopes <= FIXED | {"pot", "recipe"}
        if is_settled and all(map(is_of_the_pot, aggregates([tree], "pot"))):
            context = problem.context.given(subject_values(problem.game, "recipe", key))
            rows = pots.where(tree, rows, context)
        else:
            unsure.append(tree)
    slots = [pots.digested(pantry.slots(recipe), rows)] if recipe.needs and len(rows) else []
    if asks_slots and slots:
        first, codes = classes(slots, len(rows))
        each = (problem.context.but(pot=pots.values(row)) for row in rows[first])
        rows = rows[np.array([attempt(recipes.fills, pot, recipe) is True for pot in each])[codes]]
        slots = []
    return _Fit(rows, slots + pots.seen(pot_inputs(unsure), rows), not unsure)


def sorted_by_recipe(
    pots: Pots, rows: Ints, known: Sequence[str]
) -> Iterator[tuple[Ints, list[str]]]:
    """Classes of pots that make the same dish for any one cook, and the recipes that it may be."""
    problem = pots.pantry.problem
    takes_first = problem.game.rules.cooking.recipes == "first"
    labels, candidates, open_ = np.zeros(len(pots), np.int32), [list[str]()], rows
    for key in known:
        if len((fit := _fit(pots, key, open_)).rows):
            first, codes = classes([labels[fit.rows], *fit.doubts], len(fit.rows))
            more = [[*candidates[label], key] for label in labels[fit.rows[first]].tolist()]
            labels[fit.rows] = len(candidates) + codes
            if takes_first and fit.is_sure:
                open_ = open_[labels[open_] < len(candidates)]
            candidates += more
    for each in split(rows, [labels[rows], *pots.seen(pot_inputs(problem.making), rows)]):
        yield each, candidates[labels[each[0]]]
