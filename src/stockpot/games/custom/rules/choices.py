"""What the table is asked: values typed as KEY=VALUE, and choices."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from stockpot.core.errors import Refusal
from stockpot.core.names import match
from stockpot.core.phrases import Fix, Opt
from stockpot.core.words import excerpt, listing

from .context import Context
from .format.entries import Choice
from .formulas.functions import same, shown
from .formulas.tables import value_of
from .inputs import key_in, read_pairs
from .state import State
from .vocabulary import choice_type

T = TypeVar("T")
Chosen = Mapping[tuple[int | None, str], Any]
"""By a character's id, or None for everyone, and a choice's key."""


def read_choices(
    game: State, typed: Sequence[str], at: str = ""
) -> dict[tuple[int | None, str], Any]:
    choices = {key: choice for key, choice in game.rules.choices.items() if at in ("", choice.at)}
    chosen = {}
    for whose, text in read_pairs(typed):
        who, _, name = whose.rpartition(":")
        choice = choices[key := key_in(name, choices, f"choice at {at}" if at else "choice")]
        if who and choice.by == "cook":
            raise Refusal(f"{choice.name} is the cook's choice. Write {key}={text}, with no name.")
        options = {n: [shown(option)] for n, option in enumerate(choice.options)}
        if choice_type(choice).kind == "number" and [text] not in options.values():
            each = listing(map(shown, choice.options), "or")
            raise Refusal(f"{key} cannot be {excerpt(text)}. Choose {each}.")
        chosen[game.present(who).id if who else None, key] = choice.options[
            match(text, options, key)
        ]
    return chosen


def supposing(context: Context, key: str, option: Any) -> Context:
    if context.game.rules.choices[key].by == "cook":
        return context.given({key: option})
    return context.of(context.sheet.but(values=context.sheet.values | {key: option}))


def allowed(context: Context, key: str) -> list[Any]:
    choice = context.game.rules.choices[key]
    if choice.allowed is None:
        return choice.options
    return [o for o in choice.options if supposing(context, key, o).holds(choice.allowed)]


class UndecidedError(Refusal):
    """A choice that nobody has made, and that has no default."""

    def __init__(
        self, who: int | None, name: str, key: str, choice: Choice, options: list[Any]
    ) -> None:
        self.who, self.key, self.options = who, key, options
        whose = f"{name}:" if who is not None else ""
        fix = Fix("Give it with ", Opt("choose"), f" {whose}{key}=...")
        self.cause = (
            f"{name} must choose {choice.name.lower()}: {listing(map(shown, options), 'or')}."
        )
        super().__init__(self.cause, fix)


def decide(context: Context, key: str, chosen: Chosen, *, defaults: bool = True) -> Any:
    """The choice of the character at hand, or None if no option is allowed."""
    choice, options = context.game.rules.choices[key], allowed(context, key)
    who, name = (
        context.sheet.id if choice.by == "eater" else None,
        context.sheet.values["character.name"],
    )
    if (given := chosen.get((who, key), chosen.get((None, key)))) is not None:
        if given not in options:
            others = f" Choose {listing(map(shown, options), 'or')}." if options else ""
            raise Refusal(f"{name} cannot choose {shown(given)} for {key} here.{others}")
        return given
    if len(options) < 2:
        return next(iter(options), None)
    if choice.default is not None and defaults:
        usual, type = context(choice.default), choice_type(choice)
        for option in options:
            if same(value_of(option, type), usual):
                return option
    raise UndecidedError(who, name, key, choice, options)


def decide_all(
    context: Context, by: str, at: str, chosen: Chosen, *, defaults: bool = True
) -> tuple[Context, dict[str, Any]]:
    """With each such choice made, in the file's order."""
    made = {}
    for key, choice in context.game.rules.choices.items():
        if (choice.by, choice.at) == (by, at) and (
            option := decide(context, key, chosen, defaults=defaults)
        ) is not None:
            context, made[key] = supposing(context, key, option), option
    return context, made


def each_choice(attempt: Callable[[Chosen], T], chosen: Chosen) -> Iterator[tuple[Chosen, T]]:
    """Try it with every way of making the choices that it turns out to need."""
    try:
        yield chosen, attempt(chosen)
    except UndecidedError as undecided:
        for option in undecided.options:
            yield from each_choice(attempt, {**chosen, (undecided.who, undecided.key): option})
