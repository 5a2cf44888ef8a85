"""A class with one of everything that an address can name, and a way to put its database back."""

from datetime import timedelta

from sqlalchemy import select

from classroom import closing, paper, regrades, staff
from classroom.submitting import reopen
from models.database import writing
from models.learning import Report
from models.people import Link
from models.schema import all_tables
from tests.support.materials import Teacher, birds
from tests.support.site import START
from tests.support.working import WRONG_MEAN, Worker


def furnish(site, course, teacher, assistant, student):
    """Gives the ids by name. The student has slipped in the homework, and handed in an unreleased quiz."""
    now, due_at = site.clock(), START + timedelta(days=1)
    homework, quiz = (
        site.exercise_set(course, mode, ("leaf-mean",), due_at=due_at, seed="fixed")
        for mode in ("homework", "quiz")
    )
    tab = Worker(site, student, homework).open()
    mistake, texts = next(iter(reopen(tab.dealt).wrong_answers().items()))
    tab.check(dict(texts))
    sitting = Worker(site, student, quiz)
    sitting.start()
    sitting.open().autosave({"mean": "9" * 60, "error": "9" * 80})  # Every page must bear these.
    sitting.hand_in()
    closing.settle(site.db, now, course_id=course.id)
    answered = sitting.client.submit("/practice/leaf-mean?level=1&seed=1", WRONG_MEAN)
    report = Report(exercise_id=tab.exercise_id, member_id=student.id, message="Invented", reported_at=now)
    keeper = Teacher(site, teacher)
    return {
        "course": course.id,
        "student": student.id,
        "assistant": assistant.id,
        "homework": homework.id,
        "quiz": quiz.id,
        "draft": site.exercise_set(course, published_at=None).id,
        "item": homework.items[0].id,
        "exercise": tab.exercise_id,
        "mistake": mistake,
        "answer": answered.location.rpartition("/")[2],
        "report": site.add(report).id,
        "invitation": _invitation(site, teacher, course.id),
        "site_invitation": _invitation(site, teacher, None),
        "regrade": regrades.start(site.db, course.id, None, now).id,
        "printing": paper.print_set(site.db, homework, 1, now).id,
        "data": keeper.add().id,
        "tree": keeper.saved(keeper.paste()).id,
        "upload": keeper.upload(birds()).location.rpartition("/")[2],
    }


def _invitation(site, teacher, course_id):
    staff.invite(site.db, teacher.user_id, course_id, "teacher", site.clock())
    return site.db.scalar(select(Link.id).order_by(Link.id.desc()))


class Snapshot:
    """Every row of the database, as it is now."""

    def __init__(self, site):
        self.db = site.db
        self.reads = {
            table: select(table).order_by(*table.primary_key) for table in all_tables().sorted_tables
        }
        self.rows = self._read()

    def _read(self):
        self.db.commit()
        connection = self.db.connection()
        return {table: connection.execute(query).all() for table, query in self.reads.items()}

    def restore(self):
        """Gives the names of the tables that had changed."""
        changed = {table.name for table, rows in self._read().items() if rows != self.rows[table]}
        if changed:
            with writing(self.db):
                for table in reversed(self.rows):
                    self.db.execute(table.delete())
                for table, rows in self.rows.items():
                    if rows:
                        self.db.execute(table.insert(), [row._asdict() for row in rows])
        return changed
