"""Remembering an ingredient, and finding it again whatever it has been renamed."""

from collections.abc import Iterable
from typing import Any, Generic

from stockpot.core.errors import Refusal
from stockpot.core.game import AnyGame, Game, S
from stockpot.core.phrases import Fix
from stockpot.core.rows import Ref


def ref(game: AnyGame, name: str) -> Ref:
    """To the ingredient that has this very name at present."""
    if held := game.pantry.named(name):
        return Ref(name=name, stock=held.id, slug=held.source)
    return Ref(name=name, slug=game.slug_named(name))


class Finder(Generic[S]):
    """Follows refs in a game as it stands."""

    def __init__(self, game: Game[Any, Any, S, Any]) -> None:
        self._game = game
        self._by_source = {stock.source: stock for stock in reversed(list(game.pantry))}

    def stock(self, ref: Ref) -> S | None:
        """With no lots, if only the catalogue has it."""
        game = self._game
        if held := game.pantry.get(ref.stock or 0):
            return held
        if ref.slug and ref.slug in game.rules.ingredients:
            return self.listed(ref.slug)
        return game.stock_named(ref.name)

    def listed(self, slug: str) -> S:
        """A catalogue's ingredient as the pantry has it, or else with no lots."""
        return self.stocked(slug) or self._game.new_stock(self._game.rules.ingredients[slug], slug)

    def stocked(self, slug: str) -> S | None:
        """A catalogue's ingredient, if the pantry has ever held it."""
        game = self._game
        return self._by_source.get(slug) or game.pantry.named(game.rules.ingredients[slug].name)

    def name(self, ref: Ref) -> str:
        return stock.name if (stock := self.stock(ref)) else ref.name


def to_cook(game: AnyGame, refs: Iterable[Ref]) -> list[str]:
    """Their names at present. Each is whole, so no look-up can take it for another."""
    finder, names = Finder(game), []
    for each in refs:
        stock = finder.stock(each)
        if stock is None or not (stock.id or game.unlimited):
            raise Refusal(f"The pantry has no {finder.name(each)}.", Fix("Name the ingredients."))
        names.append(stock.name)
    return names
