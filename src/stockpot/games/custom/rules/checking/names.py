"""Mistakes in the keys that a system defines, and in its attributes' values."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from stockpot.core.pack import Flaw, Spot, suggest

from .. import limits
from ..format.attributes import Attribute
from ..format.entries import EntryWithAttributes, Ingredient, Recipe, Source
from ..format.system import Sections
from ..formulas.compiler import CALLABLE
from ..vocabulary import word_for, words

Flaws = Iterator[Flaw]
_UNLIMITED = ("ingredients", "recipes", "creatures", "places", "presets")
_RESERVED = "pot kinds eaters cook eater yes no true false and or not in"
_OWNERS: dict[str, type[EntryWithAttributes]] = {
    "ingredient": Ingredient,
    "recipe": Recipe,
    "creature": Source,
    "place": Source,
}


def _declared(rules: Sections) -> dict[Spot, dict[str, Attribute]]:
    owned: dict[Spot, Any] = {("attributes", owner): each for owner, each in rules.attributes}
    return owned | {("inputs",): rules.inputs}


def oversized(rules: Sections) -> Flaws:
    """Sections with too many entries. These come first, since they would slow the other checks."""
    titles = [t for t in ("numbers", "formulas", *rules.entry_titles()) if t not in _UNLIMITED]
    for spot, section in (
        _declared(rules) | {(t,): dict(getattr(rules, t)) for t in titles}
    ).items():
        if len(section) > limits.NAMES:
            yield Flaw(spot, f"has {len(section):,} entries, and may have {limits.NAMES:,}.")


def misnamed(rules: Sections) -> Flaws:
    """Keys that a formula could not write, or that would mean two things in one."""
    defined = [(word, spot) for word, _, spot in words(rules)]
    for title in ("numbers", "formulas"):
        defined += [(word_for(key), (title, key)) for key in dict(getattr(rules, title))]
    taken: dict[str, Spot] = dict.fromkeys(_RESERVED.split(), ())
    for word, spot in defined:
        if word in taken and spot:
            other = ".".join(map(str, taken[word])) or "a word of Stockpot's own"
            yield Flaw(spot, f"In a formula, '{word}' already means {other}. Rename it.")
        elif not all(map(str.isidentifier, word.split("."))) or re.fullmatch(r"d\d+", word):
            fix = "Use letters, digits and _, a letter first."
            yield Flaw(spot, f"cannot be written in a formula. {fix}")
        taken.setdefault(word, spot)
    for key in rules.tables:
        if word_for(key) in CALLABLE or not word_for(key).isidentifier():
            yield Flaw(("tables", key), "cannot name a table in a formula. Rename it.")
    for owner, kind in _OWNERS.items():
        for key in getattr(rules.attributes, owner).keys() & kind.model_fields.keys():
            yield Flaw(("attributes", owner, key), f"is a key that every {owner} has. Rename it.")


def unfit_defaults(rules: Sections) -> Flaws:
    for spot, section in _declared(rules).items():
        for key, attribute in section.items():
            yield from _unfit((*spot, key), attribute, attribute.usual)
            if attribute.character and spot != ("inputs",):
                yield Flaw((*spot, key, "character"), "is only for an input. Take it out.")


def unfit_values(rules: Sections, entry: EntryWithAttributes, owner: str) -> Flaws:
    attributes = getattr(rules.attributes, owner)
    for key, value in entry.values.items():
        if key in attributes:
            yield from _unfit((key,), attributes[key], value)
        else:
            own = type(entry).model_fields.keys() - {"values", "concealed"}
            yield unknown((key,), key, [*attributes, *sorted(own)], owner)


def unknown(spot: Spot, key: str, known: Iterable[str], owner: str) -> Flaw:
    near = suggest(key, options) if (options := {each: [each] for each in known}) else ""
    fix = f"A new one goes under [attributes.{owner}]."
    return Flaw(spot, f"'{key}' is not a known attribute. {near} {fix}")


def _unfit(spot: Spot, attribute: Attribute, value: Any) -> Flaws:
    if cause := attribute.fault(str(spot[-1]), value):
        yield Flaw(spot, cause)
