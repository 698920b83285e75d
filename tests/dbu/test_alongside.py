from tests.dbu.moves import grades, seat


def test_cooks_side_by_side_share_the_hour_and_the_freshness(dbu):
    seat(dbu)
    dbu("pantry add '3x Trout' --group protein --grade 1 --quality incredibly-fresh", "wait 30")
    fresh = grades(dbu, "Trout")
    dbu("cook Trout --total 0")
    assert grades(dbu, "Trout") != fresh
    assert grades(dbu, "Trout --alongside") == fresh
    assert "30 more minutes" in dbu.says("preview Trout --alongside")
    for pot in ("Trout", "--best"):
        (course,) = dbu(f"cook {pot} --alongside --total 99")["contents"]["courses"]
        assert [course["f"]] == fresh
    assert dbu("status")["clock"] == 90


def test_an_hour_that_is_over_cannot_be_shared(endless):
    seat(endless)
    assert "Nobody has just cooked" in endless.refuses("cook Rice --alongside")
    endless("cook Rice", "wait 10")
    assert "Nobody has just cooked" in endless.refuses("cook Rice --alongside")
