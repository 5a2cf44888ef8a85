"""All that was dealt, typed and marked in some exercises. Reading it changes nothing."""

from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from classroom.submitting import Assessment
from classroom.work import copy_of
from exercises.contract import Texts
from models.answers import Dealt, Grading, Submission
from models.work import Draft


@dataclass(frozen=True, slots=True)
class Answer:
    id: int
    texts: Texts
    submitted_at: datetime
    automatic: bool
    gradings: list[tuple[datetime, Assessment]] = field(default_factory=list)
    """Oldest first."""

    @property
    def assessment(self) -> Assessment:
        return self.gradings[-1][1]


@dataclass(frozen=True, slots=True)
class Sheet:
    dealt: Dealt
    draft: Draft | None
    answers: list[Answer] = field(default_factory=list)

    @property
    def unsent(self) -> Draft | None:
        """Saved text that has not been marked."""
        if self.draft is None or (self.answers and self.answers[-1].texts == self.draft.texts):
            return None
        return None if self.draft.state == "empty" and not self.answers else self.draft


def sheets(session: Session, wanted: ColumnElement[bool]) -> list[Sheet]:
    """The exercises that meet a condition on `Dealt`, oldest first."""
    connection, found = session.connection(), {}
    exercises = select(Dealt.__table__, Draft.__table__).select_from(Dealt).outerjoin(Draft).where(wanted)
    for values in map(iter, connection.execute(exercises.order_by(Dealt.id))):
        dealt, draft = copy_of(Dealt, values), copy_of(Draft, values)
        found[dealt.id] = Sheet(dealt, draft if draft.exercise_id else None)
    gradings = (
        select(Submission.__table__, Grading.credit, Grading.marks, Grading.graded_at)
        .join(Grading)
        .where(Submission.exercise_id.in_(found))
        .order_by(Submission.id, Grading.id)
    )
    for row in connection.execute(gradings):
        answers = found[row.exercise_id].answers
        if not answers or answers[-1].id != row.id:
            answers.append(Answer(row.id, row.texts, row.submitted_at, row.automatic))
        answers[-1].gradings.append((row.graded_at, Assessment(row.credit, row.marks)))
    return list(found.values())
