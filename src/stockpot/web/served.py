"""One campaign as the server holds it: its pot, its links, and its latest snapshot."""

from collections.abc import Callable, Hashable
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
from stockpot.campaign.registry import commands
from stockpot.core.actor import Actor
from stockpot.core.command import Command
from stockpot.core.errors import FileTrouble, Refusal
from stockpot.web.daily import DailyBackup
from stockpot.web.links import Links

T = TypeVar("T")


class Missing(Refusal):
    """The address names nothing."""


class Memo(dict[Hashable, Any]):
    def recall(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self:
            self[key] = work()
        found: T = self[key]
        return found


@dataclass(frozen=True)
class Snapshot:
    """What viewers share until the campaign, the pot or a link changes."""

    version: Version
    mark: str
    """What a correction expects, so that it is refused if the campaign has moved on."""
    seats: dict[str, Actor]
    by_revision: Memo
    """What only a new step can change."""
    by_snapshot: Memo = field(default_factory=Memo)
    stamp: str = field(default_factory=lambda: token_hex(6))


def _unseated() -> Snapshot:
    return Snapshot(Version(-1, -1), "", {}, Memo())


def campaign_id(path: Path) -> str:
    return sha256(bytes(path.resolve())).hexdigest()[:8]


class ServedCampaign:
    def __init__(self, campaign: Campaign, base: str = "") -> None:
        self.campaign = campaign
        self.base = base
        """What its addresses start with."""
        self.id = campaign_id(campaign.path)

        self.pot, self.links = Pot(campaign), Links(campaign)
        self.daily = DailyBackup(campaign, self.outdate)
        self.commands = dict(commands(campaign.game_type).items())
        self.shelves: dict[Hashable, Any] = {}
        """Each shelf as it was last drawn, with what it was drawn from."""
        self._lock = Lock()
        self._seen: object = None
        self._outdated = object()
        self._is_retired = False
        self._linked: Version | None = None
        """The version at which everyone last had a link."""
        self.latest = _unseated()

    def command(self, address: str) -> type[Command]:
        """The command at `party/add`."""
        if kind := self.commands.get(address.replace("/", " ")):
            return kind
        raise Missing(f"{self.campaign.game_type.title} has no such command.")

    def outdate(self) -> None:
        """Make the next snapshot a new one."""
        self._outdated = object()

    def retire(self) -> None:
        """Seat nobody, so that open pages load again and find what has taken its place."""
        self._is_retired = True

    def now(self) -> Snapshot:
        """The current snapshot. It asks the file each time, since any process may have written."""
        if self._is_retired:
            return _unseated()
        with self._lock:
            with self.campaign.reading():
                version, mark, last = self.campaign.version, self.campaign.mark, self.latest
            if version != self._linked:
                # No page waits for the write lock. A link that it holds up is made by a later call.
                with suppress(FileTrouble):
                    self.links.make_missing(wait=False)
                    self._linked = version
            seen = version, self.pot.stored(), self.links.seats.all(), self._outdated
            if seen != self._seen:
                kept = last.by_revision if version == last.version else Memo()
                self.latest, self._seen = Snapshot(version, mark, self.links.made(), kept), seen
            return self.latest
