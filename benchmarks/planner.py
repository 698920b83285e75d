"""The planners of dbu and five-star, warm and in process, for the top five, with six eaters.

Pantries come from `seeded`, on the seeds given (default: three that were not used in tuning).
Each time is one run of the whole command. A row shows the median and the worst over the seeds and
goals. Negative weights are timed at a `banquet`. `systems` has the other three games.

5 Star Adventure's 4d6 cook is also put to CP-SAT (see `solver`), which must reach the same five
worths. A ratio is the time of CP-SAT's solves, without building its model, over the time of the
whole `plan` command, with its filtering and its five answers worked out for every eater:

    same pantry           both are given the whole pantry
    same filtered pantry  both are given only the ingredients that the planner's filter keeps
    head start            CP-SAT is given only those, and the planner the whole pantry
    first plan            as "same pantry", but CP-SAT stops at one plan and the planner gives five

Memory is the peak of the process before CP-SAT is loaded.
"""

import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product
from math import isclose
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks.measure import once, peak_megabytes, peak_megabytes_of, seconds
from benchmarks.seeded import banquet, build, command
from benchmarks.web import running
from stockpot import Campaign
from stockpot.core.planning import Budget
from stockpot.games.five_star.planner.search import WORK_LIMIT, Needs, Search
from stockpot.games.five_star.planner.worth import UNIT
from stockpot.games.five_star.rules.rows import Contents

SIZES = (30, 300, 3000)
EVERY_SKILL = "athletics=1,perception=1,reasoning=1,constitution=1,willpower=1,harm=1,safety=1"
SOLVABLE = [{"maximize": "force"}, {"weights": [EVERY_SKILL]}]
GOALS = [{}, {"goal": "offence"}, {"goal": "defence"}, {"maximize": "max_life"}]
FIVE_STAR = {"plan": [{}, {"maximize": "force", "healthy": True}]}
ADVISE = {"recipe advise": [{"who": "Eater 0"}]}
CASES: list[tuple[str, Any, dict[str, Any]]] = [
    ("dbu", 16, {"plan": GOALS, "rest": [{"hours": 4}, {"hours": 4, "goal": "offence"}]} | ADVISE),
    ("dbu", 25, {"plan": GOALS} | ADVISE),
    ("five-star", ("4d6", 12), FIVE_STAR),
    ("five-star", ("8d6", 30), FIVE_STAR),
]
NEGATIVE: list[dict[str, Any]] = [
    {"goal": "defence", "weights": ["wound_rolls=-1"]},
    {"goal": "offence", "weights": ["soak=-1"]},
    {"goal": "endurance", "weights": ["combat_rolls=-1"]},
    {"goal": "all-round", "weights": ["max_life=-0.1"]},
    {"goal": "all-round", "weights": ["surge_life=-0.3", "counter_dice=-1"]},
]


def milliseconds(campaign: Campaign, path: str, question: dict[str, Any]) -> float:
    asked, found = command(campaign, path, **question), list[Any]()
    taken = once(lambda: found.append(campaign.run(asked)))
    assert found[0].exact or "hours" in question
    return 1000 * taken


def warmed(campaign: Campaign) -> Campaign:
    campaign.run(command(campaign, "plan", top=1, min_chance=0.9))
    return campaign


def time_negative_weights(folder: Path, seed: int) -> None:
    print("\nhomebrew qualities  default ms  negative weights over the default: median, worst")
    for qualities in (0, 50):
        with warmed(banquet(folder / f"banquet-{qualities}", seed, qualities)) as campaign:
            default = milliseconds(campaign, "plan", {})
            ratios = [milliseconds(campaign, "plan", each) / default for each in NEGATIVE]
        print(f"{qualities:18} {default:11.0f} {median(ratios):6.1f} {max(ratios):6.1f}")


def six_at_once(folder: Path, seed: int) -> None:
    path = folder / "served.stockpot"
    banquet(path, seed, qualities=50).close()
    with running("-m", "stockpot", "-c", str(path), "serve", "--port", "0", "--json") as table:
        key = {"authorization": f"Bearer {table['links'][0]['key']}"}
        with (
            httpx.Client(base_url=table["url"], headers=key, timeout=60, trust_env=False) as client,
            ThreadPoolExecutor(6) as askers,
        ):
            for answer in askers.map(lambda q: client.post("/api/plan", json=q), [{}, *NEGATIVE]):
                answer.raise_for_status()
        if peak := peak_megabytes_of(table["pid"]):
            print(f"\nsix of those at once: the server peaks at {peak:.0f} MB")


def time_planner(folder: Path, seeds: list[int]) -> None:
    print("game       cook         command        pantry  median ms  worst ms")
    for n, ((rules, cook, jobs), size) in enumerate(product(CASES, SIZES)):
        times = defaultdict[str, list[float]](list)
        for seed in seeds:
            with warmed(build(folder / f"{n}-{seed}", rules, seed, size, cook=cook)) as campaign:
                for job, questions in jobs.items():
                    if job in ADVISE:
                        last = campaign.view().choices("recipes")[-1]
                        campaign.run(command(campaign, "recipe remove", name=last))
                    path = job if job in ADVISE else "plan"
                    times[job] += [milliseconds(campaign, path, each) for each in questions]
        for job, each in times.items():
            print(f"{rules:10} {cook!s:12} {job:14} {size:6} {median(each):10.0f} {max(each):9.0f}")
    print(f"peak memory: {peak_megabytes():.0f} MB")


def solver_ratios(path: Path, seed: int, size: int, question: dict[str, Any]) -> dict[str, float]:
    from benchmarks.solver import solve

    def planned(campaign: Campaign) -> tuple[list[float], float]:
        worths = [plan.expected for plan in campaign.run(asked).plans]
        return worths, seconds(lambda: campaign.run(asked), runs=3)

    with build(path.with_suffix(".whole"), "five-star", seed, size) as campaign:
        asked: Any = command(campaign, "plan", cook="Eater 0", healthy=True, **question)
        expected, ours = planned(campaign)
        game: Any = campaign.view()
    cook, eater = game.character("Eater 0"), game.character("Eater 1")
    search = Search(game, asked.request(game, [cook], 5), Needs(True, 3, False), Budget(WORK_LIMIT))
    kept = [item for pots in search.pot_searches() for item in pots.items]
    names = {item.ingredient.name for item in kept}
    with build(path.with_suffix(".filtered"), "five-star", seed, size, only=names) as campaign:
        expected_filtered, ours_filtered = planned(campaign)
    charges = {
        (slug, status.harmful): worth
        for slug, status in game.rules.statuses.items()
        if (worth := search.worth.gain(eater, Contents(heartiness=3, statuses={slug: status})))
    }

    def solved(items: list[Any], worths: list[float]) -> list[float]:
        found = list(islice(solve(items, game.cooking_odds(cook), 12, charges), 5))
        for (theirs, _), worth in zip(found, worths, strict=True):
            assert isclose(theirs * len(game.party) / UNIT, worth), (found, worths)
        return [taken for _, taken in found]

    whole, filtered = solved(search.items, expected), solved(kept, expected_filtered)
    return {
        "ms": 1000 * ours,
        "same pantry": sum(whole) / ours,
        "same filtered pantry": sum(filtered) / ours_filtered,
        "head start": sum(filtered) / ours,
        "first plan": whole[0] / ours,
    }


def against_solver(folder: Path, seeds: list[int]) -> None:
    print("\nbeside CP-SAT: median (least to most)")
    for size in SIZES:
        found = defaultdict(list)
        for n, (seed, question) in enumerate(product(seeds, SOLVABLE)):
            for label, ratio in solver_ratios(folder / f"{size}-{n}", seed, size, question).items():
                found[label].append(ratio)
        cells = (f"{k} {median(v):.1f} ({min(v):.1f} to {max(v):.1f})" for k, v in found.items())
        print(f"{size:5}  {'; '.join(cells)}", flush=True)


if __name__ == "__main__":
    chosen = list(map(int, sys.argv[1:])) or [7701, 7702, 7703]
    with TemporaryDirectory() as scratch:
        time_planner(Path(scratch), chosen)
        time_negative_weights(Path(scratch), chosen[0])
        six_at_once(Path(scratch), chosen[0])
        against_solver(Path(scratch), chosen)
