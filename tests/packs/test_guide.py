"""The example packs do what they say, and an editor's schema agrees with `pack check`."""

import json
import re
import tomllib
from pathlib import Path

import jsonschema_rs
import pytest

from stockpot import games
from stockpot.packs.schema import schema
from tests.packs.packs import ON_A_SYSTEM
from tests.sweeps import IN_PYTHON, SYSTEMS
from tests.terminal import Terminal, named, stockpot

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLES = {
    tomllib.loads(text)["pack"]["name"]: (text, re.findall("stockpot (.*)", text))
    for text in (file.read_text("utf-8") for file in sorted((DOCS / "packs").iterdir()))
}
each_game = pytest.mark.parametrize("game", IN_PYTHON)


def follow(name):
    """A new campaign after an example's commands, and the last one's answer."""
    text, commands = EXAMPLES[name]
    Path(commands[0].split()[-1]).write_text(text, encoding="utf-8")
    table = Terminal(Path("guide.stockpot"), tomllib.loads(text)["pack"]["game"])
    return table, table(*commands)


def test_gravity_baked_bread_slows_shields_and_goes_five_times():
    table, preview = follow("Gravity Kitchen")
    expected = {"max_ki": 10, "speed": -6, "damage_reduction": 9}
    assert preview["characters"][0]["modifiers"] == expected
    assert table.uses() == {"Dense Loaf": 5}
    table("cook 'Dense Loaf' --total 30", "eat", "encounter start")
    assert table.status("Mina")["modifiers"] == expected
    assert "Nothing can push you back" in table.says("status")


def test_a_tea_ceremony_triples_what_a_namekian_doubles():
    table, preview = follow("Tea Ceremony")
    expected = {"surge_life": 12, "surge_ki": 12, "saving_throws": 1}
    assert preview["characters"][0]["modifiers"] == expected
    assert [(c["name"], c["left"]) for c in preview["characters"][0]["counters"]] == [
        ("Stillness", 2)
    ]
    best = table("plan --maximize surge_ki")["plans"][0]
    assert sorted(best["ingredients"]) == ["Green Tea", "Sugar"]
    table("pantry add 'Glacier Melt'")
    assert "Stillness" not in table.says("preview 'Glacier Melt' Sugar")


def test_a_cragling_is_planned_basalt_and_no_cheese():
    table, planned = follow("Stone Eaters")
    assert planned["plans"][0]["ingredients"] == ["Basalt"]
    table("cook Basalt Cheese --total 30", "eat", "encounter start")
    assert table.status("Flint")["modifiers"] == {"damage_reduction": 6}
    table("encounter end")
    assert table.status("Flint")["modifiers"]["wound_rolls"] == 4


def test_wolfsmoss_sharpens_only_the_hungry():
    table, preview = follow("Wolfsmoss")
    assert preview["characters"][0]["advantages"] == {"harm": 2, "perception": 2}
    table("cook Wolfsmoss --total 30", "eat")
    assert "Prowling" in table.refuses("roll Pip persuasion")
    table("party set Pip --fullness 5")
    assert table.status("Pip")["advantages"] == {}


def test_a_good_roll_in_the_shipwreck_finds_jam_for_a_tart():
    table, preview = follow("Shipwreck")
    assert table.uses() == {"Hardtack": 6, "Pickled Lime": 5, "Captain's Jam": 2}
    assert preview["name"] == "Castaway's Tart"
    assert preview["characters"][0]["advantages"] == {"willpower": 1}


def test_a_long_voyage_is_harder_and_runs_on_trout():
    table, planned = follow("Long Voyage")
    assert planned["plans"][0]["ingredients"].count("Trout") == 2
    assert table("preview Trout")["target"] == 8
    assert named(table("pantry list")["pantry"], "Trout")["heartiness"] == 2
    table("act Bramble --times 2")
    assert table.status("Bramble")["advantages"] == {"sailing": -1}


def published(game):
    return json.loads((DOCS / "schema" / f"{game}.schema.json").read_text(encoding="utf-8"))


@each_game
def test_the_published_schema_is_the_models(game):
    assert stockpot("pack", "schema", "--rules", game).exit_code == 0
    written = json.loads(Path(f"{game}.schema.json").read_text())
    assert written == published(game), "run `make docs`"


@each_game
def test_the_schema_takes_the_games_own_pack_and_only_its_examples(game):
    validator = jsonschema_rs.validator_for(published(game))
    validator.validate(tomllib.loads((games.load(game).folder / "pack.toml").read_text("utf-8")))
    for layer in (tomllib.loads(text) for text, _ in EXAMPLES.values()):
        assert validator.is_valid(layer) == (layer["pack"]["game"] == game)


@pytest.mark.parametrize(
    ("text", "sound"),
    [
        ("ingredients.rice.grade = 2", True),
        ("bonuses.gourmet = { replace = true, name = 'G', effects = [] }", True),
        ("hunger.effects = [{ kind = 'modifier', stat = 'soak', amount = -1 }]", True),
        ("ingredients.rice.grade = 4", False),
        ("ingredients.rice.grades = 2", False),
        ("hunger.effects = [{ kind = 'modifier', stat = 'sock', amount = -1 }]", False),
        ("hunger.effects = [{ kind = 'modifier', stat = 'soak' }]", False),
        ("hunger.effects = [{ kind = 'restore' }]", False),
    ],
)
def test_the_schema_and_pack_check_agree(pack, text, sound):
    assert jsonschema_rs.is_valid(published("dbu"), tomllib.loads(text)) == sound
    assert (stockpot("pack", "check", pack(text)).exit_code == 0) == sound


@pytest.mark.parametrize("game", SYSTEMS)
def test_a_systems_pack_schema_takes_the_short_forms_that_pack_check_does(game, pack):
    validator = jsonschema_rs.validator_for(schema(games.load(game).new()))
    for text, sound in ((ON_A_SYSTEM[game], True), ("meters.hunger.mots = 3", False)):
        assert validator.is_valid(tomllib.loads(text)) == sound
        assert (stockpot("pack", "check", pack(text), "--rules", game).exit_code == 0) == sound
