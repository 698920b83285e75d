"""The Discord bot with many campaigns in one process, and with a large pantry.

    python -m benchmarks.bot [CAMPAIGNS]

Method: the real bot runs against simcord, offline, with one server for each campaign (500 by
default). The campaigns are each game's demo in turn, and one in ten has 300 more ingredients. In
each, the game master asks for the status, the seats, suggestions and the pantry, plans if the
pantry is large, cooks, and presses Eat. Memory is the whole process's peak, so it includes the
simulator's copy of every server and message.

A time runs from the bot's receiving an interaction to its having sent the whole answer, so it
leaves out Discord and the network, but takes in the simulator's own work. Its ratio is to listing
the seats, which does next to nothing else.
A "cold" answer opens the campaign's file, and a "warm" one finds it open.

Open files are counted in /proc, and are left out where there is none.
"""

import asyncio
import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

import simcord
from simcord.backend import serializers
from simcord.interactions import base_payload, store_interaction_attachment
from simcord.results import InteractionResult, ResponseMessage

from benchmarks import sheets
from benchmarks.measure import peak_megabytes
from stockpot import Actor, Refusal, demo
from stockpot.bot.client import Bot
from stockpot.bot.posts import WARNING
from stockpot.bot.store import WHOLE_SERVER, AttachedCampaign, BotStore
from stockpot.campaign.registry import commands
from stockpot.campaign.seats import Seats
from stockpot.core.fields import Upload
from stockpot.core.names import slugify

OPTION_TYPES = {str: 3, int: 4, bool: 5, Upload: 11}
GAMES = {
    "dbu": (sheets.dbu_food, {"ingredients": "Rice, Milk"}),
    "five-star": (sheets.five_star_food, {"ingredients": "Rice, Egg"}),
    "dbu-0.9.3": (sheets.system_food, {"best": True}),
    "monster-kitchen": (sheets.system_food, {"ingredients": "Eye"}),
    "camp-meals": (sheets.system_food, {"recipe": "Trail Stew"}),
}
"""Each game's rows for a larger pantry, and what is cooked."""


def seat(campaign, gm):
    Seats(campaign, "discord").give(str(gm.id), Actor(gm.name, is_gm=True))


def template(folder, game, extra, gm):
    with demo.build(folder / f"{game}-{extra}.template", game) as campaign:
        if extra:
            sheet = Upload(name="pantry.csv", data=sheets.as_csv(GAMES[game][0](extra, Random(0))))
            campaign.run(commands(campaign.game_type)["pantry import"](file=sheet))
        seat(campaign, gm)
        return campaign.path


class TimedBot(Bot):
    answered: asyncio.Future

    async def on_interaction(self, interaction):
        start = perf_counter()
        try:
            await super().on_interaction(interaction)
        finally:
            self.answered.set_result(perf_counter() - start)


class Session:
    """Sends interactions as the gateway does, since simcord's actors idle after each one."""

    def __init__(self, env, gm):
        self.env, self.gm, self.times = env, gm, defaultdict(list)

    async def send(self, row, channel, type, data, message=None):
        backend, bot = self.env.backend, self.env.bot
        ids = {"channel_id": channel.id, "guild_id": channel.guild.id, "user_id": self.gm.id}
        record, payload = base_payload(backend, type=type, data=data, **ids)
        if message:
            stored = backend.get_message(channel.id, message.id)
            payload["message"] = serializers.message_payload(backend, stored)
            record.source_message_id = message.id
        bot.answered = asyncio.get_running_loop().create_future()
        backend.emit("INTERACTION_CREATE", payload)
        self.times[row].append(await bot.answered)
        result = InteractionResult(self.env, record)
        posted = [m for m in backend.messages[channel.id].values() if m.id > record.id]
        answer = ResponseMessage(self.env, posted[-1]) if posted else result.response
        if answer and answer.ephemeral and answer.content.startswith(WARNING):
            raise Refusal(answer.content)
        assert answer or result.autocomplete_choices, row
        return answer

    async def slash(self, row, channel, address, /, *, typing=False, **given):
        root, *words = address.split()
        options, resolved = [], {}
        for name, value in given.items():
            kind = OPTION_TYPES[type(value)]
            if isinstance(value, Upload):
                upload = self.env.backend, channel.id, value.name, value.data, resolved
                value = store_interaction_attachment(*upload)
            options.append({"name": name, "value": value, "type": kind, "focused": typing})
        for depth, word in enumerate(reversed(words), 1):
            options = [{"name": word, "type": depth, "options": options}]
        data = {"id": "1", "type": 1, "name": root, "options": options, "resolved": resolved}
        return await self.send(row, channel, 4 if typing else 2, data)

    async def press(self, row, channel, message):
        id = message.components[0]["components"][0]["custom_id"]
        return await self.send(row, channel, 3, {"custom_id": id, "component_type": 2}, message)

    async def play(self, channel, game, large):
        size, root = "300 more" if large else "demo", slugify(game)
        await self.slash(f"status, cold, {size}", channel, f"{root} status")
        await self.slash("seats, warm", channel, "stockpot seats")
        await self.slash(
            f"suggest, warm, {size}", channel, f"{root} cook", typing=True, ingredients="e"
        )
        await self.slash(f"pantry, warm, {size}", channel, f"{root}-prep pantry list")
        if large:
            await self.slash(f"plan {game}, warm, {size}", channel, f"{root} plan")
        pot = GAMES[game][1] | {"total": 30}
        cooked = await self.slash(f"cook {game}, warm, {size}", channel, f"{root} cook", **pot)
        await self.press(f"press Eat, warm, {size}", channel, cooked)


def footprint():
    files = Path("/proc/self/fd")
    opened = f", {len(list(files.iterdir()))} open files" if files.exists() else ""
    return f"peak memory {peak_megabytes():.0f} MB{opened}"


async def main(folder, campaigns):
    with BotStore(folder) as store:
        async with simcord.run(TimedBot(store), settle_timeout=600) as env:
            gm = env.create_user("gm")
            slugs = list(GAMES)
            kinds = [(game, large) for game in slugs for large in (False, True)]
            files = {
                (game, large): template(folder, game, 300 * large, gm) for game, large in kinds
            }
            session = Session(env, gm)
            for number in range(campaigns):
                game, large = slugs[number % len(slugs)], number // len(slugs) % 10 == 0
                guild = env.create_guild(owner=gm)
                file = shutil.copy(files[game, large], folder / f"{number}.stockpot")
                store.attach(AttachedCampaign(guild.id, WHOLE_SERVER, file))
                await session.play(guild.create_text_channel("table"), game, large)
                if number + 1 in (campaigns // 10, campaigns):
                    print(f"After {number + 1:,} campaigns: {footprint()}")
            env.bot.dispatcher.close()
    base = median(session.times["seats, warm"])
    print(f"{'':38}{'median ms':>10}{'worst ms':>10}{'ratio':>8}")
    for row, times in sorted(session.times.items(), key=lambda each: median(each[1])):
        middle = median(times)
        print(f"{row:38}{middle * 1000:10.1f}{max(times) * 1000:10.1f}{middle / base:8.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch).resolve(), int(sys.argv[1]) if sys.argv[1:] else 500))
