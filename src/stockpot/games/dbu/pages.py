"""Dragon Ball Universe on the page."""

from collections.abc import Sequence

from stockpot.core.manifest import Pages

from . import wording as totals
from .rules import effects as fx
from .rules.figures import EVERY_SAVE, Figure, value
from .rules.rows import Contents
from .rules.stats import COUNTS_TOWARD, FAMILIES, LABELS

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
    shown = {figure.stat: (figure.label, figure) for figure in figures}
    for family in FAMILIES:
        first, *others = members = COUNTS_TOWARD[family]
        if all(stat in shown and shown[stat][1].lines == shown[first][1].lines for stat in members):
            label = (
                ", ".join(shown[stat][0] for stat in members) if len(members) < 4 else EVERY_SAVE
            )
            shown[first] = label, shown[first][1]
            shown = {stat: each for stat, each in shown.items() if stat not in others}
    return list(shown.values())


def has_chosen_ingredient(contents: Contents) -> bool:
    return any(fx.of_kind(fx.ChosenF, boon.effects) for boon in contents.bonuses)


_HELPERS = {"has_chosen_ingredient": has_chosen_ingredient, "merged": merged, "tone": tone}
PAGES = Pages(_ICONS, _HELPERS | {"LABELS": LABELS, "say": totals})
