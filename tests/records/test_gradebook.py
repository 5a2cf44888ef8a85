import pytest

from classroom import closing, gradebook
from models.sets import Assignee
from tests.support.records import answer, excuse, override, statements, table_of, words, work_page
from tests.support.working import WRONG_MEAN, Worker, staff_page

pytestmark = pytest.mark.storage


def test_missing_zero_late_and_excused_read_differently_on_every_page(site, teacher, home, homework, closed):
    expected = {"Full": "2", "Zero": "0", "Late": "0.5 late", "Missing": "missing", "Excused": "excused"}
    book = table_of(teacher.get(f"{home}/gradebook"))
    scores = table_of(teacher.get(staff_page(homework, "scores")))
    assert {name: book[name][1] for name in expected} == expected
    assert {name: scores[name][0] for name in expected} == expected
    assert [book[name][0] for name in expected] == ["2 of 2", "0 of 2", "0.5 of 2", "0 of 2", "– none yet"]
    assert scores["Zero"][1:] == ["0", "– no mark"]
    for name, text in {"Zero": "0 of 2", "Missing": "missing", "Excused": "excused"}.items():
        assert f"{name} {text}" in words(teacher.get(work_page(homework, closed[name])).text)
        own = words(site.client(closed[name]).get(f"{home}/work").text).partition("Means")[2].lower()
        assert [each in own for each in ("0 of 2", "missing", "excused")].count(True) == 1
        assert text in own


def test_the_mean_leaves_out_missing_and_excused_work(teacher, home, closed):
    assert "Mean score 0.83" in words(teacher.get(f"{home}/gradebook").text)
    assert "Mean score 1 " in words(teacher.get(f"{home}/gradebook?section=Red").text)


def test_searching_sorting_and_paging(teacher, home, homework, closed, monkeypatch):
    def names(query, page=f"{home}/gradebook"):
        return list(table_of(teacher.get(f"{page}?{query}")))

    assert names("q=003") == ["Missing"]
    assert names("section=Red&sort=-name") == ["Zero", "Full"]
    assert names("sort=-total")[:3] == names(f"sort=-{homework.id}")[:3] == ["Full", "Late", "Zero"]
    assert names("sort=total")[-3:] == ["Zero", "Late", "Full"]
    assert names(f"sort=-{homework.items[0].id}", staff_page(homework, "scores"))[:3] == [
        "Full",
        "Late",
        "Zero",
    ]
    everyone = names("sort=nonsense&page=x")
    monkeypatch.setattr(gradebook, "PAGE_SIZE", 4)
    assert names("page=1") + names("page=99999999999999999999") == everyone == sorted(everyone)
    assert "Nobody found" in teacher.get(f"{home}/gradebook?q=%25").text


def test_saved_work_is_pending_until_it_is_graded_and_never_missing(site, cast, teacher, home, homework):
    tab = Worker(site, cast.student, homework).open()
    tab.autosave(tab.key)

    def cell():
        return table_of(teacher.get(f"{home}/gradebook"))["Test Student"][1]

    assert cell() == "started"
    site.clock.advance(days=3)
    assert cell() == "pending"
    assert "Saved, not marked yet" in teacher.get(work_page(homework, cast.student)).text
    closing.settle(site.db, site.clock())
    assert cell() == "1"


def test_practice_and_sets_for_others_are_neither_missing_nor_in_the_total(
    site, cast, teacher, home, homework
):
    site.change(homework, chosen_students=True)
    site.add(Assignee(set_id=homework.id, member_id=cast.classmate.id))
    answer(site, cast.student, site.exercise_set(cast.course, "practice", ["leaf-mean"]), True)
    site.exercise_set(cast.course, "quiz", published_at=None)
    site.clock.advance(days=3)
    assert table_of(teacher.get(f"{home}/gradebook")) == {
        "Test Classmate": ["0 of 2", "missing", "– not started"],
        "Test Student": ["– none yet", "not set", "1"],
    }
    assert list(table_of(teacher.get(staff_page(homework, "scores")))) == ["Test Classmate"]


def test_every_try_is_shown_as_typed_and_looking_writes_nothing(site, cast, teacher, homework):
    worker = Worker(site, cast.student, homework)
    worker.open().check({"mean": "=3/8", "error": " 1,5"})
    site.clock.advance(minutes=7)
    tab = worker.open()
    tab.check(tab.key)
    worker.open(2).autosave({"mean": "<b>half", "error": ""})
    site.clock.advance(days=3)
    with statements(site) as seen:
        page = teacher.get(work_page(homework, cast.student)).text
        assert "Not opened" in teacher.get(work_page(homework, cast.classmate)).text
    assert all(statement.startswith("SELECT") for statement in seen)
    assert "Try 1 mean =3/8 error 1,5 0% Mon 1 Mar 2027, 09:00" in words(page)
    assert "100% Mon 1 Mar 2027, 09:07" in words(page)
    assert "&lt;b&gt;half" in page
    earlier = page.partition("?try=")[2].partition("#")[0]
    assert "Try 1 0%" in words(teacher.get(f"{work_page(homework, cast.student)}?try={earlier}").text)


def test_a_student_sees_a_corrected_quiz_score_only_once_it_is_released(site, cast, teacher, home, quiz):
    worker = Worker(site, cast.student, quiz)
    worker.start()
    worker.open().autosave(WRONG_MEAN)
    worker.hand_in()
    override(teacher, quiz, cast.student, "0.75")
    closing.settle(site.db, site.clock(), set_id=quiz.id)
    assert table_of(teacher.get(f"{home}/gradebook"))["Test Student"][1] == "0.75"
    assert "0.75" not in words(worker.client.get(f"{home}/work").text + worker.get().text)
    site.change(quiz, released_at=site.clock())
    assert "0.75 of 2" in words(worker.client.get(f"{home}/work").text)


def test_the_number_of_queries_does_not_grow_with_the_class(site, cast, teacher, home, homework):
    pages = [f"{home}/{page}" for page in ("gradebook", "gradebook?sort=-total", "log", "regrades")]
    pages += [f"{home}/exports?lms=moodle&set={homework.id}", staff_page(homework, "scores")]
    pages.append(work_page(homework, cast.student))

    def counts():
        for page in pages:
            with statements(site) as seen:
                assert teacher.get(page).status_code == 200
            yield len(seen)

    answer(site, cast.student, homework, False)
    excuse(teacher, homework, cast.classmate)
    few = list(counts())
    for number in range(6):
        member = site.member(cast.course, f"Student {number}", extra_days=number)
        answer(site, member, homework, True)
        override(teacher, homework, member, "0")
    assert list(counts()) == few


def test_only_the_classs_own_staff_get_in(site, cast, home, homework):
    pages = [f"{home}/{page}" for page in ("gradebook", "log", "regrades", "exports", "exports/table")]
    pages += [staff_page(homework, "scores"), work_page(homework, cast.student)]
    for who, status in [(cast.assistant, 200), (cast.student, 403), (cast.outsider, 404), (None, 303)]:
        client = site.client(who)
        assert {client.get(page).status_code for page in pages} == {status}
    stranger = site.member(cast.outsider.course, "Test Stranger")
    for member in (stranger, cast.assistant):
        assert site.client(cast.teacher).get(work_page(homework, member)).status_code == 404
        assert override(site.client(cast.teacher), homework, member, "1").status_code == 404
