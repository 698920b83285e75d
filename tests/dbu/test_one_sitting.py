import pytest

from tests.dbu.moves import seat
from tests.terminal import named


@pytest.fixture
def feast(endless):
    """Three at the table, and a Meal of two qualities."""
    for name in ("Mina", "Oro", "Zed"):
        seat(endless, name=name)
    endless(
        "homebrew quality Smoked --effect 'soak +5'", "homebrew quality Hot --effect 'might +7'"
    )
    endless("pantry add Chilli --group fats --grade 1 --quality smoked --quality hot")
    return endless


def in_the_fight(table, stat):
    characters = table("encounter start", "status")["characters"]
    table("undo")
    return [named(characters, name)["modifiers"].get(stat, 0) for name in ("Mina", "Oro", "Zed")]


def test_eaters_pick_different_qualities_in_one_step(feast):
    feast("cook Chilli --total 99")
    assert "for Oro and Zed" in feast.refuses("eat --pick Mina=hot")
    feast("eat --pick mina=hot --quality smoked")
    assert in_the_fight(feast, "might") == [7, 0, 0]
    assert in_the_fight(feast, "soak") == [0, 5, 5]


def test_eaters_keep_and_replace_differently_in_one_step(feast):
    feast("cook Chilli --total 99", "eat --quality hot", "cook Chilli --total 99")
    assert "waiting for Zed" in feast.refuses("eat --keep-for Mina --replace-for Oro")
    feast("eat --keep --replace-for Oro --pick Oro=smoked")
    assert in_the_fight(feast, "might") == [7, 0, 7]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Mina --pick Oro=hot", "not eating"),
        ("--pick hot", "Mina=empowering"),
        ("--pick Oro=hot --pick Oro=smoked", "Two different"),
        ("--keep-for Oro --replace-for Oro", "Two different"),
    ],
)
def test_a_choice_that_cannot_be_followed_is_refused(feast, typed, cause):
    feast("cook Chilli --total 99")
    assert cause in feast.refuses(f"eat {typed} --quality hot")
