"""How one eater is advised to eat a Meal."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from stockpot.core.rows import Pick

from ..rules import eating
from ..rules.pack import Pack
from ..rules.rows import Benefits, Boon, Character, Contents


class Serving(NamedTuple):
    eater: Character
    offered: Contents
    benefits: Benefits
    """With only the quality that they pick."""
    keeps: bool
    """Whether they keep the benefits that are waiting."""
    sources: dict[str, Fraction]
    """What it adds to the goal, by what people call each part."""

    @property
    def worth(self) -> Fraction:
        return sum(self.sources.values(), Fraction())

    @property
    def quality(self) -> Boon | None:
        """A keeper takes one only if it acts on eating."""
        qualities = self.benefits.contents.qualities
        if self.keeps:
            qualities = eating.left_to_keeper(self.eater, self.offered, self.benefits.contents)
        return next(iter(qualities), None)

    def fed(self, rules: Pack) -> Character:
        if not self.keeps:
            return eating.eat(rules, self.eater, self.benefits)[0]
        picked = self.offered.but(qualities=[self.quality] if self.quality else [])
        return eating.keep(rules, self.eater, self.offered, picked)[0]

    def picks(self) -> Iterator[Pick]:
        """One for each choice that the eater has."""
        id, quality = self.eater.id, self.quality
        if self.eater.waiting and self.keeps:
            yield Pick(eater=id, key="meal", value="keep", label="keeping the earlier Meal")
        elif self.eater.waiting:
            yield Pick(eater=id, key="meal", value="replace", label="replacing the earlier Meal")
        if quality and len(self.offered.qualities) > 1:
            yield Pick(eater=id, key="quality", value=quality.slug, label=quality.name)
