"""Every key of a pack and of a system file, with its type, default and docstring."""

import ast
import inspect
import json
import re
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from stockpot.core.pack import Effect, Entry
from stockpot.games import GAMES
from stockpot.games.custom.authoring.files import Examples
from stockpot.games.custom.rules.format.effects import Timing
from stockpot.games.custom.rules.format.fields import Among, Gives, Sentence
from stockpot.games.custom.rules.format.system import Sections
from stockpot.packs.source import PackHeader
from tests.generated.markdown import anchor, page, table

PLAIN = {bool: "true or false", int: "whole number", float: "number", str: "text", Any: "value"}
FORMULAS = {None: "formula", "dice": "number or dice formula", "yes/no": "condition"}
SHARED = (Entry, Timing)
"""Described once, and linked from each model that has their keys."""
SETTINGS = ("HouseRules", "Numbers")
"""Their defaults are the game's own pack's."""
FILLED_IN = ("values", "concealed")
"""Fields that Stockpot works out, and that no file gives."""


@cache
def docstrings(model):
    """By field, the string that stands under it in the class or one of its bases."""
    found = {}
    for base in reversed(model.__mro__[: model.__mro__.index(BaseModel)]):
        for field, below in pairwise(ast.parse(inspect.getsource(base)).body[0].body):
            if isinstance(field, ast.AnnAssign) and isinstance(below, ast.Expr):
                found[field.target.id] = below.value.value
    return found


def title(model):
    if issubclass(model, Effect):
        return f"`{get_args(model.model_fields['kind'].annotation)[0]}`"
    return re.sub("(?<=.)([A-Z])", r" \1", model.__name__).capitalize()


class Format:
    """The sections of one kind of file, and then each model that they lead to."""

    def __init__(self, optional=()):
        self.optional = optional
        self.models = {}

    def link(self, model):
        self.models.setdefault(title(model), model)
        return f"[{title(model)}](#{anchor(title(model))})"

    def holds(self, annotation, marks=()):
        origin, args = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            fields = (each for each in args[1:] if isinstance(each, FieldInfo))
            bounds = (bound for field in fields for bound in field.metadata)
            return self.holds(args[0], (*marks, *args[1:], *bounds))
        if origin in (Union, UnionType):
            return ", ".join(self.holds(arg, marks) for arg in args if arg is not NoneType)
        if origin is Literal:
            return ", ".join(f"`{option}`" for option in args)
        if origin is list:
            return f"list ({self.holds(args[0], marks)})"
        if origin in (dict, Mapping):
            return f"table ({self.holds(args[1])})"
        if annotation not in PLAIN:
            return self.link(annotation)
        return self.marked(PLAIN[annotation], marks)

    def marked(self, plain, marks):
        for mark in marks:
            if isinstance(mark, Gives):
                return FORMULAS.get(mark.kind, f"{mark.kind} formula")
            if isinstance(mark, Among):
                return f"key in `{mark.section}`"
            if isinstance(mark, Sentence):
                return "sentence"
        ends = [getattr(mark, end) for end in ("ge", "le") for mark in marks if hasattr(mark, end)]
        is_narrow = len(ends) == 2 and ends[1] < 10**6
        return f"{plain}, {ends[0]:,} to {ends[1]:,}" if is_narrow else plain

    def default(self, model, name, field):
        if field.is_required():
            return "" if issubclass(model, Entry) and name in self.optional else "required"
        plain = isinstance(field.default, int | float | str) and field.default != ""
        return f"`{json.dumps(field.default)}`" if plain else ""

    def rows(self, model, skipped=()):
        for name, field in model.model_fields.items():
            if name not in (*skipped, *FILLED_IN):
                holds = self.holds(field.annotation, field.metadata)
                meaning = field.description or docstrings(model).get(name, "")
                yield f"`{field.alias or name}`", holds, self.default(model, name, field), meaning

    def describe(self, model):
        bases = [base for base in SHARED if issubclass(model, base) and title(base) != title(model)]
        skipped = [name for base in bases for name in base.model_fields]
        rows = list(self.rows(model, skipped + ["kind"] * issubclass(model, Effect)))
        if model.__name__ in SETTINGS:
            rows = [(key, holds, "", meaning) for key, holds, _, meaning in rows]
        yield f"## {title(model)}"
        if issubclass(model, Effect):
            yield f'An effect with `kind = "{title(model).strip("`")}"`.'
        yield inspect.cleandoc(model.__doc__ or "")
        if bases:
            yield f"It takes the keys of {' and '.join(map(self.link, bases))}."
        yield table(("Key", "Holds", "Default", "Meaning"), rows)

    def parts(self, *roots, first=()):
        rows = [*first, *((k, h, m) for root in roots for k, h, _, m in self.rows(root))]
        yield "## Sections"
        yield table(("Section", "Holds", "Meaning"), sorted(rows))
        described = {}
        while waiting := self.models.keys() - described.keys():
            described |= {name: list(self.describe(self.models[name])) for name in waiting}
        for name in sorted(described):
            yield from described[name]


def pack_page(game):
    format = Format()
    header = "`pack`", format.link(PackHeader), ""
    parts = format.parts(game.new().pack_type, first=[header])
    source = "the models that read a [homebrew pack](../homebrew.md#packs)"
    return page(f"Packs for {game.title}", source, parts)


def system_page():
    parts = Format(optional=("name", "group")).parts(Sections, Examples)
    return page("The system file", "the models that read a [system file](../systems.md)", parts)


def pages():
    packs = {f"{g.slug}-pack.md": pack_page(g) for g in GAMES.values() if not g.is_data}
    return packs | {"system-file.md": system_page()}
