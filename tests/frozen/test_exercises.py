"""Exercises as earlier versions stored them still open, draw and earn the same marks."""

import pytest

from exercises.exercise import load
from exercises.registry import kinds
from tests.frozen.freeze import frozen_exercises, outcome

FROZEN = frozen_exercises()


def test_every_kind_is_frozen():
    assert {record["kind"] for record in FROZEN} == set(kinds()), "Run python -m tests.frozen.freeze"


@pytest.mark.parametrize("record", FROZEN, ids=lambda record: f"{record['kind']}-{record['level']}")
def test_a_stored_exercise_earns_the_same_marks(record):
    exercise = load(record["kind"], record["params"])
    assert exercise.text() and exercise.solution()
    for answer in record["answers"]:
        assert outcome(exercise, answer["texts"]) == answer["marks"]
        assert exercise.feedback(exercise.read(answer["texts"]))
