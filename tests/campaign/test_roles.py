"""Players act only for their own characters and the shared pot."""

import pytest

from stockpot import Actor, Forbidden, dbu, five_star, games
from stockpot.campaign.registry import commands
from stockpot.core.actor import ONLOOKER
from stockpot.core.command import Change
from tests.campaign.walk import Walk, attempt, state, stocked
from tests.sweeps import EVERY_GAME

PLAYERS_MAY_CHANGE = {
    "cook", "eat", "choose", "discard", "assess", "encounter join", "party away", "party back",
    "recipe add", "surge", "snack", "adjust", "use", "transform", "revert",
    "roll", "act", "forage", "dish add", "do", "pantry reserve", "pantry release",
}  # fmt: skip


def playing(campaign, name):
    return Actor(f"{name}'s player", characters=frozenset({campaign.view().character(name).id}))


@pytest.fixture
def campaign(tmp_path):
    with stocked(tmp_path / "roles.stockpot", "dbu") as made:
        yield made


def test_what_players_may_change_is_a_deliberate_list():
    kinds = (kind for game in EVERY_GAME for kind in commands(games.load(game)).values())
    assert {k.path for k in kinds if k.players and issubclass(k, Change)} == PLAYERS_MAY_CHANGE


@pytest.mark.parametrize(
    "command",
    [
        dbu.Undo(),
        dbu.Wait(minutes=5),
        dbu.Start(),
        dbu.SetCharacter(name="Oboe", hunger=0),
        dbu.AddIngredient(name="Rice"),
        dbu.ListCatalogue(),
        dbu.DownloadCampaign(),
        dbu.Cook(ingredients=["Rice"], cook="Mina"),
        dbu.Eat(who=["Oboe", "Mina"]),
        dbu.Transform(who="Turnip", tier_boost=1),
    ],
    ids=lambda command: command.path,
)
def test_a_player_is_forbidden(campaign, command):
    with pytest.raises(Forbidden):
        campaign.run(command, playing(campaign, "Oboe"))


def test_a_players_defaults_are_their_own_character(campaign):
    oboe = playing(campaign, "Oboe")
    assert campaign.run(dbu.Cook(ingredients=["Rice"], total=10), oboe).cook == "Oboe"
    assert campaign.run(dbu.Eat(), oboe).summary == "Oboe ate Rice."
    assert campaign.run(dbu.Log(last=1)).steps[0].actor == "Oboe's player"


def test_an_onlooker_reads_but_does_not_cook(campaign):
    assert campaign.run(dbu.Preview(ingredients=["Rice"]), ONLOOKER).cook == "Mina"
    with pytest.raises(Forbidden):
        campaign.run(dbu.Cook(ingredients=["Rice"]), ONLOOKER)


def test_only_the_game_master_names_finds(tmp_path):
    with stocked(tmp_path / "camp.stockpot", "five-star") as camp:
        forage = five_star.Forage(who="Pip", place="forest", finds=["Griffin Egg"])
        assert "--find" in camp.why_not(forage, playing(camp, "Pip"))


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_nothing_a_player_does_changes_another_character(tmp_path, rules):
    with stocked(tmp_path / "walk.stockpot", rules) as campaign:
        own, *others = campaign.view().party
        before = state(campaign)
        for command in Walk(campaign, 1, Change).commands(400):
            attempt(campaign, command, playing(campaign, own.name))
        assert state(campaign) != before
        assert list(campaign.view().party)[1:] == others
