"""A decision tree as a diagram and as a nested outline."""

from collections.abc import Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field

from figures.blocks import Figure, TextBlock
from trees.setting import Setting
from trees.tree import Path, Tree


@dataclass(frozen=True)
class TreeFigure(Figure):
    tree: Tree
    setting: Setting
    _: KW_ONLY
    caption: str = "The tree"
    title: str = ""
    letters: Mapping[Path, str] = field(default_factory=dict)
    notes: Mapping[Path, str] = field(default_factory=dict)
    texts: Mapping[Path, str] = field(default_factory=dict)
    hidden: Collection[Path] = ()
    marked: Collection[Path] = ()
    faded: Collection[Path] = ()
    path: Path | None = None
    student_path: Path | None = None
    places: int = 2
    linked: bool = False
    input: str = ""

    def svg(self) -> str:
        return "<svg></svg>"

    def equivalent(self) -> tuple[TextBlock, ...]:
        return ()


@dataclass(frozen=True)
class FanFigure(Figure):
    question: str
    branches: tuple[tuple[str, str], ...]
    _: KW_ONLY
    caption: str = "The split"
    title: str = ""

    def svg(self) -> str:
        return "<svg></svg>"

    def equivalent(self) -> tuple[TextBlock, ...]:
        return ()
