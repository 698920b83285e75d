"""What a Meal does to an eater who keeps another, and the qualities that are no choice."""

import pytest

from tests.dbu.moves import cook, fight_on, foreseen, seat

BOTH = "protein:1:awakening:full-recovery:empowering"


@pytest.fixture
def mina(endless):
    """With 10 of her 100 Life. Tainted is -1(bT) Speed, at Base Tier 3."""
    endless("rules set track-pools on")
    seat(endless, "--max-life 100")
    endless("party set Mina --life 10")
    endless("homebrew quality Tainted --effect 'speed -1(bT)' --harmful")
    return endless


@pytest.fixture
def fed(mina):
    cook(mina, "dairy:2")
    mina("eat")
    return mina


def at_once(table):
    mina = table.status("Mina")
    return mina["life"], mina["unlocked_potential"]


def waiting(table):
    return table.status("Mina")["next_encounter"]["modifiers"]


@pytest.mark.parametrize(("quality", "got"), [("full-recovery", (100, 0)), ("awakening", (10, 1))])
@pytest.mark.parametrize("named", ["", "--quality empowering"])
def test_keeping_still_gives_the_one_quality_that_acts_on_eating(fed, quality, got, named):
    cook(fed, f"protein:1:empowering:{quality}")
    fed(f"eat --keep {named}")
    assert (at_once(fed), waiting(fed)) == (got, {"soak": 3})


def test_one_who_keeps_picks_among_several_that_act(fed):
    cook(fed, BOTH)
    for line in ("eat --keep", "eat --keep --quality empowering"):
        assert "one of Full Recovery or Awakening Quality:" in fed.refuses(line)
    fed("eat --keep --quality awakening")
    assert at_once(fed) == (10, 1)


def test_an_awakening_that_is_used_up_is_nothing_to_pick(fed):
    cook(fed, "beverage:1:awakening")
    fed("eat --keep")
    cook(fed, BOTH)
    fed("eat --keep")
    assert at_once(fed) == (100, 1)


@pytest.mark.parametrize("other", ["protein:1:awakening", "protein:1:full-recovery:tainted"])
def test_the_order_of_two_meals_does_not_matter(mina, other):
    start = mina("log --last 1")["steps"][0]["step"]
    mina("meal serve dairy:2", "eat", f"meal serve {other}", "eat --keep")
    kept = mina.status("Mina")
    mina(f"undo --to {start}", f"meal serve {other}", "eat", "meal serve dairy:2", "eat --replace")
    assert mina.status("Mina") == kept
    assert at_once(mina) != (10, 0)


def test_one_who_keeps_picks_from_a_hidden_meal_after_tasting_it(fed):
    fed(f"meal serve {BOTH} --hidden 14", "eat --keep", "meal serve Rice")
    assert at_once(fed) == (10, 0)
    assert "must first pick" in fed.refuses("eat --replace")
    fed("choose Mina --quality full-recovery")
    assert (at_once(fed), waiting(fed)) == ((100, 0), {"soak": 3})
    assert "no quality left" in fed.refuses("choose Mina --quality awakening")


def test_a_harmful_quality_comes_beside_the_pick(mina):
    modifiers = fight_on(mina, "dairy:2:tainted:empowering")["modifiers"]
    assert modifiers == {"soak": 3, "combat_rolls": 3, "speed": -3}
    assert "Harmful: Tainted." in mina.says("status")


def test_a_harmful_quality_is_previewed_and_cannot_be_picked(mina):
    assert "Harmful Tainted, for every eater" in mina.says("preview dairy:2:tainted")
    cook(mina, "dairy:2:tainted:empowering:spicy")
    assert "one of Empowering or Extremely Spicy:" in mina.refuses("eat")
    assert "every eater gets it" in mina.refuses("eat --quality tainted")


@pytest.mark.parametrize("choice", ["--keep", "--replace"])
def test_no_later_meal_removes_harm_and_it_counts_once(mina, choice):
    mina("meal serve dairy:2:tainted", "eat")
    assert foreseen(mina, "dairy:2") == {"soak": 3, "speed": -3}
    mina("meal serve dairy:2", f"eat {choice}", "meal serve dairy:2:tainted", f"eat {choice}")
    assert waiting(mina) == {"soak": 3, "speed": -3}


def test_harm_ends_with_the_encounter(mina):
    fight_on(mina, "dairy:2:tainted")
    assert "Speed -3" in mina.says("encounter end")
    assert fight_on(mina, "dairy:2")["modifiers"] == {"soak": 3}
