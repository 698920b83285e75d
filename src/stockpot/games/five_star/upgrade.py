"""From format 1, where a meal followed the rules of the moment, to format 2."""

from stockpot.core.past import Json, Past

from .rules.pack import HEALTHY, UNHEALTHY
from .rules.rows import Terms


def _meal(past: Past, meal: Json) -> Json:
    settings = past.rules["house_rules"] | past.rules["numbers"]
    for contents in filter(None, (meal["contents"], meal.get("known"))):
        terms = {key: value for key, value in settings.items() if key in Terms.model_fields}
        if healthiness := contents.get("healthiness"):
            terms["run_status"] = past.rules["statuses"][HEALTHY if healthiness > 0 else UNHEALTHY]
        if stored := Terms.model_validate(terms).model_dump(mode="json", exclude_defaults=True):
            contents["terms"] = stored
    return meal


def _dish(past: Past, dish: Json) -> Json:
    return dish | {"ingredients": list(map(past.ref, dish["ingredients"]))}


CONVERSIONS = {"meals": _meal, "dishes": _dish}
