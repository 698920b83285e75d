"""From typed names to portions in a pot, and out of the pantry."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from stockpot.core import limits
from stockpot.core.counts import leading_count
from stockpot.core.errors import Forbidden, Refusal
from stockpot.core.game import AnyGame, Game, S
from stockpot.core.lookup import Index, Options, match, was_matched
from stockpot.core.names import fold
from stockpot.core.pack import pick
from stockpot.core.pantry import Stock
from stockpot.core.phrases import Cmd, Fix, Phrase, see
from stockpot.core.words import count

_DESCRIBE_IT = Phrase(
    Fix("See ", Cmd("catalogue list"), "."),
    Fix("A group and its numbers will do too, as the help of ", Cmd("calc"), " shows."),
)
STOCK_UP = Fix("Stock it with ", Cmd("pantry add"), " or ", Cmd("pantry import"), ".")
_RESTOCK = Fix("Restock with ", Cmd("pantry add"), ".")


class Portion(NamedTuple):
    """One ingredient's worth of a stock."""

    ingredient: Any
    age: int | None = None
    """Minutes since it was obtained, or None if that was long ago."""
    secret: int | None = None

    def as_known(self) -> "Portion":
        return self if self.secret is None else self._replace(ingredient=self.ingredient.masked())


def names_of(game: AnyGame, stock: Stock) -> list[str]:
    """Its name, then the others that the actor may call it by."""
    former = stock.former_names if game.actor.is_gm else stock.public_former_names
    return [stock.name, *stock.ingredient.aliases, *former]


def ingredient_names(game: AnyGame, *, held: bool = False) -> Index[int | str]:
    """Those of the stock, by id, and unless only what is `held`, of the catalogue, by slug."""

    def build() -> Options[int | str]:
        stocked = {s.id: names_of(game, s) for s in game.pantry if s.lots or not held}
        unheld = {} if held else game.never_held()
        return {**stocked, **{slug: [each.name, *each.aliases] for slug, each in unheld.items()}}

    return game.index(Stock.table, (held, game.actor.is_gm), build)


def stock_at(game: Game[Any, Any, S, Any], key: int | str) -> S:
    """What a key of `ingredient_names` stands for."""
    if isinstance(key, int):
        return game.pantry[key]
    return game.new_stock(game.rules.ingredients[key], key)


def find(
    game: Game[Any, Any, S, Any], typed: str, *, held: bool = True, fix: str = _DESCRIBE_IT
) -> S:
    """The stock that a name means: on the shelf or, unless `held`, merely known."""
    held = held and not game.unlimited
    what = "ingredient in the pantry" if held else "ingredient"
    if not was_matched(typed, what) and (stock := game.pantry.named(typed)):
        if held and not stock.lots:
            raise Refusal(f"The pantry has no {stock.name} left.", _RESTOCK)
        return stock
    names = ingredient_names(game, held=held)
    if not held and ":" in typed and names.exact(typed) is None:
        if game.is_whole and not game.actor.is_gm:
            # Its made-up status could turn out to be a real one that they have not met.
            raise Forbidden("Only the game master may bring in an ingredient by its numbers.")
        group, numbers = typed.split(":", 1)
        return game.new_stock(game.improvise(pick(group, game.rules.groups, "group"), numbers))
    return stock_at(game, match(typed, names, what, see("pantry list") if held else fix))


def counted(game: AnyGame, typed: Iterable[str]) -> Iterator[tuple[str, int | None]]:
    """Each name, and its count if it has one. `3x Rice` may come as one word or two."""
    words = iter(typed)
    for word in words:
        name, times = leading_count(word)
        if times is None or game.stock_named(word):
            yield word, None
        elif fold(name := name or next(words, "")):
            yield name, times
        else:
            raise Refusal(f"'{word}' needs a name after it, like '3x Rice'.")


def read(game: AnyGame, typed: Sequence[str], *, held: bool = True) -> list[Stock]:
    """A stock for each portion."""
    stocks: list[Stock] = []
    for name, times in counted(game, typed):
        if times == 0:
            raise Refusal(f"'0x {name}' needs a count of 1 or more.")
        if len(stocks) + (times or 1) > limits.PORTIONS:
            raise Refusal(f"A pot holds at most {limits.PORTIONS} portions.")
        stocks += [find(game, name, held=held)] * (times or 1)
    if not stocks:
        raise Refusal("The pot is empty. Name at least one ingredient.")
    return stocks


def imagine(game: AnyGame, typed: Sequence[str]) -> list[Portion]:
    """Portions that come from somewhere other than the pantry."""
    return [Portion(stock.ingredient) for stock in read(game, typed, held=False)]


def draw(game: AnyGame, stock: Stock, portions: int) -> tuple[Stock, list[Portion]]:
    """What is left of a stock, and the portions that it gives, in the order that it gives them."""
    if portions > stock.uses and not game.unlimited:
        raise Refusal(
            f"The pot needs {count(portions, 'portion')} of {stock.name}, and the pantry has "
            f"{stock.uses}.",
            Fix("Use fewer."),
            _RESTOCK,
        )
    now = game.scene.clock
    left, lots = stock.take(portions, now, game.fresh_minutes(stock.ingredient))
    ages = [lot.age(now) for lot in lots for _ in range(lot.uses)]
    ages += [None] * (portions - len(ages))
    return left, [Portion(stock.ingredient, age, stock.secret) for age in ages]


def fill(game: AnyGame, typed: Sequence[str], *, spend: bool = False) -> list[Portion]:
    """The portions that these names would take from the pantry, in the order named."""
    stocks = read(game, typed)
    by_name = {stock.name: stock for stock in stocks}
    drawn = {}
    for name, portions in Counter(stock.name for stock in stocks).items():
        left, taken = draw(game, by_name[name], portions)
        drawn[name] = iter(taken)
        if spend and not game.unlimited:
            game.put(left.cooked_with(portions))
    return [next(drawn[stock.name]) for stock in stocks]
