"""What a real browser does while the table changes under it."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from stockpot.web.routes.pages import GM_SCREENS, SCREENS
from tests.sweeps import EVERY_GAME, IN_PYTHON
from tests.web.hosting import hosting

MARKUP = "<img src=x onerror=alert(1)>\"'&{{7*7}}"


def steps(table, command):
    return [step for step in table("log --all")["steps"] if step["command"] == command]


def test_a_change_on_the_command_line_keeps_focus_and_half_typed_dice(phones, saga, dbu):
    mina = phones(saga.link("Mina"))
    mina.page.get_by_role("searchbox").fill("ric")
    mina.tap("Rice")
    mina.unfold("Use real dice")
    mina.fill(dice="10,")
    dbu("pantry add Ricotta --group dairy --grade 1", "pantry add Yak --group protein --grade 1")
    dbu("meal serve Rice")
    mina.sees("Meal from a stranger")
    mina.sees("Ricotta", ".shelves")
    mina.does_not_see("Yak", ".shelves")
    mina.page.keyboard.type("3")
    expect(mina.page.locator("[name=dice]")).to_have_value("10,3")


def test_a_pantry_too_large_for_a_page_is_reached_by_searching(phones, saga, dbu, monkeypatch):
    monkeypatch.setattr("stockpot.web.shelves.MOST_ITEMS", 12)
    dbu("rules set unlimited-pantry on", "pantry add Zebra --group protein --grade 1")
    mina = phones(saga.link("Mina"))
    mina.sees("more. Search by name", ".shelves")
    assert mina.page.locator("[data-item]").count() == 12
    mina.does_not_see("Zebra", ".shelves")
    mina.page.get_by_role("searchbox").fill("zeb prot")
    mina.tap("Zebra")
    mina.sees("Zebra", ".portions")
    mina.page.get_by_role("searchbox").fill("")
    expect(mina.page.locator("[data-item]")).to_have_count(12)


def test_a_phone_that_slept_catches_up(phones, saga, dbu):
    def set_hidden(hidden):
        mina.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    mina, watcher = phones(saga.link("Mina")), phones(saga.link("Oboe"))
    set_hidden(True)
    dbu("pantry add Yak --group protein --grade 1", "wait 90")
    watcher.sees("1:30", ".top")
    mina.does_not_see("Yak")
    set_hidden(False)
    mina.sees("Yak")
    mina.sees("1:30", ".top")


def test_a_page_outlives_a_restart_of_the_server(phones, dbu):
    dbu("party add Mina --race earthling --power-level 5")
    with hosting(dbu.path) as hosted:
        mina = phones(hosted.link("Mina"))
    mina.sees("Out of touch with the table")
    dbu("wait 45")
    with hosting(dbu.path, hosted.site.network.port):
        mina.sees("0:45", ".top")
        expect(mina.page.locator("#offline")).to_be_hidden()


def test_a_double_tap_and_a_lost_answer_each_act_once(phones, road, five_star):
    wren = phones(road.link("Wren"))
    wren.go("Me")
    wren.control("Force").dblclick(delay=30)
    wren.sees("Wren rolls Force", "#toasts")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    wren.page.route("**/do/roll", lose_the_answer, times=1)
    wren.tap("Perception")
    wren.sees("Wren rolls Perception", "#toasts")
    assert len(steps(five_star, "roll")) == 2


def test_a_revoked_link_shuts_the_open_page(phones, saga):
    gm, mina = phones(saga.link("gm")), phones(saga.link("Mina"))
    gm.page.goto(f"{saga.url}/invite")
    keys = saga.table.links.working().keys()
    gm.tap("Revoke and replace", gm.page.get_by_label("Mina's player"))
    gm.sees("Revoke the link of Mina's player?", "dialog")
    assert saga.table.links.working().keys() == keys
    gm.submit("Revoke")
    mina.sees("You need a link")
    mina.page.goto(saga.link("Mina"))
    mina.sees("The pot is empty")


def test_a_correction_that_was_overtaken_says_so_and_sends_only_what_was_edited(phones, saga, dbu):
    gm = phones(saga.link("gm"))
    gm.go("Party")
    gm.follow("Turnip")
    gm.open("Edit character")
    dbu("party set Turnip --hunger 4")
    gm.submit("Save", power_level=12, max_life="")
    gm.sees("The latest: Turnip", "dialog")
    gm.submit("Save")
    gm.sees("Power Level 12", "main")
    turnip = dbu.status("Turnip")
    assert (turnip["hunger"], turnip["max_life"]) == (4, None)


def test_the_pot_works_from_the_keyboard(phones, saga):
    mina = phones(saga.link("Mina"))
    mina.page.get_by_role("searchbox").fill("udon")
    for _ in range(7):
        mina.page.keyboard.press("Tab")
    mina.page.keyboard.press("Enter")
    mina.page.keyboard.press("Enter")
    expect(mina.control("Take out Udon, 2 in the pot")).to_be_visible()
    expect(mina.control("Udon")).to_be_focused()


@pytest.mark.parametrize("either", EVERY_GAME, indirect=True)
def test_every_screen_fits_a_phone_names_its_controls_and_keeps_text_as_text(phones, either):
    api = either.seated("gm")
    first = either.table.campaign.view()
    for name in (MARKUP, "W" * 80):
        who, what = first.choices("party").pop(name == MARKUP), first.choices("pantry")
        assert api.post("/api/party/set", json={"name": who, "rename": name}).is_success
        assert api.post(
            "/api/pantry/set", json={"name": what[name == MARKUP], "rename": name}
        ).is_success
        if first.slug in IN_PYTHON:
            served = api.post("/api/meal/serve", json={"ingredients": [name], "host": name})
        else:
            served = api.post(
                "/api/correct",
                json={"who": name, "give": [name[-75:].partition("{")[0].replace("=", " ")]},
            )
        assert served.is_success, served.text
        assert api.post("/pot", data={"add": name}).is_success
    gm = phones(either.link("gm"))
    if first.slug != "camp-meals":
        gm.sees(MARKUP, ".portions")
    for screen in SCREENS + GM_SCREENS:
        gm.page.goto(urljoin(gm.page.url, screen))
        assert gm.fits(), screen
        assert gm.page.locator("img").count() == 0, screen
        outline = gm.page.locator("body").aria_snapshot().splitlines()
        nameless = {"- button", "- link", "- textbox", "- searchbox", "- combobox", "- switch"}
        assert not nameless & {line.strip().removesuffix(":") for line in outline}, screen


def test_tracked_ki_is_spent_and_gained_with_no_minus_key(phones, saga, dbu):
    dbu("rules set track-pools on")
    mina = phones(saga.link("Mina"))
    mina.go("Me")
    # Max Ki at Power Level 10 is 158.
    for button, amount, left in (("Spend", 30, 128), ("Gain", 5, 133)):
        mina.fill(ki=amount)
        mina.tap(button, mina.page.get_by_role("form", name="Ki"))
        mina.sees(f"Ki {left} / 158", ".vitals")
        expect(mina.page.get_by_label("Amount of Ki")).to_have_value("")
