"""What the pantry's list says of each ingredient."""

from stockpot.core.commands import pantry_list as core

from ..rules.game import Game
from ..rules.rows import Stock


class Item(core.Listing):
    healthiness: int
    heartiness: int
    bonuses: dict[str, int]
    statuses: list[str]
    wellness_cost: int
    save_dc: int


class Pantry(core.Pantry):
    pantry: list[Item]


class ListPantry(core.ListPantry[Game]):
    def run(self, game: Game) -> Pantry:
        def item(stock: Stock) -> Item:
            bonuses = game.rules.bonuses_of(stock.ingredient)
            statuses = list(game.rules.statuses_of(stock.ingredient))
            return Item.of(game, stock, bonuses=bonuses, statuses=statuses)

        return Pantry(**self.fields(game, item))
