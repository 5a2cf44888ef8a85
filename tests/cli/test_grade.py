import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from cli.main import leafwalk

STUMP = {"feature": "x1", "threshold": "3.5", "yes": {"value": "0"}, "no": {"value": "1"}}
GROUPS = [
    group
    for file in sorted(Path(__file__).with_name("cases").glob("*.json"))
    for group in json.loads(file.read_text(encoding="utf-8"))
]


def line(kind="leaf-mean", params=None, **answers):
    params = {"targets": ["3", "5", "10"]} if params is None else params
    return json.dumps({"kind": kind, "params": params, "answers": answers}).encode()


def grade(*lines):
    result = CliRunner().invoke(leafwalk, ["grade"], input=b"\n".join(lines), catch_exceptions=False)
    assert result.exit_code == 0
    return [json.loads(text) for text in result.stdout.splitlines()]


def chain(length):
    tree = {"value": "0"}
    for number in range(length):
        tree = {"feature": "x1", "threshold": str(number), "yes": tree, "no": {"value": "1"}}
    return tree


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: f"{group['kind']}-{group['field']}")
def test_typed_answers(group):
    def marks(outcome):
        for typed in group.get(outcome, []):
            (result,) = grade(line(group["kind"], group["params"], **{group["field"]: typed}))
            yield typed, result.get("marks", {}).get(group["field"]), result.get("problems")

    for typed, mark, _ in marks("right"):
        assert mark and mark["credit"] == 1, typed
    for typed, mark, _ in [*marks("wrong"), *marks("diagnosed")]:
        assert mark and mark["credit"] < 1, typed
    for typed, _, problems in marks("unreadable"):
        assert problems and problems[group["field"]], typed
    for typed, mark, problems in marks("not_wrong"):
        assert problems or mark["credit"] == 1, typed
    tags = [mark["tag"] for _, mark, _ in marks("diagnosed")]
    assert all(tags) and len(set(tags)) == len(tags)


def test_a_field_left_out_earns_nothing():
    (result,) = grade(line(mean="6"))
    assert (result["status"], result["credit"]) == ("scored", 0.5)
    assert result["marks"]["error"] == {"credit": 0, "tag": None, "message": "Not answered."}


def test_unreadable_text_reveals_nothing_about_other_fields():
    (result,) = grade(line(mean="6", error="lots"))
    assert result.keys() == {"status", "problems"}
    assert result["problems"].keys() == {"error"}


def test_an_answer_to_no_field_is_reported():
    assert grade(line(meen="6"))[0]["ignored"] == ["meen"]


def test_a_file_saved_on_windows_with_blank_lines(tmp_path):
    file = tmp_path / "answers.jsonl"
    file.write_bytes(b"\xef\xbb\xbf" + line(mean="6") + b"\r\n\r\n" + line(error="26") + b"\r\n")
    output = CliRunner().invoke(leafwalk, ["grade", str(file)]).stdout
    assert [json.loads(text)["credit"] for text in output.splitlines()] == [0.5, 0.5]


def test_json_numbers_in_params_are_read_digit_for_digit():
    tree = json.dumps(STUMP).replace('"3.5"', "0.3")
    template = '{"kind": "walk", "params": {"tree": %s, "point": {"x1": %s}}, "answers": {"path": "yes"}}'
    on, above = grade(*((template % (tree, x)).encode() for x in ("0.3", "0.30000000000000000001")))
    assert (on["marks"]["path"]["credit"], above["marks"]["path"]["credit"]) == (1, 0)


BAD_LINES = {
    "not JSON": (b"{", "not JSON"),
    "not UTF-8": (b'{"kind": "\xff"}', "UTF-8"),
    "huge": (b" " * 3_000_000 + b"1", "longer than"),
    "nested": (b"[" * 100_000, "nested"),
    "long number": (b"9" * 5_000, "digits"),
    "exponent": (line().replace(b'"3"', b"1e999999999"), "exact number"),
    "not a number": (line().replace(b'"3"', b"NaN"), "text in quotes"),
    "list": (b"[]", "expected an object"),
    "no answers": (b'{"kind": "walk", "params": {}}', "answers"),
    "repeated key": (line(mean="6").replace(b'"6"', b'"6", "mean": "7"'), "twice"),
    "unknown kind": (line("oak"), "no kind 'oak'"),
    "float answer": (line(mean=6.0), "must be text"),
    "null answer": (line(mean=None), "must be text"),
    "missing key": (line(params={}), "params.targets"),
    "text for a list": (line(params={"targets": "123"}), "expected a list"),
    "true for a number": (line(params={"targets": [True]}), "params.targets[0]"),
    "zero denominator": (line(params={"targets": ["1/0"]}), "exact number"),
    "no targets": (line(params={"targets": []}), "at least one"),
    "too many targets": (line(params={"targets": ["1"] * 2_001}), "2,000"),
    "no labels": (line("leaf-majority", {"labels": []}), "at least one"),
    "half a node": (line("leaf-count", {"tree": {"feature": "x1", "value": "0"}}), "a node needs"),
    "deep tree": (line("leaf-count", {"tree": chain(41)}), "40 questions deep"),
    "missing feature": (line("walk", {"tree": STUMP, "point": {"x2": "1"}}), "x1"),
    "list for a point": (line("walk", {"tree": STUMP, "point": ["1"]}), "params.point"),
    "path past a leaf": (line("region", {"tree": STUMP, "path": ["no", "no"]}), "past a leaf"),
    "no such turn": (line("region", {"tree": STUMP, "path": ["up"]}), "params.path[0]"),
    "impossible path": (line("region", {"tree": chain(2), "path": ["yes", "yes", "no"]}), "past a leaf"),
    "empty region": (line("region", {"tree": {**STUMP, "no": STUMP}, "path": ["no", "yes"]}), "no point"),
}


@pytest.mark.parametrize("case", BAD_LINES)
def test_a_bad_line_gets_an_error_and_the_rest_are_graded(case):
    bad, cause = BAD_LINES[case]
    before, error, after = grade(line(mean="6"), bad, line(mean="6", error="26"))
    assert (before["credit"], after["credit"]) == (0.5, 1)
    assert (error["status"], error["line"]) == ("error", 2)
    assert cause in error["message"]
