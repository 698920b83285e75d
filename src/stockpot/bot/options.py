"""A command's fields as Discord's options: declaring, completing and reading them."""

from collections.abc import Callable, Mapping
from typing import Any

from stockpot.bot import limits
from stockpot.core.command import Command
from stockpot.core.counts import leading_count, with_count
from stockpot.core.errors import Refusal
from stockpot.core.fields import Param, Upload, params
from stockpot.core.game import AnyGame
from stockpot.core.lists import split
from stockpot.core.names import fold
from stockpot.core.values import Value


class Member(Value):
    """Someone on a Discord server."""

    id: int
    name: str
    """Their username, which unlike a nickname nobody else can take."""


SUBCOMMAND, GROUP, USER, ATTACHMENT = 1, 2, 6, 11
_TYPES = {str: 3, int: 4, bool: 5, Member: USER, float: 10, Upload: ATTACHMENT}


def description(help: str, *remarks: str) -> str:
    """The help, and each of the remarks that there is room for."""
    for remark in remarks:
        if len(help + remark) <= limits.DESCRIPTION:
            help += remark
    return limits.shortened(help, limits.DESCRIPTION)


def _option(param: Param) -> dict[str, Any]:
    listed = " Commas between several." if param.many and param.type is not int else ""
    option: dict[str, Any] = {
        "type": _TYPES[str if param.many else param.type],
        "name": param.flag,
        "description": description(param.ask.help, listed, param.default_note),
        "required": param.required,
    }
    if 0 < len(param.choices or ()) <= limits.CHOICES and not param.many:
        option["choices"] = [{"name": choice, "value": choice} for choice in param.choices]
    elif param.ask.names or param.ask.keys:
        option["autocomplete"] = True
    elif param.type in (int, float) and not param.many:
        bounds = {"min_value": param.minimum, "max_value": param.maximum}
        option |= {key: bound for key, bound in bounds.items() if bound is not None}
    return option


def declared(kind: type[Command]) -> list[dict[str, Any]]:
    """Discord wants the required options first."""
    return [_option(param) for param in sorted(params(kind), key=lambda p: not p.required)]


def _param_for(kind: type[Command], option: str) -> Param:
    for param in params(kind):
        if param.flag == option:
            return param
    raise Refusal(f"This command no longer has an option called {option}. Reload Discord.")


def _items(text: str, known: list[str]) -> list[str]:
    """Semicolons divide a list if it has any, so that an item can hold a comma."""
    if ";" in text:
        return [item.strip() for item in text.split(";") if item.strip()]
    # Names match without their punctuation, but "Butter, Milk" must not become Buttermilk.
    whole = {fold(name) for name in known if "," in name}
    return split(
        [text], lambda item: fold(with_count(item.strip(), lambda n: fold(n) in whole)[0]) in whole
    )


def values(
    kind: type[Command], options: Mapping[str, Any], view: Callable[[], AnyGame]
) -> dict[str, Any]:
    """What was given, by field. The game is looked at only to read a list of its names."""
    given = {}
    for option, value in options.items():
        param = _param_for(kind, option)
        if param.many:
            value = _items(value, view().choices(param.ask.names) if param.ask.names else [])
            if not value:
                raise Refusal(f"{option} names nothing. Fill it in, or leave it out.")
        given[param.name] = value
    return given


def suggestions(game: AnyGame, kind: type[Command], option: str, typed: str) -> list[str]:
    """Whole values for the option: in a list, all that was typed with its last name completed."""
    param, actor = _param_for(kind, option), game.actor
    if not actor.is_gm and (param.ask.gm or not kind.players):
        return []
    last = typed
    if param.many:
        last, _ = leading_count(typed.rpartition(";" if ";" in typed else ",")[2].lstrip())
    before, wanted = typed.removesuffix(last), fold(last)
    if before and not before.endswith(" "):
        before += " "
    found = [name for name in game.options(param.ask) if wanted in fold(name)]
    found.sort(key=lambda name: (fold(name) != wanted, not fold(name).startswith(wanted)))
    # A value that was cut to fit would be submitted cut, so it is not offered at all.
    fitting = [before + name for name in found if len(before + name) <= limits.CHOICE]
    return fitting[: limits.CHOICES]
