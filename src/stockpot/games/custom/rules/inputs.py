"""Values typed as KEY=VALUE, and the inputs that a command's formulas read."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from stockpot.core.errors import Refusal
from stockpot.core.lookup import match
from stockpot.core.pack import pick
from stockpot.core.words import excerpt

from .context import missing_input, subject_values
from .format.attributes import filled
from .state import State
from .vocabulary import SUBJECTS

NO_ONE = "nobody"
"""The answer to an input that names a character, where there is none."""


def read_pairs(typed: Iterable[str]) -> list[tuple[str, str]]:
    """`a=1, b=2` is two pairs, and `tags=x, y` is one."""
    found: list[tuple[str, str]] = []
    for text in typed:
        key, sign, rest = text.partition("=")
        if not sign:
            raise Refusal(f"'{excerpt(text)}' has no value. Write KEY=VALUE.")
        first, *parts = rest.split(",")
        for part in [f"{key}={first}", *parts]:
            key, sign, value = part.partition("=")
            if sign:
                found.append((key.strip(), value.strip()))
            else:
                found[-1] = found[-1][0], f"{found[-1][1]},{part}"
    return found


def key_in(typed: str, keys: Iterable[str], what: str) -> str:
    if not (options := {key: [key] for key in keys}):
        raise Refusal(f"There is no {what} here, so '{excerpt(typed)}' cannot be given.")
    return match(typed, options, what)


def read_by_key(typed: Iterable[str], keys: Collection[str], what: str) -> dict[str, str]:
    """KEY=VALUE pairs, by the key that each names."""
    return {key_in(key, keys, what): text for key, text in read_pairs(typed)}


def read_inputs(
    game: State, typed: Sequence[str], keys: Sequence[str], *, as_needed: bool = False
) -> dict[str, Any]:
    """The values of these inputs, from KEY=VALUE pairs or their defaults.

    With `as_needed`, one that is missing is refused only when a formula comes to read it.
    """
    given, values = read_by_key(typed, keys, "input"), dict[str, Any]()
    for key in keys:
        if key in given:
            values |= _input_values(game, key, given[key])
        elif key not in SUBJECTS and (default := game.rules.inputs[key].default) is not None:
            values[key] = default
        elif not as_needed:
            raise missing_input(game, key)
    return values


def _input_values(game: State, key: str, typed: str) -> dict[str, Any]:
    """An input that names an entry or a character brings their attributes too."""
    if key in SUBJECTS:
        return subject_values(game, key, pick(typed, game.rules.among(SUBJECTS[key]), key))
    if not game.rules.inputs[key].character:
        return {key: game.rules.inputs[key].read(key, typed)}
    if typed.lower() in ("", NO_ONE):
        return {key: ""}
    named = game.present(typed)
    sheet = filled(game.rules.attributes.character, named.values)
    return {key: named.name} | {f"{key}.{own}": value for own, value in sheet.items()}
