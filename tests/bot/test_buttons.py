import json
import sqlite3
from contextlib import closing

from stockpot import games
from stockpot.bot import store
from stockpot.bot.client import Bot
from stockpot.core.manifest import Manifest
from tests.bot.server import Person, interaction

TWO_QUALITIES = "Pufferfish, Hermit's Peach"


def waiting(server, name):
    return server.view().character(name).waiting


async def test_eat_asks_which_quality(saga):
    cooked = await saga.ann("cook", ingredients=TWO_QUALITIES, total=30)
    asked = await saga.bo.press(cooked, "Eat")
    assert "Which quality for Turnip?" in asked.aside
    assert asked.buttons == ["Delicious Danger", "Health Recovery"]
    assert waiting(saga, "Turnip") is None
    assert "Turnip ate" in (await saga.bo.press(asked, "Health")).public
    assert [q.name for q in waiting(saga, "Turnip").contents.qualities] == ["Health Recovery"]
    assert asked.buttons == []


async def test_eat_asks_which_meal_to_keep_and_only_then_which_quality(saga):
    first = await saga.ann("cook", ingredients="Rice", total=30)
    await saga.ann.press(first, "Eat")
    await saga.bo.press(first, "Eat")
    second = await saga.ann("cook", ingredients=TWO_QUALITIES, total=30)

    await saga.ann.press(await saga.ann.press(second, "Eat"), "Keep Rice")
    assert waiting(saga, "Mina").meal == "Rice"
    asked = await saga.bo.press(await saga.bo.press(second, "Eat"), "Take")
    await saga.bo.press(asked, "Delicious")
    assert waiting(saga, "Turnip").meal == "Pufferfish and Hermit's Peach"


async def test_the_game_master_is_asked_who_eats(saga):
    cooked = await saga.ann("cook", ingredients="Rice", total=30)
    await saga.ann.press(cooked, "Eat")
    asked = await saga.gm.press(cooked, "Eat")
    assert asked.buttons == ["All of them", "Turnip", "Oboe", "Toffee"]
    assert "Turnip, Oboe and Toffee ate" in (await saga.gm.press(asked, "All")).public


async def test_a_hidden_meal_is_tasted_before_its_quality_is_picked(saga):
    served = await saga.gm("meal serve", ingredients=TWO_QUALITIES, hidden=14)
    eaten = await saga.bo.press(served, "Eat")
    assert eaten.buttons == ["Turnip: Delicious Danger", "Turnip: Health Recovery"]
    assert "takes Health Recovery" in (await saga.bo.press(eaten, "Turnip: Health")).private
    assert eaten.buttons == []


async def test_a_button_follows_its_character_through_a_rename(saga):
    served = await saga.gm("meal serve", ingredients=TWO_QUALITIES, hidden=14)
    eaten = await saga.bo.press(served, "Eat")
    await saga.gm("party set", name="Turnip", rename="Radish")
    await saga.gm("party set", name="Oboe", rename="Turnip")
    assert "Radish takes Health" in (await saga.bo.press(eaten, "Turnip: Health")).private


async def test_a_ruined_meal_is_eaten_only_by_those_who_say_so(camp):
    cooked = await camp.ann("cook", ingredients="Potato, Butter", total=1)
    asked = await camp.bo.press(cooked, "Eat")
    assert "ruined" in asked.aside
    assert asked.buttons == ["Bramble eats it"]
    assert "Bramble ate the ruined" in (await camp.bo.press(asked, "Bramble")).public


async def test_a_failed_meal_that_leaves_nothing_has_no_button(saga):
    assert (await saga.ann("cook", ingredients="Rice", total=1)).buttons == []


async def test_eat_acts_once_for_each_eater_and_never_for_an_onlooker(saga):
    cooked = await saga.ann("cook", ingredients="Rice", total=30)
    await saga.bo.press(cooked, "Eat")
    assert "None of your characters" in (await saga.bo.press(cooked, "Eat")).aside
    assert "no character here" in (await Person(saga, "guest").press(cooked, "Eat")).aside
    assert [len(meal.eaten_by) for meal in saga.view().meals] == [1]


async def test_eat_means_its_own_meal_and_not_a_newer_one(saga):
    rice = await saga.ann("cook", ingredients="Rice", total=30)
    await saga.ann("cook", ingredients="Udon", total=30)
    assert "ate Rice" in (await saga.bo.press(rice, "Eat")).public
    await saga.gm("discard", meal="Rice")
    assert "no longer on the table" in (await saga.ann.press(rice, "Eat")).aside


async def test_buttons_survive_a_restart(saga, records):
    cooked = await saga.ann("cook", ingredients=TWO_QUALITIES, total=30)
    asked = await saga.bo.press(cooked, "Eat")
    with store.BotStore() as reopened:
        await saga.env.restart_bot(Bot(reopened))
        assert "Turnip ate" in (await saga.bo.press(asked, "Health")).public
        assert "Which quality" in (await saga.ann.press(cooked, "Eat")).aside
        saga.env.bot.dispatcher.close()


async def test_buttons_stored_by_the_first_release_still_work(saga, records):
    cooked = await saga.ann("cook", ingredients="Rice", total=30)
    (meal,) = saga.view().meals
    eat = {"label": "Eat", "path": "eat", "values": {"meal": f"#{meal.id}"}}
    stored = {"pages": [], "private": False, "tone": "good", "game": "dbu"}
    stored |= {"buttons": [eat | {"revision": None, "shares": False}], "campaign": str(saga.path)}
    with closing(sqlite3.connect(records.folder / "discord.sqlite")) as db, db:
        assert db.execute("UPDATE posts SET data = ?", [json.dumps(stored)]).rowcount == 1
    assert "Turnip ate Rice" in (await saga.bo.press(cooked, "Eat")).public


async def test_a_game_with_no_prompts_of_its_own_has_buttons_too(camp, monkeypatch):
    monkeypatch.setattr(type(games.load("five-star")), "prompts", Manifest.prompts)
    cooked = await camp.ann("cook", ingredients="Potato, Butter", total=30)
    assert "Bramble ate" in (await camp.bo.press(cooked, "Eat")).public
    ruined = await camp.ann("cook", ingredients="Potato", total=1)
    refused = await camp.bo.press(ruined, "Eat")
    assert "Name who dares" in refused.aside
    assert refused.buttons == []


async def test_a_button_expires(saga, monkeypatch):
    monkeypatch.setattr(store, "BUTTON_DAYS", -1)
    cooked = await saga.ann("cook", ingredients="Rice", total=30)
    assert "Use the command again" in (await saga.bo.press(cooked, "Eat")).aside


async def test_a_button_does_nothing_to_the_next_campaign(saga):
    cooked = await saga.ann("cook", ingredients="Rice", total=30)
    await saga.gm("close", sure=True)
    await saga.gm("new", game="dbu")
    assert "no longer played here" in (await saga.gm.press(cooked, "Eat")).aside


async def test_cook_under_a_plan_is_for_the_cook_and_acts_once(saga):
    options = {"cook": "Mina", "use": "Udon", "top": 2}
    private = await saga.gm("plan", **options)
    shared = await saga.gm.press(private, "Show the table")
    assert "/dbu cook ingredients:" in shared.public
    assert "not your character" in (await saga.bo.press(shared, "Cook 1")).aside
    assert saga.uses("Udon") == 3
    assert "against" in (await saga.ann.press(shared, "Cook 1")).public
    left = saga.uses("Udon")
    assert left < 3
    assert shared.buttons == []
    assert "has changed since" in (await saga.gm.press(private, "Cook 1")).aside
    assert saga.uses("Udon") == left


async def test_two_presses_at_the_same_moment_cook_once(saga):
    shared = await saga.ann.press(await saga.ann("plan", cook="Mina", top=1), "Show")
    (message,) = (message for message in shared.messages if not message.ephemeral)
    pressed = {"custom_id": message.components[0]["components"][0]["custom_id"]}
    for person in (saga.ann, saga.gm):
        interaction(person, 3, pressed | {"component_type": 2}, message)
    await saga.env.settle()
    assert (await saga.gm("log")).aside.count(" against ") == 1


async def test_the_table_is_shown_a_thing_once(saga):
    private = await saga.ann("plan", top=1)
    assert (await saga.ann.press(private, "Show")).public
    assert "already been shown" in (await saga.ann.press(private, "Show")).aside


async def test_one_who_keeps_is_asked_only_among_qualities_that_act_on_eating(saga):
    await saga.bo.press(await saga.ann("cook", ingredients="Rice", total=30), "Eat")
    pot = "Pufferfish, Cloud Bean, Elder's Spring Water"
    served = await saga.gm("meal serve", ingredients=pot)
    asked = await saga.bo.press(await saga.bo.press(served, "Eat"), "Keep Rice")
    assert asked.buttons == ["Full Recovery", "Awakening Quality"]
    assert "gains a stack" in (await saga.bo.press(asked, "Awakening")).public
    assert waiting(saga, "Turnip").meal == "Rice"


async def test_an_encounter_asks_first_while_a_meal_waits(saga):
    await saga.ann.press(await saga.ann("cook", ingredients="Rice", total=30), "Eat")
    asked = await saga.gm("encounter start")
    assert "Still on the table for Turnip, Oboe and Toffee: Rice." in asked.aside
    assert not saga.view().scene.round
    assert "An encounter starts" in (await saga.gm.press(asked, "Go ahead")).public


async def test_a_plans_advice_is_marked_when_its_meal_is_eaten(saga):
    await saga.gm("party set", name="Mina", cooking_bonus=40)
    plans = await saga.ann("plan", maximize="strike_rolls", use=TWO_QUALITIES, cook="Mina", top=1)
    asked = await saga.bo.press(await saga.ann.press(plans, "Cook 1"), "Eat")
    assert [label for label in asked.buttons if "advised" in label] == [
        "Delicious Danger (advised)"
    ]


async def test_a_rest_offers_its_next_pot_until_the_hours_are_up(saga):
    await saga.gm("party set", name="Mina", cooking_bonus=20, hunger=9)
    plans = await saga.ann("plan", goal="clear-hunger", hours=2, cook="Mina", top=1)
    assert "After a success" in plans.aside
    first = await saga.ann.press(plans, "Cook 1")
    last = await saga.ann.press(await saga.ann.press(first, "Next pot"), "Cook 1")
    assert "Mina" in last.public and "Next pot" not in last.buttons
