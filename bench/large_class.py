"""The large database: the demo class, with many more students and weeks."""

from datetime import UTC, datetime

from rich.progress import Progress

from classroom.demo import add_demo
from classroom.simulated_term import Size
from cli.data import opened
from models.database import writing
from models.people import User

LARGE = Size(students=2000, rounds=9, copies=2)


def fill(data, size=LARGE):
    """Its teacher has no password. `leafwalk reset-password teacher` gives them one."""
    with opened(data) as session, Progress() as progress:
        now, task = datetime.now(UTC), progress.add_task(f"Simulating a class of {size.students:,}", total=1)
        teacher = User(role="teacher", name="Invented Teacher", login="teacher", created_at=now)
        with writing(session):
            session.add(teacher)
        add_demo(session, teacher, now, size, lambda share: progress.advance(task, share))
        progress.update(task, completed=1)
