"""What the shared pot holds besides portions: a recipe, choices, inputs, and who goes without."""

from collections.abc import Sequence
from typing import Any

from stockpot.core.errors import Refusal
from stockpot.core.rows import Detail

from .choices import read_choices
from .dependencies import cooking_inputs
from .formulas.functions import shown
from .inputs import read_by_key, read_inputs
from .state import State

RECIPE, LEFT_OUT, CHOICE, INPUT = "recipe", "left-out", "choice:", "input:"
"""The keys of the pot's details. The last two are prefixes, for a choice's or an input's key."""


def _pairs(game: State, details: Sequence[Detail], prefix: str) -> list[str]:
    return [
        f"{f'{game.party[d.who].name}:' if d.who else ''}{d.key.removeprefix(prefix)}={d.value}"
        for d in details
        if d.key.startswith(prefix)
    ]


def check_detail(game: State, detail: Detail) -> None:
    here = [character.id for character in game.everyone()]
    asked = cooking_inputs(game) if detail.key.startswith(INPUT) else []
    if detail.who and detail.who not in here:
        raise Refusal("That character is no longer here.")
    if detail.key.startswith(CHOICE) and detail.key.removeprefix(CHOICE) in game.rules.choices:
        read_choices(game, _pairs(game, [detail], CHOICE))
    elif detail.key.removeprefix(INPUT) in asked:
        read_inputs(game, _pairs(game, [detail], INPUT), [detail.key.removeprefix(INPUT)])
    elif detail.key == RECIPE and not detail.who and game.rules.chooses_recipes:
        if detail.value not in game.rules.recipes:
            raise Refusal("There is no such recipe.")
    elif detail.key != LEFT_OUT or not detail.who:
        raise Refusal(f"{game.rules.system.name} does not ask that of a pot.")


def order_fields(game: State, details: Sequence[Detail]) -> dict[str, Any]:
    """The details as fields of `preview` and `cook`."""
    left_out = {detail.who for detail in details if detail.key == LEFT_OUT}
    return {
        "recipe": next((detail.value for detail in details if detail.key == RECIPE), None),
        "eaters": [each.name for each in game.everyone() if left_out and each.id not in left_out],
        "choices": _pairs(game, details, CHOICE),
        "inputs": _pairs(game, details, INPUT),
    }


def details_of(
    game: State,
    recipe: str | None,
    eaters: Sequence[str],
    choices: Sequence[str],
    inputs: Sequence[str],
) -> list[Detail]:
    """The reverse of `order_fields`, but for the choices that wait until a meal is eaten."""
    rules, served = game.rules, game.served(eaters)
    found = [Detail(key=RECIPE, value=k) for k, r in rules.recipes.items() if r.name == recipe]
    found += [
        Detail(key=LEFT_OUT, who=c.id, value="yes") for c in game.everyone() if c not in served
    ]
    found += [
        Detail(key=CHOICE + key, who=who or 0, value=shown(option))
        for (who, key), option in read_choices(game, choices).items()
        if rules.choices[key].at == "cooking"
    ]
    given = read_by_key(inputs, cooking_inputs(game) if inputs else [], "input")
    return found + [Detail(key=INPUT + key, value=text) for key, text in given.items()]
