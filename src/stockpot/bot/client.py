"""The gateway client: it acknowledges before it acts, and leaves all blocking work to threads."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

import discord
from aiohttp import BaseConnector

from stockpot.bot import interactions
from stockpot.bot.context import Caller
from stockpot.bot.dispatcher import Dispatcher
from stockpot.bot.interactions import REFUSED
from stockpot.bot.memory import Memory
from stockpot.bot.posts import Reply, private_reply
from stockpot.bot.store import BotStore
from stockpot.core.errors import Refusal

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

PATIENCE = 1.5
"""Seconds to wait for suggestions. Discord allows three, travel included."""
NEWS_PAUSE = 2
_LAST_ANSWERS = 10
"""Seconds that closing waits for the answers that are on their way."""
_THREADS = 16
_FAULT = "Stockpot went wrong, and has logged why. Check the game's log before you try again."


_DONE = "That was done, once. Discord did not take the answer, so here it is for you alone."

log = logging.getLogger(__name__)


def _privately(reply: Reply) -> Reply:
    """A change's answer, for when it could not be sent as it was."""
    messages = (each._replace(private=True, unlinked=False) for each in reply.messages)
    return Reply([*private_reply(_DONE, "plain").messages, *messages], mark=reply.mark)


class Bot(discord.Client):
    def __init__(
        self, store: BotStore, memory: Memory | None = None, connector: BaseConnector | None = None
    ) -> None:
        super().__init__(
            connector=connector,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.25,
        )
        self.dispatcher, self._memory = Dispatcher(store), memory or Memory()
        self._answering: set[asyncio.Task[None]] = set()
        self._is_closing = False
        self._threads = ThreadPoolExecutor(_THREADS, "stockpot")
        self._queues: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    async def setup_hook(self) -> None:
        # A CommandTree wants a Python signature for each command, and ours are data already.
        assert self.application_id
        await self.http.bulk_upsert_global_commands(
            self.application_id, self.dispatcher.slash_commands
        )

    async def close(self) -> None:
        self._is_closing = True
        if self._answering:
            await asyncio.wait(self._answering, timeout=_LAST_ANSWERS)
        await super().close()
        await asyncio.to_thread(self._threads.shutdown)
        self.dispatcher.close()

    async def announce(self) -> None:
        """Tell each table of an encounter that has started or ended elsewhere."""
        for channel, messages in await self._in_turn("news", self.dispatcher.news):
            try:
                for message in messages:
                    await interactions.post(self, channel, message)
            except REFUSED as error:
                log.warning("An encounter could not be announced in channel %s: %s", channel, error)

    async def keep_announcing(self) -> None:
        await self.wait_until_ready()
        while not self._is_closing:
            try:
                await self.announce()
            except Exception:
                await self.on_error("announce")
            await asyncio.sleep(NEWS_PAUSE)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if self._is_closing:
            return
        typing = interaction.type is discord.InteractionType.autocomplete
        work = asyncio.create_task((self._suggest if typing else self._serve)(interaction))
        self._answering.add(work)
        try:
            await work
        except REFUSED as error:
            log.warning("Discord did not take an answer: %s", error)
        finally:
            self._answering.discard(work)

    async def _serve(self, interaction: discord.Interaction) -> None:
        """Nothing is done until Discord has taken the acknowledgement.

        If that comes too late, the caller is told that the bot did not respond and tries again.
        """
        try:
            caller = interactions.caller(interaction)
        except Refusal as refusal:
            await interaction.response.send_message(str(refusal), ephemeral=True)
            return
        caller = caller._replace(seen=self._memory.seen_by(caller))
        await interactions.acknowledge(interaction)
        asked = interactions.asked(interaction)
        lost = self._memory.take_lost(caller, asked)
        reply = lost or await self._reply(interaction, caller)
        try:
            await interactions.deliver(interaction, reply)
        except REFUSED:
            if not (lost or reply.acted):
                raise
            self._memory.note_lost(caller, asked, reply := lost or _privately(reply))
            await interactions.deliver(interaction, reply)
            self._memory.take_lost(caller, asked)
        self._memory.note_shown(caller, reply)

    async def _reply(self, interaction: discord.Interaction, caller: Caller) -> Reply:
        try:
            return await self._answer(interaction, caller)
        except Refusal as refusal:
            return private_reply(str(refusal))
        except Exception:
            await self.on_error("on_interaction")
            return private_reply(_FAULT)

    async def _answer(self, interaction: discord.Interaction, caller: Caller) -> Reply:
        if message := interaction.message:
            pressed = interactions.data(interaction)["custom_id"], message.flags.ephemeral
            return await self._in_turn(caller.server, self.dispatcher.press, caller, *pressed)
        address, options = interactions.invoked(interaction)
        given = {
            option["name"]: await interactions.value(interaction, option) for option in options
        }
        return await self._in_turn(caller.server, self.dispatcher.command, caller, address, given)

    async def _suggest(self, interaction: discord.Interaction) -> None:
        caller = interactions.caller(interaction)
        address, options = interactions.invoked(interaction)
        typed = next((o["name"], str(o["value"])) for o in options if o.get("focused"))
        queue, complete = (caller.server, "typing"), self.dispatcher.complete
        work = asyncio.create_task(self._in_turn(queue, complete, caller, address, *typed))
        # Suggestions cannot be deferred, so late ones become none.
        in_time, _ = await asyncio.wait([work], timeout=PATIENCE)
        names = work.result() if in_time else []
        await interaction.response.autocomplete(
            [discord.app_commands.Choice(name=name, value=name) for name in names]
        )
        await work

    async def _in_turn(self, queue: object, work: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """Run `work` on a thread, after all earlier work in its queue.

        Each server has a queue, so two presses cannot both act, and a locked file takes one thread.
        """
        async with self._queues.setdefault(queue, asyncio.Lock()):
            return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)
