"""How a file is refused."""


class BadFile(ValueError):
    """The message is written for the teacher, and names the row or the cause."""


def quoted(text: str) -> str:
    """A cell as it appears in a message."""
    return f"“{text[:39]}…”" if len(text) > 40 else f"“{text}”"


def listed(items: list[str], most: int = 12) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more
