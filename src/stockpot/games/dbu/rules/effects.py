"""Every kind of effect that a pack can give. Each place in a pack takes only some of them."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from stockpot.core import limits
from stockpot.core.dice import DiceText
from stockpot.core.pack import Effect, Link, Pack, Reminder, links
from stockpot.core.values import Many, Name, Small, Text
from stockpot.core.words import count, listing

from .amounts import AmountText, ShareText, with_sign
from .stats import LABELS, Stat

E = TypeVar("E")
Times = Annotated[int, Field(ge=0, le=10)]


class Modifier(Effect):
    """Adds an amount to a stat.

    An amount is written as in the rulebook: `2`, `-1(T)`, `3(PL)`, `1d6(bT)` or `1/2 F(bT) rounded
    up`. Dice are only ever added, and never to a maximum, Surgency or Surges.
    """

    kind: Literal["modifier"]
    stat: Stat
    amount: AmountText

    def says(self, rules: Pack) -> str:
        return f"{LABELS[self.stat]} {with_sign(self.amount)}"


class Unfed(Effect):
    """A modifier that holds from the end of an encounter until the next Meal."""

    kind: Literal["unfed"]
    stat: Stat
    amount: AmountText

    def says(self, rules: Pack) -> str:
        return f"{LABELS[self.stat]} {with_sign(self.amount)} from an encounter until the next Meal"


class FractionOfTotal(Effect):
    """Adds a fraction of a total, such as `-1/4`, taken after every flat change."""

    kind: Literal["fraction"]
    stat: Literal["max_life", "max_ki", "surgency"]
    amount: ShareText

    def says(self, rules: Pack) -> str:
        return f"{LABELS[self.stat]} {with_sign(self.amount)} of its total"


class EnterState(Effect):
    """Gives a state, such as Drunk, for the encounter."""

    kind: Literal["state"]
    state: Name

    def says(self, rules: Pack) -> str:
        state = rules.among("states")[self.state]
        return f"{state.name} ({', '.join(state.says(rules))})"

    def links(self) -> Iterator[Link]:
        return links("state", [self.state], "states")


class Multiply(Effect):
    """Multiplies the bonuses of some Food Groups, or of all if it lists none."""

    kind: Literal["multiply"]
    groups: Many[Name] = []
    times: Times = 2
    """One entry can multiply a group by at most 10 in all."""

    def covers(self, group: str) -> bool:
        return not self.groups or group in self.groups

    def says(self, rules: Pack) -> str:
        groups = listing(rules.groups[slug].name for slug in self.groups) or "Food Group"
        return f"{groups} bonuses x{self.times}"

    def links(self) -> Iterator[Link]:
        return links("groups", self.groups, "groups")


class NeedsGroup(Effect):
    """Blocks every Food Group's bonus unless the Meal has this group in it."""

    kind: Literal["needs-group"]
    group: Name

    def says(self, rules: Pack) -> str:
        return f"no Food Group bonus from a Meal without {rules.groups[self.group].name}"

    def links(self) -> Iterator[Link]:
        return links("group", [self.group], "groups")


class HungerGain(Effect):
    """Multiplies the Hunger that an encounter leaves."""

    kind: Literal["hunger-gain"]
    times: Times

    def says(self, rules: Pack) -> str:
        return f"Hunger gained x{self.times}" if self.times else "never gains Hunger"


class Stacks(Effect):
    """A counter to spend during the encounter."""

    kind: Literal["stacks"]
    name: Name
    count: Small
    dice: Literal["extra", "greater"] | None = None
    """The dice that each stack adds: Tier Extra Dice, or Greater Dice."""
    text: Text = ""

    def says(self, rules: Pack) -> str:
        return f"{count(self.count, f'{self.name} stack')}: {self.text}".removesuffix(": ")


class Trigger(Effect):
    """A counter that comes back each round, while the Meal has enough of a group."""

    kind: Literal["trigger"]
    name: Name
    group: Name
    portions: Small
    """How many portions of the group the Meal needs."""
    count: Small = 1
    dice: Literal["extra", "greater"] | None = None
    at_least: DiceText | None = None
    """The dice to use at a Tier whose own are smaller."""
    text: Text = ""

    def says(self, rules: Pack) -> str:
        needs = f"{self.portions}+ {rules.groups[self.group].name}"
        return f"with a Meal of {needs}, {self.count} a round: {self.text}".removesuffix(": ")

    def links(self) -> Iterator[Link]:
        return links("group", [self.group], "groups")


class Restore(Effect):
    """Refills Life and Ki on eating."""

    kind: Literal["restore"]

    def says(self, rules: Pack) -> str:
        return "regain all Life and Ki at once"


class Unlock(Effect):
    """Gives a stack of Unlocked Potential on eating, up to a lifetime limit."""

    kind: Literal["unlock"]
    limit: Small = 1

    def says(self, rules: Pack) -> str:
        return f"a stack of Unlocked Potential (food gives at most {self.limit}, ever)"


class Portions(Effect):
    """One item can go in a pot several times."""

    kind: Literal["portions"]
    uses: Small

    def says(self, rules: Pack) -> str:
        return f"each is good for {count(self.uses, 'portion')}"


class Fresh(Effect):
    """Sets the ingredient's F while it is newly obtained."""

    kind: Literal["fresh"]
    minutes: Annotated[int, Field(ge=1, le=limits.FRESH_MINUTES)]
    f: Times

    def says(self, rules: Pack) -> str:
        return f"F is {self.f} for {count(self.minutes, 'minute')} after it is obtained"


class Versatile(Effect):
    """The ingredient can fill a recipe's slot as a second group."""

    kind: Literal["versatile"]

    def says(self, rules: Pack) -> str:
        return "stands in for another Food Group in a recipe"


class Local(Effect):
    """Raises F of the recipe's groups for one race."""

    kind: Literal["local"]
    raises: Times

    def says(self, rules: Pack) -> str:
        return f"F +{self.raises} on the recipe's groups, for one race"


class ChosenF(Effect):
    """Raises F of the group that holds the cook's chosen ingredient."""

    kind: Literal["chosen-f"]
    f: Times

    def says(self, rules: Pack) -> str:
        return f"one chosen ingredient has F {self.f}"


class Leftovers(Effect):
    """Snack items for each Meal cooked."""

    kind: Literal["leftovers"]
    snacks: Small

    def says(self, rules: Pack) -> str:
        return f"{count(self.snacks, 'Snack item')} for each Meal cooked"


class SkilledSnack(Effect):
    """The Snack Maneuver restores the Cooking Skill Bonus as well."""

    kind: Literal["skilled-snack"]

    def says(self, rules: Pack) -> str:
        return "the Snack Maneuver adds the Cooking Skill Bonus"


class ExtraSnack(Effect):
    """A Snack item buys a further Snack Maneuver, once a round."""

    kind: Literal["extra-snack"]

    def says(self, rules: Pack) -> str:
        return "a Snack item buys a further Snack Maneuver, once a round"


class SnackReminder(Effect):
    """Shown whenever the character has a Snack."""

    kind: Literal["snack-reminder"]
    text: Text

    def says(self, rules: Pack) -> str:
        return f"on a Snack: {self.text}"


_BY_KIND = Field(discriminator="kind")
_Eaten = Modifier | FractionOfTotal | EnterState | Multiply | Stacks | Restore | Unlock | Reminder
OF_INGREDIENT = (Portions, Fresh, Versatile)
"""Effects on the ingredient itself, which no eater has to pick."""

GroupEffect = Annotated[Modifier | Reminder, _BY_KIND]
StateEffect = Annotated[Modifier | FractionOfTotal | Reminder, _BY_KIND]
MealEffect = Annotated[_Eaten | Portions | Fresh | Versatile | Local | ChosenF, _BY_KIND]
TraitEffect = Annotated[
    Modifier | Unfed | Multiply | NeedsGroup | HungerGain | Trigger | Reminder
    | Leftovers | SkilledSnack | ExtraSnack | SnackReminder,
    _BY_KIND,
]  # fmt: skip


def of_kind(kind: type[E], effects: Iterable[object]) -> list[E]:
    return [effect for effect in effects if type(effect) is kind]
