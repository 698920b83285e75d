"""What the commands that write one entry have in common."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, ClassVar, NamedTuple

import tomli_w
from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from stockpot.core import topics
from stockpot.core.command import UNSAVED, Change, G, Outcome
from stockpot.core.counts import with_count
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, DryRun
from stockpot.core.game import AnyGame
from stockpot.core.names import split
from stockpot.core.pack import Layer
from stockpot.core.values import Name, Text, Value
from stockpot.core.words import sentence
from stockpot.packs import contents, store
from stockpot.packs.mistakes import Mistakes
from stockpot.present.blocks import Blocks, Heading, Paragraph, Table


class Share(Value):
    """What an entry will do for one party member."""

    name: str
    gets: list[str]


class Shares(NamedTuple):
    basis: str
    """What the shares take for granted or, if there are none to work out, why not."""
    party: list[Share] | None = None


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
    same_for_all: Annotated[SkipJsonSchema[bool], Field(exclude=True)] = False
    """Whether `basis` stands alone, and does not lead in to `party`."""

    def blocks(self) -> Blocks:
        yield Heading(self.name, f"in the pack {self.pack}")
        yield from (Paragraph(sentence(said)) for said in self.says)
        if self.party or self.same_for_all:
            yield Paragraph(self.basis, "quiet")
        if self.party:
            yield Table([(share.name, "; ".join(share.gets)) for share in self.party])
        yield from map(Paragraph, self.notes)
        yield Paragraph(self.summary, "good")


class WriteEntry(Change[G]):
    """Write one homebrew entry."""

    about = topics.HOMEBREW
    section: ClassVar[str]
    noun: ClassVar[str]
    name: Annotated[Name, Ask("Its name. One that exists is replaced.", positional=True)]
    text: Annotated[Text, Ask("A description.", label="Description", advanced=True)] = ""
    pack: Annotated[Name, Ask("The pack to save it in.", "packs", free=True, advanced=True)] = (
        "House Specials"
    )
    dry_run: DryRun = False

    @classmethod
    def __pydantic_init_subclass__(cls, **_: Any) -> None:
        """A form asks for the entry's own fields before those that every entry has."""
        super().__pydantic_init_subclass__()
        for name in ("text", "pack", "dry_run"):
            cls.model_fields[name] = cls.model_fields.pop(name)

    @abstractmethod
    def fields(self, game: G, layer: Layer) -> dict[str, Any]:
        """The entry as a pack writes it. Any other entry that it needs goes in `layer`."""

    @abstractmethod
    def shares(self, game: G, slug: str) -> Shares:
        """What the saved entry will do for each party member."""

    def says(self, game: G, entry: Any) -> list[str]:
        return contents.says(game, entry)

    def run(self, game: G) -> Brewed:
        layer: Layer = {}
        fields = {"name": self.name, **self.fields(game, layer), "text": self.text}
        slug = add_entry(game, layer, self.section, fields)
        notes = list(_replaced(game, layer))
        try:
            notes += store.put_entries(game, self.pack, layer)
        except Mistakes as mistakes:
            flaws = (flaw._replace(spot=flaw.spot[2:]) for flaw in mistakes.found)
            raise Refusal("\n".join(f"{self.name}: {flaw}" for flaw in flaws)) from None
        basis, party = self.shares(game, slug)
        return Brewed(
            summary=UNSAVED if self.is_dry_run else f"Saved a homebrew {self.noun}.",
            notes=notes,
            name=self.name,
            slug=slug,
            pack=self.pack,
            says=self.says(game, getattr(game.rules, self.section)[slug]),
            basis=basis,
            party=party or [],
            same_for_all=party is None,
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


def read_effects(typed: Sequence[str], reminder: str, read: Callable[[str], Any]) -> list[Any]:
    effects = [read(text.replace("\N{MINUS SIGN}", "-")) for text in split(typed)]
    return [*effects, {"kind": "reminder", "text": reminder}] if reminder else effects


def counted(typed: Sequence[str], slug_of: Callable[[str], str]) -> dict[str, int]:
    """Read `2 Rice`, `2x Rice`, `Rice=2`, or `Rice` for 1. Repeats add up."""
    counts: dict[str, int] = {}
    for name, number in map(with_count, split(typed)):
        slug = slug_of(name)
        counts[slug] = counts.get(slug, 0) + (1 if number is None else number)
    return counts
