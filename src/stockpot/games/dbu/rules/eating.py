"""What eating does at once. The rest waits for the next encounter."""

from collections.abc import Sequence

from stockpot.core.errors import Refusal
from stockpot.core.lookup import exact, match
from stockpot.core.phrases import Fix, Opt

from . import effects as fx
from . import pools
from .pack import Pack
from .rows import Benefits, Boon, Character, Contents


def pick_quality(rules: Pack, contents: Contents, typed: str | None) -> Contents:
    """The contents with only the named quality left in them."""
    if typed is None:
        return contents
    fix = (
        "" if contents.qualities else Fix("It has none to pick, so leave out ", Opt("quality"), ".")
    )
    if name := exact(typed, {boon.name: (boon.name, boon.slug) for boon in contents.harmful}):
        raise Refusal(f"{name} is no pick: it is harmful, so every eater gets it.")
    return contents.but(qualities=[pick(rules, contents.qualities, typed, fix)])


def pick(rules: Pack, qualities: Sequence[Boon], typed: str, fix: str = "") -> Boon:
    options = {
        n: (q.name, q.slug, *(rules.qualities[q.slug].aliases if q.slug in rules.qualities else ()))
        for n, q in enumerate(qualities)
    }
    return qualities[match(typed, options, "quality in this Meal", fix)]


def relieve(eater: Character, relief: int) -> Character:
    return eater.but(hunger=max(0, eater.hunger - relief), unfed=False)


def take_effect(
    rules: Pack, eater: Character, boons: Sequence[Boon]
) -> tuple[Character, list[str]]:
    """Apply what happens on eating, which replacing the Meal does not take back."""
    notes = []
    for boon in boons:
        if fx.of_kind(fx.Restore, boon.effects):
            eater = pools.refill(rules, eater)
            notes.append(f"{eater.name} regains all Life and Ki ({boon.name}).")
        for unlock in fx.of_kind(fx.Unlock, boon.effects):
            if eater.unlocked_potential < unlock.limit:
                eater = eater.but(unlocked_potential=eater.unlocked_potential + 1)
                notes.append(f"{eater.name} gains a stack of Unlocked Potential ({boon.name}).")
            else:
                notes.append(f"{eater.name} has all the Unlocked Potential that food can give.")
    return eater, notes


def harms(eater: Character, more: Sequence[Boon]) -> list[Boon]:
    """The harmful qualities that wait for an eater, with these added. None counts twice."""
    held = eater.waiting.contents.harmful if eater.waiting else []
    return held + [boon for boon in more if all(boon.slug != old.slug for old in held)]


def held(eater: Character, benefits: Benefits) -> Benefits:
    """A Meal's benefits, as this eater would hold them."""
    contents = benefits.contents
    return benefits.but(contents=contents.but(harmful=harms(eater, contents.harmful)))


def eat(rules: Pack, eater: Character, benefits: Benefits) -> tuple[Character, list[str]]:
    """Eat a Meal and hold its benefits in place of any others."""
    fed = relieve(eater, benefits.contents.relief).but(waiting=held(eater, benefits))
    return take_effect(rules, fed, benefits.boons)


def acting(eater: Character, qualities: Sequence[Boon]) -> list[Boon]:
    """The qualities that would do something for this eater on eating."""
    return [
        quality
        for quality in qualities
        if fx.of_kind(fx.Restore, quality.effects)
        or any(eater.unlocked_potential < e.limit for e in fx.of_kind(fx.Unlock, quality.effects))
    ]


def left_to_keeper(eater: Character, offered: Contents, picked: Contents) -> list[Boon]:
    """The qualities open to an eater who keeps an earlier Meal: those that act on eating.

    If the one that they picked is such a quality, it is the only one.
    """
    return acting(eater, picked.qualities) or acting(eater, offered.qualities)


def keep(
    rules: Pack, eater: Character, offered: Contents, picked: Contents
) -> tuple[Character, list[str]]:
    """Eat a Meal but keep the benefits that wait. It still harms, and acts on eating."""
    assert eater.waiting
    qualities = left_to_keeper(eater, offered, picked)
    taken, tasted = ([], qualities) if len(qualities) > 1 else (qualities, [])
    contents = eater.waiting.contents.but(harmful=harms(eater, offered.harmful))
    fed = relieve(eater, offered.relief).but(
        waiting=eater.waiting.but(contents=contents, tasted=tasted)
    )
    return take_effect(rules, fed, offered.bonuses + taken + offered.harmful)


def choose(rules: Pack, eater: Character, quality: Boon) -> tuple[Character, list[str]]:
    """Make the pick that a hidden Meal left open."""
    assert eater.waiting
    contents = eater.waiting.contents
    if eater.waiting.undecided:
        contents = contents.but(qualities=[quality])
    decided = eater.but(waiting=eater.waiting.but(contents=contents, tasted=[]))
    return take_effect(rules, decided, [quality])
