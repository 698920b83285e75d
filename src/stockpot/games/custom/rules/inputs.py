"""Values typed as KEY=VALUE, and the inputs that a command's formulas read."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from stockpot.core.errors import Refusal
from stockpot.core.names import match
from stockpot.core.pack import pick
from stockpot.core.phrases import Fix, Opt
from stockpot.core.words import excerpt, listing

from .context import subject_values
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
        value, *parts = rest.split(",")
        found.append((key.strip(), value.strip()))
        for part in parts:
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
    """With `as_needed`, one that is missing is refused only when a formula comes to read it."""
    rules, given = game.rules, read_by_key(typed, keys, "input")
    values: dict[str, Any] = {}
    for key in keys:
        if key in SUBJECTS and key in given:
            values |= subject_values(
                game, key, pick(given[key], getattr(rules, SUBJECTS[key]), key)
            )
        elif key in given and rules.inputs[key].character:
            values |= _character_values(game, key, given[key])
        elif key in given:
            values[key] = rules.inputs[key].read(key, given[key])
        elif key not in SUBJECTS and rules.inputs[key].default is not None:
            values[key] = rules.inputs[key].default
        elif not as_needed:
            names = listing(game.choices(SUBJECTS[key]), "or") if key in SUBJECTS else ""
            about = (
                names and f" Choose {names}." if key in SUBJECTS else f" {rules.inputs[key].text}"
            )
            fix = Fix("Give it with ", Opt("set"), f" {key}=...")
            raise Refusal(f"This needs a {key}.{about}".strip(), fix)
    return values


def _character_values(game: State, key: str, typed: str) -> dict[str, Any]:
    if typed.lower() in ("", NO_ONE):
        return {key: ""}
    named = game.present(typed)
    sheet = filled(game.rules.attributes.character, named.values)
    return {key: named.name} | {f"{key}.{own}": value for own, value in sheet.items()}
