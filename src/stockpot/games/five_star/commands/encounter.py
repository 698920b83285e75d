"""Combat: entering it is an action, and nobody cooks until it ends."""

from typing import Annotated

from stockpot.core.command import Outcome
from stockpot.core.commands import encounter as core
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Faces
from stockpot.core.values import Many, Name
from stockpot.core.words import listing

from ..rules import metabolism
from ..rules.game import Game
from ..rules.rows import Character
from ..rules.totals import standing
from .roster import Roster


def _roster(game: Game, summary: str, moves: list[tuple[Character, Character]]) -> Roster:
    return Roster(
        summary=summary,
        notes=[note for move in moves for note in game.update_and_tell(*move, "Encounter")],
        characters=[standing(game.rules, after) for _, after in moves],
    )


def _enter(game: Game, entering: list[Character], summary: str) -> Roster:
    moves = [(c, metabolism.act(game.rules, c).but(in_encounter=True)) for c in entering]
    return _roster(game, summary.format(listing(c.name for c in entering)), moves)


class Start(core.Start[Game]):
    """Start an encounter. Entering it is an action."""

    def run(self, game: Game) -> Roster:
        entering = self.check(game)
        core.set_round(game, 1)
        return _enter(game, entering, "An encounter starts for {}.")


class Join(core.Join[Game]):
    """Join the running encounter late. It is an action."""

    example = {"who": ["Wren"]}

    def run(self, game: Game) -> Roster:
        return _enter(game, self.check(game), "{} joined the encounter.")


class Round(core.Round[Game]):
    """Count the next round. Timers run on rolls, so none ticks."""

    def run(self, game: Game) -> Outcome:
        self.check(game)
        core.set_round(game, game.scene.round + 1)
        return Outcome(summary=f"Round {game.scene.round}.")


class End(core.End[Game]):
    """End the encounter. Those who won it unhurt while Healthy lose Size."""

    example = {"unhurt": ["Wren"]}

    unhurt: Annotated[Many[Name], Ask("Someone who won it unhurt.", "party")] = []
    dice: Faces = []

    def check(self, game: Game) -> list[Character]:
        super().check(game)
        unhurt = game.named_or_everyone(self.unhurt) if self.unhurt else []
        if absent := [character.name for character in unhurt if not character.fighting]:
            raise Refusal(f"Not in the encounter: {listing(absent)}. Name only those who fought.")
        return unhurt

    def run(self, game: Game) -> Roster:
        rules = game.rules
        losses = {c.id: metabolism.exercise(rules, c, None, game.dice) for c in self.check(game)}
        summary = self.close(game)
        moves = [
            (c, metabolism.resize(rules, c, -losses.get(c.id, 0)).but(in_encounter=False))
            for c in core.fighters(game)
        ]
        return _roster(game, summary, moves)
