"""The manual's examples run, and print what it says that they print."""

import re
import shlex
from pathlib import Path

import pytest

from tests.terminal import Terminal, named, stockpot

DOCS = Path(__file__).parent.parent / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def follow(*lines):
    for line in "".join(lines).splitlines():
        result = stockpot(*shlex.split(line)[1:])
        assert result.exit_code == 0, f"{line}: {result.stderr}"


def test_an_evening_in_a_terminal():
    session = "".join(blocks("getting-started.md", "console"))
    steps = re.findall(r"\$ stockpot (.*)\n([^$]*)", session)
    assert steps
    for line, shown in steps:
        result = stockpot(*shlex.split(line))
        assert result.exit_code == 0, f"{line}: {result.stderr}"
        pattern = ".*".join(map(re.escape, shown.split("...\n")))
        assert not shown or re.fullmatch(pattern, result.stdout, re.DOTALL), result.stdout


def test_an_evening_of_five_star():
    follow(*blocks("five-star.md", "sh"))
    assert "Wren cooks Fruit Salad" in stockpot("log").stdout


@pytest.mark.parametrize("page", ["planner", "secrets", "history", "safety", "scripting"])
def test_a_pages_commands_work_on_the_demo(page):
    follow("stockpot demo saga.stockpot")
    commands = [block for block in blocks(f"{page}.md", "sh") if block.startswith("stockpot")]
    assert commands
    follow(*commands)


@pytest.mark.parametrize(("block", "game"), [(0, "dbu"), (1, "five-star")])
def test_each_homebrew_command_saves(block, game):
    table = Terminal(Path("ours.stockpot"), game)
    for line in blocks("homebrew.md", "sh")[block].splitlines():
        saved = table(line.removeprefix("stockpot "))
        entry = named(table("pack show House")["entries"], saved["name"])
        assert entry["says"][0] == saved["says"][0]


def test_the_smokehouse_pack(dbu):
    Path("smoke.toml").write_text(*blocks("homebrew.md", "toml"), "utf-8")
    dbu("pack add smoke.toml", "party add Mina --race earthling --power-level 10")
    [mina] = dbu("pantry add 'Smoked Eel'", "preview Smoked")["characters"]
    assert mina["modifiers"] == {"wound_rolls": 3, "soak": 3}


@pytest.mark.parametrize(
    ("block", "game", "topic", "name"),
    [
        (0, "dbu", "recipe", "Home Brew"),
        (1, "five-star", "place", "Orchard"),
        (2, "camp-meals", "recipe", "Nettle Soup"),
    ],
)
def test_each_sheet_imports(block, game, topic, name):
    table = Terminal(Path("ours.stockpot"), game)
    if game == "dbu":
        table("party add Mina --race earthling --power-level 10 --cooking-ranks 2")
    Path("sheet.csv").write_text(blocks("sheets.md", "csv")[block], "utf-8")
    assert name in table.says(f"{topic} import sheet.csv")


def test_the_python_example(capsys):
    [example] = blocks("python.md", "python")
    exec(example, {})
    assert capsys.readouterr().out.startswith(re.search(r"# (The pot.*) \.\.\.", example)[1])
