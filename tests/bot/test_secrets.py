"""What only the game master may see is sent only to them."""

from pathlib import Path
from typing import Annotated

import pytest

from stockpot import games
from stockpot.bot.commands import MENU
from stockpot.bot.options import suggestions
from stockpot.bot.posts import Post
from stockpot.campaign.kinds import HistoryCommand
from stockpot.campaign.registry import commands
from stockpot.core.actor import ONLOOKER
from stockpot.core.command import Change, Query
from stockpot.core.commands.table import Wait
from stockpot.core.fields import Ask
from tests.sweeps import EVERY_GAME

SECRET = "Delicious Danger"


@pytest.fixture
async def hidden(saga):
    await saga.gm("pantry hide", name="Pufferfish", difficulty=987)
    return saga


async def test_nothing_that_the_game_master_does_shows_the_channel_a_secret(hidden):
    gm = hidden.gm
    await gm("pantry add", name="Eel", group="protein", grade=3, quality=SECRET, hidden=987)
    for path, options in [
        ("pantry list", {}),
        ("preview", {"ingredients": "Pufferfish"}),
        ("plan", {"use": "Pufferfish"}),
    ]:
        private = await gm(path, **options)
        assert SECRET in private.aside
        assert "Pufferfish" in (await gm.press(private, "Show the table")).public
    await gm("cook", ingredients="Pufferfish", total=30)
    await gm("meal serve", ingredients="Eel", hidden=987)
    await gm("cook", best=True, use="Eel", total=30)
    for path in ("status", "log"):
        assert (await gm.press(await gm(path), "Show the table")).public
    assert SECRET in hidden.seen_by(gm)
    for player in (hidden.ann, hidden.bo):
        assert SECRET not in hidden.seen_by(player)
        assert "987" not in hidden.seen_by(player)


def linked(server):
    """The public messages that lead back to a slash command, and so to its options."""
    stored = server.env.backend.messages[server.channel.id].values()
    origins = ((m, m.interaction_metadata or {}) for m in stored if not m.is_ephemeral)
    return [message.content for message, origin in origins if origin.get("type") == 2]


async def test_nothing_public_leads_back_to_what_was_typed(camp):
    served = await camp.gm("meal serve", ingredients="Bog Lily, 2x Rice", hidden=30, ruined=True)
    assert "from a stranger" in served.public
    await camp.ann("eat", who="Wren")
    rolled = await camp.ann("roll", who="Wren", skill="force", total=3)
    assert rolled.apart[0].content == "Roll: Wren, in private.\n-# From ann"
    assert "forages" in (await camp.gm("forage", who="Bramble", in_="forest", find="Apple")).public
    assert linked(camp) == []


async def test_where_the_bot_may_not_post_a_secrets_news_waits_for_a_press(camp):
    camp.move_to_a_channel_closed_to_the_bot()
    served = await camp.gm("meal serve", ingredients="Bog Lily, 2x Rice", hidden=30, ruined=True)
    assert "may not post in this channel" in served.aside
    shown = await camp.gm.press(served, "Show the table")
    assert "from a stranger" in shown.public
    assert served.buttons == []
    asked = await camp.ann.press(shown, "Eat")
    assert "Wren ate" in (await camp.ann.press(asked, "Wren eats")).public
    assert "Wren rolls" in (await camp.ann("roll", who="Wren", skill="force", total=3)).aside
    assert linked(camp) == []
    assert "Bog Lily" not in camp.seen_by(camp.bo)


async def test_where_the_bot_may_not_post_what_holds_no_secret_is_a_follow_up(saga):
    saga.move_to_a_channel_closed_to_the_bot()
    assert "Mina cooks Rice" in (await saga.ann("cook", ingredients="Rice", total=30)).public
    assert "Undid" in (await saga.gm("undo")).public
    assert len(linked(saga)) == 2


async def test_a_system_file_is_not_handed_to_the_channel(empty):
    empty.move_to_a_channel_closed_to_the_bot()
    system = Path(games.load("custom").folder, "systems", "camp-meals.toml").read_bytes()
    started = await empty.gm("new", game="custom", file=("ours.toml", system))
    assert "now plays" in (await empty.gm.press(started, "Show the table")).public
    assert linked(empty) == []


async def test_totals_are_posted_even_while_something_is_hidden(hidden):
    assert "Turnip · Saiyan" in (await hidden.gm("encounter start")).public


async def test_a_reveal_is_for_the_table(hidden):
    assert SECRET in (await hidden.gm("pantry reveal", name="Pufferfish")).public


async def test_a_player_looks_with_a_players_eyes(hidden):
    seen = (await hidden.ann("pantry list")).aside
    assert "Pufferfish" in seen
    assert SECRET not in seen


@pytest.mark.parametrize("path", ["catalogue list", "download", "export", "pack list"])
async def test_what_is_the_game_masters_alone_cannot_be_shown_or_asked_for(saga, path):
    answer = await saga.gm(path)
    assert answer.aside
    assert "Show the table" not in answer.buttons
    refused = await saga.ann(path)
    assert "Only the game master" in refused.aside
    assert not refused.messages[0].attachments


async def test_spoilers_stay_private_even_with_nothing_hidden(saga):
    assert "Smoked" in (await saga.gm("homebrew quality", name="Smoked", effect="soak +1")).aside
    private = await saga.gm("rules show", topic="Smoked")
    assert "Soak" in private.aside
    assert (await saga.gm.press(private, "Show the table")).aside
    assert "Smoked" not in saga.seen_by(saga.ann)


async def test_suggestions_spoil_nothing(hidden):
    assert "Pufferfish" in await hidden.gm.types("calc", "ingredients", "puff")
    assert await hidden.ann.types("calc", "ingredients", "puff") == []
    assert SECRET in await hidden.gm.types("pantry add", "quality", "deli")
    assert await hidden.ann.types("pantry add", "quality") == []
    await hidden.ann("cook", ingredients="Pufferfish", total=30)
    assert await hidden.gm.types("eat", "quality") == [SECRET]
    assert await hidden.ann.types("eat", "quality") == []


async def test_only_the_game_master_picks_what_is_foraged(camp):
    assert await camp.bo.types("forage", "find") == []
    refused = await camp.bo("forage", who="Bramble", in_="forest", find="Apple")
    assert "Only the game master" in refused.aside


SUMMARISED = {"correct", "meal serve", "reassess", "redo", "undo", "wait"}
POSTED_FOR_THE_GAME_MASTER = {
    "event", "meal reveal", "pantry reveal", "party level", "session start", "travel",
}  # fmt: skip


@pytest.mark.parametrize("slug", EVERY_GAME)
def test_the_table_sees_players_changes_encounters_and_reveals_and_no_prep(slug):
    for path, kind in commands(games.load(slug)).items():
        if not issubclass(kind, Change | HistoryCommand):
            continue
        if kind.players or path.startswith("encounter ") or path in POSTED_FOR_THE_GAME_MASTER:
            assert kind.audience == "table", path
        else:
            assert kind.audience == ("summary" if path in SUMMARISED else "private"), path


def test_of_the_bots_own_commands_only_the_questions_are_private():
    assert {k.path for k in MENU.kinds.values() if k.audience != "table"} == {"seats", "help"}


async def test_a_command_that_states_no_audience_is_private(saga, monkeypatch):
    assert (await saga.gm("wait", duration="5")).public
    monkeypatch.delattr(Wait, "audience")
    assert (await saga.gm("wait", duration="5")).aside


async def test_what_a_hidden_meal_does_is_told_to_its_eater_alone(camp):
    await camp.gm("meal serve", ingredients="Bog Lily, 2x Rice", hidden=30, ruined=True)
    eaten = await camp.ann("eat", who="Wren")
    assert "Bog Lily" in eaten.private and "It is ruined" in eaten.private
    assert eaten.public == "Wren ate Meal from a stranger."
    rolled = await camp.ann("roll", who="Wren", skill="force")
    assert "Wren rolls Force" in rolled.private
    assert rolled.public == "Roll: Wren, in private."
    status = await camp.ann("status")
    assert "Poisoned" in status.aside
    assert "Wren" in (await camp.ann.press(status, "Show the table")).public
    await camp.bo("status")
    await camp.bo("log")
    for tell in ("Poisoned", "Bog Lily", "ruined", "rolls"):
        assert tell not in camp.seen_by(camp.bo)
    assert "Poisoned" in (await camp.gm("encounter start")).public


async def test_the_qualities_of_a_hidden_meal_are_offered_to_its_eater_alone(hidden):
    await hidden.gm("meal serve", ingredients="Pufferfish, Sake", hidden=30)
    eaten = await hidden.ann("eat")
    assert SECRET in (await hidden.ann.press(eaten, f"Mina: {SECRET}")).aside
    assert SECRET not in hidden.seen_by(hidden.bo)


async def test_the_game_master_allows_another_try_with_a_button(hidden):
    assess = {"who": "Mina", "ingredient": "Pufferfish"}
    failed = await hidden.ann("assess", **assess)
    assert "has had a try" in (await hidden.ann("assess", **assess)).aside
    assert "Only the game master" in (await hidden.ann.press(failed, "Allow another try")).aside
    await hidden.gm.press(failed, "Allow another try")
    assert "learns nothing" in (await hidden.ann("assess", **assess)).public


def test_a_stored_post_is_only_for_its_own_server(records):
    post_id = records.save_post(1, Post(pages=[SECRET]))
    assert records.load_post(1, post_id).pages == [SECRET]
    assert records.load_post(2, post_id) is None


def test_nothing_is_suggested_to_a_player_for_an_option_of_the_game_masters():
    class Summon(Query):
        race: Annotated[str, Ask("Which.", "races", gm=True)] = ""

        def run(self, game): ...

    game = games.load("dbu").new()
    assert suggestions(game, Summon, "race", "saiy") == ["Saiyan"]
    assert suggestions(game.view(ONLOOKER), Summon, "race", "saiy") == []
