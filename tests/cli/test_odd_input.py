"""Values that look like options, text that a terminal would obey, and a system's own files."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from stockpot import Campaign
from stockpot.cli import terminal
from stockpot.main import app
from stockpot.present.blocks import Heading, Paragraph, Table
from stockpot.web.library import Library
from tests import needs
from tests.terminal import stockpot

NASTY = "\x1b]0;title\x07\x9b2J\u202e"
SPECIAL = ("homebrew", "quality", "Warming")


@pytest.fixture
def saga():
    Campaign.create("saga.stockpot", "dbu").close()


@pytest.mark.parametrize(
    "text", ["-cold is halved", "-c", "--campaign=x", "--campaign", "--json", "--rules", "--"]
)
def test_an_options_value_is_never_another_option(saga, text):
    Campaign.create("other.stockpot", "five-star").close()
    added = stockpot(*SPECIAL, "--reminder", text, "-c", "saga.stockpot")
    assert added.exit_code == 0 and not added.stdout.startswith("{"), added.output
    with Campaign.open("saga.stockpot") as campaign, campaign.reading() as history:
        assert json.loads(history.step(1).arguments)["reminder"] == text


def test_an_option_after_a_flag_is_still_an_option(saga):
    Campaign.create("other.stockpot", "five-star").close()
    said = stockpot("cook", "--again", "-csaga.stockpot", "--best", "--json").stdout
    assert "only one of them" in json.loads(said)["error"]


def test_the_commands_that_make_files_tell_values_from_options_too():
    assert "--json" in stockpot("serve", "--revoke", "--json", "-c", "--json").stderr
    assert stockpot("serve", "--revoke", "--json").stdout == ""


def on_a_terminal(*words):
    said = CliRunner().invoke(app, words, color=True, env={"NO_COLOR": "1"}).output
    assert not set(said) & set("\x1b\x07\x9b\u202e"), said
    return said


@needs.posix_paths
@pytest.mark.parametrize(
    "line",
    [
        "new {} --rules dbu",
        "-c {} status",
        "backup {}",
        "pantry import {}",
        "undo {}",
        "{}",
        "--{}",
    ],
)
def test_a_files_name_cannot_command_the_terminal(saga, line):
    assert "title" in on_a_terminal(*(word.format(NASTY) for word in line.split()))


@pytest.mark.parametrize(
    ("line", "name", "text"),
    [
        ("pantry import", "a.csv", f"Name,Group,Grade\nYam,{NASTY},1\n"),
        ("pantry import", "a.csv", f"Name,Group,Grade,{NASTY}\nYam,Protein,1,x\n"),
        ("pack add", "a.toml", f"{json.dumps(NASTY)} = 1"),
        ("import", "a.json", json.dumps({"format": "stockpot-campaign", "version": 1, NASTY: 1})),
    ],
)
def test_nor_can_its_contents(saga, line, name, text):
    Path(name).write_text(text, encoding="utf-8")
    assert on_a_terminal(*line.split(), name)


def test_every_kind_of_block_spells_out_control_characters():
    blocks = [Heading("a", NASTY), Paragraph(NASTY, "verbatim"), Table([[NASTY]], [NASTY])]
    assert "".join(terminal.lines(blocks, 80)).count(r"\x1b]0;title\x07\x9b2J\u202e") == 4


@pytest.mark.parametrize("companion", ["._saga.stockpot", "~$saga.stockpot"])
def test_a_systems_companion_file_is_no_campaign(saga, companion):
    Path(companion).write_bytes(b"\0\5\26\7Mac OS X")
    assert stockpot("status").exit_code == 0
    assert [path.name for path in Library(Path()).paths().values()] == ["saga.stockpot"]
