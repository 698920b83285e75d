"""Connecting to Discord, with each way that can fail put in plain words."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import aiohttp
import discord

from stockpot.bot import token
from stockpot.bot.client import Bot
from stockpot.bot.store import BotStore
from stockpot.core.errors import Refusal

# The bot has no use for voice, so the libraries for it are not missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


@contextmanager
def _explained(secret: str) -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        in_variable = os.getenv(token.VARIABLE, "").strip() == secret
        fix = f"set {token.VARIABLE} to it" if in_variable else "run `stockpot bot setup --new`"
        raise Refusal(
            "Discord does not accept that token. Press Reset Token on your application's Bot page "
            f"at {token.PORTAL} for a new one, then {fix}."
        ) from None
    except (discord.HTTPException, discord.ConnectionClosed) as error:
        raise Refusal(f"Discord turned the bot away: {error}. Try again later.") from None
    except (OSError, aiohttp.ClientError, discord.GatewayNotFound):
        raise Refusal("Discord cannot be reached. Check this machine's connection.") from None


def _invite(client: discord.Client) -> str:
    """Answers to interactions need no permission, so it asks for none."""
    assert client.application_id
    return discord.utils.oauth_url(client.application_id, permissions=discord.Permissions.none())


def invite_link(secret: str) -> str:
    """Check the token with Discord, which also says whose it is."""

    async def ask() -> str:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(secret)
            return _invite(client)

    with _explained(secret):
        return asyncio.run(ask())


def serve(secret: str, store: BotStore, on_login: Callable[[str], None]) -> None:
    """Run the bot until it is interrupted. `on_login` is handed the invite link."""

    async def run() -> None:
        async with Bot(store) as bot:
            await bot.login(secret)
            on_login(_invite(bot))
            await bot.connect()

    with _explained(secret):
        asyncio.run(run())
