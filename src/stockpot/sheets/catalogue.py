"""The catalogue as a sheet. Its rows go into a homebrew pack, and not into the pantry."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from stockpot.core import topics
from stockpot.core.command import G
from stockpot.core.fields import Ask
from stockpot.core.game import AnyGame
from stockpot.core.pack import Layer
from stockpot.core.values import Name
from stockpot.packs.mistakes import Mistakes
from stockpot.packs.store import put_entries, slug_for
from stockpot.sheets.columns import Column
from stockpot.sheets.hiding import HIDING, read_secret
from stockpot.sheets.ingredients import ImportIngredients
from stockpot.sheets.records import Batch, Record
from stockpot.sheets.report import RowReport, added, compared

PackName = Annotated[
    Name, Ask("The homebrew pack that is to hold them.", "packs", free=True, advanced=True)
]
PACK = "Imported"


class PendingEntries:
    """Entries on their way into a pack, each with the row that it came from."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._layer: Layer = {}
        self._records: dict[tuple[str | int, ...], Record] = {}

    def add(self, record: Record, layer: Layer) -> None:
        for title, section in layer.items():
            for slug, fields in section.items():
                self._layer.setdefault(title, {})[slug] = fields | {"replace": True}
                self._records[title, slug] = record

    def save(self, game: AnyGame, pack: str) -> None:
        self._batch.check()
        try:
            self._batch.notes += put_entries(game, pack, self._layer) if self._layer else []
        except Mistakes as mistakes:
            for spot, cause in mistakes.found:
                if not (record := self._records.get(spot[:2])):
                    raise
                field = " ".join(map(str, spot[2:]))
                self._batch.fault(record, f"{field}: {cause}" if field else cause)


class ImportCatalogue(ImportIngredients[G]):
    """Teach the catalogue a sheet of ingredients, so that a name is enough to stock one."""

    path = "catalogue import"
    title = "Import a catalogue"
    about = topics.CATALOGUE
    example = {"file": "ingredients.xlsx", "dry_run": True}
    tabs = ("catalog", "ingredient")

    pack: PackName = PACK

    def columns(self, game: G) -> Sequence[Column]:
        return self.layout(game).columns(*HIDING)

    def take(self, game: G, batch: Batch) -> Iterator[RowReport]:
        layout, pending = self.layout(game), PendingEntries(batch)
        catalogue, slug_of = game.rules.ingredients, slug_for(game.rules.ingredients)
        seen: dict[str, Record] = {}
        for record in batch.records:
            with batch.blame(record):
                named = catalogue.get(game.slug_named(layout.name_of(record)) or "")
                hidden = read_secret(batch, record, named.hidden if named else None)
                ingredient = layout.read(batch, record, named).but(hidden=hidden)
                record.check_unique(seen, slug := slug_of(ingredient.name))
                if (old := catalogue.get(slug)) is None:
                    details = game.describe(ingredient) + ("" if hidden is None else "; hidden")
                    entry = added(record, ingredient.name, details)
                else:
                    was, now = layout.row(old), layout.row(ingredient)
                    entry = compared(record, old.name, batch.known, was, now)
                if entry.change != "unchanged":
                    pending.add(record, layout.pack_entries(slug, ingredient))
                yield entry
        pending.save(game, self.pack)
