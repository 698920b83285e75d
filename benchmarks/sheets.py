"""Whether each import and export costs in step with its size.

Method: every case runs at 300 and at 10,000 rows through `Campaign.run`, on a campaign file in a
temporary folder, so the time covers reading the sheet, the rules and the write to SQLite, but not
starting Python. Exports run on the campaign that the import made, opened afresh. Times are CPU
seconds: the best of three at the small size, and one run at the large. `growth` is the time a row
at the large size over the time a row at the small one, so 1 or less is in step. The garbage
collector is set as the `stockpot` command sets it.

    python -m benchmarks.sheets [--large ROWS] [WORD]
"""

import argparse
import csv
import gc
import io
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from xml.sax.saxutils import escape

import xlsxwriter

from benchmarks.measure import once
from stockpot import Campaign, Upload
from stockpot.__main__ import COLLECT_AFTER
from stockpot.campaign import registry

SMALL = 300
RECIPES_A_COOK = 5
Rows = list[list[str | int]]


def dbu_party(size: int, random: Random) -> Rows:
    races = ["Saiyan", "Earthling", "Namekian", "Android", "Majin"]
    return [["Name", "Race", "Power Level", "Max Life", "Cooking Ranks", "Talents"]] + [
        [f"Hero {n}", random.choice(races), random.randint(1, 30), 200, 5, "Snack Fiend" * (n % 2)]
        for n in range(size)
    ]


def dbu_food(size: int, random: Random) -> Rows:
    groups = ["Protein", "Carbs", "Dairy", "Fruit/Veg", "Sweets", "Beverage"]
    qualities = ["", "", "Big Portions", "Empowering; Incredibly Fresh", "Extremely Spicy"]
    return [["Ingredient", "Food Group", "Grade", "Qty", "Qualities"]] + [
        [f"Food {n}", random.choice(groups), n % 3 + 1, n % 9 + 1, random.choice(qualities)]
        for n in range(size)
    ]


def recipes(size: int, _: Random) -> Rows:
    return [["Recipe", "Cook", "Bonus", "Groups"]] + [
        [f"Dish {n}", f"Hero {n // RECIPES_A_COOK}", "Gym Food", "2x Protein, Dairy"]
        for n in range(size)
    ]


def five_star_party(size: int, random: Random) -> Rows:
    return [["Name", "Wellness", "Cooking", "Force"]] + [
        [f"Hero {n}", random.randint(1, 9), f"{random.randint(2, 6)}d6+1", "3d6"]
        for n in range(size)
    ]


def five_star_food(size: int, random: Random) -> Rows:
    groups, bonuses = ["Carbs", "Fats", "Special"], ["", "Force +2", "Harm +1, Safety -1"]
    return [["Name", "Category", "Healthiness", "Heartiness", "Amount", "Bonus"]] + [
        [f"Food {n}", random.choice(groups), n % 5 - 2, n % 4, n % 9 + 1, random.choice(bonuses)]
        for n in range(size)
    ]


def places(size: int, random: Random) -> Rows:
    finds = ["Apple x3", "Melon", "Banana x2", "Potato", "Butter"]
    return [["Place", "Finds"]] + [
        [f"Valley {n}", ", ".join(random.sample(finds, 3))] for n in range(size)
    ]


def system_party(size: int, random: Random) -> Rows:
    return [["Name", "Cooking", "Cooking Ranks", "Survival", "Hunger"]] + [
        [f"Hero {n}", *(random.randint(0, 3) for _ in range(4))] for n in range(size)
    ]


def system_food(size: int, random: Random) -> Rows:
    effects = ["Smells of smoke", "Glows; Tastes of tin"]
    return [["Name", "Rarity", "Count", "Effects"]] + [
        [f"Food {n}", n % 4, n % 9 + 1, random.choice(effects)] for n in range(size)
    ]


def system_recipes(size: int, random: Random) -> Rows:
    return [["Recipe", "Level", "DC", "Effects"]] + [
        [f"Dish {n}", n % 5, random.randint(12, 25), f"will={n % 3 + 1}"] for n in range(size)
    ]


def creatures(size: int, random: Random) -> Rows:
    parts = ["heart", "flank", "eye", "wing", "liver"]
    return [["Creature", "Rarity", "Parts"]] + [
        [f"Beast {n}", n % 4, "; ".join(random.sample(parts, 2))] for n in range(size)
    ]


def as_csv(rows: Rows) -> bytes:
    csv.writer(out := io.StringIO()).writerows(rows)
    return out.getvalue().encode()


def as_xlsx(rows: Rows) -> bytes:
    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return out.getvalue()


def as_ods(rows: Rows) -> bytes:
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = ("".join(cell.format(escape(str(value))) for value in row) for row in rows)
    body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="A">{body}</table:table>')
    return out.getvalue()


CASES = [
    ("dbu", "party", dbu_party, as_csv),
    ("dbu", "pantry", dbu_food, as_csv),
    ("dbu", "pantry", dbu_food, as_xlsx),
    ("dbu", "pantry", dbu_food, as_ods),
    ("dbu", "catalogue", dbu_food, as_csv),
    ("dbu", "recipe", recipes, as_csv),
    ("five-star", "party", five_star_party, as_csv),
    ("five-star", "pantry", five_star_food, as_csv),
    ("five-star", "catalogue", five_star_food, as_csv),
    ("five-star", "place", places, as_csv),
    ("dbu-0.9.3", "party", system_party, as_csv),
    ("dbu-0.9.3", "pantry", system_food, as_csv),
    ("monster-kitchen", "catalogue", system_food, as_csv),
    ("monster-kitchen", "creature", creatures, as_csv),
    ("camp-meals", "recipe", system_recipes, as_csv),
]


def run(path: Path, words: str, **fields: object) -> object:
    with Campaign.open(path) as campaign:
        return campaign.run(registry.commands(campaign.game_type)[words](**fields))


def steps(case: tuple, size: int, folder: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    rules, topic, make, save = case
    path, random = folder / "a.stockpot", Random(size)
    Campaign.create(path, rules).close()
    if make is recipes:
        cooks = as_csv(dbu_party(-(-size // RECIPES_A_COOK), random))
        run(path, "party import", file=Upload(name="cooks", data=cooks))
    sheet = Upload(name="sheet", data=save(make(size, random)))
    yield f"import {save.__name__[3:]}", lambda: run(path, f"{topic} import", file=sheet)
    if save is not as_csv:
        return
    yield "import again", lambda: run(path, f"{topic} import", file=sheet)
    if topic in ("party", "pantry"):
        yield "export csv", lambda: run(path, f"{topic} export", file="a.csv")
        yield "export xlsx", lambda: run(path, f"{topic} export", file="a.xlsx")


def timings(case: tuple, size: int) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        return {name: once(step, process_time) for name, step in steps(case, size, Path(folder))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("word", nargs="?", default="", help="only cases whose title holds this")
    parser.add_argument("--large", type=int, default=10_000, metavar="ROWS")
    options = parser.parse_args()
    print(f"{'':42}{f'{SMALL} rows':>10}{f'{options.large:,} rows':>13}{'growth':>8}")
    gc.set_threshold(COLLECT_AFTER)
    for case in CASES:
        if options.word not in (title := " ".join(case[:2])):
            continue
        tries = [timings(case, SMALL) for _ in range(3)]
        for name, large in timings(case, options.large).items():
            small = min(each[name] for each in tries)
            growth = (large / options.large) / (small / SMALL)
            print(f"{f'{title}: {name}':42}{small:9.3f}s{large:12.2f}s{growth:8.2f}", flush=True)


if __name__ == "__main__":
    main()
