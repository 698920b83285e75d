"""Each cook and Heartiness, and what such a meal is worth apart from its portions' values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import gcd
from typing import NamedTuple

from ..rules import bonuses, eating, metabolism
from ..rules.meal import terms
from ..rules.pack import HEALTHY, UNHEALTHY, Pack, Status
from ..rules.rows import Character, Contents
from .items import NO_STATUSES, StatusKey, StatusKeys
from .worth import Worth

RUN_STATUSES = (HEALTHY, UNHEALTHY)
"""Those that a run of meals gives."""


class Case(NamedTuple):
    """One cook's meals of one Heartiness."""

    cook: Character
    heartiness: int
    diners: tuple[int, ...]
    """Those who have room, as `Cases` numbers them."""
    mix: tuple[int, int]
    """In lowest terms, how many take a portion's gains and how many its losses."""
    scale: int
    """What a point of value in that mix is worth."""
    base: Mapping[int, int]
    """Its base worth with no status, by the sign of the Healthiness."""


def after_cooking(rules: Pack, cook: Character, eater: Character) -> Character:
    return metabolism.act(rules, eater) if eater.id == cook.id else eater


def body_of(eater: Character, *ignoring: str) -> str:
    """Equal for eaters who differ only in who they are, and in these fields."""
    return eater.model_dump_json(exclude={"id", "name", *ignoring})


def room(eater: Character) -> int:
    return eater.max_fullness - eater.fullness


def has_room(eater: Character, heartiness: int, allow_stuffed: bool) -> bool:
    return allow_stuffed or not eating.would_stuff(eater, heartiness)


class Cases:
    """Asks the resolver about meals with no bonuses, once for eaters who are alike."""

    def __init__(
        self,
        worth: Worth,
        eaters: Sequence[Character],
        statuses: Mapping[StatusKey, Status],
        sure: StatusKeys,
    ) -> None:
        """`sure` is the statuses of the ingredients that must go in."""
        self._worth, self._eaters, self._statuses, self._sure = worth, eaters, statuses, sure
        self._diners: list[Character] = []
        self._numbers: dict[str, int] = {}
        self._empty = {
            sign: Contents(healthiness=sign, terms=terms(worth.rules, sign)) for sign in (-1, 0, 1)
        }
        self._runs_matter = bool(worth.point["healthy_run"]) or any(
            worth.matters(slug, worth.rules.statuses[slug]) for slug in RUN_STATUSES
        )
        self._gains: dict[tuple[int, int, StatusKeys, int], int] = {}

    def _number(self, eater: Character) -> int:
        """The same for eaters to whom every meal does the same."""
        if (number := self._numbers.get(body := body_of(eater, "skills"))) is None:
            number = self._numbers[body] = len(self._diners)
            self._diners.append(eater)
        return number

    def of(
        self,
        cook: Character,
        heartinesses: Iterable[int],
        signs: Sequence[int],
        allow_stuffed: bool,
    ) -> Iterator[Case]:
        """For as long as anyone has room."""
        rules, known = self._worth.rules, self._diners
        seated = [self._number(after_cooking(rules, cook, eater)) for eater in self._eaters]
        spared = {n for n in set(seated) if bonuses.ignores_drawbacks(rules, known[n])}
        for heartiness in heartinesses:
            diners = tuple(n for n in seated if has_room(known[n], heartiness, allow_stuffed))
            if not diners:
                return
            losers = sum(n not in spared for n in diners)
            common = gcd(len(diners), losers)
            yield Case(
                cook=cook,
                heartiness=heartiness,
                diners=diners,
                mix=(len(diners) // common, losers // common),
                scale=common * self._worth.times(heartiness),
                base={sign: self.base(diners, heartiness, sign, NO_STATUSES) for sign in signs},
            )

    def base(self, diners: Sequence[int], heartiness: int, sign: int, statuses: StatusKeys) -> int:
        """What a meal with no bonuses gains these diners."""
        worth, meal = self._worth, (heartiness, sign * self._runs_matter, statuses | self._sure)
        for n in diners:
            if (*meal, n) not in self._gains:
                # The portions' values already count the goal's weight on Healthiness.
                counted = worth.point["healthiness"] * meal[1] * worth.times(heartiness)
                self._gains[*meal, n] = worth.gain(self._diners[n], self._bare(*meal)) - counted
        return sum([self._gains[*meal, n] for n in diners])

    def most_from(self, status: StatusKey, case: Case) -> int:
        """The most that one status adds. Only those of a run depend on the Healthiness."""
        signs = list(case.base)[: None if status[0] in RUN_STATUSES else 1]
        return max(
            self.base(case.diners, case.heartiness, sign, frozenset([status])) - case.base[sign]
            for sign in signs
        )

    def _bare(self, heartiness: int, sign: int, statuses: StatusKeys) -> Contents:
        given = {key[0]: self._statuses[key] for key in sorted(statuses)}
        return self._empty[sign].but(heartiness=heartiness, statuses=given)
