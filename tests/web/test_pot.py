"""The shared pot, with many hands in it at once."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from html import unescape

import pytest

from stockpot import GM, Refusal, Stale
from stockpot.campaign.pot import Pot
from stockpot.games.dbu.commands.cooking import Cook
from tests.web.hosting import hosting, words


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


def test_each_eater_has_a_line_under_the_pot_and_a_players_own_comes_first(saga):
    (oboe := saga.seated("Oboe")).post("/pot", data={"add": "Rice"})
    eaters = re.findall(r'<li data-key="\d+"><b>(\w+)', oboe.get("/kitchen").text)
    assert eaters[0] == "Oboe"
    assert sorted(eaters) == sorted(saga.table.campaign.view().choices("party"))


def test_a_player_cannot_cook_as_someone_else(saga):
    oboe = saga.seated("Oboe")
    oboe.post("/pot", data={"add": "Rice"})
    cook = {"seal": saga.table.pot.look().seal, "cook": "Mina"}
    assert oboe.post("/pot/cook", data=cook).status_code == 403
    assert saga.table.pot.look().names == ["Rice"]


def suggested(person, **question):
    """What the first plan's button sends."""
    fields = re.search(r'data-fields="([^"]*)"', person.post("/do/plan", data=question).text)
    return json.loads(unescape(fields[1]))


def test_a_suggestion_outlasts_a_rename_and_its_advice_is_marked_at_the_table(saga, dbu):
    dbu("pantry add Bean --group fruit --grade 1 --quality empowering --quality health-recovery")
    mina = saga.seated("Mina")
    sent = suggested(mina, maximize="strike_rolls", use="Bean", cook="Mina")
    dbu("pantry set Bean --rename Pea", "party set Mina --rename Minna")
    assert mina.post("/pot", data=sent).status_code == 204
    assert "Pea" in saga.table.pot.look().names
    assert "Advised: " in words(mina.get("/kitchen"))
    mina.post("/pot/cook", data={"seal": saga.table.pot.look().seal, "cook": "Minna", "total": 40})
    assert words(mina.get("/kitchen")).count("(advised)") == 1
    assert saga.table.pot.look().cook is None


def test_advice_goes_when_the_pot_changes(saga, dbu):
    dbu("pantry add Bean --group fruit --grade 1 --quality empowering --quality health-recovery")
    mina = saga.seated("Mina")
    mina.post("/pot", data=suggested(mina, maximize="strike_rolls", use="Bean"))
    mina.post("/pot", data={"remove": "Bean"})
    assert saga.table.pot.look().picks == []


def test_the_game_masters_suggestion_fits_the_pot_and_tells_players_nothing(dbu):
    dbu(
        "party add Mina --race saiyan --power-level 10 --cooking-bonus 30",
        "pantry add Ox --group protein --grade 1 --hidden 14 --quality big-portions "
        "--quality empowering --quality health-recovery",
    )
    assert len(dbu("plan --maximize wound_rolls")["plans"][0]["ingredients"]) > 1
    with hosting(dbu.path) as site:
        gm = site.seated("gm")
        assert gm.post("/pot", data=suggested(gm, maximize="wound_rolls")).status_code == 204
        assert site.table.pot.look().names == ["Ox"]
        assert "Advised: Empowering" in words(gm.get("/kitchen"))
        assert "Advised" not in words(site.seated("Mina").get("/kitchen"))


def test_a_garbled_suggestion_is_refused(saga):
    assert saga.seated("Mina").post("/pot", data={"suggestion": "{"}).status_code == 404


@pytest.mark.parametrize("leaves", ["pantry remove Rice --uses 2", "cook Rice Rice --total 20"])
def test_what_has_left_the_pot_stays_out_when_it_is_restocked(pots, dbu, leaves):
    pots[0].fill(["Rice"] * 3, None, GM)
    dbu(leaves, "pantry add Rice --count 5")
    assert pots[0].look().names == ["Rice"]


def test_one_tap_fills_each_pot_of_a_rest(dbu):
    dbu(
        "party add Kale --race saiyan --power-level 10 --cooking-bonus 8",
        "party set Kale --hunger 6",
        "pantry add Rice --count 9",
    )
    with hosting(dbu.path) as site:
        gm, pot = site.seated("gm"), site.table.pot
        gm.post("/pot", data=suggested(gm, goal="clear-hunger", hours=3))
        for hours_left in (2, 1, 0):
            assert pot.look().names == ["Rice"]
            gm.post("/pot/cook", data={"seal": pot.look().seal, "total": 30})
            gm.post("/do/eat", data={"as_advised": "true"})
            assert ("Next pot of the rest" in words(gm.get("/kitchen"))) == bool(hours_left)
            assert gm.post("/pot", data={"next": "pot"}).is_success == bool(hours_left)
    assert dbu.status("Kale")["hunger"] == 3


def test_the_pot_never_looks_empty_while_a_cook_is_being_refused(pots, monkeypatch):
    pot, seen, run = pots[0], [], Cook.run

    def watched(cook, game):
        seen.append(pot.look().names)
        return run(cook, game)

    monkeypatch.setattr(Cook, "run", watched)
    pot.add("Rice", GM)
    with pytest.raises(Refusal, match="no face 11"):
        pot.cook(pot.look().seal, Cook(dice=[11]), GM)
    assert set(map(tuple, seen)) == {("Rice",)}
