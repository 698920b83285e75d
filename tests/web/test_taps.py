"""One tap does one thing, with a real finger on a phone-sized page."""

import time

from playwright.sync_api import expect

from stockpot.web.library import Library
from stockpot.web.routes.pages import GM_SCREENS, SCREENS
from tests.web.hosting import hosting
from tests.web.test_live import steps

COUNT_CLICKS = """
addEventListener("click", tap => sessionStorage.clicks = +sessionStorage.clicks + tap.isTrusted);
if (location.search == "?afresh") sessionStorage.clear();
"""
# Controls that the scripts treat alike are one kind: the same marks, posting to the same route.
KINDS = """controls => controls.map(control => control.checkVisibility() && [
    control.tagName,
    control.closest("dialog, nav, main")?.tagName,
    Object.keys(control.dataset),
    control.name == "goal" || control.form?.getAttribute("action").replace(/do\\/.*/, ""),
].join(" "))"""
CONTROLS = (
    ":is(a, button, summary):not([aria-disabled], [data-item][name=add], [data-print], .skip)"
)


def centre(control):
    control.evaluate("control => control.scrollIntoView({block: 'center'})")
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def double_tap(phone, place):
    """The second tap lands on what the first one led to, however slow this computer is."""
    page, now = phone.page, time.time()
    finger = page.context.new_cdp_session(page)
    page.evaluate("sessionStorage.clicks = 0")
    for delay in (0, 0.15):
        for kind, points in (("touchStart", [place]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": now + delay}
            finger.send("Input.dispatchTouchEvent", touch)
        page.wait_for_timeout(100)
        expect(page.locator("[aria-busy]")).to_have_count(0)
        page.wait_for_load_state()
    return page.evaluate("+sessionStorage.clicks")


def test_no_kind_of_control_lets_the_second_half_of_a_double_tap_through(phones, road):
    gm, tried = phones(road.link("gm")), set()
    page, seat = gm.page, gm.page.url.rpartition("/")[0]
    page.add_init_script(COUNT_CLICKS)

    def visit(screen):
        road.table.pot.fill(["Potato"], None, road.table.links.working()[road.key("gm")])
        page.goto(f"{seat}/{screen}?afresh")

    def try_each(within, come_back):
        controls = within.locator(CONTROLS)
        while kind := next(
            (k for k in reversed(controls.evaluate_all(KINDS)) if k and k not in tried), None
        ):
            tried.add(kind)

            control = controls.nth(controls.evaluate_all(KINDS).index(kind))
            assert double_tap(gm, centre(control)) == 1, kind
            if within is not gm.dialog and gm.dialog.is_visible():
                page.wait_for_timeout(400)
                try_each(gm.dialog, lambda: None)
            come_back()

    for screen in SCREENS + GM_SCREENS:
        visit(screen)
        try_each(page.locator("body"), lambda screen=screen: visit(screen))
    marks = " ".join(tried)
    assert [
        mark for mark in ("close", "post", "dialog", "renew", "cook") if mark not in marks
    ] == []


def test_a_tap_on_a_message_or_beside_a_dialog_only_puts_it_away(phones, road, five_star):
    wren = phones(road.link("Wren"))
    wren.go("Me")
    wren.tap("Perception")
    wren.sees("Wren rolls Perception", "#toasts")
    place = centre(wren.page.locator("#toasts > *"))
    wren.control("Force").evaluate(
        "(button, y) => scrollBy(0, button.getBoundingClientRect().top + 10 - y)", place["y"]
    )
    place["x"] = wren.control("Force").bounding_box()["x"] + 30
    double_tap(wren, place)
    expect(wren.page.locator("#toasts")).to_be_empty()
    assert len(steps(five_star, "roll")) == 1

    wren.open("Forage, with real dice")
    wren.fill(dice=12)
    wren.page.keyboard.press("Escape")
    wren.page.keyboard.press("Escape")
    wren.page.touchscreen.tap(180, 10)
    expect(wren.dialog.locator("[name=dice]")).to_have_value("12")
    wren.close()
    wren.open("Forage, with real dice")
    wren.page.keyboard.press("Escape")
    expect(wren.dialog).to_be_hidden()


def test_each_half_of_a_double_tap_on_an_ingredient_is_a_portion(phones, saga):
    mina = phones(saga.link("Mina"))
    mina.control("Udon").dblclick(delay=30)
    expect(mina.control("Take out Udon, 2 in the pot")).to_be_visible()


def lose_every_answer(phone, address, name):
    def lose(route):
        route.fetch()
        route.abort()

    phone.page.route(address, lose)
    phone.tap(name)
    phone.sees("The table cannot be reached")
    phone.page.unroute(address)


def test_a_tap_whose_answer_was_lost_is_not_mistaken_for_a_later_one(phones, saga, dbu):
    dbu("encounter start")
    mina = phones(saga.link("Mina"))
    mina.go("Me")
    lose_every_answer(mina, "**/do/surge", "Surge for Ki")
    dbu("encounter end", "encounter start")
    mina.sees("Your earlier tap did count", "#toasts")
    mina.tap("Surge for Ki")
    mina.does_not_see("Your earlier tap", "body")
    mina.sees("regains", "dialog")
    assert len(steps(dbu, "surge")) == 2


def test_a_retried_create_makes_one_campaign(phones, tmp_path):
    with hosting(Library(tmp_path / "data")) as hosted:
        gm = phones(f"{hosted.url}/join#{hosted.site.key}")
        gm.open("New campaign")
        gm.fill(name="Saga")
        lose_every_answer(gm, "**/start/new/*", "Create")
        gm.submit("Create")
        gm.sees("Set the table")
    assert [path.stem for path in (tmp_path / "data").iterdir()] == ["Saga"]


def test_the_undo_beside_a_jump_takes_back_the_jump(phones, saga, dbu):
    before = dbu.uses()
    gm = phones(saga.link("gm"))
    gm.go("History")
    gm.tap("Go back to step 4")
    gm.sees("Went back to step 4", ".ticker")
    gm.tap("Undo")
    gm.sees("Redid", ".ticker")
    assert dbu.uses() == before


def test_forage_stays_where_it_was_left(phones, road):
    wren = phones(road.link("Wren"))
    wren.go("Me")
    place = wren.page.get_by_label("Where to forage")
    (chosen,) = place.select_option(index=2)
    wren.go("Kitchen")
    wren.go("Me")
    expect(place).to_have_value(chosen)


def test_a_further_snack_says_what_it_spends_before_and_after(phones, saga, dbu):
    dbu("party set Mina --talent leftover-planner --snacks 2", "encounter start", "snack Mina")
    dbu("encounter round")
    mina = phones(saga.link("Mina"))
    mina.go("Me")
    mina.tap("Snack Maneuver Spends a Snack item, of 2 held")
    mina.sees("Mina spends a Snack item", ".ticker")


def test_save_waits_until_its_preview_has_been_in_sight(phones, saga):
    gm = phones(saga.link("gm"))
    gm.page.set_viewport_size({"width": 360, "height": 400})
    gm.go("Pantry")
    gm.open("Import")
    gm.fill(**{"paste:file": "Name,Group,Grade\nYak,Protein,1"})
    save = gm.control("Save")
    expect(save).to_contain_text("See the preview first", use_inner_text=True)
    expect(save).to_be_disabled()
    save.tap(force=True)
    expect(save).to_be_enabled()
    expect(gm.dialog.get_by_text("Would import")).to_be_in_viewport()
    assert "Yak" not in saga.table.campaign.view().choices("pantry")
