"""What the game master hides reaches no player until it is assessed or eaten."""

from itertools import chain

import pytest

from stockpot import Refusal, dbu, five_star
from stockpot.campaign.registry import commands
from stockpot.core.fields import params
from stockpot.games import GAMES
from tests.campaign.test_roles import playing
from tests.campaign.walk import Walk, attempt, stocked

ROOTS = {
    "dbu": [
        {"group": "protein", "grade": 2},
        {"group": "protein", "grade": 2, "versatile_as": "carbs"}
        | {"qualities": ["delicious-danger", "fresh"]},
    ],
    "five-star": [
        {"group": "special", "healthiness": 1, "heartiness": 2},
        {"group": "special", "healthiness": 1, "heartiness": 2, "bonuses": ["harm=3,force=-1"]}
        | {"statuses": ["Levitating"], "harmful": ["poisoned"]},
    ],
}
SERVED = {"dbu": (["Rice"], ["Pufferfish", "Sake"]), "five-star": (["Rice"], ["Bog Lily", "Egg"])}


def as_seen(answer):
    if isinstance(answer, Refusal):
        return str(answer)
    return answer.model_dump(mode="json", exclude={"steps": {"__all__": {"time"}}})


@pytest.mark.parametrize("rules", GAMES)
def test_players_cannot_tell_apart_two_campaigns_that_differ_only_in_secrets(tmp_path, rules):
    twins = [stocked(tmp_path / f"{n}.stockpot", rules) for n in range(2)]
    known = commands(twins[0].game_type)
    for n, twin in enumerate(twins):
        root = {"name": "Odd Root", "count": 50, "hidden": 900 + n, **ROOTS[rules][n]}
        twin.run(known["pantry add"].parse(root))
        twin.run(known["meal serve"].parse({"ingredients": SERVED[rules][n], "hidden": 800 + n}))
    cook = next(iter(twins[0].view().party)).name
    player = playing(twins[0], cook)
    pot = {"ingredients": ["Odd Root", "Rice"]}
    asked = [
        known["cook"].parse(pot | {"total": 99}),
        known["preview"].parse(pot),
        known["calc"].parse(pot),
        known["plan"].parse({"use": ["Odd Root"]}),
        known["assess"].parse({"who": cook, "ingredient": "Odd Root"}),
        *(known[path]() for path in ("status", "pantry list", "buffs", "log")),
    ]
    walk = Walk(twins[0], 2, never=("eat",)).commands(400)
    for number, command in enumerate(chain(asked, walk, asked[-1:])):
        plain, loaded = (as_seen(attempt(twin, command, player)) for twin in twins)
        assert plain == loaded, command
        assert number >= len(asked) or isinstance(plain, dict), plain
    for source in {param.ask.names for kind in known.values() for param in params(kind)}:
        assert twins[0].view(player).choices(source) == twins[1].view(player).choices(source)
    assert twins[0].view(player).secrets() == twins[1].view(player).secrets()
    assert twins[0].run(known["pantry list"]()) != twins[1].run(known["pantry list"]())


@pytest.fixture
def campaign(tmp_path):
    with stocked(tmp_path / "secrets.stockpot", "dbu") as made:
        made.run(dbu.Hide(name="Pufferfish", difficulty=14))
        yield made


@pytest.fixture
def oboe(campaign):
    return playing(campaign, "Oboe")


def seen(campaign, actor, name):
    return campaign.run(dbu.ListPantry(search=name), actor).pantry[0]


def test_a_preview_is_exact_for_what_the_viewer_knows(campaign, oboe):
    preview = dbu.Preview(ingredients=["Pufferfish", "Green Tea"])
    assert campaign.run(preview).characters[2].modifiers["combat_rolls"] == 4
    modifiers = campaign.run(preview, oboe).characters[2].modifiers
    assert modifiers == {"wound_rolls": 3, "surge_life": 4, "surge_ki": 4}


def test_assessing_reveals_on_meeting_the_difficulty(campaign, oboe):
    failed = campaign.run(dbu.Assess(who="Oboe", ingredient="Puffer", dice=[6]), oboe)
    assert (failed.total, failed.success, failed.notes) == (13, False, [])
    assert seen(campaign, oboe, "Puffer").qualities == []
    assert campaign.run(dbu.Assess(who="Oboe", ingredient="Puffer", dice=[7]), oboe).success
    assert seen(campaign, oboe, "Puffer").qualities == ["delicious-danger"]
    campaign.run(dbu.Undo())
    assert seen(campaign, oboe, "Puffer").hidden


def test_eating_reveals_before_the_eater_picks(campaign, oboe):
    campaign.run(dbu.AddIngredient(name="Pufferfish"))
    campaign.run(dbu.Cook(ingredients=["Pufferfish", "Sake"], total=99))
    eaten = campaign.run(dbu.Eat(), oboe)
    assert eaten.eaters[0].next_encounter.choices == ["Delicious Danger", "High Alcohol Content"]
    assert not seen(campaign, oboe, "Puffer").hidden
    assert "Oboe must first pick" in campaign.why_not(dbu.Start())
    campaign.run(dbu.Choose(who="Oboe", quality="delicious"), oboe)
    assert campaign.run(dbu.Start()).characters[2].quality == "Delicious Danger"


def test_a_right_guess_at_a_hidden_quality_is_refused_like_a_wrong_one(campaign, oboe):
    campaign.run(dbu.Serve(ingredients=["Sake"], hidden=10))
    right, wrong = (attempt(campaign, dbu.Eat(quality=q), oboe) for q in ("alcohol", "spicy"))
    assert str(right) == str(wrong) and "Eat it first" in str(right)


def test_serving_a_hidden_ingredient_hides_the_meal(campaign, oboe):
    campaign.run(dbu.Serve(ingredients=["Pufferfish"]))
    assert "Danger" not in campaign.run(dbu.Status(), oboe).model_dump_json()
    campaign.run(dbu.Serve(ingredients=["Rice"]))
    assessed = campaign.run(dbu.Assess(who="Oboe", total=14), oboe)
    assert assessed.notes == ["It turns out to hold Pufferfish."]


def test_hidden_big_portions_look_like_single_ones(campaign, oboe):
    campaign.run(dbu.Hide(name="Dinosaur Tail", difficulty=10))
    assert seen(campaign, oboe, "Tail").uses == 1
    assert "has 1" in campaign.why_not(dbu.Cook(ingredients=["2x Dinosaur Tail"]), oboe)
    assert "2" not in campaign.run(dbu.RemoveIngredient(name="Dinosaur", uses=2)).summary


def test_the_log_shows_arguments_to_the_game_master_alone(campaign, oboe):
    assert campaign.run(dbu.Log(last=1)).steps[0].arguments["difficulty"] == 14
    assert campaign.run(dbu.Log(last=1), oboe).steps[0].arguments is None


def test_a_player_cannot_draw_out_homebrew_that_they_have_not_met(campaign, oboe):
    campaign.run(dbu.WriteQuality(name="Cursed", effects=["soak -2"]))
    pear = {"group": "fruit", "grade": 1, "qualities": ["cursed"], "hidden": 10}
    campaign.run(dbu.AddIngredient(name="Pear", **pear))
    for guess in ("fats:1:zzz", "fats:1:cursd"):
        assert "Cursed" not in str(attempt(campaign, dbu.Calc(ingredients=[guess]), oboe))
    campaign.run(dbu.Reveal(name="Pear"))
    [eater] = campaign.run(dbu.Calc(ingredients=["Pear"]), oboe).characters
    assert eater.modifiers["soak"] == -2


def test_in_five_star_assessing_is_an_action_and_a_hidden_meal_is_nobodys_default(tmp_path):
    with stocked(tmp_path / "camp.stockpot", "five-star") as camp:
        pip = playing(camp, "Pip")
        camp.run(five_star.SetCharacter(name="Pip", fullness=0))
        camp.run(five_star.Act(who=["Pip"], times=2))
        camp.run(five_star.Serve(ingredients=["Bog Lily"], hidden=12))
        assert camp.run(five_star.Assess(who="Pip", total=11), pip).notes == ["Pip is Hungry."]
        assert "Name who eats" in camp.why_not(five_star.Eat(), pip)
        eaten = camp.run(five_star.Eat(who=["Pip"]), pip)
        assert eaten.characters[0].statuses == {"poisoned": 1}
