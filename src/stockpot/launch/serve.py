"""`stockpot serve`, and the start page that a bare `stockpot` opens."""

import sys
import webbrowser
from contextlib import closing
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

import click

from stockpot.cli import terminal
from stockpot.cli.invocation import common_options, current, default_path, example
from stockpot.core.command import Outcome
from stockpot.core.phrases import Cmd, Phrase
from stockpot.core.words import listing
from stockpot.present.blocks import Heading, Paragraph

if TYPE_CHECKING:
    from stockpot.web.running import Record
    from stockpot.web.site import Site

PORT = 8765


@click.command(params=common_options(), epilog=example("stockpot serve --lan"))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"Default: {PORT}, or any free one if that is taken.",
)
@click.option("--lan", is_flag=True, help="Let phones on this network in, and print QR codes.")
@click.option("--url", metavar="URL", help="The address that an HTTPS proxy serves it at.")
@click.option(
    "--allow-origin",
    "callers",
    multiple=True,
    metavar="URL",
    help="A site whose macros may call the API. Repeatable.",
)
@click.option("--start-page", is_flag=True, help="Serve the start page, even beside a campaign.")
@click.option("--open/--no-open", "browse", default=None, help="Default: open it on a terminal.")
@click.option(
    "--revoke",
    multiple=True,
    metavar="WHO",
    help="Replace the link of a character's player, or of gm, and stop. Repeatable.",
)
def serve(start_page: bool, revoke: tuple[str, ...], **options: Any) -> Outcome | None:
    """Open the campaign as a live table in the browser, with a link for each player.

    With no campaign at hand, it serves the start page, which lists and creates them.
    """
    invocation = current()
    if revoke:
        from stockpot.web.links import Links

        links = Links(invocation.campaign)
        holders = listing(actor.name for actor in links.renew(*map(links.find, revoke)))
        note = Phrase(Cmd("serve"), " prints the new one, and the table's Invite page shows it.")
        return Outcome(summary=f"Revoked the link of {holders}.", notes=[note])
    at_hand = invocation.named or default_path()
    path = invocation.path if at_hand and not start_page else None
    host(path, as_json=invocation.as_json, **options)
    return None


def home() -> None:
    """Open the browser on the start page, and serve that unless another Stockpot does."""
    from stockpot.campaign.data_folder import data_folder
    from stockpot.web.running import Record

    with closing(Record(data_folder())) as record:
        if (running := record.find(Path())) is None:
            host(None, browse=True, record=record)
            return
    terminal.show([Heading("Start page")])
    click.echo(f"{running.origin}/join#{running.key}\n")
    terminal.show([Paragraph("Stockpot is already running, in another window.", "good")])
    webbrowser.open(f"{running.origin}/join#{running.ticket}")


def host(
    path: Path | None,
    *,
    port: int | None = None,
    lan: bool = False,
    url: str | None = None,
    callers: tuple[str, ...] = (),
    browse: bool | None = None,
    as_json: bool = False,
    record: "Record | None" = None,
) -> None:
    """Serve one campaign, or else the start page, until interrupted."""
    from stockpot.campaign.data_folder import data_folder
    from stockpot.launch.bot import beside_the_table
    from stockpot.web import server
    from stockpot.web.library import Library
    from stockpot.web.network import Network, origin_of
    from stockpot.web.running import Record
    from stockpot.web.site import Site

    public, origins = url and origin_of(url), tuple(map(origin_of, callers))
    wanted = Network(PORT if port is None else port, lan, public, origins)
    listener, network = server.listen(wanted, or_any=port is None and not url)
    with (
        closing(record or Record(data_folder())) as record,
        listener,
        closing(Site(network, path or Library(nearby=Path()))) as site,
        beside_the_table() as site.bot,
    ):
        if site.library:
            record.write(network.port, site.key)
        keys = _keys(site)
        (_show_json if as_json else _show)(site, keys)
        if browse is None:
            browse = sys.stdin.isatty() and not as_json
        if browse:
            link = f"{network.local}/join#{site.ticket(site.key)}"
            # A text-mode browser would not return until it was closed.
            Thread(target=webbrowser.open, args=[link], daemon=True).start()
        server.run(site, listener)
        for failure in filter(None, (served.daily.failure for served in site.opened())):
            terminal.complain(f"The daily backup could not be made. {failure}")


def _keys(site: "Site") -> dict[str, str]:
    """By holder, the host's own first."""
    if served := site.served():
        return {actor.name: key for key, actor in served.links.working().items()}
    return {"Start page": site.key}


def _show_json(site: "Site", keys: dict[str, str]) -> None:
    origin = site.network.shared
    links = [{"name": n, "url": f"{origin}/join#{key}", "key": key} for n, key in keys.items()]
    openapi = None if site.library else f"{origin}/api/openapi.json"
    told = {"url": origin, "port": site.network.port, "links": links, "openapi": openapi}
    terminal.show_json(told | {"hosting": _hosting_link(site)})


def _hosting_link(site: "Site") -> str:
    return f"{site.network.public or site.network.local}/join#{site.key}"


def _show(site: "Site", keys: dict[str, str]) -> None:
    import segno

    network = site.network
    for name, key in keys.items():
        terminal.show([Heading(name)])
        click.echo(link := f"{network.shared}/join#{key}")
        if network.origins:
            segno.make(link, error="l").terminal(compact=True, border=2)
        click.echo()
    notes = ["Keep the start page link to yourself."]
    if not site.library:
        terminal.show([Heading("Hosting")])
        click.echo(f"{_hosting_link(site)}\n")
        notes = ["Keep the first and last links to yourself."]
    if len(network.origins) > 1:
        notes.append(f"This computer is also at {', '.join(network.origins[1:])}.")
    if not network.origins:
        notes.append(
            "This computer is on no network, so nobody else can reach it."
            if network.lan
            else "Only this computer can reach it. For phones, use Let phones join, on Invite."
        )
    terminal.show([*map(Paragraph, notes), Paragraph("Serving. Press Ctrl+C to stop.", "good")])
