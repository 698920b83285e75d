"""Deleting one homebrew entry. Each game has its own commands that write them."""

import json
from typing import Annotated

from stockpot.campaign.commands.packs import PackChanged
from stockpot.core import topics
from stockpot.core.command import UNSAVED, Change
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Choice, DryRun
from stockpot.core.game import AnyGame
from stockpot.core.lookup import match
from stockpot.core.names import identity
from stockpot.core.phrases import Fix, Opt, see
from stockpot.core.rows import Homebrew
from stockpot.core.values import Name
from stockpot.core.words import listing
from stockpot.packs import contents, store
from stockpot.packs.kept import KEPT_ID, Key
from stockpot.packs.mistakes import Mistakes


def _entries(game: AnyGame, packs: list[Homebrew]) -> dict[Key, str]:
    """The name of each entry of these packs, by section and slug."""
    sections = game.rules.sections()
    return {
        (title, slug): sections[title][slug].name
        for pack in packs
        if pack.id != KEPT_ID
        for title, section in json.loads(pack.layer).items()
        if title in sections
        for slug in section
    }


def _names(game: AnyGame) -> list[Choice]:
    return [(name, name) for name in sorted(set(_entries(game, list(game.packs)).values()))]


def _sections(game: AnyGame) -> list[Choice]:
    titles = {title for title, _ in _entries(game, list(game.packs))}
    return [(title, title.capitalize()) for title in sorted(titles)]


class RemoveEntry(Change):
    """Delete one homebrew entry. It is kept for as long as the campaign uses it.

    A built-in entry that it changed goes back to what it was.
    """

    path = "homebrew remove"
    title = "Delete an entry"
    about = topics.HOMEBREW
    example = {"name": "Smoked"}

    name: Annotated[Name, Ask("The entry.", positional=True, picker=_names)]
    section: Annotated[
        Name | None, Ask("Its section, if several have that name.", picker=_sections)
    ] = None
    pack: Annotated[Name | None, Ask("Its pack. Default: the last that has it.", "packs")] = None
    dry_run: DryRun = False

    def check(self, game: AnyGame) -> Key:
        entries = _entries(game, [store.find(game, self.pack)] if self.pack else list(game.packs))
        if self.section:
            section = match(self.section, {t: [t] for t in game.rules.sections()}, "section")
            entries = {key: name for key, name in entries.items() if key[0] == section}
        options = {key: (name, key[1]) for key, name in entries.items()}
        name = entries[match(self.name, options, "homebrew entry", see("pack show"))]
        found = [key for key in entries if identity(entries[key]) == identity(name)]
        if len(found) > 1:
            raise Refusal(
                f"{name} is among the {listing(title for title, _ in found)}.",
                Fix("Say which with ", Opt("section"), "."),
            )
        return found[0]

    def run(self, game: AnyGame) -> PackChanged:
        title, slug = self.check(game)
        entry = game.rules.sections()[title][slug]
        pack = store.find(game, self.pack) if self.pack else store.holding(game, title, slug)[0]
        gone = f"{pack.name} loses {entry.name} ({'; '.join(contents.says(game, entry))})."
        try:
            notes = store.put_entries(game, pack.name, {title: {slug: None}})
        except Mistakes as mistakes:
            sections, spots = game.rules.sections(), (flaw.spot for flaw in mistakes.found)
            users = (sections.get(str(s[0]), {}).get(str(s[1])) for s in spots if len(s) > 1)
            names = listing(dict.fromkeys(user.name for user in users if user)) or pack.name
            raise Refusal(f"{entry.name} is part of {names}. Edit or delete that first.") from None
        summary = UNSAVED if self.dry_run else "Deleted a homebrew entry."
        return PackChanged(summary=summary, notes=[gone, *notes], pack=pack.name)
