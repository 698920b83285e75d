"""An evening that gives every command of a game, in an order in which none is refused.

It names only what the demo holds, so it can be played on every campaign that is measured.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from benchmarks import sheets
from stockpot import Upload, games
from stockpot.campaign.registry import commands
from stockpot.core.command import Command

Give = Callable[..., None]
SHEET_ROWS = 20
WHOLE_HISTORY = ("backup", "check", "download", "export", "import", "log --all")
"""These copy or read every step, so their time grows with history."""


def _sheet(rows: Callable[[int, Random], sheets.Rows]) -> Upload:
    return Upload(name="sheet.csv", data=sheets.as_csv(rows(SHEET_ROWS, Random(1))))


def _dbu(give: Give) -> None:
    pot = ["Dinosaur Tail", "Cave-Aged Blue", "Green Tea"]
    give("recipe list")
    give("recipe advise", who="Toffee")
    give("calc", ingredients=["protein:2", "protein:1"], eaters=["saiyan:10"])
    give("preview", ingredients=pot, cook="Mina")
    give("cook", ingredients=pot, cook="Mina", total=30)
    give("eat", replace=True)
    give("meal serve", ingredients=["protein:1:empowering", "fats:1:extremely-spicy"], hidden=9)
    give("eat", who=["Turnip"], replace=True)
    give("choose", who="Turnip", quality="extremely-spicy")
    give("party away", who="Toffee")
    give("encounter start")
    give("party back", who="Toffee")
    give("encounter join", who=["Toffee"])
    give("surge", who="Oboe", pool="ki")
    give("snack", who="Mina")
    give("use", who="Mina", counter="gourmet")
    give("correct", who="Oboe", surges_used=0)
    give("transform", who="Turnip", tier_boost=1)
    give("revert", who="Turnip")
    give("encounter round")
    give("status")
    give("buffs")
    give("encounter end")
    give("encounter fought", rounds=3)
    give("rules set", rule="track-pools", value="on")
    give("adjust", who="Mina", life=-30)
    give("rules reset", rule="track-pools")
    give("party add", name="Guest", race="earthling", power_level=5, cooking_ranks=2)
    give("party set", name="Guest", power_level=6)
    give("recipe add", name="Grill", cook="Guest", bonus="gym-food", groups=["protein"] * 2)
    give("recipe remove", name="Grill", cook="Guest")
    give("pantry add", name="Yak", group="protein", grade=2, count=3)
    give("party import", file=_sheet(sheets.dbu_party))
    give("recipe import", file=_sheet(sheets.recipes))
    give("pantry import", file=_sheet(sheets.dbu_food))
    give("catalogue import", file=_sheet(sheets.dbu_food))
    give("homebrew quality", name="Smoked", effects=["soak +1(bT)"])
    give("homebrew bonus", name="Picnic", needs=["2 carbs"], effects=["morale +2(bT)"])


def _five_star(give: Give) -> None:
    pot = ["2x Egg", "Butter"]
    give("kit lose")
    give("kit gain")
    give("dish add", name="Omelette", ingredients=pot)
    give("dish list")
    give("calc", ingredients=["Potato", "Butter"], eaters=["Ash:fullness=4"])
    give("preview", ingredients=pot, cook="Wren")
    give("cook", ingredients=pot, cook="Wren", total=30)
    give("eat")
    give("dish remove", name="Omelette")
    give("forage", who="Pip", place="forest")
    give("party away", who="Pip")
    give("encounter start")
    give("party back", who="Pip")
    give("encounter join", who=["Pip"])
    give("roll", who="Bramble", skill="force", dc=14)
    give("correct", who="Wren", status="healthy", left=3)
    give("adjust", who="Wren", wellness=-1)
    give("encounter round")
    give("status")
    give("buffs")
    give("encounter end")
    give("act", times=2)
    give("party add", name="Guest", skills=["cooking=3d6"])
    give("party set", name="Guest", fullness=4)
    give("pantry add", name="Yak", group="proteins", healthiness=1, heartiness=3, count=3)
    give("party import", file=_sheet(sheets.five_star_party))
    give("pantry import", file=_sheet(sheets.five_star_food))
    give("catalogue import", file=_sheet(sheets.five_star_food))
    give("place import", file=_sheet(sheets.places))
    give("homebrew ingredient", name="Night Plum", group="vitamins", healthiness=1, heartiness=2)
    give("homebrew place", name="Orchard", finds=["Apple 5", "Honey"])


def _queries(give: Give) -> None:
    give("log", last=10)
    for topic in ("party", "pantry", "catalogue", "rules"):
        give(f"{topic} list")
    give("rules show", topic="groups")
    give("plan")
    give("party export", file="party.csv")
    give("pantry export", file="pantry.csv")
    give("export", file="saga.json")
    give("download", file="copy.db")


def _shared_changes(give: Give, rules: str) -> None:
    give("pantry set", name="Yak", uses=4)
    give("pantry hide", name="Yak", difficulty=14)
    give("assess", who="Guest", ingredient="Yak", total=1)
    give("pantry reveal", name="Yak")
    give("pantry remove", name="Yak")
    give("meal serve", ingredients=["Rice"], hidden=12)
    give("meal reveal")
    give("discard")
    give("party remove", who="Guest")
    give("clock set", minutes=120)
    give("wait", minutes=30)
    give("undo")
    give("redo")
    give("rules set", rule="unlimited-pantry", value="on")
    give("rules reset", rule="unlimited-pantry")
    numbers = "grade = 2" if rules == "dbu" else "healthiness = 1, heartiness = 2"
    text = f'[ingredients]\ntallow = {{ name = "Yak Tallow", group = "fats", {numbers} }}'
    pack = Upload(name="steppe.toml", data=text.encode())
    give("pack new", file="new.toml")
    give("pack schema", file="schema.json")
    give("pack check", file=pack)
    give("pack add", file=pack)
    give("pack list")
    give("pack show", name="steppe")
    give("pack export", name="steppe", file="again.toml")
    give("pack remove", name="steppe")


def evening(rules: str) -> list[Command]:
    kinds, given = commands(games.GAMES[rules]), list[Command]()

    def give(path: str, /, **fields: Any) -> None:
        given.append(kinds[path].parse(fields))

    _queries(give)
    {"dbu": _dbu, "five-star": _five_star}[rules](give)
    _shared_changes(give, rules)
    if missing := kinds.keys() - {command.path for command in given}:
        raise SystemExit(f"{__name__} never gives these {rules} commands: {sorted(missing)}")
    return given


def without_whole_history(commands: Sequence[Command]) -> list[Command]:
    return [command for command in commands if command.path not in WHOLE_HISTORY]
