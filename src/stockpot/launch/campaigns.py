"""The commands that make, copy and check a campaign's file."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from stockpot import games
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.files import SUFFIX
from stockpot.campaign.store import Store
from stockpot.cli import terminal
from stockpot.cli.derive import upload
from stockpot.cli.invocation import PATH, common_options, current, default_path, example
from stockpot.cli.progress import progress_bar
from stockpot.core.command import Outcome
from stockpot.core.errors import Refusal
from stockpot.core.fields import Upload
from stockpot.core.phrases import Cmd, CommandLine, Fix, Phrase
from stockpot.core.shell import quoted
from stockpot.core.words import count
from stockpot.present.blocks import Heading, Paragraph

GAME = click.Choice(list(games.NAMES), case_sensitive=False)


class _Rules(click.types.StringParamType):
    """A game, or a system file."""

    name = "rules"

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return f"[{'|'.join(games.NAMES)}|FILE.toml]"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return value if value.lower().endswith(".toml") else GAME.convert(value, param, ctx)

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> Any:
        return GAME.shell_complete(ctx, param, incomplete)


def _system(rules: str) -> tuple[str, Upload | None]:
    return (rules, None) if rules in games.GAMES else (games.FROM_FILE, upload(rules))


class Created(Outcome):
    file: str
    rules: str


def _suggested(lead: str, path: Path, words: str) -> Phrase:
    """A command line that finds this campaign from here."""
    is_default = (default := default_path()) and default.resolve() == path.resolve()
    campaign = [] if is_default else [f"-c {quoted(str(path))}"]
    first, *rest = *campaign, words
    return Phrase(lead, CommandLine(first, [], rest))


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
@click.option("--rules", type=_Rules(), required=True, help="The game.")
@click.option("--seed", type=int, metavar="N", help="Make every roll repeatable.")
@click.option("--title", metavar="TEXT", help="What pages call it. Default: the file's name.")
@click.option("--unlimited-pantry", is_flag=True, help="Cook with anything, and spend nothing.")
def new(
    file: Path, rules: str, seed: int | None, title: str | None, **house_rules: bool
) -> Created:
    """Make a campaign file. An existing file is never overwritten."""
    chosen = {name: True for name, is_on in house_rules.items() if is_on}
    slug, system = _system(rules)
    with (
        progress_bar(),
        Campaign.create(file, slug, seed=seed, title=title, system=system, **chosen) as campaign,
    ):
        game = campaign.view()
        welcome = campaign.game_type.welcome(game)
    return Created(
        summary=f"{file} is a new {game.title} campaign.",
        notes=[
            *(terminal.bulleted(each) for each in welcome),
            _suggested("Next: ", file, "party add --help"),
        ],
        file=str(file),
        rules=game.slug,
    )


@click.command(params=common_options(), epilog=example(f"stockpot demo --rules {GAME.choices[1]}"))
@click.argument("file", required=False, type=PATH)
@click.option(
    "--rules", type=_Rules(), default=GAME.choices[0], show_default=True, help="The game."
)
def demo(file: Path | None, rules: str) -> None:
    """Build a ready campaign and play a meal through. On a terminal, then serve its table."""
    from stockpot import demo as script
    from stockpot.launch.serve import host

    invocation, (rules, system) = current(), _system(rules)
    path = file or Path(invocation.named or script.free_path(Path(), rules))
    with script.build(path, rules, system) as campaign:
        beats = list(script.play(campaign))
    if invocation.as_json:
        steps = [{"command": b.line, "result": b.result.model_dump(mode="json")} for b in beats]
        terminal.show_json({"file": str(path), "rules": rules, "steps": steps})
        return
    for beat in beats:
        terminal.show([Heading(f"== {beat.say}"), Paragraph(f"$ {beat.line}", "quiet")])
        terminal.show([*beat.result.blocks(), Paragraph("")])
    carry_on = _suggested("Carry on with: ", path, "status")
    terminal.show([Heading(f"== The campaign is yours: {path}"), Paragraph(carry_on)])
    if sys.stdin.isatty():
        click.echo()
        host(path)


def _read(source: Path) -> Upload:
    from stockpot.core.limits import CAMPAIGN_BYTES

    try:
        if source.stat().st_size > CAMPAIGN_BYTES:
            raise Refusal(
                f"{source} is over the limit of {CAMPAIGN_BYTES // 10**6} MB.",
                Fix("Copy the campaign with ", Cmd("download"), " instead."),
            )
        with source.open("rb") as file:
            # Not validated, since a campaign may be bigger than any other upload.
            return Upload.model_construct(name=source.name, data=file.read(CAMPAIGN_BYTES))
    except OSError as error:
        raise Refusal(f"{source} cannot be read: {error.strerror}. Check the path.") from None


@click.command(
    "import",
    params=common_options(),
    epilog=example("stockpot import saga.json saga-again.stockpot"),
)
@click.argument("source", metavar="JSON", type=PATH)
@click.argument("file", required=False, type=PATH)
def restore(source: Path, file: Path | None) -> Created:
    """Make a campaign from the JSON that `export` wrote. An existing file is never overwritten."""
    from stockpot.campaign.json_import import load

    path = file or Path(current().named or f"{source.stem}{SUFFIX}")
    with progress_bar(), load(_read(source), path) as campaign:
        game, steps = campaign.game_type, count(campaign.revision, "step")
    return Created(
        summary=f"{path} is a {game.title} campaign, with {steps} of history.",
        notes=[_suggested("Next: ", path, "status")],
        file=str(path),
        rules=game.slug,
    )


class BackedUp(Outcome):
    file: str


@click.command(params=common_options(), epilog=example("stockpot backup"))
@click.argument("to", required=False, type=PATH)
def backup(to: Path | None) -> BackedUp:
    """Copy the campaign for safe keeping, even while it is being served.

    TO is a new file or a folder. Default: a dated file in `backups`, beside the campaign. The copy
    keeps links and Discord roles, so use `download` for one to hand on.
    """
    with progress_bar(), closing(Store.connect(path := current().path)) as store:
        copy = store.backup(to)
    return BackedUp(
        summary=f"Backed up {path} as {copy}.",
        notes=["It holds the table's links and secrets, so keep it to yourself."],
        file=str(copy),
    )


@click.command(params=common_options(), epilog=example("stockpot check saga.stockpot"))
@click.argument("file", required=False, type=PATH)
def check(file: Path | None) -> Outcome:
    """Verify a campaign or a backup: its storage, rows, packs and history."""
    from stockpot import checkup

    with progress_bar():
        return checkup.check(file or current().path)
