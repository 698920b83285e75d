"""What effects and costs add to the pantry, or take from it or from a character."""

from typing import Any

from .character import meter_bounds
from .context import Context
from .format.effects import Effect
from .format.entries import Ingredient
from .format.fields import stored
from .rows import Character, Stock
from .state import State


def stock_of(game: State, name: str) -> Stock | None:
    """What the catalogue calls this, whatever the pantry has renamed it."""
    slug = game.slug_named(name)
    held = game.pantry.named(name) or next(
        (s for s in game.pantry if slug and s.source == slug), None
    )
    return held or game.stock_named(name)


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
    """Like the one at hand, if there is one."""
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


def without(context: Context, character: Character, name: str, amount: int) -> Character | str:
    """Them with less of an item or a meter or, if they have too little, what there is instead."""
    rules, held = context.game.rules, context.sheet.values.get(name, 0)
    is_item = name in rules.items
    if held - amount < (0 if is_item else meter_bounds(context, name)[0]):
        entry = rules.items[name] if is_item else rules.meters[name]
        return f"{amount} {entry.name}, and {character.name} has {held}"
    if not is_item:
        return character.but(meters=character.meters | {name: held - amount})
    items = character.items | {name: held - amount}
    return character.but(items={key: number for key, number in items.items() if number})
