import pytest
from hypothesis import HealthCheck, settings

from tests.terminal import Terminal

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    if {"browser", "tab"} & set(item.fixturenames):
        item.add_marker("browser")


@pytest.fixture(autouse=True)
def away_from_real_campaigns(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for folder in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(folder, str(tmp_path / folder.lower()))
    monkeypatch.delenv("STOCKPOT_CAMPAIGN", raising=False)


@pytest.fixture(autouse=True)
def away_from_real_networks(monkeypatch):
    """Letting phones join listens on each of the computer's addresses, so here it has none."""
    monkeypatch.setattr("stockpot.web.addresses.own_addresses", list)


@pytest.fixture(autouse=True)
def with_no_break_in_play(monkeypatch):
    """A campaign that many tests copy would else get a backup or not, by how slow the run is."""
    monkeypatch.setattr("stockpot.campaign.auto_backup.MINUTES_APART", 24 * 60)


@pytest.fixture
def dbu(tmp_path):
    return Terminal(tmp_path / "dbu.stockpot", "dbu")


@pytest.fixture
def five_star(tmp_path):
    return Terminal(tmp_path / "five-star.stockpot", "five-star")
