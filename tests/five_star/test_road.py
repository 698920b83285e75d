def test_foraging_somewhere_improvised(five_star):
    five_star("party add Wren")
    found = five_star("forage Wren --find Apple --find Melon --find Banana --dice 2,1,5")
    assert found["finds"] == {"Apple": 2, "Melon": 1, "Banana": 5}
    assert five_star("forage Wren --find Potato --dice 2,1,5")["finds"] == {"Potato": 8}
    assert "--find" in five_star.refuses("forage Wren")


def test_a_journey_is_its_actions_and_its_days_in_one_step(five_star):
    five_star("party add Wren --fullness 2", "party add Pip --fullness 9")
    five_star("party add Moss --fullness 4 --wellness 0")
    five_star("act --times 6", "wait 3d")
    by_hand = five_star("status")
    five_star("undo", "undo")
    assert "Moss cannot roll" in five_star.says("travel 3 --actions 2")
    assert five_star("status")["characters"] == by_hand["characters"]
    assert five_star("status")["clock"] == 3 * 24 * 60
    assert "hungry" in five_star.status("Wren")["statuses"]
    five_star("undo", "encounter start")
    assert "encounter" in five_star.refuses("travel 1")


def test_only_one_who_fought_can_have_won_unhurt(five_star):
    five_star("party add Wren", "party add Pip", "encounter start Wren")
    assert "Not in the encounter: Pip" in five_star.refuses("encounter end --unhurt Pip")
