"""What a game master does every evening, from a phone."""

import re

from tests.terminal import named


def test_loot_a_level_time_and_a_race(phones, saga, dbu):
    gm, before = phones(saga.link("gm")), dbu.status("Mina")["power_level"]
    gm.go("Pantry")
    gm.open("Add ingredient")
    gm.submit("Add ingredient", items="- 3x Rice\n- Sake")
    gm.sees("Added 3x Rice and 1x Sake.")
    gm.go("Party")
    gm.open("Level up")
    gm.submit("Level up")
    gm.sees(f"Mina {before + 1}")
    gm.go("Party")
    gm.open("Set the clock")
    gm.submit("Save", day=2, time="18:30")
    gm.sees("Day 2, 18:30")
    gm.go("Party")
    gm.open("Wait longer")
    gm.submit("Wait", minutes="3d")
    gm.sees("Day 5, 18:30")
    gm.page.goto(gm.page.url.replace("/party", "/rules"))
    gm.open("New race")
    gm.submit("Next", base="Saiyan")
    gm.sees("Effects", "dialog")
    gm.fill(name="Half-Saiyan", effects="Hunger gained x1")
    gm.sees("Nobody in the party", "dialog")
    gm.submit("Save")
    gm.sees("Saved a homebrew race.")
    said = dbu("homebrew race Half-Saiyan --dry-run")["says"]
    assert said == ["Food Group bonuses x2", "Hunger gained x1"]


def test_each_eater_has_their_own_pick(phones, saga, dbu):
    dbu("party set Mina --clear meal", "party set Oboe --clear meal")
    dbu("meal serve Rice --from Ann", "eat Oboe")
    dbu("meal serve dairy:1:awakening:full-recovery --from Bo")
    gm = phones(saga.link("gm"))
    gm.go("Party")
    gm.open("Choose who eats")
    for field, who in (("who", "Mina"), ("who", "Oboe"), ("keep_for", "Oboe")):
        gm.dialog.locator(f'[name="{field}"][value="{who}"]').check()
    gm.fill(**{"picks=Mina": "Awakening Quality", "picks=Oboe": "Full Recovery"})
    gm.submit("Eat")
    gm.sees("Oboe regains all Life and Ki")
    characters = dbu("status")["characters"]
    assert named(characters, "Mina")["unlocked_potential"] == 1
    assert named(characters, "Oboe")["next_encounter"]["meal"] == "Meal from Ann"


def test_the_shared_pot_is_previewed_and_cooked_alongside(saga, dbu):
    dbu("pantry add '2x Pike' --group protein --grade 1 --quality incredibly-fresh", "wait 30")
    now, gm = dbu("cook Pike", "status")["clock"], saga.seated("gm")
    gm.post("/pot", data={"add": "Pike"})
    gm.post("/pot", data={"alongside": "true"})
    page = gm.get("/kitchen").text
    assert "fresh for 30 more minutes" in page
    gm.post("/pot/cook", data={"seal": re.findall(r'name="seal" value="(\w+)"', page)[0]})
    assert ("Pike" in dbu.uses(), dbu("status")["clock"]) == (False, now)
