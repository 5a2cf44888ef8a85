"""Students' reports, as their class's staff read and resolve them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session, aliased

from classroom.submitting import NEWEST_GRADING, Assessment
from exercises.contract import Texts
from models.answers import Dealt, Grading, Submission
from models.courses import Member
from models.database import writing
from models.learning import Report
from models.sets import ExerciseSet
from models.work import Attempt

_other = aliased(Submission)
_LAST_TRY = Submission.id == (
    select(func.max(_other.id)).where(_other.exercise_id == Dealt.id).correlate(Dealt).scalar_subquery()
)


@dataclass(frozen=True, slots=True)
class Reported:
    report: Report
    student: Member
    dealt: Dealt
    exercise_set: ExerciseSet | None
    """`None` for free practice."""
    texts: Texts
    assessment: Assessment | None
    """Of the last try, if there was one."""


def count_reports(session: Session, course_id: int, only: ExerciseSet | None, *, resolved: bool) -> int:
    return session.scalar(_reports(course_id, only, resolved, func.count())) or 0


def reports(
    session: Session, course_id: int, only: ExerciseSet | None, start: int, count: int, *, resolved: bool
) -> list[Reported]:
    """Newest first."""
    rows = session.execute(
        _reports(course_id, only, resolved, Report, Member, Dealt, ExerciseSet)
        .add_columns(Submission.texts, Grading.credit, Grading.marks)
        .outerjoin(ExerciseSet, ExerciseSet.id == Attempt.set_id)
        .outerjoin(Submission, _LAST_TRY)
        .outerjoin(Grading, NEWEST_GRADING)
        .order_by(Report.id.desc())
        .offset(start)
        .limit(count)
    )
    return [
        Reported(report, student, dealt, found, texts or {}, Assessment(credit, marks) if texts else None)
        for report, student, dealt, found, texts, credit, marks in rows
    ]


def set_resolved(session: Session, course_id: int, report_id: int, moment: datetime | None) -> bool:
    """No moment reopens it. Says whether the class has such a report."""
    theirs = select(Report).join(Member).where(Report.id == report_id, Member.course_id == course_id)
    with writing(session):
        if report := session.scalar(theirs):
            report.resolved_at = moment
    return report is not None


def _reports(
    course_id: int, only: ExerciseSet | None, resolved: bool, *columns: Any
) -> Select[*tuple[Any, ...]]:
    state = Report.resolved_at.is_not(None) if resolved else Report.resolved_at.is_(None)
    found = (
        select(*columns)
        .select_from(Report)
        .join(Member, Member.id == Report.member_id)
        .join(Dealt, Dealt.id == Report.exercise_id)
        .outerjoin(Attempt, Attempt.id == Dealt.attempt_id)
        .where(Member.course_id == course_id, state)
    )
    return found.where(Attempt.set_id == only.id) if only else found
