"""The campaigns that are measured. Each holds the demo's party and pantry, or more."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import seeded
from benchmarks.everything.play import play
from stockpot import Campaign, demo

INGREDIENTS, CHARACTERS, STEPS, FEW_STEPS = 3_000, 40, 100_000, 10


class Files(NamedTuple):
    small: Path
    """The demo."""
    large: Path
    short_history: Path
    """The state of the large one, with only a few steps of history."""


def stocked(path: Path, rules: str, ingredients: int) -> Campaign:
    with TemporaryDirectory() as folder, demo.build(Path(folder, "demo"), rules) as small:
        game = small.view()
    size, party = ingredients - len(game.pantry), CHARACTERS - len(game.party)
    campaign = seeded.build(path, rules, seed=1, size=size, party=party)
    demo.stock(campaign)
    return campaign


def _end_evening(campaign: Campaign) -> None:
    """End the evening, and bring everyone to the table."""
    if campaign.view().scene.round and campaign.game_type.is_data:
        campaign.run(seeded.command(campaign, "event", name="encounter-end"))
    elif campaign.view().scene.round:
        campaign.run(seeded.command(campaign, "encounter end"))
    for character in campaign.view().party:
        if character.away:
            campaign.run(seeded.command(campaign, "party back", who=character.name))


def _wait_until(campaign: Campaign, steps: int) -> None:
    while campaign.revision < steps:
        campaign.run(seeded.command(campaign, "wait", minutes=1))


def build(folder: Path, rules: str, steps: int) -> Files:
    """The files of an earlier run in this folder are used again."""
    steps //= 10 if rules in ("camp-meals", "dbu-0.9.3") else 1
    files = Files(*(folder / f"{rules}-{steps}-{size}.stockpot" for size in Files._fields))
    if files.small.exists():
        return files
    files.large.unlink(missing_ok=True)
    with stocked(files.large, rules, INGREDIENTS) as large:
        play(large, steps - CHARACTERS - FEW_STEPS, requests=0.5)
        _end_evening(large)
        _wait_until(large, steps - FEW_STEPS)
        shutil.copy(files.large, files.short_history)
        _wait_until(large, steps)
    with Campaign.open(files.short_history) as short_history:
        short_history.store.db.executescript("DELETE FROM steps; VACUUM")
    with Campaign.open(files.short_history) as short_history:
        _wait_until(short_history, FEW_STEPS)
    demo.build(files.small, rules).close()
    return files


@contextmanager
def copy_of(original: Path) -> Iterator[Path]:
    """Alone in its folder, and already on the disk, so that no command pays for the copying."""
    with TemporaryDirectory(dir=original.parent) as folder:
        copy = Path(shutil.copy(original, folder)).resolve()
        with copy.open("rb+") as file:
            os.fsync(file.fileno())
        yield copy
