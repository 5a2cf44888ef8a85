from datetime import timedelta

import pytest
from sqlalchemy import func, select

from classroom import closing, erasing, expiry, mastery, passwords
from classroom.holdings import HOLDINGS
from exercises.exercise import deal
from models.answers import Dealt, Submission
from models.courses import Course, Member
from models.follow_ups import Chance, FollowUp
from models.learning import Report
from models.materials import Material, Upload
from models.paper import Paper, Printing
from models.people import User
from models.schema import all_tables
from models.sets import Assignee
from models.work import Reserve
from tests.support.records import (
    answer,
    faulty_grader,
    override,
    records,
    run_jobs,
    statements,
    table_of,
    unzipped,
)
from tests.support.working import WRONG_MEAN, Worker, count

pytestmark = pytest.mark.storage

PASSWORD = "invented horse staple"


def practise(client, seed=5):
    sent = client.submit(f"/practice/leaf-mean?level=1&seed={seed}", deal("leaf-mean", 1, seed).key())
    assert sent.status_code == 303


def erase_own(site, member):
    site.change(site.db.get(User, member.user_id), password_hash=passwords.hashed(site.db, PASSWORD))
    client = site.client(member)
    assert client.post("/account/data", data={"password": "not that one"}).status_code == 422
    return client.post("/account/data", data={"password": PASSWORD})


def filled_tables(site):
    tables = all_tables().tables
    return {name for name, table in tables.items() if site.db.scalar(select(func.count()).select_from(table))}


def everything(site):
    return str([site.db.execute(select(table)).all() for table in all_tables().sorted_tables])


@pytest.fixture
def busy(site, cast, teacher, home, homework):
    """A row in every table that a class or a person can have one in."""
    student, now = cast.student, site.clock()
    with faulty_grader(0, "invented-slip"):
        worker = answer(site, student, homework, True)
    practise(worker.client)
    override(teacher, homework, student, "1")
    teacher.post(f"{home}/people/{student.id}/reset-link")
    teacher.post(f"{home}/regrades", data={"set_id": "all"})
    run_jobs(site)
    sent = site.db.scalars(select(Submission).order_by(Submission.id)).first()
    printed = {"title": "Means", "items": [], "named": True, "count": 1, "waiting": 0, "created_at": now}
    printing = Printing(course_id=cast.course.id, **printed)
    for row in [
        Paper(course_id=cast.course.id, printing=printing, number=1, code="AB", member_id=student.id),
        Reserve(set_id=homework.id, member_id=student.id, terms="", variants=[{"seed": "1"}]),
        Assignee(set_id=homework.id, member_id=student.id),
        Report(exercise_id=sent.exercise_id, member_id=student.id, message="Odd", reported_at=now),
        Material(course_id=cast.course.id, form="tree", name="Own", content=b"\xff", saved_at=now),
        Upload(member_id=cast.teacher.id, name="own.csv", file=b"x"),
        FollowUp(set_id=homework.id, tags=[]),
        Chance(submission_id=sent.id, set_id=homework.id, tag="a", user_id=student.user_id, phase="later"),
    ]:
        site.add(row)
    return worker


def test_the_privacy_page_accounts_for_every_table(site):
    assert sorted(name for holding in HOLDINGS for name in holding.tables) == sorted(all_tables().tables)
    assert 'href="/privacy"' in site.client().get("/").text
    page = site.client().get("/privacy").text
    assert all(holding.title.replace("'", "&#39;") in page for holding in HOLDINGS)


def test_every_table_is_exported_and_erased(site, cast, teacher, home, busy):
    own = unzipped(busy.client.post("/account/data/download"))
    assert filled_tables(site) == set(all_tables().tables) - {"erasures"}, "add a row to the `busy` fixture"
    exported = {
        name.removesuffix(".jsonl")
        for name, text in unzipped(teacher.post(f"{home}/data/download")).items()
        if text
    }
    assert all(own.values())
    personal, impersonal = {"users", "skills", "sign_ins"}, {"secrets", "throttles"}
    assert filled_tables(site) - exported == personal | impersonal | {"reserves"}

    for course in site.db.scalars(select(Course.id)).all():
        erasing.erase_class(site.db, course, site.clock())
    run_jobs(site)
    for user in site.db.scalars(select(User.id)).all():
        erasing.erase_account(site.db, user, site.clock())
    expiry.clear_expired(site.db, site.clock() + timedelta(days=1))
    assert filled_tables(site) == {"secrets"}


def test_a_teacher_reaches_only_what_belongs_to_their_class(site, cast, teacher, home, homework, busy):
    other = site.add(
        Member(
            course_id=cast.outsider.course_id, user_id=cast.student.user_id, role="student", name="Elsewhere"
        )
    )
    answer(
        site,
        other,
        site.exercise_set(cast.outsider.course, "homework", ["leaf-mean"], title="Elsewhere"),
        True,
    )
    own = f"{home}/people/{cast.student.id}/data"
    for address in (own, f"{home}/data"):
        files = unzipped(teacher.post(f"{address}/download"))
        assert len(records(files["exercises.jsonl"])) == 1
        for secret in ("Elsewhere", homework.seed, "token_hash", "password_hash", '"seed"', "TREE42AB"):
            assert secret not in str(files)
        for who, status in [(cast.assistant, 403), (cast.classmate, 403), (cast.outsider, 404)]:
            assert {site.client(who).post(address + end).status_code for end in ("", "/download")} == {status}
    assert teacher.post(f"{home}/people/{other.id}/data/download").status_code == 404
    assert teacher.post(own, data={"name": "Test Classmate"}).status_code == 422
    assert count(site, Dealt) == 3
    assert teacher.post(own, data={"name": "test student"}).status_code == 303
    assert count(site, Dealt) == mastery.standings(site.db, other.user_id)["leaf-mean"].answered == 2
    assert busy.client.get(f"{home}/work").status_code == 404
    assert busy.client.get(f"/classes/{other.course_id}/work").status_code == 200
    assert "Test Student" not in teacher.get(f"{home}/log").text


def test_the_newest_student_is_erased_and_another_inherits_nothing(site, cast, teacher, home, homework):
    gone = site.member(cast.course, "Newest Student", email="newest@example.edu")
    worker, ids = answer(site, gone, homework, True), (gone.id, gone.user_id)
    override(teacher, homework, gone, "0", "Newest copied")
    teacher.post(f"{home}/people/{gone.id}/data", data={"name": "Newest Student"})
    assert "newest" not in everything(site).lower()
    site.db.expunge(gone)
    newcomer = site.member(cast.course, "Later Student")
    assert newcomer.id > ids[0] and newcomer.user_id > ids[1]
    assert table_of(teacher.get(f"{home}/gradebook"))["Later Student"] == ["– none yet", "– not started"]
    assert worker.client.get(f"{home}/work").location.startswith("/sign-in")


def test_a_class_closes_at_once_and_is_deleted_in_short_writes(
    site, cast, teacher, home, homework, monkeypatch
):
    monkeypatch.setattr(erasing, "EXERCISES_AT_ONCE", 1)
    workers = [answer(site, each, homework, True, True) for each in (cast.student, cast.classmate)]
    practise(workers[0].client)
    assert teacher.post(f"{home}/data", data={"name": "Another Class"}).status_code == 422
    assert teacher.post(f"{home}/data", data={"name": "Invented Class"}).status_code == 303
    assert teacher.get(f"{home}/gradebook").status_code == workers[1].get().status_code == 404
    assert "Invented Class" not in teacher.get("/classes").text
    with statements(site) as seen:
        run_jobs(site)
    assert sum(statement.startswith("DELETE FROM exercises") for statement in seen) == 4
    assert (count(site, Course), count(site, Dealt)) == (1, 1)
    assert set(site.db.scalars(select(User.name))) == {"Test Teacher", "Test Outsider", "Test Student"}


def test_a_visitor_downloads_and_erases_their_own(site):
    visitor = site.client()
    assert "Nothing is stored" in visitor.get("/account/data").text
    assert visitor.post("/account/data/download").status_code == 404
    practise(visitor)
    [exercise] = records(unzipped(visitor.post("/account/data/download"))["practice.jsonl"])
    assert exercise["tries"][0]["texts"] == deal("leaf-mean", 1, 5).key()
    assert exercise["tries"][0]["gradings"][0]["credit"] == 1
    assert visitor.post("/account/data").status_code == 303
    assert filled_tables(site) <= {"secrets", "throttles"}


def test_erasing_an_account_cannot_wipe_out_a_class_mark(site, cast, teacher, home, homework):
    worker = answer(site, cast.student, homework, False)
    practise(worker.client)
    assert "Your work in a class stays" in worker.client.get("/account/data").text
    assert erase_own(site, cast.student).status_code == 303
    assert worker.client.get(f"{home}/work").location.startswith("/sign-in")
    assert "test.student@" not in everything(site) and "argon2" not in everything(site)
    assert (count(site, Dealt), table_of(teacher.get(f"{home}/gradebook"))["Test Student"][1]) == (1, "0")
    assert "Erased their own account" in teacher.get(f"{home}/log").text
    own = f"{home}/people/{cast.student.id}"
    assert teacher.post(f"{own}/reset-link").status_code == 409
    teacher.post(f"{own}/data", data={"name": "Test Student"})
    assert "Test Student" not in everything(site) and erasing.ERASED_NAME not in everything(site)


def test_an_account_without_class_work_goes_whole_and_frees_its_roster_entry(site, cast):
    site.change(cast.classmate, on_roster=True)
    for member in (cast.student, cast.classmate):
        assert erase_own(site, member).status_code == 303
    students = site.db.execute(select(Member.name, Member.user_id).where(Member.role == "student")).all()
    assert (students, count(site, User)) == ([("Test Classmate", None)], 3)


def test_staff_leave_the_log_unnamed_and_no_class_without_a_teacher(site, cast, teacher, home, homework):
    override(site.client(cast.assistant), homework, cast.student, "1")
    practise(teacher)
    assert "would have no teacher" in erase_own(site, cast.teacher).text
    assert count(site, Dealt) == 1
    assert erase_own(site, cast.assistant).status_code == 303
    assert "Test Assistant" not in everything(site)
    assert "Set question 1 to 1" in teacher.get(f"{home}/log").text


def test_no_download_for_a_student_holds_an_unreleased_mark_or_key(site, cast, teacher, home, homework, quiz):
    answer(site, cast.student, homework, False)
    worker = Worker(site, cast.student, quiz)
    worker.start()
    tab = worker.open()
    tab.autosave(WRONG_MEAN)
    worker.hand_in()
    closing.settle(site.db, site.clock(), set_id=quiz.id)
    override(teacher, quiz, cast.student, "0.625")

    def downloads():
        yield unzipped(worker.client.post("/account/data/download"))
        yield unzipped(teacher.post(f"{home}/people/{cast.student.id}/data/download"))

    for files in downloads():
        at_home, in_quiz = (each["tries"][0] for each in records(files["exercises.jsonl"]))
        assert (in_quiz["texts"], in_quiz["gradings"]) == (WRONG_MEAN, [])
        assert at_home["gradings"][0]["credit"] == 0
        for secret in ("0.625", '"message"', '"params"', '"seed"'):
            assert secret not in str(files)
    assert not tab.dealt.key_shown
    site.change(quiz, released_at=site.clock())
    for files in downloads():
        assert "0.625" in files["sets.jsonl"] and "0.625" in files["log.jsonl"]
        assert records(files["exercises.jsonl"])[1]["tries"][0]["gradings"][0]["marks"]["mean"]["message"]
    assert tab.dealt.key_shown
