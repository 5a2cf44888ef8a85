"""The keys of `parts` and `tree-text`, worked out again from what the student is shown."""

import re
import textwrap
from fractions import Fraction

import pytest

from exercises.exercise import deal, load
from exercises.source import Source

SEEDS = range(15)


@pytest.mark.parametrize(("counts", "root_depth"), [("questions", 0), ("nodes", 1)])
def test_the_table_of_nodes_gives_the_key(counts, root_depth):
    for seed in SEEDS:
        exercise = deal("parts", 3, seed, Source(depth_counts=counts))
        children = {name: (yes, no) for name, _, yes, no in exercise.prompt.given[0].rows if yes != "–"}
        parents = {
            child: (name, turn)
            for name, pair in children.items()
            for child, turn in zip(pair, ("yes", "no"), strict=True)
        }
        named = {field.name: field.label.split()[-1] for field in exercise.prompt.fields}

        def climb(name, parents=parents):
            return [*climb(parents[name][0]), parents[name]] if name in parents else []

        way = climb(named["path"])
        below = [n for n in parents if n not in children and named["leaves"] in dict(climb(n))]
        assert f"the root has depth {root_depth}" in " ".join(exercise.prompt.question)
        assert exercise.key() == {
            "root": way[0][0],
            "path": ", ".join(turn for _, turn in way),
            "depth": str(len(way) + root_depth),
            "leaves": ", ".join(sorted(below)),
        }


def test_leaving_out_the_root_earns_part_of_the_credit():
    exercise = deal("parts", 1, 0)
    mark = exercise.grade(exercise.read(exercise.wrong_answers()["root-not-a-question"])).marks["internal"]
    assert mark.credit == Fraction(2, 3)


def run(code, point):
    body = re.sub(r"(?m)^ ?\d+ ", "", code)
    scope = dict(point)
    exec(f"def predict():\n{textwrap.indent(body, '    ')}", scope)
    return str(scope["predict"]())


def test_python_predicts_the_key_from_the_nested_ifs():
    for seed in SEEDS:
        exercise = deal("tree-text", 1, seed)
        predicted = [run(exercise.prompt.given[0].text, point) for point in exercise.params.points]
        assert predicted == list(exercise.key().values())


def test_the_missing_line_is_the_opposite_of_its_partner():
    for seed in SEEDS:
        exercise = deal("tree-text", 2, seed)
        lines = [line[3:].split("--- ") for line in exercise.prompt.given[0].text.split("\n")]
        gap = next(place for place, (_, text) in enumerate(lines) if "?" in text)
        partner = next(text for indent, text in reversed(lines[:gap]) if indent == lines[gap][0])
        assert exercise.grade(exercise.read({"line": partner.replace("<=", ">")})).marks["line"].credit == 1


@pytest.mark.parametrize(
    ("test", "credit", "tag"),
    [
        ("x2 <= 3", 1, None),
        ("x2 <= 6.9", 1, None),
        ("x1 <= 7", 1, None),
        ("x2 <= 7", Fraction(1, 2), "equal-goes-right"),
        ("x2 < 7", 1, None),
        ("x2 > 5", 0, "swapped-branches"),
        ("x1 <= 9", 0, None),
    ],
)
def test_any_test_that_fits_the_rows_is_right(test, credit, tag):
    twig = {"feature": "x2", "threshold": "5", "yes": {"value": "B"}, "no": {"value": "C"}}
    params = {
        "tree": {"feature": "x1", "threshold": "4", "yes": {"value": "A"}, "no": twig},
        "points": [{"x1": x1, "x2": x2} for x1, x2 in ("11", "63", "87")],
        "hidden_question": ["no"],
        "hidden_leaf": ["yes"],
    }
    exercise = load("tree-text", params)
    mark = exercise.grade(exercise.read({"test": test})).marks["test"]
    assert (mark.credit, mark.tag) == (credit, tag)
    assert "5.00" not in exercise.text() and "class: A" not in exercise.text()
