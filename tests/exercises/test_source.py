from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from numpy.random import default_rng

from exercises.settings import SCENES, plain_setting
from exercises.source import Source, Unsuitable, first_acceptable
from tests.support.published import TWELVE_POINTS
from trees.box import Interval, box_at
from trees.columns import Column, Columns, Labels
from trees.exact import round_step, write_exact
from trees.fit import fit
from trees.inference import infer_setting
from trees.pasted import read_export_text
from trees.random import random_point
from trees.setting import Dataset, Feature, Setting
from trees.tree import Leaf, Node, depth, leaves, questions, walk

SIZES = [(2, 1), (3, 2), (4, 2), (5, 4), (6, 3), (8, 3), (7, 5), (10, 5)]


@pytest.mark.parametrize("features", [1, 2, 4])
@pytest.mark.parametrize("between", [False, True])
def test_random_trees_have_the_size_asked_for_and_no_sliver(features, between):
    for seed in range(120):
        rng, (size, deep) = default_rng(seed), SIZES[seed % (4 if features == 1 else 8)]
        setting = Source().setting(rng, features=features, classes=2 + seed % 3)
        tree = Source().random_tree(rng, setting, size, deep, between)
        assert (len(leaves(tree)), depth(tree), len(setting.features)) == (size, deep, features)
        for path, leaf in leaves(tree):
            box = box_at(tree, path)
            assert walk(tree, random_point(rng, setting, box))[0] == path
            assert leaf.value in setting.classes or leaf.number > 0
            for feature in setting.features:
                side = box.side(feature.name) & Interval(feature.low, feature.high)
                assert side.high - side.low >= (feature.high - feature.low) * (0.07 if features == 1 else 0.1)
        for _, node in questions(tree):
            assert node.yes != node.no
            assert bool(node.threshold % setting.feature(node.feature).step) == between


def test_examples_are_distinct_grid_points_with_small_targets():
    for seed in range(100):
        rng = default_rng(seed)
        setting = Source().setting(rng, classes=2 + seed % 3)
        examples = Source().examples(rng, setting, 24)
        assert len({tuple(row.point.values()) for row in examples}) == 24
        for row in examples:
            assert row.target in (setting.classes or map(str, range(1, 25)))
            assert all(f.low < row.point[f.name] < f.high for f in setting.features)
            assert all(row.point[f.name] % f.step == 0 for f in setting.features)


def test_the_desert_is_dry():
    whole = SCENES[0].setting
    setting, rng = replace(whole, features=whole.features[:2], classes=whole.classes[:2]), default_rng(0)
    rows = [row for _ in range(20) for row in Source().examples(rng, setting, 12)]
    dry = [row.target for row in rows if row.point["rainfall"] <= 200]
    assert dry.count("desert") > 0.9 * len(dry)
    trees = [Source().random_tree(rng, setting, 4) for _ in range(100)]
    wet = {"rainfall": Fraction(1700), "temperature": Fraction(16)}
    assert sum(walk(tree, wet)[1].value == "forest" for tree in trees) > 85


def shell_rows(classes):
    rows = np.arange(100_000)
    lengths = rows * 7919 % 9973
    features = {
        "length": Column(lengths, np.arange(9973), 100),
        "mass": Column(rows % 977, np.arange(977), 1000),
        "sex is F": Column(rows % 2, np.arange(2), 1),
    }
    target = Labels(lengths // 3400, classes) if classes else Column(lengths, np.arange(9973) * 37, 100)
    return Columns(features, target)


def shells(classes=()):
    features = (
        Feature("length", "mm", Fraction(0), Fraction(100), Fraction(5)),
        Feature("mass", "kg", Fraction(0), Fraction(1), Fraction(1, 20)),
        Feature("sex is F", high=Fraction(1), category="F"),
    )
    return Source(dataset=Dataset(Setting(features, "age", classes), shell_rows(classes)))


@pytest.mark.parametrize("classes", [(), ("young", "adult", "old")])
def test_own_data_is_sampled_and_rounded_without_reading_it_all(classes, monkeypatch):
    reads, read = [], Columns.__getitem__
    monkeypatch.setattr(Columns, "__getitem__", lambda table, row: reads.append(row) or read(table, row))
    source, rng = shells(classes), default_rng(0)
    setting = source.setting(rng, plane=True)
    examples = source.examples(rng, setting, 10)
    assert [feature.unit for feature in setting.features] == ["mm", "kg"]
    assert all(row.point["length"] % 5 == 0 for row in examples)
    assert all(row.target in setting.classes if classes else row.number % 100 == 0 for row in examples)
    assert len(setting.classes) == (2 if classes else 0)
    assert 10 <= len(reads) < 100


def test_a_category_is_asked_about_once_on_a_path():
    source = shells(("young", "adult", "old"))
    for seed in range(30):
        rng = default_rng(seed)
        tree = source.random_tree(rng, source.setting(rng, features=3), 6)
        assert {node.threshold for _, node in questions(tree) if node.feature == "sex is F"} == {0.5}
        assert not any(box_at(tree, path).empty for path, _ in leaves(tree))


def test_unsuitable_material_is_refused_with_the_reason():
    rng, small = default_rng(0), Source(dataset=Dataset(*TWELVE_POINTS))
    with pytest.raises(Unsuitable, match="predicts a class, and the data predicts a number"):
        shells().setting(rng, "class")
    with pytest.raises(Unsuitable, match="3 numeric features, and the data has 2"):
        shells().setting(rng, features=3, plane=True)
    with pytest.raises(Unsuitable, match="at least 13 rows, and the data gives 12"):
        small.examples(rng, small.setting(rng), 13)
    with pytest.raises(Unsuitable, match="too few different values"):
        Source().random_tree(rng, plain_setting("class", 1), 20)
    with pytest.raises(Unsuitable, match="needs a miracle"):
        first_acceptable(lambda: None, "a miracle")


def test_an_own_tree_is_used_as_it_is_and_every_leaf_can_be_reached():
    tree = read_export_text(
        "|--- width <= 0.80\n|   |--- class: a\n|--- width >  0.80\n|   |--- width <= 0.85\n"
        "|   |   |--- class: b\n|   |--- width >  0.85\n|   |   |--- class: c"
    )
    source, rng = Source(tree=tree), default_rng(0)
    setting = source.setting(rng)
    assert source.random_tree(rng, setting, 9) is tree
    assert (setting.classes, source.own_task) == (("a", "b", "c"), "class")
    for path, _ in leaves(tree):
        assert walk(tree, random_point(rng, setting, box_at(tree, path)))[0] == path
    assert {row.target for row in source.examples(rng, setting, 6)} <= set(setting.classes)


def test_a_setting_is_inferred_from_bare_material():
    setting = infer_setting(fit(*TWELVE_POINTS))
    assert (setting.classes, setting.features[0]) == (("0", "1"), Feature("x1", step=Fraction(1, 2)))
    assert infer_setting(targets=["4", "9"]).task == "number"
    assert infer_setting(targets=["0", "1"], task="number").task == "number"
    rainfall = infer_setting(Node("rainfall", Fraction(583), Leaf("dry"), Leaf("wet"))).features[0]
    assert 0 <= rainfall.low < 583 < rainfall.high


def test_round_steps():
    steps = [round_step(Fraction(most)) for most in ("0.019", "1/3", "0.99", "1", "9.9", "583")]
    assert [write_exact(step) for step in steps] == ["0.01", "0.2", "0.5", "1", "5", "500"]
