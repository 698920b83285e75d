"""A system that is data, on the page."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from stockpot.core.errors import Refusal
from stockpot.core.manifest import Pages
from stockpot.core.rows import Detail

from .commands.eating import Eat
from .planner.makeable import Makeable, makeable, menu
from .rules import shared_pot
from .rules.character import knows, too_soon
from .rules.choices import UndecidedError
from .rules.dependencies import cooking_inputs, inputs_of
from .rules.food_left import how_long_food_lasts
from .rules.format.entries import name_in
from .rules.format.fields import title_of
from .rules.formulas.functions import shown
from .rules.game import Game
from .rules.inputs import NO_ONE
from .rules.lasting import StackingError
from .rules.views import EffectView
from .rules.vocabulary import SUBJECTS


class Asked(NamedTuple):
    """An input or a choice, as a control."""

    key: str
    label: str
    hint: str
    options: list[str]
    """With none, it is typed."""
    usual: str = ""


def _input(game: Game, key: str) -> Asked:
    if key in SUBJECTS:
        names = game.values_of(key)
        return Asked(key, title_of(key), "" if names else "As the game master names it.", names)
    given = game.rules.inputs[key]
    usual = "" if given.default is None else shown(given.default) or NO_ONE * given.character
    options = [] if given.any_of else game.values_of(key)
    return Asked(key, given.name or title_of(key), given.text, options, usual)


def inputs(game: Game, keys: Sequence[str]) -> list[Asked]:
    return [_input(game, key) for key in keys]


def labelled(options: Sequence[str]) -> list[tuple[str, str]]:
    return [(option, option) for option in options]


def knowing(game: Game, recipe: str) -> list[str]:
    return [character.name for character in game.party if knows(game, character, recipe)]


def offers_to(game: Game, *eaters: int) -> list[Makeable]:
    return makeable(game, [game.party[id] for id in eaters])


def lasting(game: Game) -> list[str]:
    return how_long_food_lasts(game, menu)


def said(pot: Sequence[Detail], key: str, who: int = 0) -> str:
    return next((detail.value for detail in pot if (detail.key, detail.who) == (key, who)), "")


def eating_questions(game: Game, who: str, served: str) -> Iterator[Asked | str]:
    """Each choice that this eater has to make, then what they would have to keep or replace."""
    eat = Eat(who=[who], meal=served)
    while True:
        try:
            eat.check(game.fork())
        except UndecidedError as asked:
            choice, options = game.rules.choices[asked.key], list(map(shown, asked.options))
            yield Asked(asked.key, choice.name, choice.text, options)
            eat = eat.but(choices=[*eat.choices, f"{asked.key}={options[0]}"])
            continue
        except StackingError as asked:
            yield asked.cause
        except Refusal:
            pass
        return


def tone(game: Game, effect: EffectView) -> str:
    sections: dict[str, Any] = {"modifier": game.rules.stats, "status": game.rules.statuses}
    entry = sections.get(effect.kind, {}).get(effect.key)
    worth = entry.weight * (effect.amount or 1) if entry else 0
    return "good" if worth > 0 else "bad" if worth < 0 else ""


_HELPERS: list[Callable[..., object]] = [
    inputs, labelled, knowing, offers_to, lasting, said, eating_questions, tone, shown, name_in,
    too_soon, cooking_inputs, inputs_of,
]  # fmt: skip
PAGES = Pages(helpers={f.__name__: f for f in _HELPERS} | {"shared_pot": shared_pot})
