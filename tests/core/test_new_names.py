"""A race or a status may be made up on the spot, but must still be a name."""

import pytest

from tests.terminal import stockpot


@pytest.mark.parametrize("name", ["!!!", "z" * 81])
@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("dbu", "calc protein:1 --eater {}:3"),
        ("dbu", "calc protein:1 --bonus local-recipe:{}"),
        ("dbu", "meal serve Rice --bonus local-recipe:{}"),
        ("five-star", "homebrew ingredient Plum --status {}"),
    ],
)
def test_what_cannot_be_a_name_is_refused(rules, line, name):
    stockpot("new", "saga.stockpot", "--rules", rules)
    result = stockpot(*line.format(name).split())
    assert result.exit_code == 1
    assert "cannot name a" in result.stderr
