"""An evening of each game, from an empty server, with a game master and two players."""

import pytest

from stockpot import Campaign
from tests.bot.server import Server
from tests.terminal import stockpot

PARTY = b"Name,Race,Power Level,Cooking Ranks\nMina,Earthling,10,4\n"
PANTRY = b"Name,Group,Grade,Count\nSteak,Protein,2,3\nBarley Tea,Beverage,1,2\n"


async def test_an_evening_of_dragon_ball_universe(empty, tmp_path):
    gm, ann, bo = empty.gm, empty.ann, empty.bo
    assert "gm as game master" in (await gm("new", game="dbu")).public
    await gm("party import", file=("party.csv", PARTY))
    await gm("party add", name="Turnip", race="saiyan", power_level=10)
    await gm("seat", member=ann, characters="Mina")
    await gm("seat", member=bo, characters="Turnip")
    await gm("pantry import", file=("pantry.csv", PANTRY), dry_run=True)
    assert not list(empty.view().pantry)
    await gm("pantry import", file=("pantry.csv", PANTRY))
    await ann("recipe add", name="Grill", cook="Mina", bonus="gym-food", groups="protein, protein")

    # Protein of F 2 gives half of F times the Base Tier of 3 to Wound, doubled for a Saiyan.
    worked = await bo("calc", ingredients="protein:2", eater="saiyan:10")
    assert "Wound · +6" in worked.aside
    assert "Grill" in (await ann("plan", maximize="wound_rolls")).aside
    cooked = await ann("cook", ingredients="Steak", dice="9")
    assert "Mina cooks Steak" in cooked.public
    assert "Mina ate Steak" in (await ann.press(cooked, "Eat")).public
    assert "Turnip ate Steak" in (await bo.press(cooked, "Eat")).public

    mina, turnip = (await gm("encounter start")).public.split("Turnip ·")
    assert "Wound · +3" in mina
    assert "Wound · +6" in turnip
    assert "Round 2" in (await gm("encounter round")).public
    assert "Turnip" in (await bo("surge", who="Turnip", pool="ki")).public
    mina, turnip = (await gm("encounter end")).public.split("Turnip ·")
    assert "Take off · Wound +3" in mina
    assert "Take off · Wound +6" in turnip

    assert "Mina" in (await ann("cook", ingredients="Barley Tea")).public
    assert empty.uses("Barley Tea") == 1
    assert "Undid" in (await gm("undo")).public
    await gm("pantry set", name="Steak", uses=5)
    assert (empty.uses("Barley Tea"), empty.uses("Steak")) == (2, 5)
    assert "ann\n> Mina cooks Steak" in (await bo("log")).aside

    (sent,) = (await gm("download")).messages
    assert sent.ephemeral
    copy = tmp_path / "copy.stockpot"
    copy.write_bytes(await sent.attachments[0].read())
    with Campaign.open(copy) as campaign:
        assert [character.name for character in campaign.view().party] == ["Mina", "Turnip"]
    assert str(ann.member.id).encode() not in copy.read_bytes()


async def test_an_evening_of_five_star_adventure(env, records):
    server = Server(env, records, "five-star")
    gm, ann, bo = server.gm, server.ann, server.bo
    await gm("new", game="five-star")
    await gm("party add", name="Wren", skill="cooking=4d6+1, persuasion=4d6", fullness=2)
    await gm("party add", name="Bramble", skill="force=4d6", fullness=2)
    await gm("seat", member=ann, characters="Wren")
    await gm("seat", member=bo, characters="Bramble")
    sheet = b"Name,Group,Healthiness,Heartiness,Count\nTuber,Carbs,1,2,4\n"
    await gm("pantry import", file=("fillings.csv", sheet))
    await gm("pantry add", name="Lard", group="fats", healthiness=-1, heartiness=2, count=2)
    assert "forages" in (await bo("forage", who="Bramble", in_="forest")).public

    assert "Cook 1" in (await ann("plan")).buttons[0]
    cooked = await ann("cook", ingredients="Tuber, Lard", dice="6 6 6 6")
    assert "25 against" in cooked.public
    assert "Wren ate" in (await ann.press(cooked, "Eat")).public
    assert "Bramble ate" in (await bo.press(cooked, "Eat")).public
    assert (server.uses("Tuber"), server.uses("Lard")) == (3, 1)

    started = (await gm("encounter start")).public
    assert "Wren · Wellness" in started
    assert "Bramble · Wellness" in started
    assert "17" in (await bo("roll", who="Bramble", skill="force", total=17)).public
    assert "The encounter ends" in (await gm("encounter end", unhurt="Wren")).public
    await gm("party set", name="Wren", wellness=3)
    assert "Wellness 3" in (await ann("status", who="Wren")).aside
    assert "bo\n> Bramble" in (await gm("log")).aside
    (sent,) = (await gm("pantry export", file="../fillings.csv")).messages
    assert sent.attachments[0].filename == "fillings.csv"
    assert b"Tuber" in await sent.attachments[0].read()


async def test_the_command_line_plays_the_same_file_meanwhile(saga):
    await saga.ann("status")
    assert stockpot("-c", saga.path, "cook", "Rice", "--total", 20).exit_code == 0
    assert "Turnip ate Rice" in (await saga.bo("eat")).public
    assert "Turnip ate Rice" in stockpot("-c", saga.path, "log").stdout


async def test_a_backup_moved_into_place_is_what_gets_played(saga, tmp_path):
    backup = tmp_path / "backup"
    backup.write_bytes(saga.path.read_bytes())
    await saga.gm("pantry remove", name="Rice")
    try:
        backup.replace(saga.path)
    except PermissionError:
        pytest.skip("Windows does not let an open file be replaced.")
    await saga.ann("cook", ingredients="Rice", total=20)
    assert saga.uses("Rice") == 5


async def test_the_game_masters_chores_take_one_command_each(empty):
    gm = empty.gm
    await gm("new", game="dbu")
    for name in ("Mina", "Oboe"):
        await gm("party add", name=name, race="earthling", power_level=4)
    assert "3x Rice and 1x Sake" in (await gm("pantry add", items="3x Rice, Sake")).aside
    assert "Mina 5 and Oboe 5" in (await gm("party level")).public
    assert "day 4, 0:00" in (await gm("wait", duration="3d")).public
    await gm("meal serve", ingredients="dairy:1:awakening:full-recovery")
    eaten = await gm("eat", pick="Mina=Awakening, Oboe=Full Recovery")
    assert "Mina gains a stack" in eaten.public
    assert "Oboe regains all" in eaten.public
