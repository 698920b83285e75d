"""The shape of a 5 Star Adventure pack."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field

from stockpot.core import pack as core
from stockpot.core.dice import DiceText
from stockpot.core.lists import is_among, split
from stockpot.core.lookup import exact
from stockpot.core.names import slugify
from stockpot.core.pack import Entry, Flaw, Link, links, names_in
from stockpot.core.values import Many, Name, Score, Small, Value
from stockpot.core.words import count, listing, run_on

from . import effects as fx
from .settings import HouseRules, Numbers

COOKING, FORAGING, SAVING = "cooking", "perception", "constitution"
HEALTHY, UNHEALTHY = "healthy", "unhealthy"
STUFFED, HUNGRY, STARVING = "stuffed", "hungry", "starving"
"""The skills and statuses that the rules call on by name. What they do is the pack's to say."""

Amount = Annotated[int, Field(ge=-100, le=100)]
Cost = Annotated[int, Field(ge=0, le=100)]


class Family(Entry):
    """Skills that go by one name, such as Athletics."""

    skills: Annotated[Many[Name], Field(min_length=1)]

    def says(self, rules: "Pack") -> list[str]:
        return [rules.skills[slug].name for slug in self.skills]

    def links(self) -> Iterator[Link]:
        return links("skills", self.skills, "skills")


class Group(Entry):
    bonuses: dict[Name, Amount] = {}
    """What one portion gives, unless the ingredient lists its own."""
    starter: bool = False
    """Whether its numbers are Stockpot's own, to be checked against the book."""

    def says(self, rules: "Pack") -> list[str]:
        return [f"{bonus} a portion" for bonus in rules.worded(self.bonuses)]

    def links(self) -> Iterator[Link]:
        return links("bonuses", self.bonuses, "rollable")


class Effective(Entry):
    """An entry with effects."""

    effects: Many[fx.Effect] = []

    def flaws(self, rules: "Pack") -> Iterator[Flaw]:
        for number, effect in enumerate(self.effects):
            if isinstance(effect, fx.Modifier) and not (effect.amount or effect.advantages):
                yield Flaw(("effects", number), "a modifier needs an amount or advantages.")


class Status(Effective):
    # Built once, here. Deferred, the pack, meals and characters would each build it again.
    model_config = ConfigDict(defer_build=False)

    harmful: bool = False
    """Whether it counts as a drawback."""

    def says(self, rules: "Pack") -> list[str]:
        said = super().says(rules) or ["changes no roll"]
        return ["harmful", *said] if self.harmful else said


class Stage(Effective):
    """A band of Size, up to where the next begins."""

    from_size: Small
    exercise: DiceText = "1"
    """The Size that exercise takes off."""

    def says(self, rules: "Pack") -> list[str]:
        return [f"from Size {self.from_size}", *super().says(rules)]

    def flaws(self, rules: "Pack") -> Iterator[Flaw]:
        yield from super().flaws(rules)
        first = next(stage for stage in rules.sizes.values() if stage.from_size == self.from_size)
        if first is not self:
            yield Flaw(("from_size",), f"{first.name} begins at the same Size. Choose another.")


class Ingredient(core.Ingredient):
    healthiness: Amount
    heartiness: Amount
    bonuses: dict[Name, Amount] = {}
    """What one portion gives to each skill or family, in place of its group's bonuses."""
    statuses: Many[Name] = []
    """Slugs. An ingredient described at the table may also name statuses of its own."""
    harmful: Many[Name] = []
    """Statuses that no pack defines, and that count as drawbacks."""
    wellness_cost: Cost = 0
    """The Wellness that each portion takes from each eater."""
    save_dc: Score = 0
    """The DC of a save that it forces on each eater, or 0."""
    starter: bool = False
    """Whether its numbers are Stockpot's own. Changing the entry clears this."""

    def same_as(self, other: core.Ingredient) -> bool:
        return super().same_as(other.but(starter=self.starter))

    def links(self) -> Iterator[Link]:
        yield from super().links()
        yield from links("bonuses", self.bonuses, "rollable")
        yield from links("statuses", self.statuses, "statuses")

    def parts(self, rules: "Pack") -> Iterator[Link]:
        own = (slug for slug in self.statuses if rules.statuses[slug].name == self.name)
        return links("statuses", own, "statuses")

    def flaws(self, rules: "Pack") -> Iterator[Flaw]:
        if STUFFED in rules.statuses_of(self):
            cause = "Stuffed comes from Heartiness, so no ingredient can give it."
            yield Flaw(("statuses",), cause)


def dangers(wellness_cost: int, save_dc: int) -> list[str]:
    """An ingredient's or a meal's, in words."""
    said = {f"Costs {wellness_cost} Wellness": wellness_cost, f"Save at DC {save_dc}": save_dc}
    return [text for text, number in said.items() if number]


class Threshold(Value):
    """What a Perception total of at least this much adds to a forage."""

    total: Score
    upgrade: Name | None = None
    """The lowest die finds this instead."""
    add: dict[Name, Small] = {}
    """Counts of ingredients that are found as well."""


class Place(Entry):
    finds: Annotated[dict[Name, Small], Field(min_length=1)]
    """Ingredients, each with its weight in the draw."""
    thresholds: Many[Threshold] = []

    def says(self, rules: "Pack") -> list[str]:
        def named(slug: str) -> str:
            return rules.ingredients[slug].name

        said = [listing(map(named, self.finds), most=len(self.finds) + 1) or "nothing known"]
        for step in self.thresholds:
            gains = [f"the lowest die finds {named(step.upgrade)}"] if step.upgrade else []
            gains += [f"{n} {named(slug)} as well" for slug, n in step.add.items()]
            said.append(f"at {step.total}, {listing(gains)}")
        return said

    def links(self) -> Iterator[Link]:
        extras = (slug for step in self.thresholds for slug in (step.upgrade, *step.add))
        yield from links("finds", self.finds, "ingredients")
        yield from links("thresholds", extras, "ingredients")

    def within(self, view: Any) -> Self:
        known = view.rules.ingredients
        steps = (
            step.but(
                upgrade=step.upgrade if step.upgrade in known else None,
                add={slug: n for slug, n in step.add.items() if slug in known},
            )
            for step in self.thresholds
        )
        return self.but(
            finds={slug: weight for slug, weight in self.finds.items() if slug in known},
            thresholds=[step for step in steps if step.upgrade or step.add],
        )


class Dish(Entry):
    ingredients: Annotated[Many[Name], Field(min_length=1)]
    """By name, so that a dish can hold what no catalogue does."""

    def says(self, rules: "Pack") -> list[str]:
        return [listing(self.ingredients)]

    def within(self, view: Any) -> Self | None:
        return self if all(map(view.knows, self.ingredients)) else None


class Preset(core.Preset):
    timed: bool = False
    """Whether a bonus or status counts once for each action that it lasts."""
    healthy: bool = False
    """Whether only meals of positive Healthiness qualify."""


OTHER_GOALS = {
    "fullness": Entry(name="Fullness"),
    "healthiness": Entry(name="Healthiness"),
    "healthy_run": Entry(name="Healthy meals in a row"),
    "harmful": Entry(name="Harmful statuses"),
}


class Pack(core.Pack):
    spoilers = ("ingredients", "statuses")
    lists = ("presets", "places", "dishes")
    unions = {"rollable": ("skills", "families"), "goals": ("skills", "families", "statuses")}
    house_rules: HouseRules
    numbers: Numbers
    skills: Mapping[Name, Entry]
    families: Mapping[Name, Family]
    groups: Mapping[Name, Group]
    statuses: Mapping[Name, Status]
    sizes: Mapping[Name, Stage]
    ingredients: Mapping[Name, Ingredient] = {}
    places: Mapping[Name, Place] = {}
    dishes: Mapping[Name, Dish] = {}
    presets: Mapping[Name, Preset]

    @property
    def rollable(self) -> Mapping[str, Entry]:
        return {**self.skills, **self.families}

    def members(self, slug: str) -> list[str]:
        """The skills of a family, or a skill by itself."""
        return list(dict.fromkeys(self.families[slug].skills)) if slug in self.families else [slug]

    def match_skill(self, text: str, patterns: Iterable[str]) -> re.Match[str] | None:
        """The first pattern to fit with a whole name as its `skill`, or else the first to fit.

        A skill's name may hold digits, so `+2 Area 51` fits in more ways than one.
        """
        fits = [found for pattern in patterns if (found := re.fullmatch(pattern, text))]
        known = (found for found in fits if self._is_skill(found["skill"]))
        return next(known, fits[0] if fits else None)

    def _is_skill(self, name: str) -> bool:
        return name in self.skills or exact(name, names_in(self.rollable)) is not None

    def split_skills(self, typed: Iterable[str], patterns: Iterable[str]) -> list[str]:
        """Lists of texts that fit these patterns, divided at commas outside a skill's name."""
        is_skill = is_among(names_in(self.rollable))

        def is_whole(text: str) -> bool:
            return bool((found := self.match_skill(text, patterns)) and is_skill(found["skill"]))

        return split(typed, is_whole)

    def expand(self, slugs: Iterable[str]) -> list[str]:
        """Skills, with each family as its members. None at all means every skill."""
        return list(dict.fromkeys(s for slug in slugs for s in self.members(slug)) or self.skills)

    def skill_name(self, slug: str) -> str:
        """A meal already eaten may name a skill whose pack has since gone."""
        entry = self.rollable.get(slug)
        return entry.name if entry else slug

    def worded(self, bonuses: Mapping[str, int]) -> list[str]:
        return [f"{self.skill_name(slug)} {amount:+}" for slug, amount in bonuses.items()]

    def status(self, name: str, *, harmful: bool = False) -> tuple[str, Status]:
        """A status and its slug. One that no pack knows is only a label with a timer."""
        slug = name if name in self.statuses else exact(name, names_in(self.statuses))
        found = self.statuses[slug] if slug else Status(name=name)
        return slug or slugify(name), found.but(harmful=True) if harmful else found

    def meaning(self, slug: str, status: Status) -> str:
        """What a status does: its effects, and what Fullness and Size make of it."""
        numbers, sized = self.numbers, self.house_rules.size_track
        growth = ", Size rises by the excess," if sized else ""
        starving_after = count(numbers.starving_after, "action")
        metabolism = {
            STUFFED: f"when it ends, Fullness drops to 0{growth} and Max Fullness rises by "
            f"{numbers.stuffed_max_fullness}",
            HUNGRY: f"becomes Starving after {starving_after} at Fullness 0",
            STARVING: f"each action takes off {numbers.starving_size_loss} Size" if sized else "",
        }
        return run_on(filter(None, [*status.says(self), metabolism.get(slug)]))

    def bonuses_of(self, ingredient: Ingredient) -> dict[str, int]:
        """Its own if it lists any, or else its group's."""
        return ingredient.bonuses or self.groups[ingredient.group].bonuses

    def statuses_of(self, ingredient: Ingredient) -> dict[str, Status]:
        harmful = (self.status(name, harmful=True) for name in ingredient.harmful)
        return dict([*map(self.status, ingredient.statuses), *harmful])

    def stage(self, size: int) -> Stage | None:
        stages = self.sizes.values() if self.house_rules.size_track else ()
        reached = (stage for stage in stages if stage.from_size <= size)
        return max(reached, key=lambda stage: stage.from_size, default=None)

    def goals(self) -> Mapping[str, Entry]:
        return {**self.statuses, **self.rollable, **OTHER_GOALS}

    def dead_ends(self) -> Iterator[Flaw]:
        numbers = self.numbers
        if (size := numbers.starter_size) > (most := numbers.max_size):
            cause = f"No character could be added: starter-size {size} is above max-size {most}."
            yield from (Flaw(("numbers", key), cause) for key in ("starter_size", "max_size"))
        if not numbers.starter_wellness:
            cause = "A new character could not roll: starter-wellness 0 is Incapacitated."
            yield Flaw(("numbers", "starter_wellness"), cause)

    def as_defined(self, ingredient: Ingredient) -> Ingredient:
        """Its statuses by slug, without those that were made up at the table."""
        return ingredient.but(
            statuses=[slug for slug in self.statuses_of(ingredient) if slug in self.statuses]
        )

    def check_ingredient(self, where: str, ingredient: Any) -> None:
        super().check_ingredient(where, self.as_defined(ingredient))
