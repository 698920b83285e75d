"""A form from a command's model."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from stockpot.core.command import Change, Command
from stockpot.core.fields import Choice, Param, Upload, params
from stockpot.core.game import AnyGame
from stockpot.core.lookup import exact
from stockpot.core.names import fold
from stockpot.web.shelves import MOST_ITEMS

Widget = Literal[
    "text", "number", "dice", "switch", "select", "ticks", "rows", "pairs", "mapping", "fills",
    "upload", "lines", "hidden",
]  # fmt: skip
Values = Mapping[str, Sequence[str]]
_YES_NO = [("true", "Yes"), ("false", "No")]


class Field(NamedTuple):
    param: Param
    widget: Widget
    values: Sequence[str]
    options: Sequence[Choice]
    closed: bool
    """Whether it takes nothing but its options."""
    picks: Sequence[Choice] = ()
    """For pairs, whose options are their keys: the values to choose from."""
    meanings: Mapping[str, str] = {}
    """What its options do, where the rules say."""

    @property
    def hint(self) -> str:
        """The help under the field, unless it would only repeat the label."""
        said = self.param.ask.hint or self.param.ask.help
        echoes = (fold(opening + self.param.label) for opening in ("", "its ", "the "))
        return "" if fold(said) in echoes else said

    @property
    def is_advanced(self) -> bool:
        return self.param.ask.advanced and not self.param.required

    @property
    def subjects(self) -> list[str]:
        """What a fixed field says that the form is about."""
        names, fixed = dict(self.options), self.widget == "hidden" and self.param.type is not bool
        return [names.get(value, value) for value in self.values if fixed and value.strip()]


class Form(NamedTuple):
    kind: type[Command]
    fields: list[Field]
    was: Values
    """What an editing form's fields held when it was opened."""
    choosing: bool = False
    """Whether it asks only what to edit, and leads on to that thing's form."""
    editing: bool = False
    """Whether it opened on something that exists."""

    @property
    def title(self) -> str:
        return (self.editing and self.kind.edit_title) or self.kind.title

    @property
    def button(self) -> str:
        return "Save" if self.kind.correction and issubclass(self.kind, Change) else self.kind.title


def strings(value: Any) -> list[str]:
    """A field's value as a form holds it."""
    each = value if isinstance(value, list | tuple) else [value]
    return [str(v).lower() if isinstance(v, bool) else str(v) for v in each if v not in (None, "")]


def _options(param: Param, game: AnyGame) -> list[Choice]:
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
    if param.ask.lines:
        return "lines"
    if param.many:
        return "ticks" if closed and not param.ask.repeats else "rows"
    return "select" if closed else "text"


def _filled(field: Field, game: AnyGame, values: Sequence[str]) -> Field:
    """The field holding these values, spelt as its options are. An unknown one is added to them."""
    entries = game.sections().get(field.param.ask.names, {})
    if not field.closed:
        return field._replace(values=[entries[v].name if v in entries else v for v in values])
    known = {entry.name: (entry.name, slug, *entry.aliases) for slug, entry in entries.items()}
    options = {option: known.get(option, [option]) for option, _ in field.options}
    values = [entries[v].name if v in entries else exact(v, options) or v for v in values]
    others = [(value, value) for value in dict.fromkeys(values) if value not in options]
    return field._replace(values=values, options=[*field.options, *others])


def _rank(field: Field) -> int:
    """What the command is about comes first, and what most people leave alone comes last."""
    if field.param.required or field.param.ask.positional:
        return 0
    return 2 if field.widget == "switch" or field.param.ask.role == "secret" else 1


def _meanings(param: Param, game: AnyGame, options: Sequence[Choice]) -> dict[str, str]:
    meanings = game.meanings(param.ask.names)
    return {name: meanings[name] for _, name in options if meanings.get(name)}


def _blank(kind: type[Command], param: Param, game: AnyGame) -> Field:
    if param.ask.keys:
        picks = param.ask.picker(game) if param.ask.picker else ()
        return Field(param, "pairs", (), param.ask.keys(game), closed=False, picks=picks)
    if param.ask.role in ("mapping", "fills"):
        importer: Any = kind.model_construct()
        columns = [(column.title, column.title) for column in importer.columns(game)]
        return Field(param, param.ask.role, (), columns, closed=False)
    options = _options(param, game)
    # Of more options than a page can hold, the first are suggested, and any may be typed.
    closed = 0 < len(options) <= MOST_ITEMS and not param.ask.free
    meanings = _meanings(param, game, options := options[:MOST_ITEMS])
    return Field(param, _widget(param, closed), (), options, closed, meanings=meanings)


def build(kind: type[Command], game: AnyGame, fixed: Values, filled: Values) -> Form:
    """A command's form for the game's actor. `fixed` values are sent but not shown."""
    subject = kind.field_for("subject")
    named = [name for name in fixed.get(subject.name, ()) if name] if subject else []
    if subject and not named and kind.edits() and not subject.ask.free:
        return Form(kind, [_blank(kind, subject, game)], {}, choosing=True)
    current = kind.current(game, "".join(named[-1:])) if named or not subject else {}
    editing = bool(current)
    if base := kind.field_for("base"):
        if not named and base.name not in fixed:
            return Form(kind, [_blank(kind, base, game)], {}, choosing=True)
        start = fixed.get(base.name, [""])[-1]
        fixed, current = {**fixed, base.name: [start]}, current or kind.current(game, start)
    fields, was = [], {}
    for param in params(kind):
        if (
            param.ask.role == "dry_run"
            or param.ask.undoes
            or (param.ask.gm and not game.actor.is_gm)
        ):
            continue
        if param.ask.role == "clear" and not param.ask.picker:
            # A box that is left blank says as much.
            continue
        if param.name in fixed:
            meals = [(f"#{meal.id}", meal.name) for meal in game.meals]
            fields.append(Field(param, "hidden", fixed[param.name], meals, closed=False))
            continue
        field = _blank(kind, param, game)
        if (
            param.many
            and param.ask.picker
            and not (field.picks if param.ask.keys else field.options)
        ):
            continue
        field = _filled(field, game, strings(current.get(param.name, param.default)))
        if param.name in current:
            was[param.name] = field.values
        fields.append(_filled(field, game, filled[param.name]) if param.name in filled else field)
    return Form(kind, sorted(fields, key=_rank), was, editing=editing)
