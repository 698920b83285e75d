"""The shape of a Dragon Ball Universe pack."""

from collections.abc import Iterator, Mapping
from functools import cache
from math import prod
from typing import Annotated, Any, ClassVar

from pydantic import Field

from stockpot.core import limits
from stockpot.core import pack as core
from stockpot.core.lookup import exact, known_or_new
from stockpot.core.names import fold
from stockpot.core.pack import Entry, Flaw, Link, links, names_in
from stockpot.core.values import Many, Name, Score
from stockpot.core.words import listing

from . import effects as fx
from .amounts import amount
from .settings import Few, HouseRules, Numbers
from .stats import LABELS, NEVER_ROLLED, OTHER_GOALS

Grade = Annotated[int, Field(ge=1, le=3)]
MOST_TIMES = 10


class Effective(Entry):
    """An entry with effects."""

    effects: Many[Any]
    has_f: ClassVar[bool] = False
    barred: ClassVar[tuple[type[core.Effect], ...]] = ()
    """The kinds that mean something only in the other of a quality and a recipe bonus."""

    def flaws(self, rules: "Pack") -> Iterator[Flaw]:
        for number, effect in enumerate(self.effects):
            if isinstance(effect, self.barred):
                home = "a quality" if isinstance(effect, fx.OF_INGREDIENT) else "a recipe bonus"
                yield Flaw(("effects", number), f"only {home} can be of kind '{effect.kind}'.")
            if isinstance(effect, fx.Modifier | fx.Unfed):
                spot, given = ("effects", number, "amount"), amount(effect.amount)
                if given.number is None and not self.has_f:
                    yield Flaw(spot, "only a Food Group's amount can use F.")
                if given.sides and effect.stat in NEVER_ROLLED:
                    yield Flaw(spot, f"{effect.stat} takes a flat amount, not dice.")
        factors = fx.of_kind(fx.Multiply, self.effects)
        for group in rules.groups if factors else ():
            if prod(each.times or 1 for each in factors if each.covers(group)) > MOST_TIMES:
                yield Flaw(("effects",), f"these multiply {group} by more than {MOST_TIMES}.")


class Group(Effective):
    """A Food Group. Only its amounts can use F."""

    effects: Many[fx.GroupEffect]
    has_f = True


class Hunger(Effective):
    """What each stack of Hunger does, without dice."""

    effects: Many[fx.GroupEffect]

    def flaws(self, rules: "Pack") -> Iterator[Flaw]:
        yield from super().flaws(rules)
        if any(amount(e.amount).sides for e in fx.of_kind(fx.Modifier, self.effects)):
            yield Flaw(("effects",), "Hunger takes flat amounts, not dice.")


class State(Effective):
    """A condition that a Meal gives for the encounter, such as Drunk."""

    effects: Many[fx.StateEffect]
    stacks: bool = False
    """Whether entering it twice counts twice."""


class Quality(Effective):
    """An Ingredient Quality. It cannot have an effect of kind `local` or `chosen-f`."""

    effects: Many[fx.MealEffect]
    group: Name | None = None
    """The only Food Group that may have it."""
    harmful: bool = False
    """Whether every eater gets it, beside their pick and whichever Meal they keep."""
    reserved: bool = False
    """Whether stock that has it starts reserved, which keeps it out of plans."""
    barred = (fx.Local, fx.ChosenF)

    def links(self) -> Iterator[Link]:
        yield from super().links()
        yield from links("group", [self.group], "groups")

    def says(self, rules: "Pack") -> list[str]:
        return ["harmful, so every eater gets it"] * self.harmful + super().says(rules)


class RecipeBonus(Effective):
    """A Recipe Bonus. It cannot have an effect of kind `portions`, `fresh` or `versatile`."""

    effects: Many[fx.MealEffect]
    needs: dict[Name, Few] = {}
    """How many of each group the recipe must list."""
    different_groups: Few | None = None
    """The recipe lists at least this many groups, and neither it nor the Meal repeats one."""
    no_grade_above: Grade | None = None
    """The highest grade that the pot may hold."""
    some_grade_of: Grade | None = None
    """The pot must hold an ingredient of at least this grade."""
    barred = fx.OF_INGREDIENT

    def links(self) -> Iterator[Link]:
        yield from super().links()
        yield from links("needs", self.needs, "groups")

    def flaws(self, rules: "Pack") -> Iterator[Flaw]:
        yield from super().flaws(rules)
        never = "so no Meal could ever have this bonus."
        if (self.some_grade_of or 1) > (self.no_grade_above or 3):
            yield Flaw(("some_grade_of",), f"is higher than no_grade_above, {never}")
        if self.different_groups and max(self.needs.values(), default=1) > 1:
            yield Flaw(("needs",), f"repeats a group, which different_groups forbids, {never}")

    def prerequisites(self, rules: "Pack") -> list[str]:
        others = (
            (self.different_groups, "{}+ ingredients, all of different groups"),
            (self.no_grade_above, "no grade above {}"),
            (self.some_grade_of, "an ingredient of grade {}"),
        )
        groups = [f"{n}+ {rules.groups[group].name}" for group, n in self.needs.items()]
        return groups + [words.format(number) for number, words in others if number]

    def says(self, rules: "Pack") -> list[str]:
        needs = self.prerequisites(rules)
        return super().says(rules) + ([f"needs {listing(needs)}"] if needs else [])


class Trait(Effective):
    """What food does for a race."""

    effects: Many[fx.TraitEffect]


class Talent(Trait):
    ranks: Score = 0
    """The Cooking ranks that it needs."""


class Race(Entry):
    traits: Many[Name] = []
    """The slugs of its traits."""

    @staticmethod
    def own_trait(race: str) -> str:
        """The name of the trait that holds a homebrew race's effects."""
        return f"{race} trait"[: limits.NAME].strip()

    def as_one_trait(self, rules: "Pack") -> Trait:
        effects = [effect for slug in self.traits for effect in rules.traits[slug].effects]
        return Trait.model_construct(name=self.name, effects=effects)

    def says(self, rules: "Pack") -> list[str]:
        return self.as_one_trait(rules).says(rules) or ["no food traits"]

    def links(self) -> Iterator[Link]:
        return links("traits", self.traits, "traits")

    def parts(self, rules: "Pack") -> Iterator[Link]:
        own = self.own_trait(self.name)
        return (link for link in self.links() if rules.traits[link.slug].name == own)


class Ingredient(core.Ingredient):
    grade: Grade
    qualities: Many[Name] = []
    """The slugs of its qualities."""
    versatile_as: Name | None = None
    """The second group of a Versatile ingredient."""

    def links(self) -> Iterator[Link]:
        yield from super().links()
        yield from links("versatile_as", [self.versatile_as], "groups")
        yield from links("qualities", self.qualities, "qualities")

    def flaws(self, rules: "Pack") -> Iterator[Flaw]:
        for quality in map(rules.qualities.__getitem__, self.qualities):
            if quality.group != self.group and (only := rules.groups.get(quality.group or "")):
                yield Flaw(("qualities",), f"only {only.name} can have {quality.name}.")
        versatile = bool(rules.effects_of(self, fx.Versatile))
        if versatile and self.versatile_as in (None, self.group):
            cause = "give the other group that it stands in for (versatile-as)."
            yield Flaw(("versatile_as",), cause)
        if self.versatile_as and not versatile:
            yield Flaw(("versatile_as",), "versatile-as needs a Versatile quality.")


@cache
def _goals() -> Mapping[str, Entry]:
    return {stat: Entry(name=label) for stat, label in (LABELS | OTHER_GOALS).items()}


class Pack(core.Pack):
    spoilers = ("ingredients", "qualities", "states")
    house_rules: HouseRules
    numbers: Numbers
    hunger: Hunger
    """What each stack of Hunger does."""
    groups: Mapping[Name, Group]
    states: Mapping[Name, State]
    qualities: Mapping[Name, Quality]
    bonuses: Mapping[Name, RecipeBonus]
    traits: Mapping[Name, Trait]
    races: Mapping[Name, Race]
    talents: Mapping[Name, Talent]
    ingredients: Mapping[Name, Ingredient] = {}

    def race(self, name: str) -> Race:
        """A race that no pack knows is a custom one, with no traits."""
        slug = name if name in self.races else exact(name, names_in(self.races))
        return self.races[slug] if slug else Race(name=name)

    def race_links(self, race: str | None) -> Iterator[Link]:
        """A custom race takes the traits of a later entry with its name."""
        slug = race if race is None or race in self.races else exact(race, names_in(self.races))
        return links("race", [slug], "races")

    def race_named(self, typed: str) -> str:
        """What to store for a typed race: its slug, or a custom race's name."""
        return known_or_new(typed, names_in(self.races), "race") or typed

    def same_race(self, one: str, other: str) -> bool:
        return one == other or fold(self.race(one).name) == fold(self.race(other).name)

    def effects_of(self, ingredient: Ingredient, kind: type[fx.E]) -> list[fx.E]:
        return [
            e for q in ingredient.qualities for e in fx.of_kind(kind, self.qualities[q].effects)
        ]

    def goals(self) -> Mapping[str, Entry]:
        return _goals()

    def dead_ends(self) -> Iterator[Flaw]:
        if (ranks := self.numbers.snack_ranks) > (most := self.numbers.max_ranks):
            cause = f"Nobody could ever Snack: snack-ranks {ranks} is above max-ranks {most}."
            yield from (Flaw(("numbers", key), cause) for key in ("snack_ranks", "max_ranks"))

    def setting_flaws(self) -> Iterator[Flaw]:
        for field in ("life_surge", "snack_maneuver", "snack_item"):
            if amount(getattr(self.numbers, field)).number is None:
                yield Flaw(("numbers", field), "only a Food Group's amount can use F.")
        for spot, cause in self.flaws_in(self.hunger):
            yield Flaw(("hunger", *spot), cause)
