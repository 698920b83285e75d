"""5 Star Adventure on the page."""

from stockpot.core.dice import pool
from stockpot.core.manifest import Pages

from . import wording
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


PAGES = Pages(_ICONS, {"say": wording, "tone": tone})
