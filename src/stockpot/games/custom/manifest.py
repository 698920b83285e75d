"""What the rest of Stockpot knows of systems that are data. Each file in `systems` is a game."""

from itertools import takewhile
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

import rtoml

from stockpot.core.errors import Refusal
from stockpot.core.fields import Upload
from stockpot.core.manifest import Manifest, Pages, Prompts
from stockpot.core.rows import Row
from stockpot.present.blocks import Paragraph

if TYPE_CHECKING:
    from .rules.game import Game

_FOLDER = Path(__file__).parent


class _Custom(Manifest["Game"]):
    is_data = True

    def game_class(self) -> "type[Game]":
        from .rules.game import Game

        return Game

    def api(self) -> ModuleType:
        from . import api

        return api

    def begin(self, system: Upload | None = None) -> "Game":
        if system is None:
            raise Refusal("A system of your own needs its file.")
        return self._playing(system)

    def _playing(self, system: Upload) -> "Game":
        from .authoring.files import read

        game = self.new()
        game.put(read(system).row)
        return game

    def welcome(self, game: "Game") -> list[Paragraph]:
        return [Paragraph(text) for text in [game.rules.system.text] if text]

    def pages(self) -> Pages:
        from .pages import PAGES

        return PAGES

    def prompts(self) -> "Prompts[Game]":
        from .prompts import ChoicePrompts

        return ChoicePrompts()

    def check_row(self, game: "Game", row: Row) -> None:
        from .audit import check

        check(game, row)


class _BuiltIn(_Custom):
    @property
    def whom_for(self) -> str:
        return _header(self.pack_file)["text"]

    @property
    def pack_file(self) -> Path:
        return self.folder / "systems" / f"{self.slug}.toml"

    @property
    def demo_file(self) -> Path:
        return self.folder / "demos" / f"{self.slug}.toml"

    def begin(self, system: Upload | None = None) -> "Game":
        Manifest.begin(self, system)
        return self._playing(Upload(name=self.pack_file.name, data=self.pack_file.read_bytes()))


def _header(file: Path) -> dict[str, str]:
    """Only its first paragraph is read, since every command of every game comes this way."""
    with file.open(encoding="utf-8") as lines:
        return dict(rtoml.loads("".join(takewhile(str.strip, lines)))["system"])


SYSTEMS = [
    _BuiltIn(f.stem, _header(f)["name"], _FOLDER)
    for f in sorted((_FOLDER / "systems").glob("*.toml"))
]
CUSTOM = _Custom("custom", "Your own system", _FOLDER)
