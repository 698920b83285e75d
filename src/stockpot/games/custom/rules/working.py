"""A formula's working, such as `8 + 2 x 2 parts + 2 x rarity 2`."""

from typing import Any

from . import step_limit
from .context import Context, blaming
from .formulas.functions import RANKS, SIGNS, shown
from .formulas.tree import Node, opened

_TIGHTEST = 9
_REMEMBERED = 5_000
"""Workings, for one system."""


def worked(context: Context, formula: str) -> tuple[Any, str]:
    """Its value and its working, which is empty where it would only repeat the value.

    Both are remembered by what the formula reads, since each sheet asks for the same few.
    """
    node = opened(context.tree(formula))
    if node.op in ("read", "value"):
        return context(formula), ""
    step_limit.spend(node.size * node.depth)
    known = {} if node.scopes & {"pot", "creature", "place"} else context.compiler.workings
    if (found := known.get(key := (node, context.signature(node.reads)))) is None:
        with blaming(formula):
            value, working = context(formula), _working(context, node)
        if len(known) > _REMEMBERED:
            known.clear()
        found = known[key] = value, "" if working == shown(value) else working
    return found


def explain(context: Context, formula: str) -> str:
    return worked(context, formula)[1]


def _working(context: Context, node: Node, rank: int = 0) -> str:
    """`rank` is how tightly its surroundings bind, which decides whether it needs brackets."""
    if node.op == "if":
        return _working(context, node.args[1 if context.value(node.args[0]) else 2], rank)
    if node.op == "cook":
        return f"the cook's {_working(context.members('cook')[0], node.args[0], _TIGHTEST)}"
    if node.op == "call" and node.data not in ("dice", "rank", "nth"):
        return _call_working(context, node, rank)
    value, label = shown(context.value(node)), _label(node)
    if node.op == "table":
        text = f"{label} {value} for {' and '.join(_working(context, key) for key in node.args)}"
        return f"({text})" if rank else text
    if not label:
        return value
    is_count = (node.args[0] if node.op == "named" else node).data == "count"
    return f"{value} {label}" if is_count else f"{label} {value}"


def _call_working(context: Context, node: Node, rank: int) -> str:
    sign, args = SIGNS.get(node.data, node.data), node.args
    if node.data == "neg":
        return f"-{_working(context, args[0], _TIGHTEST)}"
    if not (own := RANKS.get(node.data)):
        return f"{sign}({', '.join(_working(context, arg) for arg in args)})"
    text = f"{_working(context, args[0], own)} {sign} {_working(context, args[1], own + 1)}"
    return f"({text})" if own < rank else text


def _label(node: Node) -> str:
    match node.op, node.data:
        case "read", (variable, _):
            words = variable.key
        case "named", name:
            words = name
        case "table", (grid, place):
            words = grid.name if place == grid.keys else f"{grid.name} {grid.columns[place]}"
        case "pot", "count":
            words = "kinds" if "once" in node.keys("pot") else "in the pot"
        case "eaters", "count":
            words = "eaters"
        case "pot" | "eaters", how:
            words = f"{'' if how == 'highest' else how} {_label(node.args[1])}"
        case _:
            words = ""
    return str(words).replace("_", " ").replace(".", " ").strip()
