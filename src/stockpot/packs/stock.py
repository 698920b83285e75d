"""What a change of packs does to the pantry."""

from collections.abc import Iterator

from stockpot.core.game import AnyGame
from stockpot.core.names import identity
from stockpot.core.pack import Ingredient
from stockpot.core.pantry import Stock
from stockpot.core.phrases import Cmd, Fix, Phrase
from stockpot.core.words import count, listing
from stockpot.packs.kept import KeptEntries


def follow_catalogue(game: AnyGame, kept_entries: KeptEntries) -> Iterator[str]:
    """Stock takes a changed entry's numbers, unless the game master gave it numbers of its own."""
    before, after = kept_entries.before, kept_entries.after
    living = {
        slug: entry
        for slug, entry in after.ingredients.items()
        if ("ingredients", slug) not in kept_entries.dropped
    }
    slugs = {identity(entry.name): slug for slug, entry in living.items()}
    followed, own = [], []
    for stock in game.pantry:
        old = before.ingredients.get(stock.source or "")
        if stock.source not in living:
            # An entry that is new, or has another slug, is known by the name that it had.
            source = slugs.get(identity(old.name if old else stock.name)) or slugs.get(stock.key)
            stock = game.put(stock.but(source=source or stock.source))
        new = living.get(stock.source)
        stock = _hidden_like(game, stock, old, new)
        old, new = old and old.unmarked(), new and new.unmarked()
        if new in (old, stock.ingredient):
            continue
        as_listed = old is not None and stock.ingredient.same_as(old)
        if new is None:
            if as_listed and not stock.lots and stock.secret is None:
                game.remove(stock)
        elif as_listed or stock.ingredient.same_as(new):
            game.put(stock.but(ingredient=_named_for(game, stock, old, new)))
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


def _hidden_like(
    game: AnyGame, stock: Stock, old: Ingredient | None, new: Ingredient | None
) -> Stock:
    """Until the party meets it, stock follows a change in whether its entry starts hidden."""
    if new and stock.unmet and new.hidden != (old and old.hidden):
        return game.put(stock.but(secret=new.hidden))
    return stock


def _named_for(game: AnyGame, stock: Stock, old: Ingredient | None, new: Ingredient) -> Ingredient:
    """It takes the entry's name too, unless the table renamed it or another stock has that."""
    holder = game.pantry.named(new.name)
    renamed = stock.key != identity((old or new).name)
    return new.but(name=stock.name) if renamed or (holder and holder.id != stock.id) else new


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
