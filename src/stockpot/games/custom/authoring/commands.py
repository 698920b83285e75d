"""The `system` commands."""

from typing import Annotated

from stockpot.core.command import Outcome, Query, Result
from stockpot.core.fields import Ask, Encoding, Upload
from stockpot.core.layers import built_in
from stockpot.core.topics import Topic
from stockpot.core.values import Value
from stockpot.core.words import count, listing
from stockpot.present.blocks import Blocks, Table

from ..rules.game import Game
from .examples import failures
from .files import MistakesError, read

SYSTEM = Topic("Cooking systems that are files", "homebrew")


class Listed(Value):
    slug: str
    name: str
    text: str


class Systems(Result):
    systems: list[Listed]

    def blocks(self) -> Blocks:
        yield Table([(each.slug, f"{each.name}. {each.text}") for each in self.systems])


class ListSystems(Query[Game]):
    """List the systems that are built in."""

    path = "system list"
    title = "Built-in systems"
    about = SYSTEM
    standalone = True

    def run(self, game: Game) -> Systems:
        files = sorted((game.info.folder / "systems").glob("*.toml"))
        headers = ((file.stem, built_in(file)["system"]) for file in files)
        return Systems(
            systems=[Listed(slug=slug, name=h["name"], text=h["text"]) for slug, h in headers]
        )


class Checked(Outcome):
    name: str
    sections: dict[str, int]
    examples: int


class CheckSystem(Query[Game]):
    """Find every mistake in a system file, and run its worked examples."""

    path = "system check"
    title = "Check a system file"
    about = SYSTEM
    example = {"file": "our-system.toml"}
    standalone = True
    players = False

    file: Annotated[Upload, Ask("The system file.", positional=True)]
    encoding: Encoding = None

    def run(self, game: Game) -> Checked:
        file = read(self.file, self.encoding)
        if (mistakes := MistakesError(file.label, file.text, failures(game, file))).found:
            raise mistakes
        rules, passed = file.rules, count(len(file.examples), "example")
        sections = {title: len(section) for title, section in rules.sections().items() if section}
        return Checked(
            summary=f"{file.label} is sound: {rules.system.name}, with {passed} passed.",
            notes=[
                f"It holds {listing((f'{title} ({n})' for title, n in sections.items()), most=20)}."
            ],
            name=rules.system.name,
            sections=sections,
            examples=len(file.examples),
        )
