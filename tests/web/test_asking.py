"""What a page asks before it acts."""

import pytest


@pytest.mark.parametrize("step", ["start", "fought"])
def test_an_encounter_asks_first_while_a_meal_waits(saga, dbu, step):
    dbu("party set Mina --clear meal", "meal serve Rice --from Ann")
    gm, before = saga.seated("gm"), dbu("status")
    asked = gm.post(f"/do/encounter/{step}", data={"who": "Mina"}).text
    assert "Still on the table for Mina" in asked
    assert 'name="who" value="Mina"' in asked
    assert dbu("status") == before
    gm.post(f"/do/encounter/{step}", data={"who": "Mina", "_anyway": "true"})
    assert dbu("log --last 1")["steps"][0]["command"] == f"encounter {step}"


def test_a_keeper_picks_what_acts_and_the_game_master_goes_ahead(phones, saga, dbu):
    dbu("party set Mina --clear meal", "meal serve Rice --from Ann", "eat Mina")
    dbu("party set Oboe --clear meal", "party add Zed --race earthling --power-level 1")
    dbu("meal serve dairy:1:awakening:full-recovery --from Bo")
    mina = phones(saga.link("Mina"))
    mina.page.get_by_role("radio", name="Awakening").first.check()
    mina.tap("Eat, for Hunger and")
    mina.sees("Mina gains a stack of Unlocked Potential")
    assert dbu.status("Mina")["next_encounter"]["meal"] == "Meal from Ann"

    gm = phones(saga.link("gm"))
    gm.go("Party")
    gm.open("Start with only some")
    gm.page.get_by_role("checkbox", name="Zed").check()
    gm.submit("Start encounter")
    gm.sees("Still on the table for Zed", "dialog")
    gm.submit("Go ahead anyway")
    gm.sees("An encounter starts for Zed.", "dialog")
