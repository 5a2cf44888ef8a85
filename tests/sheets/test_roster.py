"""Everyone here is invented."""

import json
from pathlib import Path

import pytest

from sheets.refusal import BadFile
from sheets.roster import read_roster
from sheets.student import Student
from sheets.table import read_table

SAMPLES = Path(__file__).parent / "rosters"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
AL = Student("Al Rey", "Rey", "al@example.edu")


def roster(data, **choices):
    return read_roster(read_table(data), **choices)


def sample(name):
    return roster((SAMPLES / name).read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_reads_right(name):
    read = sample(name)
    found = [{key: getattr(each, key) or None for key in EXPECTED[name][0]} for each in read.students]
    assert found == EXPECTED[name]
    assert (read.needs_columns, read.warnings) == (False, ())


def test_canvas_keeps_its_keys_and_reports_the_other_rows():
    read = sample("canvas_gradebook.csv")
    email = "zbrand@example.edu"
    assert read.students[0] == Student(
        "Zoë Brändström", "Brändström", email, "0012345", "4101", email, "ML 101 A"
    )
    assert ([row.row for row in read.left_out], read.lms) == ([2, 3, 8], "canvas")


@pytest.mark.parametrize(
    ("text", "student"),
    [
        (
            "LastName;FirstName;ID;SIS Login ID;Section\n    Points Possible\nRey;Al;7;ar;A and B",
            Student("Al Rey", "Rey", lms_id="7", login="ar", section="A and B"),
        ),
        (
            'Student,ID,Section\nPoints Possible\n"Rey, Al",7,A',
            Student("Al Rey", "Rey", lms_id="7", section="A"),
        ),
        ('Student,ID,SIS Login ID\n"=""=1+1""",7,x', Student("=1+1", "=1+1", lms_id="7", login="x")),
        ("First name,Surname,Email address,Groups\nAl,Rey,al@example.edu,", AL),
        ("First name,Last name\n'-Al,Rey", Student("-Al Rey", "Rey")),
        ("Org Defined ID,End-of-Line Indicator\n#007,#\nTotal,", Student(student_id="007")),
        ("Username,Quiz Points Grade,End-of-Line Indicator\n#ar,1,#", Student(login="ar")),
        (
            "Last Name,First Name,Username\nRey,Al,ar\nX,Y,xy_previewuser",
            Student("Al Rey", "Rey", login="ar"),
        ),
        ("Full Name,Email,Role\nAl Rey,AL@example.edu,Student\nBo Orr,bo@example.edu,Reader", AL),
        ("Nachname,Vorname,E-Mail-Adresse,Test\nDatum,,,1.9.\nPunkte,,,10\nRey,Al,al@example.edu,8", AL),
        ("ML 101\n\nLast Name,First Name,Email Address\nClass average\nRey,Al,al@example.edu", AL),
        ("Teacher,bo@example.edu\n\nName,Email\nAl Rey,al@example.edu", AL),
        ("Name;Vorname;E-Mail\nRey;Al;al@example.edu", AL),
        ("Name,First name,Email\nAl Rey,Al,al@example.edu", AL),
        ("Al Rey\tal@example.edu", AL),
        ("Al Rey <al@example.edu>", AL),
        ("Name\nRey, Al", Student("Al Rey", "Rey")),
        ("Name,ID,Email\nAl Rey,731.0,n/a", Student("Al Rey", "Rey", student_id="731")),
    ],
)
def test_other_layouts(text, student):
    read = roster(text)
    assert (read.students, read.needs_columns, read.warnings) == ((student,), False, ())


@pytest.mark.parametrize(
    ("written", "name", "given"),
    [
        ("Wren, Jr., Tobias", "Tobias Wren, Jr.", "Tobias"),
        ("Wren, Tobias, Jr.", "Tobias Wren, Jr.", "Tobias"),
        ("Tobias Wren, Jr.", "Tobias Wren, Jr.", "Tobias Jr."),
        ("O’Quillan, Siobhán", "Siobhán O'Quillan", "Siobhán"),
        ("Ii, Nao", "Nao Ii", "Nao"),
        ("Sukarno", "Sukarno", ""),
    ],
)
def test_the_given_name_comes_first(written, name, given):
    (student,) = roster(f'Name,Id\n"{written}",1').students
    assert (student.name, student.given) == (name, given)


def test_a_line_of_addresses_is_a_list():
    read = roster("al@example.edu; bo@example.edu")
    assert [student.email for student in read.students] == ["al@example.edu", "bo@example.edu"]


def test_students_sort_by_surname_without_accents():
    students = roster("Name\nAl Zed\nBo Émile\nCy abel").students
    assert [each.surname for each in sorted(students, key=lambda each: each.sort_key)] == [
        "abel",
        "Émile",
        "Zed",
    ]


def test_unknown_headings_ask_for_columns_and_take_the_choice():
    table = read_table("Etunimi:Sukunimi:Sähköposti\nAl:Rey:al@example.edu", ":")
    asked = read_roster(table)
    assert (asked.needs_columns, asked.columns, asked.header_row) == (True, {"email": 2}, 1)
    assert asked.headings == ("Etunimi", "Sukunimi", "Sähköposti")
    assert asked.sample == (("Al", "Rey", "al@example.edu"),)
    chosen = read_roster(table, {"given": 0, "surname": 1, "email": 2})
    assert (chosen.students, chosen.needs_columns) == ((AL,), False)


@pytest.mark.parametrize(
    "text",
    [
        "Al Rey\nBo Orr",
        "Al Rey,1001\nBo Orr,1002",
        "Prénom,Nom,Email\nAl,Rey,al@example.edu",
        "Name,Contact\nAl Rey,al@example.edu",
        "Al,Rey,al@example.edu",
    ],
)
def test_a_guess_is_never_taken_for_certain(text):
    assert roster(text).needs_columns


def test_a_list_without_headings_keeps_its_first_student():
    assert len(roster("Al Rey,1001\nBo Orr,1002", columns={"name": 0}).students) == 2
    assert len(roster("Al,Rey\nBo,Orr", columns={"given": 0, "surname": 1}, header_row=0).students) == 2


def test_a_first_row_taken_for_headings_is_reported():
    read = roster("Al,Rey\nBo,Orr", columns={"given": 0, "surname": 1})
    assert read.warnings == ("Row 1 was read as headings, not as a student.",)


def test_repeats_merge_and_namesakes_do_not():
    read = roster(
        "Name,Email,Id,Section\nAl Rey,Al@example.edu,,A\nAl Rey,al@example.edu,7,B\n"
        "Al Rey,rey@example.edu,8,A"
    )
    assert [(each.student_id, each.section) for each in read.students] == [("7", "A, B"), ("8", "A")]
    assert [(row.row, row.reason) for row in read.left_out] == [(3, "repeats row 2")]


def test_doubts_are_warnings_with_their_rows():
    read = roster("Name,Email,Role,Suspended\nAl Rey,al@,,\nBo Orr,,Élève,\nCy Dee,,,Yes")
    assert len(read.students) == 3
    assert [warning[:5] for warning in read.warnings] == ["Row 2", "Row 3", "Row 4"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Email,Id\nal@example.edu,00731\nal@example.edu,731", "Rows 2 and 3 have the same email"),
        ("Name,Id\nAl Rey,7\nBo Orr,7", "Rows 2 and 3 have the same student id"),
        ("Name,Id\nAl Rey,2.20042E+11", "Row 2: a spreadsheet has shortened an id"),
        ("Name,Id\nAl Rey,7\nOrr, Bo,8", "Row 3 has more cells"),
        ("Name,Id\n" + "a" * 300 + ",7", "Row 2.*longer than 200"),
        ("Name,Email", "no students"),
        ("Name,Role\nAl Rey,TA", "no students"),
        pytest.param("Id\n" + "1\n" * 21_000, "at most 20,000", id="long"),
    ],
)
def test_refusals_name_the_row_or_the_cause(text, cause):
    with pytest.raises(BadFile, match=cause):
        roster(text)


@pytest.mark.parametrize("choices", [{"columns": {"name": 5}}, {"columns": {"role": 0}}, {"header_row": 9}])
def test_impossible_choices_are_refused(choices):
    with pytest.raises(BadFile):
        roster("Name\nAl Rey", **choices)
