"""The time of every feature, through every interface."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.everything import interfaces
from benchmarks.everything.campaigns import Files, copy_of
from benchmarks.everything.script import WHOLE_HISTORY, evening, without_whole_history
from benchmarks.measure import once
from stockpot.core import layers
from stockpot.main import app
from stockpot.web.routes.pages import GM_SCREENS, SCREENS

Times = dict[str, float]
INTERFACES = {
    "cli": interfaces.cli,
    "python": interfaces.python,
    "http": interfaces.http,
    "bot": interfaces.bot,
}
IN_PROCESS = ("python", "bot")
SHOWN = ("status", "preview", "cook")
LINES = (
    "--help",
    "cook --help",
    "completion bash",
    "backup",
    "check",
    "log --all",
    "new new.db --rules {rules}",
    "demo demo.db --rules {rules}",
    "import saga.json imported.db",
    "serve --revoke gm",
    "bot --help",
)
"""What only the command line does. They follow the evening, which has left its export."""
COMPLETED = {"a command": "stockpot co", "a name": "stockpot cook Ri"}


def _terminal_only(path: Path, rules: str) -> Iterator[tuple[str, float]]:
    if missing := app.handmade.keys() - {line.split()[0] for line in LINES}:
        raise SystemExit(f"{__name__} never gives these commands: {sorted(missing)}")
    for line in LINES:
        words = line.format(rules=rules).split()
        label = line if len(words) < 3 else words[0]
        yield label, interfaces.process([interfaces.STOCKPOT, *words], path.parent)
    for what, line in COMPLETED.items():
        shell = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        env = os.environ | shell | {"_STOCKPOT_COMPLETE": "bash_complete"}
        yield f"completing {what}", interfaces.process([interfaces.STOCKPOT], path.parent, env)


def _pages(path: Path, _: str) -> Iterator[tuple[str, float]]:
    with interfaces.served(path) as client:
        key = client.headers["authorization"].split()[1]
        seat = client.post("/join", data={"key": key}).json()["go"]

        def page(screen: str) -> None:
            client.get(seat + screen).raise_for_status()

        for screen in SCREENS + GM_SCREENS:
            page(screen)
            yield f"{screen} page", once(partial(page, screen))


EXTRAS: dict[str, Callable[[Path, str], Iterator[tuple[str, float]]]] = {
    "cli": _terminal_only,
    "http": _pages,
}


def _play(interface: str, rules: str, original: Path, commands: interfaces.Evening) -> Times:
    """A command that the evening gives more than once counts at its slowest."""
    times = Times()
    layers.load.cache_clear()
    with copy_of(original) as path:
        for command, time in zip(commands, INTERFACES[interface](path, commands), strict=True):
            times[command.path] = max(time, times.get(command.path, 0))
        return times | dict(EXTRAS[interface](path, rules) if interface in EXTRAS else ())


def _milliseconds(interface: str, rules: str, original: Path) -> Times:
    """In this process, the first evening also pays for imports, so two more follow."""
    best = _play(interface, rules, original, commands := evening(rules))
    for _ in range(2 if interface in IN_PROCESS else 0):
        again = _play(interface, rules, original, without_whole_history(commands))
        best |= {label: min(time, best[label]) for label, time in again.items()}
    return {label: 1000 * time for label, time in best.items()}


def _slowest(ms: Times, labels: Iterable[str]) -> str:
    ranked = sorted(labels, key=ms.__getitem__, reverse=True)
    return ", ".join(f"{label} {ms[label]:,.0f}" for label in ranked[:3])


def report(interface: str, games: dict[str, Files], every: bool) -> None:
    print(f"\n{interface}: milliseconds\n")
    print(f"| Game | Size | Timed | Median | {' | '.join(SHOWN)} | Slowest | Whole history |")
    print(f"|---|---|--:|--:|{'--:|' * len(SHOWN)}---|---|")
    columns = {}
    for rules, files in games.items():
        for size, path in (("small", files.small), ("large", files.large)):
            ms = columns[f"{rules} {size}"] = _milliseconds(interface, rules, path)
            figures = (f"{n:,.1f}" for n in (median(ms.values()), *map(ms.get, SHOWN)))
            whole = ms.keys() & WHOLE_HISTORY
            slowest = _slowest(ms, ms.keys() - whole), _slowest(ms, whole)
            print(f"| {' | '.join([rules, size, str(len(ms)), *figures, *slowest])} |", flush=True)
    if every:
        print(f"\n{'':24}" + "".join(f"{title:>17}" for title in columns))
        for label in sorted({label for ms in columns.values() for label in ms}):
            cells = (f"{ms[label]:17,.1f}" if label in ms else " " * 17 for ms in columns.values())
            print(f"{label:24}{''.join(cells)}")
