"""The pantry as a page lays it out: a shelf for each food group."""

from collections import defaultdict
from typing import Any, NamedTuple

from stockpot.core.game import AnyGame
from stockpot.core.names import fold
from stockpot.core.pantry import Stock
from stockpot.core.words import DAY

MOST_ITEMS = 600
"""On one page. The rest of a larger pantry is reached by searching."""


class Item(NamedTuple):
    name: str
    facts: str
    uses: int | None
    """None in an unlimited pantry."""
    hidden: bool
    reserved: bool


class Shelf(NamedTuple):
    group: str
    name: str
    items: tuple[Item, ...]
    left_out: int


def _time_left(minutes: int) -> str:
    """Rounded down, in the largest unit of which there are at least two."""
    for unit, size in (("days", DAY), ("hours", 60)):
        if minutes >= 2 * size:
            return f"{minutes // size} {unit}"
    return f"{minutes} min"


def _item(game: AnyGame, stock: Stock) -> Item:
    facts = [
        f"{fact.short or fact.label}\N{NO-BREAK SPACE}{fact.value}".strip()
        for fact in game.facts(stock.ingredient)
    ]
    if stock.lots and (minutes := game.fresh_minutes(stock.ingredient)):
        age = stock.lots[-1].age(game.scene.clock)
        facts.append("too old" if age is None or age > minutes else _time_left(minutes - age))
    uses, hidden = None if game.unlimited else stock.uses, stock.secret is not None
    return Item(stock.name, ", ".join(facts), uses, hidden, game.is_reserved(stock))


def _at_hand(game: AnyGame) -> list[tuple[str | None, Any]]:
    """The ingredients of `game.shelf()` and their slugs, without making a stock of each."""
    held = [(s.source, s.ingredient) for s in game.pantry if s.lots or game.unlimited]
    held.sort(key=lambda pair: fold(pair[1].name))
    return [*held, *game.never_held().items()] if game.unlimited else held


def shelves(game: AnyGame, search: str = "") -> list[Shelf]:
    """Of a pantry too large for a page, only names or groups that hold every word searched for."""
    found, groups = _at_hand(game), game.rules.groups
    for word in map(fold, search.split() if len(found) > MOST_ITEMS else ()):
        whole = {slug for slug, group in groups.items() if word in fold(group.name)}
        found = [pair for pair in found if pair[1].group in whole or word in fold(pair[1].name)]
    by_group = defaultdict(list)
    for pair in found:
        by_group[pair[1].group].append(pair)
    room = MOST_ITEMS // len(by_group) if len(found) > MOST_ITEMS else MOST_ITEMS

    def shelf(slug: str) -> Shelf:
        stocks = (
            game.pantry.named(ingredient.name) or game.new_stock(ingredient, source)
            for source, ingredient in by_group[slug][:room]
        )
        items = sorted((_item(game, stock) for stock in stocks), key=lambda item: fold(item.name))
        return Shelf(slug, groups[slug].name, tuple(items), len(by_group[slug]) - len(items))

    return list(map(shelf, groups))


def unassessed(game: AnyGame) -> list[str]:
    """The names of the ingredients at hand that are still hidden."""
    held = [s.name for s in game.pantry if s.secret is not None and (s.lots or game.unlimited)]
    listed = game.rules.ingredients.values() if game.unlimited else ()
    hidden = [e.name for e in listed if e.hidden is not None and not game.pantry.named(e.name)]
    return sorted(held + hidden, key=fold)
