"""What the bot answers with, and what its buttons stand for."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from stockpot.bot import limits, markup
from stockpot.core.command import Download
from stockpot.core.values import Value
from stockpot.present.blocks import Block, Paragraph, Tone

_AT_ONCE = 3
"""A post of up to this many pages is sent whole. A longer one is turned with buttons."""
MOST_BUTTONS = limits.BUTTONS - 2
"""Two places are kept for turning pages."""


class Button(Value):
    """A command, perhaps not yet whole, that is given as whoever presses."""

    label: str
    path: str
    values: dict[str, Any]
    revision: int | None = None
    """If set, the button works only while the campaign is at this revision, and so only once."""
    shares: bool = False
    """Whether it asks a query again as a player, for the whole channel to see."""


class Post(Value):
    pages: list[str]
    private: bool = True
    tone: Tone = "plain"
    buttons: list[Button] = []
    game: str = ""
    campaign: str = ""
    """The file that its buttons act on."""

    @classmethod
    def of(cls, blocks: Iterable[Block], **rest: Any) -> "Post":
        shown = list(blocks)
        tone = shown[0].tone if shown and isinstance(shown[0], Paragraph) else "plain"
        return cls(pages=markup.pages(shown) or ["Nothing to show."], tone=tone, **rest)

    @property
    def paged(self) -> bool:
        return len(self.pages) > _AT_ONCE

    def page(self, number: int, ticket: str) -> "Message":
        """One page, with buttons whose ids lead back to the post kept under `ticket`."""
        last = len(self.pages) - 1
        keys = [
            Key(limits.shortened(button.label, limits.LABEL), f"{ticket}:press:{n}", button.shares)
            for n, button in enumerate(self.buttons if self.paged or number == last else ())
        ]
        turns = (("Previous", number - 1), ("Next", number + 1)) if self.paged else ()
        keys += [Key(label, f"{ticket}:page:{n}", True) for label, n in turns if 0 <= n <= last]
        footer = f"Page {number + 1} of {last + 1}" if last else ""
        return Message(self.pages[number], self.private, self.tone, footer, keys)

    def messages(self, ticket: str) -> list["Message"]:
        return [self.page(n, ticket) for n in range(1 if self.paged else len(self.pages))]


class Key(NamedTuple):
    """A button as Discord draws it."""

    label: str
    id: str
    muted: bool


class Message(NamedTuple):
    text: str
    private: bool
    tone: Tone = "plain"
    footer: str = ""
    keys: Sequence[Key] = ()
    file: Download | None = None


class Reply(NamedTuple):
    messages: Sequence[Message]
    pressed: Literal["kept", "cleared", "replaced"] = "kept"
    """What becomes of a pressed message: its buttons go, or the first message takes its place."""


def aside(text: str, tone: Tone = "bad") -> Reply:
    """A few words for the caller alone."""
    return Reply(Post.of([Paragraph(text, tone)]).messages(""))
