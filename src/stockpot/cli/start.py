"""The commands that come before there is a campaign."""

from pathlib import Path

import click
from click.shell_completion import get_completion_class

from stockpot import games
from stockpot.campaign.campaign import Campaign
from stockpot.cli import terminal
from stockpot.cli.invocation import PATH, common_options, current, default_path, example
from stockpot.core.command import Outcome
from stockpot.core.phrases import quoted

GAME = click.Choice(list(games.GAMES), case_sensitive=False)


class Created(Outcome):
    file: str
    rules: str


def how_to_reach(path: Path) -> str:
    """The start of a command line that finds this campaign from here."""
    if (default := default_path()) and default.resolve() == path.resolve():
        return "stockpot"
    return f"stockpot -c {quoted(str(path))}"


_SWITCHES = [
    click.Option([f"--{name}"], is_flag=True, help=f"{about} ({game.slug}).")
    for game in games.GAMES.values()
    for name, about in game.switches.items()
]


@click.command(
    params=[*common_options(), *_SWITCHES],
    epilog=example(f"stockpot new saga.stockpot --rules {GAME.choices[0]}"),
)
@click.argument("file", type=PATH)
@click.option("--rules", type=GAME, required=True, help="The game.")
@click.option("--seed", type=int, metavar="N", help="Make every roll repeatable.")
@click.option("--unlimited-pantry", is_flag=True, help="Cook with anything, and spend nothing.")
def new(file: Path, rules: str, seed: int | None, **house_rules: bool) -> None:
    """Make a campaign file. An existing file is never overwritten."""
    chosen = {name: True for name, is_on in house_rules.items() if is_on}
    with Campaign.create(file, rules, seed=seed, **chosen) as campaign:
        game = campaign.game_type
        welcome = game.welcome(campaign.view())
    created = Created(
        summary=f"{file} is a new {game.title} campaign.",
        notes=[
            *(terminal.bulleted(each) for each in welcome),
            f"Next: {how_to_reach(file)} party add --help",
        ],
        file=str(file),
        rules=game.slug,
    )
    terminal.answer(created, current().as_json)


@click.command(params=common_options(), epilog=example('eval "$(stockpot completion bash)"'))
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that lets a shell complete commands and the campaign's names."""
    completer = get_completion_class(shell)
    assert completer
    script = completer(ctx.find_root().command, {}, "stockpot", "_STOCKPOT_COMPLETE").source()
    if current().as_json:
        terminal.show_json({"script": script})
    else:
        click.echo(script)
