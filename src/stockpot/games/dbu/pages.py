"""Dragon Ball Universe on the page."""

from collections.abc import Sequence

from stockpot.core.manifest import Pages

from . import wording
from .rules import effects as fx
from .rules.eating import acting
from .rules.figures import Figure, joined, value
from .rules.rows import Contents
from .rules.stats import FAMILIES, LABELS

_ICONS = {
    "protein": "meat",
    "fruit-vegetables": "leaf",
    "carbohydrates": "grain",
    "dairy": "cheese",
    "fats": "sweet",
    "beverage": "cup",
}


def tone(figure: Figure) -> str:
    gain = -figure.amount if figure.stat == "ki_cost" else figure.amount
    if gain < 0:
        return "bad"
    return "quiet" if value(figure) == "0" else "good"


def merged(figures: Sequence[Figure]) -> list[tuple[str, Figure]]:
    """Figures by label, with a family of rolls as one while all of it is alike."""
    shown = {figure.label: figure for figure in figures}
    for family in FAMILIES:
        shown = joined(family, shown, key=lambda figure: figure.lines)
    return list(shown.items())


def has_chosen_ingredient(contents: Contents) -> bool:
    return any(fx.of_kind(fx.ChosenF, boon.effects) for boon in contents.bonuses)


_HELPERS = {"has_chosen_ingredient": has_chosen_ingredient, "merged": merged, "tone": tone}
PAGES = Pages(_ICONS, _HELPERS | {"LABELS": LABELS, "acting_on_eating": acting, "say": wording})
