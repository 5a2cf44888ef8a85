import json

import pytest
from click.testing import CliRunner

from cli.main import leafwalk
from exercises.registry import kinds

FIXED = {
    "walk": ({"tree", "point"}, ["path", "prediction"]),
    "leaf-count": ({"tree"}, ["leaves", "questions", "depth"]),
    "leaf-majority": ({"labels"}, ["class", "errors", "share"]),
    "leaf-mean": ({"targets"}, ["mean", "error"]),
    "region": ({"tree", "path"}, ["region"]),
}


def run(*arguments, lines=None):
    result = CliRunner().invoke(leafwalk, arguments, input=lines, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def dealt(*arguments):
    return [json.loads(line) for line in run("deal", *arguments).splitlines()]


def graded(kind, params, answers):
    return json.loads(run("grade", lines=json.dumps({"kind": kind, "params": params, "answers": answers})))


def test_kinds_lists_every_kind_for_people_and_as_json():
    listed = json.loads(run("kinds", "--json"))
    assert [entry["kind"] for entry in listed] == list(kinds())
    assert all(entry.keys() == {"kind", "title", "topic"} for entry in listed)
    shown = run("kinds")
    assert all(entry["kind"] in shown and entry["title"] in shown for entry in listed)


def test_deal_counts_up_from_the_seed_and_repeats_itself():
    three = dealt("walk", "--seed", "7", "--count", "3", "--level", "2")
    assert [(line["seed"], line["level"]) for line in three] == [(7, 2), (8, 2), (9, 2)]
    assert three[0].keys() == {"kind", "level", "seed", "params", "text", "fields", "solution"}
    assert dealt("walk", "--seed", "9", "--level", "2") == three[2:]


def test_the_text_holds_the_figures_and_the_fields():
    (line,) = dealt("walk")
    assert f"≤ {line['params']['tree']['threshold']}" in line["text"]
    assert "[path]" in line["text"]


@pytest.mark.parametrize("kind", kinds())
def test_a_dealt_solution_earns_full_credit(kind):
    (line,) = dealt(kind, "--level", "3")
    assert [field["name"] for field in line["fields"]] == list(line["solution"])
    assert graded(kind, line["params"], line["solution"])["credit"] == 1


@pytest.mark.parametrize("level", "123")
@pytest.mark.parametrize("kind", FIXED)
def test_the_fixed_keys_of_a_dealt_exercise_make_the_same_exercise(kind, level):
    keys, fields = FIXED[kind]
    for line in dealt(kind, "--level", level, "--count", "8"):
        params = {key: line["params"][key] for key in keys}
        result = graded(kind, params, {name: line["solution"][name] for name in fields})
        assert (result["credit"], list(result["marks"])) == (1, fields)


@pytest.mark.parametrize(
    "arguments", [["oak"], ["walk", "--level", "4"], ["walk", "--seed", "-1"], ["walk", "--count", "0"]]
)
def test_deal_refuses_bad_arguments(arguments):
    result = CliRunner().invoke(leafwalk, ["deal", *arguments])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Invalid value" in result.stderr
