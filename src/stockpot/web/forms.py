"""A form from a command's model."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from stockpot.core.command import Command
from stockpot.core.fields import Param, Upload, params
from stockpot.core.game import AnyGame
from stockpot.core.names import fold
from stockpot.sheets.importing import Import
from stockpot.web import wording

Widget = Literal[
    "text", "number", "dice", "switch", "select", "ticks", "rows", "pairs", "mapped", "fills",
    "upload", "hidden",
]  # fmt: skip
Values = Mapping[str, Sequence[str]]
Option = tuple[str, str]
"""A value and its label."""


_YES_NO = [("true", "Yes"), ("false", "No")]


class Field(NamedTuple):
    param: Param
    label: str
    hint: str
    widget: Widget
    values: Sequence[str]
    options: Sequence[Option]
    closed: bool
    """Whether it takes nothing but its options."""

    @property
    def tucked(self) -> bool:
        return self.param.ask.advanced and not self.param.required

    @property
    def subjects(self) -> list[str]:
        """What a fixed field says that the form is about."""
        names, fixed = dict(self.options), self.widget == "hidden" and self.param.type is not bool
        return [names.get(value, value) for value in self.values if fixed and value.strip()]


def strings(value: Any) -> list[str]:
    """A field's value as a form holds it."""
    each = value if isinstance(value, list | tuple) else [value]
    return [str(v).lower() if isinstance(v, bool) else str(v) for v in each if v not in (None, "")]


def _options(param: Param, game: AnyGame) -> list[Option]:
    if param.choices:
        return [(choice, choice.capitalize()) for choice in param.choices]
    if param.type is bool:
        return _YES_NO
    if param.ask.picker:
        return list(param.ask.picker(game))
    return [(name, name) for name in game.options(param.ask)]


def _widget(param: Param, closed: bool) -> Widget:
    if param.type is Upload:
        return "upload"
    if param.type in (int, float):
        return "dice" if param.many else "number"
    if param.type is bool and param.default is not None:
        return "switch"
    if param.many:
        return "ticks" if closed and not param.ask.repeats else "rows"
    return "select" if closed else "text"


def _offered_as(value: str, options: Sequence[Option]) -> str:
    return next((option for option, _ in options if fold(option) == fold(value)), value)


def _rank(field: Field) -> int:
    """What the command is about comes first, and what most people leave alone comes last."""
    if field.param.required or field.param.ask.positional:
        return 0
    return 2 if field.widget == "switch" or field.param.ask.role == "secret" else 1


def fields(kind: type[Command], game: AnyGame, fixed: Values, filled: Values) -> list[Field]:
    """What the game's actor is asked. `fixed` values are sent but not shown."""
    found = []
    for param in params(kind):
        if param.ask.role == "dry_run" or (param.ask.gm and not game.actor.is_gm):
            continue
        options = _options(param, game)
        closed = bool(options) and not param.ask.free
        widget, values = _widget(param, closed), filled.get(param.name, strings(param.default))
        if param.name in fixed:
            widget, values = "hidden", fixed[param.name]
            options = [(f"#{meal.id}", meal.name) for meal in game.meals]
        elif param.ask.keys:
            widget, options = "pairs", list(param.ask.keys(game))
        elif issubclass(kind, Import) and param.ask.role in ("mapping", "fills"):
            widget = "mapped" if param.ask.role == "mapping" else "fills"
            options = [(c.title, c.title) for c in kind.model_construct().columns(game)]
        elif closed:
            entries = game.sections().get(param.ask.names, {})
            values = [_offered_as(entries[v].name if v in entries else v, options) for v in values]
        hint = wording.hint(param)
        found.append(Field(param, param.label, hint, widget, values, options, closed))
    return sorted(found, key=_rank)
