"""Who cooks, and what becomes of a meal on the table."""

from collections.abc import Callable, Sequence
from typing import Any

from stockpot.core import limits
from stockpot.core.errors import Refusal
from stockpot.core.game import GATHER, AnyGame, C, Game, M
from stockpot.core.lookup import match
from stockpot.core.names import fold
from stockpot.core.pantry import Stock
from stockpot.core.phrases import Cmd, Fix, Opt
from stockpot.core.pot import Portion
from stockpot.core.refs import Finder, ref
from stockpot.core.rows import Character, Contents, Meal, Pick
from stockpot.core.words import grouped, listing, tally


def possible_cooks(game: Game[Any, C, Any, Any], name: str | None) -> list[C]:
    """The cook named, or else all whom the actor could have cook, in party order."""
    here = game.everyone()
    if name:
        candidates = [game.present(name)]
    else:
        candidates = [c for c in here if game.actor.plays(c.id)] or here
    if not candidates:
        raise Refusal("Nobody is here to cook.", GATHER)
    if able := [c for c in candidates if not game.cannot_cook(c)]:
        return able
    raise Refusal(game.cannot_cook(candidates[0]) or "")


def choose_cook(game: Game[Any, C, Any, Any], name: str | None) -> C:
    return max(possible_cooks(game, name), key=lambda cook: game.cooking_odds(cook).mean)


def plain_name(ingredients: Sequence[str]) -> str:
    """What to call a meal that has no name of its own."""
    return listing(tally(ingredients), most=3)


def advice(game: AnyGame, picks: Sequence[Pick]) -> str:
    """What these picks advise, if anything, such as `Advised: Empowering for Mina and Kale.`"""
    takers = grouped((p.label, who.name) for p in picks if (who := game.party.get(p.eater)))
    everyone = [who.name for who in game.everyone()]
    said = "; ".join(
        f"{label} for {'everyone' if names == everyone and names[2:] else listing(names)}"
        for label, names in takers.items()
    )
    return said and f"Advised: {said}."


def advised(game: AnyGame, meal: Meal, key: str) -> dict[int, str]:
    """By eater, one kind of choice that a meal's plan advised, as far as the actor knows."""
    known = meal if game.actor.is_gm else meal.as_known()
    return {pick.eater: pick.value for pick in known.picks if pick.key == key}


def picks_for(meal: Meal, eaters: Sequence[Character]) -> list[Pick]:
    return [pick for eater in eaters for pick in meal.picks if pick.eater == eater.id]


def plate(
    game: Game[Any, Any, Any, M],
    cook: Character,
    pot: Sequence[Portion],
    resolve: Callable[[Sequence[Portion]], tuple[str, Contents]],
) -> M:
    """A meal from a pot, named and shown to players as if its hidden ingredients were plain."""
    name, contents = resolve(pot)
    meal = game.meal_type(name=name, cook=cook.name, cook_id=cook.id, contents=contents)
    if not (secrets := [portion.secret for portion in pot if portion.secret is not None]):
        return meal
    plain, known = resolve([portion.as_known() for portion in pot])
    true_name = None if name == plain else name
    return meal.but(name=plain, true_name=true_name, known=known, secret=max(secrets))


def clear_finished(game: AnyGame) -> None:
    """Clear away each meal that the whole party has had."""
    for meal in game.meals:
        if meal.eaten_by and not any(meal.awaits(character.id) for character in game.party):
            game.remove(meal)


def _make_room(game: AnyGame) -> list[str]:
    """Only a meal that would stay for ever is thrown out: first, one that nobody here awaits."""
    clear_finished(game)
    lasting = [meal for meal in game.meals if meal.minutes_left is None]
    surplus = sorted(lasting, key=lambda meal: bool(yet_to_eat(game, meal)))[: 1 - limits.MEALS]
    for meal in surplus:
        game.remove(meal)
    if len(game.meals) >= limits.LIST:
        raise Refusal(
            f"The table holds {limits.LIST} meals, which is the most.",
            Fix("Use ", Cmd("eat"), " or ", Cmd("discard"), " first."),
        )
    return [f"The table was full, so {meal.name} is thrown out." for meal in surplus]


def set_on_table(game: Game[Any, Any, Any, M], meal: M) -> tuple[M, list[str]]:
    """Serve a meal, clearing away finished ones. Also says what was thrown out to make room."""
    notes, meal = _make_room(game), meal.but(minutes_left=game.meal_minutes())
    meal = meal.but(made_of=[ref(game, name) for name in dict.fromkeys(meal.contents.ingredients)])
    secrets = [stock.secret for stock in _made_of(game, meal) if stock.secret is not None]
    if secrets and meal.secret is None:
        meal = meal.but(secret=max(secrets), known=type(meal.contents)())
        notes.append("It holds an ingredient that players have not assessed, so it is hidden too.")
    if meal.secret is None:
        _show_ingredients(game, meal)
    return game.add(meal), notes


def _made_of(game: AnyGame, meal: Meal) -> list[Stock]:
    return list(filter(None, map(Finder(game).stock, meal.made_of)))


def _show_ingredients(game: AnyGame, meal: Meal) -> None:
    """The party meets what a meal was made of. What is as the game published it needs no row."""
    for stock in _made_of(game, meal):
        if stock.id:
            game.put(stock.revealed())
        elif game.packs and stock != game.blank().stock_named(stock.name):
            game.add(stock.revealed())


def yet_to_eat(game: Game[Any, C, Any, Any], meal: Meal) -> list[C]:
    return [character for character in game.everyone() if meal.awaits(character.id)]


def find_meal(
    game: Game[Any, Any, Any, M], typed: str | None, wanted: Callable[[M], object] = bool
) -> M:
    """A meal by its number or name, or else the newest that is `wanted`, or else the newest."""
    newest_first = list(game.meals)[::-1]
    if not newest_first:
        raise Refusal("There is no meal on the table.", Fix("Make one with ", Cmd("cook"), "."))
    if typed is None:
        return next(filter(wanted, newest_first), newest_first[0])
    # A number is never the start of a name: #3 is not "3x Rice".
    if fold(typed).isdecimal():
        if numbered := [meal for meal in newest_first if str(meal.id) == fold(typed)]:
            return numbered[0]
        raise Refusal(f"There is no meal {typed} on the table. Choose {_menu(newest_first)}.")
    name = match(typed, {meal.name: [meal.name] for meal in newest_first}, "meal on the table")
    return next(meal for meal in newest_first if meal.name == name)


def _menu(meals: Sequence[Meal]) -> str:
    return listing((f"#{meal.id} ({meal.name})" for meal in meals), "or")


def diners(game: Game[Any, C, Any, Any], meal: Meal, names: Sequence[str]) -> list[C]:
    """Those named, or else everyone who has not had the meal."""
    asked = game.named_or_everyone(names)
    fed = [character.name for character in asked if character.id in meal.eaten_by]
    if len(fed) == len(asked) or (names and fed):
        others = [other for other in game.meals if other.id != meal.id]
        another = Fix("Name another with ", Opt("meal"), f": {_menu(others)}.")
        fix = another if others else Fix("Cook another.")
        raise Refusal(f"{listing(fed)} already had {meal.name}.", fix)
    return [character for character in asked if character.id not in meal.eaten_by]


def reveal_meal(game: Game[Any, Any, Any, M], meal: M) -> M:
    """Learning what is in a meal also gives away the ingredients that it was made of."""
    if meal.secret is None:
        return meal
    _show_ingredients(game, meal)
    return game.put(
        meal.but(name=meal.true_name or meal.name, true_name=None, secret=None, known=None)
    )


def mark_eaten(game: Game[Any, Any, Any, M], meal: M, eaters: Sequence[Character]) -> M:
    """Call it before the meal takes effect. A hidden one is revealed once all here have had it."""
    meal = game.put(meal.but(eaten_by=[*meal.eaten_by, *(eater.id for eater in eaters)]))
    if meal.secret is None or not yet_to_eat(game, meal):
        return reveal_meal(game, meal)
    for eater in eaters:
        game.add_tasting(meal, game.party[eater.id])
    return meal


def reveal_tasted(game: AnyGame) -> None:
    """Reveal each hidden meal that someone has had."""
    for meal in game.meals:
        if meal.eaten_by:
            reveal_meal(game, meal)


def settle_tastings(before: AnyGame, game: AnyGame) -> list[Meal]:
    """After any step, end each secret that it leaves no reason to keep. Returns their meals."""
    for tasting in game.tastings:
        meal, eater = game.meals.get(tasting.meal), game.party.get(tasting.eater.id)
        has_joined = eater and eater.fighting and not tasting.eater.fighting
        if meal and (has_joined or not yet_to_eat(game, meal)):
            reveal_meal(game, meal)
        elif not meal and (gone := before.meals.get(tasting.meal)):
            _show_ingredients(game, gone)
    hidden = {meal.id for meal in game.meals if meal.secret is not None}
    ended = [tasting for tasting in game.tastings if tasting.meal not in hidden]
    for tasting in ended:
        game.remove(tasting)
    return [meal for meal in before.meals if any(each.meal == meal.id for each in ended)]


def revelation(meal: Meal) -> list[str]:
    """What to tell whoever finds out what a hidden meal is."""
    if meal.secret is None:
        return []
    dish = f"be {meal.true_name}, and to " if meal.true_name else ""
    return [f"It turns out to {dish}hold {listing(tally(meal.contents.ingredients))}."]
