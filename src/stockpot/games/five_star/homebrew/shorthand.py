"""Effects and thresholds as they are typed into a form: `advantage on harm`, `14 add 2 Butter`."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from stockpot.core.errors import Refusal
from stockpot.core.lists import Whole
from stockpot.core.lookup import Options
from stockpot.core.pack import pick
from stockpot.packs.form import counted

from ..rules.effects import WHEN
from ..rules.game import Game

_CONDITIONS = {words.lower(): when for when, words in WHEN.items() if words}
_NEXT_THRESHOLD = re.compile(r"(?i)[,;] ?(?=(?:at )?\d+\+?:? (?:upgrade|add) )")
_EDGE = r"(?:(?P<n>\d+) )?(?P<against>dis)?advantages?"
_ON_ROLLS = (
    rf"{_EDGE} (?:on |to )?(?P<skill>.+)",
    rf"(?P<skill>.+?) {_EDGE}",
    r"(?P<amount>[+-]?\d+) (?:on |to )?(?P<skill>.+)",
    r"(?P<skill>.+?)[ =:]*(?P<amount>[+-]?\d+)",
    r"(?P<forbid>no|cannot roll) (?P<skill>.+)",
)


def effect(game: Game, typed: str) -> dict[str, Any]:
    text, condition = typed.lower(), {}
    if text == "ignore drawbacks":
        return {"kind": "ignore-drawbacks"}
    for words, when in _CONDITIONS.items():
        if text.endswith(f" {words}"):
            text, condition = text.removesuffix(f" {words}"), {"when": when}
    found = game.rules.match_skill(text, _ON_ROLLS)
    if not found or (condition and "forbid" in found.groupdict()):
        raise Refusal(
            f"'{typed}' is not an effect. Write it like safety +2, advantage on harm, all -1 at "
            "Fullness 0, no athletics or ignore drawbacks. Anything else can be a reminder."
        )
    parts, skill = found.groupdict(), found["skill"].removesuffix(" rolls")
    on = {} if skill == "all" else {"skills": [pick(skill, game.rules.rollable, "skill")]}
    if "forbid" in parts:
        return {"kind": "forbid", **on}
    if "amount" in parts:
        return {"kind": "modifier", **on, "amount": int(parts["amount"]), **condition}
    advantages = int(parts["n"] or 1) * (-1 if parts["against"] else 1)
    return {"kind": "modifier", **on, "advantages": advantages, **condition}


def thresholds(
    typed: Sequence[str], known: Options[Any], slug_of: Callable[[str], str]
) -> list[dict[str, Any]]:
    steps: dict[int, dict[str, Any]] = {}
    # Only a comma that comes before another threshold divides two, so a name may hold one.
    for text in (part.strip(" ,;") for each in typed for part in _NEXT_THRESHOLD.split(each)):
        found = re.fullmatch(r"(?i)(?:at )?(\d+)\+?:? (upgrade(?: to)?|add) (.+)", text)
        if not found:
            raise Refusal(
                f"'{text}' is not a threshold. Write it like 14 upgrade Crab or 16 add 2 Butter."
            )
        step = steps.setdefault(int(found[1]), {"total": int(found[1])})
        if found[2].lower() == "add":
            step.setdefault("add", []).append(Whole(found[3]))
        else:
            step["upgrade"] = slug_of(found[3])
    return [
        step | {"add": counted(step["add"], known, slug_of)} if "add" in step else step
        for step in steps.values()
    ]
