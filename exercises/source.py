"""Where a variant's material comes from: built-in settings, or a teacher's own data or tree."""

from dataclasses import dataclass

from trees.setting import Dataset
from trees.tree import DepthCounts, Tree


class Unsuitable(Exception):
    """The teacher's data or tree cannot support a kind. The message says why."""


@dataclass(frozen=True, slots=True)
class Source:
    depth_counts: DepthCounts = "questions"
    dataset: Dataset | None = None
    tree: Tree | None = None
