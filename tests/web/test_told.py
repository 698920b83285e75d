"""What a player's own phone tells them."""

import pytest

from stockpot.web.library import Library
from tests.web.hosting import hosting, words


def test_a_phone_names_the_dice_and_keeps_what_to_write_down(phones, saga, dbu):
    dbu("meal serve protein:1:health-recovery", "eat Oboe --replace", "encounter start")
    oboe = phones(saga.link("Oboe"))
    oboe.go("More")
    oboe.open("Surge")
    oboe.fill(pool="life")
    oboe.sees("Roll 4d10 for the Surge", "dialog")
    oboe.close()

    dbu("encounter round")
    oboe.sees("Round 2. Regain")
    oboe.page.reload()
    oboe.sees("Round 1. Regain")
    assert oboe.fits()
    oboe.tap("Done")
    oboe.does_not_see("To write down", "body")
    dbu("encounter end")
    oboe.sees("Take off: ")
    oboe.go("Me")
    oboe.sees("Take off: ")
    oboe.does_not_see("Regain", ".slips")


def test_a_form_says_what_each_recipe_bonus_does(saga):
    assert "Gym Food: " in words(saga.seated("Mina").get("/form/recipe/add"))


def test_a_hidden_quality_is_explained_to_the_game_master_alone(saga, dbu):
    dbu("pantry add 'River Trout' --hidden 12")
    assert "F is 4" in words(saga.seated("gm").get("/ingredient?name=River Trout"))
    assert "resh" not in words(saga.seated("Mina").get("/ingredient?name=River Trout"))


@pytest.mark.parametrize(("fills", "warned"), [("on", True), ("off", False)])
def test_a_ruined_meal_warns_of_stuffing_only_if_it_fills(road, five_star, fills, warned):
    five_star(f"rules set ruined-meals-fill {fills}", "party set Pip --fullness 9")
    five_star("cook '3x Potato' --total 0")
    assert ("leaves Pip Stuffed" in words(road.seated("Pip").get("/character"))) == warned


def test_negative_heartiness_stuffs_nobody(road, five_star):
    five_star("meal serve carbs:0:14", "eat Pip", "meal serve carbs:0:-1 --from Bo")
    assert "leaves Pip Stuffed" not in words(road.seated("Pip").get("/character"))


def test_the_card_gives_each_stage_of_a_roll_its_boxes_and_names_the_absent(road, five_star):
    five_star("party add Zed --max-fullness 20 --fullness 1", "party away Pip")
    five_star("meal serve special:0:8:force=3", "eat Zed", "meal serve special:0:2:force=1")
    five_star("eat Zed")
    card = words(road.seated("gm").get("/card"))
    assert "Force 4d6+1 ☐☐ then 4d6 ☐☐☐☐☐☐ then 3d6" in card
    assert "Away: Pip." in card


def test_the_card_names_a_quality_still_to_pick(saga, dbu):
    dbu("meal serve protein:1:empowering:health-recovery --hidden 9", "eat --replace")
    assert "Still to pick, and not counted above: one of" in words(saga.seated("gm").get("/card"))


def test_a_campaign_is_renamed_put_away_and_brought_back(phones, tmp_path):
    library = Library(tmp_path / "data")
    path = library.create("Saga", "dbu", [])
    with hosting(library) as hosted:
        owner = phones(f"{hosted.url}/join#{hosted.site.key}")
        owner.open("Rename")
        owner.submit("Save", name="Second Saga")
        owner.sees("Second Saga", "main")
        owner.follow("Put away")
        owner.does_not_see("Second Saga")
        owner.unfold("1 campaign put away")
        owner.follow("Bring back")
        owner.sees("Your campaigns Second Saga", "main")
    assert list(library.paths().values()) == [path]
