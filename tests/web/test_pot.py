"""The shared pot, with many hands in it at once."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from stockpot import GM, Refusal, Stale
from stockpot.campaign.pot import Pot
from stockpot.games.dbu.commands.cooking import Cook
from tests.web.hosting import words


@pytest.fixture
def pots(dbu):
    """Six holds on one pot, as six processes would have."""
    dbu("party add Mina --race earthling --power-level 5", "pantry add Rice --count 3")
    with ExitStack() as stack:
        yield [Pot(stack.enter_context(dbu.open())) for _ in range(6)]


def at_once(act, things):
    with ThreadPoolExecutor(len(things)) as hands:
        return list(hands.map(act, things))


def test_taps_are_not_steps_and_a_retried_one_counts_once(pots, dbu):
    for request in ("a", "a", "b"):
        pots[0].add("Rice", GM, request)
    assert pots[1].look().names == ["Rice", "Rice"]
    assert dbu("log")["revision"] == 2


def test_six_cooks_at_once_cook_the_pot_once(pots, dbu):
    pots[0].add("Rice", GM)
    seal = pots[0].look().seal

    def cook(pot):
        try:
            return pot.cook(seal, Cook(total=20), GM).success
        except Stale:
            return False

    assert sum(at_once(cook, pots)) == 1
    assert (dbu.uses(), pots[0].look().names) == ({"Rice": 2}, [])


def test_a_retried_cook_gets_its_first_answer_and_leaves_the_next_pot_alone(pots, dbu):
    pot = pots[0]
    pot.add("Rice", GM)
    seal = pot.look().seal
    first = pot.cook(seal, Cook(), GM, "supper")
    pot.add("Rice", GM)
    assert pot.cook(seal, Cook(), GM, "supper") == first
    assert (dbu.uses(), pot.look().names) == ({"Rice": 2}, ["Rice"])


def test_nobody_cooks_a_pot_that_changed_since_they_looked(pots, dbu):
    pots[0].add("Rice", GM)
    seal = pots[0].look().seal
    pots[1].add("Rice", GM)
    with pytest.raises(Stale):
        pots[0].cook(seal, Cook(), GM)
    assert dbu.uses() == {"Rice": 3}


def test_a_refused_cook_leaves_the_pot_as_it_was(pots):
    pots[0].add("Rice", GM)
    before = pots[0].look()
    with pytest.raises(Refusal, match="no face 11"):
        pots[0].cook(before.seal, Cook(dice=[11]), GM)
    assert pots[0].look() == before


def test_what_leaves_the_pantry_leaves_the_pot(pots, dbu):
    pots[0].fill(["3x Rice"], "Mina", GM)
    seal = pots[0].look().seal
    dbu("pantry remove Rice --uses 2", "party away Mina")
    now = pots[0].look()
    assert (now.names, now.cook) == (["Rice"], None)
    assert now.seal != seal


def test_of_two_who_take_the_last_one_gets_it_and_the_other_is_told_why(saga):
    players = [saga.seated("Mina"), saga.seated("Oboe")]
    answers = at_once(lambda player: player.post("/pot", data={"add": "Sake"}), players)
    won, lost = sorted(answers, key=lambda answer: answer.status_code)
    winner = ("Mina", "Oboe")[answers.index(won)]
    assert words(lost) == f"There is no more Sake: {winner}'s player put the last of it in the pot."


def test_six_players_tapping_eat_together_all_eat(saga, dbu):
    dbu(*(f"party add {name} --race earthling --power-level 5" for name in ("Pan", "Yam")))
    dbu("cook Rice --total 20")
    players = [saga.seated(who["name"]) for who in dbu("status")["characters"]]
    assert at_once(lambda player: player.post("/do/eat").status_code, players) == [200] * 6
    assert dbu("status")["meals"] == []


def test_a_player_cannot_cook_as_someone_else(saga):
    oboe = saga.seated("Oboe")
    oboe.post("/pot", data={"add": "Rice"})
    cook = {"seal": saga.table.pot.look().seal, "cook": "Mina"}
    assert oboe.post("/pot/cook", data=cook).status_code == 403
    assert saga.table.pot.look().names == ["Rice"]
