"""The training rows that the growing kinds work on: checking them, and showing them."""

from collections.abc import Sequence
from dataclasses import replace

from exercises.checks import HasSetting, require, settle
from exercises.wording import examples_table
from figures.blocks import Block, Table
from figures.plane import PlaneFigure
from trees.impurity import Criterion
from trees.setting import Example, Setting, all_apart

MAX_ROWS = 60
MAX_FEATURES = 6
MOST_ON_A_LINE = 12


def settle_rows(params: HasSetting, examples: Sequence[Example], criterion: Criterion) -> None:
    """For `__post_init__`: like `settle`, for rows that are to be split."""
    require(2 <= len(examples) <= MAX_ROWS, f"give from 2 to {MAX_ROWS} examples")
    inferred = not params.setting.features
    settle(params, examples=examples, task="number" if criterion == "rss" else "class")
    if inferred:
        # A setting is inferred with both x1 and x2, where these rows may have only one of them.
        given = tuple(f for f in params.setting.features if f.name in examples[0].point)
        object.__setattr__(params, "setting", replace(params.setting, features=given))
    names = {feature.name for feature in params.setting.features}
    require(0 < len(names) <= MAX_FEATURES, f"give from 1 to {MAX_FEATURES} features")
    require(all(names <= row.point.keys() for row in examples), "every example needs every feature")
    require(
        any(row.point[name] != examples[0].point[name] for row in examples for name in names),
        "the examples all lie on one point, so they cannot be split",
    )


def in_order(setting: Setting, examples: Sequence[Example]) -> tuple[Example, ...]:
    return tuple(sorted(examples, key=lambda row: [row.point[feature.name] for feature in setting.features]))


def rows_table(setting: Setting, examples: Sequence[Example]) -> Table:
    return examples_table(f"The training {setting.noun}s", setting, examples)


def fits_a_plane(setting: Setting, examples: Sequence[Example]) -> bool:
    """Whether no point would hide another. With one measurement, classes are stacked on a number line."""
    if len(setting.features) > 2 or any(feature.category for feature in setting.features):
        return False
    if len(setting.features) == 1:
        return bool(setting.classes) and len(examples) <= MOST_ON_A_LINE
    return all_apart(examples)


def rows_shown(setting: Setting, examples: Sequence[Example], fills: str = "") -> tuple[Block, ...]:
    """The table, and the plane if there is one. Tapping the plane `fills` that field."""
    if not fits_a_plane(setting, examples):
        return (rows_table(setting, examples),)
    caption = f"The same {setting.noun}s on {'the plane' if len(setting.features) == 2 else 'a line'}"
    return rows_table(setting, examples), PlaneFigure(
        setting, caption=caption, examples=examples, input=fills
    )
