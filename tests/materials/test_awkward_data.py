"""Real tables are skewed, lopsided, huge and tiny. What is dealt from them must still suit work by hand."""

from fractions import Fraction

import pytest
from numpy.random import default_rng

from classroom import materials_tables as tables
from classroom.grower_data import sampled
from classroom.materials_content import pack, unpack
from classroom.materials_support import obstacle
from exercises.exercise import deal
from exercises.registry import kinds
from exercises.sampling import column_name
from exercises.source import Source


def built(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    table = tables.read("\n".join(",".join(map(str, row)) for row in rows).encode())
    return tables.build(table, tables.suggested(table, {}))


def source(**columns):
    return unpack("data", pack(Source(dataset=built(**columns).dataset)))


@pytest.fixture
def rng():
    return default_rng(0)


def test_storing_keeps_every_digit():
    dataset = built(a=["0.1234567890123456789012", "2.5", "-7"], b="xyx", y=["1.5", "2.25", "9"]).dataset
    stored = unpack("data", pack(Source(dataset=dataset))).dataset
    assert stored.setting == dataset.setting
    assert list(stored.examples) == list(dataset.examples)


def test_huge_and_tiny_numbers_are_restated_exactly():
    made = built(width=["0.000000002", "0.000000009", "0.000000005"], price=["€250000", "€410000", "€90500"])
    setting, last = made.dataset.setting, made.dataset.examples[2]
    assert (setting.features[0].unit, setting.unit) == ("× 10⁻⁹", "thousand €")
    assert (last.point["width"], last.number) == (5, Fraction("90.5"))
    assert "“price” is shown in the unit “thousand €”" in made.notes[-1]


def test_a_long_tail_does_not_round_everything_else_to_zero(rng):
    columns = {"size": rng.lognormal(3, 1.5, 2000).round(2), "cost": rng.lognormal(3, 1.5, 2000).round(2)}
    assert "exercises use rows with “size” from 0 to" in built(**columns).notes[-1]
    own = source(**columns)
    rows = [row for _ in range(20) for row in own.examples(rng, own.setting(rng), 6)]
    assert sum(row.point["size"] == 0 for row in rows) < 30
    assert sum(row.number == 0 for row in rows) < 40


def test_a_rare_class_turns_up(rng):
    own = source(
        a=rng.integers(99, size=3000), b=rng.integers(99, size=3000), y=["fraud"] * 30 + ["ok"] * 2970
    )
    assert (
        30
        < sum(row.target == "fraud" for _ in range(10) for row in own.examples(rng, own.setting(rng), 10))
        < 70
    )
    assert not obstacle(own, kinds()["tree-error"], 1)


def test_classes_that_overlap_are_preferred(rng):
    own = source(a=[*rng.normal(0, 1, 50), *rng.normal(9, 1, 100)], y=["far"] * 50 + ["near", "next"] * 50)
    assert sum(own.setting(rng).classes == ("near", "next") for _ in range(50)) > 40


def test_text_columns_leave_room_for_a_tree_and_never_contradict_themselves(rng):
    words = {"sky": ["sun", "rain", "fog"], "wind": ["weak", "strong"], "y": ["go", "stay"]}
    own = source(
        age=rng.integers(80, size=200), **{name: rng.choice(each, 200) for name, each in words.items()}
    )
    for _ in range(20):
        names = [column_name(feature) for feature in own.setting(rng, features=3).features]
        assert names == ["age", "sky", "wind"]
    assert not obstacle(own, kinds()["leaf-count"], 3)


def test_a_column_of_two_values_keeps_both_names(rng):
    own = source(
        wind=rng.choice(["weak", "strong"], 99),
        sky=rng.choice(["sun", "fog", "rain"], 99),
        y=rng.choice(["go", "stay"], 99),
    )
    text = deal("categorical", 2, 0, own).text()
    assert "weak" in text and "not strong" not in text


def test_a_unit_in_a_heading_is_suggested_as_the_unit():
    setting = built(**{"petal width (cm)": [1.5, 2, 3], "dose [mg]": [1, 2, 3], "y": "aba"}).dataset.setting
    assert [(f.name, f.unit) for f in setting.features] == [("petal width", "cm"), ("dose", "mg")]
    setting = built(**{"size (cm)": [1.5, 2, 3], "size (in)": [1, 2, 3], "y": "aba"}).dataset.setting
    assert [f.name for f in setting.features] == ["size (cm)", "size (in)"]


def test_the_grower_drops_digits_too_fine_to_see(rng):
    sample = sampled(source(a=rng.normal(0, 0.05, 99), y=rng.integers(2, size=99)).dataset, 0, 0)
    assert all((row.point["a"] * 1000).denominator == 1 for row in sample.training)
    assert len({row.point["a"] for row in sample.training}) > 40
