"""Nobody waits on another's slow work, or behind a writer who is itself waiting."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from stockpot import Actor, Campaign, Stale, Upload, dbu
from stockpot.campaign import database
from stockpot.campaign.commands.copies import ExportCampaign
from stockpot.campaign.history import History
from stockpot.campaign.pot import Pot
from stockpot.campaign.registry import commands
from stockpot.campaign.step_writer import SLOW_TRIES, StepWriter
from stockpot.checkup import check
from stockpot.core.actor import GM
from stockpot.core.commands.plan import Goals
from tests.campaign.walk import stocked

HUNG = 20
"""Seconds after which a test that would hang fails instead."""


@pytest.fixture
def elsewhere():
    with ThreadPoolExecutor() as threads:
        yield lambda work, *given, **named: threads.submit(work, *given, **named)


@pytest.fixture(params=["dbu", "five-star"])
def table(request, tmp_path):
    with stocked(tmp_path / "table.stockpot", request.param) as campaign:
        yield campaign


def given(table, path, **fields):
    return commands(table.game_type)[path](**fields)


def during(monkeypatch, owner, name, meanwhile):
    """Have something happen at the start of each call. Returns the list of calls."""
    real, calls = getattr(owner, name), []

    def watched(*given, **named):
        calls.append(given)
        meanwhile(len(calls))
        return real(*given, **named)

    monkeypatch.setattr(owner, name, watched)
    return calls


def test_a_players_best_meal_is_planned_once_and_logged_as_typed(table, monkeypatch):
    plans = during(monkeypatch, Goals, "plan", lambda _: None)
    player = Actor("Ann", characters=frozenset(c.id for c in table.view().party))
    best, before = given(table, "cook", best=True), table.revision
    first = table.run(best, player, request="supper")
    assert table.run(best, player, request="supper") == first
    assert (len(plans), table.revision) == (1, before + 1)
    with table.reading() as history:
        assert history.step(before + 1).arguments == '{"best":true}'


def test_the_table_plays_on_during_a_plan_which_is_then_made_again(table, monkeypatch, elsewhere):
    wanted = table.run(given(table, "plan", top=1)).plans[0].ingredients[0]
    held = table.view().pantry.named(wanted)
    take = given(table, "pantry remove", name=wanted)

    def meanwhile(call):
        if call == 1:
            with Campaign.open(table.path) as another_program:
                elsewhere(another_program.run, take).result(HUNG)
            elsewhere(Pot(table).empty).result(HUNG)

    plans = during(monkeypatch, Goals, "plan", meanwhile)
    assert held.name not in table.run(given(table, "cook", best=True)).ingredients
    assert len(plans) == 2


def test_a_plan_that_is_always_overtaken_is_refused(saga, monkeypatch, elsewhere):
    with Campaign.open(saga) as table:
        before, wait = table.revision, dbu.Wait(minutes=1)
        during(monkeypatch, Goals, "plan", lambda _: elsewhere(table.run, wait).result(HUNG))
        with pytest.raises(Stale, match="kept changing"):
            table.run(dbu.Cook(best=True))
        assert table.revision == before + SLOW_TRIES


def test_a_request_sent_again_during_its_plan_is_not_planned_again(table, monkeypatch, elsewhere):
    best, retries, arrived = given(table, "cook", best=True), [], Event()
    during(monkeypatch, StepWriter, "_lock_for", lambda call: call == 2 and arrived.set())

    def meanwhile(call):
        if call == 1:
            retries.append(elsewhere(table.run, best, request="supper"))
            assert arrived.wait(HUNG)

    plans = during(monkeypatch, Goals, "plan", meanwhile)
    assert table.run(best, request="supper") == retries[0].result(HUNG)
    assert len(plans) == 1


def test_an_import_blocks_nobody_and_is_not_lost_when_overtaken(saga, monkeypatch, elsewhere):
    sheet = Upload(name="roots.csv", data=b"Name,Group,Grade\nMandrake,Protein,1\n")
    with Campaign.open(saga) as table:
        clock, wait = table.view().scene.clock, dbu.Wait(minutes=5)

        def meanwhile(call):
            if call == 1:
                elsewhere(table.run, wait).result(HUNG)

        during(monkeypatch, dbu.ImportPantry, "run", meanwhile)
        table.run(dbu.ImportPantry(file=sheet))
        assert table.view().pantry.named("Mandrake") and table.view().scene.clock == clock + 5


def test_the_table_plays_on_during_an_export_or_a_check(saga, monkeypatch, elsewhere):
    with Campaign.open(saga) as table:
        before, wait = table.revision, dbu.Wait(minutes=1)
        during(monkeypatch, History, "scan", lambda _: elsewhere(table.run, wait).result(HUNG))
        table.run(ExportCampaign())
        assert check(saga).steps == before + 1
        assert table.revision == before + 2


@pytest.mark.parametrize("other", ["BEGIN IMMEDIATE", "BEGIN; SELECT count(*) FROM steps"])
@pytest.mark.parametrize(
    "write",
    [lambda table, _: table.run(dbu.Wait(minutes=5)), lambda _, pot: pot.add("Rice", GM)],
    ids=["step", "tap"],
)
def test_a_waiting_writer_blocks_no_reader(saga, monkeypatch, elsewhere, other, write):
    waiting, begin = Event(), database.begin
    monkeypatch.setattr(database, "begin", lambda *a, **k: begin(*a, **k) or waiting.set())
    with Campaign.open(saga) as table, closing(sqlite3.connect(saga)) as another_program:
        pot = Pot(table)
        another_program.executescript(other)
        before = table.revision, pot.look().names
        writer = elsewhere(write, table, pot)
        assert waiting.wait(HUNG)
        assert elsewhere(lambda: (table.revision, pot.look().names)).result(HUNG) == before
        another_program.rollback()
        writer.result(HUNG)
        assert (table.revision, pot.look().names) != before
