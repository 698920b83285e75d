"""Every route and every command against every role."""

import pytest

from stockpot.core.fields import params
from stockpot.web.library import Library
from stockpot.web.routes import actions, api, join, pages, progress, start
from stockpot.web.routes.pages import GM_SCREENS, SCREENS
from tests.web.hosting import hosting, words

ANYONE, SEATED, GM = {"stranger", "revoked", "player", "gm"}, {"player", "gm"}, {"gm"}
TABLE = {
    "GET /join": [("/join", ANYONE)],
    "POST /join": [("/join", SEATED)],
    "POST /running": [("/running", set())],
    "GET /progress": [("/progress", ANYONE)],
    "GET /": [("/", SEATED)],
    "GET /{screen}": [(f"/{s}", SEATED) for s in SCREENS] + [(f"/{s}", GM) for s in GM_SCREENS],
    "GET /live/{screen}": [(f"/live/{s}", SEATED) for s in SCREENS]
    + [(f"/live/{s}", GM) for s in GM_SCREENS],
    "GET /form/{address:path}": [("/form/eat", SEATED), ("/form/party/set", GM)],
    "GET /dice/{address:path}": [("/dice/cook", SEATED)],
    "GET /ingredient": [("/ingredient?name=Rice", SEATED)],
    "POST /do/{address:path}": [("/do/status", SEATED), ("/do/download", GM)],
    "GET /counted/{id}": [("/counted/1", SEATED)],
    "POST /pot": [("/pot", SEATED)],
    "POST /pot/cook": [("/pot/cook", SEATED)],
    "POST /links/renew": [("/links/renew", GM)],
    "POST /links/assign": [("/links/assign", GM)],
    "GET /api/openapi.json": [("/api/openapi.json", SEATED)],
    "POST /api/{address:path}": [("/api/status", SEATED), ("/api/download", GM)],
}


def routes(*parts):
    every = (route for part in parts for route in part.router.routes)
    return {f"{method} {route.path}" for route in every for method in route.methods - {"HEAD"}}


def status(client, method, url, **options):
    with client.stream(method, url, **options) as response:
        return response.status_code


def test_every_route_of_a_table_lets_in_only_its_roles(either):
    assert set(TABLE) == routes(join, progress, api, actions, pages)
    player, other, *_ = either.table.campaign.view().choices("party")
    roles = {"stranger": (either.stranger(), "")}
    for role, who in (("revoked", other), ("player", player), ("gm", "gm")):
        roles[role] = either.seated(who), either.key(who)
    either.table.links.renew(either.key(other))
    for route, cases in TABLE.items():
        for url, allowed in cases:
            for role, (client, key) in roles.items():
                body = {"data": {"key": key}} if route == "POST /join" else {}
                address = either.url + url if url in ("/join", "/running") else url
                found = status(client, route.split()[0], address, **body)
                if role in allowed:
                    assert found < 500 and found not in (401, 403), (role, url, found)
                else:
                    assert found == (403 if role == "player" and allowed else 401), (role, url)


@pytest.mark.parametrize("network", [{}, {"lan": True}, {"public": "https://pot.example.org"}])
def test_the_start_page_opens_to_its_own_key_alone(dbu, tmp_path, network):
    with hosting(Library(tmp_path), **network) as hosted:
        table = hosted.site.served_at(dbu.path)
        seated, owner = hosted.joined(table.links.gm_key()), hosted.joined(hosted.site.key)
        # As if the game master's cookie were sent to the start page's own addresses.
        (cookie,) = seated.cookies.jar
        seated.base_url = hosted.url + cookie.path.removeprefix(table.base)
        seated.headers["cookie"] = f"{cookie.name}={cookie.value}"
        assert (
            owner.post(f"{hosted.url}{table.base}/join", data={"key": hosted.site.key}).status_code
            == 401
        )
        for route in sorted(routes(start)):
            method, url = route.format(rules="dbu", id=table.id).split()
            for outsider in (hosted.stranger(), seated):
                assert status(outsider, method, url) == 401, route
            assert status(owner, method, url) in (200, 409), route


def test_a_link_opens_no_other_campaign(dbu, five_star, tmp_path):
    with hosting(Library(tmp_path)) as hosted:
        ours, theirs = map(hosted.site.served_at, (dbu.path, five_star.path))
        client = hosted.stranger(authorization=f"Bearer {ours.links.gm_key()}")
        assert client.post(f"{ours.base}/api/status").is_success
        assert client.post(f"{theirs.base}/api/status").status_code == 401
        seated = hosted.joined(ours.links.gm_key(), theirs.base)
        assert seated.base_url.path.startswith(ours.base)


def sample(kind, who):
    """The least that parses, with `who` wherever a character acts."""
    fields = {}
    for param in params(kind):
        if param.required or param.ask.own:
            text = "1" if param.ask.reader else (*param.choices, "Rice")[0]
            value = {"int": 1, "Upload": {"name": "a.csv", "data": "eA=="}}.get(
                param.type.__name__, who if param.ask.own else text
            )
            fields[param.name] = [value] if param.many else value
    return fields


def test_a_player_gives_no_game_masters_command_and_acts_for_nobody_else(either):
    me, other, *_ = either.table.campaign.view().choices("party")
    player, before = either.seated(me), either.table.campaign.revision
    for path, kind in either.table.commands.items():
        address = path.replace(" ", "/")
        assert player.get(f"/form/{address}").status_code == (200 if kind.players else 403), path
        if kind.players and not any(param.ask.own for param in params(kind)):
            continue
        fields = sample(kind, other)
        assert player.post(f"/api/{address}", json=fields).status_code == 403, path
        typed = {name: value for name, value in fields.items() if not isinstance(value, dict)}
        pasted = {f"paste:{name}": "x" for name in fields.keys() - typed}
        assert player.post(f"/do/{address}", data=typed | pasted).status_code == 403, path
    assert either.table.campaign.revision == before


def test_the_game_master_has_a_form_and_an_answer_for_every_command(either):
    gm, who = either.seated("gm"), either.table.campaign.view().choices("party")[0]
    for path, kind in either.table.commands.items():
        address = path.replace(" ", "/")
        subject = kind.field_for("subject")
        names = subject and either.table.campaign.view().options(subject.ask)
        chosen = {subject.name: names[0]} if names and not subject.ask.free else {}
        if base := kind.field_for("base"):
            chosen[base.name] = ""
        form, game = gm.get(f"/form/{address}", params=chosen).text, either.table.campaign.view()
        for param in params(kind):
            assert (
                param.ask.undoes
                or param.ask.role == "clear"
                or any(ask and not list(ask(game)) for ask in (param.ask.picker, param.ask.keys))
                or any(f'name="{lead}{param.name}' in form for lead in ("", "left:"))
            ), path
        typed = {k: v for k, v in sample(kind, who).items() if not isinstance(v, dict)}
        assert gm.post(f"/do/{address}", data=typed).status_code in (200, 409), path


def test_one_link_can_play_two_characters(saga):
    gm, mina = saga.seated("gm"), saga.seated("Mina")
    assert "not your character" in words(mina.post("/do/party/away", data={"who": "Oboe"}))
    gm.post("/links/assign", data={"link": saga.key("Mina"), "plays": ["Mina", "Oboe"]})
    assert words(mina.post("/do/party/away", data={"who": "Oboe"})) == "Oboe is away."


def test_a_link_sleeps_while_its_character_is_out_of_the_party(saga, dbu):
    oboe = saga.seated("Oboe")
    dbu("party remove Oboe")
    assert oboe.get("/kitchen").status_code == 401
    dbu("undo")
    assert oboe.get("/kitchen").status_code == 200
