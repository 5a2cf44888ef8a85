"""Which students a set is for."""

from sqlalchemy import ColumnElement, exists

from models.courses import Member
from models.sets import Assignee, ExerciseSet


def is_student_of(course_id: int) -> ColumnElement[bool]:
    """A condition on `Member`. It includes roster entries that nobody has claimed yet."""
    return (Member.course_id == course_id) & (Member.role == "student") & Member.dropped_at.is_(None)


def is_set_for(exercise_set: ExerciseSet) -> ColumnElement[bool]:
    """A condition on `Member`."""
    in_class = is_student_of(exercise_set.course_id)
    if not exercise_set.chosen_students:
        return in_class
    return in_class & exists().where(Assignee.set_id == exercise_set.id, Assignee.member_id == Member.id)
