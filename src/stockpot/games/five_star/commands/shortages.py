"""The dishes that the pantry is a portion or two short of."""

from collections.abc import Iterator

from stockpot.core.commands import shortages as core
from stockpot.core.pot import Portion
from stockpot.core.words import listing

from .. import wording
from ..rules import meal
from ..rules.game import Game
from ..rules.rows import Stock
from ..rules.totals import plate


def _where(game: Game, stock: Stock | None) -> str:
    """The places that have it, the likeliest first."""
    slug, places = stock and stock.source, game.rules.places.values()
    common = sorted(
        (place for place in places if slug in place.finds),
        key=lambda place: -place.finds[slug or ""] / sum(place.finds.values()),
    )
    found = [place.name for place in common]
    found += [
        f"{place.name} on a total of {step.total}"
        for place in places
        for step in place.thresholds
        if slug and slug not in place.finds and slug in (step.upgrade, *step.add)
    ]
    return f"forage in {listing(found[:3], 'or')}" if found else "buy it"


class Short(core.Short[Game]):
    """List the dishes that are one or two portions away: where to forage, and what each gives.

    Reserved stock is left out, as it is from plans.
    """

    def shortages(self, game: Game) -> Iterator[core.Shortage]:
        held = {stock.key for stock in game.shelf() if not game.is_reserved(stock)}
        for dish, names in game.dishes().items():
            stocks = {name: game.stock_named(name) for name in names}
            gives = "what it gives is not known yet"
            if all(stocks.values()):
                pot = [Portion(stock.ingredient) for stock in stocks.values() if stock]
                gives = wording.totals(plate(game.rules, meal.summarise(game.rules, pot)))
            missing = [
                core.Want(name=name, portions=1, where=_where(game, stock))
                for name, stock in stocks.items()
                if not stock or stock.key not in held
            ]
            yield core.Shortage(name=dish, cook=None, missing=missing, gives=gives)
