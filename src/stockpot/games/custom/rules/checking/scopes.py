"""What a formula may read, by where it stands."""

from ..formulas.tree import FormulaError, Node
from ..vocabulary import SUBJECTS

Scopes = frozenset[str]
ALWAYS = frozenset({"formula", "table", "world", "pantry"})
SHEET = ALWAYS | {"character"}
ACTIVITY = SHEET | {"modifier", "input", "counter", *SUBJECTS}
POT = ACTIVITY | {"pot", "cook", "eaters", "choice"}
MEAL = POT | {"roll", "eater"}
PORTION = ALWAYS | {"ingredient"}
_UNKNOWN_HERE = {
    "ingredient": "belongs to one ingredient. Write sum({0}), or give the effect an `each`",
    "roll": "is not known until the check is rolled",
    "eater": "is not known here, where nobody is eating",
    "modifier": "cannot be used here, where modifiers are being worked out",
    "character": "belongs to a character, and none is at hand here",
}


def check_scopes(node: Node, scopes: Scopes) -> None:
    for scope, key in sorted(node.reads, key=lambda var: (not var.key, var)):
        if scope not in scopes:
            why = _UNKNOWN_HERE.get(scope, "is not known here").format(key)
            what = f"'{key}'" if key and scope not in ("pot", "cook", "eaters") else f"The {scope}"
            raise FormulaError(f"{what} {why}.")
