"""Two campaigns that differ only in what players have not met look the same to a player."""

from itertools import chain

import pytest

from stockpot import Refusal
from stockpot.campaign.history import Step
from stockpot.campaign.registry import commands
from stockpot.core.actor import GM, Actor
from stockpot.core.command import Change
from stockpot.core.fields import Upload, params
from tests.campaign.test_roles import playing
from tests.campaign.walk import Walk, attempt, stocked
from tests.sweeps import EDIBLE, ENGINES, EVERY_GAME, OPEN_POT, SYSTEMS, VENOM, fill_larder

HEADER = '[pack]\nname = "Secrets"\ngame = "{}"\n'
PLAIN = {
    "dbu": """
[ingredients]
moon-pear = { name = "Moon Pear", group = "fruit-vegetables", grade = 2, hidden = 900 }
""",
    "five-star": """
[ingredients]
moon-pear = { name = "Moon Pear", group = "special", healthiness = 1, heartiness = 2, hidden = 900 }
[places]
glade = { name = "Glade", finds = { moon-pear = 1 } }
grotto = { name = "Grotto", finds = { apple = 1 } }
[presets]
brawl = { name = "Brawl", weights = { force = 1 } }
""",
}
LOADED = {
    "dbu": """
[states]
haunted = { name = "Haunted", effects = [{ kind = "reminder", text = "Boo" }] }
[qualities]
hexed = { name = "Hexed", effects = [{ kind = "state", state = "haunted" }] }
[ingredients.moon-pear]
name = "Moon Pear"
aliases = ["Witch Fruit"]
text = "Haunted."
group = "fruit-vegetables"
grade = 2
qualities = ["hexed"]
hidden = 901
""",
    "five-star": """
[statuses]
hexed = { name = "Hexed", effects = [{ kind = "reminder", text = "Boo" }] }
[ingredients.moon-pear]
name = "Moon Pear"
aliases = ["Witch Fruit"]
text = "Haunted."
group = "special"
healthiness = 1
heartiness = 2
bonuses = { harm = 3 }
statuses = ["hexed"]
hidden = 901
[places]
glade = { name = "Glade", finds = { moon-pear = 1 } }
[presets]
brawl = { name = "Brawl", weights = { force = 1, hexed = 5 } }
""",
}
UNMET = {
    "dbu": """
[ingredients.chicken]
qualities = ["hexed"]
[ingredients.rice-wraith]
name = "Rice Wraith"
group = "carbohydrates"
grade = 3
qualities = ["hexed"]
""",
    "five-star": """
[ingredients.chicken]
statuses = ["hexed"]
[ingredients.potion-moss]
name = "Potion Moss"
group = "special"
healthiness = 3
heartiness = 3
statuses = ["hexed"]
[places.grotto]
name = "Grotto"
finds = { apple = 1, potion-moss = 1 }
thresholds = [{ total = 15, upgrade = "potion-moss" }]
[dishes]
moss-mash = { name = "Moss Mash", ingredients = ["Potato", "Potion Moss"] }
""",
}
"""An unlimited pantry would put these on the shelf."""
GROTTO = '[places.grotto]\nname = "Grotto"\nfinds = { apple = 1 }\n'
BEAN = {
    "dbu": 'group = "protein"\ngrade = 1',
    "five-star": 'group = "special"\nhealthiness = 0\nheartiness = 1',
}
ROOTS = {
    "dbu": [
        {"group": "protein", "grade": 2},
        {"group": "protein", "grade": 2, "versatile_as": "carbs"}
        | {"qualities": ["delicious-danger", "fresh", "big-portions", "hexed"]},
    ],
    "five-star": [
        {"group": "special", "healthiness": 1, "heartiness": 2},
        {"group": "special", "healthiness": 1, "heartiness": 2, "bonuses": ["harm=3,force=-1"]}
        | {"statuses": ["Levitating", "hexed"], "harmful": ["poisoned"]},
    ],
}
SERVED = {"dbu": (["Rice"], ["Pufferfish", "Sake"]), "five-star": (["Rice"], ["Bog Lily", "Egg"])}
HEX = '[{ status = "hexed" }, { meter = "hunger", amount = "venom" }]'
for system, attributes in EDIBLE.items():
    BEAN[system] = "".join(f"{pair.replace('eye', repr('eye'))}\n" for pair in attributes)
    pear = f'[ingredients.moon-pear]\nname = "Moon Pear"\n{BEAN[system]}'
    pear = VENOM + OPEN_POT.get(system, "") + pear
    PLAIN[system] = f"{pear}hidden = 900\n"
    LOADED[system] = f"""{pear}hidden = 901
aliases = ["Witch Fruit"]
text = "Haunted."
venom = 2
effects = {HEX}
[statuses.hexed]
effects = [{{ reminder = "Boo" }}]
"""
    UNMET[system] = f'[ingredients.rice-wraith]\nname = "Rice Wraith"\neffects = {HEX}\n'
    ROOTS[system] = [
        {"values": [*attributes, "venom=0"]},
        {"values": [*attributes, "venom=2"], "effects": ["Haunted", "speed=-venom"]},
    ]
GUESSES = (
    "qqq", "Hexed", "hexd", "He", "Haunted", "Witch Fruit", "Moon", "Moon Pear", "Odd", "Pot",
    "Potion Moss", "Ri", "Rice Wraith", "Chicken", "Grave Salt", "Ash Root", "Moss Mash",
    "fats:1:hexd", "fats:1:hexed", "special:0:3:Hexed", "special:0:3:hexd", "places", "dishes",
    "presets", "Brawl", "Death Bean",
)  # fmt: skip


def as_seen(answer):
    if isinstance(answer, Refusal):
        return str(answer)
    return answer.model_dump(mode="json", exclude={"steps": {"__all__": {"time"}}})


def prepared(path, rules, *, loaded, unlimited):
    campaign = stocked(path, rules)
    known = commands(campaign.game_type)

    def give(words, **fields):
        campaign.run(known[words].parse(fields))

    pack = HEADER.format(rules) + (LOADED if loaded else PLAIN)[rules]
    if loaded:
        pack += GROTTO * (rules == "five-star") if unlimited else UNMET[rules]
    disguised = ("Dull Bean", "Death Bean")[loaded]
    pack += f'[ingredients.bean]\nname = "{disguised}"\nhidden = 900\n{BEAN[rules]}\n'
    give("pack add", file=Upload(name="secrets.toml", data=pack.encode()))
    give("pantry add", name="Odd Root", count=50, hidden=900 + loaded, **ROOTS[rules][loaded])
    give("pantry set", name="Odd Root", rename="Odd Tuber")
    if rules in SYSTEMS:
        give("pantry add", name="Rice", **ROOTS[rules][False])
        fill_larder(campaign)
        give("cook", ingredients=["Odd Tuber"], total=99)
    else:
        give("meal serve", ingredients=SERVED[rules][loaded], hidden=800 + loaded)
    give("pantry add", name=disguised, count=0)
    give("pantry set", name=disguised, rename="Pale Bean")
    if unlimited:
        give("rules set", rule="unlimited-pantry", value="on")
        return campaign
    unheld = ("Ash Root", "Grave Salt")[loaded]
    give("pantry add", name=unheld, count=0, **ROOTS[rules][loaded])
    give("pantry set", name=unheld, uses=0)
    give("pantry hide", name=unheld, difficulty=18)
    if rules == "five-star":
        give("dish add", name=f"{unheld} Pie", ingredients=[unheld, "Potato"])
    return campaign


def first_steps(known, cook, rules):
    pot = {"ingredients": ["Odd Tuber", "Rice"]}
    yield known["preview"].parse(pot)
    yield known["calc"].parse(
        pot | ({"eaters": ["A:cooking_ranks=2:hunger=2"]} if rules == "dbu-0.9.3" else {})
    )
    yield known["cook"].parse(pot | {"total": 99})
    yield known["plan"].parse({"use": ["Odd Tuber"]})
    yield known["assess"].parse({"who": cook, "ingredient": "Odd Tuber"})
    yield from (known[path]() for path in ("status", "pantry list", "buffs", "rules show"))
    if rules == "five-star":
        yield known["dish add"].parse({"name": "Mash", "ingredients": ["Pot", "Ri"]})
        yield known["forage"].parse({"who": cook, "place": "Gla"})
        yield known["dish list"]()
    yield known["log"](all=True)


def guesses(known, cook):
    """Each guess in each field of text that a player can fill in."""
    usual = {"who": cook, "cook": cook, "name": "Stew", "ingredients": ["Rice"]}
    for path in ("calc", "preview", "rules show", "pantry list", "assess", "dish add", "cook"):
        fields = params(known[path]) if path in known else ()
        given = {p.name: usual[p.name] for p in fields if p.required and p.name in usual}
        naming = (p for p in fields if p.ask.names or p.ask.positional)
        for param in (p for p in naming if p.ask.names != "party"):
            for guess in GUESSES:
                yield known[path].parse(given | {param.name: [guess] if param.many else guess})
    yield from (known["plan"].parse({"maximize": guess}) for guess in ("qqq", "hexd", "Hexed"))


@pytest.mark.parametrize(
    ("rules", "unlimited"),
    [pytest.param(rules, False, id=f"{rules}-stocked") for rules in EVERY_GAME]
    + [pytest.param(rules, True, id=f"{rules}-unlimited") for rules in ENGINES],
)
def test_players_cannot_tell_apart_two_campaigns_that_differ_only_in_secrets(
    tmp_path, rules, unlimited
):
    twins = [
        prepared(tmp_path / f"{loaded}.stockpot", rules, loaded=loaded, unlimited=unlimited)
        for loaded in (False, True)
    ]
    known = commands(twins[0].game_type)
    cook = next(iter(twins[0].view().party)).name
    player = playing(twins[0], cook)
    first = list(first_steps(known, cook, rules))
    walk = Walk(twins[0], 2, never=("eat", "forage")).commands(200)
    for number, command in enumerate(chain(first, guesses(known, cook), walk, first[-1:])):
        plain, loaded = (as_seen(attempt(twin, command, player)) for twin in twins)
        assert plain == loaded, command
        assert number >= len(first) or isinstance(plain, dict), plain
    plain, loaded = (twin.view(player) for twin in twins)
    for param in (param for kind in known.values() for param in params(kind)):
        assert plain.options(param.ask) == loaded.options(param.ask)
        for picker in filter(None, (param.ask.picker, param.ask.keys)):
            assert picker(plain) == picker(loaded)
    assert plain.rules == loaded.rules
    assert plain.secrets() == loaded.secrets()
    assert twins[0].run(known["pantry list"]()) != twins[1].run(known["pantry list"]())
    for twin in twins:
        twin.close()


POISONS = {
    "dbu": {"ingredients": ["Moon Pear", "Pufferfish", "Sake", "3x Rice"]},
    "five-star": {"ingredients": ["Moon Pear", "Bog Lily", "Nightshade"], "ruined": True},
}


def after_a_bite(path, rules, *, loaded):
    """All that the last seat is shown, as the first eats a hidden meal and the evening goes on."""
    with stocked(path, rules) as campaign:
        known = commands(campaign.game_type)
        pack = HEADER.format(rules) + LOADED[rules]
        if rules == "five-star":
            pack += f'[ingredients.nightshade]\nname = "Nightshade"\n{BEAN[rules]}\n'
            pack += "wellness_cost = 1\nsave_dc = 99\n"
        campaign.run(known["pack add"](file=Upload(name="secrets.toml", data=pack.encode())))
        if rules in SYSTEMS:
            campaign.run(known["party add"](name="Zed"))
            campaign.run(known["pantry add"](name="Rice", **ROOTS[rules][False]))
            campaign.run(known["pantry add"](name="Odd Root", hidden=900, **ROOTS[rules][loaded]))
            fill_larder(campaign)
            campaign.run(known["cook"](ingredients=["Odd Root"], total=99))
        else:
            served = POISONS[rules] if loaded else {"ingredients": ["Rice"]}
            campaign.run(known["meal serve"].parse(served | {"hidden": 900}))
        meal = str(next(iter(campaign.view().meals)).id)
        first, second, *_, last = (character.name for character in campaign.view().party)
        eater, waiting = playing(campaign, first), playing(campaign, last)
        steps = [(eater, "eat", {"who": [first]}), (GM, "eat", {"who": [second]})]
        steps += [(eater, "assess", {"who": first}), (GM, "reassess", {})]
        if rules != "five-star":
            steps += [(eater, "cook", {"ingredients": ["Rice"], "total": 99})]
        else:
            steps += [(eater, "roll", {"who": first, "skill": "harm", "dc": 9})]
            steps += [(eater, "adjust", {"who": first, "wellness": -2}), (GM, "act", {})]
            steps += [(waiting, "eat", {"who": [last], "dice": [1]})]
        if rules in SYSTEMS:
            steps += [
                (
                    GM,
                    "event",
                    {"name": "encounter-start" if rules == "dbu-0.9.3" else "day", "who": [second]},
                )
            ]
        steps += [(GM, "undo", {}), (GM, "redo", {}), (eater, "party away", {"who": first})]
        looks = [known[path]() for path in ("status", "buffs", "party list", "pantry list", "log")]
        looks += [known["preview"](ingredients=["Rice"]), known["rules show"](topic="Hexed")]
        looks += [known["recap"](), known["log"](who=first), known["log"](search="Hexed")]
        seen = []
        for actor, words, fields in steps:
            answer = attempt(campaign, known[words].parse(fields), actor)
            assert isinstance(answer, Refusal) == (actor is waiting), answer
            seen.append(
                as_seen(answer) if actor is waiting else answer.for_others or answer.summary
            )
            seen += [as_seen(attempt(campaign, look, waiting)) for look in looks]
        own = as_seen(campaign.run(known["status"](who=[first]), eater))
        campaign.run(known["meal reveal"](meal=meal))
        return seen, own, as_seen(campaign.run(known["status"](who=[first]), waiting))


def bitten_twins(tmp_path, rules):
    return (after_a_bite(tmp_path / f"{n}.stockpot", rules, loaded=n) for n in (False, True))


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_a_seat_that_has_not_eaten_cannot_tell_poison_from_rice(tmp_path, rules):
    (plain, fed, _), (loaded, poisoned, revealed) = bitten_twins(tmp_path, rules)
    assert plain == loaded
    assert fed["characters"] != poisoned["characters"] == revealed["characters"]


@pytest.mark.parametrize(
    ("owner", "name", "leak"),
    [
        (Actor, "is_privy_to", lambda *_: True),
        (Step, "withheld", lambda step, _: step),
        (Change, "told_to_others", lambda _, outcome, __: outcome.summary),
    ],
    ids=["numbers", "log", "summaries"],
)
def test_the_twins_do_differ_when_a_guard_is_taken_away(tmp_path, monkeypatch, owner, name, leak):
    monkeypatch.setattr(owner, name, leak)
    (plain, *_), (loaded, *_) = bitten_twins(tmp_path, "five-star")
    assert plain != loaded
