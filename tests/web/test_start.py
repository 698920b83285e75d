"""The start page."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from stockpot import GM, Campaign
from stockpot.campaign.seats import Seats
from stockpot.web.library import Library
from tests import needs
from tests.web.hosting import hosting, words


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def owner(folder):
    with hosting(Library(folder)) as hosted:
        client = hosted.joined(hosted.site.key)
        client.follow_redirects = True
        yield client


def opened(owner, answer):
    return words(owner.get(owner.base_url.join(answer.json()["go"])))


def test_a_demo_opens_and_is_then_listed(owner):
    assert "Potato" in opened(owner, owner.post("/start/demo/five-star"))
    assert "5 Star Adventure demo 5 Star Adventure Wren, Bramble and Pip" in words(owner.get("/"))


def test_any_name_makes_a_file_inside_the_data_folder_and_none_is_overwritten(owner, folder):
    for name in ("../../Saga", "Saga", "NUL", "a:b\\c"):
        assert owner.post("/start/new/dbu", data={"name": name}).is_success
    made = {path.stem for path in folder.iterdir()}
    assert made == {"Saga", "Saga 2", "NUL campaign", "a b c"}
    assert owner.post("/start/new/dbu", data={"name": "..."}).status_code == 409
    assert (
        owner.post("/start/new/dbu", data={"name": "A", "house_rules": "seed"}).status_code == 409
    )


def test_the_start_page_lists_campaigns_without_loading_their_games(dbu):
    script = (
        "import sys, pathlib; from stockpot.web.library import Library\n"
        "from tests.web.hosting import hosting\n"
        "with hosting(Library(pathlib.Path(sys.argv[1]))) as hosted:\n"
        "    assert 'Your campaigns' in hosted.joined(hosted.site.key).get('/').text\n"
        "print(*sys.modules)"
    )
    root, command = Path(__file__).parents[2], [sys.executable, "-c", script, dbu.path.parent]
    loaded = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True).stdout
    unused = re.compile(r"games\.\w+\.(?:rules|api)|stockpot\.(?:sheets|packs)|numpy|segno|ifaddr")
    assert unused.findall(loaded) == []


def test_a_quick_answer_needs_no_campaign(owner, folder):
    asked = {"ingredients": "protein:3", "eaters": "earthling:10"}
    assert "Wound +5" in words(owner.post("/start/calc/dbu", data=asked))
    assert not folder.exists()


def test_a_campaign_comes_back_from_its_json(owner, dbu, tmp_path):
    dbu("party add Mina --race earthling --power-level 5", "pantry add Udon", "export saga.json")
    file = {"file": ("saga.json", (tmp_path / "saga.json").read_bytes())}
    assert "Udon" in opened(owner, owner.post("/start/upload", files=file))


def test_an_uploaded_file_keeps_none_of_its_old_links(owner, dbu):
    with dbu.open() as campaign:
        Seats(campaign, "link").give("old-key", GM)
    go = owner.post("/start/upload", files={"file": ("a.stockpot", dbu.path.read_bytes())}).json()
    assert (
        owner.post(
            owner.base_url.join(f"{go['go']}../../join"), data={"key": "old-key"}
        ).status_code
        == 401
    )


def test_what_is_not_a_plain_campaign_is_refused_and_leaves_no_file(owner, dbu, folder):
    whole = dbu.path.read_bytes()
    with closing(sqlite3.connect(dbu.path)) as db:
        db.execute("CREATE TRIGGER plant AFTER INSERT ON seats BEGIN SELECT 1; END")
    for data in (b"hello", whole[:5000], dbu.path.read_bytes()):
        assert owner.post("/start/upload", files={"file": ("a.stockpot", data)}).status_code == 409
    assert list(folder.iterdir()) == []


def test_a_damaged_campaign_is_listed_with_its_trouble(owner, folder):
    folder.mkdir()
    (folder / "torn.stockpot").write_text("not a campaign at all")
    assert "is not a Stockpot campaign" in words(owner.get("/"))


def test_listing_a_campaign_from_0_1_0_leaves_its_file_as_it_was(owner, folder):
    folder.mkdir()
    data = (Path(__file__).parents[1] / "fixtures/dbu-format-1.stockpot").read_bytes()
    (path := folder / "Namek.stockpot").write_bytes(data)
    listed = words(owner.get("/"))
    assert path.read_bytes() == data
    with Campaign.open(path) as campaign:
        assert f"Namek Dragon Ball Universe {campaign.view().choices('party')[0]}" in listed


@needs.moving_open_files
def test_a_campaign_restored_from_a_copy_opens_without_a_restart(owner, folder, dbu):
    go = owner.post("/start/demo/five-star").json()["go"]
    dbu("party add Mina --race earthling --power-level 5")
    dbu.path.replace(next(folder.iterdir()))
    assert owner.get(owner.base_url.join(go)).status_code == 503
    assert "Mina" in opened(owner, owner.post(f"/start/open/{go.split('/')[2]}"))


@pytest.mark.parametrize("title", ["Saiyan Saga: Vol. 2", "ครัวมังกร"])
def test_a_title_survives_download_export_and_import(owner, title):
    answer = owner.post("/start/new/dbu", data={"name": title})
    table = owner.base_url.join(answer.json()["go"])
    assert title in opened(owner, answer)
    for command in ("download", "export"):
        file = {"file": ("other-name", owner.post(table.join(f"do/{command}")).content)}
        assert title in opened(owner, owner.post("/start/upload", files=file))
    owner.post(table.join("do/title"), data={"name": "Act II?"})
    assert "Act II?" in words(owner.get("/"))


def test_a_campaign_from_0_1_0_keeps_the_title_that_it_showed(owner, tmp_path):
    data = (Path(__file__).parents[1] / "fixtures/dbu-format-1.stockpot").read_bytes()
    file = {"file": ("Old Saga.stockpot", data)}
    assert "Old Saga" in opened(owner, owner.post("/start/upload", files=file))
    (path := tmp_path / "Namek.stockpot").write_bytes(data)
    Campaign.open(path).close()
    with Campaign.open(path.rename(tmp_path / "moved.stockpot")) as campaign:
        assert campaign.title == "Namek"


def test_a_system_file_is_tried_before_anything_is_saved(owner, folder):
    text = (Path(__file__).parents[2] / "docs/systems/roles-and-tiers.toml").read_text("utf-8")

    def sent(text, **fields):
        file = {"file": ("ours.toml", text.encode())}
        return owner.post("/start/system", files=file, data={"name": "Tiers", **fields})

    tried = words(sent(text, trial="true"))
    assert "3 examples passed" in tried and "Vigour +2" in tried
    refused = sent(text.replace("2 * supports", "2 * suports"))
    assert refused.status_code == 409 and "ours.toml, line 29" in refused.text
    assert not folder.exists()
    assert "Tiers" in opened(owner, sent(text))
    with Campaign.open(folder / "Tiers.stockpot") as campaign:
        assert campaign.view().title == "Roles and Tiers"
