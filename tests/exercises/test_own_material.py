"""Kinds that accept a teacher's data or tree deal from it soundly, or say why they cannot."""

from fractions import Fraction

import pytest
from numpy.random import default_rng

from exercises.contract import LEVELS
from exercises.exercise import deal, load
from exercises.registry import kinds
from exercises.source import Source, Unsuitable
from exercises.stored import to_json
from figures.blocks import Figure
from trees.exact import write_exact
from trees.setting import Dataset, Example, Feature, Setting
from trees.tree import Leaf, Node

SEEDS = range(2)


def invented(setting, rows, target):
    rng = default_rng(1)
    points = [
        {f.name: f.low + f.step * int(rng.integers((f.high - f.low) // f.step + 1)) for f in setting.features}
        for _ in range(rows)
    ]
    examples = [Example(point, target(*point.values(), rng.normal())) for point in points]
    return Source(dataset=Dataset(setting, examples))


def measured(name, unit, *numbers):
    return Feature(name, unit, *map(Fraction, numbers))


def fact(name, category):
    return Feature(name, "", Fraction(0), Fraction(1), Fraction(1), category)


BILL, FLIPPER = measured("bill length", "mm", 32, 60, 1), measured("flipper", "mm", 170, 230, 5)
AREA, ROOMS = measured("Area", "m²", 30, 250, 10), measured("Rooms", "", 1, 7, 1)
ORDINARY = {
    "three species": invented(
        Setting((BILL, FLIPPER, measured("mass", "kg", "2.5", "6.5", "0.2")), "species", ("a", "b", "c")),
        300,
        lambda bill, flipper, mass, noise: "c" if flipper + 5 * noise > 208 else "ab"[bill > 44],
    ),
    "prices": invented(
        Setting((AREA, ROOMS, measured("Built", "", 1900, 2020, 10)), "Price", unit="€", noun="row"),
        500,
        lambda area, rooms, built, noise: str(int(2100 * area + 9000 * rooms + 40_000 * noise)),
    ),
}
AWKWARD = {
    "facts": invented(
        Setting((fact("Sky is clear", "clear"), fact("Wind is weak", "weak"), ROOMS), "Play", ("no", "yes")),
        60,
        lambda sky, wind, rooms, noise: "yes" if sky + wind + noise / 2 < 1 else "no",
    ),
    "one feature": invented(
        Setting((BILL,), "growth"), 40, lambda bill, noise: write_exact(Fraction(int(bill + 3 * noise), 10))
    ),
    "tiny numbers": invented(
        Setting((AREA, BILL)), 80, lambda area, bill, noise: write_exact((area - 100) / 10**6)
    ),
    "five rows": invented(Setting((BILL, FLIPPER), "sex", ("f", "m")), 5, lambda b, f, n: "fm"[int(n > 0)]),
    "one value": invented(Setting((BILL, FLIPPER)), 50, lambda *_: "7"),
}


def node(feature, threshold, yes, no):
    return Node(
        feature, Fraction(threshold), *(Leaf(side) if isinstance(side, str) else side for side in (yes, no))
    )


TREES = {
    "two features": node(
        "x1", "3.5", node("x2", 4, "0", "1"), node("x2", "4.5", "1", node("x1", "5.5", "0", "1"))
    ),
    "long names": node(
        "petal width (cm)", "0.8", "setosa",
        node("petal length (cm)", "4.95", node("sepal width (cm)", "3.1", "late", "early"), "wild"),
    ),
    "one feature": node("dose", "-2.5", "5/3", node("dose", 120, "14.25", "-3")),
    "stump": node("age", 40, "young", "old"),
    "unreachable leaf": node("x1", 3, node("x1", 5, "a", "b"), node("x2", 2, "b", "c")),
}  # fmt: skip


def deals_soundly(name, source):
    """Whether every level can be dealt. What is dealt must work."""
    dealt = 0
    for level in LEVELS:
        for seed in SEEDS:
            try:
                exercise = load(name, deal(name, level, seed, source).to_json())
            except Unsuitable as problem:
                assert str(problem).endswith(".")
                break
            dealt += 1
            reading = exercise.read(exercise.key())
            assert exercise.grade(reading).credit == 1, (level, seed)
            for tag, texts in exercise.wrong_answers().items():
                assert tag in [mark.tag for mark in exercise.grade(exercise.read(texts)).marks.values()]
            shown = [block for step in exercise.solution() for block in step.shown]
            blocks = [*exercise.prompt.given, *exercise.feedback(reading), *shown[-1:]]
            assert all(block.svg() for block in blocks if isinstance(block, Figure))
            assert exercise.text() and exercise.hints()
    return dealt == len(LEVELS) * len(SEEDS)


@pytest.mark.parametrize("name", [kind.name for kind in kinds().values() if kind.own_data])
def test_own_data(name):
    assert any([deals_soundly(name, source) for source in ORDINARY.values()])  # noqa: C419
    for source in AWKWARD.values():
        deals_soundly(name, source)


@pytest.mark.parametrize("name", [kind.name for kind in kinds().values() if kind.own_tree])
def test_own_tree(name):
    results = {label: deals_soundly(name, Source(tree=tree)) for label, tree in TREES.items()}
    assert results["two features"]


@pytest.mark.parametrize("name", ["walk", "leaf-count", "region"])
@pytest.mark.parametrize("label", TREES)
def test_the_core_kinds_use_that_very_tree(name, label):
    for level in LEVELS:
        assert deal(name, level, 0, Source(tree=TREES[label])).to_json()["tree"] == to_json(TREES[label])
