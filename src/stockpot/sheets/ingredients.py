"""An ingredient as a row, for the pantry and the catalogue alike."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from stockpot.core.command import Command, G
from stockpot.core.commands.pantry import AddIngredient
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.pack import Entry, Layer, pick
from stockpot.core.values import Name
from stockpot.sheets.cells import speller
from stockpot.sheets.columns import Column
from stockpot.sheets.importing import Import, Row
from stockpot.sheets.records import Record, Sheet

NAME = Column("name", "Name", "Ingredient, Ingredients, Ingredient Name, Item, Item Name, Food")
GROUP = Column("group", "Group", "Food Group, Category, Type, Kind, Food Type")


def _aliases(cell: str) -> list[str]:
    return [alias.strip() for alias in cell.split(";") if alias.strip()]


# Players can see a description, so a column of the game master's "Notes" is not taken for one.
LABELS = (
    Column("aliases", "Also Called", "Aliases, Alias", _aliases, optional=True),
    Column("text", "Description", optional=True),
)


class IngredientLayout:
    """How one game's ingredients look on a sheet."""

    command: type[AddIngredient[Any]]
    numbers: tuple[Column, ...]

    def __init__(self, game: Any) -> None:
        self.game = game
        self._group = speller(game.rules.groups)

    def cells(self, ingredient: Any) -> Row:
        """The ingredient under the columns of `numbers`."""
        raise NotImplementedError

    def fields(self, sheet: Sheet, record: Record, usual: Any) -> dict[str, Any]:
        """A row's numbers for `command`. `usual` is what is known by its name and group."""
        raise NotImplementedError

    def finish(self, record: Record, ingredient: Any) -> Any:
        """Add what the row says and `command` has no field for."""
        return ingredient

    def pack_entries(self, slug: str, ingredient: Any) -> Layer:
        """What a pack needs to hold this ingredient."""
        return {"ingredients": {slug: ingredient.model_dump(exclude_none=True)}}

    def row(self, ingredient: Any) -> Row:
        return {
            **vars(ingredient),
            "group": self._group(ingredient.group),
            **self.cells(ingredient),
        }

    def read(self, sheet: Sheet, record: Record, held: Any = None) -> Any:
        """The ingredient that a row describes. What it leaves out stays as `held` has it."""
        known, typed = held or self.game.listed(record.name), record.values.get(GROUP.key)
        record.check_named()
        if not typed and not known:
            raise Refusal("It is not in the catalogue. Give its Group and numbers.")
        group = pick(typed, self.game.rules.groups, "group") if typed else known.group
        usual = known if known and known.group == group else None
        command = self.command.parse({"name": record.name, **self.fields(sheet, record, usual)})
        # As in `pantry add`, a row with a group takes no qualities or effects from the catalogue.
        base = held if typed else known
        ingredient = command.define(self.game, base.name if base else command.name, group, base)
        if labels := record.given(*(column.key for column in LABELS)):
            checked = Entry.parse({"name": ingredient.name, **labels})
            ingredient = ingredient.but(**{key: getattr(checked, key) for key in labels})
        return self.finish(record, ingredient)


class ImportIngredients(Import[G]):
    noun = "ingredient"
    layout: ClassVar[type[IngredientLayout]]

    group: Annotated[Name | None, Ask("The food group of rows that give none.", "groups")] = None

    def columns(self, game: G) -> Sequence[Column]:
        return (NAME, GROUP, *self.layout.numbers, *LABELS)

    def row_command(self) -> type[Command]:
        return self.layout.command

    def fill(self) -> list[str]:
        return [*self.fills, f"{GROUP.key}={self.group}"] if self.group else self.fills
