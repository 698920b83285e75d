"""The suite's sweeps, over each system that is built in."""

import pytest

from stockpot import Refusal, demo
from stockpot.bot import menu
from stockpot.campaign.commands.history import Undo
from stockpot.campaign.registry import commands
from stockpot.checkup import check
from stockpot.games.custom.manifest import SYSTEMS
from stockpot.present import present
from tests.campaign.walk import Walk, attempt, state, stocked
from tests.web.hosting import hosting

SCREENS = ("kitchen", "party", "pantry", "recipes", "rules", "card", "more", "history")


@pytest.fixture(params=[system.slug for system in SYSTEMS])
def campaign(request, tmp_path):
    with stocked(tmp_path / "walk.stockpot", request.param) as made:
        list(demo.play(made))
        yield made


def test_any_evening_is_answered_stays_sound_and_can_be_undone(campaign):
    start, before = campaign.revision, state(campaign)
    for command in Walk(campaign, 0).commands(250):
        was = state(campaign)
        result = attempt(campaign, command)
        assert state(campaign) == was if isinstance(result, Refusal) else present(result)
    assert check(campaign.path).steps > start + 15
    campaign.run(Undo(to=start))
    assert state(campaign) == before


def test_every_screen_and_form_is_drawn(campaign):
    held = list(campaign.view().shelf())[-1].name
    with hosting(campaign.path) as site:
        table = site.seated("gm")
        table.post("/pot", data={"add": held}).raise_for_status()
        for screen in SCREENS:
            assert table.get(f"/{screen}").raise_for_status().text
        assert "/api/event" in table.get("/api/openapi.json").json()["paths"]


def test_discord_takes_every_command(campaign):
    found = menu.of(campaign.game_type)
    assert len(found.kinds) == len(commands(campaign.game_type))
    assert len(found.roots) <= 5 and all("." not in root["name"] for root in found.roots)
