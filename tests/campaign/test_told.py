"""Players are told which dice to roll, what to write down, and what things do."""

import pytest

from stockpot import Actor
from stockpot import dbu as dragon_ball
from stockpot import five_star as adventure
from stockpot.core.actor import ONLOOKER


@pytest.fixture
def mina(dbu):
    dbu("party add Mina --race earthling --power-level 5 --cooking-ranks 1", "pantry add Rice")
    return dbu


def player(table, name):
    return Actor(name, characters=frozenset({table.status(name)["id"]}))


def slips(table, actor):
    with table.open() as campaign:
        return [(s.occasion, s.text) for held in campaign.view(actor).slips for s in held.slips]


def test_a_natural_10s_die_is_named_before_the_check(mina):
    assert mina.refuses("cook Rice --dice 0").endswith(
        "Roll 1d10 for the Cooking check; then only if it comes to that, 1d4 for a natural 10."
    )


@pytest.mark.parametrize("faces", ["0", "3", "11", ",".join("1" * 30)])
def test_wrong_faces_are_answered_with_the_whole_handful(mina, faces):
    mina("encounter start")
    assert "Roll 4d10 for the Surge." in mina.refuses(f"surge Mina life --dice {faces}")


def test_the_dice_that_are_named_are_the_dice_that_are_taken(mina):
    mina("meal serve fruit:1 fruit:2 --bonus healthy", "eat")
    mina("encounter start")
    with mina.open() as campaign:
        throws = campaign.dice_for(dragon_ball.Surge(who="Mina", pool="life")).throws
    assert throws == [("4d10", "the Surge", True), ("2d6", "Healthy", True)]
    assert mina("surge Mina life --dice 10,10,10,10,6,6")["life"] == 52


def test_a_forager_is_told_their_dice_where_nothing_has_been_found_yet(five_star, tmp_path):
    (tmp_path / "cave.toml").write_text(
        '[pack]\nname = "Cave"\n[ingredients.moss]\nname = "Moss"\ngroup = "vitamins"\n'
        'healthiness = 1\nheartiness = 1\n[places.cave]\nname = "Cave"\nfinds = { moss = 1 }\n'
    )
    five_star("pack add cave.toml", "party add Pip --skill perception=4d6+1")
    with five_star.open() as campaign:
        told = campaign.dice_for(
            adventure.Forage(who="Pip", place="cave"), player(five_star, "Pip")
        )
    assert str(told) == "Roll 4d6 for Pip's Perception roll."


def test_slips_go_to_their_own_player_and_leave_with_their_step(mina):
    mina("meal serve protein:1:health-recovery", "eat", "encounter start")
    regained = mina("encounter round")["recoveries"][0]["life"]
    mina("encounter end")
    _, second, (ended, text) = slips(mina, player(mina, "Mina"))
    assert second == ("Round 2", f"Regain {regained} Life.")
    assert ended == "The encounter ended"
    assert text.startswith("Take off: Wound")
    assert slips(mina, ONLOOKER) == []
    mina("undo")
    assert slips(mina, player(mina, "Mina"))[-1] == second


def test_a_player_hears_what_wore_off_when_the_game_master_counts_actions(five_star):
    five_star("party add Pip --fullness 5", "meal serve proteins:0:1 --from Ann", "eat", "act")
    assert slips(five_star, player(five_star, "Pip")) == [
        ("After 1 action", "Meal from Ann wears off for Pip.")
    ]


def test_the_pantry_is_searched_by_group_and_is_not_called_empty(mina):
    mina("pantry add Eggs")
    assert [item["name"] for item in mina("pantry list protein")["pantry"]] == ["Eggs"]
    assert mina.says("pantry list dairy") == "No match among the pantry's 2 ingredients."


def test_old_fish_says_what_fresh_means_and_why_it_is_not(mina):
    mina("pantry add 'River Trout'", "wait 61")
    why = "no longer fresh: obtained 1 hour and 1 minute ago, and freshness lasts 1 hour"
    assert why in mina.says("preview 'River Trout'")
    assert why in mina.says("pantry list")
    assert "Incredibly Fresh: F is 4 for 60 minutes" in mina.says("pantry list")


def test_a_status_says_what_it_does_in_the_pantry_on_the_table_and_in_force(five_star):
    does = "Muddled: harmful; Disadvantage on Reasoning rolls"
    five_star("party add Pip --fullness 1")
    five_star("pantry add Cap --group special --healthiness 0 --heartiness 2 --status muddled")
    assert does in five_star.says("pantry list")
    five_star("meal serve Cap")
    assert does in five_star.says("status")
    assert does in five_star.says("eat")


def test_a_roll_counts_its_own_action_and_adds_nothing_to_a_typed_total(five_star):
    five_star("party add Pip --fullness 1", "meal serve proteins:0:4", "eat")
    assert "(3 actions left)" in five_star.says("roll Pip force")
    assert "(3 actions left)" in five_star.says("status")
    assert "+2" not in five_star.says("roll Pip force --modifier 2 --total 9")


def test_one_old_step_is_taken_back_with_its_slip_alone(mina):
    mina("party set Mina --snacks 2", "snack Mina --item")
    first = mina("log --last 1")["steps"][0]["step"]
    second = mina("snack Mina --item")["life"]
    mina(f"undo --only {first}")
    assert slips(mina, player(mina, "Mina")) == [
        ("Mina has a Snack", f"Regain {second} Life and {second} Ki.")
    ]
