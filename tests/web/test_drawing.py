"""The chart of a roll."""

from stockpot.core.dice import pool
from stockpot.core.odds import odds_of
from stockpot.web.chart import chart


def pass_or_fail(dice, target):
    totals = odds_of(pool(dice)).distribution().items()
    outcomes = [{t: p for t, p in totals if (t >= target) == passes} for passes in (True, False)]
    return chart(outcomes, [True, False], target)


def test_a_d6_against_5_has_two_passing_bars_right_of_the_line():
    drawn = pass_or_fail("1d6", 5)
    assert [bar.shade.tone for bar in drawn.bars] == ["miss"] * 4 + ["pass"] * 2
    assert drawn.target == drawn.bars[4].x == 66.67


def test_a_huge_pool_or_a_far_target_still_makes_a_small_chart():
    for dice, target in (("30d20", 300), ("1d10", 800), ("3d6+90", 6)):
        drawn = pass_or_fail(dice, target)
        assert len(drawn.bars) <= 41
        for bar in drawn.bars:
            assert 0 <= bar.x < 100 and (bar.shade.tone == "pass") == (bar.x >= drawn.target)


def test_each_of_eight_outcomes_has_its_own_colour():
    drawn = chart([{8 - n: 1 / 8} for n in range(8)], [True] * 4 + [False] * 4, 5)
    assert [bar.shade for bar in drawn.bars] == drawn.shades[::-1]
    assert len(set(drawn.shades)) == 8


def test_two_outcomes_of_one_total_share_its_bar():
    below, above = chart([{5: 0.75}, {5: 0.25}], [True, False], 5).bars
    assert (below.x, below.top, above.x, above.top, above.height) == (0, 9.5, 0, 38, 28.5)
