"""A student at work on a set, through the same pages as a browser without JavaScript."""

import threading
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import func, select

from classroom.submitting import reopen
from models.answers import Dealt
from models.work import Attempt, Draft
from tests.support.site import Form

WRONG_MEAN = {"mean": "-987", "error": "-654"}


class Tab:
    """One question's page, as it was when it was opened."""

    def __init__(self, worker, number):
        self.worker, self.client = worker, worker.client
        self.page = self.client.get(f"{worker.home}/questions/{number}")
        assert self.page.status_code == 200, self.page.location
        form = Form(self.page.text, "answer")
        self.action, self.hidden = form.action, form.hidden
        self.exercise_id = int(self.action.rpartition("/")[2])

    @property
    def dealt(self):
        return self.worker.site.db.get(Dealt, self.exercise_id, populate_existing=True)

    @property
    def key(self):
        return dict(reopen(self.dealt).key())

    @property
    def saved(self):
        return self.worker.site.db.scalar(select(Draft.texts).where(Draft.exercise_id == self.exercise_id))

    def post(self, texts, **buttons):
        return self.client.post(self.action, data=self.hidden | texts | buttons)

    def check(self, texts, **buttons):
        """Sends the answer, and gives the page that it leads to."""
        sent = self.post(texts, **buttons)
        assert sent.status_code == 303, sent.text
        return self.client.get(sent.location)

    def autosave(self, texts, **more):
        reply = self.client.post(f"{self.action}/draft", data=self.hidden | texts | more)
        if reply.status_code == 200:
            self.hidden["_seen"] = reply.json["revision"]
        return reply


class Worker:
    def __init__(self, site, member, exercise_set):
        self.site, self.client = site, site.client(member)
        self.member_id, self.set_id = member.id, exercise_set.id
        self.class_page = f"/classes/{member.course_id}/work"
        self.home = f"{self.class_page}/{exercise_set.id}"

    @property
    def attempt(self):
        own = select(Attempt).where(Attempt.set_id == self.set_id, Attempt.member_id == self.member_id)
        return self.site.db.scalar(own.execution_options(populate_existing=True))

    def get(self, path=""):
        return self.client.get(self.home + path, follow_redirects=True)

    def open(self, number=1):
        return Tab(self, number)

    def start(self, access_code=""):
        return self.client.post(f"{self.home}/start", data={"access_code": access_code})

    def hand_in(self):
        return self.client.post(f"{self.home}/hand-in", follow_redirects=True)


def count(site, table):
    return site.db.scalar(select(func.count()).select_from(table))


def at_once(*actions):
    """Runs each on a thread of its own, released together, and gives their results."""
    gate = threading.Barrier(len(actions))

    def run(action):
        gate.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def staff_page(exercise_set, name):
    return f"/classes/{exercise_set.course_id}/sets/{exercise_set.id}/{name}"
