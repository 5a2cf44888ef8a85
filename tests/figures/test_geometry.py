"""No label overlaps another or is clipped, and none is left out."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.exercise import deal
from exercises.registry import kinds
from figures.blocks import Figure
from figures.overlays import Cut, Region, Spot
from figures.placing import spread
from figures.plane import PlaneFigure
from figures.plot import Axis, Pin, PlotFigure, Series
from figures.text import amount
from figures.tree import TreeFigure
from tests.support.gallery import gallery, material, plane_figures
from tests.support.geometry import faults, words
from trees.box import Box, Interval
from trees.setting import Feature, Setting
from trees.tree import Leaf, Node, subtrees

NAMES = st.text("abW _é雨<&", min_size=1, max_size=60)
NUMBERS = st.fractions(-(10**12), 10**12, max_denominator=1000)


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_no_label_overlaps_or_is_clipped(first):
    for seed in range(first, first + 50):
        for figure in gallery(seed):
            assert faults(figure.svg()) == [], (seed, figure)


@pytest.mark.parametrize("kind", kinds())
def test_every_kinds_figures_are_clear(kind):
    for level, seed in [(level, seed) for level in (1, 2, 3) for seed in range(4)]:
        exercise = deal(kind, level, seed)
        blocks = [*exercise.prompt.given, *(block for step in exercise.solution() for block in step.shown)]
        for texts in (exercise.key(), *exercise.wrong_answers().values()):
            blocks += exercise.feedback(exercise.read(texts))
        for svg in {block.svg() for block in blocks if isinstance(block, Figure)}:
            assert faults(svg) == [], (level, seed)


def test_every_letter_and_target_finds_a_place():
    for seed in range(150):
        fitted, _, lettered, *_ = plane_figures(seed)
        assert set(lettered.letters.values()) <= set(words(lettered.svg())), seed
        if not fitted.setting.classes:
            targets = Counter(amount(example.target) for example in fitted.examples)
            assert targets <= Counter(words(fitted.svg())), seed


def test_trees_of_eight_leaves_stay_legible_on_a_phone():
    for seed in range(300):
        _, setting, tree, _ = material(seed)
        across = int(re.search(r'viewBox="0 0 (\d+)', TreeFigure(tree, setting).svg())[1])
        assert 13 * 312 / across >= 9.9, seed


@given(st.data(), st.lists(NAMES, min_size=2, max_size=2, unique=True), NAMES, NAMES)
def test_any_tree_with_any_names_is_clear(data, names, unit, note):
    setting = Setting(tuple(Feature(name, unit) for name in names), classes=(*names, "z"))
    tree = data.draw(
        st.recursive(
            st.sampled_from(setting.classes).map(Leaf),
            lambda below: st.builds(Node, st.sampled_from(names), NUMBERS, below, below),
            max_leaves=20,
        )
    )
    paths = st.sampled_from([path for path, _ in subtrees(tree)])
    figure = TreeFigure(
        tree,
        setting,
        title=note,
        notes=dict.fromkeys(data.draw(st.sets(paths)), note),
        letters=dict.fromkeys(data.draw(st.sets(paths)), "W"),
        path=data.draw(paths),
        student_path=data.draw(paths),
    )
    assert faults(figure.svg()) == []
    assert faults(PlaneFigure(setting, tree=tree).svg()) == []


@pytest.mark.parametrize("size", [Fraction(10**400), Fraction(-(10**60)), Fraction(1, 10**300)])
def test_wild_answers_leave_the_plot_as_it_was(size):
    setting = Setting((Feature("x1"), Feature("x2")), classes=("A", "B"))
    plane = PlaneFigure(
        setting,
        regions=[Region(Box({"x1": Interval(high=size)}), tone="wrong")],
        cuts=[Cut("x2", size, tone="wrong")],
        spots=[Spot({"x1": size, "x2": Fraction(1)}, "P")],
    )
    curve = Series("S", [(0, 1), (10, 5)], "curve")
    plot = PlotFigure(Axis("v", 0, 10), Axis("S", 0, 10), [curve], pins=[Pin(size, size**2, "P", "wrong")])
    for figure in (plane, plot):
        assert faults(figure.svg()) == []
        assert {"0", "10", "P (off the plot)" if abs(size) > 1 else "P"} <= set(words(figure.svg()))
        assert len(str(figure.equivalent())) < 700


def test_a_feature_with_one_value_still_has_an_axis():
    _, setting, _, _ = material(0)
    flat = replace(setting, features=(Feature("a", low=Fraction(5), high=Fraction(5)), Feature("b")))
    assert "5" in words(PlaneFigure(flat).svg())


def test_crowded_labels_spread_evenly_about_their_places():
    assert spread([50, 52, 90], [10, 10, 10], 0, 100) == [46, 56, 90]
    assert spread([0, 1], [10, 10], 0, 100) == [5, 15]
    assert spread([0, 1], [60, 60], 0, 100) is None
