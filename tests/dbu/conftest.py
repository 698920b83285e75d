import pytest

from tests.campaign.copies import CopiedTable
from tests.terminal import Terminal

NAMED = ("groups", "states", "qualities", "bonuses", "traits", "races", "talents")


@pytest.fixture(params=["built-in", "copied"])
def table(request, tmp_path):
    """An unlimited pantry, once with the game's own entries and once with copies of them."""
    path = tmp_path / "table.stockpot"
    if request.param == "copied":
        return CopiedTable(path, "dbu", NAMED, "--unlimited-pantry")
    return Terminal(path, "dbu", "--unlimited-pantry")


@pytest.fixture
def endless(tmp_path):
    return Terminal(tmp_path / "endless.stockpot", "dbu", "--unlimited-pantry")
