"""`python -m tests.frozen.freeze` adds what is missing here: a new kind's exercises, a new format's database.

It changes nothing that is frozen already. Everyone in the databases is invented.
"""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from app import create_app
from classroom.demo import add_demo
from classroom.simulated_term import Size
from cli.data import opened
from exercises.contract import LEVELS
from exercises.exercise import deal
from exercises.registry import kinds
from models.database import FILE_NAME
from models.migrations import newest_revision
from models.people import User
from models.sets import ExerciseSet
from tests.support.accounts import give_password
from tests.support.furnishing import furnish
from tests.support.records import excuse, override, run_jobs
from tests.support.site import Cast, Clock, Site

EXERCISES = Path(__file__).with_name("exercises.jsonl")
DATABASES = Path(__file__).with_name("databases")


def frozen_exercises():
    return [json.loads(line) for line in EXERCISES.read_text("utf-8").splitlines()]


def outcome(exercise, texts):
    marks = exercise.grade(exercise.read(texts)).marks
    return {name: [str(mark.credit), mark.tag] for name, mark in marks.items()}


def freeze_exercises():
    with EXERCISES.open("a", encoding="utf-8") as file:
        have = {record["kind"] for record in frozen_exercises()}
        for kind, level in ((kind, level) for kind in kinds() if kind not in have for level in LEVELS):
            exercise = deal(kind, level, 0)
            answers = [
                {"texts": dict(texts), "marks": outcome(exercise, texts)}
                for texts in (exercise.key(), *exercise.wrong_answers().values())
            ]
            record = {"kind": kind, "level": level, "params": exercise.to_json(), "answers": answers}
            print(json.dumps(record, ensure_ascii=False), file=file)


def fill(site):
    """Gives the teacher's login, and each class's gradebook as it is downloaded."""
    cast = Cast.of(site)
    ids = furnish(site, cast.course, cast.teacher, cast.assistant, cast.student)
    teacher, homework = site.client(cast.teacher), site.db.get(ExerciseSet, ids["homework"])
    override(teacher, homework, cast.student, "0.5")
    excuse(teacher, homework, cast.classmate)
    demo = add_demo(site.db, site.db.get(User, cast.teacher.user_id), site.clock(), Size(students=3))
    run_jobs(site)
    addresses = [f"/classes/{course.id}/exports/table" for course in (cast.course, demo)]
    return {
        "login": give_password(site, cast.teacher),
        "demo": demo.id,
        "downloads": {address: teacher.get(address).text for address in addresses},
    }


def freeze_database():
    dump = DATABASES / f"{newest_revision()}.sql"
    if dump.exists():
        return
    os.environ.pop("LEAFWALK_DATABASE_URL", None)
    with TemporaryDirectory() as folder, opened(Path(folder)):
        clock = Clock()
        facts = fill(Site(create_app(Path(folder), clock), clock))
        with closing(sqlite3.connect(Path(folder, FILE_NAME))) as connection:
            dump.write_text("\n".join(connection.iterdump()) + "\n", "utf-8")
    dump.with_suffix(".json").write_text(json.dumps(facts, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    freeze_exercises()
    freeze_database()
