"""Discord waits three seconds for an answer, however long the work takes."""

import asyncio
import sqlite3
import threading
from contextlib import closing
from unittest.mock import AsyncMock, Mock

import pytest

from stockpot.bot import client, posts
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
    assert "Mina cooks Rice" in cooked.public
    assert cooked.buttons == ["Eat"]
    assert copy.aside
    assert copy.messages[0].attachments
    assert "Only the game master" in refused.aside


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
            while not elsewhere.messages:
                await asyncio.sleep(0.01)
        assert "Wren" in elsewhere.private
        assert not any(answer.messages for answer in waiting)
    await saga.env.settle()
    assert all("Mina" in answer.private for answer in waiting)


async def test_the_deferral_goes_out_while_the_work_still_blocks(simcord_bot, monkeypatch):
    """With mocks and the real clock, since the simulator's stands still while a thread works."""
    deferred = threading.Event()
    interactions = Mock(defer=AsyncMock(side_effect=lambda _: deferred.set()), deliver=AsyncMock())
    interactions.invoked.return_value = "dbu status", []
    monkeypatch.setattr(client, "interactions", interactions)
    monkeypatch.setattr(client, "PATIENCE", 0.01)
    simcord_bot.dispatcher.command = lambda *_: posts.private_reply(
        "done" if deferred.wait(20) else "stuck"
    )
    await simcord_bot.on_interaction(Mock(message=None))
    assert interactions.deliver.call_args.args[1] == posts.private_reply("done")


async def test_a_fault_is_logged_and_the_caller_is_told(saga, monkeypatch):
    monkeypatch.setattr(saga.env.bot.dispatcher, "command", lambda *_: 1 / 0)
    assert "went wrong" in (await saga.ann("status")).aside
    assert [type(error) for error in saga.env.errors] == [ZeroDivisionError]
