from datetime import timedelta

import pytest
from sqlalchemy import event, select

from classroom.demo import remove_demo
from classroom.insight_scope import Scope
from classroom.misconceptions import ranked
from classroom.needing_help import needing_help, open_sets
from classroom.score_spread import spreads
from classroom.topic_map import Tally, topic_map
from exercises.exercise import deal
from models.answers import Dealt
from models.courses import Member
from models.learning import Report
from models.work import Attempt
from tests.support.accessibility import assert_accessible
from tests.support.pages import first_student, pages_of
from tests.support.site import START
from tests.support.slipping import ON_THE_CUT, answer, walks
from tests.support.working import Worker, staff_page

PATHS = ("", "/scores", "/mastery", "/help", "/reports")
storage = pytest.mark.storage


def ranking(site, course, only=None):
    found = ranked(site.db, Scope.of(site.db, course.id, only))
    return [(each.mistake.tag, each.students, each.answers) for each in found]


@storage
def test_mistakes_are_ranked_by_students_and_not_by_answers(site, cast):
    first, second = walks(site, cast.course, questions=3), walks(site, cast.course)
    for number in (1, 2, 3):
        answer(site, cast.student, first, "swapped-branches", number)
    for member in (cast.student, cast.classmate):
        answer(site, member, second, ON_THE_CUT)
    assert ranking(site, cast.course) == [(ON_THE_CUT, 2, 2), ("swapped-branches", 1, 3)]
    assert ranking(site, cast.course, first) == [("swapped-branches", 1, 3)]
    client = site.client(cast.assistant)
    page = client.get(f"/classes/{cast.course.id}/insights").text
    assert f'href="/lessons/reading#{ON_THE_CUT}"' in page
    assert "Make practice" not in page
    example = client.get(staff_page(second, f"insights/mistakes/{ON_THE_CUT}")).text
    assert staff_page(second, f"students/{cast.classmate.id}") in example
    site.change(cast.classmate, dropped_at=START)
    assert (ON_THE_CUT, 1, 1) in ranking(site, cast.course)


@storage
def test_free_practice_and_other_classes_stay_out(site, cast):
    other = cast.outsider.course
    elsewhere = site.add(
        Member(course_id=other.id, user_id=cast.student.user_id, role="student", name="Same")
    )
    theirs = walks(site, other)
    answer(site, elsewhere, theirs, ON_THE_CUT)
    wrong = deal("walk", 1, 1).wrong_answers()["swapped-branches"]
    assert site.client(cast.student).submit("/practice/walk?level=1&seed=1", wrong).status_code == 303
    for _ in range(2):
        answer(site, cast.student, walks(site, cast.course))
    assert ranking(site, cast.course) == []
    cells = topic_map(site.db, Scope.of(site.db, cast.course.id), [cast.student.id])
    assert cells == {cast.student.id: {"reading": Tally(2, 2)}}
    client, home = site.client(cast.teacher), f"/classes/{cast.course.id}"
    assert client.get(f"{home}/insights/mistakes/{ON_THE_CUT}").status_code == 404
    for path in PATHS:
        assert client.get(f"{home}/sets/{theirs.id}/insights{path}").status_code == 404
        assert site.client(cast.outsider).get(f"{home}/insights{path}").status_code == 404
        assert site.client(cast.student).get(f"{home}/insights{path}").status_code == 403
    assert site.client(cast.assistant).post(f"{home}/insights/practice").status_code == 403


@storage
def test_an_empty_class_and_odd_addresses_still_give_pages(site, cast):
    client, draft = site.client(cast.teacher), site.exercise_set(cast.course, kinds=(), published_at=None)
    for home in (f"/classes/{cast.course.id}/insights", staff_page(draft, "insights")):
        for path in PATHS:
            assert 'class="empty"' in client.get(f"{home}{path}?page={'9' * 30}&section=None").text


@storage
def test_missing_and_excused_are_not_zeros(site, cast):
    homework, excused = walks(site, cast.course, questions=2), site.member(cast.course, "Test Excused")
    answer(site, cast.student, homework)
    site.add(Attempt(set_id=homework.id, member_id=excused.id, excused=True, points=0))
    [spread] = spreads(site.db, cast.course.id, [homework])
    assert (spread.percents, spread.without_score, spread.excused) == ([50], 1, 1)
    page = site.client(cast.teacher).get(staff_page(homework, "insights/scores")).text
    assert "right first time, 1 of 1" in page
    assert "Too few students for discrimination" in page


@storage
def test_who_is_stuck_and_who_has_not_started(site, cast):
    hour = timedelta(hours=1)
    homework = walks(site, cast.course, due_at=START - hour, late_until=START + hour, late_percent=30)
    walks(site, cast.course, due_at=START - hour)
    walks(site, cast.course, opens_at=START + hour)
    late, excused = site.member(cast.course, "Test Late"), site.member(cast.course, "Test Excused")
    site.add(Attempt(set_id=homework.id, member_id=excused.id, excused=True))
    for member, last in ((cast.student, ON_THE_CUT), (late, None)):
        for tag in (ON_THE_CUT, ON_THE_CUT, last):
            answer(site, member, homework, tag)
    found = needing_help(site.db, cast.course.id, open_sets(site.db, cast.course.id, START))
    assert [(member_id, needs.stuck, needs.not_started) for member_id, needs in found] == [
        (cast.student.id, [(homework, 1)], []),
        (cast.classmate.id, [], [homework]),
    ]


@storage
def test_a_report_is_read_resolved_and_reopened(site, cast):
    homework = walks(site, cast.course, questions=2)
    answer(site, cast.student, homework, ON_THE_CUT)
    Worker(site, cast.student, homework).open(2)
    for dealt_id in site.db.scalars(select(Dealt.id)).all():
        site.client(cast.student).post(f"/exercises/{dealt_id}/report", data={"message": f"<b>No {dealt_id}"})
    report = site.db.scalar(select(Report).order_by(Report.id))
    client, page = site.client(cast.assistant), f"/classes/{cast.course.id}/insights/reports"
    message, text = f"&lt;b&gt;No {report.exercise_id}", client.get(page).text
    assert all(part in text for part in (message, "Sent a value on the threshold", "has no marked answer"))
    outside = f"/classes/{cast.outsider.course_id}/insights/reports"
    assert message not in site.client(cast.outsider).get(outside).text
    assert site.client(cast.outsider).post(f"{outside}/{report.id}").status_code == 404
    assert message not in client.post(f"{page}/{report.id}", follow_redirects=True).text
    assert message in client.get(f"{page}?resolved").text
    assert message in client.post(f"{page}/{report.id}", data={"reopen": 1}, follow_redirects=True).text


def test_the_map_can_hide_names(site, cast, demo):
    course = demo(3)
    client, page = site.client(cast.teacher), f"/classes/{course.id}/insights/mastery"
    name = first_student(site, course.id).name
    assert name in client.get(page).text
    assert name not in client.get(f"{page}?nameless").text
    assert name not in client.get(f"{page}?section=Group+B").text


@storage
def test_no_teachers_page_makes_more_queries_for_a_larger_class(site, cast, demo):
    def queries(students):
        course, client, made, found = demo(students), site.client(cast.teacher), [], {}
        pages = {name: at for name, at in pages_of(site, course.id)[0].items() if at.startswith("/classes")}
        engine, note = site.db.get_bind(), lambda *_: made.append(1)
        event.listen(engine, "before_cursor_execute", note)
        try:
            for name, address in pages.items():
                made.clear()
                with client.get(address) as reply:
                    assert reply.status_code < 500
                    found[name] = len(made)
        finally:
            event.remove(engine, "before_cursor_execute", note)
        remove_demo(site.db, course)
        return found

    small, large = queries(12), queries(48)
    assert len(small) > 50
    # What a page happens to show, such as an example from a quiz, can take a query or two.
    assert {name: (small[name], made) for name, made in large.items() if made > small[name] + 2} == {}


def test_the_pages_are_accessible(site, cast, demo, browse):
    pages, page = pages_of(site, demo(24).id)[0], browse(cast.teacher)
    of_set = ["C/sets/<set_id>/insights (follow-up)", "C/sets/<set_id>/insights/scores (closed)"]
    for name in [f"C/insights{path}" for path in (*PATHS, "/mistakes/<tag>")] + of_set:
        page.goto(pages[name])
        assert_accessible(page)


def test_from_the_ranking_to_a_practice_set_without_javascript(site, cast, demo, browse):
    page = browse(cast.teacher, java_script_enabled=False)
    page.goto(f"/classes/{demo(6).id}/insights")
    page.get_by_role("checkbox").nth(2).check()
    page.get_by_role("button", name="For those who made them").click()
    assert page.locator("h1").inner_text().endswith(", and 1 more")
