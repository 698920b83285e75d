"""Only the holder of the start page's key is the host. Everyone here comes from loopback."""

import socket
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pytest

from stockpot.web import routes, server
from stockpot.web.library import Library
from tests.safety.files import everything
from tests.web.hosting import follow, hosting, words


@pytest.fixture
def home(tmp_path):
    with hosting(Library(tmp_path / "data")) as hosted:
        yield hosted


def test_the_host_stays_the_host_in_a_campaign_and_its_game_masters_link_is_not(home):
    host = home.joined(home.site.key)
    assert host.get("/host").is_success
    follow(host, host.post("/start/demo/dbu"))
    assert host.get("/host").is_success and "Hosting" in words(host.get("/more"))
    gm = home.joined(home.site.served(host.base_url.path.split("/")[2]).links.gm_key())
    assert gm.get("/host").status_code == 401 and "Hosting" not in words(gm.get("/more"))
    assert "set-cookie" not in gm.get("/campaigns").headers


def hosts_routes(id):
    """Each method and address that is the host's, as the server has them."""
    parts = (import_module(f"{routes.__name__}.{m.name}") for m in iter_modules(routes.__path__))
    found = (route for part in parts if hasattr(part, "router") for route in part.router.routes)
    for route in found:
        if route.path.startswith(("/host", "/discord")):
            address = route.path_format.format(id=id, server=1)
            yield from ((method, address) for method in route.methods - {"HEAD"})


@pytest.mark.parametrize("is_alone", [True, False], ids=["one campaign", "start page"])
@pytest.mark.parametrize("public", [None, "https://pot.example.org"])
def test_nobody_else_and_no_other_site_can_do_what_the_host_can(dbu, wifi, is_alone, public):
    dbu("party add Mina --race earthling --power-level 5")
    backup = Path(dbu("backup")["file"])
    dbu("wait 5")
    vtt = "https://vtt.example.org"
    serves = dbu.path if is_alone else Library(dbu.path.parent)
    with hosting(serves, public=public, callers=(vtt,)) as hosted:
        table = hosted.site.served() or hosted.site.served_at(dbu.path)
        keys = list(table.links.working())
        outsiders = [hosted.stranger(), *map(hosted.joined, keys)]
        for key in ("", *keys):
            outsiders.append(forger := hosted.stranger(cookie=f"stockpot-host-1={key}"))
            forger.base_url = f"{hosted.url}{table.base}/s/1"
        host, before = hosted.joined(hosted.site.key), everything()
        form = {"on": "true", "_anyway": "true", "backup": backup.name}
        local = {"x-forwarded-for": "127.0.0.1", "host": "localhost"}
        foreign = [{"origin": o} for o in ("https://evil.example", "http://127.0.0.1:1", vtt)]
        asked = list(hosts_routes(table.id))
        assert ("POST", "/host/quit") in asked
        for method, url in asked:
            for outsider in outsiders:
                for headers in ({}, local):
                    assert (
                        outsider.request(method, url, data=form, headers=headers).status_code == 401
                    )
            for headers in (*foreign, {"sec-fetch-site": "cross-site"}):
                assert host.request(method, url, data=form, headers=headers).status_code == 403
        assert not (hosted.site.network.lan or hosted.site.is_quitting)
        assert everything() == before


def test_the_key_of_an_earlier_start_is_no_longer_the_hosts(dbu):
    with hosting(dbu.path) as first:
        old = first.joined(first.site.key)
    with hosting(dbu.path, first.site.network.port) as again:
        tab = again.stranger()
        tab.base_url, tab.cookies = old.base_url, old.cookies
        assert [tab.get(page).status_code for page in ("/invite", "/host")] == [200, 401]


def test_a_campaign_served_alone_has_a_host_too(saga):
    host = saga.joined(saga.site.key)
    assert host.get("/host").is_success and host.get("/invite").is_success
    assert saga.seated("gm").get("/host").status_code == 401


def test_the_host_gives_a_tunnels_address_and_takes_it_back(home):
    host, far = home.joined(home.site.key), {"host": "pot.example.org"}
    follow(host, host.post("/start/demo/dbu"))
    assert home.stranger().get("/join", headers=far).status_code == 400
    assert "not a site's address" in words(host.post("/host/public", data={"url": "our table"}))
    host.post("/host/public", data={"url": " Pot.Example.org/ "}).raise_for_status()
    assert home.stranger().get("/join", headers=far).is_success
    assert "https://pot.example.org/t/" in host.get("/invite").text
    host.post("/host/public", data={"url": ""}).raise_for_status()
    assert home.stranger().get("/join", headers=far).status_code == 400


def test_connections_past_the_limit_are_dropped_and_the_table_goes_on(home, monkeypatch):
    monkeypatch.setattr(server, "CONNECTIONS", 3)
    with ExitStack() as held:
        address = ("127.0.0.1", home.site.network.port)
        idle = [held.enter_context(socket.create_connection(address, 10)) for _ in range(4)]
        with suppress(ConnectionError):
            assert idle[-1].recv(1) == b""
        idle[0].sendall(b"GET /join HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert idle[0].recv(12) == b"HTTP/1.1 200"
