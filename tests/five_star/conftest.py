import pytest

from tests.terminal import Terminal


@pytest.fixture
def camp(tmp_path):
    """An unlimited pantry. Wren cooks, and Pip eats with room to spare."""
    table = Terminal(tmp_path / "camp.stockpot", "five-star", "--unlimited-pantry")
    table("party add Wren", "party add Pip --max-fullness 100")
    return table
