"""What a change of packs does to the pantry."""

from collections.abc import Iterator

from stockpot.core.game import AnyGame
from stockpot.core.names import identity
from stockpot.core.pack import Ingredient, Pack
from stockpot.core.pantry import Stock
from stockpot.core.phrases import Cmd, Fix, Phrase
from stockpot.core.words import count, listing
from stockpot.packs.kept import KeptEntries


def _slugs(rules: Pack) -> dict[str, str]:
    return {identity(entry.name): slug for slug, entry in rules.ingredients.items()}


def follow_catalogue(game: AnyGame, kept_entries: KeptEntries) -> Iterator[str]:
    """Stock takes a changed entry's numbers, unless the game master gave it numbers of its own."""
    before, after = kept_entries.before, kept_entries.after
    old_slugs, new_slugs = _slugs(before), _slugs(after)
    followed, own = [], []
    for stock in game.pantry:
        old = before.ingredients.get(old_slugs.get(stock.key, ""))
        slug = new_slugs.get(stock.key) or old_slugs.get(stock.key, "")
        new = None if ("ingredients", slug) in kept_entries.spare else after.ingredients.get(slug)
        if new in (old, stock.ingredient):
            continue
        as_listed = old is not None and stock.ingredient.same_as(old)
        if new is None:
            if as_listed and not stock.lots and stock.secret is None:
                game.remove(stock)
        elif as_listed or stock.ingredient.same_as(new):
            game.put(stock.but(ingredient=_named_for(game, stock, new)))
            if stock.lots and not stock.ingredient.same_as(new):
                followed.append(stock.name)
        else:
            own.append(stock.name)
    if followed:
        yield f"In the pantry, with the catalogue's new numbers: {listing(followed)}."
    if own:
        yield Phrase(
            "In the pantry, with numbers that the table gave and the catalogue does not change: "
            f"{listing(own)}.",
            Fix("Change them with ", Cmd("pantry set"), "."),
        )


def _named_for(game: AnyGame, stock: Stock, new: Ingredient) -> Ingredient:
    holder = game.pantry.named(new.name)
    return new if holder is None or holder.id == stock.id else new.but(name=stock.name)


def reportion(game: AnyGame) -> Iterator[str]:
    """The party holds the same items, which may now be good for more pots or fewer."""
    changes = []
    for stock in game.pantry:
        if (servings := game.servings(stock.ingredient)) != stock.servings:
            now = game.put(stock.reportioned(servings))
            if stock.lots:
                changes.append(f"{stock.name} {count(now.uses, 'portion')} (was {stock.uses})")
    if changes:
        yield f"The same items now make: {listing(changes)}."
