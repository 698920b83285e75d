from urllib.parse import urlsplit

import aiohttp
import pytest

from stockpot.bot import client, store, token
from tests.bot.loopback import Loopback
from tests.bot.server import Server


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    """No test can reach Discord, or the real token and campaigns on any platform."""

    request = aiohttp.ClientSession._request

    def on_loopback_alone(session, method, url, **options):
        if urlsplit(str(url)).hostname != "127.0.0.1":
            pytest.fail("A test tried to use the network.")
        return request(session, method, url, **options)

    monkeypatch.setattr(aiohttp.ClientSession, "_request", on_loopback_alone)
    monkeypatch.delenv(token.VARIABLE, raising=False)
    monkeypatch.setattr(token, "user_config_path", lambda *_, **__: tmp_path / "config")
    monkeypatch.setattr(store, "data_folder", lambda: tmp_path / "data")
    # So that a busy machine does not change which suggestions come too late.
    monkeypatch.setattr(client, "PATIENCE", 60)


@pytest.fixture
def discord_side(monkeypatch):
    with Loopback(monkeypatch) as side:
        yield side


@pytest.fixture
def records():
    with store.BotStore() as opened:
        yield opened


@pytest.fixture
def simcord_bot(records):
    bot = client.Bot(records)
    yield bot
    bot.dispatcher.close()


@pytest.fixture
def env(simcord_env):
    simcord_env.settle_timeout = 60
    return simcord_env


@pytest.fixture
def empty(env, records):
    return Server(env, records, "dbu")


@pytest.fixture
async def saga(env, records):
    """Dragon Ball Universe: Ann plays Mina, the cook, and Bo plays Turnip."""
    return await Server(env, records, "dbu").with_demo("Mina", "Turnip")


@pytest.fixture
async def camp(env, records):
    """5 Star Adventure: Ann plays Wren, the cook, and Bo plays Bramble."""
    return await Server(env, records, "five-star", "Trailhead").with_demo("Wren", "Bramble")
