import aiohttp
import pytest

from stockpot.bot import client, store, token
from tests.bot.server import Server


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    """No test can reach Discord, or the real token and campaigns on any platform."""

    def refuse(*_, **__):
        pytest.fail("A test tried to use the network.")

    monkeypatch.setattr(aiohttp.ClientSession, "_request", refuse)
    monkeypatch.delenv(token.VARIABLE, raising=False)
    monkeypatch.setattr(token, "user_config_path", lambda *_, **__: tmp_path / "config")
    monkeypatch.setattr(store, "user_data_path", lambda *_, **__: tmp_path / "data")
    # So that a busy machine does not change which answers are deferred.
    monkeypatch.setattr(client, "PATIENCE", 60)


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
