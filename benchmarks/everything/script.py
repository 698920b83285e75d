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
WHOLE_HISTORY = (
    *("backup", "check", "download", "export", "import"),
    *("log --all", "recap", "session start"),
)
"""These copy, read or search every step, so their time grows with history."""
POTS: dict[str, dict[str, Any]] = {
    "dbu": {"ingredients": ["Rice", "Rice"]},
    "five-star": {"ingredients": ["Rice", "Rice"]},
    "camp-meals": {"recipe": "Trail Stew"},
    "dbu-0.9.3": {"ingredients": ["Anvil Yam"]},
    "monster-kitchen": {"ingredients": ["Heart", "Eye"]},
}
"""Something that each demo's party can cook."""
COOKS = {"camp-meals": "Ash", "dbu-0.9.3": "Mina", "monster-kitchen": "Ash"}
MENU = '[tables.menu]\ncolumns = ["size", "dish"]\nrows = [["*", "Gruel"]]'
NUMBERS = {
    "dbu": ', group = "fats", grade = 2',
    "five-star": ', group = "fats", healthiness = 1, heartiness = 2',
}


def _sheet(rows: Callable[[int, Random], sheets.Rows]) -> Upload:
    return Upload(name="sheet.csv", data=sheets.as_csv(rows(SHEET_ROWS, Random(1))))


def _foods(size: int, _: Random) -> sheets.Rows:
    return [["Name", "Effects"], *([f"Food {n}", "speed=1"] for n in range(size))]


def _dbu(give: Give) -> None:
    pot = ["Dinosaur Tail", "Cave-Aged Blue", "Green Tea"]
    give("plan")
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
    give("homebrew race", name="Half-Saiyan", base="saiyan")
    give("homebrew talent", name="Batch Cook", effects=["leftovers 2"])
    give("homebrew remove", name="Smoked")
    give("party level")
    give("pantry short")
    give("meal serve", ingredients=["Rice"], hidden=12)
    give("meal reveal")


def _five_star(give: Give) -> None:
    pot = ["2x Egg", "Butter"]
    give("plan")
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
    give("homebrew remove", name="Orchard")
    give("travel", days=1, actions=1)
    give("pantry short")
    give("meal serve", ingredients=["Rice"], hidden=12)
    give("meal reveal")


def _system(give: Give, rules: str) -> None:
    """What the three system files have in common."""
    cook, pot = COOKS[rules], POTS[rules]
    file = Upload(name="ours.toml", data=games.GAMES[rules].pack_file.read_bytes())
    give("calc", **pot, eaters=["Ash:cooking_ranks=2:hunger=2" if "dbu" in rules else "Ash"])
    give("plan")
    give("preview", **pot, cook=cook)
    give("cook", **pot, cook=cook, total=30)
    give("eat", replace=True)
    give("status")
    give("buffs")
    give("correct", who=cook, renew=True)
    give("party away", who=cook)
    give("party back", who=cook)
    give("party add", name="Guest")
    give("party set", name="Guest", values=["cooking_ranks=2" if "dbu" in rules else "cooking=2"])
    give("pantry add", name="Yak", count=3, effects=["speed=1"])
    give("party import", file=_sheet(sheets.system_party))
    give("pantry import", file=_sheet(_foods))
    give("catalogue import", file=_sheet(_foods))
    give("homebrew remove", name="Food 1", dry_run=True)
    give("system list")
    give("system new", file="fresh.toml")
    give("system schema", file="system.json")
    give("system export", file="held.toml")
    give("system check", file=file)
    give("system update", file=file, dry_run=True)


def _camp_meals(give: Give) -> None:
    give("do", activity="hunt", who="Birch", inputs=["place=Forest"])
    give("event", name="day")
    give("pantry add", name="Basic Ingredient", count=200)
    give("recipe import", file=_sheet(sheets.system_recipes))
    give("place import", file=_sheet(lambda *_: [["Place", "DC"], ["Tundra", 20]]))
    _system(give, "camp-meals")


def _dbu_0_9_3(give: Give) -> None:
    give("do", activity="snack", who="Mina", total=20)
    give("event", name="encounter-start")
    give("use", item="snack", who="Mina")
    give("event", name="encounter-end")
    give("pantry add", name="Ingredient", count=200)
    _system(give, "dbu-0.9.3")


def _monster_kitchen(give: Give) -> None:
    give("do", activity="harvest", who="Birch", inputs=["creature=Wyvern"])
    give("event", name="long-rest")
    give("pantry add", items=["Heart", "Eye"])
    give("creature import", file=_sheet(sheets.creatures))
    give("pack add", file=Upload(name="menu.toml", data=MENU.encode()))
    give("table import", file=_sheet(lambda *_: [["size", "dish"], [1, "Broth"]]), table="menu")
    _system(give, "monster-kitchen")
    give("pantry add", name="Brain", hidden=12)
    give("cook", ingredients=["Brain"], total=30)
    give("meal reveal")


GAMES = {
    "dbu": _dbu,
    "five-star": _five_star,
    "camp-meals": _camp_meals,
    "dbu-0.9.3": _dbu_0_9_3,
    "monster-kitchen": _monster_kitchen,
}


def _queries(give: Give) -> None:
    give("session start", name="Tonight")
    give("title", name="Saga")
    give("log", last=10)
    for topic in ("party", "pantry", "catalogue", "rules"):
        give(f"{topic} list")
    give("rules show", topic="groups")
    give("party export", file="party.csv")
    give("pantry export", file="pantry.csv")
    give("export", file="saga.json")
    give("download", file="copy.db")


def _shared_changes(give: Give, rules: str) -> None:
    give("pantry set", name="Yak", uses=4)
    give("pantry hide", name="Yak", difficulty=14)
    give("assess", who="Guest", ingredient="Yak", total=1)
    give("reassess")
    give("pantry reveal", name="Yak")
    give("pantry reserve", name="Yak")
    give("pantry release", name="Yak")
    give("pantry remove", name="Yak")
    give("discard")
    give("party remove", who="Guest")
    give("clock set", minutes=120)
    give("wait", minutes=30)
    give("undo")
    give("redo")
    give("rules set", rule="unlimited-pantry", value="on")
    give("rules reset", rule="unlimited-pantry")
    text = f'[ingredients]\ntallow = {{ name = "Yak Tallow"{NUMBERS.get(rules, "")} }}'
    pack = Upload(name="steppe.toml", data=text.encode())
    give("pack new", file="new.toml")
    give("pack schema", file="schema.json")
    give("pack check", file=pack)
    give("pack add", file=pack)
    give("pack list")
    give("pack show", name="steppe")
    give("pack export", name="steppe", file="again.toml")
    give("pack remove", name="steppe")
    give("recap")


def evening(rules: str) -> list[Command]:
    kinds, given = commands(games.GAMES[rules]), list[Command]()

    def give(path: str, /, **fields: Any) -> None:
        if path in kinds:
            given.append(kinds[path].parse(fields))

    _queries(give)
    GAMES[rules](give)
    _shared_changes(give, rules)
    return given


def never_given() -> set[type[Command]]:
    """System files share their commands, and each is given in one of them at least."""
    every = {kind for rules in games.NAMES for kind in commands(games.GAMES[rules]).values()}
    return every - {type(command) for rules in games.NAMES for command in evening(rules)}


def without_whole_history(commands: Sequence[Command]) -> list[Command]:
    return [command for command in commands if command.path not in WHOLE_HISTORY]
