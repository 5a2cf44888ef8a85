"""Printing a set: making its versions, and finding them again."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import insert, select
from sqlalchemy.orm import Session, joinedload

from classroom.audience import is_set_for
from classroom.paper_codes import new_code, read_code
from classroom.paper_dealing import deal_papers, described
from classroom.refusal import Refused
from models.courses import Member
from models.database import writing
from models.paper import Paper, Printing
from models.sets import ExerciseSet

MAX_VERSIONS = 2_000
MAX_QUESTIONS = 20_000
"""In all the versions of one printing."""
MAX_PAPERS_IN_A_CLASS = 20_000
QUESTIONS_IN_A_BUNDLE = 500
MOST_IN_A_BUNDLE = 100
SECONDS_AT_ONCE = 1.5


def students_for(session: Session, exercise_set: ExerciseSet) -> Sequence[int]:
    """Their ids, in the order for handing out."""
    order = Member.section, Member.sort_name, Member.id
    return session.scalars(select(Member.id).where(is_set_for(exercise_set)).order_by(*order)).all()


def print_set(session: Session, exercise_set: ExerciseSet, count: int | None, now: datetime) -> Printing:
    """So many versions, or for `None` one per student. A small printing is ready at once, and a chore deals
    the rest of a large one."""
    items = [described(session, exercise_set, item) for item in exercise_set.items if not item.voided]
    if not items:
        raise Refused("This set has no questions to print.")
    most = min(MAX_VERSIONS, MAX_QUESTIONS // len(items))
    if count is not None and not 1 <= count <= most:
        raise Refused(f"Choose from 1 to {most:,} versions.")
    owners: Sequence[int | None] = [None] * count if count else students_for(session, exercise_set)
    if not owners:
        raise Refused("This set has no students yet. Choose a number of versions instead.")
    if len(owners) > most:
        raise Refused(f"One printing of this set can have {most:,} versions. Choose a number of versions.")
    course_id = exercise_set.course_id
    printing = Printing(
        course_id=course_id,
        set_id=exercise_set.id,
        title=exercise_set.title,
        items=items,
        named=count is None,
        count=len(owners),
        waiting=len(owners),
        created_at=now,
    )
    with writing(session):
        codes = _unused_codes(session, course_id, len(owners))
        session.add(printing)
        session.flush()
        shared: dict[str, object] = {"course_id": course_id, "printing_id": printing.id}
        papers = [
            shared | {"number": number, "code": codes.pop(), "member_id": owner}
            for number, owner in enumerate(owners, 1)
        ]
        session.execute(insert(Paper).execution_options(render_nulls=True), papers)
    deal_papers(session, printing.id, SECONDS_AT_ONCE)
    return printing


def _unused_codes(session: Session, course_id: int, count: int) -> set[str]:
    taken = set(session.scalars(select(Paper.code).where(Paper.course_id == course_id)))
    if len(taken) + count > MAX_PAPERS_IN_A_CLASS:
        raise Refused(f"A class can keep {MAX_PAPERS_IN_A_CLASS:,} papers. Delete an old printing first.")
    codes: set[str] = set()
    while len(codes) < count:
        codes |= {new_code()} - taken
    return codes


def printings_of(session: Session, course_id: int, set_id: int | None) -> Sequence[Printing]:
    """The newest first. For `None`, those whose set has been deleted."""
    own = select(Printing).where(Printing.course_id == course_id, Printing.set_id == set_id)
    return session.scalars(own.order_by(Printing.id.desc())).all()


def bundles(printing: Printing) -> list[range]:
    """The papers' numbers, in runs that a browser can turn into one PDF."""
    size = min(MOST_IN_A_BUNDLE, max(1, QUESTIONS_IN_A_BUNDLE // len(printing.items)))
    numbers = range(1, printing.count + 1)
    return [numbers[start : start + size] for start in range(0, printing.count, size)]


def is_dealt(printing: Printing, number: int) -> bool:
    return number <= printing.count - printing.waiting


def papers_in(session: Session, printing: Printing, numbers: range) -> Sequence[Paper]:
    wanted = select(Paper).where(
        Paper.printing_id == printing.id, Paper.number.between(numbers[0], numbers[-1])
    )
    return session.scalars(wanted.options(joinedload(Paper.member)).order_by(Paper.number)).all()


def find_paper(session: Session, course_id: int, typed: str) -> Paper | None:
    paper = session.scalar(select(Paper).where(Paper.course_id == course_id, Paper.code == read_code(typed)))
    return paper if paper and paper.questions else None


def delete_printing(session: Session, printing: Printing) -> None:
    with writing(session):
        session.delete(printing)
