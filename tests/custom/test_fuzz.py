"""A stranger's file is refused or played, and nothing in it can do worse."""

import tomllib
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest
import tomli_w

from stockpot.core.errors import Refusal
from stockpot.core.fields import Upload
from stockpot.core.progress import watching
from stockpot.games.custom.api import AddCharacter, Preview
from stockpot.games.custom.authoring.examples import proven
from stockpot.games.custom.authoring.files import read, schema
from stockpot.games.custom.authoring.lines import Lines
from stockpot.games.custom.manifest import CUSTOM
from stockpot.games.custom.rules import limits
from stockpot.games.custom.rules.formulas.compiler import CALLABLE
from stockpot.games.custom.rules.working import explain
from tests.custom.conftest import HEADER
from tests.custom.test_guide import FILES

TEXTS = [file.read_text("utf-8") for file in FILES]
KEYS = sorted(
    {key for m in schema()["$defs"].values() for key in m.get("anyOf", [m])[0]["properties"]}
    | {"values", "concealed", "replace", "with_", "from_", "pack", "", "a.b", "model_config", "é"}
)
ODD = [
    0, -1, 1, 2, 0.5, 1e-300, 1e308, 10**12, -(10**12), 10**30, float("inf"), float("nan"),
    True, False, "", " ", "*", "1/0", "1e999999999", "1d0", "9999d9999", "0d6", "1d6", "2d6+1",
    "5-1", "{", "{1/0}", "{1d6}", "\x00", "²", "0x Egg", "x" * 2000, "any", [], [""], ["a", "a"],
    [1], [[]], [{}], {}, {"a": {}}, tomllib.loads("a = 1979-05-27")["a"],
]  # fmt: skip
ATOMS = [
    "0", "1", "2", "-3", "0.5", "40", "999999999999", "1d6", "2d20", "0d6", "30d6", "3 days", "yes",
    '""', '"hot"', '"Egg"', "tier", "size", "tags", "die", "level", "name", "pot", "kinds",
    "eaters", "cook.level", "eater.name", "margin", "outcome", "once",
]  # fmt: skip
SIGNS = ["+", "-", "*", "/", "//", "%", "^", "=", "<", "<>", "and", "or", "in", "not in", "."]
KITCHEN = (
    HEADER
    + """
[attributes]
character = { level = 3 }
ingredient = { tier = 1, size = ["s", "l"], tags = { any_of = ["hot", "wet"] }, die = "1d4" }
[tables]
menu = { columns = ["n", "dish"], rows = [["1-3", "Pie"]] }
[ingredients]
Egg = { tier = 0, tags = ["hot"] }
Yam = { tier = 0.5, size = "l" }
[examples]
one = { pot = ["2x Egg", "Yam"], total = 3, expect = {} }
[stats]
wits = {}
[checks]
cooking = { dice = "1d6" }
[cooking]
check = "cooking"
"""
)


def verdict(text):
    """Anything but a refusal fails the test."""
    try:
        proven(CUSTOM.new(), Upload(name="theirs.toml", data=text.encode()))
    except Refusal:
        return "refused"
    return "played"


def places(value, spot=()):
    """Each key and list item, with what holds it."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key, (*spot, key)
            yield from places(value[key], (*spot, key))


def formula(dice, depth):
    if not depth or dice.random() < 0.25:
        return dice.choice(ATOMS)
    if dice.random() < 0.3:
        return f"({formula(dice, depth - 1)} {dice.choice(SIGNS)} {formula(dice, depth - 1)})"
    values = (formula(dice, depth - 1) for _ in range(dice.choice([0, 1, 1, 1, 2, 2, 2, 3, 4])))
    return f"{dice.choice([*CALLABLE, 'menu'])}({', '.join(values)})"


def with_a_wrong_value(dice):
    file = tomllib.loads(dice.choice(TEXTS))
    found = list(places(file))
    section = dice.choice(list(file))
    holder, key, _ = dice.choice([each for each in found if each[2][0] == section])
    other, name, _ = dice.choice(found)
    value = deepcopy(dice.choice([other[name], dice.choice(ODD), dice.choice(ODD)]))
    how = dice.random()
    if how < 0.1:
        del holder[key]
    else:
        holder[dice.choice(KEYS) if how < 0.5 and isinstance(holder, dict) else key] = value
    return tomli_w.dumps(file)


def with_a_slip_of_the_pen(dice):
    text = dice.choice(TEXTS)
    at = dice.randrange(len(text))
    slip = dice.choice(["", *"[]{}\"'=.,#\n\\-(09", '"""', "\u2028", "\ufeff"])
    return text[:at] + slip + text[at + dice.randrange(3) :]


def with_any_formula(dice):
    text = formula(dice, dice.choice([1, 2, 3]))
    use = dice.choice([{"say": f"{{{text}}}"}, {"modifier": "wits", "amount": text}])
    return KITCHEN + tomli_w.dumps({"effects": [use | {"each": "yes"}]}).replace(
        "[[effects]]", "[[cooking.effects]]"
    )


@pytest.mark.parametrize(
    ("stranger", "files"),
    [(with_a_wrong_value, 80), (with_a_slip_of_the_pen, 40), (with_any_formula, 40)],
)
def test_any_file_is_refused_or_played(stranger, files):
    verdicts = Counter(verdict(stranger(Random(seed))) for seed in range(files))
    assert min(verdicts["refused"], verdicts["played"]) >= files // 20


def test_checking_a_file_reports_its_progress():
    told = []
    with watching(lambda doing, share: told.append((doing, share))):
        verdict(KITCHEN.replace("[stats]", "two = { expect = {} }\n[stats]"))
    assert ("Checking the rules", 0) in told
    assert told[-1] == ("Playing the examples", 0.5)


def test_any_formula_is_refused_or_explains_itself():
    game = CUSTOM.begin(Upload(name="theirs.toml", data=KITCHEN.encode()))
    game.set_rule("house_rules", "unlimited_pantry", True)
    AddCharacter(name="Ash").run(game)
    context, dice = Preview(ingredients=["2x Egg", "Yam"]).previewed(game).context, Random(0)
    answered = 0
    for _ in range(4000):
        text = formula(dice, dice.choice([1, 1, 2, 3]))
        with suppress(Refusal):
            explain(context.but().at(0), text)
            answered += 1
    assert answered > 400


@pytest.mark.parametrize("text", TEXTS, ids=[file.stem for file in FILES])
def test_every_key_is_found_on_its_own_line(text):
    lines, rows = Lines(text), text.split("\n")
    for _, key, spot in places(tomllib.loads(text)):
        assert isinstance(key, int) or key in rows[lines.of(spot) - 1]


def numbered(line, times):
    return "".join(line.format(n=n, next=n + 1) for n in range(times))


ROLLS = numbered(
    'r{n} = {{ dice = 1, results = [{{ on = 1, effects = [{{ roll = "r{next}" }}] }}] }}\n', 199
)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            "[formulas]\n" + numbered('f{n} = "f{next}"\n', 3000),
            "has 3,000 entries, and may have 1,000",
        ),
        ("[formulas]\nf50 = 1\n" + numbered('f{n} = "f{next} + f{next}"\n', 50), "60 steps deep"),
        (f'[cooking]\neffects = [{{ roll = "r0" }}]\n[rolls]\n{ROLLS}', "over 8 tables deep"),
        ("[attributes.character]\nluck = { least = 1e300 }", "luck.least"),
        ('[examples.a]\nthen = [{ wait = "1d6" }]\nexpect = {}', "wait needs a number"),
        ("[examples.a]\nset = { a = {} }\nexpect = {}", "line 5: examples.a.set.a: should be a"),
    ],
    ids=range(6),
)
def test_a_file_past_a_limit_is_told_why(text, reason):
    with pytest.raises(Refusal, match=reason):
        proven(CUSTOM.new(), Upload(name="theirs.toml", data=(HEADER + text).encode()))


HEAVY = {
    "formulas": ('[cooking]\ntakes = "sum(' + "+".join(["copies"] * 50) + ')"', "200x Egg"),
    "odds": ('[cooking]\ncheck = "c"\n[checks.c]\ndice = "1d40"\nbonus = "1d40"', "Egg"),
    "recipes": ("[cooking]\n[recipes]\n" + numbered('r{n}.needs = ["2x Egg"]\n', 900), "Egg"),
}


@pytest.mark.parametrize("kind", HEAVY)
def test_examples_that_are_each_allowed_have_a_limit_together(kind, monkeypatch):
    """Even those that expect to be refused."""

    def check(rules, pot, times):
        expected = "refused = true" * ("recipes" in rules)
        examples = numbered(
            f'e{{n}} = {{{{ pot = ["{pot}"], expect = {{{{{expected}}}}} }}}}\n', times
        )
        text = f"{HEADER}{rules}\n[ingredients.Egg]\n[examples]\n{examples}"
        proven(CUSTOM.new(), Upload(name="theirs.toml", data=text.encode()))

    monkeypatch.setattr(limits, "EXAMPLE_STEPS", 100_000)
    check("[cooking]", "Egg", 40)
    check(*HEAVY[kind], 1)
    with pytest.raises(Refusal, match=r"over 100,000 steps of work\. Keep only the \d+ before it"):
        check(*HEAVY[kind], 40)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_most_examples_that_a_file_may_have_fit_if_they_are_ordinary(file, monkeypatch):
    upload = Upload(name=file.name, data=file.read_bytes())
    share = limits.EXAMPLE_STEPS * len(read(upload).examples) // limits.EXAMPLES
    monkeypatch.setattr(limits, "EXAMPLE_STEPS", share)
    proven(CUSTOM.new(), upload)
