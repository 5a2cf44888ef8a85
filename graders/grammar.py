"""The one grammar of typed answers. It works out values as it reads, and builds no syntax tree."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Any, Literal, get_args

from lark import Lark, Token, Transformer, UnexpectedToken, v_args

from graders.complaints import complaint
from graders.field import Unreadable
from graders.lexer import WORDS, tokens
from graders.literals import Ambiguous, bounded, power, quotient
from graders.names import Names
from trees.box import Box, Interval
from trees.exact import write_exact
from trees.tree import Leaf, Node, Tree

type Start = Literal["sum", "region", "coordinates", "cuts", "tree"]
type Bound = Fraction | float
"""A number, or an infinity."""

GRAMMAR = """
?sum: product | sum _PLUS product -> add | sum _MINUS product -> subtract
?product: signed | product _TIMES signed -> multiply | product _OVER signed -> divide
?signed: atom | _MINUS signed -> negate | _PLUS signed | atom _POWER signed -> raise_to
?atom: NUMBER -> literal | group | _FRAC group group -> divide
     | atom RAISED -> superscript | atom _PERCENT -> percent
group: OPEN sum CLOSE

region: test (_AND test)* _AND?
test: FEATURE COMPARE bound -> compare
    | bound COMPARE FEATURE -> compare_backwards
    | bound COMPARE FEATURE COMPARE bound -> chain
    | FEATURE _IN (OPEN | CLOSE) bound _AND bound (OPEN | CLOSE) -> interval
    | FACT -> literal
    | _NOT test -> complement
    | OPEN region CLOSE -> group
?bound: sum | _PLUS? _INFINITY -> highest | _MINUS _INFINITY -> lowest

coordinates: OPEN sum (_AND sum)* CLOSE

cuts: cut (_AND cut)* _AND?
cut: FEATURE COMPARE sum (_FOR test | (_FOR FEATURE)? _FROM bound _TO bound)?

?tree: CLASS -> class_leaf | amount -> number_leaf | _ASK -> blank_leaf
     | OPEN tree CLOSE -> group
     | _IF region _THEN tree otherwise -> node
     | question _ASK tree _THEN tree -> node
?otherwise: _ELSE tree | _ELIF region _THEN tree otherwise -> node
question: FEATURE COMPARE sum -> compare | FACT -> literal | OPEN question CLOSE -> group
?amount: digits | _MINUS amount -> negate
?digits: NUMBER -> literal | digits _OVER NUMBER -> fraction

%declare NUMBER RAISED FEATURE FACT CLASS COMPARE OPEN CLOSE
%declare _PLUS _MINUS _TIMES _OVER _POWER _FRAC _PERCENT _INFINITY _AND _NOT _IN _FROM _TO _FOR
%declare _IF _THEN _ELIF _ELSE _ASK
"""

_SIGNS = {
    word: sign
    for sign, words in {
        "<": r"< \lt",
        "<=": r"<= =< \le \leq \leqslant",
        ">": r"> \gt",
        ">=": r">= => \ge \geq \geqslant",
        "=": "= ==",
    }.items()
    for word in words.split()
}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "="}


def _side(feature: str, sign: str, bound: Bound) -> Box:
    if isinstance(bound, float):
        if sign == "=" or (sign[0] == "<") != (bound > 0):
            raise Unreadable("No number lies at or beyond infinity. Check the sign next to it.")
        return Box()
    if sign == "=":
        return Box({feature: Interval(bound, bound, low_closed=True)})
    if sign[0] == "<":
        return Box({feature: Interval(high=bound, high_closed=sign == "<=")})
    return Box({feature: Interval(low=bound, low_closed=sign == ">=")})


def _both(box: Box, *others: Box) -> Box:
    for other in others:
        for feature, interval in other.sides.items():
            box = box.narrowed(feature, interval)
    return box


def one_bound(box: Box) -> tuple[str, Interval] | None:
    """The feature and side of a box that a single inequality describes."""
    if len(box.sides) == 1:
        ((feature, side),) = box.sides.items()
        if side.low is None or side.high is None:
            return feature, side
    return None


def as_question(box: Box) -> tuple[str, Fraction, bool]:
    """The feature and threshold of a single test, and whether the test is the question's yes side."""
    if not (bound := one_bound(box)):
        raise Unreadable("A question compares one feature with one number, using <=.")
    feature, side = bound
    if side.high is not None and side.high_closed:
        return feature, side.high, True
    if side.low is not None and not side.low_closed:
        return feature, side.low, False
    raise Unreadable("Use <= (or >) here: a value equal to the threshold belongs with the smaller ones.")


@v_args(inline=True)
class _Values(Transformer[Token, Any]):
    def literal(self, token: Token) -> Any:
        return token.value

    def group(self, opening: Token, inside: Any, closing: Token) -> Any:
        if opening[-1] + closing[-1] not in ("()", "[]", "{}"):
            raise Unreadable(f"The brackets {opening} and {closing} do not match.")
        return inside

    def add(self, left: Fraction, right: Fraction) -> Fraction:
        return bounded(left + right)

    def subtract(self, left: Fraction, right: Fraction) -> Fraction:
        return bounded(left - right)

    def multiply(self, left: Fraction, right: Fraction) -> Fraction:
        return bounded(left * right)

    def divide(self, left: Fraction, right: Fraction) -> Fraction:
        return quotient(left, right)

    def fraction(self, top: Fraction, bottom: Token) -> Fraction:
        return quotient(top, bottom.value)

    def negate(self, value: Fraction) -> Fraction:
        return -value

    def raise_to(self, base: Fraction, exponent: Fraction) -> Fraction:
        return power(base, exponent)

    def superscript(self, base: Fraction, exponent: Token) -> Fraction:
        return power(base, Fraction(exponent.value))

    def percent(self, value: Fraction) -> Fraction:
        return bounded(value / 100)

    def highest(self) -> float:
        return math.inf

    def lowest(self) -> float:
        return -math.inf

    def region(self, *tests: Box) -> Box:
        return _both(*tests)

    def compare(self, feature: Token, sign: Token, bound: Bound) -> Box:
        return _side(feature.value, _SIGNS[sign.value], bound)

    def compare_backwards(self, bound: Bound, sign: Token, feature: Token) -> Box:
        return _side(feature.value, _MIRRORED[_SIGNS[sign.value]], bound)

    def chain(self, first: Bound, left: Token, feature: Token, right: Token, second: Bound) -> Box:
        if _SIGNS[left.value][0] + _SIGNS[right.value][0] not in ("<<", ">>"):
            raise Ambiguous(
                f"The signs on both sides of {feature} must point the same way, as in 1 < {feature} <= 2."
                " If these are two tests, put “and” between them."
            )
        return _both(self.compare_backwards(first, left, feature), self.compare(feature, right, second))

    def interval(self, feature: Token, opening: Token, low: Bound, high: Bound, closing: Token) -> Box:
        if opening not in ("(", "[", "]") or closing not in (")", "]", "["):
            raise Unreadable("An interval has round or square brackets, as in (1, 2].")
        return _both(
            _side(feature.value, ">=" if opening == "[" else ">", low),
            _side(feature.value, "<=" if closing == "]" else "<", high),
        )

    def complement(self, box: Box) -> Box:
        if not (bound := one_bound(box)):
            raise Unreadable("“not” can go before one inequality only: the outside of a box is not a box.")
        feature, side = bound
        if side.high is None:
            return Box({feature: Interval(high=side.low, high_closed=not side.low_closed)})
        return Box({feature: Interval(low=side.high, low_closed=not side.high_closed)})

    def coordinates(self, _opening: Token, *rest: Any) -> tuple[Fraction, ...]:
        return rest[:-1]

    def cuts(self, *cuts: tuple[str, Fraction, Box | Interval]) -> tuple[Any, ...]:
        return cuts

    def cut(self, feature: Token, sign: Token, at: Fraction, *extent: Any) -> tuple[Any, ...]:
        """The line, and its extent: a box if that names a feature, or else an interval."""
        if _SIGNS[sign.value] != "=":
            raise Unreadable(f"A cut is a line, so write it with =, as in {feature} = 2.")
        if len(extent) < 2:
            return feature.value, at, extent[0] if extent else Interval()
        low, high = sorted(extent[-2:])
        along = extent[0].value if len(extent) == 3 else ""
        box = _both(_side(along, ">", low), _side(along, "<=", high))
        return feature.value, at, box if along else box.side("")

    def class_leaf(self, token: Token) -> Leaf:
        return Leaf(token.value)

    def number_leaf(self, value: Fraction) -> Leaf:
        return Leaf(write_exact(value))

    def blank_leaf(self) -> Leaf:
        raise Unreadable("A leaf has no prediction yet. Give every leaf one, in place of “?”.")

    def node(self, test: Box, then: Tree, otherwise: Tree) -> Node:
        feature, threshold, is_yes = as_question(test)
        return Node(feature, threshold, *((then, otherwise) if is_yes else (otherwise, then)))


@cache
def parser() -> Lark:
    return Lark(
        GRAMMAR, parser="lalr", lexer="basic", start=list(get_args(Start.__value__)), transformer=_Values()
    )


def parse(start: Start, text: str, names: Names, words: Mapping[str, str] = WORDS) -> Any:
    """The value of tidy text. Raises `Unreadable`."""
    parsing = parser().parse_interactive(start=start)
    seen: list[Token] = []
    try:
        for token in tokens(text, names, words, parsing.choices):
            seen.append(token)
            parsing.feed_token(token)
        seen.append(Token("$END", ""))
        return parsing.feed_token(seen[-1])
    except UnexpectedToken as error:
        raise Unreadable(complaint(start, seen, error.expected, names)) from None
