"""The statuses of a homebrew ingredient. Its form changes none that anything else gives."""

from typing import Any

from stockpot.core.errors import Refusal
from stockpot.core.names import identity
from stockpot.core.pack import Layer
from stockpot.core.words import numbered
from stockpot.packs.form import add_entry
from stockpot.packs.validation import built_in

from ..rules.game import Game
from ..rules.pack import Ingredient, Status


def defined(game: Game, layer: Layer, name: str) -> str:
    """A status's slug. A pack's ingredient names only statuses that a pack defines."""
    slug, _ = game.rules.status(name)
    if slug in game.rules.statuses:
        return slug
    return add_entry(game, layer, "statuses", {"name": name})


def own(game: Game, name: str, old: Ingredient | None) -> dict[str, Status]:
    """The homebrew statuses that this ingredient gives or is named like, and no other gives."""
    rules = game.rules
    others = [i for i in rules.ingredients.values() if i is not old]
    others += [
        s.ingredient
        for s in game.pantry
        if not old or rules.ingredients.get(s.source or "") is not old
    ]
    shared = {*built_in(game)["statuses"], *(slug for i in others for slug in rules.statuses_of(i))}
    return {
        slug: status
        for slug, status in rules.statuses.items()
        if slug not in shared
        and ((old and slug in old.statuses) or identity(status.name) == identity(name))
    }


def described(game: Game, name: str, old: Ingredient | None) -> Status | None:
    """The one status whose effects an ingredient's form shows."""
    given = [
        status for slug, status in own(game, name, old).items() if old and slug in old.statuses
    ]
    return given[0] if len(given) == 1 else None


def to_describe(game: Game, name: str, old: Ingredient | None, named: list[str]) -> str | None:
    """Which of the named statuses may be given effects: one that is new, or is its own."""
    mine, known = own(game, name, old), game.rules.statuses
    free = [
        each for each in named if (slug := game.rules.status(each)[0]) in mine or slug not in known
    ]
    if len(free) > 1:
        raise Refusal("Effects describe one status. Name only one new one, or write a pack.")
    return next(iter(free), None)


def name_after(game: Game, name: str, old: Ingredient | None) -> str:
    """A name for a status of the ingredient's own."""
    return next(each for each in numbered(name, " ") if to_describe(game, name, old, [each]))


def write(game: Game, layer: Layer, name: str, fields: dict[str, Any]) -> str:
    status = game.rules.status(name)[1]
    return add_entry(game, layer, "statuses", {"name": status.name, "text": status.text} | fields)
