"""The pantry as a sheet: a row an ingredient, or a row a lot where freshness matters.

A sheet says what the party has, so reading it twice is the same as reading it once.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar, NamedTuple

from stockpot.core import limits, topics
from stockpot.core.command import G
from stockpot.core.counts import leading_count, lines
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.game import AnyGame
from stockpot.core.names import identity
from stockpot.core.pantry import Lot, Stock
from stockpot.core.phrases import Fix, Opt, Phrase
from stockpot.core.progress import tracked
from stockpot.core.words import count
from stockpot.sheets.cells import RowCells, quantity, up_to, yes_no
from stockpot.sheets.columns import Column
from stockpot.sheets.exporting import LISTING, Export
from stockpot.sheets.grids import Grid
from stockpot.sheets.hiding import HIDING, read_secret, secret_cells
from stockpot.sheets.ingredients import NAME, ImportIngredients, IngredientLayout
from stockpot.sheets.records import Batch, Record
from stockpot.sheets.report import RowReport, added, compared, unchanged

_REPLACED = Phrase(
    "The sheet's count replaced the pantry's.", Fix("To add to it instead, use ", Opt("add"), ".")
)
_AMOUNTS = "Qty, Quantity, Amount, Amt, Number, Stock, In Stock, On Hand, Have, Owned, Units"
_COUNT = Column("count", "Count", _AMOUNTS, up_to(limits.NUMBER, quantity))
_USES = Column("uses", "Uses Left", "Uses, Portions, Servings", up_to(limits.NUMBER), True)
_STOCK = (
    _COUNT,
    _USES,
    Column("age", "Minutes Old", "Age in Minutes, Age Minutes", up_to(limits.NUMBER), True),
    Column("fresh", "Just Obtained", "Fresh, New", yes_no, optional=True),
    Column("reserved", "Reserved", "Reserve", yes_no, optional=True),
    *HIDING,
)


def _items(uses: int, servings: int) -> int:
    return -(-uses // servings)


class _Tally(NamedTuple):
    """All that the sheet's rows have said of one ingredient so far."""

    first: Record
    held: Stock | None
    """As the pantry has it."""
    stock: Stock
    dated: bool
    """Whether any of the rows says how old it is."""


class ImportPantry(ImportIngredients[G]):
    """Stock the pantry from a sheet. Its counts replace the pantry's, so none is ever doubled.

    What the sheet does not name is left alone. Stock is old unless marked as just obtained.
    """

    path = "pantry import"
    title = "Import a pantry"
    about = topics.PANTRY
    example = {"file": "pantry.csv", "dry_run": True}
    tabs = ("pantry", "stock", "inventory", "fillings", "fridge", "supplies")

    undated_is_new: ClassVar[bool] = False
    """For a game in which old stock would spoil at once."""

    add: Annotated[bool, Ask("Add the counts to what the pantry holds, as for new loot.")] = False
    fresh: Annotated[bool, Ask("All of it was obtained just now, not long ago.")] = False

    def columns(self, game: G) -> Sequence[Column]:
        return self.layout(game).columns(*_STOCK)

    def without_header(self, grid: Grid) -> Grid:
        """A plain list has a name to a line, after any `3x`."""
        if not grid.lines or any(any(cells[1:]) for _, cells in grid.lines):
            return grid
        items = ((n, leading_count(item)) for n, cells in grid.lines for item in lines(cells[0]))
        rows = [(n, [name, "" if times is None else str(times)]) for n, (name, times) in items]
        return Grid([(0, [NAME.title, _COUNT.title]), *rows])

    def take(self, game: G, batch: Batch) -> Iterator[RowReport]:
        layout = self.layout(game)
        tallies: dict[str, _Tally] = {}
        for record in batch.tracked():
            with batch.blame(record):
                tally = self._tally(layout, batch, record, tallies)
                tallies[tally.stock.key] = tally
        shown = [c for c in batch.known if c is not _COUNT]
        for first, held, stock, dated in tallies.values():
            with batch.blame(first):
                if held and not (self.add or dated):
                    stock = _recounted(game, held, stock, self._undated(game))
                if stock == held:
                    yield unchanged(first, stock.name)
                    continue
                stock = game.keep(stock)
                if held is None:
                    details = f"{game.describe(stock.ingredient)}; {count(stock.uses, 'portion')}"
                    if stock.secret is not None:
                        details += "; hidden"
                    yield added(first, stock.name, details)
                    continue
                old, new = (_summed(game, layout, each) for each in (held, stock))
                if not self.add and stock.uses != held.uses and held.uses:
                    batch.remark(first, _REPLACED)
                yield compared(first, stock.name, shown, old, new)

    def _tally(
        self, layout: IngredientLayout[G], batch: Batch, record: Record, tallies: dict[str, _Tally]
    ) -> _Tally:
        game, name = layout.game, layout.name_of(record)
        held, earlier = game.pantry.named(name), tallies.get(identity(name))
        if earlier and identity(earlier.first.name) != identity(record.name):
            raise Refusal(f"It and {earlier.first.where} both mean {name}. Spell them alike.")
        base = earlier.stock if earlier else held
        listed = game.rules.ingredients.get(game.slug_named(name) or "")
        ingredient = layout.read(batch, record, base.ingredient if base else listed)
        if earlier and not ingredient.same_as(earlier.stock.ingredient):
            raise Refusal(
                f"Its numbers differ from {earlier.first.where}'s. Rename one of the two."
            )
        if self.add and held and held.lots and not ingredient.same_as(held.ingredient):
            raise Refusal(
                f"The pantry's is different ({game.describe(held.ingredient)}). Rename this one."
            )
        if base:
            stock = base.but(ingredient=ingredient).reportioned(game.servings(ingredient))
        else:
            stock = game.new_stock(ingredient)
        uses, age = self._uses(batch, record, stock, is_first=not earlier), self._age(record)
        stock = stock.but(
            lots=stock.lots if earlier or self.add else [],
            secret=read_secret(batch, record, stock.secret),
            **record.given("reserved"),
        )
        now = game.scene.clock
        dated = age is not None or record.values.get("fresh") is False
        unknown = None if dated else self._undated(game)
        stock = stock.added(uses, unknown if age is None else now - age, now)
        if earlier:
            return earlier._replace(stock=stock, dated=dated or earlier.dated)
        return _Tally(record, held, stock, dated)

    def _uses(self, batch: Batch, record: Record, stock: Stock, *, is_first: bool) -> int:
        if record.repeated & {_COUNT.key, _USES.key}:
            return 0
        items: int | None = record.values.get(_COUNT.key)
        uses: int | None = record.values.get(_USES.key)
        if uses is not None:
            if items not in (None, _items(uses, stock.servings)):
                raise Refusal(
                    f"Count {items} and Uses Left {uses} disagree, since one is good for "
                    f"{count(stock.servings, 'use')}. Leave one of the two blank."
                )
            return uses
        if items is not None:
            return items * stock.servings
        if stock.lots and is_first and not self.add:
            batch.remark(record, "No Count, so the pantry's was kept.")
            return stock.uses
        batch.remark(record, "No Count, so taken as 1.")
        return stock.servings

    def _undated(self, game: G) -> int | None:
        """When stock was obtained, if the sheet does not say. None is long ago."""
        return game.scene.clock if self.undated_is_new else None

    def _age(self, record: Record) -> int | None:
        fresh = record.values.get("fresh")
        age: int | None = record.values.get("age")
        return 0 if age is None and (self.fresh if fresh is None else fresh) else age


def _recounted(game: AnyGame, held: Stock, stock: Stock, obtained: int | None) -> Stock:
    """The stock at the count of a sheet that gives no ages. Old portions are what is taken."""
    kept, now = held.reportioned(stock.servings), game.scene.clock
    if stock.uses > kept.uses:
        kept = kept.added(stock.uses - kept.uses, obtained, now)
    elif stock.uses < kept.uses:
        kept = kept.without(kept.uses - stock.uses)
    return stock.but(lots=kept.lots)


def _lots(game: AnyGame, stock: Stock) -> list[Lot]:
    """One for each row of an export. Ages are kept apart only where freshness matters."""
    if stock.lots and game.fresh_minutes(stock.ingredient):
        return stock.lots
    return [Lot(uses=stock.uses)]


def _summed(game: G, layout: IngredientLayout[G], stock: Stock) -> RowCells:
    """A stock as one row, for comparing."""
    ages = (lot.age(game.scene.clock) for lot in _lots(game, stock))
    return {
        **layout.row(stock.ingredient),
        "uses": stock.uses,
        "age": [str(age) for age in ages if age is not None],
        "reserved": stock.reserved,
        "hidden": stock.secret,
    }


class ExportPantry(Export[G]):
    """Write the pantry, with all that is hidden, as a spreadsheet to import again."""

    path = "pantry export"
    title = "Export the pantry"
    about = topics.PANTRY
    players = False
    example = {"file": "pantry.xlsx"}
    tab = "Pantry"
    layout: ClassVar[type[IngredientLayout[Any]]]

    def table(self, game: G) -> tuple[Sequence[Column], Sequence[RowCells]]:
        layout, now = self.layout(game), game.scene.clock
        return layout.columns(*_STOCK), [
            {
                **layout.row(stock.ingredient),
                "count": _items(lot.uses, stock.servings),
                "uses": lot.uses if lot.uses % stock.servings else None,
                "age": lot.age(now) if lot.is_fresh(now, stock.dated_minutes) else None,
                "reserved": stock.reserved,
                **secret_cells(stock.secret),
            }
            for stock in tracked(LISTING, game.pantry, len(game.pantry))
            for lot in _lots(game, stock)
        ]
