"""An encounter in full: rounds, Surges, Snacks, transformations, Life and Ki."""

import pytest

from tests.dbu.moves import cook, fight_on, learn, seat


@pytest.fixture(autouse=True)
def party(endless):
    seat(endless, "--max-life 200 --surgency 7 --cooking-ranks 2")
    seat(endless, name="Oboe")


@pytest.fixture
def tracked(endless):
    endless("rules set track-pools on", "party set Mina --life 100 --ki 100")
    return endless


def pools(table):
    mina = table.status("Mina")
    return mina["life"], mina["ki"]


def test_an_untouched_meal_outlasts_an_encounter(endless):
    cook(endless, "dairy:2")
    assert endless("encounter start")["unfed"] == ["Mina", "Oboe"]
    eaters = endless("encounter end", "eat")["eaters"]
    assert [eater["name"] for eater in eaters] == ["Mina", "Oboe"]


@pytest.mark.parametrize("step", ["start", "fought"])
def test_starting_names_those_whom_a_meal_waits_for(endless, step):
    cook(endless, "Rice")
    notes = endless("eat Mina", f"encounter {step}")["notes"]
    assert notes == ["Going in unfed: Oboe.", "Still on the table for Oboe: Rice."]


def test_one_who_sits_out_still_has_their_share(endless):
    cook(endless, "Rice")
    assert endless("eat Mina", "encounter start Mina")["notes"] == []
    assert endless("eat Oboe")["summary"] == "Oboe ate Rice."


def test_another_form_keeps_the_last_ones_max_ki_and_surgency(endless):
    endless("encounter start", "transform Mina --tier-boost 1 --max-ki 400 --surgency 9")
    mina = endless("transform Mina --tier-boost 2")["character"]
    assert (mina["tier"], mina["max_ki"]) == (5, 400)
    assert endless("surge Mina ki")["ki"] == 400 // 4 + 9
    assert endless("transform Mina --tier-boost 1 --max-ki 300")["character"]["max_ki"] == 300
    assert endless("transform Mina --tier-boost 2 --afresh")["character"]["max_ki"] == 158


def test_ki_cannot_be_overspent_but_damage_can_pass_zero(endless):
    endless("rules set track-pools on", "party set Mina --max-life 100")
    assert "has 158 Ki, and cannot spend 159" in endless.refuses("adjust Mina --ki -159")
    endless("adjust Mina --ki -158 --life -500")
    assert pools(endless) == (0, 0)


def test_benefits_end_with_the_encounter(endless):
    fight_on(endless, "dairy:2")
    assert "Take off Soak +3" in endless.says("encounter end")
    mina = endless("encounter start")["characters"][0]
    assert mina["modifiers"] == {"combat_rolls": -3, "stress_bonus": -1}


@pytest.mark.parametrize(
    "how", [["encounter fought Mina"], ["party away Oboe", "encounter fought"]]
)
def test_whoever_misses_it_keeps_their_hunger_and_benefits(endless, how):
    cook(endless, "dairy:2")
    endless("eat", *how)
    oboe = endless.status("Oboe")
    assert (oboe["hunger"], oboe["next_encounter"]["modifiers"]) == (0, {"soak": 3})


def test_recovery_comes_in_round_1_and_to_latecomers_from_the_next(endless):
    cook(endless, "dairy:1:health-recovery")
    started = endless("eat", "encounter start Mina")
    assert started["recoveries"] == [{"name": "Mina", "life": 9, "ki": 0}]
    assert endless("encounter join Oboe")["recoveries"] == []
    assert [r["life"] for r in endless("encounter round")["recoveries"]] == [9, 9]
    assert [c["hunger"] for c in endless("encounter end")["characters"]] == [1, 1]


def test_one_command_records_a_fight_played_elsewhere(endless):
    cook(endless, "dairy:1:stamina-recovery")
    fought = endless("eat", "encounter fought --rounds 3")
    assert [r["ki"] for r in fought["recoveries"]] == [18, 18]
    assert (endless("status")["round"], endless.status("Mina")["hunger"]) == (None, 1)


def test_a_transformation_moves_every_t_amount_until_it_ends(endless):
    assert fight_on(endless, "protein:2:power-protein")["modifiers"]["wound_rolls"] == 3 + 6
    assert endless("transform Mina --tier-boost 2")["character"]["modifiers"]["wound_rolls"] == 13
    assert endless("revert Mina")["character"]["modifiers"]["wound_rolls"] == 9
    endless("transform Mina --tier-boost 1", "encounter end")
    assert endless.status("Mina")["tier"] == 3


def test_a_life_surge_is_2d10_a_tier_with_surgency_and_the_beverage(endless):
    fight_on(endless, "beverage:2")
    surge = endless("surge Mina life --dice 1,2,3,4,5,6")
    assert (surge["life"], surge["ki"]) == (21 + 7 + 6, 0)
    assert "no Surge left" in endless.refuses("surge Mina ki")


def test_a_ki_surge_is_a_quarter_of_max_ki_with_food_and_form(endless):
    fight_on(endless, "carbs:3")
    endless("transform Mina --tier-boost 1 --max-ki 300 --surgency 10")
    assert endless("surge Mina ki")["ki"] == (300 + 30) // 4 + 10


def test_refreshing_food_gives_a_second_surge_and_half_again_surgency(endless):
    learn(endless, "refreshing-food", "beverage,beverage")
    fight_on(endless, "beverage:1 beverage:1")
    assert [endless("surge Mina ki")["ki"] for _ in range(2)] == [39 + 7 + 3 + 6] * 2
    assert "no Surge left" in endless.refuses("surge Mina ki")


def test_a_majins_penalty_ends_with_a_meal_not_a_snack_and_never_hurts(endless):
    endless("party set Oboe --race majin --snacks 1", "encounter fought", "snack Oboe --item")
    assert endless("encounter start", "surge Oboe life --dice 1,1,1,1,1,1")["life"] == 0
    endless("encounter end")
    cook(endless, "Rice")
    endless("eat")
    assert "surge_life" not in endless.status("Oboe")["modifiers"]


@pytest.mark.parametrize("line", ["surge Mina life", "snack Mina", "use Mina gourmet"])
def test_maneuvers_need_an_encounter(endless, line):
    assert "only in an encounter" in endless.refuses(line)


def test_the_snack_maneuver_is_one_roll_once_an_encounter_for_two_ranks(endless):
    snack = endless("encounter start", "snack Mina --dice 4,5,6")
    assert (snack["life"], snack["ki"]) == (15, 15)
    endless("party set Mina --snacks 1", "encounter round")
    assert "already used" in endless.refuses("snack Mina")
    assert "needs 2 Cooking ranks" in endless.refuses("snack Oboe")


def test_a_snack_item_needs_no_ranks_and_gets_no_skill_bonus(endless):
    endless("party set Mina --snacks 1 --talent leftover-planner")
    assert endless("snack Mina --item --dice 1,2,3")["ki"] == 6
    assert "no Snack item" in endless.refuses("snack Mina --item")


def test_by_default_life_and_ki_stay_on_the_sheet(endless):
    endless("encounter start")
    assert "Apply this on the character sheet" in endless.says("surge Mina ki")
    assert pools(endless) == (None, None)


def test_a_rise_in_the_maximum_comes_before_round_1s_recovery(tracked):
    fight_on(tracked, "fruit:2:health-recovery carbs:1")
    assert pools(tracked) == (100 + 20 + 9, 100 + 10)
    tracked("encounter end")
    assert pools(tracked) == (129, 110)


@pytest.mark.parametrize(("life", "after"), [(100, 100), (180, 150)])
def test_a_fall_only_caps_and_the_end_restores_nothing(tracked, life, after):
    tracked(f"party set Mina --life {life}")
    assert fight_on(tracked, "fats:1:delicious-danger")["life"] == after
    tracked("encounter end")
    assert pools(tracked) == (after, 100)


def test_pools_stay_between_0_and_their_maximum(tracked):
    tracked("encounter start", "adjust Mina --life -500 --ki 50")
    assert tracked("surge Mina ki")["ki"] == 39 + 7
    assert pools(tracked) == (0, 158)
