"""Every named group, quality, bonus, trait and talent, and a copy of each under another name.

Mina is Power Level 10, so bT is 3. She fights transformed, so T is 4 and the two differ.
"""

import pytest

from tests.campaign.copies import CopiedTable, built_in
from tests.dbu.moves import cook, fight_on, foreseen, learn, seat
from tests.terminal import named

SHEET = "--max-life 200 --surgency 7"
GROUPS = {
    "protein": {"wound_rolls": 5},
    "fruit-vegetables": {"max_life": 30},
    "carbohydrates": {"max_ki": 30},
    "dairy": {"soak": 5},
    "fats": {"saving_throws": 5},
    "beverage": {"surge_life": 9, "surge_ki": 9},
}
# Each rides on a grade 1 Protein, which is worth Wound +2 by itself.
QUALITIES = {
    "empowering": {"combat_rolls": 4},
    "health-recovery": {"life_per_round": 9},
    "stamina-recovery": {"ki_per_round": 6},
    "extremely-spicy": {"fire_damage_reduction": 6},
    "high-alcohol-content": {"dodge_rolls": 8, "combat_rolls": -4, "saving_throws": -4},
    "power-protein": {"might": 4, "wound_rolls": 2 + 8},
    "delicious-danger": {"max_life": -50, "combat_rolls": 8, "stress_bonus": 1},
    "full-recovery": {"steadfast": 1},
    "awakening-quality": {},
    "big-portions": {},
    "versatile-ingredient:as=dairy": {},
    "incredibly-fresh": {},
}
# Every ingredient is of grade 1, so a pair has F 2.
BONUSES = {
    "visually-appealing": ("dairy", {"soak": 2, "corporeal_save": 3, "morale_save": 3}),
    "simplicity-at-its-finest": ("dairy,fats", {"soak": 5, "saving_throws": 2}),
    "perfectly-balanced": (
        "protein,dairy,fats",
        {"wound_rolls": 2, "soak": 2, "saving_throws": 2, "stress_bonus": 2},
    ),
    "gym-food": ("protein,protein", {"wound_rolls": 3 * 2, "might": 3}),
    "healthy-food": ("fruit-vegetables,fruit-vegetables", {"max_life": 20 + 44, "soak": 3}),
    "rich-food": ("dairy,dairy", {"soak": 3 * 2, "wound_rolls": 3}),
    "running-food": ("carbohydrates,carbohydrates", {"max_ki": 20 + 35, "speed": 6}),
    "decadent-food": ("fats,fats", {"saving_throws": 3 * 2, "ki_cost": -3}),
    "refreshing-food": (
        "beverage,beverage",
        {"surge_life": 6, "surge_ki": 6, "surge_uses": 1, "surgency": 3},
    ),
    "combat-food": (
        "carbohydrates,carbohydrates,protein,beverage",
        {"max_ki": 20, "wound_rolls": 2, "surge_life": 3, "surge_ki": 3}
        | {"combat_rolls": 3, "damage_reduction": 3},
    ),
}


def transformed(table, race="earthling"):
    seat(table, SHEET, race=race)
    table("transform Mina --tier-boost 1")


def test_nothing_in_the_pack_is_left_untested():
    pack = built_in("dbu")
    assert set(pack["groups"]) == set(GROUPS)
    assert set(pack["qualities"]) == {quality.split(":")[0] for quality in QUALITIES}
    assert set(pack["bonuses"]) == {*BONUSES, "healthy", "local-recipe", "gourmet"}
    assert (len(pack["traits"]), len(pack["talents"])) == (4, 2)


def test_the_copied_table_really_plays_by_its_copies(table):
    seat(table, race="saiyan")
    said = table.says("preview protein:1:empowering")
    copied = isinstance(table, CopiedTable)
    for name in ("Saiyan", "Protein", "Empowering", "Power"):
        assert (f"Other {name}" in said) == copied


@pytest.mark.parametrize("group", GROUPS)
def test_a_food_group_at_grade_3(table, group):
    transformed(table)
    assert fight_on(table, f"{group}:3")["modifiers"] == GROUPS[group]


@pytest.mark.parametrize("quality", QUALITIES)
def test_a_quality(table, quality):
    transformed(table)
    mina = fight_on(table, f"protein:1:{quality}")
    assert mina["modifiers"] == {"wound_rolls": 2} | QUALITIES[quality]


@pytest.mark.parametrize("bonus", BONUSES)
def test_a_recipe_bonus(table, bonus):
    groups, expected = BONUSES[bonus]
    transformed(table)
    learn(table, bonus, groups)
    pot = " ".join(f"{group}:1" for group in groups.split(","))
    assert fight_on(table, pot)["modifiers"] == expected


def test_big_portions_go_in_three_pots(table):
    seat(table)
    table("rules set unlimited-pantry off")
    table("pantry add Tail --group protein --grade 1 --quality big-portions")
    for _ in range(3):
        cook(table, "Tail")
    assert "no Tail left" in table.refuses("cook Tail")


def test_incredibly_fresh_is_f_4_for_an_hour(table):
    seat(table)
    table("pantry add Trout --group protein --grade 1 --quality incredibly-fresh", "wait 60")
    assert foreseen(table, "Trout") == {"wound_rolls": 6}
    table("wait 1")
    assert foreseen(table, "Trout") == {"wound_rolls": 2}


def test_versatile_fills_a_slot_but_feeds_as_its_own_group(table):
    seat(table)
    learn(table, "rich-food", "dairy,dairy")
    mina = fight_on(table, "dairy:1 protein:1:versatile-ingredient:as=dairy")
    assert mina["modifiers"] == {"soak": 2 * 2, "wound_rolls": 2 + 3}


def test_extremely_spicy_reminds_of_the_weather(table):
    seat(table)
    assert "Smouldering" in fight_on(table, "fats:1:extremely-spicy")["reminders"][0]


def test_power_protein_must_be_a_protein(table):
    assert "Protein can have" in table.refuses(
        "pantry add Whey --group dairy --grade 1 --quality power-protein"
    )


def test_full_recovery_refills_at_once(table):
    seat(table, SHEET)
    table("rules set track-pools on", "party set Mina --life 1 --ki 2")
    cook(table, "dairy:1:full-recovery")
    table("eat")
    assert (table.status("Mina")["life"], table.status("Mina")["ki"]) == (200, 158)


def test_awakening_unlocks_potential_once_ever(table):
    seat(table)
    for _ in range(2):
        assert fight_on(table, "dairy:1:awakening-quality")["unlocked_potential"] == 1
        table("encounter end")


def test_healthy_adds_a_d6_a_base_tier_to_a_life_surge(table):
    transformed(table)
    learn(table, "healthy", "dairy")
    fight_on(table, "dairy:1")
    assert table("surge Mina life --dice 1,1,1,1,1,1,1,1,6,5,4")["life"] == 8 + 7 + 15


def test_local_recipe_raises_f_for_its_race_alone(table):
    seat(table)
    seat(table, name="Frost", race="arcosian")
    learn(table, "local-recipe", "carbohydrates", "--race arcosian")
    assert fight_on(table, "carbohydrates:2")["modifiers"] == {"max_ki": 20}
    assert table.status("Frost")["modifiers"] == {"max_ki": 30}


def test_gourmet_gives_three_stacks_of_greater_dice(table):
    transformed(table)
    learn(table, "gourmet", "dairy")
    fight_on(table, "dairy:3")
    for left in (2, 1, 0):
        counter = table("use Mina Gourmet")["counter"]
        assert (counter["left"], counter["dice"]) == (left, "1d10")
        table("encounter round")
    assert "no Gourmet left this encounter" in table.refuses("use Mina Gourmet")


def test_warriors_appetite_doubles_groups_and_hunger(table):
    seat(table, race="saiyan")
    mina = fight_on(table, "protein:3:power-protein carbohydrates:1")
    assert mina["modifiers"] == {"wound_rolls": 5 * 2 + 6, "might": 3, "max_ki": 10 * 2}
    assert table("encounter end")["characters"][0]["hunger"] == 2


@pytest.mark.parametrize(("race", "surge", "hunger"), [("namekian", 6, 1), ("android", 3, 0)])
def test_namekians_and_androids_need_a_beverage(table, race, surge, hunger):
    seat(table, race=race)
    assert foreseen(table, "dairy:1:empowering") == {"combat_rolls": 3}
    mina = fight_on(table, "dairy:1 beverage:1")
    assert mina["modifiers"] == {"soak": 2, "surge_life": surge, "surge_ki": surge}
    assert table("encounter end")["characters"][0]["hunger"] == hunger


def test_an_unfed_majin_surges_for_less_life(table):
    seat(table, "--unnatural", race="majin")
    assert table.status("Mina")["modifiers"] == {}
    table("encounter fought", "encounter start")
    assert table.status("Mina")["modifiers"] == {"surge_life": -9}
    assert table("surge Mina life --dice 5,5,5,5,5,5")["life"] == 30 - 9


@pytest.mark.parametrize(("level", "dice"), [(1, "1d4"), (5, "1d4"), (10, "1d6"), (30, "1d10+1d6")])
def test_sugar_rush_is_tier_extra_dice_once_a_round(table, level, dice):
    seat(table, race="majin", level=level)
    assert table("preview fats:3")["characters"][0]["counters"] == []
    assert named(fight_on(table, "fats:1 fats:1")["counters"], "Sugar Rush")["dice"] == dice
    table("use Mina Sugar")
    assert "this round" in table.refuses("use Mina Sugar")
    table("encounter round", "use Mina Sugar")


def test_leftover_planner_keeps_snacks_and_spends_them(table):
    seat(table, "--cooking-ranks 2 --scholarship 8 --talent leftover-planner")
    assert fight_on(table, "dairy:1")["snacks"] == 1
    # The Skill Bonus is 8 // 2 + 2 * 2. Gifted Student is no part of it.
    snack = table("snack Mina --dice 1,2,3")
    assert (snack["life"], snack["ki"]) == (6 + 8, 6 + 8)
    assert "this round" in table.refuses("snack Mina")
    table("encounter round", "snack Mina", "encounter round")
    assert table.status("Mina")["snacks"] == 0
    assert "no Snack item" in table.refuses("snack Mina")


def test_leftover_planner_needs_two_ranks(table):
    line = "party add Mina --race earthling --power-level 1 --talent leftover-planner"
    assert "needs 2 Cooking ranks" in table.refuses(f"{line} --cooking-ranks 1")


def test_snack_fiend_and_power_up_are_prompts(table):
    seat(table, "--cooking-ranks 2 --talent snack-fiend")
    table("encounter start")
    said = table.says("snack Mina")
    assert "Power Up" in said and "Snack Fiend" in said
