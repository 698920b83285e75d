"""Undo, the log, request ids, revisions, seeds, and several writers."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from stockpot import Actor, Campaign, Refusal, Stale
from stockpot.dbu import AddIngredient, Cook, Redo, SetCharacter, Undo, Wait
from tests.campaign.walk import attempt
from tests.dbu.moves import seat
from tests.terminal import Terminal


@pytest.fixture
def campaign(dbu):
    seat(dbu)
    with dbu.open() as opened:
        yield opened


def test_the_log_keeps_undone_steps_and_the_faces_rolled(dbu):
    seat(dbu)
    dbu("pantry add Rice", "cook Rice --dice 10,2", "undo")
    steps = dbu("log")["steps"]
    assert [step["command"] for step in steps] == ["party add", "pantry add", "cook", "undo"]
    assert [step["undone"] for step in steps] == [False, False, True, False]
    assert (steps[2]["faces"], dbu.uses()) == ([10, 2], {"Rice": 1})
    assert [step["step"] for step in dbu("log --last 2 --before 4")["steps"]] == [2, 3]


def test_there_are_ends_to_undo_and_redo(dbu):
    assert "nothing to undo" in dbu.refuses("undo")
    dbu("wait 1", "wait 2", "undo", "wait 4")
    assert "nothing to redo" in dbu.refuses("redo")
    assert "no step 9" in dbu.refuses("undo --to 9")
    assert dbu("undo", "undo", "status")["clock"] == 0
    assert "nothing to undo" in dbu.refuses("undo")


def test_one_redo_takes_back_a_whole_undo_to(dbu):
    dbu("wait 1", "wait 2", "wait 4", "undo --to 1")
    assert dbu("status")["clock"] == 1
    assert dbu("redo", "status")["clock"] == 7


def test_undoing_everything_keeps_the_house_rules_of_new(tmp_path):
    table = Terminal(tmp_path / "pools.stockpot", "dbu", "--track-pools")
    table("rules set track-pools off", "undo --to 0")
    seat(table)
    assert table.status("Mina")["ki"] == 158


def test_the_same_seed_rolls_the_same_evening(tmp_path):
    def evening(name):
        table = Terminal(tmp_path / name, "five-star")
        table("party add Pip")
        return [table("forage Pip --in forest")["finds"] for _ in range(4)]

    first = evening("one.stockpot")
    assert first == evening("two.stockpot")
    assert first[0] != first[1]


def test_a_repeated_request_acts_once_and_answers_alike(dbu, campaign):
    dbu("pantry add Rice --count 5")
    first = campaign.run(Cook(ingredients=["Rice"]), request="tap")
    with dbu.open() as elsewhere:
        assert elsewhere.run(Cook(ingredients=["Rice"]), request="tap") == first
    assert dbu.uses() == {"Rice": 4}
    with pytest.raises(Refusal, match="already used for `cook`"):
        campaign.run(Wait(minutes=1), request="tap")


def test_a_request_id_is_its_actors_own_and_a_refusal_does_not_use_it_up(dbu, campaign):
    with pytest.raises(Refusal):
        campaign.run(Cook(ingredients=["Rice"]), request="1")
    dbu("pantry add Rice --count 5")
    campaign.run(Cook(ingredients=["Rice"]), request="1")
    campaign.run(Cook(ingredients=["Rice"]), Actor("Helper", is_gm=True), request="1")
    assert dbu.uses() == {"Rice": 3}


@pytest.mark.parametrize("command", [Undo(), Redo(), SetCharacter(name="Mina", hunger=1)])
def test_undo_redo_and_corrections_refuse_a_stale_revision(dbu, campaign, command):
    seen = campaign.revision
    dbu("wait 1", "undo")
    with pytest.raises(Stale):
        campaign.run(command, expect=seen)
    campaign.run(command, expect=seen + 2)
    assert campaign.revision == seen + 3


def test_other_commands_are_checked_against_the_state_as_it_now_is(dbu, campaign):
    seen = campaign.revision
    dbu("wait 1")
    campaign.run(Wait(minutes=2), expect=seen)
    assert dbu("status")["clock"] == 3


def test_of_several_who_reach_for_the_last_portions_each_is_spent_once(dbu, campaign):
    campaign.run(AddIngredient(name="Rice", count=3))

    def reach(_):
        with Campaign.open(dbu.path) as own:
            return attempt(own, Cook(ingredients=["Rice"]))

    with ThreadPoolExecutor(6) as threads:
        refusals = [r for r in threads.map(reach, range(6)) if isinstance(r, Refusal)]
    assert [str(refusal) for refusal in refusals] == [
        "The pantry has no Rice left. Restock with `pantry add`."
    ] * 3
    assert dbu.uses() == {}
