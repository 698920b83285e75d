"""How the cost of a homebrew pack grows with its size.

Method: in each game, for packs of 300 and 30,000 ingredients, this times `pack add`, one more entry
saved into that pack, and `status`. Each runs in this process, on a campaign that is opened afresh
with the cache of rules cleared. Times are CPU seconds of one run. `growth` is the time an entry in
the large pack over the time an entry in the small one, so 1 or less is in step. `status` with no
pack is the baseline.

    python -m benchmarks.packs [--large ENTRIES] [GAME]
"""

import argparse
import gc
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.measure import once
from benchmarks.sheets import run
from stockpot import Campaign, Upload
from stockpot.__main__ import COLLECT_AFTER
from stockpot.core import layers

SMALL = 300
FIELDS = {
    "dbu": lambda n: (
        f'group = "protein", grade = {n % 3 + 1}, qualities = {["empowering"] * (n % 2)}'
    ),
    "five-star": lambda n: f'group = "carbs", healthiness = {n % 5 - 2}, heartiness = {n % 4}',
    "dbu-0.9.3": lambda n: f"rarity = {n % 4}",
    "monster-kitchen": lambda n: f'part = "{["eye", "wing"][n % 2]}", rarity = {n % 4}',
    "camp-meals": lambda n: f'text = "Dug up on day {n}."',
}
ONE_MORE = {
    "dbu": b"Name,Group,Grade\nYak,Protein,1",
    "five-star": b"Name,Group,Healthiness,Heartiness\nYak,Proteins,1,1",
}


def pack(game: str, entries: int) -> Upload:
    lines = (f'root-{n} = {{ name = "Root {n}", {FIELDS[game](n)} }}' for n in range(entries))
    return Upload(name="roots.toml", data="\n".join(["[ingredients]", *lines]).encode())


def seconds(path: Path, words: str, **fields: object) -> float:
    layers.load.cache_clear()
    return once(lambda: run(path, words, **fields), process_time)


def timings(game: str, entries: int) -> dict[str, float]:
    row = Upload(name="row", data=ONE_MORE.get(game, b"Name,Effects\nYak,Smells of smoke"))
    with TemporaryDirectory() as folder:
        Campaign.create(path := Path(folder, "a.stockpot"), game).close()
        sheet = {"race": "earthling", "power_level": 5} if game == "dbu" else {}
        run(path, "party add", name="Mina", **sheet)
        return {
            "status, no pack": seconds(path, "status"),
            "pack add": seconds(path, "pack add", file=pack(game, entries)),
            "one more entry": seconds(path, "catalogue import", file=row, pack="roots"),
            "status": seconds(path, "status"),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", choices=list(FIELDS), help="only this game")
    parser.add_argument("--large", type=int, default=30_000, metavar="ENTRIES")
    options = parser.parse_args()
    print(f"{'':34}{SMALL:>9,}{options.large:>9,}{'growth':>8}")
    gc.set_threshold(COLLECT_AFTER)
    for game in [options.game] if options.game else FIELDS:
        timings(game, 1)  # Imports and builds the models.
        small, large = timings(game, SMALL), timings(game, options.large)
        print(f"{f'{game}: status, no pack':34}{small.pop('status, no pack'):8.3f}s")
        for name, time in small.items():
            growth = (large[name] / options.large) / (time / SMALL)
            print(f"{f'{game}: {name}':34}{time:8.3f}s{large[name]:8.2f}s{growth:8.2f}", flush=True)


if __name__ == "__main__":
    main()
