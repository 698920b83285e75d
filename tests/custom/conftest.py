from pathlib import Path

import pytest

from tests.terminal import Terminal

HEADER = '[system]\nformat = 1\nname = "Ours"\n'


def written(text):
    Path("ours.toml").write_text(HEADER + text, "utf-8")
    return "ours.toml"


@pytest.fixture
def ours(tmp_path):
    """A campaign of a system that is written on the spot."""
    return lambda text, *options: Terminal(tmp_path / "ours.stockpot", written(text), *options)


@pytest.fixture
def edition(tmp_path):
    table = Terminal(tmp_path / "edition.stockpot", "dbu-0.9.3")
    table("party add Mina --set cooking_ranks=2 --set personality=6 --set power_level=5")
    table("party add Kale --set power_level=10,surgency=11,hunger=2,survival_ranks=2")
    table("pantry add '20x Ingredient' '3x Anvil Yam' '2x Thunder Boar Loin'")
    return table


@pytest.fixture
def camp(tmp_path):
    table = Terminal(tmp_path / "camp.stockpot", "camp-meals")
    table("party add Ash --set cooking=7", "party add Birch", "pantry add '40x Basic Ingredient'")
    return table


@pytest.fixture
def monsters(tmp_path):
    table = Terminal(tmp_path / "monsters.stockpot", "monster-kitchen")
    table("party add Ash --set cooking=5", "pantry add '3x Eye' '3x Heart' Wing Tail Fat")
    table("pantry add 'Hydra Heart' --set part=heart --set rarity=2")
    return table
