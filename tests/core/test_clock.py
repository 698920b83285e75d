import pytest

from tests.terminal import stockpot


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [("90", 90), ("45m", 45), ("2h30m", 150), ("3d", 4320), ("1D12h", 2160), ("2 hours", 120)],
)
def test_waiting(five_star, typed, minutes):
    assert five_star(f"wait '{typed}'", "status")["clock"] == minutes


@pytest.mark.parametrize("typed", ["soon", "1.5h", "3w", ""])
def test_what_is_no_length_of_time_is_refused(dbu, typed):
    result = stockpot("-c", dbu.path, "wait", typed)
    assert result.exit_code == 2
    assert "2h30m" in result.stderr


def test_the_clock_is_set_by_day_or_time_and_keeps_the_other(dbu):
    assert "day 3, 18:30" in dbu.says("clock set --day 3 --time 6:30pm")
    assert "day 3, 0:05" in dbu.says("clock set --time 12:05am")
    assert "day 2, 0:05" in dbu.says("clock set --day 2")
    assert "18:30" in dbu.refuses("clock set --time 24:00")
    assert "not both" in dbu.refuses("clock set --day 2 --minutes 5")
