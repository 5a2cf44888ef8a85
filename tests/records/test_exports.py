import io

import pytest
from python_calamine import CalamineWorkbook

from classroom.courses import sort_name
from classroom.grade_tables import identity
from models.courses import Member
from tests.support.records import csv_rows, override, words
from tests.support.working import Worker
from views.records import exports

pytestmark = pytest.mark.storage


def xlsx_rows(response):
    return (
        CalamineWorkbook.from_filelike(io.BytesIO(response.data))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )


@pytest.fixture(params=["csv", "xlsx"])
def table(request, teacher, home):
    def fetch(name):
        response = teacher.get(f"{home}/exports/table?table={name}&format={request.param}")
        header, *rows = (csv_rows if request.param == "csv" else xlsx_rows)(response)
        return [dict(zip(header, row, strict=True)) for row in rows]

    fetch.guard = "'" if request.param == "csv" else ""
    return fetch


def test_missing_zero_late_and_excused_stay_apart(table, closed):
    book = {row["Name"]: row for row in table("gradebook")}
    parts = ("Means (out of 2)", "Total", "Total out of", "Late in")
    assert {name: [book[name][part] for part in parts] for name in closed} == {
        "Full": [2, 2, 2, ""],
        "Zero": [0, 0, 2, ""],
        "Late": [0.5, 0.5, 2, "Means"],
        "Missing": ["missing", 0, 2, ""],
        "Excused": ["excused", 0, 0, ""],
    }
    assert book["Zero"]["Student id"] == "001"
    first = {
        row["Name"]: (row["Status"], row["Points"]) for row in table("questions") if row["Question"] == 1
    }
    assert [first[name] for name in ("Zero", "Missing", "Excused")] == [
        ("marked", 0),
        ("missing", ""),
        ("excused", ""),
    ]


def test_text_stays_text_and_an_adjustment_stays_a_number(site, cast, teacher, homework, table):
    site.change(cast.student, name="=1+1")
    worker = Worker(site, cast.student, homework)
    worker.open().check({"mean": "=3/8", "error": "-1"})
    tab = worker.open()
    tab.check(tab.key)
    override(teacher, homework, cast.student, "0")
    answers = table("answers")
    assert [(row["Try"], row["Part"], row["Credit"]) for row in answers] == [
        (1, "mean", 0),
        (1, "error", 0),
        (2, "mean", 1),
        (2, "error", 1),
    ]
    assert [row["Answer"] for row in answers[:2]] == [f"{table.guard}=3/8", f"{table.guard}-1"]
    assert answers[0]["Time"] == "2027-03-01 09:00:00+00:00"
    [marked] = [row for row in table("questions") if row["Status"] == "marked"]
    assert [marked[part] for part in ("Name", "Graded", "Adjustment", "Points")] == [
        f"{table.guard}=1+1",
        1,
        -1,
        0,
    ]


@pytest.mark.parametrize(
    ("address", "column"), [("lms?lms=moodle&", 1), ("table?", 4), ("table?table=answers&", 12)]
)
def test_saved_work_is_graded_before_it_is_exported(site, cast, teacher, home, homework, address, column):
    site.change(cast.student, email="student@example.edu")
    tab = Worker(site, cast.student, homework).open()
    tab.autosave(tab.key)
    site.clock.advance(days=3)
    assert csv_rows(teacher.get(f"{home}/exports/{address}set={homework.id}"))[-1][column] == 1


@pytest.mark.parametrize(
    ("lms", "column", "excused"),
    [("canvas", 5, "EX"), ("moodle", 1, ""), ("blackboard", 4, ""), ("brightspace", 1, "")],
)
def test_an_lms_file_and_who_it_leaves_out(teacher, home, homework, closed, lms, column, excused):
    query = f"?lms={lms}&set={homework.id}"
    page = words(teacher.get(f"{home}/exports{query}").text)
    assert "2 students left out" in page and "Test Classmate Test Student" in page
    assert ("by hand. Excused" in page) == (not excused)
    rows = csv_rows(teacher.get(f"{home}/exports/lms{query}"))
    assert [row[column] for row in rows[-5:]] == [excused, 2, 0.5, "", 0]
    assert len(rows) == 6 + (lms == "canvas")
    rows = csv_rows(teacher.get(f"{home}/exports/lms{query}&zero=on"))
    assert [row[column] for row in rows[-5:]] == [excused, 2, 0.5, 0, 0]


def test_an_unreleased_quiz_goes_to_an_lms_only_if_it_is_ticked(teacher, home, homework, quiz):
    page = teacher.get(f"{home}/exports").text
    assert f'value="{homework.id}" checked' in page and f'value="{quiz.id}" checked' not in page
    assert "Not released yet: Test quiz" in teacher.get(f"{home}/exports?lms=canvas&set={quiz.id}").text
    assert "Tick at least one" in teacher.get(f"{home}/exports?lms=canvas").text


@pytest.mark.parametrize(
    ("name", "surname"),
    [("Ana de la Peña", "de la Peña"), ("Li Wei", "Li"), ("Al O'Neil", "O'Neil"), ("Cher", "Cher")],
)
def test_the_rosters_surname_goes_back_to_the_lms(name, surname):
    assert identity(Member(name=name, sort_name=sort_name(name, surname))).surname == surname


def test_a_files_name_holds_nothing_but_plain_words(site, cast, teacher, home, homework):
    site.change(cast.course, name='Á"; 木/../b')
    disposition = teacher.get(f"{home}/exports/table").headers["Content-Disposition"]
    assert disposition == 'attachment; filename="a-b-gradebook-2027-03-01.csv"'


def test_too_much_for_xlsx_is_refused_at_once_and_still_comes_as_csv(teacher, home, closed, monkeypatch):
    monkeypatch.setattr(exports, "MOST_XLSX_ROWS", 5)
    refused = teacher.get(f"{home}/exports/table?table=answers&format=xlsx")
    assert refused.status_code == 409 and "Choose CSV" in refused.text
    assert len(csv_rows(teacher.get(f"{home}/exports/table?table=answers"))) == 11


def test_a_download_that_is_read_slowly_holds_no_connection(site, teacher, home, closed, monkeypatch):
    monkeypatch.setattr("sheets.writing._BATCH", 2)
    site.db.commit()
    for name in ("gradebook", "questions", "answers"):
        chunks = teacher.get(f"{home}/exports/table?table={name}").iter_encoded()
        assert {site.db.get_bind().pool.checkedout() for _ in chunks} == {0}
