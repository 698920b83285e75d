"""What the campaign is called."""

from typing import Annotated

from stockpot.campaign.kinds import FileCommand, FileContext
from stockpot.core import topics
from stockpot.core.command import Outcome
from stockpot.core.fields import Ask
from stockpot.core.values import Name


class SetTitle(FileCommand):
    """Give the campaign another title.

    Its file keeps its name, and undo leaves the title alone.
    """

    path = "title"
    title = "Retitle the campaign"
    about = topics.COPIES
    example = {"name": "Saiyan Saga: Vol. 2"}

    name: Annotated[Name, Ask("The new title.", positional=True, label="Title")]

    def run(self, context: FileContext) -> Outcome:
        with context.store.writing():
            old = context.store.title()
            context.store.write_title(self.name)
        return Outcome(summary=f"The title is {self.name}, in place of {old}.")
