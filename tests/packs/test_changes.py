"""Changing and removing a pack that is in use."""

import pytest

from tests.packs.packs import EEL, PICNIC, SAILING, SMOKED, held, notes
from tests.terminal import named


@pytest.fixture
def river(mina, pack):
    mina(f"pack add {pack(SMOKED + EEL + PICNIC)}", "pantry add Eel --count 2")
    return mina


def modifiers(table, pot="Eel"):
    return table(f"preview {pot}")["characters"][0]["modifiers"]


def test_what_is_in_use_is_kept_and_the_rest_goes(river):
    assert "kept in the pack Kept: Smoked (for Eel)." in notes(river("pack remove mine"))
    assert held(river) == {"Kept": {"qualities": 1}}
    assert modifiers(river) == {"wound_rolls": 3, "soak": 6}


def test_a_removal_is_one_step_to_undo(river):
    before = river("pack list"), river("pantry list")
    river("pack remove mine", "undo")
    assert (river("pack list"), river("pantry list")) == before
    river("redo")
    assert list(held(river)) == ["Kept"]


def test_a_pack_that_comes_back_takes_over_from_what_was_kept(river, pack):
    river("pack remove mine", f"pack add {pack(SMOKED.replace('2(bT)', '1(bT)'))}")
    assert list(held(river)) == ["mine"]
    assert modifiers(river)["soak"] == 3


def test_what_was_kept_goes_once_nothing_uses_it(river):
    river("pack remove mine")
    assert "Smoked (for Eel)" in notes(river("pack remove Kept"))
    river("pantry set Eel --quality none", "pack remove Kept")
    assert held(river) == {}


def test_an_ingredient_that_was_used_up_leaves_with_its_pack(river):
    river("pantry remove Eel", "pack remove mine")
    assert held(river) == {}
    assert "no ingredient called 'Eel'" in river.refuses("pantry add Eel")


@pytest.mark.parametrize("change", ["pack remove mine", "pack add mine.toml"])
def test_a_meal_already_eaten_is_not_altered(river, pack, change):
    river("recipe add Lunch --cook Mina --bonus picnic --groups protein")
    river("cook Eel --total 30", "eat")
    pack((SMOKED + EEL + PICNIC).replace("(bT)", "0") + "[groups.protein]\neffects = []")
    river(change, "encounter start")
    assert river.status("Mina")["modifiers"] == {"wound_rolls": 3, "soak": 6, "speed": 3}


def test_a_recipe_that_misses_new_prerequisites_keeps_the_bonus_as_it_was(river, pack):
    river("recipe add Lunch --cook Mina --bonus picnic --groups protein")
    stricter = PICNIC.replace("protein = 1", "protein = 2").replace("1(bT)", "5(bT)")
    assert "Picnic (earlier) (for Lunch)" in notes(river(f"pack add {pack(SMOKED + stricter)}"))
    assert modifiers(river)["speed"] == 3
    river("recipe remove Lunch --cook Mina")
    river("recipe add Feast --cook Mina --bonus picnic --groups protein,protein")
    assert modifiers(river, "Eel Eel")["speed"] == 15


def test_stock_that_a_quality_no_longer_suits_keeps_it_as_it_was(river, pack):
    assert "Smoked (earlier)" in notes(river("pack add " + pack(SMOKED + "group = 'dairy'")))
    assert modifiers(river)["soak"] == 6


def test_a_kept_entry_gives_up_its_name_to_a_new_one(river, pack):
    river(f"pack add {pack(SMOKED.replace('qualities.smoked', 'qualities.smoky'))}")
    assert [entry["name"] for entry in river("pack show Kept")["entries"]] == ["Smoked (earlier)"]
    assert "No entry has changed" in notes(river("pack add mine.toml"))


def test_a_character_keeps_their_race_talent_and_power_level(dbu, pack):
    text = """
    numbers = { max_power_level = 50, first_target = 12 }
    traits.big-eater = { name = "Big Eater", effects = [{ kind = "multiply", times = 3 }] }
    races.ogre = { name = "Ogre", traits = ["big-eater"] }
    talents.leftover-planner.ranks = 0
    """
    dbu(f"pack add {pack(text)}", "pantry add Rice")
    dbu("party add Gor --race ogre --power-level 40 --talent leftover-planner")
    said = notes(dbu("pack remove mine"))
    assert "Kept max-power-level at 50" in said and "first-target" not in said
    assert held(dbu) == {"Kept": {"talents": 1, "races": 1, "traits": 1}}
    assert modifiers(dbu, "Rice") == {"max_ki": 120}
    assert dbu("preview Rice")["target"] == 10


def test_another_pack_keeps_what_it_names_and_can_still_be_edited(dbu, pack):
    dbu(f"pack add {pack(SMOKED + PICNIC, 'base')}", f"pack add {pack(EEL)}")
    assert "Smoked (for the pack mine)" in notes(dbu("pack remove base"))
    dbu(f"pack add {pack(EEL.replace('2', '3'))}")
    assert dbu("pack show mine")["entries"][0]["says"] == ["Protein; grade 3; Smoked"]
    dbu("pack remove mine")
    assert held(dbu) == {}


def test_another_pack_keeps_an_entry_that_it_only_changes(dbu, pack):
    dbu(f"pack add {pack(SMOKED + EEL, 'base')}", f"pack add {pack('ingredients.eel.grade = 1')}")
    dbu("pack remove base", f"pack add {pack('ingredients.eel.grade = 3')}")
    assert dbu("pack show mine")["entries"][0]["says"] == ["Protein; grade 3; Smoked"]


def test_another_pack_keeps_a_change_to_the_game_that_it_relies_on(dbu, pack):
    anyone = "qualities.power-protein = { replace = true, name = 'Power Protein', effects = [] }"
    dbu(f"pack add {pack(anyone, 'base')}")
    dbu("pack add " + pack("ingredients.rice.qualities = ['power-protein']"))
    assert "Power Protein (for the pack mine)" in notes(dbu("pack remove base"))


def test_a_pack_that_contradicts_another_is_refused_by_name(dbu, pack):
    dbu(f"pack add {pack(SMOKED, 'base')}", f"pack add {pack(EEL)}")
    refusal = dbu.refuses("pack add " + pack(SMOKED + "group = 'dairy'", "base"))
    assert "contradicts the pack mine: ingredients.eel.qualities: only Dairy" in refusal


def test_a_pack_cannot_lean_on_what_it_has_just_dropped(river, pack):
    assert "'smoked' is not defined" in river.refuses(f"pack add {pack(EEL)}")


def test_stock_follows_its_catalogue_entry_there_and_back(mina, pack):
    mina("pantry add Rice", "pantry add Bread", "pantry set Bread --grade 2")
    said = notes(mina("pack add " + pack("[ingredients]\nrice.grade = 3\nbread.grade = 3")))
    assert "new numbers: Rice." in said and "does not change: Bread." in said
    assert {i["name"]: i["grade"] for i in mina("pantry list")["pantry"]} == {"Rice": 3, "Bread": 2}
    assert named(mina("pack remove mine", "pantry list")["pantry"], "Rice")["grade"] == 1


def test_bigger_portions_are_the_same_items(mina, pack):
    mina("pantry add 'Dinosaur Tail' --count 2")
    five = pack("qualities.big-portions.effects = [{ kind = 'portions', uses = 5 }]")
    assert "Dinosaur Tail 10 portions (was 6)" in notes(mina(f"pack add {five}"))
    mina("pack remove mine")
    assert mina.uses() == {"Dinosaur Tail": 6}


def test_a_five_star_meal_keeps_the_skill_that_it_is_on(five_star, pack):
    five_star(f"pack add {pack(SAILING)}", "party add Wren", "pantry add Kelp")
    five_star("cook Kelp --total 30", "eat")
    before = five_star.status("Wren")
    assert (before["modifiers"], before["advantages"]) == ({"sailing": 2}, {"sailing": 1})
    five_star("pack remove mine")
    assert five_star.status("Wren") == before
    assert held(five_star) == {"Kept": {"skills": 1}}


def test_nobody_elses_pack_is_called_kept(dbu, pack):
    assert "another name" in dbu.refuses(f"pack add {pack(SMOKED, 'kept')}")


def test_an_entry_that_turns_hidden_hides_only_stock_that_the_party_has_not_met(dbu, pack):
    dbu("pantry add Rice", "pantry add Bread --count 0")
    dbu(
        "pack add " + pack("[ingredients]\nrice.hidden = 12\nbread.hidden = 12"), "pantry add Bread"
    )
    hidden = {item["name"]: item["hidden"] for item in dbu("pantry list")["pantry"]}
    assert hidden == {"Rice": False, "Bread": True}
