"""An export that was edited is taken only if all of its history still makes sense."""

import json
from pathlib import Path

import pytest

from stockpot import Campaign, Refusal, Upload, dbu
from stockpot.campaign.json_import import load
from stockpot.checkup import check
from stockpot.core.progress import watching
from tests.packs.packs import SMOKED


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    with Campaign.create(tmp_path_factory.mktemp("saga") / "saga.stockpot", "dbu") as campaign:
        campaign.run(dbu.AddIngredient(name="Rice"), request="first")
        campaign.run(dbu.AddIngredient(name="Rice"), request="second")
        campaign.run(dbu.AddPack(file=Upload(name="smoked.toml", data=SMOKED.encode())))
        return campaign.run(dbu.ExportCampaign()).data


def imported(document):
    return load(Upload(name="a.json", data=json.dumps(document).encode()), Path("new.stockpot"))


def rice(document):
    """As it was before step 2."""
    return document["steps"][1]["before"][0]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda d: d["steps"][0].update(request=d["steps"][1]["request"]), "the same request id"),
        (lambda d: d["steps"][0].pop("result"), "Step 1: It needs both a request and a result"),
        (lambda d: d["steps"][0].update(summary="\x1b[2J"), "Step 1: It holds a control"),
        (lambda d: d["steps"][0].update(actor="\x9b2J"), "Step 1: It holds a control"),
        (lambda d: d["steps"][0].update(arguments=[]), "Step 1: Expected `object`.*arguments"),
        (lambda d: d["steps"][0].update(time="soon"), "Step 1: time: .*soon"),
        (lambda d: d["steps"][0].update(faces=[10**12]), "Step 1: faces"),
        (lambda d: d["steps"][0].update(request="x", result=[]), "Step 1: result"),
        (lambda d: d["steps"][0].update(extra=1), "Step 1: .*unknown field `extra`"),
        (lambda d: rice(d).update(row=3), "Step 2: "),
        (lambda d: d["steps"][1]["before"].append(rice(d)), "Step 2: It changes one row twice"),
        (lambda d: rice(d).update(table="pets"), "Step 2: It cannot change pets 1"),
        (lambda d: rice(d)["row"].update(id=2), "Step 2: Its pantry 1 has another id inside"),
        (lambda d: rice(d)["row"].update(lots=[{"uses": 0}]), "Step 2: pantry 1: Its uses"),
        (lambda d: d["rows"]["packs"][0].update(layer="{}"), "Its text and its layer differ"),
        (lambda d: d.update(pot={"portions": 3}), "pot.portions"),
    ],
)
def test_a_fault_is_named_with_its_place(export, edit, cause):
    edit(document := json.loads(export))
    with pytest.raises(Refusal, match=cause):
        imported(document)
    assert not list(Path().iterdir())


def test_a_row_is_stored_as_stockpot_writes_it_however_it_was_typed(export):
    document = json.loads(export)
    rice(document)["row"].update(id="1", servings=1)
    document["steps"][1].update(number=2.0, undoable="2")
    with imported(document) as campaign:
        again = json.loads(campaign.run(dbu.ExportCampaign()).data)
    assert again == json.loads(export)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_editor_may_lay_it_out_afresh(export, encoding):
    text = json.dumps(json.loads(export), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    with load(Upload(name="a.json", data=text.encode(encoding)), Path("new.stockpot")) as campaign:
        assert campaign.run(dbu.ExportCampaign()).data == export


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"next_id"', b"next_id", "not valid JSON.* line 7"),
        (b'"arguments":{', b'"arguments":{"a":' + b"[" * 300 + b"]" * 300 + b",", "Step 1: "),
        (b'"arguments":{', b'"arguments":{"a":' + b"[" * 9999 + b"]" * 9999 + b",", "recursion"),
        (b'"summary":"', b'"summary":"\xe9', "Step 1: Invalid UTF-8"),
    ],
    ids=["syntax", "deep", "deeper", "encoding"],
)
def test_text_that_cannot_be_read_is_placed(export, old, new, cause):
    with pytest.raises(Refusal, match=cause):
        load(Upload(name="a.json", data=export.replace(old, new, 1)), Path("new.stockpot"))


def test_a_row_that_fits_later_rules_is_checked_again_under_earlier_ones():
    with Campaign.create("saga.stockpot", "dbu") as campaign:
        campaign.run(dbu.AddCharacter(name="Mina", race="Saiyan", power_level=5))
        campaign.run(dbu.SetCharacter(name="Mina", hunger=1))
        pack = '[talents.elf]\nname = "Elf"\neffects = []'
        campaign.run(dbu.AddPack(file=Upload(name="elves.toml", data=pack.encode())))
        campaign.run(dbu.SetCharacter(name="Mina", talents=["Elf"]))
        campaign.run(dbu.SetCharacter(name="Mina", hunger=2))
        document = json.loads(campaign.run(dbu.ExportCampaign()).data)
    document["steps"][1]["before"] = document["steps"][4]["before"]
    with pytest.raises(Refusal, match=r"Step 2: party 1: .*elf"):
        imported(document)


def test_reading_all_of_history_reports_its_progress(export):
    heard = []
    with watching(lambda *said: heard.append(said)), imported(json.loads(export)) as campaign:
        check(campaign.path)
        campaign.run(dbu.ExportCampaign())
        campaign.run(dbu.Log(search="dragons"))
        campaign.backup()
    assert [doing for doing, share in heard if share > 0.5] == [
        "Checking history",
        "Saving history",
        "Checking history",
        "Exporting history",
        "Reading history",
        "Backing up",
    ]
