"""`stockpot bot` and its set-up, with Discord's side mocked."""

import json
import os
import subprocess
import sys
from types import SimpleNamespace

import discord
import pytest
from click.testing import CliRunner

from stockpot.bot import token
from stockpot.launch import bot as launch
from stockpot.main import app
from tests.terminal import stockpot

GOOD = "good.test-token"


@pytest.fixture(autouse=True)
def discord_side(monkeypatch):
    """Accepts one token, and lets a bot that connects be stopped at once with Ctrl-C."""
    side = SimpleNamespace(trouble=None, connected=[])

    async def login(client, secret):
        if side.trouble:
            raise side.trouble
        if secret != GOOD:
            raise discord.LoginFailure
        client._connection.application_id = 4321

    async def connect(client):
        side.connected.append(type(client).__name__)
        raise KeyboardInterrupt

    monkeypatch.setattr(discord.Client, "login", login)
    monkeypatch.setattr(discord.Client, "connect", connect)
    return side


def setup(typed, *options):
    return CliRunner().invoke(app, ["bot", "setup", *options], typed, catch_exceptions=False)


def refusal(result):
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr


def test_setup_asks_once_and_prints_the_invite_link(discord_side):
    first, again = setup(f" {GOOD}\n"), setup("", "--json")
    link = json.loads(again.stdout)["invite"]
    assert link.endswith("?client_id=4321&scope=bot+applications.commands&permissions=0")
    assert link in first.stdout.splitlines()
    assert GOOD not in first.output
    assert stockpot("bot").exit_code == 0
    assert discord_side.connected == ["Bot"]


@pytest.mark.skipif(os.name == "nt", reason="On Windows the profile's folder keeps others out.")
def test_only_its_owner_can_read_the_token_even_if_others_could_read_the_last():
    token.store("old")
    token.file().chmod(0o644)
    setup(GOOD, "--new")
    assert token.file().read_text() == GOOD
    assert token.file().stat().st_mode & 0o777 == 0o600


def test_the_environment_works_too_and_is_not_stored(monkeypatch, discord_side):
    monkeypatch.setenv(token.VARIABLE, GOOD)
    assert setup("").exit_code == stockpot("bot").exit_code == 0
    assert discord_side.connected
    assert not token.file().exists()


def test_a_missing_token_says_what_to_do():
    assert "stockpot bot setup" in refusal(stockpot("bot"))
    assert "No token was given" in refusal(setup(""))


@pytest.mark.parametrize("wrong", ["wrong.token", "two words", "sécret"])
def test_a_wrong_token_is_neither_stored_nor_repeated(wrong):
    token.store(GOOD)
    said = refusal(setup(wrong, "--new"))
    assert "Bot page" in said
    assert wrong not in said
    assert token.find() == GOOD


def test_a_wrong_token_is_put_right_where_it_came_from(monkeypatch):
    token.store("reset.since")
    assert "setup --new" in refusal(stockpot("bot"))
    monkeypatch.setenv(token.VARIABLE, "wrong.too")
    assert f"set {token.VARIABLE}" in refusal(stockpot("bot"))


def test_being_offline_is_not_mistaken_for_a_wrong_token(discord_side):
    discord_side.trouble = OSError("no route")
    assert "cannot be reached" in refusal(setup(GOOD))


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(launch, "find_spec", lambda name: None)
    assert "[discord]" in refusal(stockpot("bot"))
    assert "[discord]" in refusal(setup(GOOD))


def test_help_does_not_import_discord():
    script = (
        "import sys; from stockpot.main import app\n"
        "for words in ([], ['bot'], ['bot', 'setup']):\n"
        "    app([*words, '--help'], standalone_mode=False)\n"
        "sys.exit('discord' in sys.modules)"
    )
    shown = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert b"--new" in shown.stdout


def test_a_file_is_attached_listed_and_detached(dbu, five_star):
    def attach(table, *options):
        return stockpot("bot", "attach", table.path, *options)

    assert "--gm" in refusal(attach(dbu, "--server", 1))
    assert attach(dbu, "--server", 1, "--gm", 9).exit_code == 0
    assert "already played" in refusal(attach(five_star, "--server", 1, "--gm", 9))
    assert "Another server" in refusal(attach(dbu, "--server", 2))
    assert attach(five_star, "--server", 1, "--channel", 5, "--gm", 9).exit_code == 0
    assert stockpot("bot", "detach", "--server", 1).exit_code == 0
    assert "No campaign" in refusal(stockpot("bot", "detach", "--server", 1))
    assert json.loads(stockpot("bot", "list", "--json").stdout)["campaigns"] == [
        {"server": "1", "channel": "5", "file": str(five_star.path.resolve())}
    ]
    assert attach(dbu, "--server", 2).exit_code == 0
