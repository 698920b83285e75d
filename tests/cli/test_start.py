"""Starting fast: the commands of every evening import only what they use."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from stockpot import demo, games
from stockpot.core import layers
from stockpot.games import GAMES
from tests.sweeps import ENGINES, SYSTEMS

RUN_AND_LIST = """
import atexit, json, sys
atexit.register(lambda: print(json.dumps(list(sys.modules)), file=sys.stderr))
from stockpot.__main__ import main
main()
"""
LIBRARIES = {
    "annotated_types",
    "click",
    "isal",
    "pydantic",
    "pydantic_core",
    "rtoml",
    "typing_extensions",
    "typing_inspection",
}
ELSEWHERE = (
    "bot",
    "web",
    "demo",
    "checkup",
    "packs.",
    "sheets.",
    "launch.",
    "campaign.commands.standard",
    "core.plans",
)


def modules(code, *words):
    done = subprocess.run([sys.executable, "-c", code, *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(json.loads(done.stderr))


def libraries(names):
    packages = {name.partition(".")[0] for name in names if not name.startswith("_")}
    return packages - sys.stdlib_module_names - {"stockpot"}


@pytest.fixture(scope="module")
def in_any_python():
    return modules("import json, sys; print(json.dumps(list(sys.modules)), file=sys.stderr)")


@pytest.mark.parametrize("line", ["status", "preview {}", "cook {}", "undo"])
@pytest.mark.parametrize("rules", ENGINES)
def test_an_everyday_command_imports_only_what_it_uses(tmp_path, in_any_python, rules, line):
    demo.build(path := tmp_path / "saga.stockpot", rules).close()
    words = line.format("Eye" if rules in SYSTEMS else "Rice").split()
    loaded = modules(RUN_AND_LIST, "-c", path, *words) - in_any_python
    own = {name.removeprefix("stockpot.") for name in loaded if name.startswith("stockpot.")}
    assert libraries(loaded) <= LIBRARIES
    assert not loaded & {"asyncio", "logging", "subprocess"}
    assert not {name for name in own if name.startswith(ELSEWHERE)}
    assert not {name for name in own if "planner" in name}
    for other in {game.folder.name for game in GAMES.values()} - {GAMES[rules].folder.name}:
        assert {n for n in own if other in n} == {f"games.{other}", f"games.{other}.manifest"}
    assert len({name for name in own if name.startswith("games") and ".commands." in name}) <= 3


@pytest.mark.parametrize(
    ("rules", "line", "unused"),
    [
        ("dbu", "preview Rice", ["commands.cooking", "commands.goals"]),
        ("dbu", "cook Rice", ["rules.totals", "rules.encounter"]),
        ("dbu", "pantry list", ["rules.totals", "rules.lines"]),
        ("five-star", "pantry list", ["rules.totals", "rules.meal"]),
        ("camp-meals", "pantry list", ["rules.runner", "rules.checks"]),
        ("camp-meals", "status", ["rules.meal", "rules.checking"]),
    ],
)
def test_a_game_loads_no_rules_for_another_command(tmp_path, rules, line, unused):
    demo.build(path := tmp_path / "saga.stockpot", rules).close()
    loaded = modules(RUN_AND_LIST, "-c", path, *line.split())
    assert not loaded & {f"stockpot.games.{GAMES[rules].folder.name}.{name}" for name in unused}


def test_importing_the_package_loads_no_library(in_any_python):
    listed = RUN_AND_LIST.removesuffix("main()\n")
    assert not libraries(modules(listed) - in_any_python)


@pytest.mark.parametrize(
    "file", sorted(Path(games.__file__).parent.rglob("*.toml")), ids=lambda file: file.stem
)
def test_the_quick_reader_gives_a_shipped_file_in_the_same_order(file):
    assert repr(layers.built_in(file)) == repr(tomllib.loads(file.read_text("utf-8")))
