"""Lines gathered into the final number for each roll or stat that a player uses."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from stockpot.core.dice import Pool
from stockpot.core.values import Value
from stockpot.core.words import grouped

from .lines import Line
from .stats import COUNTS_TOWARD, FAMILIES, LABELS

T = TypeVar("T")
_MEMBERS = {family: [LABELS[stat] for stat in COUNTS_TOWARD[family]] for family in FAMILIES}


class Figure(Value):
    """One final number, as a player uses it, and the lines behind it."""

    stat: str
    label: str
    amount: int
    dice: str | None
    shares: list[str]
    lines: list[Line]


def figures(found: Sequence[Line]) -> list[Figure]:
    by_stat = grouped(
        (stat, line)
        for line in found
        for stat in (COUNTS_TOWARD[line.stat] if line.stat in FAMILIES else [line.stat])
    )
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


def shared_label(labels: list[str]) -> str:
    return "Every save" if labels == _MEMBERS["saving_throws"] else ", ".join(labels)


def joined(family: str, by_label: dict[str, T], key: Callable[[T], object] = str) -> dict[str, T]:
    """A family of rolls under one label, if all of it is there and alike."""
    members = _MEMBERS[family]
    keys = [key(by_label[label]) for label in members if label in by_label]
    if keys != keys[:1] * len(members):
        return by_label
    return {
        shared_label(members) if label in members else label: v for label, v in by_label.items()
    }


def brief(found: Sequence[Figure]) -> str:
    said = {figure.label: value(figure) for figure in found if value(figure) != "0"}
    return ", ".join(f"{label} {n}" for label, n in joined("saving_throws", said).items())
