"""The `system` commands."""

import json
from pathlib import Path, PurePath
from typing import Annotated

from stockpot.core.command import UNSAVED, Change, Download, Outcome, Query, Result
from stockpot.core.fields import Ask, DryRun, Encoding, Upload
from stockpot.core.layers import built_in, merge
from stockpot.core.lookup import match
from stockpot.core.names import slugify
from stockpot.core.rows import Homebrew
from stockpot.core.topics import Topic
from stockpot.core.values import Name, Text, Value
from stockpot.core.words import count, listing
from stockpot.packs.editing import with_entries
from stockpot.packs.source import ParsedPack, parse
from stockpot.present.blocks import Blocks, Paragraph, Table
from stockpot.sheets.catalogue import PACK

from ..commands.preview import Forecast
from ..rules.game import Game
from ..rules.rows import System
from .examples import proven, trial_meal
from .files import schema
from .updating import update

SYSTEM = Topic("Cooking systems that are files", "homebrew")
SystemUpload = Annotated[Upload, Ask("The system file.", positional=True)]


def _built_in(game: Game) -> dict[str, Path]:
    return {file.stem: file for file in sorted((game.info.folder / "systems").glob("*.toml"))}


def _toml(name: str, text: str) -> Download:
    return Download(name=name if PurePath(name).suffix else f"{name}.toml", data=text.encode())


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
        headers = ((slug, built_in(file)["system"]) for slug, file in _built_in(game).items())
        return Systems(systems=[Listed(slug=s, name=h["name"], text=h["text"]) for s, h in headers])


class Checked(Outcome):
    name: str
    sections: dict[str, int]
    examples: int
    trial: Forecast | None

    def blocks(self) -> Blocks:
        yield from super().blocks()
        if self.trial:
            yield Paragraph("Here is a trial meal.")
            yield from self.trial.blocks()


class CheckSystem(Query[Game]):
    """Find every mistake in a system file, run its worked examples, and show a trial meal."""

    path = "system check"
    title = "Check a system file"
    about = SYSTEM
    example = {"file": "our-system.toml"}
    standalone = True
    players = False

    file: SystemUpload
    encoding: Encoding = None

    def run(self, game: Game) -> Checked:
        file = proven(game, self.file, self.encoding)
        rules, passed = file.rules, count(len(file.examples), "example")
        sections = {t: len(each) for t, each in rules.sections().items() if file.layer.get(t)}
        held = listing((f"{title} ({n})" for title, n in sections.items()), most=20)
        return Checked(
            summary=f"{file.label} is sound: {rules.system.name}, with {passed} passed.",
            notes=[f"It holds {held}."] if held else [],
            name=rules.system.name,
            sections=sections,
            examples=len(file.examples),
            trial=trial_meal(game, file),
        )


class NewSystem(Query[Game]):
    """Start a system file, from a short example or from one that is built in."""

    path = "system new"
    title = "Download a system to edit"
    about = SYSTEM
    example = {"file": "our-system.toml", "source": "camp-meals"}
    standalone = True
    players = False

    file: Annotated[Text, Ask("The file to write.", positional=True)] = "our-system.toml"
    source: Annotated[Name | None, Ask("The built-in system to copy.", flag="from")] = None

    def run(self, game: Game) -> Download:
        files, start = _built_in(game), Path(__file__).with_name("starter.toml")
        if self.source:
            names = {slug: [slug, built_in(file)["system"]["name"]] for slug, file in files.items()}
            start = files[match(self.source, names, "system")]
        return _toml(self.file, start.read_text("utf-8"))


class ExportSystem(Query[Game]):
    """Write the campaign's system to one file, with all that was imported, to edit or to share."""

    path = "system export"
    title = "Download this system"
    about = SYSTEM
    example = {"file": "our-system.toml"}
    players = False

    file: Annotated[Text, Ask("The file. Default: named after the system.", positional=True)] = ""

    def run(self, game: Game) -> Download:
        text = game.table(System)[0].text
        if imported := game.table(Homebrew).named(PACK):
            own, added = parse("The system", text), json.loads(imported.layer)
            whole = merge([own, added])
            entries = {t: {key: whole[t][key] for key in added[t]} for t in added if t in whole}
            text = with_entries(ParsedPack("", "", text, own), entries).text
        return _toml(self.file or f"{slugify(game.title)}.toml", text)


class UpdateSystem(Change[Game]):
    """Give the campaign a new version of its system file.

    Cooked meals stay as they were. It refuses to drop anything that the campaign still uses.
    """

    path = "system update"
    title = "Update the system"
    about = SYSTEM
    example = {"file": "our-system.toml"}

    file: SystemUpload
    dry_run: DryRun = False
    encoding: Encoding = None

    def run(self, game: Game) -> Outcome:
        notes = update(game, proven(game, self.file, self.encoding).row)
        return Outcome(summary=UNSAVED if self.dry_run else "Updated the system.", notes=[*notes])


class WriteSystemSchema(Query[Game]):
    """Write the JSON Schema of a system file, which lets an editor complete and check it."""

    path = "system schema"
    title = "Download the system schema"
    about = SYSTEM
    standalone = True
    players = False

    file: Annotated[Text, Ask("The file to write.", positional=True)] = "system.schema.json"

    def run(self, game: Game) -> Download:
        return Download(name=self.file, data=f"{json.dumps(schema(), indent=2)}\n".encode())
