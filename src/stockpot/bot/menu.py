"""Where each command is found among the slash commands.

A game's commands come to about twice what Discord lets one top-level command hold, so they are
divided by stage: play under `/dbu`, the rest under `/dbu-prep` and `/dbu-homebrew`.
A stage that outgrows Discord's limits all the same carries on under `/dbu-2`, and so on.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from stockpot.bot import limits, options
from stockpot.campaign.registry import commands
from stockpot.core.command import Command
from stockpot.core.manifest import Manifest
from stockpot.core.names import slugify
from stockpot.core.topics import Stage
from stockpot.core.words import grouped

Node = dict[str, Any]
"""A command, group, subcommand or option, as Discord's API takes it."""

Kinds = list[type[Command]]

_STAGES: dict[Stage, str] = {
    "play": "plan, cook, eat and fight.",
    "prep": "the party, the pantry, sheets and copies.",
    "homebrew": "house rules and homebrew.",
}


def purpose(kind: type[Command]) -> str:
    return options.description(kind.paragraphs()[0])


def _node(type: int, name: str, about: str, children: list[Node]) -> Node:
    return {"type": type, "name": name, "description": about, "options": children}


def _leaf(kind: type[Command]) -> Node:
    declared = options.declared(kind)
    if len(declared) > limits.CHILDREN:
        raise TypeError(f"{kind.path} has more than the {limits.CHILDREN} options Discord allows.")
    return _node(options.SUBCOMMAND, kind.path.split()[-1], purpose(kind), declared)


def _topic_node(word: str, kinds: Kinds) -> Node:
    leaves = [*map(_leaf, kinds)]
    return leaves[0] if kinds[0].path == word else _node(options.GROUP, word, word.title(), leaves)


def _size(node: Node) -> int:
    own = sum(len(node.get(key, "")) for key in ("name", "description", "value"))
    return own + sum(map(_size, [*node.get("options", ()), *node.get("choices", ())]))


def _root(name: str, about: str) -> Node:
    chat_input, servers = 1, [0]
    return _node(chat_input, name, about, []) | {"contexts": servers, "integration_types": servers}


def _fits(root: Node, node: Node) -> bool:
    names = [child["name"] for child in root["options"]]
    has_room = max(len(names) + 1, len(node["options"])) <= limits.CHILDREN
    return has_room and node["name"] not in names and _size(root) + _size(node) <= limits.COMMAND


def _parts(word: str, kinds: Kinds, empty: Node) -> Iterator[tuple[Node, Kinds]]:
    """A topic whole, or else in parts that each fit an empty top-level command."""
    if _fits(empty, node := _topic_node(word, kinds)):
        yield node, kinds
    elif half := len(kinds) // 2:
        yield from (*_parts(word, kinds[:half], empty), *_parts(word, kinds[half:], empty))
    else:
        raise TypeError(f"{kinds[0].path} has more text than Discord allows a command.")


class Menu:
    """Top-level commands, and the command at each address, such as `dbu-prep party add`."""

    def __init__(self) -> None:
        self.roots: list[Node] = []
        self.kinds: dict[str, type[Command]] = {}

    def address(self, path: str) -> str:
        """What is typed for the command with these words."""
        return next((f"/{at}" for at, kind in self.kinds.items() if kind.path == path), path)

    def add(self, name: str, about: str, kinds: Iterable[type[Command]]) -> None:
        topics = grouped((kind.path.split()[0], kind) for kind in kinds)
        roots: list[Node] = []
        empty = _root(f"{name}-99", about)
        for node, members in (part for t in topics.items() for part in _parts(*t, empty)):
            if not (roots and _fits(roots[-1], node)):
                roots.append(_root(f"{name}-{len(roots) + 1}" if roots else name, about))
            roots[-1]["options"].append(node)
            self.kinds |= {f"{roots[-1]['name']} {kind.path}": kind for kind in members}
        self.roots += roots


@cache
def of(game: Manifest) -> Menu:
    menu = Menu()
    for stage, about in _STAGES.items():
        name = slugify(game.slug if stage == "play" else f"{game.slug}-{stage}")
        kinds = (kind for _, kind in commands(game).items() if kind.about.stage == stage)
        menu.add(name, f"{game.title}: {about}", kinds)
    return menu
