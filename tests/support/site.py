"""A running Leafwalk for tests: its clock, its database and its people. Everyone here is invented."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from html.parser import HTMLParser

from flask import session
from flask.testing import FlaskClient
from flask_wtf.csrf import generate_csrf

from classroom.sign_ins import begin_sign_in
from classroom.tokens import new_token
from models.courses import Course, Member
from models.database import writing
from models.people import User
from models.sets import ExerciseSet, Item

START = datetime(2027, 3, 1, 9, 0, tzinfo=UTC)


class Clock:
    def __init__(self):
        self.now = START

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


class Form(HTMLParser):
    """The action and hidden inputs of the form with an id."""

    def __init__(self, page, form_id):
        super().__init__()
        self.form_id, self.inside, self.action, self.hidden = form_id, False, None, {}
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.inside = attrs.get("id") == self.form_id
            self.action = attrs.get("action", "") if self.inside else self.action
        elif tag == "input" and self.inside and attrs.get("type") == "hidden":
            self.hidden[attrs["name"]] = attrs.get("value", "")


class Client(FlaskClient):
    """Sends a valid CSRF token with every POST, unless `csrf` is `None`."""

    csrf = None

    def post(self, *args, headers=None, **kwargs):
        token = {"X-CSRFToken": self.csrf} if self.csrf else {}
        return super().post(*args, headers=token | (headers or {}), **kwargs)

    def submit(self, url, data, form_id="answer", **kwargs):
        """Opens a page and posts one of its forms."""
        form = Form(self.get(url).text, form_id)
        assert form.action is not None, f"{url} has no form {form_id}"
        return self.post(form.action or url, data=form.hidden | dict(data), **kwargs)


class Site:
    def __init__(self, app, clock):
        self.app, self.clock = app, clock
        self.db = app.extensions["sessions"]()

    def add(self, row):
        with writing(self.db):
            self.db.add(row)
            self.db.flush()
        return row

    def change(self, row, **values):
        with writing(self.db):
            for name, value in values.items():
                setattr(row, name, value)

    def user(self, name, role="student"):
        login = f"{name.lower().replace(' ', '.')}@example.edu"
        return self.add(User(role=role, name=name, login=login, created_at=self.clock()))

    def course(self, name="Invented Class", **values):
        return self.add(Course(name=name, created_at=self.clock(), **values))

    def member(self, course, name, role="student", **values):
        user = self.user(name, "teacher" if role == "teacher" else "student")
        values = {"sort_name": name} | values
        return self.add(Member(course_id=course.id, user_id=user.id, role=role, name=name, **values))

    def exercise_set(self, course, mode="practice", kinds=("leaf-mean", "walk"), level=1, **values):
        items = [Item(position=place, kind=kind, level=level) for place, kind in enumerate(kinds, 1)]
        values = {"title": f"Invented {mode}", "published_at": self.clock(), "seed": new_token()} | values
        return self.add(
            ExerciseSet(course_id=course.id, mode=mode, items=items, created_at=self.clock(), **values)
        )

    def cookie(self, who=None):
        """A session cookie for a `User`, a `Member` or nobody, and its CSRF token."""
        user = self.db.get(User, who.user_id) if isinstance(who, Member) else who
        with self.app.test_request_context():
            if user:
                session["sign_in"] = begin_sign_in(self.db, user, self.clock())
            csrf = generate_csrf()
            return self.app.session_interface.get_signing_serializer(self.app).dumps(dict(session)), csrf

    def client(self, who=None):
        client = Client(self.app, self.app.response_class, use_cookies=True)
        cookie, client.csrf = self.cookie(who)
        client.set_cookie(self.app.config["SESSION_COOKIE_NAME"], cookie)
        return client


@dataclass
class Cast:
    """One class's people, and the teacher of another."""

    course: Course
    teacher: Member
    assistant: Member
    student: Member
    classmate: Member
    outsider: Member

    @classmethod
    def of(cls, site):
        course = site.course(join_code="TREE42AB")
        return cls(
            course,
            site.member(course, "Test Teacher", "teacher"),
            site.member(course, "Test Assistant", "assistant"),
            site.member(course, "Test Student"),
            site.member(course, "Test Classmate"),
            site.member(site.course("Another Class"), "Test Outsider", "teacher"),
        )
