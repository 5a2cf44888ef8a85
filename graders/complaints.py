"""Why the grammar stopped, in words that tell a student what to mend."""

from collections.abc import Container, Sequence

from lark import Token

from graders.names import Names
from graders.text import listed, quoted

_ARITHMETIC = ("_PLUS", "_MINUS", "_TIMES", "_OVER", "_POWER", "RAISED")
_ONE_FEATURE = "Each test compares one feature, on its own, with a number."
_ANYWHERE = {
    "\ufffd": "The text holds a character that cannot be shown. Please type it again.",
    "...": "Round the number or give a fraction, without dots after it.",
    **dict.fromkeys(
        ("log", "log2", "ln", "sqrt", "√", r"\log", r"\sqrt"), "Work that out, and give a decimal."
    ),
}
_IN_NUMBERS = {
    **dict.fromkeys(("%", r"\%", "percent"), "This is not a share, so a percentage does not fit."),
    **dict.fromkeys(("or", "and", ",", ";", "\n", "±"), "Give just one number."),
    **dict.fromkeys(("=", "≈"), "Give either the calculation or its result, not both."),
    **dict.fromkeys(("inf", "infinity", "∞", "nan"), "Give an ordinary, finite number."),
    ":": "A ratio with “:” is unclear. Give a fraction, such as 1/8, or a decimal.",
    "x": "Use * to multiply.",
}
_IN_TESTS = {
    **dict.fromkeys(
        ("or", "|", "||", "∨", "∪", r"\lor"), "“or” does not make one box. Join tests with “and”."
    ),
    **dict.fromkeys(("!=", "<>"), "Use <, <=, > or >= to compare a feature with a number."),
    "between": "“between” does not say whether the ends count. Use < and <=, as in 1 < {feature} <= 2.",
}


def complaint(start: str, seen: Sequence[Token], expected: Container[str], names: Names) -> str:
    """`seen` ends with the token that did not fit."""
    token, before = seen[-1], seen[-2].type if len(seen) > 1 else ""
    example = names.labels[0] if names.labels else "x1"
    known = _ANYWHERE | (_IN_NUMBERS if start == "sum" else _IN_TESTS)
    if token.lower() in known:
        return known[token.lower()].replace("{feature}", example)
    if token.type == "$END":
        return _unfinished(start, seen, expected, example)
    if token.type == before == "NUMBER":
        return (
            f"{quoted(f'{seen[-2]} {token}')} is two numbers. Remove the space, or put a sign between them."
        )
    if start == "sum":
        return f"{quoted(token)} does not fit here. Type a number, such as 2.5 or 5/2."
    if before == "FEATURE" and token.type in _ARITHMETIC:
        return _ONE_FEATURE
    if names.features.at(token, 0):
        follows_test = before in ("NUMBER", "CLOSE") and any(part.type == "COMPARE" for part in seen)
        return (
            f"Put “and” or “;” before {quoted(token)}." if follows_test and start != "tree" else _ONE_FEATURE
        )
    if token.type == "_AND" and "CLOSE" in expected and any(part.type == "_IN" for part in seen):
        return "An interval has two ends. With decimal commas, put “;” between them, as in (1,5; 2]."
    if token.type == "UNKNOWN" and "CLASS" in expected:
        return f"{quoted(token)} is not something that this tree can predict or ask about."
    if token.type == "UNKNOWN" and "FEATURE" in expected and token[0].isalpha():
        return f"There is no feature {quoted(token)}. Use {listed(names.labels[:8], 'or')}."
    place = f"after {quoted(seen[-2].strip() or 'a new line')}" if before else "at the start"
    return f"{quoted(token.strip() or 'A new line')} does not fit {place}."


def _unfinished(start: str, seen: Sequence[Token], expected: Container[str], example: str) -> str:
    kinds = [token.type for token in seen]
    if start == "tree" and kinds.count("_IF") > kinds.count("_ELSE"):
        return "Every “if” needs a “then” and an “else”, each with a prediction or another “if”."
    if kinds.count("OPEN") > kinds.count("CLOSE") and "_IN" not in kinds:
        return "A bracket is not closed."
    if start in ("region", "cuts") and "COMPARE" not in kinds and "_IN" not in kinds:
        sign = "=" if start == "cuts" else "<="
        return f"Name a feature, a sign and a number, as in {example} {sign} 2."
    return "A number is missing at the end." if "NUMBER" in expected else "The answer stops too soon."
