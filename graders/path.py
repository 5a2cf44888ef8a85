"""The turns from the root to a node."""

import re
from dataclasses import dataclass
from typing import ClassVar

from graders.field import Field, Unreadable
from graders.text import means_none, quoted
from trees.tree import Path, Turn

MAX_TURNS = 100
_TURNS: dict[str, Turn] = {
    **dict.fromkeys(("yes", "y", "left", "l", "true", "t"), "yes"),
    **dict.fromkeys(("no", "n", "right", "r", "false", "f"), "no"),
}
_BETWEEN = re.compile(r"""[-\s,;:.=>/|&+→⇒➔()\[\]"']+""")
_INITIALS = re.compile("[yn]+|[lr]+|[tf]+")


@dataclass(frozen=True)
class PathField(Field[Path]):
    type: ClassVar[str] = "path"
    max_length: ClassVar[int] = 600

    @property
    def syntax(self) -> str:
        return "Answer each question on the way with yes or no, in order, with commas between."

    def parse(self, text: str) -> Path:
        if means_none(text):
            return ()
        path: list[Turn] = []
        for word in _BETWEEN.split(text.lower()):
            if word in _TURNS:
                path.append(_TURNS[word])
            elif _INITIALS.fullmatch(word):
                path += [_TURNS[initial] for initial in word]
            elif word not in ("", "then", "and", "root", "go"):
                raise Unreadable(f"{quoted(word)} is not a turn. Use yes and no, or left and right.")
        if not path:
            raise Unreadable("Give the turns as yes and no, or left and right.")
        if len(path) > MAX_TURNS:
            raise Unreadable(f"That is too long: the limit is {MAX_TURNS} turns.")
        return tuple(path)

    def write(self, value: Path) -> str:
        return ", ".join(value) or "none"
