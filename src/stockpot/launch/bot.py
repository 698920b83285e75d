"""`stockpot bot`. discord.py is imported only to connect, so help and `attach` work without it."""

import logging
import sys
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import click

from stockpot.bot import token
from stockpot.bot.store import WHOLE_SERVER, AttachedCampaign, BotStore
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.seats import Seats
from stockpot.cli import terminal
from stockpot.cli.invocation import PATH, common_options, current, example
from stockpot.core.actor import Actor
from stockpot.core.command import Outcome
from stockpot.core.errors import Refusal
from stockpot.present.blocks import Paragraph

_ID = click.IntRange(1, 2**63 - 1)
_server = click.option("--server", type=_ID, required=True, metavar="ID", help="The server's id.")
_channel = click.option(
    "--channel", type=_ID, metavar="ID", help="A channel's id. Default: the whole server."
)


class _HarmlessLog(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return terminal.harmless(super().format(record))


def _check_installed() -> None:
    if not find_spec("discord"):
        raise Refusal(
            "The bot needs the discord extra. In Stockpot's folder, install it again with "
            'uv tool install ".[discord]", or with pip install ".[discord]".'
        )


def _invite(summary: str, link: str, *notes: str) -> None:
    if current().as_json:
        terminal.show_json({"notes": notes, "summary": summary, "invite": link})
        return
    terminal.show(
        [Paragraph(summary, "good"), *map(Paragraph, notes), Paragraph("Add it to a server with:")]
    )
    # Apart from the rest, since a wrapped link cannot be clicked.
    click.echo(link)


@click.group(params=common_options(), invoke_without_command=True, epilog=example("stockpot bot"))
@click.pass_context
def bot(ctx: click.Context) -> None:
    """Run the Discord bot. The first time, begin with `stockpot bot setup`."""
    if ctx.invoked_subcommand:
        return
    _check_installed()
    if current().named:
        raise Refusal(
            "The bot serves each server's own campaign. See `stockpot bot attach --help`."
        )
    if not (secret := token.find()):
        raise Refusal(f"The bot has no token. Run `stockpot bot setup`, or set {token.VARIABLE}.")
    from stockpot.bot import login

    log = logging.StreamHandler()
    log.setFormatter(_HarmlessLog("%(asctime)s %(message)s"))
    logging.basicConfig(handlers=[log])
    with BotStore() as store, suppress(KeyboardInterrupt):
        kept = f"Campaigns are kept in {store.folder}."
        summary = "The bot is running. Ctrl-C stops it."
        login.serve(secret, store, lambda link: _invite(summary, link, kept))


def _ask_for_token() -> str:
    if not sys.stdin.isatty():
        if piped := sys.stdin.readline().strip():
            return token.checked(piped)
        raise Refusal(f"No token was given. Pipe it in, use a terminal, or set {token.VARIABLE}.")
    click.echo(f"Make an application at {token.PORTAL}", err=True)
    click.echo("On its Bot page, press Reset Token, and copy the token.", err=True)
    return token.checked(click.prompt("Paste it (it will not show)", hide_input=True, err=True))


@bot.command(params=common_options(), epilog=example("stockpot bot setup"))
@click.option("--new", is_flag=True, help="Ask for a token even if there is one already.")
def setup(new: bool) -> None:
    """Check and store the bot's token, and print the link that adds it to a server."""
    _check_installed()
    from stockpot.bot import login

    known = None if new else token.find()
    link = login.invite_link(secret := known or _ask_for_token())
    notes = ["Start the bot with `stockpot bot`."]
    if not known:
        token.store(secret)
        notes.insert(0, f"It is kept in {token.file()}, for you alone to read.")
    _invite("Discord accepts the token.", link, *notes)


@bot.command(
    params=common_options(),
    epilog=example("stockpot bot attach saga.stockpot --server 1234 --gm 5678"),
)
@click.argument("file", type=PATH)
@_server
@_channel
@click.option("--gm", type=_ID, metavar="ID", help="The game master's user id.")
def attach(file: Path, server: int, channel: int | None, gm: int | None) -> Outcome:
    """Have a server or channel play an existing campaign. The file stays where it is.

    To copy an id, turn on Developer Mode in Discord's Advanced settings, then right-click.
    """
    with Campaign.open(file) as campaign, BotStore() as store:
        seats = Seats(campaign, "discord")
        seated = seats.all()
        if not gm and not any(seat.is_gm for seat in seated.values()):
            raise Refusal(
                f"{file} has no game master on Discord yet. Give their user id with --gm."
            )
        store.attach(AttachedCampaign(server, channel or WHOLE_SERVER, file.resolve()))
        if gm:
            seats.give(str(gm), replace(seated.get(str(gm), Actor(f"User {gm}")), is_gm=True))
    where = f"Channel {channel} of server {server}" if channel else f"Server {server}"
    return Outcome(summary=f"{where} now plays {file}.")


@bot.command(params=common_options(), epilog=example("stockpot bot detach --server 1234"))
@_server
@_channel
def detach(server: int, channel: int | None) -> Outcome:
    """Stop a server or channel playing its campaign. The file is kept."""
    with BotStore() as store:
        store.detach(server, channel or WHOLE_SERVER)
    return Outcome(summary="Detached. The file is kept.")


@bot.command("list", params=common_options(), epilog=example("stockpot bot list"))
def list_campaigns() -> None:
    """List which file each server and channel plays."""
    with BotStore() as store:
        attached = store.attached()
    if current().as_json:
        # As text, since Discord's ids are too large for a JavaScript number.
        found = [
            {"server": str(server), "channel": str(channel) if channel else None, "file": str(file)}
            for server, channel, file in attached
        ]
        terminal.show_json({"campaigns": found})
        return
    if not attached:
        terminal.show([Paragraph("No server has a campaign yet. In Discord, use /stockpot new.")])
    for server, channel, file in attached:
        where = f"Server {server}, channel {channel}" if channel else f"Server {server}"
        terminal.show([Paragraph(f"{where}: {file}", "verbatim")])
