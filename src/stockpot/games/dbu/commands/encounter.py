"""Starting, playing and ending an encounter."""

from collections.abc import Sequence
from typing import Annotated, cast

from pydantic import Field

from stockpot.core.command import Outcome
from stockpot.core.commands import encounter as core
from stockpot.core.fields import Ask, Faces, WhoAll
from stockpot.core.values import Value
from stockpot.core.words import grouped, listing
from stockpot.present.blocks import Blocks, Heading, Paragraph, Table

from .. import wording
from ..rules import encounter
from ..rules.figures import Figure, brief, figures
from ..rules.game import Game
from ..rules.lines import lines
from ..rules.pools import Recovery
from ..rules.rows import Character
from ..rules.totals import Standing, standing, totals
from .eating import check_picked


class NewRound(Outcome):
    round: int
    recoveries: list[Recovery]

    def blocks(self) -> Blocks:
        yield from super().blocks()
        yield from _recoveries(self.recoveries)


class Entered(NewRound):
    characters: list[Standing]
    unfed: list[str]

    def blocks(self) -> Blocks:
        yield from super().blocks()
        for character in self.characters:
            yield from wording.character(character)


class Aftermath(Value):
    """What the end of an encounter changes for one character."""

    name: str
    ends: list[Figure]
    """What to take off the character sheet."""
    also_ends: list[str]
    hunger_before: int
    hunger: int
    now: list[Figure]

    def rows(self) -> list[tuple[str, str]]:
        ends = ", ".join(filter(None, [brief(self.ends), *self.also_ends]))
        return [row for row in (("Take off", ends), ("In force now", brief(self.now))) if row[1]]


class Ended(Outcome):
    characters: list[Aftermath]
    recoveries: list[Recovery] = []

    def blocks(self) -> Blocks:
        yield from super().blocks()
        yield from _recoveries(self.recoveries)
        for who in self.characters:
            yield Heading(who.name, f"Hunger {wording.moved(who.hunger_before, who.hunger)}")
            if rows := who.rows():
                yield Table(rows)


def _missing_out(game: Game, entering: Sequence[Character]) -> str | None:
    """Who would go in unfed, though a Meal on the table waits for them."""
    unfed = [character for character in entering if not character.waiting]
    missed = [(c.name, m.name) for c in unfed for m in game.meals if c.id not in m.eaten_by]
    if not missed:
        return None
    names, meals = (list(dict.fromkeys(each)) for each in zip(*missed, strict=True))
    return f"Still on the table for {listing(names)}: {listing(meals, most=3)}."


def _next_round(game: Game) -> list[Recovery]:
    core.set_round(game, game.scene.round + 1)
    recoveries = []
    for fighter in core.fighters(game):
        recovered, recovery = encounter.begin_round(game.rules, fighter, game.dice)
        game.put(recovered)
        recoveries.append(recovery)
    return [recovery for recovery in recoveries if recovery.life or recovery.ki]


def _regained(recovery: Recovery) -> str:
    pools = ((recovery.life, "Life"), (recovery.ki, "Ki"))
    return listing(f"{number} {pool}" for number, pool in pools if number)


def _hand_slips(game: Game, occasion: str, recoveries: Sequence[Recovery]) -> None:
    for recovery in recoveries:
        game.hand_slip(game.character(recovery.name), occasion, [f"Regain {_regained(recovery)}."])


def _entered(
    game: Game, entering: Sequence[Character], summary: str, recoveries: list[Recovery]
) -> Entered:
    unfed = [character.name for character in entering if not character.waiting]
    notes = [f"Going in unfed: {listing(unfed)}.", _missing_out(game, entering)] if unfed else []
    return Entered(
        summary=summary,
        notes=list(filter(None, notes)),
        round=game.scene.round,
        recoveries=recoveries,
        characters=[standing(game.rules, game.party[character.id]) for character in entering],
        unfed=unfed,
    )


class _Entering(core.EncounterChange[Game]):
    def check(self, game: Game) -> list[Character]:
        entering = cast(list[Character], super().check(game))
        check_picked(entering)
        return entering

    def caution(self, game: Game) -> str | None:
        missed = _missing_out(game, self.check(game))
        return missed and f"{missed} They would go in unfed."

    def enter(self, game: Game) -> list[Character]:
        entering = self.check(game)
        for character in entering:
            game.put(encounter.enter(game.rules, character))
        return entering


class Start(_Entering, core.Start[Game]):
    """Start an encounter at round 1. Waiting benefits come into force."""

    dice: Faces = []

    def run(self, game: Game) -> Entered:
        entered = self.begin(game)
        _hand_slips(game, "Round 1", entered.recoveries)
        return entered

    def begin(self, game: Game) -> Entered:
        entering = self.enter(game)
        summary = f"An encounter starts for {listing(c.name for c in entering)}."
        return _entered(game, entering, summary, _next_round(game))


class Join(_Entering, core.Join[Game]):
    """Join the running encounter late. Recovery each round begins with the next one."""

    example = {"who": ["Mina"]}

    def run(self, game: Game) -> Entered:
        entering = self.enter(game)
        summary = f"{listing(c.name for c in entering)} joined in round {game.scene.round}."
        return _entered(game, entering, summary, [])


class Round(core.Round[Game]):
    """Start the next round, with its recovery."""

    dice: Faces = []

    def run(self, game: Game) -> NewRound:
        self.check(game)
        recoveries = _next_round(game)
        number = game.scene.round
        _hand_slips(game, f"Round {number}", recoveries)
        return NewRound(summary=f"Round {number}.", round=number, recoveries=recoveries)


def _aftermath(game: Game, fighter: Character) -> Aftermath:
    rules = game.rules
    during, without = totals(rules, fighter, fighter.in_force), lines(rules, fighter, None)
    counted = (line for line in lines(rules, fighter, fighter.in_force) if not line.blocked)
    after = game.put(encounter.leave(rules, fighter))
    aftermath = Aftermath(
        name=fighter.name,
        ends=figures([line for line in counted if line not in without]),
        also_ends=[*during.states, *(c.name for c in during.counters)]
        + (["the transformation"] if fighter.form else []),
        hunger_before=fighter.hunger,
        hunger=after.hunger,
        now=figures(lines(rules, after, None)),
    )
    said = (f"{label}: {what}." for label, what in aftermath.rows())
    game.hand_slip(after, "The encounter ended", said)
    return aftermath


class End(core.End[Game]):
    """End the encounter: benefits and transformations end, and Hunger rises."""

    def run(self, game: Game) -> Ended:
        self.check(game)
        summary = self.close(game)
        return Ended(summary=summary, characters=[_aftermath(game, c) for c in core.fighters(game)])


class Fought(core.EncounterChange[Game]):
    """Record a whole encounter that was played elsewhere: its start and its end."""

    path = "encounter fought"
    title = "Record a whole encounter"
    example = {"rounds": 3}

    who: WhoAll = []
    rounds: Annotated[int, Field(ge=1, le=100), Ask("How many rounds it lasted.")] = 1

    def check(self, game: Game) -> list[Character]:
        return Start(who=self.who).check(game)

    def caution(self, game: Game) -> str | None:
        return Start(who=self.who).caution(game)

    def run(self, game: Game) -> Ended:
        started = Start(who=self.who).begin(game)
        each = started.recoveries + [r for _ in range(self.rounds - 1) for r in _next_round(game)]
        recoveries = [
            Recovery(name=name, life=sum(r.life for r in own), ki=sum(r.ki for r in own))
            for name, own in grouped((r.name, r) for r in each).items()
        ]
        _hand_slips(game, "Over the encounter", recoveries)
        summary = f"{listing(c.name for c in started.characters)} had a fight."
        return End().run(game).but(summary=summary, notes=started.notes, recoveries=recoveries)


def _recoveries(recoveries: Sequence[Recovery]) -> Blocks:
    for recovery in recoveries:
        yield Paragraph(f"{recovery.name} regains {_regained(recovery)}.")
