"""Character sheets."""

from typing import Annotated, Any, Self

from stockpot.core.command import Change, Outcome, Result
from stockpot.core.commands import party as core
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Choice
from stockpot.core.game import NO_PARTY
from stockpot.core.lookup import match
from stockpot.core.pack import pick
from stockpot.core.phrases import Fix, Opt
from stockpot.core.values import Many, Name, Text
from stockpot.present.blocks import Blocks, Heading, Paragraph

from .. import wording
from ..rules.character import bare_sheet, meter_bounds
from ..rules.context import Context
from ..rules.dice_policy import LIKELIEST
from ..rules.format.attributes import Attribute, read_all
from ..rules.format.effects import Timing
from ..rules.format.entries import EntryWithEffects
from ..rules.format.fields import typed
from ..rules.game import Game
from ..rules.inputs import read_by_key
from ..rules.rows import Character, sourced
from ..rules.runner import EffectRunner
from ..rules.views import CharacterView, character_view


class ReadBack(Outcome):
    character: CharacterView

    @classmethod
    def of(cls, game: Game, summary: str, character: Character) -> Self:
        return cls(summary=summary, character=character_view(game, character))

    def blocks(self) -> Blocks:
        yield from super().blocks()
        yield from wording.characters([self.character])
        yield from wording.sheet(self.character)


def _keys(game: Game) -> list[Choice]:
    rules = game.rules
    counted = [(key, entry.name) for key, entry in (*rules.meters.items(), *rules.items.items())]
    return [(key, rules.label("character", key)) for key in rules.attributes.character] + counted


def _whole(key: str, text: str, least: int, most: int) -> int:
    if not isinstance(number := Attribute(least=least, most=most).read(key, text), int):
        raise Refusal(f"{key} should be a whole number.")
    return number


class _SheetFields(Change[Game]):
    values: Annotated[
        Many[Text],
        Ask(
            "An attribute, meter or item, as KEY=VALUE.",
            flag="set",
            label="Sheet",
            hint="Blank keeps the usual value.",
            keys=_keys,
        ),
    ] = []
    learn: Annotated[
        Many[Name], Ask("A recipe that they know.", "recipes", advanced=True, repeats=True)
    ] = []

    def applied(self, game: Game, character: Character) -> Character:
        """Attributes come first, since a meter's bounds may rest on them."""
        rules, attributes = game.rules, game.rules.attributes.character
        given = read_by_key(self.values, dict(_keys(game)), "attribute or meter")
        character = character.but(values=character.values | read_all(attributes, given))
        context = Context(game, sheet=bare_sheet(game, character))
        meters, items = {}, dict(character.items)
        for key in rules.meters:
            least, most = meter_bounds(context, key)
            held = max(least, min(most, context.sheet.values[key]))
            meters[key] = _whole(key, given[key], least, most) if key in given else held
        items |= {key: _whole(key, given[key], 0, 1000) for key in rules.items if key in given}
        learnt = (pick(name, rules.recipes, "recipe") for name in self.learn)
        character = character.but(
            meters=meters,
            items={key: number for key, number in items.items() if number},
            recipes=list(dict.fromkeys([*character.recipes, *learnt])),
        )
        game.check_character(character)
        return character


class AddCharacter(core.AddCharacter[Game], _SheetFields):
    """Add a character. What is left out takes the system's default."""

    example = {"name": "Ash", "values": ["hunger=1"]}

    def check(self, game: Game) -> Character:
        core.check_name_is_free(game, self.name)
        return self.applied(game, Character(name=self.name))

    def run(self, game: Game) -> ReadBack:
        character = game.add(self.check(game))
        return ReadBack.of(game, f"{character.name} joins the party.", character)


class SetCharacter(core.SetCharacter[Game], _SheetFields):
    example = {"name": "Ash", "values": ["hunger=0"]}

    forget: Annotated[
        Many[Name], Ask("A recipe that they had learnt.", "recipes", advanced=True, repeats=True)
    ] = []

    @classmethod
    def current(cls, game: Game, subject: str) -> dict[str, Any]:
        values = bare_sheet(game, game.character(subject)).values
        return {"values": typed({key: values.get(key, 0) for key, _ in _keys(game)})}

    def check(self, game: Game) -> Character:
        before = game.character(self.name)
        if not (self.values or self.learn or self.forget or self.rename):
            raise Refusal("Nothing to change.", Fix("Give a change with ", Opt("set"), "."))
        forgotten = {pick(name, game.rules.recipes, "recipe") for name in self.forget}
        recipes = [key for key in before.recipes if key not in forgotten]
        return self.applied(game, before.but(recipes=recipes, **self.renamed(game, before)))

    def run(self, game: Game) -> ReadBack:
        before, after = game.character(self.name), game.put(self.check(game))
        return ReadBack.of(game, self.summary(before), after)


class Correct(core.Correct[Game]):
    """Give a character an effect, end one, or let them do again what is limited."""

    title = "Correct effects"
    correction = False
    example = {"who": "Ash", "renew": True}

    give: Annotated[Many[Text], Ask("A modifier as STAT=AMOUNT, or a reminder's words.")] = []
    until: Annotated[Name | None, Ask("The event that ends what is given.", "events")] = None
    end: Annotated[Many[Text], Ask("A stat, status or source whose effects end.")] = []
    renew: Annotated[bool, Ask("Forget what they did since the last rest or session.")] = False

    def check(self, game: Game) -> Character:
        character = game.character(self.who)
        if not (self.give or self.end or self.renew):
            raise Refusal("Nothing to change.", Fix("Use ", Opt("give"), " or ", Opt("end"), "."))
        for ended in self.end:
            names = {n: [n] for held in character.effects for n in (held.key, held.source)}
            name = match(ended, names, f"effect on {character.name}")
            kept = [held for held in character.effects if name not in (held.key, held.source)]
            character = character.but(effects=kept)
        if self.renew:
            character = character.but(done={})
        runner = EffectRunner(Context(game), character, LIKELIEST)
        until = [pick(self.until, game.rules.events, "event")] if self.until else []
        given = EntryWithEffects(name="Game master", effects=game.effects_named(self.give))
        runner.run(sourced(given), Timing(until=until))
        return runner.character

    def run(self, game: Game) -> ReadBack:
        character = game.put(self.check(game))
        return ReadBack.of(game, f"Corrected {character.name}'s effects.", character)


class Party(Result):
    party: list[CharacterView]

    def blocks(self) -> Blocks:
        if not self.party:
            yield Paragraph(NO_PARTY)
        for who in self.party:
            yield Heading(who.name, ", ".join(map(str, who.gauges)))
            yield from wording.sheet(who)


class ListParty(core.ListParty[Game]):
    def run(self, game: Game) -> Party:
        return Party(party=[character_view(game, character) for character in game.party])
