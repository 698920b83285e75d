"""The campaigns that the start page offers: those in the data folder and in the current one."""

import json
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from unicodedata import category

from stockpot import demo, games
from stockpot.campaign import backups
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.data_folder import data_folder
from stockpot.campaign.files import (
    PRIVATE,
    SQLITE_HEADER,
    SUFFIX,
    backup_stem,
    backups_beside,
    campaigns_in,
    drafting,
    fill,
    make_folder,
    not_a_device,
    title_from,
)
from stockpot.campaign.pot_contents import PotContents
from stockpot.campaign.store import Store, strip_seats
from stockpot.core.errors import BadFile, Damaged, Refusal
from stockpot.core.fields import Upload
from stockpot.core.rows import Character
from stockpot.web.served import campaign_id


class Listed(NamedTuple):
    id: str
    path: Path
    played: datetime
    title: str
    game: str = ""
    party: tuple[str, ...] = ()
    trouble: str = ""
    is_put_away: bool = False


class Library:
    def __init__(self, folder: Path | None = None, nearby: Path | None = None) -> None:
        self.folder = folder or data_folder()
        self._folders = [self.folder, *filter(None, [nearby])]
        self._put_away = self.folder / "put-away"
        """Holds an empty file, named by its id, for each campaign that is put away."""

    def include(self, folder: Path) -> None:
        """List another folder's campaigns too."""
        if folder not in self._folders:
            self._folders.append(folder)

    def paths(self) -> dict[str, Path]:
        found = (path for folder in self._folders for path in campaigns_in(folder))
        return {campaign_id(path): path for path in found}

    def gone(self) -> dict[str, Path]:
        """Where each campaign was that has left only its backups."""
        paths: list[Path] = []
        for folder in self._folders:
            there = set(map(backup_stem, campaigns_in(folder)))
            stems = backups.in_folder(backups_beside(folder / "any")).keys() - there
            paths += (folder / f"{stem}{SUFFIX}" for stem in sorted(stems))
        return {campaign_id(path): path for path in paths}

    def listing(self) -> list[Listed]:
        listed = (
            _describe(id, path)._replace(is_put_away=(self._put_away / id).exists())
            for id, path in self.paths().items()
        )
        return sorted(listed, key=lambda entry: entry.played, reverse=True)

    def put_away(self, path: Path) -> None:
        """Move a campaign out of the main list. Its file and its links stay as they are."""
        try:
            self._put_away.mkdir(parents=True, exist_ok=True)
            (self._put_away / campaign_id(path)).touch()
        except OSError as error:
            raise Refusal(f"{self._put_away} cannot be written: {error.strerror}.") from None

    def bring_back(self, path: Path) -> None:
        (self._put_away / campaign_id(path)).unlink(missing_ok=True)

    def create(
        self, name: str, rules: str, house_rules: list[str], system: Upload | None = None
    ) -> Path:
        chosen = dict.fromkeys(house_rules, True)
        if unknown := chosen.keys() - type(games.load(rules).new().rules.house_rules).model_fields:
            raise Refusal(f"That game has no house rule {min(unknown)}.")
        with Campaign.create(
            self._free_path(name), rules, seed=None, title=name, system=system, **chosen
        ) as campaign:
            return campaign.path

    def demo(self, rules: str) -> Path:
        game = games.load(rules)
        with demo.build(self._free_path(f"{game.title} demo"), game.slug) as campaign:
            return campaign.path

    def adopt(self, upload: Upload) -> Path:
        """A new campaign from a downloaded campaign file, or from its export as JSON."""
        from stockpot import checkup
        from stockpot.campaign import json_import

        path = self._free_path(Path(upload.name).stem)
        if not upload.data.startswith(SQLITE_HEADER):
            json_import.load(upload, path).close()
            return path
        with drafting(path, PRIVATE) as draft:
            fill(draft, upload.data)
            try:
                checkup.check(draft)
            except BadFile as bad:
                raise Refusal(f"{upload.name} ", bad.fault) from None
            # Whoever made the file keeps no way in.
            with Campaign.open(draft) as campaign:
                with campaign.writing():
                    campaign.store.write_pot(PotContents().model_dump_json())
                    # A file that had no title has just been called after the draft.
                    if campaign.title == title_from(draft):
                        campaign.store.write_title(title_from(Path(upload.name)))
                strip_seats(campaign.store.db)
        return path

    def _free_path(self, name: str) -> Path:
        """A file name that any desktop takes, and that no campaign has yet."""
        kept = (c if category(c)[0] in "LMN" or c in "_',&()+-" else " " for c in name)
        stem = " ".join("".join(kept).split())[:60].strip()
        if not stem:
            raise Refusal("Give the campaign a name with at least one letter or digit.")
        try:
            make_folder(self.folder)
        except OSError as error:
            raise Refusal(f"{self.folder} cannot be created: {error.strerror}.") from None
        path = backups.unused_path(self.folder, not_a_device(stem, " campaign"), " ")
        # A campaign that was put away and then deleted may have had this path.
        self.bring_back(path)
        return path


def _describe(id: str, path: Path) -> Listed:
    """From the file as it is. Opening it would load its game, and upgrade an older one."""
    entry = Listed(id, path, datetime.fromtimestamp(path.stat().st_mtime), title_from(path))
    try:
        with closing(Store.connect(path)) as store, store.reading():
            slug, title, rows = store.header().game, store.title(), store.rows_of(Character.table)
        party = tuple(str(json.loads(row)["name"]) for row in rows)
        if slug in games.NAMES:
            return entry._replace(title=title, game=games.GAMES[slug].title, party=party)
        # A group's own system has its name in its rules.
        with Campaign.open(path) as campaign:
            return entry._replace(title=title, game=campaign.view().title, party=party)
    except Refusal as refusal:
        return entry._replace(trouble=refusal.message)
    except (ValueError, LookupError, TypeError):
        return entry._replace(trouble=Damaged(path, "A character cannot be read.").message)
