"""The party as a sheet. A row goes through the game's own `party add` or `party set`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, Any, ClassVar, Generic

from typing_extensions import TypeVar

from stockpot.core import topics
from stockpot.core.command import Command, G
from stockpot.core.commands.party import Away, Back, SetCharacter
from stockpot.core.fields import Ask
from stockpot.core.game import AnyGame
from stockpot.core.names import identity
from stockpot.core.phrases import Fix, Opt, Phrase
from stockpot.core.progress import tracked
from stockpot.core.rows import Character
from stockpot.sheets.cells import RowCells, cell_text, speller, yes_no
from stockpot.sheets.columns import Column
from stockpot.sheets.exporting import LISTING, Export
from stockpot.sheets.importing import Import
from stockpot.sheets.records import Batch, Record
from stockpot.sheets.report import RowReport, added, compared, unchanged

NAME = Column("name", "Name", "Character, Character Name, PC, PC Name, Hero, Member, Who")
AWAY = Column("away", "Away", "Absent", yes_no)

C = TypeVar("C", bound=Character, default=Any)


class PartyLayout(ABC, Generic[G, C]):
    """How one game's characters look on a sheet."""

    command: ClassVar[type[SetCharacter[Any]]]
    """The game's `party set`."""
    tracked: tuple[str, ...] = ()
    """The keys of the columns that change in play. An import keeps those unless told not to."""

    def __init__(self, game: G) -> None:
        self.game, self.spell = game, speller(game.rules)

    @abstractmethod
    def columns(self) -> Sequence[Column]: ...

    @abstractmethod
    def row(self, character: C) -> RowCells: ...

    @abstractmethod
    def describe(self, character: C) -> str: ...

    @abstractmethod
    def fields(self, values: dict[str, Any]) -> dict[str, Any]:
        """A record's values, in which None is a blank cell, as fields for `command`."""

    @abstractmethod
    def add(self, name: str, values: dict[str, Any]) -> list[str]:
        """Put a new character in the party. Returns the command's notes."""

    def update(self, name: str, values: dict[str, Any]) -> list[str]:
        fields = self.fields(values)
        return self.command.parse({"name": name, **fields}).run(self.game).notes if fields else []


class ImportParty(Import[G]):
    """Add characters from a sheet, or update them by name. What changes in play is kept."""

    path = "party import"
    title = "Import a party"
    about = topics.PARTY
    example = {"file": "party.csv", "dry_run": True}
    noun = "character"
    tabs = ("party", "character", "player", "pcs", "roster")
    layout: ClassVar[type[PartyLayout[Any]]]

    tracked: Annotated[
        bool, Ask("Also overwrite what Stockpot tracks in play for those already in the party.")
    ] = False

    def columns(self, game: G) -> Sequence[Column]:
        return self.layout(game).columns()

    def known_names(self, game: G) -> Iterable[str]:
        return (character.name for character in game.party)

    def row_command(self) -> type[Command]:
        return self.layout.command

    def take(self, game: G, batch: Batch) -> Iterator[RowReport]:
        layout, columns = self.layout(game), batch.known
        kept = [c for c in columns if c.key in (*layout.tracked, AWAY.key) and not self.tracked]
        seen: dict[str, Record] = {}
        for record in batch.records:
            with batch.blame(record):
                record.check_named()
                record.check_unique(seen, identity(record.name))
                if (before := game.party.named(record.name)) is None:
                    after = _apply(game, batch, record, layout.add)
                    yield added(record, after.name, layout.describe(after))
                    continue
                old = layout.row(before)
                for column in kept:
                    if record.values.pop(column.key, None) not in (None, old[column.key]):
                        fix = Fix("To overwrite it, use ", Opt("tracked"), ".")
                        batch.remark(record, Phrase(f"Kept {column.title}.", fix))
                cells = record.values.items()
                if all(cell_text(cell) == cell_text(old.get(key)) for key, cell in cells):
                    yield unchanged(record, before.name)
                    continue
                after = _apply(game, batch, record, layout.update)
                entry = compared(record, before.name, columns, old, layout.row(after))
                if entry.change == "unchanged":
                    game.put(before)
                yield entry


def _apply(
    game: AnyGame, batch: Batch, record: Record, put: Callable[[str, dict[str, Any]], list[str]]
) -> Any:
    values = {key: cell for key, cell in record.values.items() if key not in (NAME.key, AWAY.key)}
    for note in put(record.name, values):
        batch.remark(record, note)
    character, away = game.character(record.name), record.values.get(AWAY.key)
    if away not in (None, character.away):
        (Away if away else Back)(who=character.name).run(game)
    return game.party[character.id]


class ExportParty(Export[G]):
    """Write the party's sheets as a spreadsheet to import again."""

    path = "party export"
    title = "Export the party"
    about = topics.PARTY
    example = {"file": "party.xlsx"}
    tab = "Party"
    layout: ClassVar[type[PartyLayout[Any]]]

    def table(self, game: G) -> tuple[Sequence[Column], Sequence[RowCells]]:
        layout = self.layout(game)
        return layout.columns(), [*map(layout.row, tracked(LISTING, game.party, len(game.party)))]
