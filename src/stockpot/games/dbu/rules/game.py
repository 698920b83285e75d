"""A Dragon Ball Universe game, and its answers to what shared code asks."""

from collections.abc import Callable, Iterable, Sequence

from stockpot.core import game as core
from stockpot.core.dice import Roll
from stockpot.core.errors import Refusal
from stockpot.core.game import END_FIRST, Fact
from stockpot.core.odds import Odds
from stockpot.core.pack import pick, require
from stockpot.core.phrases import Cmd, Fix, Phrase
from stockpot.core.words import count, listing, run_on

from . import check
from . import effects as fx
from .pack import Ingredient, Pack
from .recipe import check_book, check_recipe
from .rows import Boon, Character, Contents, Fight, Meal, Recipe, Stock


class Game(core.Game[Pack, Character, Stock, Meal]):
    pack_type = Pack
    character_type = Character
    stock_type = Stock
    meal_type = Meal
    has_precious = True
    other_rows = (Recipe,)
    explained = ("qualities", "bonuses", "talents")

    def recipes(self, cook: Character) -> list[Recipe]:
        return self.table(Recipe).owned_by(cook.id)

    def fighter(self, name: str, action: str) -> tuple[Character, Fight]:
        character = self.present(name)
        if character.fight is None:
            fix = "encounter join" if self.scene.round else "encounter start"
            raise Refusal(
                f"{character.name} can {action} only in an encounter.",
                Fix("Use ", Cmd(fix), " first."),
            )
        return character, character.fight

    def _offered(self) -> list[Boon]:
        held = [c.waiting.choices for c in self.party if c.waiting]
        meals = [meal.contents.qualities for meal in self.meals]
        return [quality for qualities in meals + held for quality in qualities]

    def meanings(self, source: str) -> dict[str, str]:
        return self.explain(self._offered()) if source == "offered" else super().meanings(source)

    def explain(self, boons: Iterable[Boon]) -> dict[str, str]:
        """What each does for an eater, as it was cooked."""
        return {b.name: run_on(e.says(self.rules) for e in b.effects) for b in boons if b.effects}

    def explain_meal(self, contents: Contents) -> dict[str, str]:
        return self.explain([*contents.bonuses, *contents.qualities, *contents.harmful])

    def glossary(self, ingredients: Iterable[Ingredient]) -> dict[str, str]:
        slugs = dict.fromkeys(slug for each in ingredients for slug in each.qualities)
        qualities = (self.rules.qualities[slug] for slug in slugs)
        return {
            quality.name: run_on(quality.says(self.rules))
            for quality in qualities
            if quality.effects
        }

    def choices(self, source: str) -> list[str]:
        if source == "offered":
            return list(dict.fromkeys(quality.name for quality in self._offered()))
        if source == "counters":
            from .totals import counters

            found = (counters(self.rules, c, c.in_force) for c in self.party)
            return list(dict.fromkeys(counter.name for each in found for counter in each))
        return super().choices(source)

    def ingredient(
        self, name: str, group: str, grade: object, qualities: Sequence[str], other: str | None
    ) -> Ingredient:
        """An ingredient from typed names. A second group implies a Versatile quality."""
        rules = self.rules
        slugs = {pick(typed, rules.qualities, "quality") for typed in qualities}
        versatile = [k for k, q in rules.qualities.items() if fx.of_kind(fx.Versatile, q.effects)]
        if other and not slugs.intersection(versatile):
            slugs.update(versatile[:1])
        fields = {
            "name": name,
            "group": group,
            "grade": grade,
            "qualities": [slug for slug in rules.qualities if slug in slugs],
            "versatile_as": pick(other, rules.groups, "group") if other else None,
        }
        ingredient = Ingredient.parse(fields, name)
        rules.check_ingredient(name, ingredient)
        return ingredient

    def improvise(self, group: str, numbers: str) -> Ingredient:
        grade, *extras = (part.strip() for part in numbers.split(":"))
        qualities = [extra for extra in extras if not extra.startswith("as=")]
        other = next((extra[3:] for extra in extras if extra.startswith("as=")), None)
        name = f"{self.rules.groups[group].name} {grade}"
        plain = self.ingredient(name, group, grade, qualities, other)
        # A pot tells its ingredients apart by name.
        return plain.but(name=f"{name} ({', '.join(self._extras(plain))})") if extras else plain

    def servings(self, ingredient: Ingredient) -> int:
        return max((e.uses for e in self.rules.effects_of(ingredient, fx.Portions)), default=1)

    def is_precious(self, ingredient: Ingredient) -> bool:
        return any(self.rules.qualities[slug].reserved for slug in ingredient.qualities)

    def fresh_minutes(self, ingredient: Ingredient) -> int:
        return max((e.minutes for e in self.rules.effects_of(ingredient, fx.Fresh)), default=0)

    def meal_minutes(self) -> int:
        return self.rules.numbers.meal_minutes

    def facts(self, ingredient: Ingredient) -> list[Fact]:
        return [Fact("grade", str(ingredient.grade)), *map(Fact, self._extras(ingredient))]

    def _extras(self, ingredient: Ingredient) -> list[str]:
        parts = [self.rules.qualities[slug].name for slug in ingredient.qualities]
        if ingredient.versatile_as:
            parts.append(f"stands in for {self.rules.groups[ingredient.versatile_as].name}")
        return parts

    def cannot_cook(self, character: Character) -> str | None:
        if character.fighting:
            return Phrase(f"{character.name} is in the encounter.", END_FIRST)
        return None

    def cooking_odds(self, character: Character) -> Odds:
        return check.odds(self.rules, character)

    def roll_cooking(self, character: Character, total: int | None) -> Roll:
        return check.roll(self.rules, character, self.dice, total)

    def lasting(self, character: Character) -> dict[str, str]:
        found = {"a transformation": ""} if character.form else {}
        held = ((character.in_force, "in force"), (character.waiting, "for the next encounter"))
        for benefits, when in held:
            if benefits:
                boons = listing(boon.name for boon in benefits.boons)
                found[f"{benefits.meal}{boons and f' ({boons})'} {when}"] = ""
        return found

    def check_character(self, character: Character) -> None:
        rules, name = self.rules, character.name
        require(f"{name}'s talents", character.talents, rules.talents)
        for label, value, most in (
            ("Power Level", character.power_level, rules.numbers.max_power_level),
            ("Cooking ranks", character.cooking_ranks, rules.numbers.max_ranks),
        ):
            if value > most:
                raise Refusal(f"{name} cannot have {label} {value}: the most is {most}.")
        for talent in map(rules.talents.__getitem__, character.talents):
            if character.cooking_ranks < talent.ranks:
                raise Refusal(
                    f"{talent.name} needs {count(talent.ranks, 'Cooking rank')}, and {name} has "
                    f"{character.cooking_ranks}. Give the ranks too, or leave the talent out."
                )
        check_book(rules, character, self.recipes(character))

    def check_state(self) -> None:
        rules = self.rules
        for recipe in self.table(Recipe):
            require(f"{recipe.name}'s bonus", [recipe.bonus], rules.bonuses)
            require(f"{recipe.name}'s groups", recipe.groups, rules.groups)
            check_recipe(rules, recipe)
        super().check_state()

    def forget(self, character: Character) -> None:
        for recipe in self.recipes(character):
            self.remove(recipe)
        super().forget(character)

    def grandfather(self, rules: Pack, earlier: Callable[[str, str, str], str]) -> None:
        for stock in self.pantry:
            if any(rules.flaws_in(stock.ingredient)):
                slugs = [earlier("qualities", q, stock.name) for q in stock.ingredient.qualities]
                self.put(stock.but(ingredient=stock.ingredient.but(qualities=slugs)))
        for recipe in self.table(Recipe):
            try:
                check_recipe(rules, recipe)
            except Refusal:
                self.put(recipe.but(bonus=earlier("bonuses", recipe.bonus, recipe.name)))
        for who in self.party:
            beyond = [slug for slug in who.talents if rules.talents[slug].ranks > who.cooking_ranks]
            slugs = [earlier("talents", s, who.name) if s in beyond else s for s in who.talents]
            self.put(who.but(talents=slugs))
