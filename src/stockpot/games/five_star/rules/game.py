"""A 5 Star Adventure game, and its answers to what shared code asks."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from stockpot.core import game as core
from stockpot.core.dice import Roll
from stockpot.core.errors import Refusal
from stockpot.core.game import END_FIRST, Fact
from stockpot.core.lookup import Index, known_or_new
from stockpot.core.odds import Odds, odds_of
from stockpot.core.pack import names_in, names_of_entries, pick, require
from stockpot.core.phrases import Cmd, Fix, Phrase
from stockpot.core.refs import Finder
from stockpot.core.words import count, plain_minus, signed

from . import bonuses, metabolism
from .pack import COOKING, Ingredient, Pack, dangers
from .rows import Camp, Character, Meal, NamedDish, Stock

_BONUS = (
    r"(?P<skill>.+?)(?: ?[=:] ?| |(?=[+-]))(?P<amount>[+-]? ?[0-9]{1,9})",
    r"(?P<amount>[+-]?[0-9]{1,9}) (?:to )?(?P<skill>.+)",
    r"(?P<skill>\D+)(?P<amount>[0-9]{1,9})",
)


class Game(core.Game[Pack, Character, Stock, Meal]):
    pack_type = Pack
    character_type = Character
    stock_type = Stock
    meal_type = Meal
    has_precious = True
    other_rows = (Camp, NamedDish)
    explained = ("statuses",)

    @property
    def camp(self) -> Camp:
        return self.table(Camp).get(0) or Camp()

    def dishes(self) -> dict[str, list[str]]:
        """Each dish's ingredients. The table's own dishes come first, newest first, so they win."""
        finder, own = Finder(self), self.table(NamedDish)
        dishes = {dish.name: list(map(finder.name, dish.ingredients)) for dish in list(own)[::-1]}

        stocked = cache(
            lambda: Index({s.name: [s.name, *s.public_former_names] for s in self.pantry})
        )

        @cache
        def present_name(written: str) -> str:
            if held := self.pantry.named(written):
                return held.name
            if slug := self.slug_named(written):
                if stock := finder.stocked(slug):
                    return stock.name if stock.secret is None else written
                entry = self.rules.ingredients[slug]
                return entry.name if entry.hidden is None else written
            listed = self.listed(written)
            return stocked().exact(written) or (present_name(listed.name) if listed else written)

        return dishes | {
            dish.name: list(map(present_name, dish.ingredients))
            for dish in self.rules.dishes.values()
            if not own.named(dish.name)
        }

    def cannot_use_kit(self) -> str | None:
        if not self.camp.kit:
            fix = Fix("When it finds one, use ", Cmd("kit gain"), ".")
            return Phrase("The party has no Cooking Kit.", fix)
        if self.scene.round:
            return Phrase("Nobody can cook while there is a threat.", END_FIRST)
        return None

    def update(self, before: Character, after: Character) -> list[str]:
        """Store a character, and say what a player should notice."""
        self.put(after)
        return self.changes(before)

    def update_and_tell(self, before: Character, after: Character, occasion: str) -> list[str]:
        """The same, with a slip for a player whose character the game master moved on."""
        notes = self.update(before, after)
        if self.actor.is_gm:
            self.hand_slip(after, occasion, notes)
        return notes

    def changes(self, before: Character) -> list[str]:
        return metabolism.changes(self.rules, before, self.party[before.id])

    def bonuses_named(self, typed: Sequence[str]) -> dict[str, int]:
        """Read `force=2`, `Force +2` or `+2 Force`."""
        amounts: dict[str, int] = {}
        for text in self.rules.split_skills(typed, _BONUS):
            if not (found := self.rules.match_skill(plain_minus(text), _BONUS)):
                raise Refusal(f"'{text}' is not a bonus. Write it like force=2 or 'Force +2'.")
            skill = pick(found["skill"].strip(), self.rules.rollable, "skill")
            amount = int(found["amount"].replace(" ", ""))
            amounts[skill] = amounts.get(skill, 0) + amount
        return amounts

    def statuses_named(self, typed: Sequence[str]) -> list[str]:
        options, names = names_in(self.rules.statuses), names_of_entries(typed, self.rules.statuses)
        return list(dict.fromkeys(known_or_new(n, options, "status") or n for n in names))

    def ingredient(self, name: str, fields: Mapping[str, object]) -> Ingredient:
        ingredient = Ingredient.parse({**fields, "name": name}, name)
        self.rules.check_ingredient(name, ingredient)
        return ingredient

    def improvise(self, group: str, numbers: str) -> Ingredient:
        parts = [part.strip() for part in names_of_entries(numbers.split(":"), self.rules.statuses)]
        if len(parts) < 2:
            raise Refusal(f"Write GROUP:HEALTHINESS:HEARTINESS, such as {group}:-1:2.")
        healthiness, heartiness, *extras = parts
        fields = {
            "group": group,
            "healthiness": healthiness,
            "heartiness": heartiness,
            "bonuses": self.bonuses_named([extra for extra in extras if "=" in extra]),
            "statuses": self.statuses_named([extra for extra in extras if "=" not in extra]),
        }
        return self.ingredient(f"{self.rules.groups[group].name} ({', '.join(parts)})", fields)

    def facts(self, ingredient: Ingredient) -> list[Fact]:
        rules = self.rules
        return [
            Fact("Healthiness", signed(ingredient.healthiness), "Health"),
            Fact("Heartiness", str(ingredient.heartiness), "Hearty"),
            *(Fact(rules.skill_name(s), f"{n:+}") for s, n in rules.bonuses_of(ingredient).items()),
            *(Fact(status.name) for status in rules.statuses_of(ingredient).values()),
            *map(Fact, dangers(ingredient.wellness_cost, ingredient.save_dc)),
        ]

    def is_precious(self, ingredient: Ingredient) -> bool:
        """No goal weighs Wellness, so a plan takes what costs it only when asked to."""
        return bool(ingredient.wellness_cost or ingredient.save_dc)

    def glossary(self, ingredients: Iterable[Ingredient]) -> dict[str, str]:
        given = {k: s for each in ingredients for k, s in self.rules.statuses_of(each).items()}
        return {status.name: self.rules.meaning(slug, status) for slug, status in given.items()}

    def cannot_cook(self, character: Character) -> str | None:
        return bonuses.cannot_roll(self.rules, character, COOKING)

    def cooking_odds(self, character: Character) -> Odds:
        return odds_of(bonuses.roll_pool(self.rules, character, COOKING))

    def roll_cooking(self, character: Character, total: int | None) -> Roll:
        after, roll = metabolism.roll(self.rules, character, COOKING, self.dice, total)
        self.put(after)
        return roll

    def lasting(self, character: Character) -> dict[str, str]:
        meals = ((course.meal, course.left) for course in character.courses)
        statuses = bonuses.statuses(self.rules, character).values()
        held = (*meals, *((status.name, left) for status, left in statuses))
        return {name: f"{count(left, 'action')} left" if left else "" for name, left in held}

    def check_character(self, character: Character) -> None:
        require(f"{character.name}'s skills", character.skills, self.rules.skills)
        if character.size > (most := self.rules.numbers.max_size):
            raise Refusal(
                f"{character.name} cannot have Size {character.size}: the most is {most}."
            )
