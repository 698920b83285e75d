"""Rolls, each of which is an action."""

from typing import Annotated

from pydantic import Field

from stockpot.core import clock, limits, pot, words
from stockpot.core.command import Change, Outcome
from stockpot.core.commands.character import CharacterChange
from stockpot.core.commands.pantry import restock
from stockpot.core.dice import Roll
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Faces, Total, WhoAll
from stockpot.core.game import END_FIRST
from stockpot.core.pack import pick
from stockpot.core.phrases import Fix, Opt
from stockpot.core.refs import Finder
from stockpot.core.values import Bonus, Many, Name, Score
from stockpot.core.words import DAY, count, listing
from stockpot.present.blocks import Blocks, Paragraph

from .. import wording
from ..rules import bonuses, forage, metabolism
from ..rules.bonuses import Line
from ..rules.game import Game
from ..rules.pack import FORAGING, Place
from ..rules.rows import Character
from ..rules.totals import Skill, standing


class Rolled(Outcome):
    total: int
    success: bool | None
    """None when no DC was given."""
    roll: Roll
    skill: Skill
    """As it stood when it was rolled."""

    def blocks(self) -> Blocks:
        yield Paragraph(self.summary, "bad" if self.success is False else "good")
        if self.roll.faces:
            yield Paragraph(f"Rolled {self.roll.working}.", "quiet")
            yield from (
                Paragraph(wording.line(part, spent=1), "quiet") for part in self.skill.lines
            )
            yield from wording.footnote([self.skill])
        elif self.skill.lines:
            yield Paragraph("The total was taken as typed, with nothing added.", "quiet")
        yield from map(Paragraph, self.notes)


class RollSkill(CharacterChange[Game]):
    """Roll a skill with the bonuses in force. It counts as an action."""

    path = "roll"
    example = {"who": "Wren", "skill": "force", "dc": 12}

    skill: Annotated[Name, Ask("The skill.", "skills", positional=True)]
    dc: Annotated[Score | None, Ask("The DC, to learn whether it passed.", label="DC")] = None
    advantage: Annotated[
        int, Field(ge=-20, le=20), Ask("Further Advantages, or Disadvantages if negative.")
    ] = 0
    modifier: Annotated[Bonus, Ask("A further flat amount.")] = 0
    dice: Faces = []
    total: Total = None

    def check(self, game: Game) -> tuple[Character, str]:
        skill = pick(self.skill, game.rules.skills, "skill")
        return metabolism.check_can_roll(game.rules, game.present(self.who), skill), skill

    def run(self, game: Game) -> Rolled:
        rules, (roller, slug) = game.rules, self.check(game)
        skill = next(skill for skill in standing(rules, roller).skills if skill.skill == slug)
        dice = bonuses.roll_pool(rules, roller, slug, self.advantage, self.modifier)
        if self.advantage or self.modifier:
            given = Line(
                stat=slug, source="This roll", amount=self.modifier, advantages=self.advantage
            )
            skill = skill.but(roll=str(dice), lines=[*skill.lines, given])
        roll = game.dice.roll(dice, f"{roller.name}'s {skill.name} roll", self.total)
        success = None if self.dc is None else roll.total >= self.dc
        verdict = {None: "", True: f", passing DC {self.dc}", False: f", failing DC {self.dc}"}
        return Rolled(
            summary=f"{roller.name} rolls {skill.name}: {roll.total}{verdict[success]}.",
            notes=game.update(roller, _acted(game, roller, slug if success else None)),
            total=roll.total,
            success=success,
            roll=roll,
            skill=skill,
        )


def _acted(game: Game, character: Character, passed: str | None) -> Character:
    """One action. A status that this action ends still counts for it."""
    loss = metabolism.exercise(game.rules, character, passed, game.dice) if passed else 0
    return metabolism.resize(game.rules, metabolism.act(game.rules, character), -loss)


class Act(Change[Game]):
    """Log rolls made away from Stockpot, so that Fullness and timers keep up."""

    path = "act"
    title = "Log rolls"
    audience = "table"
    example = {"who": ["Wren"], "times": 2}
    players = True
    who: WhoAll = []
    times: Annotated[int, Field(ge=1, le=limits.LIST), Ask("How many rolls each.")] = 1
    passed: Annotated[
        Name | None, Ask("The skill, if the rolls are known to have passed.", "skills")
    ] = None

    def check(self, game: Game) -> tuple[list[Character], str | None]:
        skill = pick(self.passed, game.rules.skills, "skill") if self.passed else None
        asked = game.named_or_everyone(self.who)
        able = [character for character in asked if _can_roll(game, character, skill)]
        if self.who or not able:
            for character in asked:
                metabolism.check_can_roll(game.rules, character, skill)
        return able, skill

    def run(self, game: Game) -> Outcome:
        rollers, skill = self.check(game)
        return Outcome(
            summary=f"{listing(c.name for c in rollers)} took {count(self.times, 'action')}.",
            notes=_take_actions(game, rollers, self.times, skill),
        )


def _can_roll(game: Game, character: Character, skill: str | None = None) -> bool:
    return not bonuses.cannot_roll(game.rules, character, skill)


def _take_actions(
    game: Game, rollers: list[Character], times: int, passed: str | None = None
) -> list[str]:
    notes = []
    for before in rollers:
        after = before
        for _ in range(times):
            after = _acted(game, after, passed)
        notes += game.update_and_tell(before, after, f"After {count(times, 'action')}")
    fullness = listing(f"{c.name} {game.party[c.id].fullness}" for c in rollers)
    return [*notes, f"Fullness: {fullness}."] if rollers else notes


class Travel(Change[Game]):
    """Pass days on the road: the clock moves on, and each traveller takes so many actions a day.

    Nobody eats on the way. One who cannot roll is carried, and takes none.
    """

    path = "travel"
    audience = "table"
    example = {"days": 3, "actions": 2}

    days: Annotated[int, Field(ge=1, le=365), Ask("How many days.", positional=True)]
    who: WhoAll = []
    actions: Annotated[
        int, Field(ge=0, le=24), Ask("Actions that each takes in a day.", label="Actions a day")
    ] = 1

    def check(self, game: Game) -> list[Character]:
        if game.scene.round:
            raise Refusal("Nobody can travel during an encounter.", END_FIRST)
        return game.named_or_everyone(self.who)

    def run(self, game: Game) -> Outcome:
        travellers, times = self.check(game), self.days * self.actions
        notes = [
            f"{c.name} cannot roll, and is carried." for c in travellers if not _can_roll(game, c)
        ]
        notes += _take_actions(game, [c for c in travellers if _can_roll(game, c)], times)
        notes += clock.move(game, self.days * DAY)
        journey = f"{count(self.days, 'day')} and {count(times, 'action')} each"
        who, now = listing(c.name for c in travellers), words.clock(game.scene.clock)
        return Outcome(summary=f"{who} travelled for {journey}. It is {now}.", notes=notes)


class Foraged(Outcome):
    total: int
    roll: Roll
    finds: dict[str, int]

    def blocks(self) -> Blocks:
        yield Paragraph(self.summary, "good")
        yield Paragraph(f"Rolled {self.roll.working}, for {self.total}.", "quiet")
        yield from map(Paragraph, self.notes)


class Forage(CharacterChange[Game]):
    """Roll Perception to forage. Each die finds as many of one ingredient as it shows.

    For somewhere improvised, the game master names the finds and no place.
    """

    path = "forage"
    example = {"who": "Wren", "place": "forest"}

    place: Annotated[Name | None, Ask("Where.", "places", flag="in")] = None
    finds: Annotated[
        Many[Name],
        Ask(
            "What each die finds, in order. Default: at random.",
            "ingredients",
            flag="find",
            gm=True,
            free=True,
        ),
    ] = []
    dice: Faces = []

    def check(self, game: Game) -> tuple[Character, Place, list[str]]:
        rules = game.rules
        forager = metabolism.check_can_roll(rules, game.present(self.who), FORAGING)
        named = [pot.find(game, name, held=False).name for name in self.finds]
        if self.place:
            place = rules.places[pick(self.place, rules.places, "place")]
        elif named:
            place = Place(name="the wild", finds=dict.fromkeys(named, 1))
        else:
            raise Refusal(
                "Say where to forage.",
                Fix("Name a place with ", Opt("in"), "."),
                Fix("For somewhere improvised, say what is there with ", Opt("find"), "."),
            )
        forage.check_named(place, named, len(bonuses.roll_pool(rules, forager, FORAGING).sides))
        return forager, place, named

    def run(self, game: Game) -> Foraged:
        rules, (forager, place, named) = game.rules, self.check(game)
        after, roll = metabolism.roll(rules, forager, FORAGING, game.dice)
        finder = Finder(game)
        name_of = (lambda slug: finder.listed(slug).name) if self.place else str
        found, notes = forage.finds(name_of, place, named, roll, game.dice.random)
        for name, number in found.items():
            restock(game, pot.find(game, name, held=False), number)
        haul = listing(f"{number}x {name}" for name, number in found.items())
        return Foraged(
            summary=f"{forager.name} forages in {place.name} and finds {haul}.",
            notes=notes + game.update(forager, after),
            total=roll.total,
            roll=roll,
            finds=found,
        )
