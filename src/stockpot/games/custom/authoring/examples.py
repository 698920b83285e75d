"""Playing the worked examples that a system file carries, with the real commands."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from random import Random
from typing import Any

from stockpot.core import clock, pot
from stockpot.core.dice import Roller
from stockpot.core.errors import Refusal
from stockpot.core.fields import Upload
from stockpot.core.names import identity
from stockpot.core.pack import Flaw
from stockpot.core.phrases import Opt, advising, pieces
from stockpot.core.progress import tracked

from ..commands.activities import Do, Happen, Use
from ..commands.cooking import Cook
from ..commands.eating import Eat
from ..commands.pantry import AddIngredient
from ..commands.party import AddCharacter
from ..commands.preview import Forecast, Preview, forecast
from ..rules import limits, step_limit
from ..rules.character import full_sheet
from ..rules.choices import UndecidedError
from ..rules.context import Context, blaming
from ..rules.format.fields import typed
from ..rules.formulas.compiler import expect
from ..rules.formulas.functions import shown
from ..rules.formulas.tables import value_of
from ..rules.formulas.tree import NUMBER, FormulaError
from ..rules.game import Game
from ..rules.meal import Dish
from ..rules.pack import Pack
from ..rules.recipes import named_portions
from ..rules.simulation import party_after
from ..rules.views import character_view
from .files import Example, Expected, Step, SystemFile, read, refuse_any

_TRIED = 10
"""How many recipes, ingredients and sizes of pot to try for a trial meal."""
_COMMAND, _LOOK = 200, 20
"""The steps of a command besides its formulas, and of looking at one of the catalogue's names."""


class _Games:
    """Makes a fresh game for each example. All share the rules and the catalogue's index."""

    def __init__(self, blank: Game, rules: Pack) -> None:
        endless = rules.but(house_rules=rules.house_rules.but(unlimited_pantry=True))
        self._stocked, self._endless = (type(blank)(blank.info).under(r) for r in (rules, endless))
        for game in (self._stocked, self._endless):
            game.catalogue_slug("")
        pot.ingredient_names(self._endless)

    def set_up(self, example: Example) -> Game:
        game = (self._endless if example.pantry is None else self._stocked).fork()
        step_limit.spend(_COMMAND * (1 + len(example.party) + len(example.then)))
        for name, values in example.party.items():
            game.add(AddCharacter.parse({"name": name, "values": typed(values)}).check(game))
        game.put(game.everyone()[0].but(recipes=list(game.rules.recipes)))
        for name, held in (example.pantry or {}).items():
            step_limit.spend(_COMMAND + _LOOK * len(game.rules.ingredients))
            values = dict(held) if isinstance(held, dict) else {"count": held}
            fields = {key: values.pop(key) for key in ("count", "group") if key in values}
            AddIngredient.parse(fields | {"name": name, "values": typed(values) or None}).run(game)
        for name, _ in pot.counted(game, example.pot or ()):
            step_limit.spend(0 if game.stock_named(name) else _LOOK * len(game.rules.ingredients))
        return game


def _order(game: Game, example: Example) -> dict[str, Any]:
    cook = game.everyone()[0].name
    fields = {"ingredients": example.pot or [], "recipe": example.recipe, "cook": cook}
    return fields | {"choices": example.choose, "inputs": typed(example.set)}


def _cook(game: Game, example: Example) -> tuple[dict[str, Any], Context]:
    fields = _order(game, example)
    if not (example.dice or example.total is not None or example.then):
        dish = Preview.parse(fields).previewed(game)
        return _before_the_roll(game, dish) | {"party": party_after(game, dish)[0]}, dish.context
    cook, game.dice = Cook.parse(fields | {"total": example.total}), Roller(Random(0), example.dice)
    dish, advice = cook.ordered(game)
    cooked = cook.make(game, dish, advice)
    if cooked.meal:
        Eat.parse({"who": list(example.party), "as_advised": True}).run(game)
    game.dice.finish()
    return _before_the_roll(game, dish) | {"outcome": cooked.outcome}, dish.context


def _before_the_roll(game: Game, dish: Dish) -> dict[str, Any]:
    check, recipes = dish.check, [game.rules.recipes[key].name for key in dish.recipes]
    found: dict[str, Any] = {"dish": dish.name, "recipes": recipes, "cost": dish.whole_cost}
    if check is None:
        return found | {"chance": 1, "chances": [1]}
    odds = {"chance": check.chance, "chances": check.chances} if check.ways else {}
    return found | odds | {"target": check.target}


def _take(game: Game, step: Step) -> dict[str, Any]:
    game.dice, who = Roller(Random(0), step.dice), step.who or game.everyone()[0].name
    fields, found = {"inputs": typed(step.set), "total": step.total}, {}
    if step.wait:
        with blaming(step.wait):
            expect(Context(game).tree(step.wait), "number", "wait")
        clock.move(game, max(0, Context(game).whole(step.wait)))
    if step.event:
        Happen.parse(fields | {"name": step.event, "who": [step.who] if step.who else []}).run(game)
    if step.use:
        Use.parse(fields | {"item": step.use, "who": who}).run(game)
    if step.do:
        done = Do.parse(fields | {"activity": step.do, "who": who}).run(game)
        found = {"outcome": done.outcome, "target": done.target}
    game.dice.finish()
    return found


def _play(game: Game, example: Example) -> dict[str, Any]:
    """What came of it, under the keys of `Expected`."""
    expected, found = example.expect, dict[str, Any]()
    if example.pot is not None or example.recipe:
        found, context = _cook(game, example)
    else:
        context = Context(game, sheet=full_sheet(game, game.everyone()[0]))
    for step in example.then:
        found |= _take(game, step)
    character = game.character(expected.who) if expected.who else game.everyone()[0]
    previewed = (each for each in found.get("party", ()) if each.id == character.id)
    who = next(previewed, None) or character_view(game, character)
    items = dict.fromkeys(game.rules.items, 0) | who.items
    step_limit.spend(_LOOK * len(game.rules.ingredients) * len(expected.pantry))
    return found | {
        "meters": {key: who.meters.get(key) for key in expected.meters},
        "items": {key: items.get(key) for key in expected.items},
        "modifiers": who.modifiers,
        "statuses": sorted(who.statuses),
        "pantry": {name: pot.find(game, name, held=False).uses for name in expected.pantry},
        "formulas": {text: context(text) for text in expected.formulas},
    }


def _plain(value: Any) -> Any:
    """A value in the form to compare, in which 0.5, "50%" and "10/20" are equal."""
    if isinstance(value, dict):
        return {identity(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | frozenset):
        return [_plain(each) for each in (value if isinstance(value, list) else sorted(value))]
    try:
        if isinstance(value, str) and value.endswith("%"):
            return Fraction(value_of(value[:-1].strip(), NUMBER), 100)
        return value_of(value, NUMBER) if "e" not in str(value).lower() else identity(shown(value))
    except FormulaError:
        return identity(shown(value))


def _said(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} = {_said(each)}" for key, each in value.items()) or "none"
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    return "nothing" if value is None else shown(value)


def _in_an_example(refusal: Refusal) -> str:
    """A refusal for an example's author: with keys in place of options, and no commands."""
    if isinstance(refusal, UndecidedError):
        return f'{refusal.cause} Add choose = ["{refusal.key}=..."], or "WHO:{refusal.key}=...".'
    said = pieces(advising(refusal.message, lambda mention: isinstance(mention, Opt)))
    return "".join(f"`{part.flag}`" if isinstance(part, Opt) else str(part) for part in said)


def _failures(games: _Games, example: Example) -> Iterator[Flaw]:
    expected = example.expect
    try:
        found = _play(games.set_up(example), example)
    except Refusal as refusal:
        if not expected.refused:
            yield Flaw((), f"is refused. {_in_an_example(refusal)}")
        return
    if expected.refused:
        yield Flaw(("expect", "refused"), "It was not refused.")
    for key in sorted(expected.model_fields_set - {"refused", "who"}):
        wanted = sorted(expected.statuses or ()) if key == "statuses" else getattr(expected, key)
        if _plain(wanted) != _plain(given := found.get(key)):
            cause = f"expects {_said(wanted)}, and the rules give {_said(given)}."
            yield Flaw(("expect", key), cause)


def _all_failures(games: _Games, file: SystemFile) -> Iterator[Flaw]:
    examples = tracked("Playing the examples", file.examples.items(), len(file.examples))
    for before, (name, example) in enumerate(examples):
        try:
            for spot, cause in _failures(games, example):
                yield Flaw(("examples", name, *spot), cause)
        except step_limit.TooMuchWorkError:
            cause = f"takes the examples over {limits.EXAMPLE_STEPS:,} steps of work."
            fix = f"Keep only the {before:,} before it, or use" if before else "Use"
            yield Flaw(("examples", name), f"{cause} {fix} smaller pots, parties or dice.")
            return


def proven(blank: Game, upload: Upload, encoding: str | None = None) -> SystemFile:
    """Read a file and play its examples. Refuses any mistake, or any example that fails."""
    file = read(upload, encoding)
    with step_limit.limited(limits.EXAMPLE_STEPS):
        refuse_any(file.label, file.text, _all_failures(_Games(blank, file.rules), file))
    return file


def trial_meal(blank: Game, file: SystemFile) -> Forecast | None:
    """The first pot that the rules allow: an example's, a recipe's or the catalogue's."""
    rules, plain, games = file.rules, Example(expect=Expected()), _Games(blank, file.rules)
    pots = [each for each in file.examples.values() if each.pot is not None or each.recipe]
    for recipe in islice(rules.recipes.values(), _TRIED):
        name = recipe.name if rules.cooking.recipes == "chosen" else None
        pots.append(plain.but(recipe=name, pot=named_portions(recipe)))
    names = [each.name for each in islice(rules.ingredients.values(), _TRIED)]
    pots += [plain.but(pot=(names * size)[:size]) for size in range(1, _TRIED)]
    with suppress(step_limit.TooMuchWorkError), step_limit.limited(limits.EXAMPLE_STEPS // _TRIED):
        for example in pots:
            with suppress(Refusal):
                game = games.set_up(example)
                return forecast(game, Preview.parse(_order(game, example)).previewed(game))
    return None
