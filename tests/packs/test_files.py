import re
from pathlib import Path

import pytest

from stockpot import games
from stockpot.core.fields import Upload
from stockpot.core.text import decode
from stockpot.packs import source
from tests.packs.packs import EEL, SAILING, SMOKED, held
from tests.sweeps import EVERY_GAME
from tests.terminal import Terminal, named, stockpot


@pytest.mark.parametrize("game", EVERY_GAME)
def test_a_new_pack_is_for_the_campaigns_game_and_its_examples_are_sound(game):
    table = Terminal(Path("here.stockpot"), game)
    assert stockpot("pack", "new", "desert", "--name", 'The "Dry" Arc').exit_code == 0
    assert table("pack check desert.toml")["entries"] == []
    file = Path("desert.toml")
    file.write_text(re.sub(r"(?m)^# (?=[\[\]]|\w+ =|  \{)", "", file.read_text()))
    table("pack add desert.toml")
    assert held(table)['The "Dry" Arc']["ingredients"] == 1
    assert "already exists" in table.refuses("pack new desert.toml")


@pytest.mark.parametrize("game", EVERY_GAME)
def test_the_games_own_pack_is_a_sound_homebrew_pack(game):
    checked = stockpot("pack", "check", games.load(game).folder / "pack.toml", "--rules", game)
    assert checked.exit_code == 0, checked.stderr


@pytest.mark.parametrize("header", ["", "[pack]\ngame = 'five-star'\n"])
def test_with_no_campaign_a_pack_is_checked_in_its_own_game(pack, header):
    assert "for 5 Star Adventure" in stockpot("pack", "check", pack(header + SAILING)).stdout


@pytest.mark.parametrize("verb", ["add", "check"])
@pytest.mark.parametrize("header", ["", "[pack]\ngame = '5 Star Adventure'\n"])
def test_a_pack_is_refused_in_the_other_game(dbu, pack, header, verb):
    refusal = dbu.refuses(f"pack {verb} {pack(header + SAILING)}")
    assert refusal.startswith("mine.toml is a pack for 5 Star Adventure, not for Dragon Ball")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_pack_reads_alike_however_it_was_saved(dbu, encoding, ending):
    text = (SMOKED + EEL).replace('"Eel"', '"Anguille fumée"').replace("\n", ending)
    Path("saved.toml").write_bytes(text.encode(encoding))
    entry = named(dbu("pack check saved.toml")["entries"], "Anguille fumée")
    assert entry["says"] == ["Protein; grade 2; Smoked"]


@pytest.mark.parametrize(
    "name", ["勃尔窖蹈\N{RIGHT SINGLE QUOTATION MARK}s", "🍙 ½", "Борщ €", "é"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_utf_8_is_never_taken_for_a_windows_file(name, encoding):
    for text in (name, EEL.replace("Eel", name), f"# coding: cp1252\n{name}"):
        assert decode(Upload(name="any", data=text.encode(encoding))).text == text


def test_a_picture_is_not_a_pack(dbu):
    Path("map.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert "map.png cannot be read as text" in dbu.refuses("pack add map.png")


def test_a_campaign_carries_its_packs_comments_and_all(mina, pack):
    text = f"# From the river arc\n{SMOKED}{EEL}"
    mina(f"pack add {pack(text)}")
    Path("mine.toml").unlink()
    mina.path = mina.path.rename("moved.stockpot")
    assert mina("pantry add Eel", "preview Eel")["characters"][0]["modifiers"]["soak"] == 6
    mina("pack export mine")
    assert Path("mine.toml").read_text() == text


def test_an_override_changes_only_the_fields_that_it_gives_unless_it_replaces(dbu, pack):
    def says(text):
        return dbu(f"pack check {pack(text)}")["entries"][0]["says"]

    gourmet = "[bonuses.gourmet]\nname = 'Gourmet'\neffects = [{ kind = 'restore' }]\n"
    assert says(gourmet)[1:] == ["needs an ingredient of grade 3"]
    assert says(f"{gourmet}replace = true")[1:] == []


def test_a_later_pack_wins_and_an_update_keeps_its_place(mina, pack):
    mina(f"pack add {pack('numbers.first_target = 11', 'one')}", "pantry add Rice")
    mina(f"pack add {pack('numbers.first_target = 12', 'two')}")
    said = mina.says(f"pack add {pack('numbers.first_target = 13', 'one')}")
    assert "Also changed by the pack two, which wins: numbers.first_target" in said
    assert mina("preview Rice")["target"] == 12
    assert mina("pack remove two", "preview Rice")["target"] == 13
    assert mina("rules set first-target 9", "preview Rice")["target"] == 9


def test_checking_and_a_dry_run_save_nothing(mina, pack):
    assert "Soak +2(bT)" in mina.says(f"pack check {pack(SMOKED)}")
    assert "New: qualities.smoked" in mina.says("pack add mine.toml --dry-run")
    assert held(mina) == {}


MODIFIER = "qualities.q = {{ name = 'Q', effects = [{{ kind = 'modifier', {} }}] }}".format


@pytest.mark.parametrize(
    ("text", "where", "fix"),
    [
        ("qualites.q.name = 'Q'", "qualites", "Did you mean qualities?"),
        ("name = 'Mine'", "name", "Put it under [pack]."),
        ("pack.gam = 'dbu'", "pack.gam", "Did you mean game"),
        ("pack.game = 'chess'", "pack.game", "Choose dbu, five-star, camp-meals, "),
        ("[[qualities]]\nname = 'Q'", "qualities", "in single brackets"),
        ("[qualities]\nname = 'Q'", "qualities", "Write [qualities.SLUG]."),
        ("ingredients.rice.grad = 2", "ingredients.rice.grad", "Did you mean grade?"),
        ("ingredients.rice.grade = true", "ingredients.rice.grade", "should be a number"),
        ("ingredients.rice.name = 2024-01-01", "ingredients.rice.name", "text in quotes"),
        ("ingredients.rice.group = 'Carbs'", "ingredients.rice.group", "mean carbohydrates?"),
        (
            "ingredients.rice.qualities = ['power-protein']",
            "ingredients.rice.qualities",
            "only Protein",
        ),
        (
            "ingredients.rice.aliases = ['BREAD']",
            "ingredients.rice.aliases",
            "means ingredients.bread",
        ),
        ("qualities.big-portion.effects = []", "qualities.big-portion.name", "mean big-portions?"),
        (
            "qualities.q = { name = 'Spicy', effects = [] }",
            "qualities.q.name",
            "[qualities.extremely-spicy]",
        ),
        (
            MODIFIER("stat = 'wound', amount = 1"),
            "qualities.q.effects #1.stat",
            "mean wound_rolls?",
        ),
        (MODIFIER("stat = 'soak', amont = 1"), "qualities.q.effects #1.amont", "mean amount?"),
        (MODIFIER("stat = 'soak', amount = '2bT'"), "qualities.q.effects #1.amount", "2(bT)"),
        (MODIFIER("stat = 'soak', amount = 'F'"), "qualities.q.effects #1.amount", "Food Group"),
        (MODIFIER("stat = 'max_ki', amount = '1d6'"), "qualities.q.effects #1.amount", "not dice"),
        ("hunger.effects = [{ kind = 'modifer' }]", "hunger.effects #1.kind", "mean modifier?"),
        (
            "bonuses.healthy.effects = [{ kind = 'versatile' }]",
            "bonuses.healthy.effects #1",
            "only a quality",
        ),
        ("bonuses.gourmet.no_grade_above = 2", "bonuses.gourmet.some_grade_of", "no Meal could"),
        ("races.majin.traits = ['sugar-rash']", "races.majin.traits", "mean sugar-rush?"),
        ("presets.offence.weights = { sook = 1 }", "presets.offence.weights", "mean soak?"),
        ("numbers.f_cp = 3", "numbers.f_cp", "Did you mean f_cap?"),
    ],
)
def test_a_mistake_names_file_entry_field_and_fix(dbu, pack, text, where, fix):
    [line] = dbu.refuses(f"pack add {pack(text)}").splitlines()
    assert line.startswith(f"mine.toml: {where}: ") and fix in line


@pytest.mark.parametrize(
    ("text", "where", "fix"),
    [
        ("places.forest.finds = { aple = 1 }", "places.forest.finds", "Did you mean apple"),
        ("places.forest.finds = {}", "places.forest.finds", "cannot be empty"),
        ("ingredients.egg.bonuses = { forse = 1 }", "ingredients.egg.bonuses", "mean force?"),
        ("ingredients.egg.statuses = ['glowin']", "ingredients.egg.statuses", "mean glowing?"),
        ("ingredients.egg.statuses = ['stuffed']", "ingredients.egg.statuses", "Heartiness"),
        ("statuses.strong.name = 'Force'", "statuses.strong.name", "means skills.force"),
        (
            "statuses.hungry.effects = [{ kind = 'modifier' }]",
            "statuses.hungry.effects #1",
            "amount",
        ),
    ],
)
def test_five_star_mistakes_do_too(five_star, pack, text, where, fix):
    [line] = five_star.refuses(f"pack add {pack(text)}").splitlines()
    assert line.startswith(f"mine.toml: {where}: ") and fix in line


def test_mistakes_come_together_and_one_does_not_breed_more(dbu, pack):
    text = SMOKED.replace('"soak"', '"sock"') + EEL.replace("protein", "protien") + "[number]"
    lines = dbu.refuses(f"pack check {pack(text)}").splitlines()
    assert [line.split(": ")[1] for line in lines] == [
        "number",
        "qualities.smoked.effects #1.stat",
        "ingredients.eel.group",
    ]


def test_a_setting_does_not_hide_a_mistake(dbu, pack):
    dbu("rules set f-cap 3")
    assert "numbers.f_cap" in dbu.refuses(f"pack add {pack('numbers.f_cap = 99')}")


def test_bad_toml_is_shown_with_its_line(dbu, pack):
    refusal = dbu.refuses("pack add " + pack(SMOKED.replace('"Smoked"', "Smoked")))
    assert refusal.startswith("mine.toml, line 3, is not valid TOML")
    assert "straight quotes" in refusal and refusal.endswith("name = Smoked")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("#" * (source.BYTES + 1), "limit of 10 MB"),
        ("[races]\n" + "r = { name = 'R' }\n" * (source.ENTRIES + 2), "limit of 50,000 entries"),
        ("a = " + "[" * 100_000, "nested more than 12"),
        ("a" + ".'a'" * 100_000 + " = 1", "nested more than 12"),
        ("a = [" + "1," * 100_000 + "]", "limit of 200 items"),
        ("[races.r]\n" * 200_000, "limit of 50,000 entries"),
        ("a = " + "9" * 5_000, "too long"),
        ("".join(f"groups.g{n}.effects = []\n" for n in range(201)), "at most 200"),
    ],
    ids=lambda value: value[:24],
)
def test_past_a_limit_a_pack_is_refused(dbu, pack, text, cause):
    assert cause in dbu.refuses(f"pack add {pack(text)}")


def test_brackets_and_dots_in_text_are_not_nesting(dbu, pack):
    noise = "[{." * 30
    text = f'# {noise}\n{SMOKED}text = """{noise}\n\\"{noise}"""\naliases = [\'a{noise[:70]}\']'
    assert dbu(f"pack check {pack(text)}")["entries"][0]["name"] == "Smoked"


def test_a_campaign_holds_only_so_many_packs(dbu, pack, monkeypatch):
    monkeypatch.setattr("stockpot.packs.store.PACKS", 1)
    dbu(f"pack add {pack(SMOKED)}", f"pack add {pack(SMOKED + EEL)}")
    assert "at most 1 packs" in dbu.refuses(f"pack add {pack(EEL, 'other')}")
