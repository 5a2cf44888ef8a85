"""A class's marks and answers as tables to download."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from classroom import gradebook
from classroom.courses import student_counts
from classroom.matching import has_name
from classroom.scores import counted_credit, possible_points
from classroom.submitting import NEWEST_GRADING
from models.answers import Dealt, Grading, Submission
from models.courses import Course, Member
from models.sets import ExerciseSet
from models.work import Attempt, Score
from sheets import grades
from sheets.student import Student, folded
from sheets.writing import Cell

type Rows = Iterator[list[Cell]]
type Table = tuple[list[str], Rows]

STUDENTS_AT_ONCE = 100
USUAL_PARTS = 2
WHO = ["Name", "Email", "Student id", "Section"]
_WORDS = {"missing": "missing", "excused": "excused", "pending": "pending"}
_ANSWERS = (
    select(Dealt.item_id, Dealt.kind, Dealt.level, Dealt.variant, Submission.number, Submission.submitted_at)
    .add_columns(Submission.automatic, Submission.texts, Grading.credit, Grading.marks)
    .select_from(Attempt)
    .join(Dealt)
    .join(Submission)
    .join(Grading, NEWEST_GRADING)
    .where(Attempt.member_id == bindparam("member"), Attempt.set_id.in_(bindparam("sets", expanding=True)))
    .order_by(Submission.id)
)


def gradebook_table(session: Session, course: Course, sets: Sequence[ExerciseSet], now: datetime) -> Table:
    """A row for each student. A cell is empty while its set is still open to them, or is not for them."""

    def rows() -> Rows:
        for line in _lines(session, course, sets, now):
            scores = [_WORDS.get(cell.state) or _rounded(cell.points) for cell in line.cells]
            late = "; ".join(each.title for each, cell in zip(sets, line.cells, strict=True) if cell.late)
            yield [*_who(line.student), *scores, _rounded(line.earned), _rounded(line.possible), late]

    titles = [f"{each.title} (out of {possible_points(each):g})" for each in sets]
    return [*WHO, *titles, "Total", "Total out of", "Late in"], rows()


def questions_table(session: Session, course: Course, sets: Sequence[ExerciseSet], now: datetime) -> Table:
    """A row for each student and question, set by set."""

    def rows() -> Rows:
        students = gradebook.students_in(session, course.id)
        for exercise_set in sets:
            for start in range(0, len(students), STUDENTS_AT_ONCE):
                batch = students[start : start + STUDENTS_AT_ONCE]
                scores = gradebook.item_scores(session, exercise_set, batch)
                lines = gradebook.lines(session, [exercise_set], batch, now)
                session.commit()
                for line in lines:
                    yield from _question_rows(exercise_set, line, scores)

    about = ["Set", "Question", "Status", "Tries", "Late", "Graded", "Adjustment", "Points", "Out of"]
    return [*WHO, *about], rows()


def answers_table(session: Session, course: Course, sets: Sequence[ExerciseSet], now: datetime) -> Table:
    """A row for each part of each try, as it was typed."""
    zone, set_ids = ZoneInfo(course.time_zone), [each.id for each in sets]
    places = {item.id: (each.title, n) for each in sets for n, item in enumerate(each.items, 1)}

    def rows() -> Rows:
        for student in gradebook.students_in(session, course.id):
            who = _who(student)
            answers = session.connection().execute(_ANSWERS, {"member": student.id, "sets": set_ids}).all()
            session.commit()  # A slow download must not keep a connection from the pool.
            for item_id, *which, at, automatic, texts, credit, marks in answers:
                when = at.astimezone(zone).isoformat(" ", "seconds")
                sent = "saved text" if automatic else "student"
                start = [*who, *places.get(item_id, ("", None)), *which, when, sent, credit]
                for part in texts | marks:
                    mark = marks.get(part, {})
                    yield [*start, part, texts.get(part, ""), mark.get("credit"), mark.get("tag")]

    which = ["Set", "Question", "Kind", "Level", "Variant", "Try", "Time", "Sent by", "Credit"]
    return [*WHO, *which, "Part", "Answer", "Part credit", "Mistake"], rows()


TABLES: dict[str, Callable[[Session, Course, Sequence[ExerciseSet], datetime], Table]] = {
    "gradebook": gradebook_table,
    "questions": questions_table,
    "answers": answers_table,
}


def size_of(session: Session, course_id: int, table: str, sets: Sequence[ExerciseSet]) -> int:
    """About how many rows a table has."""
    items = [item.id for each in sets for item in each.items]
    if table == "answers":
        tries = session.scalar(select(func.sum(Score.tries)).where(Score.item_id.in_(items))) or 0
        return tries * USUAL_PARTS
    return student_counts(session, [course_id])[course_id] * (len(items) if table == "questions" else 1)


def lms_outline(
    session: Session, course_id: int, sets: Sequence[ExerciseSet], lms: grades.Lms
) -> grades.GradeFile:
    """Who a grade file would leave out or leave empty, found without reading any score."""
    in_sets = Attempt.set_id.in_([each.id for each in sets])
    excused = set(session.scalars(select(Attempt.member_id).where(in_sets, Attempt.excused)))
    rows = [
        grades.Scores(identity(student), ["excused" if student.id in excused else None])
        for student in gradebook.students_in(session, course_id)
    ]
    return grades.grade_file(lms, [grades.Item("", 0)], rows)


def lms_file(
    session: Session,
    course: Course,
    sets: Sequence[ExerciseSet],
    lms: grades.Lms,
    missing_as_zero: bool,
    now: datetime,
) -> grades.GradeFile:
    blanks: dict[str, grades.Score] = {"excused": "excused", "missing": 0 if missing_as_zero else None}
    rows = [
        grades.Scores(identity(line.student), [blanks.get(cell.state, cell.points) for cell in line.cells])
        for line in _lines(session, course, sets, now)
    ]
    return grades.grade_file(lms, [grades.Item(each.title, possible_points(each)) for each in sets], rows)


def identity(student: Member) -> Student:
    """Only what the roster says. A login that a student chose could be a classmate's in the LMS."""
    return Student(
        name=student.name if has_name(student) else "",
        surname=_surname(student) if has_name(student) else "",
        email=student.email or "",
        student_id=student.student_id or "",
        lms_id=student.lms_id or "",
        login=student.lms_login or "",
        section=student.section,
    )


def _surname(student: Member) -> str:
    """The words of the name that it is sorted by."""
    words, wanted = student.name.split(), student.sort_name.partition(" ")[0]
    runs = (" ".join(words[a:b]) for b in range(len(words), 0, -1) for a in range(b - 1, -1, -1))
    return next((run.rstrip(",") for run in runs if folded(run) == wanted), student.name.rpartition(" ")[2])


def _lines(
    session: Session, course: Course, sets: Sequence[ExerciseSet], now: datetime
) -> Iterator[gradebook.Line]:
    students = gradebook.students_in(session, course.id)
    for start in range(0, len(students), STUDENTS_AT_ONCE):
        batch = gradebook.lines(session, sets, students[start : start + STUDENTS_AT_ONCE], now)
        session.commit()
        yield from batch


def _question_rows(
    exercise_set: ExerciseSet, line: gradebook.Line, scores: dict[tuple[int, int], Score]
) -> Rows:
    [cell] = line.cells
    for number, item in enumerate(exercise_set.items if cell.state != "unset" else (), 1):
        score = scores.get((line.student.id, item.id))
        status = "void" if item.voided else _WORDS.get(cell.state) or ("marked" if score else "not answered")
        marks: list[Cell] = [0, "", None, None, None]
        if score:
            graded, counted = item.points * score.credit, item.points * counted_credit(score)
            adjustment = None if score.override is None else counted - graded
            final = None if status in ("void", "excused") else counted
            marks = [score.tries, "late" * score.late, *map(_rounded, (graded, adjustment, final))]
        yield [*_who(line.student), exercise_set.title, number, status, *marks, item.points]


def _who(student: Member) -> list[Cell]:
    return [student.name, student.email, student.student_id, student.section]


def _rounded(points: float | None) -> float | None:
    return None if points is None else round(points, 4)
