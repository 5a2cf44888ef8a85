from contextlib import suppress
from fractions import Fraction

import numpy as np
import pytest
import sklearn.tree
from hypothesis import given
from hypothesis import strategies as st

from tests.support.published import EIGHT_POINTS, TWELVE_POINTS
from trees.evaluation import predict
from trees.fit import fit
from trees.inference import infer_setting
from trees.pasted import read_export_text
from trees.setting import Feature, Setting
from trees.text import export_text, nested_ifs
from trees.tree import Leaf, Node, leaves

SETTING, EXAMPLES = TWELVE_POINTS
TREE = fit(SETTING, EXAMPLES)
X = np.array([[float(x) for x in example.point.values()] for example in EXAMPLES])
Y = np.array([int(example.target) for example in EXAMPLES])


def theirs(y=Y, **options):
    model = sklearn.tree.DecisionTreeClassifier().fit(X, y)
    return sklearn.tree.export_text(model, **{"feature_names": ["x1", "x2"]} | options)


def test_prints_what_scikit_learn_prints():
    assert export_text(TREE, SETTING) + "\n" == theirs()
    setting, examples = EIGHT_POINTS
    model = sklearn.tree.DecisionTreeRegressor(max_depth=2)
    model.fit([[float(row.point["x"])] for row in examples], [float(row.target) for row in examples])
    text = sklearn.tree.export_text(model, feature_names=["x"])
    assert export_text(fit(setting, examples, max_depth=2), setting) + "\n" == text
    assert [leaf.value for _, leaf in leaves(read_export_text(text))] == ["1.67", "4.00", "6.67", "9.00"]


def test_a_printed_threshold_is_the_threshold():
    tree = Node("x1", Fraction("-2.4625"), Leaf("0"), Leaf("1"))
    assert read_export_text(export_text(tree, SETTING)) == tree


def test_a_category_is_printed_as_a_question():
    setting = Setting((Feature("sky is clear", category="clear"),), classes=("go", "stay"))
    tree = Node("sky is clear", Fraction(1, 2), Leaf("go"), Leaf("stay"))
    assert export_text(tree, setting).splitlines()[::2] == ["|--- sky is clear: yes", "|--- sky is clear: no"]
    assert nested_ifs(tree, setting).startswith("if sky is clear:\n")


def test_nested_ifs_run_as_python():
    names = {}
    body = nested_ifs(TREE, SETTING).replace("\n", "\n    ")
    exec(f"def tree(x1, x2):\n    {body}", names)
    assert all(names["tree"](**row.point) == predict(TREE, row.point) for row in EXAMPLES)


@pytest.mark.parametrize(
    "text",
    [
        theirs(),
        theirs(show_weights=True),
        theirs(spacing=1),
        theirs(spacing=6, decimals=5),
        theirs(Y.astype(float)),
        theirs().replace("\n", "\r\n"),
        theirs().replace(" ", "\N{NO-BREAK SPACE}"),
        theirs().replace("---", "\N{EM DASH}"),
        "\n\n    " + theirs().replace("\n", "  \n\n    "),
        f"```text\n{theirs()}```",
        repr(theirs()),
    ],
)
def test_reads_text_as_it_is_really_pasted(text):
    assert read_export_text(text) == TREE


def test_reads_any_names():
    assert read_export_text(theirs(feature_names=None)).feature == "feature_0"
    tree = read_export_text(theirs(feature_names=["age > 30 (y)", "class: x"], class_names=["<=50K", "a b"]))
    assert (tree.feature, tree.yes.feature) == ("age > 30 (y)", "class: x")
    assert infer_setting(tree).classes == ("<=50K", "a b")


def test_numbered_classes_stay_classes():
    assert infer_setting(read_export_text(theirs(3 + 4 * Y))).classes == ("class 3", "class 7")


def test_whole_values_stay_numbers():
    tree = read_export_text("|--- x <= 1\n|   |--- value: [2]\n|--- x >  1\n|   |--- value: [3]")
    assert infer_setting(tree).task == "number"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no tree"),
        (theirs(max_depth=1), "Line 10 is a truncated branch"),
        ("My tree\n" + theirs(), "Line 1 does not start"),
        (theirs() + theirs(), "Line 14 comes after"),
        (theirs().rsplit("\n", 2)[0], "ends before"),
        (theirs().replace("|   |   |--- class: 0\n", "", 1), "Line 3 starts with 2"),
        (theirs().replace("x1 >  3.50", "x1 >  3.60"), "Line 6 should be the > branch"),
        (theirs().replace("3.50", "3,50"), "Line 1 should be a question"),
        (theirs().replace("5.50", "3.50"), "decimals=6"),
        ("|--- value: [1.00, 2.00]", "one number"),
        ("".join("| " * level + "|--- x <= 1\n" for level in range(40)), "30 questions deep"),
        ("|" * 60_000, "50,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_refuses_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_export_text(text)


@given(st.integers(0, 300), st.integers(0, 20), st.text(max_size=8))
def test_damaged_text_is_read_or_refused(start, length, junk):
    text = export_text(TREE, SETTING)
    with suppress(ValueError):
        assert leaves(read_export_text(text[:start] + junk + text[start + length :]))
