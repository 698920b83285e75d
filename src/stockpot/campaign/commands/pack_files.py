"""Starting and checking a pack's file, with or without a campaign."""

import json
from pathlib import PurePath
from typing import Annotated

import tomli_w

from stockpot.campaign import pack_games
from stockpot.campaign.commands.packs import PackFile, PackQuery, Shown
from stockpot.core.command import Download
from stockpot.core.fields import Ask, Encoding
from stockpot.core.game import AnyGame
from stockpot.core.layers import HEADER
from stockpot.core.phrases import Cmd, Fix, Note, Phrase
from stockpot.core.values import Name, Text
from stockpot.packs import source
from stockpot.packs.schema import schema
from stockpot.present.blocks import Blocks, Heading, Paragraph


class _OnFiles(PackQuery):
    standalone = True
    prefers_campaign = True


class NewPack(_OnFiles):
    """Start a homebrew pack, with an example of each kind of entry to uncomment."""

    path = "pack new"
    title = "Download a starter pack"
    example = {"file": "desert.toml"}

    file: Annotated[Text, Ask("The file to write.", positional=True)] = "homebrew.toml"
    name: Annotated[Name | None, Ask("The pack's name. Default: the file's.")] = None

    def run(self, game: AnyGame) -> Download:
        path = PurePath(self.file)
        header = tomli_w.dumps({HEADER: {"name": self.name or path.stem, "game": game.slug}})
        template = game.info.folder / "homebrew" / "template.toml"
        examples = template.read_text("utf-8") if template.exists() else ""
        name = self.file if path.suffix else f"{self.file}.toml"
        return Download(name=name, data=f"{header}\n{examples}".encode())


class Checked(Shown):
    notes: list[Note]
    """What adding it would do to the campaign."""

    def blocks(self) -> Blocks:
        yield from super().blocks()
        yield Heading("No mistakes", Fix(Cmd("pack add"), " puts it in a campaign."))
        yield from (Paragraph(Phrase("If added: ", note)) for note in self.notes)


class CheckPack(_OnFiles):
    """List a pack's mistakes or, if it has none, say what each entry does."""

    path = "pack check"
    title = "Check a pack"
    example = {"file": "desert.toml"}

    file: PackFile
    encoding: Encoding = None

    def own_game(self) -> str | None:
        return pack_games.game_of(source.read(self.file, self.encoding))

    def run(self, game: AnyGame) -> Checked:
        pack = source.read(self.file, self.encoding)
        notes = [*pack.doubts, *pack_games.put(game, pack)]
        return Checked(**dict(Shown.of(game, pack)), notes=notes)


class WriteSchema(_OnFiles):
    """Write the JSON Schema of a pack, which lets an editor complete and check it."""

    path = "pack schema"
    title = "Download the pack schema"
    file: Annotated[Text, Ask("The file. Default: GAME.schema.json.", positional=True)] = ""

    def run(self, game: AnyGame) -> Download:
        text = json.dumps(schema(game), indent=2) + "\n"
        return Download(name=self.file or f"{game.slug}.schema.json", data=text.encode())
