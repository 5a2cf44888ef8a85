"""Typed characters in one plain spelling, without changing what they mean."""

import re
import unicodedata
from collections.abc import Iterable

_PLAIN = {
    **dict.fromkeys("‐‑‒–—―−➖", "-"),
    **dict.fromkeys("×∗✕✖", "*"),
    **dict.fromkeys("÷∕⁄", "/"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("‘’ʼ", "'"),
    **dict.fromkeys("≤≦⩽", "<="),
    **dict.fromkeys("≥≧⩾", ">="),
    **dict.fromkeys("、،", ","),
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    "≠": "!=",
    "⋅": "·",
    "。": ".",
    "٫": ".",
    "٪": "%",
    "º": "°",
    "\t": " ",
    "\n": "\n",
}
_SAME_MEANING = ("<wide>", "<narrow>", "<small>", "<font>", "<compat>")
_SUBSCRIPT = re.compile(r"(?<=[^\W\d₀-₉])[₀-₉]+")
_SPACES = re.compile(r" *\n[ \n]*| {2,}")


def _plain(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category == "Zs":
        return " "
    if category == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""
    if category in ("Cc", "Cs"):
        return "\ufffd"
    # Only some compatibility forms keep their meaning: NFKC would turn 2² into 22 and 1½ into 11⁄2.
    if category != "No" and unicodedata.decomposition(character).startswith(_SAME_MEANING):
        return "".join(_PLAIN.get(part, part) for part in unicodedata.normalize("NFKC", character))
    return character


def tidy(text: str) -> str:
    """Plain digits, signs and spaces. Invisible marks go, and control characters become U+FFFD."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", "".join(map(_plain, text)))
        text = _SUBSCRIPT.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _SPACES.sub(lambda found: "\n" if "\n" in found[0] else " ", text.strip())


def loose(text: str) -> str:
    """Tidy text without case or accents, for matching names."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFD", text.casefold()) if not unicodedata.combining(c))


def quoted(text: str) -> str:
    """A piece of an answer, short enough for a message."""
    return f"“{text[:24]}…”" if len(text) > 25 else f"“{text}”"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(items) or ["none"]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def means_none(text: str) -> bool:
    """Prompts show the word in quotes, so some students type those too."""
    words = text.lower().strip("\"'.")
    return words in ("none", "none of these", "none of them", "nothing", "{}", "[]", "∅")
