"""Names are for people: a rename breaks nothing, and a new name is never taken for a known one."""

import json
from pathlib import Path

import pytest

from stockpot import GM
from stockpot.campaign.pot import Pot
from tests.dbu.moves import seat
from tests.terminal import Terminal, named, stockpot

EGGPLANT = "pantry add Eggplant --group vitamins --healthiness 1 --heartiness 1"
HEN = "pantry set Egg --rename 'Hen Egg'"


@pytest.fixture(params=[(), ("--unlimited-pantry",)], ids=["stocked", "unlimited"])
def camp(request, tmp_path):
    table = Terminal(tmp_path / "camp.stockpot", "five-star", *request.param)
    table("party add Wren", "party add Pip", EGGPLANT)
    if not request.param:
        table(*(f"pantry add {n} --count 9" for n in ("Egg", "Mushroom", "Butter")))
    return table


def add_pack(table, text, rules="five-star"):
    Path("house.toml").write_text(f'[pack]\nname = "House"\ngame = "{rules}"\n{text}', "utf-8")
    table("pack add house.toml")


def test_again_cooks_what_was_renamed_even_if_another_takes_its_name(camp):
    camp("cook Egg --total 30", HEN)
    assert "Egg" not in camp.uses()
    assert camp("cook --again --total 30")["ingredients"] == ["Hen Egg"]
    camp("pantry set Butter --rename Egg")
    assert camp("cook --again --total 30")["ingredients"] == ["Hen Egg"]


def test_again_never_settles_for_a_longer_name(five_star):
    five_star("party add Wren", EGGPLANT, "rules set unlimited-pantry on")
    five_star("cook Egg --total 30", "rules set unlimited-pantry off")
    assert "has no Egg." in five_star.refuses("cook --again")


def test_a_former_name_still_finds_it_and_the_original_can_be_stocked_again(camp):
    camp(HEN)
    assert camp("preview Egg")["name"] == "Hen Egg"
    assert camp("pantry add Egg")["summary"] == "Added 1x Egg."
    assert {"Egg", "Hen Egg"} <= camp.uses().keys()


def test_dishes_survive_a_rename(camp):
    camp("pantry add Roe --group proteins --healthiness 1 --heartiness 1")
    add_pack(camp, '[dishes.caviar]\nname = "Caviar"\ningredients = ["Roe", "Butter"]')
    camp("dish add Scramble Egg Butter", HEN, "pantry set Roe --rename Spawn")
    assert camp("preview 'Hen Egg' Butter")["name"] == "Scramble"
    assert camp("preview 'Hen Egg' Mushroom Butter")["name"] == "Mushroom Omelette"
    assert camp("preview Spawn Butter")["name"] == "Caviar"
    assert camp("dish list")["dishes"]["Scramble"] == ["Hen Egg", "Butter"]


def test_a_packs_dish_does_not_see_through_a_disguise(camp):
    camp("pantry hide Mushroom --difficulty 12", "pantry set Mushroom --rename 'Odd Cap'")
    assert "Odd Cap" not in str(camp("dish list"))


def test_the_pot_survives_a_rename(camp):
    with camp.open() as campaign:
        pot = Pot(campaign)
        pot.fill(["2x Egg", "Butter"], None, GM)
        camp(HEN)
        pot.add("Hen Egg", GM)
        assert pot.look().names == ["Hen Egg", "Hen Egg", "Butter", "Hen Egg"]


def test_a_meal_keeps_its_cook_and_its_hidden_stock(camp):
    camp("pantry hide Egg --difficulty 12", "cook Egg --cook Wren --total 30")
    camp(HEN, "party set Wren --rename Robin", "meal reveal")
    assert camp("status")["meals"][0]["cook"] == "Robin"
    assert not named(camp("pantry list")["pantry"], "Hen Egg")["hidden"]


def test_a_forage_adds_to_renamed_stock(five_star):
    add_pack(five_star, '[places.coop]\nname = "Coop"\nfinds = { egg = 1 }')
    five_star("party add Pip", "pantry add Egg", HEN)
    found = five_star("forage Pip --in coop")["finds"]
    assert five_star.uses() == {"Hen Egg": 1 + found["Hen Egg"]}


def test_a_packs_change_finds_renamed_stock_and_leaves_its_name(five_star):
    five_star("pantry add Egg", HEN)
    add_pack(five_star, "[ingredients.egg]\nheartiness = 7")
    (egg,) = five_star("pantry list")["pantry"]
    assert (egg["name"], egg["heartiness"]) == ("Hen Egg", 7)


def test_a_name_with_numbers_is_never_completed(five_star, dbu):
    assert "Goat Milk" in five_star.refuses("pantry add Goat --healthiness 1 --heartiness 3")
    assert "Bear Steak" in dbu.refuses("pantry add Bear --grade 1")
    dbu("pantry add Eggs", "pantry add Bear --group protein --grade 1")
    assert "not the same as Eggs" in dbu.says("pantry add Egg --group protein --grade 2")
    assert dbu.uses() == {"Bear": 1, "Egg": 1, "Eggs": 1}


def test_fields_left_out_keep_their_values(five_star, dbu):
    for table, name, group in ((dbu, "Pufferfish", "protein"), (five_star, "Glowcap", "special")):
        usual = named(table("catalogue list")["ingredients"], name)["details"]
        table(f"pantry add {name} --group {group}", f"pantry remove {name}")
        table(f"pantry add {name} --group {group}")
        assert named(table("pantry list")["pantry"], name)["details"] == usual
    dbu("pantry remove Pufferfish", "pantry add Pufferfish --quality none")
    assert named(dbu("pantry list")["pantry"], "Pufferfish")["qualities"] == []


def test_lookalikes_live_side_by_side(dbu):
    seat(dbu)
    entry = '[ingredients.{}]\nname = "{}"\ngroup = "fats"\ngrade = 1\n'
    add_pack(dbu, entry.format("senzu", "Senzu?") + entry.format("sure", "Senzu"), "dbu")
    for name in ("Senzu", "Senzu?"):
        dbu(f"pantry add {name}", f"party add {name} --race saiyan --power-level 1")
    dbu("cook Senzu? --cook Mina --total 30")
    assert dbu.uses() == {"Senzu": 1}
    for line in ("pantry add Senzu!", "party away Senzu!"):
        assert "could be Senzu or Senzu?" in dbu.refuses(line)


def test_lookalikes_make_different_dishes(five_star):
    five_star("party add Wren")
    for name in ("Dưa", "Dừa"):
        five_star(f"homebrew ingredient {name}", f"pantry add {name}")
        five_star(f"dish add 'Canh {name}' {name}")
    assert [five_star(f"preview {n}")["name"] for n in ("Dưa", "Dừa")] == ["Canh Dưa", "Canh Dừa"]


def test_a_row_added_to_an_export_by_hand_is_there_from_the_start(five_star):
    five_star("party add Wren", "export out.json")
    export = json.loads(Path("out.json").read_text("utf-8"))
    export["rows"]["party"].append(export["rows"]["party"][0] | {"id": 2, "name": "Pip"})
    Path("out.json").write_text(json.dumps(export | {"next_id": 3}), "utf-8")
    five_star.path = Path("edited.stockpot")
    assert stockpot("import", "out.json", five_star.path).exit_code == 0
    assert [who["name"] for who in five_star("undo --to 0", "status")["characters"]] == ["Pip"]
    assert stockpot("check", five_star.path).exit_code == 0
