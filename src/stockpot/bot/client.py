"""The gateway client: it acknowledges in time, and leaves all blocking work to threads."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

import discord

from stockpot.bot import interactions
from stockpot.bot.dispatcher import Dispatcher
from stockpot.bot.posts import Reply, private_reply
from stockpot.bot.store import BotStore
from stockpot.core.errors import Refusal

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

PATIENCE = 1.5
"""Seconds to wait for an answer before deferring. Discord allows three, travel included."""
_THREADS = 16
_FAULT = "Stockpot went wrong, and has logged why. Check the game's log before you try again."


class Bot(discord.Client):
    def __init__(self, store: BotStore) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.dispatcher = Dispatcher(store)
        self._threads = ThreadPoolExecutor(_THREADS, "stockpot")
        self._queues: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    async def setup_hook(self) -> None:
        # A CommandTree wants a Python signature for each command, and ours are data already.
        assert self.application_id
        await self.http.bulk_upsert_global_commands(
            self.application_id, self.dispatcher.slash_commands
        )

    async def close(self) -> None:
        await super().close()
        await asyncio.to_thread(self._threads.shutdown)
        self.dispatcher.close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.autocomplete:
            await self._suggest(interaction)
            return
        work = asyncio.create_task(self._answer(interaction))
        if not (await asyncio.wait([work], timeout=PATIENCE))[0]:
            await interactions.defer(interaction)
        try:
            reply = await work
        except Refusal as refusal:
            reply = private_reply(str(refusal))
        except Exception:
            await interactions.deliver(interaction, private_reply(_FAULT))
            raise
        await interactions.deliver(interaction, reply)

    async def _answer(self, interaction: discord.Interaction) -> Reply:
        caller = interactions.caller(interaction)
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
        """A server's work is done in order, so two presses cannot both act.

        A server whose file is locked then also holds up nobody else.
        """
        async with self._queues.setdefault(queue, asyncio.Lock()):
            return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)
