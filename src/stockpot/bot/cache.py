"""The campaigns that were used last, kept open."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Lock

from stockpot.campaign.campaign import Campaign
from stockpot.core.errors import FileTrouble

KEPT_OPEN = 32


class CampaignCache:
    """Open campaigns. Each is lent to one thread at a time, so none is closed while in use."""

    def __init__(self) -> None:
        self._idle: dict[tuple[Path, int], Campaign] = {}
        self._lock = Lock()

    @contextmanager
    def borrow(self, path: Path) -> Iterator[Campaign]:
        try:
            # A backup moved into place is another file, which an open connection would not see.
            key = path, path.stat().st_ino
        except OSError as error:
            raise FileTrouble(f"{path} cannot be found. Put it back, or detach it.") from error
        with self._lock:
            campaign = self._idle.pop(key, None)
        campaign = campaign or Campaign.open(path)
        with ExitStack() as afterwards:
            afterwards.callback(self._keep, key, campaign)
            try:
                with campaign.diagnosing():
                    yield campaign
            except FileTrouble:
                # Opening it afresh is the cure if another campaign was copied over it.
                afterwards.pop_all()
                campaign.close()
                raise

    def _keep(self, key: tuple[Path, int], campaign: Campaign) -> None:
        with self._lock:
            if twin := self._idle.pop(key, None):
                twin.close()
            self._idle[key] = campaign
            if len(self._idle) > KEPT_OPEN:
                self._idle.pop(next(iter(self._idle))).close()

    def close(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.popitem()[1].close()
