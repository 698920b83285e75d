"""The catalogue as a sheet. Its rows go into a homebrew pack, and not into the pantry."""

from collections.abc import Iterator
from typing import Annotated

from stockpot.core import topics
from stockpot.core.command import G
from stockpot.core.fields import Ask
from stockpot.core.names import fold
from stockpot.core.pack import Layer
from stockpot.core.values import Name
from stockpot.packs.mistakes import Mistakes
from stockpot.packs.store import put_entries, slug_for
from stockpot.sheets.importing import Entry, added, compared, once
from stockpot.sheets.ingredients import ImportIngredients
from stockpot.sheets.records import Record, Sheet

PackName = Annotated[
    Name, Ask("The homebrew pack that is to hold them.", "packs", free=True, advanced=True)
]
PACK = "Imported"


class Draft:
    """Entries on their way into a pack, each with the row that it came from."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._layer: Layer = {}
        self._records: dict[tuple[str | int, ...], Record] = {}

    def add(self, record: Record, layer: Layer) -> None:
        for title, section in layer.items():
            for slug, fields in section.items():
                self._layer.setdefault(title, {})[slug] = fields | {"replace": True}
                self._records[title, slug] = record

    def save(self, game: G, pack: str) -> None:
        self._sheet.check()
        try:
            self._sheet.notes += put_entries(game, pack, self._layer) if self._layer else []
        except Mistakes as mistakes:
            for spot, cause in mistakes.found:
                if not (record := self._records.get(spot[:2])):
                    raise
                field = " ".join(map(str, spot[2:]))
                self._sheet.fault(record, f"{field}: {cause}" if field else cause)


class ImportCatalogue(ImportIngredients[G]):
    path = "catalogue import"
    title = "Import a catalogue"
    about = topics.CATALOGUE
    tabs = ("catalog", "ingredient")

    pack: PackName = PACK

    def take(self, game: G, sheet: Sheet) -> Iterator[Entry]:
        layout, draft, columns = self.layout(game), Draft(sheet), self.columns(game)
        catalogue, slug_of = game.rules.ingredients, slug_for(game.rules.ingredients)
        seen: dict[str, Record] = {}
        for record in sheet.records:
            with sheet.blame(record):
                listed = game.listed(record.name)
                named = listed if listed and fold(listed.name) == fold(record.name) else None
                ingredient = layout.read(sheet, record, named)
                once(seen, slug := slug_of(ingredient.name), record)
                if (old := catalogue.get(slug)) is None:
                    entry = added(record, ingredient.name, game.describe(ingredient))
                else:
                    entry = compared(
                        record, old.name, columns, layout.row(old), layout.row(ingredient)
                    )
                if entry.change != "unchanged":
                    draft.add(record, layout.pack_entries(slug, ingredient))
                yield entry
        draft.save(game, self.pack)
