"""A click command from a command's model: its arguments, options, help and completion."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from stockpot import games
from stockpot.campaign.registry import commands
from stockpot.cli.invocation import Invocation, common_options, current, example
from stockpot.cli.progress import progress_bar
from stockpot.cli.saving import save
from stockpot.core import limits
from stockpot.core.command import Command, Download, Result
from stockpot.core.errors import Refusal, UnfitError
from stockpot.core.fields import Param, Upload, check_file_size, params
from stockpot.core.names import fold
from stockpot.core.words import listing


def _complete(source: str, ctx: click.Context, _: click.Parameter, begun: str) -> list[str]:
    try:
        names = ctx.obj.campaign.view().choices(source)
    except Refusal:
        names = [name for game in ctx.obj.games() for name in game.new().choices(source)]
    # Names match whatever their spacing, so hyphens spare the user any quoting.
    words = (re.sub(r"[\s'\",()/]+", "-", name).strip("-") for name in names)
    return [word for word in dict.fromkeys(words) if fold(word).startswith(fold(begun))]


def _read(reader: Callable[[str], int], typed: str) -> int:
    try:
        return reader(typed)
    except UnfitError as unfit:
        raise click.BadParameter(f"'{typed}' {unfit}.") from None


def _type(param: Param) -> Any:
    if param.choices:
        return click.Choice(param.choices, case_sensitive=False)
    if param.type is Upload:
        return click.Path(readable=False, allow_dash=True)
    return str if param.many else param.type


def _metavar(param: Param) -> str | None:
    if param.type is Upload:
        return "FILE"
    if param.type is int:
        return "N,N" if param.many else "N"
    return "NAME" if param.ask.names else None


def _parameter(param: Param) -> click.Parameter:
    shared: dict[str, Any] = {"required": param.required}
    if param.ask.names:
        shared["shell_complete"] = partial(_complete, param.ask.names)
    if param.ask.positional:
        shown = param.ask.flag.upper() or None
        if reader := param.ask.reader:
            # Such a value may be several words, as `20 minutes` is.
            shared |= {"nargs": -1, "callback": lambda _, __, words: _read(reader, " ".join(words))}
        else:
            shared |= {"nargs": -1 if param.many else 1, "type": _type(param)}
        return click.Argument([param.name], metavar=shown, **shared)
    flag = f"--{param.flag}"
    if param.type is bool:
        both = flag if param.default is False else f"{flag}/--no-{param.flag}"
        return click.Option([both, param.name], is_flag=True, default=None, help=param.ask.help)
    repeatable = " Repeatable." if param.many and param.type is not int else ""
    return click.Option(
        [flag, param.name],
        type=_type(param),
        multiple=param.many,
        metavar=_metavar(param),
        help=param.ask.help + param.default_note + repeatable,
        **shared,
    )


def upload(name: str) -> Upload:
    try:
        with click.open_file(name, "rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{name} cannot be read: {error.strerror}. Check the path.") from None
    check_file_size(name, len(data))
    return Upload(name=Path(name).name, data=data)


def build(kind: type[Command], values: dict[str, Any]) -> Command:
    given = {name: value for name, value in values.items() if value not in (None, ())}
    for param in params(kind):
        if param.type is Upload and param.name in given:
            given[param.name] = upload(given[param.name])
    return kind.parse(given)


def _without_campaign(command: Command, invocation: Invocation) -> Result:
    own = None if invocation.rules else command.own_game()
    try:
        return (games.load(own) if own else invocation.game_for(type(command))).answer(command)
    except Refusal as refusal:
        default, *others = map(games.load, games.NAMES)
        if invocation.rules or command.prefers_campaign or command.path not in commands(default):
            raise
        hint = f"For another game, add --rules {listing((game.slug for game in others), 'or')}."
        raise Refusal(f"{refusal} (Read as {default.title}. {hint})") from None


def _run(kind: type[Command], /, force: bool = False, **values: Any) -> Result:
    invocation, command = current(), build(kind, values)
    if kind.standalone and not invocation.lends_campaign(kind):
        run = partial(_without_campaign, invocation=invocation)
    else:
        run = partial(invocation.campaign.run)
    with progress_bar():
        result = run(command)
    return save(result, force) if isinstance(result, Download) else result


class Derived(click.Command):
    """Help that also explains the arguments, and keeps each example on a line of its own."""

    def __init__(self, kind: type[Command]) -> None:
        self.kind = kind
        own = [_parameter(param) for param in params(kind)]
        if kind.standalone:
            slugs = "|".join(games.NAMES)
            own.append(
                click.Option(["--rules"], metavar=slugs, expose_value=False, help="The game.")
            )
        if issubclass(kind.result_type(), Download):
            own.append(click.Option(["--force"], is_flag=True, help="Overwrite the file."))
        super().__init__(
            kind.path.split()[-1],
            callback=partial(_run, kind),
            params=own + common_options(),
            help="\n\n".join(kind.paragraphs()),
            epilog=example(kind.line(kind.example)),
            # With no options to mistake it for, -2 can be a value.
            context_settings={
                "ignore_unknown_options": all(p.ask.positional and not p.many for p in params(kind))
            },
        )

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if described := [
            ((p.ask.flag or p.name).upper(), p.ask.help)
            for p in params(self.kind)
            if p.ask.positional
        ]:
            with formatter.section("Arguments"):
                formatter.write_dl(described)
        super().format_options(ctx, formatter)
