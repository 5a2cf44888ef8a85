"""Checks that parameters make on themselves, since a teacher may write them by hand."""

from collections.abc import Sequence
from typing import Protocol

from trees.exact import is_exact
from trees.inference import infer_setting
from trees.setting import Example, Setting, Task
from trees.tree import Leaf, Path, Point, Tree, subtree, subtrees

INFERRED = Setting(())
"""The default for a `setting` parameter: `settle` works one out from the rest."""


class HasSetting(Protocol):
    @property
    def setting(self) -> Setting: ...


def require(condition: object, message: str) -> None:
    if not condition:
        raise ValueError(message)


def require_leaf(tree: Tree, path: Path) -> None:
    require(isinstance(subtree(tree, path), Leaf), "the path stops at a question, and must end at a leaf")


def settle(
    params: HasSetting,
    tree: Tree | None = None,
    *,
    points: Sequence[Point] = (),
    examples: Sequence[Example] = (),
    targets: Sequence[str] = (),
    task: Task | None = None,
) -> None:
    """For `__post_init__`: fills in a setting that was left out, and checks that the material fits it."""
    if params.setting is INFERRED:
        inferred = infer_setting(tree, points=points, examples=examples, targets=targets, task=task)
        object.__setattr__(params, "setting", inferred)
    setting = params.setting
    require(task in (None, setting.task), f"the setting must predict a {task}")
    require(all(feature.step > 0 for feature in setting.features), "a feature's step must be above 0")
    asked, values = set(), {*targets, *(example.target for example in examples)}
    for _, node in subtrees(tree) if tree else ():
        if isinstance(node, Leaf):
            values.add(node.value)
        else:
            asked.add(node.feature)
    for name in sorted(asked - {feature.name for feature in setting.features}):
        raise ValueError(f"the setting has no feature {name[:40]!r}")
    for point in (*points, *(example.point for example in examples)):
        if not asked <= point.keys():
            raise ValueError(f"a point has no value for {min(asked - point.keys())[:40]!r}")
    for value in values:
        if not (value in setting.classes if setting.classes else is_exact(value)):
            raise ValueError(f"{value[:40]!r} is not a {setting.task} of this setting")
