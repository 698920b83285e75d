"""Sessions and their recaps, and a log that says what changed."""

import shutil

import pytest

from stockpot import Campaign, Stale
from stockpot import dbu as commands
from stockpot.core.actor import ONLOOKER
from tests.dbu.moves import seat
from tests.safety.saved_formats import saved
from tests.sweeps import IN_PYTHON


def numbers(table, options):
    return [step["step"] for step in table(f"log {options}")["steps"]]


def test_the_log_gives_the_game_time_and_what_each_step_changed(dbu):
    seat(dbu)
    dbu("pantry add Rice --count 3", "wait 30", "party set Mina --hunger 2")
    dbu("cook '2x Rice' --total 99", "eat", "undo --to 3")
    steps = dbu("log")["steps"]
    assert [step["clock"] for step in steps] == [0, 0, 30, 30, 90, 90, 30]
    assert [step["clock"] for step in dbu("log --before 6 --last 2")["steps"]] == [30, 90]
    assert [step["changes"] for step in steps[1:4]] == [
        ["Rice: 0 to 3"],
        ["Clock: 30 minutes on"],
        ["Mina: Hunger 0 to 2"],
    ]
    assert {"Rice: 3 to 1", "2x Rice: on the table"} < set(steps[4]["changes"])
    assert "gains 2x Rice for the next encounter" in " ".join(steps[5]["changes"])
    assert "day 1, 1:30" in dbu.says("log")


def test_a_characters_steps_are_found_under_any_name(five_star):
    five_star("party add Pip", "party add Pipa", "act Pip", "act Pipa", "wait 5")
    five_star("party set Pip --rename Wren", "party add Pip", "act Pip", "act Wr", "undo")
    assert numbers(five_star, "--who Wren") == [1, 3, 6, 9, 10]
    assert numbers(five_star, "--who Pip") == [7, 8]
    assert numbers(five_star, "--who Wren --before 9 --last 2") == [3, 6]


def test_a_search_looks_in_what_changed_too(dbu):
    seat(dbu)
    dbu("pantry add Rice --count 2", "pantry add Épice --group fats --grade 1", "wait 5")
    dbu("party set Mina --hunger 2", "undo --to 2")
    assert numbers(dbu, "--search ÉPICE") == [3, 6]
    assert numbers(dbu, "--search 'hunger 2 to'") == [6]
    assert dbu.says("log --search dragons") == "No step matches."


def test_players_find_nothing_of_what_they_have_not_met(dbu):
    dbu("pantry add Gall --group fats --grade 1 --count 0", "pantry set Gall --grade 2")
    assert numbers(dbu, "--search Gall") == [2]
    with dbu.open() as campaign:
        assert campaign.run(commands.Log(search="Gall"), ONLOOKER).steps == []


@pytest.mark.parametrize("rules", IN_PYTHON)
def test_the_steps_of_the_first_release_say_what_they_changed(rules):
    with Campaign.open(shutil.copyfile(saved(rules, 1), "old.stockpot")) as campaign:
        steps = campaign.run(commands.Log(all=True)).steps
        assert all(step.changes for step in steps if step.command in ("cook", "eat", "party add"))
        assert campaign.run(commands.Recap()).meals


def test_a_recap_tells_one_night_without_what_was_undone(dbu):
    seat(dbu)
    dbu("pantry add Rice --count 5", "session start", "cook Rice --total 99", "discard")
    dbu("session start 'The @everyone Cup'", "pantry add Chicken --count 2", "pantry add Sake")
    dbu("cook Rice --total 99", "undo", "cook '2x Rice' --total 99", "eat", "undo --only 8")
    recap = dbu("pantry set Rice --rename Grain", "recap")
    assert (recap["session"], recap["gained"], recap["spent"]) == (2, {"Chicken": 2}, {"Grain": 2})
    assert [meal.partition(":")[0] for meal in recap["meals"]] == ["Mina cooks 2x Rice"]
    assert recap["in_force"] == {"Mina": ["2x Rice for the next encounter"]}
    assert "Session 2" in recap["markdown"]
    assert "@everyone" not in recap["markdown"]
    first = dbu("recap --session 1")
    assert (first["spent"], first["in_force"]) == ({"Grain": 1}, {})
    assert "no session 3" in dbu.refuses("recap --session 3")
    assert dbu("undo --only 6", "recap")["session"] == 1


def test_even_the_game_masters_recap_holds_no_secret(dbu):
    seat(dbu)
    dbu("pantry add Root --group fats --grade 1 --quality big-portions --hidden 20 --count 2")
    recap = dbu("cook Root --total 99", "recap")
    assert (recap["gained"], recap["spent"]) == ({"Root": 2}, {"Root": 1})


def test_what_a_hidden_meal_did_is_not_in_a_players_log_even_once_undone(five_star):
    five_star("party add Pip --fullness 4", "party add Wren", "meal serve Potato --hidden 20")
    five_star("eat Pip", "act Pip --times 2", "undo --to 3", "act Pip")
    told = [" ".join(step["changes"]) for step in five_star("log --last 4")["steps"]]
    assert all("Pip: " in changes for changes in told)
    with five_star.open() as campaign:
        steps = campaign.run(commands.Log(last=4), ONLOOKER).steps
        assert ["Pip: " in " ".join(step.changes) for step in steps] == [False, False, False, True]
        found = campaign.run(commands.Log(search="Fullness"), ONLOOKER).steps
        assert [step.step for step in found] == [7]


def test_that_a_quality_of_a_hidden_meal_was_picked_is_not_in_a_players_log(dbu):
    seat(dbu)
    dbu("party add Bo --race saiyan --power-level 1")
    dbu("meal serve fats:1:empowering dairy:1:spicy --hidden 20", "eat Mina")
    assert dbu("choose Mina --quality empowering", "log")["steps"][-1]["command"] == "choose"
    with dbu.open() as campaign:
        assert campaign.run(commands.Log(), ONLOOKER).steps[-1].command == "eat"


def test_a_backup_with_as_many_steps_is_not_what_was_seen(dbu):
    shutil.copyfile(dbu.path, "backup")
    dbu("wait 1")
    with dbu.open() as campaign:
        seen = campaign.mark
        shutil.copyfile("backup", dbu.path)
        dbu("wait 2")
        with pytest.raises(Stale):
            campaign.run(commands.Undo(), expect=seen)
        campaign.run(commands.Undo(), expect=campaign.mark)
