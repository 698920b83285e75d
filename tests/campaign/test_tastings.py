"""When the eaters of a hidden meal come back into sight."""

import pytest

from stockpot import five_star as fs
from tests.campaign.test_roles import playing
from tests.campaign.walk import stocked


@pytest.fixture
def camp(tmp_path):
    """Wren has had a meal with a hidden Bog Lily in it."""
    with stocked(tmp_path / "camp.stockpot", "five-star") as made:
        made.run(fs.AddIngredient(name="Bog Lily", hidden=30))
        made.run(fs.Serve(ingredients=["Bog Lily", "2x Rice"], host="the witch"))
        made.run(fs.Eat(who=["Wren"]))
        yield made


def pip_sees(camp):
    """Whether Wren is Poisoned, and whether the Bog Lily is known."""
    view = camp.view(playing(camp, "Pip"))
    poisoned = "poisoned" in view.character("Wren").statuses
    return poisoned, view.pantry.named("Bog Lily").secret is None


@pytest.mark.parametrize(
    "steps",
    [
        [fs.Eat(who=["Bramble"]), fs.Eat(who=["Pip"])],
        [fs.Eat(who=["Pip"]), fs.Away(who="Bramble")],
        [fs.Start(who=["Pip"])],
        [fs.RevealMeal()],
        [fs.Assess(who="Pip", total=30)],
        [fs.Discard()],
    ],
    ids=["all eat", "the last leaves", "encounter", "revealed", "assessed", "thrown out"],
)
def test_the_secret_ends_and_undo_brings_it_back(camp, steps):
    for step in steps:
        assert pip_sees(camp) == (False, False)
        outcome = camp.run(step)
    assert pip_sees(camp) == (True, True)
    assert sum("turns out to hold Bog Lily" in note for note in outcome.notes) == 1
    assert outcome.for_others is None
    camp.run(fs.Undo())
    assert pip_sees(camp) == (False, False)


def test_revealing_one_meal_shows_nothing_of_the_next(camp):
    camp.run(fs.Serve(ingredients=["special:0:2:Moonstruck"], hidden=30))
    camp.run(fs.Eat(who=["Wren"]))
    camp.run(fs.RevealMeal(meal="Meal from the witch"))
    statuses = camp.view(playing(camp, "Pip")).character("Wren").statuses
    assert "poisoned" in statuses and "moonstruck" not in statuses


def test_the_game_master_reads_in_the_log_what_players_cannot(camp):
    camp.run(fs.RollSkill(who="Wren", skill="harm", total=7), playing(camp, "Wren"))
    assert camp.run(fs.Log(last=1)).steps[0].summary == "Wren rolls Harm: 7."
    assert (
        camp.run(fs.Log(last=1), playing(camp, "Pip")).steps[0].summary == "Roll: Wren, in private."
    )
