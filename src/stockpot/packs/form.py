"""What the commands that write one entry have in common."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, ClassVar

import tomli_w

from stockpot.core.command import UNSAVED, Change, G, Outcome
from stockpot.core.counts import with_count
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask
from stockpot.core.game import AnyGame
from stockpot.core.names import split
from stockpot.core.pack import Layer
from stockpot.core.values import Name, Text, Value
from stockpot.core.words import sentence
from stockpot.packs import contents, store
from stockpot.packs.mistakes import Mistakes
from stockpot.present.blocks import Blocks, Heading, Paragraph, Table

Reminder = Annotated[Text, Ask("Anything else that it does, shown as you write it.")]
About = Annotated[Text, Ask("A description.", label="Description", advanced=True)]
IntoPack = Annotated[Name, Ask("The pack to save it in.", "packs", free=True, advanced=True)]
OWN_PACK = "House Specials"


class Share(Value):
    """What an entry will do for one party member."""

    name: str
    gets: list[str]


class Brewed(Outcome):
    """Players can read the summary, so it does not name the entry."""

    name: str
    slug: str
    pack: str
    says: list[str]
    basis: str
    """What `party` takes for granted."""
    party: list[Share]
    toml: str

    def blocks(self) -> Blocks:
        yield Heading(self.name, f"in the pack {self.pack}")
        yield from (Paragraph(sentence(said)) for said in self.says)
        if self.party or not self.basis.endswith(":"):
            yield Paragraph(self.basis, "quiet")
        if self.party:
            yield Table([(share.name, "; ".join(share.gets)) for share in self.party])
        yield from map(Paragraph, self.notes)
        yield Paragraph(self.summary, "good")


class Form(Change[G]):
    """A subclass ends with the fields `text`, `pack` and `dry_run`, so that forms do too."""

    section: ClassVar[str]
    noun: ClassVar[str]
    name: Annotated[Name, Ask("Its name. One that exists is replaced.", positional=True)]

    def fields(self, game: Any, layer: Layer) -> dict[str, Any]:
        """The entry as a pack writes it. Any other entry that it needs goes in `layer`."""
        raise NotImplementedError

    def shares(self, game: Any, slug: str) -> tuple[str, list[Share]]:
        """The basis of the forecast, and the forecast."""
        raise NotImplementedError

    def says(self, game: Any, entry: Any) -> list[str]:
        return contents.says(game, entry)

    def run(self, game: AnyGame) -> Brewed:
        layer: Layer = {}
        fields = {"name": self.name, **self.fields(game, layer), **self.given("text")}
        slug = add_entry(game, layer, self.section, fields)
        notes = list(_replaced(game, layer))
        pack = self.given("pack")["pack"]
        try:
            notes += store.put_entries(game, pack, layer)
        except Mistakes as mistakes:
            raise Refusal(
                "\n".join(
                    f"{self.name}: {flaw._replace(spot=flaw.spot[2:])}" for flaw in mistakes.found
                )
            ) from None
        basis, party = self.shares(game, slug)
        return Brewed(
            summary=UNSAVED if self.is_dry_run else f"Saved a homebrew {self.noun}.",
            notes=notes,
            name=self.name,
            slug=slug,
            pack=pack,
            says=self.says(game, getattr(game.rules, self.section)[slug]),
            basis=basis,
            party=party,
            toml=tomli_w.dumps(layer),
        )


def add_entry(game: AnyGame, layer: Layer, title: str, fields: dict[str, Any]) -> str:
    """Put an entry in a layer, wholly in place of any of its name. Returns its slug."""
    section = getattr(game.rules, title)
    slug = store.slug_for(section)(fields["name"])
    if slug in section:
        fields = fields | {"aliases": section[slug].aliases, "replace": True}
    given = {key: value for key, value in fields.items() if value not in (None, "", [], {})}
    layer.setdefault(title, {})[slug] = given
    return slug


def _replaced(game: AnyGame, layer: Layer) -> Iterator[str]:
    for title, section in layer.items():
        for old in filter(None, map(getattr(game.rules, title).get, section)):
            yield f"This replaces {old.name} ({'; '.join(contents.says(game, old))})."


def with_reminder(effects: list[dict[str, Any]], reminder: str) -> list[dict[str, Any]]:
    return [*effects, {"kind": "reminder", "text": reminder}] if reminder else effects


def counted(typed: Sequence[str], slug_of: Callable[[str], str]) -> dict[str, int]:
    """Read `2 Rice`, `2x Rice`, `Rice=2`, or `Rice` for 1. Repeats add up."""
    counts: dict[str, int] = {}
    for name, number in map(with_count, split(typed)):
        slug = slug_of(name)
        counts[slug] = counts.get(slug, 0) + (1 if number is None else number)
    return counts
