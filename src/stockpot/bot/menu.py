"""Where each command is found among the slash commands.

A game's commands come to about twice what Discord lets one top-level command hold, so they are
divided by stage: play under `/dbu`, the rest under `/dbu-prep` and `/dbu-homebrew`.
A stage that outgrows Discord's limits all the same carries on under `/dbu-2`, and so on.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from stockpot.bot import limits, options
from stockpot.campaign.registry import commands
from stockpot.core.command import Command
from stockpot.core.manifest import Manifest
from stockpot.core.names import slugify
from stockpot.core.topics import Stage

Node = dict[str, Any]
"""A command, group, subcommand or option, as Discord's API takes it."""

_STAGES: dict[Stage, str] = {
    "play": "plan, cook, eat and fight.",
    "prep": "the party, the pantry, sheets and copies.",
    "homebrew": "house rules and homebrew.",
}


def purpose(kind: type[Command]) -> str:
    return options.description(kind.paragraphs()[0])


def _node(type: int, name: str, about: str, children: list[Node]) -> Node:
    return {"type": type, "name": name, "description": about, "options": children}


def _topic_node(word: str, kinds: list[type[Command]]) -> Node:
    leaves = [
        _node(options.SUBCOMMAND, kind.path.split()[-1], purpose(kind), options.declared(kind))
        for kind in kinds
    ]
    return leaves[0] if kinds[0].path == word else _node(options.GROUP, word, word.title(), leaves)


def _size(node: Node) -> int:
    own = sum(len(node.get(key, "")) for key in ("name", "description", "value"))
    return own + sum(map(_size, [*node.get("options", ()), *node.get("choices", ())]))


def _root(name: str, about: str) -> Node:
    chat_input, servers = 1, [0]
    return _node(chat_input, name, about, []) | {"contexts": servers, "integration_types": servers}


class Menu:
    """Top-level commands, and the command at each address, such as `dbu-prep party add`."""

    def __init__(self) -> None:
        self.roots: list[Node] = []
        self.kinds: dict[str, type[Command]] = {}

    def address(self, path: str) -> str:
        """What is typed for the command with these words."""
        return next((f"/{at}" for at, kind in self.kinds.items() if kind.path == path), path)

    def add(self, name: str, about: str, kinds: Iterable[type[Command]]) -> None:
        topics: dict[str, list[type[Command]]] = {}
        for kind in kinds:
            topics.setdefault(kind.path.split()[0], []).append(kind)
        roots: list[Node] = []
        for word, members in topics.items():
            node = _topic_node(word, members)
            if (
                not roots
                or len(roots[-1]["options"]) == limits.CHILDREN
                or _size(roots[-1]) + _size(node) > limits.COMMAND
            ):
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
