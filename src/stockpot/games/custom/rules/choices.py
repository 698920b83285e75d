"""The choices that a cook or an eater makes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from stockpot.core.errors import Refusal
from stockpot.core.lookup import match
from stockpot.core.phrases import Fix, Opt
from stockpot.core.words import excerpt, listing

from .context import Context
from .formulas.functions import same, shown
from .formulas.tables import value_of
from .inputs import key_in, read_pairs
from .state import State
from .vocabulary import choice_type

T = TypeVar("T")
Chosen = Mapping[tuple[int | None, str], Any]
"""By a character's id, or None for everyone, and a choice's key."""


def _either(options: Sequence[Any]) -> str:
    return listing(map(shown, options), "or")


def read_choices(game: State, typed: Sequence[str], at: str = "") -> Chosen:
    """From KEY=VALUE and WHO:KEY=VALUE. With `at`, only choices made at that time are known."""
    choices = {key: choice for key, choice in game.rules.choices.items() if at in ("", choice.at)}
    chosen = {}
    for whose, text in read_pairs(typed):
        who, _, name = whose.rpartition(":")
        choice = choices[key := key_in(name, choices, f"choice at {at}" if at else "choice")]
        if who and choice.by == "cook":
            raise Refusal(f"{choice.name} is the cook's choice. Write {key}={text}, with no name.")
        options = {n: [shown(option)] for n, option in enumerate(choice.options)}
        if choice_type(choice).kind == "number" and [text] not in options.values():
            raise Refusal(f"{key} cannot be {excerpt(text)}. Choose {_either(choice.options)}.")
        option = choice.options[match(text, options, key)]
        chosen[game.present(who).id if who else None, key] = option
    return chosen


def _supposing(context: Context, key: str, option: Any) -> Context:
    if context.game.rules.choices[key].by == "cook":
        return context.given({key: option})
    return context.of(context.sheet.but(values=context.sheet.values | {key: option}))


def _allowed(context: Context, key: str) -> list[Any]:
    choice = context.game.rules.choices[key]
    if choice.allowed is None:
        return choice.options
    return [o for o in choice.options if _supposing(context, key, o).holds(choice.allowed)]


class UndecidedError(Refusal):
    """A choice that nobody has made, and that has no default."""

    def __init__(self, who: int | None, name: str, key: str, what: str, options: list[Any]) -> None:
        self.who, self.key, self.options = who, key, options
        self.cause = f"{name} must choose {what.lower()}: {_either(options)}."
        whose = f"{name}:" if who is not None else ""
        super().__init__(self.cause, Fix("Give it with ", Opt("choose"), f" {whose}{key}=..."))


def _decide(context: Context, key: str, chosen: Chosen, *, defaults: bool) -> Any:
    """The choice of the character at hand, or None if no option is allowed."""
    choice, options = context.game.rules.choices[key], _allowed(context, key)
    who = context.sheet.id if choice.by == "eater" else None
    name = context.sheet.values["character.name"]
    if (given := chosen.get((who, key), chosen.get((None, key)))) is not None:
        if given not in options:
            others = f" Choose {_either(options)}." if options else ""
            raise Refusal(f"{name} cannot choose {shown(given)} for {key} here.{others}")
        return given
    if len(options) < 2:
        return next(iter(options), None)
    if choice.default is not None and defaults:
        usual, type = context(choice.default), choice_type(choice)
        for option in options:
            if same(value_of(option, type), usual):
                return option
    raise UndecidedError(who, name, key, choice.name, options)


def decide_all(
    context: Context, by: str, at: str, chosen: Chosen, *, defaults: bool = True
) -> tuple[Context, dict[str, Any]]:
    """Make each choice that is `by` and `at` these, in the file's order. Returns them too."""
    made = {}
    for key, choice in context.game.rules.choices.items():
        if (choice.by, choice.at) != (by, at):
            continue
        if (option := _decide(context, key, chosen, defaults=defaults)) is not None:
            context, made[key] = _supposing(context, key, option), option
    return context, made


def each_choice(attempt: Callable[[Chosen], T], chosen: Chosen) -> Iterator[tuple[Chosen, T]]:
    """Try it with every way of making the choices that it turns out to need."""
    try:
        yield chosen, attempt(chosen)
    except UndecidedError as undecided:
        for option in undecided.options:
            yield from each_choice(attempt, {**chosen, (undecided.who, undecided.key): option})
