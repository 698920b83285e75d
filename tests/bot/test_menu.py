"""The slash commands, against the limits in Discord's documentation."""

import re
from typing import Annotated, Literal

import pytest
from pydantic import create_model

from stockpot import games
from stockpot.bot import menu, options
from stockpot.campaign.registry import commands
from stockpot.core.command import Query
from stockpot.core.fields import Ask, params

SUBCOMMAND, GROUP = 1, 2


def nodes(node):
    yield node
    for child in node.get("options", []):
        yield from nodes(child)


def check_limits(roots):
    assert len(roots) <= 100
    assert len({root["name"] for root in roots}) == len(roots)
    for root in roots:
        total = 0
        for node in nodes(root):
            children, choices = node.get("options", []), node.get("choices", [])
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
            assert 1 <= len(node["description"]) <= 100
            assert len(children) <= 25, node["name"]
            assert len({child["name"] for child in children}) == len(children)
            required = [child.get("required", False) for child in children]
            assert required == sorted(required, reverse=True)
            assert len(choices) <= 25
            assert not (choices and node.get("autocomplete"))
            texts = [choice[key] for choice in choices for key in ("name", "value")]
            assert all(1 <= len(text) <= 100 for text in texts)
            total += len("".join([node["name"], node["description"], *texts]))
            if node["type"] == GROUP:
                assert {child["type"] for child in children} == {SUBCOMMAND}
        assert total <= 8000, root["name"]


async def test_what_the_bot_registers_is_within_every_limit(env):
    (sent,) = (request.json for request in env.http_requests if request.method == "PUT")
    assert {"stockpot", "dbu", "five-star"} <= {root["name"] for root in sent}
    check_limits(sent)


@pytest.mark.parametrize("slug", games.GAMES)
async def test_every_command_is_offered_with_every_field(empty, slug):
    offered = set(empty.ann.member.available_commands(empty.channel))
    addresses = {kind.path: address for address, kind in menu.of(games.load(slug)).kinds.items()}
    for path, kind in commands(games.load(slug)).items():
        assert addresses[path] in offered
        root, *words = addresses[path].split()
        node = empty.env.backend.find_command(root, None)
        for word in words:
            node = next(child for child in node["options"] if child["name"] == word)
        assert {option["name"] for option in node["options"]} == {p.flag for p in params(kind)}


@pytest.mark.parametrize("server", ["saga", "camp"])
async def test_every_command_answers_even_to_nonsense(saga, camp, server):
    server = {"saga": saga, "camp": camp}[server]
    nonsense = {3: "zzz", 4: 1, 5: False, 10: 0.5, 11: ("notes.txt", b"\x00zzz")}
    for address, kind in menu.of(games.load(server.game)).kinds.items():
        given = {
            option["name"]: option.get("choices", [{}])[0].get("value", nonsense[option["type"]])
            for option in options.declared(kind)
            if option["required"]
        }
        for person in (server.gm, server.ann):
            answer = await person(address, **given)
            assert answer.private or answer.public, address
    assert not server.env.errors


@pytest.mark.parametrize("slug", games.GAMES)
def test_each_stage_fits_one_top_level_command(slug):
    """If one does not, the bot still works, but a topic deserves another stage."""
    names = [root["name"] for root in menu.of(games.load(slug)).roots]
    assert names == [slug.replace(".", "-") + stage for stage in ("", "-prep", "-homebrew")]


def made(path, fields=0, **more):
    wordy = {f"field_{n}": (Annotated[int, Ask("Help. " * 30)], 0) for n in range(fields)}
    kind = create_model("Made", __base__=Query, __doc__="Do it.", **wordy, **more)
    kind.path = path
    return kind


@pytest.mark.parametrize("fields", [0, 20])
@pytest.mark.parametrize("path", ["command-{}", "group command-{}"])
def test_a_stage_that_outgrows_discord_carries_on_under_another_name(fields, path):
    kinds = [made(path.format(number), fields) for number in range(60)]
    grown = menu.Menu()
    grown.add("dbu", "Play.", kinds)
    check_limits(grown.roots)
    assert list(grown.kinds.values()) == kinds
    assert [root["name"] for root in grown.roots[:3]] == ["dbu", "dbu-2", "dbu-3"]


def test_too_many_choices_are_typed_and_too_many_options_fail_by_name():
    spice = Annotated[Literal[tuple(f"spice-{n}" for n in range(26))], Ask("Which.")]
    grown = menu.Menu()
    grown.add("dbu", "Play.", [made("zest", 24, spice=(spice, ...))])
    check_limits(grown.roots)
    with pytest.raises(TypeError, match="pantry zest has more than the 25 options"):
        grown.add("dbu", "Play.", [made("pantry zest", 26)])


def test_a_description_leaves_out_a_remark_rather_than_cut_it():
    help = "Sort the spices. " * 5
    assert (
        options.description(help, "Commas between several.", "Default: 3.") == help + "Default: 3."
    )
