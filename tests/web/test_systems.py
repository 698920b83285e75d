"""The systems that are data, on the page: an evening of each, and what the shared pot carries."""

import re
from html import unescape
from json import loads
from pathlib import Path

import pytest

from stockpot import Campaign, demo, games
from stockpot.campaign.registry import commands
from stockpot.core.fields import Upload
from stockpot.web.library import Library
from stockpot.web.routes.pages import GM_SCREENS, SCREENS
from stockpot.web.shelves import shelves
from tests.custom.systems import TEA_HOUSE, TOADSTOOLS
from tests.web.hosting import follow, hosting, words

GUIDE = Path(__file__).parents[2] / "docs/systems"
EXAMPLES = {file.stem: file.read_bytes() for file in GUIDE.glob("*.toml")}
OWN = EXAMPLES | {"toadstools": TOADSTOOLS}


@pytest.fixture
def table(request, tmp_path):
    path = tmp_path / "table.stockpot"
    if request.param == "tea-house":
        with Campaign.create(
            path, "custom", system=Upload(name="tea.toml", data=TEA_HOUSE)
        ) as made:
            known = commands(made.game_type)
            for name in ("Ash, the Bold", "Birch"):
                made.run(known["party add"].parse({"name": name}))
            for name in ("Leaf", "Honey"):
                made.run(known["pantry add"].parse({"name": name, "count": 3}))
    elif request.param in OWN:
        system = Upload(name="own.toml", data=OWN[request.param])
        with Campaign.create(path, "custom", system=system) as made:
            known = commands(made.game_type)
            made.run(known["party add"].parse({"name": "Ash"}))
            for entry in made.view().rules.ingredients.values():
                made.run(known["pantry add"].parse({"name": entry.name, "count": 5}))
    else:
        demo.build(path, request.param).close()
    with hosting(path) as hosted:
        yield hosted


def playing(*systems):
    return pytest.mark.parametrize("table", systems, indirect=True)


def uses(table, name):
    return table.table.campaign.view().pantry.named(name).uses


def say(seat, key, value, who=0):
    return seat.post("/pot", data={"key": key, "who": who, "detail": value})


def cook(table, seat, **more):
    return seat.post("/pot/cook", data={"seal": table.table.pot.look().seal, **more})


def harvest(phone):
    phone.unfold("Harvest")
    phone.fill(**{"inputs=creature": "Wyvern"})


def hunt(phone):
    phone.unfold("Hunt")
    phone.fill(**{"inputs=place": "Forest"})


def scavenge(phone):
    phone.unfold("Scavenge")
    phone.fill(**{"inputs=target": 10, "inputs=yield": 2})


def with_help(phone):
    phone.tap("Heart")
    phone.sees("80%", ".odds")
    phone.tap("Yes", phone.page.get_by_label("Helped"))


def stew_for_two(phone):
    phone.tap("Trail Stew")
    phone.sees("6 \N{MULTIPLICATION SIGN} Basic Ingredient")
    phone.tap("Cedar", phone.page.get_by_label("For Cedar"))


def a_small_share(phone):
    phone.sees("3 \N{MULTIPLICATION SIGN} Ingredient")
    phone.tap("Anvil Yam")
    phone.sees("2 \N{MULTIPLICATION SIGN} Ingredient")
    phone.tap("1", phone.page.get_by_label("Kale: share"))


EVENINGS = {
    # At +5 against 10, either of two dice has 16 faces in 20.
    "monster-kitchen": (
        ("Ash", "Birch", harvest, with_help),
        ("96%", "DC 10 = 8 + 2"),
        ("Hit point maximum +", "until long rest", "Long rest", "last 3 days"),
    ),
    "camp-meals": (
        ("Ash", "Birch", hunt, stew_for_two),
        ("4 \N{MULTIPLICATION SIGN} Basic Ingredient", "Critical success"),
        ("Fortitude +1", "until new day", "New day", "last 2 days"),
    ),
    "dbu-0.9.3": (
        ("Mina", "Kale", scavenge, a_small_share),
        ("1 \N{MULTIPLICATION SIGN} Ingredient", "Target 14 = 10 + 4"),
        ("Soak +2", "from encounter start", "Encounter start", "No encounter"),
    ),
}


@playing(*EVENINGS)
def test_an_evening(table, phones):
    slug = table.table.campaign.game_type.slug
    (chef, scout, gather, order), in_the_pot, (gain, timing, event, party) = EVENINGS[slug]
    phone = phones(table.link(scout))
    phone.go("Me")
    gather(phone)
    phone.unfold("Use real dice")
    phone.fill(total=15)
    phone.touch(phone.page.locator(".asks[open] button"))
    phone.sees("15 against", "dialog")

    phone = phones(table.link(chef))
    order(phone)
    for text in in_the_pot:
        phone.sees(text, ".stove")
    assert phone.fits()
    phone.unfold("Use real dice")
    phone.fill(total=15 if slug == "camp-meals" else 14)
    phone.tap("Cook", phone.page.locator("form.cook"))
    phone.sees("Success", "dialog")
    phone.tap("To the table")
    phone.tap("Eat")
    phone.sees(f"{chef} ate", "dialog")
    phone.close()
    phone.go("Me")
    phone.sees(gain, ".effects")
    phone.sees(timing, ".effects")
    assert phone.fits()

    gm = phones(table.link("gm"))
    gm.go("Party")
    gm.sees(party)
    gm.tap(event)
    gm.sees(f"{event}: ", "dialog")
    phone.does_not_see(timing)


@playing("camp-meals")
def test_a_suggestion_fills_in_its_recipe_and_eaters_and_is_cooked_once(table):
    gm = table.seated("gm")
    plans = gm.post("/do/plan", data={"eaters": ["Ash"], "maximize": "fortitude"}).text
    sent = loads(unescape(re.search('data-fields="(.*?)"', plans)[1]))
    assert gm.post("/pot", data=sent).is_success
    assert "2 \N{MULTIPLICATION SIGN} Basic Ingredient" in words(gm.get("/kitchen"))
    seal = table.table.pot.look().seal
    assert "cooks Trail Stew" in words(cook(table, gm, total=15))
    assert "Look again" in words(cook(table, gm, seal=seal))
    assert uses(table, "Basic Ingredient") == 12


@playing("toadstools")
def test_a_suggestion_tells_the_pot_nothing_that_a_secret_decided(table):
    gm = table.seated("gm")

    def suggested():
        plans = gm.post("/do/plan", data={})
        gm.post("/pot", data=loads(unescape(re.search('data-fields="(.*?)"', plans.text)[1])))
        return words(plans), [detail.value for detail in table.table.pot.look().details]

    said, details = suggested()
    assert "for you to choose: Tonic and heat=high" in said and details == []
    gm.post("/do/pantry/reveal", data={"name": "Cap"})
    assert suggested()[1] == ["tonic", "high"]


@playing("dbu-0.9.3")
def test_a_plain_meal_is_cooked_from_an_empty_pot_once_and_only_with_real_shares(table):
    gm, kale = table.seated("gm"), table.table.campaign.view().party.named("Kale").id
    for key, value, who in (("choice:share", "4", kale), ("input:kitchen", "x", 0), ("x", "1", 0)):
        assert say(gm, key, value, who).is_client_error
    assert say(gm, "choice:share", "3", kale).is_success
    seal = table.table.pot.look().seal
    assert cook(table, gm, total=10).is_success
    assert uses(table, "Ingredient") == 0
    gm.post("/do/pantry/add", data={"name": "Ingredient", "count": 9})
    assert "Look again" in words(cook(table, gm, seal=seal))
    assert uses(table, "Ingredient") == 9


@playing("camp-meals")
def test_recipes_and_rations_follow_the_pantry_and_who_is_here(table):
    gm = table.seated("gm")
    assert "Trail Stew Can be made now" in words(gm.get("/kitchen"))
    # Six rations feed three twice, and 14 Basic Ingredients make two stews for three.
    assert "last 2 days. With the cheapest meals cooked, it lasts 4" in words(gm.get("/party"))
    gm.post("/do/pantry/set", data={"name": "Basic Ingredient", "uses": 4})
    for seat in (gm, table.seated("Ash")):
        assert "Trail Stew needs 6" in words(seat.get("/kitchen"))
    gm.post("/do/party/away", data={"who": "Cedar"})
    assert "Trail Stew Can be made now" in words(gm.get("/kitchen"))
    assert "The food will last 3 days" in words(gm.get("/party"))


@playing("tea-house")
def test_a_groups_own_system_asks_its_cook_and_its_eaters(table):
    gm, ash = table.seated("gm"), table.seated("Ash")
    assert "Sweet Tea Can be made now. Honey and Leaf" in words(ash.get("/kitchen"))
    ash.post("/pot", data={"fill": ["Honey", "Leaf"]})
    assert "Sweet Tea" in words(cook(table, ash))
    assert 'name="choices=mood" value="calm"' in ash.get("/character").text
    ash.post("/do/eat", data={"who": "Ash, the Bold", "choices=mood": "calm"})
    assert "Poise +1" in words(ash.get("/character"))
    ash.post("/pot", data={"fill": ["Honey", "Leaf"]})
    cook(table, ash)
    assert "Eat, and keep that" in words(ash.get("/character"))
    assert [s for s in SCREENS + GM_SCREENS if not gm.get(f"/{s}").is_success] == []


@playing(*EXAMPLES)
def test_every_screen_follows_a_file_that_is_not_built_in(table):
    gm, game = table.seated("gm"), table.table.campaign.view()
    for stock in game.shelf()[:4]:
        gm.post("/pot", data={"add": stock.name})
    shown = {screen: gm.get(f"/{screen}") for screen in SCREENS + GM_SCREENS}
    assert [screen for screen, page in shown.items() if not page.is_success] == []
    screen, expected = {
        "Pairs of Tastes": ("kitchen", "Helper"),
        "Rations Only": ("party", "The food will last 2 days."),
        "Roles and Tiers": ("kitchen", "A dish needs exactly one base."),
        "Tags and Priorities": ("kitchen", "Glazed roast Can be made now."),
    }[game.title]
    assert expected in words(shown[screen])


@playing("dbu-0.9.3")
def test_a_hidden_special_shows_a_player_nothing_of_what_it_does(table):
    gm, mina = table.seated("gm"), table.seated("Mina")
    odd = {"name": "Odd Root", "effects": "Glows in the dark", "hidden": 12}
    assert gm.post("/do/pantry/add", data=odd).is_success
    mina.post("/pot", data={"add": "Odd Root"})
    assert "Glows" in gm.get("/kitchen").text
    seen = [mina.get("/kitchen"), cook(table, mina, total=20), *map(mina.get, SCREENS)]
    seen += [table.seated("Kale").get("/character")]
    assert all(page.is_success and "Glows" not in page.text for page in seen)


def test_the_start_page_says_whom_each_game_is_for_and_starts_it(tmp_path):
    with hosting(Library(tmp_path)) as hosted:
        owner = hosted.joined(hosted.site.key)
        page = owner.get("").text
        described = re.findall(r"<h3>(.*)</h3>\s*<p[^>]*>For ", page)
        assert {game.title for game in games.GAMES.values()} == set(described)
        for form in re.findall('href="(start/(?:new|calc)/.*?)"', page):
            assert owner.get(form).is_success
        assert "Trail Stew" in words(owner.post("start/calc/camp-meals", data={"recipe": "Trail"}))
        gm = follow(owner, owner.post("start/new/camp-meals", data={"name": "Road"}))
        assert "Nobody here knows a recipe" in words(gm.get("kitchen"))
        assert "Set the table" in words(gm.get("party"))


def test_a_tile_says_how_long_a_part_keeps_in_a_unit_that_suits(tmp_path):
    with demo.build(tmp_path / "delve.stockpot", "monster-kitchen") as campaign:
        known = commands(campaign.game_type)
        for minutes, left in ((0, "3 days"), (24 * 60 + 1, "47 hours"), (46 * 60, "119 min")):
            if minutes:
                campaign.run(known["wait"](minutes=minutes))
            facts = {i.name: i.facts for shelf in shelves(campaign.view()) for i in shelf.items}
            assert facts["Heart"].endswith(f", {left}")
