"""An ingredient as a row, for the pantry and the catalogue alike."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Generic

from typing_extensions import TypeVar

from stockpot.core.command import Command, G
from stockpot.core.commands.pantry import AddIngredient
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.pack import Entry, Ingredient, Layer, pick
from stockpot.core.values import Name
from stockpot.sheets.cells import RowCells, speller
from stockpot.sheets.columns import Column
from stockpot.sheets.importing import Import
from stockpot.sheets.records import Batch, Record

NAME = Column("name", "Name", "Ingredient, Ingredients, Ingredient Name, Item, Item Name, Food")
GROUP = Column("group", "Group", "Food Group, Category, Type, Kind, Food Type")


def _aliases(cell: str) -> list[str]:
    return [alias.strip() for alias in cell.split(";") if alias.strip()]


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
    numbers: ClassVar[tuple[Column, ...]]
    """The columns that are the game's own."""

    def __init__(self, game: G) -> None:
        self.game, self.spell = game, speller(game.rules)

    @abstractmethod
    def cells(self, ingredient: T) -> RowCells:
        """The ingredient under the columns of `numbers`."""

    @abstractmethod
    def fields(self, batch: Batch, record: Record, usual: T | None) -> dict[str, Any]:
        """A row's numbers for `command`. `usual` is what is known by its name and group."""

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

    def read(self, batch: Batch, record: Record, held: T | None = None) -> T:
        """The ingredient that a row describes. What it leaves out stays as `held` has it."""
        known, typed = held or self.game.listed(record.name), record.values.get(GROUP.key)
        record.check_named()
        if not typed and not known:
            raise Refusal("It is not in the catalogue. Give its Group and numbers.")
        group = pick(typed, self.game.rules.groups, "group") if typed else known.group
        usual = known if known and known.group == group else None
        command = self.command.parse({"name": record.name, **self.fields(batch, record, usual)})
        # As in `pantry add`, a row with a group takes no qualities or effects from the catalogue.
        base = held if typed else known
        ingredient: Any = command.define(
            self.game, base.name if base else command.name, group, base
        )
        if labels := record.given(*(column.key for column in LABELS)):
            checked = Entry.parse({"name": ingredient.name, **labels})
            ingredient = ingredient.but(**{key: getattr(checked, key) for key in labels})
        return self.finish(record, ingredient)


class ImportIngredients(Import[G]):
    noun = "ingredient"
    layout: ClassVar[type[IngredientLayout[Any]]]

    group: Annotated[Name | None, Ask("The food group of rows that give none.", "groups")] = None

    def row_command(self) -> type[Command]:
        return self.layout.command

    def fill(self) -> list[str]:
        return [*self.fills, f"{GROUP.key}={self.group}"] if self.group else self.fills
