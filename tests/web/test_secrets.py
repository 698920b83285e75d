"""Two campaigns that differ only in what is hidden must look the same to a player, everywhere."""

import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest

from stockpot.web.routes.pages import SCREENS
from tests.sweeps import EDIBLE, EVERY_GAME, OPEN_POT, VENOM
from tests.terminal import Terminal
from tests.web.hosting import hosting
from tests.web.test_roles import sample

WORLDS = {
    "dbu": (
        "party add Mina --race earthling --power-level 7 --cooking-ranks 2",
        "pantry add Rice --group carbohydrates --grade 1 --count 3",
        [
            "pantry add Oddity --group protein --grade 2 --quality big-portions "
            "--quality delicious-danger --hidden 25",
            "meal serve Sake Pufferfish --hidden 26",
        ],
        [
            "pantry add Oddity --group protein --grade 2 --quality incredibly-fresh --hidden 40",
            "meal serve Cabbage --hidden 41",
        ],
    ),
    "five-star": (
        "party add Mina",
        "pantry add Rice --count 3",
        [
            "pantry add Oddity --group special --healthiness 1 --heartiness 2 --bonus harm=7 "
            "--status Moonstruck --hidden 25",
            "meal serve Oddity Potato --hidden 26",
        ],
        [
            "pantry add Oddity --group special --healthiness 1 --heartiness 2 --hidden 40",
            "meal serve Butter --hidden 41",
        ],
    ),
}
for system, attributes in EDIBLE.items():
    edible = "".join(f" --set {pair}" for pair in attributes)
    paid_in = {"camp-meals": "Basic Ingredient", "dbu-0.9.3": "Ingredient"}.get(system, "Eye")
    WORLDS[system] = (
        "pack add venom.toml",
        "party add Mina" + " --set cooking_ranks=2 --set hunger=3" * (system == "dbu-0.9.3"),
        f"pantry add '{paid_in}' --count {1 if paid_in == 'Eye' else 6}",
        *(
            [f"pantry add Oddity --count 2 {edible} {secrets}", "cook Oddity --total 99"]
            for secrets in (
                "--set venom=2 --effect speed=-venom --effect Moonstruck --hidden 25",
                "--set venom=0 --hidden 40",
            )
        ),
    )
CHANCE = re.compile(r'data-stamp="\w+"|"stamp": "\w+"|"time":"[^"]+"|\b\d\d:\d\d\b')


def first_event(client, screen):
    with client.stream("GET", f"/live/{screen}") as stream:
        return next(line for line in stream.iter_lines() if line.startswith("data:"))


def everything_seen(hosted, who):
    client, seen = hosted.seated(who), {}
    for turn in range(3):
        seen[f"tap {turn}"] = client.post("/pot", data={"add": "Oddity"}).text
    for screen in SCREENS:
        seen[screen] = client.get(f"/{screen}").text
        seen[f"live {screen}"] = first_event(client, screen)
    seen["dialog"] = client.get("/ingredient?name=Oddity").text
    for path, kind in hosted.table.commands.items():
        if not kind.players:
            continue
        address = path.replace(" ", "/")
        seen[f"form {path}"] = client.get(f"/form/{address}?name=Oddity").text
        # Eating is meant to reveal, and the rest would clear the table or empty the pantry.
        if path not in ("eat", "discard", "cook", "party away"):
            fields = json.loads(json.dumps(sample(kind, "Mina")).replace("Rice", "Oddity"))
            seen[f"api {path}"] = client.post(f"/api/{address}", json=fields).text
            seen[f"page {path}"] = client.post(f"/do/{address}", data=fields).text
    seen["too many"] = client.post("/pot", data={"fill": ["Oddity"] * 2}).text
    cook = {"seal": hosted.table.pot.look().seal, "cook": "Mina", "total": 30}
    seen["cook"] = client.post("/pot/cook", data=cook).text
    assert 'class="verdict good"' in seen["cook"]
    seen["meal"] = client.get("/character").text
    return {where: CHANCE.sub("", text) for where, text in seen.items()}


def both_worlds(tmp_path, rules, who):
    *shared, one, other = WORLDS[rules]
    Path("venom.toml").write_text(VENOM + OPEN_POT.get(rules, ""), "utf-8")
    for n, secrets in enumerate((one, other)):
        (folder := tmp_path / str(n)).mkdir()
        table = Terminal(folder / "saga.stockpot", rules)
        table(*shared, *secrets)
        with hosting(table.path) as hosted:
            # The game master looks first, so that anything kept for reuse is theirs.
            gm = hosted.seated("gm")
            assert all(gm.get(f"/{screen}").is_success for screen in SCREENS)
            yield everything_seen(hosted, who)


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_nothing_hidden_reaches_a_player(tmp_path, rules):
    one, other = both_worlds(tmp_path, rules, "Mina")
    assert [where for where in one if one[where] != other[where]] == []


def test_the_same_sweep_does_tell_the_game_master_the_two_apart(tmp_path):
    one, other = both_worlds(tmp_path, "dbu", "gm")
    assert {"kitchen", "live kitchen", "dialog", "api log"} <= {
        w for w in one if one[w] != other[w]
    }


def test_the_game_masters_portions_do_not_show_how_far_a_secret_stretches(saga, dbu):
    dbu("pantry hide 'Dinosaur Tail' --difficulty 20")
    gm = saga.seated("gm")
    assert [gm.post("/pot", data={"add": "Dinosaur Tail"}).status_code for _ in "12"] == [204, 409]


def test_an_eaters_page_is_never_reused_for_a_seat_that_has_not_eaten(tmp_path):
    table = Terminal(tmp_path / "camp.stockpot", "five-star")
    table("party add Wren", "party add Pip", "pantry add Rice")
    table("meal serve Potato special:0:3:Moonstruck --hidden 30")
    with hosting(table.path) as hosted:
        wren, pip = hosted.seated("Wren"), hosted.seated("Pip")
        assert "Moonstruck" in wren.post("/do/eat", data={"who": "Wren"}).text
        wren.post("/pot", data={"add": "Rice"})
        for screen in SCREENS:
            wren.get(f"/{screen}")
            assert "Moonstruck" not in pip.get(f"/{screen}").text + first_event(pip, screen)
        assert "Moonstruck" in wren.get("/party").text
        pip.post("/do/eat", data={"who": "Pip"})
        assert pip.get("/party").text.count("Moonstruck") == 2


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_a_seats_pages_are_the_same_whoever_has_looked_before(tmp_path, rules):
    *shared, secrets, _ = WORLDS[rules]
    Path("venom.toml").write_text(VENOM + OPEN_POT.get(rules, ""), "utf-8")
    table = Terminal(tmp_path / "saga.stockpot", rules)
    mina = next(line for line in shared if line.startswith("party add"))
    table(*shared, *secrets, mina.replace("Mina", "Oboe"), mina.replace("Mina", "Pip"))
    # Oboe and Pip know the same things, and Mina knows more.
    table("eat Mina")
    seats, seen = ["gm", "Mina", "Oboe", "Pip"], []
    for order in (seats, seats[::-1]):
        with hosting(table.path) as hosted:
            if not seen:
                hosted.seated("gm").post("/pot", data={"fill": "Oddity"}).raise_for_status()
            clients = {who: hosted.seated(who) for who in order}
            seen.append(
                {
                    (who, screen): CHANCE.sub("", client.get(f"/{screen}").raise_for_status().text)
                    for who, client in clients.items()
                    for screen in SCREENS
                }
            )
    assert [page for page in seen[0] if seen[0][page] != seen[1][page]] == []


def test_two_seats_on_one_screen_are_each_sent_their_own(saga, dbu):
    dbu("meal serve protein:1:health-recovery", "eat Oboe --replace")
    with ExitStack() as held:
        asked = (saga.seated(who).stream("GET", "/live/character") for who in ("Mina", "Oboe"))
        streams = [held.enter_context(stream).iter_lines() for stream in asked]
        assert all(map(next, streams))
        dbu("encounter start")
        mina, oboe = (next(line for line in lines if "Round 1" in line) for lines in streams)
    assert "<h1>Mina" in mina and "<h1>Oboe" in oboe

    assert ["Regain" in page for page in (mina, oboe)] == [False, True]


def test_a_poisoning_on_three_phones(road, five_star, phones):
    five_star("meal serve 'Bog Lily' '2x Rice' --from 'the witch' --hidden 30 --ruined")
    gm, wren, pip = (phones(road.link(who)) for who in ("gm", "Wren", "Pip"))
    pip.go("Me")
    pip.tap("Assess")
    pip.sees("has had a try", "main")
    gm.tap("Allow another try")
    pip.does_not_see("has had a try")
    pip.go("Party")
    wren.go("Me")
    wren.tap("Eat")
    wren.sees("Poisoned", "main")
    pip.sees("Wren ate Meal from the witch.")
    pip.does_not_see("Poisoned")
    gm.tap("Reveal")
    pip.sees("Poisoned", "main")
