"""The named mistakes in a class's work."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import func, select, true
from sqlalchemy.orm import Session

from classroom.audience import is_student_of
from classroom.insight_scope import Scope
from classroom.submitting import NEWEST_GRADING, Assessment
from exercises.contract import Mistake, Texts
from exercises.registry import mistakes
from models.answers import Dealt, Grading, Slip, Submission
from models.courses import Member
from models.sets import ExerciseSet
from models.work import Attempt


@dataclass(frozen=True, slots=True)
class Ranked:
    mistake: Mistake
    students: int
    answers: int
    example_id: int
    """The first submission to show it, which is the likeliest to have been released."""


@dataclass(frozen=True, slots=True)
class Example:
    dealt: Dealt
    exercise_set: ExerciseSet
    texts: Texts
    assessment: Assessment

    def field_with(self, tag: str) -> str | None:
        return next((name for name, mark in self.assessment.marks.items() if mark["tag"] == tag), None)


def ranked(session: Session, scope: Scope, tags: Collection[str] | None = None) -> list[Ranked]:
    """By the number of students who made each, on any try."""
    by_student = (
        select(Slip.tag, func.count().label("answers"), func.min(Slip.submission_id).label("first"))
        .where(scope.slips, Slip.user_id.in_(scope.users), true() if tags is None else Slip.tag.in_(tags))
        .group_by(Slip.user_id, Slip.tag)
        .subquery()
        .columns
    )
    rows = session.execute(
        select(
            by_student.tag, func.count(), func.sum(by_student.answers), func.min(by_student.first)
        ).group_by(by_student.tag)
    )
    found = [
        Ranked(mistakes()[tag], students, int(answers), first)
        for tag, students, answers, first in rows
        if tag in mistakes()
    ]
    return sorted(found, key=lambda each: (-each.students, -each.answers, each.mistake.name))


def examples(session: Session, submission_ids: Collection[int]) -> dict[int, Example]:
    rows = session.execute(
        select(Submission.id, Dealt, ExerciseSet, Submission.texts)
        .add_columns(Grading.credit, Grading.marks)
        .select_from(Submission)
        .join(Dealt)
        .join(Grading, NEWEST_GRADING)
        .join(Attempt, Attempt.id == Dealt.attempt_id)
        .join(ExerciseSet, ExerciseSet.id == Attempt.set_id)
        .where(Submission.id.in_(submission_ids))
    )
    return {
        submission_id: Example(dealt, exercise_set, texts, Assessment(credit, marks))
        for submission_id, dealt, exercise_set, texts, credit, marks in rows
    }


def makers(session: Session, scope: Scope, tag: str, start: int, count: int) -> list[tuple[Member, int, int]]:
    """Students who made the mistake, most often first: each with how often, and the last set it was in."""
    rows = session.execute(
        select(Member, func.count(), func.max(Slip.set_id))
        .join(Slip, Slip.user_id == Member.user_id)
        .where(is_student_of(scope.course_id), Slip.tag == tag, scope.slips)
        .group_by(Member.id)
        .order_by(func.count().desc(), Member.sort_name, Member.id)
        .offset(start)
        .limit(count)
    )
    return [(member, times, set_id or 0) for member, times, set_id in rows]
