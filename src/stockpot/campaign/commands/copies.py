"""Copies of the campaign file, safe to take while others are writing to it."""

from pathlib import Path
from typing import Annotated

from stockpot.campaign import json_export
from stockpot.campaign.files import SUFFIX
from stockpot.campaign.kinds import FileCommand, FileContext
from stockpot.campaign.store import strip_seats
from stockpot.core import topics
from stockpot.core.command import Download
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.phrases import Cmd, Fix
from stockpot.core.values import Text


class DownloadCampaign(FileCommand):
    """Copy the campaign to hand on: all of its history, and none of its links or Discord roles."""

    path = "download"
    title = "Download the campaign"
    about = topics.COPIES
    example = {"file": "copy.stockpot"}

    file: Annotated[Text, Ask("The copy's name.", positional=True)] = ""

    def run(self, context: FileContext) -> Download:
        with context.store.in_memory() as copy:
            strip_seats(copy.db)
            data = copy.db.serialize()
        return Download(name=self.file or f"{context.path.stem}-copy{SUFFIX}", data=data)


class ExportCampaign(FileCommand):
    """Write the whole campaign as JSON: secrets and history, but no links or Discord roles.

    Importing that file makes a campaign from it again.
    """

    path = "export"
    title = "Export as JSON"
    about = topics.COPIES
    example = {"file": "saga.json"}

    file: Annotated[Text, Ask("The JSON file's name.", positional=True)] = ""

    def run(self, context: FileContext) -> Download:
        name = self.file or f"{context.path.stem}.json"
        if Path(name).suffix.lower() != ".json":
            sheets = Cmd("party export"), " or ", Cmd("pantry export")
            raise Refusal(
                f"The whole campaign is JSON, so end {name} in .json.",
                Fix("For a spreadsheet, use ", *sheets, "."),
            )
        with context.store.in_memory() as copy:
            return Download(name=name, data=json_export.export(copy))
