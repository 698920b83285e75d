"""Keeping open pages current. Each is drawn once a change, and is sent the regions that differ."""

import asyncio
import json
import logging
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Hashable, Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass, field

from stockpot.core.actor import Actor
from stockpot.core.errors import Refusal
from stockpot.web.links import holder
from stockpot.web.served import ServedCampaign, Snapshot

POLL_SECONDS = 0.02
"""How often the file is asked about other processes' changes. This server's own show at once."""
Regions = Mapping[str, str]
Event = dict[str, str]


@dataclass(eq=False)
class Viewer:
    key: str
    page: Hashable
    draw: Callable[[Snapshot, Actor], Regions]
    stamp: str | None = None
    regions: Regions | None = None
    """None once the page is no longer theirs to see."""
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class Broadcaster:
    """Sends one campaign's changes to its open pages."""

    def __init__(self, served: ServedCampaign) -> None:
        self._served = served
        self._viewers: set[Viewer] = set()
        self._woken = asyncio.Event()
        self._watcher: asyncio.Task[None] | None = None

    def wake(self) -> None:
        """Look for a change at once, and not at the next poll."""
        self._woken.set()

    def has_drawn(self, snapshot: Snapshot) -> bool:
        return all(viewer.stamp == snapshot.stamp for viewer in self._viewers)

    async def follow(self, viewer: Viewer, seen: str) -> AsyncGenerator[Event]:
        """Events for a page that was drawn from the snapshot `seen`. A slow reader skips ahead."""
        self._viewers.add(viewer)
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        self.wake()
        sent: Regions | None = None
        try:
            while await viewer.changed.wait() and (regions := viewer.regions) is not None:
                viewer.changed.clear()
                if sent is None:
                    sent = regions if viewer.stamp == seen else {}
                differing = {id: html for id, html in regions.items() if sent.get(id) != html}
                sent = regions
                yield {"data": json.dumps({"stamp": viewer.stamp, "regions": differing})}
            yield {"event": "gone", "data": "{}"}
        finally:
            self._viewers.discard(viewer)

    async def once(self, viewer: Viewer, seen: str, wait: float) -> AsyncIterator[Event]:
        """A stream of one event: the next change, or after `wait` seconds that there was none.

        A proxy that holds a stream back must pass it on when it ends.
        """
        async with aclosing(self.follow(viewer, seen)) as events:
            event = await anext(events)
            if viewer.stamp == seen and viewer.regions is not None:
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait):
                        event = await anext(events)
        yield event

    async def _watch(self) -> None:
        while self._viewers:
            self._woken.clear()
            # A file that is locked or missing for now may be back by the next poll.
            with suppress(Refusal):
                stamp, drawn = await asyncio.to_thread(self._draw, list(self._viewers))
                for viewer, regions in drawn.items():
                    viewer.stamp, viewer.regions = stamp, regions
                    viewer.changed.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), POLL_SECONDS)

    def _draw(self, viewers: list[Viewer]) -> tuple[str, dict[Viewer, Regions | None]]:
        snapshot = self._served.now()
        behind = [viewer for viewer in viewers if viewer.stamp != snapshot.stamp]
        alike = {(viewer.key, viewer.page): viewer for viewer in behind}
        pages = {which: _page(self._served, viewer, snapshot) for which, viewer in alike.items()}
        return snapshot.stamp, {viewer: pages[viewer.key, viewer.page] for viewer in behind}


def _page(served: ServedCampaign, viewer: Viewer, snapshot: Snapshot) -> Regions | None:
    actor = holder(snapshot.seats, viewer.key)
    try:
        with served.campaign.diagnosing():
            return viewer.draw(snapshot, actor) if actor else None
    except Refusal:
        return None
    except Exception:
        # One page that cannot be drawn must not freeze everyone else's.
        logging.getLogger(__name__).exception("A live page could not be drawn")
        return None
