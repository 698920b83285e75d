"""How long stock keeps, and what effects and costs add to the pantry or take from it."""

from collections.abc import Iterator
from typing import Any

from . import limits
from .context import Context, portion_values
from .format.effects import Effect
from .format.entries import Ingredient
from .format.fields import stored
from .rows import Stock
from .state import State


def keeps(game: State, ingredient: Ingredient) -> int:
    """The minutes that an ingredient stays good, or 0 for ever."""
    if (formula := game.rules.pantry.keeps) == "0":
        return 0
    context = Context(game).but(pot=[portion_values(game, ingredient)]).at(0)
    return min(max(0, context.whole(formula)), limits.KEEPS)


def perishables(game: State) -> Iterator[tuple[Stock, int]]:
    """Each held stock that spoils, and how long it keeps. Those that are alike are asked once."""
    if (formula := game.rules.pantry.keeps) == "0":
        return
    read, lives = Context(game).tree(formula).keys("pot", "ingredient"), dict[str, int]()
    for stock in (stock for stock in game.pantry if stock.lots):
        values = portion_values(game, stock.ingredient)
        if (alike := repr([values.get(key) for key in read])) not in lives:
            lives[alike] = keeps(game, stock.ingredient)
        if lives[alike]:
            yield stock, lives[alike]


def stock_of(game: State, name: str) -> Stock | None:
    """The stock that the rules mean by a name, even if the pantry has renamed it."""
    if held := game.pantry.named(name):
        return held
    slug = game.slug_named(name)
    return next((s for s in game.pantry if slug and s.source == slug), None) or game.stock_named(
        name
    )


def add_stock(context: Context, effect: Effect, name: str, amount: int) -> Stock:
    game = context.game
    if (stock := stock_of(game, name)) is None:
        stock = game.new_stock(_new_ingredient(context, effect, name))
    elif effect.with_ and not stock.lots:
        values = stock.ingredient.values | _new_ingredient(context, effect, name).values
        stock = stock.but(ingredient=game.rules.marked(stock.ingredient.but(values=values)))
    stock = stock.added(amount, game.scene.clock, game.scene.clock)
    return game.put(stock) if stock.id else game.add(stock)


def _new_ingredient(context: Context, effect: Effect, name: str) -> Ingredient:
    """An ingredient that a `pantry` effect makes up. It starts from the portion at hand, if any."""
    game, rules = context.game, context.game.rules
    fields: dict[str, Any] = {"group": next(iter(rules.groups)), "values": {}}
    if context.portion is not None:
        like = game.listed(context.facts.pot[context.portion]["name"])
        fields = dict(like.unmarked()) if like else fields
    given = {
        key: rules.attributes.ingredient[key].read(key, stored(context(text)))
        for key, text in effect.with_.items()
    }
    fields |= {"name": name, "aliases": [], "values": fields["values"] | given}
    return rules.marked(Ingredient.parse(fields, name))


def take_stock(game: State, name: str, amount: int) -> str | None:
    """Take all of this from the pantry or, saying what there is instead, none."""
    if game.unlimited:
        return None
    if (stock := stock_of(game, name)) is None or stock.uses < amount:
        name, held = (stock.name, stock.uses) if stock else (name, 0)
        return f"{amount} {name}, and the pantry has {held}"
    game.put(stock.without(amount))
    return None
