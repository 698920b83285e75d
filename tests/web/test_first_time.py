"""What someone meets who has never seen the command line."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from stockpot.web.library import Library
from stockpot.web.routes.pages import GM_SCREENS, SCREENS
from tests.web.hosting import hosting, words

TYPED = re.compile(r"`|(?<![\w-])--[a-z]|'none'|YOURS|, with commas|dry run")
LONG_NAME = "Bartholomew Featherstonehaugh-Cholmondeley III"


def test_no_screen_or_form_speaks_like_the_command_line(either):
    gm = either.seated("gm")
    # Invite names the one command that cannot be given from a page.
    screens = [screen for screen in SCREENS + GM_SCREENS if screen != "invite"]
    forms = [f"form/{path.replace(' ', '/')}" for path in either.table.commands]
    found = {page: TYPED.findall(words(gm.get(f"/{page}"))) for page in screens + forms}
    assert {page: typed for page, typed in found.items() if typed} == {}


@pytest.mark.parametrize(
    ("cells", "advice"),
    [
        ("Name,Sour,Sweet\nFig,1,2", "Say what they hold with Column mapping"),
        ("Loot,Sour\nFig,1", "is the Name with Column mapping"),
        ("Name,Count\nRice,99", "To add to it instead, use Add"),
    ],
)
def test_an_import_points_at_what_is_on_the_page(saga, cells, advice):
    sent = {"paste:file": cells, "dry_run": "true"}
    said = words(saga.seated("gm").post("/do/pantry/import", data=sent))
    assert advice in said and not TYPED.search(said)


def test_a_house_rule_is_named_as_the_rules_page_names_it(saga, dbu):
    dbu("rules set track-pools off")
    gm = saga.seated("gm")
    assert "house rule “Track pools”" in words(gm.post("/do/adjust", data={"who": "Mina", "ki": 1}))
    assert "Track pools" in words(gm.get("/rules"))


def test_an_empty_campaign_says_what_to_do_next(phones, tmp_path):
    with hosting(Library(tmp_path)) as hosted:
        gm = phones(f"{hosted.url}/join#{hosted.site.key}")
        gm.open("New campaign", gm.page.get_by_label("5 Star Adventure"))
        gm.submit("Create", name="The Road")
        gm.sees("use the house rule “Starter values confirmed”")
        gm.go("Pantry")
        gm.sees("The pantry is empty")
        gm.does_not_see("No such thing")
        gm.open("Add ingredient")
        gm.submit("Add ingredient", name="Potato")
        gm.sees("Potato", ".shelves")
        gm.page.get_by_role("searchbox").fill("caviar")
        gm.sees("No such thing")
        gm.does_not_see("The pantry is empty")


def test_a_wide_sheet_shows_why_it_was_refused_and_the_column_being_mapped(phones, road):
    gm = phones(road.link("gm"))
    gm.go("Pantry")
    gm.open("Import")
    headings = ",".join(f"Taste {n}" for n in range(30))
    gm.fill(**{"paste:file": f"Name,{headings}\nFig{',1' * 30}"})
    expect(gm.dialog.get_by_text("does not look like")).to_be_in_viewport()
    gm.tap("Map “Taste 29”")
    column = gm.dialog.get_by_label("Read as").bounding_box()
    assert 0 < column["y"] < gm.dialog.locator("footer").bounding_box()["y"] - column["height"]


def test_choosing_a_file_brings_its_preview_into_sight(phones, saga, tmp_path):
    (sheet := tmp_path / "loot.csv").write_text("Name,Group,Grade\nFig,Fruit,1")
    gm = phones(saga.link("gm"))
    gm.go("Pantry")
    gm.open("Import")
    gm.dialog.locator("[type=file]").set_input_files(sheet)
    expect(gm.dialog.get_by_role("cell", name="Fig")).to_be_in_viewport()


def test_a_stranger_can_serve_a_local_recipe_and_forms_call_the_meal_by_name(phones, saga):
    gm = phones(saga.link("gm"))
    gm.go("Party")
    gm.open("Serve a stranger's meal")
    gm.submit("Serve", ingredients="protein:2", bonuses="Local Recipe for Saiyan", host="Granny")
    expect(gm.dialog).to_be_hidden()
    gm.sees("Local Recipe", ".meal")
    gm.open("Choose who eats")
    gm.sees("Granny", "#dialog-title")


def test_what_cannot_be_done_yet_is_a_button_that_says_why(phones, saga, dbu):
    dbu("meal serve protein:3 --bonus gourmet")
    dbu("eat Mina --replace")
    mina = phones(saga.link("Mina"))
    mina.go("Me")
    expect(mina.control("Gourmet")).to_be_disabled()
    expect(mina.control("Gourmet")).to_contain_text("only in an encounter")
    dbu("party away Mina")
    expect(mina.control("Transform +1")).to_contain_text("away")


def test_correcting_a_timer_offers_the_meals_in_force(road, five_star):
    five_star("meal serve Egg --from Granny")
    five_star("eat Pip")
    assert (
        '<option value="Meal from Granny">' in road.seated("gm").get("/form/correct?who=Wren").text
    )


def test_foraging_with_real_dice_keeps_the_place_that_was_chosen(phones, road):
    pip = phones(road.link("Pip"))
    pip.go("Me")
    place = pip.page.get_by_label("Where to forage").select_option(index=1)[0]
    pip.open("Forage, with real dice")
    expect(pip.dialog.locator("[name=place]")).to_have_value(place)


def test_the_shelves_are_one_stop_for_tab_and_arrows_move_along_them(phones, saga):
    page = phones(saga.link("Mina")).page
    second = page.locator("[data-item]").nth(1)
    page.locator("[data-group]").last.focus()
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(second).to_have_attribute("data-in-pot", "1")
    page.keyboard.press("Tab")
    expect(page.get_by_label(f"Take out {second.get_attribute('value')}")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(second).to_be_focused()


def lines(locator):
    return locator.evaluate_all(
        """all => all.map(element => {
            const range = new Range();
            range.selectNodeContents(element);
            return range.getClientRects().length;
        })"""
    )


def test_a_long_name_is_not_squeezed(phones, saga, dbu):
    dbu(f"party add '{LONG_NAME}' --race saiyan --power-level 20")
    gm = phones(saga.link("gm"))
    gm.tap("Rice")
    gm.sees(LONG_NAME, ".eaters")
    assert max(lines(gm.page.locator(".eaters li > b"))) <= 2


def test_the_party_card_never_splits_a_number_or_a_word(phones, saga, dbu):
    dbu("meal serve protein:3 beverage:3 --bonus gourmet")
    dbu("eat --replace")
    gm = phones(saga.link("gm"))
    gm.go("More")
    gm.follow("Party card")
    gourmet = gm.page.get_by_role("cell", name="Gourmet", exact=True)
    assert set(lines(gm.page.locator("td b").or_(gourmet))) == {1}


def test_the_page_shows_a_code_page_and_takes_another(saga):
    name = "Чили"
    gm, file = (
        saga.seated("gm"),
        {"file": ("a.csv", f"Name,Group,Grade\n{name},Fats,1".encode("cp1251"))},
    )
    said = words(gm.post("/do/pantry/import", files=file))
    assert "Read as windows-1252" in said
    assert "--encoding" not in said
    said = words(gm.post("/do/pantry/import", files=file, data={"encoding": "windows-1251"}))
    assert "Read as windows-1251, which gives Чили." in said


def test_a_system_file_shows_its_trial_meal_and_then_becomes_a_campaign(phones, tmp_path):
    with hosting(Library(tmp_path / "data")) as hosted:
        gm = phones(f"{hosted.url}/join#{hosted.site.key}")
        gm.open("Upload a system file")
        gm.fill(name="The Inn")
        file = Path(__file__).parents[2] / "docs/systems/roles-and-tiers.toml"
        gm.dialog.locator("[type=file]").set_input_files(file)
        expect(gm.dialog.get_by_text("Vigour +2")).to_be_visible()
        assert not (tmp_path / "data").exists()
        gm.submit("Create")
        gm.go("Pantry")
        gm.sees("The pantry is empty")
