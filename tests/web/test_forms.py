"""Forms that edit send only what was edited."""

from html.parser import HTMLParser

from tests.terminal import named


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
