"""Rolls and what they cost, and foraging."""

from collections import Counter
from random import Random

import pytest

from stockpot import games
from stockpot.core.dice import Roll
from stockpot.games.five_star.rules import forage
from tests.five_star.moves import after, feed


def test_a_roll_uses_the_last_action_of_a_bonus_and_then_it_ticks(camp):
    feed(camp, "special:0:1:force=4")
    rolled = camp("roll Pip force --dc 11 --dice 1,2,3,4")
    assert (rolled["total"], rolled["success"]) == (11, True)
    assert "wears off" in rolled["notes"][0]
    assert camp("roll Pip force --dc 7 --dice 1,2,3")["success"] is False


def test_advantages_cancel_and_a_pool_keeps_one_die(camp):
    feed(camp, "special:0:5:force=3")
    assert camp("roll Pip force --advantage -1 --modifier 2 --dice 1,1,1")["total"] == 5
    assert camp("roll Pip force --advantage -9 --dice 6")["total"] == 6
    assert "This roll: Advantage and +2" in camp.says("roll Pip harm --advantage 1 --modifier 2")


def test_an_absurd_meal_cannot_make_a_pool_too_big_to_work_out(camp):
    camp("meal serve 200x special:0:1:cooking=100", "eat Pip")
    assert camp("preview Potato")["roll"] == "300d6+2"


@pytest.mark.parametrize(
    "line",
    [
        "roll Pip reasoning",
        "forage Pip --in forest",
        "cook Potato --cook Pip",
        "encounter start Pip",
        "act Pip",
    ],
)
def test_an_action_costs_its_taker_1_fullness(camp, line):
    camp(line)
    assert [camp.status(name)["fullness"] for name in ("Wren", "Pip")] == [5, 4]


def test_time_and_rounds_are_no_actions_but_joining_is(camp):
    camp("wait 600", "encounter start Wren", "encounter round", "encounter join Pip")
    camp("encounter round", "encounter end")
    assert [camp.status(name)["fullness"] for name in ("Wren", "Pip")] == [4, 4]


def test_hungry_then_starving_then_size_falls_to_1(camp):
    camp("party set Pip --fullness 0 --size 3")
    seen = [after(camp, 1) for _ in range(9)]
    statuses = [",".join(pip["statuses"]) for pip in seen]
    assert statuses == ["", ""] + ["hungry"] * 3 + ["starving"] * 4
    assert [pip["size"] for pip in seen] == [3] * 6 + [2, 1, 1]


def test_size_stops_at_36(camp):
    camp("party set Pip --size 35 --fullness 104")
    assert after(camp, 4)["size"] == 36


def test_the_incapacitated_cannot_roll(camp):
    camp("adjust Wren --wellness -9")
    for line in ("roll Wren harm", "forage Wren --in forest", "cook Egg --cook Wren", "act Wren"):
        assert "Incapacitated" in camp.refuses(line)
    assert camp("cook Egg")["cook"] == "Pip"


@pytest.mark.parametrize(
    ("lines", "size"),
    [
        (["roll Pip dexterity --dc 9 --total 9"], 4),
        (["act Pip --passed force"], 4),
        (["encounter start", "encounter end --unhurt Pip"], 4),
        (["roll Pip force --dc 9 --total 8"], 5),
        (["roll Pip force --total 18"], 5),
        (["roll Pip harm --dc 9 --total 9"], 5),
        (["encounter start", "encounter end"], 5),
        (["act Pip --times 2", "act Pip --passed force"], 5),
    ],
)
def test_healthy_takes_off_size_for_a_known_success(camp, lines, size):
    camp("party set Pip --size 5", "correct Pip --status healthy --left 2", *lines)
    assert camp.status("Pip")["size"] == size


def test_the_immobile_lose_a_d6_of_size(camp):
    camp("party set Pip --size 33", "correct Pip --status healthy --left 2", "encounter start")
    camp("encounter end --unhurt Pip --dice 4")
    assert camp.status("Pip")["size"] == 29


def test_each_die_finds_a_different_kind_and_a_flat_bonus_adds_none(camp):
    camp("party set Pip --skill perception=3d6+5")
    found = camp("forage Pip --in forest --dice 2,1,5")
    assert (found["total"], list(found["finds"].values())) == (13, [2, 1, 5])


def test_with_more_dice_than_kinds_they_repeat(camp):
    camp("party set Pip --skill perception=12d6")
    finds = camp(f"forage Pip --in forest --dice {','.join('1' * 12)}")["finds"]
    assert sorted(finds.values()) == [1] * 6 + [2] * 3


@pytest.mark.parametrize(
    ("dice", "finds"),
    [
        ("5,3,4", {"Thyme": 5, "Barley": 3, "Garlic": 4}),
        ("6,3,4", {"Thyme": 6, "Venison": 3, "Garlic": 4}),
        ("6,6,5", {"Thyme": 6, "Barley": 6, "Venison": 5, "Griffin Egg": 1, "Summit Saffron": 1}),
    ],
)
def test_every_threshold_reached_applies(camp, dice, finds):
    """The mountains upgrade at 13 and add at 17."""
    named = "--find Thyme --find Barley --find Garlic"
    assert camp(f"forage Pip --in mountains {named} --dice {dice}")["finds"] == finds


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--in moon", "no place called 'moon'"),
        ("--in forest --find Apple --find apple", "only once"),
        ("--in forest --find Apple --find Egg --find Rice --find Salt", "one for each die"),
        ("--in forest --dice 1,2,7", "A d6 has no face 7"),
    ],
)
def test_a_forage_that_cannot_be(camp, options, reason):
    assert reason in camp.refuses(f"forage Pip {options}")


def test_kinds_are_drawn_by_weight():
    rules, random, one_die = (
        games.load("five-star").new().rules,
        Random(1),
        Roll(total=1, faces=[1]),
    )
    place = rules.places["forest"].but(finds={"apple": 3, "melon": 1})
    found = sum(
        (forage.finds(str.title, place, [], one_die, random)[0] for _ in range(2000)), Counter()
    )
    assert found["Apple"] / 2000 == pytest.approx(3 / 4, abs=0.04)
