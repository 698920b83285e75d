from pathlib import Path

import pytest


@pytest.fixture
def pack():
    """Write a pack in the test's folder, and give its file's name."""

    def write(text, name="mine"):
        Path(f"{name}.toml").write_text(text, encoding="utf-8")
        return f"{name}.toml"

    return write


@pytest.fixture
def mina(dbu):
    """A table with one Earthling of Base Tier 3."""
    dbu("party add Mina --race earthling --power-level 10 --max-life 200 --cooking-ranks 3")
    return dbu
