"""A tree as numbered lines of text, in which lines can be blanked out or pointed at."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from figures.blocks import Code
from trees.setting import Setting
from trees.text import export_text, nested_ifs
from trees.tree import Leaf, Path, Tree, subtrees

type Spelling = Literal["ifs", "export_text"]
CAPTIONS: dict[Spelling, str] = {
    "ifs": "The tree as nested ifs",
    "export_text": "The tree as scikit-learn’s export_text prints it",
}


@dataclass(frozen=True)
class Listing:
    """In both spellings a line opens each branch, and a leaf's value is on the line after."""

    tree: Tree
    setting: Setting
    spelling: Spelling

    @cached_property
    def lines(self) -> list[str]:
        return (nested_ifs if self.spelling == "ifs" else export_text)(self.tree, self.setting).split("\n")

    @cached_property
    def opening(self) -> dict[Path, int]:
        """The number of the line that opens the branch to each node."""
        numbers, line = {}, 0
        for path, node in subtrees(self.tree):
            numbers[path] = line
            line += 1 + isinstance(node, Leaf)
        return numbers

    def route(self, path: Path) -> list[int]:
        """The lines that a point passes through on the way to a leaf, and the leaf's own."""
        return [*(self.opening[path[:length]] for length in range(1, len(path) + 1)), self.opening[path] + 1]

    def code(self, replaced: Mapping[int, str] | None = None, pointed: Collection[int] = ()) -> Code:
        """A replaced line keeps its indentation."""
        shown = []
        for number, line in enumerate(self.lines, start=1):
            if replaced and number in replaced:
                indent = (
                    line.index("--- ") + 4
                    if self.spelling == "export_text"
                    else len(line) - len(line.lstrip())
                )
                line = line[:indent] + replaced[number]
            shown.append(f"{number:2} {line}{'  ←' * (number in pointed)}")
        return Code(CAPTIONS[self.spelling], "\n".join(shown))
