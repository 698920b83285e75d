"""What a pot would give each eater, before anything is spent."""

from collections.abc import Sequence
from typing import Annotated, Any

from stockpot.core import clock, pot
from stockpot.core.breakdown import net
from stockpot.core.commands import preview as core
from stockpot.core.fields import Ask
from stockpot.core.pot import Portion
from stockpot.core.values import Name, Value
from stockpot.core.words import count, listing, run_on, sentence
from stockpot.present.blocks import Blocks, Heading, Paragraph, Table, glossary

from .. import wording
from ..meal_blocks import meal_blocks
from ..rules import check, cooking, eating, encounter, meal, recipe
from ..rules.figures import brief, figures
from ..rules.game import Game
from ..rules.lines import Line
from ..rules.pack import Pack
from ..rules.rows import Benefits, Character, Contents
from ..rules.totals import Standing
from .cooks import Chosen, cook_of


class Option(Value):
    """What one of a Meal's several qualities would do."""

    quality: str
    name: str
    says: list[str]
    changes: dict[str, dict[str, int]]
    """By eater, what it would add to `modifiers`."""


class Forecast(core.Forecast):
    difficulty: str | None
    contents: Contents
    characters: list[Standing]
    options: list[Option]
    meanings: dict[str, str]
    """What its Recipe Bonuses and qualities do, other than the `options`."""

    def blocks(self) -> Blocks:
        yield Heading(self.name)
        named = f" ({self.difficulty})" if self.difficulty else ""
        yield from self.odds_blocks(f"Target {self.target}{named}")
        yield from meal_blocks(self.contents)
        yield from glossary(self.meanings)
        yield from self.hint_blocks()
        for character in self.characters:
            if not character.away:
                yield from wording.character(character, counters=False)
        for option in self.options:
            yield from _option(option)


def after_eating(rules: Pack, character: Character, benefits: Benefits) -> Standing:
    """A character who has eaten, at the start of their next encounter."""
    fed = character if character.away else eating.eat(rules, character, benefits)[0]
    return encounter.upcoming(rules, fed)


def forecast_fields(
    game: Game, name: str, contents: Contents, quality: str | None
) -> dict[str, Any]:
    rules = game.rules
    benefits = Benefits(meal=name, contents=eating.pick_quality(rules, contents, quality))
    characters = [after_eating(rules, character, benefits) for character in game.party]
    options = []
    for boon in benefits.contents.qualities if benefits.undecided else ():
        picked = benefits.but(contents=contents.but(qualities=[boon]))
        changes = {
            plain.name: _gain(plain, after_eating(rules, game.party[plain.id], picked))
            for plain in characters
            if not plain.away
        }
        says = [effect.says(rules) for effect in boon.effects]
        options.append(Option(quality=boon.slug, name=boon.name, says=says, changes=changes))
    return {
        "name": name,
        "difficulty": check.difficulty(rules, len(contents.ingredients)),
        "contents": contents,
        "characters": characters,
        "options": options,
        "meanings": game.explain_meal(contents.but(qualities=[]) if options else contents),
    }


def _gain(before: Standing, after: Standing) -> dict[str, int]:
    return net([*after.modifiers.items(), *((stat, -n) for stat, n in before.modifiers.items())])


def chance_fields(game: Game, cook: Character, portions: int) -> dict[str, Any]:
    odds = core.chances(game.cooking_odds(cook), check.target(game.rules, portions))
    return odds | {"cook": cook.name, "roll": str(check.dice(game.rules, cook))}


def _freshness_notes(game: Game, portions: Sequence[Portion]) -> list[str]:
    notes = []
    for portion in portions:
        name = portion.ingredient.name
        if fresh := meal.freshness(game.rules, portion):
            left = count(fresh.minutes - (portion.age or 0), "more minute")
            notes.append(f"{name} is fresh for {left}.")
        elif stale := game.staleness(portion.ingredient, portion.age):
            notes.append(f"{name} is {stale}.")
    return list(dict.fromkeys(notes))


class Preview(core.Preview[Game]):
    """Show a pot's chance, and what each eater would have in their next encounter."""

    example = {"ingredients": ["Rice", "2x Eggs"]}

    quality: Annotated[Name | None, Ask("The quality that the eaters pick.")] = None
    simple: Chosen = None

    def run(self, game: Game) -> Forecast:
        rules, fighting = game.rules, encounter.look_past(game)
        with clock.as_cooking_starts(game, alongside=self.alongside):
            portions = cooking.chosen_first(pot.fill(game, self.ingredients), self.simple)
        cook = cook_of(game, self.cook, portions)
        known = game.recipes(cook)
        game.put(cooking.with_leftovers(rules, cook))
        notes = _freshness_notes(game, portions) + core.secrecy_notes(portions)
        if fighting:
            notes.append(encounter.LOOKS_AHEAD)
        if replaced := [c.name for c in game.everyone() if c.waiting]:
            notes.append(f"This replaces the benefits waiting for {listing(replaced)}.")
        return Forecast(
            **forecast_fields(game, *meal.resolve(rules, known, portions), self.quality),
            **chance_fields(game, cook, len(portions)),
            near_misses=recipe.near_misses(rules, known, [p.ingredient for p in portions]),
            notes=notes,
        )


def _by_roll(changes: dict[str, int]) -> str:
    lines = [Line(stat=stat, source="", amount=amount) for stat, amount in changes.items()]
    return brief(figures(lines))


def _option(option: Option) -> Blocks:
    yield Heading(f"If they pick {option.name}")
    yield Paragraph(sentence(run_on(option.says)))
    if rows := [(name, _by_roll(changes)) for name, changes in option.changes.items() if changes]:
        yield Table(rows)
