import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from cli.main import leafwalk


def table(**columns):
    rows = zip(*(values.split() for values in columns.values()), strict=True)
    return "\n".join(map(",".join, [columns, *rows]))


TWELVE = table(x1="1 2 1 2 3 5 4 5 5 4 2 6", x2="1 1 2 3 2 5 1 2 3 4 5 5", y="0 0 0 0 0 0 1 1 1 1 1 1")
EIGHT = table(x="1 2 3 4 5 6 7 8", y="1 2 2 4 6 7 7 9")
INCOME = table(income="60 70 75 85 90 95 100 120 125 220", y="0 0 0 1 1 1 0 0 0 0")


def run(text, *options):
    return CliRunner().invoke(leafwalk, ["fit", "-", "--target", "y", *options], input=text.encode())


def fitted(text, *options):
    def short(node):
        if "value" in node:
            return node["value"]
        return node["feature"], node["threshold"], short(node["yes"]), short(node["no"])

    return short(json.loads(run(text, "--json", *options).stdout))


def test_twelve_points():
    assert fitted(TWELVE) == ("x1", "3.5", ("x2", "4", "0", "1"), ("x2", "4.5", "1", ("x1", "5.5", "0", "1")))


def test_eight_points():
    assert fitted(EIGHT, "--max-depth=2") == ("x", "4.5", ("x", "3.5", "5/3", "4"), ("x", "7.5", "20/3", "9"))


def test_income():
    assert fitted(INCOME) == ("income", "97.5", ("income", "80", "0", "1"), "0")


@pytest.mark.parametrize("limit", ["--max-depth=1", "--max-leaves=2", "--min-leaf=4", "--min-split=5"])
def test_each_limit_can_leave_a_stump(limit):
    assert fitted(EIGHT, limit) == ("x", "4.5", "2.25", "7.25")


def test_features_task_and_criterion():
    assert fitted(TWELVE, "--features", "X2", "--max-depth=1")[0] == "x2"
    assert fitted(TWELVE, "--task=number", "--max-depth=1") == ("x1", "3.5", "1/6", "5/6")
    assert fitted(EIGHT, "--criterion=entropy", "--max-depth=0") == "2"


def test_text_is_in_the_style_of_export_text():
    lines = ["|--- x1 <= 3.50", "|   |--- class: 0", "|--- x1 >  3.50", "|   |--- class: 1"]
    assert run(TWELVE, "--max-depth=1").stdout.splitlines() == lines


def test_a_category_reads_the_right_way_round():
    lines = run(table(sky="rain sun", y="in out")).stdout.splitlines()
    assert lines[:2] == ["|--- sky is rain: yes", "|   |--- class: in"]


def test_svg_is_a_file_of_its_own_with_names_as_text():
    root = ElementTree.fromstring(run(table(**{"<a&b>": "1 2", "y": "p q"}), "--svg").stdout_bytes)
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    assert "<a&b>" in "".join(root.itertext())


def test_rows_left_out_are_reported_beside_the_json():
    result = run(table(x="1 NA 3", y="a a b"), "--json")
    assert json.loads(result.stdout)["threshold"] == "2"
    assert "1 of 3 rows was left out" in result.stderr


def test_an_ambiguous_number_names_the_option_that_settles_it():
    text = "x;y\n1.000;a\n3.000;b\n"
    assert "--decimal" in run(text).stderr
    assert fitted(text, "--decimal=comma")[1] == "2000"


def test_long_decimals_survive_the_fit():
    text = table(x="1e-30 3e-30 99999999999999999", y="1e-30 1e-30 5")
    assert fitted(text, "--task=number")[2] == "0." + "0" * 29 + "1"


@pytest.mark.parametrize(("option", "cause"), [("--json", "too deep"), ("--svg", "too many to draw")])
def test_a_tree_too_big_for_its_format_is_refused(option, cause):
    result = run("x,y\n" + "".join(f"{n},{n % 2}\n" for n in range(450)), option)
    assert result.exit_code == 1
    assert cause in result.stderr


@pytest.mark.parametrize(
    "options", [["--json", "--svg"], ["--task=number", "--criterion=gini"], ["--min-leaf=0"]]
)
def test_contradictions_are_usage_errors(options):
    assert run(EIGHT, *options).exit_code == 2
