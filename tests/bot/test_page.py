"""Setting up, starting and stopping the bot from the Hosting page."""

import logging
import subprocess
import sys
import threading

import pytest

from stockpot import Campaign, demo
from stockpot.bot import service, token
from stockpot.bot.store import NewsChannel
from stockpot.campaign.seats import Seats
from stockpot.launch import serve
from stockpot.launch.bot import beside_the_table
from stockpot.web import server
from stockpot.web.library import Library
from stockpot.web.served import campaign_id
from tests.bot.loopback import GOOD, OWNER, until
from tests.web.hosting import follow, hosting, words


@pytest.fixture
def home(tmp_path, discord_side):
    with hosting(Library(tmp_path / "data")) as hosted, beside_the_table() as hosted.site.bot:
        yield hosted


@pytest.fixture
def host(home):
    return home.joined(home.site.key)


def shows(host, text):
    return until(lambda: text in (said := words(host.get("/discord"))) and said)


@pytest.fixture
def running(host, discord_side):
    discord_side.servers = {5: "Kame <House>"}
    assert host.post("/discord/token", data={"token": GOOD}).is_success
    shows(host, "Running as Chef")
    return host


def test_from_nothing_to_a_running_bot_and_back(host, discord_side, caplog):
    caplog.set_level(logging.INFO)
    assert 'href="discord"' in host.get("/host").text
    steps = words(host.get("/discord"))
    assert steps.index("Install Link") < steps.index("Public Bot") < steps.index("Reset Token")
    saved = host.post("/discord/token", data={"token": f" {GOOD}\n"})
    assert token.find() == GOOD
    assert "Add it to your server" in shows(host, "Running as Chef")
    assert "client_id=4321" in (page := host.get("/discord").text)
    assert GOOD not in saved.text + page + caplog.text
    discord_side.add_to_server(5, "Kame House")
    shows(host, "Kame House")
    for _ in range(2):
        host.post("/discord/stop")
        assert "Start the bot" in shows(host, "Stopped")
        until(lambda: not discord_side.sockets)
    for _ in range(2):
        host.post("/discord/start")
    shows(host, "Running")
    assert len(discord_side.sockets) == 1


@pytest.mark.parametrize("wrong", ["wrong.token", "two words"])
def test_a_wrong_token_is_not_kept_and_its_advice_needs_no_terminal(running, wrong):
    refused = running.post("/discord/token", data={"token": wrong})
    assert refused.status_code == 409
    assert "Bot page" in words(refused)
    assert wrong not in refused.text
    assert "stockpot bot" not in words(refused)
    assert token.find() == GOOD
    assert "Running" in words(running.get("/discord"))


def test_a_reset_token_stops_the_bot_until_the_new_one_is_pasted(running, discord_side, caplog):
    discord_side.token = "new.token"
    discord_side.hang_up(4004)
    assert "stockpot bot" not in shows(running, "does not accept the token")
    running.post("/discord/token", data={"token": "new.token"})
    shows(running, "Running as Chef")
    assert not any(record.exc_info for record in caplog.records)


def test_a_lost_connection_is_waited_out(running, discord_side, caplog):
    discord_side.gateway = "down"
    discord_side.hang_up(4000)
    assert "Connecting" in shows(running, "The bot keeps trying")
    discord_side.gateway = "up"
    shows(running, "Running as Chef")
    assert not any(record.exc_info for record in caplog.records)


def test_a_public_bot_is_pointed_out(running, discord_side):
    assert "Anyone with its link" not in words(running.get("/discord"))
    discord_side.is_public = True
    running.post("/discord/token", data={"token": GOOD})
    shows(running, "Anyone with its link")


def test_a_server_plays_the_pages_campaign_and_hears_of_its_encounter(
    home, running, discord_side, records
):
    table = home.joined(home.site.key)
    follow(table, table.post("/start/demo/five-star"))
    ((id, path),) = home.site.library.paths().items()
    assert running.post("/discord/play/6", data={"campaign": id}).status_code == 409
    assert running.post("/discord/play/5", data={"campaign": "gone"}).status_code == 404
    assert running.post("/discord/play/5", data={"campaign": id}).is_success
    assert "Kame <House> It plays 5 Star" in words(running.get("/discord"))
    assert records.find(5, 9).file == path.resolve()
    with Campaign.open(path) as campaign:
        assert Seats(campaign, "discord").all()[str(OWNER)].is_gm
        records.set_news_channel(NewsChannel(str(path.resolve()), 5, 9, 0, campaign.revision))
    assert table.post("/do/encounter/start").is_success
    channel, told = until(lambda: discord_side.posted)[0]
    assert (channel, told[:23]) == (9, "An encounter starts for")

    demo.build(other := path.with_name("other.stockpot"), "dbu").close()
    running.post("/discord/play/5", data={"campaign": campaign_id(other)})
    assert records.find(5, 9).file == other.resolve()
    running.post("/discord/play/5", data={"campaign": ""})
    assert records.attached() == []


def test_it_is_for_the_host_alone(home, running, discord_side):
    table = home.joined(home.site.key)
    follow(table, table.post("/start/demo/five-star"))
    assert table.get("/discord").is_success
    served = home.site.served(table.base_url.path.split("/")[2])
    for other in (home.joined(served.links.gm_key()), home.stranger()):
        for path in ("", "/state"):
            assert other.get(f"/discord{path}").status_code == 401
        for path in ("token", "start", "stop", "play/5"):
            assert other.post(f"/discord/{path}", data={"token": GOOD}).status_code == 401
    assert discord_side.sockets


def test_without_the_extra_the_page_says_so(host, monkeypatch):
    monkeypatch.setattr(service, "find_spec", lambda name: None)
    assert "[discord]" in words(host.get("/discord"))
    assert "[discord]" in words(host.post("/discord/token", data={"token": GOOD}))


def test_the_bot_stops_when_stockpot_quits(dbu, discord_side, monkeypatch):
    def run(site, _):
        site.bot.set_token(GOOD)
        until(lambda: site.bot.state.identity)

    monkeypatch.setattr(server, "run", run)
    serve.host(dbu.path, port=0, browse=False)
    assert "discord" not in [thread.name for thread in threading.enumerate()]
    until(lambda: not discord_side.sockets)


def test_discord_py_is_not_loaded_until_the_bot_starts():
    script = (
        "import sys, stockpot.web.server; from stockpot.launch.bot import beside_the_table\n"
        "with beside_the_table() as bot: bot.obstacle\n"
        "sys.exit('discord' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
