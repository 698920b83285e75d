"""The chart of a roll."""

from stockpot.core.dice import pool
from stockpot.core.odds import odds_of
from stockpot.web.chart import chart


def test_a_d6_against_5_has_two_passing_bars_right_of_the_line():
    drawn = chart(odds_of(pool("1d6")).distribution(), 5)
    assert [bar.passes for bar in drawn.bars] == [False] * 4 + [True] * 2
    assert drawn.target == drawn.bars[4].x == 66.67


def test_a_huge_pool_or_a_far_target_still_makes_a_small_chart():
    for dice, target in (("30d20", 300), ("1d10", 800), ("3d6+90", 6)):
        drawn = chart(odds_of(pool(dice)).distribution(), target)
        assert len(drawn.bars) <= 41
        assert all(0 <= bar.x < 100 and bar.passes == (bar.x >= drawn.target) for bar in drawn.bars)
