"""The party as a sheet. A row goes through the game's own `party add` or `party set`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, ClassVar

from stockpot.core import topics
from stockpot.core.command import Command, G
from stockpot.core.commands.party import Away, Back
from stockpot.core.fields import Ask
from stockpot.core.game import AnyGame
from stockpot.core.names import fold
from stockpot.core.phrases import Fix, Opt, Phrase
from stockpot.sheets.cells import yes_no
from stockpot.sheets.columns import Column
from stockpot.sheets.exporting import Export
from stockpot.sheets.importing import Entry, Import, Row, added, compared, once
from stockpot.sheets.records import Record, Sheet

NAME = Column("name", "Name", "Character, Character Name, PC, PC Name, Hero, Member, Who")
AWAY = Column("away", "Away", "Absent", yes_no)


class PartyLayout:
    """How one game's characters look on a sheet."""

    command: type[Command]
    """The game's `party set`."""
    tracked: tuple[str, ...]
    """What changes in play, so that a sheet is soon out of date on it."""

    def __init__(self, game: Any) -> None:
        self.game = game

    def columns(self) -> Sequence[Column]:
        raise NotImplementedError

    def row(self, character: Any) -> Row:
        raise NotImplementedError

    def describe(self, character: Any) -> str:
        raise NotImplementedError

    def add(self, name: str, values: dict[str, Any]) -> list[str]:
        """`values` is a record's, so None is a blank cell. Returns the command's notes."""
        raise NotImplementedError

    def update(self, name: str, values: dict[str, Any]) -> list[str]:
        raise NotImplementedError


class ImportParty(Import[G]):
    path = "party import"
    title = "Import a party"
    about = topics.PARTY
    noun = "character"
    tabs = ("party", "character", "player", "pcs", "roster")
    layout: ClassVar[type[PartyLayout]]

    tracked: Annotated[
        bool, Ask("Also overwrite what Stockpot tracks in play for those already in the party.")
    ] = False

    def columns(self, game: G) -> Sequence[Column]:
        return self.layout(game).columns()

    def row_command(self) -> type[Command]:
        return self.layout.command

    def take(self, game: G, sheet: Sheet) -> Iterator[Entry]:
        layout = self.layout(game)
        columns = layout.columns()
        kept = [c for c in columns if c.key in (*layout.tracked, AWAY.key) and not self.tracked]
        seen: dict[str, Record] = {}
        for record in sheet.records:
            with sheet.blame(record):
                record.check_named()
                once(seen, fold(record.name), record)
                if (before := game.party.keyed(fold(record.name))) is None:
                    after = _apply(game, sheet, record, layout.add)
                    yield added(record, after.name, layout.describe(after))
                    continue
                old = layout.row(before)
                for column in kept:
                    if record.values.pop(column.key, None) not in (None, old[column.key]):
                        fix = Fix("To overwrite it, use ", Opt("tracked"), ".")
                        sheet.remark(record, Phrase(f"Kept {column.title}.", fix))
                after = _apply(game, sheet, record, layout.update)
                entry = compared(record, before.name, columns, old, layout.row(after))
                if entry.change == "unchanged":
                    game.put(before)
                yield entry


def _apply(
    game: AnyGame, sheet: Sheet, record: Record, put: Callable[[str, dict[str, Any]], list[str]]
) -> Any:
    values = {key: cell for key, cell in record.values.items() if key not in (NAME.key, AWAY.key)}
    for note in put(record.name, values):
        sheet.remark(record, note)
    character, away = game.character(record.name), record.values.get(AWAY.key)
    if away not in (None, character.away):
        (Away if away else Back)(who=character.name).run(game)
    return game.party[character.id]


class ExportParty(Export[G]):
    path = "party export"
    title = "Export the party"
    about = topics.PARTY
    tab = "Party"
    layout: ClassVar[type[PartyLayout]]

    def columns(self, game: G) -> Sequence[Column]:
        return self.layout(game).columns()

    def rows(self, game: G) -> Iterator[Row]:
        return map(self.layout(game).row, game.party)
