from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheets.data_columns import read_columns
from sheets.dataset import build_dataset
from sheets.packing import pack, unpack
from sheets.refusal import BadFile
from sheets.table import read_table
from tests.support.workbooks import xlsx
from trees.setting import Dataset, Example, Feature, Setting


def build(data, target="y", decimal=None, **choices):
    return build_dataset(read_columns(read_table(data), decimal), target, **choices)


def values(data, name="x", **choices):
    return [example.point[name] for example in build(data, **choices).dataset.examples]


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1.5,a\n2000,b\n",
        "x;y\n1,5;a\n\n2.000;b\n;\n",
        "Survey\n\nx,y\n1.5,a\n2000,b\n",
        "Survey,,\nx,y,z\n1.5,a,1\n2000,b,2\n",
        "Exported,2026-01-04\nRows,2\n\nx,y\n1.5,a\n2000,b\n",
        "Rows,2\nBy,me\nx,w,z,y\n1.5,1,1,a\n2000,1,1,b\n",
        '"","x","y"\n"1",1.5,"a"\n"2",2e3,"b"\n',
        ",x,y\n0,1.5,a\n1,2000,b\n",
        "x,2019,y\n1.5,1,a\n2000,2,b\n",
        "id,x,y\np,1.5,a\nq,2000,b\nTotal,2001.5,\n",
        "x,y\nNA,a\n1.5,a\n2000,b\n",
    ],
)
def test_tables_as_really_saved(text):
    assert values(text, features=["x"]) == [Fraction("1.5"), 2000]


def test_a_title_above_a_table_of_words():
    assert values("Tennis\nx,y\nsun,a\nrain,b\n", "x is rain") == [1, 0]


def test_columns_are_described_for_picking():
    rows = "".join(f"site {n},{n}.5%,{'ab'[n % 2]},{n % 3 or 'NA'}\n" for n in range(40))
    columns = read_columns(read_table("name,wet,soil,grade\n" + rows)).columns
    assert [
        (each.name, each.kind, each.task, each.distinct, each.missing, each.unit) for each in columns
    ] == [
        ("name", "unusable", None, 40, 0, ""),
        ("wet", "number", "number", 40, 0, "%"),
        ("soil", "category", "class", 2, 0, ""),
        ("grade", "number", "class", 2, 14, ""),
    ]
    assert "40 different texts" in columns[0].problem


def test_missing_values_are_counted_in_the_chosen_columns_only():
    built = build("x,z,y\n1,,a\nNA,1,c\n\n3,1,?\n4,1,b\n#DIV/0!,1,a\n", features=["x"])
    assert built.incomplete_rows == (3, 5, 7)
    assert built.notes == (
        "3 of 5 rows were left out for missing values (2 in “x”, 1 in “y”): rows 3, 5, 7.",
    )
    assert list(built.dataset.examples) == [Example({"x": 1}, "a"), Example({"x": 4}, "b")]
    assert built.dataset.setting.classes == ("a", "b")


def test_text_becomes_questions_that_answer_yes_at_zero():
    built = build("sky,wet,y\nSun,yes,1\nRain,no,0\nNone,no,1.0\nsun,no,0\nSun,no,0\n")
    setting, examples = built.dataset.setting, built.dataset.examples
    assert examples[0].point == {"sky is None": 1, "sky is Rain": 1, "sky is Sun": 0, "wet is yes": 0}
    assert (setting.features[2].category, setting.classes) == ("Sun", ("0", "1"))
    assert built.notes == ("In “sky”, “sun” was read as “Sun”.",)


def test_short_codes_keep_their_case():
    assert build("x,y\n1,AA\n2,Aa\n3,aa\n").dataset.setting.classes == ("AA", "Aa", "aa")


def test_names_and_row_numbers_are_skipped_with_a_note():
    built = build(",who,x,y\n" + "".join(f"{n},p{n},{n},a\n" for n in range(5)))
    assert [feature.name for feature in built.dataset.setting.features] == ["x"]
    assert len(built.notes) == 2


def test_units_and_task_are_the_teachers():
    setting = build(
        "x,y\n1,0\n2,1\n", task="number", units={"x": "mm", "y": "t"}, noun="site"
    ).dataset.setting
    assert (setting.task, setting.features[0].unit, setting.unit, setting.noun) == (
        "number",
        "mm",
        "t",
        "site",
    )


def test_one_column_shows_the_decimal_mark_of_another():
    assert values("x;y\n1.234;0,5\n7;1\n") == [1234, 7]
    assert values("x;y\n1.234;0.5\n7;1\n") == [Fraction("1.234"), 7]
    assert values("x,y\n1.234,0\n7,1\n") == [Fraction("1.234"), 7]
    assert values("x;y\n1.234;0\n7;1\n", decimal="comma") == [1234, 7]


def test_a_workbooks_numbers_are_never_in_doubt_but_its_text_can_be():
    assert values(xlsx([["x", "y"], [1.234, "0,5"], [7, "1,5"]]), decimal="comma") == [Fraction("1.234"), 7]
    with pytest.raises(BadFile, match="Row 3"):
        values(xlsx([["x", "y"], [2.5, 0.5], ["1,234", 1]]))


@pytest.mark.parametrize(
    ("text", "choices", "cause"),
    [
        ("x;y\n7;0\n1.234;1\n", {}, "Row 3, column “x”: “1.234” could have a decimal point.*Say whether"),
        ('x,y\n"1,234",0\n7,1\n', {}, "Row 2, column “x”: “1,234”"),
        ("x,y\n1,a\n2,a\nabout 3,b\n4,b\n5,b\n", {}, "Row 4, column “x”: “about 3” is not a number"),
        ("x,y\nabout 1,a\n2,a\n3,b\n4,b\n", {}, "“about 1” in row 2 is not a number"),
        ("x,y\nmm,kg\n1,2\n3,4\n5,6\n", {}, "Rows 1 and 2 both look like headings"),
        ("1,2\n3,4\n5,6\n", {}, "Row 1 holds numbers, not headings"),
        ("x,y\n1,2\n1,5,2\n3,4\n", {}, "Row 3 has more cells"),
        ("x,x,y\n1,2,3\n", {}, "two columns called “x”"),
        ("x,y\n", {}, "rows of data"),
        ("x,z\n1,2\n", {}, "no column called “y”. The columns are “x”, “z”"),
        ("y\n1\n2\n", {}, "No column besides"),
        ("x,y\n1,\n,2\n", {}, "No row has a value in every"),
        ("x,y\n1,a\n", {"task": "number"}, "holds text"),
        ("x,y\n1,a\n", {"features": ["y"]}, "is the target"),
        ("x,y\n" + "".join(f"{n},{n}\n" for n in range(40)), {"task": "class"}, "at most 30 classes"),
        ("x,y\n" + "".join(f"p{n},1\n" for n in range(13)), {"features": ["x"]}, "13 different texts"),
    ],
)
def test_refusals_name_the_row_or_the_cause(text, choices, cause):
    with pytest.raises(BadFile, match=cause):
        build(text, **choices)


@pytest.mark.parametrize(
    ("numbers", "scale"),
    [
        ("1 2 6", "0 7 1"),
        ("583.4 1210.9 2391", "500 2400 100"),
        ("-0.31 0.02 0.4", "-0.35 0.45 0.05"),
        ("0 0", "0 1 1"),
    ],
)
def test_features_get_a_round_scale(numbers, scale):
    (feature,) = build("x,y\n" + "".join(f"{x},a\n" for x in numbers.split())).dataset.setting.features
    assert [feature.low, feature.high, feature.step] == list(map(Fraction, scale.split()))


cells = st.decimals(-(10**9), 10**9, places=2) | st.decimals(-9, 9, places=25) | st.integers(-3, 3)


@given(
    st.lists(st.tuples(cells, st.sampled_from("abc"), cells), min_size=1, max_size=8), st.sampled_from("ky")
)
def test_a_data_set_stays_exact_through_packing(rows, target):
    dataset = build("x,k,y\n" + "".join(f"{x},{k},{y}\n" for x, k, y in rows), target).dataset
    loaded = unpack(pack(dataset))
    assert (loaded.setting, list(loaded.examples)) == (dataset.setting, list(dataset.examples))
    assert [example.point["x"] for example in loaded.examples] == [Fraction(x) for x, _, _ in rows]
    x = loaded.setting.feature("x")
    assert all(x.low <= example.point["x"] <= x.high for example in loaded.examples)
    assert 1 <= (x.high - x.low) / x.step <= 102


def test_version_one_still_loads():
    stored = (
        b'leafwalk data set 1\n{"setting": {"features": [{"name": "x", "unit": "mm", "low": "0", '
        b'"high": "10", '
        b'"step": "1/2", "category": ""}], "target": "y", "classes": ["a", "b"], "unit": "", '
        b'"noun": "site"}, '
        b'"rows": 2, "columns": [{"code_width": 1, "gap_width": 1, "first": 15, "count": 2, "scale": 10, '
        b'"big": false}, {"code_width": 1, "names": ["a", "b"]}]}\n\x01\x00\x05\x00\x01'
    )
    dataset = unpack(stored)
    assert dataset.setting == Setting(
        (Feature("x", "mm", step=Fraction(1, 2)),), "y", ("a", "b"), noun="site"
    )
    assert list(dataset.examples) == [Example({"x": 2}, "a"), Example({"x": Fraction(3, 2)}, "b")]
    with pytest.raises(ValueError, match="this version"):
        unpack(stored.replace(b"set 1", b"set 2"))


def test_any_data_set_can_be_packed():
    examples = [Example({"x": Fraction(n, 3)}, f"{n}/7") for n in (1, -2, 5)]
    assert list(unpack(pack(Dataset(Setting((Feature("x"),)), examples))).examples) == examples
