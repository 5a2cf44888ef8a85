"""Students who make a chosen mistake, or none, through the pages."""

from classroom.submitting import reopen
from models.database import writing
from tests.support.working import Worker

ON_THE_CUT = "equal-goes-right"


def walks(site, course, mode="homework", questions=1, **values):
    """A set whose every variant has a value on a threshold."""
    made = site.exercise_set(course, mode, ["walk"] * questions, level=2, **values)
    with writing(site.db):
        for item in made.items:
            item.expose = [ON_THE_CUT]
    return made


def answer(site, member, exercise_set, tag=None, number=1):
    """Returns the tab in which they answered."""
    tab = Worker(site, member, exercise_set).open(number)
    tab.check(dict(reopen(tab.dealt).wrong_answers()[tag]) if tag else tab.key)
    return tab
