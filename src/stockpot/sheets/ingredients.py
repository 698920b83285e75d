"""An ingredient as a row, for the pantry and the catalogue alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic

from typing_extensions import TypeVar

from stockpot.core.command import Command, G
from stockpot.core.commands.pantry import AddIngredient
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.lookup import Index
from stockpot.core.pack import Entry, Ingredient, Layer, pick
from stockpot.core.values import Name
from stockpot.sheets.cells import RowCells, items, speller
from stockpot.sheets.columns import Column
from stockpot.sheets.importing import Import
from stockpot.sheets.records import Batch, Record

NAME = Column("name", "Name", "Ingredient, Ingredients, Ingredient Name, Item, Item Name, Food")
GROUP = Column("group", "Group", "Food Group, Category, Type, Kind, Food Type")


def _aliases(cell: str) -> list[str]:
    """Only a semicolon parts them, unless they are in quotation marks."""
    return items(cell) if '"' in cell else [a.strip() for a in cell.split(";") if a.strip()]


# Players can see a description, so a column of the game master's "Notes" is not taken for one.
LABELS = (
    Column("aliases", "Also Called", "Aliases, Alias", _aliases, optional=True),
    Column("text", "Description", optional=True),
)

T = TypeVar("T", bound=Ingredient, default=Any)


class IngredientLayout(ABC, Generic[G, T]):
    """How one game's ingredients look on a sheet."""

    command: ClassVar[type[AddIngredient[Any]]]
    """The game's `pantry add`."""
    numbers: tuple[Column, ...]
    """The columns that are the game's own."""

    def __init__(self, game: G) -> None:
        self.game, self.spell = game, speller(game.rules)

    @abstractmethod
    def cells(self, ingredient: T) -> RowCells:
        """The ingredient under the columns of `numbers`."""

    @abstractmethod
    def fields(self, batch: Batch, record: Record, usual: T | None) -> dict[str, Any]:
        """A row's numbers as fields of `command`. `usual` is any known by its name and group."""

    def finish(self, record: Record, ingredient: T) -> T:
        """Add what the row says and `command` has no field for."""
        return ingredient

    def pack_entries(self, slug: str, ingredient: T) -> Layer:
        """What a pack needs to hold this ingredient."""
        return {"ingredients": {slug: ingredient.model_dump(exclude_none=True)}}

    def columns(self, *stock: Column) -> Sequence[Column]:
        return (NAME, GROUP, *self.numbers, *stock, *LABELS)

    def row(self, ingredient: T) -> RowCells:
        group = self.spell("groups", ingredient.group)
        return {**vars(ingredient), "group": group, **self.cells(ingredient)}

    @cached_property
    def _known_like(self) -> Callable[[str], Any]:
        """Finds an ingredient by an alias, or by its name in any accents and punctuation."""
        known = self.game.known_ingredients()
        find = Index({n: [s.name, *s.ingredient.aliases] for n, s in enumerate(known)}).exact
        return lambda name: None if (n := find(name)) is None else known[n].ingredient

    def _has_numbers(self, record: Record) -> bool:
        return any(record.values.get(column.key) is not None for column in self.numbers)

    def _group(self, record: Record) -> str | None:
        typed = record.values.get(GROUP.key)
        return pick(typed, self.game.rules.groups, "group") if typed else None

    def name_of(self, record: Record) -> str:
        """The name that a row means. With numbers of its own, that is the name as typed."""
        known = None if self._has_numbers(record) else self._known_like(record.name)
        return known.name if known and self._group(record) in (None, known.group) else record.name

    def read(self, batch: Batch, record: Record, known: T | None) -> T:
        """The ingredient that a row describes. What it leaves out stays as `known` has it."""
        record.check_named()
        group = self._group(record) or (known and known.group)
        if not group and self._has_numbers(record):
            group = self.command.model_construct().usual_group(self.game)
        if not group:
            like = self._known_like(record.name)
            hint = f" If you meant {like.name}, write that." if like else ""
            raise Refusal(f"It is not in the catalogue. Give its Group and any numbers.{hint}")
        usual = known if known and known.group == group else None
        command = self.command.parse({"name": record.name, **self.fields(batch, record, usual)})
        name = known.name if known else command.name or ""
        ingredient: Any = command.define(self.game, name, group, known)
        if labels := record.given(*(column.key for column in LABELS)):
            checked = Entry.parse({"name": ingredient.name, **labels})
            ingredient = ingredient.but(**{key: getattr(checked, key) for key in labels})
        return self.finish(record, ingredient)


class ImportIngredients(Import[G]):
    noun = "ingredient"
    layout: ClassVar[type[IngredientLayout[Any]]]

    group: Annotated[Name | None, Ask("The food group of rows that give none.", "groups")] = None

    def known_names(self, game: G) -> Iterable[str]:
        return (stock.name for stock in game.known_ingredients())

    def row_command(self) -> type[Command]:
        return self.layout.command

    def all_fills(self) -> list[str]:
        return [*self.fills, f"{GROUP.key}={self.group}"] if self.group else self.fills
