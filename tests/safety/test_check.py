"""`stockpot check` finds damage at every level, and names it."""

import json
from pathlib import Path
from random import Random

import pytest

from stockpot import Campaign, FileTrouble, dbu
from stockpot.campaign.changes import pack
from stockpot.checkup import check
from tests.packs.packs import SMOKED
from tests.safety.files import refused, sql
from tests.terminal import stockpot


def test_a_sound_campaign_is_counted(dbu):
    Path("smoked.toml").write_text(SMOKED)
    dbu("pack add smoked.toml", "pantry add Rice", "wait 5", "undo")
    checked = dbu("check")
    assert [checked[key] for key in ("rules", "rows", "packs", "steps")] == ["dbu", 2, 1, 4]


def test_house_rules_chosen_with_the_campaign_need_no_step():
    Campaign.create("a.stockpot", "dbu", track_pools=True).close()
    assert check("a.stockpot").rows == 1


def edit(kind, old, new):
    return f"UPDATE entities SET data = replace(data, '{old}', '{new}') WHERE kind = '{kind}'"


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        ("DROP TABLE scratch", "The table scratch is not as"),
        ("ALTER TABLE steps DROP COLUMN faces", "The table steps is not as"),
        ("CREATE TRIGGER spy AFTER INSERT ON steps BEGIN SELECT 1; END", "The trigger spy"),
        ("DELETE FROM campaign", "is damaged"),
        ("UPDATE campaign SET game = 'chess'", "a game of a newer Stockpot"),
        ("UPDATE campaign SET next_id = 2", "Its id should be"),
        ("UPDATE seats SET characters = '['", "A link seat"),
        ("INSERT INTO scratch VALUES ('pot', '{')", "The pot"),
        ("UPDATE entities SET data = '{' WHERE id = 1", "party 1: Invalid JSON"),
        (edit("party", "power_level", "might"), "party 2: power-level: is required"),
        ("UPDATE entities SET id = 999 WHERE id = 1", "party 999: It has another id"),
        ("UPDATE entities SET kind = 'pets' WHERE kind = 'party'", "no table called pets"),
        (edit("party", "Mina", "Nina"), "party 1 is not as step"),
        ("DELETE FROM entities WHERE id = 1", "party 1 is not as step"),
        ("""INSERT INTO entities VALUES ('party', 0, '{"name":"U","race":"x","power_level":1}')""",
         "party 0 was made by no step"),
        ("DELETE FROM steps WHERE number = (SELECT max(number) FROM steps)", "is not as step"),
        ("UPDATE steps SET changes = x'00' WHERE number = 3", "cannot be unpacked"),
        ("UPDATE steps SET undoable = 1 WHERE number = 3", "Step 3: It would send undo"),
        ("UPDATE steps SET time = 'teatime' WHERE number = 3", "Step 3 cannot be read"),
        ("UPDATE steps SET faces = '[1.5]' WHERE number = 3", "Step 3 cannot be read"),
        (f"UPDATE steps SET result = x'{pack('[').hex()}' WHERE number = 3", "3 cannot be read"),
        ("UPDATE steps SET arguments = '{' WHERE number = 3", "Step 3 cannot be read"),
        ("""INSERT INTO entities VALUES ('settings', 0, '{"layer":{"numbers":{"f_cap":0}}}')""",
         "The packs and settings"),
    ],
)  # fmt: skip
def test_damage_is_named(saga, damage, said):
    sql(saga, damage)
    assert said in refused("check")


def test_a_file_too_damaged_to_open_gets_an_answer_in_json_too():
    Path("odd").write_bytes(Random(0).randbytes(9000))
    result = stockpot("check", "odd", "--json")
    assert result.exit_code == 1 and "not a Stockpot campaign" in json.loads(result.stdout)["error"]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_bytes_rot_either_check_says_so_or_the_game_is_intact(saga, seed):
    def played():
        with Campaign.open(saga) as campaign:
            campaign.run(dbu.Log(all=True))
            now = campaign.run(dbu.Status()), campaign.run(dbu.ListPantry())
            campaign.run(dbu.Undo(to=20))
            return now, campaign.run(dbu.Status())

    random, sound, noticed = Random(seed), saga.read_bytes(), 0
    expected, used = played(), [at for at, byte in enumerate(sound) if byte]
    for _ in range(60):
        rotten = bytearray(sound)
        rotten[random.choice(used)] ^= 1 << random.randrange(8)
        saga.write_bytes(rotten)
        try:
            check(saga)
        except FileTrouble:
            noticed += 1
            assert saga.read_bytes() == rotten
        else:
            assert played() == expected
    assert noticed > 20
