"""The docs' commands run, and print what the docs say that they print."""

import re
import shlex
from pathlib import Path

import pytest

from tests.campaign.copies import built_in
from tests.terminal import stockpot

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_walk_through():
    steps = re.findall(
        r"\$ stockpot (.*)\n([^$]*)", "".join(blocks("getting-started.md", "console"))
    )
    assert len(steps) > 20
    for line, shown in steps:
        result = stockpot(*shlex.split(line))
        assert result.exit_code == 0, f"{line}: {result.stderr}"
        pattern = ".*".join(map(re.escape, shown.split("...\n")))
        assert not shown or re.fullmatch(pattern, result.stdout, re.DOTALL), result.stdout


def test_the_python_example(capsys):
    [example] = blocks("python.md", "python")
    exec(example, {})
    assert capsys.readouterr().out.startswith(re.search(r"# (The pot.*) \.\.\.", example)[1])


@pytest.mark.parametrize(
    ("rules", "sections"),
    [("dbu", ["groups", "qualities", "bonuses"]), ("five-star", ["groups", "statuses", "sizes"])],
)
def test_a_games_page_names_every_entry_and_its_house_rules(rules, sections):
    page, pack = (DOCS / f"{rules}.md").read_text("utf-8"), built_in(rules)
    names = [entry["name"] for section in sections for entry in pack[section].values()]
    names += [rule.replace("_", "-") for rule in pack["house_rules"] if rule != "unlimited_pantry"]
    assert [name for name in names if name not in page] == []
