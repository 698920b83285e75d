"""Discord waits three seconds for an answer, however long the work takes."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from stockpot.bot import client, memory
from stockpot.bot.client import PATIENCE
from tests.bot.server import interaction

RICE = {"type": 3, "name": "ingredients", "value": "Rice"}


def slash(person, root, name, *options, type=2):
    below = [{"type": 1, "name": name, "options": list(options)}]
    return interaction(person, type, {"id": "1", "type": 1, "name": root, "options": below})


@pytest.fixture
def slow_down(env, monkeypatch):
    """Work takes a minute of the simulator's time, which refuses answers after three seconds."""
    in_turn = env.bot._in_turn

    async def slowly(*arguments):
        await asyncio.sleep(60)
        return await in_turn(*arguments)

    def begin():
        monkeypatch.setattr(client, "PATIENCE", PATIENCE)
        monkeypatch.setattr(env.bot, "_in_turn", slowly)

    return begin


async def test_slow_answers_are_deferred_and_reach_the_right_people(saga, slow_down):
    slow_down()
    cooked = slash(saga.ann, "dbu", "cook", RICE, {"type": 4, "name": "total", "value": 30})
    copy = slash(saga.gm, "dbu-prep", "download")
    refused = slash(saga.bo, "dbu", "undo")
    typing = slash(saga.ann, "dbu", "cook", RICE | {"focused": True}, type=4)
    await saga.env.advance_time(2)
    assert all(answer.result.deferred for answer in (cooked, copy, refused))
    assert typing.result.autocomplete_choices == []
    await saga.env.advance_time(60)
    assert "Mina cooks Rice" in saga.seen_by(saga.bo)
    assert not cooked.messages
    assert copy.aside
    assert copy.messages[0].attachments
    assert "Only the game master" in refused.private


async def test_a_slow_press_is_deferred_and_leaves_the_public_message_alone(saga, slow_down):
    cooked = await saga.ann("cook", ingredients="Pufferfish, Hermit's Peach", total=30)
    (message,), before = cooked.messages, cooked.public
    id = message.components[0]["components"][0]["custom_id"]
    slow_down()
    pressed = interaction(saga.bo, 3, {"custom_id": id, "component_type": 2}, message)
    await saga.env.advance_time(61)
    assert "Which quality" in pressed.private
    assert cooked.public == before


async def test_a_locked_file_holds_up_no_other_server(saga, camp):
    with closing(sqlite3.connect(saga.path)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        waiting = [slash(saga.ann, "dbu", "status") for _ in range(20)]
        elsewhere = slash(camp.ann, "five-star", "status")
        async with asyncio.timeout(20):
            while not elsewhere.private:
                await asyncio.sleep(0.01)
        assert "Wren" in elsewhere.private
        assert not any(answer.private.strip() for answer in waiting)
    await saga.env.settle()
    assert all("Mina" in answer.private for answer in waiting)


async def test_a_file_follows_a_deferral_however_soon_it_is_ready(saga):
    copy = await saga.gm("download")
    *_, acknowledged, sent = saga.env.http_requests
    assert (acknowledged.json["type"], sent.method) == (5, "PATCH")
    assert copy.messages[0].attachments


def refuse(server, method, path, times=1):
    server.env.inject_error(method, path, status=404, code=10062, times=times)


async def test_nothing_is_done_when_discord_says_that_the_answer_is_late(saga):
    refuse(saga, "POST", "/interactions/*")
    assert not (await saga.ann("cook", ingredients="Rice", total=30)).messages
    assert saga.uses("Rice") == 6
    cooked = await saga.ann("cook", ingredients="Rice", total=30)
    assert saga.uses("Rice") == 5
    refuse(saga, "POST", "/interactions/*")
    await saga.bo.press(cooked, "Eat")
    assert "Turnip ate" in (await saga.bo.press(cooked, "Eat")).public
    assert not saga.env.errors


async def test_a_post_that_discord_refuses_goes_to_whoever_asked(saga):
    refuse(saga, "POST", "/channels/*")
    cooked = await saga.ann("cook", ingredients="Rice", total=30)
    assert "That was done, once" in cooked.aside
    assert "Mina cooks Rice" in cooked.aside
    assert "cooks" in (await saga.ann("cook", ingredients="Rice", total=30)).public
    assert saga.uses("Rice") == 4


async def test_a_retry_is_given_the_answer_that_was_lost_and_does_not_act(saga):
    sheet = ("more.csv", b"Name,Group,Grade,Count\nMillet,Carbohydrates,1,3\n")
    refuse(saga, "PATCH", "/webhooks/*", times=2)
    assert "Millet" not in (await saga.gm("pantry import", file=sheet)).aside
    await saga.gm("status")
    assert "That was done, once" in (await saga.gm("pantry import", file=sheet)).aside
    assert (await saga.gm("log")).aside.count("Millet: 0 to 3") == 1
    assert "That was done" not in (await saga.gm("pantry import", file=sheet)).aside


async def test_the_same_command_much_later_is_no_retry(saga, monkeypatch):
    monkeypatch.setattr(memory, "RETRY", -1)
    refuse(saga, "PATCH", "/webhooks/*", times=2)
    await saga.gm("pantry add", name="Rice")
    assert "That was done" not in (await saga.gm("pantry add", name="Rice")).aside
    assert saga.uses("Rice") == 6 + 2


async def test_a_fault_is_logged_and_the_caller_is_told(saga, monkeypatch):
    monkeypatch.setattr(saga.env.bot.dispatcher, "command", lambda *_: 1 / 0)
    assert "went wrong" in (await saga.ann("status")).aside
    assert [type(error) for error in saga.env.errors] == [ZeroDivisionError]
