"""A few invented weeks of teaching, so that every page has something to show."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom import chances, log, mastery
from classroom.audience import is_set_for
from classroom.courses import sort_name
from classroom.follow_ups import make_follow_up
from classroom.insight_scope import Scope
from classroom.misconceptions import ranked
from classroom.set_creation import create_set
from classroom.set_plans import Line, Plan, Settings
from classroom.simulated_students import Learner
from classroom.simulated_work import add_rows, work_through
from classroom.work import attempts_for
from exercises.mistakes import BOUNDARY_SIDE, EQUAL_GOES_RIGHT
from models.answers import Dealt, Slip, Submission
from models.courses import Member
from models.database import writing
from models.learning import Report
from models.people import User
from models.sets import ExerciseSet, Mode


@dataclass(frozen=True, slots=True)
class Size:
    students: int = 36
    rounds: int = 1
    """How often the past weeks are gone through."""
    copies: int = 1
    """Of each question."""


@dataclass(frozen=True, slots=True)
class Week:
    title: str
    mode: Mode
    questions: str
    """Kinds, each with its level."""


PAST_WEEKS = (
    Week("Warm-up: reading a tree", "practice", "parts:1 walk:1 walk:2 leaf-count:1 leaf-majority:1"),
    Week("Leaves and regions", "homework", "walk:2 walk:3 leaf-count:2 leaf-mean:2 region:1 region:2"),
    Week("Growing a tree", "homework", "impurity:1 split-score:1 split-score:2 best-split:1 categorical:2"),
    Week("Mid-term quiz", "quiz", "walk:3 tree-text:2 leaf-mean:1 region:2 split-score:1 tree-error:1"),
)
THIS_WEEK = Week("Judging a tree", "homework", "walk:2 walk:3 region:2 tree-error:2 overfit:2")
REPORTS = (
    "I think that my answer is right. Could you look at it?",
    "I do not see why this lost marks. I followed the lecture notes.",
    "Is the key right here? I got the same answer twice.",
)
FOLLOWED_UP = (EQUAL_GOES_RIGHT.tag, BOUNDARY_SIDE.tag)
DAYS_TO_A_SET = 6
_USERS_TO_A_WRITE = 10


def simulate(
    session: Session, course_id: int, size: Size, now: datetime, advance: Callable[[float], None]
) -> None:
    """Fills an empty class. `advance` hears what share of the job has just been done."""
    weeks = [
        replace(week, title=f"{week.title} ({lap + 1})") if lap else week
        for lap in range(size.rounds)
        for week in PAST_WEEKS
    ]
    learners, today = _enrol(session, course_id, size.students, now), now.replace(minute=0, second=0)

    def step(share: float) -> None:
        advance(share / (len(weeks) + 3))

    past = []
    for place, week in enumerate(weeks):
        opens = today - timedelta(days=DAYS_TO_A_SET * (len(weeks) - place) + 9)
        past.append(create_set(session, course_id, _plan(week, size, opens), opens, publish=True))
        work_through(session, past[-1], learners, now, step)
    follow_up = _follow_up(session, past[-3], learners, today - timedelta(days=8), step)
    opens = today - timedelta(days=3)
    current = create_set(session, course_id, _plan(THIS_WEEK, size, opens), opens, publish=True)
    work_through(session, current, learners, now, step)
    _excuse_someone(session, past[-1], learners, now)
    _report_problems(session, past[-3], now)
    for start in range(0, len(learners), _USERS_TO_A_WRITE):
        batch = learners[start : start + _USERS_TO_A_WRITE]
        with writing(session):
            for learner in batch:
                mastery.rebuild(session, learner.user_id)
        step(len(batch) / len(learners))
    if follow_up:
        chances.count_for_a_while(session, follow_up.id, math.inf)


def _enrol(session: Session, course_id: int, count: int, now: datetime) -> list[Learner]:
    """Their users have no login and no password, so nobody can sign in as one."""
    learners = [Learner(number) for number in range(count)]
    users = [{"role": "student", "name": learner.name, "created_at": now} for learner in learners]
    with writing(session):
        members = []
        for learner, user_id in zip(learners, add_rows(session, User, users), strict=True):
            learner.user_id, login = user_id, learner.name.lower().replace(" ", ".")
            members.append(
                {"course_id": course_id, "user_id": user_id, "role": "student", "on_roster": True}
                | {"name": learner.name, "sort_name": sort_name(learner.name), "lms_login": login}
                | {"email": f"{login}@example.invalid", "student_id": f"SIM{learner.number + 1:04}"}
                | {"section": f"Group {'AB'[learner.number % 2]}"}
                | {"extra_time_percent": 25 * (learner.number % 20 == 4)}
            )
        for learner, member_id in zip(learners, add_rows(session, Member, members), strict=True):
            learner.member_id = member_id
    return learners


def _plan(week: Week, size: Size, opens: datetime) -> Plan:
    settings = Settings(title=week.title, mode=week.mode, opens_at=opens)
    if week.mode == "homework":
        due = opens + timedelta(days=DAYS_TO_A_SET - 1)
        settings = replace(settings, due_at=due, late_until=due + timedelta(days=1))
    elif week.mode == "quiz":
        settings = replace(settings, due_at=opens + timedelta(hours=2), minutes=30)
    questions = (question.split(":") for question in week.questions.split())
    return Plan(settings, tuple(Line(kind, int(level), size.copies) for kind, level in questions))


def _follow_up(
    session: Session,
    source: ExerciseSet,
    learners: Sequence[Learner],
    moment: datetime,
    advance: Callable[[float], None],
) -> ExerciseSet | None:
    tags = [each.mistake.tag for each in ranked(session, Scope(source.course_id, [source.id]), FOLLOWED_UP)]
    if not tags:
        return None
    made = make_follow_up(session, source.course_id, source, tags, moment, only_makers=True, publish=True)
    chosen = set(session.scalars(select(Member.id).where(is_set_for(made))))
    theirs = [learner for learner in learners if learner.member_id in chosen]
    for learner in theirs:
        learner.practise(tags)
    work_through(session, made, theirs, moment + timedelta(days=3), advance)
    return made


def _excuse_someone(session: Session, quiz: ExerciseSet, learners: Sequence[Learner], now: datetime) -> None:
    ids = [learner.member_id for learner in learners if learner.absent][::2]
    if not ids:
        return
    with writing(session):
        # The log needs someone who did it, and the real teacher did not.
        name = "Simulated Assistant"
        staff = Member(course_id=quiz.course_id, role="assistant", name=name, sort_name=name, dropped_at=now)
        session.add(staff)
        for attempt in attempts_for(session, quiz.id, ids):
            attempt.excused = True
        session.flush()
        log.note(
            session, staff, "Excused", now, exercise_set=quiz, student_ids=ids, reason="Invented illness"
        )


def _report_problems(session: Session, homework: ExerciseSet, now: datetime) -> None:
    wrong = session.execute(
        select(Member.id, Dealt.id, Submission.submitted_at)
        .select_from(Slip)
        .join(Submission)
        .join(Dealt)
        .join(Member, Member.user_id == Slip.user_id)
        .where(Slip.set_id == homework.id)
        .order_by(Submission.id)
        .limit(60)
    ).all()
    with writing(session):
        for message, (member_id, exercise_id, moment) in zip(REPORTS, wrong[::20], strict=False):
            resolved_at = now if message == REPORTS[-1] else None
            about = {"exercise_id": exercise_id, "member_id": member_id, "message": message}
            session.add(Report(**about, reported_at=moment, resolved_at=resolved_at))
