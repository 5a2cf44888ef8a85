"""Cuts an answer into the grammar's tokens. Names are looked for only where the grammar can take one."""

import re
from collections.abc import Callable, Container, Iterator, Mapping
from typing import Any

from lark import Token

from graders.field import Unreadable
from graders.literals import LITERAL, literal_value
from graders.names import Names
from trees.box import Box

MAX_NESTING = 20
SKIP = ""

_WORDS = {
    "_PLUS": "+",
    "_MINUS": "-",
    "_TIMES": r"* · \times \cdot",
    "_OVER": r"/ \div",
    "_POWER": "^ **",
    "_FRAC": r"\frac \dfrac \tfrac",
    "OPEN": r"( [ { \{",
    "CLOSE": r") ] } \}",
    "COMPARE": r"< <= =< > >= => = == \lt \le \leq \leqslant \gt \ge \geq \geqslant",
    "_INFINITY": r"inf infinity ∞ \infty",
    "_AND": r"and & && ∧ ∩ /\ , ; \land \wedge \cap",
    "_NOT": r"not ¬ ! \neg \lnot",
    "_IN": r"in ∈ \in",
    "_FROM": "from",
    "_TO": "to",
    "_FOR": "for where when",
    SKIP: r"$ \left \right \( \) \, \; \! \quad",
}
WORDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
WORDS |= {"\n": "_AND", "\\ ": SKIP, "out of": "_OVER"}
SHARE_WORDS = WORDS | dict.fromkeys(("%", r"\%", "percent", "per cent"), "_PERCENT")
TREE_WORDS = WORDS | {
    **dict.fromkeys(("\n", ",", ";", "return", "predict", "class"), SKIP),
    **dict.fromkeys(("then", "then:", ":", "no:"), "_THEN"),
    **dict.fromkeys(("else", "else:", "otherwise"), "_ELSE"),
    **dict.fromkeys(("?", "yes:"), "_ASK"),
    "if": "_IF",
    "elif": "_ELIF",
}

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_PIECE = re.compile(
    rf"""(?P<number>{LITERAL})
    | (?P<raised>⁻?[⁰¹²³⁴-⁹]+)
    | (?i:out\ of|per\ cent|(?:then|else|yes|no):) | \\[a-zA-Z]+ | \\. | \w+
    | [<>=!]= | =[<>] | <> | \*\* | && | \|\| | /\\(?![a-z]) | \.\.+ | (?s:.)""",
    re.VERBOSE,
)
_LATEX_TEXT = re.compile(r"\\(?:text|mathrm|mathit)\{([^{}]*)\}")
# Two numbers with only commas between them, as in "in (3,5]": there the comma is no decimal mark.
_TIGHT_PAIR = re.compile(r"(?i)(?:\bin|∈|^) ?[(\[\]] ?[^;, ()\[\]]+(?:,[^;, ()\[\]]+)+ ?[)\]\[]")
_POWER = re.compile(r" ?(?:\^|\*\*|[⁻⁰¹²³⁴-⁹])")
_ENDS_AMOUNT = ("NUMBER", "RAISED", "CLOSE", "FEATURE")


def tokens(
    text: str, names: Names, words: Mapping[str, str], accepted: Callable[[], Container[str]]
) -> Iterator[Token]:
    """`accepted` gives the types that can come next. A word that is not known has the type UNKNOWN."""
    if "\\" in text:
        text = _LATEX_TEXT.sub(r" \1 ", text)
    text = text.replace("{,}", ",").replace("< =", "<=").replace("> =", ">=")
    if names.labels:
        text = _TIGHT_PAIR.sub(_separate_pair, text)
    start, nesting, last = 0, 0, "_AND"
    while start < len(text):
        if text[start] == " ":
            start += 1
            continue
        kind, typed, value = _next(text, start, names, words, accepted(), last)
        if typed == "(" and last in ("NUMBER", "CLOSE") and (text[start - 1] != " " or last == "CLOSE"):
            yield Token("_TIMES", typed)
        start += len(typed)
        nesting += (kind == "OPEN") - (kind == "CLOSE")
        if nesting > MAX_NESTING:
            raise Unreadable(f"Brackets can be nested {MAX_NESTING} deep at most.")
        if kind != SKIP and not kind == last == "_AND":
            token, last = Token(kind, typed), kind
            token.value = value
            yield token


def _separate_pair(found: re.Match[str]) -> str:
    return found[0] if re.search("[<>=]", found[0]) else found[0].replace(",", ";")


def _next(
    text: str, start: int, names: Names, words: Mapping[str, str], accepted: Container[str], last: str
) -> tuple[str, str, Any]:
    feature = names.features.at(text, start) if "FEATURE" in accepted else None
    label = names.classes.at(text, start) if "CLASS" in accepted else None
    if label and (not feature or len(label[0]) >= len(feature[0])):
        return "CLASS", *label
    if feature:
        return "FACT" if isinstance(feature[1], Box) else "FEATURE", *feature
    found = _PIECE.match(text, start)
    assert found
    typed, word = found[0], found[0].lower()
    kind = words.get(word)
    unit = names.units.at(text, start)
    # Dropping the unit from "5 mm^2" would square the number.
    if (
        unit
        and (last in _ENDS_AMOUNT or not typed.isalnum())
        and not _POWER.match(text, start + len(unit[0]))
    ):
        is_syntax = kind is not None and kind in accepted and len(unit[0]) <= len(typed)
        if not is_syntax and not (found["number"] and len(unit[0]) <= len(typed)):
            return SKIP, *unit
    if found["number"]:
        return "NUMBER", typed, literal_value(found)
    if found["raised"]:
        return "RAISED", typed, int(typed.translate(_SUPERSCRIPTS)[:9])
    if kind is not None:
        return kind, typed, word
    if typed == "." and start == len(text) - 1:
        return SKIP, typed, None
    if "FEATURE" in accepted and "CLASS" not in accepted and (name := names.abbreviated(typed)):
        return "FEATURE", typed, name
    return "UNKNOWN", typed, None
