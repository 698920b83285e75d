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
