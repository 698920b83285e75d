"""The manual's pages on system files work as they are written."""

import json
import re
import shlex
import tomllib
from pathlib import Path

import jsonschema_rs
import pytest

from stockpot.games.custom.authoring.files import schema
from stockpot.games.custom.manifest import SYSTEMS
from tests.custom.conftest import HEADER
from tests.terminal import stockpot

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "systems.md").read_text("utf-8")
FILES = [*(game.pack_file for game in SYSTEMS), *sorted((DOCS / "systems").glob("*.toml"))]


def fenced(language, page):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def follow(commands):
    for line in commands.splitlines():
        result = stockpot(*shlex.split(line)[1:])
        assert result.exit_code == 0, f"{line}: {result.stderr}"


def test_the_walk_through_works():
    (starter, more), (play, change) = fenced("toml", GUIDE), fenced("sh", GUIDE)
    follow("stockpot system new ours.toml")
    assert Path("ours.toml").read_text("utf-8") == starter
    follow(play)
    Path("ours.toml").write_text(starter + more, "utf-8")
    follow(change)
    pantry = json.loads(stockpot("pantry", "list", "--json").stdout)["pantry"]
    assert {each["name"]: each["uses"] for each in pantry} == {"Mutton": 1, "Trout": 3}


@pytest.mark.parametrize("game", SYSTEMS, ids=lambda game: game.slug)
def test_each_built_in_plays_as_its_page_says_and_can_be_copied(game):
    follow(*fenced("sh", (DOCS / f"{game.slug}.md").read_text("utf-8")))
    follow(f"stockpot system new ours --from {game.slug}")
    assert Path("ours.toml").read_text("utf-8") == game.pack_file.read_text("utf-8")


def test_the_table_in_the_page_on_formulas(ours):
    [menu] = fenced("toml", (DOCS / "formulas.md").read_text("utf-8"))
    table = ours(f"""{menu}
        [cooking]
        dish = "{{menu(5, yes)}} for {{mean(menu(5, yes).heals)}}"
        [ingredients]
        Rice = {{}}
    """)
    table("party add Ash", "pantry add Rice")
    assert table("preview Rice")["name"] == "Curry for 3.5"


@pytest.fixture(scope="module")
def editor():
    return jsonschema_rs.validator_for(schema())


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_an_editor_accepts_each_system(editor, file):
    editor.validate(tomllib.loads(file.read_text("utf-8")))


@pytest.mark.parametrize(
    "mistake",
    [
        "[cookng]",
        "[cooking]\nrecipes = 'some'",
        "[meters.hunger]\nmots = 3",
        "[tables.menu]\ncolumns = ['a', 'b']",
        "[recipes.pie]\neffects = [{ modifer = 'wits' }]",
        "[ingredients]\nEgg = { tier = { a = 1 } }",
    ],
)
def test_an_editor_marks_a_mistake(editor, mistake):
    assert not editor.is_valid(tomllib.loads(HEADER + mistake))


def test_the_command_writes_the_schema():
    follow("stockpot system schema")
    assert json.loads(Path("system.schema.json").read_text("utf-8")) == schema()


def test_a_table_of_three_hundred_dishes_names_the_meal_and_sizes_its_effects(ours):
    tastes = ["sweet", "sour", "hot", "bitter", "salt"]
    rows = [[n, taste, f"{taste} pie {n}", n // 5] for n in range(1, 61) for taste in tastes]
    table = ours(f"""
        [attributes.ingredient]
        worth = 1
        taste = {tastes}
        [tables.menu]
        columns = ["worth", "taste", "dish", "size"]
        keys = 2
        rows = {rows}
        [stats]
        wits = "Wits"
        [cooking]
        dish = "{{menu(sum(worth), commonest(taste))}}"
        lasts = "(1d4 + 1) hours"
        effects = [{{ modifier = "wits", amount = "menu(sum(worth), commonest(taste)).size" }}]
        [ingredients]
        Lime = {{ worth = 7, taste = "sour" }}
        Plum = {{ worth = 3 }}
    """)
    table("party add Ash", "pantry add '3x Lime' '2x Plum'", "cook '2x Lime' Plum", "eat --dice 2")
    (wits,) = table.status("Ash")["effects"]
    assert (wits["source"], wits["amount"], wits["minutes_left"]) == ("sour pie 17", 3, 180)
    assert wits["working"] == "menu size 3 for sum worth 17 and commonest taste sour"
    assert "The table menu has no row for 10" in table.refuses("cook Lime Plum")
