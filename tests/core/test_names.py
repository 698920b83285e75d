from collections import Counter

import pytest

from stockpot import GM, Refusal, demo
from stockpot.core import pot
from stockpot.core.actor import ONLOOKER
from stockpot.core.lists import split
from stockpot.core.lookup import exact, known_or_new, match
from stockpot.core.names import identity
from stockpot.five_star import Preview, Release, Reserve, SetIngredient, SetRule

LARDER = {
    "cream": ["Crème fraîche", "Sour Cream"],
    "rice": ["Rice"],
    "cake": ["Rice Cake", "Mochi", "Rice"],
    "milk": ["Mochi Milk"],
    "tea": ["緑茶"],
}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("CREME  FRAICHE", "cream"),
        ("sour-cream", "cream"),
        ("rice", "rice"),
        ("mochi", "cake"),
        ("ricec", "cake"),
        ("緑", "tea"),
    ],
)
def test_exactly_then_by_alias_then_by_unique_prefix(typed, meant):
    assert match(typed, LARDER, "ingredient") == meant


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("ri", "could be Rice or Rice Cake"),
        ("ryce", "Did you mean Rice"),
        ("milk", "Did you mean Mochi Milk"),
        ("zzz", "Choose Crème fraîche, Rice"),
        ("?", "no ingredient called"),
    ],
)
def test_anything_else_is_never_a_guess(typed, reason):
    with pytest.raises(Refusal, match=reason):
        match(typed, LARDER, "ingredient")


def test_an_open_list_takes_a_new_name_but_not_a_slip():
    assert known_or_new("Barley", LARDER, "ingredient") is None
    with pytest.raises(Refusal, match="Did you mean Rice Cake"):
        known_or_new("Rice Cak", LARDER, "ingredient")


def test_a_list_splits_at_commas_except_within_a_name():
    assert split(["a, b; c", "d,e"], lambda name: name == "d, e") == ["a", "b", "c", "d, e"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Hermit's Peach", "HERMIT\u2019S  peach"),
        ("Green Tea", "greentea"),
        ("Gelée", "Gele\u0301e"),
    ],
)
def test_names_that_differ_in_case_spacing_or_apostrophe_are_one(one, other):
    assert identity(one) == identity(other)


@pytest.mark.parametrize("pair", [("Senzu", "Senzu?"), ("Dưa", "Dừa"), ("Tea*", "Tea**")])
def test_lookalikes_are_two_names_and_each_finds_itself(pair):
    options = {name: [name] for name in pair}
    assert [match(name.upper(), options, "ingredient") for name in pair] == list(pair)


def test_a_loose_name_that_fits_several_is_refused():
    assert match("dua", {"melon": ["Dưa"]}, "ingredient") == "melon"
    with pytest.raises(Refusal, match="'dua' could be Dưa or Dừa"):
        match("dua", {"melon": ["Dưa"], "coconut": ["Dừa"]}, "ingredient")


def test_a_backtick_for_an_apostrophe_still_names_it():
    assert exact("chef`s knife", {1: ["Chef's Knife"], 2: ["Chefs Knife"]}) == 1


@pytest.mark.parametrize("actor", [GM, ONLOOKER], ids=["game master", "player"])
@pytest.mark.parametrize("unlimited", [False, True])
def test_a_pot_of_prefixes_reads_the_ingredients_names_once(
    tmp_path, monkeypatch, actor, unlimited
):
    with demo.build(tmp_path / "saga.stockpot", "five-star") as campaign:
        campaign.run(SetRule(rule="unlimited-pantry", value=str(unlimited)))
        read, names_of = Counter(), pot.names_of
        monkeypatch.setattr(
            pot, "names_of", lambda game, stock: read.update([stock.id]) or names_of(game, stock)
        )
        forecast = campaign.run(Preview(ingredients=["Ric", "Butt", "Pota"]), actor)
    assert forecast.name == "Rice, Butter and Potato"
    assert set(read.values()) == {1}


def test_a_prefix_follows_the_pantry_as_it_changes(tmp_path):
    with demo.build(tmp_path / "saga.stockpot", "five-star") as campaign:
        campaign.run(Reserve(name="Pota"))
        campaign.run(SetIngredient(name="Pota", rename="Spud"))
        assert campaign.run(Release(name="Spu")).summary == "Released Spud."
