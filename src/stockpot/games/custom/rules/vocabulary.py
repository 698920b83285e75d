"""The names that a system's formulas may use, and what each stands for."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, partial
from typing import NamedTuple

from stockpot.core.pack import Spot

from .format.entries import Choice, Table
from .format.system import Sections
from .formulas.compiler import Compiler
from .formulas.tables import Grid
from .formulas.tree import NUMBER, TEXT, YES_NO, Node, Type, variable

SUBJECTS = {"recipe": "recipes", "creature": "creatures", "place": "places"}
"""The entries that a formula can be about, as in `creature.rarity`, and their sections."""


class Word(NamedTuple):
    word: str
    node: Node
    spot: Spot = ()
    """Where the file defines it. Stockpot's own have no place."""


def word_for(key: str) -> str:
    """A key as a formula writes it."""
    return re.sub("[- ]", "_", key.lower())


def choice_type(choice: Choice) -> Type:
    if all(isinstance(option, bool) for option in choice.options):
        return YES_NO
    is_text = any(isinstance(option, str) for option in choice.options)
    return Type("text", tuple(map(str, choice.options))) if is_text else NUMBER


def _names(section: Mapping[str, object]) -> Type:
    return Type("text", tuple(getattr(entry, "name", "") for entry in section.values()))


def _own_words(rules: Sections) -> Iterator[Word]:
    outcomes = (o.name for key in rules.checks for o in rules.check_named(key).outcomes)
    for scope, word, type, default in (
        ("ingredient", "name", _names(rules.ingredients), ""),
        ("ingredient", "group", Type("text", tuple(rules.groups)), ""),
        ("ingredient", "once", YES_NO, True),
        ("ingredient", "copies", NUMBER, 1),
        ("ingredient", "minutes_old", NUMBER, 0),
        ("character", "character.name", TEXT, ""),
        ("counter", "knows_recipe", YES_NO, False),
        ("roll", "total", NUMBER, 0),
        ("roll", "margin", NUMBER, 0),
        ("roll", "natural", NUMBER, 0),
        ("roll", "success", YES_NO, True),
        ("roll", "outcome", Type("text", tuple(dict.fromkeys(outcomes))), ""),
        ("world", "in_encounter", YES_NO, False),
        ("world", "day", NUMBER, 1),
    ):
        yield Word(word, variable(scope, word, type, default))
    for word, title in SUBJECTS.items():
        yield Word(word, variable(word, word, _names(getattr(rules, title)), ""))


def words(rules: Sections) -> Iterator[Word]:
    """Every name that stands for a value, with Stockpot's own first."""
    yield from _own_words(rules)
    for owner, attributes in rules.attributes:
        for key, attribute in attributes.items():
            name = f"{owner}.{key}" if owner in SUBJECTS else key
            node = variable(owner, name, attribute.type, attribute.usual)
            yield Word(word_for(name), node, ("attributes", owner, key))
    for key, given in rules.inputs.items():
        node = variable("input", key, given.type, given.default)
        yield Word(word_for(key), node, ("inputs", key))
        for own, attribute in rules.attributes.character.items() if given.character else ():
            nobodys = {"text": "", "tags": []}.get(attribute.type.kind, 0)
            node = variable("input", f"{key}.{own}", attribute.type, nobodys)
            yield Word(word_for(f"{key}.{own}"), node, ("inputs", key))
    for key, choice in rules.choices.items():
        type = choice_type(choice)
        node = variable("choice", key, type, "" if type.kind == "text" else 0)
        yield Word(word_for(key), node, ("choices", key))
    for title in ("meters", "statuses", "items", "counters"):
        for key in getattr(rules, title):
            node = variable("counter" if title == "counters" else "character", key, NUMBER, 0)
            yield Word(word_for(key), node, (title, key))
    for key in rules.stats:
        name = f"modifiers.{key}"
        yield Word(word_for(name), variable("modifier", name, NUMBER, 0), ("stats", key))


def named_formulas(rules: Sections) -> dict[str, str]:
    numbers = {key: f"{number:.9f}" for key, number in rules.numbers}
    return {word_for(key): text for key, text in (numbers | rules.formulas).items()}


def compiler(
    known: Mapping[str, Node], formulas: Mapping[str, str], tables: Mapping[str, Table]
) -> Compiler:
    grids = {
        (name := word_for(key)): cache(
            partial(Grid, name, list(map(word_for, t.columns)), t.keys, t.rows)
        )
        for key, t in tables.items()
    }
    return Compiler(known, formulas, grids)
