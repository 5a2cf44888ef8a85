"""How a set's scores are spread. Someone who is excused, or has no score, is not a zero."""

import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func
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
    alike = (ExerciseSet.id, Attempt.points, Attempt.excused)
    rows = session.connection().execute(
        students_of_sets(course_id, sets, *alike, func.count()).group_by(*alike)
    )
    points: dict[int, list[float | None]] = defaultdict(list)
    excused: dict[int, int] = defaultdict(int)
    for set_id, earned, is_excused, count in rows:
        if is_excused:
            excused[set_id] += count
        else:
            points[set_id] += [earned] * count
    found = []
    for each in sets:
        most, scored = possible_points(each), [earned for earned in points[each.id] if earned is not None]
        percents = [100 * earned / most for earned in scored] if most else []
        found.append(Spread(each, percents, excused[each.id], len(points[each.id]) - len(scored)))
    return found
