"""Dice: how they are written, and where their faces come from."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from stockpot.core import limits
from stockpot.core.errors import Refusal
from stockpot.core.values import Text, Value
from stockpot.core.words import count, plain_minus

_TERM = re.compile(r"([+-])(?:([0-9]{0,6})d([0-9]{1,6})|([0-9]{1,6}))")


class Pool(NamedTuple):
    """Dice to add up, one entry a die, and a flat amount: `4d6+1`."""

    sides: tuple[int, ...] = ()
    flat: int = 0

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(self.sides) + len(self.sides), 2) + self.flat

    def __str__(self) -> str:
        dice = _written(self.sides)
        if not dice:
            return str(self.flat)
        return f"{dice}{self.flat:+}" if self.flat else dice


@lru_cache(maxsize=1024)
def _written(sides: tuple[int, ...]) -> str:
    return "+".join(f"{sides.count(each)}d{each}" for each in dict.fromkeys(sides))


@lru_cache(maxsize=1024)
def pool(text: str) -> Pool:
    """Read dice as the books write them."""
    compact = plain_minus("".join(text.split()).lower())
    signed = compact if compact.startswith(("+", "-")) else f"+{compact}"
    if _TERM.sub("", signed):
        raise Refusal(f"'{text}' is not dice. Write them like 4d6 or 4d6+1.")
    sides: list[int] = []
    flat = 0
    for sign, number, die, amount in _TERM.findall(signed):
        if amount:
            flat += int(sign + amount)
            continue
        dice = int(number or 1)
        if sign == "-" or not 1 <= dice <= limits.DICE - len(sides):
            raise Refusal(f"'{text}' must add between 1 and {limits.DICE} dice.")
        if not 2 <= int(die) <= limits.SIDES:
            raise Refusal(f"A die has 2 to {limits.SIDES} sides, so '{text}' cannot be rolled.")
        sides += [int(die)] * dice
    if abs(flat) > limits.SMALL:
        raise Refusal(f"The flat part of '{text}' must be within {limits.SMALL:,} of 0.")
    return Pool(tuple(sides), flat)


def _readable(text: str) -> str:
    try:
        return str(pool(text))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


DiceText = Annotated[Text, AfterValidator(_readable)]


class Roll(Value):
    """What a roll came to, and how."""

    total: int
    faces: list[int] = []
    working: str = "as given"


class WrongFaces(Refusal):
    """The faces that were typed do not fit the dice."""


class Roller:
    """Hands out the faces of real dice in order or, if none were typed, rolls."""

    def __init__(self, random: Random, typed: Sequence[int] = ()) -> None:
        self.random = random
        self.faces: list[int] = []
        self._typed = typed

    def die(self, sides: int, purpose: str) -> int:
        used = len(self.faces)
        if used >= limits.ROLLED:
            raise Refusal(f"One command rolls at most {limits.ROLLED:,} dice. Do less at a time.")
        if not self._typed:
            face = self.random.randint(1, sides)
        elif used == len(self._typed):
            raise WrongFaces(
                f"{count(used, 'face')} given, and {purpose} needs more: the next is a d{sides}."
            )
        elif not 1 <= (face := self._typed[used]) <= sides:
            raise WrongFaces(f"A d{sides} has no face {face}. Give 1 to {sides} for {purpose}.")
        self.faces.append(face)
        return face

    def roll(self, dice: Pool, purpose: str, total: int | None = None) -> Roll:
        """Roll a pool, unless the table has already worked out the total."""
        if total is not None:
            return Roll(total=total)
        purpose = f"{purpose} ({dice})"
        faces = [self.die(sides, purpose) for sides in dice.sides]
        working = f"{dice}: {', '.join(map(str, faces))}" if faces else str(dice)
        return Roll(total=sum(faces) + dice.flat, faces=faces, working=working)

    def finish(self) -> None:
        """Spare faces mean that the table and Stockpot disagree about the roll."""
        if len(self._typed) > len(self.faces):
            raise WrongFaces(
                f"{count(len(self._typed), 'face')} given, but this takes {len(self.faces)}."
            )


class Recorder(Roller):
    """Notes what is rolled. Every die shows its highest face, or else its lowest."""

    def __init__(self, *, highest: bool) -> None:
        super().__init__(Random(0))
        self.rolls: list[tuple[Pool, str]] = []
        self._highest = highest

    def die(self, sides: int, purpose: str) -> int:
        super().die(sides, purpose)
        return sides if self._highest else 1

    def roll(self, dice: Pool, purpose: str, total: int | None = None) -> Roll:
        if dice.sides and total is None:
            self.rolls.append((Pool(dice.sides), purpose))
        return super().roll(dice, purpose, total)
