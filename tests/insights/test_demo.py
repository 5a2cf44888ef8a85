import pytest
from click.testing import CliRunner
from sqlalchemy import func, select

from classroom import demo as demos
from classroom import resets, staff
from classroom.refusal import Refused
from classroom.simulated_term import Size
from classroom.submitting import assess, reopen
from cli.data import opened
from cli.main import leafwalk
from models.answers import Dealt, Grading, Submission
from models.courses import Course, Member
from models.database import writing
from models.follow_ups import Chance
from models.learning import Report, Skill
from models.people import Link, User
from models.schema import all_tables
from models.sets import ExerciseSet
from models.work import Attempt
from tests.support.pages import first_student
from tests.support.site import START
from tests.support.working import count

pytestmark = pytest.mark.storage


def sizes(site):
    tables = all_tables().tables
    return {name: count(site, table) for name, table in tables.items() if name != "throttles"}


def test_one_click_adds_it_and_one_click_leaves_nothing(site, cast):
    client = site.client(cast.teacher)
    before = sizes(site)
    added = client.post("/classes/demo")
    page = client.get(added.location).text
    assert "This class is simulated" in page
    assert "Sent a value on the threshold" in page
    assert client.post("/classes/demo").location == added.location

    assert set(site.db.scalars(select(ExerciseSet.mode))) == {"practice", "homework", "quiz"}
    for wanted in (Attempt.late, Attempt.excused, Report.resolved_at.is_(None), Chance.phase == "later"):
        assert site.db.scalar(select(func.count()).where(wanted)), wanted
    assert count(site, Skill)
    assert site.db.scalar(select(func.max(Submission.submitted_at))) < START
    needing = client.get(f"{added.location}/help").text
    assert ">Stuck<" in needing
    assert ">Not started<" in needing

    assert client.post(added.location.replace("insights", "demo/remove")).status_code == 303
    assert sizes(site) == before


def test_the_stored_marks_are_the_graders_own(site, demo):
    demo(4)
    rows = site.db.execute(
        select(Dealt, Submission, Grading).select_from(Dealt).join(Submission).join(Grading)
    )
    credits = set()
    for dealt, submission, grading in rows:
        exercise = reopen(dealt)
        reading = exercise.read(submission.texts)
        assert not reading.problems
        marked = assess(exercise, reading)
        assert (marked.credit, marked.marks) == (grading.credit, grading.marks)
        credits.add(marked.credit)
    assert len(credits) > 2


def test_it_opens_no_way_in(site, cast, demo):
    course = demo(2)
    student = first_student(site, course.id)
    user, client = site.db.get(User, student.user_id), site.client(cast.teacher)
    assert (course.join_code, user.login, user.password_hash) == (None, None, None)
    own = f"people/{student.id}"
    for path in ("code/renew", "staff", f"{own}/reset-link", f"{own}/unlock-link", f"{own}/personal-link"):
        assert client.post(f"/classes/{course.id}/{path}", data={"role": "teacher"}).status_code == 409, path
    with pytest.raises(Refused):
        resets.console_token(site.db, student.email, START)
    assert count(site, Link) == 0


def test_only_its_teacher_removes_it_and_never_a_real_class(site, cast, demo):
    course = demo(1)
    assert site.client(cast.student).post("/classes/demo").status_code == 403
    assert site.client(cast.outsider).post(f"/classes/{course.id}/demo/remove").status_code == 404
    assert site.client(cast.teacher).post(f"/classes/{cast.course.id}/demo/remove").status_code == 409
    assert count(site, Course) == 3


def test_a_failure_halfway_leaves_nothing(site, cast):
    def interrupt(_share):
        raise KeyboardInterrupt

    before = sizes(site)
    with pytest.raises(KeyboardInterrupt):
        demos.add_demo(site.db, site.db.get(User, cast.teacher.user_id), START, Size(2), interrupt)
    assert sizes(site) == before


def test_a_demo_made_before_any_teacher_goes_to_the_first(data):
    def run(*more):
        return CliRunner().invoke(leafwalk, ["demo", "--data", str(data), *more])

    assert "set-up link" in run().output
    assert "already" in run().output
    with opened(data) as session:
        token = staff.setup_token(session, START)
        first = User(role="student", name="Test First", login="first", created_at=START)
        with writing(session):
            session.add_all([first, User(role="teacher", login="second", created_at=START)])
        staff.set_up(session, token, first, START)
        assert session.scalars(select(Member.user_id).where(Member.role == "teacher")).all() == [first.id]
    assert "--teacher" in run().output
    assert "No teacher signs in as" in run("--teacher", "nobody").output
    assert "already" in run("--teacher", "First").output
    assert "Sign in as second" in run("--teacher", "second").output
