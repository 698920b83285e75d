"""5 Star Adventure on the page."""

from stockpot.core.dice import pool
from stockpot.core.manifest import Pages

from . import wording
from .commands.status import Served
from .rules import eating
from .rules.rows import Character
from .rules.totals import Skill

_ICONS = {
    "carbs": "grain",
    "vitamins": "leaf",
    "proteins": "meat",
    "fats": "cheese",
    "condiments": "shaker",
    "special": "spark",
}


def tone(skill: Skill) -> str:
    gain = pool(skill.roll).mean - pool(skill.sheet).mean if skill.lines else 0
    return "good" if gain > 0 else "bad" if gain else "quiet"


def stuffed_at(eater: Character, meal: Served) -> int | None:
    """The Fullness that a meal would leave an eater Stuffed at, if it would."""
    fullness = eating.filling(meal.contents, ruined=meal.ruined)
    return eating.fill(eater, fullness).fullness if eating.would_stuff(eater, fullness) else None


PAGES = Pages(_ICONS, {"say": wording, "stuffed_at": stuffed_at, "tone": tone})
