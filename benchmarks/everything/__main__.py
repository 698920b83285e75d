"""Every command of every game through every interface, and the checks of being instant.

    python -m benchmarks.everything [PART...] [--keep FOLDER] [--every]

Each game has a small campaign, which is its demo, and a large one: 3,000 ingredients, 40
characters and 100,000 steps of seeded play (`play.py`), half of them with a request id. Six play
on any evening, but all 40 are at the table when it is timed. System files share one engine, so
only `monster-kitchen` has all those steps, and the others a tenth. The script (`script.py`) gives
every command, and the run fails if one is missing or refused. Times are by the wall clock,
on a fresh copy of the file, and include waiting for the disk. The source is first compiled to
bytecode, as an installer leaves it.

start    `status`, `preview`, `cook` and `undo` on the small campaign, over a Python that imports
         click and sqlite3 and defines one pydantic model. Each is a new process, the five take
         turns, and the ratio is of their medians.
names    A preview in an unlimited pantry of 49,900 ingredients, in this process: of 200 prefixes,
         of 20 whole names and of one slip, each over one of a single prefix.
history  The script, in this process, on the large campaign and on a copy whose history is cut to
         10 steps. Each command runs on one and at once on the other, and they take turns to go
         first, for 30 evenings. The ratio is the geometric mean of its medians in the two calls.
         This part alone uses CPU time, since one slow disk write outweighs most commands. Those
         that copy or read the whole history are left out, and so is the automatic backup.
size     2,000 steps of the same play, with a small and a large pantry. A step's bytes are those of
         all its columns. File growth is a mean, and takes in SQLite's own overhead.
cli      The script once, a process a command. Then help, completion and the commands that only the
         command line has.
python   The script through `Campaign.run` on an open campaign. The best of three evenings.
http     The script through the JSON API of a warm `stockpot serve` on loopback. Then each page.
bot      The script as slash commands in simcord, offline, from the bot's receiving each to its
         having answered. The best of three evenings.

Commands that copy or read the whole history run only once, and the bot finds the large campaign's
copies too big to send. The exit status is 1 if a check is missed.
"""

import argparse
import compileall
import gc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import stockpot
from benchmarks.everything import campaigns, checks, features, script
from stockpot import games

CHECKS = {
    "start": checks.start,
    "names": checks.names,
    "history": checks.history,
    "size": checks.size,
}
PARTS = [*CHECKS, *features.INTERFACES]


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.everything",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help="default: all of them")
    add("--keep", type=Path, metavar="FOLDER", help="build the campaigns here, or find them here")
    add("--every", action="store_true", help="also list every command's time")
    add("--rules", choices=list(games.NAMES), help="only this game")
    add("--steps", type=int, default=campaigns.STEPS, help="the large campaign's history")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {unknown.pop()}: choose from {', '.join(PARTS)}")
    return options


def main() -> int:
    options = _options()
    slugs = [options.rules] if options.rules else list(games.NAMES)
    if missing := script.never_given():
        raise SystemExit(f"The script never gives {sorted(kind.path for kind in missing)}.")
    compileall.compile_dir(Path(stockpot.__file__).parent, quiet=1)
    # A user's process does not hold all these libraries for the collector to search.
    gc.freeze()
    with TemporaryDirectory() as scratch:
        (folder := options.keep or Path(scratch)).mkdir(parents=True, exist_ok=True)
        with ProcessPoolExecutor() as pool:
            built = pool.map(partial(campaigns.build, folder, steps=options.steps), slugs)
        files, met = dict(zip(slugs, built, strict=True)), True
        for part in options.parts or PARTS:
            if part in CHECKS:
                met &= CHECKS[part](files)
            else:
                features.report(part, files, options.every)
    return 0 if met else 1


if __name__ == "__main__":
    raise SystemExit(main())
