"""What the commands that write one entry have in common."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, ClassVar, NamedTuple, Self

import tomli_w
from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from stockpot.core import topics
from stockpot.core.command import UNSAVED, Change, G, Outcome
from stockpot.core.counts import with_count
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, DryRun, params
from stockpot.core.game import AnyGame
from stockpot.core.lists import is_among, split
from stockpot.core.lookup import Options, match
from stockpot.core.names import identity
from stockpot.core.pack import Layer, Reminder, pick
from stockpot.core.values import Many, Name, Text, Value
from stockpot.core.words import plain_minus, sentence
from stockpot.packs import contents, store
from stockpot.packs.kept import dump_entry
from stockpot.packs.mistakes import Mistakes
from stockpot.present.blocks import Blocks, Heading, Paragraph, Table

HOUSE = "House Specials"
_OWN = ("name", "aliases", "starter")
"""What an entry does not take from the one that it starts from."""


class MemberForecast(Value):
    """What an entry will do for one party member."""

    name: str
    gets: list[str]


class PartyForecast(NamedTuple):
    """What an entry will do for the party."""

    basis: str
    """What the forecast assumes or, if it is the same for everyone, the whole of it."""
    party: list[MemberForecast] | None = None


class EntrySaved(Outcome):
    """A saved entry and its forecast. Players can read the summary, so that does not name it."""

    name: str
    slug: str
    pack: str
    says: list[str]
    basis: str
    """What `party` takes for granted."""
    party: list[MemberForecast]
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
    name: Annotated[
        Name,
        Ask(
            "Its name. One that exists is edited, and keeps what you leave out.",
            positional=True,
            free=True,
            role="subject",
        ),
    ]
    text: Annotated[Text | None, Ask("A description.", label="Description", advanced=True)] = None
    pack: Annotated[
        Name | None,
        Ask(
            f"The pack to save it in. Default: its own, or {HOUSE}.",
            "packs",
            free=True,
            advanced=True,
        ),
    ] = None
    clear: Annotated[
        Many[Text],
        Ask("An option to empty, in an entry that exists.", role="clear"),
    ] = []
    dry_run: DryRun = False

    @classmethod
    def __pydantic_init_subclass__(cls, **_: Any) -> None:
        """A form asks for the entry's own fields before those that every entry has."""
        super().__pydantic_init_subclass__()
        for name in ("text", "pack", "clear", "dry_run"):
            cls.model_fields[name] = cls.model_fields.pop(name)

    @classmethod
    def existing(cls, game: G, name: str) -> Any:
        entries = getattr(game.rules, cls.section).values()
        return next((e for e in entries if identity(e.name) == identity(name)), None)

    @classmethod
    def current(cls, game: G, subject: str) -> dict[str, Any]:
        entry = cls.existing(game, subject)
        held = dict(entry) | cls.as_typed(game, entry) if entry else {}
        return {field: value for field, value in held.items() if field != "name"}

    @classmethod
    @abstractmethod
    def as_typed(cls, game: G, entry: Any) -> dict[str, Any]:
        """The command's fields for an entry, where they are not simply the entry's own."""

    @abstractmethod
    def fields(self, game: G, layer: Layer, old: Any) -> dict[str, Any]:
        """What is to change in the `old` entry, or in None, as a pack writes it.

        Any other entry that it needs goes in `layer`.
        """

    def _emptied(self) -> Self:
        """A copy with each option that `clear` names set to an empty value."""
        optional = (p for p in params(type(self)) if p.default is None and p.ask.role != "base")
        fields = {p.name: p for p in optional if p.name != "pack"}
        options = {name: [param.flag, name] for name, param in fields.items()}
        names = (match(typed, options, "option to clear") for typed in split(self.clear))
        blanks = {name: [] if fields[name].many else "" for name in names}
        return self.but(**blanks | self.given(*blanks))

    @abstractmethod
    def party_forecast(self, game: G, slug: str) -> PartyForecast:
        """What the saved entry will do for each party member."""

    def says(self, game: G, entry: Any) -> list[str]:
        return contents.says(game, entry)

    def run(self, game: G) -> EntrySaved:
        layer: Layer = {}
        old, given = self.existing(game, self.name), self._emptied()
        fields = {"name": self.name, **(dump_entry(old) if old else {}), "starter": None}
        if typed := self.value_for("base"):
            entries = getattr(game.rules, self.section)
            old = entries[pick(typed, entries, self.noun)]
            fields |= {key: value for key, value in dump_entry(old).items() if key not in _OWN}
        fields |= given.fields(game, layer, old) | given.given("text")
        slug = add_entry(game, layer, self.section, fields)
        pack = self.pack or next((p.name for p in store.holding(game, self.section, slug)), HOUSE)
        notes = list(_replaced(game, layer))
        try:
            notes += store.put_entries(game, pack, layer)
        except Mistakes as mistakes:
            flaws = (flaw._replace(spot=flaw.spot[2:]) for flaw in mistakes.found)
            raise Refusal("\n".join(f"{self.name}: {flaw}" for flaw in flaws)) from None
        basis, party = self.party_forecast(game, slug)
        return EntrySaved(
            summary=UNSAVED if self.is_dry_run else f"Saved a homebrew {self.noun}.",
            notes=notes,
            name=self.name,
            slug=slug,
            pack=pack,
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


def typed_effects(game: AnyGame, entry: Any) -> dict[str, Any]:
    """An entry's `effects` and `reminder`, in the words that `read_effects` knows them by."""
    effects = list(entry.effects) if entry else []
    reminder = effects.pop().text if effects and isinstance(effects[-1], Reminder) else ""
    return {"effects": [effect.says(game.rules) for effect in effects], "reminder": reminder}


def read_effects(
    game: AnyGame,
    old: Any,
    typed: Sequence[str] | None,
    reminder: str | None,
    read: Callable[[str], Any],
) -> list[Any]:
    """What is None stays as in the `old` entry. So does an effect that is typed as it is shown."""
    was = typed_effects(game, old)
    held = [effect.model_dump(exclude_defaults=True) for effect in (old.effects if old else ())]
    shown = dict(zip(was["effects"], held, strict=False))
    effects = held[: len(was["effects"])]
    if typed is not None:
        texts = split(typed, shown.__contains__)
        effects = [shown.get(text) or read(plain_minus(text)) for text in texts]
    reminder = was["reminder"] if reminder is None else reminder
    return [*effects, {"kind": "reminder", "text": reminder}] if reminder else effects


def counted(
    typed: Sequence[str], known: Options[Any], slug_of: Callable[[str], str]
) -> dict[str, int]:
    """Read `2 Rice`, `2x Rice`, `Rice=2`, or `Rice` for 1. Repeats add up."""
    names, has_comma = {identity(n) for each in known.values() for n in each}, is_among(known)

    def read(text: str) -> tuple[str, int | None]:
        return with_count(text, lambda name: identity(name) in names)

    counts: dict[str, int] = {}
    for name, number in map(read, split(typed, lambda text: has_comma(read(text)[0]))):
        slug = slug_of(name)
        counts[slug] = counts.get(slug, 0) + (1 if number is None else number)
    return counts
