"""`stockpot import`."""

from pathlib import Path

import click

from stockpot.campaign.files import SUFFIX
from stockpot.cli import terminal
from stockpot.cli.invocation import PATH, common_options, current, example
from stockpot.cli.start import Created, how_to_reach
from stockpot.core.errors import Refusal
from stockpot.core.fields import Upload
from stockpot.core.words import count
from stockpot.sheets.limits import CAMPAIGN_BYTES


def _read(source: Path) -> Upload:
    try:
        if source.stat().st_size > CAMPAIGN_BYTES:
            raise Refusal(
                f"{source} is over the limit of {CAMPAIGN_BYTES // 10**6} MB. "
                "Copy the campaign with `stockpot download` instead."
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
def command(source: Path, file: Path | None) -> None:
    """Make a campaign from the JSON that `export` wrote. An existing file is never overwritten."""
    from stockpot.campaign.restore import load

    invocation = current()
    path = file or Path(invocation.named or f"{source.stem}{SUFFIX}")
    with load(_read(source), path) as campaign:
        game, steps = campaign.game_type, count(campaign.revision, "step")
    created = Created(
        summary=f"{path} is a {game.title} campaign, with {steps} of history.",
        notes=[f"Next: {how_to_reach(path)} status"],
        file=str(path),
        rules=game.slug,
    )
    terminal.answer(created, invocation.as_json)
