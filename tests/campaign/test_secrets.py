"""What the game master hides reaches no player until it is found out."""

import pytest

from stockpot import Forbidden, Refusal, Upload, dbu, five_star
from stockpot.campaign.registry import commands
from stockpot.core.pot import names_of
from tests.campaign.test_roles import playing
from tests.campaign.walk import attempt, stocked
from tests.sweeps import EVERY_GAME, IN_PYTHON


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
    campaign.run(dbu.Reassess())
    assert campaign.run(dbu.Assess(who="Oboe", ingredient="Puffer", dice=[7]), oboe).success
    assert seen(campaign, oboe, "Puffer").qualities == ["delicious-danger"]
    campaign.run(dbu.Undo())
    assert seen(campaign, oboe, "Puffer").hidden


def test_each_has_one_try_at_a_secret_until_the_game_master_allows_another(campaign, oboe):
    campaign.run(dbu.Serve(ingredients=["Rice"], hidden=14))
    fish, meal = (
        dbu.Assess(who="Oboe", ingredient="Puffer", total=1),
        dbu.Assess(who="Oboe", total=1),
    )
    assert "No try has been used" in campaign.why_not(dbu.Reassess())
    for assess in (fish, meal, fish.but(who="Mina")):
        campaign.run(assess)
        assert "has had a try" in campaign.why_not(assess)
    assert "has had a try" in campaign.why_not(fish, oboe)
    assert "Only the game master" in campaign.why_not(dbu.Reassess(), oboe)
    allowed = campaign.run(dbu.Reassess(who=["Oboe"], ingredient="Puffer"))
    assert allowed.summary == "Oboe may assess Pufferfish again."
    assert campaign.why_not(fish, oboe) is None
    assert campaign.why_not(meal) and campaign.why_not(fish.but(who="Mina"))


def test_a_name_lost_before_the_party_met_the_stock_finds_nothing(campaign, oboe):
    campaign.run(dbu.AddIngredient(name="Death Cap", group="fats", grade=1, count=0))
    campaign.run(dbu.SetIngredient(name="Death Cap", rename="Button"))
    campaign.run(dbu.AddIngredient(name="Button"))
    campaign.run(dbu.SetIngredient(name="Button", rename="Bonnet"))
    assert campaign.why_not(dbu.Preview(ingredients=["Death Cap"]), oboe)
    assert campaign.why_not(dbu.Preview(ingredients=["Death Cap"])) is None
    assert campaign.why_not(dbu.Preview(ingredients=["Button"]), oboe) is None


def test_a_player_may_take_the_name_of_a_dish_that_they_have_yet_to_discover(tmp_path):
    with stocked(tmp_path / "camp.stockpot", "five-star") as camp:
        numbers = {"group": "special", "healthiness": 0, "heartiness": 1}
        camp.run(five_star.AddIngredient(name="Grave Salt", count=0, **numbers))
        camp.run(five_star.AddDish(name="Pie", ingredients=["Grave Salt"]))
        pie, wren = five_star.AddDish(name="Pie", ingredients=["Rice"]), playing(camp, "Wren")
        assert "already a dish" in camp.why_not(pie)
        camp.run(pie, wren)
        assert "already a dish" in camp.why_not(pie, wren)
        dishes = camp.run(five_star.ListDishes()).dishes
        assert (dishes["Pie"], dishes["Pie (2)"]) == (["Rice"], ["Grave Salt"])


def test_an_eater_tastes_a_hidden_meal_before_picking(campaign, oboe):
    campaign.run(dbu.AddIngredient(name="Pufferfish"))
    campaign.run(dbu.Cook(ingredients=["Pufferfish", "Sake"], total=99))
    eaten = campaign.run(dbu.Eat(), oboe)
    assert eaten.eaters[0].next_encounter.choices == ["Delicious Danger", "High Alcohol Content"]
    assert seen(campaign, oboe, "Puffer").hidden
    assert "Oboe must first pick" in campaign.why_not(dbu.Start())
    campaign.run(dbu.Choose(who="Oboe", quality="delicious"), oboe)
    assert campaign.run(dbu.Log(last=1), playing(campaign, "Mina")).steps[0].command == "eat"
    assert campaign.run(dbu.Log(last=1)).steps[0].summary == "Oboe takes Delicious Danger."
    assert campaign.run(dbu.Start()).characters[2].quality == "Delicious Danger"
    assert not seen(campaign, oboe, "Puffer").hidden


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


@pytest.fixture
def camp(tmp_path):
    with stocked(tmp_path / "camp.stockpot", "five-star") as made:
        made.run(five_star.WriteIngredient(name="Potion Moss", effects=["force +2"], hidden=15))
        made.run(five_star.WritePlace(name="Grotto", finds=["Potion Moss"]))
        yield made


@pytest.fixture
def pip(camp):
    return playing(camp, "Pip")


def test_the_start_of_a_quality_means_the_one_that_the_player_can_see(campaign, oboe):
    campaign.run(dbu.WriteQuality(name="Hexed", effects=["soak -2"]))
    pear = {"group": "fruit", "grade": 1}
    campaign.run(dbu.AddIngredient(name="Pear", qualities=["hexed"], hidden=10, **pear))
    campaign.run(dbu.AddIngredient(name="Quince", qualities=["health-recovery"], **pear))
    campaign.run(dbu.Cook(ingredients=["Pear", "Quince"], total=99))
    eaten = campaign.run(dbu.Eat(quality="He"), oboe)
    assert eaten.eaters[0].next_encounter.quality == "Health Recovery"


def test_the_start_of_a_name_means_the_ingredient_that_the_player_knows(camp, pip):
    camp.run(
        five_star.AddIngredient(name="Pot", group="special", healthiness=0, heartiness=1, count=0)
    )
    named = camp.run(five_star.AddDish(name="Mash", ingredients=["Pot"]), pip)
    assert named.summary == "A meal of Potato is now Mash."


@pytest.mark.parametrize(
    "obtain",
    [
        five_star.Forage(who="Pip", place="Grotto"),
        five_star.AddIngredient(name="Potion Moss"),
        five_star.AddIngredient(name="Potion Moss", group="special", heartiness=2),
        five_star.SetRule(rule="unlimited-pantry", value="on"),
    ],
    ids=lambda command: command.path,
)
def test_an_ingredient_that_starts_hidden_arrives_hidden(camp, pip, obtain):
    assert "There is no ingredient" in camp.why_not(five_star.Calc(ingredients=["Potion"]), pip)
    camp.run(obtain)
    [moss] = camp.run(five_star.ListPantry(search="Moss"), pip).pantry
    assert (moss.hidden, moss.statuses) == (True, [])
    assert not camp.run(five_star.Assess(who="Pip", ingredient="Potion", total=14), pip).success
    camp.run(five_star.Reassess())
    assert camp.run(five_star.Assess(who="Pip", ingredient="Potion", total=15), pip).success
    camp.run(five_star.AddIngredient(name="Potion Moss"))
    [moss] = camp.run(five_star.ListPantry(search="Moss"), pip).pantry
    assert not moss.hidden
    assert camp.run(five_star.ShowRules(topic="Grotto"), pip).entries[0].says == ["Potion Moss"]


def test_a_stranger_s_meal_of_it_is_hidden_and_eating_it_teaches_the_party(camp, pip):
    camp.run(five_star.Serve(ingredients=["Potion Moss"]))
    assert "Moss" not in camp.run(five_star.Status(), pip).model_dump_json()
    camp.run(five_star.Eat(who=["Wren", "Bramble", "Pip"]))
    assert camp.why_not(five_star.Calc(ingredients=["Potion Moss"]), pip) is None


def test_a_find_that_is_upgraded_away_is_not_named(camp, pip):
    camp.run(five_star.WritePlace(name="Pit", finds=["Potion Moss"], thresholds=["1 upgrade Crab"]))
    camp.run(five_star.SetCharacter(name="Pip", skills=["perception=1d6"]))
    assert "Moss" not in camp.run(five_star.Forage(who="Pip", place="Pit"), pip).model_dump_json()


def test_hidden_big_portions_look_used_up_and_the_rest_turns_up_when_revealed(campaign, oboe):
    campaign.run(dbu.AddIngredient(name="Dinosaur Tail", hidden=10))
    for left in ([1], []):
        campaign.run(dbu.Cook(ingredients=["Dinosaur Tail"], total=99), oboe)
        assert [i.uses for i in campaign.run(dbu.ListPantry(search="Tail"), oboe).pantry] == left
    campaign.run(dbu.Eat())
    assert seen(campaign, oboe, "Tail").uses == 2 * 3 - 2


def test_a_disguise_in_an_unlimited_pantry_replaces_the_original(campaign, oboe):
    campaign.run(dbu.SetRule(rule="unlimited-pantry", value="on"))
    campaign.run(dbu.SetIngredient(name="Pufferfish", rename="Odd Fish"))
    assert "Puffer" not in campaign.run(dbu.ListPantry(), oboe).model_dump_json()


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_a_catalogue_sheet_can_mark_an_ingredient_hidden(tmp_path, rules):
    sheet = b"Name,Group,Grade,Healthiness,Heartiness,Hidden\nEel,Protein,1,1,1,14\n"
    if rules not in IN_PYTHON:
        sheet = b"Name,Effects,Hidden\nEel,Slippery,14\n"
    with stocked(tmp_path / "sheet.stockpot", rules) as made:
        known = commands(made.game_type)
        made.run(known["catalogue import"](file=Upload(name="catalogue.csv", data=sheet)))
        made.run(known["pantry add"](name="Eel"))
        assert made.view().pantry.named("Eel").secret == 14


def test_a_meal_of_two_secrets_is_as_hard_to_assess_as_the_harder(campaign, oboe):
    campaign.run(dbu.Hide(name="Rice", difficulty=9))
    campaign.run(dbu.Cook(ingredients=["Rice", "Pufferfish"], total=30))
    assert not campaign.run(dbu.Assess(who="Oboe", total=13), oboe).success
    campaign.run(dbu.Reassess())
    assert campaign.run(dbu.Assess(who="Oboe", total=14), oboe).success


def test_a_hidden_ingredient_does_not_answer_to_the_name_that_it_had(campaign, oboe):
    campaign.run(dbu.AddIngredient(name="Deathcap", group="fats", grade=1))
    campaign.run(dbu.Hide(name="Deathcap", difficulty=14))
    campaign.run(dbu.SetIngredient(name="Deathcap", rename="Truffle"))
    with pytest.raises(Refusal, match="There is no ingredient in the pantry called"):
        campaign.run(dbu.Reserve(name="Deathcap"), oboe)
    stock = campaign.view().pantry.named("Truffle")
    assert names_of(campaign.view().fork(oboe), stock) == ["Truffle"]


def test_a_player_cannot_cook_with_an_ingredient_of_their_own_numbers(campaign):
    campaign.run(dbu.SetRule(rule="unlimited-pantry", value="on"))
    with pytest.raises(Forbidden, match="by its numbers"):
        campaign.run(dbu.Cook(ingredients=["protein:3"], cook="Mina"), playing(campaign, "Mina"))
