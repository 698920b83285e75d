import pytest

from stockpot import dbu as api
from stockpot.core.commands.table import Wait


def test_loot_goes_in_as_one_step(dbu):
    added = dbu("pantry add '3x Rice' '2x Eggs' Sake 2x Rice")
    assert added["summary"] == "Added 5x Rice, 2x Eggs and 1x Sake."
    assert dbu.uses() == {"Rice": 5, "Eggs": 2, "Sake": 1}
    dbu("undo")
    assert dbu.uses() == {}


def test_only_a_leading_times_is_a_count(five_star):
    names = ["Ration 2", "Food 001", "7 Spice", "Salt, Smoked"]
    for name in names:
        five_star(f"pantry add '{name}' --group carbs --healthiness 0 --heartiness 1 --count 0")
    pasted = "- Ration 2\r\n\r\n* Food 001, Potato\n7 Spice\n2x 7 Spice\n2x Salt, Smoked"
    five_star(f"pantry add -- Potato '{pasted}'")
    assert five_star.uses() == dict(zip([*names, "Potato"], [1, 1, 3, 2, 2], strict=True))


def test_every_unknown_name_is_named_and_nothing_is_added(dbu):
    refusal = dbu.refuses("pantry add '3x Rice' '2x Egs' Moonrock 'Rice 2'")
    assert all(f"'{name}'" in refusal for name in ("Egs", "Moonrock", "Rice 2"))
    assert "Did you mean Eggs?" in refusal


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Boar Ribs --group protein --grade 2", "describe one ingredient"),
        ("'3x Rice' --count 2", "says how many"),
        ("Rice 3x", "needs a name"),
    ],
)
def test_loot_that_could_be_misread_is_refused(dbu, typed, cause):
    assert cause in dbu.refuses(f"pantry add {typed}")


def test_python_still_gives_a_name_and_minutes(dbu):
    with dbu.open() as campaign:
        campaign.run(api.AddIngredient(name="Rice", count=2))
        campaign.run(api.AddIngredient(items=["3x Eggs"]))
        campaign.run(Wait(minutes=30))
    assert (dbu.uses(), dbu("status")["clock"]) == ({"Rice": 2, "Eggs": 3}, 30)


def test_an_import_takes_a_plain_list(dbu, tmp_path):
    dbu("pantry add 'Food 001' --group fats --grade 1 --count 0")
    (tmp_path / "loot.txt").write_text("Food 001\n- 3x Rice\n\n2x Eggs\n")
    dbu(f"pantry import '{tmp_path / 'loot.txt'}' --add")
    assert dbu.uses() == {"Food 001": 1, "Rice": 3, "Eggs": 2}
