"""From a formula's text to its tree, with every name and type checked."""

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import Any

from stockpot.core.names import identity
from stockpot.core.pack import suggest
from stockpot.core.words import count, excerpt, listing

from .. import limits
from .functions import AGGREGATES, FUNCTIONS, RANKS, exact, is_lifted, same
from .syntax import Syntax
from .tables import Grid
from .tree import DICE, NUMBER, TEXT, YES_NO, FormulaError, Kind, Node, Type, Var, variable

_SIGNS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "^", ast.Eq: "=", ast.NotEq: "<>", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">",
    ast.GtE: ">=", ast.In: "in", ast.NotIn: "not in",
}  # fmt: skip
_ACCEPTS: dict[Kind, tuple[Kind, ...]] = {
    "dice": ("dice", "number", "yes/no"),
    "number": ("number", "yes/no"),
    "yes/no": ("yes/no", "number"),
    "text": ("text",),
    "tags": ("tags",),
}
_CALLED = {"number": "a number", "yes/no": "a yes or no"}
_OVER_EATERS = {f"eaters_{how}": how for how in ("sum", "highest", "lowest")}
_FORMS = ("if", "ifs", "switch", "choose", "largest", "and", "or", "any", "all", "pantry")
CALLABLE = (
    *(f for f in FUNCTIONS if f not in (*RANKS, "neg", "nth")),
    *AGGREGATES,
    *_OVER_EATERS,
    *_FORMS,
)
YES, NO, ONE = Node("value", YES_NO, True), Node("value", YES_NO, False), Node("value", NUMBER, 1)


class BorrowedError(FormulaError):
    """The fault is in another formula, which this one names."""


def expect(node: Node, kind: Kind, what: str = "It") -> Node:
    if (given := node.type.kind) not in _ACCEPTS[kind]:
        fix = " Dice are not rolled here: mean() gives their average." if given == "dice" else ""
        wanted, found = _CALLED.get(kind, kind), _CALLED.get(given, given)
        raise FormulaError(f"{what} needs {wanted}, and is given {found}.{fix}")
    return node


def _known(text: Node, type: Type) -> None:
    """Refuse text in quotes that is none of the values that a type can have."""
    if text.op == "value":
        _among([text.data], type)


def _among(texts: Iterable[str], type: Type) -> None:
    options = {identity(option): [option] for option in type.options}
    if odd := [t for t in dict.fromkeys(texts) if t and options and identity(t) not in options]:
        said = listing((f"'{excerpt(text)}'" for text in odd), most=10)
        verb, fix = "are" if odd[1:] else "is", suggest(odd[0], options)
        raise FormulaError(f"{said} {verb} not among the possible values. {fix}")


def _arity(name: str, args: Sequence[object], least: int, most: float) -> None:
    if not least <= len(args) <= most:
        wanted = f"at least {count(least, 'value')}" if len(args) < least else f"at most {most}"
        raise FormulaError(f"{name}() takes {wanted}, and is given {len(args)}.")


def _literal(value: Fraction | str) -> Node:
    return (
        Node("value", TEXT, value)
        if isinstance(value, str)
        else Node("value", NUMBER, exact(value))
    )


def _options(type: Type) -> Node:
    if not type.options:
        raise FormulaError("Only text from a one_of list has an order. Compare this with = or <>.")
    return Node("value", Type("tags"), type.options)


def _rank(text: Node, type: Type) -> Node:
    _known(expect(text, "text", "A list's order"), type)
    return Node("call", NUMBER, "rank", text, _options(type))


def _call(name: str, *args: Node) -> Node:
    function, what = FUNCTIONS[name], name if name in RANKS else f"{name}()"
    takes = function.takes + function.takes[-1:] * (len(args) if function.repeats else 0)
    _arity(name, args, function.least or len(function.takes), len(takes))
    for arg, kind in zip(args, takes, strict=False):
        expect(arg, kind, what)
    if name == "has":
        _known(args[1], args[0].type)
    waits = is_lifted(name) and any(arg.type == DICE for arg in args)
    return Node("call", DICE if waits else Type(function.gives), name, *args)


def _compare(sign: str, left: Node, right: Node) -> Node:
    if sign in ("in", "not in"):
        has = _call("has", right, left)
        return has if sign == "in" else _call("not", has)
    if "text" not in (left.type.kind, right.type.kind):
        return _call(sign, left, right)
    for one, other in ((left, right), (right, left)):
        _known(expect(one, "text", f"Comparing text with {sign}"), other.type)
    if sign in ("=", "<>"):
        return Node("call", YES_NO, sign, left, right)
    order = left.type if left.type.options else right.type
    return _call(sign, _rank(left, order), _rank(right, order))


def _if(condition: Node, then: Node, otherwise: Node) -> Node:
    kinds = {then.type.kind, otherwise.type.kind}
    if len(kinds) > 1 and not kinds <= set(_ACCEPTS["dice"]):
        raise FormulaError(f"Its answers mix {listing(sorted(kinds))}. Make them all one kind.")
    type = then.type if len(kinds) == 1 else DICE if "dice" in kinds else NUMBER
    if type.kind in ("text", "tags"):
        each = [(n.data,) if n.op == "value" else n.type.options for n in (then, otherwise)]
        type = Type(type.kind, tuple(dict.fromkeys(each[0] + each[1])) if all(each) else ())
    return Node("if", type, None, expect(condition, "yes/no", "A condition"), then, otherwise)


def _ifs(args: Sequence[Node]) -> Node:
    if len(args) < 3 or len(args) % 2 == 0:
        raise FormulaError(
            "Give each case with its answer, and then an answer for all other cases."
        )
    pairs = list(zip(args[::2], args[1::2], strict=False))
    return reduce(lambda rest, pair: _if(pair[0], pair[1], rest), reversed(pairs), args[-1])


def _joined(how: str, args: Sequence[Node]) -> Node:
    """An `and` or an `or`, made of `if`s so that one test can guard the next."""
    _arity(how, args, 1, limits.FORMULA)
    if len(args) == 1:
        return args[0] if args[0].type == YES_NO else _if(args[0], YES, NO)
    first, rest = _joined(how, args[: len(args) // 2]), _joined(how, args[len(args) // 2 :])
    return _if(first, rest, NO) if how == "and" else _if(first, YES, rest)


def _cases(name: str, args: Sequence[Node]) -> Node:
    """The forms that are shorthand for `ifs`."""
    _arity(name, args, 3, 3 if name == "if" else limits.FORMULA)
    first, *rest = args
    if name == "choose":
        rest = [n for k, a in enumerate(rest, 1) for n in (Node("value", NUMBER, k), a)]
        del rest[-2]
    if name in ("switch", "choose"):
        sign, last = "=" if name == "switch" else "<=", len(rest) - 1
        args = [a if n % 2 or n == last else _compare(sign, first, a) for n, a in enumerate(rest)]
    elif name == "largest":
        if len(args) % 2:
            raise FormulaError("largest() takes a label and then its amount, for each of several.")
        most, pairs = _call("max", *args[1::2]), zip(args[:-2:2], args[1::2], strict=False)
        args = [*(n for label, a in pairs for n in (_call("=", a, most), label)), args[-2]]
    return _ifs(args)


class Compiler:
    """Compiles a system's formulas, each once. `words` stand for values, as `recipe.dc` does."""

    def __init__(
        self,
        words: Mapping[str, Node],
        formulas: Mapping[str, str],
        tables: Mapping[str, Callable[[], Grid]],
    ) -> None:
        self.words, self.formulas, self.tables = words, formulas, tables
        self.trees: dict[str, Node] = {}
        self.workings: dict[tuple[Node, str], tuple[Any, str]] = {}
        """A tree's value and working, by the values that it read."""

    def compile(self, text: str, within: tuple[str, ...] = (), depth: int = 0) -> Node:
        """`within` holds the named formulas that lead here."""
        if text not in self.trees:
            syntax = Syntax(text)
            self.trees[text] = _Reader(self, syntax, within, depth).read(syntax.tree)
        return self.trees[text]


class _Reader:
    """Turns the syntax tree of one formula into nodes."""

    def __init__(
        self, compiler: Compiler, syntax: Syntax, within: tuple[str, ...], depth: int
    ) -> None:
        self.compiler, self.syntax, self.within, self.depth = compiler, syntax, within, depth

    def read(self, tree: ast.expr) -> Node:
        self.depth += 1
        if self.depth > limits.DEPTH:
            raise FormulaError(f"It goes over {limits.DEPTH} steps deep. Use a table instead.")
        node = self._read(tree)
        self.depth -= 1
        return node

    def _read(self, tree: ast.expr) -> Node:
        """The allow-list: any syntax that is not matched here is refused."""
        match tree:
            case ast.Constant(value=int(place)):
                return _literal(self.syntax.literals[place])
            case ast.Name(id=word):
                return self._name(self.syntax.word(word))
            case ast.Attribute(value=ast.Name(id=owner), attr=word):
                return self._dotted(self.syntax.word(owner), self.syntax.word(word))
            case ast.Attribute(value=ast.Call(func=ast.Name(id=word), args=args, keywords=[])):
                keys = list(map(self.read, args))
                return self._lookup(self.syntax.word(word), keys, self.syntax.word(tree.attr))
            case ast.Call(func=ast.Name(id=word), args=args, keywords=[]):
                return self._function(self.syntax.word(word), args)
            case ast.BinOp(op=op) if type(op) in _SIGNS:
                return _call(_SIGNS[type(op)], self.read(tree.left), self.read(tree.right))
            case ast.UnaryOp(op=op, operand=operand):
                name, inner = {ast.USub: "neg", ast.Not: "not"}.get(type(op)), self.read(operand)
                return _call(name, inner) if name else expect(inner, "dice", "+")
            case ast.BoolOp(op=op, values=values):
                return _joined(type(op).__name__.lower(), list(map(self.read, values)))
            case ast.Compare(left=left, ops=ops, comparators=others):
                pairs = zip(ops, pairwise(map(self.read, [left, *others])), strict=True)
                return _joined("and", [_compare(_SIGNS[type(op)], *pair) for op, pair in pairs])
        raise FormulaError("It is not a formula. Look for a stray comma, dot or bracket.")

    def _name(self, word: str) -> Node:
        words, formulas = self.compiler.words, self.compiler.formulas
        if word in formulas:
            return self._named(word)
        if word in words:
            return words[word]
        if word in ("true", "yes", "false", "no"):
            return YES if word in ("true", "yes") else NO
        if word in (*CALLABLE, *self.compiler.tables):
            raise FormulaError(f"'{word}' needs brackets after it, such as {word}(...).")
        for type in (node.type for node in words.values()):
            if any(same(word, option) for option in type.options):
                raise FormulaError(f"'{word}' is text, so put it in quotes: \"{word}\".")
        known = {name: [name, name.rpartition(".")[2]] for name in (*formulas, *words)}
        raise FormulaError(f"'{excerpt(word)}' is not defined. {suggest(word, known)}")

    def _named(self, word: str) -> Node:
        if word in self.within:
            circle = " uses ".join([*self.within[self.within.index(word) :], word])
            raise FormulaError(f"It goes in a circle: {circle}. Break the circle.")
        try:
            body = self.compiler.compile(
                self.compiler.formulas[word], (*self.within, word), self.depth
            )
        except BorrowedError:
            raise
        except FormulaError as error:
            raise BorrowedError(f"In the formula {word}: {error}") from None
        return Node("named", body.type, word, body, also=[Var("formula", word)])

    def _dotted(self, owner: str, word: str) -> Node:
        if owner not in ("cook", "eater"):
            return self._name(f"{owner}.{word}")
        inner = self._name("character.name" if word == "name" else word)
        if owner == "cook":
            return Node("cook", inner.type, None, inner, also=[Var("cook")])
        reads = [*inner.reads, Var("eater")]
        return Node(inner.op, inner.type, inner.data, *inner.args, also=reads)

    def _function(self, name: str, trees: Sequence[ast.expr]) -> Node:
        word = self.syntax.word(trees[0].id) if trees and isinstance(trees[0], ast.Name) else ""
        if name == "count" and word in ("pot", "kinds", "eaters"):
            return self._count(word, list(map(self.read, trees[1:])))
        args = list(map(self.read, trees))
        if name in self.compiler.tables or name not in CALLABLE:
            return self._lookup(name, args, None)
        if name in ("count", "any", "all"):
            _arity(name, args, 1, limits.FORMULA)
            if name == "all":
                return _call("<", self._count("pot", [_call("not", self._filter(args))]), ONE)
            counted = self._count("pot", args)
            return counted if name == "count" else _call(">=", counted, ONE)
        if name in AGGREGATES or name in _OVER_EATERS:
            return self._aggregate(name, args)
        if name in ("and", "or"):
            return _joined(name, args)
        if name == "pantry":
            return self._pantry(args)
        if name in ("min", "max") and args and args[0].type.kind == "text":
            order = next((arg.type for arg in args if arg.type.options), TEXT)
            place = _call(name, *(_rank(arg, order) for arg in args))
            return Node("call", order, "nth", place, _options(order))
        if name == "rank":
            _arity(name, args, 1, 1)
            return _rank(args[0], args[0].type)
        return _cases(name, args) if name in _FORMS else _call(name, *args)

    def _pantry(self, args: Sequence[Node]) -> Node:
        if len(args) != 1 or args[0].op != "value" or args[0].type != TEXT:
            raise FormulaError('pantry() takes one name in quotes, such as pantry("Ration").')
        _known(args[0], self.compiler.words["name"].type)
        return variable("pantry", args[0].data, NUMBER)

    def _filter(self, args: Sequence[Node]) -> Node:
        """An aggregate's conditions, as one. Text by itself is an ingredient's name."""
        name = self.compiler.words["name"]
        tests = [_compare("=", name, a) if a.type == TEXT and a.op == "value" else a for a in args]
        return _joined("and", tests or [YES])

    def _count(self, what: str, args: list[Node]) -> Node:
        if what == "kinds":
            args.append(self.compiler.words["once"])
        over: Any = "eaters" if what == "eaters" else "pot"
        return Node(over, NUMBER, "count", self._filter(args), ONE, also=[Var(over)])

    def _aggregate(self, name: str, args: Sequence[Node]) -> Node:
        _arity(name, args, 1, limits.FORMULA)
        over: Any = "eaters" if name in _OVER_EATERS else "pot"
        how, (value, *rest) = _OVER_EATERS.get(name, name), args
        values, type = [value], NUMBER
        if over == "pot" and not any("ingredient" in arg.scopes for arg in args):
            raise FormulaError(
                f"{name}() goes over the pot, so it needs something of each ingredient. "
                "For plain numbers use +, max() or min()."
            )
        if how in ("commonest", "biggest_group"):
            values.append(rest.pop(0) if rest and rest[0].type == NUMBER else ONE)
        if how in ("highest", "lowest") and value.type.kind == "text":
            ranked = self._aggregate(name, [_rank(value, value.type), *rest])
            return Node("call", value.type, "nth", ranked, _options(value.type))
        if how in ("only", "commonest"):
            is_tags = value.type.kind == "tags" and how == "commonest"
            type = Type("text", value.type.options) if is_tags else value.type
        elif how == "sum":
            type = DICE if expect(value, "dice", "sum()").type == DICE else NUMBER
        elif how not in ("different", "biggest_group"):
            expect(value, "number", f"{name}()")
        return Node(over, type, how, self._filter(rest), *values, also=[Var(over)])

    def _lookup(self, name: str, keys: Sequence[Node], column: str | None) -> Node:
        if name not in (tables := self.compiler.tables):
            fix = suggest(name, {each: [each] for each in (*tables, *CALLABLE)})
            raise FormulaError(f"'{excerpt(name)}' is not a table or a function. {fix}")
        grid = tables[name]()
        _arity(name, keys, grid.keys, grid.keys)
        for n, key in enumerate(keys):
            if key.type.options:
                grid.possible[n] = {option: [option] for option in key.type.options}
            if not grid.open[n]:
                expect(key, grid.types[n].kind, f"The column {grid.columns[n]} of {name}")
                _among(grid.types[n].options, key.type)
        answers = list(grid.columns[grid.keys :])
        if column is not None and column not in answers:
            raise FormulaError(f"{name} has no column '{column}'. Choose {listing(answers, 'or')}.")
        place = grid.keys + answers.index(column or answers[0])
        return Node("table", grid.types[place], (grid, place), *keys, also=[Var("table", name)])
