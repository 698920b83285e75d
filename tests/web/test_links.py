"""A link belongs to its seat, whatever becomes of names and files, and its key stays secret."""

from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from stockpot import dbu, demo
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.seats import Seats
from stockpot.core.actor import Actor
from stockpot.core.errors import Refusal
from stockpot.web.library import Library
from stockpot.web.links import Links
from tests.web.hosting import hosting, words


def holders(path):
    with Campaign.open(path) as campaign:
        return {actor.name: key for key, actor in Links(campaign).working().items()}


@pytest.fixture
def neighbour():
    """Another server on this computer. It notes the headers that it is sent."""
    heard = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(str(self.headers))
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", heard
        server.shutdown()


def test_no_key_reaches_another_server_on_the_computer(dbu, tmp_path, phones, neighbour):
    url, heard = neighbour
    with hosting(Library(tmp_path)) as hosted:
        table = hosted.site.served_at(dbu.path)
        gm = phones(f"{hosted.url}/join#{hosted.site.key}")
        gm.follow(table.campaign.title)
        gm.go("More")
        gm.page.evaluate("url => location.assign(url)", url)
        gm.page.wait_for_url(f"{url}/")
        for guess in ("/s/", "/kitchen", f"{table.base}/", f"{table.base}/s/"):
            gm.page.goto(url + guess)
        assert len(heard) >= 5
        assert [each for each in heard if "stockpot" in each or hosted.url in each] == []
        gm.page.goto(f"{hosted.url}{table.base}/more")
        gm.sees("Every command")
        gm.tap("All campaigns")
        gm.sees("Your campaigns")


def test_a_browser_from_0_1_0_keeps_its_seat_and_loses_its_exposed_cookie(saga, phones, neighbour):
    url, heard = neighbour
    gm = phones(url)
    old = {f"stockpot-{saga.table.id}": saga.key("gm"), "stockpot-start-8765": "stale"}
    gm.page.context.add_cookies([{"name": n, "value": v, "url": saga.url} for n, v in old.items()])
    gm.page.goto(url)
    assert saga.key("gm") in heard[-1]
    gm.page.goto(f"{saga.url}/invite")
    gm.sees("Revoke and replace")
    heard.clear()
    gm.page.goto(url)
    assert heard and not any("stockpot" in each for each in heard)


def test_after_two_characters_swap_names_revoke_hits_the_one_that_was_meant(saga, dbu):
    mina, oboe = saga.key("Mina"), saga.key("Oboe")
    for old, new in (("Mina", "X"), ("Oboe", "Mina"), ("X", "Oboe")):
        dbu(f"party set {old} --rename {new}")
    assert (saga.key("Oboe"), saga.key("Mina")) == (mina, oboe)
    dbu("serve --revoke Mina")
    assert mina in holders(dbu.path).values() and oboe not in holders(dbu.path).values()
    gm = saga.seated("gm")
    assert "Oboe's player has a new link" in words(
        gm.post("/links/renew", data={"link": mina, "_anyway": "true"})
    )
    assert "replaced already" in words(
        gm.post("/links/renew", data={"link": mina, "_anyway": "true"})
    )


def test_a_character_whom_two_links_play_names_neither(saga):
    links = saga.table.links
    links.assign(mina := saga.key("Mina"), ["Mina", "Oboe"])
    with pytest.raises(Refusal, match="Several links play Oboe"):
        links.find("Oboe")
    assert links.find("Mina") == mina
    assert links.assign(mina, ["Oboe"]).endswith("plays Oboe, and no longer Mina.")


def test_undoing_an_import_and_importing_again_keeps_links_and_discord_seats(five_star, tmp_path):
    (sheet := tmp_path / "party.csv").write_text("Name,Size\nMina,5\nBo,5\n")
    five_star(f"party import {sheet.name}")
    before = holders(five_star.path)
    with Campaign.open(five_star.path) as campaign:
        discord = Seats(campaign, "discord")
        discord.give("7", Actor("ann", characters=discord.ids_of(["Bo"])))
        for _ in range(2):
            five_star("undo")
            five_star(f"party import {sheet.name}")
        assert holders(five_star.path) == before
        five_star("party set Bo --rename Beau")
        assert discord.played_by(discord.all()["7"]) == ["Beau"]


def test_a_new_character_does_not_inherit_the_link_of_a_namesake_who_left(road, five_star):
    key = road.key("Pip")
    five_star("party remove Pip")
    five_star("party add Pip")
    assert holders(five_star.path)["Pip's player"] != key


def test_servers_that_start_together_make_one_link_for_a_seat(five_star):
    five_star("party add Mina")
    with ThreadPoolExecutor(6) as pool:
        first, *others = pool.map(holders, [five_star.path] * 6)
    assert all(each == first for each in others)
    assert len(first) == len(five_star("party list")["party"]) + 1


def test_a_link_and_its_api_outlast_moving_the_file_and_serving_it_another_way(dbu, tmp_path):
    with hosting(Library(tmp_path)) as hosted:
        table = hosted.site.served_at(dbu.path)
        key, base = table.links.gm_key(), table.base
    (folder := tmp_path / "elsewhere").mkdir()
    moved = dbu.path.rename(folder / "renamed.stockpot")
    for serves in (moved, Library(folder)):
        with hosting(serves) as hosted:
            for start in ("", base):
                gm = hosted.joined(key, start)
                assert "Revoke and replace" in gm.get("/invite").text
                assert gm.post(f"{hosted.url}{start}/api/status").is_success
                assert gm.post(f"{hosted.url}{start}/join", data={"key": "x"}).status_code == 401


def test_a_departed_characters_link_costs_no_search_of_history_at_each_step(tmp_path, monkeypatch):
    with demo.build(tmp_path / "saga.stockpot", "dbu") as campaign:
        (links := Links(campaign)).working()
        campaign.run(dbu.RemoveCharacter(who="Oboe"))
        before = links.working()
        monkeypatch.delattr("stockpot.campaign.history.History.successors")
        campaign.run(dbu.Wait(minutes=5))
        assert links.working() == before
