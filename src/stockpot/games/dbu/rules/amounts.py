"""Amounts as the rulebook writes them: `2(bT)`, `1d6(bT)`, `1/2 F(bT) rounded up`."""

import re
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator

from stockpot.core import limits
from stockpot.core.dice import Pool
from stockpot.core.values import Text
from stockpot.core.words import plain_minus

_AMOUNT = re.compile(
    r"(?P<sign>[+-])?(?:(?P<top>[0-9]{1,3})/(?P<bottom>[1-9][0-9]{0,2}) (?:of )?)?"
    r"(?:(?P<f>F)|(?P<number>[0-9]{1,4})(?:d(?P<sides>[0-9]{1,3}))?)"
    r"(?: ?\((?P<per>bT|T|PL)\))?(?P<up> rounded up)?"
)
_SHARE = re.compile(r"([+-]?)([0-9]{1,3})/([1-9][0-9]{0,2})")


class Tiers(NamedTuple):
    """What an amount can be multiplied by, named as the rulebook names them."""

    bT: int
    T: int
    PL: int


class Amount(NamedTuple):
    sign: int
    top: int
    bottom: int
    number: int | None
    """None stands for F."""
    sides: int
    per: str
    rounds_up: bool

    def value(self, tiers: Tiers, f: int = 0, *, round_first: bool = False) -> Pool:
        """With `round_first`, a fraction is rounded before the Tier multiplies it."""
        number = f if self.number is None else self.number
        scale: int = getattr(tiers, self.per) if self.per else 1
        if self.sides:
            return Pool((self.sides,) * (number * scale))
        inside, outside = (number, scale) if round_first else (number * scale, 1)
        rounded = (inside * self.top + (self.bottom - 1) * self.rounds_up) // self.bottom
        return Pool(flat=self.sign * rounded * outside)

    def tier(self, f: int = 0, *, round_first: bool = False) -> str:
        """The Tier that the value is always a whole multiple of, if there is one."""
        number = f if self.number is None else self.number
        whole = round_first or number * self.top % self.bottom == 0
        return self.per if whole and self.per != "PL" and not self.sides else ""


@lru_cache(maxsize=1024)
def amount(text: str) -> Amount:
    found = _AMOUNT.fullmatch(text)
    if not found:
        raise ValueError(f"'{text}' is not an amount. Write it like 2, -1(T), 2(bT) or 1d6(bT)")
    number, sides = None if found["f"] else int(found["number"]), int(found["sides"] or 0)
    if found["sides"] and (found["sign"] == "-" or found["top"]):
        raise ValueError(f"dice can only be added whole, so '{text}' cannot be used")
    if found["sides"] and not (2 <= sides <= limits.SIDES and 1 <= (number or 0) <= limits.DICE):
        raise ValueError(f"'{text}' needs 1 to {limits.DICE} dice of 2 to {limits.SIDES} sides")
    return Amount(
        sign=-1 if found["sign"] == "-" else 1,
        top=int(found["top"] or 1),
        bottom=int(found["bottom"] or 1),
        number=number,
        sides=sides,
        per=found["per"] or "",
        rounds_up=bool(found["up"]),
    )


@lru_cache(maxsize=1024)
def _fraction(text: str) -> tuple[int, int, int]:
    found = _SHARE.fullmatch(text)
    if not found:
        raise ValueError(f"'{text}' is not a fraction. Write it like 1/5 or -1/4")
    return -1 if found[1] == "-" else 1, int(found[2]), int(found[3])


def share_of(text: str, whole: int) -> int:
    """A fraction such as `-1/4` of a total. Its size is rounded down, whatever its sign."""
    sign, top, bottom = _fraction(text)
    return whole * top // bottom * sign


def with_sign(text: str) -> str:
    return text if text.startswith(("+", "-")) else f"+{text}"


def _as_text(value: Any) -> Any:
    return plain_minus(str(value)) if type(value) in (int, str) else value


def _is_amount(text: str) -> str:
    amount(text)
    return text


def _is_share(text: str) -> str:
    share_of(text, 0)
    return text


AmountText = Annotated[Text, BeforeValidator(_as_text), AfterValidator(_is_amount)]
ShareText = Annotated[Text, BeforeValidator(_as_text), AfterValidator(_is_share)]
