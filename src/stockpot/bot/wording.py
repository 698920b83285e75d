"""Commands and options as they are written in Discord."""

from collections.abc import Callable, Iterable

from stockpot.bot import menu
from stockpot.campaign.registry import commands
from stockpot.core.fields import Param, params
from stockpot.core.manifest import Manifest
from stockpot.core.phrases import Cmd, CommandLine, Invalid
from stockpot.present.blocks import Block, Heading, Table


def slash_command(game: Manifest, mention: Cmd | CommandLine) -> str:
    address = menu.of(game).address(mention.path)
    if isinstance(mention, CommandLine):
        return " ".join([address, *(f"{flag}:{', '.join(each)}" for flag, each in mention.given)])
    if mention.values:
        flags = [p.flag for p in params(commands(game)[mention.path]) if p.ask.positional]
        values = mention.values.split(maxsplit=len(flags) - 1)
        address += "".join(f" {flag}:{value}" for flag, value in zip(flags, values, strict=False))
    return f"{address} (option {mention.option})" if mention.option else address


def complaint(given: Iterable[Param], invalid: Invalid) -> str:
    name = next((p.flag for p in given if p.name == invalid.field), invalid.field.replace("_", " "))
    problem = invalid.problem if invalid.is_predicate else f"is not valid ({invalid.problem})"
    return f"“{name}” {problem}"


def each_text(block: Block, word: Callable[[str], str]) -> Block:
    if isinstance(block, Table):
        return block._replace(rows=[[*map(word, row)] for row in block.rows])
    if isinstance(block, Heading):
        return Heading(*map(word, block))
    return block._replace(text=word(block.text))
