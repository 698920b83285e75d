"""What scripts may rely on: exit status, JSON, and which campaign is meant."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from stockpot import Refusal
from stockpot.main import app
from stockpot.registry import commands
from tests.dbu.moves import seat
from tests.sweeps import EVERY_GAME
from tests.terminal import Terminal, stockpot


def process(*words, **environment):
    return subprocess.run(
        [sys.executable, *words],
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
    )


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("cook Rice --total 1", 0),
        ("cook Beef", 1),
        ("party set Mina --hunger -1", 1),
        ("cook Rice --salt", 2),
        ("party add Oboe", 2),
        ("wait soon", 2),
        ("forage Mina --in forest", 2),
    ],
)
def test_exit_status(dbu, words, status):
    seat(dbu)
    dbu("pantry add Rice")
    result = stockpot(*words.split())
    assert (result.exit_code, bool(result.stderr)) == (status, status > 0)


def test_a_refusal_in_json_is_one_object_with_the_cause_on_standard_error(dbu):
    result = stockpot("undo", "--json")
    assert json.loads(result.stdout) == {"error": result.stderr.strip()}


@pytest.mark.parametrize(
    "words",
    [
        "-c b.stockpot --json party list",
        "party -c b.stockpot list --json",
        "party --json list --campaign=b.stockpot",
        "--json party list -cb.stockpot",
    ],
)
def test_the_common_options_go_anywhere(words, monkeypatch):
    Terminal(Path("a.stockpot"), "dbu")
    Terminal(Path("b.stockpot"), "five-star")("party add Wren")
    monkeypatch.setenv("STOCKPOT_CAMPAIGN", "a.stockpot")
    assert json.loads(stockpot(*words.split()).stdout)["party"][0]["name"] == "Wren"


def test_without_c_it_is_the_variable_or_the_only_file(monkeypatch):
    assert "stockpot new" in stockpot("status").stderr
    Terminal(Path("a.stockpot"), "dbu")("wait 5")
    assert "0:05" in stockpot("status").stdout
    Terminal(Path("b.stockpot"), "dbu")("wait 7")
    assert "a.stockpot and b.stockpot" in stockpot("status").stderr
    monkeypatch.setenv("STOCKPOT_CAMPAIGN", "b.stockpot")
    assert "0:07" in stockpot("status").stdout


def test_the_next_command_names_a_new_campaign_if_the_variable_names_another(monkeypatch):
    monkeypatch.setenv("STOCKPOT_CAMPAIGN", "elsewhere/old.stockpot")
    said = stockpot("new", "saga.stockpot", "--rules", "dbu").stdout
    assert "Next: stockpot -c saga.stockpot party add" in said


def other_database(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE notes (text)")


def cut_short(path):
    Terminal(path, "dbu")
    path.write_bytes(path.read_bytes()[:5000])


def from_the_future(path):
    Terminal(path, "dbu")
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (Path.touch, "not a Stockpot campaign"),
        (lambda path: path.write_text("Name,Race\n" * 99), "not a Stockpot campaign"),
        (other_database, "not a Stockpot campaign"),
        (cut_short, "damaged"),
        (from_the_future, "newer Stockpot"),
    ],
)
def test_a_file_that_is_not_a_campaign_is_named_and_left_alone(make, reason):
    make(path := Path("odd.stockpot"))
    before = path.read_bytes()
    for words in (["wait", 5], ["status"]):
        result = stockpot("-c", path, *words)
        assert result.exit_code == 1 and reason in result.stderr and path.name in result.stderr
    assert path.read_bytes() == before


def test_a_missing_campaign_is_not_created():
    assert "no campaign at" in stockpot("-c", "typo.stockpot", "wait", 5).stderr
    assert not Path("typo.stockpot").exists()


def test_new_never_overwrites_and_leaves_nothing_when_refused(dbu):
    before = dbu.path.read_bytes()
    assert "already exists" in stockpot("new", dbu.path, "--rules", "dbu").stderr
    assert stockpot("new", "x.stockpot", "--rules", "five-star", "--track-pools").exit_code == 1
    assert dbu.path.read_bytes() == before and not Path("x.stockpot").exists()


def test_a_new_dbu_campaign_says_which_edition_it_runs():
    assert "0.9.3" in stockpot("new", "saga.stockpot", "--rules", "dbu").stdout


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("pantry add Rice --grade 7", "grade: should be 3 or less."),
        ("pantry add Quinoa", "give its --group"),
        ("pantry add '!?' --group dairy --grade 1", "at least one letter"),
        ("pantry add 'a\x1b[2J' --group dairy --grade 1", "control characters"),
        (f"pantry add {'a' * 81} --group dairy --grade 1", "at most 80 characters"),
        ("pantry add Rice --count 99999999999999999999", "1,000,000 or less"),
        ("cook Rice --dice x", "whole number"),
        ("rules set track-pools maybe", "on or off"),
        ("rules set life-surge lots", "not an amount"),
        ("rules set trak-pools on", "Did you mean track-pools?"),
    ],
)
def test_bad_input_gets_one_line(dbu, line, reason):
    refusal = dbu.refuses(line)
    assert reason in refusal and "\n" not in refusal


def test_calc_needs_no_campaign():
    words = "calc protein:2 protein:1 --bonus gym-food --eater saiyan:10 --eater namekian:7 --json"
    saiyan, namekian = json.loads(stockpot(*words.split()).stdout)["characters"]
    assert saiyan["modifiers"] == {"wound_rolls": 20, "might": 3}
    assert namekian["modifiers"] == {"might": 2}
    words = "calc --rules five-star Potato Butter --eater Wren:fullness=8 --json"
    meal = json.loads(stockpot(*words.split()).stdout)
    assert (meal["exact_chance"], meal["characters"][0]["statuses"]) == ("49/54", {"stuffed": 1})
    assert "needs 2+ Protein" in stockpot("calc", "protein:2", "--bonus", "gym-food").stderr
    assert not list(Path().iterdir())


def test_a_cp1252_console_survives_any_name(five_star):
    five_star("party add 'Zoë 鶴'")
    said = process("-m", "stockpot", "status", PYTHONIOENCODING="cp1252").stdout
    assert "Zoë ?" in said.decode("cp1252") and b"\x1b" not in said


def test_stockpot_by_itself_opens_the_start_page(monkeypatch):
    def home():
        raise Refusal("The start page cannot open.")

    monkeypatch.setattr("stockpot.launch.serve.home", home)
    bare = stockpot()
    assert (bare.exit_code, bare.stderr) == (1, "The start page cannot open.\n")
    assert "Missing command" in stockpot("--json").stderr


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_help_lists_the_everyday_commands_first_and_every_other_once(rules):
    stockpot("new", "saga.stockpot", "--rules", rules)
    listed = re.findall(r"^  ([a-z]+)  ", stockpot("--help").stdout, re.MULTILINE)
    assert listed[:7] == ["cook", "eat", "pantry", "plan", "preview", "status", "undo"]
    words = {path.split()[0] for path in commands(EVERY_GAME[rules])} | app.handmade.keys()
    assert sorted(listed) == sorted(words)


def test_help_cuts_no_description_short():
    listed = stockpot("--help").stdout.partition("Every evening:")[2]
    assert "..." not in listed
    assert "party The characters: add, away," in " ".join(listed.split())


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("pant", ["pantry"]),
        ("cook gre", ["Green-Tea"]),
        ("cook Rice --cook m", ["Mina"]),
        ("pantry add Rice --quality big", ["Big-Portions"]),
        ("rules set track", ["track-pools"]),
    ],
)
def test_completion_knows_names(dbu, line, offered):
    seat(dbu)
    dbu("pantry add 'Green Tea'")
    shell = {
        "_STOCKPOT_COMPLETE": "bash_complete",
        "COMP_WORDS": f"stockpot {line}",
        "COMP_CWORD": str(len(line.split())),
    }
    answer = CliRunner().invoke(app, prog_name="stockpot", env=shell)
    assert [row.partition(",")[2] for row in answer.stdout.splitlines()] == offered


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_the_demo_plays_a_meal_ends_by_itself_and_never_overwrites(rules):
    first = Path(f"demo-{rules}.stockpot")
    said = stockpot("demo", "--rules", rules).stdout
    assert " ate " in said and max(map(len, said.splitlines())) <= 80
    before = first.read_bytes()
    second = json.loads(stockpot("demo", "--rules", rules, "--json").stdout)["file"]
    assert stockpot("demo", first).exit_code == 1
    assert first.read_bytes() == before
    assert stockpot("-c", second, "undo").exit_code == 0
