"""What a dish is worth to a goal, by playing out every way that it could go."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from stockpot.core.planning import Budget

from ..rules import meal
from ..rules.asking import Chosen, UndecidedError
from ..rules.checks import Result
from ..rules.luck import Luck, every_way
from ..rules.rows import Character, Contents
from ..rules.sections import WORDS
from ..rules.standing import bare_sheet, in_force, started
from ..rules.state import State

T = TypeVar("T")
Amounts = Mapping[str, Any]
"""By the key of a goal."""


class Helping(NamedTuple):
    """What one eater makes of a meal."""

    worth: Fraction
    gains: Amounts
    chosen: Chosen = {}
    keep: bool = False


def amounts(game: State, character: Character) -> Counter[str]:
    """With all that waits begun, and dice at their mean."""
    rules, character = game.rules, started(character)
    bare, found = bare_sheet(game, character), Counter[str]()
    found.update({key: bare.values[key] for key in rules.meters})
    for held in in_force(game, character, bare):
        stat = rules.stats.get(held.key) if held.kind == "modifier" else None
        for key in (
            WORDS if held.kind == "reminder" else held.key,
            *(stat.counts_toward if stat else ()),
        ):
            found.update({key: held.amount + Fraction(str(held.worth))})
    return found


def each_choice(attempt: Callable[[Chosen], T], chosen: Chosen) -> Iterator[tuple[Chosen, T]]:
    """Try it with every way of making the choices that it turns out to need."""
    try:
        yield chosen, attempt(chosen)
    except UndecidedError as undecided:
        for option in undecided.options:
            yield from each_choice(attempt, {**chosen, (undecided.who, undecided.key): option})


class Judge:
    def __init__(self, game: State, weights: Mapping[str, Fraction], budget: Budget) -> None:
        self.game, self.weights, self.budget = game, weights, budget
        self._before = {character.id: amounts(game, character) for character in game.party}

    def _gains(self, id: int, play: Callable[[State, Luck], Any]) -> Amounts:
        def once(luck: Luck) -> Counter[str]:
            happening = play(self.game.fork(), luck)
            after = amounts(happening.game, happening.character)
            after.update({WORDS: Fraction(str(happening.words))})
            after.subtract(self._before[id])
            return after

        gains: dict[str, Any] = {}
        for chance, change in every_way(once):
            gains |= {key: gains.get(key, 0) + chance * n for key, n in change.items() if n}
            if not self.budget.spend():
                break
        return gains

    def worth(self, gains: Amounts) -> Fraction:
        return sum((self.weights.get(key, 0) * gain for key, gain in gains.items()), Fraction())

    def ways(self, contents: Contents, eater: Character) -> list[Helping]:
        """Each way that they can take it."""

        def eating(chosen: Chosen, keep: bool) -> Amounts:
            return self._gains(
                eater.id,
                lambda game, luck: meal.eat(
                    game, contents, eater, luck, chosen, keep, defaults=False
                ),
            )

        return [
            Helping(self.worth(gains), gains, chosen, keep)
            for keep in ((False, True) if eater.effects else (False,))
            for chosen, gains in each_choice(lambda chosen: eating(chosen, keep), {})  # noqa: B023
        ]

    def helpings(self, dish: meal.Dish, result: Result | None) -> dict[int, Helping]:
        """By eater. Where servings are few, they go to those who gain most."""
        if not dish.leaves_a_meal(result):
            return {}
        contents = dish.contents(result)
        each = [
            (eater.id, max(self.ways(contents, eater), key=lambda way: way.worth))
            for eater in dish.order.eaters
        ]
        return dict(sorted(each, key=lambda pair: -pair[1].worth)[: dish.servings])

    def reward(self, dish: meal.Dish, result: Result | None) -> Fraction:
        """The worth of what befalls the cook, if they are among those who count."""
        cook = dish.order.cook
        if cook not in dish.order.eaters or all(each.effect.who != "cook" for each in dish.effects):
            return Fraction()
        return self.worth(
            self._gains(cook.id, lambda game, luck: dish.reward(game, cook, result, luck))
        )
