"""A safe subset of the Java-like expressions that modules write between braces, and their ``$name$`` formats."""

import math
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from workers.importers.vassal.log.text import NotUnderstood, whole

Lookup = Callable[[str], str | None]
"""Gives a property's value, or None if it is not known."""
Value = str | int | float | bool
_Term = Callable[[Lookup], Any]

LONGEST = 10_000
"""Characters in an expression, or in a text that one makes."""

_FAULT = "expressions that could not be worked out (a layer then shows its stored level)"
_PLACEHOLDER = re.compile(r"\$([^$]+)\$")
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|\d+\.\d+|(?:Math|Integer|String)\.\w+|\w+|[=!<>]=|&&|\|\||\S')
_PRECEDENCE = {
    sign: level
    for level, signs in enumerate(("||", "&&", "== !=", "< <= > >=", "+ -", "* / %"), 1)
    for sign in signs.split()
}
_UNARY = max(_PRECEDENCE.values())


def evaluate(expression: str, lookup: Lookup) -> str:
    """The value of ``{expression}``, as text."""
    source = _fill(expression.strip()[1:-1], lookup)
    try:
        return _text(_parsed(source)(lookup)) if source.strip() else ""
    except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError):
        raise NotUnderstood(_FAULT) from None


def is_expression(text: str) -> bool:
    text = text.strip()
    return text.startswith("{") and text.endswith("}")


def formatted(text: str, lookup: Lookup) -> str:
    """The value of an expression, or else the text with each ``$name$`` filled in."""
    return evaluate(text, lookup) if is_expression(text) else _fill(text, lookup)


def placeholders(text: str) -> list[str]:
    return [] if is_expression(text) else _PLACEHOLDER.findall(text[:LONGEST])


def known(name: str, lookup: Lookup) -> str:
    if (value := lookup(name)) is None:
        raise NotUnderstood(_FAULT)
    return value


def _fill(text: str, lookup: Lookup) -> str:
    return _PLACEHOLDER.sub(lambda name: lookup(name[1]) or "", text[:LONGEST])[:LONGEST]


def _text(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _value(text: str) -> Value:
    if (number := whole(text)) is not None:
        return number
    return float(text) if re.fullmatch(r"-?\d+\.\d+", text) else {"true": True, "false": False}.get(text, text)


def _add(left: Any, right: Any) -> Any:
    if isinstance(left, str) or isinstance(right, str):
        return (_text(left) + _text(right))[:LONGEST]
    return left + right


def _arithmetic(work: Callable[[float, float], float]) -> Callable[[Any, Any], Value]:
    """Java's arithmetic: it takes only numbers, and whole ones give a whole one, rounded toward zero."""

    def result(left: Any, right: Any) -> Value:
        exact = work(float(left), float(right))
        return int(exact) if isinstance(left, int) and isinstance(right, int) else exact

    return result


_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "==": lambda left, right: left == right or _text(left) == _text(right),
    "!=": lambda left, right: left != right and _text(left) != _text(right),
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": _add,
    "-": _arithmetic(operator.sub),
    "*": _arithmetic(operator.mul),
    "/": _arithmetic(operator.truediv),
    "%": _arithmetic(math.fmod),
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "Math.abs": abs,
    "Math.min": min,
    "Math.max": max,
    "Math.round": lambda number: math.floor(number + 0.5),
    "Integer.parseInt": int,
    "String.valueOf": _text,
}
_METHODS: dict[str, Callable[..., Any]] = {
    "contains": operator.contains,
    "endsWith": str.endswith,
    "equals": operator.eq,
    "isEmpty": operator.not_,
    "length": len,
    "startsWith": str.startswith,
    "toLowerCase": str.lower,
    "toString": str,
    "toUpperCase": str.upper,
    "trim": str.strip,
}


@lru_cache(maxsize=4096)
def _parsed(source: str) -> _Term:
    parser = _Parser(source)
    term = parser.expression()
    parser.expect("")
    return term


class _Parser:
    def __init__(self, source: str) -> None:
        self._tokens = ["", *reversed(_TOKEN.findall(source))]

    def expression(self) -> _Term:
        term = self._binary(0)
        if not self._took("?"):
            return term
        then = self.expression()
        self.expect(":")
        return _choice(term, then, self.expression())

    def expect(self, token: str) -> None:
        if not self._took(token):
            raise ValueError

    def _took(self, token: str) -> bool:
        if found := self._tokens[-1] == token:
            self._tokens.pop()
        return found

    def _binary(self, above: int) -> _Term:
        term = self._operand()
        while _PRECEDENCE.get(self._tokens[-1], 0) > above:
            sign = self._tokens.pop()
            right = self._binary(_PRECEDENCE[sign])
            if sign == "&&":
                term = _choice(term, right, _constant(False))
            elif sign == "||":
                term = _choice(term, _constant(True), right)
            else:
                term = _call(_OPERATORS[sign], term, right)
        return term

    def _operand(self) -> _Term:
        if self._took("!"):
            return _choice(self._binary(_UNARY), _constant(False), _constant(True))
        if self._took("-"):
            return _call(operator.neg, self._binary(_UNARY))
        term = self._atom()
        while self._took("."):
            method = _METHODS[self._tokens.pop()]
            self.expect("(")
            term = _call(method, *(_call(_text, each) for each in (term, *self._arguments())))
        return term

    def _atom(self) -> _Term:
        token = self._tokens.pop()
        if token == "(":
            (term,) = self._arguments()
            return term
        if len(token) > 1 and token.startswith('"'):
            return _constant(re.sub(r"\\(.)", r"\1", token[1:-1]))
        if not isinstance(value := _value(token), str):
            return _constant(value)
        if self._took("("):
            arguments = self._arguments()
            if token == "If":
                return _choice(*arguments)
            return _property(*arguments) if token == "GetProperty" else _call(_FUNCTIONS[token], *arguments)
        if not token.isidentifier():
            raise ValueError
        return _property(_constant(token))

    def _arguments(self) -> list[_Term]:
        arguments: list[_Term] = []
        while not self._took(")"):
            if arguments:
                self.expect(",")
            arguments.append(self.expression())
        return arguments


def _constant(value: Value) -> _Term:
    return lambda _: value


def _property(name: _Term) -> _Term:
    return lambda lookup: _value(known(_text(name(lookup)), lookup))


def _call(function: Callable[..., Any], *arguments: _Term) -> _Term:
    return lambda lookup: function(*(argument(lookup) for argument in arguments))


def _choice(condition: _Term, then: _Term, otherwise: _Term) -> _Term:
    return lambda lookup: (then if condition(lookup) is True else otherwise)(lookup)
