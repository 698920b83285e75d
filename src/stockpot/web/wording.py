"""Text as a page shows it: commands by their titles, and options by their labels."""

from typing import NamedTuple

from markupsafe import Markup

from stockpot.campaign.registry import commands
from stockpot.core.actor import GM, Actor
from stockpot.core.command import Command
from stockpot.core.fields import Param, params
from stockpot.core.manifest import Manifest
from stockpot.core.phrases import Cmd, Invalid, Mention, Opt, Part, Phrase, advising, pieces

_NAMED = Markup("<i>{}</i>")


class Reader(NamedTuple):
    """Whom a page is worded for."""

    game: Manifest | None = None
    actor: Actor = GM
    given: type[Command] | None = None
    """The command that is being answered, whose fields an option refers to."""

    def worded(self, text: str) -> str:
        """A phrase as HTML, less advice that they cannot follow. Plain text is unchanged."""
        if not isinstance(text, Phrase):
            return text
        return Markup().join(map(self._piece, pieces(advising(text, self._can_follow))))

    def title(self, path: str) -> str:
        kind = commands(self.game).get(path) if self.game else None
        return kind.title if kind else path.capitalize()

    def _field(self, name: str) -> Param | None:
        fields = params(self.given) if self.given else ()
        return next((param for param in fields if name in (param.flag, param.name)), None)

    def _label(self, name: str) -> str:
        return param.label if (param := self._field(name)) else plain_name(name)

    def _can_follow(self, mention: Mention) -> bool:
        match mention:
            case Cmd():
                return self.game is not None and commands(self.game).allows(self.actor, mention)
            case Opt(flag):
                return self.actor.is_gm or not ((param := self._field(flag)) and param.ask.gm)
        return isinstance(mention, Invalid)

    def _piece(self, piece: Part) -> str:
        match piece:
            case Cmd():
                return piece.label or _NAMED.format(self.title(piece.path))
            case Opt(flag):
                return _NAMED.format(self._label(flag))
            case Invalid(field, problem, is_predicate):
                shape = Markup("{} {}" if is_predicate else "In {}, {}")
                return shape.format(_NAMED.format(self._label(field)), problem)
        return piece if isinstance(piece, str) else ""


def plain_name(slug: str) -> str:
    return slug.replace("-", " ").replace("_", " ").capitalize()
