"""Lines gathered into the final number for each roll or stat that a player uses."""

from collections.abc import Sequence

from stockpot.core.dice import Pool
from stockpot.core.values import Value

from .lines import Line
from .stats import COUNTS_TOWARD, FAMILIES, LABELS

SAVES = [LABELS[stat] for stat in COUNTS_TOWARD["saving_throws"]]
EVERY_SAVE = "Every save"


class Figure(Value):
    """One final number, as a player uses it, and the lines behind it."""

    stat: str
    label: str
    amount: int
    dice: str | None
    shares: list[str]
    lines: list[Line]


def figures(found: Sequence[Line]) -> list[Figure]:
    by_stat: dict[str, list[Line]] = {}
    for line in found:
        for stat in COUNTS_TOWARD[line.stat] if line.stat in FAMILIES else [line.stat]:
            by_stat.setdefault(stat, []).append(line)
    return [_figure(stat, by_stat[stat]) for stat in LABELS if stat in by_stat]


def _figure(stat: str, found: list[Line]) -> Figure:
    counted = [line for line in found if not line.blocked]
    dice = Pool(tuple(sides for line in counted for sides in line.dice))
    return Figure(
        stat=stat,
        label=LABELS[stat],
        amount=sum(line.amount for line in counted),
        dice=str(dice) if dice.sides else None,
        shares=[line.share for line in counted if line.share],
        lines=found,
    )


def value(figure: Figure) -> str:
    """Such as `+3 +2d6`."""
    flat = [f"{figure.amount:+}"] if figure.amount else []
    dice = [f"+{figure.dice}"] if figure.dice else []
    return " ".join(flat + dice + figure.shares) or "0"


def saves_joined(said: dict[str, str]) -> dict[str, str]:
    """Amounts by label, with the four saves as one if they are all alike."""
    if len({said.get(label) for label in SAVES}) > 1:
        return said
    return {EVERY_SAVE if label in SAVES else label: n for label, n in said.items()}


def brief(found: Sequence[Figure]) -> str:
    said = {figure.label: value(figure) for figure in found if value(figure) != "0"}
    return ", ".join(f"{label} {amount}" for label, amount in saves_joined(said).items())
