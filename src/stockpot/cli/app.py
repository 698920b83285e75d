"""The tree of commands, built only along the path that was typed."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

import click

from stockpot.campaign.registry import commands
from stockpot.cli import terminal
from stockpot.cli.derive import Derived
from stockpot.cli.invocation import Invocation, common_options, example, standing_alone
from stockpot.core import limits
from stockpot.core.command import Command
from stockpot.core.errors import Refusal
from stockpot.core.lookup import close
from stockpot.core.shell import VERBATIM
from stockpot.core.topics import TASKS
from stockpot.core.words import grouped, listing

ABOUT = """A table companion for cooking in tabletop role-playing games.

`stockpot` by itself opens the start page in the browser. Or try `stockpot demo`, or start a
campaign with `stockpot new`. With a campaign at hand, only its game's commands are listed."""


class _EachGame(click.Command):
    """Stands in for a command while there is no campaign to say whose options it takes."""

    def __init__(self, versions: Mapping[str, Derived]) -> None:
        first = next(iter(versions.values()))
        super().__init__(first.name, help=first.help, params=first.params)
        self._versions = versions

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing and not set(args) & set(ctx.help_option_names):
            _ = ctx.obj.campaign
        return super().parse_args(ctx, args)

    def get_help(self, ctx: click.Context) -> str:
        pages = (
            f"In {title}:\n\n{command.get_help(click.Context(command, ctx.parent, ctx.info_name))}"
            for title, command in self._versions.items()
        )
        return "\n\n".join(pages)


class Branch(click.Group):
    """The commands whose words begin with `prefix`."""

    prefix = ""

    def _below(self, ctx: click.Context) -> dict[str, type[Command]]:
        """Each word that may come next, and a command that goes on with it."""
        kinds = (kind for game in ctx.obj.games() for kind in commands(game).values())
        words = self.prefix.count(" ")
        return {k.path.split()[words]: k for k in kinds if k.path.startswith(self.prefix)}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self.headings(ctx))

    def describe(self, ctx: click.Context) -> None:
        """Give a topic its help, which takes loading every command."""
        if self.prefix:
            below = self._below(ctx)
            self.help = f"{next(iter(below.values())).about.help}: {', '.join(sorted(below))}."

    def get_help(self, ctx: click.Context) -> str:
        self.describe(ctx)
        return super().get_help(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        path, games = self.prefix + cmd_name, ctx.obj.games()
        if not any(commands(game).is_topic(path) or path in commands(game) for game in games):
            games = standing_alone(path)
        if any(commands(game).is_topic(path) for game in games):
            branch = Branch(cmd_name, params=common_options())
            branch.prefix = f"{path} "
            return branch
        having = [game for game in games if path in commands(game)]
        titles: dict[type[Command], list[str]] = {}
        for game in having:
            titles.setdefault(commands(game)[path], []).append(game.title)
        if not titles:
            return None
        if (kind := next(iter(titles))).standalone:
            return Derived(commands(ctx.obj.game_for(kind))[path])
        if having == games and len(titles) == 1:
            return Derived(kind)
        return _EachGame({listing(each): Derived(kind) for kind, each in titles.items()})

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Whole first sentences, where click would cut each to one line."""
        headings = self.headings(ctx)
        rows = grouped(
            (headings[name], (name, self._summary(ctx, name))) for name in sorted(headings)
        )
        for heading in (*TASKS.values(), "Commands"):
            if heading in rows:
                with formatter.section(heading):
                    formatter.write_dl(rows[heading])

    def headings(self, ctx: click.Context) -> dict[str, str]:
        """What help lists each command under."""
        return dict.fromkeys(self._below(ctx), "Commands")

    def _summary(self, ctx: click.Context, name: str) -> str:
        command = self.get_command(ctx, name)
        if isinstance(command, Branch):
            command.describe(ctx)
        return command.get_short_help_str(limits.TEXT) if command else ""

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        word = args[0]
        if ctx.resilient_parsing or word.startswith("-") or self.get_command(ctx, word):
            return super().resolve_command(ctx, args)
        games = ctx.obj.games()
        where = f" in {games[0].title}" if len(games) == 1 else ""
        near = close(word, {name: [name] for name in self.list_commands(ctx)})
        hint = f" Did you mean {listing(near, 'or')}?" if near else ""
        raise click.UsageError(f"There is no command '{self.prefix}{word}'{where}.{hint}", ctx)


class App(Branch):
    """The root. `handmade` maps a word to the `module:name` of a click command of its own.

    `bare` names the function that runs when nothing at all follows `stockpot`.
    """

    def __init__(self, handmade: Mapping[str, str], bare: str) -> None:
        super().__init__(
            "stockpot",
            help=ABOUT,
            no_args_is_help=False,
            params=common_options(),
            context_settings={"help_option_names": ["-h", "--help"]},
        )
        self.handmade, self.bare = handmade, bare
        click.version_option(package_name="stockpot")(self)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        args = [word for word in args if word != VERBATIM]
        ctx.obj = Invocation(args, self.handmade)
        ctx.call_on_close(ctx.obj.close)
        return super().parse_args(ctx, args)

    def headings(self, ctx: click.Context) -> dict[str, str]:
        below = self._below(ctx).items()
        derived = {name: TASKS[kind.about.task or kind.about.stage] for name, kind in below}
        return derived | dict.fromkeys(self.handmade, TASKS["hosting"])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.handmade:
            command: click.Command = resolve_name(self.handmade[cmd_name])
            return command
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> None:
        """Print the result that a command returns, or its refusal."""
        try:
            with ctx.obj.diagnosing():
                if result := resolve_name(self.bare)() if ctx.obj.is_bare else super().invoke(ctx):
                    terminal.answer(result, ctx.obj.as_json)
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            raise click.UsageError(terminal.harmless(error.format_message()), error.ctx) from None
        except Refusal as refusal:
            terminal.complain(str(refusal))
            if ctx.obj.as_json:
                terminal.show_json({"error": str(refusal)})
            ctx.exit(1)


@click.command(params=common_options(), epilog=example('eval "$(stockpot completion bash)"'))
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that lets a shell complete commands and the campaign's names."""
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    script = completer(ctx.find_root().command, {}, "stockpot", "_STOCKPOT_COMPLETE").source()
    if ctx.obj.as_json:
        terminal.show_json({"script": script})
    else:
        click.echo(script)
