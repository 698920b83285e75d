"""What the dice of a Perception roll find in a place."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from stockpot.core.dice import Roll
from stockpot.core.errors import Refusal
from stockpot.core.words import listing

from .pack import Place


def check_named(place: Place, named: Sequence[str], dice: int) -> None:
    if len(named) > dice:
        raise Refusal(f"{len(named)} finds are named, but the roll is {dice}d6: one for each die.")
    repeated = [name for name, times in Counter(named).items() if times > 1]
    if repeated and dice <= len(place.finds):
        raise Refusal(f"Each die finds something different. Name {listing(repeated)} only once.")


def _kinds(
    name_of: Callable[[str], str], place: Place, named: Sequence[str], dice: int, random: Random
) -> list[str]:
    """One for each die, by weight. A kind repeats only once all have turned up."""
    weights = {name_of(slug): weight for slug, weight in place.finds.items()}
    kinds = list(named)
    while len(kinds) < dice:
        fewest = min(map(kinds.count, weights))
        unseen = [name for name in weights if kinds.count(name) == fewest]
        kinds += random.choices(unseen, [weights[name] for name in unseen])
    return kinds


def finds(
    name_of: Callable[[str], str], place: Place, named: Sequence[str], roll: Roll, random: Random
) -> tuple[Counter[str], list[str]]:
    """How many of each ingredient, by name, and what the place's thresholds added.

    `name_of` gives what the table calls the catalogue's ingredient of a slug.
    """
    if not place.finds:
        # As players know a place, before they have found anything there.
        return Counter(), []
    kinds = _kinds(name_of, place, named, len(roll.faces), random)
    lowest = roll.faces.index(min(roll.faces))
    extra: Counter[str] = Counter()
    upgrade, notes = list[str](), list[str]()
    reached = (step for step in place.thresholds if roll.total >= step.total)
    for step in sorted(reached, key=lambda step: step.total):
        if step.upgrade:
            kinds[lowest] = name_of(step.upgrade)
            upgrade = [f"Reaching {step.total} makes the lowest die find {kinds[lowest]}."]
        for slug, number in step.add.items():
            extra[name_of(slug)] += number
            notes.append(f"Reaching {step.total} adds {number}x {name_of(slug)}.")
    found: Counter[str] = Counter()
    for kind, face in zip(kinds, roll.faces, strict=True):
        found[kind] += face
    return found + extra, upgrade + notes
