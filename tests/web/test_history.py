"""The history screen on a phone."""


def test_the_game_master_finds_an_old_step_and_takes_it_back_alone(phones, saga, dbu):
    dbu("session start Tournament", "pantry add Truffle --group fats --grade 2 --count 4")
    step = dbu("log")["revision"]
    dbu("cook Rice --total 99", "eat --replace", "wait 30")
    gm = phones(saga.link("gm"))
    gm.go("History")
    gm.fill(search="truffle")
    gm.follow("Find")
    gm.sees("Truffle: 0 to 4", ".steps")
    gm.does_not_see("cooks", ".steps")
    assert gm.fits()
    gm.tap(f"Take back only step {step}")
    gm.sees("Truffle: 4 to 0", ".steps")
    gm.does_not_see("cooks", ".steps")
    gm.open("Recap")
    gm.sees("Session 1: Tournament", "dialog")
    assert "Spent 1x Rice" in gm.control("Copy for chat").get_attribute("data-copy")


def test_a_search_of_a_long_history_is_not_run_again_at_each_step(saga, monkeypatch):
    def is_live(address):
        return '"history": ' in gm.get(f"/live/{address}&wait=0").text

    gm = saga.seated("gm")
    assert is_live("history?search=rice")
    monkeypatch.setattr("stockpot.web.context.LONG_HISTORY", 3)
    assert is_live("history?") and not is_live("history?search=rice")
    assert "x Rice" in gm.get("/history?search=rice").text
