"""One campaign as the server holds it: its pot, its links, and its latest snapshot."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from threading import Lock
from typing import Any, TypeVar

from stockpot.campaign.campaign import Campaign
from stockpot.campaign.game_cache import Version
from stockpot.campaign.pot import Pot
from stockpot.campaign.pot_contents import PotContents
from stockpot.campaign.registry import commands
from stockpot.core.actor import Actor
from stockpot.core.command import Command
from stockpot.core.errors import FileTrouble, Refusal
from stockpot.web.daily import DailyBackup
from stockpot.web.knowledge import Revision
from stockpot.web.links import Links

T = TypeVar("T")


class Missing(Refusal):
    """The address names nothing."""


@dataclass(frozen=True)
class Snapshot:
    """All that pages are drawn from, at one moment. Any change makes a new one."""

    revision: Revision
    title: str
    pot: PotContents
    seats: dict[str, Actor]
    """By key."""
    stamp: str = field(default_factory=lambda: token_hex(6))
    contexts: dict[Actor, Any] = field(default_factory=dict)
    """By role, the `SharedContext` that draws for it."""


def campaign_in(by_id: Mapping[str, T], id: str) -> T:
    if id not in by_id:
        raise Missing("That campaign is no longer there.")
    return by_id[id]


def campaign_id(path: Path) -> str:
    return sha256(bytes(path.resolve())).hexdigest()[:8]


class ServedCampaign:
    def __init__(self, campaign: Campaign, base: str = "") -> None:
        self.campaign = campaign
        self.base = base
        """What its addresses start with."""
        self.id = campaign_id(campaign.path)

        self.pot, self.links = Pot(campaign), Links(campaign)
        self.daily = DailyBackup(campaign, self.redraw)
        self.commands = dict(commands(campaign.game_type).items())
        self.latest: Snapshot | None = None
        self._lock = Lock()
        self._seen: object = None
        """What the latest snapshot was made from."""
        self._redraws = 0
        self._is_retired = False
        self._linked: Version | None = None
        """The version at which everyone last had a link."""

    def command(self, address: str) -> type[Command]:
        """The command at `party/add`."""
        if kind := self.commands.get(address.replace("/", " ")):
            return kind
        raise Missing(f"{self.campaign.game_type.title} has no such command.")

    def redraw(self) -> None:
        """Have open pages drawn again, for a change that is not in the file."""
        self._redraws += 1

    def retire(self) -> None:
        """Seat nobody, so that open pages load again and find what has taken its place."""
        self._is_retired = True

    def now(self) -> Snapshot:
        """The current snapshot. It asks the file each time, since any process may have written."""
        if self._is_retired and self.latest:
            return Snapshot(self.latest.revision, self.latest.title, self.latest.pot, seats={})
        with self._lock:
            revision = self.latest.revision if self.latest else None
            if revision is None or revision.version != self.campaign.version:
                revision = Revision(self.campaign)
            if revision.version != self._linked:
                # No page waits for the write lock. A link that it holds up is made by a later call.
                with suppress(FileTrouble):
                    self.links.make_missing(wait=False)
                    self._linked = revision.version
            shown = revision, self.campaign.title, self.pot.stored()
            seen = shown, self.links.seats.all(), self._redraws
            if self.latest is None or seen != self._seen:
                self.latest, self._seen = Snapshot(*shown, self.links.made()), seen
            return self.latest
