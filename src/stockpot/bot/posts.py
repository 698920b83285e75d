"""What the bot answers with, and what its buttons stand for."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Self

from stockpot.bot import limits, markup
from stockpot.core.command import Command, Download
from stockpot.core.commands.cooking import Cook
from stockpot.core.errors import Stale
from stockpot.core.fields import params
from stockpot.core.game import AnyGame
from stockpot.core.planning import Question
from stockpot.core.rows import Character, Pick
from stockpot.core.values import Value
from stockpot.present.blocks import Block, Paragraph, Tone

WARNING = "\N{WARNING SIGN}\N{VARIATION SELECTOR-16} "
"""What bad news begins with, since a message's text has no colour."""
_AT_ONCE = 5
"""A post of up to this many pages is sent whole. A longer one is turned with buttons."""
MOST_BUTTONS = limits.BUTTONS - 2
"""Two places are kept for turning pages."""


class Button(Value):
    """A stored command, which runs as whoever presses. It may still have choices left open."""

    label: str
    path: str
    values: dict[str, Any]
    revision: int | str | None = None
    """If set, the button works only while the campaign is at this mark, and so only once."""
    shares: bool = False
    """Whether it asks a query again as a player, for the whole channel to see."""
    characters: dict[str, int] = {}
    """The id of each character whom `values` names, since the button may outlast the name."""
    picks: list[Pick] = []
    """For a plan's pot, the choices that it advises."""
    then: Question | None = None
    """For a pot of a rest, what to ask for the next."""

    @classmethod
    def of(cls, label: str, command: Command, revision: int | str | None = None) -> Self:
        values = command.model_dump(mode="json", exclude_unset=True)
        return cls(label=label, path=command.path, values=values, revision=revision)

    @classmethod
    def for_each(
        cls, labelled: Mapping[str, Command], revision: int | str | None = None
    ) -> list[Self]:
        return [cls.of(label, command, revision) for label, command in labelled.items()]

    def pinned(self, game: AnyGame, kind: type[Command]) -> Self:
        """With the ids of the characters whom it names."""
        named = {name: game.party.named(name) for _, name in self._names(kind)}
        return self.but(characters={name: who.id for name, who in named.items() if who})

    def command(self, game: AnyGame, kind: type[Command]) -> Command:
        """With its characters under their present names."""

        def present_name(name: str) -> str:
            if name not in self.characters:
                return name
            if who := game.party.get(self.characters[name]):
                return str(who.name)
            raise Stale(f"{name} has left the party.")

        values = dict(self.values)
        for field in {field for field, _ in self._names(kind)}:
            old = values[field]
            values[field] = present_name(old) if isinstance(old, str) else [*map(present_name, old)]
        command = kind.parse(values)
        return command.advised(self.picks, self.then) if isinstance(command, Cook) else command

    def _names(self, kind: type[Command]) -> Iterator[tuple[str, str]]:
        """Each name of a character, with its field."""
        for field in (p.name for p in params(kind) if p.ask.names == Character.table):
            value = self.values.get(field) or []
            yield from ((field, name) for name in ([value] if isinstance(value, str) else value))


class Post(Value):
    """An answer as pages of markdown, with its buttons. It is stored if it has any."""

    pages: list[str]
    private: bool = True
    tone: Tone = "plain"
    buttons: list[Button] = []
    game: str = ""
    campaign: str = ""
    """The file that its buttons act on."""

    @classmethod
    def of(cls, blocks: Sequence[Block], buttons: Sequence[Button], *, private: bool) -> Self:
        tone = blocks[0].tone if blocks and isinstance(blocks[0], Paragraph) else "plain"
        pages = markup.pages(blocks) or ["Nothing to show."]
        return cls(pages=pages, private=private, tone=tone, buttons=list(buttons))

    @property
    def paged(self) -> bool:
        return len(self.pages) > _AT_ONCE

    def page(self, number: int, post_id: str) -> "Message":
        """One page, with buttons whose ids lead back to the post kept under `post_id`."""
        last = len(self.pages) - 1
        drawn = [
            DrawnButton(
                limits.shortened(button.label, limits.LABEL), f"{post_id}:press:{n}", button.shares
            )
            for n, button in enumerate(self.buttons if self.paged or number == last else ())
        ]
        turns = (("Previous", number - 1), ("Next", number + 1)) if self.paged else ()
        drawn += [
            DrawnButton(label, f"{post_id}:page:{n}", True) for label, n in turns if 0 <= n <= last
        ]
        footer = f"Page {number + 1} of {last + 1}" if last else ""
        tone = "plain" if number else self.tone
        return Message(self.pages[number], self.private, tone, footer, drawn)

    def messages(self, post_id: str) -> list["Message"]:
        return [self.page(n, post_id) for n in range(1 if self.paged else len(self.pages))]


class DrawnButton(NamedTuple):
    """A button as Discord draws it."""

    label: str
    id: str
    muted: bool


class Message(NamedTuple):
    """One message to send: a page of a post."""

    text: str
    private: bool
    tone: Tone = "plain"
    footer: str = ""
    buttons: Sequence[DrawnButton] = ()
    file: Download | None = None
    unlinked: bool = False
    """Whether it is sent to the channel by itself, with no link to the command behind it."""

    @property
    def content(self) -> str:
        """Plain text, since whoever has link previews off is shown no embed."""
        mark = WARNING if self.tone == "bad" else ""
        return mark + self.text + (self.footer and f"\n-# {self.footer}")


class Reply(NamedTuple):
    """All that answers one interaction."""

    messages: Sequence[Message]
    pressed: Literal["kept", "cleared", "replaced"] = "kept"
    """What becomes of a pressed message: its buttons go, or the first message takes its place."""
    mark: str = ""
    """The campaign's mark, if the reply shows its last step."""
    acted: bool = False
    """Whether the campaign was changed."""


def private_reply(text: str, tone: Tone = "bad") -> Reply:
    return Reply(Post.of([Paragraph(text, tone)], [], private=True).messages(""))
