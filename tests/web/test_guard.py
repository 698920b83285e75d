"""Foreign hosts, other sites, large bodies and stray keys. Every server here is on loopback."""

import pytest

from stockpot import Refusal
from stockpot.web.network import Network, origin_of
from tests import needs
from tests.web.hosting import hosting

PUBLIC = "https://pot.example.org"


@pytest.mark.parametrize(
    ("host", "alone", "on_lan"),
    [
        ("localhost:8765", True, True),
        ("127.0.0.1:8765", True, True),
        ("[::1]:8765", True, True),
        ("192.168.1.20:8765", False, True),
        ("evil.example", False, False),
        ("localhost.evil.example", False, False),
        ("127.0.0.1.evil.example:8765", False, False),
        ("[", False, False),
        ("", False, False),
    ],
)
def test_which_host_names_are_answered(host, alone, on_lan):
    assert Network(8765).answers_to(host) == alone
    assert Network(8765, lan=True).answers_to(host) == on_lan


def test_a_proxys_address_is_an_origin_and_nothing_more():
    assert origin_of("HTTPS://Pot.Example.org:443/") == PUBLIC
    for wrong in ("pot.example.org", f"{PUBLIC}/pot", "ftp://pot", "https://a:b", "https://u@pot"):
        with pytest.raises(Refusal, match="not a site's address"):
            origin_of(wrong)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "evil.example"}, 400),
        ({"origin": "https://evil.example"}, 403),
        ({"origin": "null"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
    ],
)
def test_another_site_cannot_use_the_game_masters_seat(saga, dbu, headers, status):
    answer = saga.seated("gm").post("/do/wait", data={"minutes": 5}, headers=headers)
    assert (answer.status_code, dbu("status")["clock"]) == (status, 0)


def test_the_api_takes_no_cookie_and_pages_take_no_key_in_the_address(saga):
    gm = saga.seated("gm")
    del gm.headers["authorization"]
    assert gm.post("/api/status").status_code == 401
    assert saga.stranger().get(f"/kitchen?key={saga.key('gm')}").status_code == 401


def test_behind_a_proxy_links_use_its_address_and_the_cookie_is_secure(dbu):
    with hosting(dbu.path, public=PUBLIC) as hosted:
        assert f"{PUBLIC}/join#" in hosted.seated("gm").get("/invite").text
        for host in ("pot.example.org", "127.0.0.1"):
            proxied = hosted.stranger(host=host, origin=PUBLIC)
            cookie = proxied.post("/join", data={"key": hosted.key("gm")}).headers["set-cookie"]
            assert {"Secure", "HttpOnly", "SameSite=lax"} <= set(cookie.split("; "))


def test_an_allowed_origin_may_call_the_api_with_a_key_but_not_with_a_seat(dbu):
    vtt = "https://vtt.example.org"
    with hosting(dbu.path, callers=(vtt,)) as hosted:
        macro = hosted.stranger(origin=vtt, authorization=f"Bearer {hosted.key('gm')}")
        asked = macro.options("/api/status", headers={"access-control-request-method": "POST"})
        assert asked.is_success
        assert macro.post("/api/status").headers["access-control-allow-origin"] == vtt
        assert hosted.seated("gm").post("/do/status", headers={"origin": vtt}).status_code == 403


def test_every_answer_carries_the_policy(saga):
    gm = saga.seated("gm")
    for answer in map(gm.get, ("/kitchen", "/nowhere", "/static/app.js", "/api/openapi.json")):
        policy = answer.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy
    assert gm.get("/invite").headers["cache-control"] == "no-store"


def test_large_bodies_are_refused_with_or_without_a_length(saga):
    mina, big = saga.seated("Mina"), b"x" * 300_000
    for url in (f"{saga.url}/join", "/pot", "/do/eat", "/api/eat", "/api/pantry/import"):
        assert mina.post(url, content=big).status_code == 413, url
    assert mina.post("/api/eat", content=iter([big[:200_000]] * 2)).status_code == 413
    sheet = {"file": ("a.csv", b"x" * 20_000_001)}
    assert "20 MB" in saga.seated("gm").post("/do/pantry/import", files=sheet).text


def test_a_ticket_for_the_browser_works_once(saga):
    ticket = {"key": saga.site.ticket(saga.key("gm"))}
    assert [saga.stranger().post("/join", data=ticket).status_code for _ in "12"] == [200, 401]


def test_no_download_holds_a_key_and_no_player_page_holds_one(saga):
    gm, mina, keys = saga.seated("gm"), saga.seated("Mina"), saga.table.links.working()
    for answer in (gm.post("/do/download"), gm.post("/do/export"), mina.get("/party")):
        assert answer.is_success
        assert not any(key.encode() in answer.content for key in keys)


def test_odd_requests_get_a_refusal_and_never_a_crash(saga):
    gm, form = saga.seated("gm"), {"content-type": "multipart/form-data; boundary=b"}
    answers = [
        gm.get("/history?n=-1"),
        gm.get(f"/history?n={'9' * 18}"),
        gm.get(f"/history?search={'x' * 81}"),
        gm.get("/live/party?wait=61"),
        gm.post("/api/wait", json={"minutes": 1}, headers={"idempotency-key": "x" * 81}),
        gm.get("/ingredient"),
        gm.get("/form/party/set?name=Nobody"),
        gm.get("/form/no/such"),
        gm.post("/pot"),
        gm.post("/pot", data={"add": "\0"}),
        gm.post("/pot", data={"hand": "Nobody"}),
        gm.post("/pot", content=b"--b\r\nnonsense", headers=form),
        gm.post("/do/undo", data={"_expect": "soon"}),
        gm.post("/do/wait", data={"minutes": "1e999"}),
        gm.post("/do/wait", files={"minutes": ("a", b"1")}),
        gm.post("/links/renew", data={"link": ""}),
        saga.stranger().post("/join", data={"key": "clé"}),
    ]
    assert [a.request.url for a in answers if not 400 <= a.status_code < 500] == []


@needs.moving_open_files
def test_when_the_file_is_moved_only_the_game_master_is_told_its_path(saga, dbu):
    gm, mina = saga.seated("gm"), saga.seated("Mina")
    dbu.path.rename("elsewhere")
    told = [client.post("/api/status") for client in (gm, mina, saga.stranger())]
    assert {answer.status_code for answer in told} == {503}
    assert [str(dbu.path) in answer.text for answer in told] == [True, False, False]
