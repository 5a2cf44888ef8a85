"""A whole tree, typed as nested `if`s."""

from dataclasses import dataclass
from typing import Any, ClassVar

from graders.field import Field, Unreadable
from graders.grammar import parse
from graders.lexer import MAX_NESTING, TREE_WORDS
from graders.names import names_of, write_class
from graders.split import write_question
from graders.text import listed, quoted
from trees.difference import counterexample
from trees.setting import Setting
from trees.tree import Leaf, Tree, leaves

MAX_LEAVES = 64


@dataclass(frozen=True)
class TreeField(Field[Tree]):
    """`start` is a given tree for the student to build on."""

    type: ClassVar[str] = "tree"
    max_length: ClassVar[int] = 4000
    setting: Setting
    start: Tree | None = None

    @property
    def syntax(self) -> str:
        return "Type “if feature <= number then … else …”. Each … is a prediction, or another “if”."

    def parse(self, text: str) -> Tree:
        setting = self.setting
        names = names_of(setting.features, setting.classes, (setting.unit,))
        # In an outline, both the question mark and the "yes:" below it open the first branch.
        tree: Tree = parse("tree", text.replace("?\nyes:", "?"), names, TREE_WORDS)
        ends = leaves(tree)
        if len(ends) > MAX_LEAVES or any(len(path) > MAX_NESTING for path, _ in ends):
            raise Unreadable(f"That tree is too large: the limit is {MAX_LEAVES} leaves, {MAX_NESTING} deep.")
        for _, leaf in ends:
            if setting.classes and leaf.value not in setting.classes:
                raise Unreadable(f"{quoted(leaf.value)} is not a class. Use {listed(setting.classes, 'or')}.")
        return tree

    def matches(self, value: Tree, key: Any) -> bool:
        """Whether they predict the same everywhere."""
        return value == key or counterexample(self.setting, value, key) is None

    def tells_apart(self, key: Any, other: Any) -> bool:
        return not self.matches(key, other)

    def write(self, value: Tree) -> str:
        if isinstance(value, Leaf):
            return write_class(value.value)
        yes, no = (
            self.write(side) if isinstance(side, Leaf) else f"({self.write(side)})"
            for side in (value.yes, value.no)
        )
        return (
            f"if {write_question(value.feature, value.threshold, self.setting.features)} then {yes} else {no}"
        )
