"""Stock spoils by whatever the system's formula reads of it."""

import pytest

from stockpot import demo
from stockpot.custom import AddPack, Wait
from tests.sweeps import upload


@pytest.mark.parametrize("which", ['name = "Heart"', 'part = "heart"'])
def test_only_what_the_formula_picks_out_spoils(tmp_path, which):
    with demo.build(tmp_path / "camp.stockpot", "monster-kitchen") as campaign:
        pack = upload(f"[pantry]\nkeeps = 'if({which}, 1 hour, 0)'")
        campaign.run(AddPack(file=pack))
        before = set(campaign.view().choices("pantry"))
        campaign.run(Wait(minutes=90))
        assert before - set(campaign.view().choices("pantry")) == {"Heart"}
