"""What the pantry's list says of each ingredient."""

from typing import Any

from stockpot.core.commands import pantry_list as core

from ..rules.format.attributes import filled
from ..rules.game import Game


class Item(core.Listing):
    attributes: dict[str, Any]


class Pantry(core.Pantry):
    pantry: list[Item]


class ListPantry(core.ListPantry[Game]):
    example = {}

    def run(self, game: Game) -> Pantry:
        stocks, own = self.browse(game, game.shelf()), game.rules.attributes.ingredient
        items = [Item.of(game, s, attributes=filled(own, s.ingredient.values)) for s in stocks]
        return Pantry(pantry=items)
