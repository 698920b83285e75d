"""Taking back one old step, and keeping the rest."""

from pathlib import Path

import pytest

from stockpot import Refusal, Upload
from stockpot.campaign.json_import import load
from stockpot.checkup import check
from stockpot.core.command import Change
from stockpot.dbu import ExportCampaign, Redo, Undo
from tests.campaign.walk import Walk, attempt, state, stocked
from tests.custom.conftest import written
from tests.dbu.moves import seat
from tests.sweeps import EVERY_GAME
from tests.terminal import Terminal


def test_loot_is_taken_back_from_under_later_loot_and_cooking(dbu):
    seat(dbu)
    dbu("pantry add Rice --count 30", "pantry add Rice --count 3", "cook '2x Rice' --total 99")
    assert dbu("undo --only 2")["summary"].startswith("Undid only step 2")
    assert dbu.uses() == {"Rice": 1}
    assert [step["undone"] for step in dbu("log")["steps"]] == [False, True, False, False, False]
    assert "already undone" in dbu.refuses("undo --only 2")
    assert "too little Rice" in dbu.refuses("undo --only 3")


@pytest.mark.parametrize("back", ["undo", "redo", "undo --only 4"])
def test_it_can_itself_be_taken_back(dbu, back):
    dbu("wait 1", "wait 2", "wait 4")
    assert dbu("undo --only 2", "status")["clock"] == 5
    assert dbu(back, "status")["clock"] == 7
    assert dbu("undo --only 2", "undo --only 1", "status")["clock"] == 4


def test_what_was_obtained_after_a_wait_keeps_its_age(dbu):
    dbu("wait 600", "pantry add Rice", "wait 20", "undo --only 1")
    with dbu.open() as campaign:
        game = campaign.view()
    assert game.pantry.named("Rice").lots[0].age(game.scene.clock) == 20


def test_an_earlier_cook_is_taken_back_and_the_later_one_kept(dbu):
    seat(dbu)
    dbu("pantry add Rice --count 5", "cook Rice --total 99", "cook Rice --total 99", "eat")
    assert "Step 5 depends on step 4" in dbu.refuses("undo --only 4")
    status = dbu("undo --only 3", "status")
    assert (status["clock"], status["meals"], dbu.uses()) == (60, [], {"Rice": 4})
    assert status["characters"][0]["next_encounter"]["meal"] == "Rice"
    assert dbu("cook --again")["ingredients"] == ["Rice"]


def test_an_action_is_given_back_unless_a_later_one_ran_fullness_out(five_star):
    five_star("party add Pip --fullness 4", "forage Pip --in forest", "act Pip")
    five_star("undo --only 2")
    assert (five_star.status("Pip")["fullness"], five_star.uses()) == (3, {})
    five_star("act Pip --times 5")
    assert "Step 5 depends on step 3" in five_star.refuses("undo --only 3")


def timers(table):
    with table.open() as campaign:
        return campaign.view().character("Pip").timers()


@pytest.fixture
def fed(five_star):
    """In step 3, Pip eats a meal that lasts 4 actions."""
    five_star("party add Pip --fullness 5", "meal serve proteins:0:4:force=1", "eat Pip")
    return five_star


def test_an_action_is_given_back_to_a_meals_timer_from_under_later_ones(fed):
    fed("act Pip", "act Pip --times 2", "undo --only 4")
    assert (timers(fed), fed.status("Pip")["fullness"]) == ([2], 7)


@pytest.mark.parametrize("times", [1, 4])
def test_a_meal_is_uneaten_though_its_timer_has_run_since(fed, times):
    fed(f"act Pip --times {times}", "undo --only 3")
    assert (timers(fed), fed.status("Pip")["fullness"]) == ([], 5 - times)


def test_but_an_action_is_not_if_that_might_bring_back_a_meal_that_has_worn_off(fed):
    fed("act Pip", "act Pip --times 3")
    assert "Step 5 depends on step 4" in fed.refuses("undo --only 4")


def test_a_wait_is_given_back_to_a_timed_effect():
    system = """
        [stats]
        speed = {}
        [cooking]
        effects = [{ modifier = "speed", lasts = "2 hours" }]
        [ingredients]
        Egg = {}
    """
    table = Terminal(Path("ours.stockpot"), written(system))
    table("party add Pip", "pantry add Egg", "cook Egg", "eat", "wait 20", "wait 5")
    table("undo --only 5")
    assert timers(table) == [115]


def test_one_eater_is_taken_back_and_another_kept(five_star):
    five_star("party add Pip", "party add Wren", "party add Ash", "pantry add Potato")
    five_star("cook Potato --cook Ash --total 99", "eat Pip", "eat Wren", "eat Ash")
    assert five_star("undo --only 6", "status")["meals"][0]["yet_to_eat"] == ["Pip"]


@pytest.mark.parametrize(
    "lines",
    [
        ("wait 5", "clock set --minutes 50"),
        ("party set Mina --hunger 1", "party set Mina --hunger 2"),
        ("party remove Mina", "party add Mina --race saiyan --power-level 1"),
        ("party add Bo --race saiyan --power-level 1", "cook Rice --cook Bo --total 0"),
        ("encounter start", "surge Mina life"),
        ("party set Mina --snacks 1", "snack Mina --item"),
        ("rules set unlimited-pantry on", "cook Chicken"),
        (
            "homebrew quality Odd --effect soak=1",
            "pantry add Ash --group fats --grade 1 --quality Odd",
        ),
    ],
)
def test_a_step_that_depends_on_it_is_named_until_that_is_undone_too(dbu, lines):
    seat(dbu)
    dbu("pantry add Rice", lines[0], "pantry add Sake", lines[1])
    assert "Step 5 depends on step 3" in dbu.refuses("undo --only 3")
    dbu("undo --only 5", "undo --only 3")
    assert dbu.uses() == {"Rice": 1, "Sake": 1}


def test_other_fields_and_other_rules_are_no_obstacle(dbu):
    seat(dbu)
    dbu("party set Mina --hunger 2", "rules set track-pools on", "party set Mina --surgency 1")
    dbu("rules set unlimited-pantry on", "undo --only 2", "undo --only 3")
    assert (dbu.status("Mina")["hunger"], dbu.status("Mina")["ki"]) == (0, None)
    dbu("cook Chicken")


def test_only_a_step_of_play_can_be_named(dbu):
    dbu("wait 1", "undo")
    assert "no step 0" in dbu.refuses("undo --only 0")
    assert "no step 3" in dbu.refuses("undo --only 3")
    assert "only moved through history" in dbu.refuses("undo --only 2")
    assert "not both" in dbu.refuses("undo --only 1 --to 0")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", EVERY_GAME)
def test_any_evening_stays_sound_whatever_is_taken_out_of_it(rules, seed):
    with stocked(Path("walk.stockpot"), rules, seed) as campaign:
        walk, taken = Walk(campaign, seed, Change), 0
        for _ in range(25):
            walk.play(5)
            before, last = state(campaign), campaign.revision
            answer = attempt(campaign, Undo(only=walk.random.randint(max(1, last - 12), last)))
            assert "as it stands" not in str(answer)
            if not isinstance(answer, Refusal):
                after, taken = state(campaign), taken + 1
                campaign.run(Undo())
                assert state(campaign) == before
                campaign.run(Redo())
                assert state(campaign) == after
        assert taken > 5
        check(campaign.path)
        exported = Upload(name="all.json", data=campaign.run(ExportCampaign(file="all.json")).data)
        with load(exported, Path("copy.stockpot")) as copy:
            assert state(copy) == state(campaign)
