"""The bot on a thread of its own, beside the web table. discord.py is imported only to connect."""

import asyncio
import logging
import os
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from threading import RLock, Thread
from typing import Literal, NamedTuple

from stockpot.bot import token
from stockpot.bot.identity import Identity
from stockpot.bot.store import WHOLE_SERVER, AttachedCampaign, BotStore
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.seats import Seats
from stockpot.core.actor import Actor
from stockpot.core.errors import Refusal

log = logging.getLogger(__name__)


def check_installed() -> None:
    if not find_spec("discord"):
        raise Refusal(
            "The bot needs the discord extra. In Stockpot's folder, install it again with "
            'uv tool install ".[discord]", or with pip install ".[discord]".'
        )


def make_gm(campaign: Campaign, member: int, name: str) -> None:
    """Make a member a game master. They keep any characters that they play."""
    with Seats(campaign, "discord").editing() as seats:
        seats[str(member)] = replace(seats.get(str(member), Actor(name)), is_gm=True)


class State(NamedTuple):
    phase: Literal["stopped", "connecting", "running", "failed"]
    trouble: str = ""
    """Why it has failed, or is connecting again."""
    identity: Identity | None = None
    """Known while it runs."""


class BotService:
    """The bot as the Hosting page controls it. Any thread may start and stop it."""

    portal, variable = token.PORTAL, token.VARIABLE

    def __init__(self) -> None:
        self.state = State("stopped")
        self._lock = RLock()
        self._running: tuple[Thread, Future[None]] | None = None

    @property
    def obstacle(self) -> str:
        """Why it cannot run on this computer, if so."""
        try:
            check_installed()
        except Refusal as refusal:
            return refusal.message
        return ""

    @property
    def token_is_in(self) -> Literal["variable", "file"] | None:
        return (
            "variable" if os.getenv(token.VARIABLE) else "file" if token.file().exists() else None
        )

    def set_token(self, text: str) -> None:
        """Store a token if Discord accepts it, and start with it."""
        check_installed()
        from stockpot.bot import login

        login.check(secret := token.checked(text))
        with self._lock:
            token.store(secret)
            self.stop()
            self.start()

    def start(self) -> None:
        check_installed()
        with self._lock:
            if self.state.phase in ("connecting", "running"):
                return
            if not (secret := token.find()):
                raise Refusal("The bot has no token yet.")
            self.stop()
            self.state, stopped = State("connecting"), Future[None]()
            thread = Thread(target=self._run, args=[secret, stopped], name="discord", daemon=True)
            self._running = thread, stopped
            thread.start()

    def stop(self) -> None:
        """Returns once the answers that were on their way have gone."""
        with self._lock:
            if self._running:
                thread, stopped = self._running
                stopped.cancel()
                thread.join()
            self.state, self._running = State("stopped"), None

    def _report(self, news: Identity | Refusal) -> None:
        if isinstance(news, Identity):
            self.state = State("running", identity=news)
        else:
            self.state = State("connecting", news.message)

    def _run(self, secret: str, stopped: Future[None]) -> None:
        async def serve() -> None:
            from stockpot.bot import login

            with BotStore() as store:
                serving = asyncio.create_task(login.serve(secret, store, self._report))
                asyncio.wrap_future(stopped).add_done_callback(lambda _: serving.cancel())
                with suppress(asyncio.CancelledError):
                    await serving

        try:
            asyncio.run(serve())
        except Refusal as refusal:
            self.state = State("failed", refusal.message)
        except Exception:
            log.exception("The Discord bot has stopped")
            self.state = State("failed", "The bot went wrong. Stockpot's window says more.")

    def campaigns(self) -> dict[int, Path]:
        """The file that each server plays, outside any channel that has its own."""
        with BotStore() as store:
            return {at.server: at.file for at in store.attached() if at.channel == WHOLE_SERVER}

    def play(self, server: int, file: Path | None) -> None:
        """Have a server play this campaign or none. Whoever made the bot is a game master."""
        identity = self.state.identity
        if not identity or server not in identity.servers:
            raise Refusal("The bot is not running in that server.")
        with BotStore() as store:
            if file:
                with Campaign.open(file) as campaign:
                    attached = AttachedCampaign(server, WHOLE_SERVER, file.resolve())
                    store.attach(attached, replacing=True)
                    make_gm(campaign, identity.owner.id, identity.owner.name)
            elif store.find(server, WHOLE_SERVER):
                store.detach(server, WHOLE_SERVER)
