"""Length and text: what Discord allows, and what users' text must never do."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stockpot.bot import client, markup
from stockpot.bot.posts import Message
from stockpot.core import limits
from stockpot.present.blocks import Heading, Paragraph, Table
from tests.bot.server import Person

SPICES = [f"Spice {n:03} of the Far Western Mountains" for n in range(300)]


@pytest.fixture
async def stocked(saga):
    rows = "".join(f"{name},Protein,{n % 3 + 1},2\n" for n, name in enumerate(SPICES))
    await saga.gm("pantry import", file=("big.csv", f"Name,Group,Grade,Count\n{rows}".encode()))
    return saga


async def test_a_pantry_of_300_is_paged_and_nothing_is_cut(stocked):
    page = await stocked.ann("pantry list")
    read = page.aside
    assert "Previous" not in page.buttons
    while "Next" in page.buttons:
        page = await stocked.ann.press(page, "Next")
        read += page.aside
    assert [read.count(name) for name in SPICES] == [1] * 300
    assert re.search(r"\n-# Page (\d+) of \1$", page.messages[0].content)


async def test_pages_stored_by_the_first_release_are_cut_to_fit(stocked, records):
    page = await stocked.ann("pantry list")
    wide = ["\n".join(SPICES[n : n + 75]) for n in range(0, 300, 75)]
    with closing(sqlite3.connect(records.folder / "discord.sqlite")) as db, db:
        db.execute("UPDATE posts SET data = json_set(data, '$.pages', json(?))", [json.dumps(wide)])
    read = ""
    while "Next" in page.buttons:
        page = await stocked.ann.press(page, "Next")
        read += page.aside
    assert all(name in read for name in SPICES[75:])


async def test_answers_can_be_read_with_link_previews_off(saga):
    answers = [await saga.ann("status"), await saga.ann("cook", ingredients="Rice", total=30)]
    messages = [message for answer in answers for message in answer.messages]
    assert all("Mina" in answer.messages[0].content for answer in answers)
    assert not any(message.embeds for message in messages)
    assert (await saga.ann("undo")).aside.startswith("\N{WARNING SIGN}")


async def test_turning_a_public_page_leaves_it_as_it_was_for_others(stocked):
    shared = await stocked.ann.press(await stocked.ann("pantry list"), "Show")
    before = shared.public
    assert "Spice" in (await stocked.bo.press(shared, "Next")).aside
    assert shared.public == before


async def test_a_pantry_of_300_can_be_planned_and_cooked_from(stocked):
    plans = await stocked.ann("plan", cook="Mina", use=SPICES[299])
    assert "against" in (await stocked.ann.press(plans, "Cook 1")).public
    assert stocked.uses(SPICES[299]) < 2


async def test_suggestions_stop_at_25_and_do_not_limit_what_is_submitted(stocked):
    offered = await stocked.ann.types("cook", "ingredients", "spice")
    assert offered == SPICES[:25]
    assert "cooks" in (await stocked.ann("cook", ingredients="spice 299", total=30)).public
    assert "Did you mean Udon" in (await stocked.ann("cook", ingredients="Udom")).aside


async def test_the_last_name_of_a_list_is_completed(saga):
    types = saga.ann.types
    assert await types("cook", "ingredients", "Rice,2x ud") == ["Rice,2x Udon", "Rice,2x Pudding"]
    assert await types("cook", "ingredients", "Rice,gree") == ["Rice, Green Tea"]
    assert await types("cook", "ingredients", "Rice, " * 16 + "gree") == []
    assert await types("cook", "cook") == ["Mina"]


async def test_commas_divide_a_list_unless_they_are_part_of_a_name(saga):
    for name in ("Milk Pudding", "Salt, Coarse"):
        await saga.gm("pantry add", name=name, group="fats", grade=1, count=2)
    await saga.ann("cook", ingredients="Milk, Pudding, 2x Salt, Coarse", total=30)
    assert [saga.uses(n) for n in ("Milk", "Milk Pudding", "Salt, Coarse")] == [1, 2, 0]
    assert "names nothing" in (await saga.gm("encounter start", who=",")).aside


async def test_a_large_party_has_all_its_totals_posted(saga):
    rows = "".join(f"Fighter {n:02},Majin,9,2\n" for n in range(40))
    await saga.gm("party import", file=("p.csv", f"Name,Race,Power Level,Hunger\n{rows}".encode()))
    cooked = await saga.ann("cook", ingredients="Rice", total=30)
    asked = await saga.gm.press(cooked, "Eat")
    assert "For others, use /dbu eat" in asked.aside
    await saga.gm.press(asked, "All")
    started = await saga.gm("encounter start")
    read = started.public
    while "Next" in started.buttons:
        started = await saga.gm.press(started, "Next")
        read += started.aside
    assert all(f"Fighter {n:02} · Majin" in read for n in range(40))


async def test_files_past_the_limits_are_refused(saga, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2_000_000)
    sheet = ("big.csv", b"x" * 2_000_001)
    assert "over the limit of 2 MB" in (await saga.gm("pantry import", file=sheet)).aside
    caller = client.interactions.caller
    monkeypatch.setattr(
        client.interactions, "caller", lambda i: caller(i)._replace(file_bytes=1000)
    )
    assert "Ask whoever runs the bot" in (await saga.gm("download")).aside


async def test_the_bot_needs_no_privileged_intent(env):
    intents = env.bot.intents
    assert not (intents.members or intents.presences or intents.message_content)


async def test_a_name_pings_nobody_and_formats_nothing(saga):
    name = f"@everyone <@{saga.bo.member.id}> **big** ||x|| [a](http://b.example) :fire:"
    await saga.gm("pantry add", name=name, group="fats", grade=1)
    cooked = await saga.ann("cook", ingredients=name, total=30)
    assert name in cooked.public
    sent = cooked.messages[0].content
    assert r"\@everyone \<\@" in sent
    assert r"\*\*big\*\* \|\|x\|\| \[a\](http\://b.example) \:fire" in sent
    bodies = [r.json for r in saga.env.http_requests if "content" in (r.json or {})]
    assert bodies
    assert all(body["allowed_mentions"] == {"parse": []} for body in bodies)


@pytest.mark.parametrize("start", ["# ", "-# ", "- ", "* ", "> ", ">>> ", "1. ", "```"])
def test_text_cannot_open_a_heading_list_quote_or_code_block(start):
    (page,) = markup.pages([Paragraph(f"{start}a\n  {start}b")])
    assert all(re.match(r"\d*\\", line) for line in page.splitlines())


TEXTS = st.builds(
    str.__mul__, st.text("a1. *_`\\<@:\n\N{POT OF FOOD}", max_size=12), st.integers(1, 600)
)
BLOCKS = st.one_of(
    st.builds(Paragraph, TEXTS, st.sampled_from(["plain", "quiet"])),
    st.builds(Heading, TEXTS, TEXTS),
    st.builds(Table, st.lists(st.tuples(TEXTS, TEXTS, TEXTS), max_size=3), st.just(())),
)


@given(st.lists(BLOCKS, max_size=4))
def test_any_blocks_fit_their_pages_and_lose_nothing(blocks):
    pages = markup.pages(blocks)
    footer = "From " + r"\_" * 32 + " · Page 100 of 100"
    sent = [Message(page, False, "bad", footer).content for page in pages if page]
    assert len(sent) == len(pages)
    assert all(len(text.encode("utf-16-le")) / 2 <= 2000 for text in sent)
    texts = [
        "".join(map("".join, b.rows))
        if isinstance(b, Table)
        else "".join(b[: 1 + (type(b) is Heading)])
        for b in blocks
    ]
    read = re.sub(r"\\(.)|[*_>·]", lambda found: found[1] or "", "".join(pages))
    assert "".join(read.split()) == "".join("".join(texts).split())


def test_a_table_with_gaps_names_each_cells_column():
    table = Table([("Wound", "", "2"), ("Soak", "3", "")], ("Stat", "Flat", "Tiers"))
    assert markup.pages([table]) == ["**Wound** · Tiers: 2\n**Soak** · Flat: 3"]


def test_text_to_copy_is_code_unless_a_name_could_end_the_code():
    assert markup.pages([Paragraph("/a b:*c*", "command")]) == ["`/a b:*c*`"]
    assert markup.pages([Paragraph("a\t\tb\nc", "verbatim")]) == ["```\na\t\tb\nc\n```"]
    assert markup.pages([Paragraph("/a `*c*", "command")]) == [r"/a \`\*c\*"]


async def test_the_name_under_a_post_formats_nothing(saga):
    await saga.gm("seat", member=(cy := Person(saga, "__cy__")), characters="Oboe")
    (posted,) = (await cy("cook", ingredients="Rice", total=30)).messages
    assert posted.content.endswith(r"-# From \_\_cy\_\_")


async def test_a_label_is_cut_to_80_characters(saga):
    name = "Pickled " * 9 + "Plum"
    await saga.gm("pantry add", name=name, group="protein", grade=3)
    plans = await saga.bo("plan", use=name, cook="Turnip", top=1)
    assert len(plans.buttons[0]) in (79, 80) and plans.buttons[0].endswith("…")
