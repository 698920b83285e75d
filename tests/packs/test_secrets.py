import pytest

from stockpot.campaign.registry import commands
from stockpot.core.actor import ONLOOKER
from stockpot.core.errors import Forbidden, Refusal
from tests.packs.packs import EEL, SAILING, SMOKED


def as_player(table, path, **fields):
    """All that a player is told, whether it is an answer or a refusal."""
    with table.open() as campaign:
        command = commands(campaign.game_type)[path].parse(fields)
        try:
            return campaign.run(command, ONLOOKER).model_dump_json()
        except Forbidden:
            return "forbidden"
        except Refusal as refusal:
            return str(refusal)


@pytest.fixture
def plotted(mina, pack):
    mina(f"pack add {pack(SMOKED + EEL, 'Smoked Plot')!r}")
    mina("homebrew quality 'Smoked Twice' --effect 'soak +1'")
    return mina


def test_players_cannot_read_or_write_packs(plotted):
    assert as_player(plotted, "pack list") == "forbidden"
    for path in ("pack show", "pack export", "pack remove", "homebrew quality"):
        assert as_player(plotted, path, name="Smoked Plot") == "forbidden"


def test_nothing_that_a_player_can_ask_names_a_hidden_quality(plotted):
    plotted("pantry add Eel --hidden 14", "pack remove 'Smoked Plot'")
    for path, fields in [
        ("log", {}),
        ("rules show", {}),
        ("pantry list", {}),
        ("preview", {"ingredients": ["Eel"]}),
        ("calc", {"ingredients": ["protein:1:zzz"]}),
        ("calc", {"ingredients": ["protein:1:smok"]}),
    ]:
        assert "Smoked" not in as_player(plotted, path, **fields), path


def test_a_player_can_look_up_an_ingredient_only_once_it_is_met(plotted):
    assert "no ingredient called 'Eel'" in as_player(plotted, "calc", ingredients=["Eel"])
    plotted("pantry add Eel")
    assert "Smoked" in as_player(plotted, "calc", ingredients=["Eel"])


def test_the_planner_does_not_suggest_a_hidden_status(five_star, pack):
    five_star(f"pack add {pack(SAILING)}", "party add Wren", "pantry add Kelp --hidden 9")
    assert "Sea Legs" in five_star.refuses("plan --maximize 'sea lags'")
    assert "Sea Legs" not in as_player(five_star, "plan", maximize="sea lags")
