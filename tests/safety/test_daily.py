"""The backup that each day of play gets by itself."""

import shutil
from datetime import date, datetime, time, timedelta
from pathlib import Path

import pytest

from stockpot import Actor, Campaign
from stockpot.campaign import backups
from stockpot.campaign.auto_backup import MINUTES_APART
from stockpot.campaign.registry import commands
from stockpot.campaign.store import Store
from stockpot.recovery import restore
from tests.safety.files import contents, last_played, sql
from tests.terminal import Terminal

YESTERDAY = datetime.combine(date.today() - timedelta(days=1), time(21, 30))
FAILED = "The daily backup could not be made."


@pytest.fixture
def mina(dbu):
    dbu("party add Mina --race earthling --power-level 5", "wait 5")
    last_played(dbu.path, YESTERDAY)
    return dbu


def daily(path):
    return [backup for backup in backups.of(path) if backup.kind == "daily"]


def play_on(table, *times):
    """A step at each of these times, with the backup that a running table then makes."""
    for when in times:
        with table.open() as campaign:
            campaign.run(commands(campaign.game_type)["wait"].parse({"minutes": 1}))
            last_played(table.path, when)
            backups.keep_daily(campaign.store)


@pytest.mark.parametrize("first", ["wait 10", "undo"])
def test_a_days_first_step_backs_up_the_last_day_as_it_ended_and_later_steps_do_not(mina, first):
    ended = contents(mina.path)
    mina(first, "wait 10", "undo")
    (backup,) = backups.of(mina.path)
    assert backup.path.name == f"dbu-daily-{YESTERDAY:%Y-%m-%d}-213000-step-2.stockpot"
    assert contents(backup.path) == ended


@pytest.mark.parametrize(
    ("hour", "minutes_ago", "backed_up"),
    [
        (21, [14, 7], []),
        (21, [16, 2], [2]),
        (21, [20, 4], []),
        (21, [16, 16], [2]),
        (21, [46, 24, 10, 2], [4]),
        (0, [2, 1], [2]),
    ],
)
def test_an_evening_is_backed_up_each_quarter_of_an_hour_with_or_without_a_break(
    dbu, monkeypatch, hour, minutes_ago, backed_up
):
    class Stopped(datetime):
        now = staticmethod(lambda: this_hour)

    this_hour = datetime.combine(date.today(), time(hour))
    dbu(*["wait 5"] * len(minutes_ago))
    for number, minutes in enumerate(minutes_ago, 1):
        then = (this_hour - timedelta(minutes=minutes)).astimezone().isoformat()
        sql(dbu.path, f"UPDATE steps SET time = '{then}' WHERE number = {number}")
    monkeypatch.setattr("stockpot.campaign.auto_backup.MINUTES_APART", MINUTES_APART)
    monkeypatch.setattr("stockpot.campaign.auto_backup.datetime", Stopped)
    dbu("wait 5")
    assert [backup.number for backup in daily(dbu.path)] == backed_up


def test_looking_is_not_playing(mina):
    mina("status", "log", "homebrew quality Zesty --reminder Sharp --dry-run")
    assert not Path("backups").exists()


def test_a_day_that_is_backed_up_already_is_not_copied_again(mina, monkeypatch):
    with mina.open() as campaign:
        backups.keep_daily(campaign.store)
    monkeypatch.delattr(Store, "backup")
    assert mina("wait 10")["notes"] == []


def test_a_days_backup_gives_way_to_a_later_one_of_that_day(dbu):
    play_on(dbu, YESTERDAY, YESTERDAY, YESTERDAY + timedelta(hours=1))
    assert [backup.number for backup in daily(dbu.path)] == [3]


def test_ten_days_and_twelve_months_are_kept_and_nothing_else_is_ever_deleted(dbu):
    play_on(dbu, datetime(2020, 1, 1, 20))
    others = [
        "dbu-2019-01-01-200000.stockpot",
        "dbu-before-restore-2019-01-01-200000.stockpot",
        "dbu-format-1-2019-01-01-200000.stockpot",
        "dbu-daily-2019-01-01-200000.stockpot",
        "dbu 2-daily-2019-01-01-200000-step-1.stockpot",
        "before-finale.stockpot",
    ]
    others = [Path(shutil.copy(dbu.path, Path("backups", name))) for name in others]
    months = [datetime(2021, month, day, 20) for month in range(1, 13) for day in (5, 25)]
    days = [datetime(2022, 1, day, 20) for day in range(1, 13)]
    play_on(dbu, *months, *days)
    kept = [backup.time for backup in reversed(daily(dbu.path)) if backup.stem == "dbu"]
    assert kept == months[3::2] + days[2:]
    assert all(path.exists() for path in others)


def test_nor_is_one_that_was_played_on_or_that_an_earlier_campaign_of_the_name_left(dbu):
    play_on(dbu, YESTERDAY - timedelta(hours=2))
    dbu.path.unlink()
    dbu = Terminal(dbu.path, "dbu")
    play_on(dbu, YESTERDAY - timedelta(hours=1))
    with Campaign.open(daily(dbu.path)[0].path) as opened:
        opened.run(commands(opened.game_type)["wait"].parse({"minutes": 1}))
    play_on(dbu, YESTERDAY)
    assert len(list(Path("backups").glob("dbu-daily-*"))) == 3


def test_backups_follow_a_campaign_that_is_renamed_even_if_another_takes_its_name(dbu):
    play_on(dbu, YESTERDAY - timedelta(days=1))
    renamed = dbu.path.rename("namek.stockpot")
    (old,) = backups.of(renamed)
    assert list(backups.in_folder(Path("backups"))) == ["namek"]
    other = Terminal(dbu.path, "dbu")
    assert backups.of(other.path) == []
    play_on(other, YESTERDAY)
    assert backups.of(renamed) == [old]
    assert [backup.time for backup in backups.of(other.path)] == [YESTERDAY]


def test_a_copy_of_a_campaign_does_not_take_its_backups_even_once_it_is_damaged(dbu):
    play_on(dbu, YESTERDAY)
    copy = Path(shutil.copy(dbu.path, "a copy.stockpot"))
    assert (len(backups.of(dbu.path)), backups.of(copy)) == (1, [])
    dbu.path.write_text("Buy rice.")
    assert (len(backups.of(dbu.path)), backups.of(copy)) == (1, [])


def test_a_deleted_campaign_is_restored_beside_the_one_that_took_its_name(dbu):
    play_on(dbu, YESTERDAY - timedelta(hours=1))
    dbu.path.unlink()
    other = Terminal(dbu.path, "dbu")
    play_on(other, YESTERDAY)
    assert [backup.time for backup in backups.of(other.path)] == [YESTERDAY]
    earlier = Path(f"dbu-begun-{YESTERDAY:%Y-%m-%d}-203000.stockpot")
    (backup,) = backups.of(earlier)
    restore(earlier, backup.path)
    assert backups.of(earlier.rename("namek.stockpot")) == [backup]


def test_nor_is_one_with_steps_that_the_campaign_has_lost(dbu):
    play_on(dbu, YESTERDAY - timedelta(hours=2))
    early = dbu.path.read_bytes()
    play_on(dbu, YESTERDAY - timedelta(hours=1), YESTERDAY - timedelta(hours=1))
    dbu.path.write_bytes(early)
    play_on(dbu, YESTERDAY, YESTERDAY, YESTERDAY)
    assert [backup.number for backup in daily(dbu.path)] == [4, 3]


def test_campaigns_whose_long_names_begin_alike_have_their_own_backups():
    one, other = (Terminal(Path(f"{'Saga ' * 12}{n}.stockpot"), "dbu") for n in (1, 2))
    one("backup")
    assert (len(backups.of(one.path)), backups.of(other.path)) == (1, [])


def test_a_failed_backup_keeps_the_step_and_tells_the_game_master_once(mina):
    Path("backups").write_text("In the way.")
    assert FAILED in mina.says("wait 10")
    assert mina("status")["clock"] == 15
    assert FAILED not in mina.says("wait 10")


@pytest.mark.parametrize("is_mended", [False, True])
def test_if_a_player_moves_first_the_game_masters_next_step_tries_again(mina, is_mended):
    Path("backups").write_text("In the way.")
    with mina.open() as campaign:
        player = Actor("Mina's player", characters=frozenset(c.id for c in campaign.view().party))
        away = commands(campaign.game_type)["party away"].parse({"who": "Mina"})
        assert FAILED not in campaign.run(away, player).model_dump_json()
    if is_mended:
        Path("backups").unlink()
    assert [FAILED in mina.says("wait 1") for _ in range(2)] == [not is_mended, False]
    assert len(daily(mina.path)) == is_mended


def test_a_last_step_whose_time_cannot_be_told_stops_no_play(mina):
    sql(mina.path, "UPDATE steps SET time = '0001-01-01T00:00:00+14:00'")
    assert mina("wait 10")["notes"] == []
