"""The bar that shows while the server is slow to answer."""

from concurrent.futures import ThreadPoolExecutor
from queue import Queue

import pytest
from playwright.sync_api import expect

from stockpot.campaign.campaign import Campaign
from stockpot.core.progress import report
from tests.web.programs import until


@pytest.fixture
def slowed(monkeypatch):
    """Holds up plans and searches. Each reports what it is handed, and goes on at None."""
    handed, run = Queue(), Campaign.run

    def slow(campaign, command, *rest, **options):
        if command.path == "plan" or getattr(command, "search", None):
            for doing, share in iter(lambda: handed.get(timeout=60), None):
                report(doing, share)
        return run(campaign, command, *rest, **options)

    monkeypatch.setattr(Campaign, "run", slow)
    yield handed.put
    handed.put(None)


def test_a_slow_plan_shows_a_bar_then_its_words_and_share_to_its_asker(saga, phones, slowed):
    mina, oboe = phones(saga.link("Mina")), phones(saga.link("Oboe"))
    mina.open("Your own goal")
    mina.dialog.locator("footer button").tap()
    expect(mina.dialog.get_by_role("progressbar", name="Working")).to_have_js_property(
        "position", -1
    )
    slowed(("Trying pots", 0.4))
    bar = mina.dialog.get_by_role("status").get_by_role("progressbar", name="Trying pots")
    expect(bar).to_have_js_property("position", 0.4)
    expect(bar).to_be_in_viewport()
    mina.sees("40%", "#progress")
    expect(oboe.page.locator("#progress")).to_be_empty()
    slowed(None)
    mina.sees("Suggestions", "dialog")
    expect(mina.page.locator("#progress")).to_be_empty()


def test_a_job_that_takes_minutes_is_not_sent_again(saga, phones, slowed):
    mina, sent = phones(saga.link("Mina")), []
    mina.page.clock.install()
    mina.page.on("request", lambda request: sent.append(request.url.rpartition("/")[2]))
    mina.tap("All-round")
    for share in (0.2, 0.4, 0.6):
        slowed(("Trying pots", share))
        mina.sees(f"{share:.0%}", "#progress")
        mina.page.clock.fast_forward("01:00")
    slowed(None)
    mina.sees("Suggestions", "dialog")
    assert sent.count("plan") == 1


def test_a_page_that_is_slow_to_load_shows_it_on_the_one_being_left(saga, phones, slowed):
    gm = phones(saga.link("gm"))
    gm.go("History")
    gm.fill(search="Rice")
    slowed(("Searching history", 0.75))
    # A page cannot be asked anything once it is being left, so it says what it shows.
    gm.page.evaluate(
        """() => new MutationObserver(() => console.log(progress.textContent))
            .observe(progress, {childList: true, subtree: true})"""
    )
    with gm.page.expect_console_message(lambda said: said.text == "Searching history…75%"):
        gm.page.keyboard.press("Enter")
    slowed(None)
    gm.page.wait_for_url("**/history?search=Rice*")
    expect(gm.page.locator("#progress")).to_be_empty()


def test_knowing_a_requests_id_shows_nobody_else_its_progress(saga, slowed):
    gm, mina, stranger = saga.seated("gm"), saga.seated("Mina"), saga.stranger()
    macro = saga.stranger(authorization=f"Bearer {saga.key('gm')}")
    del gm.headers["authorization"], mina.headers["authorization"]
    for asker, address in ((gm, "/do/plan"), (macro, "/api/plan")):
        with ThreadPoolExecutor() as pool:
            asked = pool.submit(asker.post, address, headers={"Idempotency-Key": "7"})
            slowed(("Trying pots", 0.5))
            until(lambda asker=asker: "0.5" in asker.get("/progress?of=7").text, "the report")
            others = [other.get("/progress?of=7").status_code for other in (mina, stranger)]
            slowed(None)
        assert others == [204, 204] and asked.result().is_success
        assert asker.get("/progress?of=7").status_code == 204
