"""Wording that speaks of the command line, put the way that it is typed in Discord."""

import re
import shlex
from functools import partial

from stockpot.bot import menu
from stockpot.core.command import Command
from stockpot.core.fields import params
from stockpot.present.blocks import Block, Paragraph


def _begun(game: str, words: str) -> tuple[str, type[Command]] | None:
    """The address and kind of the command that these words begin with."""
    kinds = menu.of(game).kinds.items()
    return next(((at, k) for at, k in kinds if f"{words} ".startswith(f"{k.path} ")), None)


def _mention(game: str, found: re.Match[str]) -> str:
    words, flag = found.groups()
    if words and (begun := _begun(game, words)):
        address, kind = begun
        if words.endswith(" --help"):
            return f"/stockpot help command:{address}"
        return f"/{address}{reworded(game, words.removeprefix(kind.path))}"
    options = (param.flag for kind in menu.of(game).kinds.values() for param in params(kind))
    return flag if flag and flag in options else found[0]


def reworded(game: str, text: str) -> str:
    """A sentence that mentions `party add` or --keep."""
    return re.sub(r"`([^`]+)`|(?<![\w-])--([a-z-]+)", partial(_mention, game), text)


def retyped(game: str, line: str) -> str:
    """A whole command, as `core.typed` writes it."""
    line = line.removeprefix("stockpot ")
    if not (begun := _begun(game, line)):
        return line
    address, kind = begun
    flags = {f"--{param.flag}": param for param in params(kind)}
    positional = [param for param in params(kind) if param.ask.positional]
    given: dict[str, list[str]] = {}
    words = iter(shlex.split(line.removeprefix(kind.path)))
    for word in words:
        if param := flags.get(word):
            given.setdefault(param.flag, []).append("True" if param.type is bool else next(words))
        elif word != "--" and positional:
            param = positional[0] if positional[0].many else positional.pop(0)
            given.setdefault(param.flag, []).append(word)
    filled = (f"{flag}:{', '.join(values)}" for flag, values in given.items())
    return " ".join([f"/{address}", *filled])


def translated(game: str, block: Block) -> Block:
    if not isinstance(block, Paragraph) or block.tone == "verbatim":
        return block
    return block._replace(text=(retyped if block.tone == "command" else reworded)(game, block.text))
