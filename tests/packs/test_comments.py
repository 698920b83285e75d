"""What a form or an import writes into a pack leaves its author's comments alone."""

import re
import tomllib
from pathlib import Path

import pytest

from tests.packs.packs import SMOKED

EEL = '[ingredients.eel]\nname = "Eel" #ruled by Ana\ngroup = "protein"\ngrade = 2 # for now\n'
LAYOUTS = {
    "tables": """# one
[bonuses.picnic] # two
name = "Picnic" # three
no_grade_above = 2 # four
needs = { protein = 1 } # five
effects = [ # six
  # seven
  { kind = "reminder", text = "No. #1" }, # eight
]

# nine
[qualities.zesty]
name = "Zesty"
effects = []
""",
    "scattered": """[bonuses.picnic.needs] # one
protein = 1 # two
[qualities.zesty]
name = "Zesty"
effects = []
text = '''
[bonuses.picnic]'''
[bonuses.picnic]
name = "Picnic" # three
[[bonuses.picnic.effects]]
kind = "restore"
# four
[[bonuses.picnic.effects]] # five
kind = "restore" # six""",
    "inline entries": """[bonuses] # one
picnic = { name = "Picnic", effects = [], needs = { protein = 1 } } # two
# three
brunch = { name = "Brunch", effects = [] } # four
""",
    "dotted keys": """[bonuses]
picnic.name = "Picnic" # one
picnic.effects = []
brunch.name = "Brunch" # two
brunch.effects = []
picnic.needs.protein = 1 # three
picnic.no_grade_above = 2 # four
""",
    "no headers": """bonuses.picnic.name = "Picnic" # one
bonuses.picnic.effects = []
bonuses.picnic.needs.protein = 1 # two
""",
    "an inline section": 'bonuses = { picnic = { name = "Picnic", effects = [] } } # one\n',
    "a comment elsewhere": """bonuses = { picnic = { name = "Picnic", effects = [] } }
[qualities.zesty] # one
name = "Zesty"
effects = []
""",
}


def exported(table):
    table("pack export mine out.toml")
    return Path("out.toml").read_text("utf-8")


def test_a_new_entry_goes_after_all_that_the_author_wrote(mina, pack):
    text = f"# From the river arc\n{SMOKED}\n{EEL}"
    mina(f"pack add {pack(text)}", "homebrew quality Zesty --reminder 'Sharp, too' --pack mine")
    assert exported(mina).startswith(text)
    assert [e["name"] for e in mina("pack check out.toml")["entries"]] == ["Smoked", "Zesty", "Eel"]


def test_anas_ruling_stays_on_the_eel_when_an_import_regrades_it(mina, pack):
    Path("fish.csv").write_text("Name,Group,Grade\nEel,Protein,3\nPike,Protein,1\n")
    mina(f"pack add {pack(EEL)}", "catalogue import fish.csv --pack mine")
    text = exported(mina)
    assert text.startswith(EEL.replace("grade = 2", "grade = 3"))
    assert tomllib.loads(text)["ingredients"]["pike"]["grade"] == 1


def test_a_comment_on_a_field_that_is_dropped_keeps_its_line(mina, pack):
    text = f'{SMOKED}group = "protein" # fish too\n'
    mina(
        f"pack add {pack(text)}",
        "homebrew quality Smoked --clear group --effect 'soak +1' --pack mine",
    )
    assert '\n# group = "protein" # fish too\n' in exported(mina)


@pytest.mark.parametrize("name", ["Picnic", "Supper"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_comment_survives_however_the_pack_is_laid_out(mina, pack, layout, name):
    text = LAYOUTS[layout]
    mina(f"pack add {pack(text)}")
    saved = mina(f"homebrew bonus {name} --effect 'soak +1' --needs '2 carbs' --pack mine")
    expected = tomllib.loads(text)
    expected["bonuses"] |= tomllib.loads(saved["toml"])["bonuses"]
    written = exported(mina)
    assert tomllib.loads(written) == expected
    comments = [sorted(re.findall(r"# [a-z]+$", each, re.MULTILINE)) for each in (text, written)]
    assert comments[0] == comments[1] != []


def test_a_new_entry_leaves_the_layout_of_a_pack_with_no_comments_alone(mina, pack):
    mina(f"pack add {pack(SMOKED)}", "homebrew quality Zesty --effect restore --pack mine")
    assert exported(mina).startswith(SMOKED)
