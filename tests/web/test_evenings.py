"""A whole evening of each game: a game master and two players, each in a browser at phone size."""

import json

from playwright.sync_api import expect

from stockpot.web.library import Library
from tests.web.hosting import hosting


def link_for(gm, who):
    return gm.page.get_by_label(f"{who}'s player").locator("code").text_content()


def test_an_evening_of_dragon_ball_universe(phones, tmp_path):
    with hosting(Library(tmp_path / "data")) as hosted:
        gm = phones(f"{hosted.url}/join#{hosted.site.key}")
        gm.open("New campaign", gm.page.get_by_label("Dragon Ball Universe"))
        gm.submit("Create", name="Cell Games")
        gm.sees("Set the table")

        gm.open("Add character")
        gm.submit(
            "Add character",
            name="Mina",
            race="Earthling",
            power_level=7,
            cooking_ranks=2,
            personality=6,
        )
        gm.sees("Mina joins the party", "dialog")
        gm.close()
        gm.open("Add character")
        gm.submit("Add character", name="Oboe", race="Namekian", power_level=7)
        gm.sees("Oboe joins the party", "dialog")
        gm.close()

        gm.go("Pantry")
        gm.open("Import")
        cells = "Loot\tGroup\tGrade\tCount\nBoar\tProtein\t3\t2\nMint Tea\tBeverage\t2\t1"
        gm.fill(**{"paste:file": cells})
        gm.tap("Map “Loot”")
        gm.fill(**{"right:mapped": "Name"})
        gm.sees("Would import 2 ingredients", "dialog")
        gm.does_not_see("Boar")
        gm.submit("Save")
        gm.sees("Imported 2 ingredients", "dialog")
        gm.close()

        gm.go("More")
        gm.follow("Invite")
        mina, oboe = phones(link_for(gm, "Mina")), phones(link_for(gm, "Oboe"))

        # One Protein on +7 against 10 is 4/5, and a Namekian needs a Beverage.
        mina.tap("Boar")
        oboe.sees("80%", ".stove")
        oboe.sees("No Beverage in this Meal", ".eaters")
        oboe.tap("Mint Tea")
        mina.sees("40%", ".stove")
        oboe.sees("Wound +3", ".eaters")
        mina.tap("Mint Tea")
        mina.sees("Oboe's player put the last of it in the pot", "#toasts")
        expect(oboe.control("Cook")).to_be_disabled()
        oboe.sees("Mina is the cook")

        mina.unfold("Use real dice")
        mina.fill(dice=11)
        mina.tap("Cook")
        mina.sees("A d10 has no face 11", "#toasts")
        mina.fill(dice=7)
        mina.tap("Cook")
        mina.sees("14 against 14", "dialog")
        mina.tap("To the table")
        oboe.sees("The pot is empty")

        for player in (mina, oboe):
            player.tap("Eat")
            player.sees("In the next encounter", "dialog")
            player.close()
            player.go("Me")
        expect(oboe.control("Surge for Ki")).to_be_disabled()
        oboe.sees("only in an encounter")

        gm.go("Party")
        gm.tap("Start encounter")
        gm.sees("An encounter starts", "dialog")
        gm.close()
        oboe.sees("+8 Ki Surge", '[aria-label="In force"]')
        oboe.unfold("Ki Surge")
        oboe.sees("Beverage +8", '[aria-label="In force"]')
        # Max Ki at Power Level 7 is 122: a quarter is 30, and the tea adds 8.
        oboe.tap("Surge for Ki")
        oboe.sees("regains 38 Ki", "dialog")
        oboe.close()
        oboe.sees("no Surge left")
        mina.tap("Transform +1")
        mina.sees("Tier 3 (base 2)")
        mina.open("Snack Maneuver, with real dice")
        mina.submit("Snack")
        mina.sees("has a Snack", "dialog")
        mina.close()
        gm.tap("Next round")
        mina.sees("Round 2", ".top")
        gm.tap("End encounter")
        gm.sees("Take off", "dialog")
        gm.close()
        mina.sees("Hunger 1")
        gm.tap("Undo")
        mina.sees("Round 2", ".top")
        gm.go("History")
        gm.tap("Redo")
        mina.sees("Hunger 1")

        gm.go("Party")
        gm.open("Serve a stranger's meal")
        gm.fill(ingredients="Pufferfish")
        gm.tap("Another")
        gm.submit("Serve a stranger's meal", ingredients="Sake", host="the innkeeper", hidden=30)
        mina.sees("Meal from the innkeeper")
        mina.open("Assess, with real dice")
        mina.submit("Assess", dice=5)
        mina.sees("learns nothing", "#toasts")
        assert "Delicious Danger" not in mina.page.content()
        mina.tap("Eat")
        mina.sees("It turns out to hold Pufferfish and Sake", "dialog")
        mina.close()
        mina.tap("Delicious Danger")
        mina.sees("(Delicious Danger)", '[aria-label="Next encounter"]')
        oboe.tap("Eat")
        oboe.sees("Pufferfish and Sake", "dialog")
        oboe.close()
        oboe.tap("High Alcohol Content")
        oboe.sees("(High Alcohol Content)", '[aria-label="Next encounter"]')

        gm.go("More")
        gm.follow("Files")
        with gm.page.expect_download() as download:
            gm.tap("Download the campaign")
        assert download.value.suggested_filename == "Cell Games-copy.stockpot"
        download.value.save_as(copy := tmp_path / download.value.suggested_filename)
        gm.go("More")
        gm.follow("All campaigns")
        gm.page.get_by_label("Campaign file").set_input_files(copy)
        gm.follow("Open it")
        gm.sees("Cell Games", ".top")
        gm.sees("Boar")


def test_an_evening_of_five_star_adventure(phones, road, five_star):
    gm, wren, pip = (phones(road.link(who)) for who in ("gm", "Wren", "Pip"))

    pip.go("Me")
    pip.open("Forage, with real dice")
    pip.submit("Forage", place="Forest", dice="2.1.5")
    wren.sees("Pip forages in Forest", ".ticker")

    gm.go("More")
    gm.follow("Rules")
    gm.open("New Special ingredient")
    gm.fill(name="Ember Root", heartiness=2, bonuses="force +3")
    gm.sees("Bramble", "[data-result]")
    assert "Ember Root" not in json.dumps(five_star("catalogue list"))
    gm.submit("Save")
    expect(gm.dialog.locator("form")).to_have_count(0)
    gm.close()
    gm.go("Pantry")
    gm.open("Add ingredient")
    gm.submit("Add ingredient", name="Ember Root", hidden=10)
    wren.sees("Unassessed", '[value="Ember Root"]')
    wren.does_not_see("Force", '[value="Ember Root"]')
    wren.open("Look at Ember Root")
    wren.tap("Assess as Wren, with real dice")
    wren.submit("Assess", total=10)
    wren.sees("Force +3", '[value="Ember Root"]')

    wren.open("All-round")
    wren.tap("Fill the pot")
    gm.go("Kitchen")
    gm.sees("Wren rolls 4d6+1", ".stove")
    gm.tap("Empty")
    wren.sees("The pot is empty")
    wren.page.get_by_role("searchbox").fill("egg")
    wren.does_not_see("Potato", ".shelves")
    for _ in range(3):
        wren.control("Egg").tap()
    # Three portions are DC 8, and +3 Force is one Advantage.
    gm.sees("needs 8", ".stove")
    wren.sees("Force 4d6", ".eaters")
    wren.unfold("Use real dice")
    wren.fill(dice="4 2 5 3")
    wren.tap("Cook")
    wren.sees("15 against 8", "dialog")
    wren.tap("To the table")
    gm.tap("Everyone eats")
    gm.sees("ate", "dialog")
    gm.close()

    pip.sees("Force 4d6 3 actions left", '[data-key="force"]')
    pip.tap("Force")
    pip.sees("Force 4d6 2 actions left", '[data-key="force"]')
    pip.unfold("DC, real dice")
    pip.fill(dc=12, dice="3,3,3,3")
    gm.go("Party")
    gm.tap("Everyone rolled")
    pip.sees("1 action left", '[data-key="force"]')
    pip.tap("Force")
    pip.sees("12, passing DC 12", "#toasts")
    pip.sees("Force 3d6", '[data-key="force"]')
    expect(pip.page.locator("main [name=dice]")).to_have_value("")

    cooked = next(s["step"] for s in five_star("log")["steps"] if s["command"] == "cook")
    gm.go("History")
    gm.tap(f"Go back to step {cooked - 1}")
    wren.sees("\N{MULTIPLICATION SIGN}6", '[value="Egg"]')
    wren.tap("Put back 3x Egg")
    wren.unfold("Use real dice")
    wren.fill(total=7)
    wren.tap("Cook")
    pip.sees("Ruined. Whoever eats it saves against DC 8")
    pip.open("Eat it anyway, with real dice")
    pip.submit("Eat", total=7)
    pip.sees("Wellness 4", ".vitals")
