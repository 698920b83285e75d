"""Every group, status and stage of Size. Each also as a copy under another name."""

import pytest
import tomli_w

from tests.campaign.copies import CopiedTable, built_in
from tests.five_star.moves import feed, in_force
from tests.terminal import Terminal, named

SKILLS = list(built_in("five-star")["skills"])
GROUPS = {
    "carbs": {"dexterity": 1},
    "vitamins": {"perception": 1},
    "proteins": {"force": 1},
    "fats": {"constitution": 1},
    "condiments": {"persuasion": 1},
    "special": {},
}
STATUSES = {
    "healthy": ({"dexterity": 1}, {}),
    "unhealthy": ({}, {}),
    "hungry": ({}, {}),
    "starving": ({}, {}),
    "glowing": ({}, {}),
    "poisoned": ({}, {}),
    "ember-breath": ({"harm": 1}, {}),
    "stone-bellied": ({}, {"safety": 2}),
    "muddled": ({"reasoning": -1}, {}),
}
STAGES = {
    "Unhindered": (1, {}, {}),
    "Strained": (7, {}, {"dexterity": -1, "constitution": 1}),
    "Hindered": (13, {}, {"dexterity": -1, "constitution": 1, "willpower": -1, "force": 1}),
    "Greatly Hindered": (19, {"dexterity": -1}, {"willpower": -1, "cooking": 2}),
    # Force has a Disadvantage as Athletics and an Advantage of its own.
    "Sub-Mobile": (25, {"dexterity": -1, "willpower": -1, "constitution": 1}, {}),
    "Immobile": (31, {"cooking": 1}, {}),
}


@pytest.fixture(params=["built-in", "copied"])
def table(request, tmp_path):
    path = tmp_path / "table.stockpot"
    if request.param == "copied":
        made = CopiedTable(path, "five-star", ("groups", "statuses"), "--unlimited-pantry")
    else:
        made = Terminal(path, "five-star", "--unlimited-pantry")
    made("party add Wren", "party add Pip")
    return made


def test_nothing_in_the_pack_is_left_untested():
    pack = built_in("five-star")
    assert (set(pack["groups"]), set(pack["statuses"])) == (set(GROUPS), {*STATUSES, "stuffed"})
    assert [stage["name"] for stage in pack["sizes"].values()] == list(STAGES)


@pytest.mark.parametrize("group", GROUPS)
def test_a_portion_of_a_group(table, group):
    assert in_force(feed(table, f"{group}:0:2")) == ({}, GROUPS[group])


@pytest.mark.parametrize("status", STATUSES)
def test_a_status_from_a_special_ingredient(table, status):
    pip = feed(table, f"special:0:2:{status}")
    assert (in_force(pip), list(pip["statuses"].values())) == (STATUSES[status], [2])


def test_healthy_takes_off_size_under_any_name(table):
    table("party set Pip --size 3", "correct Pip --status healthy --left 1")
    table("roll Pip force --dc 9 --total 9")
    assert table.status("Pip")["size"] == 2


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_of_size_from_end_to_end(camp, stage):
    first, *expected = STAGES[stage]
    for size in (first, first + 5):
        pip = camp(f"party set Pip --size {size} --fullness 100")["character"]
        assert (pip["stage"], *in_force(pip)) == (stage, *expected)


@pytest.mark.parametrize("stage", STAGES)
def test_a_copy_of_a_stage_gives_the_same_numbers(camp, tmp_path, stage):
    first, *expected = STAGES[stage]
    original = named(built_in("five-star")["sizes"].values(), stage)
    copy = original | {"name": "Other", "from_size": first + 1}
    pack = {"pack": {"game": "five-star", "name": "Copies"}, "sizes": {"other": copy}}
    (tmp_path / "copies.toml").write_text(tomli_w.dumps(pack))
    camp("pack add copies.toml")
    pip = camp(f"party set Pip --size {first + 1} --fullness 100")["character"]
    assert (pip["stage"], *in_force(pip)) == ("Other", *expected)


@pytest.mark.parametrize(("size", "fine", "short"), [(19, 1, 0), (25, 50, 49), (31, 100, 99)])
def test_the_later_stages_cost_every_roll_1_when_short_of_food(camp, size, fine, short):
    fed = camp(f"party set Pip --size {size} --fullness {fine}")["character"]["modifiers"]
    unfed = camp(f"party set Pip --fullness {short}")["character"]["modifiers"]
    assert "harm" not in fed
    assert [unfed.get(skill, 0) - fed.get(skill, 0) for skill in SKILLS] == [-1] * 11


@pytest.mark.parametrize("skill", ["dexterity", "force", "willpower"])
def test_the_immobile_cannot_roll_athletics_or_willpower(camp, skill):
    camp("party set Pip --size 31")
    assert "Immobile" in camp.refuses(f"roll Pip {skill}")


def test_house_rule_no_size_track(camp):
    camp("party set Pip --size 31 --fullness 102", "rules set size-track off", "act Pip --times 2")
    assert in_force(camp.status("Pip")) == ({}, {})
    assert camp.status("Pip")["size"] is None
    assert camp("rules reset size-track", "status Pip")["characters"][0]["size"] == 31
