"""What the pantry's list says of each ingredient."""

from stockpot.core.commands import pantry_list as core

from ..rules.game import Game


class Item(core.Listing):
    grade: int
    qualities: list[str]
    versatile_as: str | None


class Pantry(core.Pantry):
    pantry: list[Item]


class ListPantry(core.ListPantry[Game]):
    def run(self, game: Game) -> Pantry:
        return Pantry(**self.fields(game, lambda stock: Item.of(game, stock)))
