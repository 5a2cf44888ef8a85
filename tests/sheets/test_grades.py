"""Everyone here is invented."""

import csv
import io
from fractions import Fraction

import pytest

from sheets.grades import LMS_NAMES, Item, Scores, grade_file
from sheets.student import Student

ZED = Student("Al Zed", "Zed", "al@example.edu", "007", "41", "az", "A")
ORR = Student("Bo Örr", "Örr", "bo@example.edu", "008", "42", "bo", "B")
WALK_IN = Student("Cy Dee", "Dee")
ITEMS = [Item("One", 10), Item("Two", Fraction(5, 2))]
ROWS = [
    Scores(ZED, [Fraction(20, 3), None]),
    Scores(ORR, [0, "excused"]),
    Scores(WALK_IN, [2.675, "excused"]),
]


def lines(file):
    return ["|".join(row) for row in csv.reader(io.StringIO(file.data.decode("utf-8-sig")))]


@pytest.mark.parametrize(
    ("lms", "expected"),
    [
        (
            "canvas",
            [
                "Student|ID|SIS User ID|SIS Login ID|Section|One|Two",
                "Points Possible|||||10|2.5",
                "Örr, Bo|42|008|bo|B|0|EX",
                "Zed, Al|41|007|az|A|6.67|",
            ],
        ),
        ("moodle", ["Email address|One|Two", "bo@example.edu|0|", "al@example.edu|6.67|"]),
        (
            "blackboard",
            ["Last Name|First Name|Username|Student ID|One|Two", "Örr|Bo|bo|008|0|", "Zed|Al|az|007|6.67|"],
        ),
        (
            "brightspace",
            [
                "OrgDefinedId|One Points Grade|Two Points Grade|End-of-Line Indicator",
                "008|0||#",
                "007|6.67||#",
            ],
        ),
    ],
)
def test_each_layout(lms, expected):
    file = grade_file(lms, ITEMS, ROWS)
    assert lines(file) == expected
    assert file.unmatched == (WALK_IN,)
    assert file.excused_left_empty == (() if lms == "canvas" else (ORR,))


def test_the_classroom_list_has_everyone_by_surname():
    assert lines(grade_file("classroom", ITEMS, ROWS)) == [
        "Last Name|First Name|Email Address|One (out of 10)|Two (out of 2.5)",
        "Dee|Cy||2.68|Excused",
        "Örr|Bo|bo@example.edu|0|Excused",
        "Zed|Al|al@example.edu|6.67|",
    ]


@pytest.mark.parametrize("lms", ["moodle", "brightspace"])
def test_the_key_is_the_one_that_most_students_have(lms):
    rows = [Scores(ZED, []), Scores(Student(login="cy"), [])]
    file = grade_file(lms, [], rows)
    assert [line.split("|")[0] for line in lines(file)] == ["Username", "cy", "az"]


def test_titles_cannot_select_or_hide_another_column():
    items = [Item(title, 1) for title in ("Quiz (2)", "Final Score", "Quiz |3", "Same", "same")]
    assert lines(grade_file("canvas", items, []))[0].endswith("Quiz [2]|Final-Score|Quiz |3|Same|same [2]")
    assert "Quiz /3" in lines(grade_file("blackboard", items, []))[0]


@pytest.mark.parametrize("lms", LMS_NAMES)
def test_no_text_is_a_formula_and_no_key_is_altered(lms):
    named = Student("=1+1", "=1+1", "al@example.edu", "007", "41", "az", "@A")
    keyed = Student("Bo", "Bo", "=1@example.edu", "=1", "=1", "=1")
    file = grade_file(lms, [Item("=2+2", 1)], [Scores(named, [-1]), Scores(keyed, [1])])
    cells = "|".join(lines(file)).split("|")
    assert [cell for cell in cells if cell.startswith(("=", "@", "-"))] == ["-1"]
    assert file.unmatched == (() if lms == "classroom" else (keyed,))
