"""Forms that edit send only what was edited."""

import re
from html import unescape
from html.parser import HTMLParser

from stockpot.core.command import Change
from tests.terminal import named
from tests.web.hosting import hosting, words


class Form(HTMLParser):
    """What a browser would send for a form that nobody touched."""

    def __init__(self, html):
        super().__init__()
        self.values, self._select = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.values.setdefault(self._select, []).append(attrs["value"])
        elif tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            self.values.setdefault(attrs["name"], []).append(attrs.get("value", ""))


def edit(hosted, table, address, name, changes):
    gm = hosted.seated("gm")
    form = Form(gm.get(f"/form/{address}", params={"name": name}).text)
    answer = gm.post(f"/do/{address}", data=form.values | changes)
    assert answer.is_success, answer.text
    return table("log --last 1")["steps"][0]["arguments"]


def test_one_changed_skill_is_all_that_is_sent(road, five_star):
    sent = edit(road, five_star, "party/set", "Wren", {"skills=force": "5d6"})
    assert sent == {"name": "Wren", "skills": ["force=5d6"]}


def test_counting_a_special_ingredient_again_keeps_its_effects(road, five_star):
    assert edit(road, five_star, "pantry/set", "Glowcap", {"uses": 4}) == {
        "name": "Glowcap",
        "uses": 4,
    }


def test_unticking_the_last_talent_or_quality_takes_it_away(saga, dbu):
    edit(saga, dbu, "party/set", "Mina", {"talents": []})
    assert "Leftover Planner" not in named(dbu("party list")["party"], "Mina")["traits"]
    edit(saga, dbu, "pantry/set", "Tofu", {"qualities": [], "versatile_as": ""})
    tofu = named(dbu("pantry list")["pantry"], "Tofu")
    assert (tofu["qualities"], tofu["versatile_as"]) == ([], None)


def test_a_player_is_offered_only_their_own_characters_and_no_game_masters_field(road):
    form = road.seated("Pip").get("/form/forage").text
    assert "Pip" in form
    assert "Bramble" not in form and 'name="finds"' not in form


def test_a_shelf_that_is_kept_between_steps_still_follows_the_clock_and_the_secrets(saga, dbu):
    mina = saga.seated("Mina")
    dbu("pantry add Trout --group protein --grade 1 --quality incredibly-fresh")
    assert "Incredibly Fresh, 60 min" in mina.get("/kitchen").text
    dbu("wait 45")
    assert "Incredibly Fresh, 15 min" in mina.get("/kitchen").text
    dbu("pantry hide Trout --difficulty 9")
    assert "Incredibly Fresh" not in mina.get("/kitchen").text


def test_of_more_names_than_a_form_can_hold_any_may_be_typed(saga, monkeypatch):
    monkeypatch.setattr("stockpot.web.forms.MOST_ITEMS", 3)
    form = saga.seated("gm").get("/form/pantry/reserve").text
    assert form.count("<option") == 3 and '<input name="name"' in form


def test_editing_from_more_asks_whom_first_and_keeps_their_talents(saga, dbu, phones):
    before = named(dbu("party list")["party"], "Mina")["traits"]
    gm = phones(saga.link("gm"))
    gm.go("More")
    gm.open("Edit character")
    gm.submit("Next", name="Mina")
    gm.dialog.get_by_label("Snack Fiend").check()
    assert gm.fits()
    gm.submit("Save")
    gm.sees("Gains Snack Fiend")
    assert named(dbu("party list")["party"], "Mina")["traits"].keys() == {*before, "Snack Fiend"}


def test_a_talent_is_added_to_the_others_and_one_that_goes_is_named(saga, dbu):
    assert dbu("party set Mina --talent snack-fiend")["summary"] == "Mina: Gains Snack Fiend."
    left = dbu("party set Mina --remove-talent leftover-planner")
    assert left["summary"] == "Mina: Loses Leftover Planner."
    assert "Snack Fiend" in left["character"]["traits"]
    assert "does not have" in dbu.refuses("party set Mina --remove-talent leftover-planner")
    assert "Snack Fiend" in dbu("party set Mina --clear talents")["summary"]


def test_an_ingredient_names_the_quality_that_it_loses(saga, dbu):
    assert "Versatile" in dbu("pantry set Tofu --quality none")["notes"][-1]


def test_every_correction_opens_filled_in(either):
    gm, game = either.seated("gm"), either.table.campaign.view()
    for path, kind in either.table.commands.items():
        if kind.correction and issubclass(kind, Change):
            address, subject = f"/form/{path.replace(' ', '/')}", kind.field_for("subject")
            chosen = {subject.name: game.options(subject.ask)[0]} if subject else {}
            assert bool(subject) == words(gm.get(address)).endswith("Next"), path
            assert 'name="was:' in gm.get(address, params=chosen).text, path


def test_the_advisers_create_button_saves_the_recipe_that_it_advised(dbu):
    dbu("party add Mina --race earthling --power-level 10 --cooking-ranks 4")
    dbu("pantry add Lard --group fats --grade 3 --count 9", "pantry add Udon --count 9")
    advised = dbu("recipe advise Mina --maximize saving_throws")["recipes"]
    assert any("fats" in recipe["groups"] for recipe in advised)
    with hosting(dbu.path) as hosted:
        gm = hosted.seated("gm")
        page = gm.post("/do/recipe/advise", data={"who": "Mina", "maximize": "saving_throws"})
        buttons = re.findall(r'href="\.(/form/recipe/add[^"]*)"', page.text)
        for recipe, button in zip(advised, buttons, strict=True):
            gm.post("/do/recipe/add", data=Form(gm.get(unescape(button)).text).values)
            (saved,) = dbu("recipe list")["recipes"]
            assert (saved["bonus"], saved["groups"]) == (recipe["bonus"], recipe["groups"])
            dbu("undo")


def test_a_form_opens_with_an_alias_or_a_stranger_rather_than_dropping_it(saga):
    form = saga.seated("gm").get("/form/recipe/add", params={"groups_": ["Sweets", "gravel"]})
    assert Form(form.text).values["groups"] == ["Fats, Oils and Sweets", "gravel"]


def test_a_new_status_from_a_form_keeps_its_comma_and_is_then_known_to_the_terminal(
    road, five_star
):
    fields = {"name": "Kipper", "statuses": "Salt, Smoked"}
    assert road.seated("gm").post("/do/homebrew/ingredient", data=fields).is_success
    five_star("pantry add Apple", "pantry set Apple --status 'Salt, Smoked, Healthy'")
    apple = named(five_star("pantry list")["pantry"], "Apple")
    assert apple["statuses"] == ["salt-smoked", "healthy"]


def test_every_entrys_form_saves_it_as_it_was_when_each_box_is_sent_again(either):
    gm, campaign = either.seated("gm"), either.table.campaign
    for kind in filter(lambda kind: kind.edit_title, either.table.commands.values()):
        address = kind.path.replace(" ", "/")
        for slug, entry in list(getattr(campaign.view().rules, kind.section).items())[-12:]:
            form = Form(gm.get(f"/form/{address}", params={"name": entry.name}).text).values
            sent = {name: value for name, value in form.items() if not name.startswith("was:")}
            assert (answer := gm.post(f"/do/{address}", data=sent)).is_success, words(answer)
            rules = campaign.view().rules
            saved = getattr(rules, kind.section)[slug]
            assert saved == entry.but(**{"starter": False} if hasattr(entry, "starter") else {})


def test_one_entry_is_edited_and_deleted_on_a_phone(saga, dbu, phones):
    dbu("homebrew quality Zesty --effect 'wound +2(bT), state drunk' --reminder Sour --group carbs")
    gm = phones(saga.link("gm"))
    gm.go("More")
    gm.follow("Rules")
    gm.open("Show and edit")
    assert gm.fits()
    gm.tap("Edit", gm.dialog.get_by_role("group", name="Zesty"))
    gm.sees("Edit quality", "dialog")
    gm.dialog.get_by_label("Effects").first.fill("Wound +3(bT)")
    gm.submit("Preview", reminder="")
    gm.sees("only a trial", "dialog")
    gm.submit("Save")
    gm.sees("Saved a homebrew quality", "dialog")
    said = dbu.says("rules show zesty")
    assert "Wound +3(bT)" in said and "Drunk" in said and "Sour" not in said
    gm.close()
    gm.open("Show and edit")
    gm.tap("Delete", gm.dialog.get_by_role("group", name="Zesty"))
    gm.sees("Delete an entry", "dialog")
    gm.submit("Preview")
    gm.sees("loses Zesty", "dialog")
    gm.submit("Save")
    gm.sees("Deleted a homebrew entry")
    assert "Nothing is called" in dbu.refuses("rules show zesty")
