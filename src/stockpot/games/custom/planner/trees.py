"""What the trees of formulas read."""

from collections.abc import Hashable, Iterable

from ..rules.formulas.tree import Node, Var

FIXED = frozenset({"formula", "table", "world", "input", "creature", "place"})
"""The scopes that are the same throughout one search."""


def keys(trees: Iterable[Node], *scopes: str) -> set[str]:
    return {key for tree in trees for key in tree.keys(*scopes)}


def structure(node: Node) -> Hashable:
    """Equal for two trees that are written alike."""
    return node.op, node.type.kind, repr(node.data), *map(structure, node.args)


def aggregates(trees: Iterable[Node], over: str) -> list[Node]:
    """The outermost aggregates over the `pot`, or over the `eaters`."""
    seen, waiting = dict[Node, None](), list(trees)
    while waiting:
        if over in (node := waiting.pop()).scopes and node not in seen:
            seen[node] = None
            waiting += () if node.op == over else node.args
    return [node for node in seen if node.op == over]


def is_of_the_portion(node: Node) -> bool:
    """Whether the portion at hand alone gives its value."""
    return node.scopes <= FIXED | {"ingredient"} and "copies" not in node.keys("ingredient")


def is_itemised(node: Node) -> bool:
    """Whether a portion adds the same to this aggregate, whatever else is cooked and by whom."""
    return all(map(is_of_the_portion, node.args))


def is_of_the_pot(node: Node) -> bool:
    """Whether the pot alone gives its value."""
    return node.scopes <= FIXED | {"pot"}


def pot_inputs(trees: Iterable[Node]) -> list[Node]:
    """What these see of a pot: their largest parts that it alone gives, and other aggregates."""
    found: list[Node] = []
    for node in (tree for tree in trees if "pot" in tree.scopes):
        found += [node] if is_of_the_pot(node) or node.op == "pot" else pot_inputs(node.args)
    return list(dict.fromkeys(found))


def variables(trees: Iterable[Node]) -> list[Var]:
    """What these read that can change within a search, but for the pot."""
    read = {var for tree in trees for var in tree.reads}
    return sorted(var for var in read if var.scope not in FIXED | {"pot", "ingredient"})
