"""Everything that one server holds: a single campaign, or the start page and its many."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

from stockpot.campaign.campaign import Campaign
from stockpot.core.errors import FileTrouble, Refusal
from stockpot.web.bot import Bot
from stockpot.web.jobs import Jobs
from stockpot.web.lan import Lan
from stockpot.web.library import Library
from stockpot.web.links import new_key, opens
from stockpot.web.live import POLL_SECONDS, Broadcaster
from stockpot.web.network import Network
from stockpot.web.served import ServedCampaign, campaign_id

T = TypeVar("T")


class Site:
    def __init__(self, network: Network, serves: Path | Library) -> None:
        self.network = network
        self.key = new_key()
        """The start page's key, which lasts until the server stops."""
        self.library = serves if isinstance(serves, Library) else None
        self._served = (
            {"": ServedCampaign(Campaign.open(serves))} if isinstance(serves, Path) else {}
        )
        self._broadcasters: dict[ServedCampaign, Broadcaster] = {}
        self._tickets: dict[str, str] = {}
        self._opening = Lock()
        self._made: dict[str, Any] = {}
        self._making = Lock()
        self.is_quitting = False
        """Set by anything that wants the server to tell the open pages, and stop."""
        self.playing: Path | None = None
        """The campaign that the host has gone to from the start page, until they come back."""
        self.jobs = Jobs()
        self.bot: Bot | None = None
        self.lan = Lan(network, self.redraw)

    def made_once(self, request: str | None, make: Callable[[], T]) -> T:
        """What `make` returns. A request that is sent again gets what it first made."""
        if not request:
            return make()
        with self._making:
            if request not in self._made:
                self._made[request] = make()
            made: T = self._made[request]
            return made

    def paths(self) -> dict[str, Path]:
        """Every campaign by its id, with those that are gone but have left backups."""
        if self.library:
            return self.library.paths() | self.library.gone()
        return {served.id: served.campaign.path for served in self._served.values()}

    def opened(self) -> list[ServedCampaign]:
        return list(self._served.values())

    def back_up(self, *, at_once: bool = False) -> None:
        for served in self.opened():
            served.daily.refresh(at_once=at_once)

    def served(self, id: str = "") -> ServedCampaign | None:
        if id not in self._served and self.library and (path := self.library.paths().get(id)):
            # Opening may mean an upgrade, which the campaigns that are open must not wait for.
            with self._opening:
                if id not in self._served:
                    self._served[id] = ServedCampaign(Campaign.open(path), f"/t/{id}")
        return self._served.get(id)

    def served_for(
        self, key: str, id: str = "", *, anywhere: bool = False
    ) -> ServedCampaign | None:
        """The campaign that an address means.

        An id follows from where a file is, so once that has moved the key must find it. With
        `anywhere`, it does so even if another file has taken its place.
        """
        if not self.library:
            return self.served()
        named = self.served(id)
        if named and named.campaign.path.is_file() and not anywhere:
            return named
        paths = sorted(self.library.paths().items(), key=lambda each: each[0] != id)
        path = next((path for _, path in paths if key and opens(path, key)), None)
        return self.served_at(path) if path else named

    def served_at(self, path: Path) -> ServedCampaign | None:
        """The campaign at a path, opened afresh if its file has been moved or replaced."""
        id = campaign_id(path) if self.library else ""
        if held := self._served.get(id):
            try:
                held.now()
            except FileTrouble:
                self._served[id] = ServedCampaign(Campaign.open(path), held.base)
                held.retire()
        return self.served(id)

    def broadcaster(self, served: ServedCampaign) -> Broadcaster:
        return self._broadcasters.setdefault(served, Broadcaster(served))

    def wake_broadcasters(self) -> None:
        for broadcaster in self._broadcasters.values():
            broadcaster.wake()

    def redraw(self) -> None:
        """Have open pages drawn again, for a change that is in no campaign's file."""
        for served in self.opened():
            served.redraw()

    async def tell_pages(self) -> None:
        """Redraw, and wait until every open page has been."""
        self.redraw()
        for served, broadcaster in list(self._broadcasters.items()):
            with suppress(Refusal):
                while not broadcaster.has_drawn(await asyncio.to_thread(served.now)):
                    await asyncio.sleep(POLL_SECONDS)

    def ticket(self, key: str, chosen: str = "") -> str:
        """A single-use stand-in for a key, for a browser's command line, which others can read."""
        self._tickets[ticket := chosen or new_key()] = key
        return ticket

    def redeem(self, given: str) -> str:
        return self._tickets.pop(given, given)

    def close(self) -> None:
        self.lan.close()
        for served in self._served.values():
            served.campaign.close()
