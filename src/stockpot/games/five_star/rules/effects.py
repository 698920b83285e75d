"""Every kind of effect that a status or a stage of Size can have."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from stockpot.core import pack as core
from stockpot.core.pack import Link, Pack, Reminder, links
from stockpot.core.values import Bonus, Many, Name
from stockpot.core.words import listing

WHEN = {
    "always": "",
    "empty": "at Fullness 0",
    "under-half": "under half Fullness",
    "not-full": "unless full",
}


def edge(advantages: int) -> str:
    """`Advantage`, `2 Disadvantages`."""
    word = "Advantage" if advantages > 0 else "Disadvantage"
    return word if abs(advantages) == 1 else f"{abs(advantages)} {word}s"


def parts(advantages: int, flat: int) -> list[str]:
    """Such as `Advantage` and `+1`, leaving out a zero."""
    said = [edge(advantages)] if advantages else []
    return [*said, f"{flat:+}"] if flat else said


class OnSkills(core.Effect):
    skills: Many[Name] = []
    """Skills or families of them. None listed means every roll."""

    def subject(self, rules: Pack, joiner: str = "and") -> str:
        return (
            listing((rules.among("rollable")[slug].name for slug in self.skills), joiner) or "all"
        )

    def links(self) -> Iterator[Link]:
        return links("skills", self.skills, "rollable")


class Modifier(OnSkills):
    """Adds a flat amount or Advantages to rolls."""

    kind: Literal["modifier"]
    amount: Bonus = 0
    advantages: Annotated[int, Field(ge=-10, le=10)] = 0
    when: Literal["always", "empty", "under-half", "not-full"] = "always"

    def holds(self, fullness: int, most: int) -> bool:
        return {
            "always": True,
            "empty": fullness == 0,
            "under-half": 2 * fullness < most,
            "not-full": fullness < most,
        }[self.when]

    def says(self, rules: Pack) -> str:
        gives = parts(self.advantages, self.amount)
        return f"{listing(gives)} on {self.subject(rules)} rolls {WHEN[self.when]}".strip()


class Forbid(OnSkills):
    """These rolls cannot be made."""

    kind: Literal["forbid"]

    def says(self, rules: Pack) -> str:
        return f"cannot make {self.subject(rules, 'or') if self.skills else 'any'} rolls"


class Exercise(OnSkills):
    """Passing one of these rolls, or winning a fight unhurt, lowers Size."""

    kind: Literal["exercise"]

    def says(self, rules: Pack) -> str:
        return f"passing {self.subject(rules)} rolls or winning a fight unhurt lowers Size"


class IgnoreDrawbacks(core.Effect):
    """A meal's negative amounts, harmful statuses and save do not apply."""

    kind: Literal["ignore-drawbacks"]

    def says(self, rules: Pack) -> str:
        return "a meal's drawbacks are ignored"


Effect = Annotated[
    Modifier | Forbid | Exercise | IgnoreDrawbacks | Reminder, Field(discriminator="kind")
]
