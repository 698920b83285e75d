"""Transformations."""

from typing import Annotated

from stockpot.core.commands.character import CharacterChange
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.values import Positive, Score

from ..rules import pools
from ..rules.character import tiers
from ..rules.game import Game
from ..rules.rows import Character, Form
from .status import Changed, changed


class Transform(CharacterChange[Game]):
    """Transform, until they revert or the encounter ends. Every (T) amount follows.

    After another form, that form's Max Ki and Surgency stay unless new ones are given.
    """

    path = "transform"
    example = {"who": "Mina", "tier_boost": 1}

    tier_boost: Annotated[Score, Ask("What it adds to their Tier.")]
    max_ki: Annotated[
        Positive | None, Ask("Their Max Ki in this form, before food.", label="Max Ki")
    ] = None
    surgency: Annotated[Score | None, Ask("Their Surgency in this form, before food.")] = None
    afresh: Annotated[bool, Ask("Drop the last form's Max Ki and Surgency.")] = False

    def check(self, game: Game) -> Character:
        if self.tier_boost > (most := game.rules.numbers.max_tier_boost):
            raise Refusal(f"A transformation adds 0 to {most} Tiers, not {self.tier_boost}.")
        return game.present(self.who)

    def run(self, game: Game) -> Changed:
        before = self.check(game)
        last = before.form if before.form and not self.afresh else Form()
        form = last.but(**self.given(*Form.model_fields))
        after = pools.carry(game.rules, before, before.but(form=None if form == Form() else form))
        return changed(game, after, f"{after.name} transforms: Tier {tiers(game.rules, after).T}.")


class Revert(CharacterChange[Game]):
    """End a transformation."""

    path = "revert"
    example = {"who": "Mina"}

    def check(self, game: Game) -> Character:
        character = game.character(self.who)
        if character.form is None:
            raise Refusal(f"{character.name} is not transformed.")
        return character

    def run(self, game: Game) -> Changed:
        before = self.check(game)
        after = pools.carry(game.rules, before, before.but(form=None))
        return changed(game, after, f"{after.name} reverts to Tier {tiers(game.rules, after).T}.")
