"""The three systems that Stockpot ships, and the guide's three, against their rules."""

import json
from pathlib import Path

import pytest

from stockpot.games.custom.manifest import SYSTEMS
from tests.terminal import named, stockpot

GUIDE = sorted((Path(__file__).parents[2] / "docs" / "systems").glob("*.toml"))


@pytest.mark.parametrize("file", [*(s.pack_file for s in SYSTEMS), *GUIDE], ids=lambda f: f.stem)
def test_each_file_is_sound_and_passes_its_examples(file):
    checked = stockpot("system", "check", file, "--json")
    assert checked.exit_code == 0, checked.stderr
    assert json.loads(checked.stdout)["examples"] >= 2


def test_the_guides_systems_are_short():
    assert [len(file.read_text("utf-8").splitlines()) < 60 for file in GUIDE] == [True] * 4


def test_they_are_listed_even_beside_another_games_campaign(dbu):
    slugs = [system["slug"] for system in dbu("system list")["systems"]]
    assert slugs == ["camp-meals", "dbu-0.9.3", "monster-kitchen"]


@pytest.mark.parametrize("rules", [*(s.slug for s in SYSTEMS), GUIDE[0]], ids=str)
def test_a_demo_is_sound_and_survives_its_export(rules):
    for line in (["demo", "a.stockpot", "--rules", rules], ["check"], ["export", "a.json"]):
        assert (done := stockpot(*line)).exit_code == 0, done.stderr
    assert stockpot("import", "a.json", "b.stockpot").exit_code == 0
    assert stockpot("check", "b.stockpot").exit_code == 0
    a, b = (stockpot("-c", f"{name}.stockpot", "status", "--json").stdout for name in "ab")
    assert a == b and json.loads(a)["characters"]


@pytest.mark.parametrize(("shares", "cost"), [((2, 2, 2, 2), 8), ((1, 1, 1, 2), 5)])
def test_a_meal_costs_the_sum_of_its_shares_and_pays_even_when_it_fails(edition, shares, cost):
    edition("party add Oboe", "party add Pim")
    each = zip(("Mina", "Kale", "Oboe", "Pim"), shares, strict=True)
    cooked = edition("cook --dice 1" + "".join(f" --choose {who}:share={n}" for who, n in each))
    assert (cooked["total"], cooked["outcome"], cooked["meal"]) == (1 - 2 + 7, "Failure", None)
    assert edition.uses()["Ingredient"] == 20 - cost


@pytest.mark.parametrize(("rarity", "chance"), [(0, "4/5"), (1, "2/5"), (2, "1/10"), (3, "0")])
def test_only_the_highest_rarity_sets_the_target(edition, rarity, chance):
    edition(f"pantry add Find --set rarity={rarity}")
    seen = edition("preview Find")
    assert (seen["target"], seen["exact_chance"]) == (10 + 4 * rarity, chance)


@pytest.mark.parametrize(("scholarship", "bonus"), [(3, 7), (4, 8), (7, 8), (8, 9)])
def test_a_gifted_student_cooks_better(edition, scholarship, bonus):
    edition(f"party set Mina --set scholarship={scholarship}")
    assert edition("preview")["roll"] == f"1d10+{bonus}"


def test_only_the_present_stage_of_hunger_applies(edition):
    assert edition.status("Kale")["modifiers"] == {"surgency": -9, "combat_rolls": -3, "soak": -3}
    edition("party set Kale --set hunger=3")
    assert edition.status("Kale")["modifiers"] == {"surgency": -11, "combat_rolls": -9, "soak": -9}
    assert "from 0 to 3" in edition.refuses("party set Kale --set hunger=4")


def test_a_pot_holds_no_more_specials_than_its_cost(edition):
    assert "at most 1 portion" in edition.refuses("cook '2x Anvil Yam' --for Mina")
    edition("cook '2x Anvil Yam' --total 14")
    assert edition.uses()["Ingredient"] == 20 - (1 + 2 - 2)


def test_specials_wait_for_one_encounter_count_once_and_follow_the_tier(edition):
    edition("cook '2x Anvil Yam' 'Thunder Boar Loin' --total 18", "eat")
    assert (edition.status("Kale")["meters"], edition.status("Kale")["modifiers"]) == (
        {"hunger": 0},
        {},
    )
    edition("event encounter-start", "party set Kale --set tier_boost=1")
    assert edition.status("Kale")["modifiers"] == {"soak": 4, "combat_rolls": 4}
    assert "during an encounter" in edition.refuses("cook")
    edition("event encounter-end", "event encounter-start")
    assert edition.status("Kale")["modifiers"] == {}


@pytest.mark.parametrize(("answer", "left"), [("--keep", {"soak": 2}), ("--replace", {})])
def test_a_plain_meal_over_a_special_one_asks_first(edition, answer, left):
    edition("cook 'Anvil Yam' --total 14", "eat", "cook --total 10")
    assert "--keep" in edition.refuses("eat")
    edition(f"eat {answer}", "event encounter-start")
    assert edition.status("Mina")["modifiers"] == left


def test_one_special_meal_replaces_another_and_cannot_be_kept_over_it(edition):
    edition("cook 'Anvil Yam' --total 14", "eat", "cook Thunder --total 18")
    assert "cannot eat this and keep" in edition.refuses("eat --keep")
    edition("eat", "event encounter-start")
    assert edition.status("Mina")["modifiers"] == {"combat_rolls": 2}


def test_only_those_who_were_paid_for_eat(edition):
    edition("cook --for Mina --total 10")
    assert "No serving" in edition.refuses("eat Kale")
    assert "2 ranks" in edition.refuses("cook --cook Kale")


def test_scavenging_and_snacks_are_once_a_session(edition):
    scavenge = "do scavenge Kale --set target=8 --set yield=2 --total 8"
    assert "target" in edition.refuses("do scavenge Kale --set yield=2")
    assert "2 Survival ranks" in edition.refuses(scavenge.replace("Kale", "Mina"))
    edition(scavenge, "do snack Kale --total 10")
    assert "already" in edition.refuses(scavenge)
    edition("session start", scavenge)
    assert edition.uses()["Ingredient"] == 24
    assert "Regains 9 Life and Ki" in edition.says("use snack Kale --dice 2,3,4")
    assert edition.status("Kale")["modifiers"] == {"surgency": 5 - 11}
    assert "has no Snack" in edition.refuses("use snack Kale")


def test_trail_stew_at_plus_seven(camp):
    seen = camp("preview --recipe 'Trail Stew'")
    assert [each["chance"] for each in seen["outcomes"]] == [3 / 20, 10 / 20, 6 / 20, 1 / 20]
    assert (seen["target"], seen["chance"], seen["cost"]) == (15, 13 / 20, {"Basic Ingredient": 4})


@pytest.mark.parametrize(
    ("bonus", "face", "outcome"),
    [
        (0, 6, "Failure"),
        (0, 5, "Critical failure"),
        (0, 20, "Critical success"),
        (14, 1, "Failure"),
    ],
)
def test_ten_under_is_a_critical_failure_and_a_natural_moves_one_degree(camp, bonus, face, outcome):
    camp(f"party set Ash --set cooking={bonus}")
    assert camp(f"cook --cook Ash --dice {face}")["outcome"] == outcome


def test_the_first_meal_of_a_day_counts_even_if_it_only_feeds(camp):
    camp("cook --total 14", "eat", "cook --total 25", "eat")
    assert camp.status("Ash")["modifiers"] == {}
    camp("event day", "cook --again --total 15", "eat")
    assert camp.status("Ash")["modifiers"] == {"fortitude": 1}


def test_a_meal_that_went_well_twice_can_be_a_favourite(camp):
    choose = "do favourite Ash --set 'recipe=Trail Stew'"
    camp("cook --total 15", "eat", "event day")
    assert "twice" in camp.refuses(choose)
    camp("cook --total 15", "eat", "event day", choose, "cook --total 15", "eat")
    assert camp.status("Ash")["modifiers"] == {"fortitude": 1, "will": 1}
    assert camp.status("Birch")["modifiers"] == {"fortitude": 1}


def test_a_recipe_is_learnt_and_its_learner_cooks_it(camp):
    assert "does not know" in camp.refuses("cook --recipe Lookout")
    camp("do learn Birch --set recipe=Lookout --total 18")
    assert camp("cook --recipe Lookout --total 18")["cook"] == "Birch"


def test_each_day_takes_a_ration_from_whoever_had_no_meal(camp):
    camp("pantry add Ration", "event day")
    assert [camp.status(who)["meters"]["hunger"] for who in ("Ash", "Birch")] == [0, 1]


def test_the_dc_explains_itself_and_two_hearts_are_one_part(monsters):
    seen = monsters("preview Heart 'Hydra Heart' Eye")
    assert seen["working"] == "DC 16 = 8 + 2 \u00d7 2 parts + 2 \u00d7 rarity 2"
    assert named(seen["characters"], "Ash")["modifiers"] == {"max_hit_points": 12, "perception": 1}
    assert "at most 4 kinds" in monsters.refuses("cook Heart Eye Wing Tail Fat")
    assert monsters("preview Heart 'Hydra Heart' Eye --set helped=yes")["chance"] == 3 / 4


def test_a_ration_is_no_part(monsters):
    monsters("pantry add Ration")
    assert "Ration cannot go in a pot" in monsters.refuses("cook Eye Ration")


def test_a_mishap_needs_a_volunteer_and_outlasts_the_next_meal(monsters):
    assert monsters("cook Eye --total 5")["outcome"] == "Mishap"
    assert "dares" in monsters.refuses("eat")
    monsters("eat Ash --dice 1,9", "cook Eye --total 10", "eat", "cook Heart --total 10", "eat")
    ash = monsters.status("Ash")
    assert (ash["statuses"], ash["modifiers"]) == ({"poisoned": 1}, {"max_hit_points": 4})
    monsters("event long-rest")
    assert monsters.status("Ash")["effects"] == []


def test_raw_parts_keep_three_days_and_rations_for_ever(monsters):
    monsters("pantry add Ration", "wait 2d", "do harvest Ash --set creature=Basilisk --total 13")
    assert "spoils in 23 hours and 30 minutes" in monsters.says("pantry list")
    monsters("wait 1d")
    assert monsters.uses() == {"Basilisk Eye": 1, "Basilisk Tail": 1, "Ration": 1}
    assert monsters("preview 'Basilisk Eye'")["target"] == 8 + 2 + 2


def test_exhaustion_begins_at_the_end_of_the_fifth_day(monsters):
    levels = [monsters("event day")["characters"][0]["meters"]["exhaustion"] for _ in range(6)]
    assert levels == [0, 0, 0, 0, 1, 2]


def test_a_plan_sums_over_every_outcome(camp):
    """Per eater: Fortitude on 13 in 20, a point of stamina on 3, and minus Fortitude on 1."""
    found = camp("plan")
    assert found["exact"]
    assert found["plans"][0]["expected"] == pytest.approx(2 * (13 + 3 * 0.25 - 1) / 20)


def test_a_plan_makes_the_choices_and_cook_best_follows_it(edition):
    edition("pantry remove Anvil", "pantry remove Thunder", "party set Kale --set hunger=3")
    [plan, *_] = edition("plan --maximize hunger")["plans"]
    assert plan["expected"] == pytest.approx(3 * 4 / 5)
    edition("cook --best --maximize hunger --total 10", "eat")
    assert (edition.status("Kale")["meters"], edition.uses()) == ({"hunger": 0}, {"Ingredient": 16})
