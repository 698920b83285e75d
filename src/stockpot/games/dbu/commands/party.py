"""Character sheets."""

from typing import Annotated, Any

from stockpot.core import topics
from stockpot.core.command import Change, Outcome, Result
from stockpot.core.commands import party as core
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, WhoAll
from stockpot.core.game import NO_PARTY
from stockpot.core.lists import split
from stockpot.core.lookup import match
from stockpot.core.pack import names_of_entries, pick
from stockpot.core.phrases import Cmd, Fix, Opt, Phrase
from stockpot.core.values import Bonus, Count, Many, Name, Positive, Score, Small, Text, Value
from stockpot.core.words import listing, run_on
from stockpot.present.blocks import Blocks, Paragraph, Table

from ..rules import check, pools
from ..rules.character import hunger_gain, sheet_totals, tiers, traits
from ..rules.game import Game
from ..rules.pack import Pack
from ..rules.rows import Character

_RACE = Ask("One of the game's races, or any other name for a custom one.", "races", free=True)
_LEVEL = Ask("Power Level.", label="Power Level")
_COPIED = {"max_life": "Max Life", "max_ki": "Max Ki", "cooking_bonus": "Cooking bonus"}


class Sheet(Value):
    """A character sheet, and what follows from it."""

    name: str
    race: str
    power_level: int
    base_tier: int
    max_life: int | None
    max_ki: int | None
    surgency: int
    cooking_ranks: int
    cooking_bonus: int
    cooking_parts: dict[str, int]
    traits: dict[str, list[str]]
    hunger_gain: int
    free_recipe_slots: int
    minion: bool
    unnatural: bool
    away: bool


def sheet(game: Game, character: Character) -> Sheet:
    rules = game.rules
    return Sheet(
        **character.model_dump(
            include={"name", "power_level", "max_life", "surgency", "cooking_ranks"}
            | {"minion", "unnatural", "away"}
        ),
        race=rules.race(character.race).name,
        base_tier=tiers(rules, character).bT,
        max_ki=sheet_totals(rules, character.but(form=None))["max_ki"],
        cooking_bonus=check.bonus(rules, character),
        cooking_parts=check.bonus_parts(rules, character),
        traits={trait.name: trait.says(rules) for _, trait in traits(rules, character)},
        hunger_gain=hunger_gain(rules, character),
        free_recipe_slots=character.cooking_ranks - len(game.recipes(character)),
    )


class ReadBack(Outcome):
    character: Sheet

    def blocks(self) -> Blocks:
        sheet = self.character
        parts = ", ".join(f"{source} {amount:+}" for source, amount in sheet.cooking_parts.items())
        traits = [(name, run_on(says)) for name, says in sheet.traits.items()]
        life = sheet.max_life or "not given, so its fractions are shown in words"
        yield Paragraph(self.summary, "good")
        yield Table(
            [
                ("Race", _kind(sheet)),
                ("Base Tier", f"{sheet.base_tier}, at Power Level {sheet.power_level}"),
                ("Max Life", str(life)),
                ("Max Ki", str(sheet.max_ki)),
                ("Cooking", f"{sheet.cooking_bonus:+}" + (f" ({parts})" if parts else "")),
                ("Recipe slots", f"{sheet.free_recipe_slots} free of {sheet.cooking_ranks}"),
                ("Hunger", f"{sheet.hunger_gain or 'none'} gained after each encounter"),
                *(traits or [("Food traits", "none")]),
            ]
        )
        yield from map(Paragraph, self.notes)


class _SheetFields(Change[Game]):
    race: Annotated[Name | None, _RACE] = None
    power_level: Annotated[Small | None, _LEVEL] = None
    max_life: Annotated[Positive | None, Ask("Max Life, before food.", label="Max Life")] = None
    max_ki: Annotated[
        Positive | None, Ask("Max Ki, if not the usual for the Power Level.", label="Max Ki")
    ] = None
    surgency: Annotated[Score | None, Ask("Surgency.")] = None
    surges: Annotated[Score | None, Ask("Surges in an encounter, if not the usual.")] = None
    cooking_ranks: Annotated[Score | None, Ask("Ranks in Cooking.")] = None
    personality: Annotated[Score | None, Ask("Personality score.")] = None
    scholarship: Annotated[Score | None, Ask("Scholarship score.")] = None
    cooking_bonus: Annotated[
        Bonus | None, Ask("The whole Cooking bonus from the sheet, in place of working it out.")
    ] = None
    talents: Annotated[
        Many[Text] | None, Ask("A cooking talent that they have.", "talents", flag="talent")
    ] = None
    unnatural: Annotated[bool | None, Ask("Unnatural: never gains Hunger.")] = None
    minion: Annotated[bool | None, Ask("A Minion: one Base Tier lower.")] = None

    def sheet_fields(self, rules: Pack) -> dict[str, Any]:
        fields = self.given(*_SheetFields.model_fields)
        if self.race:
            fields["race"] = rules.race_named(self.race)
        if self.talents:
            fields["talents"] = _talents(rules, self.talents)
        return fields


def _talents(rules: Pack, typed: list[str]) -> list[str]:
    names = names_of_entries(typed, rules.talents)
    return list(dict.fromkeys(pick(name, rules.talents, "talent") for name in names))


class AddCharacter(core.AddCharacter[Game], _SheetFields):
    """Add a character, and read back what follows from their sheet."""

    example = {"name": "Mina", "race": "earthling", "power_level": 10, "cooking_ranks": 2}

    race: Annotated[Name, _RACE]
    power_level: Annotated[Small, _LEVEL]

    def check(self, game: Game) -> Character:
        core.check_name_is_free(game, self.name)
        character = Character(name=self.name, **self.sheet_fields(game.rules))
        game.check_character(character)
        return character

    def run(self, game: Game) -> ReadBack:
        character = game.add(self.check(game))
        return ReadBack(
            summary=f"{character.name} joins the party.", character=sheet(game, character)
        )


def _copied(character: Character) -> dict[str, int]:
    """The numbers that were copied from a sheet, and so do not follow Power Level."""
    return {field: n for field in _COPIED if (n := getattr(character, field)) is not None}


class SetCharacter(core.SetCharacter[Game], _SheetFields):
    example = {"name": "Mina", "power_level": 11, "hunger": 0}

    hunger: Annotated[Score | None, Ask("Stacks of Hunger.")] = None
    life: Annotated[Count | None, Ask("Current Life, where the campaign tracks it.")] = None
    ki: Annotated[Count | None, Ask("Current Ki, where the campaign tracks it.")] = None
    snacks: Annotated[Score | None, Ask("Snack items held.")] = None
    unlocked_potential: Annotated[Score | None, Ask("Stacks gained from food.")] = None
    remove_talents: Annotated[
        Many[Text], Ask("A talent to take away.", "talents", flag="remove-talent", undoes="talents")
    ] = []
    clear: Annotated[
        Many[Text],
        Ask(
            "Forget max-life, max-ki, surges, cooking-bonus, talents or meal.",
            role="clear",
            label="Forget",
            hint="To forget a number instead, leave its box blank.",
            advanced=True,
            picker=lambda _: [("meal", "Their Meal's benefits")],
        ),
    ] = []

    @classmethod
    def current(cls, game: Game, subject: str) -> dict[str, Any]:
        character = game.character(subject)
        return dict(character) | {"race": game.rules.race(character.race).name}

    def _cleared(self, character: Character) -> dict[str, Any]:
        fight = character.fight and character.fight.but(benefits=None)
        blanks: dict[str, dict[str, Any]] = {
            "max-life": {"max_life": None},
            "max-ki": {"max_ki": None},
            "surges": {"surges": None},
            "cooking-bonus": {"cooking_bonus": None},
            "talents": {"talents": []},
            "meal": {"waiting": None, "fight": fight},
        }
        options = {name: [name] for name in blanks}
        chosen = (blanks[match(typed, options, "field to clear")] for typed in split(self.clear))
        return {field: value for blank in chosen for field, value in blank.items()}

    def check(self, game: Game) -> tuple[Character, Character]:
        rules, before = game.rules, game.character(self.name)
        changes, fields = self._cleared(before), self.sheet_fields(rules)
        if "talents" in fields or self.remove_talents:
            held = [*changes.get("talents", before.talents), *fields.get("talents", ())]
            gone = _talents(rules, self.remove_talents)
            if lacking := [rules.talents[slug].name for slug in gone if slug not in held]:
                raise Refusal(f"{before.name} does not have {listing(lacking, 'or')}.")
            fields["talents"] = [slug for slug in dict.fromkeys(held) if slug not in gone]
        changes |= fields
        changes |= self.given("hunger", "snacks", "unlocked_potential")
        changes |= self.renamed(game, before)
        if not changes and not self.given(*pools.POOLS):
            fix = Fix("Give a change, such as ", Opt("power-level"), " or ", Opt("hunger"), ".")
            raise Refusal("Nothing to change.", fix)
        after = before.but(**changes)
        game.check_character(after)
        after = pools.carry(rules, before, after)
        for pool, value in self.given(*pools.POOLS).items():
            pools.check_tracked(rules)
            if (most := pools.maxima(rules, after)[pool]) is not None and value > most:
                raise Refusal(
                    f"{after.name}'s Max {pool.title()} is {most}, so {value} is too much.",
                    Fix("Give less, or raise it with ", Opt(f"max-{pool}"), "."),
                )
        return before, after.but(**self.given(*pools.POOLS))

    def run(self, game: Game) -> ReadBack:
        before, after = self.check(game)
        game.put(after)
        notes: list[str] = []
        if after.power_level != before.power_level:
            notes = [
                Phrase(
                    f"{_COPIED[field]} is still {value}: update it with ",
                    Opt(field.replace("_", "-")),
                    ".",
                )
                for field, value in _copied(after).items()
                if getattr(self, field) is None
            ]
        named = {slug: talent.name for slug, talent in game.rules.talents.items()}
        summary = self.summary(
            before,
            talents=[],
            remove_talents=[],
            gains=[named[slug] for slug in after.talents if slug not in before.talents],
            loses=[named[slug] for slug in before.talents if slug not in after.talents],
        )
        return ReadBack(summary=summary, notes=notes, character=sheet(game, after))


class Level(Change[Game]):
    """Raise Power Levels. Base Tier and the usual Max Ki follow."""

    path = "party level"
    title = "Level up"
    about = topics.PARTY
    audience = "table"
    example = {"by": 2}

    who: WhoAll = []
    by: Annotated[Small, Ask("How many Power Levels each gains.", label="Levels gained")] = 1

    def check(self, game: Game) -> list[tuple[Character, Character]]:
        chosen = game.named_or_everyone(self.who)
        pairs = [(c, c.but(power_level=c.power_level + self.by)) for c in chosen]
        most = game.rules.numbers.max_power_level
        if over := [after.name for _, after in pairs if after.power_level > most]:
            raise Refusal(f"{listing(over)} would pass Power Level {most}, which is the highest.")
        return pairs

    def run(self, game: Game) -> Outcome:
        rules, reached, notes, stale = game.rules, [], list[str](), []
        for before, after in self.check(game):
            game.put(pools.carry(rules, before, after))
            reached.append(f"{after.name} {after.power_level}")
            if (tier := tiers(rules, after).bT) != tiers(rules, before).bT:
                notes.append(f"{after.name} reaches Base Tier {tier}.")
            if numbers := [f"{_COPIED[field]} {n}" for field, n in _copied(after).items()]:
                stale.append(f"{after.name} ({', '.join(numbers)})")
        if stale:
            fix = Fix("Update them from the sheets with ", Cmd("party set"), ".")
            notes.append(Phrase(f"These numbers stay as they were: {listing(stale)}.", fix))
        return Outcome(summary=f"New Power Levels: {listing(reached)}.", notes=notes)


class Party(Result):
    party: list[Sheet]

    def blocks(self) -> Blocks:
        rows = [
            (
                s.name,
                _kind(s),
                str(s.power_level),
                str(s.base_tier),
                f"{s.cooking_bonus:+}",
                ", ".join(s.traits),
            )
            for s in self.party
        ]
        yield (
            Table(rows, ("Name", "Race", "PL", "bT", "Cook", "Food traits"))
            if rows
            else Paragraph(NO_PARTY)
        )


class ListParty(core.ListParty[Game]):
    def run(self, game: Game) -> Party:
        return Party(party=[sheet(game, character) for character in game.party])


def _kind(sheet: Sheet) -> str:
    flags = {"Minion": sheet.minion, "Unnatural": sheet.unnatural, "away": sheet.away}
    return ", ".join([sheet.race, *(flag for flag, is_set in flags.items() if is_set)])
