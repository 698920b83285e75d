"""Listing the pantry and the catalogue."""

from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import Field

from stockpot.core import topics
from stockpot.core.command import G, Query, Result
from stockpot.core.fields import Ask
from stockpot.core.game import AnyGame, Fact
from stockpot.core.names import fold
from stockpot.core.pack import pick
from stockpot.core.pantry import Stock
from stockpot.core.phrases import Phrase
from stockpot.core.pot import STOCK_UP
from stockpot.core.values import Name, Text, Value
from stockpot.core.words import count
from stockpot.present.blocks import Blocks, Paragraph, Table, glossary


class Listing(Value):
    """An ingredient in a list."""

    name: str
    group: str
    uses: int | None
    """None in an unlimited pantry."""
    details: str
    hidden: bool
    reserved: bool
    fresh_for: int | None
    """Minutes until its newest lot stops being fresh, where that matters."""
    freshness: Annotated[str, Field(exclude=True)] = ""
    facts: Annotated[list[Fact], Field(exclude=True)] = []

    @classmethod
    def of(cls, game: AnyGame, stock: Stock, **own: Any) -> Self:
        """A game's further fields are its ingredient's, unless they are given."""
        minutes, now = game.fresh_minutes(stock.ingredient), game.scene.clock
        age = stock.lots[-1].age(now) if minutes and stock.lots else None
        shared = cls.model_fields.keys() - {"hidden"}
        return cls(
            **{key: value for key, value in stock.ingredient if key in shared} | own,
            uses=None if game.unlimited else stock.uses,
            details=game.describe(stock.ingredient),
            facts=game.facts(stock.ingredient),
            freshness=game.freshness(stock),
            hidden=stock.secret is not None,
            reserved=game.is_reserved(stock),
            fresh_for=minutes - age if age is not None and age <= minutes else None,
        )

    @property
    def about(self) -> str:
        fresh = self.freshness and f"; {self.freshness}"
        marks = "; reserved" * self.reserved + "; not yet assessed" * self.hidden
        return self.details + fresh + marks


class Pantry(Result):
    pantry: list[Any]
    meanings: dict[str, str] = {}
    """What each quality or status in the list does."""
    others: int = 0
    """How many ingredients the search left out."""

    def blocks(self) -> Blocks:
        rows = [(i.name, "any" if i.uses is None else str(i.uses), i.about) for i in self.pantry]
        if rows:
            yield Table(rows, ("Ingredient", "Uses", "What it is"))
            yield from glossary(self.meanings)
        elif self.others:
            yield Paragraph(f"No match among the pantry's {count(self.others, 'ingredient')}.")
        else:
            yield Paragraph(Phrase("Nothing in the pantry.", STOCK_UP))


class Browses(Query[G]):
    search: Annotated[
        Text, Ask("Only names that hold this, or this food group.", positional=True)
    ] = ""
    group: Annotated[Name | None, Ask("Only this food group.", "groups")] = None

    def browse(self, game: AnyGame, stocks: list[Any]) -> list[Any]:
        """Those that match, by group and then by name."""
        order = {slug: n for n, slug in enumerate(game.rules.groups)}
        groups = [pick(self.group, game.rules.groups, "group")] if self.group else order
        wanted = fold(self.search)
        meant = {
            slug
            for slug, group in game.rules.groups.items()
            if wanted.removesuffix("s")
            in (fold(name).removesuffix("s") for name in (slug, group.name, *group.aliases))
        }
        found = (
            s
            for s in stocks
            if s.ingredient.group in groups
            and (wanted in fold(s.name) or s.ingredient.group in meant)
        )
        return sorted(found, key=lambda stock: (order[stock.ingredient.group], fold(stock.name)))


class ListPantry(Browses[G]):
    """List what the party has."""

    path = "pantry list"
    about = topics.PANTRY
    example = {"group": "fats"}

    def fields(self, game: G, item: Callable[[Any], Listing]) -> dict[str, Any]:
        """The fields of a `Pantry`, with `item` to list each stock that matches."""
        shelf = game.shelf()
        found = self.browse(game, shelf)
        return {
            "pantry": list(map(item, found)),
            "meanings": game.glossary(stock.ingredient for stock in found),
            "others": len(shelf) - len(found),
        }


class Catalogue(Result):
    ingredients: list[Listing]

    def blocks(self) -> Blocks:
        rows = [(item.name, item.about) for item in self.ingredients]
        yield Table(rows, ("Ingredient", "What it is")) if rows else Paragraph("Nothing matches.")


class ListCatalogue(Browses):
    """List the ingredients that can be stocked without giving their numbers."""

    path = "catalogue list"
    title = "Browse the catalogue"
    about = topics.CATALOGUE
    example = {"group": "fats"}
    players = False

    def run(self, game: AnyGame) -> Catalogue:
        stocks = self.browse(game, game.known_ingredients())
        return Catalogue(ingredients=[Listing.of(game, stock) for stock in stocks])
