"""From format 1, where a Meal followed the house rules of the moment, to format 2."""

from stockpot.core.past import Json, Past

from .rules.settings import HouseRules


def _fix_rounding(past: Past, contents: Json | None) -> None:
    if contents and HouseRules.model_validate(past.rules["house_rules"]).round_before_tier:
        for course in contents.get("courses", ()):
            course["round_before_tier"] = True


def _meal(past: Past, meal: Json) -> Json:
    _fix_rounding(past, meal["contents"])
    _fix_rounding(past, meal.get("known"))
    return meal


def _character(past: Past, character: Json) -> Json:
    for benefits in (character.get("waiting"), character.get("fight", {}).get("benefits")):
        _fix_rounding(past, benefits and benefits["contents"])
    return character


CONVERSIONS = {"meals": _meal, "party": _character}
