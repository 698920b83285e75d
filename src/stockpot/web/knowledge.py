"""What each role knows of a campaign after one step.

A role is the game master, or all the players who know the same secrets. Each has a `Knowledge` of
its own, which can reach no other's view, and which the next step replaces whole. So what it keeps
needs no key for the reader, and is never invalidated.
"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from stockpot.campaign.campaign import Campaign
from stockpot.campaign.registry import commands
from stockpot.core.actor import GM, ONLOOKER, Actor
from stockpot.core.command import Query
from stockpot.core.game import AnyGame

RESULTS_KEPT = 64
"""Of each kind, since readers can ask for any number of searches."""


class Knowledge:
    def __init__(self, campaign: Campaign, view: AnyGame) -> None:
        self._campaign, self.view, self.role = campaign, view, view.actor
        self.ask = lru_cache(RESULTS_KEPT)(self.run)
        """`run`, with the result kept."""
        self.once = lru_cache(RESULTS_KEPT)(self._work_out)
        """What a function makes of the game and some arguments, with the result kept."""

    def run(self, path: str, **values: Any) -> Any:
        """The result of a command that changes nothing."""
        command = commands(self._campaign.game_type)[path].parse(values)
        if not isinstance(command, Query):
            return self._campaign.run(command, self.role)
        command.authorise(view := self.view.fork())
        return command.run(view)

    def _work_out(self, work: Callable[..., Any], *arguments: Hashable) -> Any:
        return work(self.view.fork(), *arguments)


class Revision:
    """The campaign after one step."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        with campaign.reading():
            self.version, self.mark, self.truth = campaign.version, campaign.mark, campaign.view()
        self._knowledge: dict[Actor, Knowledge] = {}

    @cached_property
    def _masked(self) -> list[int]:
        """The characters who have a secret from other players."""
        return list(self.truth.masks())

    def known_to(self, actor: Actor) -> Knowledge:
        privy = frozenset(filter(actor.is_privy_to, self._masked))
        role = GM if actor.is_gm else replace(ONLOOKER, privy=privy)
        if role not in self._knowledge:
            self._knowledge.setdefault(role, Knowledge(self._campaign, self.truth.view(role)))
        return self._knowledge[role]
