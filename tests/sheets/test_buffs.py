import pytest

from tests.terminal import stockpot


def rows(table, *keys):
    (card,) = table("buffs")["characters"]
    return [tuple(row[key] for key in ("source", "stat", *keys)) for row in card["rows"]]


def feed(table, *ingredients):
    for number, ingredient in enumerate(ingredients):
        table(f"pantry add Dish{number} --group {ingredient}")
    pot = " ".join(f"Dish{number}" for number in range(len(ingredients)))
    table(f"cook {pot} --total 40", "eat")


def test_an_amount_is_flat_unless_it_scales_exactly(dbu):
    dbu("party add Pim --race earthling --power-level 7")
    feed(dbu, "protein --grade 3 --quality power-protein", "dairy --grade 2", "carbs --grade 1")
    # At bT 2, half of F 3 happens to be whole, but it would not be at bT 3.
    assert rows(dbu, "flat", "bT", "T") == [
        ("Food", "wound_rolls", 3, 0, 2),
        ("Food", "soak", 0, 1, 0),
        ("Food", "might", 0, 0, 1),
        ("Food", "max_ki", 7, 0, 0),
    ]


@pytest.fixture
def tipsy(dbu):
    dbu("party add Pim --race earthling --power-level 5")
    feed(dbu, "beverage --grade 1 --quality high-alcohol-content")
    dbu("party set Pim --hunger 2")
    return dbu


def test_hunger_and_states_have_rows_of_their_own(tipsy):
    assert rows(tipsy, "flat", "bT", "T") == [
        ("Food", "dodge_rolls", 0, 0, 2),
        ("Food", "surge_life", 0, 1, 0),
        ("Food", "surge_ki", 0, 1, 0),
        ("State: Drunk", "combat_rolls", 0, 0, -1),
        ("State: Drunk", "saving_throws", 0, 0, -1),
        ("Hunger 2", "combat_rolls", 0, -2, 0),
        ("Hunger 2", "stress_bonus", -2, 0, 0),
    ]


def test_the_rows_add_up_to_status_through_a_transformation(tipsy):
    tipsy("encounter start", "transform Pim --tier-boost 1")
    totals = {}
    for _, stat, flat, base, tier in rows(tipsy, "flat", "bT", "T"):
        totals[stat] = totals.get(stat, 0) + flat + base * 2 + tier * 3
    assert totals == tipsy.status("Pim")["modifiers"]


def test_markdown_and_cells_keep_a_name_as_text(tipsy):
    tipsy("party set Pim --rename '@every*one*'")
    result = tipsy("buffs")
    title, _, drunk, _ = result["markdown"].splitlines()
    assert title.startswith("**@\N{ZERO WIDTH SPACE}every\\*one\\***")
    assert drunk == "- State: Drunk: Combat Rolls -1(T), Saving Throws -1(T)"
    assert result["cells"].splitlines()[1] == "'@every*one*\tFood\tDodge\t\t\t2\t"
    assert drunk in tipsy.says("buffs --format markdown")


def test_a_pasted_name_cannot_open_a_quotation(tipsy):
    tipsy("""party set Pim --rename '"=1+1"'""")
    assert tipsy("buffs")["cells"].splitlines()[1].startswith("""'"=1+1"\tFood""")


def test_a_long_row_is_never_wrapped(tipsy):
    tipsy(f"party set Pim --rename {'P' * 75}")
    printed = stockpot("-c", tipsy.path, "buffs", "--format", "cells").stdout
    assert printed == tipsy("buffs")["cells"] + "\n"


def test_a_blocked_bonus_is_no_buff(dbu):
    dbu("party add Reed --race namekian --power-level 7")
    feed(dbu, "protein --grade 3")
    assert dbu.says("buffs").endswith("No buffs.")


def test_five_star_rows_hold_advantages_and_timers(five_star):
    five_star("party add Wren --size 7 --fullness 2")
    feed(five_star, "special --healthiness 0 --heartiness 3 --bonus force=4 --status poisoned")
    meal, *size = rows(five_star, "flat", "advantages", "left")
    assert meal[1:] == ("force", 1, 1, 3)
    assert size == [
        ("Size: Strained", "dexterity", -1, 0, None),
        ("Size: Strained", "constitution", 1, 0, None),
    ]
    assert "Status: Poisoned (3 actions left)" in five_star.says("buffs")
