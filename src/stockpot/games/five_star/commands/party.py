"""Character sheets."""

from typing import Annotated, Any

from pydantic import TypeAdapter, ValidationError

from stockpot.core.command import Change, Outcome, Result
from stockpot.core.commands import party as core
from stockpot.core.errors import Refusal, explain
from stockpot.core.fields import Ask, Choice
from stockpot.core.game import NO_PARTY
from stockpot.core.pack import pick
from stockpot.core.phrases import Fix, Opt
from stockpot.core.values import Bonus, Count, Many, Positive, Small, Text
from stockpot.core.words import grouped, listing
from stockpot.present.blocks import Blocks, Heading, Paragraph

from .. import wording
from ..rules.game import Game
from ..rules.pack import Pack
from ..rules.rows import Character
from ..rules.settings import SkillPool
from ..rules.totals import Standing, standing

_SKILL = (
    r"(?P<skill>.+?) ?[=:] ?(?P<dice>\d[^=:]*)",
    r"(?P<skill>.+?) ?(?P<dice>\d+ ?[dD] ?\d.*)",
    r"(?P<skill>\D+)(?P<dice>\d.*)",
)
_POOL: TypeAdapter[str] = TypeAdapter(SkillPool)
_NUMBERS = ("wellness", "fullness", "max_fullness", "size")


class ReadBack(Outcome):
    character: Standing

    def blocks(self) -> Blocks:
        yield from super().blocks()
        yield from wording.characters([self.character])
        yield _sheet_skills(self.character)


def _skills(rules: Pack, typed: list[str]) -> dict[str, str]:
    pools: dict[str, str] = {}
    for text in rules.split_skills(typed, _SKILL):
        if not (found := rules.match_skill(text, _SKILL)):
            raise Refusal(f"'{text}' is not a skill and its dice. Write it like cooking=4d6+1.")
        slug = pick(found["skill"].strip(), rules.rollable, "skill")
        try:
            pools |= dict.fromkeys(rules.expand([slug]), _POOL.validate_python(found["dice"]))
        except ValidationError as invalid:
            raise Refusal(explain(invalid)) from None
    return pools


def _skill_choices(game: Game) -> list[Choice]:
    return [(slug, skill.name) for slug, skill in game.rules.skills.items()]


def _settled(before: Character | None, after: Character) -> Character:
    """Keep Stuffed and Hungry in step with a Fullness that was set by hand."""
    if before is None or after.excess != before.excess:
        after = after.but(stuffed_for=after.excess)
    return after.but(empty_actions=0) if after.fullness else after


class _SheetFields(Change[Game]):
    skills: Annotated[
        Many[Text],
        Ask(
            "A skill and its dice, such as cooking=4d6+1.",
            flag="skill",
            hint="Dice, such as 4d6+1.",
            keys=_skill_choices,
        ),
    ] = []
    wellness: Annotated[Count | None, Ask("Wellness.")] = None
    fullness: Annotated[Count | None, Ask("Fullness. Above the maximum, they are Stuffed.")] = None
    max_fullness: Annotated[Positive | None, Ask("Max Fullness.", label="Max Fullness")] = None
    size: Annotated[Small | None, Ask("Size.")] = None


class AddCharacter(core.AddCharacter[Game], _SheetFields):
    """Add a character. What is left out takes Stockpot's starter values."""

    example = {"name": "Wren", "skills": ["cooking=4d6+1"], "max_fullness": 12}

    def check(self, game: Game) -> Character:
        core.check_name_is_free(game, self.name)
        numbers = {field: getattr(game.rules.numbers, f"starter_{field}") for field in _NUMBERS}
        numbers["fullness"] = min(numbers["fullness"], self.max_fullness or numbers["max_fullness"])
        skills = _skills(game.rules, self.skills)
        character = Character(name=self.name, skills=skills, **numbers | self.given(*_NUMBERS))
        game.check_character(character)
        return _settled(None, character)

    def starter_notes(self, game: Game, character: Character) -> list[str]:
        """A note of what was left out, until the group has confirmed the starter values."""
        guessed = [f.replace("_", " ").title() for f in _NUMBERS if getattr(self, f) is None]
        if len(character.skills) < len(game.rules.skills):
            guessed.append("other skills")
        marked = guessed and not game.rules.house_rules.starter_values_confirmed
        return [f"Stockpot's starter values: {listing(guessed)}."] if marked else []

    def run(self, game: Game) -> ReadBack:
        character = game.add(self.check(game))
        return ReadBack(
            summary=f"{character.name} joins the party.",
            notes=self.starter_notes(game, character),
            character=standing(game.rules, character),
        )


class SetCharacter(core.SetCharacter[Game], _SheetFields):
    example = {"name": "Wren", "fullness": 4}

    @classmethod
    def current(cls, game: Game, subject: str) -> dict[str, Any]:
        character = game.character(subject)
        skills = standing(game.rules, character).skills
        return dict(character) | {"skills": [f"{each.skill}={each.sheet}" for each in skills]}

    def check(self, game: Game) -> Character:
        before, changes = game.character(self.name), self.given(*_NUMBERS)
        if self.skills:
            changes["skills"] = before.skills | _skills(game.rules, self.skills)
        changes |= self.renamed(game, before)
        if not changes:
            fix = Fix("Give a change, such as ", Opt("skill"), " or ", Opt("fullness"), ".")
            raise Refusal("Nothing to change.", fix)
        after = _settled(before, before.but(**changes))
        game.check_character(after)
        return after

    def run(self, game: Game) -> ReadBack:
        before, after = game.character(self.name), game.put(self.check(game))
        return ReadBack(summary=self.summary(before), character=standing(game.rules, after))


class Adjust(core.Adjust[Game]):
    """Lose or regain Wellness."""

    example = {"who": "Wren", "wellness": -1}

    wellness: Annotated[Bonus, Ask("Wellness to add, or to take if negative.")]

    def check(self, game: Game) -> Character:
        return game.character(self.who)

    def run(self, game: Game) -> Outcome:
        before = self.check(game)
        after = before.but(wellness=max(0, before.wellness + self.wellness))
        summary = f"{after.name}'s Wellness goes from {before.wellness} to {after.wellness}."
        return Outcome(summary=summary, notes=game.update(before, after))


class Party(Result):
    party: list[Standing]

    def blocks(self) -> Blocks:
        if not self.party:
            yield Paragraph(NO_PARTY)
        for who in self.party:
            yield Heading(who.name, wording.vitals(who))
            yield _sheet_skills(who)


class ListParty(core.ListParty[Game]):
    def run(self, game: Game) -> Party:
        return Party(party=[standing(game.rules, character) for character in game.party])


def _sheet_skills(who: Standing) -> Paragraph:
    by_pool = grouped((skill.sheet, skill.name) for skill in who.skills)
    *rare, usual = sorted(by_pool, key=lambda dice: len(by_pool[dice]))
    said = [f"{listing(by_pool[dice])} {dice}" for dice in rare]
    said.append(f"every {'other ' if rare else ''}skill {usual}")
    return Paragraph(f"On the sheet: {'; '.join(said)}.")
