import pytest

from models.courses import Member
from models.log import LogEntry
from tests.support.records import answer, excuse, override, table_of, words
from tests.support.working import count, staff_page

pytestmark = pytest.mark.storage


def test_an_assistant_overrides_a_mark_and_removes_it_and_the_log_says_why(site, cast, home, homework):
    site.change(homework.items[0], points=3)
    worker, assistant = answer(site, cast.student, homework, False, True), site.client(cast.assistant)
    for _ in range(2):
        assert override(assistant, homework, cast.student, "1,5", "Right <method>").status_code == 303
    assert (worker.attempt.points, count(site, LogEntry)) == (2.5, 1)
    assert table_of(assistant.get(staff_page(homework, "scores")))["Test Student"] == [
        "2.5",
        "1.5 override",
        "1",
    ]
    assert (
        "Mon 1 Mar 2027, 09:00 UTC Test Assistant Set question 1 to 1.5 of 3, where the grader gave 0 "
        "Test Student · Means Reason: Right &lt;method&gt;"
    ) in words(assistant.get(f"{home}/log").text)
    override(assistant, homework, cast.student, "", "A slip", remove="")
    assert (worker.attempt.points, count(site, LogEntry)) == (1, 2)
    found = assistant.get(f"{home}/log?q=slip").text
    assert "Removed the override" in found and "Set question" not in found
    assert "Nothing found" in assistant.get(f"{home}/log?q=classmate").text


@pytest.mark.parametrize(
    ("points", "reason"),
    [("-1", "Why"), ("1.01", "Why"), ("nan", "Why"), ("", "Why"), ("1,000", "Why"), ("1", " ")],
)
def test_a_bad_override_changes_nothing_and_keeps_what_was_typed(
    site, cast, teacher, homework, points, reason
):
    worker = answer(site, cast.student, homework, False)
    page = override(teacher, homework, cast.student, points, reason)
    assert page.status_code == 422 and f'value="{points}"' in page.text
    assert (worker.attempt.points, count(site, LogEntry)) == (0, 0)


def test_missing_work_can_be_given_a_mark_or_excused_and_each_undone(site, cast, teacher, home, homework):
    site.clock.advance(days=3)

    def cell():
        return table_of(teacher.get(f"{home}/gradebook"))["Test Student"][1]

    override(teacher, homework, cast.student, "0")
    assert cell() == "0"
    override(teacher, homework, cast.student, "", remove="")
    assert cell() == "missing"
    assert excuse(teacher, homework, cast.student, "").status_code == 422
    excuse(teacher, homework, cast.student)
    assert cell() == "excused"
    excuse(teacher, homework, cast.student, undo="")
    assert (cell(), count(site, LogEntry)) == ("missing", 4)


def test_only_a_teacher_voids_a_question_and_it_leaves_both_sides_of_the_total(
    site, cast, teacher, home, homework
):
    answer(site, cast.student, homework, True, False)
    page, first = staff_page(homework, "scores"), homework.items[0].id
    void = {"void-item": first, "void-reason": "Not taught yet"}
    assert site.client(cast.assistant).post(page, data=void).status_code == 403
    assert teacher.post(page, data=void | {"void-reason": ""}).status_code == 422
    assert teacher.post(page, data=void | {"void-item": "x"}).status_code == 422
    assert [teacher.post(page, data=void).status_code for _ in range(2)] == [303, 303]
    assert table_of(teacher.get(f"{home}/gradebook"))["Test Student"][0] == "0 of 1"
    teacher.post(page, data={"restore": "", "restore-item": first, "restore-reason": "It was"})
    assert table_of(teacher.get(f"{home}/gradebook"))["Test Student"][0] == "1 of 2"
    assert count(site, LogEntry) == 2


def test_acts_on_people_are_logged_and_follow_a_roster_entry_to_its_student(
    site, cast, teacher, home, homework
):
    entry = site.add(Member(course_id=cast.course.id, role="student", name="Roster Name", on_roster=True))
    excuse(teacher, homework, entry, "Joined late")
    teacher.post(f"{home}/people/match", data={"pair": f"{cast.student.id}-{entry.id}"})
    own = f"{home}/people/{cast.student.id}"
    teacher.post(f"{own}/accommodations", data={"extra_days": 2})
    for act in ("reset-link", "unmatch", "drop"):
        teacher.post(f"{own}/{act}")
    log = teacher.get(f"{home}/log?q=test+student").text
    for text in (
        "Joined late",
        "Matched to",
        "2 extra days",
        "resets their password",
        "Freed their",
        "Dropped",
    ):
        assert text in log
