"""Making a set."""

import secrets
from dataclasses import asdict
from datetime import datetime

from sqlalchemy.orm import Session

from classroom.set_plans import Plan
from models.database import writing
from models.sets import Assignee, ExerciseSet, Item


def create_set(
    session: Session, course_id: int, plan: Plan, now: datetime, *, publish: bool = False
) -> ExerciseSet:
    with writing(session):
        exercise_set = ExerciseSet(
            course_id=course_id,
            seed=secrets.token_hex(32),
            chosen_students=plan.students is not None,
            published_at=now if publish else None,
            created_at=now,
            **asdict(plan.settings),
        )
        lines = [line for line in plan.lines for _ in range(line.count)]
        exercise_set.items = [
            Item(
                position=position,
                kind=line.kind,
                level=line.level,
                points=line.points,
                expose=list(line.expose),
                material_id=line.material_id,
            )
            for position, line in enumerate(lines, 1)
        ]
        session.add(exercise_set)
        session.flush()
        session.add_all(Assignee(set_id=exercise_set.id, member_id=each) for each in plan.students or ())
    return exercise_set
