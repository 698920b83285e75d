"""What eating does at once. The rest waits for the next encounter."""

from collections.abc import Sequence

from stockpot.core.names import match
from stockpot.core.phrases import Fix, Opt

from . import effects as fx
from . import pools
from .pack import Pack
from .rows import Benefits, Boon, Character, Contents


def pick_quality(rules: Pack, contents: Contents, typed: str | None) -> Contents:
    """The contents with only the named quality left in them."""
    if typed is None:
        return contents
    options = {
        n: (q.name, q.slug, *(rules.qualities[q.slug].aliases if q.slug in rules.qualities else ()))
        for n, q in enumerate(contents.qualities)
    }
    fix = "" if options else Fix("It has none to pick, so leave out ", Opt("quality"), ".")
    chosen = contents.qualities[match(typed, options, "quality in this Meal", fix)]
    return contents.but(qualities=[chosen])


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


def eat(rules: Pack, eater: Character, benefits: Benefits) -> tuple[Character, list[str]]:
    """Eat a Meal and hold its benefits in place of any others."""
    fed = relieve(eater, benefits.contents.relief).but(waiting=benefits)
    return take_effect(rules, fed, benefits.boons)
