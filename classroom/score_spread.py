"""How a set's scores are spread. Someone who is excused, or has no score, is not a zero."""

import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.orm import Session

from classroom.insight_scope import students_of_sets
from classroom.scores import possible_points
from models.sets import ExerciseSet
from models.work import Attempt


@dataclass(frozen=True, slots=True)
class Spread:
    exercise_set: ExerciseSet
    percents: Sequence[float]
    excused: int
    without_score: int

    @property
    def median(self) -> float:
        return statistics.median(self.percents)

    @property
    def mean(self) -> float:
        return statistics.fmean(self.percents)


def spreads(session: Session, course_id: int, sets: Sequence[ExerciseSet]) -> list[Spread]:
    rows = session.connection().execute(
        students_of_sets(course_id, sets, ExerciseSet.id, Attempt.points, Attempt.excused)
    )
    points: dict[int, list[float | None]] = defaultdict(list)
    excused: dict[int, int] = defaultdict(int)
    for set_id, earned, is_excused in rows.all():
        if is_excused:
            excused[set_id] += 1
        else:
            points[set_id].append(earned)
    found = []
    for each in sets:
        most, scored = possible_points(each), [earned for earned in points[each.id] if earned is not None]
        percents = [100 * earned / most for earned in scored] if most else []
        found.append(Spread(each, percents, excused[each.id], len(points[each.id]) - len(scored)))
    return found
