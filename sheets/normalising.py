"""Unicode normalisation for text of any length."""

import unicodedata
from typing import Literal

PIECE = 300
"""Longer than any name, label or password, so those are never cut."""


def normalised(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Python sorts a run of accents in quadratic time and with all threads held, so it gets short pieces."""
    if len(text) <= PIECE:
        return unicodedata.normalize(form, text)
    return "".join(normalised(form, text[start : start + PIECE]) for start in range(0, len(text), PIECE))
