"""A sweep of every registered command: its help, its example, its wording and its Python name."""

import inspect
import shlex
from importlib import import_module

import pytest

from stockpot import games
from stockpot.campaign.registry import commands
from stockpot.cli.derive import Derived, build
from stockpot.core.fields import Upload, params
from tests.campaign.walk import Walk, stocked
from tests.sweeps import ENGINES, EVERY_GAME, SYSTEMS
from tests.terminal import stockpot

EVERY = [
    pytest.param(kind, id=f"{game}: {path}")
    for game in ENGINES
    for path, kind in commands(games.load(game)).items()
]


def parsed(kind, line):
    words, path = shlex.split(line), ["stockpot", *kind.path.split()]
    assert words[: len(path)] == path
    values = Derived(kind).make_context(kind.path, words[len(path) :]).params
    return {param.name: values[param.name] for param in params(kind)}


@pytest.mark.parametrize("kind", EVERY)
def test_its_help_has_an_example_that_parses(kind, tmp_path):
    assert kind.paragraphs()[0].endswith(".")
    values = parsed(kind, kind.line(kind.example))
    for param in params(kind):
        assert param.ask.help.endswith(".")
        if param.type is Upload and values[param.name]:
            (tmp_path / values[param.name]).touch()
    assert type(build(kind, values)) is kind


@pytest.mark.parametrize("kind", EVERY)
def test_it_is_whole_and_its_result_is_worded(kind):
    assert not inspect.isabstract(kind) and not inspect.isabstract(kind.result_type())


@pytest.mark.parametrize("rules", ENGINES)
def test_help_and_results_fit_80_columns(rules, tmp_path):
    with stocked(tmp_path / "wide.stockpot", rules) as campaign:
        known = commands(campaign.game_type)
    lists = [path for path in known if path.endswith(" list")]
    lines = ["--help", "status", "log", "rules show", *lists, *(f"{p} --help" for p in known)]
    for line in lines:
        result = stockpot(*line.split())
        # An example is kept whole, so that it can be pasted.
        prose = result.stdout.partition("Example:")[0]
        assert result.exit_code == 0 and max(map(len, prose.splitlines())) <= 80, line


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_a_command_typed_out_reads_back_as_itself(rules, tmp_path):
    with stocked(tmp_path / "typed.stockpot", rules) as campaign:
        for command in Walk(campaign, 1).commands(300):
            assert (
                build(type(command), parsed(type(command), command.line(dict(command)))) == command
            )


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_the_python_module_exports_every_command_and_nothing_else(rules):
    module = import_module(f"stockpot.{'custom' if rules in SYSTEMS else rules.replace('-', '_')}")
    exported = {value for name, value in vars(module).items() if not name.startswith("_")}
    assert exported == set(commands(games.load(rules)).values())


def test_force_never_overwrites_a_campaign_whatever_it_is_called(dbu, tmp_path):
    (copy := tmp_path / "saga.json").write_bytes(before := dbu.path.read_bytes())
    assert "is a campaign" in dbu.refuses("export saga.json --force")
    assert copy.read_bytes() == before
