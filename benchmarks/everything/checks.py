"""The checks of being instant. Each prints its table, and says whether it holds."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.everything import campaigns, interfaces
from benchmarks.everything.campaigns import Files, copy_of
from benchmarks.everything.play import play
from benchmarks.everything.script import POTS, evening, without_whole_history
from benchmarks.measure import once
from benchmarks.sheets import as_csv
from stockpot import Campaign, Upload, dbu, demo
from stockpot.core import layers
from stockpot.games import GAMES
from stockpot.registry import commands

BASELINE = """
import click, sqlite3, pydantic
class Model(pydantic.BaseModel):
    name: str
"""
EVERYDAY = ("status", "preview", "cook", "undo")
START_ROUNDS, START_MOST = 61, 1.25
CATALOGUE, NAMES_MOST = 49_900, 3
HISTORY_ROUNDS, HISTORY_MOST = 30, 1.2
STEP_SAMPLE, STEP_MOST = 2_000, 1_000
PANTRIES = (30, campaigns.INGREDIENTS)


def _verdict(worst: float, most: float) -> bool:
    print(f"\n{'Met' if worst <= most else 'MISSED'}: the worst is {round(worst, 2):,}.")
    return worst <= most


def start(games: dict[str, Files]) -> bool:
    print(f"\nstart: times the baseline, on the small campaign (at most {START_MOST})\n")
    print(f"| Game | Baseline | {' | '.join(EVERYDAY)} |")
    print("|---|--:|" + "--:|" * len(EVERYDAY))
    worst = 0.0
    for rules, files in games.items():
        lines = [[sys.executable, "-c", BASELINE]]
        kinds = commands(GAMES[rules])
        fields = {"preview": POTS[rules], "cook": POTS[rules] | {"total": 30}}
        with copy_of(files.small) as path:
            everyday = (kinds[words].parse(fields.get(words, {})) for words in EVERYDAY)
            lines += (interfaces.typed(command, path) for command in everyday)
            rounds = [
                [interfaces.process(w, path.parent) for w in lines] for _ in range(START_ROUNDS)
            ]
        baseline, *ours = map(median, zip(*rounds, strict=True))
        cells = " | ".join(f"{time / baseline:.2f}" for time in ours)
        print(f"| {rules} | {1000 * baseline:.0f} ms | {cells} |", flush=True)
        worst = max(worst, max(ours) / baseline)
    return _verdict(worst, START_MOST)


def names(_: dict[str, Files]) -> bool:
    print(f"\nnames: among {CATALOGUE:,} ingredients, over one prefix (at most {NAMES_MOST})\n")
    listed = [f"Food {n} of the field" for n in range(CATALOGUE)]
    rows = [["Name", "Group", "Grade"], *([name, "fats", 1] for name in listed)]
    prefixes = [name.removesuffix(" the field") for name in Random(1).sample(listed, 200)]
    pots = {"one prefix": prefixes[:1], "200 prefixes": prefixes, "20 names": listed[-20:]}
    with (
        TemporaryDirectory() as folder,
        demo.build(Path(folder, "names.stockpot"), "dbu") as campaign,
    ):
        campaign.run(dbu.ImportCatalogue(file=Upload(name="all.csv", data=as_csv(rows))))
        campaign.run(dbu.SetRule(rule="unlimited-pantry", value="on"))

        def preview(pot: list[str]) -> float:
            """A change to the pantry comes first, so that each has to index the names anew."""
            campaign.run(dbu.AddIngredient(name="Rice"))
            return once(partial(campaign.why_not, dbu.Preview(ingredients=pot)))

        pots["a slip"] = ["Fodo 7"]
        times = {label: median(preview(pot) for _ in range(5)) for label, pot in pots.items()}
    print(", ".join(f"{label} {1000 * time:,.0f} ms" for label, time in times.items()))
    return _verdict(max(times.values()) / times["one prefix"], NAMES_MOST)


def _together(rules: str, originals: Sequence[Path]) -> Iterator[tuple[str, list[float]]]:
    """One evening on these campaigns at once: each command's CPU time on each, in that order."""
    layers.load.cache_clear()
    with ExitStack() as stack:
        copies = [stack.enter_context(copy_of(original)) for original in originals]
        opened: list[Campaign] = []

        def opening(path: Path) -> None:
            opened.append(stack.enter_context(Campaign.open(path)))
            opened[-1].view()

        yield "opening", [once(partial(opening, path), process_time) for path in copies]
        for each in opened:
            # The first change in a quarter of an hour would pay for a backup of the whole file.
            each.run(commands(GAMES[rules])["wait"].parse({"minutes": 1}))
        for command in without_whole_history(evening(rules)):
            yield command.path, [once(partial(each.run, command), process_time) for each in opened]


def _slowdowns(rules: str, files: Files) -> dict[str, float]:
    """Going second can be worth a warm cache, so the two calls are weighed equally."""
    large_first, large_second = defaultdict(list), defaultdict(list)
    for _ in range(HISTORY_ROUNDS // 2):
        for label, (large, short_history) in _together(rules, [files.large, files.short_history]):
            large_first[label].append(large / short_history)
        for label, (short_history, large) in _together(rules, [files.short_history, files.large]):
            large_second[label].append(large / short_history)
    return {
        label: geometric_mean([median(large_first[label]), median(large_second[label])])
        for label in large_first
    }


def history(games: dict[str, Files]) -> bool:
    print(f"\nhistory: after all steps over after {campaigns.FEW_STEPS} (at most {HISTORY_MOST})\n")
    print("| Game | Steps | Timed | Median | Highest |\n|---|--:|--:|--:|---|")
    worst = 0.0
    for rules, files in games.items():
        ratios = _slowdowns(rules, files)
        highest = sorted(ratios, key=ratios.__getitem__, reverse=True)[:3]
        with Campaign.open(files.large) as large:
            steps = large.revision
        print(
            f"| {rules} | {steps:,} | {len(ratios)} | {median(ratios.values()):.2f} "
            f"| {', '.join(f'{label} {ratios[label]:.2f}' for label in highest)} |",
            flush=True,
        )
        worst = max(worst, *ratios.values())
    return _verdict(worst, HISTORY_MOST)


def _step_bytes(campaign: Campaign, after: int) -> list[int]:
    """Every column of each step, and its request id again for the index."""
    db = campaign.store.db
    columns = [name for (name,) in db.execute("SELECT name FROM pragma_table_info('steps')")]
    total = " + ".join(f"ifnull(length(CAST({c} AS BLOB)), 0)" for c in [*columns, "request"])
    return [size for (size,) in db.execute(f"SELECT {total} FROM steps WHERE number > ?", (after,))]


def _sample(rules: str, ingredients: int, requests: bool) -> tuple[float, float]:
    """The median step, and what the file grew by for each."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "steps.stockpot")
        with campaigns.stocked(path, rules, ingredients) as campaign:
            first, before = campaign.revision, path.stat().st_size
            play(campaign, first + STEP_SAMPLE, requests)
            grown = path.stat().st_size - before
            return median(_step_bytes(campaign, first)), grown / STEP_SAMPLE


def size(games: dict[str, Files]) -> bool:
    print(f"\nsize: bytes of the median step (at most {STEP_MOST:,}), and file growth a step\n")
    print("| Game | Ingredients | No request id | With one |\n|---|--:|--:|--:|")
    worst = 0.0
    for rules in games:
        for ingredients in PANTRIES:
            found = [_sample(rules, ingredients, requests) for requests in (False, True)]
            cells = " | ".join(f"{step:,.0f} ({grown:,.0f})" for step, grown in found)
            print(f"| {rules} | {ingredients:,} | {cells} |", flush=True)
            worst = max(worst, *(step for step, _ in found))
    return _verdict(worst, STEP_MOST)
